//! The kinds of instruction that the masks of `sched.barrier` and `sched.group.barrier` name.

use wavejit_isa::{Flag, Unit};

use crate::mir::Inst;

/// For each kind, the bits that name it (LLVM's `SchedGroupMask`). None names the last.
pub(super) const MASKS: [u32; 9] =
    [0x1 | 0x2, 0x1 | 0x4, 0x1 | 0x8, 0x1 | 0x2 | 0x400, 0x10 | 0x20, 0x10 | 0x40, 0x80 | 0x100, 0x80 | 0x200, 0];

/// An index into [`MASKS`].
pub(super) fn kind(inst: &Inst, unit: Unit) -> usize {
    match unit {
        _ if inst.opcode().is_none() => 8,
        Unit::Vector => 0,
        Unit::Scalar => 1,
        Unit::Matrix => 2,
        Unit::Transcendental => 3,
        Unit::VectorMemory => 4 + usize::from(!inst.is(Flag::Load)),
        Unit::Lds => 6 + usize::from(inst.defs().is_empty()),
        Unit::ScalarMemory => 8,
    }
}
