//! Buffers and streams pass between wavejit and other HIP code.

use std::ffi::c_void;

use wavejit::{Buffer, Device, DeviceOptions, Kernel, Launch};

use super::*;

/// Calls a function of HIP as other code would, and requires success.
macro_rules! hip {
    ($name:ident($($argument:expr => $type:ty),*)) => {
        unsafe {
            let library = libloading::Library::new(libraries().join("libamdhip64.so")).unwrap();
            let function = library.get::<unsafe extern "C" fn($($type),*) -> i32>(stringify!($name)).unwrap();
            assert_eq!(function($($argument),*), 0, stringify!($name));
        }
    };
}

type Bytes = Buffer<u8>;

fn open<'a>() -> (Device, Kernel<(&'a mut Bytes, &'a Bytes, u8)>) {
    let mut options = DeviceOptions::default();
    options.cache = None;
    let device = Device::open_with("hip:0", &options).unwrap();
    let copy = device.compile(COPY).unwrap().kernel("copy").unwrap();
    (device, copy)
}

#[test]
#[ignore = "needs ROCm under ROCM_PATH and a GPU, or tests/emulated-gpu"]
fn other_code_queues_work_on_our_stream_and_buffer() {
    let (device, copy) = open();
    let (mut from, mut to) = (device.zeros(64).unwrap(), device.zeros(64).unwrap());
    let (stream, address) = (device.create_stream().unwrap(), from.address());
    let fill = |raw| hip!(hipMemsetAsync(address => u64, 40 => i32, 64 => usize, raw => *mut c_void));
    stream.with_raw(&[(&mut from).into()], fill).unwrap();
    unsafe { copy.launch(Launch::new(1, 64), (&mut to, &from, 2)) }.unwrap();
    assert_eq!(to.download().unwrap(), [42; 64]);
}

#[test]
#[ignore = "needs ROCm under ROCM_PATH and a GPU, or tests/emulated-gpu"]
fn we_launch_on_the_stream_and_memory_of_other_code() {
    let (device, copy) = open();
    let (mut address, mut raw, mut result) = (0, std::ptr::null_mut(), [0u8; 3]);
    hip!(hipMalloc(&mut address => &mut u64, 3 => usize));
    hip!(hipStreamCreate(&mut raw => &mut *mut c_void));
    {
        let (mut to, stream) = unsafe { (device.borrow_buffer(address, 3), device.borrow_stream(raw).unwrap()) };
        unsafe { copy.launch(Launch::new(1, 3).on(&stream), (&mut to, &device.upload(&[1, 2, 3]).unwrap(), 10)) }
            .unwrap();
    }
    hip!(hipStreamDestroy(raw => *mut c_void));
    hip!(hipMemcpyDtoH(&mut result => &mut [u8; 3], address => u64, 3 => usize));
    hip!(hipFree(address => u64));
    assert_eq!(result, [11, 12, 13]);
    device.synchronize().unwrap();
}

#[test]
#[cfg(feature = "hip-sys")]
#[ignore = "needs ROCm under ROCM_PATH and a GPU, or tests/emulated-gpu"]
fn hip_sys_takes_our_handles() {
    use wavejit::hip::AsHip;
    use wavejit::hip::hip_sys::hiprt::{hipError_t, hipMemsetAsync};

    let (device, _) = open();
    let (mut buffer, stream) = (device.zeros::<u8>(4).unwrap(), device.default_stream());
    let (pointer, raw) = (buffer.view(1..).unwrap().as_hip(), stream.as_hip().unwrap());
    let status = stream.with_raw(&[(&mut buffer).into()], |_| unsafe { hipMemsetAsync(pointer, 9, 2, raw) });
    assert_eq!(status.unwrap(), hipError_t::hipSuccess);
    assert_eq!(buffer.download().unwrap(), [0, 9, 9, 0]);
}
