//! Launching a kernel: what a runtime does before the hardware takes over.

use crate::check::Rerun;
use crate::device::Device;
use crate::dispatch::{Dispatch, Origin, Packet};
use crate::memory::{
    Backing, KERNARG_ADDRESS, MemoryError, PACKET_ADDRESS, PRIVATE_APERTURE, QUEUE_ADDRESS, Region, SHARED_APERTURE,
    Usage, View,
};
use crate::module::Kernel;
use crate::observer::Unobserved;
use crate::options::Options;
use crate::outcome::{LaunchError, Stats, within};
use crate::profile::{Profile, Profiler};
use crate::report::{Finding, Report};
use crate::schedule::{self, MAX_RESIDENT_WAVES, Outcome, Workspaces};
use crate::{check, probed, weak};

/// The size of `amd_queue_t`, and where it has the apertures' high halves.
const QUEUE_BYTES: usize = 256;
const QUEUE_APERTURES: usize = 64;

#[derive(Clone, Copy, Debug)]
pub struct Launch<'a> {
    /// Workgroups in each dimension.
    pub groups: [u32; 3],
    /// Work-items of a workgroup in each dimension.
    pub group_size: [u32; 3],
    /// LDS beyond the kernel's fixed amount, in bytes.
    pub dynamic_lds: u32,
    /// The whole segment, hidden arguments included.
    pub kernargs: &'a [u8],
    /// All workgroups are resident at once, and GWS resource 0 starts as their number less one.
    pub cooperative: bool,
}

fn region(address: u64, usage: Usage, len: usize, fill: impl FnOnce(&mut [u8])) -> Result<Region, MemoryError> {
    let (bytes, ()) = Backing::filled(len, fill).ok_or(MemoryError::Exhausted { bytes: len as u64 })?;
    Ok(Region::new(address, bytes, usage))
}

impl Kernel {
    /// Runs the kernel to its end on the calling thread, and on others too if it takes long.
    pub fn launch(&self, launch: &Launch<'_>, options: &Options) -> Result<Stats, LaunchError> {
        self.run(&self.prepare(launch, options)?, launch, None)
    }

    /// Runs the kernel on the calling thread, and adds to `profile` what each instruction does, even if it faults.
    pub fn profile(&self, launch: &Launch<'_>, options: &Options, profile: &mut Profile) -> Result<Stats, LaunchError> {
        let dispatch = self.prepare(launch, options)?;
        let mut profiler = Profiler::new(self.module.device.target, dispatch.limits.wave_size);
        let outcome = self.run(&dispatch, launch, Some(&mut profiler));
        profile.extend(profiler.finish(&dispatch));
        outcome
    }

    fn run(
        &self,
        dispatch: &Dispatch<'_>,
        launch: &Launch<'_>,
        profiler: Option<&mut Profiler>,
    ) -> Result<Stats, LaunchError> {
        run(dispatch, &self.workspaces, profiler, |rerun, findings| probed::look_closer(self, launch, rerun, findings))
    }

    fn prepare<'a>(&'a self, launch: &Launch<'_>, options: &'a Options) -> Result<Dispatch<'a>, LaunchError> {
        let device = &*self.module.device;
        self.dispatch(device, device.memory.view(Vec::new()), launch, options)
    }

    pub(crate) fn dispatch<'a>(
        &'a self,
        device: &'a Device,
        memory: View,
        launch: &Launch<'_>,
        options: &'a Options,
    ) -> Result<Dispatch<'a>, LaunchError> {
        let packet = self.packet(launch, options.stack_bytes.unwrap_or(16 << 10))?;
        let apertures = [SHARED_APERTURE, PRIVATE_APERTURE].map(|base| ((base >> 32) as u32).to_le_bytes());
        let kernargs = launch.kernargs;
        let memory = memory.with_local(vec![
            region(QUEUE_ADDRESS, Usage::Dispatch, QUEUE_BYTES, |bytes| {
                bytes[QUEUE_APERTURES..][..8].copy_from_slice(apertures.as_flattened());
            })?,
            region(PACKET_ADDRESS, Usage::Dispatch, Packet::BYTES, |bytes| packet.write(bytes))?,
            region(KERNARG_ADDRESS, Usage::Kernargs, kernargs.len().next_multiple_of(16), |bytes| {
                bytes[..kernargs.len()].copy_from_slice(kernargs);
            })?,
        ]);
        let Launch { cooperative, .. } = *launch;
        let (image, kernel) = (Some(&self.module.image), Some(self.metadata()));
        let origin = Origin { packet: PACKET_ADDRESS, queue: QUEUE_ADDRESS, id: 0, image, kernel, cooperative };
        let dispatch = Dispatch::read(device, memory, origin, options)?;
        if cooperative {
            let waves = dispatch.groups.saturating_mul(dispatch.waves_per_group().into());
            within("resident waves", waves, MAX_RESIDENT_WAVES)?;
        }
        Ok(dispatch)
    }

    fn packet(&self, launch: &Launch<'_>, stack_bytes: u32) -> Result<Packet, LaunchError> {
        let (kernel, target) = (self.described(), self.module.device.target);
        let (descriptor, mut grid, mut group_size) = (&kernel.descriptor, [0; 3], [0; 3]);
        for (axis, size) in launch.group_size.map(u64::from).into_iter().enumerate() {
            group_size[axis] = within("work-items in a workgroup", size, target.max_workgroup_size())? as u16;
            grid[axis] = within("work-items in one dimension", size * u64::from(launch.groups[axis]), u32::MAX)?;
        }
        let lds = u64::from(descriptor.group_segment_size) + u64::from(launch.dynamic_lds);
        let waves = target.with_wave_size(descriptor.wave_size()).unwrap_or(target);
        let room = waves.max_scratch_bytes().saturating_sub(descriptor.private_segment_size);
        let stack = if descriptor.uses_dynamic_stack { stack_bytes.min(room) } else { 0 };
        Ok(Packet {
            grid,
            group_size,
            scratch_bytes: descriptor.private_segment_size.saturating_add(stack),
            lds_bytes: within("bytes of LDS", lds, target.lds_bytes())?,
            descriptor: self.module.image.base + kernel.descriptor_address,
            kernargs: KERNARG_ADDRESS,
        })
    }
}

/// `look_closer` may add to the findings of a checked launch that has run to its end.
pub(crate) fn run(
    dispatch: &Dispatch<'_>,
    workspaces: &Workspaces,
    profiler: Option<&mut Profiler>,
    look_closer: impl FnOnce(&Rerun<'_>, &mut Vec<Finding>),
) -> Result<Stats, LaunchError> {
    if dispatch.options.weak || dispatch.options.defect.is_some() {
        return weak::run(dispatch, profiler)?.into_result();
    }
    if dispatch.options.check || dispatch.options.trace.is_some() {
        let (stats, findings) = check::run(dispatch, profiler, look_closer)?;
        return if findings.is_empty() { Ok(stats) } else { Err(LaunchError::Faulted(Report { findings })) };
    }
    match profiler {
        Some(_) => schedule::observe(dispatch, &mut Unobserved, None, profiler)?.into_result(),
        None if dispatch.options.notes_writes => check::Writes::run(dispatch)?.into_result(),
        None => schedule::run(dispatch, workspaces)?.into_result(),
    }
}

impl Outcome {
    fn into_result(self) -> Result<Stats, LaunchError> {
        self.fault.map_or(Ok(self.stats), |finding| Err(LaunchError::Faulted(Report { findings: vec![finding] })))
    }
}
