//! Moves the constant part of an address to the outside.
//!
//! There it fits the instruction's offset field, and neighbouring accesses come to share all the rest.

use std::ops::Range;

use wavejit_ir::{AddrSpace, BinOp, CastOp, Flags, Op, Type, Value};

use crate::Builder;
use crate::builder::{multiples, sign_extend};

const SEARCH_DEPTH: u32 = 5;

/// The constants that are worth taking out.
fn useful_offsets(space: AddrSpace) -> Range<i64> {
    match space {
        AddrSpace::Global | AddrSpace::Constant => -(1 << 23)..1 << 23,
        AddrSpace::Local | AddrSpace::Private => 0..1 << 16,
        // The hardware picks a flat access's aperture before it adds the offset.
        AddrSpace::Flat | AddrSpace::Region | AddrSpace::Constant32 => 0..0,
    }
}

pub(super) fn add_constant_last(b: &mut Builder<'_>, inst: Value) -> Option<Value> {
    let ([pointer, offset], ty) = (b.args(inst), b.ty(inst));
    if b.func.as_constant(offset).is_some() {
        return None;
    }
    let (base, outer) = match b.op(pointer) {
        Op::PtrAdd if let Some(constant) = b.func.as_constant(b.arg(pointer, 1)) => (b.arg(pointer, 0), constant),
        _ => (pointer, 0),
    };
    let (variable, inner) = peel(b, offset, Flags::NONE, SEARCH_DEPTH).unwrap_or((offset, 0));
    let (constant, space) = (sign_extend(outer.wrapping_add(inner), ty.common_bits()?), ty.addr_space()?);
    // Scratch is checked against its bounds before the offset is added.
    let may_leave_stack = space == AddrSpace::Private && !b.is_non_negative(variable);
    if (outer, inner) == (0, 0) || !useful_offsets(space).contains(&constant) || may_leave_stack {
        return None;
    }
    let shared = b.ptr_add(base, variable);
    Some(b.ptr_add(shared, constant as u64))
}

/// `value` as another plus a constant. `exact` is the flag under which that holds without wrapping, if it must.
fn peel(b: &mut Builder<'_>, value: Value, exact: Flags, depth: u32) -> Option<(Value, u64)> {
    let depth = depth.checked_sub(1)?;
    // With a term gone, what is left of a signed sum or product may overflow.
    let may_rebuild = exact != Flags::NSW;
    match b.op(value) {
        Op::Binary(BinOp::Add | BinOp::Or) => {
            let ([x, y], flags) = b.as_sum(value)?;
            if !flags.contains(exact) {
                return peel_low_bits(b, x, b.func.as_constant(y)?);
            }
            if let Some(constant) = b.func.as_constant(y) {
                let constant = if exact == Flags::NSW { sign_extend(constant, 32) as u64 } else { constant };
                let (rest, inner) = peel(b, x, exact, depth).unwrap_or((x, 0));
                return Some((rest, constant.wrapping_add(inner)));
            }
            let (left, right) = may_rebuild.then(|| (peel(b, x, exact, depth), peel(b, y, exact, depth)))?;
            left.or(right)?;
            let ((x, left), (y, right)) = (left.unwrap_or((x, 0)), right.unwrap_or((y, 0)));
            Some((b.binary(BinOp::Add, x, y, Flags::NONE), left.wrapping_add(right)))
        }
        // The tiles in LDS are often swizzled. To flip a bit that is clear is to add it.
        Op::Binary(BinOp::Xor) if exact == Flags::NONE && b.ty(value) == Type::I32 => {
            let (x, flipped) = (b.arg(value, 0), b.func.as_constant(b.arg(value, 1))?);
            let added = flipped & !b.possible_ones(x);
            let rest = b.iconst(Type::I32, flipped ^ added);
            (added != 0).then(|| (b.binary(BinOp::Xor, x, rest, Flags::NONE), added))
        }
        Op::Binary(BinOp::Mul | BinOp::Shl) if may_rebuild => {
            let (x, factor, _) = b.as_scaled(value).filter(|(.., flags)| flags.contains(exact))?;
            let (rest, constant) = peel(b, x, exact, depth)?;
            Some((b.mul(rest, factor), constant.wrapping_mul(factor)))
        }
        Op::Cast(op @ (CastOp::ZExt | CastOp::SExt)) if b.ty(b.arg(value, 0)) == Type::I32 => {
            let narrow = b.arg(value, 0);
            if op == CastOp::ZExt
                && let Some((rest, constant)) = peel(b, narrow, Flags::NUW, depth)
            {
                return Some((b.zext(rest, Type::I64), constant));
            }
            let is_signed = op == CastOp::SExt || b.func[value].flags.contains(Flags::NNEG);
            let (rest, constant) = is_signed.then(|| peel(b, narrow, Flags::NSW, depth))??;
            Some((b.sext(rest, Type::I64), constant))
        }
        _ => None,
    }
}

/// The sum may wrap, but not through the part of `constant` that lies below all bits of `x`.
fn peel_low_bits(b: &mut Builder<'_>, x: Value, constant: u64) -> Option<(Value, u64)> {
    let low = constant & !multiples(b.possible_ones(x).trailing_zeros().min(31));
    (low != 0).then(|| (b.add(x, constant - low), low))
}
