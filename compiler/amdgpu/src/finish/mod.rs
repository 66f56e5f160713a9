//! What physical code needs before it is encoded.
//!
//! The first passes change instructions. The later ones only note, in each slot's prelude, what must come before its
//! instruction, so that they can revisit a loop without moving anything. They run again if [`fill`] finds work for wait
//! states.

mod clauses;
mod delay;
mod fill;
mod flow;
mod hazards;
mod shrink;
#[cfg(test)]
mod tests;
mod uses;
mod vopd;
mod waits;

use wavejit_isa::Opcode;

use crate::code::{Code, Prelude, name_first_elements};

/// Working memory, kept from one function to the next.
#[derive(Default)]
pub struct Finisher {
    uses: Vec<uses::Uses>,
    vopd: vopd::Workspace,
    waits: waits::Workspace,
    hazards: hazards::Workspace,
}

impl Finisher {
    pub fn run(&mut self, code: &mut Code) {
        code.resolve_branches();
        shrink::shrink(code);
        // Only these processors issue two instructions at once.
        let takes_hints = code.target().has(Opcode::SDelayAlu);
        if takes_hints {
            uses::find_uses(code, &mut self.uses);
            vopd::form_vopd(code, &mut self.uses, &mut self.vopd);
        }
        self.make_safe(code);
        if code.slots.iter().any(|slot| slot.prelude.wait_states > 0) {
            uses::find_uses(code, &mut self.uses);
            if fill::fill_wait_states(&mut code.slots, &mut self.uses) {
                code.slots.iter_mut().for_each(|slot| slot.prelude = Prelude::NONE);
                self.make_safe(code);
            }
        }
        clauses::form_clauses(code);
        if takes_hints {
            delay::hint_delays(code, &self.uses);
        }
        if code.has_arrays {
            code.slots.iter_mut().for_each(|slot| name_first_elements(&mut slot.inst));
        }
    }

    fn make_safe(&mut self, code: &mut Code) {
        if code.setting.passes.waits {
            waits::insert_waits(code, &mut self.waits);
        }
        if code.setting.passes.hazards {
            hazards::fix_hazards(code, &mut self.hazards);
        }
    }
}
