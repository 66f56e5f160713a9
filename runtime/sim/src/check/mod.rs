//! The checker: finds the mistakes that a run which gives the right answer would hide.
//!
//! It watches each instruction of a launch, on one thread, in an order that the seed decides. Loads and stores
//! take effect at once, as in any other launch, so each part works out what the hardware would *not* have promised:
//!
//! - `counters`: which memory operations a wave has waited for.
//! - `hazards`: which instructions are too close together.
//! - `defined`: which bits nothing has written.
//! - `race`: which accesses of other waves a wave is sure to come after.
//!
//! The machine's rules are written from AMD's and LLVM's documents, and share no code with wavejit's compiler: a
//! mistake that both made would go unseen.

mod block;
mod counters;
mod defined;
mod findings;
mod grants;
mod hazards;
mod instruction;
mod interleaving;
mod limits;
mod race;
mod rerun;
mod trace;
mod writes;

use std::cell::RefCell;
use std::rc::Rc;

use self::block::BlockSummary;
use self::counters::Counters;
use self::defined::{Shadows, UnknownBytes};
use self::findings::{Findings, Verdict, Violation};
use self::grants::Grants;
use self::hazards::Hazards;
use self::instruction::{Code, InstId};
use self::interleaving::Interleaving;
use self::limits::Limits;
use self::race::{Races, Suspects};
pub(crate) use self::rerun::Rerun;
use self::trace::Tracer;
pub(crate) use self::writes::Writes;
use crate::dispatch::{Dispatch, WaveId};
use crate::engine::locate::LaneAccess;
use crate::engine::{Registers, Slot};
use crate::fault::{Fault, Problem};
use crate::lock;
use crate::memory::{Journal, MemoryError};
use crate::observer::{Observer, Step, SyncEvent, WaveContext};
use crate::outcome::Stats;
use crate::profile::Profiler;
use crate::report::{Finding, Kind};
use crate::schedule::{self, Outcome};

/// A loop that runs off a buffer reads zeros from there on, and may never end.
const MOST_FAULTS: u32 = 1 << 16;

/// Runs a launch, and returns all that it did wrong. If it has run to its end, `look_closer` may run it again.
pub(crate) fn run(
    dispatch: &Dispatch<'_>,
    profiler: Option<&mut Profiler>,
    look_closer: impl FnOnce(&Rerun<'_>, &mut Vec<Finding>),
) -> Result<(Stats, Vec<Finding>), MemoryError> {
    let (gws, journal) = (*lock(&dispatch.device.gws), Rc::<RefCell<Journal>>::default());
    let mut checker = Checker { journal: Some(journal.clone()), ..Checker::new(dispatch) };
    let Outcome { stats, fault } = schedule::observe(dispatch, &mut checker, None, profiler)?;
    let (Checker { code, races, mut findings, .. }, mut journal) = (checker, journal.take());
    races.note_touched(&mut journal);
    dispatch.options.footprint.iter().for_each(|place| _ = place.set(races.footprint(&code)));
    races.finish(&code, &mut findings);

    let (suspects, has_ended) = (std::mem::take(&mut findings.suspects), fault.is_none());
    let mut findings = findings.finish(fault);
    if has_ended {
        let rerun = Rerun { dispatch, journal, gws, stats };
        if suspects.are_doubtful() && are_unused(&rerun, &suspects).unwrap_or(false) {
            findings.retain(|finding| finding.kind != Kind::Race);
        }
        look_closer(&rerun, &mut findings);
    }
    Ok((stats, findings))
}

/// The same with no second run.
pub(crate) fn once(dispatch: &Dispatch<'_>) -> Result<Vec<Finding>, MemoryError> {
    Checker::new(dispatch).run()
}

/// Whether nothing would depend on the values of racing loads, were they uninitialised.
fn are_unused(rerun: &Rerun<'_>, suspects: &Suspects) -> Option<bool> {
    let (device, options) = (rerun.device(), rerun.options());
    let dispatch = Dispatch::read(&device, rerun.memory()?, rerun.dispatch.origin, &options).ok()?;
    let findings = Checker { poisoned: Some(suspects), ..Checker::new(&dispatch) }.run().ok()?;
    Some(findings.iter().all(|finding| matches!(finding.kind, Kind::Race | Kind::Wait | Kind::Hazard)))
}

struct Checker<'a> {
    dispatch: &'a Dispatch<'a>,
    code: Code<'a>,
    /// By their first instructions.
    blocks: Vec<Option<Box<BlockSummary>>>,
    findings: Findings<'a>,
    limits: Limits,
    races: Races<'a>,
    grants: Grants<'a>,
    journal: Option<Rc<RefCell<Journal>>>,
    /// The loads whose values count as uninitialised.
    poisoned: Option<&'a Suspects>,
    interleaving: Interleaving,
    /// The instruction that is being executed, and the lanes that were active before it.
    current: InstId,
    exec: u64,
    faults: u32,
}

struct CheckedGroup {
    lds: UnknownBytes,
    order: race::GroupOrder,
    /// The last wave to reach the barrier, and where.
    arrival: Option<(WaveId, InstId)>,
}

struct CheckedWave {
    counters: Counters,
    hazards: Rc<Hazards>,
    shadows: Shadows,
    order: race::WaveOrder,
    tracer: Option<Tracer>,
    /// The lanes that have a work-item.
    lanes: u64,
}

impl<'a> Checker<'a> {
    fn new(dispatch: &'a Dispatch<'a>) -> Self {
        let code = Code::new(dispatch);
        Checker {
            dispatch,
            findings: Findings::new(dispatch),
            limits: Limits::new(dispatch, code.target),
            code,
            blocks: Vec::new(),
            races: Races::new(dispatch),
            grants: Grants::new(dispatch),
            journal: None,
            poisoned: None,
            interleaving: Interleaving::new(dispatch.options.seed),
            current: InstId::default(),
            exec: 0,
            faults: 0,
        }
    }

    /// Leaves out the races that would wait for the end of the launch to be confirmed.
    fn run(mut self) -> Result<Vec<Finding>, MemoryError> {
        let outcome = schedule::observe(self.dispatch, &mut self, None, None)?;
        Ok(self.findings.finish(outcome.fault))
    }

    /// The first of `steps`, whose instructions follow one another.
    #[inline]
    fn find(&mut self, wave: WaveId, steps: &[Step]) -> InstId {
        self.code.find(&steps[0]).unwrap_or_else(|| self.learn(wave, steps))
    }

    #[cold]
    fn learn(&mut self, wave: WaveId, steps: &[Step]) -> InstId {
        let first = InstId(self.blocks.len() as u32);
        for step in steps {
            self.current = self.code.add(step);
            let verdict = self.limits.admit(&self.code[self.current]);
            self.report(wave, verdict);
        }
        self.blocks.push(Some(Box::new(BlockSummary::of(self.code.range(first, steps.len())))));
        self.blocks.resize_with(first.0 as usize + steps.len(), || None);
        first
    }

    /// Applies the rules that do not depend on values.
    #[inline]
    fn pass(&mut self, id: WaveId, wave: &mut CheckedWave, first: InstId, count: usize) {
        let Self { code, blocks, findings, races, .. } = self;
        let block = blocks[first.0 as usize].as_mut().expect("it has been learnt");
        let instructions = code.range(first, count);
        for segment in &block.segments {
            let watched = if wave.counters.ignores(&segment.registers) { &segment.event } else { &segment.range };
            for inst in &instructions[watched.clone()] {
                if let Err(violation) = wave.counters.before(code, inst) {
                    findings.add_violation(code, id, inst.id, *violation);
                }
                if inst.role.synchronises {
                    races.synchronise(&mut wave.order, &inst.role, &wave.counters);
                }
            }
        }
        let broken = |at, violation| findings.add_violation(code, id, at, violation);
        block.transitions.pass(&mut wave.hazards, code, instructions, broken);
        self.current = InstId(first.0 + count as u32 - 1);
    }

    #[inline]
    fn report(&mut self, wave: WaveId, verdict: Verdict) {
        if let Err(violation) = verdict {
            self.findings.add_violation(&self.code, wave, self.current, *violation);
        }
    }
}

impl Observer for Checker<'_> {
    const BY_BLOCK: bool = true;

    type GroupState = CheckedGroup;
    type WaveState = CheckedWave;

    fn group_started(&mut self, _: u64) -> CheckedGroup {
        let lds = UnknownBytes::new(self.dispatch.limits.lds_bytes as usize);
        CheckedGroup { lds, order: self.races.start_group(), arrival: None }
    }

    fn wave_started(&mut self, id: WaveId, regs: &Registers, _: &mut CheckedGroup) -> CheckedWave {
        CheckedWave {
            counters: Counters::new(self.code.target),
            hazards: Rc::default(),
            shadows: Shadows::at_entry(self.dispatch, self.poisoned.is_some()),
            order: race::WaveOrder::new(id),
            tracer: Tracer::of_wave(self.dispatch, id),
            lanes: regs.lane_mask(Slot::EXEC),
        }
    }

    fn wave_ended(&mut self, who: WaveContext<'_, Self>) {
        // A barrier that the wave misses is one finding, not also a race on all that the wave wrote.
        who.wave.order.leave(&mut who.group.order);
    }

    fn group_ended(&mut self, group: CheckedGroup) {
        self.races.end_group(group.order, &self.code, &mut self.findings);
    }

    fn before_block(&mut self, who: WaveContext<'_, Self>, steps: &[Step]) -> bool {
        let WaveContext { id, regs, wave, .. } = who;
        let first = self.find(id, steps);
        self.exec = regs.lane_mask(Slot::EXEC);
        let flow = self.blocks[first.0 as usize].as_ref().and_then(|block| block.flow.as_ref());
        let is_taken =
            wave.tracer.is_none() && flow.is_some_and(|flow| wave.shadows.before_block(first, flow, self.exec));
        if is_taken {
            self.pass(id, wave, first, steps.len());
        }
        is_taken
    }

    fn before(&mut self, who: WaveContext<'_, Self>, step: &Step) {
        let WaveContext { id, regs, wave, .. } = who;
        let inst = self.find(id, std::slice::from_ref(step));
        self.exec = regs.lane_mask(Slot::EXEC);
        if let Some(tracer) = &mut wave.tracer {
            tracer.before(regs);
        }
        self.pass(id, wave, inst, 1);
        let verdict = wave.shadows.before(self.dispatch, &self.code[inst], regs, self.exec);
        self.report(id, verdict);
    }

    fn after(&mut self, who: WaveContext<'_, Self>, _: &Step, lane_accesses: &[LaneAccess<'_>]) {
        let WaveContext { id, regs, wave, group, .. } = who;
        let inst = &self.code[self.current];
        if let Some(tracer) = &wave.tracer {
            tracer.after(self.dispatch, inst, regs);
        }
        if !inst.is_counted {
            return;
        }
        wave.counters.issue(&self.code, inst, lane_accesses);
        if inst.op().info().access.is_some() {
            let executed = race::MemoryInst { code: &self.code, inst, counters: &wave.counters, regs, lane_accesses };
            self.races.access(&executed, &mut wave.order, &group.order, &mut self.findings);
            let verdicts = [
                wave.shadows.transfer(self.dispatch, inst, self.exec, lane_accesses, &mut group.lds),
                self.limits.access(self.dispatch, inst, lane_accesses),
                wave.counters.check_arrivals(inst, lane_accesses),
                self.grants.admit(self.dispatch, inst, lane_accesses),
            ];
            if let Some(suspects) = self.poisoned.filter(|suspects| suspects.has_load(inst.pc)) {
                wave.shadows.poison(inst, lane_accesses, |reach| suspects.has_word(inst.pc, id.wave, reach));
            }
            for verdict in verdicts {
                self.report(id, verdict);
            }
        }
    }

    fn survives(&mut self, who: WaveContext<'_, Self>, _: &Step, fault: &Fault) -> bool {
        use Problem::{LdsLimit, Misaligned, Outside, ReadOnly};
        self.faults += 1;
        let is_access = matches!(fault.problem, Outside { .. } | ReadOnly { .. } | Misaligned { .. } | LdsLimit(_));
        if !is_access || self.faults > MOST_FAULTS {
            return false;
        }
        self.findings.add_fault(&self.code[self.current], who.id, fault);
        true
    }

    fn synchronised(&mut self, who: WaveContext<'_, Self>, event: SyncEvent) {
        let WaveContext { id, regs, wave, group, .. } = who;
        match event {
            SyncEvent::ReachedBarrier => {
                group.arrival = Some((id, self.current));
                self.races.reach_barrier(&mut wave.order, &mut group.order, &wave.counters);
                let absent = wave.lanes & !regs.lane_mask(Slot::EXEC);
                if absent != 0 {
                    let message = "a barrier is reached by only some of a wave's work-items";
                    let violation = Violation::new(Kind::Deadlock, message).in_lane(absent.trailing_zeros());
                    self.report(id, Err(violation.labelled("has branched around the barrier")));
                }
            }
            SyncEvent::PassedBarrier => wave.order.pass_barrier(&group.order),
            SyncEvent::ReachedGws { resource, .. } => {
                self.races.reach_gws(&mut wave.order, &self.code[self.current], resource, &wave.counters);
            }
            SyncEvent::PassedGws { resource } => self.races.pass_gws(&mut wave.order, resource),
        }
    }

    fn barrier_opened(&mut self, group: &mut CheckedGroup, ended: usize) {
        group.order.open_barrier();
        group.lds.survey();
        if let Some((wave, at)) = group.arrival.filter(|_| ended > 0) {
            let message = format!("a barrier is never reached by {ended} of the workgroup's waves, which have ended");
            self.findings.add_violation(
                &self.code,
                wave,
                at,
                *Violation::new(Kind::Deadlock, message).labelled("waits here"),
            );
        }
    }

    fn journal(&self) -> Option<Rc<RefCell<Journal>>> {
        self.journal.clone()
    }

    fn residents(&self) -> usize {
        self.interleaving.residents
    }

    fn pick(&mut self, choices: usize) -> usize {
        self.interleaving.below(choices)
    }

    fn slice(&mut self) -> u64 {
        self.interleaving.slice()
    }
}
