//! The state in which a wave starts.

use wavejit_isa::{Feature, Generation, Reg, Target};
use wavejit_object::KernelDescriptor;

use super::{Dispatch, Origin, Packet, work_item};
use crate::engine::{LANES, Latency, Limits, Row, Slot, Wave};
use crate::memory::{MemoryError, SCRATCH_BASE, SCRATCH_WAVE_OFFSET, View};
use crate::translate::{Mode, flat_scratch};

/// More than the user SGPRs of any processor.
const USER_SGPRS: usize = 32;
/// Firmware that preloads arguments skips the code that would load them.
const PRELOAD_PROLOGUE: u64 = 256;
/// In a buffer descriptor.
const SWIZZLED: u64 = 1 << 63;

/// What `flat_scratch` must hold. Before gfx9 it is a size and an offset in units of 256 bytes, and later an address.
pub(super) fn flat_scratch_when_set_up(target: Target, scratch_bytes: u32) -> u64 {
    match target.generation() {
        generation if generation < Generation::Gfx9 => {
            u64::from(scratch_bytes) | u64::from(SCRATCH_WAVE_OFFSET >> 8) << 32
        }
        _ => SCRATCH_BASE + u64::from(SCRATCH_WAVE_OFFSET),
    }
}

/// What all waves of a dispatch start with.
pub(crate) struct Entry {
    pub pc: u64,
    user: [u32; USER_SGPRS],
    user_count: usize,
    mode: Mode,
}

impl Entry {
    pub(super) fn new(
        target: Target,
        descriptor: &KernelDescriptor,
        start: u64,
        origin: &Origin<'_>,
        packet: &Packet,
        limits: &Limits,
        memory: &View,
    ) -> Result<Entry, MemoryError> {
        let wanted = &descriptor.user_sgprs;
        let old = target.generation() < Generation::Gfx9;
        let pairs = [
            (wanted.private_segment_buffer, SCRATCH_BASE | SWIZZLED),
            (wanted.private_segment_buffer, u32::MAX.into()),
            (wanted.dispatch_ptr, origin.packet),
            (wanted.queue_ptr, origin.queue),
            (wanted.kernarg_segment_ptr, packet.kernargs),
            (wanted.dispatch_id, origin.id),
            (wanted.flat_scratch_init, if old { u64::from(limits.scratch_bytes) << 32 } else { SCRATCH_BASE }),
        ];
        let words = pairs.into_iter().filter(|pair| pair.0).flat_map(|(_, value)| [value as u32, (value >> 32) as u32]);
        let words = words.chain(wanted.private_segment_size.then_some(limits.scratch_bytes));
        let mut user = [0; USER_SGPRS];
        let fixed = user.iter_mut().zip(words).map(|(slot, word)| *slot = word).count();

        let preloaded = user[fixed..].iter_mut().take(wanted.kernarg_preload_length as usize);
        for (slot, index) in preloaded.zip(u64::from(wanted.kernarg_preload_offset)..) {
            let mut bytes = [0; 4];
            memory.read(packet.kernargs.wrapping_add(4 * index), &mut bytes)?;
            *slot = u32::from_le_bytes(bytes);
        }
        Ok(Entry {
            pc: start.wrapping_add(if wanted.kernarg_preload_length > 0 { PRELOAD_PROLOGUE } else { 0 }),
            user,
            user_count: (descriptor.user_sgpr_count as usize).min(USER_SGPRS),
            mode: Mode::initial(descriptor.float_mode),
        })
    }
}

/// The first VGPRs of each 32 work-items of a workgroup. Most workgroups have the size of the one before.
#[derive(Default)]
pub(crate) struct WorkItemIds {
    size: [u32; 3],
    rows: Vec<[Row; 3]>,
}

impl WorkItemIds {
    /// Returns the number of waves. One value serves one kernel only.
    pub fn prepare(&mut self, dispatch: &Dispatch<'_>, size: [u32; 3]) -> u32 {
        let (wave_size, axes) = (dispatch.limits.wave_size, dispatch.descriptor.workitem_id as usize + 1);
        let waves = size.iter().product::<u32>().div_ceil(wave_size);
        if self.size != size {
            let rows_from = |first: u32| {
                let id =
                    |axis: usize, lane: usize| if axis < axes { work_item(size, first + lane as u32)[axis] } else { 0 };
                match dispatch.setup.target.supports(Feature::PackedWorkItemIds) {
                    true => [Row::from_fn(|lane| id(0, lane) | id(1, lane) << 10 | id(2, lane) << 20); 3],
                    false => [0, 1, 2].map(|axis| Row::from_fn(|lane| id(axis, lane))),
                }
            };
            *self = WorkItemIds { size, rows: (0..waves * wave_size).step_by(LANES).map(rows_from).collect() };
        }
        waves
    }
}

impl Dispatch<'_> {
    /// Sets the registers that the hardware sets, and leaves the others as they were.
    pub fn enter(&self, wave: &mut Wave, workgroup: [u32; 3], index: u32, ids: &WorkItemIds) {
        let (descriptor, target, regs) = (&self.descriptor, self.setup.target, &mut wave.regs);
        let (items, wave_size) = (ids.size.iter().product::<u32>(), self.limits.wave_size);
        (wave.mode, wave.latency) = (self.entry.mode.0, Latency::default());
        regs.set_pair(Slot::EXEC, u64::MAX >> (64 - wave_size.min(items - index * wave_size)));
        // Nothing bounds LDS or locates scratch until the code says so, so forgetting to must fault.
        regs.set(Slot::M0, 0);
        let architected_scratch = target.supports(Feature::ArchitectedFlatScratch);
        regs.set_pair(flat_scratch(target), if architected_scratch { self.limits.flat_scratch } else { 0 });
        regs.set_first(&self.entry.user[..self.entry.user_count]);

        let architected_ids = target.supports(Feature::ArchitectedSgprs);
        if architected_ids {
            let [x, y, z] = workgroup;
            for (ttmp, value) in [(7, y & 0xffff | z << 16), (8, index << 25), (9, x)] {
                regs.set(Slot(Reg::ttmp(ttmp).index), value);
            }
        }
        let mut next = Slot(self.entry.user_count as u16);
        let mut push = |value: u32| {
            regs.set(next, value);
            next = next.plus(1);
        };
        (0..3).filter(|&axis| descriptor.workgroup_id[axis] && !architected_ids).for_each(|axis| push(workgroup[axis]));
        if descriptor.workgroup_info {
            push(u32::from(index == 0) << 31 | index << 20 | items.div_ceil(wave_size));
        }
        if descriptor.private_segment && !architected_scratch {
            push(SCRATCH_WAVE_OFFSET);
        }

        let (layout, packed) = (self.setup.layout, target.supports(Feature::PackedWorkItemIds));
        let registers = if packed { 1 } else { descriptor.workitem_id.min(2) as usize + 1 };
        for (half, rows) in ids.rows[index as usize * layout.halves()..][..layout.halves()].iter().enumerate() {
            if let Some(v0) = layout.vgpr(0, half) {
                regs.rows_mut(v0)[..registers].copy_from_slice(&rows[..registers]);
            }
        }
    }
}
