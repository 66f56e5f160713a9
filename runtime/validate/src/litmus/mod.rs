//! Litmus tests of the memory model: a few threads with a few accesses, tried many times over.

mod arena;
mod shape;

use std::collections::BTreeMap;

use arena::{Arena, DISTANCES};
use shape::{SHAPES, STRENGTHS, Values};

use crate::bench::Bench;
use crate::check::{Check, Judged, Objection};
use crate::{Class, Tally};

pub fn checks() -> Vec<Check> {
    let mut checks = Vec::new();
    for shape in &SHAPES {
        for (ordering, strength) in STRENGTHS.into_iter().filter(|&(_, strength)| strength >= shape.weakest) {
            for (within, distance) in DISTANCES {
                checks.push(Check::new(format!("litmus/{}.{ordering}/{within}", shape.name), move |bench| {
                    let sets = bench.options.effort().choose([16, 32, 128]);
                    run(bench, Arena { shape, strength, distance, sets })
                }));
            }
        }
    }
    checks
}

fn run(bench: &mut Bench, arena: Arena) -> Judged {
    let outcomes = arena.shape.outcomes(arena.strength).into_iter();
    let mut counts: BTreeMap<Values, (Class, u64)> = outcomes.map(|(values, class)| (values, (class, 0))).collect();
    let (mut probe, instances) = (arena.probe(), arena.instances() as usize);
    for _ in 0..bench.options.effort().choose([2, 8, 128]) {
        probe.given = arena.delays(&mut bench.random);
        let seen = bench.run(&probe)?.seen;
        for instance in 0..instances {
            let values = seen[instance..].iter().step_by(instances).copied().collect();
            // What is not listed has a value that nothing stored.
            counts.entry(values).or_insert((Class::Forbidden, 0)).1 += 1;
        }
    }

    let histogram = &mut bench.notes.histogram;
    histogram.extend(counts.into_iter().map(|(values, (class, count))| Tally { values, class, count }));
    let Some(Tally { values, count, .. }) =
        histogram.iter().find(|tally| tally.class == Class::Forbidden && tally.count > 0)
    else {
        return Ok(());
    };
    let tries: u64 = histogram.iter().map(|tally| tally.count).sum();
    Err(Objection::failed(format!("the loads gave the forbidden values {values:?} in {count} of {tries} tries")))
}
