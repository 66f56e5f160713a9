//! On an NVIDIA GPU: saxpy against a copy, and `Kernel::launch` against the bare `cuLaunchKernel`.

use std::ffi::{CString, c_char, c_void};
use std::ptr::null_mut;

use wavejit::{CompileOptions, Compiler, Device, Emit, Kernel, Launch};

use crate::{Outcome, SAXPY, Saxpy, median, microseconds};

const BATCH: u32 = 100;
const BATCHES: u32 = 300;
const ROUNDS: u32 = 9;

type Handle = *mut c_void;
type Retain = unsafe extern "C" fn(*mut Handle, i32) -> i32;
type Push = unsafe extern "C" fn(Handle) -> i32;
type LoadData = unsafe extern "C" fn(*mut Handle, *const c_char) -> i32;
type GetFunction = unsafe extern "C" fn(*mut Handle, Handle, *const c_char) -> i32;
type LaunchKernel =
    unsafe extern "C" fn(Handle, u32, u32, u32, u32, u32, u32, u32, Handle, *const *const u64, Handle) -> i32;

pub fn run() -> Outcome {
    let device = Device::open("cuda:0")?;
    let ptx = Compiler::new(&device.info().target, &CompileOptions::default())?.compile(SAXPY, Emit::Ptx)?;
    let saxpy = device.load(&ptx)?.kernel::<Saxpy>("saxpy")?;
    println!("on {device}");
    bandwidth(&device, &saxpy)?;
    launches(&device, &saxpy, &CString::new(ptx)?)
}

fn bandwidth(device: &Device, saxpy: &Kernel<Saxpy>) -> Outcome {
    // Far more than any cache holds.
    let len = (device.info().memory_bytes as usize / 1024).min(1 << 27);
    let (stream, x, mut y) = (device.default_stream(), device.upload(&vec![1.0; len])?, device.zeros(len)?);
    let (mut copies, mut sums) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        let start = stream.record()?;
        stream.copy(&mut y, &x)?;
        let middle = stream.record()?;
        // SAFETY: the kernel keeps to the first `len` elements.
        unsafe { saxpy.launch(Launch::over(len), (len as u32, 2.0, &x, &mut y)) }?;
        let end = stream.record()?;
        end.wait()?;
        copies.push(8e-9 * len as f64 / middle.since(&start)?.as_secs_f64());
        sums.push(12e-9 * len as f64 / end.since(&middle)?.as_secs_f64());
    }
    assert!(y.download()?.iter().all(|&sum| sum == 3.0));
    let (copy, sum) = (median(copies), median(sums));
    println!("  saxpy moves {sum:.0} GB/s and a copy {copy:.0} GB/s: {:.0}%", 100.0 * sum / copy);
    Ok(())
}

fn launches(device: &Device, saxpy: &Kernel<Saxpy>, ptx: &CString) -> Outcome {
    let (x, mut y) = (device.upload(&[1.0])?, device.zeros(1)?);
    let (mut context, mut module, mut function) = (null_mut(), null_mut(), null_mut());
    // SAFETY: the types are those of the driver's header. The library stays loaded, as wavejit has opened it too.
    let launch_kernel = unsafe {
        let cuda = libloading::Library::new("libcuda.so.1")?;
        assert_eq!(cuda.get::<Retain>("cuDevicePrimaryCtxRetain")?(&mut context, 0), 0);
        assert_eq!(cuda.get::<Push>("cuCtxPushCurrent_v2")?(context), 0);
        assert_eq!(cuda.get::<LoadData>("cuModuleLoadData")?(&mut module, ptx.as_ptr()), 0);
        assert_eq!(cuda.get::<GetFunction>("cuModuleGetFunction")?(&mut function, module, c"saxpy".as_ptr()), 0);
        *cuda.get::<LaunchKernel>("cuLaunchKernel")?
    };
    let stream = device.default_stream().as_raw().ok_or("no raw stream")?;
    let arguments = [1 | u64::from(1f32.to_bits()) << 32, x.address(), y.address(), 0];

    let (mut bare, mut ours) = (Vec::new(), Vec::new());
    for _ in 0..BATCHES {
        // SAFETY: one work-item adds the one element of `x` to that of `y`.
        let launch =
            |_| unsafe { launch_kernel(function, 1, 1, 1, 1, 1, 1, 0, stream, &arguments.as_ptr(), null_mut()) };
        let (time, succeeded) = microseconds(|| (0..BATCH).map(launch).all(|status| status == 0));
        assert!(succeeded);
        bare.push(time / f64::from(BATCH));
        device.synchronize()?;

        // SAFETY: as above.
        let launch = |_| unsafe { saxpy.launch(Launch::new(1, 1), (1, 1.0, &x, &mut y)) };
        let (time, result) = microseconds(|| (0..BATCH).try_for_each(launch));
        ours.push(result.map(|()| time / f64::from(BATCH))?);
        device.synchronize()?;
    }
    assert_eq!(y.download()?, [(2 * BATCH * BATCHES) as f32]);
    let (bare, ours) = (median(bare), median(ours));
    println!("  a launch takes {bare:.2} µs bare, {ours:.2} µs through wavejit: {:+.0}%", 100.0 * (ours / bare - 1.0));
    Ok(())
}
