//! One kernel dispatch packet on the simulator.

use std::sync::{Arc, OnceLock};

use wavejit_hal::{Fault, FaultKind};
use wavejit_sim::{Footprint, Kind, LaunchError, Options};

use crate::settings::SETTINGS;
use crate::topology::Gpu;
use crate::{findings, vendors};

/// HIP's copies and fills. Those of ROCr have no code object at all.
const RUNTIME_KERNELS: &str = "__amd_rocclr_";

pub struct Packet {
    pub address: u64,
    pub descriptor: u64,
    pub queue: u64,
    pub index: u64,
    pub has_gws: bool,
}

pub enum Outcome {
    /// With its footprint, if it may race with other work.
    Ended(Option<Footprint>),
    BadAddress(u64),
    Trapped,
}

/// Reports what it does wrong. What stops the launch is then a fault, as on a GPU.
pub fn run(gpu: &Gpu, packet: &Packet) -> Outcome {
    let needs_names = SETTINGS.check || SETTINGS.findings.is_some();
    let (object, name) = needs_names.then(|| gpu.code.of_kernel(&gpu.simulator, packet.descriptor)).flatten().unzip();
    let is_runtimes = name.map(|name| name.starts_with(RUNTIME_KERNELS));
    let check = SETTINGS.check && is_runtimes == Some(false);
    let mut options = Options {
        check,
        notes_writes: SETTINGS.check,
        footprint: (SETTINGS.check && is_runtimes.is_some() && gpu.overlap.is_possible())
            .then(Arc::<OnceLock<_>>::default),
        seed: SETTINGS.seed,
        timeout: SETTINGS.timeout,
        lacks_xnack: true,
        excuses_sgpr_waits: object.as_ref().is_some_and(|object| object.predates_sgpr_waits),
        // Where this faults, a GPU may hang.
        lacks_gws: !packet.has_gws || !gpu.assigns_gws(),
        ..Options::default()
    };
    let code = object.as_ref().map(|object| &object.code);
    let mut found = match gpu.simulator.dispatch_packet(packet.address, packet.queue, packet.index, code, &options) {
        Ok(_) => Vec::new(),
        Err(LaunchError::Faulted(report)) => report.findings,
        Err(refusal) => {
            findings::send(&Fault::new(FaultKind::Trap, refusal));
            return Outcome::Trapped;
        }
    };
    found.retain(|finding| !object.as_ref().is_some_and(|object| vendors::is_their_own(finding, &object.uri)));
    let fatal = found.iter().find(|finding| finding.is_fatal).map(|finding| (finding.kind, finding.address));
    found.into_iter().for_each(findings::report);
    match fatal {
        None => Outcome::Ended(options.footprint.take().and_then(Arc::into_inner).and_then(OnceLock::into_inner)),
        Some((Kind::Bounds, address)) => Outcome::BadAddress(address.unwrap_or(0)),
        Some(_) => Outcome::Trapped,
    }
}
