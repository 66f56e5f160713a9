//! The three kinds of output, each without the lines that would be the same in every file.

use std::collections::HashMap;
use std::fmt::Display;

use wavejit_ir::Module;
use wavejit_isa::Target;
use wavejit_opt::Capabilities;

use crate::file::{Failure, Request};

/// Instructions and labels. A file may also show each kernel's `descriptor`, the `metadata` and the `data`.
pub fn assembly(module: Module, request: &Request) -> Result<Vec<String>, Failure> {
    let target: Target = match request.target[..] {
        [id] => id.parse().map_err(directive)?,
        [id, "wave64"] => id.parse().and_then(|target: Target| target.with_wave_size(64)).map_err(directive)?,
        _ => return Err(directive("a target is a processor, and perhaps `wave64`")),
    };
    let [descriptor, metadata, data] = choose(request.show, ["descriptor", "metadata", "data"])?;
    let text = wavejit_amdgpu::Compiler::default().assembly(module, &wavejit_amdgpu::Options::new(target))?;

    let (mut part, mut kept) = ("", Vec::new());
    for line in text.lines() {
        let word = line.split_whitespace().next().unwrap_or_default();
        let starts_part = matches!(word, "" | ".text" | ".section" | ".amdhsa_kernel" | ".amdgpu_metadata");
        if starts_part {
            part = line.trim();
        }
        // Each symbol has a local label too, such as `.Lwj.f0`. Those of blocks have a further part.
        let is_alias = line.starts_with(".L") && line.matches('.').count() == 2;
        let is_shown = match part.split([' ', ',']).collect::<Vec<_>>()[..] {
            [".text"] => !line.starts_with("\t.") && !is_alias,
            [".amdhsa_kernel", _] => descriptor && !line.ends_with(" 0") && word != ".end_amdhsa_kernel",
            [".section", ".AMDGPU.config", ..] => descriptor,
            [".section", _] => data && !is_alias,
            [".amdgpu_metadata"] => metadata && !starts_part && word != ".end_amdgpu_metadata",
            _ => false,
        };
        kept.extend(is_shown.then(|| line.to_owned()));
    }
    Ok(kept)
}

/// The variables and functions that the back ends get. A target is a wave size, and what the machine can do.
pub fn optimized(mut module: Module, request: &Request) -> Result<Vec<String>, Failure> {
    let (wave_size, abilities) = match &request.target[..] {
        ["wave32", abilities @ ..] => (32, abilities),
        ["wave64", abilities @ ..] => (64, abilities),
        _ => return Err(directive("a target starts with `wave32` or `wave64`")),
    };
    let [packed_half, unaligned_global, wave_atomics] =
        choose(abilities, ["packed-half", "unaligned-global", "wave-atomics"])?;
    let [] = choose(request.show, [])?;
    let capabilities =
        Capabilities { wave_size, packed_half, unaligned_global, wave_atomics, ..Capabilities::default() };
    wavejit_opt::optimize(&mut module, &capabilities, &mut Default::default())?;
    let is_shown =
        |line: &&str| !line.is_empty() && !["target ", "declare ", "!"].iter().any(|it| line.starts_with(it));
    let text = wavejit_ir::print(&module);
    let text: String = text.split_inclusive("\n}\n").map(renumbered).collect();
    Ok(text.lines().filter(is_shown).map(String::from).collect())
}

/// Numbers a function's values and blocks in the order of their lines. Their own numbers count all that passes have
/// made and dropped, which no file should pin.
fn renumbered(function: &str) -> String {
    let values = function.lines().filter_map(|line| line.strip_prefix("  %")?.split(' ').next());
    let blocks = function.lines().filter_map(|line| line.strip_suffix(':'));
    let values = values.enumerate().map(|(index, name)| (name, format!("v{index}")));
    let blocks = blocks.enumerate().map(|(index, name)| (name, format!("b{index}")));
    let names: HashMap<_, _> = values.chain(blocks).collect();
    let ends_word = |c: char| !c.is_alphanumeric() && c != '_' && c != '.';
    let rename = |piece: &str| {
        let (word, end) = piece.split_at(piece.find(ends_word).unwrap_or(piece.len()));
        format!("{}{end}", names.get(word).map_or(word, String::as_str))
    };
    function.split_inclusive(ends_word).map(rename).collect()
}

/// Variables and functions. A file may also show the `header`, which has the interface, and the `registers`.
pub fn ptx(module: Module, request: &Request) -> Result<Vec<String>, Failure> {
    let target = request.target.join(" ").parse().map_err(directive)?;
    let [header, registers] = choose(request.show, ["header", "registers"])?;
    let text = wavejit_ptx::Compiler::default().ptx(module, target)?;

    let is_shown = |line: &&str| match line.split_whitespace().next() {
        None => false,
        Some("//" | ".version" | ".target" | ".address_size" | ".extern") => header,
        Some(".func") if line.ends_with(';') => header,
        Some(".reg") => registers,
        _ => registers || line.trim() != "mov.u32 %lds, $lds;",
    };
    Ok(text.lines().filter(is_shown).map(String::from).collect())
}

/// Which of `choices` are among `words`.
fn choose<const N: usize>(words: &[&str], choices: [&str; N]) -> Result<[bool; N], Failure> {
    match words.iter().find(|word| !choices.contains(word)) {
        Some(word) => Err(directive(format!("`{word}` is not one of {choices:?}"))),
        None => Ok(choices.map(|choice| words.contains(&choice))),
    }
}

fn directive(why: impl Display) -> Failure {
    Failure::Directive(why.to_string())
}
