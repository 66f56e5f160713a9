//! Waits for memory results just before they are needed, and for no more of them than that takes (Vega ISA, section
//! 4.4, "Data Dependency Resolution").
//!
//! The state lists the registers that accesses have yet to write, each with the number of later accesses on its
//! counter. While a counter's accesses end in order, waiting until only that many remain is enough. Scalar loads
//! and flat accesses end in any order, so while one is in flight its counters can be waited for only to zero.
//!
//! A load into LDS counts as a vector load, and LDS instructions do not wait for it. So any that follows must, unless the
//! load is asynchronous. Then the program sets marks between such loads, and says how many marks may stay unfinished.

use wavejit_isa::{Access, Counter, Feature, Flag, Format, Opcode, Operand, Reg, Target, Wait};

use super::flow::{Flow, State, join_bits, join_events};
use crate::code::{Anchor, Code, Note, RegFilter, Setting, Slot, all_results};

pub(super) type Workspace = Flow<InFlight>;

pub(super) fn insert_waits(code: &mut Code, flow: &mut Workspace) {
    let Setting { target, is_kernel, .. } = code.setting;
    let counters = Counters { target, of_kind: Counter::ALL.map(|kind| target.counter(kind)) };
    let enter = |state: &mut InFlight| {
        if !is_kernel {
            state.cross_call(&counters);
        }
    };
    flow.run(code, enter, |state, slot| {
        slot.prelude.wait = if state.may_delay(slot) { state.needed(&counters, slot) } else { Wait::NONE };
        if slot.prelude.wait != Wait::NONE {
            state.retire(&counters, slot.prelude.wait);
        }
        (0..slot.anchor.marks).for_each(|_| state.mark());
        if !slot.format().is_valu() {
            state.issue(&counters, slot);
        }
    });
}

/// A kind of access is named after the counter that gfx12 has for it. Earlier processors share counters.
struct Counters {
    target: Target,
    of_kind: [Counter; Counter::ALL.len()],
}

impl Counters {
    fn of(&self, kind: Counter) -> Counter {
        self.of_kind[kind as usize]
    }
}

/// What stands for all of LDS among the registers that are yet to be written.
const LDS: Reg = Reg::NULL;
/// To wait for a later mark than was asked for is safe, so older ones are forgotten.
const MARKS: usize = 16;

const fn bit(counter: Counter) -> u8 {
    1 << counter as u8
}

#[derive(Default)]
pub(super) struct InFlight {
    pending: Vec<Pending>,
    /// Covers the registers of `pending`.
    filter: RegFilter,
    /// The kinds of access that may be in flight.
    busy: u8,
    /// The counters whose accesses may end in any order.
    unordered: u8,
    /// For each mark that may be unfinished, from the latest backwards, the fewest loads since.
    marks: Vec<u8>,
}

/// Registers that an access has yet to write or, under [`Counter::Export`], to read.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Pending {
    reg: Reg,
    counter: Counter,
    /// At least this many accesses on the counter were issued after it.
    later: u8,
}

impl State for InFlight {
    fn clear(&mut self) {
        self.pending.clear();
        self.marks.clear();
        (self.filter, self.busy, self.unordered) = Default::default();
    }

    fn join(&mut self, other: &Self) -> bool {
        self.filter = self.filter | other.filter;
        let younger = |a: Pending, b: Pending| {
            (a.reg == b.reg && a.counter == b.counter).then_some(Pending { later: a.later.min(b.later), ..a })
        };
        join_events(&mut self.pending, &other.pending, younger)
            | (!other.marks.is_empty() && self.join_marks(&other.marks))
            | join_bits(&mut self.busy, other.busy)
            | join_bits(&mut self.unordered, other.unordered)
    }
}

impl InFlight {
    fn join_marks(&mut self, other: &[u8]) -> bool {
        let before = self.marks.clone();
        self.marks.resize(before.len().max(other.len()), u8::MAX);
        self.marks.iter_mut().zip(other).for_each(|(ours, &theirs)| *ours = theirs.min(*ours));
        self.marks != before
    }

    fn mark(&mut self) {
        self.marks.insert(0, 0);
        self.marks.truncate(MARKS);
    }

    /// A quick test, which lets most arithmetic go by.
    #[inline]
    fn may_delay(&self, slot: &Slot) -> bool {
        let Slot { inst, anchor, .. } = slot;
        let may_be_pending = |operand: &Operand| operand.reg().is_some_and(|reg| self.filter.may_hold(reg));
        self.busy != 0
            && (!slot.format().is_valu()
                || *anchor != Anchor::NONE
                || !self.pending.is_empty() && inst.srcs.iter().chain(&inst.defs).any(may_be_pending))
    }

    #[inline(never)]
    fn needed(&self, counters: &Counters, slot: &Slot) -> Wait {
        let target = counters.target;
        let everything = || all_results().with(Counter::Store, 0);
        let order = match slot.inst.op {
            Opcode::SSetpcB64 if target.supports(Feature::StoreCounter) => slot.anchor.order.join(all_results()),
            Opcode::SSetpcB64 => everything(),
            Opcode::SBarrier if !target.supports(Feature::BackOffBarrier) => everything(),
            _ => slot.anchor.order,
        };
        let mut wait = Wait::NONE;
        if order != Wait::NONE {
            for kind in Counter::ALL.into_iter().filter(|&kind| self.busy & bit(kind) != 0) {
                wait = order.get(kind).map_or(wait, |_| wait.with(counters.of(kind), 0));
            }
        }
        let mark = self.marks.get(usize::from(slot.anchor.unfinished_marks).min(MARKS - 1));
        if let Some(&later) = mark.filter(|_| slot.anchor.unfinished_marks != u8::MAX) {
            wait = wait.with(Counter::Load, if self.unordered & bit(Counter::Load) == 0 { later } else { 0 });
        }
        if self.pending.is_empty() {
            return wait;
        }

        let mut wait_for = |reg: Reg, harmless: u8| {
            if self.filter.may_hold(reg) {
                for entry in
                    self.pending.iter().filter(|entry| entry.reg.overlaps(reg) && harmless & bit(entry.counter) == 0)
                {
                    let in_order = self.unordered & bit(entry.counter) == 0;
                    wait = wait.with(entry.counter, if in_order { entry.later } else { 0 });
                }
            }
        };
        let implied = slot.is(Flag::ReadsVcc).then_some(Reg::VCC);
        slot.inst.src_regs().chain(implied).for_each(|reg| wait_for(reg, bit(Counter::Export)));
        let uses_lds =
            slot.format() == Format::Flat || slot.format() == Format::Ds && slot.inst.op.info().access.is_some();
        if uses_lds || order.get(Counter::Lds).is_some() || matches!(slot.inst.op, Opcode::DsAppend | Opcode::DsConsume)
        {
            wait_for(LDS, 0);
        }
        // A load may overwrite the result of an earlier one that is sure to land first.
        let lands_later = matches!(slot.format(), Format::Global | Format::Scratch | Format::Buffer)
            && target.supports(Feature::VmemWritesInOrder)
            && self.unordered & bit(Counter::Load) == 0
            && !slot.is(Flag::PartialDst);
        slot.inst.def_regs().for_each(|reg| wait_for(reg, if lands_later { bit(Counter::Load) } else { 0 }));
        wait
    }

    fn retire(&mut self, counters: &Counters, wait: Wait) {
        let unordered = self.unordered;
        self.pending.retain(|entry| match wait.get(entry.counter) {
            Some(0) => false,
            Some(count) => entry.later < count || unordered & bit(entry.counter) != 0,
            None => true,
        });
        if let Some(count) = wait.get(Counter::Load) {
            self.marks.retain(|&later| later < count || count > 0 && unordered & bit(Counter::Load) != 0);
        }
        self.filter = RegFilter::of(self.pending.iter().map(|entry| entry.reg));
        for kind in Counter::ALL.into_iter().filter(|&kind| wait.get(counters.of(kind)) == Some(0)) {
            self.busy &= !bit(kind);
            self.unordered &= !bit(counters.of(kind));
        }
    }

    fn issue(&mut self, counters: &Counters, slot: &Slot) {
        let (target, inst) = (counters.target, &slot.inst);
        let result = inst.defs[0].reg();
        let vector_kind = if result.is_some() { Counter::Load } else { Counter::Store };
        match (slot.format(), inst.op) {
            (_, Opcode::SSwappcB64) => self.cross_call(counters),
            (_, Opcode::SSendmsg | Opcode::SSendmsgRtnB32 | Opcode::SSendmsgRtnB64) | (Format::Smem, _) => {
                self.start(counters, Counter::Scalar, result, false);
            }
            (_, Opcode::BufferWbl2 | Opcode::GlobalWb | Opcode::GlobalWbinv) => self.busy |= bit(Counter::Store),
            (_, Opcode::GlobalInv) => self.busy |= bit(Counter::Load),
            // Not counting an access among the later ones can only make a wait stricter.
            _ if slot.is(Flag::CacheControl) => {}
            (Format::Ds, _) => self.start(counters, Counter::Lds, result, true),
            (Format::Flat, _) => {
                self.start(counters, vector_kind, result, false);
                self.start(counters, Counter::Lds, result, false);
            }
            _ if matches!(inst.op.info().access, Some(Access::LoadToLds(_))) => {
                self.start(counters, Counter::Load, (slot.note != Note::Asynchronous).then_some(LDS), true);
            }
            (Format::Global | Format::Scratch | Format::Buffer, _) => {
                self.start(counters, vector_kind, result, true);
                if target.supports(Feature::StoreDataCounter) && !slot.is(Flag::Load) {
                    self.start(counters, Counter::Export, inst.srcs[1].reg(), true);
                }
            }
            _ if slot.is(Flag::Wait) => self.retire(counters, Wait::from_inst(target, inst).unwrap_or_default()),
            _ => {}
        }
    }

    fn start(&mut self, counters: &Counters, kind: Counter, reg: Option<Reg>, in_order: bool) {
        let counter = counters.of(kind);
        self.busy |= bit(kind);
        self.unordered |= if in_order { 0 } else { bit(counter) };
        // A wait for the counter's highest value is no wait.
        let most = counters.target.counter_max(counter) - 1;
        if counter == Counter::Load {
            self.marks.iter_mut().for_each(|later| *later = most.min(*later + 1));
        }
        self.pending.retain_mut(|entry| {
            entry.later = if entry.counter == counter { most.min(entry.later + 1) } else { entry.later };
            entry.counter != counter || Some(entry.reg) != reg
        });
        if let Some(reg) = reg {
            self.pending.push(Pending { reg, counter, later: 0 });
            self.filter.add(reg);
        }
    }

    /// A function waits for all results on entry and before it returns. Stores with a counter of their own go on.
    fn cross_call(&mut self, counters: &Counters) {
        self.clear();
        self.busy = if counters.target.supports(Feature::StoreCounter) { bit(Counter::Store) } else { 0 };
    }
}
