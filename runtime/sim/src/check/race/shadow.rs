//! The accesses that each word of memory remembers.
//!
//! A word has room for four. Each is a lane and the number of a record, which all lanes of an instruction share, so a
//! word costs 16 bytes. Records that no word names any more are collected from time to time.

use std::rc::Rc;

use super::order::Message;
use super::pool::{Block, Pool};
use crate::check::instruction::InstId;

pub(super) const PAGE_WORDS: usize = 1024;
const LANE_BITS: u32 = 6;
/// One instruction adds far fewer records than this.
const HEADROOM: usize = 1 << 12;
const MOST_RECORDS: usize = (1 << (32 - LANE_BITS)) - HEADROOM;
const FIRST_COLLECTION: usize = 1 << 16;
/// The words in a line of the scalar cache.
const LINE_WORDS: usize = 16;

/// One instruction of one wave, as it touched some bytes of any number of words.
#[derive(Clone, Default)]
pub(super) struct Record {
    pub group: u32,
    pub time: u32,
    pub inst: InstId,
    pub wave: u8,
    /// A bit for each byte of the word.
    pub bytes: u8,
    pub message: Option<Rc<Message>>,
}

/// A record's number and a lane. Later records have higher numbers, and zero is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(transparent)]
pub(super) struct Entry(u32);

impl Entry {
    #[inline]
    pub fn in_lane(self, lane: u8) -> Entry {
        Entry(self.0 >> LANE_BITS << LANE_BITS | u32::from(lane))
    }

    /// That of a later lane of the wave.
    #[inline]
    pub fn lanes_on(self, count: usize) -> Entry {
        Entry(self.0 + count as u32)
    }

    pub fn lane(self) -> u8 {
        (self.0 % (1 << LANE_BITS)) as u8
    }

    fn number(self) -> usize {
        (self.0 >> LANE_BITS) as usize
    }

    pub fn is_empty(self) -> bool {
        self.number() == 0
    }

    /// Itself where `mask` is all ones, and none where it is zero.
    #[inline]
    pub fn masked(self, mask: u32) -> Entry {
        Entry(self.0 & mask)
    }

    /// Of two entries, one of which is none.
    #[inline]
    pub fn or(self, other: Entry) -> Entry {
        Entry(self.0 | other.0)
    }
}

pub(super) type Word = [Entry; 4];

/// What a word remembers, but for the lanes.
#[inline]
pub(super) fn records_of(word: Word) -> Word {
    word.map(|entry| entry.in_lane(0))
}

/// Whether all of `words` remember `records`. It has no branch, so that the host takes a word at a time.
#[inline]
pub(super) fn all_have(words: &[Word], records: Word) -> bool {
    let mut differences = [0; 4];
    for word in words {
        for slot in 0..4 {
            differences[slot] |= word[slot].0 ^ records[slot].0;
        }
    }
    Entry(differences.into_iter().fold(0, |all, slot| all | slot)).is_empty()
}

/// What accesses have shown a word to be used for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    /// Something reads it atomically.
    Flag,
    /// Something accesses it atomically, if only to add to it.
    Atomic,
    /// By compare-and-swap, whose loops start with a plain load.
    Swapped,
}

pub(super) struct Page {
    words: Block,
    marks: [[u64; PAGE_WORDS / 64]; 3],
    /// The lines that scalar loads have read, and those of them that have been written since.
    scalar_lines: u64,
    stale_lines: u64,
}

/// Its methods take the number of a word in the whole memory.
impl Page {
    #[inline]
    pub fn word(&mut self, index: usize) -> &mut Word {
        &mut self.words[index % PAGE_WORDS]
    }

    /// Up to the end of the page.
    #[inline]
    pub fn words_from(&mut self, index: usize) -> &mut [Word] {
        &mut self.words[index % PAGE_WORDS..]
    }

    pub fn mark(&mut self, index: usize, marks: [bool; 3]) {
        for (words, marked) in self.marks.iter_mut().zip(marks) {
            words[index % PAGE_WORDS / 64] |= u64::from(marked) << (index % 64);
        }
    }

    pub fn has_mark(&self, index: usize, mark: Mark) -> bool {
        self.marks[mark as usize][index % PAGE_WORDS / 64] >> (index % 64) & 1 != 0
    }

    fn line(index: usize) -> u64 {
        1 << (index % PAGE_WORDS / LINE_WORDS)
    }

    /// Returns whether the scalar cache may hold an older value.
    pub fn note_scalar_load(&mut self, index: usize) -> bool {
        self.scalar_lines |= Page::line(index);
        self.stale_lines & Page::line(index) != 0
    }

    #[inline]
    pub fn note_writes(&mut self, first: usize, last: usize) {
        if self.scalar_lines != 0 {
            self.stale_lines |= self.scalar_lines & ((Page::line(last) - Page::line(first)) | Page::line(last));
        }
    }
}

/// Of one allocation, or of one workgroup's LDS.
pub(super) struct Shadow {
    pages: Vec<Option<Box<Page>>>,
    /// The last entry that came before the memory may have changed hands.
    handover: Entry,
    pool: Pool,
}

impl Shadow {
    pub fn new(pool: &Pool) -> Shadow {
        Shadow { pages: Vec::new(), handover: Entry::default(), pool: pool.clone() }
    }

    /// Puts all accesses up to `latest` before those to come.
    pub fn hand_over(&mut self, latest: Entry) {
        self.handover = latest;
    }

    pub fn is_handed_over(&self, entry: Entry) -> bool {
        entry.number() <= self.handover.number()
    }

    /// The page of a word.
    #[inline]
    pub fn page(&mut self, index: usize) -> &mut Page {
        if self.pages.len() <= index / PAGE_WORDS {
            self.pages.resize_with(index / PAGE_WORDS + 1, || None);
        }
        self.pages[index / PAGE_WORDS].get_or_insert_with(|| Shadow::fresh_page(&self.pool))
    }

    #[cold]
    fn fresh_page(pool: &Pool) -> Box<Page> {
        Box::new(Page { words: pool.zeroed(), marks: Default::default(), scalar_lines: 0, stale_lines: 0 })
    }

    /// Those that have been touched, with their numbers.
    pub fn pages(&self) -> impl Iterator<Item = (usize, &[Word])> {
        self.pages.iter().enumerate().filter_map(|(number, page)| Some((number, &page.as_ref()?.words[..])))
    }

    fn entries(&mut self) -> impl Iterator<Item = &mut Entry> {
        self.pages.iter_mut().flatten().flat_map(|page| page.words.as_flattened_mut()).chain([&mut self.handover])
    }
}

pub(super) struct Records {
    all: Vec<Record>,
    next_collection: usize,
}

impl Records {
    pub fn new() -> Records {
        // Room that goes unused costs nothing, whereas growing copies to fresh pages.
        let mut all = Vec::with_capacity(FIRST_COLLECTION + HEADROOM);
        all.push(Record::default());
        Records { all, next_collection: FIRST_COLLECTION }
    }

    #[inline]
    pub fn get(&self, entry: Entry) -> &Record {
        &self.all[entry.number()]
    }

    #[inline]
    pub fn add(&mut self, record: Record) -> Entry {
        self.all.push(record);
        self.latest()
    }

    pub fn latest(&self) -> Entry {
        Entry((self.all.len() as u32 - 1) << LANE_BITS)
    }

    pub fn is_due(&self) -> bool {
        self.all.len() >= self.next_collection
    }

    /// Drops the records that no word names, and numbers the others again in the same order.
    #[cold]
    pub fn collect(&mut self, shadows: &mut [&mut Shadow]) {
        let (mut numbers, mut entries) = (vec![0; self.all.len()], 0);
        shadows.iter_mut().flat_map(|shadow| shadow.entries()).for_each(|entry| {
            numbers[entry.number()] = 1;
            entries += 1;
        });
        // If nearly all numbers are in use, the oldest accesses are forgotten. That can only hide a race.
        let forgotten = numbers.iter().sum::<u32>().saturating_sub(MOST_RECORDS as u32 * 3 / 4);
        numbers[1..].iter_mut().filter(|used| **used != 0).take(forgotten as usize).for_each(|used| *used = 0);
        let mut kept = 1;
        numbers[0] = 0;
        for (old, number) in numbers.iter_mut().enumerate().filter(|(_, used)| **used != 0) {
            self.all.swap(kept, old);
            *number = kept as u32;
            kept += 1;
        }
        self.all.truncate(kept);
        let renumber = |entry: &mut Entry| *entry = Entry(numbers[entry.number()] << LANE_BITS).in_lane(entry.lane());
        shadows.iter_mut().flat_map(|shadow| shadow.entries()).for_each(renumber);
        self.next_collection = (kept + (kept / 2).max(entries / 64).max(FIRST_COLLECTION)).min(MOST_RECORDS);
    }
}
