//! Convolves an image twice: with a general kernel, and with the same kernel specialised for this image and filter.
//!
//!     cargo run --release --example convolution

use wavejit::{Buffer, Device, Launch, Specialization};

const SOURCE: &str = include_str!("kernel.ll");
const WIDTH: u32 = 640;
const HEIGHT: u32 = 480;
const SIDE: u32 = 5;
const BLOCK: u32 = 128;
const STRIDE: u32 = WIDTH + SIDE - 1;

fn main() -> wavejit::Result<()> {
    let device = Device::open_default()?;
    println!("running on {device}");

    let general = device.compile(SOURCE)?;
    let general = general.kernel::<(&mut Buffer<f32>, &Buffer<f32>, &Buffer<f32>, u32, u32)>("convolve")?;
    // The fixed arguments leave the signature. Like any other code, the variant is cached.
    let fixed = Specialization::of("convolve").argument(3, WIDTH).argument(4, SIDE).block(BLOCK);
    let special = device.specialize::<(&mut Buffer<f32>, &Buffer<f32>, &Buffer<f32>)>(SOURCE, fixed)?;

    let pixels: Vec<f32> = (0..STRIDE * (HEIGHT + SIDE - 1)).map(|i| (i % 251) as f32).collect();
    let taps: Vec<f32> = (0..SIDE * SIDE).map(|i| 1.0 / (1 + i) as f32).collect();
    let expected = convolve_on_host(&pixels, &taps);
    let (image, weights) = (device.upload(&pixels)?, device.upload(&taps)?);
    let launch = Launch::new([WIDTH.div_ceil(BLOCK), HEIGHT], BLOCK);

    let measure = |run: &dyn Fn(&mut Buffer<f32>) -> wavejit::Result<()>| -> wavejit::Result<_> {
        let (mut result, before) = (device.zeros(expected.len())?, device.statistics());
        run(&mut result)?;
        assert!(result.download()? == expected, "the device's result is not the host's");
        let counts = device.statistics().zip(before);
        Ok(counts.map(|(after, before)| after.wave_instructions - before.wave_instructions))
    };
    // SAFETY: the image has the margin that the filter needs, and the kernel writes only to `result`.
    let slow = measure(&|result| unsafe { general.launch(launch, (result, &image, &weights, WIDTH, SIDE)) })?;
    // SAFETY: the same kernel, with the same arguments.
    let fast = measure(&|result| unsafe { special.launch(launch, (result, &image, &weights)) })?;

    println!("both results are right");
    // Only the simulator counts.
    if let Some((slow, fast)) = slow.zip(fast) {
        println!(
            "the general kernel ran {slow} instructions and the specialised one {fast}, or {}%",
            100 * fast / slow
        );
        assert!(2 * fast <= slow, "specialising should at least halve the work");
    }
    Ok(())
}

fn convolve_on_host(pixels: &[f32], taps: &[f32]) -> Vec<f32> {
    let convolve = |index: u32| {
        let corner = index / WIDTH * STRIDE + index % WIDTH;
        let under = |tap: u32| pixels[(corner + tap / SIDE * STRIDE + tap % SIDE) as usize];
        (0..).zip(taps).fold(0.0, |sum, (tap, &weight)| under(tap).mul_add(weight, sum))
    };
    (0..WIDTH * HEIGHT).map(convolve).collect()
}
