//! A function's parameters and its sequence of instructions.

use llvm_bitcode::schema::blocks::{BlockId, FunctionCode as Code, ValueSymtabCode};
use rustc_hash::FxHashMap;

use super::metadata::Location;
use super::{Locals, Writer, put};
use crate::attributes::OF_FUNCTION;
use crate::stream::{Block, Entry, Record};
use crate::types::{Kind, Type};
use crate::values::{Origin, Value, read_constants};
use crate::{Error, Result};

/// What the names of blocks start with.
pub const LABEL: &str = "block.";

#[derive(Default)]
struct Body<'a> {
    locals: Locals<'a>,
    instructions: Vec<(Record<'a>, Option<Location>)>,
    /// By the index of their instruction, or none for the function's own.
    attachments: FxHashMap<Option<u64>, Vec<u64>>,
}

impl<'a> Writer<'_, 'a> {
    /// From the result's type on.
    pub(super) fn function(&mut self, symbol: usize, ty: &Type, attributes: u64, block: Block<'a>) -> Result<()> {
        let Kind::Function { result, params } = ty.kind() else { return Err(Error::Damaged("a function has no type")) };
        let Body { mut locals, instructions, attachments } = self.read_body(block, params)?;
        let (module, attached) = (self.module, |to| attachments.get(&to).map_or(&[][..], Vec::as_slice));

        put!(self, "{result} ");
        self.symbol_name(symbol);
        self.text += "(";
        self.list((0..).zip(params), |writer, (index, ty)| {
            put!(writer, "{ty}{} ", module.attributes.text(attributes, index + 1));
            writer.value(&locals, module.values.len() as u64 + index)
        })?;
        put!(self, "){}", module.attributes.text(attributes, OF_FUNCTION));
        self.attachments(&locals, " ", attached(None))?;
        self.text += " {\n";

        let (mut blocks, mut starts_block) = (0.., true);
        for (index, (record, location)) in (0..).zip(&instructions) {
            if starts_block && let Some(number) = blocks.next() {
                put!(self, "{LABEL}{number}:\n");
            }
            self.text += "  ";
            let result = self.instruction(&locals, record)?;
            self.attachments(&locals, ", ", attached(Some(index)))?;
            location.iter().for_each(|&location| self.location(&locals, location));
            self.text += "\n";
            locals.values.extend(result.map(|ty| Value { ty, origin: Origin::Local(None) }));
            starts_block = matches!(record.kind(), Some(Code::Ret | Code::Br | Code::Switch | Code::Unreachable));
        }
        self.text += "}";
        Ok(())
    }

    /// Names and attachments follow the instructions, so all is read before any is written.
    fn read_body(&self, mut block: Block<'a>, params: &[Type]) -> Result<Body<'a>> {
        const DEBUG_RECORDS: std::ops::RangeInclusive<u64> = 61..=66;
        let (mut body, mut location, stream) = (Body::default(), None, &self.module.stream);
        body.locals.values.extend(params.iter().map(|ty| Value { ty: ty.clone(), origin: Origin::Local(None) }));
        while let Some(entry) = block.next(stream)? {
            match entry {
                Entry::Block(block) => self.read_inner(block, &mut body, params.len())?,
                Entry::Record(record) => match record.kind() {
                    Some(Code::DeclareBlocks | Code::OperandBundle | Code::BlockaddrUsers) => {}
                    Some(code @ (Code::DebugLoc | Code::DebugLocAgain)) => {
                        if code == Code::DebugLoc {
                            let [line, column, scope] = record.operands().take()?;
                            location = Some(Location { line, column, scope });
                        }
                        body.instructions.last_mut().into_iter().for_each(|(_, of_last)| *of_last = location);
                    }
                    _ if DEBUG_RECORDS.contains(&record.code()) => {}
                    _ => body.instructions.push((record, None)),
                },
            }
        }
        Ok(body)
    }

    fn read_inner(&self, block: Block<'a>, body: &mut Body<'a>, params: usize) -> Result<()> {
        let (module, stream) = (self.module, &self.module.stream);
        match block.kind() {
            Some(BlockId::Constants) => read_constants(block, stream, &module.types, &mut body.locals.values),
            Some(BlockId::Metadata) => body.locals.metadata.read(block, stream),
            Some(BlockId::MetadataAttachment) => block.records(stream, |mut record| {
                let instruction = (record.operands.len() % 2 == 1).then(|| record.operands.remove(0));
                body.attachments.insert(instruction, record.operands);
                Ok(())
            }),
            // A kernel's metadata has the names of its parameters.
            Some(BlockId::ValueSymtab) => block.records(stream, |record| {
                let mut operands = record.operands();
                let (index, name) = ((operands.next()? as usize).wrapping_sub(module.values.len()), operands.string());
                if record.kind() == Some(ValueSymtabCode::Entry)
                    && index < params
                    && !name.starts_with(LABEL.as_bytes())
                {
                    body.locals.values[index].origin = Origin::Local(Some(name));
                }
                Ok(())
            }),
            _ => Ok(()),
        }
    }
}
