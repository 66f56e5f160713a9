//! Loads, stores, atomics and stack slots.

use super::{Parser, Result, fail};
use crate::{Access, AddrSpace, BinOp, CastOp, Flags, IntCond, Op, Ordering, RmwOp, Scope, Type, TypeKind, Value};

impl Parser<'_> {
    pub(super) fn load(&mut self) -> Result<Value> {
        let (is_atomic, volatile) = (self.cursor.eat_word("atomic"), self.cursor.eat_word("volatile"));
        let ty = self.value_type()?;
        let pointer = self.next_operand()?;
        let access = self.access(ty, is_atomic, volatile)?;
        Ok(self.body.emit(Op::Load(access), ty, &[pointer], Flags::NONE))
    }

    pub(super) fn store(&mut self) -> Result<Value> {
        let (is_atomic, volatile) = (self.cursor.eat_word("atomic"), self.cursor.eat_word("volatile"));
        let (value, pointer) = (self.typed_operand()?, self.next_operand()?);
        let access = self.access(self.type_of(value), is_atomic, volatile)?;
        Ok(self.body.emit(Op::Store(access), Type::VOID, &[pointer, value], Flags::NONE))
    }

    pub(super) fn atomic_rmw(&mut self) -> Result<Value> {
        let volatile = self.cursor.eat_word("volatile");
        let op = self.cursor.keyword("an atomic operation such as `add`", RmwOp::from_keyword)?;
        let args = [self.typed_operand()?, self.next_operand()?];
        let ty = self.type_of(args[1]);
        let access = self.access(ty, true, volatile)?;
        Ok(self.body.emit(Op::Rmw(op, access), ty, &args, Flags::NONE))
    }

    pub(super) fn compare_exchange(&mut self) -> Result<Value> {
        self.cursor.eat_word("weak");
        let volatile = self.cursor.eat_word("volatile");
        let args = [self.typed_operand()?, self.next_operand()?, self.next_operand()?];
        let ty = self.type_of(args[1]);
        let mut access = Access { volatile, ..self.synchronisation()? };
        access.ordering = match (access.ordering, self.ordering()?) {
            (_, Ordering::SeqCst) => Ordering::SeqCst,
            (Ordering::Monotonic, Ordering::Acquire) => Ordering::Acquire,
            (Ordering::Release, Ordering::Acquire) => Ordering::AcqRel,
            (on_success, _) => on_success,
        };
        access.align_log2 = self.stated_alignment()?.unwrap_or(self.atomic_alignment(ty));
        let flags = self.attachments()?;
        let old = self.body.emit(Op::CmpXchg(access), ty, &args, flags);
        let succeeded = self.compare(Op::ICmp(IntCond::Eq), [old, args[1]], Flags::NONE);
        let pair = self.module.types.intern(TypeKind::Struct { fields: [ty, Type::I1].into(), packed: false });
        Ok(self.build(pair, &[old, succeeded]))
    }

    pub(super) fn fence(&mut self) -> Result<Value> {
        let access = self.synchronisation()?;
        Ok(self.body.emit(Op::Fence(access), Type::VOID, &[], Flags::NONE))
    }

    #[inline]
    fn access(&mut self, ty: Type, is_atomic: bool, volatile: bool) -> Result<Access> {
        let access = if is_atomic { self.synchronisation()? } else { Access::plain(0) };
        let align_log2 = match self.stated_alignment()? {
            Some(stated) => stated,
            None if is_atomic => self.atomic_alignment(ty),
            None => self.module.types.align(ty).trailing_zeros() as u8,
        };
        Ok(Access { align_log2, volatile, ..access })
    }

    pub(super) fn atomic_alignment(&self, ty: Type) -> u8 {
        self.module.types.store_size(ty).next_power_of_two().trailing_zeros() as u8
    }

    fn stated_alignment(&mut self) -> Result<Option<u8>> {
        if !self.cursor.eat_list_comma() {
            return Ok(None);
        }
        self.cursor.expect_word("align")?;
        self.alignment().map(Some)
    }

    fn synchronisation(&mut self) -> Result<Access> {
        let mut access = Access::plain(0);
        if self.cursor.eat_word("syncscope") {
            self.cursor.expect(b'(')?;
            let (loc, name) = (self.cursor.loc(), self.cursor.string()?);
            let bare = if name == "one-as" { "" } else { name.strip_suffix("-one-as").unwrap_or(name) };
            // A cluster of workgroups lies within one agent.
            let Some(scope) = Scope::from_keyword(if bare == "cluster" { "agent" } else { bare }) else {
                fail!(loc, "AMDGPU has no synchronisation scope \"{name}\"");
            };
            (access.scope, access.one_space) = (scope, bare != name);
            self.cursor.expect(b')')?;
        }
        Ok(Access { ordering: self.ordering()?, ..access })
    }

    fn ordering(&mut self) -> Result<Ordering> {
        if self.cursor.eat_word("unordered") {
            return Ok(Ordering::Monotonic);
        }
        self.cursor.keyword("an ordering such as `monotonic` or `seq_cst`", Ordering::from_keyword)
    }

    pub(super) fn alloca(&mut self) -> Result<Value> {
        while self.cursor.eat_word("inalloca") || self.cursor.eat_word("swifterror") {}
        let ty = self.memory_type()?;
        let mut align_log2 = self.module.types.align(ty).trailing_zeros() as u8;
        let (mut count, mut space) = (None, AddrSpace::Flat);
        while self.cursor.eat_list_comma() {
            if self.cursor.eat_word("align") {
                align_log2 = self.alignment()?;
            } else if let Some(stated) = self.address_space()? {
                space = stated;
            } else {
                count = Some(self.typed_operand()?);
            }
        }
        let size = self.slot_size(self.module.types.size(ty), count)?;
        let slot = self.body.emit(Op::Alloca { align_log2 }, Type::ptr(AddrSpace::Private), &[size], Flags::NONE);
        match space {
            AddrSpace::Private => Ok(slot),
            AddrSpace::Flat => Ok(self.body.emit(Op::Cast(CastOp::AddrSpace), Type::ptr(space), &[slot], Flags::NONE)),
            _ => fail!(self.body.loc, "`alloca` gives memory in address space 5, not {}", space as u8),
        }
    }

    fn slot_size(&mut self, element_size: u64, count: Option<Value>) -> Result<Value> {
        let known = count.map_or(Some(1), |count| self.body.func.as_constant(count));
        let bytes = element_size.saturating_mul(known.unwrap_or(1));
        if bytes > i32::MAX as u64 {
            fail!(self.body.loc, "a stack slot of {bytes} bytes is over the limit of {}", i32::MAX);
        }
        let bytes = self.body.func.constant(Type::I32, bytes);
        let Some(count) = count.filter(|_| known.is_none()) else { return Ok(bytes) };
        let count = self.resize_integer(count, Type::I32, CastOp::ZExt);
        Ok(self.body.emit(Op::Binary(BinOp::Mul), Type::I32, &[count, bytes], Flags::NONE))
    }
}
