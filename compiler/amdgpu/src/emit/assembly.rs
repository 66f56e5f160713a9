//! Assembly text in LLVM's syntax.
//!
//! Code and data refer to functions and variables by local labels, so that a name that looks like a register stays a
//! name, and a linker resolves each reference within the file.

use std::fmt::{self, Display, Formatter};

use wavejit_ir::{Error, Loc};
use wavejit_isa::{Opcode, display_dual};
use wavejit_object::{Contents, Function, Half, Item, Os, PcRelative, Placement, Variable, metadata_yaml};

use super::{Padding, S_NOP};
use crate::code::{Code, Note, Pairing};

pub(super) fn print(contents: &Contents, codes: &[Code]) -> Result<String, Error> {
    let functions = contents.functions.iter().map(|function| &function.name);
    let mut names = functions.chain(contents.variables.iter().map(|variable| &variable.name));
    match names.find(|name| name.starts_with(LOCAL) || name.contains(char::is_control)) {
        Some(name) => Err(Error::new(Loc::default(), format!("assembly text has no way to write the name {name:?}"))),
        None => Ok(fmt::from_fn(|out| write_file(out, contents, codes)).to_string()),
    }
}

/// How every label of ours starts.
const LOCAL: &str = ".Lwj.";

fn label_of(item: Item) -> impl Display {
    fmt::from_fn(move |out| match item {
        Item::Function(index) => write!(out, "{LOCAL}f{index}"),
        Item::Variable(index) => write!(out, "{LOCAL}v{index}"),
    })
}

fn quoted(name: &str) -> impl Display {
    fmt::from_fn(move |out| {
        if name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
            && !name.starts_with(|c: char| c.is_ascii_digit())
        {
            out.write_str(name)
        } else {
            write!(out, "\"{}\"", name.replace('\\', "\\\\").replace('"', "\\\""))
        }
    })
}

fn write_file(out: &mut Formatter, contents: &Contents, codes: &[Code]) -> fmt::Result {
    let Contents { target, os, version, .. } = *contents;
    if os == Os::Hsa {
        writeln!(out, "\t.amdgcn_target \"amdgcn-amd-amdhsa--{target}\"")?;
        writeln!(out, "\t.amdhsa_code_object_version {}", version.number())?;
    }
    let (mut references, mut end) = (contents.pc_relative.iter(), 0);
    for ((function, code), index) in contents.functions.iter().zip(codes).zip(0..) {
        let name = quoted(&function.name);
        writeln!(out)?;
        write_kernel_settings(out, contents, function)?;
        writeln!(out, "\t.text")?;
        if function.kernel.is_some() {
            writeln!(out, "\t.globl {name}\n\t.protected {name}")?;
        }
        // Each batch of functions starts where a kernel could.
        if function.kernel.is_some() || function.offset != end {
            writeln!(out, "\t.p2align 8")?;
        }
        end = function.offset + function.size;
        let label = label_of(Item::Function(index));
        writeln!(out, "\t.type {name},@function\n{name}:\n{label}:")?;
        write_code(out, code, &label, &mut references)?;
        writeln!(out, "\t.size {name}, .-{label}")?;
    }
    if let Some(Padding { line_bytes, words, filler }) = Padding::of(target) {
        writeln!(out, "\t.text\n\t.p2alignl {}, {filler:#x}\n\t.fill {words}, 4, {filler:#x}", line_bytes.ilog2())?;
    }
    for (variable, index) in contents.variables.iter().zip(0..) {
        write_variable(out, variable, index)?;
    }
    if os == Os::Hsa {
        write!(out, "\n{}", metadata_yaml(target, version, contents.kernels().map(|(_, info)| &info.metadata)))?;
    }
    Ok(())
}

fn write_kernel_settings(out: &mut Formatter, contents: &Contents, function: &Function) -> fmt::Result {
    let Some(kernel) = &function.kernel else { return Ok(()) };
    if contents.os != Os::Hsa {
        writeln!(out, "\t.section .AMDGPU.config,\"\",@progbits")?;
        return kernel.config(contents.target).try_for_each(|word| writeln!(out, "\t.long {word}"));
    }
    // The descriptor's symbol takes its binding from the kernel's.
    writeln!(out, "\t.globl {0}\n\t.rodata\n\t.p2align 6\n\t.amdhsa_kernel {0}", quoted(&function.name))?;
    kernel.descriptor.write_directives(contents.target, out)?;
    writeln!(out, "\t.end_amdhsa_kernel")
}

/// `references` has one item for each of the code's, in order.
fn write_code<'a>(
    out: &mut Formatter,
    code: &Code,
    function: &impl Display,
    references: &mut impl Iterator<Item = &'a PcRelative>,
) -> fmt::Result {
    let (target, mut last_getpc, mut paddings) = (code.target(), 0, code.paddings.iter().peekable());
    code.preamble.iter().try_for_each(|inst| writeln!(out, "\t{}", inst.display(target)))?;
    if !code.preamble.is_empty() {
        writeln!(out, "\t.p2align 8")?;
    }
    for (index, slot) in code.slots.iter().enumerate() {
        if let Some(label) = slot.anchor.label {
            while let Some((_, words)) = paddings.next_if(|&&(padded, _)| padded == index) {
                writeln!(out, "\t.fill {words}, 4, {S_NOP:#x}")?;
            }
            writeln!(out, "{function}.{label}:")?;
        }
        if slot.pairing == Pairing::Y {
            continue;
        }
        let (prelude, second) = code.prelude_and_second(index);
        let mut outcome = Ok(());
        prelude.for_each_inst(target, &slot.inst, |inst| {
            outcome = outcome.and(writeln!(out, "\t{}", inst.display(target)))
        });
        outcome?;
        let mut with_symbol =
            |symbol: fmt::Arguments| writeln!(out, "\t{}", slot.inst.display(target).with_symbol(&symbol));
        match (slot.note, second) {
            (_, Some(second)) => writeln!(out, "\t{}", display_dual(target, &slot.inst, second))?,
            (Note::Branch(label), _) => with_symbol(format_args!("{function}.{label}"))?,
            (Note::Distance(label), _) => with_symbol(format_args!("{function}.{label}-{function}.pc{last_getpc}"))?,
            (Note::PcRelative(..), _) => {
                let reference = references.next().ok_or(fmt::Error)?;
                let half = if reference.half == Half::Low { "lo" } else { "hi" };
                with_symbol(format_args!("{}@rel32@{half}{:+}", label_of(reference.target), reference.addend))?;
            }
            _ => writeln!(out, "\t{}", slot.inst.display(target))?,
        }
        if slot.inst.op == Opcode::SGetpcB64 && code.uses_spare {
            last_getpc = index;
            writeln!(out, "{function}.pc{index}:")?;
        }
    }
    Ok(())
}

fn write_variable(out: &mut Formatter, variable: &Variable, index: u32) -> fmt::Result {
    let (name, placement) = (quoted(&variable.name), variable.placement());
    let section = match placement {
        Placement::ReadOnly => ".rodata",
        Placement::Data => ".data",
        Placement::Zeroed => ".bss",
    };
    writeln!(out, "\n\t.section {section}\n\t.p2align {}", variable.align.ilog2())?;
    if variable.exported {
        writeln!(out, "\t.globl {name}\n\t.protected {name}")?;
    }
    writeln!(out, "\t.type {name},@object\n\t.size {name}, {}", variable.size)?;
    writeln!(out, "{name}:\n{}:", label_of(Item::Variable(index)))?;
    let bytes = if placement == Placement::Zeroed { &[] } else { &variable.bytes[..] };
    let mut written = 0;
    for pointer in &variable.pointers {
        write_bytes(out, bytes, written, pointer.offset)?;
        writeln!(out, "\t.quad {}{:+}", label_of(pointer.target), pointer.addend)?;
        written = pointer.offset + 8;
    }
    write_bytes(out, bytes, written, variable.size.max(1))
}

/// Writes a range of `bytes`, which go on as zeros.
fn write_bytes(out: &mut Formatter, bytes: &[u8], start: u64, end: u64) -> fmt::Result {
    let [from, to] = [start, end].map(|offset| offset.min(bytes.len() as u64) as usize);
    for line in bytes[from..to].chunks(16) {
        writeln!(out, "\t.byte {}", format!("{line:?}").trim_matches(['[', ']']))?;
    }
    match end - start - (to - from) as u64 {
        0 => Ok(()),
        zeros => writeln!(out, "\t.zero {zeros}"),
    }
}
