//! List scheduling, before allocation.
//!
//! The [`groups`] that an author asks for are formed first. Blocks whose registers would cost occupancy are then
//! ordered for [`pressure`]. That settles how many VGPRs the function has. Within those, every block is ordered for
//! [`latency`].

mod graph;
mod groups;
mod kinds;
mod latency;
mod pressure;
mod region;

use wavejit_isa::Target;

use self::graph::Graph;
use self::latency::ForLatency;
use self::pressure::ForPressure;
use self::region::{Region, next_region};
use crate::allocate::Liveness;
use crate::mir::{Bank, Function, InstId};

/// The VGPRs that code in its tightest order gets back, to hide latency with.
const HEADROOM: u32 = 12;
/// The same where waves are few, so that each counts for more. It takes a peak with room on both its sides, as one has
/// that has come down by far more than [`HEADROOM`].
const LEAST_HEADROOM: u32 = 4;

#[derive(Default)]
pub struct Scheduler {
    graph: Graph,
    for_pressure: ForPressure,
    for_latency: ForLatency,
    order: Vec<InstId>,
}

/// `liveness` is that of the vector bank, and is kept up to date.
impl Scheduler {
    /// It comes before liveness is worked out.
    pub fn form_groups(&mut self, func: &mut Function, target: Target) {
        if !func.schedule_groups.is_empty() {
            groups::form_groups(func, &mut self.graph, target);
        }
    }

    /// Gives the VGPRs that the function should have.
    pub fn lower_pressure(&mut self, func: &mut Function, liveness: &mut Liveness, target: Target) -> u32 {
        let (blocks, harmless) = (0..func.blocks.len(), target.vgprs_for_waves(u32::MAX));
        let before = liveness.max_pressure(blocks.clone());
        if before <= harmless {
            return before;
        }
        self.graph.start_function(func);
        for block in blocks.clone() {
            self.each_region(func, liveness, block, |this, region| {
                let peak = region.pressure.iter().copied().max().unwrap_or(0);
                peak > harmless && {
                    this.graph.build(region, target);
                    this.for_pressure.order(&mut this.graph, region, &mut this.order) < peak
                }
            });
        }
        let least = liveness.max_pressure(blocks);
        let has_few_waves = least > target.vgprs_for_waves(1) / 2;
        before.min(least + if has_few_waves && before > least + 2 * HEADROOM { LEAST_HEADROOM } else { HEADROOM })
    }

    pub fn hide_latency(&mut self, func: &mut Function, liveness: &mut Liveness, target: Target, vgprs: u32) {
        self.graph.start_function(func);
        for block in 0..func.blocks.len() {
            let mut has_late_chain = false;
            self.each_region(func, liveness, block, |this, region| {
                this.graph.build(region, target);
                if this.for_pressure.starts_chains_sooner(&this.graph, region) {
                    has_late_chain = true;
                    return this.for_pressure.follow_turns(&mut this.graph, region, &mut this.order) <= vgprs;
                }
                this.order_for_latency(region, vgprs)
            });
            if has_late_chain {
                self.each_region(func, liveness, block, |this, region| {
                    this.graph.build(region, target);
                    this.order_for_latency(region, vgprs)
                });
            }
        }
    }

    fn order_for_latency(&mut self, region: Region, vgprs: u32) -> bool {
        self.for_latency.order(&mut self.graph, region, vgprs, &mut self.order);
        self.order != region.insts
    }

    /// `reorder` tells whether to take the order that it has made.
    fn each_region(
        &mut self,
        func: &mut Function,
        liveness: &mut Liveness,
        block: usize,
        mut reorder: impl FnMut(&mut Self, Region) -> bool,
    ) {
        let (mut start, mut has_changed) = (0, false);
        while let Some(places) = next_region(func, block, start) {
            let pressure = &liveness.pressure[liveness.start(block) as usize..][places.start..=places.end];
            start = places.end;
            self.order.clear();
            if reorder(self, Region { func, insts: &func.blocks[block].insts[places.clone()], pressure }) {
                func.blocks[block].insts[places].copy_from_slice(&self.order);
                has_changed = true;
            }
        }
        if has_changed {
            liveness.reordered(func, Bank::Vector, block);
        }
    }
}
