//! Integer operations on known bits. Operands and results are zero above their width.

use wavejit_ir::{BinOp, IntCond};

use crate::builder::{mask, sign_extend};

/// A division by zero, which is undefined, gives zero.
pub(crate) fn binary(op: BinOp, x: u64, y: u64, bits: u32) -> Option<u64> {
    let (signed_x, signed_y) = (sign_extend(x, bits), sign_extend(y, bits));
    let amount = y as u32 & (bits - 1);
    let result = match op {
        BinOp::Add => x.wrapping_add(y),
        BinOp::Sub => x.wrapping_sub(y),
        BinOp::Mul => x.wrapping_mul(y),
        BinOp::UMulHi => ((u128::from(x) * u128::from(y)) >> bits) as u64,
        BinOp::SMulHi => ((i128::from(signed_x) * i128::from(signed_y)) >> bits) as u64,
        BinOp::UDiv | BinOp::SDiv | BinOp::URem | BinOp::SRem if y == 0 => 0,
        BinOp::UDiv => x / y,
        BinOp::URem => x % y,
        BinOp::SDiv => signed_x.wrapping_div(signed_y) as u64,
        BinOp::SRem => signed_x.wrapping_rem(signed_y) as u64,
        BinOp::And => x & y,
        BinOp::Or => x | y,
        BinOp::Xor => x ^ y,
        BinOp::Shl => x << amount,
        BinOp::LShr => x >> amount,
        BinOp::AShr => (signed_x >> amount) as u64,
        BinOp::UMin => x.min(y),
        BinOp::UMax => x.max(y),
        BinOp::SMin => signed_x.min(signed_y) as u64,
        BinOp::SMax => signed_x.max(signed_y) as u64,
        BinOp::FAdd | BinOp::FSub | BinOp::FMul | BinOp::FDiv | BinOp::FRem => return None,
    };
    Some(result & mask(bits))
}

pub(crate) fn compare(condition: IntCond, x: u64, y: u64, bits: u32) -> bool {
    let order = if condition.is_signed() { sign_extend(x, bits).cmp(&sign_extend(y, bits)) } else { x.cmp(&y) };
    match condition {
        IntCond::Eq => order.is_eq(),
        IntCond::Ne => order.is_ne(),
        IntCond::Ult | IntCond::Slt => order.is_lt(),
        IntCond::Ule | IntCond::Sle => order.is_le(),
        IntCond::Ugt | IntCond::Sgt => order.is_gt(),
        IntCond::Uge | IntCond::Sge => order.is_ge(),
    }
}
