//! A launch of one small wave, with the wait for it.

use wavejit::{Device, Launch};

use crate::{Outcome, SAXPY, Saxpy, median, microseconds};

const BATCH: u32 = 100;
const BATCHES: u32 = 1000;

pub fn run() -> Outcome {
    let device = Device::open_default()?;
    let saxpy = device.compile(SAXPY)?.kernel::<Saxpy>("saxpy")?;
    let (x, mut y) = (device.upload(&[1.0; 32])?, device.zeros(32)?);
    let mut times = Vec::new();
    for _ in 0..BATCHES {
        let round_trip = |_| {
            // SAFETY: both buffers have the 32 elements that the kernel is told of.
            unsafe { saxpy.launch(Launch::new(1, 32), (32, 1.0, &x, &mut y)) }?;
            device.default_stream().synchronize()
        };
        let (time, result) = microseconds(|| (0..BATCH).try_for_each(round_trip));
        result?;
        times.push(time / f64::from(BATCH));
    }
    if y.download()? != [(BATCH * BATCHES) as f32; 32] {
        return Err("the result is wrong".into());
    }
    println!("round-trip: a launch and its wait take {:.2} µs on {}", median(times), device.name());
    Ok(())
}
