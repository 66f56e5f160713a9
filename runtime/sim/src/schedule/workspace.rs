//! What a thread keeps from one workgroup to the next, and from one launch of a kernel to the next.

use std::sync::Mutex;

use crate::dispatch::{Dispatch, WorkItemIds};
use crate::engine::{Latency, Registers, Wave};
use crate::lock;
use crate::memory::{Backing, MemoryError};
use crate::translate::{Program, Setup};

/// What is kept between launches: enough for the largest workgroup.
const KEPT_WAVES: usize = 32;
/// Fresh LDS and scratch are not zero on hardware, and zeros would hide a read of them.
const LEFTOVER: u8 = 0xcd;

pub(super) struct Workspace {
    pub program: Program,
    pub ids: WorkItemIds,
    pub waves: Vec<Box<Wave>>,
    pub lds: Vec<Backing>,
}

impl Workspace {
    pub fn new(setup: Setup) -> Workspace {
        Workspace { program: Program::new(setup), ids: WorkItemIds::default(), waves: Vec::new(), lds: Vec::new() }
    }

    pub fn wave(&mut self, dispatch: &Dispatch<'_>) -> Result<Box<Wave>, MemoryError> {
        let (layout, limits) = (dispatch.setup.layout, dispatch.limits);
        let fresh =
            || Wave { regs: Registers::new(layout), mode: 0, scratch: Backing::EMPTY, latency: Latency::default() };
        let mut wave = self.waves.pop().unwrap_or_else(|| Box::new(fresh()));
        if wave.scratch.len() != limits.wave_scratch() {
            // Pages of a large stack that are never reached should cost nothing, so those stay zero.
            wave.scratch = memory(limits.wave_scratch(), !dispatch.descriptor.uses_dynamic_stack)?;
        }
        Ok(wave)
    }

    pub fn lds(&mut self, dispatch: &Dispatch<'_>) -> Result<Backing, MemoryError> {
        let len = dispatch.limits.lds_bytes as usize;
        self.lds.pop().filter(|lds| lds.len() == len).map_or_else(|| memory(len, true), Ok)
    }
}

fn memory(len: usize, dirty: bool) -> Result<Backing, MemoryError> {
    let bytes = Backing::zeroed(len).ok_or(MemoryError::Exhausted { bytes: len as u64 })?;
    bytes.fill(0, if dirty { len } else { 0 }, LEFTOVER);
    Ok(bytes)
}

/// The idle workspaces of one kernel.
#[derive(Default)]
pub(crate) struct Workspaces(Mutex<Vec<Workspace>>);

impl Workspaces {
    pub(super) fn take(&self, setup: Setup) -> Workspace {
        lock(&self.0).pop().filter(|space| space.program.setup == setup).unwrap_or_else(|| Workspace::new(setup))
    }

    pub(super) fn put_back(&self, mut space: Workspace) {
        space.waves.truncate(KEPT_WAVES);
        space.lds.truncate(1);
        lock(&self.0).push(space);
    }
}
