//! Global memory. It lies at its host addresses, so that the host can share it.

use std::alloc::{Layout, alloc, dealloc};
use std::collections::BTreeMap;

use super::{Fault, Step};

const ALIGN: usize = 256;
/// What memory holds before it is written.
pub const JUNK: u8 = 0xa5;

/// The size of each allocation, by its address.
#[derive(Default)]
pub struct Memory(BTreeMap<u64, usize>);

fn layout(bytes: usize) -> Option<Layout> {
    Layout::from_size_align(bytes.max(1), ALIGN).ok()
}

impl Memory {
    pub const fn new() -> Self {
        Self(BTreeMap::new())
    }

    pub fn allocate(&mut self, bytes: usize) -> Option<u64> {
        // SAFETY: the layout is not empty, and only memory that was granted is written.
        let start = unsafe {
            let start = std::ptr::NonNull::new(alloc(layout(bytes)?))?;
            start.write_bytes(JUNK, bytes);
            start
        };
        let address = start.as_ptr().expose_provenance() as u64;
        self.0.insert(address, bytes);
        Some(address)
    }

    pub fn holding(&mut self, contents: &[u8]) -> u64 {
        let address = self.allocate(contents.len()).expect("there is memory for a test");
        self.bytes(address, contents.len()).expect("it is that large").copy_from_slice(contents);
        address
    }

    /// Says whether `address` was that of an allocation.
    pub fn free(&mut self, address: u64) -> bool {
        let Some(layout) = self.0.remove(&address).and_then(layout) else { return false };
        // SAFETY: `allocate` made it with this layout, and it is no longer listed.
        unsafe { dealloc(std::ptr::with_exposed_provenance_mut(address as usize), layout) };
        true
    }

    pub fn bytes(&mut self, address: u64, len: usize) -> Step<&mut [u8]> {
        let (start, &size) = self.0.range(..=address).next_back().ok_or(Fault::Bounds)?;
        if ((address - start) as usize).saturating_add(len) > size {
            return Err(Fault::Bounds);
        }
        // SAFETY: the range lies within a live allocation, and `self` stays borrowed.
        Ok(unsafe { std::slice::from_raw_parts_mut(std::ptr::with_exposed_provenance_mut(address as usize), len) })
    }
}

impl Drop for Memory {
    fn drop(&mut self) {
        while let Some((&address, _)) = self.0.first_key_value() {
            self.free(address);
        }
    }
}
