//! HIP's calls that allocate and free, which are taken over so that the checker knows each buffer's own bounds.
//!
//! `wavejit exec --check` has ROCm ask the driver for each allocation by itself, with a gap on either side. A freed one
//! is kept from ROCm for a while, lest the next take its address.

use std::collections::VecDeque;
use std::ffi::{CStr, c_int, c_uint, c_void};

use parking_lot::Mutex;

use crate::driver::Driver;
use crate::loader;
use crate::settings::SETTINGS;
use crate::stack::Stack;

type Handle = *mut c_void;
type Free = unsafe extern "C" fn(Handle) -> c_int;

const SUCCESS: c_int = 0;
const INVALID_VALUE: c_int = 1;
const OUT_OF_MEMORY: c_int = 2;
const NOT_INITIALIZED: c_int = 3;

const NOT_CAPTURING: c_int = 0;

const QUARANTINED_BUFFERS: usize = 1024;
const QUARANTINED_BYTES: usize = 256 << 20;

struct Freed {
    address: u64,
    handle: u64,
    bytes: usize,
    free: Free,
}

impl Freed {
    fn free(&self) -> c_int {
        // SAFETY: the program has asked for this.
        unsafe { (self.free)(self.address as Handle) }
    }
}

static QUARANTINE: Mutex<VecDeque<Freed>> = Mutex::new(VecDeque::new());

/// # Safety
///
/// `F` is the type of that function of HIP's.
unsafe fn real<F>(name: &CStr) -> Option<F> {
    // SAFETY: the caller's promise.
    loader::symbol("libamdhip64", name).map(|symbol| unsafe { std::mem::transmute_copy(&symbol) })
}

fn checking() -> Option<&'static Driver> {
    Driver::started().filter(|_| SETTINGS.check)
}

macro_rules! allocators {
    ($($name:ident($($arg:ident: $ty:ty),*) => $bytes:expr, $is_unwritten:literal;)*) => {$(
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name(pointer: *mut Handle, $($arg: $ty),*) -> c_int {
            let name = CStr::from_bytes_with_nul(concat!(stringify!($name), "\0").as_bytes()).expect("it ends in a zero");
            // SAFETY: these are the types of `hip_runtime_api.h`, and the caller's own arguments, which HIP has filled.
            unsafe {
                let Some(real) = real::<unsafe extern "C" fn(*mut Handle, $($ty),*) -> c_int>(name) else { return NOT_INITIALIZED };
                let mut status = real(pointer, $($arg),*);
                if status == OUT_OF_MEMORY && release(0, Freed::free) {
                    status = real(pointer, $($arg),*);
                }
                if let (SUCCESS, Some(driver)) = (status, checking()) {
                    driver.memory.note_allocation(*pointer as u64, $bytes, $is_unwritten, Stack::of_caller());
                }
                status
            }
        }
    )*};
}

allocators! {
    hipMalloc(bytes: usize) => bytes, true;
    hipMallocAsync(bytes: usize, stream: Handle) => bytes, true;
    hipMallocFromPoolAsync(bytes: usize, pool: Handle, stream: Handle) => bytes, true;
    hipMallocPitch(pitch: *mut usize, width: usize, height: usize) => *pitch * height, true;
    hipExtMallocWithFlags(bytes: usize, flags: c_uint) => bytes, false;
    hipMallocManaged(bytes: usize, flags: c_uint) => bytes, false;
    hipHostMalloc(bytes: usize, flags: c_uint) => bytes, false;
    hipHostAlloc(bytes: usize, flags: c_uint) => bytes, false;
    hipMallocHost(bytes: usize) => bytes, false;
}

#[unsafe(no_mangle)]
unsafe extern "C" fn hipFree(pointer: Handle) -> c_int {
    // SAFETY: the caller's own argument.
    unsafe { free(c"hipFree", pointer) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn hipHostFree(pointer: Handle) -> c_int {
    // SAFETY: the caller's own argument.
    unsafe { free(c"hipHostFree", pointer) }
}

/// The buffer is taken from the GPU when `stream` gets this far. Its pool gets it only after the quarantine.
#[unsafe(no_mangle)]
unsafe extern "C" fn hipFreeAsync(pointer: Handle, stream: Handle) -> c_int {
    type Callback = unsafe extern "C" fn(Handle, c_int, Handle);

    unsafe extern "C" fn reached(_: Handle, _: c_int, freed: Handle) {
        // SAFETY: it is the box from below, and HIP calls this once.
        let (freed, stack) = *unsafe { Box::from_raw(freed.cast::<(Freed, Stack)>()) };
        quarantine(freed, stack);
    }

    // SAFETY: the types of `hip_runtime_api.h`, and the caller's own arguments. Any of HIP's buffers may go to `hipFreeAsync`.
    unsafe {
        let (Some(free), Some(free_async), Some(is_capturing), Some(add_callback)) = (
            real::<Free>(c"hipFree"),
            real::<unsafe extern "C" fn(Handle, Handle) -> c_int>(c"hipFreeAsync"),
            real::<unsafe extern "C" fn(Handle, *mut c_int) -> c_int>(c"hipStreamIsCapturing"),
            real::<unsafe extern "C" fn(Handle, Callback, Handle, c_uint) -> c_int>(c"hipStreamAddCallback"),
        ) else {
            return NOT_INITIALIZED;
        };
        let defer = |freed| {
            let mut capture = NOT_CAPTURING;
            (is_capturing(stream, &mut capture) == SUCCESS && capture == NOT_CAPTURING).then(|| {
                // Unlike `hipFree`, this call must not wait for the device.
                release(QUARANTINED_BYTES, |old| free_async(old.address as Handle, stream));
                add_callback(stream, reached, Box::into_raw(Box::new((freed, Stack::of_caller()))).cast(), 0)
            })
        };
        checked_free(pointer, free, defer).unwrap_or_else(|| free_async(pointer, stream))
    }
}

/// # Safety
///
/// `name` is a [`Free`], and may be given `pointer`.
unsafe fn free(name: &CStr, pointer: Handle) -> c_int {
    // SAFETY: the caller's promise, and the type of `hip_runtime_api.h`.
    let functions = unsafe { real::<Free>(name).zip(real::<extern "C" fn() -> c_int>(c"hipDeviceSynchronize")) };
    let Some((free, synchronize)) = functions else { return NOT_INITIALIZED };
    let defer = |freed: Freed| {
        // Freeing waits for the device.
        (synchronize() == SUCCESS).then(|| {
            let kept_bytes = QUARANTINED_BYTES.max(freed.bytes);
            quarantine(freed, Stack::of_caller());
            release(kept_bytes, Freed::free);
            SUCCESS
        })
    };
    // SAFETY: the caller's promise.
    checked_free(pointer, free, defer).unwrap_or_else(|| unsafe { free(pointer) })
}

/// Gives a buffer that the checker knows to `defer`, and refuses a second free. `None` leaves the call to HIP.
fn checked_free(pointer: Handle, free: Free, defer: impl FnOnce(Freed) -> Option<c_int>) -> Option<c_int> {
    let address = pointer as u64;
    let (handle, bytes, is_freed) = checking()?.memory.user_buffer(address)?;
    if is_freed { Some(INVALID_VALUE) } else { defer(Freed { address, handle, bytes, free }) }
}

fn quarantine(freed: Freed, stack: Stack) {
    if Driver::get().memory.note_free(freed.handle, stack) {
        QUARANTINE.lock().push_back(freed);
    }
}

/// Gives the oldest back to ROCm through `free`, until at most `kept_bytes` are left. Tells whether there were any.
fn release(kept_bytes: usize, free: impl Fn(&Freed) -> c_int) -> bool {
    let is_over = |all: &VecDeque<Freed>| {
        all.len() > QUARANTINED_BUFFERS || all.iter().map(|it| it.bytes).sum::<usize>() > kept_bytes
    };
    let oldest = || Some(QUARANTINE.lock()).filter(|all| is_over(all))?.pop_front();
    let mut has_released = false;
    while let Some(freed) = oldest() {
        // A reset of the device may have freed it already.
        has_released |= Driver::get().memory.restore(freed.handle) && free(&freed) == SUCCESS;
    }
    has_released
}
