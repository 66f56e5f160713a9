//! The values that are live at one point of a backward walk, each with its next use.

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
}

impl LiveSet {
    pub fn reset(&mut self, values: usize) {
        reset(&mut self.next_uses, values, NEVER);
        self.added.clear();
        self.len = 0;
    }

    pub fn clear(&mut self) {
        self.added.drain(..).for_each(|virt| self.next_uses[virt.index()] = NEVER);
        self.len = 0;
    }

    pub fn len(&self) -> u32 {
        self.len
    }

    /// Gives the next use that it had. Of the two, the nearer stays.
    #[inline]
    pub fn add(&mut self, virt: Virt, next_use: u32) -> u32 {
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

    /// Appends the members to `pool`.
    pub fn save(&mut self, pool: &mut Vec<(Virt, u32)>) {
        if self.added.len() != self.len as usize {
            self.added.retain(|virt| self.next_uses[virt.index()] != NEVER);
        }
        pool.extend(self.added.iter().map(|&virt| (virt, self.next_uses[virt.index()])));
    }
}
