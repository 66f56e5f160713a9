//! Has a multiply-add hold its own constant, where only the short encodings have room for one.
//!
//! It comes after packing, which takes no literals, and saves more.

use rustc_hash::FxHashMap;
use wavejit_isa::Modifiers;
use wavejit_isa::Opcode::{SMovB32, VFmaF32, VFmaakF32, VFmamkF32};

use crate::mir::{Bank, Function, InstId, Operand, Virt};

/// Tells whether anything changed. That leaves dead code.
pub fn fold_literals(func: &mut Function) -> bool {
    let (mut constants, mut changed) = (FxHashMap::default(), false);
    for block in 0..func.blocks.len() {
        for place in 0..func.blocks[block].insts.len() {
            let inst = func.blocks[block].insts[place];
            match func[inst].opcode() {
                Some(SMovB32) if let ([def], Some(bits)) = (func.defs(inst), func.rematerializable(&func[inst])) => {
                    constants.insert(def.virt, bits);
                }
                Some(VFmaF32) if let Some(short) = with_literal(func, inst, &constants) => {
                    (func.blocks[block].insts[place], changed) = (short, true);
                }
                _ => {}
            }
        }
    }
    changed
}

fn with_literal(func: &mut Function, inst: InstId, constants: &FxHashMap<Virt, u32>) -> Option<InstId> {
    (func[inst].mods == Modifiers::default()).then_some(())?;
    let [a, b, c] = func.uses(inst).as_array()?.map(|used| used.virt);
    let is_vector = |virts: [Virt; 2]| virts.iter().all(|virt| virt.bank() == Bank::Vector);
    let literal = |bits: u32| Operand::constant(bits.into());
    let (op, srcs) = match [a, b, c].map(|virt| constants.get(&virt).copied()) {
        [_, _, Some(bits)] if is_vector([a, b]) => (VFmaakF32, [a.into(), b.into(), literal(bits)]),
        [_, Some(bits), _] if is_vector([a, c]) => (VFmamkF32, [a.into(), literal(bits), c.into()]),
        [Some(bits), _, _] if is_vector([b, c]) => (VFmamkF32, [b.into(), literal(bits), c.into()]),
        _ => return None,
    };
    Some(func.create(op, &[func.defs(inst)[0].virt.into()], &srcs, func[inst].loc))
}
