//! Compares an access with those that its word remembers.

use std::rc::Rc;

use wavejit_isa::Access;
use wavejit_object::Scope;

use super::Memory;
use super::access::{Part, Pass, WHOLE_WORD};
use super::memo::Insertion;
use super::order::{Epoch, Message};
use super::report::{Cause, Race, RacingAccess};
use super::role::{Atomicity, Role};
use super::shadow::{Entry, Mark, Record, Word};
use crate::check::counters::OpClass;
use crate::engine::locate::LaneAccess;
use crate::fault::Use;

#[derive(Clone, Copy, Default)]
pub(super) struct Verdict {
    pub change: Change,
    /// A load has a race on the word. Others with the same past are judged again, to note each.
    pub suspects_load: bool,
}

/// How a word changes.
#[derive(Clone, Copy, Default)]
pub(super) enum Change {
    /// Another lane of the instruction has been here.
    #[default]
    Repeat,
    /// The entry of the lane before it grows, to this record.
    Extend(usize, Entry),
    Insert(Insertion, Entry),
}

/// What an earlier access is to the current one.
enum Relation {
    /// All that races with it will race with the current one too.
    Superseded,
    Harmless,
    /// With the mark on the word that would excuse it.
    Races(Cause, Option<Mark>),
}

impl<'p> Pass<'p, '_> {
    /// Reports the races with a word's past, and decides what it is to remember.
    ///
    /// If it `is_repeat`, they have been counted on another word.
    #[inline(never)]
    pub fn judge(&mut self, part: Part<'_>, past: Word, is_repeat: bool) -> Verdict {
        let (role, entries) = (self.role, past.into_iter().enumerate().filter(|(_, entry)| !entry.is_empty()));
        let (mut grown, mut last_write) = (None, None);
        for (slot, entry) in entries.clone() {
            let record = self.records.get(entry);
            if self.is_own(record) && record.bytes & part.bytes == part.bytes {
                return Verdict::default();
            }
            if part.adjoins && self.is_own(record) && record.bytes << 1 & part.bytes != 0 {
                grown.get_or_insert((slot, record.bytes));
            }
            if self.role_of(record).writes() {
                last_write = last_write.max(Some(entry));
            }
        }

        let told = last_write.and_then(|entry| self.records.get(entry).message.clone());
        let heard = told
            .as_deref()
            .filter(|_| role.hears && self.memory.shadow.page(part.word).has_mark(part.word, Mark::Atomic));
        if role.class == OpClass::Scalar && !self.in_lds {
            self.check_scalar_cache(part, last_write);
        }
        let (mut kept, mut suspects_load) = (0u8, false);
        for (slot, entry) in entries {
            let relation = self.relation(part, entry, heard);
            kept |= u8::from(!matches!(relation, Relation::Superseded)) << slot;
            if let Relation::Races(cause, excuse) = relation {
                suspects_load |= self.accuse(part, self.access(part, entry), cause, excuse, is_repeat);
            }
        }
        if let Some(message) = heard {
            self.wave.hear(message, &self.executed.inst.role, self.in_lds, self.executed.counters);
        }

        // A write to part of a word leaves any flag in the rest of it standing.
        let continued = told.filter(|_| role.usage == Use::Atomic || role.writes() && part.bytes != WHOLE_WORD);
        let change = match grown {
            Some((slot, bytes)) => Change::Extend(slot, self.entry(bytes | part.bytes, continued)),
            None => {
                let slot =
                    if kept == 0b1111 { self.least_telling(past, last_write) } else { kept.trailing_ones() as usize };
                Change::Insert(Insertion::new(kept, slot), self.entry(part.bytes, continued))
            }
        };
        Verdict { change, suspects_load }
    }

    fn is_own(&self, record: &Record) -> bool {
        (record.group, record.wave) == self.wave.id && record.time == self.executed.counters.now
    }

    fn role_of(&self, record: &Record) -> &'p Role {
        self.executed.code[record.inst].role_in(self.in_lds)
    }

    #[inline(always)]
    fn entry(&mut self, bytes: u8, continued: Option<Rc<Message>>) -> Entry {
        let ((group, wave), time, inst) = (self.wave.id, self.executed.counters.now, self.executed.inst.id);
        let record = |message| Record { group, time, inst, wave, bytes, message };
        if let Some(earlier) = continued {
            return self.records.add(record(Some(Message::continued(&earlier, self.message.as_ref()))));
        }
        let entry = &mut self.entries[usize::from(bytes)];
        if entry.is_empty() {
            *entry = self.records.add(record(self.message.clone()));
        }
        *entry
    }

    /// The slot to give up when all are taken. What is most like the new access adds least to it.
    #[inline(never)]
    fn least_telling(&self, past: Word, last_write: Option<Entry>) -> usize {
        let likeness = |&slot: &usize| {
            let (entry, record) = (past[slot], self.records.get(past[slot]));
            let (ours, theirs) = (self.role, self.role_of(record));
            let same_kind = (ours.writes(), ours.atomicity) == (theirs.writes(), theirs.atomicity);
            (Some(entry) != last_write, same_kind, !theirs.writes(), record.group == self.wave.id.0, entry)
        };
        (0..past.len()).max_by_key(likeness).unwrap_or_default()
    }

    #[inline(always)]
    fn relation(&self, part: Part<'_>, entry: Entry, heard: Option<&Message>) -> Relation {
        let record = self.records.get(entry);
        let (ours, theirs) = (self.role, self.role_of(record));
        let epoch = Epoch { group: record.group, wave: record.wave, class: theirs.class, time: record.time };
        if record.bytes & part.bytes == 0 {
            return Relation::Harmless;
        }
        let conflicts = ours.writes() || theirs.writes();
        let is_cached = conflicts && ours.is_cached && !self.in_lds && !self.caches.is_shared;
        if self.wave.follows(epoch, is_cached) || self.memory.shadow.is_handed_over(entry) {
            let is_as_strong = (ours.writes() || !theirs.writes()) && ours.atomicity <= theirs.atomicity;
            return if is_as_strong && record.bytes & !part.bytes == 0 {
                Relation::Superseded
            } else {
                Relation::Harmless
            };
        }
        let needed = if record.group == self.wave.id.0 { Scope::Workgroup } else { Scope::Agent };
        let is_atomic = |role: &Role| role.atomicity != Atomicity::Plain && role.scope(self.in_lds) >= needed;
        let are_certain = ours.atomicity == Atomicity::Certain && theirs.atomicity == Atomicity::Certain;
        let seeds = |load: &Role, other: &Role| !load.writes() && is_atomic(other) && self.executed.code.is_inferred();
        let excuse = match is_atomic(ours) && is_atomic(theirs) {
            _ if !conflicts => return Relation::Harmless,
            true if are_certain => return Relation::Harmless,
            // A word that is only ever added to is no flag, so a store to it is most likely a plain one.
            true if [ours, theirs].iter().any(|role| role.usage == Use::Write) => Some(Mark::Flag),
            true => Some(Mark::Atomic),
            false => (seeds(ours, theirs) || seeds(theirs, ours)).then_some(Mark::Swapped),
        };
        // A load comes after all that the write which it reads has released.
        if heard.is_some_and(|message| message.includes(self.wave.id.0, epoch)) {
            return Relation::Harmless;
        }
        let is_narrow = are_certain && !(is_atomic(ours) && is_atomic(theirs));
        let cause = if is_narrow { Cause::NarrowScope } else { Cause::Unordered(self.wave.gap(self.group, epoch)) };
        Relation::Races(cause, excuse)
    }

    /// The lane of an entry that touched the first byte which `part` shares with it.
    fn access(&self, part: Part<'_>, entry: Entry) -> RacingAccess {
        let record = self.records.get(entry);
        let size = self.executed.code[record.inst].op().info().access.map_or(4, |access| access.data().bytes());
        let distance = (record.bytes & part.bytes).trailing_zeros() - record.bytes.trailing_zeros();
        RacingAccess::of(record, entry.lane() + (distance / size) as u8)
    }

    /// Returns whether it has made a load a suspect.
    #[cold]
    fn accuse(
        &mut self,
        part: Part<'_>,
        earlier: RacingAccess,
        cause: Cause,
        excuse: Option<Mark>,
        is_repeat: bool,
    ) -> bool {
        let ((group, wave), inst) = (self.wave.id, self.executed.inst.id);
        let later = RacingAccess::of(&Record { group, wave, inst, ..Record::default() }, part.lane_access.lane);
        let reach =
            LaneAccess { offset: 4 * part.word + part.bytes.trailing_zeros() as usize, ..*part.lane_access }.reach();
        let (race, Memory { shadow, deferred }) = (Race { earlier, later, reach, cause }, &mut *self.memory);
        if excuse.is_some_and(|mark| shadow.page(part.word).has_mark(part.word, mark)) {
            return false;
        }
        let load = race.load(self.executed.code);
        if let Some(load) = load {
            self.findings.suspects.add_word(self.executed.code[load.inst].pc, load.wave.wave, reach);
        }
        match excuse {
            _ if is_repeat => {}
            Some(mark) => deferred.add(shadow, race, part.word, mark),
            None => race.report(1, self.dispatch, self.executed.code, self.findings),
        }
        load.is_some()
    }

    /// A scalar load may miss a store that is still in its workgroup's vector cache, or that came after its line did.
    #[inline(never)]
    fn check_scalar_cache(&mut self, part: Part<'_>, last_write: Option<Entry>) {
        let is_stale = self.memory.shadow.page(part.word).note_scalar_load(part.word);
        let Some(entry) = last_write.filter(|_| !self.wave.scalar_cache_is_fresh) else { return };
        let record = self.records.get(entry);
        let excuse = self.executed.code.is_inferred().then_some(Mark::Swapped);
        if record.bytes & part.bytes != 0 && (is_stale || record.group == self.wave.id.0) {
            self.accuse(part, self.access(part, entry), Cause::ScalarCache, excuse, false);
        }
    }

    /// Lanes may store to one address at once if they store the same.
    pub fn compare_lanes(&mut self, part: Part<'_>, lane_accesses: &[LaneAccess<'_>]) {
        let (lane_access, inst, atomicity) = (part.lane_access, self.executed.inst, self.role.atomicity);
        let mut others = lane_accesses.iter().flat_map(LaneAccess::each_lane);
        let first = others.find(|other| (other.offset, other.part) == (lane_access.offset, lane_access.part));
        let (Some(first), Some(data)) = (first, inst.source(1 + usize::from(lane_access.part)).reg()) else { return };
        let shift = if matches!(inst.op().info().access, Some(Access::StoreHigh(_))) { 16 } else { 0 };
        let register = self.dispatch.setup.vector_index(data);
        let differs = (0..usize::from(lane_access.bytes).div_ceil(4)).any(|word| {
            let [ours, theirs] =
                [lane_access, &first].map(|at| self.executed.regs.vgpr(register + word, at.lane.into()).unwrap_or(0));
            (ours ^ theirs) >> shift << (32 - 8 * lane_access.bytes.min(4)) != 0
        });
        if differs && atomicity != Atomicity::Certain {
            let ((group, wave), inst) = (self.wave.id, inst.id);
            let earlier = RacingAccess::of(&Record { group, wave, inst, ..Record::default() }, first.lane);
            let excuse = (atomicity == Atomicity::Possible).then_some(Mark::Flag);
            self.accuse(part, earlier, Cause::SameInstruction, excuse, false);
        }
    }
}
