//! Some instructions in a row, summed up so that most waves can take them in one go.

use super::defined::NetFlow;
use super::hazards::Transitions;
use super::instruction::{Instruction, RegSet};

pub(super) struct Stretch {
    /// All that it reads or writes.
    pub registers: RegSet,
    /// Whether it waits for memory or synchronises.
    pub is_eventful: bool,
    /// There is none if some rule needs to see what happens between its instructions.
    pub flow: Option<NetFlow>,
    pub transitions: Transitions,
}

impl Stretch {
    pub fn of(instructions: &[Instruction]) -> Stretch {
        let mut registers = RegSet::default();
        for inst in instructions {
            registers |= &inst.reads;
            registers |= &inst.writes;
        }
        let is_skimmed = instructions.len() > 1 && !instructions.iter().rev().skip(1).any(|inst| inst.is_counted);
        Stretch {
            registers,
            is_eventful: instructions.iter().any(|inst| inst.wait.is_some() || inst.role.synchronises),
            flow: is_skimmed.then(|| NetFlow::of(instructions)).flatten(),
            transitions: Transitions::default(),
        }
    }
}
