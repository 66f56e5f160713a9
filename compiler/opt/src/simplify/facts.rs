//! What the branches and guards on the way to an instruction say of its operands.
//!
//! A fact holds from where it is learnt through all that its block dominates. It must not pass into known bits, which
//! hold wherever a value is used.

use cranelift_entity::EntityRef;
use wavejit_ir::{BinOp, Block, CastOp, IntCond, Intrinsic, Op, Type, Value};

use crate::Builder;

/// How many of the latest facts about a value are looked at, and through how many steps a proof may go.
const MAX_FACTS: usize = 6;
const MAX_DEPTH: u32 = 4;

/// Some value is `condition` to `other`.
#[derive(Clone, Copy)]
struct Fact {
    condition: IntCond,
    other: Value,
    block: Block,
    /// One more than the index of the fact before this one, about the same value.
    earlier: u32,
}

#[derive(Default)]
pub(crate) struct Facts {
    /// For each value, one more than the index of its latest fact.
    latest: Vec<u32>,
    facts: Vec<Fact>,
}

impl Facts {
    pub fn clear(&mut self) {
        self.latest.clear();
        self.facts.clear();
    }

    /// How many have been learnt.
    pub fn count(&self) -> usize {
        self.facts.len()
    }

    pub fn is_empty(&self) -> bool {
        self.facts.is_empty()
    }

    pub fn learn(&mut self, b: &mut Builder<'_>, test: Value, holds: bool) {
        self.learn_within(b, test, holds, MAX_DEPTH);
    }

    fn learn_within(&mut self, b: &mut Builder<'_>, test: Value, holds: bool, depth: u32) {
        let outcome = b.bool(holds);
        self.add(b, test, IntCond::Eq, outcome);
        match b.op(test) {
            Op::ICmp(condition) => {
                let (condition, [x, y]) = (if holds { condition } else { condition.inverse() }, b.args(test));
                self.add(b, x, condition, y);
                self.add(b, y, condition.swapped(), x);
            }
            Op::Binary(op @ (BinOp::And | BinOp::Or)) if holds == (op == BinOp::And) && depth > 0 => {
                b.args::<2>(test).into_iter().for_each(|part| self.learn_within(b, part, holds, depth - 1));
            }
            _ if let Some((inverse, 1)) = b.as_binary_constant(test, BinOp::Xor).filter(|_| depth > 0) => {
                self.learn_within(b, inverse, !holds, depth - 1);
            }
            _ => {}
        }
    }

    fn add(&mut self, b: &Builder<'_>, value: Value, condition: IntCond, other: Value) {
        if b.func.as_constant(value).is_some() {
            return;
        }
        let value = unextended(b, value);
        if self.latest.len() <= value.index() {
            self.latest.resize(b.func.value_count() + 64, 0);
        }
        // What has gone out of scope never comes back.
        let mut earlier = self.latest[value.index()];
        while let Some(stale) = self.fact(earlier).filter(|fact| !b.is_in_scope(fact.block)) {
            earlier = stale.earlier;
        }
        self.facts.push(Fact { condition, other, block: b.block(), earlier });
        self.latest[value.index()] = self.facts.len() as u32;
    }

    fn fact(&self, number: u32) -> Option<Fact> {
        self.facts.get((number as usize).wrapping_sub(1)).copied()
    }

    #[inline(always)]
    fn about(&self, b: &Builder<'_>, value: Value) -> impl Iterator<Item = (IntCond, Value)> {
        let latest = self.latest.get(unextended(b, value).index()).and_then(|&number| self.fact(number));
        let all = std::iter::successors(latest, |fact| self.fact(fact.earlier)).take(MAX_FACTS);
        all.filter(|fact| b.is_in_scope(fact.block)).map(|fact| (fact.condition, fact.other))
    }

    /// The value of a boolean here, if it is known.
    pub fn outcome(&self, b: &Builder<'_>, test: Value) -> Option<bool> {
        self.stated_outcome(b, test).or_else(|| {
            let Op::ICmp(condition) = b.op(test) else { return None };
            let [x, y] = b.args(test);
            [true, false]
                .into_iter()
                .find(|&holds| self.proves(b, if holds { condition } else { condition.inverse() }, x, y))
        })
    }

    /// The same, if a branch or a guard has tested this very boolean.
    pub fn stated_outcome(&self, b: &Builder<'_>, test: Value) -> Option<bool> {
        let constant =
            |(condition, other): (IntCond, Value)| b.func.as_constant(other).filter(|_| condition == IntCond::Eq);
        self.about(b, test).find_map(constant).map(|bit| bit == 1)
    }

    fn proves(&self, b: &Builder<'_>, condition: IntCond, x: Value, y: Value) -> bool {
        use IntCond::*;
        let is_stated = |(known, other): (IntCond, Value)| {
            other == y
                && (known == condition
                    || matches!((known, condition), (Slt, Sle | Ne) | (Sgt, Sge | Ne) | (Eq, Sle | Sge)))
        };
        // A step of one towards a bound does not wrap.
        let is_step = |step: u64, bound: IntCond| {
            let has_bound =
                || b.as_cast(y, CastOp::ZExt).is_none() && self.about(b, y).any(|(known, _)| known == bound);
            b.as_binary_constant(x, BinOp::Add) == Some((y, step & b.ty(x).common_mask())) && has_bound()
        };
        b.as_cast(x, CastOp::ZExt).is_none() && self.about(b, x).any(is_stated)
            || matches!(condition, Sgt | Sge) && is_step(1, Slt)
            || matches!(condition, Slt | Sle) && is_step(u64::MAX, Sgt)
            || matches!(b.ty(x), Type::I32 | Type::I64)
                && match condition {
                    Ult | Ule => self.is_below(b, x, y, condition == Ult, MAX_DEPTH),
                    Ugt | Uge => self.is_below(b, y, x, condition == Ugt, MAX_DEPTH),
                    Ne => self.is_below(b, x, y, true, 1) || self.is_below(b, y, x, true, 1),
                    _ => false,
                }
    }

    /// Whether `x < y`, or with no `gap` whether `x <= y`. Both are unsigned, of any width.
    fn is_below(&self, b: &Builder<'_>, x: Value, y: Value, gap: bool, depth: u32) -> bool {
        let (x, y) = (unextended(b, x), unextended(b, y));
        if x == y {
            return !gap;
        }
        // Most often nothing is known of `y`, and then the search for a bound of `x` would be in vain.
        let room = self.least(b, y).checked_sub(gap.into());
        if room.is_some_and(|room| self.most(b, x, if room == 0 { 0 } else { depth }) <= room) {
            return true;
        }
        let Some(depth) = depth.checked_sub(1) else { return false };
        let below = |x: Value, y: Value, gap: bool| self.is_below(b, x, y, gap, depth);
        let by_fact = |(condition, other): (IntCond, Value)| match condition {
            IntCond::Ult => b.func.as_constant(other).is_none() && below(other, y, false),
            IntCond::Ule | IntCond::Eq => b.func.as_constant(other).is_none() && below(other, y, gap),
            _ => false,
        };
        let by_x = || match b.op(x) {
            Op::Binary(BinOp::UMin | BinOp::And) => b.args::<2>(x).into_iter().any(|bound| below(bound, y, gap)),
            Op::Binary(BinOp::LShr) | Op::Cast(CastOp::Trunc) => below(b.arg(x, 0), y, gap),
            Op::Binary(BinOp::Add)
                if let [term, one] = b.args(x)
                    && b.func.as_constant(one) == Some(1) =>
            {
                !gap && below(term, y, true)
            }
            // Less one, if that does not wrap.
            Op::Binary(BinOp::Add)
                if let [term, minus] = b.args(x)
                    && let Some(bits) = b.func.as_constant(minus) =>
            {
                let taken = bits.wrapping_neg() & b.ty(x).common_mask();
                taken <= self.least(b, term) && below(term, y, false)
            }
            _ => false,
        };
        let by_y = || match b.op(y) {
            Op::Binary(BinOp::Add) => {
                let [first, second] = b.args(y);
                let is_below_term = |(term, rest): (Value, Value)| below(x, term, gap && self.least(b, rest) == 0);
                self.sum_at_most(b, y, depth).is_some()
                    && [(first, second), (second, first)].into_iter().any(is_below_term)
            }
            _ => false,
        };
        self.about(b, x).any(by_fact) || by_x() || by_y()
    }

    fn least(&self, b: &Builder<'_>, value: Value) -> u64 {
        let bound = |(condition, other): (IntCond, Value)| match (condition, b.func.as_constant(other)) {
            (IntCond::Ugt, constant) => constant.unwrap_or(0).saturating_add(1),
            (IntCond::Uge | IntCond::Eq, Some(constant)) => constant,
            (IntCond::Ne, Some(0)) => 1,
            _ => 0,
        };
        b.func.as_constant(value).unwrap_or_else(|| self.about(b, unextended(b, value)).map(bound).max().unwrap_or(0))
    }

    pub fn is_at_most(&self, b: &Builder<'_>, x: Value, y: Value) -> bool {
        self.is_below(b, x, y, false, MAX_DEPTH)
    }

    /// The most that an integer can be here.
    pub fn at_most(&self, b: &Builder<'_>, value: Value) -> u64 {
        self.most(b, value, MAX_DEPTH)
    }

    fn most(&self, b: &Builder<'_>, value: Value, depth: u32) -> u64 {
        let (ones, value) = (b.possible_ones(value), unextended(b, value));
        let Some(depth) = depth.checked_sub(1).filter(|_| !matches!(b.op(value), Op::Const(_))) else { return ones };
        let of = |index: usize| self.most(b, b.arg(value, index), depth);
        let unwrapped = |most: Option<u64>| most.filter(|&most| most <= b.ty(value).common_mask());
        let derived = match b.op(value) {
            Op::Binary(BinOp::Add | BinOp::Or) => self.sum_at_most(b, value, depth),
            Op::Binary(BinOp::Mul) => unwrapped(of(0).checked_mul(of(1))),
            Op::Binary(BinOp::Shl) if let Some(amount @ ..32) = b.func.as_constant(b.arg(value, 1)) => {
                unwrapped(of(0).checked_mul(1 << amount))
            }
            Op::Binary(BinOp::LShr) if let Some(amount @ ..32) = b.func.as_constant(b.arg(value, 1)) => {
                Some(of(0) >> amount)
            }
            Op::Binary(BinOp::UMin | BinOp::And) | Op::Intrinsic(Intrinsic::AtMost) => Some(of(0).min(of(1))),
            Op::Cast(CastOp::Trunc) => Some(of(0)),
            Op::Select => Some(of(1).max(of(2))),
            _ => None,
        };
        let bound = |(condition, other): (IntCond, Value)| match condition {
            IntCond::Ult => Some(self.most(b, other, depth.min(1)).saturating_sub(1)),
            IntCond::Ule | IntCond::Eq => Some(self.most(b, other, depth.min(1))),
            _ => None,
        };
        self.about(b, value).filter_map(bound).chain(derived).fold(ones, u64::min)
    }

    /// `None` if it may wrap.
    fn sum_at_most(&self, b: &Builder<'_>, sum: Value, depth: u32) -> Option<u64> {
        let ([x, y], all) = (b.args(sum), b.ty(sum).common_mask());
        let first = Some(self.most(b, x, depth)).filter(|&most| most < all)?;
        first.checked_add(self.most(b, y, depth)).filter(|&most| most <= all)
    }
}

fn unextended(b: &Builder<'_>, value: Value) -> Value {
    b.as_cast(value, CastOp::ZExt).filter(|&narrow| b.ty(narrow) == Type::I32).unwrap_or(value)
}
