//! The GPUs' memory.
//!
//! One sparse file backs it all, and is also what opening a device node gives. So ROCm's own `mmap` calls need no hook.

use std::cell::Cell;
use std::collections::HashMap;
use std::ffi::{c_int, c_void};
use std::fs::File;
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, FromRawFd, IntoRawFd};
use std::os::unix::fs::MetadataExt;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock, Weak};

use parking_lot::Mutex;

use crate::abi::{ALLOC_USER_MEMORY, ALLOC_VRAM, AllocMemory};
use crate::settings::SETTINGS;
use crate::stack::Stack;
use crate::thread_word::ThreadWord;
use crate::topology::Gpu;
use crate::{Answer, counters};

const FILE_BYTES: u64 = 1 << 44;
/// Where each GPU's page of doorbells lies in the file.
const DOORBELLS: u64 = FILE_BYTES / 2;
const DOORBELL_PAGE_BYTES: u64 = 8192;

pub struct Memory {
    file: File,
    /// The file's device and inode.
    identity: (u64, u64),
    /// Offsets in the file are never used twice, and serve as handles.
    next_offset: AtomicU64,
    buffers: Mutex<HashMap<u64, Buffer>>,
    doorbells: View,
}

struct Buffer {
    /// The GPUs that ROCm has mapped it on, by id. None has a mapping while it counts as freed.
    gpus: HashMap<u32, (&'static Gpu, Option<wavejit_sim::Allocation>)>,
    address: u64,
    bytes: usize,
    host: usize,
    /// The GPU whose own memory it takes, if any.
    owner: Option<u32>,
    /// ROCm maps private VRAM with no access for the host, so the GPU needs a mapping of its own.
    view: Arc<Option<View>>,
    /// Known if the program has had all of it from one of HIP's calls.
    user: Option<UserBuffer>,
}

#[derive(Clone)]
struct UserBuffer {
    bytes: usize,
    allocated: Stack,
    freed: Option<Stack>,
}

impl Buffer {
    fn is_freed(&self) -> bool {
        self.user.as_ref().is_some_and(|user| user.freed.is_some())
    }

    /// Gives each of its GPUs a mapping.
    fn map(&mut self) -> Answer {
        for (gpu, mapping) in self.gpus.values_mut().filter(|(_, mapping)| mapping.is_none()) {
            // SAFETY: a mapping keeps its view, and ROCm keeps user memory until it has unmapped it.
            let new = unsafe { gpu.simulator.map(self.address, self.host as *mut u8, self.bytes, self.view.clone()) };
            *mapping = Some(new.map_err(|_| libc::EINVAL)?);
        }
        Ok(())
    }
}

/// A part of the file, mapped. Dropping it gives its pages back.
struct View {
    start: usize,
    bytes: usize,
    /// The start and size of the addresses that ROCm has given up, while a launch still knew the view by them.
    reserved: OnceLock<(usize, usize)>,
}

/// The address of the buffer that this thread has just freed. Only ROCm's own `munmap` gets past it.
static FREED_ADDRESS: ThreadWord = ThreadWord::new();

thread_local! {
    static FREED_VIEW: Cell<Weak<Option<View>>> = const { Cell::new(Weak::new()) };
}

/// Whether ROCm's `munmap` is put off. A launch keeps the buffers that it has seen until it ends, so no other may take
/// their addresses before then: a kernel's `malloc` would otherwise get the pages that its `free` has given back.
pub fn keeps_reserved(start: usize, bytes: usize) -> bool {
    if FREED_ADDRESS.take().is_none_or(|address| address.wrapping_sub(start) >= bytes) {
        return false;
    }
    let view = FREED_VIEW.try_with(Cell::take).ok().and_then(|view| view.upgrade());
    view.as_deref().and_then(Option::as_ref).is_some_and(|view| view.reserved.set((start, bytes)).is_ok())
}

impl View {
    fn new(file: &File, offset: u64, bytes: usize) -> Result<Self, c_int> {
        let access = libc::PROT_READ | libc::PROT_WRITE;
        // SAFETY: a new mapping at an address of the kernel's choice disturbs nothing.
        match unsafe {
            libc::mmap(std::ptr::null_mut(), bytes, access, libc::MAP_SHARED, file.as_raw_fd(), offset as i64)
        } {
            libc::MAP_FAILED => Err(libc::ENOMEM),
            start => Ok(Self { start: start as usize, bytes, reserved: OnceLock::new() }),
        }
    }
}

impl Drop for View {
    fn drop(&mut self) {
        // SAFETY: the mappings are ours, and no simulator has them any more.
        unsafe {
            libc::madvise(self.start as *mut c_void, self.bytes, libc::MADV_REMOVE);
            for (start, bytes) in self.reserved.take().into_iter().chain([(self.start, self.bytes)]) {
                libc::munmap(start as *mut c_void, bytes);
            }
        }
    }
}

impl Memory {
    pub fn new(gpus: usize) -> std::io::Result<Self> {
        // SAFETY: the name is a string, and a new descriptor has no other owner.
        let file = match unsafe { libc::memfd_create(c"emulated-kfd".as_ptr(), libc::MFD_CLOEXEC) } {
            ..0 => return Err(std::io::Error::last_os_error()),
            // SAFETY: as above.
            descriptor => unsafe { File::from_raw_fd(descriptor) },
        };
        file.set_len(FILE_BYTES)?;
        let identity = file.metadata().map(|metadata| (metadata.dev(), metadata.ino()))?;
        let doorbells = View::new(&file, DOORBELLS, gpus * DOORBELL_PAGE_BYTES as usize);
        let doorbells = doorbells.map_err(std::io::Error::from_raw_os_error)?;
        Ok(Self { file, identity, next_offset: AtomicU64::new(1 << 20), buffers: Mutex::default(), doorbells })
    }

    /// A new descriptor for a device node.
    pub fn open(&self) -> c_int {
        self.file.try_clone().map_or(-1, IntoRawFd::into_raw_fd)
    }

    pub fn is_backing(&self, descriptor: c_int) -> bool {
        let mut status = MaybeUninit::uninit();
        // SAFETY: `fstat` fills the struct when it succeeds.
        let status = unsafe { (libc::fstat(descriptor, status.as_mut_ptr()) == 0).then(|| status.assume_init()) };
        status.is_some_and(|status| (status.st_dev, status.st_ino) == self.identity)
    }

    /// A queue's doorbell, and its offset in the file.
    pub fn doorbell(&self, gpu_index: usize, queue: u32) -> (&AtomicU64, u64) {
        let offset = gpu_index * DOORBELL_PAGE_BYTES as usize + 8 * queue as usize;
        assert!(offset < self.doorbells.bytes);
        // SAFETY: the word is aligned and in the view, which lives as long as `self`.
        (unsafe { AtomicU64::from_ptr((self.doorbells.start + offset) as *mut u64) }, DOORBELLS + offset as u64)
    }

    pub fn available(&self, gpu_id: u32) -> u64 {
        let buffers = self.buffers.lock();
        let own = buffers.values().filter(|buffer| buffer.owner == Some(gpu_id) && !buffer.is_freed());
        SETTINGS.memory_bytes.saturating_sub(own.map(|buffer| buffer.bytes as u64).sum())
    }

    pub fn allocate(&self, request: &mut AllocMemory) -> Answer {
        let owner = (request.flags & ALLOC_VRAM != 0).then_some(request.gpu_id);
        if request.size > owner.map_or(SETTINGS.memory_bytes, |gpu_id| self.available(gpu_id)) {
            return Err(libc::ENOMEM);
        }
        let offset = self.next_offset.fetch_add(request.size.max(1).next_multiple_of(4096), Ordering::Relaxed);
        let (address, bytes) = (request.address, request.size as usize);
        let mut view = None;
        let host = if request.flags & ALLOC_USER_MEMORY != 0 {
            // The driver takes the pages for writing, whatever the GPU is to do with them (`init_user_pages`).
            // SAFETY: this faults the pages in, and changes no byte.
            if unsafe { libc::madvise(request.mmap_offset as *mut c_void, bytes, libc::MADV_POPULATE_WRITE) } != 0 {
                return Err(libc::EFAULT);
            }
            counters::PINNED_BYTES.fetch_add(request.size, Ordering::Relaxed);
            request.mmap_offset as usize
        } else {
            request.mmap_offset = offset;
            view.insert(View::new(&self.file, offset, bytes)?).start
        };
        request.handle = offset;
        self.buffers.lock().insert(
            offset,
            Buffer { gpus: HashMap::new(), address, bytes, host, owner, view: view.into(), user: None },
        );
        Ok(())
    }

    pub fn free(&self, handle: u64) -> Answer {
        let buffer = self.buffers.lock().remove(&handle).ok_or(libc::EINVAL)?;
        let (address, view) = (buffer.address, Arc::downgrade(&buffer.view));
        drop(buffer);
        _ = FREED_VIEW.try_with(|freed| freed.set(view));
        FREED_ADDRESS.set(address as usize);
        Ok(())
    }

    pub fn map(&self, handle: u64, gpu: &'static Gpu) -> Answer {
        let mut buffers = self.buffers.lock();
        let buffer = buffers.get_mut(&handle).ok_or(libc::EINVAL)?;
        buffer.gpus.entry(gpu.id).or_insert((gpu, None));
        if buffer.is_freed() { Ok(()) } else { buffer.map() }
    }

    pub fn unmap(&self, handle: u64, gpu: &'static Gpu) -> Answer {
        let mut buffers = self.buffers.lock();
        let buffer = buffers.get_mut(&handle).ok_or(libc::EINVAL)?;
        buffer.gpus.remove(&gpu.id);
        Ok(())
    }

    /// The program has been given `bytes` at `address`. If `is_unwritten`, the host cannot write them by itself.
    pub fn note_allocation(&self, address: u64, bytes: usize, is_unwritten: bool, allocated: Stack) {
        let mut buffers = self.buffers.lock();
        let Some(buffer) = buffers.values_mut().find(|it| it.address == address && bytes <= it.bytes) else { return };
        // A pool gives a buffer out again while earlier work may still use it, so that keeps the larger size.
        let (bytes, is_new) = buffer.user.as_ref().map_or((bytes, true), |last| (bytes.max(last.bytes), false));
        let is_unwritten = is_unwritten && is_new && buffer.owner.is_some();
        let mappings = buffer.gpus.values_mut().flat_map(|(_, mapping)| mapping);
        mappings.for_each(|mapping| mapping.confine(bytes, is_unwritten));
        buffer.user = Some(UserBuffer { bytes, allocated, freed: None });
    }

    /// The handle and the size of the program's buffer at `address`, and whether it has been freed.
    pub fn user_buffer(&self, address: u64) -> Option<(u64, usize, bool)> {
        let buffers = self.buffers.lock();
        let (&handle, buffer) = buffers.iter().find(|(_, it)| it.address == address && it.user.is_some())?;
        Some((handle, buffer.bytes, buffer.is_freed()))
    }

    /// Takes a buffer from the GPUs, while ROCm still has its addresses. Tells whether they still had it.
    pub fn note_free(&self, handle: u64, freed: Stack) -> bool {
        let mut buffers = self.buffers.lock();
        let Some(Buffer { gpus, user: Some(user @ UserBuffer { freed: None, .. }), .. }) = buffers.get_mut(&handle)
        else {
            return false;
        };
        gpus.values_mut().for_each(|(_, mapping)| *mapping = None);
        user.freed = Some(freed);
        true
    }

    /// Makes a freed buffer ROCm's own again, since a pool may give it out once more. Tells whether it is still there.
    pub fn restore(&self, handle: u64) -> bool {
        self.buffers.lock().get_mut(&handle).is_some_and(|buffer| {
            buffer.user = None;
            buffer.map().is_ok()
        })
    }

    /// Where the buffer that `address` is in, or was most likely meant for, was allocated and freed.
    pub fn history(&self, address: u64) -> Vec<String> {
        const NEAR: u64 = 1 << 16;
        let distance = |it: &&Buffer| {
            it.address.saturating_sub(address) + address.saturating_add(1).saturating_sub(it.address + it.bytes as u64)
        };
        let buffers = self.buffers.lock();
        let nearest = buffers.values().min_by_key(distance).filter(|it| distance(it) <= NEAR + it.bytes as u64);
        let Some(UserBuffer { bytes, allocated, freed }) = nearest.and_then(|it| it.user.clone()) else {
            return Vec::new();
        };
        drop(buffers);
        let freed = freed.map(|freed| format!("it was freed at {freed}"));
        [format!("the buffer of {bytes} bytes was allocated at {allocated}")].into_iter().chain(freed).collect()
    }
}
