//! Writes a module, or the part of it that some symbols need, as text.

mod constant;
mod flags;
mod function;
mod instruction;
mod memory;
mod metadata;
mod symbol;

use std::collections::BTreeMap;

use wavejit_ir::quoted;

use crate::metadata::Metadata;
use crate::module::{Definition, Module};
use crate::types::Type;
use crate::values::{Origin, Value, numbered};
use crate::{Error, Result};

pub fn whole(module: &Module) -> Result<String> {
    let mut writer = Writer::new(module, true);
    if module.has_assembly {
        return Err(Error::Unsupported("module-level inline assembly".into()));
    }
    // Variables come first, as LLVM has them.
    (0..module.symbols.len()).try_for_each(|index| writer.symbol(index))?;
    writer.module_flags()?;
    writer.finish()
}

/// What the module defines of `wanted`, if anything, with all that they use.
pub fn part(module: &Module, wanted: &[&str]) -> Result<Option<String>> {
    let is_defined = |&index: &usize| match &module.symbols[index].definition {
        Definition::Variable { initializer, .. } => initializer.is_some(),
        Definition::Function { body, .. } => body.is_some(),
        Definition::Alias { .. } => true,
    };
    let found = wanted.iter().filter_map(|name| module.by_name.get(name.as_bytes()).copied()).filter(is_defined);
    let mut writer = Writer::new(module, false);
    found.for_each(|index| writer.need(index));
    if writer.pending.is_empty() {
        return Ok(None);
    }
    while let Some(index) = writer.pending.pop() {
        writer.symbol(index)?;
    }
    writer.finish().map(Some)
}

fn is_bare_name(name: &[u8]) -> bool {
    let is_bare = |byte: &u8| byte.is_ascii_alphanumeric() || b"_.$-".contains(byte);
    name.first().is_some_and(|first| !first.is_ascii_digit()) && name.iter().all(is_bare)
}

macro_rules! put {
    ($writer:expr, $($text:tt)*) => {
        _ = std::fmt::Write::write_fmt(&mut $writer.text, format_args!($($text)*))
    };
}
use put;

/// What one function numbers after the module's.
#[derive(Default)]
struct Locals<'a> {
    values: Vec<Value<'a>>,
    metadata: Metadata<'a>,
}

/// A value by its number, which may be that of a later instruction.
#[derive(Clone)]
struct Operand {
    id: u64,
    ty: Type,
}

struct Writer<'m, 'a> {
    module: &'m Module<'a>,
    text: String,
    is_whole: bool,
    is_needed: Vec<bool>,
    pending: Vec<usize>,
    /// Each source file's name, and its number in the text.
    files: BTreeMap<&'a [u8], usize>,
    nesting: u32,
}

impl<'m, 'a> Writer<'m, 'a> {
    fn new(module: &'m Module<'a>, is_whole: bool) -> Self {
        let text = format!("target triple = {}\n{}", quoted(&module.triple), module.types.definitions);
        let is_needed = vec![is_whole; module.symbols.len()];
        Self { module, text, is_whole, is_needed, pending: Vec::new(), files: BTreeMap::new(), nesting: 0 }
    }

    fn finish(mut self) -> Result<String> {
        self.source_files()?;
        Ok(self.text)
    }

    fn need(&mut self, symbol: usize) {
        if !std::mem::replace(&mut self.is_needed[symbol], true) {
            self.pending.push(symbol);
        }
    }

    fn check_size(&self) -> Result<()> {
        if self.text.len() > self.module.most_text { Err(Error::Limit("its size as text")) } else { Ok(()) }
    }

    fn name(&mut self, sigil: char, name: &[u8]) {
        self.text.push(sigil);
        if is_bare_name(name) {
            self.text.extend(name.iter().copied().map(char::from))
        } else {
            put!(self, "{}", quoted(name))
        }
    }

    fn symbol_name(&mut self, index: usize) {
        match self.module.symbols[index].name {
            [] => put!(self, "@{index}"),
            name => self.name('@', name),
        }
    }

    fn operand(&self, locals: &Locals, id: u64) -> Result<Operand> {
        Ok(Operand { id, ty: numbered(&self.module.values, &locals.values, id)?.ty.clone() })
    }

    fn value(&mut self, locals: &Locals, id: u64) -> Result<()> {
        self.check_size()?;
        match numbered(&self.module.values, &locals.values, id) {
            Ok(&Value { origin: Origin::Symbol(index), .. }) => {
                self.need(index);
                self.symbol_name(index);
            }
            Ok(Value { origin: Origin::Constant(record), ty }) => self.constant(locals, record, ty)?,
            Ok(Value { origin: Origin::Local(Some(name)), .. }) => self.name('%', name),
            _ => put!(self, "%{}", id - self.module.values.len() as u64),
        }
        Ok(())
    }

    fn typed(&mut self, locals: &Locals, operand: &Operand) -> Result<()> {
        self.text.extend([operand.ty.text(), " "]);
        self.value(locals, operand.id)
    }

    /// Writes each of `items`, with commas between them.
    fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T) -> Result<()>,
    ) -> Result<()> {
        for (index, item) in items.into_iter().enumerate() {
            self.text += if index > 0 { ", " } else { "" };
            write(self, item)?;
            self.check_size()?;
        }
        Ok(())
    }

    fn typed_list(&mut self, locals: &Locals, operands: &[Operand]) -> Result<()> {
        self.list(operands, |writer, operand| writer.typed(locals, operand))
    }
}
