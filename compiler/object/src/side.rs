//! The `.wavejit.side` section: what machine code no longer says about the program that it came from.
//!
//! The section is a sequence of little-endian 32-bit words, then the file names:
//!
//! ```text
//! version, lines, sync points, files                  header: the version and three counts
//! offset, IR line, file + 1 or 0, line, column        each line, by rising offset in .text
//! offset, kind | ordering << 8 | scope << 16 | one address space << 24
//! length                                              each file name, then all their bytes
//! ```

use crate::error::{ObjectError, damaged, ensure};

pub(crate) const SECTION_NAME: &str = ".wavejit.side";
const VERSION: u32 = 1;

/// Maps addresses to lines, orderings and scopes. Both lists are sorted by address.
///
/// In a [`CodeObject`](crate::CodeObject), addresses are those of its image. In the writer's input they are offsets
/// into the text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SideTable {
    pub lines: Vec<Line>,
    pub sync_points: Vec<SyncPoint>,
    /// The source files that debug information names.
    pub files: Vec<String>,
}

/// Where the instructions from `address` up to the next entry's came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    pub address: u64,
    /// Counted from 1. Zero marks code that belongs to no line.
    pub ir_line: u32,
    pub source: Option<SourceLine>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SourceLine {
    /// An index into [`SideTable::files`].
    pub file: u32,
    pub line: u32,
    pub column: u32,
}

/// An atomic access, a volatile access or a fence. Accesses that have no entry are plain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SyncPoint {
    pub address: u64,
    pub kind: SyncKind,
    pub ordering: Ordering,
    pub scope: Scope,
    /// It orders only its own address space.
    pub one_address_space: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SyncKind {
    /// The instruction at the address is the access.
    Atomic,
    /// The instruction at the address is the access. Its ordering and scope mean nothing.
    Volatile,
    /// A fence, which may need no instruction, is complete whenever a wave reaches the address.
    Fence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ordering {
    Relaxed,
    Acquire,
    Release,
    AcquireRelease,
    SequentiallyConsistent,
}

impl Ordering {
    pub fn acquires(self) -> bool {
        !matches!(self, Self::Relaxed | Self::Release)
    }

    pub fn releases(self) -> bool {
        !matches!(self, Self::Relaxed | Self::Acquire)
    }
}

/// From narrowest to widest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scope {
    SingleThread,
    Wavefront,
    Workgroup,
    Agent,
    System,
}

impl SideTable {
    /// The line that the instruction at `address` came from.
    pub fn line_at(&self, address: u64) -> Option<&Line> {
        self.lines[..self.lines.partition_point(|line| line.address <= address)].last().filter(|line| line.ir_line != 0)
    }

    /// The entries for `address`, in program order: any fences, then at most one access.
    pub fn sync_points_at(&self, address: u64) -> &[SyncPoint] {
        let from = &self.sync_points[self.sync_points.partition_point(|point| point.address < address)..];
        &from[..from.partition_point(|point| point.address == address)]
    }

    pub(crate) fn write(&self, file: &mut Vec<u8>) {
        fn put<const N: usize>(file: &mut Vec<u8>, words: [u32; N]) {
            file.extend_from_slice(words.map(u32::to_le_bytes).as_flattened());
        }
        put(file, [VERSION, self.lines.len() as u32, self.sync_points.len() as u32, self.files.len() as u32]);
        for entry in &self.lines {
            let [source, line, column] = entry.source.map_or([0; 3], |at| [at.file + 1, at.line, at.column]);
            put(file, [entry.address as u32, entry.ir_line, source, line, column]);
        }
        for point in &self.sync_points {
            let fields = [point.kind as u8, point.ordering as u8, point.scope as u8, point.one_address_space.into()];
            put(file, [point.address as u32, u32::from_le_bytes(fields)]);
        }
        for name in &self.files {
            put(file, [name.len() as u32]);
        }
        for name in &self.files {
            file.extend_from_slice(name.as_bytes());
        }
    }

    /// `None` for a version that this reader does not know: the code runs without the table.
    pub(crate) fn parse(section: &[u8], text_address: u64) -> Result<Option<Self>, ObjectError> {
        let mut input = Input(section);
        if input.words()? != [VERSION] {
            return Ok(None);
        }
        let [lines, sync_points, files] = input.words()?;
        let address = |offset: u32| text_address.wrapping_add(offset.into());
        let mut table = Self::default();
        for _ in 0..lines {
            let [offset, ir_line, file, line, column] = input.words()?;
            ensure(file <= files, MALFORMED)?;
            let source = file.checked_sub(1).map(|file| SourceLine { file, line, column });
            table.lines.push(Line { address: address(offset), ir_line, source });
        }
        for _ in 0..sync_points {
            let [offset, fields] = input.words()?;
            table.sync_points.push(sync_point(address(offset), fields).ok_or_else(|| damaged(MALFORMED))?);
        }
        let lengths = (0..files).map(|_| input.words()).collect::<Result<Vec<_>, _>>()?;
        for [length] in lengths {
            table.files.push(String::from_utf8_lossy(input.bytes(length as usize)?).into());
        }
        ensure(table.lines.is_sorted_by_key(|line| line.address), MALFORMED)?;
        ensure(table.sync_points.is_sorted_by_key(|point| point.address), MALFORMED)?;
        Ok(Some(table))
    }
}

const MALFORMED: &str = "the side section is malformed";

fn sync_point(address: u64, fields: u32) -> Option<SyncPoint> {
    use {Ordering::*, Scope::*, SyncKind::*};
    let [kind, ordering, scope, one_address_space] = fields.to_le_bytes().map(usize::from);
    Some(SyncPoint {
        address,
        kind: *[Atomic, Volatile, Fence].get(kind)?,
        ordering: *[Relaxed, Acquire, Release, AcquireRelease, SequentiallyConsistent].get(ordering)?,
        scope: *[SingleThread, Wavefront, Workgroup, Agent, System].get(scope)?,
        one_address_space: one_address_space != 0,
    })
}

struct Input<'a>(&'a [u8]);

impl<'a> Input<'a> {
    fn bytes(&mut self, count: usize) -> Result<&'a [u8], ObjectError> {
        self.0.split_off(..count).ok_or_else(|| damaged(MALFORMED))
    }

    fn words<const N: usize>(&mut self) -> Result<[u32; N], ObjectError> {
        let (words, _) = self.bytes(4 * N)?.as_chunks();
        Ok(std::array::from_fn(|index| u32::from_le_bytes(words[index])))
    }
}
