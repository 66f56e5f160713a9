//! A stand-in for the amdkfd kernel driver, so that unmodified ROCm runs with no GPU.
//!
//! `wavejit exec` preloads this library. It takes over the driver's device nodes and its topology in sysfs, and
//! for each queue that ROCm creates it starts a thread that plays the packet processor or a DMA engine. Kernels run on the simulator,
//! from the memory that ROCm's loader filled, ROCm's own copy, fill and GWS kernels among them.
//!
//! It trusts the pointers that ROCm passes, as the two are one process.

#![cfg(target_os = "linux")]

mod abi;
mod code;
mod counters;
mod dma;
mod driver;
mod events;
mod findings;
mod hip;
mod hooks;
mod launch;
mod loader;
mod memory;
mod overlap;
mod queue;
mod render_node;
mod settings;
mod stack;
mod thread_word;
mod topology;
mod vendors;
mod worker;

/// What an ioctl gives: nothing, or an `errno`.
type Answer = Result<(), libc::c_int>;

/// The one clock of host and GPU, in nanoseconds.
fn now() -> u64 {
    static START: std::sync::LazyLock<std::time::Instant> = std::sync::LazyLock::new(std::time::Instant::now);
    // ROCm takes a time of zero for none.
    1_000_000_000 + START.elapsed().as_nanos() as u64
}
