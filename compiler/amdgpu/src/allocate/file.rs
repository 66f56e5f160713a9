//! The state of a register file at one point in the code.

use super::RegSet;
use super::liveness::NEVER;
use crate::mir::{Bank, Virt};
use crate::tables::reset;

#[derive(Clone, Copy)]
struct State {
    reg: Option<u16>,
    next_use: u32,
}

pub struct File {
    holders: [Virt; RegSet::CAPACITY as usize],
    occupied: RegSet,
    values: Vec<State>,
}

impl Default for File {
    fn default() -> Self {
        Self { holders: [Virt::new(Bank::Scalar, 0); _], occupied: RegSet::EMPTY, values: Vec::new() }
    }
}

impl File {
    pub fn reset(&mut self, values: usize) {
        self.occupied = RegSet::EMPTY;
        reset(&mut self.values, values, State { reg: None, next_use: NEVER });
    }

    pub fn occupied(&self) -> RegSet {
        self.occupied
    }

    pub fn holder(&self, reg: u16) -> Option<Virt> {
        self.occupied.contains(reg).then(|| self.holders[usize::from(reg)])
    }

    pub fn contents(&self) -> impl Iterator<Item = (Virt, u16)> {
        self.occupied.iter().map(|reg| (self.holders[usize::from(reg)], reg))
    }

    pub fn reg(&self, virt: Virt) -> Option<u16> {
        self.values[virt.index()].reg
    }

    pub fn next_use(&self, virt: Virt) -> u32 {
        self.values[virt.index()].next_use
    }

    pub fn set_next_use(&mut self, virt: Virt, position: u32) {
        self.values[virt.index()].next_use = position;
    }

    /// Puts `virt` in `reg`, which must be free, and takes it out of any other.
    pub fn put(&mut self, virt: Virt, reg: u16) {
        debug_assert!(!self.occupied.contains(reg));
        self.release(virt);
        self.values[virt.index()].reg = Some(reg);
        self.holders[usize::from(reg)] = virt;
        self.occupied.insert(reg);
    }

    pub fn release(&mut self, virt: Virt) {
        if let Some(reg) = self.values[virt.index()].reg.take() {
            self.occupied.remove(reg);
        }
    }

    pub fn release_all(&mut self) {
        for reg in std::mem::take(&mut self.occupied).iter() {
            self.values[self.holders[usize::from(reg)].index()].reg = None;
        }
    }
}
