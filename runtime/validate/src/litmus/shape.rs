//! The litmus tests as a table, and the outcomes that interleaving their threads can give.

use std::collections::BTreeSet;

use Access::*;
use Strength::*;

use crate::Class;

pub const LOCATIONS: u32 = 2;
const X: u32 = 0;
const Y: u32 = 1;

/// Locations start as zero.
#[derive(Clone, Copy)]
pub enum Access {
    Store(u32, u32),
    Load(u32),
    PlainStore(u32, u32),
    /// A plain load, done only if the load before it gave something, since it would race otherwise. If not, it gives 0.
    GuardedLoad(u32),
}

/// How a test's atomic accesses are ordered, from the weakest up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Strength {
    Relaxed,
    AcquireRelease,
    /// Relaxed, with a sequentially consistent fence between each two.
    Fenced,
    Sequential,
}

pub const STRENGTHS: [(&str, Strength); 4] =
    [("relaxed", Relaxed), ("acq_rel", AcquireRelease), ("fenced", Fenced), ("seq_cst", Sequential)];

/// What the loads gave, thread after thread.
pub type Values = Vec<u32>;

pub struct Shape {
    pub name: &'static str,
    /// Two or four, so that they divide a wave.
    pub threads: &'static [&'static [Access]],
    /// The weakest ordering at which it has no data race.
    pub weakest: Strength,
    /// The weakest ordering that allows only what an interleaving can give.
    pub sequential_from: Strength,
}

pub static SHAPES: [Shape; 6] = [
    Shape {
        name: "message-passing",
        threads: &[&[Store(X, 1), Store(Y, 1)], &[Load(Y), Load(X)]],
        weakest: Relaxed,
        sequential_from: AcquireRelease,
    },
    // Atomic loads pass the caches by, so only this one shows a cache that an acquire leaves stale.
    Shape {
        name: "plain-message",
        threads: &[&[PlainStore(X, 1), Store(Y, 1)], &[Load(Y), GuardedLoad(X)]],
        weakest: AcquireRelease,
        sequential_from: AcquireRelease,
    },
    Shape {
        name: "store-buffering",
        threads: &[&[Store(X, 1), Load(Y)], &[Store(Y, 1), Load(X)]],
        weakest: Relaxed,
        sequential_from: Fenced,
    },
    Shape {
        name: "load-buffering",
        threads: &[&[Load(X), Store(Y, 1)], &[Load(Y), Store(X, 1)]],
        weakest: Relaxed,
        sequential_from: AcquireRelease,
    },
    Shape {
        name: "iriw",
        threads: &[&[Store(X, 1)], &[Store(Y, 1)], &[Load(X), Load(Y)], &[Load(Y), Load(X)]],
        weakest: Relaxed,
        sequential_from: Fenced,
    },
    Shape {
        name: "coherence",
        threads: &[&[Store(X, 1), Store(X, 2)], &[Load(X), Load(X)]],
        weakest: Relaxed,
        sequential_from: Relaxed,
    },
];

impl Access {
    pub fn is_load(self) -> bool {
        matches!(self, Load(_) | GuardedLoad(_))
    }
}

impl Shape {
    pub fn loads(&self) -> usize {
        self.place_in_outcome(self.threads.len(), 0)
    }

    /// How many loads come before an access.
    pub fn place_in_outcome(&self, thread: usize, step: usize) -> usize {
        let own = self.threads.get(thread).map_or(&[][..], |accesses| &accesses[..step]);
        self.threads[..thread].iter().copied().flatten().chain(own).filter(|access| access.is_load()).count()
    }

    /// Every outcome in which each load gives zero or something that was stored, with its class.
    pub fn outcomes(&self, strength: Strength) -> Vec<(Values, Class)> {
        let mut sequential = BTreeSet::new();
        self.interleave(&vec![0; self.threads.len()], [0; _], &vec![0; self.loads()], &mut sequential);
        let greatest = sequential.iter().flatten().copied().max().unwrap_or_default();
        let extend = |outcomes: Vec<Values>, _| {
            outcomes.iter().flat_map(|start| (0..=greatest).map(move |value| [start, &[value][..]].concat())).collect()
        };
        let otherwise = if strength < self.sequential_from { Class::Weak } else { Class::Forbidden };
        let classed = |values| {
            let class = if sequential.contains(&values) { Class::Sequential } else { otherwise };
            (values, class)
        };
        (0..self.loads()).fold(vec![Vec::new()], extend).into_iter().map(classed).collect()
    }

    fn interleave(
        &self,
        steps: &[usize],
        memory: [u32; LOCATIONS as usize],
        values: &Values,
        all: &mut BTreeSet<Values>,
    ) {
        let mut is_over = true;
        for (thread, &step) in steps.iter().enumerate() {
            let Some(&access) = self.threads[thread].get(step) else { continue };
            let (mut steps, mut memory, mut values) = (steps.to_vec(), memory, values.clone());
            let place = self.place_in_outcome(thread, step);
            match access {
                Store(location, value) | PlainStore(location, value) => memory[location as usize] = value,
                GuardedLoad(_) if values[place - 1] == 0 => {}
                Load(location) | GuardedLoad(location) => values[place] = memory[location as usize],
            }
            steps[thread] += 1;
            self.interleave(&steps, memory, &values, all);
            is_over = false;
        }
        if is_over {
            all.insert(values.clone());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_shape_rules_out_the_outcomes_that_it_is_known_for() {
        let known: [&[&[u32]]; 6] =
            [&[&[1, 0]], &[&[0, 1], &[1, 0]], &[&[0, 0]], &[&[1, 1]], &[&[1, 0, 1, 0]], &[&[1, 0], &[2, 0], &[2, 1]]];
        for (shape, known) in SHAPES.iter().zip(known) {
            let outcomes = shape.outcomes(Sequential).into_iter();
            let forbidden: Vec<_> =
                outcomes.filter(|(_, class)| *class == Class::Forbidden).map(|pair| pair.0).collect();
            assert_eq!(forbidden, known, "{}", shape.name);
        }
    }
}
