//! Variables in global memory, with their initial values.

use std::fmt::Write;

use cranelift_entity::SecondaryMap;
use wavejit_ir::{Error, Global, GlobalId, Initializer, Linkage, Module, Relocation, Symbol};

use super::Context;
use crate::{Interface, Variable};

const BYTES_PER_LINE: usize = 32;

pub(super) fn is_defined(global: &Global) -> bool {
    global.space.pointer_bits() == 64 && !matches!(global.initializer, Initializer::External)
}

pub(super) fn define(context: Context, interface: &mut Interface) -> Result<String, Error> {
    let mut text = String::new();
    for id in referents_first(context.module)? {
        let global = &context.module.globals[id];
        if global.linkage == Linkage::External {
            interface.variables.push(Variable { name: global.name.to_string(), size: global.size });
            text += ".visible ";
        }
        // An atomic on a byte works on the word around it.
        let (align, size) = (global.align.max(4), global.size.max(1).next_multiple_of(4));
        let _ = write!(text, ".global .align {align} .u8 {}[{size}]", context.variable_name(id));
        if let Initializer::Data { bytes, relocations } = &global.initializer
            && !bytes.is_empty()
        {
            initialize(context, global, bytes, relocations, &mut text)?;
        }
        text += ";\n";
    }
    Ok(text)
}

fn initialize(
    context: Context,
    global: &Global,
    bytes: &[u8],
    relocations: &[Relocation],
    text: &mut String,
) -> Result<(), Error> {
    let mut relocations = relocations.to_vec();
    relocations.sort_unstable_by_key(|relocation| relocation.offset);
    let mut relocations = relocations.iter().peekable();
    *text += " = {";
    for (offset, byte) in bytes.iter().enumerate() {
        *text += if offset == 0 { "" } else { "," };
        *text += if offset % BYTES_PER_LINE == 0 { "\n\t" } else { " " };
        relocations.next_if(|relocation| relocation.offset + 8 <= offset as u64);
        let Some(&&Relocation { offset: start, symbol, addend }) =
            relocations.peek().filter(|it| it.offset <= offset as u64)
        else {
            let _ = write!(text, "{byte}");
            continue;
        };
        let (mask, name) = (0xffu64 << (8 * (offset as u64 - start)), context.address_of(symbol, global.loc)?);
        let _ = match symbol {
            Symbol::Global(_) => write!(text, "{mask:#x}(generic({name})+{addend})"),
            Symbol::Func(_) if addend == 0 => write!(text, "{mask:#x}({name})"),
            Symbol::Func(_) => return Err(Error::new(global.loc, "PTX cannot add to the address of a function")),
        };
    }
    *text += "\n}";
    Ok(())
}

/// PTX takes the address of no variable before it is defined.
fn referents_first(module: &Module) -> Result<Vec<GlobalId>, Error> {
    #[derive(Clone, Copy, Default, PartialEq)]
    enum Visit {
        #[default]
        New,
        Open,
        Done,
    }
    let (mut visits, mut order) = (SecondaryMap::<GlobalId, Visit>::new(), Vec::new());
    let mut path: Vec<_> = module.globals.keys().rev().map(|id| (id, 0)).collect();
    while let Some((id, next)) = path.pop() {
        let global = &module.globals[id];
        if visits[id] == Visit::Done || !is_defined(global) {
            continue;
        }
        if visits[id] == Visit::Open && next == 0 {
            let message =
                format!("the value of `{}` leads back to its own address, which PTX cannot express", global.name);
            return Err(Error::new(global.loc, message));
        }
        let relocation = match &global.initializer {
            Initializer::Data { relocations, .. } => relocations.get(next),
            _ => None,
        };
        let Some(relocation) = relocation else {
            visits[id] = Visit::Done;
            order.push(id);
            continue;
        };
        visits[id] = Visit::Open;
        path.push((id, next + 1));
        if let Symbol::Global(referent) = relocation.symbol {
            path.push((referent, 0));
        }
    }
    Ok(order)
}
