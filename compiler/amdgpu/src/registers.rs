//! Which registers a function may use.

use std::ops::Range;

use wavejit_isa::{Feature, Opcode, Reg, Target};

use crate::abi::{
    FRAME_POINTER, SCRATCH_DESCRIPTOR, SPARE_IN_FUNCTIONS, STACK_POINTER, preserved_sgprs, preserved_vgprs,
};
use crate::allocate::Budget;
use crate::mir::Bank;
use crate::reg_set::RegSet;

/// The SIMDs that share a workgroup's waves.
const SIMDS: u32 = 4;
const ENOUGH_FOR_ANY_INSTRUCTION: u32 = 64;

/// The vector registers of one function.
pub struct VectorFile {
    target: Target,
    /// As many as leave room for a whole workgroup.
    all: RegSet,
    /// Those that could hold spilled scalars.
    lasting: RegSet,
    /// How many AGPRs a wave can have beside all of those, where they share one file.
    agprs: u16,
    has_calls: bool,
}

impl VectorFile {
    pub fn new(target: Target, max_group_size: u32, min_waves: u32, has_calls: bool) -> Self {
        // A wish for occupancy gives way where the operands of one instruction might not fit.
        let wished = min_waves.min(target.waves_for_vgprs(ENOUGH_FOR_ANY_INSTRUCTION));
        let waves = max_group_size.div_ceil(target.wave_size()).div_ceil(SIMDS).max(wished);
        let all = RegSet::range(0..target.vgprs_for_waves(waves) as u16);
        let is_shared = target.supports(Feature::UnifiedVgprs) && !has_calls;
        let agprs = if is_shared && waves == 1 { all.end() } else { 0 };
        Self { target, all, lasting: if has_calls { all & preserved_vgprs() } else { all }, agprs, has_calls }
    }

    /// The budget for code that needs `pressure` registers at once, if some more can be `set_aside`.
    pub fn budget(&self, pressure: u32, set_aside: u32) -> Option<Budget> {
        let aside = self.lasting.highest(set_aside);
        let budget = Budget {
            preserved: preserved_vgprs(),
            can_swap: self.target.has(Opcode::VSwapB32),
            dual_issues: self.target.supports(Feature::DualIssue) && self.target.wave_size() == 32,
            ..self.budget_from(Bank::Vector, self.all - aside, pressure)
        };
        (aside.len() == set_aside && budget.usable.len() >= 40).then_some(budget)
    }

    /// How many AGPRs can hold values beside all the VGPRs, where they share one file.
    pub fn shared_agprs(&self) -> usize {
        if self.agprs > 0 { self.accumulator_budget(0).usable.len() as usize } else { 0 }
    }

    pub fn accumulator_budget(&self, pressure: u32) -> Budget {
        self.budget_from(Bank::Accumulator, self.all, pressure)
    }

    fn budget_from(&self, bank: Bank, regs: RegSet, pressure: u32) -> Budget {
        let (target, usable) = (self.target, regs - regs.highest(2));
        let harmless = RegSet::range(0..target.vgprs_for_waves(target.waves_for_vgprs(pressure)) as u16);
        Budget {
            bank,
            usable,
            cheap: if self.has_calls { usable } else { usable & harmless },
            spare: regs.highest(2),
            preserved: RegSet::EMPTY,
            max_align: if target.supports(Feature::AlignedVgprs) { 2 } else { 1 },
            can_swap: false,
            dual_issues: false,
        }
    }

    /// AGPRs past those that are `used`, for as many of the spilled VGPRs as fit.
    pub fn slot_agprs(&self, used: RegSet, slots: u32) -> Range<u16> {
        used.end()..used.end() + slots.min(self.agprs.saturating_sub(used.end()).into()) as u16
    }

    /// Adds a register that lasts through calls to those that are `used`.
    pub fn take_set_aside(&self, used: &mut RegSet) -> u16 {
        let reg = (self.lasting - *used).first().expect("a register was set aside");
        used.insert(reg);
        reg
    }

    /// The same for so many aligned pairs.
    pub fn take_pairs(&self, used: &mut RegSet, count: u32) -> Vec<u16> {
        let pairs = (self.lasting - *used).runs(2, 2).iter().take(count as usize);
        let regs = Vec::from_iter(pairs.flat_map(|first| [first, first + 1]));
        regs.iter().for_each(|&reg| used.insert(reg));
        regs
    }

    /// Registers that are not `used`, for the spilled scalars.
    pub fn lane_vgprs(&self, used: RegSet, count: u32) -> Option<Vec<u16>> {
        Some((self.lasting - used).iter().take(count as usize).collect::<Vec<_>>())
            .filter(|found| found.len() == count as usize)
    }
}

/// The scalar registers that have one job throughout a function.
pub fn reserved_sgprs(has_scratch_descriptor: bool, has_stack_pointer: bool) -> RegSet {
    let when = |holds: bool, reg: Reg| if holds { RegSet::of(reg) } else { RegSet::EMPTY };
    when(has_scratch_descriptor, SCRATCH_DESCRIPTOR)
        | when(has_stack_pointer, STACK_POINTER)
        | when(has_stack_pointer, FRAME_POINTER)
}

pub fn scalar_budget(target: Target, is_kernel: bool, reserved: RegSet) -> Budget {
    let all = RegSet::range(0..target.addressable_sgprs() as u16);
    let spare = if is_kernel { all.highest(2) } else { RegSet::of(SPARE_IN_FUNCTIONS) };
    let usable = all - reserved - spare;
    Budget {
        bank: Bank::Scalar,
        usable,
        cheap: usable,
        spare,
        preserved: preserved_sgprs(),
        max_align: 4,
        can_swap: false,
        dual_issues: false,
    }
}

/// A pair that holds no value. For a kernel it is the lowest, so that using it costs least.
pub fn spare_pair(budget: &Budget, used: RegSet, is_kernel: bool) -> Reg {
    let free = if is_kernel { (budget.usable - used) | budget.spare } else { budget.spare };
    Reg::sgprs(free.runs(2, 2).first().expect("the spare registers are a pair"), 2)
}
