//! Counts what each instruction does: how often, on how many lanes, and how well its accesses fit the hardware.

use std::ops::AddAssign;

use wavejit_isa::Flag;

use crate::dispatch::{Dispatch, WaveId};
use crate::engine::locate::{Space, Touch};
use crate::engine::{LANES, Registers, Slot};
use crate::memory::MemoryError;
use crate::observer::{Observer, Step, Subject};
use crate::report::Location;
use crate::schedule::{self, Outcome};
use crate::translate::is_counted;

/// The bytes that global memory moves at a time.
const LINE: usize = 64;
/// LDS serves one dword from each bank at a time, to 32 lanes.
const BANKS: usize = 32;

/// Sums over all executions of some instructions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// As in [`Stats::wave_instructions`](crate::Stats::wave_instructions).
    pub instructions: u64,
    /// The lanes of vector instructions, active or not.
    pub lanes: u64,
    pub active_lanes: u64,
    /// The 64-byte lines of global memory that vector accesses touched.
    pub lines: u64,
    /// The fewest that would hold the same bytes.
    pub fewest_lines: u64,
    /// The turns that LDS took, given its bank conflicts.
    pub lds_passes: u64,
    /// The fewest that could serve the same dwords.
    pub fewest_lds_passes: u64,
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Counts) {
        self.instructions += other.instructions;
        self.lanes += other.lanes;
        self.active_lanes += other.active_lanes;
        self.lines += other.lines;
        self.fewest_lines += other.fewest_lines;
        self.lds_passes += other.lds_passes;
        self.fewest_lds_passes += other.fewest_lds_passes;
    }
}

/// Each instruction that a launch executed, by rising address.
pub type Profile = Vec<(Location, Counts)>;

pub(crate) fn run(dispatch: &Dispatch<'_>) -> Result<(Outcome, Profile), MemoryError> {
    let mut profiler = Profiler { wave_size: dispatch.limits.wave_size.into(), steps: Vec::new(), units: Vec::new() };
    let outcome = schedule::observe(dispatch, &mut profiler)?;
    profiler.steps.retain(|(_, counts)| counts.instructions > 0);
    // An instruction is translated once for each mode that it runs in.
    profiler.steps.sort_by_key(|&(pc, _)| pc);
    let merged = profiler.steps.chunk_by(|a, b| a.0 == b.0).map(|alike| {
        let mut sum = Counts::default();
        alike.iter().for_each(|&(_, counts)| sum += counts);
        (dispatch.location(alike[0].0), sum)
    });
    Ok((outcome, merged.collect()))
}

struct Profiler {
    wave_size: u64,
    /// By step number, with the address.
    steps: Vec<(u64, Counts)>,
    /// Working memory for `distinct`.
    units: Vec<u64>,
}

impl Profiler {
    /// The different pieces of `unit` bytes that some accesses touch, given where each starts, in rising order.
    fn distinct<'t>(&mut self, touches: impl Iterator<Item = (u64, &'t Touch<'t>)>, unit: u64) -> &[u64] {
        self.units.clear();
        for (start, touch) in touches {
            self.units.extend(start / unit..(start + touch.range().len() as u64).div_ceil(unit));
        }
        self.units.sort_unstable();
        self.units.dedup();
        &self.units
    }

    fn measure(&mut self, touches: &[Touch<'_>]) -> Counts {
        let mut counts = Counts::default();
        let global = touches.iter().filter_map(|touch| match touch.space {
            Space::Global(region) => Some((region.address + touch.offset as u64, touch)),
            _ => None,
        });
        let size = touches[0].bytes.min(4).into();
        counts.fewest_lines = (self.distinct(global.clone(), size).len() * size as usize).div_ceil(LINE) as u64;
        counts.lines = self.distinct(global, LINE as u64).len() as u64;

        let together = |touch: &Touch<'_>| (touch.part, usize::from(touch.lane) / LANES);
        for served in touches.chunk_by(|a, b| together(a) == together(b)) {
            let in_lds = served.iter().filter(|touch| matches!(touch.space, Space::Lds));
            let (dwords, mut by_bank) =
                (self.distinct(in_lds.map(|touch| (touch.offset as u64, touch)), 4), [0; BANKS]);
            dwords.iter().for_each(|&dword| by_bank[dword as usize % BANKS] += 1);
            counts.fewest_lds_passes += dwords.len().div_ceil(BANKS) as u64;
            counts.lds_passes += by_bank.into_iter().fold(0, u64::max);
        }
        counts
    }
}

impl Observer for Profiler {
    type Group = ();
    type Wave = ();

    fn group_started(&mut self, _: u64) {}
    fn wave_started(&mut self, _: WaveId, _: &Registers, _: &mut ()) {}

    fn before(&mut self, who: Subject<'_, Self>, step: &Step) {
        let op = step.decoded.inst.op;
        self.steps.resize(self.steps.len().max(step.number + 1), Default::default());
        let (pc, counts) = &mut self.steps[step.number];
        *pc = who.pc;
        counts.instructions += u64::from(is_counted(op));
        if op.is(Flag::ReadsExec) && !op.info().format.is_salu() {
            counts.lanes += self.wave_size;
            counts.active_lanes += u64::from(who.regs.lane_mask(Slot::EXEC).count_ones());
        }
    }

    fn after(&mut self, _: Subject<'_, Self>, step: &Step, touches: &[Touch<'_>]) {
        if !touches.is_empty() && step.decoded.inst.op.is(Flag::ReadsExec) {
            let counts = self.measure(touches);
            self.steps[step.number].1 += counts;
        }
    }
}
