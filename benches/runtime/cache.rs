//! `Device::compile` with a cache hit, against the same call with no cache. Both include loading the code.

use wavejit::{Cache, Device, DeviceOptions};

use crate::{Outcome, SAXPY, median, microseconds};

const SOURCES: [(&str, &str); 3] = [
    ("saxpy", SAXPY),
    ("matmul_tiled", include_str!("../../tests/kernels/matmul_tiled.ll")),
    ("sha256", include_str!("../../tests/kernels/sha256.ll")),
];

pub fn run() -> Outcome {
    let folder = tempfile::tempdir()?;
    let open = |cache| {
        let mut options = DeviceOptions::default();
        options.cache = cache;
        Device::open_with("auto", &options)
    };
    let devices = [open(None)?, open(Some(Cache::new(folder.path(), 1 << 30)))?];
    println!("compile and load on {}, median of 200", devices[0].name());
    for (name, source) in SOURCES {
        let mut times = [Vec::new(), Vec::new()];
        for _ in 0..200 {
            for (device, times) in devices.iter().zip(&mut times) {
                let (time, module) = microseconds(|| device.compile(source));
                module?;
                times.push(time);
            }
        }
        let [compiled, hit] = times.map(median);
        println!(
            "  {name:<14}{compiled:>7.0} µs compiled,{hit:>6.0} µs from the cache: {:.1} times faster",
            compiled / hit
        );
    }
    Ok(())
}
