//! Compiles a formula in `x` to one fused kernel, and tabulates it.
//!
//!     cargo run --example expression -- 'sin(3 * x) * exp(-x ^ 2) + 1 / 2'

mod formula;

use std::error::Error;

use wavejit::builder::{Axis::X, Val, kernel};
use wavejit::{Buffer, Device, Launch};

use crate::formula::Formula;

/// Recursion on the host, and straight code on the device.
fn emit<'k>(formula: &Formula, x: Val<'k, f32>) -> Result<Val<'k, f32>, String> {
    Ok(match formula {
        Formula::X => x,
        Formula::Number(number) => x.builder().constant(*number),
        Formula::Apply(name, args) => {
            match (name.as_str(), &args.iter().map(|arg| emit(arg, x)).collect::<Result<Vec<_>, _>>()?[..]) {
                ("+", &[a, b]) => a + b,
                ("-", &[a, b]) => a - b,
                ("*", &[a, b]) => a * b,
                ("/", &[a, b]) => a / b,
                ("^", &[a, b]) => a.powf(b),
                ("min", &[a, b]) => a.min(b),
                ("max", &[a, b]) => a.max(b),
                ("-", &[a]) => -a,
                ("abs", &[a]) => a.abs(),
                ("sqrt", &[a]) => a.sqrt(),
                ("exp", &[a]) => a.exp(),
                ("ln", &[a]) => a.ln(),
                ("sin", &[a]) => a.sin(),
                ("cos", &[a]) => a.cos(),
                ("tanh", &[a]) => a.tanh(),
                (_, args) => return Err(format!("there is no function `{name}` of {} arguments", args.len())),
            }
        }
    })
}

fn main() -> Result<(), Box<dyn Error>> {
    let text = std::env::args().nth(1).unwrap_or("sin(3 * x) * exp(-x ^ 2) + 1 / 2".into());
    let (formula, mut emitted) = (text.parse()?, Ok(()));
    let ir = kernel("tabulate", |k| {
        let (xs, ys, len, i) = (k.input::<f32>(), k.output::<f32>(), k.scalar::<u32>(), k.global_id(X));
        k.when(i.lt(len), || emitted = emit(&formula, xs.load(i)).map(|y| ys.store(i, y)));
    });
    emitted?;

    let device = Device::open_default()?;
    let tabulate = device.compile(ir)?.kernel::<(&Buffer<f32>, &mut Buffer<f32>, u32)>("tabulate")?;
    let xs: Vec<_> = (-4i8..=4).map(|step| f32::from(step) / 2.0).collect();
    let mut ys = device.zeros(xs.len())?;
    // SAFETY: the kernel keeps to the first `len` elements of both buffers.
    unsafe { tabulate.launch(Launch::over(xs.len()), (&device.upload(&xs)?, &mut ys, xs.len() as u32)) }?;

    println!("{text}, on {device}");
    xs.iter().zip(ys.download()?).for_each(|(x, y)| println!("{x:5.1} {y:12.6}"));
    Ok(())
}
