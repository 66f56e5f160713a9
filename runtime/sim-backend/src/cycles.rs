//! A rough model of how long a launch takes on a GPU, good enough to rank the variants of one kernel.
//!
//! The busiest compute unit decides. It takes as long as its SIMDs need to issue its waves' instructions, or as long as
//! its workgroups take one residency after another, whichever is longer. Caches and bandwidth are not modelled.

use wavejit_isa::{Generation, Opcode, Target};
use wavejit_object::KernelMetadata;
use wavejit_sim::{Launch, Stats};

use crate::COMPUTE_UNITS;

const SIMDS: f64 = 4.0;

pub fn modelled(target: Target, kernel: &KernelMetadata, launch: &Launch, stats: Stats) -> u64 {
    let (groups, items) =
        (launch.groups.map(f64::from).iter().product::<f64>(), launch.group_size.iter().product::<u32>());
    let waves_per_group = f64::from(items.div_ceil(kernel.wavefront_size.max(1)));
    let per_wave = |total: u64| total as f64 / (groups * waves_per_group);
    // A SIMD has 16 lanes on GCN and CDNA, and 32 on RDNA.
    let lanes = if target.generation() >= Generation::Gfx10 { 32.0 } else { 16.0 };
    let issue = per_wave(stats.wave_instructions) * f64::from(kernel.wavefront_size) / lanes;
    let round_trip = u32::from(target.timing(Opcode::BufferLoadB32).latency) * target.cycles_per_slot();
    let latency = issue + per_wave(stats.memory_round_trips) * f64::from(round_trip);

    let groups = (groups / f64::from(COMPUTE_UNITS)).ceil();
    let resident = f64::from(kernel.groups_per_unit(target, items, launch.dynamic_lds).max(1));
    ((groups * waves_per_group / SIMDS).ceil() * issue).max((groups / resident).ceil() * latency) as u64
}
