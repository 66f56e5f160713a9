//! The fast path of plain accesses to whole words: words whose past has been judged change as the first of them did.

use super::shadow::{Entry, PAGE_WORDS, Packed, Shadow, records_of, unpack};
use crate::engine::locate::Touch;

/// How a word takes a new entry.
#[derive(Clone, Copy, Default)]
pub(super) struct Insertion {
    /// All ones in each slot that keeps its entry, and in the one that takes the new.
    kept: Packed,
    taken: Packed,
}

impl Insertion {
    pub fn new(kept: [bool; 4], slot: usize) -> Insertion {
        let ones = |slot: usize| Packed::from(u32::MAX) << (32 * slot);
        let kept = (0..4).filter(|&other| kept[other] && other != slot).map(ones).sum();
        Insertion { kept, taken: ones(slot) }
    }

    #[inline]
    pub fn apply(&self, word: &mut Packed, entry: Entry) {
        *word = *word & self.kept | entry.repeated() & self.taken;
    }
}

/// What one instruction has done so far, by the records that the word had.
#[derive(Default)]
pub(super) struct Precedents {
    latest: [(Packed, Insertion); 8],
    count: usize,
}

impl Precedents {
    pub fn add(&mut self, records: Packed, insertion: Insertion) {
        self.latest[self.count % self.latest.len()] = (records, insertion);
        self.count += 1;
    }

    /// Gives `own` to the words of `touches` until one has no precedent, and returns how many touches are done.
    #[inline(never)]
    pub fn follow<const WRITES: bool>(&self, shadow: &mut Shadow, touches: &[Touch<'_>], own: Entry) -> usize {
        let known = &self.latest[..self.count.min(self.latest.len())];
        let (Some(mut last), Some(first)) = (known.last(), touches.first()) else { return 0 };
        let (count, mut previous) = (usize::from(first.bytes / 4), usize::MAX);
        let (mut number, mut page) = (first.offset / 4 / PAGE_WORDS, shadow.page(first.offset / 4));
        for (done, touch) in touches.iter().enumerate() {
            if std::mem::replace(&mut previous, touch.offset) == touch.offset && !WRITES {
                continue;
            }
            if touch.offset % 4 != 0 {
                return done;
            }
            for index in touch.offset / 4..touch.offset / 4 + count {
                if index / PAGE_WORDS != number {
                    (number, page) = (index / PAGE_WORDS, shadow.page(index));
                }
                let records = records_of(*page.word(index));
                if records != last.0 {
                    if !WRITES && unpack(records).contains(&own) {
                        continue;
                    }
                    let Some(found) = known.iter().find(|known| known.0 == records) else { return done };
                    last = found;
                }
                last.1.apply(page.word(index), own.in_lane(touch.lane));
                if WRITES {
                    page.note_write(index);
                }
            }
        }
        touches.len()
    }
}
