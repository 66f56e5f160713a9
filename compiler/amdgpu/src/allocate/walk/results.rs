//! Gives the results of an instruction their registers.

use std::ops::Range;

use smallvec::SmallVec;
use wavejit_isa::{self as isa, Opcode, OperandType};

use super::Walk;
use crate::allocate::RegSet;
use crate::allocate::liveness::NEVER;
use crate::mir::{Bank, InstId, Kind, Ref, Role, Virt};

/// A mask that lives no longer than this goes in `vcc`, which the short encodings imply.
const SHORT_LIFE: u32 = 12;
/// In instructions.
const LOAD_LATENCY: u32 = 48;

impl Walk<'_> {
    /// Where a result takes the place of the `addend`, the short accumulating encoding will do.
    #[inline]
    pub(super) fn place_defs(&mut self, id: InstId, addend: Option<u16>) {
        let (inst, bank) = (&self.func[id], self.budget.bank);
        let (defs, kind) = (inst.defs(), inst.kind);
        let constant = match (inst.code.op, inst.code.srcs[0]) {
            (Opcode::SMovB32 | Opcode::VMovB32, isa::Operand::Const(bits)) => Some(bits as u32),
            _ => None,
        };
        let is_late = bank == Bank::Vector && matches!(inst.role, Role::Load(_));
        let arrival = if is_late { self.now + LOAD_LATENCY } else { 0 };

        let mut taken = if matches!(kind, Kind::EarlyClobber) { self.locked } else { RegSet::EMPTY };
        let (mut base, mut has_dead) = (0, false);
        for index in defs.clone() {
            let def = self.func.refs[index];
            if def.virt.bank() != bank {
                continue;
            }
            if def.part == 0 {
                base = match kind {
                    _ if def.is_fixed => def.reg,
                    Kind::Tied(slot) => self.tied_source(id, slot),
                    _ if self.suits_vcc(id, &def, &taken) => isa::Reg::VCC.index,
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
            self.func.refs[index].reg = reg;
            self.define(def.virt, reg, def.next_use);
            let fate = &mut self.decisions.fates[def.virt.index()];
            (fate.constant, fate.arrival) = (constant, arrival);
            has_dead |= def.next_use == NEVER;
        }
        if has_dead {
            let dead = self.func.refs[defs].iter().filter(|def| def.virt.bank() == bank && def.next_use == NEVER);
            dead.for_each(|def| self.file.release(def.virt));
        }
    }

    fn tied_source(&self, id: InstId, slot: u8) -> u16 {
        let in_slot = |used: &&Ref| used.slot == Ref::FIRST_SOURCE + slot && used.virt.bank() == self.budget.bank;
        self.func.uses(id).iter().find(in_slot).expect("a tied source is in the bank of its result").reg
    }

    #[inline(never)]
    fn choose_tuple(&self, defs: Range<usize>, taken: RegSet, addend: Option<u16>) -> u16 {
        let virts: SmallVec<[Virt; 16]> = self.func.refs[defs].iter().map(|def| def.virt).collect();
        self.choose(&virts, taken, addend)
    }

    fn suits_vcc(&self, id: InstId, def: &Ref, taken: &RegSet) -> bool {
        self.budget.bank == Bank::Scalar
            && self.func[id].code.op.info().defs[usize::from(def.slot)] == OperandType::Mask
            && self.liveness.of(def.virt).last <= self.now + SHORT_LIFE
            && [isa::Reg::VCC_LO, isa::Reg::VCC_HI]
                .iter()
                .all(|half| self.file.holder(half.index).is_none() && !taken.contains(half.index))
    }
}
