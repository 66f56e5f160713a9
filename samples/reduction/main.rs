//! Sums a million words: a tree in LDS for each workgroup, then one atomic. Events time the kernel.
//!
//!     cargo run --release --example reduction

use wavejit::{Buffer, Device, Launch};

const COUNT: u32 = 1_000_000;
/// The kernel counts on this many work-items in a workgroup.
const BLOCK: u32 = 256;

fn main() -> wavejit::Result<()> {
    let device = Device::open_default()?;
    println!("running on {device}");

    let module = device.compile(include_str!("kernel.ll"))?;
    let sum = module.kernel::<(&mut Buffer<u64>, &Buffer<u32>, u32)>("sum")?;

    let words: Vec<u32> = (0..COUNT).map(|i| i.wrapping_mul(2_654_435_761)).collect();
    let values = device.upload(&words)?;
    let mut total = device.zeros(1)?;

    let start = device.default_stream().record()?;
    // SAFETY: the kernel reads the first `COUNT` values, and writes only to `total`.
    unsafe { sum.launch(Launch::new(COUNT.div_ceil(BLOCK), BLOCK), (&mut total, &values, COUNT)) }?;
    let time = device.default_stream().record()?.since(&start)?;

    let expected: u64 = words.iter().copied().map(u64::from).sum();
    assert_eq!(total.download()?, [expected]);
    println!("the sum is {expected}, as on the host; the kernel took {time:.2?}");
    Ok(())
}
