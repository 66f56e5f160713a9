//! Brings the sources of an instruction into registers.

use std::ops::Range;

use super::Walk;
use crate::allocate::liveness::NEVER;
use crate::mir::{Bank, InstId, Location, Op, Pseudo, RegOperand, Virt};
use crate::reg_set::RegSet;

/// How many reloads may join another, and from how many instructions ahead.
const RELOADS_TOGETHER: u32 = 15;
const RELOAD_WINDOW: u32 = 128;

impl Walk<'_> {
    /// Says whether each source already is where the instruction can read it, as is usual.
    #[inline]
    pub(super) fn find_uses_in_place(&mut self, uses: Range<usize>) -> bool {
        self.locked = RegSet::EMPTY;
        let mut previous = 0;
        for used in self.func.operands[uses].iter_mut().filter(|used| used.virt.bank() == self.budget.bank) {
            let fits = |&reg: &u16| match used.part {
                0 => used.width == 1 || self.budget.is_aligned(reg, used.width.into()),
                _ => reg == previous + 1,
            };
            let Some(reg) = self.file.reg(used.virt).filter(|reg| !used.is_fixed && fits(reg)) else { return false };
            (used.reg, previous) = (reg, reg);
            self.locked.insert(reg);
        }
        true
    }

    #[inline(never)]
    pub(super) fn fetch_uses(&mut self, uses: Range<usize>, upcoming: &[InstId]) {
        self.locked = RegSet::EMPTY;
        self.place_uses(uses);
        let is_reload =
            |&copy: &InstId| matches!(self.func[copy].op, Op::Pseudo(Pseudo::Copy { from: Location::Slot(_), .. }));
        if self.budget.bank != Bank::Scalar && self.copies.iter().any(is_reload) {
            self.reload_ahead(upcoming);
        }
    }

    /// Brings the sources into registers: those with dictated places first, then tuples, then the rest.
    fn place_uses(&mut self, uses: Range<usize>) {
        let bank = self.budget.bank;
        for used in self.func.operands[uses.clone()].iter().filter(|used| used.virt.bank() == bank && used.is_fixed) {
            self.locked.insert(used.reg);
        }
        for index in uses.clone() {
            let used = self.func.operands[index];
            if used.virt.bank() == bank && used.is_fixed {
                self.gather(index..index + 1, used.reg);
            }
        }
        for index in uses.clone() {
            let used = self.func.operands[index];
            if used.virt.bank() == bank && !used.is_fixed && used.part == 0 && used.width > 1 {
                self.place_tuple(index..index + usize::from(used.width), uses.start);
            }
        }

        let is_single = |used: &RegOperand| used.virt.bank() == bank && used.width == 1 && !used.is_fixed;
        let mut all_present = true;
        for used in self.func.operands[uses.clone()].iter_mut().filter(|used| is_single(used)) {
            match self.file.reg(used.virt) {
                Some(reg) => {
                    used.reg = reg;
                    self.locked.insert(reg);
                }
                None => all_present = false,
            }
        }
        for index in uses.filter(|_| !all_present) {
            let used = self.func.operands[index];
            if is_single(&used) {
                let reg = self.file.reg(used.virt).unwrap_or_else(|| self.choose(&[used.virt], self.locked, None));
                self.gather(index..index + 1, reg);
            }
        }
    }

    fn place_tuple(&mut self, tuple: Range<usize>, first_use: usize) {
        let members = &self.func.operands[tuple.clone()];
        let width = members.len() as u16;
        // A second copy of a scalar tuple would count twice on the constant bus.
        let same_values = |earlier: &&[RegOperand]| {
            earlier.iter().zip(members).all(|(a, b)| (a.virt, a.part, a.width) == (b.virt, b.part, b.width))
        };
        if let Some(earlier) = self.func.operands[first_use..tuple.start].windows(members.len()).find(same_values) {
            let base = earlier[0].reg;
            return (base..).zip(&mut self.func.operands[tuple]).for_each(|(reg, member)| member.reg = reg);
        }

        // The copies that a base takes: one for each member that is elsewhere, and one for each value in the way,
        // or two if it is from an earlier block and so is likely to be moved back.
        let to_clear = |holder: Virt| 1 + u16::from(self.liveness.of(holder).def < self.block_start);
        let copies = |base: u16| {
            (base..).zip(members).try_fold(0, |copies, (reg, member)| match self.file.holder(reg) {
                Some(holder) if holder == member.virt => Some(copies),
                _ if self.locked.contains(reg) || !self.budget.cheap.contains(reg) => None,
                holder => Some(copies + 1 + holder.map_or(0, to_clear)),
            })
        };
        let mut best = None;
        for base in members.iter().filter_map(|member| self.file.reg(member.virt)?.checked_sub(member.part.into())) {
            if let Some(copies) = copies(base).filter(|_| self.budget.is_aligned(base, width)) {
                best = best.into_iter().chain([(copies, base)]).min();
                if copies == 0 {
                    break;
                }
            }
        }
        let base = match best {
            Some((copies, base)) if copies <= width => base,
            _ => {
                let will_leave = |member: &&RegOperand| {
                    self.file.reg(member.virt).is_some_and(|reg| !self.locked.contains(reg))
                        && self.moves_for_good(member)
                };
                let leaving = members.iter().filter(will_leave).count() as u32;
                self.find_run(width, self.locked, self.now, false, leaving)
            }
        };
        self.gather(tuple, base);
    }

    /// Brings the values of these operands into the registers from `base` on.
    fn gather(&mut self, operands: Range<usize>, base: u16) {
        let places = (base..).zip(operands.clone());
        places.clone().for_each(|(reg, _)| self.locked.insert(reg));
        // The members that are in each other's way go first. Any other value can wait for a register that a member leaves.
        for (reg, index) in places.clone() {
            let is_member = |virt| self.func.operands[operands.clone()].iter().any(|member| member.virt == virt);
            if self.file.holder(reg).is_some_and(|holder| holder != self.func.operands[index].virt && is_member(holder))
            {
                self.vacate(reg, self.budget.usable);
            }
        }
        let taken = self.file.occupied();
        let [free, others] =
            [false, true].map(|is_taken| places.clone().filter(move |&(reg, _)| taken.contains(reg) == is_taken));
        for (reg, index) in free.chain(others) {
            let virt = self.func.operands[index].virt;
            self.func.operands[index].reg = reg;
            if self.file.holder(reg) != Some(virt) {
                self.vacate(reg, self.budget.usable);
            }
            let Some(old) = self.file.reg(virt) else {
                self.reload(virt, reg);
                continue;
            };
            if old != reg {
                self.copy(reg, Location::Reg(old));
                if !self.locked.contains(old) && self.moves_for_good(&self.func.operands[index]) {
                    self.settle(virt, reg);
                }
            }
        }
    }

    /// A value that moved inside a loop would have to move back in every round.
    fn moves_for_good(&self, used: &RegOperand) -> bool {
        used.next_use == NEVER || self.liveness.of(used.virt).def >= self.loop_start && !used.is_fixed
    }

    /// The wave is about to wait for one reload, so it may as well wait for the next few.
    fn reload_ahead(&mut self, upcoming: &[InstId]) {
        let (in_use, mut room) = (self.locked, RELOADS_TOGETHER.min((self.budget.usable - self.locked).len() / 2));
        'scan: for &inst in upcoming.iter().take(RELOAD_WINDOW as usize) {
            if self.func[inst].is_call() {
                break;
            }
            for used in self.func[inst].uses() {
                let virt = self.func.operands[used].virt;
                let is_dropped =
                    |walk: &Self| walk.decisions.assignments[virt.index()].has_slot && walk.file.reg(virt).is_none();
                if virt.bank() != self.budget.bank || !is_dropped(self) {
                    continue;
                }
                let reg = self.choose(&[virt], self.locked, None);
                if room == 0
                    || self
                        .file
                        .holder(reg)
                        .is_some_and(|holder| self.file.next_use(holder) <= self.now + RELOAD_WINDOW)
                {
                    break 'scan;
                }
                self.locked.insert(reg);
                self.vacate(reg, self.budget.usable);
                self.reload(virt, reg);
                room -= 1;
            }
        }
        self.locked = in_use;
    }
}
