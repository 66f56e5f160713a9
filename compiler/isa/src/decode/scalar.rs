//! Scalar arithmetic and program control.

use super::{Reader, blank};
use crate::layout::salu::{DST, IMM, SRC};
use crate::{Flag, Format, Inst, Opcode, Operand, OperandType, RegFile};

impl Reader {
    pub(super) fn scalar(&mut self, format: Format, op: Opcode) -> Option<Inst> {
        let (word, info) = (self.word, op.info());
        let mut inst = blank(op);
        inst.defs[0] = self.register(RegFile::Scalar, DST.get(word), info.defs[0]);
        let mut imm = IMM.get(word) as u16;
        match format {
            Format::Sopp => {}
            Format::Sopk if op == Opcode::SSetregImm32B32 => {
                inst.srcs[0] = Operand::Const(self.literal(OperandType::B32))
            }
            Format::Sopk => {
                // A wait may add a register to its count, which no compiler does.
                if info.is(Flag::Wait)
                    && !self.register(RegFile::Scalar, DST.get(word), OperandType::B32).reg()?.is_null()
                {
                    return None;
                }
                inst.srcs[0] = self.register(RegFile::Scalar, DST.get(word), info.srcs[0]);
                if !info.is(Flag::Imm) {
                    inst.srcs[info.source_count() - 1] = Operand::Const(info.extend_short_constant(imm).into());
                }
            }
            _ => {
                let mut fields = SRC.into_iter();
                for (slot, field) in info.field_slots().zip(&mut fields) {
                    inst.srcs[slot] = self.source(field.get(word), info.srcs[slot])?;
                }
                imm = fields.next().map_or(0, |field| field.get(word) as u16);
            }
        }
        if info.is(Flag::Imm) {
            inst.mods.imm = imm;
        }
        Some(inst)
    }
}
