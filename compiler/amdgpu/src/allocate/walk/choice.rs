//! Which registers a value should take.

use super::Walk;
use crate::allocate::liveness::NEVER;
use crate::mir::Virt;
use crate::reg_set::RegSet;

impl Walk<'_> {
    /// The first register for a new tuple. The run is free if any is, and it never meets `avoid`.
    #[inline(always)]
    pub(super) fn choose(&self, virts: &[Virt], avoid: RegSet, fallback: Option<u16>) -> u16 {
        let width = virts.len() as u16;
        let last = virts.iter().map(|&virt| self.liveness.of(virt).last).max().unwrap_or(0);
        let crosses_call = !self.liveness.calls.is_empty() && self.liveness.crosses_call(virts[0]);
        let mut free = self.budget.cheap - avoid - self.file.occupied();
        if crosses_call && !(free & self.budget.preserved).is_empty() {
            free = free & self.budget.preserved;
        }
        let starts = if width == 1 { free } else { free.runs(width, self.budget.align(width)) };

        if virts.iter().any(|&virt| !self.hints.is_indifferent(virt))
            && let Some(base) = self.wished(virts, &free, &starts, last)
        {
            return base;
        }
        let fallback = fallback.filter(|&base| starts.contains(base) && self.hints.can_lend(base, self.now, last));
        fallback
            .or_else(|| self.unpromised(starts, width, last))
            .or_else(|| starts.first())
            .unwrap_or_else(|| self.find_run(width, avoid, last, true, 0))
    }

    /// The one of `starts` that saves a copy, or else that leaves room for the rest of a later tuple.
    #[inline]
    fn wished(&self, virts: &[Virt], free: &RegSet, starts: &RegSet, last: u32) -> Option<u16> {
        for (part, &virt) in (0..).zip(virts) {
            let base_for = |wish: u16| wish.checked_sub(part).filter(|&base| starts.contains(base));
            if let Some(base) = self.hints.wish(&self.func.operands, self.budget, virt, base_for) {
                return Some(base);
            }
        }
        let (tuple, part) = self.hints.tuple(&self.func.operands, virts[0])?;
        let whole = Some(tuple.len() as u16).filter(|&whole| part + virts.len() as u16 <= whole)?;
        let base = self.unpromised(free.runs(whole, self.budget.align(whole)), whole, last)?;
        Some(base + part).filter(|&base| starts.contains(base))
    }

    #[inline(always)]
    pub(super) fn unpromised(&self, starts: RegSet, width: u16, last: u32) -> Option<u16> {
        starts.iter().find(|&base| (base..base + width).all(|reg| self.hints.can_lend(reg, self.now, last)))
    }

    /// A free run, or else the one whose values are needed last. Moving some beats losing occupancy, and they can
    /// take the registers of the values that are `leaving` for the run.
    #[inline(never)]
    pub(super) fn find_run(&self, width: u16, avoid: RegSet, last: u32, cheap_is_full: bool, leaving: u32) -> u16 {
        let runs = |set: RegSet| (set - avoid).runs(width, self.budget.align(width));
        let cheap_free = self.budget.cheap & self.free();
        if !cheap_is_full
            && let Some(base) = self.unpromised(runs(cheap_free), width, last).or(runs(cheap_free).first())
        {
            return base;
        }
        let refuges = (cheap_free - self.locked).len();
        let can_shuffle = refuges > 0 && refuges + leaving >= u32::from(width) && !runs(self.budget.cheap).is_empty();
        if !can_shuffle && let Some(base) = runs(self.free()).first() {
            return base;
        }
        let urgency = |virt: Virt| {
            let assignment = &self.decisions.assignments[virt.index()];
            // To drop a value that has yet to arrive, the wave would have to wait for it.
            let needed = if assignment.arrival > self.now { self.now + 1 } else { self.file.next_use(virt) };
            if assignment.constant.is_some() { 1 } else { u64::from(NEVER / (1 + needed.saturating_sub(self.now))) }
        };
        let cost = |&base: &u16| {
            let holders = (base..base + width).filter_map(|reg| self.file.holder(reg));
            if can_shuffle { holders.count() as u64 } else { holders.map(urgency).sum() }
        };
        let candidates = runs(if can_shuffle { self.budget.cheap } else { self.budget.usable });
        candidates.iter().min_by_key(cost).expect("an instruction's operands fit the register file")
    }

    pub(super) fn free(&self) -> RegSet {
        self.budget.usable - self.file.occupied()
    }
}
