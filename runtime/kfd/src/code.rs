//! Finds the code object of a kernel, in the list that ROCm's loader keeps for debuggers.
//!
//! LLVM's "User Guide for AMDGPU Backend" gives the list's URIs, under "Loaded Code Object Path Uniform Resource
//! Identifier". Other threads may change it meanwhile, so it is read through a file, where a stale pointer is harmless.

use std::collections::HashSet;
use std::ffi::{CStr, OsString};
use std::fs::File;
use std::os::unix::ffi::OsStringExt;
use std::os::unix::fs::FileExt;
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use wavejit_isa::Feature;
use wavejit_sim::{LoadedCode, Simulator};

use crate::{loader, vendors};

const MOST_OBJECTS: usize = 1 << 16;
const KEPT_OBJECTS: usize = 256;
const LONGEST_FILE: u64 = 1 << 30;

pub struct Object {
    pub code: LoadedCode,
    pub uri: String,
    pub predates_sgpr_waits: bool,
}

#[derive(Default)]
pub struct CodeObjects {
    /// The address of its `r_debug`.
    list: OnceLock<u64>,
    known: Mutex<Vec<Arc<Object>>>,
    /// Descriptors that the object before them does not have, with its base: those of ROCm's nameless kernels.
    unlisted: Mutex<HashSet<(u64, u64)>>,
}

impl CodeObjects {
    /// For a thread of the program's.
    pub fn find_list(&self) {
        if let Some(list) = loader::symbol("libhsa-runtime64", c"_amdgpu_r_debug") {
            self.list.get_or_init(|| list.as_ptr() as u64);
        }
    }

    /// The code object that has the kernel, and the kernel's symbol.
    pub fn of_kernel(&self, simulator: &Simulator, descriptor: u64) -> Option<(Arc<Object>, String)> {
        let named =
            |object: &Arc<Object>| Some((object.clone(), object.code.kernel_at(simulator, descriptor)?.to_owned()));
        if let Some(found) = self.known.lock().iter().find_map(named) {
            return Some(found);
        }
        let memory = File::open("/proc/self/mem").ok()?;
        let words = |address: u64| {
            let mut words = [[0; 8]; 4];
            memory.read_exact_at(words.as_flattened_mut(), address).ok().map(|()| words.map(u64::from_ne_bytes))
        };
        let [_, first, ..] = words(*self.list.get()?)?;
        let entries = std::iter::successors(words(first), |&[.., next]| words(next)).take(MOST_OBJECTS);
        let [base, uri, ..] = entries.filter(|&[base, ..]| base <= descriptor).max()?;
        if self.unlisted.lock().contains(&(descriptor, base)) {
            return None;
        }
        let uri = read_uri(&memory, uri)?;
        let found = read_object(&memory, &uri).and_then(|file| {
            let needs_waits = simulator.target().supports(Feature::ValuReadSgprHazard);
            let predates_sgpr_waits = needs_waits && vendors::predates_sgpr_waits(&file);
            named(&Object { code: LoadedCode::new(&file, base).ok()?, uri, predates_sgpr_waits }.into())
        });
        let mut known = self.known.lock();
        known.truncate(KEPT_OBJECTS - 1);
        match &found {
            Some((object, _)) => known.insert(0, object.clone()),
            None => _ = self.unlisted.lock().insert((descriptor, base)),
        }
        found
    }
}

fn read_uri(memory: &File, address: u64) -> Option<String> {
    let mut uri = [0; 4 * libc::PATH_MAX as usize];
    memory.read_at(&mut uri, address).ok()?;
    Some(CStr::from_bytes_until_nul(&uri).ok()?.to_string_lossy().into())
}

fn read_object(memory: &File, uri: &str) -> Option<Vec<u8>> {
    let (place, range) = uri.split_once("#offset=").unwrap_or((uri, ""));
    let file = match place.strip_prefix("file://") {
        Some(path) => File::open(OsString::from_vec(percent_encoding::percent_decode_str(path).collect())),
        None => memory.try_clone(),
    };
    let file = file.ok()?;
    let number =
        |text: &str| text.strip_prefix("0x").map_or_else(|| text.parse(), |hex| u64::from_str_radix(hex, 16)).ok();
    let (offset, size) = match range.split_once("&size=") {
        Some((offset, size)) => (number(offset)?, number(size)?),
        None => (0, file.metadata().ok()?.len()),
    };
    let mut bytes = vec![0; size.min(LONGEST_FILE) as usize];
    file.read_exact_at(&mut bytes, offset).ok().map(|()| bytes)
}
