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
    pub(super) fn place_defs(&mut self, id: InstId, defs: Range<usize>, uses: Range<usize>) {
        let (bank, kind) = (self.budget.bank, self.func[id].kind);
        let source = |walk: &Self, slot: u8| {
            let in_slot = |used: &&Ref| used.slot == Ref::FIRST_SOURCE + slot && used.virt.bank() == bank;
            walk.func.refs[uses.clone()].iter().find(in_slot).map(|used| used.reg)
        };
        let mut taken = if kind == Kind::EarlyClobber { self.locked } else { RegSet::EMPTY };
        for index in defs.clone() {
            let def = self.func.refs[index];
            if def.virt.bank() != bank || def.part != 0 {
                continue;
            }
            let tuple = index..index + usize::from(def.width);
            let base = match kind {
                _ if def.is_fixed => def.reg,
                Kind::Tied(slot) => source(self, slot).expect("a tied source is in the bank of its result"),
                _ if self.suits_vcc(id, &def, taken) => isa::Reg::VCC.index,
                // Where a result takes the place of its addend, the short accumulating encoding will do.
                _ if def.width == 1 => self.choose(&[def.virt], taken, source(self, 2)),
                _ => {
                    let virts: SmallVec<[Virt; 16]> =
                        self.func.refs[tuple.clone()].iter().map(|def| def.virt).collect();
                    self.choose(&virts, taken, source(self, 2))
                }
            };
            for reg in base..base + u16::from(def.width) {
                taken.insert(reg);
                self.locked.insert(reg);
            }
            for (reg, index) in (base..).zip(tuple) {
                self.vacate(reg, self.budget.usable);
                self.func.refs[index].reg = reg;
                let Ref { virt, next_use, .. } = self.func.refs[index];
                self.define(virt, reg, next_use);
            }
        }

        for def in self.func.refs[defs].iter().filter(|def| def.virt.bank() == bank) {
            let code = &self.func[id].code;
            if let (Opcode::SMovB32 | Opcode::VMovB32, isa::Operand::Const(bits)) = (code.op, code.srcs[0]) {
                self.decisions.fates[def.virt.index()].constant = Some(bits as u32);
            }
            if bank == Bank::Vector && matches!(self.func[id].role, Role::Load(_)) {
                self.decisions.fates[def.virt.index()].arrival = self.now + LOAD_LATENCY;
            }
            if def.next_use == NEVER {
                self.file.release(def.virt);
            }
        }
    }

    fn suits_vcc(&self, id: InstId, def: &Ref, taken: RegSet) -> bool {
        self.budget.bank == Bank::Scalar
            && self.func[id].code.op.info().defs[usize::from(def.slot)] == OperandType::Mask
            && self.liveness.last[def.virt.index()] <= self.now + SHORT_LIFE
            && ((self.file.occupied() | taken) & RegSet::of(isa::Reg::VCC)).is_empty()
    }
}
