//! Vectors of `i16`, where the processor computes on two at a time.

use wavejit_ir::{BinOp, Error, Flags, Intrinsic, Op, Type, TypeKind};

use super::{Lowering, Parts};
use crate::Builder;

/// What does `op` to both halves of a dword.
fn on_dwords(op: Op) -> Option<Op> {
    use BinOp::*;
    use Intrinsic::*;
    Some(Op::Intrinsic(match op {
        Op::Binary(And | Or | Xor) => return Some(op),
        Op::Binary(Add) => PackedAdd,
        Op::Binary(Sub) => PackedSub,
        Op::Binary(Mul) => PackedMul,
        Op::Binary(UMin) => PackedUMin,
        Op::Binary(UMax) => PackedUMax,
        Op::Binary(SMin) => PackedSMin,
        Op::Binary(SMax) => PackedSMax,
        Op::Binary(Shl) => PackedShl,
        Op::Binary(LShr) => PackedLShr,
        Op::Binary(AShr) => PackedAShr,
        Op::Intrinsic(UAddSat) => PackedUAddSat,
        Op::Intrinsic(SAddSat) => PackedSAddSat,
        Op::Intrinsic(USubSat) => PackedUSubSat,
        Op::Intrinsic(SSubSat) => PackedSSubSat,
        _ => return None,
    }))
}

impl Lowering<'_> {
    pub(super) fn computes_on_pairs(&self, b: &Builder<'_>, op: Op, ty: Type) -> bool {
        self.capabilities.packed_short
            && matches!(b.types.kind(ty), TypeKind::Vector { element: Type::I16, len } if len % 2 == 0)
            && on_dwords(op).is_some()
    }

    /// Folding cancels the packing of one operation against the unpacking of the one before.
    pub(super) fn lower_pairs(
        &mut self,
        b: &mut Builder<'_>,
        op: Op,
        ty: Type,
        [x, y]: [&Parts; 2],
    ) -> Result<Parts, Error> {
        let dwords = b.types.vector(Type::I32, x.len() as u32 / 2);
        let mut sides = [self.repack(b, ty, x, dwords)?, self.repack(b, ty, y, dwords)?];
        if matches!(op, Op::Binary(BinOp::Shl | BinOp::LShr | BinOp::AShr)) {
            sides.reverse();
        }
        let op = on_dwords(op).expect("it computes on pairs");
        let pairs = sides[0].iter().zip(&sides[1]);
        let words: Parts = pairs.map(|(&x, &y)| b.emit(op, Type::I32, &[x, y], Flags::NONE)).collect();
        self.repack(b, dwords, &words, ty)
    }
}
