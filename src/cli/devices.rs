//! `wavejit devices`.

use std::fmt::{self, Display};

use wavejit::{BackendReport, Device, DeviceInfo, DeviceOptions};

pub fn listing() -> impl Display {
    fmt::from_fn(|f| {
        for BackendReport { backend, devices, .. } in Device::list() {
            match devices {
                Ok(devices) => {
                    for (index, info) in devices.iter().enumerate() {
                        writeln!(f, "{:<12} {}", format!("{backend}:{index}"), describe(info))?;
                    }
                }
                Err(reason) => writeln!(f, "{backend:<12} none: {reason}")?,
            }
        }
        let simulator = format!("sim:{}", DeviceOptions::default().simulated_target);
        writeln!(f, "{simulator:<12} the simulator; any other processor's name works too")
    })
}

fn describe(info: &DeviceInfo) -> String {
    let DeviceInfo { name, target, compute_units, wave_size, gws_resources, .. } = info;
    let cooperation = match info.cooperative_launch {
        true => format!("cooperative launch with {gws_resources} GWS resources"),
        false => "no cooperative launch".into(),
    };
    let mebibytes = info.memory_bytes >> 20;
    format!("{name}, {target}, {compute_units} compute units, wave{wave_size}, {mebibytes} MiB, {cooperation}")
}
