//! What `wavejit run` tells of a launch's cost.

use std::fmt::{self, Display};
use std::time::Duration;

use serde_json::{Value, json};
use wavejit::{Device, Profile, ProfileLine, Residency};

/// What `--profile` prints.
pub fn to_text(profile: &Profile, residency: Option<Residency>) -> impl Display {
    fmt::from_fn(move |f| {
        writeln!(f, "{profile}\n")?;
        residency.map_or(Ok(()), |residency| writeln!(f, "Occupancy: {residency}."))?;
        writeln!(f, "The cycles are a model of each wave alone on its SIMD, and no timing.")
    })
}

/// What `--stats` writes.
pub fn to_json(device: &Device, time: Duration, residency: Option<Residency>, profile: Option<&Profile>) -> Vec<u8> {
    let mut all = json!({ "kernel_seconds": time.as_secs_f64() });
    if let Some(counts) = device.statistics() {
        all["wave_instructions"] = counts.wave_instructions.into();
        all["memory_round_trips"] = counts.memory_round_trips.into();
        all["modelled_cycles"] = counts.modelled_cycles.into();
    }
    if let Some(Residency { waves, most, limit, .. }) = residency {
        all["occupancy"] = json!({ "waves_per_simd": waves, "most": most, "limited_by": limit });
    }
    if let Some(profile) = profile {
        all["lines"] = profile.lines().into_iter().map(line).collect();
    }
    format!("{all}\n").into()
}

fn line(ProfileLine { place, counts, .. }: ProfileLine) -> Value {
    json!({
        "place": place,
        "wave_instructions": counts.instructions,
        "modelled_cycles": counts.cycles,
        "stalls": { "memory": counts.memory_stalls, "lds": counts.lds_stalls, "arithmetic": counts.arithmetic_stalls },
    })
}
