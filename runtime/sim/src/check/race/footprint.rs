//! What the shadow of global memory says of a launch as a whole.

use super::Races;
use super::role::Atomicity;
use super::shadow::{PAGE_WORDS, Word};
use crate::check::instruction::Code;
use crate::footprint::{Footprint, Run};
use crate::memory::{Journal, PAGE_BYTES};

impl Races<'_> {
    pub fn note_touched(&self, journal: &mut Journal) {
        const { assert!(4 * PAGE_WORDS == PAGE_BYTES) };
        let pages =
            self.allocations.iter().map(|(&address, it)| (address, it.shadow.pages().map(|(page, _)| page).collect()));
        journal.touched = pages.collect();
    }

    /// It has each word's last read and last write.
    pub fn footprint(&self, code: &Code<'_>) -> Footprint {
        let mut footprint = Footprint::of_launch(self.dispatch);
        for (&start, memory) in &self.allocations {
            let Some(region) = self.dispatch.memory.containing(start) else { continue };
            footprint.name(start..region.end(), self.dispatch.name(region));
            let words = memory.shadow.pages().flat_map(|(page, words)| words.iter().zip(page * PAGE_WORDS..));
            for (&word, index) in words.filter(|(word, _)| **word != Word::default()) {
                for writes in [false, true] {
                    let is_of_kind = |&entry: &_| code[self.records.get(entry).inst].role.writes() == writes;
                    let entries = word.into_iter().filter(|entry| !entry.is_empty()).filter(is_of_kind);
                    let Some(entry) = entries.max() else { continue };
                    let (record, address) = (self.records.get(entry), start + 4 * index as u64);
                    let (inst, bytes) =
                        (&code[record.inst], record.bytes.trailing_zeros()..8 - record.bytes.leading_zeros());
                    let run = Run {
                        addresses: address + u64::from(bytes.start)..address + u64::from(bytes.end),
                        pc: inst.pc,
                        group: record.group,
                        wave: record.wave,
                        lane: entry.lane(),
                        lane_bytes: inst.op().info().access.map_or(4, |access| access.data().bytes() as u8),
                        is_atomic: inst.role.atomicity == Atomicity::Certain,
                    };
                    footprint.add(run, writes);
                }
            }
        }
        footprint
    }
}
