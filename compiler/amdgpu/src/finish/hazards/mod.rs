//! Keeps apart the instructions that the hardware does not.
//!
//! Each family of hazards is its own small dataflow problem, and runs only where the processor has it. A function
//! knows nothing of its callers and callees, so on entry and after a call it assumes the worst.

mod clauses;
mod forwarding;
mod matrix;
mod rdna;
mod sgpr_writes;
mod wait_states;

use wavejit_isa::{Feature, Flag, OperandType, Target};

use super::Body;
use super::flow::Flow;

#[derive(Default)]
pub(super) struct Scratch {
    wait_states: Flow<wait_states::Recent>,
    rdna: Flow<rdna::Armed>,
    forwarding: Flow<forwarding::Results>,
    sgpr_writes: Flow<sgpr_writes::Unsettled>,
}

pub(super) fn fix_hazards(target: Target, is_kernel: bool, body: &mut Body, scratch: &mut Scratch) {
    wait_states::fix(target, is_kernel, body, &mut scratch.wait_states);
    rdna::fix(target, is_kernel, body, &mut scratch.rdna);
    forwarding::fix(target, body, &mut scratch.forwarding);
    sgpr_writes::fix(target, is_kernel, body, &mut scratch.sgpr_writes);
    // Last, since any prelude already ends a clause.
    clauses::fix(target, body);
    if target.supports(Feature::Shift64HighRegisterBug) {
        body.needs.min_vgprs = vgprs_for_shifts(body);
    }
}

/// A 64-bit shift reads its amount as half of a pair, so the register after it must be allocated too.
fn vgprs_for_shifts(body: &Body) -> u32 {
    let shifts = body.slots.iter().filter(|slot| slot.is(Flag::Shift64));
    let amounts = shifts.flat_map(|slot| slot.inst.srcs.into_iter().zip(slot.inst.op.info().srcs));
    let regs = amounts.filter(|&(src, ty)| src.is_vgpr() && ty == OperandType::B32).filter_map(|(src, _)| src.reg());
    regs.filter(|reg| reg.index % 8 == 7).map(|reg| u32::from(reg.index) + 2).max().unwrap_or(0)
}
