//! Adds two vectors: compile, upload, launch, download.
//!
//!     cargo run --release --example vector_add

use wavejit::{Buffer, Device, Launch};

const COUNT: u32 = 1_000_000;
/// The kernel counts on this many work-items in a workgroup.
const BLOCK: u32 = 256;

fn main() -> wavejit::Result<()> {
    let device = Device::open_default()?;
    println!("running on {device}");

    let module = device.compile(include_str!("kernel.ll"))?;
    let add = module.kernel::<(&mut Buffer<f32>, &Buffer<f32>, &Buffer<f32>, u32)>("add")?;

    let xs: Vec<f32> = (0..COUNT).map(|i| i as f32).collect();
    let ys: Vec<f32> = xs.iter().map(|x| x.sqrt()).collect();
    let (a, b) = (device.upload(&xs)?, device.upload(&ys)?);
    let mut sum = device.zeros(xs.len())?;

    // SAFETY: the kernel touches only the first `COUNT` elements of each buffer, and writes only to `sum`.
    unsafe { add.launch(Launch::new(COUNT.div_ceil(BLOCK), BLOCK), (&mut sum, &a, &b, COUNT)) }?;

    let expected: Vec<f32> = xs.iter().zip(&ys).map(|(x, y)| x + y).collect();
    assert!(sum.download()? == expected, "the device's sums are not the host's");
    println!("all {COUNT} sums are right");
    Ok(())
}
