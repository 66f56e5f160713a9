//! Has LDS put a half straight into the upper half of a register, where two loads were joined by `v_perm_b32`.
//!
//! That is how the factors of a matrix product are transposed on RDNA. The second load of a pair waits for the first, so
//! it pays only where there are many.

use wavejit_isa::Opcode::{DsLoadU16, DsLoadU16D16Hi, VPermB32};
use wavejit_isa::{self as isa, Feature, Target};

use crate::mir::{Constraint, Effects, Function, InstId, Memories, Operand, RegOperand, Virt, VirtMap};

const FEWEST_LOADS: usize = 16;
/// The selector that takes the low half of each source.
const LOW_HALVES: isa::Operand = isa::Operand::Const(0x0504_0100);

/// The loads that it replaces are left dead. Tells whether there may be any.
pub fn load_into_high_halves(func: &mut Function, target: Target) -> bool {
    // With ECC, a load of one half clears the other. Before RDNA the selector is no literal, and is not looked for.
    if target.supports(Feature::SramEccSupport) || !target.supports(Feature::Vop3Literal) {
        return false;
    }
    let has_many = |insts: &[InstId]| {
        insts.len() > FEWEST_LOADS && insts.iter().filter(|&&inst| is_half_load(func, inst)).count() >= FEWEST_LOADS
    };
    let blocks = Vec::from_iter((0..func.blocks.len()).filter(|&block| has_many(&func.blocks[block].insts)));
    if blocks.is_empty() {
        return false;
    }
    let (uses, mut loads) = (func.count_uses(), VirtMap::<Option<(InstId, u32)>>::default());
    loads.reset(func, None);
    // Within one, LDS stays the same.
    let mut stretch = 0;
    for block in blocks {
        stretch += 1;
        for place in 0..func.blocks[block].insts.len() {
            let inst = func.blocks[block].insts[place];
            let load_of = |virt: Virt| loads[virt].filter(|&(_, of)| of == stretch && uses[virt] == 1);
            if let Some([low, high]) = halves(func, inst)
                && let (Some(_), Some((load, _))) = (load_of(low), load_of(high))
            {
                func.blocks[block].insts[place] = load_beside(func, load, low, func.defs(inst)[0].virt);
            } else if is_half_load(func, inst) {
                loads[func.defs(inst)[0].virt] = Some((inst, stretch));
            } else if func[inst].has_effects() && func[inst].effects != Effects::Store(Memories::GLOBAL) {
                stretch += 1;
            }
        }
    }
    true
}

fn is_half_load(func: &Function, inst: InstId) -> bool {
    func[inst].opcode() == Some(DsLoadU16) && !func[inst].has_effects()
}

/// The values whose low halves `inst` joins.
fn halves(func: &Function, inst: InstId) -> Option<[Virt; 2]> {
    let selector = func.physical(&func[inst])[usize::from(RegOperand::FIRST_SOURCE) + 2];
    match func.uses(inst) {
        [high, low] if func[inst].opcode() == Some(VPermB32) && selector == LOW_HALVES => Some([low.virt, high.virt]),
        _ => None,
    }
}

/// Makes `load` again, into the upper half of `low`.
fn load_beside(func: &mut Function, load: InstId, low: Virt, result: Virt) -> InstId {
    let (model, address) = (func[load], func.uses(load)[0].virt);
    let made = func.create(DsLoadU16D16Hi, &[result.into()], &[address, low].map(Operand::from), model.loc);
    (func[made].mods, func[made].effects, func[made].constraint) = (model.mods, model.effects, Constraint::Tied(1));
    made
}
