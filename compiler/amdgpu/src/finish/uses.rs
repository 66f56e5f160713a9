//! The registers that each slot reads and writes, in a form that is quick to compare.

use wavejit_isa::Operand;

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
