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

mod counters;
mod defined;
mod findings;
mod hazards;
mod instruction;
mod limits;
mod race;
mod shuffle;
mod stretch;
mod trace;

use std::rc::Rc;

pub use trace::Trace;

use self::counters::Counters;
use self::defined::{Shadows, UnknownBytes};
use self::findings::{Breach, Findings, Verdict};
use self::hazards::Hazards;
use self::instruction::{Code, InstId};
use self::limits::Limits;
use self::race::Races;
use self::shuffle::Shuffle;
use self::stretch::Stretch;
use self::trace::Tracer;
use crate::dispatch::{Dispatch, WaveId};
use crate::engine::locate::Touch;
use crate::engine::{Registers, Slot};
use crate::fault::{Fault, Problem};
use crate::memory::MemoryError;
use crate::observer::{Meeting, Observer, Step, Subject};
use crate::report::{Finding, Kind};
use crate::{Stats, schedule};

/// A loop that runs off a buffer reads zeros from there on, and may never end.
const MOST_FAULTS: u32 = 1 << 16;

/// Runs a launch, and returns all that it did wrong.
pub(crate) fn run(dispatch: &Dispatch<'_>) -> Result<(Stats, Vec<Finding>), MemoryError> {
    let code = Code::new(dispatch);
    let mut checker = Checker {
        dispatch,
        findings: Findings::new(dispatch),
        limits: Limits::new(dispatch, code.target),
        code,
        stretches: Vec::new(),
        races: Races::new(dispatch),
        shuffle: Shuffle::new(dispatch.options.seed),
        current: InstId::default(),
        exec: 0,
        faults: 0,
    };
    let outcome = schedule::observe(dispatch, &mut checker)?;
    checker.races.finish(&checker.code, &mut checker.findings);
    Ok((outcome.stats, checker.findings.finish(outcome.fault)))
}

struct Checker<'a> {
    dispatch: &'a Dispatch<'a>,
    code: Code<'a>,
    /// By their first instructions.
    stretches: Vec<Option<Box<Stretch>>>,
    findings: Findings<'a>,
    limits: Limits,
    races: Races<'a>,
    shuffle: Shuffle,
    /// The instruction that is being executed, and the lanes that were active before it.
    current: InstId,
    exec: u64,
    faults: u32,
}

struct Group {
    lds: UnknownBytes,
    order: race::Group,
    /// The last wave to reach the barrier, and where.
    arrival: Option<(WaveId, InstId)>,
}

struct Wave {
    counters: Counters,
    hazards: Rc<Hazards>,
    shadows: Shadows,
    order: race::Wave,
    tracer: Option<Tracer>,
    /// The lanes that have a work-item.
    lanes: u64,
}

impl Checker<'_> {
    /// The first of `steps`, whose instructions follow one another.
    #[inline]
    fn find(&mut self, wave: WaveId, steps: &[Step]) -> InstId {
        self.code.find(&steps[0]).unwrap_or_else(|| self.learn(wave, steps))
    }

    #[cold]
    fn learn(&mut self, wave: WaveId, steps: &[Step]) -> InstId {
        let first = InstId(self.stretches.len() as u32);
        for step in steps {
            self.current = self.code.add(step);
            let verdict = self.limits.admit(&self.code[self.current]);
            self.report(wave, verdict);
        }
        self.stretches.push(Some(Box::new(Stretch::of(self.code.range(first, steps.len())))));
        self.stretches.resize_with(first.0 as usize + steps.len(), || None);
        first
    }

    /// Applies the rules that do not depend on values.
    #[inline]
    fn pass(&mut self, id: WaveId, wave: &mut Wave, first: InstId, count: usize) {
        let Self { code, stretches, findings, races, .. } = self;
        let stretch = stretches[first.0 as usize].as_mut().expect("it has been learnt");
        let instructions = code.range(first, count);
        for leg in &stretch.legs {
            let watched = if wave.counters.ignores(&leg.registers) { &leg.event } else { &leg.range };
            for inst in &instructions[watched.clone()] {
                if let Err(breach) = wave.counters.before(code, inst) {
                    findings.add_breach(code, id, inst.id, *breach);
                }
                if inst.role.synchronises {
                    races.synchronise(&mut wave.order, &inst.role, &wave.counters);
                }
            }
        }
        for (at, breach) in stretch.transitions.pass(&mut wave.hazards, code, instructions) {
            findings.add_breach(code, id, at, breach);
        }
        self.current = InstId(first.0 + count as u32 - 1);
    }

    #[inline]
    fn report(&mut self, wave: WaveId, verdict: Verdict) {
        if let Err(breach) = verdict {
            self.findings.add_breach(&self.code, wave, self.current, *breach);
        }
    }
}

impl Observer for Checker<'_> {
    const SKIMS: bool = true;

    type Group = Group;
    type Wave = Wave;

    fn group_started(&mut self, _: u64) -> Group {
        let lds = UnknownBytes::new(self.dispatch.limits.lds_bytes as usize);
        Group { lds, order: self.races.start_group(), arrival: None }
    }

    fn wave_started(&mut self, id: WaveId, regs: &Registers, _: &mut Group) -> Wave {
        Wave {
            counters: Counters::new(self.code.target),
            hazards: Rc::default(),
            shadows: Shadows::at_entry(self.dispatch),
            order: race::Wave::new(id),
            tracer: Tracer::of_wave(self.dispatch, id),
            lanes: regs.lane_mask(Slot::EXEC),
        }
    }

    fn wave_ended(&mut self, who: Subject<'_, Self>) {
        // A barrier that the wave misses is one finding, not also a race on all that the wave wrote.
        who.wave.order.leave(&mut who.group.order);
    }

    fn group_ended(&mut self, group: Group) {
        self.races.end_group(group.order, &self.code, &mut self.findings);
    }

    fn skims(&mut self, who: Subject<'_, Self>, steps: &[Step]) -> bool {
        let Subject { id, regs, wave, .. } = who;
        let first = self.find(id, steps);
        self.exec = regs.lane_mask(Slot::EXEC);
        let flow = self.stretches[first.0 as usize].as_ref().and_then(|stretch| stretch.flow.as_ref());
        let skims = wave.tracer.is_none() && flow.is_some_and(|flow| wave.shadows.skim(flow, self.exec));
        if skims {
            self.pass(id, wave, first, steps.len());
        }
        skims
    }

    fn before(&mut self, who: Subject<'_, Self>, step: &Step) {
        let Subject { id, regs, wave, .. } = who;
        let inst = self.find(id, std::slice::from_ref(step));
        self.exec = regs.lane_mask(Slot::EXEC);
        if let Some(tracer) = &mut wave.tracer {
            tracer.before(regs);
        }
        self.pass(id, wave, inst, 1);
        let verdict = wave.shadows.before(self.dispatch, &self.code[inst], regs, self.exec);
        self.report(id, verdict);
    }

    fn after(&mut self, who: Subject<'_, Self>, _: &Step, touches: &[Touch<'_>]) {
        let Subject { id, regs, wave, group, .. } = who;
        let inst = &self.code[self.current];
        if let Some(tracer) = &wave.tracer {
            tracer.after(self.dispatch, inst, regs);
        }
        if !inst.is_counted {
            return;
        }
        wave.counters.issue(&self.code, inst, touches);
        if inst.op().info().access.is_some() {
            let visit = race::Visit { code: &self.code, inst, counters: &wave.counters, regs, touches };
            self.races.access(&visit, &mut wave.order, &group.order, &mut self.findings);
            let verdicts = [
                wave.shadows.transfer(self.dispatch, inst, self.exec, touches, &mut group.lds),
                self.limits.access(self.dispatch, inst, touches),
            ];
            for verdict in verdicts {
                self.report(id, verdict);
            }
        }
    }

    fn survives(&mut self, who: Subject<'_, Self>, _: &Step, fault: &Fault) -> bool {
        use Problem::{LdsLimit, Misaligned, Outside, ReadOnly};
        self.faults += 1;
        let is_access = matches!(fault.problem, Outside { .. } | ReadOnly { .. } | Misaligned { .. } | LdsLimit(_));
        if !is_access || self.faults > MOST_FAULTS {
            return false;
        }
        self.findings.add_fault(&self.code[self.current], who.id, fault);
        true
    }

    fn met(&mut self, who: Subject<'_, Self>, meeting: Meeting) {
        let Subject { id, regs, wave, group, .. } = who;
        match meeting {
            Meeting::ReachedBarrier => {
                group.arrival = Some((id, self.current));
                self.races.reach_barrier(&mut wave.order, &mut group.order, &wave.counters);
                let absent = wave.lanes & !regs.lane_mask(Slot::EXEC);
                if absent != 0 {
                    let message = "a barrier is reached by only some of a wave's work-items";
                    let breach = Breach::new(Kind::Deadlock, message).in_lane(absent.trailing_zeros());
                    self.report(id, Err(breach.labelled("has branched around the barrier")));
                }
            }
            Meeting::PassedBarrier => wave.order.pass_barrier(&group.order),
            Meeting::ReachedGws { resource, .. } => {
                self.races.reach_gws(&mut wave.order, &self.code[self.current], resource, &wave.counters);
            }
            Meeting::PassedGws { resource } => self.races.pass_gws(&mut wave.order, resource),
        }
    }

    fn barrier_opened(&mut self, group: &mut Group, ended: usize) {
        group.order.open_barrier();
        if let Some((wave, at)) = group.arrival.filter(|_| ended > 0) {
            let message = format!("a barrier is never reached by {ended} of the workgroup's waves, which have ended");
            self.findings.add_breach(
                &self.code,
                wave,
                at,
                *Breach::new(Kind::Deadlock, message).labelled("waits here"),
            );
        }
    }

    fn residents(&self) -> usize {
        self.shuffle.residents
    }

    fn pick(&mut self, choices: usize) -> usize {
        self.shuffle.below(choices)
    }

    fn slice(&mut self) -> u64 {
        self.shuffle.slice()
    }
}
