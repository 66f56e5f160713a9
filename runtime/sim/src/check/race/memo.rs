//! The fast path of plain accesses to whole words: words whose past has been judged change as the first of them did.

use super::shadow::{Entry, Packed, Shadow, records_of, unpack};
use crate::engine::locate::LaneAccess;

/// How a word takes a new entry.
#[derive(Clone, Copy, Default)]
pub(super) struct Insertion {
    /// All ones in each slot that keeps its entry, and in the one that takes the new.
    kept: Packed,
    taken: Packed,
}

impl Insertion {
    pub fn new(kept: [bool; 4], slot: usize) -> Insertion {
        let ones = |slots: [bool; 4]| {
            slots.iter().rfold(0, |ones, &it| ones << 32 | Packed::from(u32::from(it).wrapping_neg()))
        };
        let taken = ones(std::array::from_fn(|other| other == slot));
        Insertion { kept: ones(kept) & !taken, taken }
    }

    #[inline]
    pub fn apply(&self, word: &mut Packed, entry: Entry) {
        *word = *word & self.kept | entry.repeated() & self.taken;
    }
}

/// How a word with these records has changed.
#[derive(Clone, Copy, Default)]
struct Precedent {
    records: Packed,
    insertion: Insertion,
}

impl Precedent {
    /// Changes the words of one lane after another, from that of `entry`, while all are alike. Returns how many lanes.
    #[inline(always)]
    fn follow_lanes<const WORDS: usize>(self, words: &mut [Packed], entry: Entry) -> usize {
        let (lanes, mut done) = (words.as_chunks_mut::<WORDS>().0, 0);
        while let Some(words) = lanes.get_mut(done)
            && records_of(words.iter().fold(0, |differs, word| differs | word ^ self.records)) == 0
        {
            words.iter_mut().for_each(|word| self.insertion.apply(word, entry.lanes_on(done)));
            done += 1;
        }
        done
    }
}

/// The words that an instruction has yet to take.
#[derive(Clone, Copy)]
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
    pub fn add(&mut self, records: Packed, insertion: Insertion) {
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
            (_, true) => *rest = self.follow_known::<WORDS, true>(shadow, *rest, own),
            (_, false) => *rest = self.follow_known::<WORDS, false>(shadow, *rest, own),
        }
    }

    #[inline(never)]
    fn follow_known<'r, const WORDS: usize, const WRITES: bool>(
        &self,
        shadow: &mut Shadow,
        mut rest: Rest<'r>,
        own: Entry,
    ) -> Rest<'r> {
        let known = &self.latest[..self.count.min(self.latest.len())];
        let mut last = &self.latest[self.count.wrapping_sub(1) % self.latest.len()];
        while let Some(lane_access) = rest.lane_accesses.first() {
            let (first, left) = (lane_access.offset / 4 + rest.done, lane_access.distinct_lanes() * WORDS - rest.done);
            let (page, entry) = (shadow.page(first), own.in_lane(lane_access.lane));
            let words = page.words_from(first);
            let (count, mut taken) = (left.min(words.len()), 0);
            while taken < count {
                if (rest.done + taken).is_multiple_of(WORDS) {
                    let entry = entry.lanes_on((rest.done + taken) / WORDS);
                    taken += WORDS * last.follow_lanes::<WORDS>(&mut words[taken..count], entry);
                }
                let Some(word) = words[..count].get_mut(taken) else { break };
                let records = records_of(*word);
                if WRITES || !unpack(records).contains(&own) {
                    let Some(found) = known.iter().find(|known| known.records == records) else { break };
                    found.insertion.apply(word, entry.lanes_on((rest.done + taken) / WORDS));
                    last = found;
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
        rest
    }
}
