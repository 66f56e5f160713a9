//! Tells gfx11 and later which vector instructions need a result that is still in the pipeline (RDNA3 ISA, section
//! 5.7, "ALU Instruction Software Scheduling").
//!
//! With `s_delay_alu` another wave runs meanwhile; without it the whole unit stalls. It is only a hint, so this pass
//! does not look across labels.

use wavejit_isa::Flag;

use super::uses::Uses;
use crate::code::{Code, Pairing, Prelude, RegFilter};

const VALU_DEP_1: u16 = 1;
const TRANS_DEP_1: u16 = 5;
const SALU_CYCLE_1: u16 = 9;
/// One hint can serve a second instruction up to this far on.
const MAX_SKIP: u16 = 5;

/// What the latest instructions of each unit write, newest first.
#[derive(Default)]
struct Pipeline {
    valu: [RegFilter; 4],
    trans: [RegFilter; 3],
    salu: RegFilter,
}

pub(super) fn hint_delays(code: &mut Code, uses: &[Uses]) {
    let slots = &mut code.slots[..];
    let mut pipeline = Pipeline::default();
    // A slot whose hint has room for another, and how many instructions have followed it.
    let mut open: Option<(usize, u16)> = None;
    for at in 0..slots.len() {
        let slot = &slots[at];
        let halves = match slot.pairing {
            Pairing::Single => &slots[at..=at],
            Pairing::X => &slots[at..=at + 1],
            Pairing::Y => continue,
        };
        let is_bare = halves.iter().all(|half| half.prelude == Prelude::NONE) && slot.anchor.label.is_none();
        let is_bare = is_bare && !slot.is(Flag::Branch) && !slot.is(Flag::Jump);
        open = open.filter(|&(_, skip)| is_bare && skip < MAX_SKIP).map(|(hinted, skip)| (hinted, skip + 1));
        if slot.anchor.label.is_some() || slot.is_vector_access() {
            pipeline = Pipeline::default();
        }
        let Uses { reads, writes } = uses[at].union(uses[at + halves.len() - 1]);
        if !slot.format().is_valu() {
            pipeline.salu = if slot.format().is_salu() { writes } else { RegFilter::default() };
            continue;
        }
        let hint = pipeline.settle(reads);
        pipeline.issue(writes, slot.is(Flag::Trans));
        match (hint, open) {
            (None, _) => {}
            (Some(hint), Some((hinted, skip))) => {
                slots[hinted].prelude.delay |= skip << 4 | hint << 7;
                open = None;
            }
            (Some(hint), None) => {
                slots[at].prelude.delay = hint;
                open = Some((at, 0));
            }
        }
    }
}

impl Pipeline {
    /// The hint for an instruction that reads `reads`. What it waits for leaves the pipeline.
    fn settle(&mut self, reads: RegFilter) -> Option<u16> {
        for (unit, first) in [(&mut self.trans[..], TRANS_DEP_1), (&mut self.valu[..], VALU_DEP_1)] {
            if let Some(distance) = unit.iter().position(|writes| writes.may_overlap(reads)) {
                unit[distance..].fill(RegFilter::default());
                return Some(first + distance as u16);
            }
        }
        self.salu.may_overlap(reads).then_some(SALU_CYCLE_1)
    }

    fn issue(&mut self, writes: RegFilter, is_trans: bool) {
        let Self { valu: [a, b, c, _], trans: [x, y, _], .. } = *self;
        if is_trans {
            self.trans = [writes, x, y];
        } else {
            self.valu = [writes, a, b, c];
        }
        self.salu = RegFilter::default();
    }
}
