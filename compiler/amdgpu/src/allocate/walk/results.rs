//! Gives the results of an instruction their registers.

use std::ops::Range;

use smallvec::SmallVec;
use wavejit_isa::{self as isa, OperandType};

use super::Walk;
use crate::allocate::liveness::NEVER;
use crate::mir::{Bank, Constraint, Effects, Inst, InstId, RegOperand, Virt};
use crate::reg_set::RegSet;

/// A mask that lives no longer than this goes in `vcc`, which the short encodings imply.
const SHORT_LIFE: u32 = 12;
/// In instructions.
const LOAD_LATENCY: u32 = 48;

impl Walk<'_> {
    /// Where a result takes the place of the `addend`, the short accumulating encoding will do.
    #[inline]
    pub(super) fn place_defs(&mut self, id: InstId, addend: Option<u16>) {
        let (inst, bank) = (&self.func[id], self.budget.bank);
        let (defs, constraint, constant) = (inst.defs(), inst.constraint, self.func.rematerializable(inst));
        let is_late = bank != Bank::Scalar && matches!(inst.effects, Effects::Load(_));
        let arrival = if is_late { self.now + LOAD_LATENCY } else { 0 };

        let mut taken = if constraint == Constraint::EarlyClobber { self.locked } else { RegSet::EMPTY };
        let (mut base, mut has_dead) = (0, false);
        for index in defs.clone() {
            let def = self.func.operands[index];
            if def.virt.bank() != bank {
                continue;
            }
            if def.part == 0 {
                base = match constraint {
                    _ if def.is_fixed => def.reg,
                    Constraint::Tied(slot) => self.tied_source(id, slot),
                    Constraint::InPlace => self.tied_source(id, def.slot),
                    _ if self.suits_vcc(id, &def, &taken) => isa::Reg::VCC.index,
                    _ if self.budget.dual_issues && may_dual_issue(&self.func[id]) => {
                        self.choose_for_dual_issue(id, def.virt, addend)
                    }
                    _ if def.width == 1 => self.choose(&[def.virt], taken, addend),
                    _ => self.choose_tuple(index..index + usize::from(def.width), taken, addend),
                };
                for reg in base..base + u16::from(def.width) {
                    taken.insert(reg);
                    self.locked.insert(reg);
                }
            }
            let reg = base + u16::from(def.part);
            if self.file.holder(reg).is_some() {
                self.vacate(reg, self.budget.usable);
            }
            self.func.operands[index].reg = reg;
            self.define(def.virt, reg, def.next_use);
            let assignment = &mut self.decisions.assignments[def.virt.index()];
            (assignment.constant, assignment.arrival) = (constant, arrival);
            has_dead |= def.next_use == NEVER;
        }
        if has_dead {
            let dead = self.func.operands[defs].iter().filter(|def| def.virt.bank() == bank && def.next_use == NEVER);
            dead.for_each(|def| self.file.release(def.virt));
        }
    }

    /// The halves of a VOPD write registers of unlike parity (RDNA3 ISA, section 7.6, "Dual Issue VALU"). That also puts
    /// them in different banks for the pair that reads them next.
    fn choose_for_dual_issue(&mut self, id: InstId, virt: Virt, addend: Option<u16>) -> u16 {
        const EVEN: u64 = u64::MAX / 3;
        let is_independent = |&(other, _): &(Virt, u16)| self.func.uses(id).iter().all(|used| used.virt != other);
        let partner = self.unpaired.filter(is_independent).map(|(_, reg)| reg % 2);
        let free = self.budget.cheap - self.file.occupied();
        let unlike = partner.and_then(|parity| {
            self.unpromised(free - RegSet::repeating(EVEN << parity), 1, self.liveness.of(virt).last)
        });
        let reg = self.choose(&[virt], RegSet::EMPTY, addend.filter(|&reg| free.contains(reg)).or(unlike));
        self.unpaired = partner.is_none_or(|parity| parity == reg % 2).then_some((virt, reg));
        reg
    }

    fn tied_source(&self, id: InstId, slot: u8) -> u16 {
        let in_slot = |used: &&RegOperand| used.is_source(slot) && used.virt.bank() == self.budget.bank;
        self.func.uses(id).iter().find(in_slot).expect("a tied source is in the bank of its result").reg
    }

    #[inline(never)]
    fn choose_tuple(&self, defs: Range<usize>, taken: RegSet, addend: Option<u16>) -> u16 {
        let virts: SmallVec<[Virt; 16]> = self.func.operands[defs].iter().map(|def| def.virt).collect();
        self.choose(&virts, taken, addend)
    }

    fn suits_vcc(&self, id: InstId, def: &RegOperand, taken: &RegSet) -> bool {
        self.budget.bank == Bank::Scalar
            && self.func[id].opcode().is_some_and(|op| op.info().defs[usize::from(def.slot)] == OperandType::Mask)
            && self.liveness.of(def.virt).last <= self.now + SHORT_LIFE
            && [isa::Reg::VCC_LO, isa::Reg::VCC_HI]
                .iter()
                .all(|half| self.file.holder(half.index).is_none() && !taken.contains(half.index))
    }
}

/// A guess, since the rules are about registers and the final encoding.
fn may_dual_issue(inst: &Inst) -> bool {
    use isa::Opcode::*;
    let has_dual_form = |op| {
        matches!(
            op,
            VFmaF32
                | VMulF32
                | VAddF32
                | VSubF32
                | VMovB32
                | VMaxF32
                | VMinF32
                | VCndmaskB32
                | VAddNcU32
                | VLshlrevB32
                | VAndB32
        )
    };
    inst.opcode().is_some_and(has_dual_form)
        && inst.constraint == Constraint::None
        && inst.mods.neg | inst.mods.abs == 0
}
