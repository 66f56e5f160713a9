//! Rules for casts.
//!
//! Between `i64` and the types narrower than `i32` everything goes by way of `i32`, so one set of rules serves.

use wavejit_ir::{AddrSpace, BinOp, CastOp, Flags, IntCond, Op, Type, Value};

use crate::Builder;
use crate::builder::{mask, sign_extend};

/// How far a truncation looks for 64-bit arithmetic that it can do in 32 bits.
const NARROWING_DEPTH: u32 = 4;

impl Builder<'_> {
    pub(super) fn fold_cast(&mut self, op: CastOp, value: Value, to: Type) -> Option<Value> {
        use CastOp::*;
        use wavejit_ir::AddrSpace::{Flat, Global};
        let from = self.ty(value);
        if from == to {
            return Some(value);
        }
        if op == Bitcast {
            return self.fold_bitcast(value, to);
        }
        let (from_bits, to_bits) = (from.common_bits()?, to.common_bits()?);
        match (op, self.op(value)) {
            (Trunc | PtrToInt | IntToPtr | AddrSpace, Op::Undef) => Some(self.undef(to)),
            (_, Op::Undef) => Some(self.iconst(to, 0)),
            (Trunc | ZExt | PtrToInt | IntToPtr, Op::Const(c)) => Some(self.iconst(to, c)),
            (SExt, Op::Const(c)) => Some(self.iconst(to, sign_extend(c, from_bits) as u64)),
            (Trunc | ZExt | SExt, _) if from_bits.max(to_bits) == 64 && from_bits.min(to_bits) < 32 => {
                let middle = self.cast(op, value, Type::I32);
                Some(self.cast(op, middle, to))
            }
            (Trunc, _) => self.fold_trunc(value, to),
            (ZExt, Op::Cast(Trunc)) if self.ty(self.arg(value, 0)) == to => {
                let wide = self.arg(value, 0);
                let fits = self.possible_ones(wide) <= mask(from_bits);
                (fits || to == Type::I32).then(|| self.and(wide, mask(from_bits)))
            }
            (SExt, _) if self.is_non_negative(value) => Some(self.emit(Op::Cast(ZExt), to, &[value], Flags::NNEG)),
            (SExt, Op::Cast(Trunc)) => {
                let wide = self.arg(value, 0);
                let narrow = self.as_cast(wide, SExt).map(|narrow| self.types.bits(self.ty(narrow)));
                let fits = self.possible_ones(wide) >> (from_bits - 1) == 0
                    || narrow.is_some_and(|bits| bits <= from_bits.into());
                (fits && self.ty(wide) == to).then_some(wide)
            }
            // How a pointer looks that was stored as a global one and loaded as a flat one.
            (IntToPtr, Op::Cast(PtrToInt))
                if from == Type::I64 && [self.ty(self.arg(value, 0)), to] == [Global, Flat].map(Type::ptr) =>
            {
                Some(self.cast(AddrSpace, self.arg(value, 0), to))
            }
            (PtrToInt, Op::Cast(IntToPtr)) | (IntToPtr, Op::Cast(PtrToInt)) => {
                Some(self.arg(value, 0)).filter(|&source| self.ty(source) == to && from_bits == to_bits)
            }
            (AddrSpace, _) => self.fold_space_cast(value, to),
            (FpExt | FpTrunc | FpToSi | FpToUi | SiToFp | UiToFp, _) => self.fold_float_cast(op, value, to),
            _ => None,
        }
    }

    fn fold_trunc(&mut self, value: Value, to: Type) -> Option<Value> {
        if to == Type::I1 && self.ty(value) == Type::I32 {
            let bit = self.and(value, 1);
            return Some(self.icmp(IntCond::Ne, bit, 0));
        }
        match self.op(value) {
            Op::Cast(CastOp::ZExt | CastOp::SExt) => Some(self.arg(value, 0)).filter(|&narrow| self.ty(narrow) == to),
            Op::Binary(BinOp::And) if to != Type::I32 => {
                let all = mask(to.common_bits()?);
                let (inner, _) = self.as_binary_constant(value, BinOp::And).filter(|&(_, c)| c & all == all)?;
                Some(self.trunc(inner, to))
            }
            Op::Binary(op) if to == Type::I32 && self.truncates_freely(value, NARROWING_DEPTH) => {
                let [x, y] = self.args(value).map(|operand| self.trunc(operand, to));
                Some(self.binary(op, x, y, Flags::NONE))
            }
            Op::Cast(CastOp::Bitcast) if to == Type::I32 && self.ty(self.arg(value, 0)) == Type::V2I32 => {
                Some(self.extract(self.arg(value, 0), 0, to))
            }
            _ => None,
        }
    }

    /// Whether the low half of an `i64` can be had from 32-bit values alone.
    fn truncates_freely(&self, value: Value, depth: u32) -> bool {
        use BinOp::*;
        match self.op(value) {
            Op::Const(_) | Op::Cast(CastOp::ZExt | CastOp::SExt) => true,
            Op::Binary(op @ (Add | Sub | Mul | And | Or | Xor | Shl)) if depth > 0 => {
                let [x, y] = self.args(value);
                (op != Shl || self.possible_ones(y) < 32)
                    && self.truncates_freely(x, depth - 1)
                    && self.truncates_freely(y, depth - 1)
            }
            _ => false,
        }
    }

    fn fold_bitcast(&mut self, value: Value, to: Type) -> Option<Value> {
        let is_scalar = |ty: Type| ty.common_bits().is_some();
        match self.op(value) {
            Op::Undef if is_scalar(to) => Some(self.undef(to)),
            Op::Const(bits) if is_scalar(to) => Some(self.func.constant(to, bits)),
            Op::Cast(CastOp::Bitcast) => {
                let source = self.arg(value, 0);
                let from = self.ty(source);
                // Other pairs have no direct cast once types are legal.
                let is_direct = |x: Type, y: Type| x == Type::V2I32 && matches!(y, Type::I64 | Type::F64);
                (from == to || is_direct(from, to) || is_direct(to, from)).then(|| self.bitcast(source, to))
            }
            Op::Build if is_scalar(to) && matches!(self.ty(value), Type::V2I32 | Type::V2F16) => {
                let [low, high] = self.args(value);
                match (self.func.as_constant(low), self.func.as_constant(high)?) {
                    (Some(low), high) => Some(self.iconst(to, low | high << (to.common_bits()? / 2))),
                    (None, 0) if to == Type::I64 => Some(self.zext(low, to)),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    fn fold_space_cast(&mut self, pointer: Value, to: Type) -> Option<Value> {
        let is_wide = |ty: Type| ty.common_bits() == Some(64);
        match self.op(pointer) {
            Op::Const(bits) if is_wide(self.ty(pointer)) && is_wide(to) => Some(self.func.constant(to, bits)),
            Op::Cast(CastOp::AddrSpace) if self.ty(pointer) == Type::ptr(AddrSpace::Flat) => {
                Some(self.arg(pointer, 0)).filter(|&source| self.ty(source) == to)
            }
            _ => None,
        }
    }
}
