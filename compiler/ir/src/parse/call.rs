//! Calls.

use super::cursor::{Name, unescape};
use super::{Parser, Result};
use crate::build::{Call, Metadata, ModuleBuilder};
use crate::{AddrSpace, Type, Value};

impl Parser<'_> {
    /// Gives `None` for debug information.
    pub(super) fn call(&mut self) -> Result<Option<Value>> {
        let flags = self.flags();
        let mut stated_space = None;
        self.words_before_type(|word, loc| {
            stated_space = stated_space.or((word == "addrspace").then_some(loc));
            Ok(())
        })?;
        let mut call = Call { flags, ..Call::new(self.return_type()?, &[]) };
        if self.cursor.peek() == b'(' {
            self.cursor.skip_group()?;
        }
        let start = self.cursor.loc();
        if self.cursor.peek() == b'@'
            && let Name::Text(name) = self.cursor.name(b'@')?
            && ModuleBuilder::is_lowered(name, || self.defines(name))
        {
            if name.starts_with("llvm.dbg.") {
                self.cursor.skip_group()?;
                return self.skip_call_attributes().map(|()| None);
            }
            self.arguments(&mut call)?;
            return Ok(Some(self.ir.call_by_name(name, call)));
        }
        self.cursor = self.cursor.at(start);
        let callee = match self.cursor.peek() {
            b'@' => self.symbol()?,
            _ if self.cursor.at_word("asm") => return self.inline_assembly(call).map(Some),
            _ => {
                let space = stated_space.map(|loc| self.visit(loc, Self::address_space)).transpose()?;
                self.operand(Type::ptr(space.flatten().unwrap_or(AddrSpace::Flat)))?
            }
        };
        self.arguments(&mut call)?;
        Ok(Some(self.ir.call(callee, call)))
    }

    fn inline_assembly(&mut self, mut call: Call) -> Result<Value> {
        let keywords = std::iter::from_fn(|| Some(self.cursor.word()).filter(|word| !word.is_empty()));
        let is_volatile = keywords.filter(|&word| word == Call::VOLATILE).count() > 0;
        call.strings.push(unescape(self.cursor.string()?).into());
        self.cursor.expect(b',')?;
        call.strings.push(unescape(self.cursor.string()?).into());
        call.strings.extend(is_volatile.then(|| Call::VOLATILE.into()));
        self.arguments(&mut call)?;
        Ok(self.ir.call_by_name(Call::ASSEMBLY, call))
    }

    fn arguments(&mut self, call: &mut Call) -> Result<()> {
        self.cursor.expect(b'(')?;
        let mut is_first = true;
        while self.cursor.more_items(std::mem::take(&mut is_first), b')')? {
            if self.cursor.peek() == b'm' && self.cursor.eat_word("metadata") {
                call.strings.extend(self.item(Metadata::DEPTH, b')')?.as_argument());
            } else {
                let ty = self.value_type()?;
                let align_log2 = self.param_attributes()?.align_log2;
                call.push(self.operand(ty)?, align_log2);
            }
        }
        self.skip_call_attributes()
    }
}
