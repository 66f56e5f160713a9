//! Values that only rearrange bytes, as vectors of short elements do once they have been split and packed again.

use wavejit_ir::{BinOp, CastOp, Op, Type, Value};
use wavejit_isa::Opcode::{self, VCvtPkBf16F32, VCvtPkF16F32, VPermB32};

use super::Selector;
use crate::mir::Word;

const MAX_DEPTH: u32 = 7;
/// The selector of `v_perm_b32` that gives a zero.
const ZERO: u32 = 0x0c;

/// A value and the number of one of its bytes. `None` is zero.
pub(super) type Byte = Option<(Value, u8)>;

impl Selector<'_> {
    /// `inst` in at most one instruction, if it takes its bytes from at most two dwords.
    pub(super) fn permute_bytes(&mut self, inst: Value) -> Option<Word> {
        let bytes = self.bytes_of(inst);
        let first = bytes.iter().flatten().next().filter(|&&(source, _)| source != inst)?.0;
        if bytes == own_bytes(first) {
            return Some(self.word(first));
        }
        if let [Some((low, 0)), _, Some((high, 0)), _] = bytes
            && [bytes[1], bytes[3]] == [Some((low, 1)), Some((high, 1))]
            && let Some(op) = self.rounding_of_pair(low).filter(|&op| self.rounding_of_pair(high) == Some(op))
        {
            return Some(self.round_pair(op, [low, high].map(|half| self.arg(half, 0))));
        }
        let second = bytes.iter().flatten().map(|&(source, _)| source).find(|&source| source != first).unwrap_or(first);
        let selector = bytes.iter().rev().try_fold(0, |selector: u32, byte| match *byte {
            None => Some(selector << 8 | ZERO),
            Some((source, byte)) if source == first => Some(selector << 8 | u32::from(byte)),
            Some((source, byte)) => (source == second).then(|| selector << 8 | u32::from(4 + byte)),
        })?;
        // A load has cleared its upper bytes, so a shift and an `or` in one do as well, and need no constant.
        let is_clean = |&arg: &Value| {
            self.ir[arg].op == Op::Cast(CastOp::ZExt) && matches!(self.ir[self.arg(arg, 0)].op, Op::Load(_))
        };
        let is_worthwhile = self.target.has(VPermB32) && !self.ir.args(inst).iter().any(is_clean);
        let [low, high] = is_worthwhile.then(|| [first, second].map(|source| self.word(source)))?;
        (low.is_vector() || high.is_vector()).then(|| self.vector32(VPermB32, [high, low, Word::Const(selector)]))
    }

    /// The instruction that could round a float to `half`, and another beside it.
    fn rounding_of_pair(&self, half: Value) -> Option<Opcode> {
        let is_rounded = self.ir[half].op == Op::Cast(CastOp::FpTrunc) && self.can_absorb(half);
        let op = if self.ty(half) == Type::BF16 { VCvtPkBf16F32 } else { VCvtPkF16F32 };
        (is_rounded && self.ty(half) != Type::F32 && self.target.has(op)).then_some(op)
    }

    /// `value` has at most 32 bits. The bytes past its end mean nothing.
    pub(super) fn bytes_of(&self, value: Value) -> [Byte; 4] {
        self.bytes_within(value, MAX_DEPTH)
    }

    fn bytes_within(&self, value: Value, depth: u32) -> [Byte; 4] {
        let traced = if depth > 0 { self.traced_bytes(value, depth - 1) } else { None };
        traced.unwrap_or_else(|| own_bytes(value))
    }

    fn traced_bytes(&self, value: Value, depth: u32) -> Option<[Byte; 4]> {
        let of = |index: usize| self.bytes_within(self.arg(value, index), depth);
        let size = |ty: Type| match ty.common_bits() {
            Some(bits @ (8 | 16 | 32)) => Some(bits as usize / 8),
            _ => (ty == Type::V2F16).then_some(4),
        };
        let constant = || self.ir.as_constant(self.arg(value, 1)).map(|bits| bits as u32);
        let distance = || constant().filter(|bits| bits % 8 == 0 && *bits < 32).map(|bits| bits as usize / 8);
        let pick = |from: [Byte; 4], index: &dyn Fn(usize) -> usize| std::array::from_fn(|at| *from.get(index(at))?);
        Some(match (self.ir[value].op, self.ty(value)) {
            (Op::Cast(CastOp::Trunc | CastOp::Bitcast), _) => size(self.ty(self.arg(value, 0))).map(|_| of(0))?,
            (Op::Cast(CastOp::ZExt), _) => {
                let size = size(self.ty(self.arg(value, 0)))?;
                pick(of(0), &|at| if at < size { at } else { usize::MAX })
            }
            (Op::Extract(half), Type::F16) if self.ty(self.arg(value, 0)) == Type::V2F16 => {
                pick(of(0), &|at| at + 2 * half as usize)
            }
            (Op::Build, Type::V2F16) => {
                let [low, high] = [of(0), of(1)];
                [low[0], low[1], high[0], high[1]]
            }
            (Op::Binary(BinOp::Shl), Type::I32) => distance().map(|by| pick(of(0), &|at| at.wrapping_sub(by)))?,
            (Op::Binary(BinOp::LShr), Type::I32) => distance().map(|by| pick(of(0), &|at| at + by))?,
            (Op::Binary(BinOp::And), Type::I32) => {
                let mask = constant()?.to_le_bytes();
                mask.iter().all(|byte| matches!(byte, 0 | 0xff)).then_some(())?;
                pick(of(0), &|at| if mask[at] == 0 { usize::MAX } else { at })
            }
            (Op::Binary(BinOp::Or), Type::I32) => {
                let left = Some(of(0)).filter(|bytes| bytes.contains(&None))?;
                let right = of(1);
                (0..4).all(|at| left[at].is_none() || right[at].is_none()).then_some(())?;
                std::array::from_fn(|at| left[at].or(right[at]))
            }
            _ => return None,
        })
    }
}

fn own_bytes(value: Value) -> [Byte; 4] {
    [0, 1, 2, 3].map(|byte| Some((value, byte)))
}
