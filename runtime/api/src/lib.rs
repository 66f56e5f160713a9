//! The public runtime. Use it through the `wavejit` crate.
//!
//! Everything that is the same for all back ends happens here, once: signatures and launch limits are checked, work on
//! different streams is ordered by the buffers that it shares, and nothing is released while a stream still needs it.

#![warn(missing_docs, missing_debug_implementations)]

mod args;
mod attribution;
mod buffer;
mod builtins;
mod capture;
mod command;
mod compile;
mod context;
mod device;
mod discovery;
mod download;
mod element;
mod error;
mod event;
mod fault_log;
mod graph;
mod inspect;
mod kernel;
mod launch;
mod lease;
mod mark;
mod module;
mod output;
mod peer;
mod peer_memory;
mod placement;
mod pointee;
mod pool;
#[cfg(not(wavejit_device))]
mod ptx;
mod queue;
mod raw;
mod resource;
mod role;
#[doc(hidden)]
pub mod rust;
mod shared;
mod signature;
mod source;
mod specialization;
mod stream;
mod taint;
mod timeline;
mod transfer;
mod tune;
mod view;
mod watcher;

pub use args::{Address, Arg, Args, ByValue, Local, Param, Params, Pass, Value};
pub use buffer::Buffer;
pub use bytemuck::{self, Pod, Zeroable};
pub use compile::{CompileOptions, Compiler, LinkInput};
pub use device::Device;
pub use discovery::{BackendReport, DeviceOptions};
pub use download::Download;
pub use element::Element;
pub use error::{Error, LaunchError, Result};
pub use event::{Completion, Event};
pub use graph::{Graph, Node};
#[cfg(feature = "half")]
pub use half;
pub use inspect::{CodeObject, Residency};
pub use kernel::{Dynamic, Kernel};
pub use launch::{Dim, Launch};
pub use module::{Global, Module};
pub use peer_memory::PeerMemory;
pub use pool::MemoryUsage;
pub use signature::{ArgKind, KernelInfo, Parameter};
pub use source::KernelSource;
pub use specialization::Specialization;
pub use stream::Stream;
pub use tune::Tuned;
pub use view::{View, ViewMut};
pub use wavejit_driver::{Cache, CompileError, Emit};
pub use wavejit_hal::simulation::{Counts, Defect, Profile, ProfileLine, Trace, UnknownDefect};
pub use wavejit_hal::{Backend, DeviceInfo, Fault, FaultKind, FaultSite, Limits, MemoryKind, Priority, Statistics};
