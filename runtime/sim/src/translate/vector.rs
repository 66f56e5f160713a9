//! Vector arithmetic: modifiers on the sources, the operation itself, then modifiers on the result.

use wavejit_isa::Opcode::{self, *};
use wavejit_isa::OperandType::{self, F16, F32, F64};
use wavejit_isa::{
    CompareType, Conversion, Element, Feature, Flag, Form, Format, Generation, Inst, Modifiers, Operand,
    OutputModifier, SdwaSelect, SdwaUnused,
};

use super::operands::{Arg, Rows};
use super::{MALFORMED, Result, Translator, UNKNOWN};
use crate::engine::{Handler, Op, RowSlot, Slot};
use crate::fault::Problem;
use crate::semantics::{self, Variant, compare, convert, float};

/// One half of a wave, as an instruction sees it.
#[derive(Clone, Copy)]
pub(super) struct HalfWave {
    pub index: usize,
    pub mask: Slot,
    /// Stands in for the first source.
    pub first: Option<Rows>,
    /// Stands in for the destination.
    pub dst: Option<Rows>,
}

impl HalfWave {
    pub fn active(index: usize) -> HalfWave {
        HalfWave { index, mask: Slot::EXEC.plus(index), first: None, dst: None }
    }
}

fn is_wide(ty: OperandType) -> bool {
    ty.dwords(1) == 2
}

/// The first bit and the width.
fn field(select: SdwaSelect) -> (u32, u32) {
    match select {
        SdwaSelect::Byte0 | SdwaSelect::Byte1 | SdwaSelect::Byte2 | SdwaSelect::Byte3 => (8 * select as u32, 8),
        SdwaSelect::Word0 => (0, 16),
        SdwaSelect::Word1 => (16, 16),
        SdwaSelect::Dword => (0, 32),
    }
}

impl Translator<'_> {
    pub(super) fn vector(&mut self, inst: &Inst) -> Result<()> {
        if self.cross_lane(inst)? {
            return Ok(());
        }
        if inst.op.is(Flag::ScalarDst) {
            return self.scalar_float(inst);
        }
        // Both halves read their neighbours before either writes.
        let mut halves = [HalfWave::active(0), HalfWave::active(1)];
        for index in self.halves() {
            self.data_parallel(inst, &mut halves[index])?;
        }
        let saturates = inst.op == VCvtPkF16F32 && self.mode.saturates_f16();
        let halving = saturates.then_some(Conversion { count: 2, from: Element::F32, to: Element::F16 });
        if let Some(conversion) = inst.op.info().conversion.or(halving) {
            return self.convert(inst, conversion, halves);
        }
        let kept = self.rows_used;
        for index in self.halves() {
            self.rows_used = kept;
            self.on_half(inst, halves[index])?;
        }
        Ok(())
    }

    /// Two instructions that read their sources together.
    pub(super) fn dual(&mut self, x: &Inst, y: &Inst) -> Result<()> {
        let feeds =
            |writer: &Inst, reader: &Inst| reader.src_regs().any(|reg| writer.def_regs().any(|def| def.overlaps(reg)));
        let half = HalfWave::active(0);
        let (first, second) = if feeds(x, y) { (y, x) } else { (x, y) };
        let delayed = feeds(first, second).then(|| self.temporary_rows(false)).transpose()?;
        self.on_half(first, HalfWave { dst: delayed, ..half })?;
        self.on_half(second, half)?;
        delayed.map_or(Ok(()), |rows| self.copy_rows(self.vector_register(first.defs[0], 0, 0)?, half.mask, rows))
    }

    pub(super) fn on_half(&mut self, inst: &Inst, half: HalfWave) -> Result<()> {
        let info = inst.op.info();
        if info.defs[0] == OperandType::Mask {
            let result = if inst.defs[0].is_none() { Slot::EXEC } else { self.scalar_destination(inst.defs[0])? };
            self.compare(inst, half, result.plus(half.index))?;
            if inst.op.is(Flag::WritesExec) && result != Slot::EXEC {
                self.copy_scalar(Slot::EXEC.plus(half.index), result.plus(half.index));
            }
            return Ok(());
        }
        if half.dst.is_none() && self.mode.indexes(3) {
            let rows = self.temporary_rows(is_wide(info.defs[0]))?;
            self.on_half(inst, HalfWave { dst: Some(rows), ..half })?;
            return self.write_indexed(inst.defs[0], half, rows, true);
        }
        let dst = match half.dst {
            Some(rows) => rows,
            None => self.vector_rows(inst.defs[0], is_wide(info.defs[0]), half.index)?,
        };
        if self.packed(inst, half, dst)? {
            return Ok(());
        }
        let mut op = Op { mask: half.mask, imm: inst.mods.imm.into(), ..Op::default() };
        for (slot, &ty) in info.srcs.iter().enumerate() {
            match ty {
                OperandType::None => {}
                OperandType::Mask => op.scalars[0] = self.scalar_source(inst.srcs[slot])?.plus(half.index),
                _ => *op.srcs.get_mut(slot).ok_or(MALFORMED)? = self.source(inst, slot, ty, half)?[0],
            }
        }
        op.result = self.scalar_destination(inst.defs[1])?.plus(half.index);
        let opcode = match inst.op {
            VSubrevF32 | VSubrevF16 | VSubrevNcU32 | VSubrevU16 | VSubrevCoU32 | VSubrevCoCiU32 | VLshlB32
            | VLshrB32 | VAshrI32 | VLshlB64 | VLshrB64 | VAshrI64 => {
                op.srcs.swap(0, 1);
                info.swapped.ok_or(UNKNOWN)?
            }
            VMbcntLoU32B32 if half.index == 1 => VBcntU32B32,
            VMbcntHiU32B32 if half.index == 1 => VMbcntLoU32B32,
            VMbcntHiU32B32 => {
                op.srcs[0] = op.srcs[1];
                VMovB32
            }
            VDot4I32Iu8 | VDot8I32Iu4 => {
                op.imm = inst.mods.neg.into();
                inst.op
            }
            VSinF32 | VCosF32 if self.target.supports(Feature::TrigReducedRange) => {
                op.srcs[0] = self.transform(float::limit_turns(), [op.srcs[0]; 2])?[0];
                inst.op
            }
            other => other,
        };
        if info.defs[0].is_16_bit() || matches!(inst.mods.form, Form::Sdwa(_)) {
            self.operate_on_part(inst, opcode, op, dst[0])
        } else {
            self.operate(opcode, &inst.mods, Op { dst: dst[0], ..op })
        }
    }

    /// Writes a bit for each lane of the half to `result`.
    pub(super) fn compare(&mut self, inst: &Inst, half: HalfWave, result: Slot) -> Result<()> {
        let info = inst.op.info();
        let mut op = Op { mask: half.mask, result, ..Op::default() };
        for slot in 0..2 {
            op.srcs[slot] = self.source(inst, slot, info.srcs[slot], half)?[0];
            if info.compare_type == Some(CompareType::F16) {
                op.srcs[slot] = self.compute(VCvtF32F16, &[op.srcs[slot].into()])?;
            }
        }
        let (Some(ty), Some(predicate)) = (info.compare_type, info.predicate) else {
            self.emit(compare::class(info.srcs[0], self.simd), op);
            return Ok(());
        };
        let comparison = compare::vector(ty, predicate, self.simd);
        op.srcs.swap(0, comparison.swapped.into());
        self.emit(comparison.handler, Op { imm: if comparison.inverted { u64::MAX } else { 0 }, ..op });
        Ok(())
    }

    /// A source as it is before its modifiers.
    pub(super) fn raw_source(&mut self, inst: &Inst, slot: usize, wide: bool, half: HalfWave) -> Result<Rows> {
        match half.first {
            Some(rows) if slot == 0 => Ok(rows),
            _ if self.mode.indexes(slot) && inst.srcs[slot].is_vgpr() => {
                self.read_indexed(inst.srcs[slot], wide, half, true)
            }
            _ => self.rows(inst.srcs[slot], wide, half.index),
        }
    }

    /// A source of type `ty` with its modifiers applied. A 16-bit value may have anything above it.
    pub(super) fn source(&mut self, inst: &Inst, slot: usize, ty: OperandType, half: HalfWave) -> Result<Rows> {
        let mut rows = self.raw_source(inst, slot, is_wide(ty), half)?;
        let has = |mask: u8| mask >> slot & 1 != 0;
        let is_pair = matches!(ty, OperandType::PkB16 | OperandType::PkF16 | OperandType::PkBf16);
        if is_pair && inst.op.info().format == Format::Vop3p {
            return Ok([self.swizzled_pair(inst, slot, rows[0])?; 2]);
        }
        if let Form::Sdwa(sdwa) = inst.mods.form {
            if let Some((shift, bits @ ..32)) = sdwa.srcs.get(slot).map(|&select| field(select)) {
                let extract = if has(sdwa.sext) { VBfeI32 } else { VBfeU32 };
                rows = [self.compute(extract, &[rows[0].into(), Arg::Const(shift), Arg::Const(bits)])?; 2];
            }
        } else if ty.is_16_bit() && has(inst.mods.op_sel) {
            rows = [self.high_half(rows[0])?; 2];
        }
        if !matches!(inst.op, VDot4I32Iu8 | VDot8I32Iu4) {
            let sign = if ty.is_16_bit() { 0x8000 } else { 0x8000_0000 | u32::from(is_pair) << 15 };
            rows = self.with_sign(rows, sign, has(inst.mods.abs), has(inst.mods.neg))?;
        }
        self.flushed_input(inst.op, ty, rows)
    }

    pub(super) fn with_sign(&mut self, rows: Rows, sign: u32, abs: bool, neg: bool) -> Result<Rows> {
        let (op, bits) = match (abs, neg) {
            (false, false) => return Ok(rows),
            (true, false) => (VAndB32, !sign),
            (false, true) => (VXorB32, sign),
            (true, true) => (VOrB32, sign),
        };
        let result = self.temporary_rows(rows[0] != rows[1])?;
        if rows[0] != rows[1] {
            self.apply(VMovB32, result[0], Slot::ALL, &[rows[0].into()])?;
        }
        self.apply(op, result[1], Slot::ALL, &[rows[1].into(), Arg::Const(bits)])?;
        Ok(result)
    }

    /// Whether the mode's denormal settings apply to operands of type `ty`.
    fn follows_mode(&self, op: Opcode, ty: OperandType) -> bool {
        let selects = matches!(op, VMinF32 | VMaxF32 | VMin3F32 | VMax3F32 | VMed3F32 | VMinF64 | VMaxF64);
        let classifies = op.info().defs[0] == OperandType::Mask && op.info().predicate.is_none();
        matches!(ty, F16 | F32 | F64) && !classifies && !(selects && self.target.generation() < Generation::Gfx9)
    }

    pub(super) fn flushed_input(&mut self, op: Opcode, ty: OperandType, rows: Rows) -> Result<Rows> {
        if self.mode.flushes_inputs(ty) && self.follows_mode(op, ty) && !matches!(op, VDivFmasF32 | VDivFmasF64) {
            return self.transform(float::flush(ty, self.simd), rows);
        }
        Ok(rows)
    }

    fn transform(&mut self, handler: Handler, rows: Rows) -> Result<Rows> {
        let result = self.temporary_rows(rows[0] != rows[1])?;
        self.emit(handler, Op { dst: result[0], srcs: [rows[0]; 3], mask: Slot::ALL, ..Op::default() });
        Ok(result)
    }

    /// Emits `opcode`, and then what the mode and the output modifiers do to its result in place.
    pub(super) fn operate(&mut self, opcode: Opcode, mods: &Modifiers, mut op: Op) -> Result<()> {
        let ty = opcode.info().defs[0];
        let is_float = matches!(ty, F16 | F32 | F64);
        let ieee = self.mode.ieee() && self.target.supports(Feature::IeeeMode);
        let variant = Variant { ieee, clamp: mods.clamp, ..self.variant(op.srcs) };
        let handler = match self.mode.rounding(ty) {
            direction @ 1.. if opcode == VCvtF16F32 => {
                op.imm = direction.into();
                float::narrow_directed()
            }
            1.. if is_float => return Err(Problem::Unsupported("arithmetic that does not round to nearest")),
            _ => semantics::vector(opcode, variant).ok_or(UNKNOWN)?,
        };
        let may_overflow =
            (ty == F16 && self.mode.saturates_f16()).then(|| self.may_overflow(opcode, op)).transpose()?;
        match mods.clamp && !is_float {
            true => self.emit(handler, op),
            false => self.emit_plain(opcode, handler, op),
        }
        if let Some(lanes) = may_overflow {
            self.emit(convert::saturate_half(), Op { srcs: [op.dst, lanes, lanes], ..op });
        }
        if !is_float {
            return Ok(());
        }
        let in_place = Op { dst: op.dst, srcs: [op.dst; 3], mask: op.mask, ..Op::default() };
        // The hardware ignores this modifier where it would break IEEE rules.
        if mods.omod != OutputModifier::None && !ieee && self.mode.flushes_results(ty) {
            let factor: f64 = [1.0, 2.0, 4.0, 0.5][mods.omod as usize];
            let (multiply, bits) = match ty {
                F16 => (VMulF16, [0x3c00, 0x4000, 0x4400, 0x3800][mods.omod as usize]),
                F32 => (VMulF32, (factor as f32).to_bits().into()),
                _ => (VMulF64, factor.to_bits()),
            };
            let factor = self.rows(Operand::Const(bits), ty == F64, 0)?[0];
            self.apply(multiply, op.dst, op.mask, &[op.dst.into(), factor.into()])?;
        }
        if self.mode.flushes_results(ty) && self.follows_mode(opcode, ty) {
            self.emit(float::flush(ty, self.simd), in_place);
        }
        if mods.clamp {
            let nan_to_zero = self.mode.clamps_nan() || !self.target.supports(Feature::IeeeMode);
            self.emit(float::clamp(ty, self.simd), Op { imm: nan_to_zero.into(), ..in_place });
        }
        Ok(())
    }

    fn may_overflow(&mut self, opcode: Opcode, op: Op) -> Result<RowSlot> {
        let widths = opcode.info().srcs.map(|ty| if ty == F16 { 16 } else { 32 * u8::from(ty == F32) });
        let has_pole = matches!(opcode, VRcpF16 | VRsqF16 | VLogF16 | VDivFixupF16);
        let (dst, imm) = (self.temporary_row()?, u64::from(u32::from_le_bytes(widths)) | u64::from(has_pole) << 63);
        self.emit(convert::may_overflow(), Op { dst, imm, ..op });
        Ok(dst)
    }

    /// Emits an operation whose result is part of `dst`.
    fn operate_on_part(&mut self, inst: &Inst, opcode: Opcode, op: Op, dst: RowSlot) -> Result<()> {
        let ((shift, bits), unused) = match inst.mods.form {
            Form::Sdwa(sdwa) => (field(sdwa.dst), sdwa.unused),
            _ if inst.mods.op_sel & Modifiers::DST_HIGH != 0 => ((16, 16), SdwaUnused::Preserve),
            _ if self.target.keeps_other_half(inst.op) => ((0, 16), SdwaUnused::Preserve),
            _ => ((0, 32), SdwaUnused::Pad),
        };
        if bits == 32 {
            return self.operate(opcode, &inst.mods, Op { dst, ..op });
        }
        let value = self.temporary_row()?;
        self.operate(opcode, &inst.mods, Op { dst: value, ..op })?;
        let extend = match unused {
            SdwaUnused::Preserve => return self.insert(dst, op.mask, value, shift, bits),
            SdwaUnused::Pad => VBfeU32,
            SdwaUnused::Sext => VBfeI32,
        };
        let extended = self.compute(extend, &[value.into(), Arg::Const(0), Arg::Const(bits)])?;
        self.apply(VLshlrevB32, dst, op.mask, &[Arg::Const(shift), extended.into()])
    }
}
