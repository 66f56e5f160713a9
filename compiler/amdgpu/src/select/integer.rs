//! Arithmetic on dwords.

use wavejit_ir::{BinOp, CastOp, Flags, Intrinsic, Op, Type, Value};
use wavejit_isa::Opcode::{self, *};
use wavejit_isa::OperandType;

use super::Selector;
use super::range::Range;
use super::values::bank_of;
use crate::mir::{Bank, Word};

/// Fewer values than this are not worth the longer encoding.
const SHORTEST_ROW: u32 = 8;
const ONES: Word = Word::Const(u32::MAX);

impl Selector<'_> {
    /// The low dword of `inst`, which must depend on only the low dwords of its operands.
    pub(super) fn binary(&mut self, inst: Value, mut op: BinOp) -> Word {
        let [mut x, mut y] = self.args(inst);
        if op == BinOp::Or && self.ir[inst].flags.contains(Flags::DISJOINT) && self.absorb(x, BinOp::Mul).is_some() {
            op = BinOp::Add;
        }
        // A product that joins the sum saves more than a third term does.
        if op == BinOp::Add && self.absorb(y, BinOp::Mul).is_some() {
            (x, y) = (y, x);
        }
        if op == BinOp::Shl {
            x = self.without_lost_mask(x, y);
        }
        if matches!(op, BinOp::Shl | BinOp::LShr | BinOp::AShr) {
            y = self.shift_amount(y, 32);
        }
        let (a, b) = (self.word(x), self.word(y));
        let recent = || matches!(op, BinOp::Mul | BinOp::Add).then(|| self.recent_low_half(op, a, b))?;
        if let Some(known) = simplify(op, a, b).or_else(recent) {
            return known;
        }
        let is_long_sum =
            op == BinOp::Add && a.is_vector() && [x, y].iter().any(|&term| self.absorb(term, BinOp::Add).is_some());
        if is_long_sum && let Some(sum) = self.dot_product_in([x, y]) {
            return sum;
        }
        let is_symmetric = !matches!(op, BinOp::Sub | BinOp::Shl | BinOp::LShr | BinOp::AShr);
        self.fuse(op, x, a, y, b)
            .or_else(|| is_symmetric.then(|| self.fuse(op, y, b, x, a))?)
            .or_else(|| self.on_fields(op, [x, y]))
            .or_else(|| (op == BinOp::Mul && bank_of(&[a, b]) == Bank::Vector).then(|| self.quick_product(x, y))?)
            .unwrap_or_else(|| self.compute(op, a, b))
    }

    /// A full product takes four times as long as other arithmetic.
    fn quick_product(&mut self, x: Value, y: Value) -> Option<Word> {
        let (a, b) = (self.word(x), self.word(y));
        if let Some(short) = self.short_product(x, y, [VMulU32U24, VMulI32I24]) {
            return Some(self.vector32(short, [a, b]));
        }
        let power = b.constant()?.checked_sub(1).filter(|power| power.is_power_of_two())?;
        self.if_possible(VLshlAddU32, [a, Word::Const(power.ilog2()), a])
    }

    /// `amount`, less a mask that a shift of so many `bits` applies by itself.
    pub(super) fn shift_amount(&self, amount: Value, bits: u64) -> Value {
        let masked = if self.ir[amount].op == Op::Cast(CastOp::ZExt) { self.arg(amount, 0) } else { amount };
        let is_implied = |&(_, mask): &(Value, u64)| mask % bits == bits - 1 && self.can_absorb(masked);
        self.with_constant(masked, BinOp::And).filter(is_implied).map_or(amount, |(whole, _)| whole)
    }

    /// What `x` is made of, if it only clears bits that a left shift by `amount` pushes out of the dword.
    fn without_lost_mask(&self, x: Value, amount: Value) -> Value {
        let Some(amount @ 1..32) = self.ir.as_constant(amount) else { return x };
        let kept = match self.ir[x].op {
            Op::Cast(CastOp::ZExt) if self.ty(self.arg(x, 0)) == Type::I16 => 16,
            _ => self.with_constant(x, BinOp::And).map_or(0, |(_, mask)| mask.trailing_ones()),
        };
        if u64::from(kept) + amount >= 32 && self.can_absorb(x) { self.arg(x, 0) } else { x }
    }

    /// Does `op` and the operation that makes `inner` in one instruction, if there is one for both.
    fn fuse(&mut self, op: BinOp, inner: Value, inner_word: Word, other: Value, c: Word) -> Option<Word> {
        use BinOp::*;
        let inner_op = match self.ir[inner].op {
            Op::Binary(inner_op) => inner_op,
            Op::Cast(CastOp::ZExt) if op == Add && inner_word.is_vector() => return self.add_flag(inner, c),
            Op::Intrinsic(Intrinsic::Ctpop) if op == Add && inner_word.is_vector() => return self.add_count(inner, c),
            _ => return None,
        };
        let keeps_low_dword = |inner_op| matches!(inner_op, Add | Mul | And | Or | Xor);
        let is_short_shift = || self.with_constant(inner, Shl).is_some_and(|(_, amount)| amount < 32);
        let is_near = self.can_absorb(inner) || inner_word.is_vector() && self.is_one_of_a_row(inner, op);
        if !is_near || self.is_wide(inner) && !keeps_low_dword(inner_op) && !is_short_shift() {
            return None;
        }
        let [x, y] = self.args(inner);
        let (a, b) = (self.word(x), self.word(y));
        if let Some((start, width, is_signed)) = field(op, inner_op, b, c) {
            return Some(self.field_of(x, start, width, is_signed));
        }
        if !inner_word.is_vector() {
            return self.fuse_scalar(op, inner_op, [a, b, c]);
        }

        let (fused, srcs) = match (op, inner_op) {
            (Xor, And) | (Or, And) if let Some(srcs) = self.bit_choice(op, [x, y], other) => (VBfiB32, srcs),
            (Or, And) if let Some([p, q, r]) = self.majority([x, y], other) => {
                (VBfiB32, [self.compute(Xor, p, q), r, p])
            }
            (And, LShr | AShr) if let Some(width) = self.unsigned_field(inner_op, y, c) => (VBfeU32, [a, b, width]),
            (Add, Add) => (VAdd3U32, [a, b, c]),
            (Add, Or) if self.ir[inner].flags.contains(Flags::DISJOINT) => (VAdd3U32, [a, b, c]),
            (Add, Shl) => (VLshlAddU32, [a, b, c]),
            (Add, Xor) => (VXadU32, [a, b, c]),
            (Add, Mul) => (self.short_product(x, y, [VMadU32U24, VMadI32I24])?, [a, b, c]),
            (Shl, Add) => (VAddLshlU32, [a, b, c]),
            (Or, Shl) => (VLshlOrB32, [a, b, c]),
            (UMin, UMin) => (VMin3U32, [a, b, c]),
            (UMax, UMax) => (VMax3U32, [a, b, c]),
            (SMin, SMin) => (VMin3I32, [a, b, c]),
            (SMax, SMax) => (VMax3I32, [a, b, c]),
            (SMin, SMax) if self.range(y).max <= self.range(other).min => (VMed3I32, [a, b, c]),
            (SMax, SMin) if self.range(other).max <= self.range(y).min => (VMed3I32, [a, b, c]),
            _ => bitwise_pair(op, inner_op, [a, b, c])?,
        };
        self.if_possible(fused, srcs)
    }

    fn if_possible(&mut self, op: Opcode, srcs: [Word; 3]) -> Option<Word> {
        (self.target.has(op) && self.fit_bus(&srcs)).then(|| self.vector32(op, srcs))
    }

    /// One half of a bitwise operation on 64 bits.
    pub(super) fn bitwise_half(&mut self, op: BinOp, [x, y]: [Value; 2], half: usize) -> Word {
        let [a, b] = [x, y].map(|value| self.pair(value)[half]);
        let mut fuse = |inner: Value, inner_word: Word, c: Word| {
            let Op::Binary(inner_op) = self.ir[inner].op else { return None };
            (inner_word.is_vector() && self.can_absorb(inner)).then_some(())?;
            let [a, b] = self.args(inner).map(|value| self.pair(value)[half]);
            let (fused, srcs) = bitwise_pair(op, inner_op, [a, b, c]).filter(|_| simplify(inner_op, a, b).is_none())?;
            self.if_possible(fused, srcs)
        };
        let fused = simplify(op, a, b).or_else(|| fuse(x, a, b)).or_else(|| fuse(y, b, a));
        fused.unwrap_or_else(|| self.compute(op, a, b))
    }

    /// Whether `value` is one of many that differ by a small constant, and `op` could take that as a third operand.
    /// Hoisted from a loop, each would hold a VGPR to save nothing.
    fn is_one_of_a_row(&self, value: Value, op: BinOp) -> bool {
        let is_small = |bits: u64| self.target.is_inline(bits, OperandType::B32);
        let is_in_row = |(base, bits): (Value, u64)| is_small(bits) && self.facts(base).uses >= SHORTEST_ROW;
        let offset = || self.with_constant(value, op).or_else(|| self.with_constant(value, BinOp::Or));
        matches!(op, BinOp::Add | BinOp::Or | BinOp::Xor)
            && self.facts(value).uses == 1
            && offset().is_some_and(is_in_row)
    }

    /// The width of `mask`, if it takes a field from the result of a `shift` by `amount`, and no copy of the sign.
    fn unsigned_field(&self, shift: BinOp, amount: Value, mask: Word) -> Option<Word> {
        let width = mask.constant().filter(|mask| mask.wrapping_add(1).is_power_of_two())?.count_ones();
        let Range { min, max } = self.range(amount);
        (shift == BinOp::LShr || min >= 0 && max + i64::from(width) <= 32).then_some(Word::Const(width))
    }

    /// A boolean that is added is a carry.
    fn add_flag(&mut self, flag: Value, sum: Word) -> Option<Word> {
        let cond = Some(self.arg(flag, 0)).filter(|&cond| self.ty(cond) == Type::I1 && self.can_absorb(flag))?;
        let srcs = [Word::ZERO.into(), sum.into(), self.pair(cond).into()];
        sum.is_vector().then(|| self.vector(VAddCoCiU32, &srcs).value[0])
    }

    fn add_count(&mut self, count: Value, sum: Word) -> Option<Word> {
        let bits = Some(self.arg(count, 0)).filter(|&bits| !self.is_wide(bits) && self.can_absorb(count))?;
        let bits = self.word(bits);
        Some(self.vector32(VBcntU32B32, [bits, sum]))
    }

    fn fuse_scalar(&mut self, op: BinOp, inner_op: BinOp, [a, b, c]: [Word; 3]) -> Option<Word> {
        let (fused, srcs) = match (op, inner_op, b) {
            (BinOp::Add, BinOp::Shl, Word::Const(amount @ 1..=4)) => {
                ([SLshl1AddU32, SLshl2AddU32, SLshl3AddU32, SLshl4AddU32][amount as usize - 1], [a, c])
            }
            (BinOp::And, BinOp::Xor, ONES) => (SAndNot1B32, [c, a]),
            (BinOp::Or, BinOp::Xor, ONES) => (SOrNot1B32, [c, a]),
            _ => return None,
        };
        (self.target.has(fused) && bank_of(&srcs) == Bank::Scalar).then(|| self.scalar32(fused, srcs))
    }

    /// A mask, the bits that it picks and those that it leaves, if `(x & y) op other` is such a choice.
    fn bit_choice(&mut self, op: BinOp, [x, y]: [Value; 2], other: Value) -> Option<[Word; 3]> {
        let orders = |[x, y]: [Value; 2]| [[x, y], [y, x]].into_iter();
        let choice = orders([x, y]).find_map(|[mask, picked]| match op {
            BinOp::Xor => {
                let [picked, _] = orders(self.absorb(picked, BinOp::Xor)?).find(|&[_, left]| left == other)?;
                Some([mask, picked, other])
            }
            _ => {
                let is_complement = |value| {
                    self.with_constant(value, BinOp::Xor)
                        .is_some_and(|(of, ones)| of == mask && ones as u32 == u32::MAX)
                };
                let [_, left] = orders(self.absorb(other, BinOp::And)?).find(|&[first, _]| is_complement(first))?;
                Some([mask, picked, left])
            }
        })?;
        Some(choice.map(|value| self.word(value)))
    }

    /// `p`, `q` and `r`, if `x & y` is `(p | q) & r` and `other` is `p & q`. Where `p` and `q` differ, `r` decides.
    fn majority(&mut self, [x, y]: [Value; 2], other: Value) -> Option<[Word; 3]> {
        let [p, q] = self.absorb(other, BinOp::And)?;
        let is_either =
            |&[either, _]: &[Value; 2]| self.absorb(either, BinOp::Or).is_some_and(|it| it == [p, q] || it == [q, p]);
        let [_, r] = [[x, y], [y, x]].into_iter().find(is_either)?;
        Some([p, q, r].map(|value| self.word(value)))
    }

    /// The unsigned or the signed one of `ops`, if both factors fit 24 bits that way.
    fn short_product(&self, x: Value, y: Value, [unsigned, signed]: [Opcode; 2]) -> Option<Opcode> {
        let (x, y) = (self.range(x), self.range(y));
        if x.fits_unsigned(24) && y.fits_unsigned(24) {
            Some(unsigned)
        } else {
            (x.fits_signed(24) && y.fits_signed(24)).then_some(signed)
        }
    }

    /// A field of the low dword of `value`, taken from what was shifted to make it if it can be.
    pub(super) fn field_of(&mut self, value: Value, start: u32, width: u32, is_signed: bool) -> Word {
        let shifted = self.with_constant(value, BinOp::LShr).or(self.with_constant(value, BinOp::AShr));
        let (value, start) = match shifted {
            Some((whole, amount)) if amount < 32 && amount as u32 + start + width <= 32 => {
                (whole, start + amount as u32)
            }
            _ => (value, start),
        };
        let word = self.word(value);
        self.extract_field(word, start, width, is_signed)
    }

    /// The field must be narrower than a dword.
    pub(super) fn extract_field(&mut self, word: Word, start: u32, width: u32, is_signed: bool) -> Word {
        match word {
            Word::Const(bits) if is_signed => {
                Word::Const(((bits >> start << (32 - width)) as i32 >> (32 - width)) as u32)
            }
            _ if start + width >= 32 => self.shift(if is_signed { BinOp::AShr } else { BinOp::LShr }, word, start),
            _ if start == 0 && !is_signed => self.and(word, Word::Const((1 << width) - 1)),
            _ if word.is_vector() => {
                self.vector32(if is_signed { VBfeI32 } else { VBfeU32 }, [word, Word::Const(start), Word::Const(width)])
            }
            _ => self.scalar32(if is_signed { SBfeI32 } else { SBfeU32 }, [word, Word::Const(width << 16 | start)]),
        }
    }

    /// `a op b`, on whichever unit can read them.
    pub(super) fn compute(&mut self, op: BinOp, a: Word, b: Word) -> Word {
        use BinOp::*;
        if let Some(known) = simplify(op, a, b) {
            return known;
        }
        let either = |new: Opcode, old: Opcode| if self.target.has(new) { new } else { old };
        let (scalar, vector) = match op {
            Add => (SAddI32, either(VAddNcU32, VAddCoU32)),
            Sub => (SSubI32, either(VSubNcU32, VSubCoU32)),
            Mul => (SMulI32, VMulLoU32),
            UMulHi => (SMulHiU32, VMulHiU32),
            SMulHi => (SMulHiI32, VMulHiI32),
            And => (SAndB32, VAndB32),
            Or => (SOrB32, VOrB32),
            Xor => (SXorB32, VXorB32),
            Shl => (SLshlB32, VLshlrevB32),
            LShr => (SLshrB32, VLshrrevB32),
            AShr => (SAshrI32, VAshrrevI32),
            UMin => (SMinU32, VMinU32),
            UMax => (SMaxU32, VMaxU32),
            SMin => (SMinI32, VMinI32),
            SMax => (SMaxI32, VMaxI32),
            UDiv | SDiv | URem | SRem | FAdd | FSub | FMul | FDiv | FRem => unreachable!("{op:?} is not on dwords"),
        };
        match bank_of(&[a, b]) {
            Bank::Scalar if self.target.has(scalar) => self.scalar32(scalar, [a, b]),
            // The rest of the computation is likely to be scalar too.
            Bank::Scalar => {
                let result = self.vector32(vector, [a, b]);
                self.uniform(result)
            }
            _ if matches!(op, Shl | LShr | AShr) => self.vector32(vector, [b, a]),
            _ => self.vector32(vector, [a, b]),
        }
    }

    pub(super) fn add(&mut self, a: Word, b: Word) -> Word {
        self.compute(BinOp::Add, a, b)
    }

    pub(super) fn and(&mut self, a: Word, b: Word) -> Word {
        self.compute(BinOp::And, a, b)
    }

    pub(super) fn or(&mut self, a: Word, b: Word) -> Word {
        self.compute(BinOp::Or, a, b)
    }

    pub(super) fn shift(&mut self, op: BinOp, word: Word, amount: u32) -> Word {
        self.compute(op, word, Word::Const(amount))
    }
}

/// The instruction for `(a inner b) op c`, if both operations are bitwise.
fn bitwise_pair(op: BinOp, inner: BinOp, [a, b, c]: [Word; 3]) -> Option<(Opcode, [Word; 3])> {
    use BinOp::*;
    Some(match (op, inner) {
        (And, Xor) if b == ONES => (VBfiB32, [a, Word::ZERO, c]),
        (Or, Xor) if b == ONES => (VBfiB32, [a, c, ONES]),
        (Or, Or) => (VOr3B32, [a, b, c]),
        (Or, And) => (VAndOrB32, [a, b, c]),
        (Xor, Xor) => (VXor3B32, [a, b, c]),
        _ => return None,
    })
}

/// The start, width and signedness of the field that `(a inner b) op c` takes out of `a`.
fn field(op: BinOp, inner: BinOp, b: Word, c: Word) -> Option<(u32, u32, bool)> {
    let (b, c) = (b.constant().filter(|b| (1..32).contains(b))?, c.constant()?);
    match (inner, op) {
        (BinOp::LShr, BinOp::And) => c.wrapping_add(1).is_power_of_two().then_some((b, c.count_ones(), false)),
        (BinOp::Shl, BinOp::AShr | BinOp::LShr) if (b..32).contains(&c) => Some((c - b, 32 - c, op == BinOp::AShr)),
        _ => None,
    }
}

/// The halves of wide values are often constant, where the IR could not see it.
fn simplify(op: BinOp, a: Word, b: Word) -> Option<Word> {
    use BinOp::*;
    let (other, constant) = match (a, b) {
        (Word::Const(a), Word::Const(b)) => {
            return Some(Word::Const(match op {
                Add => a.wrapping_add(b),
                Sub => a.wrapping_sub(b),
                Mul => a.wrapping_mul(b),
                And => a & b,
                Or => a | b,
                Xor => a ^ b,
                Shl => a.wrapping_shl(b),
                LShr => a.wrapping_shr(b),
                AShr => (a as i32).wrapping_shr(b) as u32,
                _ => return None,
            }));
        }
        (other, Word::Const(constant)) => (other, constant),
        (Word::Const(constant), other) if matches!(op, Add | Mul | And | Or | Xor) => (other, constant),
        _ => return None,
    };
    match (op, constant) {
        (Add | Sub | Or | Xor | Shl | LShr | AShr, 0) | (Mul, 1) | (And, u32::MAX) => Some(other),
        (Mul | And, 0) | (Or, u32::MAX) => Some(Word::Const(constant)),
        _ => None,
    }
}
