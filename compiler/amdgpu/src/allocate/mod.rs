//! Register allocation, for one bank at a time.
//!
//! VGPRs and AGPRs are allocated on the control flow of lanes, and SGPRs on that of the wave. Each is an ordinary graph,
//! and a [`Budget`] says all that sets a bank apart, so one allocator serves all three.
//!
//! It walks the blocks in order, keeping the state of the register file. A value gets a register when it is defined,
//! guided by [`hints`]. It moves if a tuple needs the room, and when none is left the value with the furthest next
//! use is dropped. Being in SSA form, a dropped value needs only one store, right after its definition; constants
//! need none. Copies on the edges then reconcile each block's final state with its successor's first.

mod check;
mod edges;
mod file;
mod hints;
mod live_set;
mod liveness;
mod parallel;
mod slots;
mod walk;

pub use liveness::{Liveness, NEVER};

use crate::mir::{Bank, Function, Location};
use crate::reg_set::RegSet;

/// The registers that an allocation may use.
#[derive(Clone, Copy)]
pub struct Budget {
    pub bank: Bank,
    pub usable: RegSet,
    /// The usable ones that cost no occupancy. The others are taken only to avoid a spill.
    pub cheap: RegSet,
    /// Two that hold no value, so that copies on an edge always have a temporary.
    pub spare: RegSet,
    /// Those that calls leave alone.
    pub preserved: RegSet,
    /// The greatest alignment that a tuple needs.
    pub max_align: u16,
    pub can_swap: bool,
    /// Whether two instructions can issue together, if one writes an even register and the other an odd one.
    pub dual_issues: bool,
}

impl Budget {
    pub fn align(&self, width: u16) -> u16 {
        width.next_power_of_two().min(self.max_align)
    }

    fn is_aligned(&self, base: u16, width: u16) -> bool {
        base & (self.align(width) - 1) == 0
    }
}

/// What an allocation took.
#[derive(Clone, Copy, Default)]
pub struct Allocation {
    pub regs: RegSet,
    pub slots: u32,
}

/// What the walk decided, beyond the registers that it wrote into the instructions.
#[derive(Default)]
struct Decisions {
    /// The register file at the start of each block, and at its end.
    entries: Vec<file::Snapshot>,
    exits: Vec<file::Snapshot>,
    assignments: Vec<Assignment>,
    used: RegSet,
}

/// Where one value is kept.
#[derive(Clone, Copy, Default)]
struct Assignment {
    /// The register that it is defined in. A parameter has none if it is dead, or arrives in its slot.
    first_reg: Option<u16>,
    /// It can be made again, so it needs no slot.
    constant: Option<u32>,
    /// Until this position, its load is taken to be under way.
    arrival: u32,
    has_slot: bool,
    slot: u32,
}

impl Assignment {
    /// Where the value is when it is in no register.
    fn backing(&self) -> Location {
        self.constant.map_or(Location::Slot(self.slot), Location::Const)
    }

    fn param_location(&self) -> Option<Location> {
        self.first_reg.map(Location::Reg).or(self.has_slot.then_some(Location::Slot(self.slot)))
    }
}

#[derive(Default)]
pub struct Allocator {
    hints: hints::Hints,
    file: file::File,
    decisions: Decisions,
    mover: parallel::Mover,
}

impl Allocator {
    /// Gives every value of the bank a register, and removes its block parameters.
    pub fn allocate(&mut self, func: &mut Function, liveness: &Liveness, budget: &Budget) -> Allocation {
        let Self { hints, file, decisions, mover } = self;
        hints.compute(func, liveness, budget.bank);
        walk::assign(func, liveness, hints, budget, file, decisions);
        let slots = slots::place_spills(func, liveness, budget.bank, decisions);
        edges::reconcile(func, liveness, budget, file, decisions, mover);
        if cfg!(debug_assertions) {
            check::check(func, budget, decisions);
        }
        edges::hoist_copies(func, liveness, budget.bank, decisions);
        edges::remove_params(func, budget.bank);
        Allocation { regs: decisions.used, slots }
    }
}
