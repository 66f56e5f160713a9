//! Runs of plain arithmetic, compiled to the host's code once they are hot.
//!
//! A handler spends most of its time on finding, loading and storing its rows. Compiled code knows where they are, and
//! keeps values in registers between operations. It serves only waves with all lanes active. The handlers serve the
//! others, and hosts that lack AVX2 or refuse executable memory.

mod avx2;
mod formula;

use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

pub(crate) use formula::Formula;
use memmap2::{Mmap, MmapMut};

use super::{Registers, Row, RowSlot, Simd, Slot};

/// A shorter run would gain less than the call costs.
const SHORTEST: usize = 4;
/// So many operations take about as long as compiling a run does.
const HOT: usize = 1 << 13;

/// An operation whose mask has all lanes if `exec` has.
#[derive(Clone)]
pub(crate) struct Computation {
    pub formula: Formula,
    pub dst: RowSlot,
    pub srcs: [RowSlot; 3],
}

impl Computation {
    fn sources(&self) -> &[RowSlot] {
        &self.srcs[..self.formula.sources.into()]
    }
}

/// Operations that follow one another in a trace.
pub(crate) struct Run {
    computations: Vec<Computation>,
    /// How many the handlers have done in its place.
    heat: AtomicUsize,
    code: OnceLock<Option<Mmap>>,
}

impl Run {
    pub fn new(simd: Simd, computations: impl ExactSizeIterator<Item = Computation>) -> Option<Run> {
        let is_worthwhile = simd.has_avx2() && computations.len() >= SHORTEST;
        is_worthwhile.then(|| Run { computations: computations.collect(), heat: 0.into(), code: OnceLock::new() })
    }

    pub(super) fn len(&self) -> usize {
        self.computations.len()
    }

    /// Returns whether it has done the operations. Otherwise their handlers must.
    #[inline(always)]
    pub(super) fn execute(&self, regs: &mut Registers) -> bool {
        if regs.get(Slot::EXEC) & regs.get(Slot::EXEC.plus(regs.layout().halves() - 1)) != u32::MAX {
            return false;
        }
        let Some(Some(code)) = self.code.get() else {
            self.warm();
            return false;
        };
        // SAFETY: the code is a function of that type, and `new` has seen that the host has its instructions. It
        // reaches only the rows of its operations' slots, as their handlers would.
        unsafe { std::mem::transmute::<*const u8, Function>(code.as_ptr())(regs.rows_start()) };
        true
    }

    /// Counts one turn of the handlers.
    #[inline(never)]
    fn warm(&self) {
        let heat = self.heat.load(Relaxed).saturating_add(self.len());
        self.heat.store(heat, Relaxed);
        if heat >= HOT {
            self.compile();
        }
    }

    /// Returns whether the host has allowed it.
    pub fn compile(&self) -> bool {
        self.code.get_or_init(|| executable(&avx2::compile(&self.computations)).ok()).is_some()
    }
}

#[cfg(target_arch = "x86_64")]
type Function = unsafe extern "sysv64" fn(*mut Row);
/// No run exists on such a host.
#[cfg(not(target_arch = "x86_64"))]
type Function = unsafe fn(*mut Row);

fn executable(code: &[u8]) -> std::io::Result<Mmap> {
    let mut memory = MmapMut::map_anon(code.len())?;
    memory.copy_from_slice(code);
    memory.make_exec()
}
