//! The state in which each block starts.

use std::ops::Range;

use smallvec::SmallVec;

use super::Walk;
use crate::allocate::RegSet;
use crate::allocate::liveness::{BEYOND_LOOP, NEVER};
use crate::mir::{Virt, Word};

impl Walk<'_> {
    pub(super) fn record(&mut self, wanted: impl Fn(Virt) -> bool) -> Range<usize> {
        let start = self.decisions.pool.len();
        self.decisions.pool.extend(self.file.contents().filter(|&(virt, _)| wanted(virt)));
        start..self.decisions.pool.len()
    }

    pub(super) fn enter_function(&mut self) {
        for index in 0..self.func.incoming.len() {
            let (virt, reg) = self.func.incoming[index];
            if virt.bank() == self.budget.bank && self.liveness.first_use[virt.index()] != NEVER {
                self.define(virt, reg, self.liveness.first_use[virt.index()]);
            }
        }
        self.decisions.entries.push(0..0);
    }

    pub(super) fn enter(&mut self, block: usize, pred: usize) {
        self.locked = RegSet::EMPTY;
        self.file.release_all();
        let inherited = self.decisions.exits[pred].clone();
        for &(virt, reg) in &self.decisions.pool[inherited] {
            self.file.put(virt, reg);
            self.file.set_next_use(virt, NEVER);
        }
        let args = self.func.blocks[pred].args.iter().map(|arg| arg.and_then(Word::virt));
        let arg_regs: SmallVec<[Option<u16>; 8]> = args
            .map(|arg| arg.filter(|arg| arg.bank() == self.budget.bank).and_then(|arg| self.file.reg(arg)))
            .collect();
        self.liveness.live_in(block).iter().for_each(|&(virt, next_use)| self.file.set_next_use(virt, next_use));
        for reg in self.file.occupied().iter() {
            if let Some(dead) = self.file.holder(reg).filter(|&virt| self.file.next_use(virt) == NEVER) {
                self.file.release(dead);
            }
        }
        self.make_room_for_loop(block);
        self.place_params(block, &arg_regs);
        let (liveness, start) = (self.liveness, self.now);
        let entry = self.record(|virt| liveness.def[virt.index()] < start);
        self.decisions.entries.push(entry);
    }

    /// Drops what a crowded loop does not use before it starts, or each round would load it again for the next.
    fn make_room_for_loop(&mut self, block: usize) {
        let Some(around) = self.liveness.loop_around(block).filter(|around| around.header == block) else { return };
        let live_in = self.liveness.live_in(block);
        let idle = |&&(_, next_use): &&(Virt, u32)| next_use >= BEYOND_LOOP;
        let dropped = live_in.iter().filter(idle).filter(|&&(virt, _)| self.file.reg(virt).is_none()).count() as u32;
        let pressure = self.liveness.max_pressure(block..around.latch + 1);
        let mut excess = pressure.saturating_sub(self.budget.usable.len() + dropped);
        for &(virt, _) in live_in.iter().filter(idle) {
            if excess > 0 && self.file.reg(virt).is_some() {
                self.evict(virt);
                excess -= 1;
            }
        }
    }

    fn place_params(&mut self, block: usize, arg_regs: &[Option<u16>]) {
        let mut homeless = SmallVec::<[Virt; 8]>::new();
        for (index, arg_reg) in arg_regs.iter().enumerate().take(self.func.blocks[block].params.len()) {
            let param = self.func.blocks[block].params[index];
            if param.bank() != self.budget.bank || self.liveness.first_use[param.index()] == NEVER {
                continue;
            }
            match arg_reg.filter(|&reg| self.free().contains(reg)) {
                Some(reg) => self.define(param, reg, self.liveness.first_use[param.index()]),
                None => homeless.push(param),
            }
        }
        for param in homeless {
            let first_use = self.liveness.first_use[param.index()];
            let reg = self.choose(&[param], RegSet::EMPTY, None);
            match self.file.holder(reg) {
                Some(holder) if self.file.next_use(holder) <= first_use => {
                    self.decisions.fates[param.index()].has_slot = true;
                    continue;
                }
                Some(holder) => {
                    self.evict(holder);
                    let fate = &mut self.decisions.fates[holder.index()];
                    fate.first_reg = fate.first_reg.filter(|_| self.liveness.def[holder.index()] < self.now);
                }
                None => {}
            }
            self.define(param, reg, first_use);
        }
    }
}
