//! Fills in branch distances, and rewrites the branches whose distance the hardware cannot take.
//!
//! Rewriting comes after the hazard pass. It only lengthens the paths between instructions, and what it adds guards
//! its own hazards, so no earlier decision goes stale.

use wavejit_isa::{Dependency, Feature, Inst, Opcode, Operand, Target};

use crate::code::{Code, Label, Note, Setting, Slot};
use crate::tables::reset;

/// Where things fell in one attempt to encode a function, in words from the start of the text.
#[derive(Default)]
pub(super) struct Layout {
    labels: Vec<Option<usize>>,
    branches: Vec<Branch>,
    /// The end of an `s_getpc_b64`, a literal, and the label that the literal leads to from there.
    distances: Vec<(usize, usize, Label)>,
    /// How often this function has had a branch out of reach.
    overflows: u32,
}

struct Branch {
    slot: usize,
    word: usize,
    label: Label,
}

/// The distance that gfx10.1 gets wrong.
const BAD_DISTANCE: i64 = 0x3f;

impl Layout {
    pub fn start(&mut self, labels: u32) {
        reset(&mut self.labels, labels as usize, None);
        self.branches.clear();
        self.distances.clear();
    }

    pub fn place(&mut self, label: Label, word: usize) {
        self.labels[label as usize] = Some(word);
    }

    pub fn place_of(&self, label: Label) -> Option<usize> {
        self.labels[label as usize]
    }

    /// Forgets `slots`, which are the last so far and start at `word`.
    pub fn take_back(&mut self, word: usize, slots: &[Slot]) {
        slots.iter().filter_map(|slot| slot.anchor.label).for_each(|label| self.labels[label as usize] = None);
        self.branches.truncate(self.branches.partition_point(|branch| branch.word < word));
        self.distances.truncate(self.distances.partition_point(|&(_, literal, _)| literal < word));
    }

    pub fn add_branch(&mut self, slot: usize, word: usize, label: Label) {
        self.branches.push(Branch { slot, word, label });
    }

    pub fn add_distance(&mut self, pc: usize, word: usize, label: Label) {
        self.distances.push((pc, word, label));
    }

    fn distance(&self, branch: &Branch) -> i64 {
        self.distance_to(branch.label, branch.word + 1)
    }

    fn distance_to(&self, label: Label, from: usize) -> i64 {
        self.place_of(label).expect("every label stands somewhere") as i64 - from as i64
    }

    /// Writes every distance into `words`, unless some branch has to be rewritten first.
    pub fn resolve(&mut self, target: Target, words: &mut [u32]) -> bool {
        let has_bug = target.supports(Feature::BranchOffset3fBug);
        for branch in &self.branches {
            let distance = self.distance(branch);
            if i16::try_from(distance).is_err() || has_bug && distance == BAD_DISTANCE {
                return false;
            }
            words[branch.word] |= u32::from(distance as u16);
        }
        for &(pc, word, label) in &self.distances {
            words[word] = (4 * self.distance_to(label, pc)) as u32;
        }
        self.overflows = 0;
        true
    }

    pub fn relax(&mut self, code: &mut Code) {
        // Each long branch pushes others out of reach, so the margin widens until a few rounds must settle it.
        let mut reach = i64::MAX;
        if self.branches.iter().any(|branch| i16::try_from(self.distance(branch)).is_err()) {
            reach = (30_000 >> self.overflows.min(8)).max(128);
            self.overflows += 1;
        }
        let mut old = std::mem::take(&mut code.slots);
        let mut copied = 0;
        for branch in &self.branches {
            let (slot, distance) = (old[branch.slot], self.distance(branch));
            code.slots.extend_from_slice(&old[copied..branch.slot]);
            copied = branch.slot + 1;
            if distance.abs() > reach {
                push_long_branch(code, slot, old.get_mut(copied), branch.label, distance < 0);
            } else {
                code.slots.push(slot);
                if distance == BAD_DISTANCE && code.target().supports(Feature::BranchOffset3fBug) {
                    code.slots.push(Slot::new(Inst::with_imm(Opcode::SNop, 0), slot.loc, Note::None));
                }
            }
        }
        code.slots.extend_from_slice(&old[copied..]);
    }
}

fn opposite(branch: Opcode) -> Option<Opcode> {
    use Opcode::*;
    let pairs = [[SCbranchScc0, SCbranchScc1], [SCbranchVccz, SCbranchVccnz], [SCbranchExecz, SCbranchExecnz]];
    pairs.into_iter().find(|pair| pair.contains(&branch)).map(|[a, b]| if a == branch { b } else { a })
}

/// Jumps through `spare`. SCC may be live, so it rides across the additions in the address's lowest bit.
fn push_long_branch(code: &mut Code, branch: Slot, following: Option<&mut Slot>, to: Label, is_backward: bool) {
    let (Setting { target, spare, .. }, first, loc) = (code.setting, code.slots.len(), branch.loc);
    if let Some((op, following)) = opposite(branch.inst.op).zip(following) {
        let skip = *following.anchor.label.get_or_insert(code.labels);
        code.labels += u32::from(skip == code.labels);
        code.slots.push(Slot::new(Inst::new(op, [], []), loc, Note::Branch(skip)));
    }
    let [pair, low, high] = [spare, spare.dword(0), spare.dword(1)].map(Operand::from);
    let (zero, sign) = (Operand::Const(0), Operand::Const(if is_backward { u32::MAX.into() } else { 0 }));
    let mut push = |inst, note| {
        let mut slot = Slot::new(inst, loc, note);
        // A caller or a callee may have used the pair.
        if target.supports(Feature::VmemToScalarWriteHazard) && inst.op == Opcode::SGetpcB64 {
            slot.prelude.drain(Dependency::VmemSourceReads);
        }
        if target.supports(Feature::ValuMaskWriteHazard) || target.supports(Feature::ValuReadSgprHazard) {
            slot.prelude.drain(Dependency::SaluSgprWrites);
        }
        code.slots.push(slot);
    };
    push(Inst::new(Opcode::SGetpcB64, [pair], []), Note::None);
    if target.supports(Feature::GetpcZeroExtends) {
        push(Inst::new(Opcode::SSextI32I16, [high], [high]), Note::None);
    }
    push(Inst::new(Opcode::SAddcU32, [low], [low, Operand::Literal(0)]), Note::Distance(to));
    push(Inst::new(Opcode::SAddcU32, [high], [high, sign]), Note::None);
    push(Inst::new(Opcode::SBitcmp1B32, [], [low, zero]), Note::None);
    push(Inst::new(Opcode::SBitset0B32, [low], [zero, low]), Note::None);
    push(Inst::new(Opcode::SSetpcB64, [], [pair]), Note::None);
    code.slots[first].anchor = branch.anchor;
    code.slots[first].prelude = branch.prelude.join(code.slots[first].prelude);
    code.uses_spare = true;
}
