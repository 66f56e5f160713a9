//! Which bits of an integer may be set.
//!
//! Each instruction's answer comes from its operands' when it is placed, so asking costs one lookup. The mask
//! doubles as an upper bound. No answer rests on `nsw` or `nuw`, since numbering may later drop those.

use wavejit_ir::{BinOp, CastOp, Intrinsic, Op, Type, Value};

use super::Builder;

/// The largest workgroup on any target.
pub(crate) const MAX_GROUP_SIZE: u32 = 1024;

/// The low `bits` bits, of 1 to 64.
#[inline]
pub(crate) fn mask(bits: u32) -> u64 {
    u64::MAX >> (64 - bits)
}

#[inline]
pub(crate) fn sign_extend(value: u64, bits: u32) -> i64 {
    (value << (64 - bits)) as i64 >> (64 - bits)
}

/// The bits of all numbers up to `max`.
#[inline]
pub(crate) fn up_to(max: u64) -> u64 {
    u64::MAX.checked_shr(max.leading_zeros()).unwrap_or(0)
}

#[inline]
pub(crate) fn multiples(zeros: u32) -> u64 {
    u64::MAX.checked_shl(zeros).unwrap_or(0)
}

impl Builder<'_> {
    /// The bits of a scalar that may be set, which is also the most that it can be.
    #[inline]
    pub fn possible_ones(&self, value: Value) -> u64 {
        let inst = &self.func[value];
        if let Op::Const(bits) = inst.op {
            return bits;
        }
        let known = self.tables.possible_ones.get(value.as_u32() as usize).copied().unwrap_or(u64::MAX);
        known & inst.ty.common_mask()
    }

    pub fn is_non_negative(&self, value: Value) -> bool {
        self.ty(value).common_bits().is_some_and(|bits| self.possible_ones(value) >> (bits - 1) == 0)
    }

    /// Records that `value` has no bits outside `ones`.
    #[inline]
    pub(crate) fn set_possible_ones(&mut self, value: Value, ones: u64) {
        let (table, index) = (&mut self.tables.possible_ones, value.as_u32() as usize);
        if index >= table.len() {
            table.resize(self.func.value_count() + 64, u64::MAX);
        }
        table[index] = ones;
    }

    /// Adds to what is known about `value`.
    #[inline]
    pub(crate) fn restrict_ones(&mut self, value: Value, ones: u64) {
        match self.tables.possible_ones.get_mut(value.as_u32() as usize) {
            Some(known) => *known &= ones,
            None => self.set_possible_ones(value, ones),
        }
    }

    #[inline(always)]
    pub(super) fn learn_bits(&mut self, inst: Value) {
        match self.func[inst].ty {
            Type::I32 => self.learn_ones(inst, 32),
            Type::I64 => self.learn_ones(inst, 64),
            _ => {}
        }
    }

    fn learn_ones(&mut self, inst: Value, bits: u32) {
        if let Some(ones) = self.derive_ones(inst, bits).filter(|&ones| !ones & mask(bits) != 0) {
            self.restrict_ones(inst, ones);
        }
    }

    #[inline(always)]
    fn derive_ones(&self, inst: Value, bits: u32) -> Option<u64> {
        let args = self.func.args(inst);
        let ones = |index: usize| self.possible_ones(args[index]);
        Some(match self.func[inst].op {
            Op::Binary(op) => binary_ones(op, ones(0), ones(1), self.func.as_constant(args[1]), bits),
            Op::Select => ones(1) | ones(2),
            Op::Cast(CastOp::ZExt | CastOp::Trunc) | Op::Freeze => ones(0),
            Op::Cast(CastOp::SExt) => sign_extend(ones(0), self.ty(args[0]).common_bits()?) as u64,
            Op::Intrinsic(Intrinsic::AtMost) => ones(0) & up_to(ones(1)),
            Op::Intrinsic(Intrinsic::WorkItemIdX) => up_to(self.max_work_item_id(0).into()),
            Op::Intrinsic(Intrinsic::WorkItemIdY) => up_to(self.max_work_item_id(1).into()),
            Op::Intrinsic(Intrinsic::WorkItemIdZ) => up_to(self.max_work_item_id(2).into()),
            Op::Intrinsic(Intrinsic::Ctpop | Intrinsic::Ctlz | Intrinsic::Cttz) => up_to(bits.into()),
            // The two halves of a mask together count at most 63 lanes.
            Op::Intrinsic(Intrinsic::MbcntHi) if self.op(args[1]) == Op::Intrinsic(Intrinsic::MbcntLo) => {
                up_to(self.possible_ones(self.arg(args[1], 1)) + 63)
            }
            Op::Intrinsic(Intrinsic::MbcntLo | Intrinsic::MbcntHi) => up_to(ones(1).saturating_add(32)),
            _ => return None,
        })
    }

    pub(crate) fn max_work_item_id(&self, axis: usize) -> u32 {
        let attributes = &self.func.attributes;
        let size = attributes.required_group_size.map(|size| size[axis]).or(attributes.max_group_size);
        size.filter(|_| self.func.is_kernel).unwrap_or(MAX_GROUP_SIZE).clamp(1, MAX_GROUP_SIZE) - 1
    }
}

fn binary_ones(op: BinOp, x: u64, y: u64, constant: Option<u64>, bits: u32) -> u64 {
    let amount = constant.map(|amount| amount as u32 & (bits - 1));
    let (x_signed, y_signed) = (x >> (bits - 1) != 0, y >> (bits - 1) != 0);
    match (op, amount) {
        (BinOp::And, _) => x & y,
        (BinOp::Or | BinOp::Xor | BinOp::UMax | BinOp::SMax, _) => x | y,
        (BinOp::SMin, _) if x_signed || y_signed => x | y,
        (BinOp::UMin | BinOp::SMin, _) => (x | y) & up_to(x.min(y)),
        (BinOp::Add, _) if x & y == 0 => x | y,
        (BinOp::Add, _) => up_to(x.saturating_add(y)) & multiples((x | y).trailing_zeros()),
        (BinOp::Sub, _) => multiples((x | y).trailing_zeros()),
        (BinOp::Mul, _) => up_to(x.saturating_mul(y)) & multiples(x.trailing_zeros() + y.trailing_zeros()),
        (BinOp::UMulHi, _) => up_to(((u128::from(x) * u128::from(y)) >> bits) as u64),
        (BinOp::UDiv, _) => up_to(x),
        (BinOp::URem, _) => up_to(x.min(y)),
        (BinOp::Shl, Some(amount)) => x << amount,
        (BinOp::Shl, None) if y < 64 => up_to(x.saturating_mul(1 << y)) & multiples(x.trailing_zeros()),
        (BinOp::Shl, None) => multiples(x.trailing_zeros()),
        (BinOp::LShr, Some(amount)) => x >> amount,
        (BinOp::LShr, None) => up_to(x),
        (BinOp::AShr, Some(amount)) => (sign_extend(x, bits) >> amount) as u64,
        _ => u64::MAX,
    }
}
