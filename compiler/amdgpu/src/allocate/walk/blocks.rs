//! The state in which each block starts.

use smallvec::SmallVec;

use super::Walk;
use crate::allocate::liveness::{BEYOND_LOOP, NEVER};
use crate::mir::{Exit, RegOperand, Virt, Word};
use crate::reg_set::RegSet;

/// Bounds the time for each loop.
const TUPLES_LINED_UP: usize = 16;

impl Walk<'_> {
    pub(super) fn enter_function(&mut self) {
        for index in 0..self.func.incoming.len() {
            let (virt, reg) = self.func.incoming[index];
            if virt.bank() == self.budget.bank && self.liveness.of(virt).first_use != NEVER {
                self.define(virt, reg, self.liveness.of(virt).first_use);
            }
        }
    }

    pub(super) fn enter(&mut self, block: usize, pred: usize) {
        self.locked = RegSet::EMPTY;
        if pred + 1 != block {
            self.file.restore(&self.decisions.exits[pred]);
        }
        let args = self.func.blocks[pred].args.iter().map(|arg| arg.and_then(Word::virt));
        let mut arg_regs = SmallVec::<[Option<u16>; 8]>::new();
        for arg in args {
            arg_regs.push(arg.filter(|arg| arg.bank() == self.budget.bank).and_then(|arg| self.file.reg(arg)));
        }
        if pred + 1 != block || !self.liveness.passes_through(pred) {
            self.file.keep_only(self.liveness.live_in(block));
        }
        self.make_room_for_loop(block);
        if !arg_regs.is_empty() {
            self.place_params(block, &arg_regs);
        }
        if let Some(around) = self.liveness.loop_around(block).filter(|around| around.header == block) {
            let tuples: SmallVec<[usize; TUPLES_LINED_UP]> =
                self.hints.long_tuples(block..=around.latch).take(TUPLES_LINED_UP).collect();
            tuples.into_iter().for_each(|first| self.line_up(first));
            self.locked = RegSet::EMPTY;
        }
    }

    /// The other ways to a join should bring their values to where this one has them.
    pub(super) fn leave(&mut self, block: usize) {
        let Exit::Jump(to) = self.func.blocks[block].exit else { return };
        for (arg, &param) in self.func.blocks[block].args.iter().zip(&self.func.blocks[to].params) {
            let arg =
                arg.and_then(Word::virt).filter(|arg| arg.bank() == self.budget.bank && param.bank() == arg.bank());
            if let Some(reg) = arg.and_then(|arg| self.file.reg(arg)).filter(|_| to > block + 1) {
                self.hints.moved(param, reg);
            }
        }
    }

    /// Drops what a loop that is short of registers does not use before it starts, or each round would load it again for the next.
    fn make_room_for_loop(&mut self, block: usize) {
        let Some(pressure) = self.liveness.pressure_of_loop(block) else { return };
        let Some(excess @ 1..) = pressure.checked_sub(self.budget.usable.len()) else { return };
        let live_in = self.liveness.live_in(block);
        let idle = |&&(_, next_use): &&(Virt, u32)| next_use >= BEYOND_LOOP;
        let dropped = live_in.iter().filter(idle).filter(|&&(virt, _)| self.file.reg(virt).is_none()).count() as u32;
        let mut excess = excess.saturating_sub(dropped);
        for &(virt, _) in live_in.iter().filter(idle) {
            if excess > 0 && self.file.reg(virt).is_some() {
                self.evict(virt);
                excess -= 1;
            }
        }
    }

    /// Has a loop start with a tuple in one piece, or else each round would gather it and scatter it again. The edge into
    /// the loop makes the copies. Locks the registers of the tuple.
    #[inline(never)]
    fn line_up(&mut self, first: usize) {
        let tuple = &self.func.operands[first..][..self.func.operands[first].width.into()];
        let placed = |member: &RegOperand| Some((member.virt, u16::from(member.part), self.file.reg(member.virt)?));
        let (mut members, width) = (Vec::from_iter(tuple.iter().filter_map(placed)), tuple.len() as u16);
        // A value that is in it twice has one register all the same.
        members.sort_by_key(|&(.., reg)| reg);
        members.dedup_by_key(|&mut (.., reg)| reg);
        let movable = self.budget.usable - self.locked;
        if 2 * members.len() <= tuple.len() || members.iter().any(|&(.., reg)| !movable.contains(reg)) {
            return;
        }
        let strays = |&base: &u16| members.iter().filter(|&&(_, part, reg)| reg != base + part).count();
        let best = |regs: RegSet| (regs - self.locked).runs(width, self.budget.align(width)).iter().min_by_key(strays);
        let Some(base) = best(self.budget.cheap).or_else(|| best(self.budget.usable)) else { return };
        self.locked |= RegSet::range(base..base + width);

        let strays = members.into_iter().filter(|&(_, part, reg)| reg != base + part);
        strays.clone().for_each(|(virt, ..)| self.file.release(virt));
        for (virt, part, _) in strays {
            if let Some(holder) = self.file.holder(base + part) {
                let refuge = (self.free() - self.locked).first().or(self.free().first());
                self.enter_in(holder, refuge.expect("a member has left a register"));
            }
            self.enter_in(virt, base + part);
        }
    }

    /// Changes the register that `virt` has as the block starts.
    fn enter_in(&mut self, virt: Virt, reg: u16) {
        self.settle(virt, reg);
        self.decisions.used.insert(reg);
        if self.liveness.of(virt).def >= self.block_start {
            self.decisions.assignments[virt.index()].first_reg = Some(reg);
        }
    }

    fn place_params(&mut self, block: usize, arg_regs: &[Option<u16>]) {
        let mut homeless = SmallVec::<[Virt; 8]>::new();
        for (index, arg_reg) in arg_regs.iter().enumerate().take(self.func.blocks[block].params.len()) {
            let param = self.func.blocks[block].params[index];
            if param.bank() != self.budget.bank || self.liveness.of(param).first_use == NEVER {
                continue;
            }
            match arg_reg.filter(|&reg| self.free().contains(reg)) {
                Some(reg) => self.define(param, reg, self.liveness.of(param).first_use),
                None => homeless.push(param),
            }
        }
        for param in homeless {
            let first_use = self.liveness.of(param).first_use;
            let reg = self.choose(&[param], RegSet::EMPTY, None);
            match self.file.holder(reg) {
                Some(holder) if self.file.next_use(holder) <= first_use => {
                    self.decisions.assignments[param.index()].has_slot = true;
                    continue;
                }
                Some(holder) => {
                    self.evict(holder);
                    let assignment = &mut self.decisions.assignments[holder.index()];
                    assignment.first_reg = assignment.first_reg.filter(|_| self.liveness.of(holder).def < self.now);
                }
                None => {}
            }
            self.define(param, reg, first_use);
        }
    }
}
