//! Moves later vector arithmetic up into the wait states that hazards ask for.
//!
//! The scheduler foresees the common hazards. Others depend on the registers, or come from the allocator's copies and
//! from the masks of control flow.

use wavejit_isa::{Operand, Wait};

use super::uses::{Uses, is_wall};
use crate::code::{Anchor, Pairing, Prelude, Slot};

/// How many instructions a filler may pass.
const WINDOW: usize = 12;
/// It must not depend on so many instructions before its new place, or it might need wait states of its own.
const DISTANCE: usize = 2;

/// Tells whether anything moved. The preludes are then stale. `uses` stays in step with the slots.
pub(super) fn fill_wait_states(slots: &mut [Slot], uses: &mut [Uses]) -> bool {
    let mut has_moved = false;
    for at in 0..slots.len() {
        if slots[at].prelude.wait_states > 0
            && slots[at].pairing != Pairing::Y
            && let Some(filler) = find_filler(slots, uses, at)
        {
            slots[at].prelude.wait_states -= 1;
            slots[filler].anchor = std::mem::replace(&mut slots[at].anchor, Anchor::NONE);
            slots[at..=filler].rotate_right(1);
            uses[at..=filler].rotate_right(1);
            has_moved = true;
        }
    }
    has_moved
}

fn find_filler(slots: &[Slot], uses: &[Uses], at: usize) -> Option<usize> {
    let mut passed = uses[at.saturating_sub(DISTANCE)..=at].iter().copied().fold(Uses::default(), Uses::union);
    for next in at + 1..slots.len().min(at + 1 + WINDOW) {
        let slot = &slots[next];
        // What follows a wait may need it, and would bring it forward.
        if !can_be_passed(&slots[next - 1]) || slot.anchor != Anchor::NONE || slot.prelude.wait != Wait::NONE {
            break;
        }
        let is_plain = slot.format().is_valu() && slot.inst.op.info().matrix.is_none() && can_be_passed(slot);
        let is_free = slot.pairing == Pairing::Single && slot.prelude == Prelude::NONE;
        if is_plain && is_free && !uses[next].conflicts(passed) {
            return Some(next);
        }
        passed = passed.union(uses[next]);
    }
    None
}

/// Whether its registers are all that ties it to vector arithmetic. Clocks and cache control are left alone.
fn can_be_passed(slot: &Slot) -> bool {
    let (format, srcs) = (slot.format(), &slot.inst.srcs);
    (format.is_valu() || format.is_salu() || slot.inst.op.info().access.is_some())
        && !is_wall(slot)
        && !srcs.iter().any(|src| matches!(src, Operand::Special(_)))
}
