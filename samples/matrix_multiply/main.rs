//! Multiplies two matrices tile by tile: a grid in two dimensions, LDS, and barriers.
//!
//!     cargo run --release --example matrix_multiply

use wavejit::{Buffer, Device, Launch};

const SIDE: usize = 256;
const TILE: u32 = 16;

fn main() -> wavejit::Result<()> {
    let device = Device::open_default()?;
    println!("running on {device}");

    let module = device.compile(include_str!("kernel.ll"))?;
    let multiply = module.kernel::<(&mut Buffer<f32>, &Buffer<f32>, &Buffer<f32>, u32)>("multiply")?;
    println!("a workgroup takes {} bytes of LDS", multiply.info().shared_bytes);

    // Small whole numbers, so that every sum is exact.
    let matrix = |period: usize| (0..SIDE * SIDE).map(|i| (i % period) as f32 - 5.0).collect::<Vec<_>>();
    let (left, right) = (matrix(11), matrix(13));
    let (a, b) = (device.upload(&left)?, device.upload(&right)?);
    let mut c = device.allocate(SIDE * SIDE)?;

    let tiles = Launch::new([SIDE as u32 / TILE; 2], [TILE; 2]);
    // SAFETY: the tiles cover the three matrices exactly, and the kernel writes only to `c`.
    unsafe { multiply.launch(tiles, (&mut c, &a, &b, SIDE as u32)) }?;

    for (index, found) in c.download()?.into_iter().enumerate() {
        let (row, column) = (index / SIDE, index % SIDE);
        let expected: f32 = (0..SIDE).map(|k| left[row * SIDE + k] * right[k * SIDE + column]).sum();
        assert_eq!(found, expected, "at row {row}, column {column}");
    }
    println!("the product of two {SIDE} x {SIDE} matrices is right");
    Ok(())
}
