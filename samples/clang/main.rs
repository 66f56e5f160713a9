//! Runs a kernel that is written in HIP. clang turns it into IR, and wavejit compiles that with its own maths library.
//!
//!     cargo run --release --example clang
//!
//! It needs clang 18 or later, or ROCm's hipRTC.

use wavejit::{Buffer, Device, KernelSource, Launch};

const COUNT: u32 = 10_000;

fn main() -> wavejit::Result<()> {
    let device = Device::open_default()?;
    println!("running on {device}");

    // A program that ships this IR instead of the source needs no clang.
    let source = KernelSource::hip(include_str!("kernel.hip")).flag("-DANGLE_UNIT=57.29578f");
    let ir = source.to_ir(&device.info().target)?;
    let to_polar = device.compile(ir)?.kernel::<(&mut Buffer<[f32; 2]>, u32)>("to_polar")?;

    let grid: Vec<[f32; 2]> = (0..COUNT).map(|i| [(i % 100) as f32 - 49.5, (i / 100) as f32 - 49.5]).collect();
    let mut points = device.upload(&grid)?;
    // SAFETY: the kernel keeps to the first `COUNT` points.
    unsafe { to_polar.launch(Launch::over(grid.len()), (&mut points, COUNT)) }?;

    for ([x, y], [distance, degrees]) in grid.into_iter().zip(points.download()?) {
        let is_close = (distance - x.hypot(y)).abs() < 1e-4 && (degrees - y.atan2(x).to_degrees()).abs() < 1e-3;
        assert!(is_close, "({x}, {y}) is not {distance} away at {degrees} degrees");
    }
    println!("all {COUNT} points are where the host has them");
    Ok(())
}
