//! What code may assume of whoever starts it: the hardware and driver for a kernel, the caller for a function.
//!
//! Functions follow LLVM's convention where they can. Arguments and results take `v0` upward, a dword each; when there
//! are more than thirty, `v30` points to the rest in the caller's frame. A callee gets only the [`Input`]s that it or
//! its own callees use. It keeps `s34` upward and every other group of eight VGPRs from `v40`.

mod call_graph;
mod frame;
mod inputs;
mod kernel;
mod lds;
mod usage;

pub use frame::{Direction, Frame};
pub use inputs::{Input, Inputs};
pub use kernel::{Entry, Kernargs, Resources, reach_segment_start};
pub use lds::LdsLayout;
pub use usage::ModuleUsage;
use wavejit_ir::{Error, Loc};
use wavejit_isa::{Feature, Reg, Space, Target};
use wavejit_object::Version;

use crate::reg_set::RegSet;

pub const VALUE_REGISTERS: usize = 30;
pub const OVERFLOW_POINTER: u16 = 30;
/// The width of each work-item id, where the three share a register.
pub const ID_BITS: u32 = 10;

pub const SCRATCH_DESCRIPTOR: Reg = Reg::sgprs(0, 4);
pub const CALLEE_ADDRESS: Reg = Reg::sgprs(16, 2);
/// The pair that holds no value in a function.
pub const SPARE_IN_FUNCTIONS: Reg = Reg::sgprs(28, 2);
pub const RETURN_ADDRESS: Reg = Reg::sgprs(30, 2);
pub const STACK_POINTER: Reg = Reg::sgpr(32);
pub const FRAME_POINTER: Reg = Reg::sgpr(33);
pub const STACK_ALIGN: u32 = 16;

/// The operands of `s_trap` that HSA's handler knows.
pub const TRAP: u16 = 2;
pub const DEBUG_TRAP: u16 = 3;

pub fn preserved_sgprs() -> RegSet {
    RegSet::range(34..Reg::VCC.index)
}

pub fn preserved_vgprs() -> RegSet {
    RegSet::repeating(0xff00_ff00_ff00_ff00) - RegSet::range(0..40)
}

/// The driver that will load the code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Abi {
    Hsa(Version),
    Mesa,
    Bare,
}

/// A processor under a driver.
#[derive(Clone, Copy)]
pub struct Platform {
    pub target: Target,
    pub abi: Abi,
}

impl Platform {
    pub fn is_hsa(self) -> bool {
        matches!(self.abi, Abi::Hsa(_))
    }

    /// The version whose hidden arguments the code sees.
    pub fn version(self) -> Version {
        if let Abi::Hsa(version) = self.abi { version } else { Version::default() }
    }

    /// Where the arguments start in the kernarg segment. With no OS, nine dwords of sizes come first.
    pub fn first_kernarg(self) -> u32 {
        if self.abi == Abi::Bare { 36 } else { 0 }
    }

    pub fn preloads_arguments(self) -> bool {
        self.is_hsa() && self.target.supports(Feature::KernargPreload)
    }

    /// The user SGPRs that a kernel takes to set up scratch. Until its registers are allocated, it may yet spill.
    pub fn sgprs_for_scratch(self, required: usage::Requirements) -> usize {
        match self.scratch_space() {
            Space::Buffer => 4 + 2 * usize::from(required.reaches_scratch_by_flat_addresses()),
            _ => 0,
        }
    }

    pub fn scratch_space(self) -> Space {
        if self.target.supports(Feature::ArchitectedFlatScratch) { Space::Scratch } else { Space::Buffer }
    }

    /// How far the stack pointer moves for one byte. As a buffer's offset, it counts the bytes of the whole wave.
    pub fn stack_scale(self) -> u32 {
        if self.scratch_space() == Space::Buffer { self.target.wave_size() } else { 1 }
    }

    pub fn check_stack(self, bytes: u64, loc: Loc) -> Result<(), Error> {
        let (name, limit) = (self.target.name(), self.target.max_scratch_bytes());
        if bytes <= limit.into() {
            return Ok(());
        }
        Err(Error::new(loc, format!("the stack needs {bytes} bytes, and {name} gives a work-item {limit}")))
    }
}
