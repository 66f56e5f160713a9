//! Writes a linked shared object straight into one buffer.
//!
//! The file has three loadable segments, laid out as a linker would:
//!
//! ```text
//! read          headers, .note, .dynsym, .hash, .dynstr, .rela.dyn, .rodata (descriptors, then constants)
//! read, execute .text
//! read, write   .dynamic, .data, .bss
//! not loaded    .wavejit.side, .symtab, .strtab, .shstrtab, section headers
//! ```
//!
//! Each segment's addresses run one page further ahead of its file offsets than the last one's, so segments share no
//! page in memory and need no padding in the file. The note is written first, as only its size is not known in
//! advance; after it every section is placed, and then filled.

use object::elf;

use crate::identity::{NOTE_METADATA, NOTE_OWNER, R_AMDGPU_RELATIVE64};
use crate::{CodeObject, Contents, Half, Item, KernelDescriptor, ObjectError, Os, Placement, metadata};

const PAGE: u64 = 4096;
const HEADER_SIZE: u64 = 64;
const SEGMENT_COUNT: u64 = 6;
const SEGMENT_HEADER_SIZE: u64 = 56;
const SECTION_HEADER_SIZE: u64 = 64;
const SYMBOL_SIZE: u64 = 24;
const RELOCATION_SIZE: u64 = 24;
const DYNAMIC_SIZE: u64 = 16;
const DYNAMIC_COUNT: u64 = 9;
const DESCRIPTOR_SIZE: u64 = KernelDescriptor::SIZE as u64;

/// Sections, numbered as in the file.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Note = 1,
    DynSym,
    Hash,
    DynStr,
    Rela,
    RoData,
    Text,
    Dynamic,
    Data,
    Bss,
    Side,
    SymTab,
    StrTab,
    ShStrTab,
    /// Last, because a file for HSA leaves it out.
    Config,
}
use Section::*;

/// A section's name, type, flags, linked section and entry size.
type SectionRow = (&'static str, u32, u32, Option<Section>, u64);

const SECTIONS: [SectionRow; 16] = {
    use elf::*;
    [
        ("", SHT_NULL, 0, None, 0),
        (".note", SHT_NOTE, SHF_ALLOC, None, 0),
        (".dynsym", SHT_DYNSYM, SHF_ALLOC, Some(DynStr), SYMBOL_SIZE),
        (".hash", SHT_HASH, SHF_ALLOC, Some(DynSym), 4),
        (".dynstr", SHT_STRTAB, SHF_ALLOC, None, 0),
        (".rela.dyn", SHT_RELA, SHF_ALLOC, Some(DynSym), RELOCATION_SIZE),
        (".rodata", SHT_PROGBITS, SHF_ALLOC, None, 0),
        (".text", SHT_PROGBITS, SHF_ALLOC | SHF_EXECINSTR, None, 0),
        (".dynamic", SHT_DYNAMIC, SHF_ALLOC | SHF_WRITE, Some(DynStr), DYNAMIC_SIZE),
        (".data", SHT_PROGBITS, SHF_ALLOC | SHF_WRITE, None, 0),
        (".bss", SHT_NOBITS, SHF_ALLOC | SHF_WRITE, None, 0),
        (crate::side::SECTION_NAME, SHT_PROGBITS, 0, None, 0),
        (".symtab", SHT_SYMTAB, 0, Some(StrTab), SYMBOL_SIZE),
        (".strtab", SHT_STRTAB, 0, None, 0),
        (".shstrtab", SHT_STRTAB, 0, None, 0),
        (".AMDGPU.config", SHT_PROGBITS, 0, None, 0),
    ]
};

#[derive(Clone, Copy, Default)]
struct Place {
    offset: u64,
    address: u64,
    size: u64,
    align: u64,
}

struct Symbol<'a> {
    /// In two parts, since a descriptor's is its kernel's with a suffix.
    name: [&'a str; 2],
    kind: u8,
    exported: bool,
    section: Section,
    /// From the start of its section.
    offset: u64,
    size: u64,
}

impl Symbol<'_> {
    fn name_size(&self) -> u64 {
        (self.name[0].len() + self.name[1].len() + 1) as u64
    }
}

/// Writes little-endian fields one after another from an offset in the file.
macro_rules! put {
    ($file:expr, $at:expr; $($field:expr),+ $(,)?) => {{
        let mut rest = &mut $file[$at as usize..];
        $(
            let bytes = $field.to_le_bytes();
            rest[..bytes.len()].copy_from_slice(&bytes);
            rest = &mut rest[bytes.len()..];
        )+
        let _ = rest;
    }};
}

impl Contents {
    /// The bytes of a code object that ROCm can load.
    pub fn to_elf(&self) -> Result<Vec<u8>, ObjectError> {
        let estimate = 4096 + 4 * self.text.len() + 20 * self.side_table.lines.len() + 1024 * self.functions.len();
        let mut writer = Writer {
            contents: self,
            file: Vec::with_capacity(estimate),
            places: [Place { align: 1, ..Place::default() }; SECTIONS.len()],
            symbols: Vec::with_capacity(2 * self.functions.len() + self.variables.len()),
        };
        writer.list_symbols();
        writer.write_note();
        writer.place_loaded_sections()?;
        writer.write_dynamic_tables();
        writer.write_text();
        writer.write_data();
        writer.write_unloaded_sections();
        writer.write_headers();
        Ok(writer.file)
    }
}

struct Writer<'a> {
    contents: &'a Contents,
    file: Vec<u8>,
    places: [Place; SECTIONS.len()],
    /// Functions, then variables, then descriptors.
    symbols: Vec<Symbol<'a>>,
}

impl<'a> Writer<'a> {
    fn place(&self, section: Section) -> Place {
        self.places[section as usize]
    }

    fn symbol(&self, item: Item) -> &Symbol<'a> {
        match item {
            Item::Function(index) => &self.symbols[index as usize],
            Item::Variable(index) => &self.symbols[self.contents.functions.len() + index as usize],
        }
    }

    fn address(&self, symbol: &Symbol) -> u64 {
        self.place(symbol.section).address + symbol.offset
    }

    /// Takes room at the end of a section that is not yet placed.
    fn reserve(&mut self, section: Section, size: u64, align: u64) -> u64 {
        let place = &mut self.places[section as usize];
        // Sizes are clamped so that no sum overflows before the limit is checked.
        let offset = place.size.min(CodeObject::MAX_IMAGE_SIZE).next_multiple_of(align);
        (place.size, place.align) = (offset + size.min(1 << 56), place.align.max(align));
        offset
    }

    fn list_symbols(&mut self) {
        let contents = self.contents;
        self.symbols.extend(contents.functions.iter().map(|function| Symbol {
            name: [&function.name, ""],
            kind: elf::STT_FUNC,
            exported: function.kernel.is_some(),
            section: Text,
            offset: function.offset.into(),
            size: function.size.into(),
        }));
        self.reserve(RoData, contents.hsa_kernels().count() as u64 * DESCRIPTOR_SIZE, DESCRIPTOR_SIZE);
        for variable in &contents.variables {
            let section = match variable.placement() {
                Placement::ReadOnly => RoData,
                Placement::Data => Data,
                Placement::Zeroed => Bss,
            };
            // An empty variable still has an address of its own.
            let offset = self.reserve(section, variable.size.max(1), variable.align.into());
            let (name, exported, size) = ([&*variable.name, ""], variable.exported, variable.size);
            self.symbols.push(Symbol { name, kind: elf::STT_OBJECT, exported, section, offset, size });
        }
        self.symbols.extend(contents.hsa_kernels().zip(0..).map(|((function, _), index)| Symbol {
            name: [&function.name, ".kd"],
            kind: elf::STT_OBJECT,
            exported: true,
            section: RoData,
            offset: index * DESCRIPTOR_SIZE,
            size: DESCRIPTOR_SIZE,
        }));
    }

    fn write_note(&mut self) {
        let Contents { target, version, .. } = *self.contents;
        let offset = HEADER_SIZE + SEGMENT_COUNT * SEGMENT_HEADER_SIZE;
        if self.contents.os != Os::Hsa {
            self.places[Note as usize] = Place { offset, address: offset, size: 0, align: 4 };
            return;
        }
        self.file.resize(offset as usize + 12, 0);
        self.file.extend_from_slice(NOTE_OWNER);
        let payload = (self.file.len() + 1).next_multiple_of(4);
        self.file.resize(payload, 0);
        metadata::write_note(
            &mut self.file,
            target,
            version,
            self.contents.hsa_kernels().map(|(_, info)| &info.metadata),
        );
        let payload_size = (self.file.len() - payload) as u32;
        put!(self.file, offset; NOTE_OWNER.len() as u32 + 1, payload_size, NOTE_METADATA);
        let size = self.file.len().next_multiple_of(4) as u64 - offset;
        self.places[Note as usize] = Place { offset, address: offset, size, align: 4 };
    }

    fn place_loaded_sections(&mut self) -> Result<(), ObjectError> {
        let exported = self.symbols.iter().filter(|symbol| symbol.exported);
        let (count, names) = exported.fold((1, 1), |(count, names), symbol| (count + 1, names + symbol.name_size()));
        let pointers: usize = self.contents.variables.iter().map(|variable| variable.pointers.len()).sum();
        self.reserve(DynSym, count * SYMBOL_SIZE, 8);
        self.reserve(Hash, 4 * (2 + 2 * count), 4);
        self.reserve(DynStr, names, 1);
        self.reserve(Rela, pointers as u64 * RELOCATION_SIZE, 8);
        self.reserve(Text, 4 * self.contents.text.len() as u64, KernelDescriptor::ENTRY_ALIGN);
        self.reserve(Dynamic, DYNAMIC_COUNT * DYNAMIC_SIZE, 8);

        let (mut end, mut lead) = (self.place(Note).offset + self.place(Note).size, 0);
        for section in [DynSym, Hash, DynStr, Rela, RoData, Text, Dynamic, Data, Bss] {
            lead += if matches!(section, Text | Dynamic) { PAGE } else { 0 };
            let place = &mut self.places[section as usize];
            place.offset = end.next_multiple_of(place.align);
            place.address = place.offset + lead;
            end = place.offset + place.size;
        }
        if end + lead > CodeObject::MAX_IMAGE_SIZE {
            return Err(ObjectError::TooLarge { size: end + lead, limit: CodeObject::MAX_IMAGE_SIZE });
        }
        self.file.resize(self.place(Bss).offset as usize, 0);
        Ok(())
    }

    /// Fills a symbol table and its strings with the chosen symbols, local ones first.
    fn write_symbols(&mut self, table: Section, strings: Section, exported: &[bool]) {
        let (mut at, names, mut name) = (self.place(table).offset, self.place(strings).offset as usize, 1);
        for symbol in exported.iter().flat_map(|&wanted| self.symbols.iter().filter(move |s| s.exported == wanted)) {
            let (binding, visibility) = if symbol.exported {
                (elf::STB_GLOBAL, elf::STV_PROTECTED)
            } else {
                (elf::STB_LOCAL, elf::STV_DEFAULT)
            };
            let (info, address) = (binding << 4 | symbol.kind, self.address(symbol));
            at += SYMBOL_SIZE;
            put!(self.file, at; name as u32, info, visibility, symbol.section as u16, address, symbol.size);
            for part in symbol.name {
                self.file[names + name..][..part.len()].copy_from_slice(part.as_bytes());
                name += part.len();
            }
            name += 1;
        }
    }

    fn write_dynamic_tables(&mut self) {
        self.write_symbols(DynSym, DynStr, &[true]);
        let [symbols, hash, strings, rela, dynamic] = [DynSym, Hash, DynStr, Rela, Dynamic].map(|s| self.place(s));

        // As many buckets as symbols. A new symbol goes to the head of its bucket's chain.
        let count = symbols.size / SYMBOL_SIZE;
        put!(self.file, hash.offset; count as u32, count as u32);
        let mut name = strings.offset as usize + 1;
        for (symbol, index) in self.symbols.iter().filter(|symbol| symbol.exported).zip(1u64..) {
            let size = symbol.name_size() as usize;
            let bucket = u64::from(elf::hash(&self.file[name..][..size - 1])) % count;
            let [head, link] = [bucket, count + index].map(|word| (hash.offset + 8 + 4 * word) as usize);
            self.file.copy_within(head..head + 4, link);
            put!(self.file, head; index as u32);
            name += size;
        }

        let entries = [
            (elf::DT_SYMTAB, symbols.address),
            (elf::DT_SYMENT, SYMBOL_SIZE),
            (elf::DT_STRTAB, strings.address),
            (elf::DT_STRSZ, strings.size),
            (elf::DT_HASH, hash.address),
            (elf::DT_RELA, rela.address),
            (elf::DT_RELASZ, rela.size),
            (elf::DT_RELAENT, RELOCATION_SIZE),
        ];
        for ((tag, value), index) in entries.into_iter().zip(0..if rela.size == 0 { 5 } else { DYNAMIC_COUNT }) {
            put!(self.file, dynamic.offset + index * DYNAMIC_SIZE; u64::from(tag), value);
        }
    }

    fn write_text(&mut self) {
        let text = self.place(Text);
        let (words, _) = self.file[text.offset as usize..].as_chunks_mut();
        words.iter_mut().zip(&self.contents.text).for_each(|(to, word)| *to = word.to_le_bytes());
        for reference in &self.contents.pc_relative {
            let target = self.address(self.symbol(reference.target)).wrapping_add_signed(reference.addend);
            let distance = target.wrapping_sub(text.address + u64::from(reference.offset));
            let half = if reference.half == Half::Low { distance } else { distance >> 32 };
            put!(self.file, text.offset + u64::from(reference.offset); half as u32);
        }
    }

    fn write_data(&mut self) {
        let contents = self.contents;
        let (rodata, text) = (self.place(RoData), self.place(Text));
        for ((function, info), index) in contents.hsa_kernels().zip(0..) {
            let at = index * DESCRIPTOR_SIZE;
            let entry_offset = text.address + u64::from(function.offset) - (rodata.address + at);
            let bytes = info.descriptor.encode(contents.target, entry_offset as i64);
            self.file[(rodata.offset + at) as usize..][..bytes.len()].copy_from_slice(&bytes);
        }
        let mut relocation = self.place(Rela).offset;
        for (variable, index) in contents.variables.iter().zip(0..) {
            let symbol = self.symbol(Item::Variable(index));
            let (at, address) = (self.place(symbol.section).offset + symbol.offset, self.address(symbol));
            if symbol.section != Bss {
                self.file[at as usize..][..variable.bytes.len()].copy_from_slice(&variable.bytes);
            }
            for pointer in &variable.pointers {
                let target = self.address(self.symbol(pointer.target)).wrapping_add_signed(pointer.addend);
                put!(self.file, relocation; address + pointer.offset, u64::from(R_AMDGPU_RELATIVE64), target);
                relocation += RELOCATION_SIZE;
            }
        }
    }

    /// Makes whatever `fill` appends to the file a section.
    fn append(&mut self, section: Section, align: u64, fill: impl FnOnce(&mut Vec<u8>)) {
        let offset = (self.file.len() as u64).next_multiple_of(align);
        self.file.resize(offset as usize, 0);
        fill(&mut self.file);
        self.places[section as usize] = Place { offset, address: 0, size: self.file.len() as u64 - offset, align };
    }

    fn write_unloaded_sections(&mut self) {
        let zeros = |size: u64| move |file: &mut Vec<u8>| file.resize(file.len() + size as usize, 0);
        let contents = self.contents;
        self.append(Side, 4, |file| contents.side_table.write(file));
        self.append(SymTab, 8, zeros((1 + self.symbols.len() as u64) * SYMBOL_SIZE));
        self.append(StrTab, 1, zeros(1 + self.symbols.iter().map(Symbol::name_size).sum::<u64>()));
        self.write_symbols(SymTab, StrTab, &[false, true]);
        if contents.os != Os::Hsa {
            let words = contents.kernels().flat_map(|(_, info)| info.config(contents.target));
            self.append(Config, 4, |file| file.extend(words.flat_map(u32::to_le_bytes)));
        }
        self.append(ShStrTab, 1, |file| {
            for (name, ..) in SECTIONS {
                file.extend_from_slice(name.as_bytes());
                file.push(0);
            }
        });
    }

    fn write_headers(&mut self) {
        let Contents { target, os, version, .. } = *self.contents;
        let (sections, abi) =
            if os == Os::Hsa { (&SECTIONS[..Config as usize], version.abi()) } else { (&SECTIONS[..], 0) };
        let table = (self.file.len() as u64).next_multiple_of(8);
        self.file.resize((table + sections.len() as u64 * SECTION_HEADER_SIZE) as usize, 0);
        let locals = self.symbols.iter().filter(|symbol| !symbol.exported).count() as u32;
        let mut name_at = 1;
        for (index, &(name, kind, flags, link, entry_size)) in sections.iter().enumerate().skip(1) {
            let Place { offset, address, size, align } = self.places[index];
            let first_global = match kind {
                elf::SHT_DYNSYM => 1,
                elf::SHT_SYMTAB => 1 + locals,
                _ => 0,
            };
            let link = link.map_or(0, |section| section as u32);
            put!(self.file, table + index as u64 * SECTION_HEADER_SIZE;
                name_at as u32, kind, u64::from(flags), address, offset, size, link, first_global, align, entry_size);
            name_at += name.len() + 1;
        }

        let at = |offset, size| Place { offset, address: offset, size, align: 8 };
        let (headers, start) = (at(HEADER_SIZE, SEGMENT_COUNT * SEGMENT_HEADER_SIZE), at(0, 0));
        let [note, rodata, text, dynamic, data, bss] = [Note, RoData, Text, Dynamic, Data, Bss].map(|s| self.place(s));
        // Type, flags, alignment, and the first part, the last in the file and the last in memory.
        let segments: [_; SEGMENT_COUNT as usize] = [
            (elf::PT_PHDR, elf::PF_R, 8, [headers; 3]),
            (elf::PT_LOAD, elf::PF_R, PAGE, [start, rodata, rodata]),
            (elf::PT_LOAD, elf::PF_R | elf::PF_X, PAGE, [text; 3]),
            (elf::PT_LOAD, elf::PF_R | elf::PF_W, PAGE, [dynamic, data, bss]),
            (elf::PT_DYNAMIC, elf::PF_R | elf::PF_W, 8, [dynamic; 3]),
            (elf::PT_NOTE, elf::PF_R, 4, [note; 3]),
        ];
        for ((kind, flags, align, [first, filled, last]), index) in segments.into_iter().zip(0..) {
            let [file_size, memory_size] = [filled, last].map(|end| end.offset + end.size - first.offset);
            put!(self.file, HEADER_SIZE + index * SEGMENT_HEADER_SIZE;
                kind, flags, first.offset, first.address, first.address, file_size, memory_size, align);
        }

        put!(self.file, 0;
            u32::from_le_bytes(elf::ELFMAG), elf::ELFCLASS64, elf::ELFDATA2LSB, elf::EV_CURRENT,
            os as u8, u64::from(abi),
            elf::ET_DYN, elf::EM_AMDGPU, u32::from(elf::EV_CURRENT), 0u64, HEADER_SIZE, table,
            target.elf_flags(), HEADER_SIZE as u16, SEGMENT_HEADER_SIZE as u16, SEGMENT_COUNT as u16,
            SECTION_HEADER_SIZE as u16, sections.len() as u16, ShStrTab as u16);
    }
}
