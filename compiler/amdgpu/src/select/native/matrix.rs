//! Matrix products.

use wavejit_ir::Value;
use wavejit_isa::{self as isa, Broadcast, Element, Feature, Flag, MatrixFamily, Modifiers, Opcode};

use crate::mir::{Bank, Constraint, Operand, Word};
use crate::select::values::Words;
use crate::select::{Pair, Selector};

impl Selector<'_> {
    pub(super) fn matrix_product(&mut self, inst: Value, op: Opcode) -> Option<Pair> {
        let (shape, mut mods, mut scales) = (op.info().matrix?, Modifiers::default(), None);
        let broadcast = |values: [Value; 3]| {
            let [group_log2, block, lanes] = values.map(|value| self.immediate(value) as u8);
            Broadcast { group_log2, block, lanes }
        };
        let ([a, b, c], indices) = match (shape.family, self.ir.args(inst)) {
            (MatrixFamily::Mfma, &[a, b, c, a_format, b_format, a_byte, a_scale, b_byte, b_scale]) => {
                mods.imm = Broadcast { block: 0, ..broadcast([a_format, a_format, b_format]) }.imm();
                // As in LLVM, two constant zeros ask for no scaling, and not for the least scale.
                let is_scaled = [a_scale, b_scale].iter().any(|&scale| self.ir.as_constant(scale) != Some(0));
                scales = is_scaled.then_some(([a_scale, b_scale], [a_byte, b_byte]));
                ([a, b, c], None)
            }
            (MatrixFamily::Mfma, &[a, b, c, indices, group, set]) if shape.is_sparse => {
                mods.imm = Broadcast { lanes: 0, ..broadcast([group, set, set]) }.imm();
                ([a, b, c], Some(indices))
            }
            (MatrixFamily::Mfma, &[a, b, c, group, block, lanes]) => {
                let stated = broadcast([group, block, lanes]);
                mods.imm = match shape.sum {
                    // The hardware ignores the fields that doubles have no use for.
                    Element::F64 if self.target.supports(Feature::Cdna3Insts) => {
                        Broadcast { group_log2: 0, block: 0, ..stated }.imm()
                    }
                    Element::F64 => 0,
                    _ => stated.imm(),
                };
                ([a, b, c], None)
            }
            (_, &[a_sign, a, b_sign, b, c, ref indices @ .., clamp]) => {
                (mods.neg, mods.clamp) = (self.flag_bits(&[a_sign, b_sign]), self.immediate(clamp) != 0);
                ([a, b, c], indices.first().copied())
            }
            (_, &[a, b, c, indices]) if shape.is_sparse => ([a, b, c], Some(indices)),
            (MatrixFamily::Wmma, &[a, b, c, in_high_halves]) => {
                mods.op_sel = self.flag_bits(&[in_high_halves]) << 2;
                ([a, b, c], None)
            }
            _ => (self.args(inst), None),
        };

        let formed = isa::Inst { mods, ..isa::Inst::new(op, [], []) };
        let (shape, [mut a, mut b]) = (formed.matrix()?, [a, b].map(|factor| self.words(factor)));
        for (slot, words) in [&mut a, &mut b].into_iter().enumerate() {
            // A factor of a narrow format may come in the vector of a wider one.
            let needed = formed.src_type(slot).dwords(self.target.mask_dwords()).into();
            (words.len() == needed || words.len() > needed && op.is(Flag::AnyFormat))
                .then(|| words.truncate(needed))?;
        }
        self.fills(c, op.info().defs[0]).then_some(())?;
        let others = indices.into_iter().chain(scales.iter().flat_map(|(scales, _)| *scales));
        let others: Words = others.map(|value| self.word(value)).collect();

        // The result takes the place of the addend, and may share no register with another source.
        let c = self.words(c);
        let takes_constant = match shape.family {
            MatrixFamily::Mfma => self.target.supports(Feature::UnifiedVgprs),
            _ => shape.sum.bits() == 32,
        };
        let starts_sum = takes_constant && !shape.is_sparse && c.iter().all(|&word| word == Word::ZERO);
        let (width, c) = (c.len(), if starts_sum { Words::new() } else { c });
        let addend = c.iter().map(|&word| match [&a, &b, &others].iter().any(|words| words.contains(&word)) {
            true => Word::Virt(self.copy(Bank::Vector, word)),
            false => Word::Virt(self.own_register(Bank::Vector, word)),
        });
        let addend: Words = addend.collect();
        let [a, b, c, others] = [a, b, addend, others].map(|words| self.tuple(&words));
        let ([a, b, addend], defs) = ([&a, &b, &c].map(|virts| Operand::Tuple(virts)), self.fresh_tuple(width));
        let (addend, constraint) = match starts_sum {
            true => (Operand::constant(0), Constraint::EarlyClobber),
            false => (addend, Constraint::Tied(shape.addend() as u8)),
        };
        let srcs: &[Operand] = match others[..] {
            [indices] => &[a, b, indices.into(), addend],
            [first, second] => &[a, b, addend, Operand::Unplaced(first), Operand::Unplaced(second)],
            _ => &[a, b, addend],
        };
        // An instruction of their own will name the scales, and take these modifiers.
        if let Some((_, bytes)) = scales {
            let [first, second] = bytes.map(|byte| self.immediate(byte) as u8);
            (mods.op_sel, mods.mix_f16) = (first & 1 | (second & 1) << 1, first >> 1 & 1 | second & 2);
        }
        let made = self.push(op, &[Operand::Tuple(&defs)], srcs);
        (self.out[made].mods, self.out[made].constraint) = (mods, constraint);
        Some(self.gather(self.ty(inst), &defs.into_iter().map(Word::Virt).collect::<Words>()))
    }
}
