//! Runs a trial, with or without host threads, and narrows a failure down.

use super::inputs::Inputs;
use super::judge::{self, Deed};
use super::trial::{Trial, Variant};
use crate::bench::{Bench, Host};
use crate::check::Judged;

/// A variant that went wrong, and how.
pub struct Miss {
    pub variant: Variant,
    pub reason: String,
}

/// The first variant that goes wrong. If it does so alone as well, that smaller kernel stays on the bench.
pub fn first_miss(bench: &mut Bench, trial: &Trial, host_threads: usize) -> Judged<Option<Miss>> {
    let inputs = Inputs::new(trial, &mut bench.random);
    let Some(miss) = attempt(bench, trial, &inputs, host_threads)? else { return Ok(None) };
    let (whole, alone) = (bench.notes.kernel.take(), Trial { variants: vec![miss.variant], ..trial.clone() });
    Ok(attempt(bench, &alone, &inputs, host_threads)?.or_else(|| {
        bench.notes.kernel = whole;
        Some(miss)
    }))
}

fn attempt(bench: &mut Bench, trial: &Trial, inputs: &Inputs, host_threads: usize) -> Judged<Option<Miss>> {
    let probe = trial.probe(&inputs.row, &inputs.operands);
    let (left, by_host) = bench.run_with_host(&probe, host_threads, |_, host| compete(trial, inputs, host))?;
    let (cells, returned) = (trial.ty.unpack(&left.memory), trial.ty.unpack(&left.seen));
    let rows = cells.chunks(trial.row_len()).zip(returned.chunks(trial.items()));
    Ok(trial.variants.iter().zip(rows).enumerate().find_map(|(row, (&variant, (last, returned)))| {
        let mut deeds = judge::deeds(trial, variant, inputs, returned);
        deeds.extend(by_host.iter().flat_map(|rows| &rows[row]));
        judge::row(trial, variant, &inputs.row, &deeds, last).err().map(|reason| Miss { variant, reason })
    }))
}

/// Does on the host what the work-items do, from the moment at which the first of them is seen to have acted.
fn compete(trial: &Trial, inputs: &Inputs, host: &Host) -> Vec<Vec<Deed>> {
    let Trial { operation, ty, .. } = *trial;
    host.wait_until(|| (0..trial.row_len()).any(|cell| host.update(ty.bytes(), cell, |_| None) != inputs.row[cell]));
    let mut rows = vec![Vec::with_capacity(trial.items()); trial.variants.len()];
    // The kernel's waves are spread over all rows, so the host takes them in turn as well.
    let mut cells: Vec<_> = trial.variants.iter().map(|&variant| trial.cells(variant)).collect();
    for &operand in &inputs.operands {
        for (row, cell) in cells.iter_mut().filter_map(Iterator::next).enumerate() {
            let change = |old| Some(operation.apply(ty, old, operand));
            let returned = host.update(ty.bytes(), row * trial.row_len() + cell, change);
            rows[row].push(Deed { cell, operand, returned });
        }
    }
    rows
}
