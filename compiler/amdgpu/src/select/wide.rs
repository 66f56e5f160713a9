//! Arithmetic on 64-bit integers, most of which are addresses and indices that fit a dword.

use wavejit_ir::{BinOp, IntCond, Op, Type, Value};
use wavejit_isa::Opcode::{self, *};

use super::operands::Src;
use super::values::bank_of;
use super::{Pair, Selector};
use crate::mir::{Bank, Word};

/// A 64-bit value as the product of two dwords.
#[derive(Clone, Copy)]
struct Product {
    factors: [Word; 2],
    is_signed: bool,
}

impl Selector<'_> {
    pub(super) fn wide_binary(&mut self, inst: Value, op: BinOp) -> Pair {
        use BinOp::*;
        let ([x, y], range) = (self.args(inst), self.range(inst));
        let has_plain_low_dword = match op {
            Add | Sub | Mul | And | Or | Xor => true,
            Shl => self.range(y).fits_unsigned(5),
            _ => false,
        };
        if has_plain_low_dword && (!self.facts(inst).needs_high || range.fits_unsigned(32)) {
            return [self.binary(inst, op), Word::ZERO];
        }
        if has_plain_low_dword && range.fits_signed(32) {
            let low = self.binary(inst, op);
            return self.extend_sign(low);
        }

        let (a, b) = (self.pair(x), self.pair(y));
        let [low, high] = match op {
            Add => self.multiply_add(x, y).or_else(|| self.multiply_add(y, x)).unwrap_or_else(|| self.add_wide(a, b)),
            Sub => self.carrying([SSubU32, SSubbU32, VSubCoU32, VSubCoCiU32], a, b),
            Mul => self.multiply_wide(inst, a, b),
            And | Or | Xor => [0, 1].map(|half| self.bitwise_half(op, [x, y], half)),
            Shl | LShr | AShr => {
                let amount = self.word(self.shift_amount(y, 64));
                self.shift_wide(inst, op, a, amount)
            }
            UMin | UMax | SMin | SMax => {
                let cond = match op {
                    UMin => IntCond::Ult,
                    UMax => IntCond::Ugt,
                    SMin => IntCond::Slt,
                    _ => IntCond::Sgt,
                };
                let comparison = self.comparison(cond, x, y);
                let mask = self.mask_of(comparison);
                [0, 1].map(|half| self.blend(mask, a[half], b[half]))
            }
            _ => unreachable!("{op:?} on 64 bits has been legalised"),
        };
        if op == Add && self.ty(inst) == Type::I64 {
            self.tables.low_halves.push((self.block, op, [a[0], b[0]], low));
        }
        [low, if range.fits_unsigned(32) { Word::ZERO } else { high }]
    }

    pub(super) fn extend_sign(&mut self, low: Word) -> Pair {
        [low, self.shift(BinOp::AShr, low, 31)]
    }

    pub(super) fn add_wide(&mut self, a: Pair, b: Pair) -> Pair {
        let has_no_carry = a[0] == Word::ZERO || b[0] == Word::ZERO;
        match bank_of([a, b].as_flattened()) {
            _ if has_no_carry => [0, 1].map(|half| self.add(a[half], b[half])),
            Bank::Vector if self.target.has(VLshlAddU64) => {
                self.vector(VLshlAddU64, &[a.into(), 0.into(), b.into()]).value
            }
            _ => self.carrying([SAddU32, SAddcU32, VAddCoU32, VAddCoCiU32], a, b),
        }
    }

    /// `ops` are the scalar unit's for the low and the high half, and then the vector unit's.
    fn carrying(&mut self, ops: [Opcode; 4], a: Pair, b: Pair) -> Pair {
        if bank_of([a, b].as_flattened()) == Bank::Scalar {
            let srcs = [0, 1].map(|half| self.scalar_operands(ops[half], [[a[half]; 2], [b[half]; 2]]));
            let ([low, _], carry) = self.setting_scc(ops[0], &srcs[0]);
            return [low, self.reading_scc(ops[1], srcs[1], carry)[0]];
        }
        let low = self.vector(ops[2], &[a[0].into(), b[0].into()]);
        [low.value[0], self.vector(ops[3], &[a[1].into(), b[1].into(), low.carry.into()]).value[0]]
    }

    /// One instruction for `product + addend`, which is the usual way to index an array.
    fn multiply_add(&mut self, product: Value, addend: Value) -> Option<Pair> {
        if !self.target.has(VMadU64U32) {
            return None;
        }
        let addend = self.pair(addend);
        let (Product { factors: [a, b], is_signed }, whole) = match self.as_product(product) {
            Some(narrow) => (narrow, None),
            None => {
                let [a, b] = self.absorb(product, BinOp::Mul)?.map(|factor| self.pair(factor));
                (Product { factors: [a[0], b[0]], is_signed: false }, Some([a, b]))
            }
        };
        let is_vector = bank_of(&[a, b]) == Bank::Vector || whole.is_none() && bank_of(&addend) == Bank::Vector;
        let op = if is_signed { VMadI64I32 } else { VMadU64U32 };
        let sum = is_vector.then(|| self.vector(op, &[a.into(), b.into(), addend.into()]).value)?;
        Some(whole.map_or(sum, |[a, b]| self.add_cross_products(sum, a, b)))
    }

    fn as_product(&mut self, value: Value) -> Option<Product> {
        let Op::Binary(op) = self.ir[value].op else { return None };
        let [x, y] = self.args(value);
        let scaled = |amount: u64| (1..31).contains(&amount).then(|| Word::Const(1 << amount));
        let (x, factor, is_signed) = match op {
            BinOp::Mul => (x, self.word(y), self.common_extension(&[x, y])?),
            BinOp::Shl => (x, scaled(self.ir.as_constant(y)?)?, self.common_extension(&[x])?),
            // These are what LLVM makes of a scaled index that was first cut to 32 bits.
            BinOp::AShr => {
                let (x, _) = self.with_constant(x, BinOp::Shl).filter(|&(_, amount)| amount == 32)?;
                (x, scaled(32u64.checked_sub(self.ir.as_constant(y)?)?)?, true)
            }
            BinOp::And => {
                let (x, amount) = self.with_constant(x, BinOp::Shl)?;
                let factor = scaled(amount)?;
                (self.ir.as_constant(y)? == u64::from(u32::MAX) << amount).then_some((x, factor, false))?
            }
            _ => return None,
        };
        Some(Product { factors: [self.word(x), factor], is_signed })
    }

    /// Whether all of `values` are their low dwords extended with the sign, or else all with zeros.
    pub(super) fn common_extension(&self, values: &[Value]) -> Option<bool> {
        if values.iter().all(|&value| self.range(value).fits_unsigned(32)) {
            return Some(false);
        }
        values.iter().all(|&value| self.range(value).fits_signed(32)).then_some(true)
    }

    fn multiply_wide(&mut self, inst: Value, a: Pair, b: Pair) -> Pair {
        if let Some(product) = self.as_product(inst) {
            return self.multiply_dwords(product);
        }
        let of_low_halves = self.multiply_dwords(Product { factors: [a[0], b[0]], is_signed: false });
        self.add_cross_products(of_low_halves, a, b)
    }

    fn add_cross_products(&mut self, [low, high]: Pair, a: Pair, b: Pair) -> Pair {
        let first = self.compute(BinOp::Mul, a[0], b[1]);
        let crossed = [first, if a == b { first } else { self.compute(BinOp::Mul, a[1], b[0]) }];
        if self.target.has(VAdd3U32) && crossed.iter().all(|word| word.is_vector()) {
            return [low, self.vector32(VAdd3U32, [high, crossed[0], crossed[1]])];
        }
        [low, crossed.into_iter().fold(high, |sum, term| self.add(sum, term))]
    }

    fn multiply_dwords(&mut self, Product { factors: [a, b], is_signed }: Product) -> Pair {
        let (whole, high) = if is_signed { (VMadI64I32, BinOp::SMulHi) } else { (VMadU64U32, BinOp::UMulHi) };
        if bank_of(&[a, b]) == Bank::Vector && self.target.has(whole) {
            let product = self.vector(whole, &[a.into(), b.into(), Src::from(0)]).value;
            self.tables.low_halves.push((self.block, BinOp::Mul, [a, b], product[0]));
            return product;
        }
        [self.compute(BinOp::Mul, a, b), self.compute(high, a, b)]
    }

    /// The lower half of a whole product or sum of these, if one has just been made, as in arithmetic on big numbers.
    pub(super) fn recent_low_half(&self, op: BinOp, a: Word, b: Word) -> Option<Word> {
        let mut recent = self.tables.low_halves.iter().rev().take(32).take_while(|&&(block, ..)| block == self.block);
        recent.find(|&&(_, done, words, _)| done == op && (words == [a, b] || words == [b, a])).map(|&(.., low)| low)
    }

    fn shift_wide(&mut self, inst: Value, op: BinOp, [low, high]: Pair, amount: Word) -> Pair {
        use BinOp::*;
        let is_vector = bank_of(&[low, high, amount]) == Bank::Vector;
        let extension = self.common_extension(&[self.arg(inst, 0)]);
        let needs_only_low = !self.facts(inst).needs_high || self.range(inst).fits_unsigned(32);
        match (op, amount.constant().map(|amount| amount % 64)) {
            (_, Some(0)) => [low, high],
            (Shl, Some(amount @ 32..)) => [Word::ZERO, self.shift(Shl, low, amount - 32)],
            (LShr, Some(amount @ 32..)) => [self.shift(LShr, high, amount - 32), Word::ZERO],
            (AShr, Some(amount @ 32..)) => [self.shift(AShr, high, amount - 32), self.shift(AShr, high, 31)],
            (LShr | AShr, Some(amount)) if extension == Some(false) => [self.shift(LShr, low, amount), Word::ZERO],
            (LShr | AShr, Some(amount)) if low == Word::ZERO => {
                [self.shift(Shl, high, 32 - amount), self.shift(op, high, amount)]
            }
            (LShr | AShr, Some(_)) if is_vector && needs_only_low => {
                [self.vector32(VAlignbitB32, [high, low, amount]), Word::ZERO]
            }
            (Shl, Some(amount)) if let Some(is_signed) = extension => {
                [self.shift(Shl, low, amount), self.shift(if is_signed { AShr } else { LShr }, low, 32 - amount)]
            }
            _ => {
                let [scalar, vector, old_vector] = match op {
                    Shl => [SLshlB64, VLshlrevB64, VLshlB64],
                    LShr => [SLshrB64, VLshrrevB64, VLshrB64],
                    _ => [SAshrI64, VAshrrevI64, VAshrI64],
                };
                match is_vector {
                    false => self.scalar(scalar, [[low, high], [amount; 2]]),
                    true if self.target.has(vector) => self.vector(vector, &[amount.into(), [low, high].into()]).value,
                    true => self.vector(old_vector, &[[low, high].into(), amount.into()]).value,
                }
            }
        }
    }
}
