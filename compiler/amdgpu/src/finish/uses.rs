//! The registers that each slot reads and writes, in a form that is quick to compare, and what else keeps it in its place.

use wavejit_isa::{Flag, Format, Operand, Reg};

use crate::code::{Code, RegFilter, Slot};

#[derive(Clone, Copy, Default)]
pub(super) struct Uses {
    pub reads: RegFilter,
    pub writes: RegFilter,
}

impl Uses {
    pub fn conflicts(self, other: Self) -> bool {
        self.writes.may_overlap(other.reads | other.writes) || self.reads.may_overlap(other.writes)
    }

    pub fn union(self, other: Self) -> Self {
        Self { reads: self.reads | other.reads, writes: self.writes | other.writes }
    }
}

/// Whether nothing may move across it: program control, changes of mode or of lanes, and registers picked by `m0`.
#[inline]
pub(super) fn is_wall(slot: &Slot) -> bool {
    let writes_exec = |def: &Operand| def.reg().is_some_and(|reg| reg.overlaps(Reg::EXEC));
    slot.format() == Format::Sopp
        || [Flag::Jump, Flag::Imm, Flag::ReadsM0, Flag::WritesExec].iter().any(|&flag| slot.is(flag))
        || slot.inst.defs.iter().any(writes_exec)
}

pub(super) fn find_uses(code: &Code, uses: &mut Vec<Uses>) {
    uses.clear();
    uses.extend(
        code.slots.iter().map(|Slot { inst, .. }| Uses { reads: named(&inst.srcs), writes: named(&inst.defs) }),
    );
}

#[inline(always)]
fn named<const N: usize>(operands: &[Operand; N]) -> RegFilter {
    let mut filter = RegFilter::default();
    for operand in operands {
        if let Operand::Reg(reg) = *operand
            && !reg.is_null()
        {
            filter.add(reg);
        }
    }
    filter
}
