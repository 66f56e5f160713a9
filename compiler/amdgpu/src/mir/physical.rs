//! The operands that are no virtual registers, and the real instruction that all operands make together.

use wavejit_isa::{self as isa, Flag, Opcode, OperandType};

use super::{Constraint, Function, Inst, Op, Physical, RegOperand};

impl Function {
    #[inline]
    pub fn physical(&self, inst: &Inst) -> &Physical {
        &self.physicals[inst.physical as usize]
    }

    /// `exec` has no virtual register. Only linearisation writes it, so until then it is the same throughout a block.
    pub fn writes_exec(&self, inst: &Inst) -> bool {
        inst.is(Flag::WritesExec) || self.physical(inst)[0].reg().is_some_and(|reg| reg.overlaps(isa::Reg::EXEC))
    }

    /// The constant that `inst` moves to its result, which can then be made again anywhere.
    #[inline]
    pub fn rematerializable(&self, inst: &Inst) -> Option<u32> {
        use Opcode::*;
        let Op::Machine(SMovB32 | VMovB32 | VAccvgprWriteB32) = inst.op else { return None };
        match self.physical(inst)[usize::from(RegOperand::FIRST_SOURCE)] {
            isa::Operand::Const(bits) => Some(bits as u32),
            _ => None,
        }
    }

    /// `inst` as the instruction `opcode`, if `place` gives the first register of each tuple.
    pub fn assemble(&self, inst: &Inst, opcode: Opcode, place: impl Fn(&RegOperand) -> u16) -> isa::Inst {
        let mut code = isa::Inst::new(opcode, [], []);
        self.fill_physical(inst, &mut code);
        self.fill_virtual(inst, &mut code, place);
        if opcode.is(Flag::AnyFormat) {
            (code.mods.op_sel, code.mods.mix_f16) = (0, 0);
        }
        code
    }

    /// The first of two steps that fill in a blank instruction.
    #[inline(always)]
    pub fn fill_physical(&self, inst: &Inst, code: &mut isa::Inst) {
        code.mods = inst.mods;
        if inst.physical != 0 {
            let &[result, carry, ref srcs @ ..] = self.physical(inst);
            (code.defs, code.srcs) = ([result, carry], *srcs);
        }
    }

    #[inline(always)]
    pub fn fill_virtual(&self, inst: &Inst, code: &mut isa::Inst, place: impl Fn(&RegOperand) -> u16) {
        for first in self.operands[inst.operands()].iter().filter(|operand| operand.part == 0) {
            let slot = match first.slot {
                RegOperand::IMPLICIT => continue,
                result @ ..RegOperand::FIRST_SOURCE => &mut code.defs[usize::from(result)],
                source => &mut code.srcs[usize::from(source - RegOperand::FIRST_SOURCE)],
            };
            *slot = first.virt.bank().registers(place(first), first.width).into();
        }
        // What a move keeps of its destination has no field of its own.
        if let Constraint::Tied(source) = inst.constraint
            && code.op.info().srcs[usize::from(source)] == OperandType::None
        {
            code.srcs[usize::from(source)] = isa::Operand::None;
        }
    }
}
