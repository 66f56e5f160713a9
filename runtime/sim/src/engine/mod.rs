//! The interpreter's core: small operations on rows of 32 lanes.
//!
//! An instruction becomes a few such operations, with every operand resolved to a place in the wave's register
//! file. A wave of 64 lanes runs each vector operation twice, so no handler knows the wave size. Modifiers are
//! operations of their own, so no handler tests for them either.

pub(crate) mod lanes;
pub(crate) mod locate;
pub(crate) mod native;
mod registers;
mod simd;
mod threaded;
pub(crate) mod transfer;

use std::cell::RefCell;
use std::rc::Rc;

pub(crate) use registers::{Constants, LANES, Layout, Registers, Row, RowSlot, Slot};
pub(crate) use simd::Simd;
pub(crate) use threaded::{Code, Flow, Handler};

use crate::fault::{Fault, Use};
use crate::memory::{Backing, Journal, View};

/// The operands of an operation. Each handler says which it uses.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Op {
    pub dst: RowSlot,
    pub srcs: [RowSlot; 3],
    /// The lanes that take part.
    pub mask: Slot,
    /// A scalar result, or a bit for each lane.
    pub result: Slot,
    pub scalars: [Slot; 2],
    pub imm: u64,
}

/// What a wave's operations change, apart from shared memory.
pub(crate) struct Wave {
    pub regs: Registers,
    /// The `MODE` hardware register.
    pub mode: u32,
    /// Each lane's bytes in one piece, `Limits::scratch_stride` apart.
    pub scratch: Backing,
    pub latency: Latency,
}

/// Counts the memory latencies that a wave sits through one after another.
///
/// Only loads issued since the last counted wait can deepen the wave, so only the oldest of those is tracked.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Latency {
    pub round_trips: u64,
    /// The vector memory operations from that load on, or zero.
    pub vector: u32,
    pub scalar: bool,
}

impl Latency {
    /// Scalar loads return in any order, so only a wait for all of them retires one.
    pub fn wait(&mut self, vector_left: u32, all_scalar: bool) {
        if self.vector > vector_left || self.scalar && all_scalar {
            *self = Latency { round_trips: self.round_trips + 1, vector: 0, scalar: false };
        }
    }
}

/// Facts about a dispatch that memory operations need.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Limits {
    pub wave_size: u32,
    pub lds_bytes: u32,
    /// For each work-item.
    pub scratch_bytes: u32,
    /// What `flat_scratch` holds once it is set up.
    pub flat_scratch: u64,
    /// A buffer's size is in bytes even if it has a stride, as on gfx8.
    pub records_are_bytes: bool,
}

impl Limits {
    /// Odd in units of eight, so that the lanes spread over the host's cache sets.
    pub fn scratch_stride(self) -> usize {
        (self.scratch_bytes as usize).next_multiple_of(8) | 8
    }

    /// The host bytes behind one wave's scratch.
    pub fn wave_scratch(self) -> usize {
        if self.scratch_bytes == 0 { 0 } else { self.scratch_stride() * self.wave_size as usize }
    }
}

/// What a thread's operations share.
pub(crate) struct Env<'a> {
    pub memory: &'a View,
    pub limits: Limits,
    /// The running workgroup's.
    pub lds: Backing,
    /// Why an operation stopped, if it was not meant to.
    pub fault: Option<Fault>,
    /// How often waves have read memory in a way that could see another thread's write.
    pub polls: u32,
    /// Each lane's access, when a checker wants them.
    pub log: Vec<locate::LaneAccess<'a>>,
    /// Takes what logged accesses overwrite.
    pub journal: Option<Rc<RefCell<Journal>>>,
    interceptor: Option<&'a dyn locate::Interceptor>,
    located: locate::Located,
    staging: transfer::Staging,
    windows: [locate::Window<'a>; locate::WINDOWS],
}

impl<'a> Env<'a> {
    pub fn new(memory: &'a View, limits: Limits, interceptor: Option<&'a dyn locate::Interceptor>) -> Self {
        let (fault, polls, log, journal, located, staging, windows) = Default::default();
        Self { memory, limits, lds: Backing::EMPTY, fault, polls, log, journal, interceptor, located, staging, windows }
    }

    /// Logs an access that is about to be made.
    #[inline(always)]
    fn announce(&mut self, lane_access: locate::LaneAccess<'a>, usage: Use) {
        if let (locate::Space::Global(region), Use::Write | Use::Atomic, Some(journal)) =
            (lane_access.space, usage, &self.journal)
        {
            journal.borrow_mut().save(region, lane_access.range());
        }
        self.log.push(lane_access);
    }

    #[cold]
    pub fn fail(&mut self, fault: Fault) -> Flow {
        self.fault = Some(fault);
        Flow::Stop
    }
}
