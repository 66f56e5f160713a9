//! What keeps a SIMD from holding more of a kernel's waves.

use std::fmt;

#[cfg(not(wavejit_device))]
use crate::KernelInfo;

/// The occupancy of a kernel on an AMD processor. While one wave stalls, the others on its SIMD run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Residency {
    /// How many of its waves a SIMD holds at once.
    pub waves: u32,
    /// How many it could hold of any kernel.
    pub most: u32,
    /// The lanes of a wave.
    pub wave_size: u32,
    /// What runs out, in words, if `waves` is less than `most`.
    pub limit: Option<&'static str>,
}

#[cfg(not(wavejit_device))]
impl Residency {
    pub(crate) fn of(kernel: &KernelInfo, target: wavejit_isa::Target, block_items: u32, dynamic_lds: u32) -> Self {
        let &KernelInfo { vector_registers: vgprs, scalar_registers: sgprs, shared_bytes, wave_size, .. } = kernel;
        let target = target.with_wave_size(wave_size).unwrap_or(target);
        let waves = target.occupancy(vgprs, sgprs, shared_bytes.saturating_add(dynamic_lds), block_items);
        let most = target.max_waves_per_simd();
        let limit = match waves {
            _ if waves == most => None,
            _ if waves == target.waves_for_vgprs(vgprs) => Some("vector registers"),
            _ if waves == target.waves_for_sgprs(sgprs) => Some("scalar registers"),
            _ => Some("LDS"),
        };
        Self { waves, most, wave_size, limit }
    }
}

impl fmt::Display for Residency {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} of {} waves a SIMD, {} lanes each", self.waves, self.most, self.wave_size)?;
        self.limit.map_or(Ok(()), |limit| write!(f, ", limited by {limit}"))
    }
}
