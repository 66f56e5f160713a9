//! Counts keys in a lock-free hash table, which all work-items fill at once by compare-and-swap.
//!
//!     cargo run --release --example hash_table

use std::collections::HashMap;

use wavejit::{Buffer, Device, Launch};

/// The kernel counts on this many work-items in a workgroup.
const BLOCK: u32 = 256;
const GROUPS: u32 = 400;
const SLOTS: u32 = 1 << 13;

fn main() -> wavejit::Result<()> {
    let device = Device::open_default()?;
    println!("running on {device}");

    let module = device.compile(include_str!("kernel.ll"))?;
    let count = module.kernel::<(&mut Buffer<[u32; 2]>, u32, &Buffer<u32>)>("count")?;

    // The squares modulo a prime: 5004 different keys, and none is 0.
    let squares: Vec<u32> = (0..u64::from(GROUPS * BLOCK)).map(|i| (i * i % 10_007) as u32 + 1).collect();
    let (keys, mut table) = (device.upload(&squares)?, device.zeros(SLOTS as usize)?);
    // SAFETY: there is a key for each work-item, and the mask keeps probes inside the table.
    unsafe { count.launch(Launch::new(GROUPS, BLOCK), (&mut table, SLOTS - 1, &keys)) }?;

    // Which slot a key gets depends on who came first, so only the contents are compared.
    let taken: Vec<_> = table.download()?.into_iter().filter(|&[key, _]| key != 0).collect();
    let mut expected = HashMap::new();
    squares.iter().for_each(|&key| *expected.entry(key).or_insert(0) += 1);
    assert_eq!(taken.len(), expected.len(), "each key has one slot");
    assert!(taken.iter().all(|[key, count]| expected.remove(key) == Some(*count)), "each count is right");
    println!("{} keys went into {} slots, each with the right count", squares.len(), taken.len());
    Ok(())
}
