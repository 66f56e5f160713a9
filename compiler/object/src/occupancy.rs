//! How many workgroups of a kernel the hardware holds at once.

use wavejit_isa::{Feature, Target};

use crate::KernelMetadata;

impl KernelMetadata {
    /// The workgroups of `items` work-items that fit one compute unit, or from gfx10 on one workgroup processor.
    pub fn groups_per_unit(&self, target: Target, items: u32, dynamic_lds: u32) -> u32 {
        const SIMDS: u32 = 4;
        const BARRIERS_PER_COMPUTE_UNIT: u32 = 16;
        let target = target.with_wave_size(self.wavefront_size).unwrap_or(target);
        let halves = 1 + u32::from(target.supports(Feature::WorkgroupProcessors));
        let waves = items.div_ceil(target.wave_size()).max(1);

        let waves_per_simd = target.waves_for_vgprs(self.vgpr_count).min(target.waves_for_sgprs(self.sgpr_count));
        let lds_granules = self.group_segment_size.saturating_add(dynamic_lds).div_ceil(target.lds_granule());
        let by_lds = (halves * target.lds_bytes() / target.lds_granule()).checked_div(lds_granules);
        let by_barriers = (waves > 1).then_some(halves * BARRIERS_PER_COMPUTE_UNIT);
        [by_lds, by_barriers].into_iter().flatten().fold(SIMDS * waves_per_simd / waves, u32::min)
    }
}
