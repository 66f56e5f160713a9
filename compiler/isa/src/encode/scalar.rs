//! Scalar arithmetic and program control.

use super::{Encoded, Operands, Problem, only_modifiers, require};
use crate::Opcode::*;
use crate::layout::salu::{DST, IMM, SRC};
use crate::layout::{header, renumber_scalar};
use crate::table::Code;
use crate::{Flag, Format, Modifiers, Operand, OperandType, Reg, RegFile};

pub(super) fn encode(mut operands: Operands, code: Code) -> Result<Encoded, Problem> {
    let Operands { target, inst, info, .. } = operands;
    let imm = if info.is(Flag::Imm) { inst.mods.imm } else { 0 };
    only_modifiers(inst, Modifiers { imm, ..Modifiers::default() })?;

    let fits = match inst.op {
        SSetGprIdxOn | SSetGprIdxMode => require(imm < 16, Problem::Modifiers).map(|()| true)?,
        SSetpcB64 | SMovrelsB32 | SMovrelsB64 => inst.srcs[0].reg().is_some(),
        SBarrierSignal | SBarrierSignalIsfirst => match inst.srcs[0] {
            Operand::Const(id) => target.is_inline(id, OperandType::B32),
            other => other == Reg::M0.into(),
        },
        _ => true,
    };
    require(fits, Problem::Source(0))?;

    let mut bits = header(target, code.format).put(code.number);
    if info.defs[0] != OperandType::None {
        bits |= DST.put(operands.def(0, RegFile::Scalar)?);
    }
    match code.format {
        Format::Sopp => bits |= IMM.put(imm),
        Format::Sopk => bits |= short_constant_fields(&mut operands)?,
        _ => {
            let mut fields = SRC.into_iter();
            for (slot, field) in info.field_slots().zip(&mut fields) {
                bits |= field.put(operands.scalar_source(slot)?);
            }
            if let Some(field) = fields.next() {
                require(field.fits(imm.into()), Problem::Modifiers)?;
                bits |= field.put(imm);
            }
        }
    }
    Ok(Encoded::new(bits, 1).then(operands.literal))
}

fn short_constant_fields(operands: &mut Operands) -> Result<u128, Problem> {
    let Operands { target, inst, info, .. } = *operands;
    if info.is(Flag::Imm) {
        let register = match inst.op {
            SSetregB32 => operands.source_in(0, RegFile::Scalar)?,
            SSetregImm32B32 => operands.literal(0).map(|_| 0)?,
            _ if info.is(Flag::Wait) => renumber_scalar(target, Reg::NULL.index.into()),
            _ => 0,
        };
        return Ok(DST.put(register) | IMM.put(inst.mods.imm));
    }
    let slot = info.source_count() - 1;
    let value = inst.srcs[slot].constant().ok_or(Problem::Source(slot as u8))? as u32;
    require(info.extend_short_constant(value as u16) == value, Problem::Constant(slot as u8))?;
    let compared = if info.predicate.is_some() { operands.source_in(0, RegFile::Scalar)? } else { 0 };
    Ok(DST.put(compared) | IMM.put(value))
}
