//! The values that records refer to by number.

use llvm_bitcode::schema::blocks::ConstantsCodes;

use crate::Result;
use crate::stream::{Block, Record, Stream, nth};
use crate::types::{Type, Types};

pub struct Value<'a> {
    pub ty: Type,
    pub origin: Origin<'a>,
}

pub enum Origin<'a> {
    /// An index into the module's symbols.
    Symbol(usize),
    Constant(Record<'a>),
    /// A parameter's name, if it has one.
    Local(Option<Vec<u8>>),
}

pub fn read_constants<'a>(block: Block<'a>, stream: &Stream, types: &Types, values: &mut Vec<Value<'a>>) -> Result<()> {
    let mut ty = Type::integer(32);
    block.records(stream, |record| {
        match record.kind() {
            Some(ConstantsCodes::Settype) => ty = types.get(record.operands().next()?)?.clone(),
            _ => values.push(Value { ty: ty.clone(), origin: Origin::Constant(record) }),
        }
        Ok(())
    })
}

/// A function numbers its own values and metadata after those of the module.
pub fn numbered<'t, T>(of_module: &'t [T], of_function: &'t [T], id: u64) -> Result<&'t T> {
    match id.checked_sub(of_module.len() as u64) {
        Some(index) => nth(of_function, index),
        None => nth(of_module, id),
    }
}
