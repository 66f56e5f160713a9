//! Accesses through a buffer resource that the program supplies.

use wavejit_ir::{Access, AddrSpace, BinOp, Block, BufferAccess, Error, Flags, Intrinsic, RmwOp, Type, Value};
use wavejit_isa::{
    self as isa, AtomicOp, BufferAddressing, CachePolicy, Data, Feature, Flag, Modifiers, Opcode, OperandType, Scope,
    Space,
};

use super::copies::Key;
use super::memory::Virts;
use super::values::Words;
use super::{Pair, Selector};
use crate::legalize::atomic_access;
use crate::mir::{Bank, Constraint, Effects, InstId, Memories, Operand, Virt, Word};

/// The bit of the policy that is LLVM's own.
const VOLATILE: u32 = 1 << 31;

impl Selector<'_> {
    /// The resource and the scalar offset are the same in all lanes by now.
    pub(super) fn buffer_access(&mut self, inst: Value, intrinsic: Intrinsic) -> Result<Pair, Error> {
        let (access, ty) = (BufferAccess::of(self.ir, inst), self.ty(inst));
        let moved = access.data.first().map_or(ty, |&value| self.ty(value));
        let has_result = ty != Type::VOID && (access.data.is_empty() || self.facts(inst).uses > 0);
        let (op, format) = match intrinsic {
            Intrinsic::BufferLoadFormat | Intrinsic::BufferStoreFormat => self.formatted_opcode(inst, moved),
            _ => self.buffer_opcode(intrinsic, access.update, moved, has_result).map(|op| (op, 0)),
        }
        .ok_or_else(|| {
            let (name, moved) = (self.target.name(), self.context.module.types.display(moved));
            self.error(format!("{name} has no instruction for this buffer access of `{moved}`"))
        })?;

        let (variable, offset) = self.split_buffer_offset(access.offset);
        let (data, defs) = (self.flatten(access.data), self.fresh_tuple(if has_result { self.dwords(ty) } else { 0 }));
        let made = self.through_resource(op, access, variable, &defs, &data, Operand::NONE);
        let made = &mut self.out[made];
        (made.mods.offset, made.mods.imm) = (offset, format);
        let (memories, is_volatile) = (Memories::of(AddrSpace::Global), access.policy & VOLATILE != 0);
        made.effects = if op.is(Flag::Load) { Effects::Load(memories) } else { Effects::Store(memories) };
        if op.is(Flag::Atomic) {
            (made.effects, made.constraint) =
                (Effects::Other, if has_result { Constraint::Tied(1) } else { Constraint::None });
        } else if is_volatile {
            let volatile = Access { volatile: true, ..Access::plain(0) };
            made.effects = Effects::Ordered(AddrSpace::Global, volatile);
        }
        let words: Words = defs.into_iter().map(Word::Virt).collect();
        Ok(if has_result { self.gather(ty, &words) } else { [Word::ZERO; 2] })
    }

    /// `variable` is the part of the offset that needs a register.
    pub(super) fn through_resource(
        &mut self,
        op: Opcode,
        access: BufferAccess,
        variable: Option<Value>,
        defs: &[Virt],
        data: &[Word],
        m0: Operand,
    ) -> InstId {
        let address: Words = access.index.into_iter().chain(variable).map(|value| self.word(value)).collect();
        let (resource, scalar_offset) =
            (self.resource(access.resource), self.scalar_buffer_offset(access.scalar_offset));
        let (address, data) = (self.tuple(&address), self.tuple(data));
        let srcs = [Operand::Tuple(&address), Operand::Tuple(&data), Operand::Tuple(&resource), scalar_offset, m0];
        let made = self.push(op, &[Operand::Tuple(defs)], &srcs);
        self.out[made].mods.cache = self.cache_policy(op, access.policy);
        self.out[made].mods.addressing = match (access.index, variable) {
            (None, None) => BufferAddressing::None,
            (None, Some(_)) => BufferAddressing::Offset,
            (Some(_), None) => BufferAddressing::Index,
            (Some(_), Some(_)) => BufferAddressing::IndexAndOffset,
        };
        made
    }

    /// Each has registers of its own, so that two with a part in common are not put together again for each use.
    fn resource(&mut self, resource: Value) -> Virts {
        let words = self.words(resource);
        let (halves, mut virts) = ([[words[0], words[1]], [words[2], words[3]]], Virts::new());
        for (index, half) in halves.into_iter().enumerate() {
            let scalars = half.into_iter().filter_map(|word| word.virt().filter(|virt| virt.bank() == Bank::Scalar));
            let home = scalars.map(|virt| self.tables.scalar_homes[virt.index()]).max().unwrap_or(Block::ENTRY);
            let is_new = |word: Word| word.constant().is_some() || self.is_before_loop(home);
            let (are_new, has_vector) = (half.map(is_new), half.iter().any(|word| word.is_vector()));
            let place = |this: &mut Self| {
                [0, 1].map(|part| match are_new[part] {
                    true => Word::Virt(this.copy(Bank::Scalar, half[part])),
                    false => this.uniform(half[part]),
                })
            };
            let key = Key::Resource(halves, index);
            let placed = if has_vector { place(self) } else { self.shared(key, Bank::Scalar, home, place) };
            virts.extend(placed.into_iter().filter_map(Word::virt));
        }
        virts
    }

    /// As in LLVM, it takes vector loads where lanes differ in the offset, or the scalar unit lacks the size.
    pub(super) fn scalar_buffer_load(&mut self, inst: Value) -> Result<Pair, Error> {
        let ([resource, offset, policy], ty) = (self.args(inst), self.ty(inst));
        let bytes = self.context.module.types.store_size(ty) as u32;
        let load = |space, bytes| {
            Opcode::memory(space, isa::Access::Load(Data::of_bytes(bytes)?)).filter(|&op| self.target.has(op))
        };
        let scalar = load(Space::ScalarBuffer, bytes).filter(|_| !self.is_divergent(offset));
        let piece = [16, 12, 8, 4, 2, 1].into_iter().filter(|&piece| bytes.is_multiple_of(piece));
        let vector = piece.filter_map(|piece| Some((load(Space::Buffer, piece)?, piece))).next();
        let mut words = Words::new();
        if let Some(op) = scalar {
            let (resource, offset) = (self.resource(resource), self.uniform_word(offset));
            let defs: Virts = (0..self.dwords(ty)).map(|_| self.fresh(Bank::Scalar)).collect();
            let srcs = [Operand::Tuple(&resource), self.in_bank(Bank::Scalar, offset, 0).into()];
            let made = self.push(op, &[Operand::Tuple(&defs)], &srcs);
            self.out[made].effects = Effects::Load(Memories::empty());
            words.extend(defs.into_iter().map(Word::Virt));
        } else if let Some((op, piece)) = vector.filter(|&(_, piece)| ty != Type::I1 && (piece >= 4 || piece == bytes))
        {
            let (resource, offset, cache) =
                (self.resource(resource), self.word(offset), self.cache_policy(op, self.immediate(policy)));
            let srcs = [self.in_vector(offset).into(), Operand::NONE, Operand::Tuple(&resource), Operand::constant(0)];
            for start in (0..bytes).step_by(piece as usize) {
                let defs = self.fresh_tuple(piece.div_ceil(4) as usize);
                let made = self.push(op, &[Operand::Tuple(&defs)], &srcs);
                self.out[made].mods = Modifiers {
                    offset: start as i32,
                    cache,
                    addressing: BufferAddressing::Offset,
                    ..Modifiers::default()
                };
                self.out[made].effects = Effects::Load(Memories::empty());
                words.extend(defs.into_iter().map(Word::Virt));
            }
        } else {
            return Err(self.no_instruction_for(Intrinsic::ScalarBufferLoad));
        }
        Ok(self.gather(ty, &words))
    }

    fn formatted_opcode(&self, inst: Value, moved: Type) -> Option<(Opcode, u16)> {
        let [components, bits, format] = [6, 7, 8].map(|index| self.immediate(self.arg(inst, index)));
        let (is_store, is_typed) = (self.ty(inst) == Type::VOID, format != u32::MAX);
        let op = self.target.formatted_access(is_store, is_typed, components as u8, bits as u8)?;
        let fits = self.dwords(moved) == (components * bits).div_ceil(32) as usize && (format < 128 || !is_typed);
        fits.then_some((op, if is_typed { format as u16 } else { 0 }))
    }

    fn buffer_opcode(&self, intrinsic: Intrinsic, update: Option<RmwOp>, ty: Type, has_result: bool) -> Option<Opcode> {
        let bytes = self.context.module.types.store_size(ty) as u32;
        let data = Data::of_bytes(bytes).filter(|_| bytes <= 16 && ty != Type::I1)?;
        let access = match intrinsic {
            Intrinsic::BufferLoad => isa::Access::Load(data),
            Intrinsic::BufferStore => isa::Access::Store(data),
            Intrinsic::BufferCmpXchg => isa::Access::Atomic(AtomicOp::CmpSwap, data),
            _ => {
                let (op, has_floats) = (update?, ty.is_float() || ty == Type::V2F16);
                let suits = op == RmwOp::Xchg || has_floats == matches!(op, RmwOp::FAdd | RmwOp::FMin | RmwOp::FMax);
                let can_return = op != RmwOp::FAdd || self.target.supports(Feature::AtomicAddF32Returns);
                atomic_access(op, ty).filter(|_| suits && (can_return || !has_result))?
            }
        };
        Opcode::memory(Space::Buffer, access).filter(|&op| self.target.has(op))
    }

    /// The part of an offset that needs a register, and the part that fits the instruction.
    fn split_buffer_offset(&self, offset: Value) -> (Option<Value>, i32) {
        let flags = self.ir[offset].flags;
        let sum = if flags.contains(Flags::DISJOINT) { BinOp::Or } else { BinOp::Add };
        let split = match self.ir.as_constant(offset) {
            Some(constant) => Some((None, constant as i32)),
            None => self.with_constant(offset, sum).map(|(rest, constant)| (Some(rest), constant as i32)),
        };
        // The hardware checks the range of the sum before it wraps.
        let is_exact = flags.intersects(Flags::NUW | Flags::DISJOINT);
        let cannot_wrap = |rest: Option<Value>| is_exact || rest.is_none_or(|rest| self.range(rest).fits_unsigned(31));
        let fits =
            |&(rest, constant): &_| self.target.offset_range(Space::Buffer).contains(&constant) && cannot_wrap(rest);
        split.filter(fits).unwrap_or((Some(offset), 0))
    }

    fn scalar_buffer_offset(&mut self, offset: Value) -> Operand<'static> {
        let takes_constants = !self.target.supports(Feature::RestrictedSoffset);
        match self.word(offset) {
            Word::Const(bits)
                if bits == 0 || takes_constants && self.target.is_inline(bits.into(), OperandType::B32) =>
            {
                Operand::constant(bits.into())
            }
            word => self.in_bank(Bank::Scalar, word, 0).into(),
        }
    }

    /// LLVM numbers the bits as the target does. Those that it lacks are ignored, as is an atomic's bit for returning.
    pub(super) fn cache_policy(&self, op: Opcode, bits: u32) -> CachePolicy {
        let (target, is_atomic) = (self.target, op.is(Flag::Atomic));
        let bits = bits & !u32::from(is_atomic);
        if target.supports(Feature::ScopedCachePolicy) {
            return CachePolicy::temporal(bits as u8) | CachePolicy::scoped(Scope::ALL[bits as usize >> 3 & 3]);
        }
        let known = [
            (1, CachePolicy::GLC, true),
            (2, CachePolicy::SLC, true),
            (4, CachePolicy::DLC, target.supports(Feature::WorkgroupProcessors) && !is_atomic),
            (16, CachePolicy::SC1, target.supports(Feature::Cdna3Insts)),
        ];
        let set = known.into_iter().filter(|&(bit, _, exists)| exists && bits & bit != 0);
        set.fold(CachePolicy::NONE, |policy, (_, bit, _)| policy | bit)
    }
}
