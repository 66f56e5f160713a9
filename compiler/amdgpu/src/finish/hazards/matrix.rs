//! The wait states around CDNA's matrix unit, which has no interlocks and runs for many cycles (CDNA3 ISA, section 7.5,
//! "Dependency Resolution: Required Independent Instructions").

use wavejit_isa::{Element, Feature, Flag, Inst, Matrix, Opcode, Reg, Target};

use crate::code::Slot;

/// From gfx90a on, a write to an AGPR is ordinary vector arithmetic.
pub(super) fn uses_unit(target: Target, slot: &Slot) -> bool {
    is_product(slot)
        || slot.inst.op == Opcode::VMfmaLdScaleB32
        || slot.inst.op == Opcode::VAccvgprWriteB32 && !target.supports(Feature::Cdna2Insts)
}

fn is_product(slot: &Slot) -> bool {
    slot.inst.op.info().matrix.is_some()
}

/// Whether `slot` may miss a vector result that is under two wait states old. On gfx908, memory instructions miss
/// those that come from accumulator registers.
pub(super) fn waits_for_vgprs(target: Target, slot: &Slot) -> bool {
    uses_unit(target, slot)
        || slot.is_vector_access() && target.supports(Feature::Agprs) && !target.supports(Feature::Cdna2Insts)
}

/// Factors of any format take twice as long if one of them has bytes.
pub(super) fn passes(target: Target, inst: &Inst, shape: Matrix) -> u8 {
    let has_bytes = || inst.matrix().is_some_and(|shape| shape.factors.iter().any(|factor| factor.bits() == 8));
    if inst.op.is(Flag::AnyFormat) && has_bytes() { shape.size / 2 } else { target.matrix_passes(shape) }
}

/// What `slot` needs after `writer`, which has its result in `result`.
pub(super) fn after_result(target: Target, writer: Opcode, passes: u8, result: Reg, slot: &Slot) -> u8 {
    let may_be_cdna4 = target.supports(Feature::Cdna4Insts) || target.supports(Feature::Generic);
    let (finished, inst, shape) = (passes + 3 + u8::from(may_be_cdna4), &slot.inst, writer.info().matrix);
    let (addend, is_double) = shape.map_or((2, false), |shape| (shape.addend(), shape.sum == Element::F64));
    let reads_as_factor = inst.srcs[..addend].iter().any(|src| src.reg().is_some_and(|reg| reg.overlaps(result)));
    if inst.op == writer && inst.srcs[addend] == result.into() && !reads_as_factor {
        // A chain of the same product forwards its sum, unless it is too short for that.
        match passes {
            2 => 2,
            6 => 4,
            _ => 0,
        }
    } else if slot.is(Flag::Jump) || slot.reads(result) || slot.writes(result) {
        finished
    } else if is_double && !is_product(slot) && (slot.format().is_valu() || slot.is_vector_access()) {
        // It shares the multipliers of `v_fma_f64`, and on gfx90a hides earlier results from memory instructions.
        2
    } else {
        0
    }
}

pub(super) fn after_addend(passes: u8, addend: Reg, slot: &Slot) -> u8 {
    if slot.writes(addend) && !is_product(slot) { passes - 1 } else { 0 }
}
