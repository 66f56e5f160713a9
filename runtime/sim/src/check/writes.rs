//! Notes which bytes of global memory a kernel that copies or fills has touched, and checks nothing.

use std::ops::Range;

use wavejit_isa::Flag;

use crate::dispatch::{Dispatch, WaveId};
use crate::engine::Registers;
use crate::engine::locate::{LaneAccess, Space};
use crate::memory::MemoryError;
use crate::observer::{Observer, Step, WaveContext};
use crate::schedule::{self, Outcome};
use crate::{Footprint, lock};

pub(crate) struct Writes {
    /// What it has read and what it has written, if its footprint is wanted.
    touched: Option<[Vec<Range<u64>>; 2]>,
}

impl Writes {
    pub fn run(dispatch: &Dispatch<'_>) -> Result<Outcome, MemoryError> {
        let place = dispatch.options.footprint.as_ref();
        let mut writes = Writes { touched: place.map(|_| Default::default()) };
        let outcome = schedule::observe(dispatch, &mut writes, None, None)?;
        if let Some((place, [read, written])) = place.zip(writes.touched) {
            _ = place.set(Footprint::of_transfer(read, written));
        }
        Ok(outcome)
    }
}

impl Observer for Writes {
    const BY_BLOCK: bool = true;

    type GroupState = ();
    type WaveState = ();

    fn group_started(&mut self, _: u64) {}
    fn wave_started(&mut self, _: WaveId, _: &Registers, _: &mut ()) {}

    fn before_block(&mut self, _: WaveContext<'_, Self>, _: &[Step]) -> bool {
        true
    }

    fn after(&mut self, _: WaveContext<'_, Self>, step: &Step, lane_accesses: &[LaneAccess<'_>]) {
        let writes = !step.decoded.inst.op.is(Flag::Load);
        for lane_access in lane_accesses {
            let (Space::Global(region), bytes) = (lane_access.space, lane_access.range()) else { continue };
            if let Some(touched) = &mut self.touched {
                let (ranges, start) = (&mut touched[usize::from(writes)], region.address + bytes.start as u64);
                match ranges.last_mut() {
                    Some(last) if last.end == start => last.end += bytes.len() as u64,
                    _ => ranges.push(start..start + bytes.len() as u64),
                }
            }
            if writes {
                lock(&region.unwritten).remove(bytes);
            }
        }
    }
}
