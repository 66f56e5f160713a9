//! Kernels compiled and launched as a user's are.

use std::time::Duration;

use wavejit_api::{Arg, CompileOptions, Device, DeviceOptions, Dynamic, Launch};
use wavejit_isa::Target;
use wavejit_testkit as testkit;
use wavejit_testkit::random::{Case, search, try_kept_cases};

fn results(device: &Device, case: &Case, wave_size: u32) -> wavejit_api::Result<Vec<Vec<u8>>> {
    let mut options = CompileOptions::default();
    options.wave_size = Some(wave_size);
    let kernel = device.compile_with(&case.text, &options)?.kernel::<Dynamic>(Case::KERNEL)?;
    let launch = case.launch(wave_size);
    let (mut buffers, mut values) = (Vec::new(), Vec::new());
    for arg in &launch.args {
        match arg {
            testkit::Arg::Buffer(contents) => buffers.push(device.upload(contents)?),
            testkit::Arg::Bytes(bytes) => values.push(Arg::bytes(bytes)),
        }
    }
    let args: Vec<_> = buffers.iter_mut().map(Arg::from).chain(values).collect();
    // SAFETY: the evaluator has found the kernel to keep within its buffers.
    unsafe { kernel.launch(Launch::new(launch.groups, launch.group_size), args) }?;
    buffers.iter().map(|buffer| buffer.download()).collect()
}

fn agrees_on(device: &Device, case: &Case, wave_size: u32) -> Result<(), String> {
    case.expected(wave_size)?;
    let buffers = results(device, case, wave_size).map_err(|error| error.to_string().replacen("error: ", "", 1))?;
    case.check(wave_size, &buffers)
}

fn options() -> DeviceOptions {
    let mut options = DeviceOptions::default();
    (options.cache, options.timeout) = (None, Some(Duration::from_secs(20)));
    options
}

fn agrees_on_simulator(case: &Case, target: Target) -> Result<(), String> {
    // The checker runs on another path than the fast one, and also judges waits and hazards.
    let checks: &[bool] = if case.text.contains("; unchecked:") { &[false] } else { &[false, true] };
    checks.iter().try_for_each(|&check| {
        let mut options = options();
        (options.check, options.seed) = (check, case.seed);
        agrees_on(&Device::open_with(&format!("sim:{target}"), &options).unwrap(), case, target.wave_size())
    })
}

#[test]
fn random_kernels_give_the_evaluators_results() {
    crate::on_random_kernels(100..138, agrees_on_simulator);
}

#[test]
fn kept_cases_give_the_evaluators_results() {
    crate::on_kept_cases(agrees_on_simulator);
}

#[test]
#[ignore = "needs a GPU"]
fn all_kernels_give_the_evaluators_results_on_hardware() {
    let device = Device::open_with(&std::env::var("WAVEJIT_DEVICE").unwrap_or("gpu".into()), &options()).unwrap();
    let test = |case: &Case| agrees_on(&device, case, device.info().wave_size);
    try_kept_cases(test);
    search(0..200, std::env::temp_dir(), test);
}
