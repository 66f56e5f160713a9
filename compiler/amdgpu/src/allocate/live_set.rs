//! The values that are live at one point of a backward walk, each with its next use.

use std::ops::Range;

use super::NEVER;
use crate::mir::Virt;
use crate::tables::reset;

#[derive(Default)]
pub struct LiveSet {
    /// For every value.
    next_uses: Vec<u32>,
    /// The members, and those that were removed since the last [`save`](Self::save). In SSA form none comes back.
    added: Vec<Virt>,
    len: u32,
    /// Where it was saved, if it has not changed since.
    saved: Option<Range<usize>>,
}

impl LiveSet {
    pub fn reset(&mut self, values: usize) {
        reset(&mut self.next_uses, values, NEVER);
        self.added.clear();
        (self.len, self.saved) = (0, None);
    }

    pub fn clear(&mut self) {
        self.added.drain(..).for_each(|virt| self.next_uses[virt.index()] = NEVER);
        (self.len, self.saved) = (0, None);
    }

    pub fn len(&self) -> u32 {
        self.len
    }

    /// Gives the next use that it had. Of the two, the nearer stays.
    #[inline]
    pub fn add(&mut self, virt: Virt, next_use: u32) -> u32 {
        self.saved = None;
        let known = &mut self.next_uses[virt.index()];
        let former = std::mem::replace(known, next_use.min(*known));
        if former == NEVER {
            self.added.push(virt);
            self.len += 1;
        }
        former
    }

    /// Gives the next use that it had.
    #[inline]
    pub fn remove(&mut self, virt: Virt) -> u32 {
        let former = std::mem::replace(&mut self.next_uses[virt.index()], NEVER);
        self.saved = None;
        self.len -= u32::from(former != NEVER);
        former
    }

    /// Removes all but the `count` that are needed soonest.
    #[cold]
    pub fn keep_nearest(&mut self, count: usize, mut removed: impl FnMut(Virt)) {
        self.added.select_nth_unstable_by_key(count, |virt| (self.next_uses[virt.index()], virt.index()));
        for virt in self.added.split_off(count) {
            if self.remove(virt) != NEVER {
                removed(virt);
            }
        }
    }

    /// Gives the place of the members in `pool`, and appends them unless they are there.
    pub fn save(&mut self, pool: &mut Vec<(Virt, u32)>) -> Range<usize> {
        let append = || {
            let (start, mut kept) = (pool.len(), 0);
            pool.extend(self.added.iter().map(|&virt| (virt, self.next_uses[virt.index()])));
            if self.added.len() != self.len as usize {
                let entries = &mut pool[start..];
                for index in 0..entries.len() {
                    let entry @ (virt, next_use) = entries[index];
                    (entries[kept], self.added[kept]) = (entry, virt);
                    kept += usize::from(next_use != NEVER);
                }
                self.added.truncate(kept);
                pool.truncate(start + kept);
            }
            start..pool.len()
        };
        self.saved.get_or_insert_with(append).clone()
    }
}
