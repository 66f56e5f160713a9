//! Reads a linked code object from any compiler.
//!
//! ROCm follows a file's offsets without checking them, so everything that a loader will touch is checked here.

use std::collections::HashMap;

use object::read::elf::{FileHeader, ProgramHeader, Rela, SectionHeader, Sym};
use object::{LittleEndian as LE, SymbolIndex, elf};
use wavejit_isa::Target;

use crate::error::{ObjectError, damaged, ensure};
use crate::identity::{self, NOTE_METADATA, NOTE_OWNER, R_AMDGPU_RELATIVE64};
use crate::{KernelDescriptor, KernelMetadata, SideTable, Version, metadata, side};

type Header = elf::FileHeader64<LE>;
type Sections<'a> = object::read::elf::SectionTable<'a, Header>;

/// A checked code object. Addresses count from the start of its image, wherever that is loaded.
#[derive(Clone, Debug)]
pub struct CodeObject {
    /// The wave size is the processor's default: each kernel's descriptor has its own.
    pub target: Target,
    pub version: Version,
    /// By rising address, without overlap.
    pub segments: Vec<Segment>,
    pub relocations: Vec<Relocation>,
    /// Functions and variables by rising address. Each lies within a segment.
    pub symbols: Vec<Symbol>,
    pub kernels: Vec<Kernel>,
    /// Present in wavejit's own code objects.
    pub side_table: Option<SideTable>,
}

/// A part of the image: `bytes`, then zeros up to `size`.
#[derive(Clone, Debug)]
pub struct Segment {
    pub address: u64,
    pub size: u64,
    pub bytes: Vec<u8>,
    pub writable: bool,
    pub executable: bool,
}

impl Segment {
    fn holds(&self, address: u64, size: u64) -> bool {
        address.checked_sub(self.address).is_some_and(|offset| offset <= self.size && size <= self.size - offset)
    }
}

/// A loader stores `size` bytes of `(target + addend) >> shift` at `address`.
#[derive(Clone, Debug)]
pub struct Relocation {
    pub address: u64,
    pub size: u8,
    pub shift: u8,
    pub target: RelocationTarget,
    pub addend: i64,
}

#[derive(Clone, Debug)]
pub enum RelocationTarget {
    /// An address in the image.
    Image(u64),
    Absolute(u64),
    Undefined(String),
}

#[derive(Clone, Debug)]
pub struct Symbol {
    pub name: String,
    pub address: u64,
    pub size: u64,
    pub kind: SymbolKind,
    /// A runtime can look it up by name.
    pub exported: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SymbolKind {
    Function,
    Variable,
    KernelDescriptor,
}

#[derive(Clone, Debug)]
pub struct Kernel {
    pub metadata: KernelMetadata,
    pub descriptor: KernelDescriptor,
    /// The name by which HSA finds the kernel.
    pub descriptor_symbol: String,
    pub descriptor_address: u64,
    /// The address of the first instruction, which is in an executable segment.
    pub entry: u64,
}

impl CodeObject {
    /// The largest image that is accepted, in bytes.
    pub const MAX_IMAGE_SIZE: u64 = 1 << 32;

    /// Whether `file` starts as an ELF file does, which tells a code object from IR.
    pub fn has_magic(file: &[u8]) -> bool {
        file.starts_with(&elf::ELFMAG)
    }

    pub fn parse(file: &[u8]) -> Result<Self, ObjectError> {
        if !Self::has_magic(file) {
            return Err(ObjectError::NotACodeObject);
        }
        let header = Header::parse(file)?;
        let (target, version) = identity::of_header(header)?;
        let sections = header.sections(LE, file)?;
        for section in sections.iter() {
            section.data(LE, file)?;
            sections.section_name(LE, section)?;
        }
        let segments = read_segments(header, file)?;
        let (relocations, symbols, kernels) = Default::default();
        let mut object = Self { target, version, segments, relocations, symbols, kernels, side_table: None };
        object.read_symbols(&sections, file)?;
        object.read_relocations(&sections, file)?;
        object.read_kernels(&sections, file)?;
        let section = |name: &str| sections.section_by_name(LE, name.as_bytes()).map(|(_, section)| section);
        if let (Some(side), Some(text)) = (section(side::SECTION_NAME), section(".text")) {
            object.side_table = SideTable::parse(side.data(LE, file)?, text.sh_addr(LE))?;
        }
        Ok(object)
    }

    pub fn kernel(&self, name: &str) -> Option<&Kernel> {
        self.kernels.iter().find(|kernel| kernel.metadata.name == name)
    }

    pub fn functions(&self) -> impl Iterator<Item = &Symbol> {
        self.symbols.iter().filter(|symbol| symbol.kind == SymbolKind::Function)
    }

    pub fn variables(&self) -> impl Iterator<Item = &Symbol> {
        self.symbols.iter().filter(|symbol| symbol.kind == SymbolKind::Variable)
    }

    /// The function, variable or descriptor that covers `address`.
    pub fn symbol_at(&self, address: u64) -> Option<&Symbol> {
        let before = &self.symbols[..self.symbols.partition_point(|symbol| symbol.address <= address)];
        before.iter().rev().find(|symbol| address - symbol.address < symbol.size)
    }

    /// The file's bytes for a range of the image, before relocation.
    pub fn bytes_at(&self, address: u64, size: u64) -> Option<&[u8]> {
        let segment = self.segment_of(address, size)?;
        segment.bytes.get((address - segment.address) as usize..)?.get(..size as usize)
    }

    pub fn image_size(&self) -> u64 {
        self.segments.last().map_or(0, |last| last.address + last.size)
    }

    /// Copies the segments into `image` and relocates them for the address `base`.
    ///
    /// # Panics
    /// If `image`, which must be zeroed, is shorter than [`image_size`](Self::image_size).
    pub fn load(&self, image: &mut [u8], base: u64) -> Result<(), ObjectError> {
        for segment in &self.segments {
            image[segment.address as usize..][..segment.bytes.len()].copy_from_slice(&segment.bytes);
        }
        for relocation in &self.relocations {
            let target = match &relocation.target {
                RelocationTarget::Image(address) => base.wrapping_add(*address),
                RelocationTarget::Absolute(value) => *value,
                RelocationTarget::Undefined(name) => return Err(ObjectError::UndefinedSymbol { name: name.clone() }),
            };
            let value = (target.wrapping_add_signed(relocation.addend) >> relocation.shift).to_le_bytes();
            let size = usize::from(relocation.size);
            image[relocation.address as usize..][..size].copy_from_slice(&value[..size]);
        }
        Ok(())
    }

    fn segment_of(&self, address: u64, size: u64) -> Option<&Segment> {
        self.segments.iter().find(|segment| segment.holds(address, size))
    }

    /// Takes both tables, since a stripped file has only the dynamic one.
    fn read_symbols(&mut self, sections: &Sections, file: &[u8]) -> Result<(), ObjectError> {
        for table_kind in [elf::SHT_DYNSYM, elf::SHT_SYMTAB] {
            let table = sections.symbols(LE, file, table_kind)?;
            for entry in table.iter() {
                let name = String::from_utf8_lossy(table.symbol_name(LE, entry)?);
                let Some(section) = table.symbol_section(LE, entry, SymbolIndex(0))? else { continue };
                let loaded = sections.section(section)?.sh_flags(LE) & u64::from(elf::SHF_ALLOC) != 0;
                let kind = match entry.st_type() {
                    elf::STT_FUNC => SymbolKind::Function,
                    elf::STT_OBJECT if loaded => SymbolKind::Variable,
                    _ => continue,
                };
                let (address, size) = (entry.st_value(LE), entry.st_size(LE));
                ensure(self.segment_of(address, size).is_some(), "a symbol lies outside the image")?;
                self.symbols.push(Symbol {
                    name: name.into(),
                    address,
                    size,
                    kind,
                    exported: table_kind == elf::SHT_DYNSYM,
                });
            }
        }
        self.symbols.sort_by(|a, b| (a.address, &a.name).cmp(&(b.address, &b.name)));
        self.symbols.dedup_by(|later, first| later.address == first.address && later.name == first.name);
        Ok(())
    }

    fn read_relocations(&mut self, sections: &Sections, file: &[u8]) -> Result<(), ObjectError> {
        let symbols = sections.symbols(LE, file, elf::SHT_DYNSYM)?;
        // Relocations that the linker has applied and kept name the section that they apply to.
        for section in sections.iter().filter(|section| section.sh_info(LE) == 0) {
            let Some((entries, _)) = section.rela(LE, file)? else { continue };
            for entry in entries {
                let kind = entry.r_type(LE, false);
                let (size, shift) = match kind {
                    0 => continue,
                    1 | 6 => (4, 0),                   // ABS32_LO, ABS32
                    2 => (4, 32),                      // ABS32_HI
                    3 | R_AMDGPU_RELATIVE64 => (8, 0), // ABS64
                    _ => return Err(damaged(format!("relocation type {kind} is not one for a loader"))),
                };
                let target = match entry.symbol(LE, false) {
                    _ if kind == R_AMDGPU_RELATIVE64 => RelocationTarget::Image(0),
                    None => RelocationTarget::Absolute(0),
                    Some(index) => match symbols.symbol(index)? {
                        symbol if symbol.is_undefined(LE) => RelocationTarget::Undefined(
                            String::from_utf8_lossy(symbols.symbol_name(LE, symbol)?).into(),
                        ),
                        symbol if symbol.is_absolute(LE) => RelocationTarget::Absolute(symbol.st_value(LE)),
                        symbol => RelocationTarget::Image(symbol.st_value(LE)),
                    },
                };
                let address = entry.r_offset(LE);
                ensure(self.segment_of(address, size.into()).is_some(), "a relocation lies outside the image")?;
                self.relocations.push(Relocation { address, size, shift, target, addend: entry.r_addend(LE) });
            }
        }
        Ok(())
    }

    fn read_kernels(&mut self, sections: &Sections, file: &[u8]) -> Result<(), ObjectError> {
        let mut listed = Vec::new();
        for section in sections.iter() {
            let Some(notes) = section.notes(LE, file)? else { continue };
            for note in notes {
                let note = note?;
                if note.name() == NOTE_OWNER && note.n_type(LE) == NOTE_METADATA {
                    listed.extend(metadata::parse_note(note.desc())?);
                }
            }
        }
        let by_name: HashMap<_, _> =
            self.symbols.iter().enumerate().map(|(index, symbol)| (&*symbol.name, index)).collect();
        let places: Vec<_> = listed.iter().map(|(_, symbol)| by_name.get(&**symbol).copied()).collect();
        for ((metadata, descriptor_symbol), place) in listed.into_iter().zip(places) {
            let symbol = &mut self.symbols[place.ok_or_else(|| damaged("a kernel has no descriptor"))?];
            symbol.kind = SymbolKind::KernelDescriptor;
            let descriptor_address = symbol.address;
            let bytes = self.bytes_at(descriptor_address, KernelDescriptor::SIZE as u64).and_then(<[u8]>::first_chunk);
            let bytes = bytes.ok_or_else(|| damaged("a kernel descriptor lies outside the file"))?;
            let (descriptor, entry_offset) = KernelDescriptor::decode(bytes, self.target);
            let entry = descriptor_address.wrapping_add_signed(entry_offset);
            let in_code = self.segment_of(entry, 4).is_some_and(|segment| segment.executable);
            ensure(in_code && entry % KernelDescriptor::ENTRY_ALIGN == 0, "a kernel's entry is not aligned code")?;
            ensure(descriptor.wave_size() == metadata.wavefront_size, "a kernel has two wave sizes")?;
            self.kernels.push(Kernel { metadata, descriptor, descriptor_symbol, descriptor_address, entry });
        }
        Ok(())
    }
}

fn read_segments(header: &Header, file: &[u8]) -> Result<Vec<Segment>, ObjectError> {
    let (mut segments, mut end, mut copied) = (Vec::new(), 0, 0);
    for segment in header.program_headers(LE, file)? {
        let bytes = segment.data(LE, file).map_err(|()| damaged("a segment lies outside the file"))?;
        if segment.p_type(LE) != elf::PT_LOAD {
            continue;
        }
        let (address, size, flags) = (segment.p_vaddr(LE), segment.p_memsz(LE), segment.p_flags(LE));
        copied += bytes.len();
        ensure(address >= end && bytes.len() as u64 <= size && copied <= file.len(), "segments overlap")?;
        end = address.saturating_add(size);
        if end > CodeObject::MAX_IMAGE_SIZE {
            return Err(ObjectError::TooLarge { size: end, limit: CodeObject::MAX_IMAGE_SIZE });
        }
        let (writable, executable) = (flags & elf::PF_W != 0, flags & elf::PF_X != 0);
        segments.push(Segment { address, size, bytes: bytes.to_vec(), writable, executable });
    }
    ensure(!segments.is_empty(), "there is nothing to load")?;
    Ok(segments)
}
