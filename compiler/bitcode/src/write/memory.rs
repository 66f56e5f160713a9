//! Addresses, loads, stores, atomics and stack slots.

use llvm_bitcode::schema::blocks::FunctionCode as Code;

use super::flags::{self, ADDRESS, alignment, flags};
use super::instruction::Fields;
use super::{Operand, Writer, put, quoted};
use crate::Result;
use crate::stream::nth;
use crate::types::Type;

const VOLATILE: &[&str] = &["volatile"];

impl Writer<'_, '_> {
    pub(super) fn address(&mut self, fields: &mut Fields) -> Result<Type> {
        let (bits, pointee, base) = (fields.numbers.next()?, fields.ty()?, fields.operand()?);
        let operands = [vec![base.clone()], fields.remaining()?].concat();
        put!(self, "getelementptr{} {pointee}, ", flags(ADDRESS, bits));
        self.typed_list(fields.locals, &operands)?;
        operands.iter().try_fold(base.ty, |ty, index| ty.shaped_as(&index.ty))
    }

    pub(super) fn alloca(&mut self, fields: &mut Fields) -> Result<Type> {
        let (ty, count_type, [count, packed]) = (fields.ty()?, fields.ty()?, fields.numbers.take()?);
        let space = fields.numbers.next().unwrap_or(self.module.stack_space);
        put!(self, "alloca {ty}");
        let before_count = self.text.len();
        self.text += ", ";
        self.typed(fields.locals, &Operand { id: count, ty: count_type })?;
        if self.text[before_count..] == *", i32 1" {
            self.text.truncate(before_count);
        }
        put!(self, "{}, addrspace({space})", alignment(packed & 0x1f | (packed >> 8 & 7) << 5));
        Ok(Type::pointer(space))
    }

    pub(super) fn load(&mut self, code: Code, fields: &mut Fields) -> Result<Type> {
        let (pointer, ty, [align, volatile]) = (fields.operand()?, fields.ty()?, fields.numbers.take()?);
        let is_atomic = code == Code::LoadAtomic;
        put!(self, "load{}{} {ty}, ", flags(&["atomic"], is_atomic.into()), flags(VOLATILE, volatile));
        self.typed(fields.locals, &pointer)?;
        self.access_ending(is_atomic, align, fields).map(|()| ty)
    }

    pub(super) fn store(&mut self, code: Code, fields: &mut Fields) -> Result<()> {
        let (pointer, value, [align, volatile]) = (fields.operand()?, fields.operand()?, fields.numbers.take()?);
        let is_atomic = code == Code::StoreAtomic;
        put!(self, "store{}{} ", flags(&["atomic"], is_atomic.into()), flags(VOLATILE, volatile));
        self.typed_list(fields.locals, &[value, pointer])?;
        self.access_ending(is_atomic, align, fields)
    }

    fn access_ending(&mut self, is_atomic: bool, align: u64, fields: &mut Fields) -> Result<()> {
        if is_atomic {
            self.synchronisation(fields)?;
        }
        put!(self, "{}", alignment(align));
        Ok(())
    }

    pub(super) fn fence(&mut self, fields: &mut Fields) -> Result<()> {
        self.text += "fence";
        self.synchronisation(fields)
    }

    fn synchronisation(&mut self, fields: &mut Fields) -> Result<()> {
        let ([ordering, scope], module) = (fields.numbers.take()?, self.module);
        put!(self, " syncscope({}) {}", quoted(nth(&module.scopes, scope)?), flags::ordering(ordering)?);
        Ok(())
    }

    pub(super) fn update(&mut self, code: Code, fields: &mut Fields) -> Result<Type> {
        let pointer = fields.operand()?;
        let value =
            if code == Code::AtomicRmw { fields.operand()? } else { self.operand(fields.locals, fields.id()?)? };
        let [operation, volatile] = fields.numbers.take()?;
        put!(self, "atomicrmw{} {} ", flags(VOLATILE, volatile), flags::update(operation)?);
        self.typed_list(fields.locals, &[pointer, value.clone()])?;
        self.synchronisation(fields)?;
        put!(self, "{}", alignment(fields.numbers.next_or_zero()));
        Ok(value.ty)
    }

    pub(super) fn compare_exchange(&mut self, fields: &mut Fields) -> Result<Type> {
        let (pointer, [expected, new]) = (fields.operand()?, fields.pair()?);
        let result = new.ty.with_flag()?;
        put!(self, "cmpxchg{} ", flags(VOLATILE, fields.numbers.next()?));
        self.typed_list(fields.locals, &[pointer, expected, new])?;
        self.synchronisation(fields)?;
        let [on_failure, _is_weak] = fields.numbers.take()?;
        put!(self, " {}{}", flags::ordering(on_failure)?, alignment(fields.numbers.next_or_zero()));
        Ok(result)
    }
}
