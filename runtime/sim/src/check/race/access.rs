//! Compares one instruction's accesses with those that their words remember.
//!
//! Neighbouring words mostly have the same past. So a word's past is judged once, and the verdict serves every later
//! word that has the same records.

use std::rc::Rc;

use wavejit_isa::Access;
use wavejit_object::Scope;

use super::caches::Caches;
use super::memo::{Insertion, Memo};
use super::order::{Epoch, GroupOrder, Message, WaveOrder};
use super::report::{Cause, Race, RacingAccess};
use super::role::{Atomicity, Role};
use super::shadow::{Entry, Mark, Packed, Record, Records, Word, pack, records_of, unpack};
use super::{Memory, MemoryInst};
use crate::check::counters::OpClass;
use crate::check::findings::Findings;
use crate::dispatch::Dispatch;
use crate::engine::locate::LaneAccess;
use crate::fault::Use;

const WHOLE_WORD: u8 = 0b1111;

/// One instruction on its way over one memory.
pub(super) struct Pass<'p, 'f> {
    pub dispatch: &'p Dispatch<'p>,
    pub caches: Caches,
    pub executed: &'p MemoryInst<'p>,
    pub wave: &'p mut WaveOrder,
    pub group: &'p GroupOrder,
    pub records: &'p mut Records,
    pub memory: &'p mut Memory,
    pub findings: &'p mut Findings<'f>,
    pub in_lds: bool,
    /// The instruction's, in this memory.
    pub role: Role,
    pub message: Option<Rc<Message>>,
    /// The instruction's own records, by the bytes that they cover.
    pub entries: [Entry; 16],
    /// The word that is being judged has a race. Others with the same past are judged again, to note each.
    pub has_accused: bool,
    /// It is one of those others, whose race has been counted.
    pub is_repeat: bool,
}

/// One lane's access to one word.
#[derive(Clone, Copy)]
struct Part<'t> {
    lane_access: &'t LaneAccess<'t>,
    word: usize,
    bytes: u8,
}

/// All that a verdict depends on.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Case {
    records: Packed,
    bytes: u8,
    /// The lane before it has touched the bytes just before, in the same word.
    adjoins: bool,
}

/// How a word changes.
#[derive(Clone, Copy, Default)]
enum Change {
    /// Another lane of the instruction has been here.
    #[default]
    Repeat,
    /// The entry of the lane before it grows, to this record.
    Extend(usize, Entry),
    Insert(Insertion, Entry),
}

#[derive(Default)]
struct Verdicts {
    /// So that the lanes that share a word do not displace each other's.
    by_first_byte: [(Case, Change, bool); 4],
    whole_words: Memo,
}

impl Pass<'_, '_> {
    pub fn run(&mut self, lane_accesses: &[LaneAccess<'_>]) {
        let role = self.role;
        let is_plain = role.atomicity != Atomicity::Certain
            && role.class != OpClass::Scalar
            && lane_accesses[0].bytes.is_multiple_of(4);
        let mut verdicts = Verdicts::default();
        for (index, lane_access) in lane_accesses.iter().enumerate() {
            let previous = lane_accesses[..index].last();
            if role.usage == Use::Read && previous.is_some_and(|previous| previous.range() == lane_access.range()) {
                continue;
            }
            // The first of the lanes that read the same bytes stands for all.
            let mut lanes = 0..if lane_access.step == 0 { 1 } else { lane_access.lanes };
            loop {
                if is_plain {
                    let (shadow, own) = (&mut self.memory.shadow, self.entries[usize::from(WHOLE_WORD)]);
                    verdicts.whole_words.follow(shadow, lane_access, &mut lanes, own, role.writes());
                }
                let Some(lane) = lanes.next() else { break };
                let before = match lane {
                    0 => previous.map_or(usize::MAX, |previous| previous.of_lane(previous.lanes - 1).offset),
                    _ => lane_access.of_lane(lane - 1).offset,
                };
                self.lane_access(&lane_access.of_lane(lane), before, lane_accesses, &mut verdicts);
            }
        }
    }

    /// Takes one lane, given the offset of the lane before it.
    #[inline(always)]
    fn lane_access(
        &mut self,
        lane_access: &LaneAccess<'_>,
        before: usize,
        lane_accesses: &[LaneAccess<'_>],
        verdicts: &mut Verdicts,
    ) {
        let role = self.role;
        let (start, end) = (lane_access.offset, lane_access.offset + usize::from(lane_access.bytes));
        if before == start && role.usage != Use::Write {
            return;
        }
        let adjoins = start % 4 != 0 && before.wrapping_add(lane_access.bytes.into()) == start;
        for word in start / 4..end.div_ceil(4) {
            let first = start.saturating_sub(4 * word);
            let bytes = WHOLE_WORD << first & WHOLE_WORD >> (4 * word + 4).saturating_sub(end);
            let (part, (judged, change, races)) =
                (Part { lane_access, word, bytes }, &mut verdicts.by_first_byte[first % 4]);
            let mut page = self.memory.shadow.page(word);
            if role.atomicity == Atomicity::Certain {
                page.mark(word, role.marks);
            }
            let records = records_of(*page.word(word));
            let (case, own) = (Case { records, bytes, adjoins }, self.entries[usize::from(bytes) % 16]);
            if role.usage == Use::Read && !own.is_empty() && unpack(records).contains(&own) {
                continue;
            }
            if case != *judged || role.class == OpClass::Scalar || *races {
                (self.has_accused, self.is_repeat) =
                    (false, case == *judged && *races && role.class != OpClass::Scalar);
                let past = unpack(*page.word(word));
                (*judged, *change) = (case, self.judge(part, past, adjoins));
                (*races, self.is_repeat) = (self.has_accused, false);
                page = self.memory.shadow.page(word);
                if let (WHOLE_WORD, Change::Insert(insertion, _), false) = (bytes, *change, *races) {
                    verdicts.whole_words.add(records, insertion);
                }
            }
            if role.writes() {
                page.note_writes(word, word);
            }
            match *change {
                Change::Insert(insertion, entry) => insertion.apply(page.word(word), entry.in_lane(lane_access.lane)),
                Change::Extend(slot, entry) => {
                    let mut entries = unpack(*page.word(word));
                    entries[slot] = entry.in_lane(entries[slot].lane());
                    *page.word(word) = pack(entries);
                }
                Change::Repeat if role.usage == Use::Write => self.compare_lanes(part, lane_accesses),
                Change::Repeat => {}
            }
        }
    }

    fn is_own(&self, record: &Record) -> bool {
        (record.group, record.wave) == self.wave.id && record.time == self.executed.counters.now
    }

    fn role_of(&self, record: &Record) -> Role {
        self.executed.code[record.inst].role.within(self.in_lds)
    }

    /// Reports the races with a word's past, and decides what it is to remember.
    #[inline(never)]
    fn judge(&mut self, part: Part<'_>, past: Word, adjoins: bool) -> Change {
        let role = self.role;
        let is_own = |entry: &Entry| !entry.is_empty() && self.is_own(self.records.get(*entry));
        let bytes_of = |entry: Entry| self.records.get(entry).bytes;
        if past.iter().any(|entry| is_own(entry) && bytes_of(*entry) & part.bytes == part.bytes) {
            return Change::Repeat;
        }
        let grows = |entry: &Entry| adjoins && is_own(entry) && bytes_of(*entry) << 1 & part.bytes != 0;
        let grown = past.iter().position(grows).map(|slot| (slot, bytes_of(past[slot])));

        let writes = |entry: &Entry| !entry.is_empty() && self.role_of(self.records.get(*entry)).writes();
        let last_write = past.into_iter().filter(writes).max();
        let told = last_write.and_then(|entry| self.records.get(entry).message.clone());
        let heard = told
            .as_ref()
            .filter(|_| role.hears && self.memory.shadow.page(part.word).has_mark(part.word, Mark::Atomic));
        if role.class == OpClass::Scalar && !self.in_lds {
            self.check_scalar_cache(part, last_write);
        }
        let mut kept = [false; 4];
        for (slot, entry) in past.into_iter().enumerate().filter(|(_, entry)| !entry.is_empty()) {
            kept[slot] = !self.supersedes(part, entry, heard.map(Rc::as_ref));
        }
        if let Some(message) = heard {
            self.wave.hear(message, &self.executed.inst.role, self.in_lds, self.executed.counters);
        }

        // A write to part of a word leaves any flag in the rest of it standing.
        let continued = told.filter(|_| role.usage == Use::Atomic || role.writes() && part.bytes != WHOLE_WORD);
        if let Some((slot, bytes)) = grown {
            return Change::Extend(slot, self.entry(bytes | part.bytes, continued));
        }
        let slot = kept.iter().position(|&kept| !kept).unwrap_or_else(|| self.least_telling(past, last_write));
        Change::Insert(Insertion::new(kept, slot), self.entry(part.bytes, continued))
    }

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
    fn least_telling(&self, past: Word, last_write: Option<Entry>) -> usize {
        let likeness = |&slot: &usize| {
            let (entry, record) = (past[slot], self.records.get(past[slot]));
            let (ours, theirs) = (&self.role, &self.role_of(record));
            let same_kind = (ours.writes(), ours.atomicity) == (theirs.writes(), theirs.atomicity);
            (Some(entry) != last_write, same_kind, !theirs.writes(), record.group == self.wave.id.0, entry)
        };
        (0..past.len()).max_by_key(likeness).unwrap_or_default()
    }

    /// Reports a race with an earlier access. Returns whether all that races with that one will race with this one too.
    fn supersedes(&mut self, part: Part<'_>, entry: Entry, heard: Option<&Message>) -> bool {
        let record = self.records.get(entry);
        let (ours, theirs) = (&self.role, &self.role_of(record));
        let epoch = Epoch { group: record.group, wave: record.wave, class: theirs.class, time: record.time };
        if record.bytes & part.bytes == 0 {
            return false;
        }
        let conflicts = ours.writes() || theirs.writes();
        let is_cached = conflicts && ours.is_cached && !self.in_lds && !self.caches.is_shared;
        if self.wave.follows(epoch, is_cached) || self.memory.shadow.is_handed_over(entry) {
            let is_as_strong = (ours.writes() || !theirs.writes()) && ours.atomicity <= theirs.atomicity;
            return is_as_strong && record.bytes & !part.bytes == 0;
        }
        let needed = if record.group == self.wave.id.0 { Scope::Workgroup } else { Scope::Agent };
        let is_atomic = |role: &Role| role.atomicity != Atomicity::Plain && role.scope(self.in_lds) >= needed;
        let are_certain = ours.atomicity == Atomicity::Certain && theirs.atomicity == Atomicity::Certain;
        let seeds = |load: &Role, other: &Role| !load.writes() && is_atomic(other) && self.executed.code.is_inferred();
        let excuse = match is_atomic(ours) && is_atomic(theirs) {
            _ if !conflicts => return false,
            true if are_certain => return false,
            // A word that is only ever added to is no flag, so a store to it is most likely a plain one.
            true if [ours, theirs].iter().any(|role| role.usage == Use::Write) => Some(Mark::Flag),
            true => Some(Mark::Atomic),
            false => (seeds(ours, theirs) || seeds(theirs, ours)).then_some(Mark::Swapped),
        };
        // A load comes after all that the write which it reads has released.
        if !heard.is_some_and(|message| message.includes(self.wave.id.0, epoch)) {
            let is_narrow = are_certain && !(is_atomic(ours) && is_atomic(theirs));
            let cause = if is_narrow { Cause::NarrowScope } else { Cause::Unordered(self.wave.gap(self.group, epoch)) };
            self.accuse(part, self.access(part, entry), cause, excuse);
        }
        false
    }

    /// The lane of an entry that touched the first byte which `part` shares with it.
    fn access(&self, part: Part<'_>, entry: Entry) -> RacingAccess {
        let record = self.records.get(entry);
        let size = self.executed.code[record.inst].op().info().access.map_or(4, |access| access.data().bytes());
        let distance = (record.bytes & part.bytes).trailing_zeros() - record.bytes.trailing_zeros();
        RacingAccess::of(record, entry.lane() + (distance / size) as u8)
    }

    #[cold]
    fn accuse(&mut self, part: Part<'_>, earlier: RacingAccess, cause: Cause, excuse: Option<Mark>) {
        let ((group, wave), inst) = (self.wave.id, self.executed.inst.id);
        let later = RacingAccess::of(&Record { group, wave, inst, ..Record::default() }, part.lane_access.lane);
        let reach =
            LaneAccess { offset: 4 * part.word + part.bytes.trailing_zeros() as usize, ..*part.lane_access }.reach();
        let (race, Memory { shadow, deferred }) = (Race { earlier, later, reach, cause }, &mut *self.memory);
        if excuse.is_some_and(|mark| shadow.page(part.word).has_mark(part.word, mark)) {
            return;
        }
        if let Some(load) = race.load(self.executed.code) {
            self.has_accused = true;
            self.findings.suspects.add_word(self.executed.code[load.inst].pc, load.wave.wave, reach);
        }
        match excuse {
            _ if self.is_repeat => {}
            Some(mark) => deferred.add(shadow, race, part.word, mark),
            None => race.report(1, self.dispatch, self.executed.code, self.findings),
        }
    }

    /// A scalar load may miss a store that is still in its workgroup's vector cache, or that came after its line did.
    fn check_scalar_cache(&mut self, part: Part<'_>, last_write: Option<Entry>) {
        let is_stale = self.memory.shadow.page(part.word).note_scalar_load(part.word);
        let Some(entry) = last_write.filter(|_| !self.wave.scalar_cache_is_fresh) else { return };
        let record = self.records.get(entry);
        let excuse = self.executed.code.is_inferred().then_some(Mark::Swapped);
        if record.bytes & part.bytes != 0 && (is_stale || record.group == self.wave.id.0) {
            self.accuse(part, self.access(part, entry), Cause::ScalarCache, excuse);
        }
    }

    /// Lanes may store to one address at once if they store the same.
    fn compare_lanes(&mut self, part: Part<'_>, lane_accesses: &[LaneAccess<'_>]) {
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
            self.accuse(
                part,
                earlier,
                Cause::SameInstruction,
                (atomicity == Atomicity::Possible).then_some(Mark::Flag),
            );
        }
    }
}
