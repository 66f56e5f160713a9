//! The ways to run a launch.

use std::num::NonZero;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use wavejit_hal::Grant;
use wavejit_hal::simulation::{Defect, Trace};

use crate::Footprint;

/// How to run a launch.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Looks for more than bounds, traps and deadlock.
    pub check: bool,
    /// Without `check`, still notes which bytes the launch writes, for the checked launches after it.
    pub notes_writes: bool,
    /// What a checked launch may use of the allocations that these lie in.
    pub grants: Vec<Grant>,
    /// Where a launch that is checked, or notes its writes, leaves its footprint.
    pub footprint: Option<Arc<OnceLock<Footprint>>>,
    /// Follows one wave. The launch is then checked too.
    pub trace: Option<Trace>,
    /// Lets waves see each other's stores as late as the memory model allows. It replaces `check`.
    pub weak: bool,
    /// Breaks the device on purpose. It replaces `check`.
    pub defect: Option<Defect>,
    /// Decides the order of waves under any of those three.
    pub seed: u64,
    pub timeout: Option<Duration>,
    /// Setting this from another thread ends the launch, as the time limit would.
    pub abandoned: Option<Arc<AtomicBool>>,
    /// So does a thread that has run more instructions than this.
    pub most_instructions: Option<u64>,
    /// The driver has XNACK off, so code need not be right with it on.
    pub lacks_xnack: bool,
    /// The checker does not ask for the waits that gfx12 needs after a write to an SGPR.
    pub excuses_sgpr_waits: bool,
    /// Makes a GWS instruction fault, for a queue that the driver has given no GWS.
    pub lacks_gws: bool,
    /// What a work-item whose stack has no known bound gets beyond its kernel's frame. By default, 16 KiB.
    pub stack_bytes: Option<u32>,
    /// The most threads to use. By default, one for each core.
    pub threads: Option<NonZero<usize>>,
}
