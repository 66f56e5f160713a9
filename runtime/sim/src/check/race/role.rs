//! The part that an instruction plays in synchronisation.
//!
//! Machine code loses much of it: on gfx9 an atomic store looks like a plain one, and most scopes vanish. The side
//! section of wavejit's own code restores that, but never widens a scope beyond what the instruction gives. For other
//! code the role is inferred.

use wavejit_isa::{Access, AtomicOp, Flag, Format, Inst};
use wavejit_object::{Scope, SideTable, SyncKind, SyncPoint};

use super::caches::{Caches, Maintenance};
use super::sync_scan::SyncScan;
use crate::check::counters::OpClass;
use crate::dispatch::Dispatch;
use crate::fault::Use;

/// From the kind that races with most to the one that races with least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Atomicity {
    Plain,
    /// It counts as atomic on a word that some access shows to be a flag.
    Possible,
    Certain,
}

#[derive(Clone, Copy)]
pub(in crate::check) struct Role {
    /// Any of the next three fields asks for something.
    pub synchronises: bool,
    pub(super) maintenance: Maintenance,
    /// The widest release that is declared to come before it, by a fence or by its own ordering.
    pub(super) release: Option<Scope>,
    /// A fence that acquires is declared to come before it.
    pub(super) follows_acquire: bool,

    pub(super) usage: Use,
    /// What its accesses to global memory finish with.
    pub(super) class: OpClass,
    /// It reads global memory, and writes what it has read to LDS.
    pub(super) fills_lds: bool,
    pub(super) atomicity: Atomicity,
    /// What it is atomic for, in LDS and in global memory.
    pub(super) scopes: [Scope; 2],
    /// A load of global memory that the compute unit's cache can answer.
    pub(super) is_cached: bool,
    /// Whether it leaves each [`Mark`](super::shadow::Mark) on its words, if it is certain to be atomic.
    pub(super) marks: [bool; 3],
    /// A write that takes what its wave has released to whoever reads it.
    pub(super) carries: bool,
    /// A read that hears what a write carries, and one that acquires it at once.
    pub(super) hears: bool,
    pub(super) acquires: bool,
    /// It counts as a release of all that its wave has issued or, for other workgroups, waited for.
    pub(super) implies_release: Option<Scope>,
}

impl Role {
    pub(super) fn writes(&self) -> bool {
        self.usage != Use::Read
    }

    /// What it does in LDS.
    pub fn in_lds(self) -> Role {
        if self.fills_lds { Role { usage: Use::Write, ..self } } else { Role { class: OpClass::Lds, ..self } }
    }

    pub(super) fn scope(&self, in_lds: bool) -> Scope {
        self.scopes[usize::from(!in_lds)]
    }
}

pub(in crate::check) struct Roles<'a> {
    dispatch: &'a Dispatch<'a>,
    caches: Caches,
    /// With the address that it counts from.
    declared: Option<(&'a SideTable, u64)>,
    sync_scan: SyncScan,
}

impl<'a> Roles<'a> {
    pub fn new(dispatch: &'a Dispatch<'a>) -> Roles<'a> {
        let declared = dispatch.image.and_then(|image| Some((image.object.side_table.as_ref()?, image.base)));
        Roles { dispatch, caches: Caches::new(dispatch), declared, sync_scan: SyncScan::default() }
    }

    pub fn are_inferred(&self) -> bool {
        self.declared.is_none()
    }

    pub fn of(&mut self, pc: u64, inst: &Inst) -> Role {
        let (caches, info, has_result) = (self.caches, inst.op.info(), inst.defs[0].is_some());
        let points = self.declared.map_or(&[][..], |(table, base)| table.sync_points_at(pc.wrapping_sub(base)));
        let own = points.iter().find(|point| point.kind != SyncKind::Fence);
        let atomic = own.filter(|point| point.kind == SyncKind::Atomic);
        let inferred = self.are_inferred();
        // A volatile access is an atomic one in older code.
        let guessed = inferred || own.is_some() && atomic.is_none();
        if guessed {
            self.sync_scan.extend(self.dispatch, caches, pc);
        }
        let usage = match () {
            _ if info.is(Flag::Atomic) => Use::Atomic,
            _ if info.is(Flag::Store) => Use::Write,
            _ => Use::Read,
        };
        let fills_lds = matches!(info.access, Some(Access::LoadToLds(_)));
        let atomicity = match info.format {
            Format::Smem => Atomicity::Plain,
            _ if fills_lds => Atomicity::Plain,
            _ if atomic.is_some() || usage == Use::Atomic => Atomicity::Certain,
            _ if !guessed => Atomicity::Plain,
            _ if caches.marks(inst) || self.sync_scan.polls(pc) => Atomicity::Certain,
            format if format != Format::Ds && caches.names_scopes() => Atomicity::Plain,
            _ => Atomicity::Possible,
        };
        let (declared, coherence) = (atomic.map_or(Scope::System, |point| point.scope), caches.coherence(inst));
        let is_flag = atomicity != Atomicity::Plain && (!inferred || self.sync_scan.has_flags);
        let orders = |point: &&SyncPoint| point.kind != SyncKind::Volatile && point.scope >= Scope::Workgroup;
        let orderings = || points.iter().filter(orders);
        let acquire = |kind| orderings().any(|point| point.kind == kind && point.ordering.acquires());
        let release = orderings().filter(|point| point.ordering.releases()).map(|point| point.scope).max();
        let (maintenance, follows_acquire) = (caches.maintenance(inst), acquire(SyncKind::Fence));
        let implied = if self.sync_scan.has_acquires && !caches.holds_stores { Scope::Agent } else { Scope::Workgroup };
        Role {
            synchronises: maintenance != Maintenance::default() || release.is_some() || follows_acquire,
            maintenance,
            release,
            follows_acquire,
            usage,
            class: if info.format == Format::Smem {
                OpClass::Scalar
            } else {
                OpClass::of_vector_memory(has_result || fills_lds)
            },
            fills_lds,
            atomicity,
            scopes: [declared, declared.min(coherence)],
            is_cached: usage == Use::Read && coherence < Scope::Workgroup,
            marks: [
                has_result || usage == Use::Write,
                true,
                matches!(info.access, Some(Access::Atomic(AtomicOp::CmpSwap, _))),
            ],
            carries: is_flag && usage != Use::Read,
            hears: is_flag && usage != Use::Write && (has_result || !inferred),
            acquires: inferred || acquire(SyncKind::Atomic),
            implies_release: inferred.then_some(implied),
        }
    }
}
