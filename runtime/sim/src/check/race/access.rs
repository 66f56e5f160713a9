//! Takes one instruction over the words that it accesses.
//!
//! Neighbouring words mostly have the same past. So a word's past is judged once, and the verdict serves every later
//! word that has the same records.

use std::rc::Rc;

use super::caches::Caches;
use super::judge::{Change, Verdict};
use super::memo::{Memo, Rest};
use super::order::{GroupOrder, Message, WaveOrder};
use super::role::{Atomicity, Role};
use super::shadow::{Entry, Records, Word, records_of};
use super::{Memory, MemoryInst};
use crate::check::counters::OpClass;
use crate::check::findings::Findings;
use crate::dispatch::Dispatch;
use crate::engine::locate::LaneAccess;
use crate::fault::Use;

pub(super) const WHOLE_WORD: u8 = 0b1111;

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
    pub role: &'p Role,
    pub message: Option<Rc<Message>>,
    /// The instruction's own records, by the bytes that they cover.
    pub entries: [Entry; 16],
}

/// One lane's access to one word.
#[derive(Clone, Copy)]
pub(super) struct Part<'t> {
    pub lane_access: &'t LaneAccess<'t>,
    pub word: usize,
    pub bytes: u8,
    /// The lane before it has touched the bytes just before, in the same word.
    pub adjoins: bool,
}

/// All that a verdict depends on.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Case {
    records: Word,
    bytes: u8,
    adjoins: bool,
}

/// Those of the current instruction.
#[derive(Default)]
pub(super) struct Verdicts {
    /// So that the lanes that share a word do not displace each other's.
    by_first_byte: [(Case, Verdict); 4],
    whole_words: Memo,
}

impl Verdicts {
    fn clear(&mut self) {
        self.by_first_byte.iter_mut().for_each(|(case, _)| case.bytes = 0);
        self.whole_words.clear();
    }
}

impl Pass<'_, '_> {
    pub fn run(&mut self, lane_accesses: &[LaneAccess<'_>], verdicts: &mut Verdicts) {
        let (role, bytes) = (self.role, lane_accesses[0].bytes);
        let is_plain = role.atomicity != Atomicity::Certain && role.class != OpClass::Scalar;
        let is_aligned = |it: &LaneAccess<'_>| it.bytes == bytes && it.offset.is_multiple_of(4);
        verdicts.clear();
        match (is_plain && lane_accesses.iter().all(is_aligned), bytes) {
            (true, 4) => self.whole_words::<1>(lane_accesses, verdicts),
            (true, 8) => self.whole_words::<2>(lane_accesses, verdicts),
            (true, 12) => self.whole_words::<3>(lane_accesses, verdicts),
            (true, 16) => self.whole_words::<4>(lane_accesses, verdicts),
            _ => {
                let mut before = None;
                for lane in lane_accesses.iter().flat_map(|it| it.each_lane().take(it.distinct_lanes())) {
                    self.lane(&lane, before.replace(lane.offset), lane_accesses, verdicts);
                }
            }
        }
    }

    /// Takes a plain access, each of whose lanes has `WORDS` whole words.
    fn whole_words<const WORDS: usize>(&mut self, lane_accesses: &[LaneAccess<'_>], verdicts: &mut Verdicts) {
        let mut rest = Rest { lane_accesses, done: 0 };
        loop {
            let own = self.entries[usize::from(WHOLE_WORD)];
            verdicts.whole_words.follow::<WORDS>(&mut self.memory.shadow, &mut rest, own, self.role.writes());
            let Some(first) = rest.lane_accesses.first() else { return };
            let (lane_access, word) = (&first.of_lane((rest.done / WORDS) as u8), first.offset / 4 + rest.done);
            let part = Part { lane_access, word, bytes: WHOLE_WORD, adjoins: false };
            match self.verdict(part, verdicts) {
                Some(&Verdict { change: Change::Insert(insertion, _), suspects_load: false }) => {
                    verdicts.whole_words.add(records_of(*self.memory.shadow.page(word).word(word)), insertion);
                    continue;
                }
                Some(verdict) => self.change(part, verdict.change, lane_accesses),
                None => {}
            }
            rest.advance::<WORDS>(1, self.role.writes());
        }
    }

    /// Takes one lane, given the offset of the lane before it.
    #[inline(always)]
    fn lane(
        &mut self,
        lane_access: &LaneAccess<'_>,
        before: Option<usize>,
        lane_accesses: &[LaneAccess<'_>],
        verdicts: &mut Verdicts,
    ) {
        let (start, end) = (lane_access.offset, lane_access.offset + usize::from(lane_access.bytes));
        if before == Some(start) && self.role.usage != Use::Write {
            return;
        }
        let adjoins = start % 4 != 0 && before.is_some_and(|before| before + (end - start) == start);
        for word in start / 4..end.div_ceil(4) {
            let bytes = WHOLE_WORD << start.saturating_sub(4 * word) & WHOLE_WORD >> (4 * word + 4).saturating_sub(end);
            let part = Part { lane_access, word, bytes, adjoins };
            if let Some(verdict) = self.verdict(part, verdicts) {
                self.change(part, verdict.change, lane_accesses);
            }
        }
    }

    /// There is none for a word that the instruction has read already.
    #[inline(always)]
    fn verdict<'v>(&mut self, part: Part<'_>, verdicts: &'v mut Verdicts) -> Option<&'v Verdict> {
        let (role, Part { word, bytes, adjoins, .. }) = (self.role, part);
        let page = self.memory.shadow.page(word);
        if role.atomicity == Atomicity::Certain {
            page.mark(word, role.marks);
        }
        let (past, own) = (*page.word(word), self.entries[usize::from(bytes) % 16]);
        let case = Case { records: records_of(past), bytes, adjoins };
        if role.usage == Use::Read && !own.is_empty() && case.records.contains(&own) {
            return None;
        }
        let (judged, verdict) = &mut verdicts.by_first_byte[bytes.trailing_zeros() as usize % 4];
        let is_repeat = case == *judged && role.class != OpClass::Scalar;
        if !is_repeat || verdict.suspects_load {
            (*judged, *verdict) = (case, self.judge(part, past, is_repeat));
        }
        Some(verdict)
    }

    #[inline(always)]
    fn change(&mut self, part: Part<'_>, change: Change, lane_accesses: &[LaneAccess<'_>]) {
        let page = self.memory.shadow.page(part.word);
        if self.role.writes() {
            page.note_writes(part.word, part.word);
        }
        let word = page.word(part.word);
        match change {
            Change::Insert(insertion, entry) => insertion.apply(word, entry.in_lane(part.lane_access.lane)),
            Change::Extend(slot, entry) => word[slot] = entry.in_lane(word[slot].lane()),
            Change::Repeat if self.role.usage == Use::Write => self.compare_lanes(part, lane_accesses),
            Change::Repeat => {}
        }
    }
}
