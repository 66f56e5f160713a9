//! Races as findings, and those that wait to see whether their word turns out to be a flag.

use rustc_hash::FxHashMap;

use super::order::MissingSync;
use super::shadow::{Mark, Record, Shadow};
use crate::check::findings::Findings;
use crate::check::instruction::{Code, InstId, Instruction};
use crate::dispatch::{Dispatch, WaveId};
use crate::fault::{Reach, Use};
use crate::report::{Finding, Kind};

/// How many words are kept as evidence against one pair of instructions.
const CANDIDATES: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct RacingAccess {
    pub wave: WaveId,
    pub lane: u8,
    pub inst: InstId,
}

impl RacingAccess {
    pub fn of(record: &Record, lane: u8) -> RacingAccess {
        RacingAccess { wave: WaveId { group: record.group.into(), wave: record.wave.into() }, lane, inst: record.inst }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Cause {
    Unordered(MissingSync),
    NarrowScope,
    ScalarCache,
    SameInstruction,
}

impl Cause {
    fn explanation(self) -> &'static str {
        match self {
            Cause::Unordered(MissingSync::Barrier) => "no barrier comes between them, nor a release and an acquire",
            Cause::Unordered(MissingSync::WaitBeforeBarrier) => {
                "a barrier comes between them, but the first was not waited for: the barrier needs a release fence"
            }
            Cause::Unordered(MissingSync::Invalidation) => {
                "they are in order, but the load may hit a stale line: it needs an acquire fence, which invalidates"
            }
            Cause::Unordered(MissingSync::Acquire) => {
                "the first was released, but not acquired: that takes a wide enough scope and, on the machine, \
                 a wait and a cache invalidation"
            }
            Cause::Unordered(MissingSync::Release) => {
                "workgroups are ordered only by a release and an acquire at agent scope, and none released the \
                 first: on the machine that takes a wait and, on some processors, a write-back"
            }
            Cause::NarrowScope => "both are atomic, but the scope of one does not include the other's work-item",
            Cause::ScalarCache => "the load goes through the scalar cache, which does not see this launch's stores",
            Cause::SameInstruction => "two lanes store different values at once",
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Race {
    pub earlier: RacingAccess,
    pub later: RacingAccess,
    pub reach: Reach,
    pub cause: Cause,
}

impl Race {
    /// Its load into registers, if it has one. One through the scalar cache breaks a rule of the machine all the same.
    pub fn load(self, code: &Code<'_>) -> Option<RacingAccess> {
        let is_load = |inst: &Instruction| !inst.role.writes() && inst.has_result();
        let load = [self.earlier, self.later].into_iter().find(|access| is_load(&code[access.inst]));
        load.filter(|_| !matches!(self.cause, Cause::ScalarCache))
    }

    #[cold]
    pub fn report(self, count: u64, dispatch: &Dispatch<'_>, code: &Code<'_>, findings: &mut Findings<'_>) {
        let Race { earlier, later, reach, cause } = self;
        findings.suspects.add_race(self.load(code).map(|load| code[load.inst].pc));
        findings.add(Kind::Race, [code[later.inst].place, code[earlier.inst].place], count, || {
            let words = |access: RacingAccess| match code[access.inst].role_in(matches!(reach, Reach::Lds(_))).usage {
                Use::Read => ("a load", "reads"),
                Use::Write => ("a store", "writes"),
                Use::Atomic => ("an atomic", "updates"),
            };
            let other = match (earlier.wave.group == later.wave.group, earlier.wave == later.wave) {
                (false, _) => "workgroup",
                (true, false) => "wave",
                (true, true) => "lane",
            };
            let (at, [second, first]) = (dispatch.describe(reach), [later, earlier].map(|access| words(access).0));
            let mut finding =
                dispatch.finding(Kind::Race, format!("{second} at {at} races with {first} by another {other}"));
            let site = |access: RacingAccess, when: &str| {
                let site = dispatch.site(access.wave, Some(access.lane.into()), code[access.inst].pc);
                site.labelled(format!("{} it {when}", words(access).1))
            };
            finding.notes.push(cause.explanation().into());
            if code.is_inferred() {
                finding.notes.push("inferred: this code object does not say which of its accesses are atomic".into());
            }
            let address = if let Reach::Global(address) = reach { Some(address) } else { None };
            Finding { address, sites: vec![site(later, "second"), site(earlier, "first")], ..finding }
        });
    }
}

struct Candidate {
    race: Race,
    word: usize,
    excuse: Mark,
}

/// The races of one memory that a mark on their word would excuse, by pair of instructions, with their number.
#[derive(Default)]
pub(super) struct DeferredRaces(FxHashMap<(InstId, InstId), (Vec<Candidate>, u64)>);

impl DeferredRaces {
    pub fn add(&mut self, shadow: &mut Shadow, race: Race, word: usize, excuse: Mark) {
        let (candidates, count) = self.0.entry((race.earlier.inst, race.later.inst)).or_default();
        candidates.retain(|candidate| !shadow.page(candidate.word).has_mark(candidate.word, candidate.excuse));
        *count += 1;
        if candidates.len() < CANDIDATES && candidates.iter().all(|candidate| candidate.word != word) {
            candidates.push(Candidate { race, word, excuse });
        }
    }

    /// Those that nothing has excused, once no access is to come.
    pub fn confirm(self, shadow: &mut Shadow) -> Vec<(Race, u64)> {
        let mut stands =
            |candidate: &Candidate| !shadow.page(candidate.word).has_mark(candidate.word, candidate.excuse);
        let confirmed =
            self.0.into_values().filter_map(|(all, count)| Some((all.into_iter().find(&mut stands)?.race, count)));
        let mut races: Vec<_> = confirmed.collect();
        races.sort_by_key(|(race, _)| (race.later.inst.0, race.earlier.inst.0));
        races
    }
}
