//! Variables, aliases, and the heads of functions.

use super::flags::alignment;
use super::{Locals, Writer, put};
use crate::module::{Definition, Symbol};
use crate::values::{Origin, Value};
use crate::{Error, Result};

fn linkage(code: u64) -> &'static str {
    match code {
        2 => "appending ",
        3 => "internal ",
        8 => "common ",
        9 | 13 | 14 => "private ",
        12 => "available_externally ",
        1 | 10 | 16 | 17 => "weak ",
        4 | 11 | 18 | 19 => "linkonce ",
        _ => "",
    }
}

/// Others than these differ only in registers, which wavejit chooses itself.
fn convention(code: u64) -> &'static str {
    match code {
        71 => "ptx_kernel ",
        76 | 91 => "amdgpu_kernel ",
        87 => "amdgpu_vs ",
        88 => "amdgpu_gs ",
        89 => "amdgpu_ps ",
        90 => "amdgpu_cs ",
        93 => "amdgpu_hs ",
        95 => "amdgpu_ls ",
        96 => "amdgpu_es ",
        104 | 105 => "amdgpu_cs_chain ",
        _ => "",
    }
}

impl<'m, 'a> Writer<'m, 'a> {
    pub(super) fn symbol(&mut self, index: usize) -> Result<()> {
        let symbol = &self.module.symbols[index];
        let (none, linkage, Symbol { ty, space, .. }) = (&Locals::default(), linkage(symbol.linkage), symbol);
        match self.aliased_function(symbol).unwrap_or(symbol) {
            &Symbol {
                definition: Definition::Function { body: Some(ref body), convention: code, attributes, has_prefix },
                ref ty,
                ..
            } => {
                if has_prefix {
                    return Err(Error::Unsupported("a function with a `prefix` or `prologue`".into()));
                }
                put!(self, "define {linkage}{}", convention(code));
                self.function(index, ty, attributes, body.clone())?;
            }
            // A call states the whole signature.
            Symbol { definition: Definition::Function { .. }, .. } => {
                self.text += "declare void ";
                self.symbol_name(index);
                self.text += "()";
            }
            &Symbol { definition: Definition::Alias { target }, .. } => {
                self.symbol_name(index);
                put!(self, " = {linkage}alias i8, ");
                self.typed_constant(none, target)?;
            }
            &Symbol {
                definition: Definition::Variable { is_constant, is_thread_local, is_set_by_host, initializer, align },
                ..
            } => {
                self.symbol_name(index);
                put!(self, " = {}", if initializer.is_some() { linkage } else { "external " });
                self.text += if is_thread_local { "thread_local " } else { "" };
                put!(self, "addrspace({space}) {}", if is_set_by_host { "externally_initialized " } else { "" });
                put!(self, "{} {ty} ", if is_constant { "constant" } else { "global" });
                initializer.map_or(Ok(()), |id| self.value(none, id))?;
                put!(self, "{}", alignment(align));
            }
        }
        self.text += "\n";
        self.check_size()
    }

    /// The linker takes no aliases from a library, so there one becomes a copy of its function.
    fn aliased_function(&self, symbol: &Symbol) -> Option<&'m Symbol<'a>> {
        let Definition::Alias { target } = symbol.definition else { return None };
        let &Value { origin: Origin::Symbol(index), .. } = self.module.values.get(target as usize)? else {
            return None;
        };
        let target = &self.module.symbols[index];
        (!self.is_whole && matches!(target.definition, Definition::Function { .. })).then_some(target)
    }
}
