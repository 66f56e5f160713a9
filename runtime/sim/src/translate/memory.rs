//! Loads, stores and atomics: an operation that locates each lane's bytes, then one that moves the data.

use wavejit_isa::{
    Access, AtomicOp, BufferAddressing, CachePolicy, Data, Feature, Flag, Inst, Opcode, Operand, Reg, Scope, Space,
    Target,
};

use super::operands::Arg;
use super::{MALFORMED, Result, Translator, UNKNOWN};
use crate::engine::lanes::scalar;
use crate::engine::locate::{self, Form, Request};
use crate::engine::{Op, Slot, transfer};
use crate::fault::Use;
use crate::semantics::{atomic, cross_lane};

/// Where a wave keeps the base of its scratch for flat instructions.
pub(crate) fn flat_scratch(target: Target) -> Slot {
    let register = target.flat_scratch().filter(|_| !target.supports(Feature::ArchitectedFlatScratch));
    register.map_or(Slot::FLAT_SCRATCH, |reg| Slot(reg.index))
}

/// Whether a load goes past the first cache, to see what other waves wrote.
pub(crate) fn bypasses_cache(cache: CachePolicy) -> bool {
    cache.contains(CachePolicy::GLC) || cache.contains(CachePolicy::SC1) || cache.scope() > Scope::ComputeUnit
}

impl Translator<'_> {
    pub(super) fn memory(&mut self, inst: &Inst) -> Result<()> {
        let info = inst.op.info();
        let (Some(access), Some(space)) = (info.access, info.space()) else { return Err(UNKNOWN) };
        if matches!(space, Space::Scalar | Space::ScalarBuffer) {
            return self.scalar_load(inst, access.data(), space == Space::ScalarBuffer);
        }
        let polls = inst.op.is(Flag::Load) && bypasses_cache(inst.mods.cache);
        if polls {
            self.emit(transfer::poll(), Op::default());
        }
        for half in self.halves() {
            let (request, address) = self.address(inst, access, space, half)?;
            self.access(inst, access, request, address)?;
        }
        if polls {
            self.emit(transfer::poll(), Op::default());
        }
        if let Access::LoadTransposed(_, width) = access { self.transpose(inst.defs[0], width) } else { Ok(()) }
    }

    fn request(&mut self, form: Form, data: Data, usage: Use, offset: i32) -> Request {
        let logged = self.program.setup.logged;
        // Accesses that follow one another try different windows, and so tend each to keep theirs.
        self.program.last_window = self.program.last_window.wrapping_add(1);
        let (window, bytes) = (self.program.last_window, data.bytes() as u8);
        Request { offset, bytes, window, form, usage, half: 0, counted: false, fetches: false, logged, part: 0 }
    }

    fn address(&mut self, inst: &Inst, access: Access, space: Space, half: usize) -> Result<(Request, Op)> {
        let [vector, _, base, scalar_offset] = inst.srcs;
        let addressing = inst.mods.addressing;
        let form = match space {
            Space::Lds if self.target.supports(Feature::LdsNegativeBaseBug) => Form::LdsUnsignedBase,
            Space::Lds => Form::Lds,
            Space::Flat => Form::Flat,
            Space::Global if base.is_some() => Form::GlobalOffset,
            Space::Global => Form::Global,
            Space::Scratch => Form::Scratch,
            _ if addressing == BufferAddressing::Addr64 => Form::BufferAddr64,
            _ => Form::Buffer,
        };
        let rows = self.rows(vector, inst.src_type(0).dwords(1) == 2, half)?;
        let mut op = Op { srcs: [rows[0]; 3], mask: Slot::EXEC.plus(half), ..Op::default() };
        op.scalars = match space {
            Space::Lds => [self.lds_limit(); 2],
            Space::Buffer => [self.scalar_source(base)?, self.scalar_source(scalar_offset)?],
            _ => [self.scalar_source(base)?, flat_scratch(self.target)],
        };
        if form == Form::Buffer {
            let zero = self.rows(Operand::None, false, half)?[0];
            [op.srcs[0], op.srcs[1]] = match addressing {
                BufferAddressing::Index => [zero, rows[0]],
                BufferAddressing::IndexAndOffset => [rows[1], rows[0]],
                _ => [rows[0], zero],
            };
        }
        let usage = match access {
            _ if inst.op.is(Flag::Atomic) => Use::Atomic,
            _ if inst.op.is(Flag::Load) => Use::Read,
            _ => Use::Write,
        };
        let fetches = space != Space::Lds && (inst.defs[0].is_some() || usage == Use::Read);
        let counted = half == 0 && (fetches || space != Space::Lds && !self.target.supports(Feature::StoreCounter));
        self.vector_loads |= fetches;
        let request = self.request(form, access.data(), usage, inst.mods.offset);
        Ok((Request { half: half as u8, counted, fetches, ..request }, op))
    }

    fn lds_limit(&self) -> Slot {
        if self.target.supports(Feature::LdsNeedsM0) { Slot::M0 } else { Slot::ALL }
    }

    fn locate(&mut self, request: Request, address: Op) {
        self.emit(locate::handler(request, self.simd), Op { imm: request.pack(), ..address });
    }

    fn access(&mut self, inst: &Inst, access: Access, request: Request, mut address: Op) -> Result<()> {
        let (data, half, mask) = (access.data(), usize::from(request.half), address.mask);
        let words = data.bytes().div_ceil(4) as usize;
        let (load, store) =
            (transfer::load(data, self.simd).ok_or(UNKNOWN)?, transfer::store(data, self.simd).ok_or(UNKNOWN)?);
        let part = |index: usize| {
            let elements = [inst.mods.offset, inst.mods.offset1.into()][index];
            Request { offset: elements * access.pair_stride().unwrap_or(1) as i32, part: index as u8, ..request }
        };
        match access {
            Access::LoadToLds(_) => self.load_to_lds(data, request, address)?,
            Access::Load(_) | Access::LoadTransposed(..) => {
                let dst = self.vector_register(inst.defs[0], 0, half)?;
                self.locate(request, address);
                self.emit(load, Op { dst, ..Op::default() });
            }
            Access::LoadLow(_) | Access::LoadHigh(_) => {
                let (dst, value) = (self.vector_register(inst.defs[0], 0, half)?, self.temporary_row()?);
                self.locate(request, address);
                self.emit(load, Op { dst: value, ..Op::default() });
                self.insert(dst, mask, value, if access == Access::LoadHigh(data) { 16 } else { 0 }, 16)?;
            }
            Access::LoadPair(_) | Access::LoadPair64(_) => {
                if inst.def_regs().any(|def| inst.src_regs().any(|reg| reg.overlaps(def))) {
                    address.srcs[0] = self.compute(Opcode::VMovB32, &[address.srcs[0].into()])?;
                }
                for index in 0..2 {
                    let dst = self.vector_register(inst.defs[0], index * words, half)?;
                    self.locate(part(index), address);
                    self.emit(load, Op { dst, ..Op::default() });
                }
            }
            Access::Store(_) | Access::StoreHigh(_) => {
                let mut value = self.vector_register(inst.srcs[1], 0, half)?;
                if access == Access::StoreHigh(data) {
                    value = self.high_half(value)?;
                }
                self.locate(request, address);
                self.emit(store, Op { srcs: [value; 3], ..Op::default() });
            }
            Access::StorePair(_) | Access::StorePair64(_) => {
                for index in 0..2 {
                    let value = self.vector_register(inst.srcs[1 + index], 0, half)?;
                    self.locate(part(index), address);
                    self.emit(store, Op { srcs: [value; 3], ..Op::default() });
                }
            }
            // The conversions of the texture unit are not modelled.
            Access::LoadFormat(..) | Access::StoreFormat(..) => return Err(UNKNOWN),
            Access::SwapPair(_) | Access::SwapPair64(_) => {
                // The result may take the place of a source that the second swap still needs.
                let (swap, mut olds) = (atomic::handler(AtomicOp::Swap, words == 2, false), Vec::new());
                for index in 0..2 {
                    let (value, old) =
                        (self.vector_register(inst.srcs[1 + index], 0, half)?, self.temporary_rows(true)?);
                    self.locate(part(index), address);
                    self.emit(swap, Op { dst: old[0], srcs: [value; 3], imm: transfer::UNSHARED, ..Op::default() });
                    olds.extend_from_slice(&old[..words]);
                }
                for (word, old) in olds.into_iter().enumerate() {
                    self.copy_rows(self.vector_register(inst.defs[0], word, half)?, mask, [old; 2])?;
                }
            }
            Access::Atomic(op, _) => self.atomic(inst, op, request, address)?,
        }
        Ok(())
    }

    /// A value of less than a dword is extended to one (CDNA4 ISA, section 9.1.9, "Memory Buffer Load to LDS").
    fn load_to_lds(&mut self, data: Data, request: Request, address: Op) -> Result<()> {
        let (kept, stored) = (self.rows_used, if data.bytes() < 4 { Data::B32 } else { data });
        let [value, _] = self.temporary_rows(true)?;
        self.temporary_rows(true)?;
        self.locate(request, address);
        self.emit(transfer::load(data, self.simd).ok_or(UNKNOWN)?, Op { dst: value, ..Op::default() });

        let base = self.rows(Reg::M0.into(), false, 0)?[0];
        let lane = self.compute(Opcode::VMbcntLoU32B32, &[Arg::Const(!0), Arg::Const(32 * u32::from(request.half))])?;
        let stride = Arg::Const(stored.bytes().next_power_of_two());
        let place = self.compute(Opcode::VMadU32U24, &[lane.into(), stride, base.into()])?;
        let write = Request { half: request.half, ..self.request(Form::Lds, stored, Use::Write, request.offset) };
        self.locate(write, Op { srcs: [place; 3], scalars: [Slot::ALL; 2], ..address });
        self.emit(transfer::store(stored, self.simd).ok_or(UNKNOWN)?, Op { srcs: [value; 3], ..Op::default() });
        self.rows_used = kept;
        Ok(())
    }

    fn atomic(&mut self, inst: &Inst, op: AtomicOp, request: Request, address: Op) -> Result<()> {
        let (half, wide, returns) = (usize::from(request.half), request.bytes == 8, inst.defs[0].is_some());
        let in_lds = inst.op.info().space() == Some(Space::Lds);
        let first = self.vector_register(inst.srcs[1], 0, half)?;
        let second = match op {
            AtomicOp::CmpSwap | AtomicOp::MaskOr if in_lds => self.vector_register(inst.srcs[2], 0, half)?,
            AtomicOp::CmpSwap => self.vector_register(inst.srcs[1], 1 + usize::from(wide), half)?,
            _ => first,
        };
        let dst = if returns { self.vector_register(inst.defs[0], 0, half)? } else { self.temporary_rows(true)?[0] };
        let flushes = match in_lds {
            true => self.mode.flushes_results(wavejit_isa::OperandType::F32),
            false => !self.target.supports(Feature::AtomicAddF32Denormals),
        };
        self.locate(request, address);
        let imm = if in_lds { transfer::UNSHARED } else { u64::from(returns) * transfer::POLLS };
        self.emit(atomic::handler(op, wide, flushes), Op { dst, srcs: [first, second, first], imm, ..Op::default() });
        Ok(())
    }

    /// `ds_append` and `ds_consume`: one atomic for the whole wave, at the address in `m0`.
    pub(super) fn count_lanes(&mut self, inst: &Inst) -> Result<()> {
        let high = if self.halves().len() == 2 { Slot::EXEC.plus(1) } else { Slot::ZERO };
        let count =
            self.derived(scalar(|low: u32, high: u32| low.count_ones() + high.count_ones()), [Slot::EXEC, high])?;
        let base = self.derived(scalar(|m0: u32| m0 & 0xffff), [Slot::M0; 2])?;
        let [address, value] = self.temporary_rows(true)?;
        for (dst, from) in [(address, base), (value, count)] {
            self.emit(cross_lane::broadcast(self.simd), Op { dst, scalars: [from; 2], ..Op::default() });
        }
        let (request, mask) =
            (self.request(Form::Lds, Data::B32, Use::Atomic, inst.mods.offset), self.scalar_constant(1)?);
        self.locate(request, Op { srcs: [address; 3], mask, scalars: [Slot::ALL; 2], ..Op::default() });
        let op = if inst.op == Opcode::DsAppend { AtomicOp::Add } else { AtomicOp::Sub };
        self.emit(atomic::handler(op, false, false), Op { dst: value, srcs: [value; 3], ..Op::default() });
        self.emit(
            cross_lane::read_lane(),
            Op { srcs: [value; 3], result: count, scalars: [Slot::ZERO; 2], ..Op::default() },
        );
        self.emit(cross_lane::broadcast(self.simd), Op { dst: value, scalars: [count; 2], ..Op::default() });
        self.halves().try_for_each(|half| {
            self.copy_rows(self.vector_register(inst.defs[0], 0, half)?, Slot::EXEC.plus(half), [value; 2])
        })
    }

    fn scalar_load(&mut self, inst: &Inst, data: Data, through_descriptor: bool) -> Result<()> {
        let result = self.scalar_destination(inst.defs[0])?;
        if result == Slot::DISCARD && data.bytes() > 8 {
            return Err(MALFORMED);
        }
        let scalars = [self.scalar_source(inst.srcs[0])?, self.scalar_source(inst.srcs[1])?];
        let form = if through_descriptor { Form::Buffer } else { Form::Global };
        let request = self.request(form, data, Use::Read, inst.mods.offset);
        self.emit(locate::scalar_load(), Op { result, scalars, imm: request.pack(), ..Op::default() });
        self.scalar_loads = true;
        if data.is_signed() {
            let extend = if data == Data::I8 { Opcode::SSextI32I8 } else { Opcode::SSextI32I16 };
            self.scalar(&Inst::new(extend, [inst.defs[0]], [inst.defs[0]]))?;
        }
        Ok(())
    }
}
