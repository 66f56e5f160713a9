//! The two ways in which IR names the machine itself, as far as they mean the same on any compiler's code.

use super::call::Call;
use super::cursor::unescape;
use super::{Parser, Result, fail};
use crate::{BinOp, CastOp, Flags, Intrinsic, Op, Type, Value};

impl Parser<'_> {
    /// Assembly with no instruction in it is how programs hide a value from the optimiser, or order its work.
    pub(super) fn inline_assembly(&mut self, call: &mut Call) -> Result<Option<Value>> {
        let loc = self.cursor.loc();
        while !self.cursor.word().is_empty() {}
        let text = unescape(self.cursor.string()?);
        self.cursor.expect(b',')?;
        let constraints = self.cursor.string()?;
        self.arguments(call)?;
        let is_comment = |line: &[u8]| matches!(line.trim_ascii_start(), [] | [b';', ..] | [b'/', b'/', ..]);
        let is_empty = text.split(|&byte| byte == b'\n').all(is_comment);
        let is_tied = constraints.split(',').nth(1) == Some("0");
        match call.args[..] {
            _ if is_empty && call.result == Type::VOID => Ok(None),
            [value] if is_empty && is_tied => Ok(Some(self.body.emit(Op::Freeze, call.result, &[value], Flags::NONE))),
            _ => fail!(loc, "inline assembly is not supported"),
        }
    }

    /// `llvm.read_register`, from its arguments on.
    pub(super) fn read_register(&mut self, result: Type) -> Result<Value> {
        self.cursor.expect(b'(')?;
        self.cursor.expect_word("metadata")?;
        let shift = match self.string_in_tuple()? {
            Some("exec" | "exec_lo") => 0,
            Some("exec_hi") => 32,
            _ => fail!(self.body.loc, "reading a register other than `exec` is not supported"),
        };
        self.cursor.expect(b')')?;
        self.skip_call_attributes()?;
        let (always, shift) = (self.body.func.constant(Type::I1, 1), self.body.func.constant(Type::I64, shift));
        let lanes = self.body.emit(Op::Intrinsic(Intrinsic::Ballot), Type::I64, &[always], Flags::NONE);
        let lanes = self.body.emit(Op::Binary(BinOp::LShr), Type::I64, &[lanes, shift], Flags::NONE);
        Ok(self.resize_integer(lanes, result, CastOp::ZExt))
    }
}
