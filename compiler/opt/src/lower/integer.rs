//! Arithmetic on integers of any width.

use wavejit_ir::{BinOp, Flags, IntCond, Type, Value};

use super::Parts;
use super::layout::limb_type;
use crate::Builder;
use crate::builder::mask;
use crate::fold::unsigned;

/// An `i32`, or `i64` limbs with the lowest first. What lies above `bits` is arbitrary.
#[derive(Clone)]
pub(super) struct Int {
    pub bits: u32,
    pub limbs: Parts,
}

impl Int {
    pub fn from_parts(b: &mut Builder<'_>, ty: Type, parts: &[Value]) -> Self {
        let limbs = if ty == Type::I1 { Parts::from_slice(&[b.zext(parts[0], Type::I32)]) } else { parts.into() };
        Self { bits: b.types.bits(ty) as u32, limbs }
    }

    /// From an `i32` or an `i64`.
    pub fn from_word(b: &mut Builder<'_>, word: Value) -> Self {
        Self::from_parts(b, b.ty(word), &[word])
    }

    pub fn into_parts(self, b: &mut Builder<'_>) -> Parts {
        if self.bits == 1 { Parts::from_slice(&[b.trunc(self.low(), Type::I1)]) } else { self.limbs }
    }

    pub fn constant(b: &mut Builder<'_>, bits: u32, value: i64) -> Self {
        let limbs = (0..bits.div_ceil(64)).map(|index| if index == 0 { value } else { value >> 63 });
        Self { bits, limbs: limbs.map(|limb| b.iconst(limb_type(bits), limb as u64)).collect() }
    }

    pub fn low(&self) -> Value {
        self.limbs[0]
    }

    fn top(&self) -> Value {
        self.limbs[self.limbs.len() - 1]
    }

    pub fn limb_bits(&self) -> u32 {
        if self.bits <= 32 { 32 } else { 64 }
    }

    /// The arbitrary bits of the top limb.
    pub fn padding(&self) -> u32 {
        self.bits.next_multiple_of(self.limb_bits()) - self.bits
    }

    fn with_limbs(&self, limbs: Parts) -> Self {
        Self { bits: self.bits, limbs }
    }

    fn with_top(&self, top: Value) -> Self {
        let mut limbs = self.limbs.clone();
        limbs[self.limbs.len() - 1] = top;
        self.with_limbs(limbs)
    }

    pub fn zero_extended(&self, b: &mut Builder<'_>) -> Self {
        self.with_top(b.and(self.top(), mask(self.limb_bits() - self.padding())))
    }

    /// An amount that is too large wraps as it would in the hardware's 16-bit shifts.
    fn as_shift_amount(&self, b: &mut Builder<'_>) -> Self {
        if self.bits <= 16 { self.with_top(b.and(self.top(), mask(self.bits.min(4)))) } else { self.zero_extended(b) }
    }

    fn sign_extended(&self, b: &mut Builder<'_>) -> Self {
        let (top, padding) = (self.top(), self.padding());
        self.with_top(match self.limb_bits() - padding {
            _ if padding == 0 => top,
            used @ (8 | 16 | 32) => {
                let narrow_type = b.types.int(used);
                let narrow = b.trunc(top, narrow_type);
                b.sext(narrow, b.ty(top))
            }
            _ => {
                let raised = b.shl(top, u64::from(padding));
                b.ashr(raised, u64::from(padding))
            }
        })
    }

    fn extended(&self, b: &mut Builder<'_>, signed: bool) -> Self {
        if signed { self.sign_extended(b) } else { self.zero_extended(b) }
    }

    /// The limb that continues an extended integer upwards.
    fn filler(&self, b: &mut Builder<'_>, signed: bool) -> Value {
        if signed { b.ashr(self.top(), u64::from(self.limb_bits() - 1)) } else { b.iconst(b.ty(self.top()), 0) }
    }

    pub fn resize(&self, b: &mut Builder<'_>, bits: u32, signed: bool) -> Self {
        let mut result = if bits > self.bits { self.extended(b, signed) } else { self.clone() };
        let (low, ty) = (result.low(), limb_type(bits));
        result.limbs[0] = if signed && ty == Type::I64 { b.sext(low, ty) } else { b.resize(low, ty) };
        result.bits = bits;
        let len = bits.div_ceil(64) as usize;
        if len > result.limbs.len() {
            let filler = result.filler(b, signed);
            result.limbs.resize(len, filler);
        }
        result.limbs.truncate(len);
        result
    }

    pub fn select(b: &mut Builder<'_>, condition: Value, x: &Self, y: &Self) -> Self {
        x.with_limbs(x.limbs.iter().zip(&y.limbs).map(|(&x, &y)| b.select(condition, x, y)).collect())
    }

    pub fn compare(&self, b: &mut Builder<'_>, condition: IntCond, other: &Self) -> Value {
        let [x, y] = [self, other].map(|int| int.extended(b, condition.is_signed()));
        let mut outcome = None;
        // The highest limbs that differ decide.
        for (index, (&left, &right)) in x.limbs.iter().zip(&y.limbs).enumerate() {
            let here = b.icmp(if index + 1 == x.limbs.len() { condition } else { unsigned(condition) }, left, right);
            outcome = Some(match (outcome, condition) {
                (None, _) => here,
                (Some(below), IntCond::Eq) => b.and(below, here),
                (Some(below), IntCond::Ne) => b.or(below, here),
                (Some(below), _) => {
                    let is_equal = b.icmp(IntCond::Eq, left, right);
                    b.select(is_equal, below, here)
                }
            });
        }
        outcome.expect("an integer has a limb")
    }

    pub fn is_negative(&self, b: &mut Builder<'_>) -> Value {
        let top = self.sign_extended(b).top();
        b.icmp(IntCond::Slt, top, 0)
    }

    pub fn negated_if(&self, b: &mut Builder<'_>, condition: Value) -> Self {
        let negated = Self::constant(b, self.bits, 0).binary(b, BinOp::Sub, self);
        Self::select(b, condition, &negated, self)
    }

    pub fn with_constant(&self, b: &mut Builder<'_>, op: BinOp, constant: i64) -> Self {
        let constant = Self::constant(b, self.bits, constant);
        self.binary(b, op, &constant)
    }

    pub fn binary(&self, b: &mut Builder<'_>, op: BinOp, other: &Self) -> Self {
        use BinOp::*;
        let signed = matches!(op, AShr | SDiv | SRem | SMin | SMax | SMulHi);
        if matches!(op, UMulHi | SMulHi) && !matches!(self.bits, 32 | 64) {
            let [x, y] = [self, other].map(|int| int.resize(b, 2 * self.bits, signed));
            return x.binary(b, Mul, &y).with_constant(b, LShr, self.bits.into()).resize(b, self.bits, false);
        }
        let (x, y) = match op {
            Add | Sub | Mul | And | Or | Xor => (self.clone(), other.clone()),
            Shl => (self.clone(), other.as_shift_amount(b)),
            LShr | AShr => (self.extended(b, signed), other.as_shift_amount(b)),
            _ => (self.extended(b, signed), other.extended(b, signed)),
        };
        match op {
            _ if x.limbs.len() == 1 || matches!(op, And | Or | Xor) => {
                x.with_limbs(x.limbs.iter().zip(&y.limbs).map(|(&x, &y)| b.binary(op, x, y, Flags::NONE)).collect())
            }
            Add | Sub => x.with_limbs(add_limbs(b, op, &x.limbs, &y.limbs)),
            Mul => x.with_limbs(multiply_limbs(b, &x.limbs, &y.limbs)),
            Shl | LShr | AShr => x.shift_limbs(b, op, y.low()),
            UMin | UMax | SMin | SMax => {
                let is_less = x.compare(b, if signed { IntCond::Slt } else { IntCond::Ult }, &y);
                if matches!(op, UMin | SMin) {
                    Self::select(b, is_less, &x, &y)
                } else {
                    Self::select(b, is_less, &y, &x)
                }
            }
            UDiv => x.divide(b, &y).0,
            URem => x.divide(b, &y).1,
            _ => {
                let (x_negative, y_negative) = (x.is_negative(b), y.is_negative(b));
                let divisor = y.negated_if(b, y_negative);
                let (quotient, remainder) = x.negated_if(b, x_negative).divide(b, &divisor);
                let signs_differ = b.xor(x_negative, y_negative);
                if op == SDiv { quotient.negated_if(b, signs_differ) } else { remainder.negated_if(b, x_negative) }
            }
        }
    }

    /// Moves whole limbs by each bit of the amount in turn, then bits between neighbours.
    fn shift_limbs(&self, b: &mut Builder<'_>, op: BinOp, amount: Value) -> Self {
        let filler = self.filler(b, op == BinOp::AShr);
        let source = |limbs: &Parts, index: usize, distance: usize| {
            let index = if op == BinOp::Shl { index.wrapping_sub(distance) } else { index + distance };
            limbs.get(index).copied().unwrap_or(filler)
        };
        let (mut limbs, len) = (self.limbs.clone(), self.limbs.len());
        for distance in (0..len.next_power_of_two().ilog2()).map(|stage| 1 << stage) {
            let bit = b.and(amount, 64 * distance as u64);
            let moves = b.icmp(IntCond::Ne, bit, 0);
            limbs = (0..len).map(|index| b.select(moves, source(&limbs, index, distance), limbs[index])).collect();
        }
        let (along, against) = if op == BinOp::Shl { (BinOp::Shl, BinOp::LShr) } else { (BinOp::LShr, BinOp::Shl) };
        let within = b.and(amount, 63);
        let rest = b.xor(within, 63);
        let shift_one = |index: usize| {
            let own = b.binary(along, limbs[index], within, Flags::NONE);
            // In two steps, since the distance may be 64.
            let carried = b.binary(against, source(&limbs, index, 1), 1, Flags::NONE);
            let carried = b.binary(against, carried, rest, Flags::NONE);
            b.or(own, carried)
        };
        self.with_limbs((0..len).map(shift_one).collect())
    }

    /// The unsigned quotient and remainder, from a loop that finds one bit each time round.
    fn divide(&self, b: &mut Builder<'_>, divisor: &Self) -> (Self, Self) {
        let (divisor, zero) = (divisor.resize(b, self.bits + 1, false), Self::constant(b, self.bits + 1, 0));
        let first: Parts = [b.i32(self.bits)].into_iter().chain(self.limbs.clone()).chain(zero.limbs).collect();
        let (before, body, after) = (b.block(), b.new_block(), b.new_block());
        b.jump(body);
        b.switch_to(body);
        let phis: Parts = first.iter().map(|&value| b.empty_phi(b.ty(value))).collect();
        let (quotient, remainder) = phis[1..].split_at(self.limbs.len());
        let (quotient, remainder) = (self.with_limbs(quotient.into()), divisor.with_limbs(remainder.into()));

        let append_bit = |b: &mut Builder<'_>, int: &Self, bit: Value| {
            let mut doubled = int.with_constant(b, BinOp::Shl, 1);
            let bit = b.zext(bit, Type::I64);
            doubled.limbs[0] = b.or(doubled.low(), bit);
            doubled
        };
        let next_bit = quotient.is_negative(b);
        let remainder = append_bit(b, &remainder, next_bit);
        let fits = remainder.compare(b, IntCond::Uge, &divisor);
        let reduced = remainder.binary(b, BinOp::Sub, &divisor);
        let (quotient, remainder) = (append_bit(b, &quotient, fits), Self::select(b, fits, &reduced, &remainder));
        let left = b.sub(phis[0], 1);
        let goes_on = b.icmp(IntCond::Ne, left, 0);
        b.branch(goes_on, body, after);

        let next = [left].into_iter().chain(quotient.limbs.clone()).chain(remainder.limbs.clone());
        for ((phi, first), next) in phis.into_iter().zip(first).zip(next) {
            b.func.set_incoming(phi, &[(before, first), (body, next)]);
        }
        b.switch_to(after);
        (quotient, remainder.resize(b, self.bits, false))
    }
}

/// Adds or subtracts.
fn add_limbs(b: &mut Builder<'_>, op: BinOp, x: &[Value], y: &[Value]) -> Parts {
    let wrapped = if op == BinOp::Add { IntCond::Ult } else { IntCond::Ugt };
    let mut carry = b.bool(false);
    let add_one = |(&x, &y): (&Value, &Value)| {
        let partial = b.binary(op, x, y, Flags::NONE);
        let carried = b.zext(carry, Type::I64);
        let sum = b.binary(op, partial, carried, Flags::NONE);
        let (first, second) = (b.icmp(wrapped, partial, x), b.icmp(wrapped, sum, partial));
        carry = b.or(first, second);
        sum
    };
    x.iter().zip(y).map(add_one).collect()
}

fn multiply_limbs(b: &mut Builder<'_>, x: &[Value], y: &[Value]) -> Parts {
    let mut product = Parts::from_elem(b.iconst(Type::I64, 0), x.len());
    for (place, &factor) in y.iter().enumerate() {
        for (op, start) in [(BinOp::Mul, place), (BinOp::UMulHi, place + 1)] {
            let row: Parts = x[..x.len() - start].iter().map(|&limb| b.binary(op, limb, factor, Flags::NONE)).collect();
            let sum = add_limbs(b, BinOp::Add, &product[start..], &row);
            product[start..].copy_from_slice(&sum);
        }
    }
    product
}
