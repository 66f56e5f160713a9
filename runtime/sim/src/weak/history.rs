//! Store buffers and stale caches, as a short history of global memory.
//!
//! Memory itself always holds the newest values. For each word that was stored lately, this keeps the value before,
//! and who may still see that. A word has at most one old value, which is forgotten once a stranger has seen the new
//! one. So no wave ever sees a word go back, and nothing has to be written out at the end of a launch.

use rustc_hash::FxHashMap;

/// Names the waves that share a first-level cache, and with it the order of their accesses.
pub(super) type Unit = (u64, u32);

/// When a store gets out of its unit, and when the last stale copy of its word is evicted, if nothing hurries them.
#[derive(Clone, Copy)]
pub(super) struct Timing {
    pub performed: u64,
    pub evicted: u64,
}

struct Store {
    old: [u8; 4],
    unit: Unit,
    timing: Timing,
}

/// A unit's way to memory.
#[derive(Default)]
pub(super) struct Port {
    pub unit: Unit,
    pub invalidated: u64,
    /// The words whose stores a wait would complete.
    pub in_flight: Vec<u64>,
    /// Those that need a write-back as well.
    pub dirty: Vec<u64>,
}

#[derive(Default)]
pub(super) struct History {
    /// In instructions, of all waves together.
    pub now: u64,
    stores: FxHashMap<u64, Store>,
    prune_at: usize,
}

impl History {
    pub fn store(&mut self, word: u64, old: [u8; 4], unit: Unit, timing: Timing) {
        self.stores.insert(word, Store { old, unit, timing });
        if self.stores.len() > self.prune_at {
            self.stores.retain(|_, store| store.timing.evicted > self.now);
            self.prune_at = 2 * self.stores.len() + 1024;
        }
    }

    /// What a load sees of `word`, if not its newest value.
    pub fn load(&mut self, word: u64, port: &Port, cached: bool) -> Option<[u8; 4]> {
        let Store { old, timing, .. } = *self.stores.get(&word).filter(|store| store.unit != port.unit)?;
        let stale = cached && port.invalidated < timing.performed && self.now < timing.evicted;
        if stale || self.now < timing.performed {
            return Some(old);
        }
        self.forget(word);
        None
    }

    pub fn forget(&mut self, word: u64) {
        self.stores.remove(&word);
    }

    /// Completes a unit's stores to `words`.
    pub fn perform(&mut self, unit: Unit, words: &mut Vec<u64>) {
        for word in words.drain(..) {
            if let Some(store) = self.stores.get_mut(&word).filter(|store| store.unit == unit) {
                store.timing.performed = store.timing.performed.min(self.now);
            }
        }
    }
}
