//! Machine IR as text, for those who work on the backend.

use std::fmt::{self, Display, Formatter};

use wavejit_isa::Operand;

use super::{Bank, Effects, Function, Inst, Op, Physical, RegOperand};

impl Function {
    /// A value of the `allocated` banks is followed by its register.
    pub fn display(&self, allocated: &[Bank]) -> impl Display {
        fmt::from_fn(move |out| {
            for (index, block) in self.blocks.iter().enumerate() {
                writeln!(out, "b{index} {:?}:", block.params)?;
                block
                    .insts
                    .iter()
                    .try_for_each(|&inst| writeln!(out, "  {}", self.display_inst(&self[inst], allocated)))?;
                writeln!(out, "  {:?} {:?}", block.exit, block.args)?;
            }
            Ok(())
        })
    }

    pub(super) fn display_inst(&self, inst: &Inst, allocated: &[Bank]) -> impl Display {
        fmt::from_fn(move |out| {
            let physical = self.physical(inst);
            let [defs, uses] = [inst.defs(), inst.uses()].map(|range| &self.operands[range]);
            write_operands(out, physical, defs, 0..RegOperand::FIRST_SOURCE, allocated)?;
            match inst.op {
                Op::Machine(opcode) => write!(out, " = {}", opcode.info().name)?,
                Op::Pseudo(pseudo) => write!(out, " = {pseudo:?}")?,
            }
            write_operands(out, physical, uses, RegOperand::FIRST_SOURCE..physical.len() as u8, allocated)?;
            if inst.mods.offset != 0 {
                write!(out, " offset:{}", inst.mods.offset)?;
            }
            if inst.effects == Effects::None { Ok(()) } else { write!(out, "  ; {:?}", inst.effects) }
        })
    }
}

fn write_operands(
    out: &mut Formatter,
    physical: &Physical,
    operands: &[RegOperand],
    slots: std::ops::Range<u8>,
    allocated: &[Bank],
) -> fmt::Result {
    // Inline assembly has more slots than any encoding.
    let named = operands.iter().map(|operand| operand.slot).filter(|&slot| slot != RegOperand::IMPLICIT);
    for slot in (slots.start..named.fold(slots.end, |end, slot| end.max(slot + 1))).chain([RegOperand::IMPLICIT]) {
        match physical.get(usize::from(slot)) {
            None | Some(Operand::None) => {}
            Some(Operand::Const(bits)) => write!(out, " {bits:#x}")?,
            Some(other) => write!(out, " {other:?}")?,
        }
        for operand in operands.iter().filter(|operand| operand.slot == slot) {
            write!(out, "{}{:?}", if operand.part == 0 { ' ' } else { ':' }, operand.virt)?;
            if operand.is_fixed || allocated.contains(&operand.virt.bank()) {
                write!(out, "@{}", operand.reg)?;
            }
        }
    }
    Ok(())
}
