//! The C library's functions that are taken over.
//!
//! `open` and `ioctl` are variadic, but Linux's calling conventions pass their third argument as if they were not.

use std::ffi::{CStr, CString, c_char, c_int, c_ulong, c_void};
use std::os::unix::ffi::OsStrExt;

use crate::driver::Driver;
use crate::{memory, render_node, topology};

#[unsafe(no_mangle)]
unsafe extern "C" fn open(path: *const c_char, flags: c_int, mode: libc::mode_t) -> c_int {
    // SAFETY: the caller passes a string.
    let name = unsafe { CStr::from_ptr(path) }.to_bytes();
    if name == b"/dev/kfd" || name.starts_with(b"/dev/dri/renderD") {
        return Driver::get().memory.open();
    }
    // SAFETY: the caller's own arguments.
    unsafe { libc::openat(libc::AT_FDCWD, path, flags, mode) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn open64(path: *const c_char, flags: c_int, mode: libc::mode_t) -> c_int {
    // SAFETY: the caller's own arguments.
    unsafe { open(path, flags, mode) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn fopen(path: *const c_char, mode: *const c_char) -> *mut libc::FILE {
    // SAFETY: the caller passes strings. `fopen64` is the same function under a name that is not taken over.
    unsafe { libc::fopen64(redirected(CStr::from_ptr(path)).as_ptr(), mode) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn opendir(path: *const c_char) -> *mut libc::DIR {
    const FLAGS: c_int = libc::O_RDONLY | libc::O_DIRECTORY | libc::O_CLOEXEC;
    // SAFETY: the caller passes a string, and the new descriptor belongs to the stream.
    unsafe {
        match libc::openat(libc::AT_FDCWD, redirected(CStr::from_ptr(path)).as_ptr(), FLAGS) {
            ..0 => std::ptr::null_mut(),
            folder => libc::fdopendir(folder),
        }
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn ioctl(file: c_int, request: c_ulong, argument: *mut c_void) -> c_int {
    let Some(driver) = Driver::started().filter(|driver| driver.memory.is_backing(file)) else {
        // SAFETY: the caller's own arguments.
        return unsafe { libc::syscall(libc::SYS_ioctl, file, request, argument) } as c_int;
    };
    // A request also holds the size of its struct, which grows from one release to the next.
    let [number, subsystem, ..] = request.to_le_bytes();
    // SAFETY: ROCm passes the struct that goes with the number.
    let answer = unsafe {
        if subsystem == b'K' { driver.ioctl(number, argument) } else { render_node::ioctl(number, argument) }
    };
    let Err(errno) = answer else { return 0 };
    // SAFETY: `errno` belongs to this thread.
    unsafe { *libc::__errno_location() = errno };
    -1
}

/// A program's own allocator calls this with its locks held, so it must not allocate then.
#[unsafe(no_mangle)]
unsafe extern "C" fn munmap(start: *mut c_void, bytes: usize) -> c_int {
    if memory::keeps_reserved(start.addr(), bytes) {
        return 0;
    }
    // SAFETY: the caller's own arguments.
    unsafe { libc::syscall(libc::SYS_munmap, start, bytes) as c_int }
}

fn redirected(path: &CStr) -> CString {
    let Some(rest) = path.to_bytes().strip_prefix(topology::SYSFS.as_bytes()) else { return path.into() };
    CString::new([Driver::get().topology.as_os_str().as_bytes(), rest].concat()).expect("paths hold no zero")
}
