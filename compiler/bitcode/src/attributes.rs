//! The attributes that bear on code.

use std::fmt::Write;

use llvm_bitcode::schema::values::AttrKind;
use rustc_hash::FxHashMap;
use wavejit_ir::quoted;

use crate::stream::{Block, Operands, Stream, known};
use crate::types::Types;
use crate::{Error, Result};

/// The place of a function's own attributes. Its result has 0, and its parameters count from 1.
pub const OF_FUNCTION: u64 = u32::MAX as u64;

#[derive(Default)]
pub struct Attributes {
    /// Each group's place and text.
    groups: FxHashMap<u64, (u64, String)>,
    /// The group at each place of each list.
    lists: FxHashMap<(u64, u64), u64>,
}

impl Attributes {
    /// With a space before each.
    pub fn text(&self, list: u64, place: u64) -> &str {
        self.lists.get(&(list, place)).map_or("", |group| &self.groups[group].1)
    }

    pub fn read_groups(&mut self, block: Block, stream: &Stream, types: &Types) -> Result<()> {
        block.records(stream, |record| {
            let (mut operands, mut text) = (record.operands(), String::new());
            let [group, place] = operands.take()?;
            while !operands.0.is_empty() {
                attribute(&mut operands, types, &mut text)?;
            }
            self.groups.insert(group, (place, text));
            Ok(())
        })
    }

    pub fn read_lists(&mut self, block: Block, stream: &Stream) -> Result<()> {
        let mut list = 0;
        block.records(stream, |record| {
            list += 1;
            let groups = record.operands.iter().filter_map(|group| Some(((list, self.groups.get(group)?.0), *group)));
            self.lists.extend(groups);
            Ok(())
        })
    }
}

fn attribute(operands: &mut Operands, types: &Types, text: &mut String) -> Result<()> {
    let form = operands.next()?;
    if let 3 | 4 = form {
        let (key, value) = (operands.string(), if form == 4 { operands.string() } else { Vec::new() });
        _ = write!(text, " {}={}", quoted(&key), quoted(&value));
        return Ok(());
    }
    let (kind, mut value) = (known(operands.next()?), None);
    match form {
        0 | 5 => {}
        1 | 6 => value = Some(operands.next()?),
        7 => operands.next().and_then(|bits| operands.skip_range(bits))?,
        8 => {
            operands.take().and_then(|[count, bits]| (0..count).try_for_each(|_| operands.skip_range(bits.min(64))))?
        }
        _ => return Err(Error::Unsupported(format!("an attribute of form {form}").into())),
    }
    let word = match kind {
        Some(AttrKind::Alignment) => "align",
        Some(AttrKind::ByVal) => "byval",
        Some(AttrKind::ByRef) => "byref",
        Some(AttrKind::NoAlias) => "noalias",
        Some(AttrKind::ReadNone) => "readnone",
        Some(AttrKind::ReadOnly) => "readonly",
        Some(AttrKind::WriteOnly) => "writeonly",
        Some(AttrKind::AlwaysInline) => "alwaysinline",
        Some(AttrKind::NoInline) => "noinline",
        Some(AttrKind::OptimizeNone) => "optnone",
        Some(AttrKind::Naked) => "naked",
        _ => return Ok(()),
    };
    _ = match value {
        Some(ty) if form == 6 => write!(text, " {word}({})", types.get(ty)?),
        Some(number) => write!(text, " {word} {number}"),
        None => write!(text, " {word}"),
    };
    Ok(())
}
