//! Matrix products.

use super::{Encoded, Operands, Problem, only_modifiers};
use crate::layout::{header, long, mfma, source};
use crate::table::Code;
use crate::{Broadcast, Element, Feature, Matrix, MatrixFamily, Modifiers, Operand, RegFile};

pub(super) fn encode(operands: Operands, code: Code, matrix: Matrix) -> Result<Encoded, Problem> {
    let Operands { target, inst, info, .. } = operands;
    let is_mfma = matrix.family == MatrixFamily::Mfma;
    let file = |operand: Operand| if is_mfma && !operand.is_vgpr() { RegFile::Acc } else { RegFile::Vector };
    let sums = if is_mfma && !target.supports(Feature::UnifiedVgprs) { RegFile::Acc } else { file(inst.defs[0]) };

    let mut bits = header(target, code.format).put(code.number) | long::DST.put(operands.def(0, sums)?);
    for slot in 0..2 {
        let file = file(inst.srcs[slot]);
        bits |= long::SRC[slot].put(source::FIRST_VGPR + operands.source_in(slot, file)?);
        bits |= mfma::FACTOR_IS_ACC[slot].put(file == RegFile::Acc);
    }
    bits |= long::SRC[2].put(match inst.srcs[2] {
        // Every element gets the constant. Only zero is the same at every width.
        Operand::Const(bits) if bits == 0 || matrix.sum.bits() == 32 => {
            let is_safe = !is_mfma || target.supports(Feature::UnifiedVgprs);
            target.inline_code(bits, info.srcs[2]).filter(|_| is_safe).ok_or(Problem::Constant(2))?.into()
        }
        _ => source::FIRST_VGPR + operands.source_in(2, sums)?,
    });

    let mut taken = Modifiers::default();
    if is_mfma {
        let broadcast = Broadcast::from_imm(if matrix.sum == Element::F64 { 0 } else { inst.mods.imm });
        taken.imm = broadcast.imm();
        bits |= mfma::GROUP_LOG2.put(broadcast.group_log2) | mfma::BLOCK.put(broadcast.block);
        bits |= mfma::LANES.put(broadcast.lanes)
            | mfma::SUM_IS_ACC.put(sums == RegFile::Acc && target.supports(Feature::UnifiedVgprs));
    } else {
        if matrix.sum.is_integer() {
            (taken.neg, taken.clamp) = (inst.mods.neg & 0b011, inst.mods.clamp);
        } else if matrix.family == MatrixFamily::Wmma && matrix.sum.bits() == 16 {
            taken.op_sel = inst.mods.op_sel & 0b100;
        }
        bits |= long::NEG.put(taken.neg) | long::clamp(target, false).put(taken.clamp);
        bits |= long::PACKED_OP_SEL.put(taken.op_sel) | long::OP_SEL_HI.put(3u8) | long::THIRD_OP_SEL_HI.put(true);
    }
    only_modifiers(inst, taken)?;
    Ok(Encoded::new(bits, 2))
}
