//! Gathers finished functions into a code object, or into assembly text that gives the same bytes.

mod assembly;
mod branches;
mod loops;
mod machine_code;
mod symbols;
#[cfg(test)]
mod tests;

use rustc_hash::FxHashMap;
use wavejit_ir::{Error, FuncId, Loc, Module, Symbol};
use wavejit_isa::{Feature, Opcode, Target};
use wavejit_object::{
    Contents, Function, Half, KernelDescriptor, KernelInfo, KernelMetadata, Line, Os, SourceLine, SyncPoint, Version,
};

use crate::abi::Abi;
use crate::code::Code;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Output {
    CodeObject,
    Assembly,
}

const S_NOP: u32 = 0xbf80_0000;
const S_CODE_END: u32 = 0xbf9f_0000;
/// Offsets in the text, and the distances of long branches, must fit 31 bits.
const MAX_TEXT_WORDS: usize = 1 << 28;

/// One module's output.
pub struct Emitter {
    target: Target,
    abi: Abi,
    output: Output,
    text: Text,
    /// Nameless until the end, and in the order of `ids`.
    functions: Vec<Function>,
    ids: Vec<FuncId>,
    places: FxHashMap<FuncId, u32>,
    /// Kept only for assembly.
    codes: Vec<Code>,
    layout: branches::Layout,
}

/// The machine code so far, and what is recorded about it. Offsets are in bytes.
#[derive(Default)]
struct Text {
    words: Vec<u32>,
    locs: Vec<(u32, Loc)>,
    sync_points: Vec<SyncPoint>,
    references: Vec<Reference>,
}

/// A literal that holds half of the distance from itself to a symbol, plus an addend.
struct Reference {
    offset: u32,
    half: Half,
    symbol: Symbol,
    addend: i64,
    loc: Loc,
}

impl Text {
    fn offset(&self) -> u32 {
        4 * self.words.len() as u32
    }

    /// Takes back everything from `offset` on.
    fn truncate(&mut self, offset: u32) {
        self.words.truncate(offset as usize / 4);
        self.locs.truncate(self.locs.partition_point(|&(at, _)| at < offset));
        self.sync_points.truncate(self.sync_points.partition_point(|point| point.address < offset.into()));
        self.references.truncate(self.references.partition_point(|reference| reference.offset < offset));
    }

    fn check_size(&self) -> Result<(), Error> {
        if self.words.len() > MAX_TEXT_WORDS {
            return Err(Error::new(Loc::default(), "the machine code is over the limit of 1 GiB"));
        }
        Ok(())
    }

    /// Returns where `other` now starts. Its kernels stay aligned.
    fn append(&mut self, other: Text) -> u32 {
        self.align(KernelDescriptor::ENTRY_ALIGN as usize, S_NOP);
        let start = self.offset();
        self.words.extend(other.words);
        self.locs.extend(other.locs.into_iter().map(|(offset, loc)| (start + offset, loc)));
        let moved = |point: SyncPoint| SyncPoint { address: u64::from(start) + point.address, ..point };
        self.sync_points.extend(other.sync_points.into_iter().map(moved));
        let moved = |reference: Reference| Reference { offset: start + reference.offset, ..reference };
        self.references.extend(other.references.into_iter().map(moved));
        start
    }

    fn align(&mut self, bytes: usize, filler: u32) {
        self.words.resize(self.words.len().next_multiple_of(bytes / 4), filler);
    }
}

/// Instruction fetch runs ahead, so some processors need mapped lines after the last function.
struct Padding {
    line_bytes: usize,
    words: usize,
    filler: u32,
}

impl Padding {
    fn of(target: Target) -> Option<Self> {
        let (line_bytes, lines) = target.instruction_prefetch();
        let filler = if target.has(Opcode::SCodeEnd) { S_CODE_END } else { S_NOP };
        (lines > 0).then_some(Self { line_bytes, words: lines * line_bytes / 4, filler })
    }
}

impl Emitter {
    pub fn new(target: Target, abi: Abi, output: Output) -> Self {
        let (text, functions, ids, places, codes, layout) = Default::default();
        Self { target, abi, output, text, functions, ids, places, codes, layout }
    }

    /// Encodes a finished function, whose long branches are rewritten. Functions may come in any order.
    pub fn add_function(&mut self, id: FuncId, code: &mut Code) -> Result<(), Error> {
        if code.setting.is_kernel {
            self.text.align(KernelDescriptor::ENTRY_ALIGN as usize, S_NOP);
        }
        let offset = self.text.offset();
        loop {
            machine_code::encode_function(code, &mut self.text, &mut self.layout)?;
            self.text.check_size()?;
            if self.layout.resolve(self.target, &mut self.text.words) {
                break;
            }
            self.layout.relax(code);
            self.text.truncate(offset);
        }

        self.list(id, Function { name: String::new(), offset, size: self.text.offset() - offset, kernel: None });
        if self.output == Output::Assembly {
            self.codes.push(code.clone());
        }
        Ok(())
    }

    /// Takes over the functions of another emitter for the same module.
    pub fn append(&mut self, other: Emitter) -> Result<(), Error> {
        let start = self.text.append(other.text);
        for (id, function) in other.ids.into_iter().zip(other.functions) {
            self.list(id, Function { offset: start + function.offset, ..function });
        }
        self.codes.extend(other.codes);
        self.text.check_size()
    }

    fn list(&mut self, id: FuncId, function: Function) {
        self.places.insert(id, self.functions.len() as u32);
        self.functions.push(function);
        self.ids.push(id);
    }

    /// Makes a function that has been added a kernel. What the descriptor says is copied into the metadata.
    pub fn describe_kernel(&mut self, id: FuncId, mut descriptor: KernelDescriptor, metadata: KernelMetadata) {
        let function = &mut self.functions[self.places[&id] as usize];
        descriptor.prefetch_lines = function.size.div_ceil(128).min(63);
        let metadata = KernelMetadata {
            kernarg_size: descriptor.kernarg_size,
            kernarg_align: metadata.kernarg_align.max(4),
            group_segment_size: descriptor.group_segment_size,
            private_segment_size: descriptor.private_segment_size,
            uses_dynamic_stack: descriptor.uses_dynamic_stack,
            wavefront_size: descriptor.wave_size(),
            sgpr_count: descriptor.total_sgprs(self.target),
            vgpr_count: descriptor.vgprs,
            ..metadata
        };
        function.kernel = Some(KernelInfo { descriptor, metadata });
    }

    /// The whole file, with the module's variables that are visible from outside or that anything in it refers to.
    pub fn finish(mut self, module: &Module) -> Result<Vec<u8>, Error> {
        let (os, version) = match self.abi {
            Abi::Hsa(_) if self.target.supports(Feature::Generic) => (Os::Hsa, Version::V6),
            Abi::Hsa(version) => (Os::Hsa, version),
            Abi::Mesa => (Os::Mesa, Version::default()),
            Abi::Bare => (Os::Unknown, Version::default()),
        };
        let mut contents = Contents { os, functions: self.functions, ..Contents::new(self.target, version) };
        symbols::link(module, &self.ids, &self.places, &self.text.references, &mut contents)?;
        if self.output == Output::Assembly {
            return Ok(assembly::print(&contents, &self.codes)?.into_bytes());
        }

        if let Some(padding) = Padding::of(self.target) {
            self.text.align(padding.line_bytes, padding.filler);
            self.text.words.extend(std::iter::repeat_n(padding.filler, padding.words));
        }
        contents.text = self.text.words;
        contents.side_table.sync_points = self.text.sync_points;
        record_lines(module, &self.text.locs, &mut contents);
        contents.to_elf().map_err(|error| {
            let largest = module.globals.values().max_by_key(|global| global.size);
            Error::new(largest.map_or(Loc::default(), |global| global.loc), error.to_string())
        })
    }
}

fn record_lines(module: &Module, locs: &[(u32, Loc)], contents: &mut Contents) {
    let table = &mut contents.side_table;
    let mut files = FxHashMap::default();
    table.lines.extend(locs.iter().map(|&(offset, loc)| {
        let source = module.source_place(loc).map(|place| {
            let file = *files.entry(place.file).or_insert_with(|| {
                table.files.push(place.file.into());
                table.files.len() as u32 - 1
            });
            SourceLine { file, line: place.line, column: place.column }
        });
        Line { address: offset.into(), ir_line: if loc == Loc::default() { 0 } else { module.line(loc) }, source }
    }));
}
