//! The state of a register file at one point in the code, and snapshots of it.

use std::ops::Range;

use cranelift_entity::packed_option::PackedOption;

use super::liveness::NEVER;
use crate::mir::Virt;
use crate::reg_set::RegSet;
use crate::tables::reset;

#[derive(Clone, Copy)]
struct State {
    reg: Option<u16>,
    next_use: u32,
}

pub struct File {
    holders: [PackedOption<Virt>; RegSet::CAPACITY as usize],
    occupied: RegSet,
    values: Vec<State>,
    /// The holders in each snapshot, up to the last occupied register.
    history: Vec<PackedOption<Virt>>,
    /// The place of the present holders in `history`, if they are there.
    recorded: Option<Range<usize>>,
}

#[derive(Clone)]
pub struct Snapshot {
    pub occupied: RegSet,
    holders: Range<usize>,
}

impl Default for File {
    fn default() -> Self {
        Self {
            holders: [None.into(); _],
            occupied: RegSet::EMPTY,
            values: Vec::new(),
            history: Vec::new(),
            recorded: None,
        }
    }
}

impl File {
    pub fn reset(&mut self, values: usize) {
        self.holders[..self.occupied.end().into()].fill(None.into());
        self.occupied = RegSet::EMPTY;
        reset(&mut self.values, values, State { reg: None, next_use: NEVER });
        self.history.clear();
        self.recorded = None;
    }

    pub fn occupied(&self) -> RegSet {
        self.occupied
    }

    pub fn holder(&self, reg: u16) -> Option<Virt> {
        self.holders.get(usize::from(reg))?.expand()
    }

    pub fn reg(&self, virt: Virt) -> Option<u16> {
        self.values[virt.index()].reg
    }

    pub fn next_use(&self, virt: Virt) -> u32 {
        self.values[virt.index()].next_use
    }

    /// Puts `virt` in `reg`, which must be free, and takes it out of any other.
    pub fn put(&mut self, virt: Virt, reg: u16) {
        self.release(virt);
        self.put_new(virt, reg, self.next_use(virt));
    }

    /// `virt` must be in no register, and `reg` free.
    #[inline]
    pub fn put_new(&mut self, virt: Virt, reg: u16, next_use: u32) {
        debug_assert!(self.reg(virt).is_none() && !self.occupied.contains(reg));
        self.values[virt.index()] = State { reg: Some(reg), next_use };
        self.holders[usize::from(reg)] = virt.into();
        self.occupied.insert(reg);
        self.recorded = None;
    }

    /// Releases `virt` if it has no next use.
    #[inline]
    pub fn await_use(&mut self, virt: Virt, next_use: u32) {
        self.values[virt.index()].next_use = next_use;
        if next_use == NEVER {
            self.release(virt);
        }
    }

    #[inline]
    pub fn release(&mut self, virt: Virt) {
        if let Some(reg) = self.values[virt.index()].reg.take() {
            self.holders[usize::from(reg)] = None.into();
            self.occupied.remove(reg);
            self.recorded = None;
        }
    }

    /// Releases all but the `live` values, which come with their next uses.
    pub fn keep_only(&mut self, live: &[(Virt, u32)]) {
        let mut dead = self.occupied;
        for &(virt, next_use) in live {
            let state = &mut self.values[virt.index()];
            state.next_use = next_use;
            state.reg.into_iter().for_each(|reg| dead.remove(reg));
        }
        dead.iter().for_each(|reg| self.release(self.holders[usize::from(reg)].unwrap()));
    }

    pub fn snapshot(&mut self) -> Snapshot {
        let holders = self.recorded.get_or_insert_with(|| {
            let start = self.history.len();
            self.history.extend_from_slice(&self.holders[..self.occupied.end().into()]);
            start..self.history.len()
        });
        Snapshot { occupied: self.occupied, holders: holders.clone() }
    }

    /// What was in each register, from the first on.
    pub fn holders_at(&self, snapshot: &Snapshot) -> &[PackedOption<Virt>] {
        &self.history[snapshot.holders.clone()]
    }

    /// Next uses are not restored.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        if self.recorded.as_ref() == Some(&snapshot.holders) {
            return;
        }
        for reg in (self.occupied - snapshot.occupied).iter() {
            self.release(self.holders[usize::from(reg)].unwrap());
        }
        let pairs = self.holders.iter_mut().zip(&self.history[snapshot.holders.clone()]);
        for (reg, (now, &then)) in (0..).zip(pairs).filter(|(_, (now, then))| now != then) {
            // The value that leaves may already have returned to an earlier register.
            if let Some(left) = std::mem::replace(now, then).expand() {
                self.values[left.index()].reg.take_if(|held| *held == reg);
            }
            self.values[then.unwrap().index()].reg = Some(reg);
        }
        (self.occupied, self.recorded) = (snapshot.occupied, Some(snapshot.holders.clone()));
    }
}
