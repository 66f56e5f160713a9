//! Counts the bytes of a text with atomics: in LDS for each workgroup, then once for each bin in global memory.
//!
//!     cargo run --release --example histogram

use wavejit::builder::{Axis::X, kernel};
use wavejit::{Buffer, Device, Launch};

/// One work-item for each.
const BINS: u32 = 256;
const GROUPS: u32 = 32;

fn main() -> wavejit::Result<()> {
    let device = Device::open_default()?;
    println!("running on {device}");

    let ir = kernel("histogram", |k| {
        let (bins, text, len) = (k.output::<u32>(), k.input::<u8>(), k.scalar::<u32>());
        k.require_block([BINS, 1, 1]);
        let (own_bins, bin) = (k.shared::<u32>(BINS), k.local_id(X));
        own_bins.store(bin, 0);
        k.barrier();
        k.for_step(k.global_id(X), len, k.global_size(X), |i| {
            own_bins.atomic_add(text.load(i).cast::<u32>(), 1);
        });
        k.barrier();
        bins.atomic_add(bin, own_bins.load(bin));
    });
    let histogram = device.compile(ir)?.kernel::<(&mut Buffer<u32>, &Buffer<u8>, u32)>("histogram")?;

    let bytes = include_bytes!("main.rs").repeat(200);
    let (text, mut bins) = (device.upload(&bytes)?, device.zeros(BINS as usize)?);
    // SAFETY: the kernel reads `len` bytes of the text, and a byte cannot name a bin beyond the last.
    unsafe { histogram.launch(Launch::new(GROUPS, BINS), (&mut bins, &text, bytes.len() as u32)) }?;

    let mut expected = [0; BINS as usize];
    bytes.iter().for_each(|&byte| expected[usize::from(byte)] += 1);
    assert_eq!(bins.download()?, expected);
    println!("of {} bytes, {} are spaces, as on the host", bytes.len(), expected[usize::from(b' ')]);
    Ok(())
}
