//! Where each IR value is.

use cranelift_entity::EntityRef;
use smallvec::SmallVec;
use wavejit_ir::{AddrSpace, BinOp, Op, Symbol, Type, TypeKind, Value};
use wavejit_isa::Opcode;

use super::boolean::Inactive;
use super::range::Range;
use super::{Pair, Selector};
use crate::divergence::Uniformity;
use crate::mir::{Bank, Word};

pub(super) type Words = SmallVec<[Word; 8]>;

#[derive(Clone, Copy)]
pub(super) struct Facts {
    /// For a vector or a struct, the first is where its dwords start among the aggregates.
    words: Pair,
    pub range: Range,
    pub uses: u32,
    /// Whether anything reads its second dword.
    pub needs_high: bool,
    pub is_sign_extended: bool,
    pub inactive: Inactive,
}

impl Facts {
    pub const UNUSED: Self = Self {
        words: [Word::ZERO; 2],
        range: Range::ANY,
        uses: 0,
        needs_high: false,
        is_sign_extended: false,
        inactive: Inactive::Unknown,
    };
}

pub(super) fn constant_pair(bits: u64) -> Pair {
    [Word::Const(bits as u32), Word::Const((bits >> 32) as u32)]
}

impl Selector<'_> {
    pub(super) fn facts(&self, value: Value) -> &Facts {
        &self.tables.values[value.index()]
    }

    pub(super) fn define(&mut self, value: Value, words: Pair) {
        self.tables.values[value.index()].words = words;
    }

    pub(super) fn is_divergent(&self, value: Value) -> bool {
        self.divergence.at(self.ir, value, self.block) == Uniformity::Divergent
    }

    /// Whether the current instruction is the only user of `value`, and near enough to do its work too.
    pub(super) fn can_absorb(&self, value: Value) -> bool {
        self.facts(value).uses == 1 && self.ir[value].block == self.block
    }

    /// The operands of `value`, if it is an `op` that can be absorbed.
    pub(super) fn absorb(&self, value: Value, op: BinOp) -> Option<[Value; 2]> {
        (matches!(self.ir[value].op, Op::Binary(found) if found == op) && self.can_absorb(value))
            .then(|| self.args(value))
    }

    /// The operand of `value` and its constant, if it is an `op` with one.
    pub(super) fn with_constant(&self, value: Value, op: BinOp) -> Option<(Value, u64)> {
        let [x, y] = matches!(self.ir[value].op, Op::Binary(found) if found == op).then(|| self.args(value))?;
        Some((x, self.ir.as_constant(y)?))
    }

    pub(super) fn word(&mut self, value: Value) -> Word {
        self.pair(value)[0]
    }

    /// A scalar's dwords, or a boolean's mask.
    #[inline]
    pub(super) fn pair(&mut self, value: Value) -> Pair {
        match self.ir[value].op {
            op if op.is_leaf() => self.pair_of_leaf(value),
            _ if self.has_left_loop(value) => self.pair_after_loop(value),
            _ => self.facts(value).words,
        }
    }

    #[inline(never)]
    fn pair_of_leaf(&mut self, value: Value) -> Pair {
        let inst = &self.ir[value];
        match inst.op {
            Op::Const(bits) if inst.ty == Type::I1 => [Word::Const((bits as u32).wrapping_neg()); 2],
            Op::Const(bits) => constant_pair(bits),
            Op::Undef => [Word::ZERO; 2],
            Op::Global(id) if inst.ty == Type::ptr(AddrSpace::Local) => [self.lds_address(id); 2],
            Op::Global(id) => self.symbol_address(Symbol::Global(id)),
            Op::Func(id) => self.symbol_address(Symbol::Func(id)),
            _ => self.facts(value).words,
        }
    }

    #[inline(always)]
    pub(super) fn has_left_loop(&self, value: Value) -> bool {
        self.divergence.lanes_part_between(self.ir[value].block, self.block)
    }

    /// Each lane needs the value of the round in which it left, and only a vector register keeps that.
    #[inline(never)]
    fn pair_after_loop(&mut self, value: Value) -> Pair {
        let words = self.facts(value).words;
        if self.ty(value) != Type::I1 {
            return words.map(|word| self.word_after_loop(word));
        }
        let flag = self.mask_after_loop(words);
        self.is_nonzero(flag)
    }

    /// The dwords of a value of any type but `i1`.
    pub(super) fn words(&mut self, value: Value) -> Words {
        let (ty, count) = (self.ty(value), self.dwords(self.ty(value)));
        if !self.is_aggregate(ty) {
            return Words::from_slice(&self.pair(value)[..count]);
        }
        if self.ir[value].op.is_leaf() {
            let bits = self.ir.as_constant(value).unwrap_or(0);
            return constant_pair(bits).into_iter().chain(std::iter::repeat(Word::ZERO)).take(count).collect();
        }
        (0..count).map(|index| self.aggregate_word(value, index)).collect()
    }

    fn aggregate_word(&mut self, value: Value, index: usize) -> Word {
        let start = self.facts(value).words[0].constant().expect("an aggregate is kept by its start");
        let word = self.tables.aggregates[start as usize + index];
        if self.has_left_loop(value) { self.word_after_loop(word) } else { word }
    }

    /// What stands for a value of type `ty` with these dwords.
    pub(super) fn gather(&mut self, ty: Type, words: &[Word]) -> Pair {
        if !self.is_aggregate(ty) {
            return [words[0], words[words.len() - 1]];
        }
        self.tables.aggregates.extend(words);
        [Word::Const((self.tables.aggregates.len() - words.len()) as u32); 2]
    }

    fn is_aggregate(&self, ty: Type) -> bool {
        ty.common_bits().is_none() && ty != Type::V2F16 && ty != Type::V2I32
    }

    /// In a struct, an argument or a result, a boolean is a dword that holds 0 or 1.
    pub(super) fn dwords(&self, ty: Type) -> usize {
        let types = &self.context.module.types;
        match ty.common_bits() {
            Some(bits) => bits.div_ceil(32) as usize,
            None => match types.kind(ty) {
                TypeKind::Struct { fields, .. } => fields.iter().map(|&field| self.dwords(field)).sum(),
                _ => types.store_size(ty).div_ceil(4) as usize,
            },
        }
    }

    /// The dwords of `values` in a row.
    pub(super) fn flatten(&mut self, values: &[Value]) -> Words {
        let mut words = Words::new();
        for &value in values {
            if self.ty(value) == Type::I1 {
                words.push(self.flag(value, 1));
            } else {
                words.extend(self.words(value));
            }
        }
        words
    }

    /// The reverse of [`Self::flatten`], for one value.
    pub(super) fn unflatten(&mut self, ty: Type, words: &[Word]) -> Pair {
        if ty == Type::I1 { self.is_odd(words[0]) } else { self.gather(ty, words) }
    }

    pub(super) fn build(&mut self, inst: Value) -> Pair {
        let words = self.flatten(self.ir.args(inst));
        if self.ty(inst) == Type::V2F16 {
            return [self.pack_halves(words[0], words[1]); 2];
        }
        self.gather(self.ty(inst), &words)
    }

    pub(super) fn extract(&mut self, inst: Value, index: u32) -> Pair {
        let (whole, ty) = (self.arg(inst, 0), self.ty(inst));
        if self.ty(whole) == Type::V2F16 {
            let word = self.word(whole);
            return [self.shift(BinOp::LShr, word, 16 * index); 2];
        }
        if ty == Type::I1 && matches!(self.ir[whole].op, Op::Intrinsic(_)) {
            return self.scaling_mask(whole);
        }
        let first = match self.context.module.types.kind(self.ty(whole)) {
            TypeKind::Struct { fields, .. } => fields[..index as usize].iter().map(|&field| self.dwords(field)).sum(),
            _ => index as usize * self.dwords(ty),
        };
        let places = first..first + self.dwords(ty);
        let words: Words = match self.is_aggregate(self.ty(whole)) && !self.ir[whole].op.is_leaf() {
            true => places.map(|place| self.aggregate_word(whole, place)).collect(),
            false => self.words(whole)[places].into(),
        };
        self.unflatten(ty, &words)
    }

    /// The second result of `div.scale`, whose mask follows its value.
    fn scaling_mask(&mut self, scaling: Value) -> Pair {
        let start = self.facts(scaling).words[0].constant().expect("an aggregate is kept by its start") as usize;
        let first = start + self.dwords(self.ty(self.arg(scaling, 0)));
        let mask = [self.tables.aggregates[first], self.tables.aggregates[first + 1]];
        if !self.has_left_loop(scaling) {
            return mask;
        }
        let flag = self.mask_after_loop(mask);
        self.is_nonzero(flag)
    }

    fn pack_halves(&mut self, low: Word, high: Word) -> Word {
        const LOW_HALVES: Word = Word::Const(0x0504_0100);
        match (low, high) {
            (Word::Const(low), Word::Const(high)) => Word::Const(low & 0xffff | high << 16),
            _ if bank_of(&[low, high]) == Bank::Scalar && self.target.has(Opcode::SPackLlB32B16) => {
                self.scalar32(Opcode::SPackLlB32B16, [low, high])
            }
            _ if self.target.has(Opcode::VPermB32) => self.vector32(Opcode::VPermB32, [high, low, LOW_HALVES]),
            _ => {
                let (low, high) = (self.and(low, Word::Const(0xffff)), self.shift(BinOp::Shl, high, 16));
                self.or(low, high)
            }
        }
    }
}

/// The unit that can read all of `words`.
pub(super) fn bank_of(words: &[Word]) -> Bank {
    if words.iter().any(|word| word.is_vector()) { Bank::Vector } else { Bank::Scalar }
}
