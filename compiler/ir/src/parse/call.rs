//! Calls.

use smallvec::SmallVec;

use super::constant::Values;
use super::cursor::Name;
use super::intrinsic::Meaning;
use super::library_call::library_function;
use super::{Parser, Result, fail};
use crate::{Flags, Op, Type, Value};

/// A call, less its callee.
pub struct Call {
    pub result: Type,
    pub flags: Flags,
    pub args: Values,
    /// The `align` attribute of each argument, or 1, as a power of two.
    pub aligns_log2: SmallVec<[u8; 16]>,
}

impl Parser<'_> {
    /// Gives `None` if the call vanishes.
    pub(super) fn call(&mut self) -> Result<Option<Value>> {
        let flags = self.flags();
        self.words_before_type(|_, _| Ok(()))?;
        let mut call = Call { result: self.return_type()?, flags, args: Values::new(), aligns_log2: SmallVec::new() };
        if self.cursor.peek() == b'(' {
            self.cursor.skip_group()?;
        }
        let start = self.cursor;
        if start.peek() == b'@'
            && let Name::Text(name) = self.cursor.name(b'@')?
            && name.starts_with("llvm.")
        {
            if let Some(function) = library_function(name) {
                self.arguments(&mut call)?;
                return self.call_maths(function, &call).map(Some);
            }
            let Some(meaning) = Meaning::of(name) else {
                if name.starts_with("llvm.read_register.") {
                    return self.read_register(call.result).map(Some);
                }
                fail!(start.loc(), "the intrinsic `{name}` is not supported")
            };
            if let Meaning::Nothing = meaning {
                self.cursor.skip_group()?;
                self.skip_call_attributes()?;
                return Ok((call.result != Type::VOID).then(|| self.body.func.leaf(Op::Undef, call.result)));
            }
            self.arguments(&mut call)?;
            return self.intrinsic(name, meaning, &mut call).map(Some);
        }
        self.cursor = start;
        if self.cursor.at_word("@printf") && self.printf_is_built_in() {
            self.cursor.skip("@printf");
            self.arguments(&mut call)?;
            return self.printf(&call).map(Some);
        }
        let callee = match start.peek() {
            b'@' => self.symbol()?,
            _ if start.at_word("asm") => return self.inline_assembly(&mut call),
            _ => self.operand(Type::ptr(crate::AddrSpace::Flat))?,
        };
        self.arguments(&mut call)?;
        self.has_calls = true;
        let op = match self.body.func[callee].op {
            Op::Func(id) => Op::Call(id),
            _ => {
                call.args.insert(0, callee);
                Op::CallIndirect
            }
        };
        Ok(Some(self.body.emit(op, call.result, &call.args, flags)))
    }

    pub(super) fn arguments(&mut self, call: &mut Call) -> Result<()> {
        self.cursor.expect(b'(')?;
        while self.cursor.more_items(call.args.is_empty(), b')')? {
            let ty = self.value_type()?;
            call.aligns_log2.push(self.param_attributes()?.align_log2.unwrap_or(0));
            call.args.push(self.operand(ty)?);
        }
        self.skip_call_attributes()
    }
}
