//! Everything between register allocation and encoding.
//!
//! The code becomes a list of [`Slot`]s. The first passes change instructions. The later ones only note, in each slot,
//! what must come before its instruction, so that they can revisit a loop without moving anything.

mod delay;
mod expand;
mod flow;
mod hazards;
mod memory_model;
mod pair;
mod shrink;
mod slot;
#[cfg(test)]
mod tests;
mod waits;

pub(crate) use slot::{Pairing, Prelude, Slot};
use wavejit_ir::Error;
use wavejit_isa::{Inst, Opcode, Operand, Target};

use crate::code::Code;

/// The passes that make code safe. Only tests switch one off, to see that its loss is caught.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Passes {
    pub memory_model: bool,
    pub waits: bool,
    pub hazards: bool,
}

impl Default for Passes {
    fn default() -> Self {
        Self { memory_model: true, waits: true, hazards: true }
    }
}

/// What finishing adds to a function's need for registers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Needs {
    /// [`Code::spare`] is written.
    pub uses_spare: bool,
    /// A kernel that runs this code must declare at least this many VGPRs.
    pub min_vgprs: u32,
}

/// A function on its way to the encoder.
#[derive(Clone, Debug, Default)]
pub(crate) struct Body {
    pub slots: Vec<Slot>,
    /// Labels are numbered from 1, in the order in which they stand. Zero is the function's entry.
    pub labels: u32,
    pub needs: Needs,
}

impl Body {
    /// All that comes before the instruction at `index`, and its second half if it is dual-issued.
    #[inline]
    pub fn prelude_and_second(&self, index: usize) -> (Prelude, Option<&Inst>) {
        match &self.slots[index..] {
            [first, second, ..] if first.pairing == Pairing::X => {
                (first.prelude.join(second.prelude), Some(&second.inst))
            }
            slots => (slots[0].prelude, None),
        }
    }
}

/// Working memory, kept from one function to the next.
#[derive(Default)]
pub(crate) struct Finisher {
    expand: expand::Scratch,
    pair: pair::Scratch,
    rewritten: Vec<Slot>,
    waits: waits::Scratch,
    hazards: hazards::Scratch,
}

impl Finisher {
    pub fn run(&mut self, target: Target, passes: Passes, code: &Code, body: &mut Body) -> Result<(), Error> {
        expand::expand(target, code, body, &mut self.expand)?;
        shrink::shrink(target, body);
        pair::pair_instructions(target, body, &mut self.pair);
        if passes.memory_model {
            memory_model::enforce(target, code.max_workgroup_size, body, &mut self.rewritten);
        }
        if passes.waits {
            waits::insert_waits(target, code.is_kernel, body, &mut self.waits);
        }
        if passes.hazards {
            hazards::fix_hazards(target, code.is_kernel, body, &mut self.hazards);
        }
        delay::hint_delays(target, body);
        name_first_elements(body);
        Ok(())
    }
}

/// Waits and hazards concern all of an array, but the encoding of a relative move has only its start.
fn name_first_elements(body: &mut Body) {
    for Slot { inst, .. } in &mut body.slots {
        if matches!(inst.op, Opcode::VMovB32 | Opcode::VMovrelsB32 | Opcode::VMovreldB32) {
            for operand in [&mut inst.defs[0], &mut inst.srcs[0]] {
                if let Operand::Reg(array) = operand {
                    *array = array.dword(0);
                }
            }
        }
    }
}
