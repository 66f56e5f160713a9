//! Races, in LDS and in global memory.
//!
//! Two accesses race if one writes, neither comes before the other, and they are not both atomics whose scopes include
//! each other. Order is a matter of what synchronised, not of what happened to run first, so one run finds the races
//! of every interleaving that synchronises in the same way.

mod access;
mod caches;
mod clock;
mod footprint;
mod hostcall;
mod judge;
mod memo;
mod order;
mod pool;
mod report;
mod role;
mod shadow;
mod suspects;
mod sync_scan;

use std::collections::BTreeMap;

use self::access::{Pass, Verdicts};
use self::caches::Caches;
use self::hostcall::{Hostcalls, Owner};
use self::order::GwsResource;
pub(super) use self::order::{GroupOrder, WaveOrder};
use self::pool::Pool;
use self::report::DeferredRaces;
use self::role::Atomicity;
pub(super) use self::role::{Role, Roles};
use self::shadow::{Records, Shadow};
pub(super) use self::suspects::Suspects;
use super::counters::Counters;
use super::findings::Findings;
use super::instruction::{Code, Instruction};
use crate::device::GWS_RESOURCES;
use crate::dispatch::Dispatch;
use crate::engine::Registers;
use crate::engine::locate::{LaneAccess, Space};

/// A memory instruction that a wave has just executed.
pub(super) struct MemoryInst<'v> {
    pub code: &'v Code<'v>,
    pub inst: &'v Instruction,
    pub counters: &'v Counters,
    pub regs: &'v Registers,
    pub lane_accesses: &'v [LaneAccess<'v>],
}

struct Memory {
    shadow: Shadow,
    deferred: DeferredRaces,
}

impl Memory {
    fn new(pool: &Pool) -> Memory {
        Memory { shadow: Shadow::new(pool), deferred: DeferredRaces::default() }
    }

    fn close(mut self, dispatch: &Dispatch<'_>, code: &Code<'_>, findings: &mut Findings<'_>) {
        for (race, count) in self.deferred.confirm(&mut self.shadow) {
            race.report(count, dispatch, code, findings);
        }
    }
}

pub(super) struct Races<'a> {
    dispatch: &'a Dispatch<'a>,
    caches: Caches,
    records: Records,
    pool: Pool,
    /// By address.
    allocations: BTreeMap<u64, Memory>,
    /// For each resident workgroup, and the places that are free.
    lds: Vec<Memory>,
    free_lds: Vec<usize>,
    gws: [GwsResource; GWS_RESOURCES],
    hostcalls: Hostcalls,
    /// Working memory.
    verdicts: Verdicts,
}

fn in_same_memory(a: &LaneAccess<'_>, b: &LaneAccess<'_>) -> bool {
    match (a.space, b.space) {
        (Space::Global(a), Space::Global(b)) => std::ptr::eq(a, b),
        (a, b) => std::mem::discriminant(&a) == std::mem::discriminant(&b),
    }
}

impl<'a> Races<'a> {
    pub fn new(dispatch: &'a Dispatch<'a>) -> Races<'a> {
        let (pool, allocations, lds, free_lds, verdicts) = Default::default();
        let (caches, gws) = (Caches::new(dispatch), std::array::from_fn(|_| Default::default()));
        let (records, hostcalls) = (Records::new(), Hostcalls::of(dispatch));
        Races { dispatch, caches, records, pool, allocations, lds, free_lds, gws, hostcalls, verdicts }
    }

    pub fn start_group(&mut self) -> GroupOrder {
        GroupOrder::new(self.free_lds.pop().unwrap_or_else(|| {
            self.lds.push(Memory::new(&self.pool));
            self.lds.len() - 1
        }))
    }

    pub fn end_group(&mut self, group: GroupOrder, code: &Code<'_>, findings: &mut Findings<'_>) {
        std::mem::replace(&mut self.lds[group.lds], Memory::new(&self.pool)).close(self.dispatch, code, findings);
        self.free_lds.push(group.lds);
    }

    pub fn finish(self, code: &Code<'_>, findings: &mut Findings<'_>) {
        for memory in self.lds.into_iter().chain(self.allocations.into_values()) {
            memory.close(self.dispatch, code, findings);
        }
    }

    pub fn access(
        &mut self,
        executed: &MemoryInst<'_>,
        wave: &mut WaveOrder,
        group: &GroupOrder,
        findings: &mut Findings<'_>,
    ) {
        if self.records.is_due() {
            let memories = self.lds.iter_mut().chain(self.allocations.values_mut());
            self.records.collect(&mut memories.map(|memory| &mut memory.shadow).collect::<Vec<_>>());
        }
        for lane_accesses in executed.lane_accesses.chunk_by(in_same_memory) {
            let (memory, in_lds) = match lane_accesses[0].space {
                Space::Lds => (&mut self.lds[group.lds], true),
                Space::Global(region) if region.is_writable() => {
                    let owner = self.hostcalls.owner(region);
                    if owner == Owner::Host {
                        continue;
                    }
                    let memory = self.allocations.entry(region.address).or_insert_with(|| Memory::new(&self.pool));
                    if owner == Owner::Heap && executed.inst.role.atomicity == Atomicity::Certain {
                        memory.shadow.hand_over(self.records.latest());
                    }
                    (memory, false)
                }
                Space::Global(_) | Space::Scratch => continue,
            };
            let role = &executed.inst.role;
            let message = role.carries.then(|| wave.message(self.caches, role, in_lds, executed.counters)).flatten();
            let (dispatch, caches, records) = (self.dispatch, self.caches, &mut self.records);
            let (entries, role) = (Default::default(), executed.inst.role_in(in_lds));
            Pass { dispatch, caches, executed, wave, group, records, memory, findings, in_lds, role, message, entries }
                .run(lane_accesses, &mut self.verdicts);
        }
    }

    pub fn synchronise(&self, wave: &mut WaveOrder, role: &Role, counters: &Counters) {
        wave.synchronise(self.caches, role, counters);
    }

    pub fn reach_barrier(&self, wave: &mut WaveOrder, group: &mut GroupOrder, counters: &Counters) {
        wave.reach_barrier(self.caches, group, counters);
    }

    pub fn reach_gws(&mut self, wave: &mut WaveOrder, inst: &Instruction, resource: usize, counters: &Counters) {
        wave.reach_gws(&mut self.gws[resource], &inst.role, inst.op() == wavejit_isa::Opcode::DsGwsBarrier, counters);
    }

    pub fn pass_gws(&mut self, wave: &mut WaveOrder, resource: usize) {
        wave.pass_gws(&mut self.gws[resource]);
    }
}
