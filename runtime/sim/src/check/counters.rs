//! A wave's unfinished memory operations, and the registers that they have yet to write.
//!
//! An operation joins its counter's queue, and a wait retires only what the ISA guarantees: the oldest of those that
//! return in order, and the others once the count is zero.
//!
//! Each rule gives the name under which LLVM's `SIInsertWaitcnts.cpp` has it.

use std::collections::VecDeque;
use std::ops::Range;

use wavejit_isa::Opcode::*;
use wavejit_isa::{Counter, Feature, Flag, Format, Generation, Reg, Target, Wait};

use super::findings::{Verdict, Violation};
use super::instruction::{Code, InstId, Instruction, RegSet, Unit, scalar_bits};
use crate::engine::locate::{LaneAccess, Space};
use crate::report::Kind;

/// Operations that finish in order among themselves. Scalar ones do not even do that.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum OpClass {
    #[default]
    Lds,
    /// With the atomics that return a value.
    Load,
    Store,
    Scalar,
}

impl OpClass {
    pub fn of_vector_memory(has_result: bool) -> OpClass {
        if has_result { OpClass::Load } else { OpClass::Store }
    }

    fn counter(self) -> Counter {
        [Counter::Lds, Counter::Load, Counter::Store, Counter::Scalar][self as usize]
    }
}

/// For each [`OpClass`], a point in one wave's count of memory operations.
pub(super) type Times = [u32; 4];

#[derive(Clone, Copy)]
struct Operation {
    time: u32,
    inst: InstId,
    /// `None` if it only adds to the count, and nothing depends on it.
    class: Option<OpClass>,
    has_result: bool,
}

pub(super) struct Counters {
    target: Target,
    /// The number of the latest operation.
    pub now: u32,
    queues: [VecDeque<Operation>; Counter::ALL.len()],
    /// What the queued operations have yet to write, unless there is nothing.
    results: Option<RegSet>,
    /// Some register may be the result of two of them.
    results_overlap: bool,
    /// A scalar load was under way when `vcc` was last written, or has been since.
    stale_vccz: Option<InstId>,
    /// The time of each load into LDS that may be unfinished, and some bytes that it writes.
    arriving: Vec<(u32, Range<usize>)>,
}

impl Counters {
    pub fn new(target: Target) -> Counters {
        let (now, queues, results, results_overlap, stale_vccz, arriving) = Default::default();
        Counters { target, now, queues, results, results_overlap, stale_vccz, arriving }
    }

    fn unfinished(&self) -> impl Iterator<Item = (OpClass, &Operation)> {
        let queues = self.queues[..Counter::Export as usize].iter();
        queues.flatten().filter_map(|operation| Some((operation.class?, operation)))
    }

    /// Up to when each class's operations have all finished.
    pub fn finished(&self) -> Times {
        let mut times = [self.now; 4];
        for (class, operation) in self.unfinished() {
            times[class as usize] = times[class as usize].min(operation.time - 1);
        }
        times
    }

    /// Whether only waits need [`before`](Self::before), among instructions that keep to `registers`.
    pub fn ignores(&self, registers: &RegSet) -> bool {
        self.target.supports(Feature::BackOffBarrier)
            && self.results.as_ref().is_none_or(|results| !results.meets(registers))
    }

    #[inline]
    pub fn before(&mut self, code: &Code<'_>, inst: &Instruction) -> Verdict {
        if let Some(wait) = inst.wait {
            self.wait(code, wait);
            return Ok(());
        }
        if self.results.as_ref().is_some_and(|results| results.meets(&inst.reads) | results.meets(&inst.writes)) {
            self.check_results(code, inst)?;
        }
        if self.target.supports(Feature::BackOffBarrier) { Ok(()) } else { self.check_older_rules(code, inst) }
    }

    /// `counterOutOfOrder`.
    fn wait(&mut self, code: &Code<'_>, wait: Wait) {
        for (count, queue) in Counter::ALL.map(|counter| wait.get(counter)).into_iter().zip(&mut self.queues) {
            let Some(count) = count.map(usize::from).filter(|&count| queue.len() > count) else { continue };
            let in_order = |operation: &Operation| count == 0 || operation.class != Some(OpClass::Scalar);
            for _ in count..queue.iter().filter(|operation| in_order(operation)).count() {
                let oldest =
                    queue.pop_front_if(|it| in_order(it)).or_else(|| queue.remove(queue.iter().position(in_order)?));
                if let (Some(Operation { inst, class: Some(_), has_result: true, .. }), Some(results)) =
                    (oldest, &mut self.results)
                {
                    *results -= &code[inst].writes;
                }
            }
        }
        if self.results_overlap {
            self.gather_results(code);
        }
        self.results.take_if(|results| results.is_empty());
    }

    fn gather_results(&mut self, code: &Code<'_>) {
        let (mut results, mut overlap) = (RegSet::default(), false);
        for (_, operation) in self.unfinished().filter(|(_, operation)| operation.has_result) {
            overlap |= results.meets(&code[operation.inst].writes);
            results |= &code[operation.inst].writes;
        }
        (self.results, self.results_overlap) = (Some(results), overlap);
    }

    /// Which loads may overwrite an earlier one's result is the feature `vmem-write-vgpr-in-order`.
    fn check_results(&self, code: &Code<'_>, inst: &Instruction) -> Verdict {
        for (class, operation) in self.unfinished() {
            let result = &code[operation.inst].writes;
            let lands_later = match class {
                OpClass::Lds => inst.unit == Unit::Ds,
                OpClass::Load => inst.unit == Unit::Vmem && self.target.supports(Feature::VmemWritesInOrder),
                OpClass::Store | OpClass::Scalar => false,
            };
            let (used, verb) = match (result.meets(&inst.reads), result.meets(&inst.writes) && !lands_later) {
                (true, _) => (&inst.reads, "read"),
                (_, true) => (&inst.writes, "overwritten"),
                _ => continue,
            };
            let register = result.name_shared(used, &code.setup);
            let message = format!("{register} is {verb} before the wait for the instruction that loads it");
            let label = format!("loads it; {} would do", self.sufficient_wait(class, operation.time));
            return Err(Violation::new(Kind::Wait, message).after(operation.inst, label));
        }
        Ok(())
    }

    /// The weakest wait for an operation, as assembly spells it.
    fn sufficient_wait(&self, class: OpClass, time: u32) -> String {
        let counter = self.target.counter(class.counter());
        let counts = |later: &&Operation| later.time > time && later.class != Some(OpClass::Scalar);
        let later = self.queues[counter as usize].iter().filter(counts).count() as u8;
        let count = if class == OpClass::Scalar { 0 } else { later.min(self.target.counter_max(counter) - 1) };
        let insts = Wait::NONE.with(counter, count).insts(self.target);
        insts.map(|inst| format!("`{}`", inst.display(self.target))).collect()
    }

    /// The rules of the processors before gfx90a.
    ///
    /// In order: `hasBackOffBarrier`, `hasReadVCCZBug` and `vmemWriteNeedsExpWaitcnt`.
    fn check_older_rules(&mut self, code: &Code<'_>, inst: &Instruction) -> Verdict {
        if inst.op() == SBarrier
            && let Some((_, operation)) = self.unfinished().find(|(class, _)| *class != OpClass::Scalar)
        {
            let message = "this processor needs a wait for all memory operations before a barrier";
            return Err(Violation::new(Kind::Wait, message).after(operation.inst, "is still under way"));
        }
        if self.target.supports(Feature::VcczBug) {
            if inst.writes.scalars & scalar_bits(Reg::VCC) != 0 {
                let load = self.unfinished().find(|(_, operation)| code[operation.inst].unit == Unit::Smem);
                self.stale_vccz = load.map(|(_, operation)| operation.inst);
            }
            if let (SCbranchVccz | SCbranchVccnz, Some(load)) = (inst.op(), self.stale_vccz) {
                let violation =
                    Violation::new(Kind::Hazard, "a branch tests vccz, which a scalar load may have left stale");
                return Err(violation.after(load, "must be waited for, and vcc written again"));
            }
        }
        let finished = || self.finished();
        for operation in &self.queues[Counter::Export as usize] {
            let data = code.regs(code[operation.inst].source(1));
            let class = OpClass::of_vector_memory(operation.has_result);
            if data.meets(&inst.writes) && operation.time > finished()[class as usize] {
                let register = data.name_shared(&inst.writes, &code.setup);
                let message = format!("{register} is overwritten before the wait for the instruction that stores it");
                return Err(Violation::new(Kind::Wait, message).after(operation.inst, "reads it late; wait for expcnt"));
            }
        }
        Ok(())
    }

    /// A load into LDS writes it when its data comes, and LDS instructions do not wait for that (`LDS DMA`). This follows
    /// [`issue`](Self::issue).
    pub fn check_arrivals(&mut self, inst: &Instruction, lane_accesses: &[LaneAccess<'_>]) -> Verdict {
        let in_lds = || lane_accesses.iter().filter(|lane_access| matches!(lane_access.space, Space::Lds));
        if !self.arriving.is_empty() {
            let finished = self.finished()[OpClass::Load as usize];
            self.arriving.retain(|&(time, _)| time > finished);
        }
        if inst.loads_to_lds() {
            self.arriving.extend(in_lds().map(|lane_access| (self.now, lane_access.range())));
            return Ok(());
        }
        for (time, bytes) in &self.arriving {
            if let Some(early) = in_lds().find(|early| early.offset < bytes.end && bytes.start < early.range().end)
                && let Some((class, load)) = self.unfinished().find(|(_, operation)| operation.time == *time)
            {
                let violation =
                    Violation::new(Kind::Wait, "LDS is accessed before the wait for the load that fills it");
                let label = format!("fills it; {} would do", self.sufficient_wait(class, *time));
                return Err(violation.in_lane(early.lane.into()).after(load.inst, label));
            }
        }
        Ok(())
    }

    pub fn issue(&mut self, code: &Code<'_>, inst: &Instruction, lane_accesses: &[LaneAccess<'_>]) {
        let (target, has_result) = (self.target, inst.has_result());
        if matches!(inst.op(), BufferWbinvl1 | BufferWbinvl1Vol | BufferGl0Inv | BufferGl1Inv | BufferInvl2 | BufferInv)
        {
            return;
        }
        self.now = self.now.saturating_add(1);
        let (time, mut overflowed) = (self.now, false);
        let mut join = |counter: Counter, class: Option<OpClass>| {
            let queue = &mut self.queues[target.counter(counter) as usize];
            queue.push_back(Operation { time, inst: inst.id, class, has_result });
            // A full counter holds the wave back until the oldest operation has finished.
            if queue.len() > usize::from(target.counter_max(counter)) + 1 {
                overflowed |= queue.pop_front().is_some_and(|oldest| oldest.has_result);
            }
        };
        let vector = OpClass::of_vector_memory(has_result || inst.loads_to_lds());
        match inst.unit {
            Unit::Vmem if inst.op() == GlobalInv => join(Counter::Load, None),
            Unit::Vmem if inst.op().info().format == Format::Flat => {
                let in_lds = lane_accesses.iter().filter(|lane_access| matches!(lane_access.space, Space::Lds)).count();
                let beyond_lds = in_lds < lane_accesses.len() || in_lds == 0;
                // Before gfx10, the counter of the memory that it does not reach falls early, out of order
                // (`hasFlatLgkmVMemCountInOrder`).
                for (class, reached) in [(OpClass::Lds, in_lds > 0), (vector, beyond_lds)] {
                    if reached || target.generation() >= Generation::Gfx10 {
                        join(class.counter(), reached.then_some(class));
                    }
                }
            }
            Unit::Vmem => {
                join(vector.counter(), Some(vector));
                if target.generation() == Generation::Gfx6 && inst.source(1).is_some() {
                    join(Counter::Export, None);
                }
            }
            Unit::Ds if !inst.is(Flag::Gws) => join(Counter::Lds, Some(OpClass::Lds)),
            _ => join(Counter::Scalar, Some(OpClass::Scalar)),
        }
        if inst.unit == Unit::Smem {
            self.stale_vccz = Some(inst.id);
        }
        if overflowed {
            self.gather_results(code);
        } else if has_result {
            let results = self.results.get_or_insert_default();
            // A flat load may be in two queues.
            self.results_overlap |= results.meets(&inst.writes) || inst.op().info().format == Format::Flat;
            *results |= &inst.writes;
        }
    }
}
