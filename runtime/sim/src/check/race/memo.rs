//! The fast path of plain accesses to whole words: words whose past has been judged change as the first of them did.

use std::array::from_fn;

use super::shadow::{Entry, Shadow, Word, all_have, records_of};
use crate::engine::locate::LaneAccess;

/// How a word takes a new entry.
#[derive(Clone, Copy, Default)]
pub(super) struct Insertion {
    /// A bit for each slot that keeps its entry, and for the one that takes the new.
    kept: u8,
    taken: u8,
}

/// For each set of slots, all ones in those.
static MASKS: [[u32; 4]; 16] = {
    let (mut masks, mut at) = ([[0; 4]; 16], 0);
    while at < 16 * 4 {
        masks[at / 4][at % 4] = ((at / 4) as u32 >> (at % 4) & 1).wrapping_neg();
        at += 1;
    }
    masks
};

impl Insertion {
    pub fn new(kept: u8, slot: usize) -> Insertion {
        Insertion { kept: kept & !(1 << slot), taken: 1 << slot }
    }

    #[inline(always)]
    pub fn apply(self, word: &mut Word, entry: Entry) {
        let [kept, taken] = [self.kept, self.taken].map(|slots| &MASKS[usize::from(slots) % 16]);
        *word = from_fn(|slot| word[slot].masked(kept[slot]).or(entry.masked(taken[slot])));
    }
}

/// How a word with these records has changed.
#[derive(Clone, Copy, Default)]
struct Precedent {
    records: Word,
    insertion: Insertion,
}

/// The words that an instruction has yet to take.
pub(super) struct Rest<'r> {
    pub lane_accesses: &'r [LaneAccess<'r>],
    /// The words of the first that it has taken.
    pub done: usize,
}

impl Rest<'_> {
    /// Takes some words off the first, and with its last word any reads that repeat it.
    #[inline(always)]
    pub fn advance<const WORDS: usize>(&mut self, words: usize, writes: bool) {
        let [first, others @ ..] = self.lane_accesses else { return };
        self.done += words;
        if self.done == first.distinct_lanes() * WORDS {
            let repeats = |it: &&LaneAccess<'_>| !writes && it.offset == first.offset && it.range() == first.range();
            *self = Rest { lane_accesses: &others[others.iter().take_while(repeats).count()..], done: 0 };
        }
    }
}

/// What one instruction has done so far, by the records that the word had.
#[derive(Default)]
pub(super) struct Memo {
    latest: [Precedent; 8],
    count: usize,
}

impl Memo {
    pub fn add(&mut self, records: Word, insertion: Insertion) {
        self.latest[self.count % self.latest.len()] = Precedent { records, insertion };
        self.count += 1;
    }

    pub fn clear(&mut self) {
        self.count = 0;
    }

    /// Gives `own` to words and takes them off, until one has a past that is new. Each lane has `WORDS`.
    #[inline(always)]
    pub fn follow<const WORDS: usize>(&self, shadow: &mut Shadow, rest: &mut Rest<'_>, own: Entry, writes: bool) {
        match (self.count, writes) {
            (0, _) => {}
            (_, true) => self.follow_known::<WORDS, true>(shadow, rest, own),
            (_, false) => self.follow_known::<WORDS, false>(shadow, rest, own),
        }
    }

    #[inline(never)]
    fn follow_known<const WORDS: usize, const WRITES: bool>(
        &self,
        shadow: &mut Shadow,
        rest: &mut Rest<'_>,
        own: Entry,
    ) {
        let known = &self.latest[..self.count.min(self.latest.len())];
        let mut last = &self.latest[self.count.wrapping_sub(1) % self.latest.len()];
        let mut precedent = |word: Word| {
            let records = records_of(word);
            if records != last.records {
                last = known.iter().find(|known| known.records == records)?;
            }
            Some(last)
        };
        while let Some(lane_access) = rest.lane_accesses.first() {
            let (first, left) = (lane_access.offset / 4 + rest.done, lane_access.distinct_lanes() * WORDS - rest.done);
            let (page, entry) = (shadow.page(first), own.in_lane(lane_access.lane));
            let words = page.words_from(first);
            let (count, mut taken) = (left.min(words.len()), 0);
            let words = &mut words[..count];
            if rest.done == 0
                && count == left
                && let Some(&Precedent { records, insertion }) = precedent(words[0])
                && (count == 1 || all_have(words, records))
            {
                for (lane, words) in words.as_chunks_mut::<WORDS>().0.iter_mut().enumerate() {
                    words.iter_mut().for_each(|word| insertion.apply(word, entry.lanes_on(lane)));
                }
                taken = count;
            }
            for word in &mut words[taken..] {
                if WRITES || !records_of(*word).contains(&own) {
                    let Some(found) = precedent(*word) else { break };
                    found.insertion.apply(word, entry.lanes_on((rest.done + taken) / WORDS));
                }
                taken += 1;
            }
            if WRITES && taken > 0 {
                page.note_writes(first, first + taken - 1);
            }
            rest.advance::<WORDS>(taken, WRITES);
            if taken < count {
                break;
            }
        }
    }
}
