//! The short way for most arithmetic: no modifiers, and operands that are single registers, masks or constants.
//!
//! Few rules concern such instructions. Whatever is in doubt here is left to the general encoders, which say why it fails,
//! and debug builds compare the two.

use super::Encoded;
use crate::layout::{header, long, salu, short, source};
use crate::table::Code;
use crate::{Feature, Flag, Format, Inst, Modifiers, OpInfo, Opcode, Operand, OperandType, Reg, RegFile, Target};

/// Every generation has these, under the same numbers.
const ORDINARY_SGPRS: u16 = 104;

/// Whether no special rule concerns the operands of this row.
pub(crate) const fn is_common(info: &OpInfo) -> bool {
    use Flag::*;
    use OperandType::{B32, F32, Mask, None};
    let is_special = info.is_any(&[WritesExec, ReadsM0, ReadsVcc, IgnoresExec, Exchanges, ScalarDst, Imm, Jump, Mix])
        || info.is_any(&[Permlane, LiteralFactor, LiteralAddend, ShortOnly, ShortOnlyOnRdna, TiedFirst])
        || matches!(info.op, Opcode::VAccvgprReadB32 | Opcode::VAccvgprWriteB32 | Opcode::VAccvgprMovB32)
        || info.conversion.is_some();
    !is_special
        && match (info.format, info.defs, info.srcs) {
            (Format::Sop1 | Format::Sop2, [B32 | F32, None], [B32 | F32, B32 | F32 | None, None, None])
            | (Format::Sopc, [None, None], [B32 | F32, B32 | F32, None, None]) => info.tied.is_none(),
            (
                Format::Vop1 | Format::Vop2 | Format::Vopc | Format::Vop3,
                [B32 | F32 | Mask, Mask | None],
                [B32 | F32, B32 | F32 | None, B32 | F32 | Mask | None, None],
            ) => matches!(info.tied, Option::None | Some(2)),
            _ => false,
        }
}

#[inline]
pub(super) fn encode(target: Target, inst: &Inst, code: Code) -> Option<Encoded> {
    let (info, is_control) = (inst.op.info(), code.format == Format::Sopp);
    let imm = if is_control && info.is(Flag::Imm) && inst.op != Opcode::SSetGprIdxMode { inst.mods.imm } else { 0 };
    if inst.mods != (Modifiers { imm, ..Modifiers::default() }) || inst.srcs[3].is_some() {
        return None;
    }
    if is_control {
        let has_operands = inst.defs.iter().chain(&inst.srcs).any(|operand| operand.is_some());
        return (!has_operands)
            .then(|| Encoded::new(header(target, Format::Sopp).put(code.number) | salu::IMM.put(imm), 1));
    }
    if !info.is_common {
        return None;
    }
    let mut fields = Fields { target, literal: None, scalars: 0 };
    let srcs = [0, 1, 2].map(
        #[inline(always)]
        |slot| fields.source(inst.srcs[slot], info.srcs[slot]),
    );
    let srcs = [srcs[0]?, srcs[1]?, srcs[2]?];
    let encoded = if code.format.is_salu() { fields.scalar(inst, code, srcs) } else { fields.vector(inst, code, srcs) };
    Some(encoded?.then(fields.literal))
}

struct Fields {
    target: Target,
    literal: Option<u32>,
    /// The scalar registers that have been read, with repeats.
    scalars: u32,
}

impl Fields {
    #[inline(always)]
    fn source(&mut self, operand: Operand, ty: OperandType) -> Option<u32> {
        match (operand, ty) {
            (_, OperandType::None) => operand.is_none().then_some(0),
            (Operand::Reg(Reg { file: RegFile::Vector, .. }), OperandType::B32 | OperandType::F32) => {
                Some(source::FIRST_VGPR + vgpr(operand)?)
            }
            (Operand::Const(bits), OperandType::B32 | OperandType::F32) => {
                match self.target.inline_code(bits, OperandType::B32) {
                    Some(code) => Some(code.into()),
                    None => self.literal.replace(bits as u32).is_none().then_some(source::LITERAL),
                }
            }
            _ => {
                self.scalars += 1;
                self.sgprs(operand, ty)
            }
        }
    }

    #[inline(always)]
    fn sgprs(&self, operand: Operand, ty: OperandType) -> Option<u32> {
        let Reg { file, index, count } = operand.reg()?;
        let is_ordinary = index < ORDINARY_SGPRS || index == Reg::VCC.index || index == Reg::EXEC.index;
        let dwords = if ty == OperandType::Mask { self.target.mask_dwords() } else { 1 };
        (file == RegFile::Scalar && is_ordinary && count == dwords && index & u16::from(dwords - 1) == 0)
            .then_some(index.into())
    }

    #[inline]
    fn scalar(&self, inst: &Inst, code: Code, srcs: [u32; 3]) -> Option<Encoded> {
        let dst = match code.format {
            Format::Sopc => inst.defs[0].is_none().then_some(0)?,
            _ => self.sgprs(inst.defs[0], OperandType::B32)?,
        };
        let bits = salu::DST.put(dst) | salu::SRC[0].put(srcs[0]) | salu::SRC[1].put(srcs[1]);
        (srcs[0] | srcs[1] < source::FIRST_VGPR && inst.defs[1].is_none())
            .then(|| Encoded::new(header(self.target, code.format).put(code.number) | bits, 1))
    }

    #[inline]
    fn vector(&self, inst: &Inst, code: Code, mut srcs: [u32; 3]) -> Option<Encoded> {
        let (target, info, vcc) = (self.target, inst.op.info(), u32::from(Reg::VCC.index));
        let is_compare = info.defs[0] == OperandType::Mask;
        let dst = if is_compare { self.sgprs(inst.defs[0], OperandType::Mask)? } else { vgpr(inst.defs[0])? };
        let carry = match info.defs[1] {
            OperandType::Mask => Some(self.sgprs(inst.defs[1], OperandType::Mask)?),
            _ => inst.defs[1].is_none().then_some(None)?,
        };
        if info.tied.is_some() {
            srcs[2] = (srcs[2] == source::FIRST_VGPR + dst).then_some(0)?;
        }
        if self.scalars + u32::from(self.literal.is_some()) > target.constant_bus_limit() {
            return None;
        }

        let masks_are_vcc = (!is_compare || dst == vcc)
            && carry.is_none_or(|carry| carry == vcc)
            && (info.srcs[2] != OperandType::Mask || srcs[2] == vcc);
        let fits_short = masks_are_vcc && (code.format == Format::Vop1 || srcs[1] >= source::FIRST_VGPR);
        if code.format != Format::Vop3 && fits_short {
            let bits =
                short::SRC0.put(srcs[0]) | short::SRC1.put(srcs[1]) | short::DST.put(dst * u32::from(!is_compare));
            return Some(Encoded::new(header(target, code.format).put(code.number) | bits, 1));
        }
        let number = long::first_number(target, code.format) + code.number;
        let bits = long::DST.put(dst) | long::CARRY.put(carry.unwrap_or(0));
        let bits = bits | long::SRC[0].put(srcs[0]) | long::SRC[1].put(srcs[1]) | long::SRC[2].put(srcs[2]);
        (self.literal.is_none() || target.supports(Feature::Vop3Literal))
            .then(|| Encoded::new(header(target, Format::Vop3).put(number) | bits, 2))
    }
}

#[inline(always)]
fn vgpr(operand: Operand) -> Option<u32> {
    match operand {
        Operand::Reg(Reg { file: RegFile::Vector, index: index @ ..256, count: 1 }) => Some(index.into()),
        _ => None,
    }
}
