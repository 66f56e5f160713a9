//! Rules for intrinsics.

use wavejit_ir::{AddrSpace, CastOp, Intrinsic, Op, Type, Value};

use crate::Builder;
use crate::builder::sign_extend;

impl Builder<'_> {
    pub(super) fn fold_intrinsic(&mut self, intrinsic: Intrinsic, ty: Type, args: &[Value]) -> Option<Value> {
        use Intrinsic::*;
        let bits = ty.common_bits()?;
        match (intrinsic, args) {
            (WorkItemIdX, _) => (self.max_work_item_id(0) == 0).then(|| self.i32(0)),
            (WorkItemIdY, _) => (self.max_work_item_id(1) == 0).then(|| self.i32(0)),
            (WorkItemIdZ, _) => (self.max_work_item_id(2) == 0).then(|| self.i32(0)),
            (IsShared | IsPrivate, &[pointer]) => {
                let space = self.ty(self.as_cast(pointer, CastOp::AddrSpace)?).addr_space()?;
                let wanted = if intrinsic == IsShared { AddrSpace::Local } else { AddrSpace::Private };
                // A null pointer into the wanted space is in no space once it is flat.
                (space != wanted).then(|| self.bool(false))
            }
            (Abs, &[x, ..]) if self.is_non_negative(x) => Some(x),
            (Bswap | BitReverse, &[x]) if self.op(x) == Op::Intrinsic(intrinsic) => Some(self.arg(x, 0)),
            (Abs | Ctpop | Ctlz | Cttz | Bswap | BitReverse, &[x, ..]) => {
                let x = self.func.as_constant(x)?;
                let result = match intrinsic {
                    Abs => sign_extend(x, bits).unsigned_abs(),
                    Ctpop => x.count_ones().into(),
                    Ctlz => (x.leading_zeros() - (64 - bits)).into(),
                    Cttz => x.trailing_zeros().min(bits).into(),
                    Bswap => x.swap_bytes() >> (64 - bits),
                    _ => x.reverse_bits() >> (64 - bits),
                };
                Some(self.iconst(ty, result))
            }
            (Fshl | Fshr, &[high, low, amount]) => {
                let amount = self.func.as_constant(amount)? as u32 & (bits - 1);
                if amount == 0 {
                    return Some(if intrinsic == Fshl { high } else { low });
                }
                let (high, low) = (self.func.as_constant(high)?, self.func.as_constant(low)?);
                let right = if intrinsic == Fshr { amount } else { bits - amount };
                Some(self.iconst(ty, high << (bits - right) | low >> right))
            }
            (FAbs, &[x]) => match self.op(x) {
                Op::Const(c) => Some(self.iconst(ty, c & !(1 << (bits - 1)))),
                Op::FNeg | Op::Intrinsic(FAbs) => Some(self.fabs(self.arg(x, 0))),
                _ => None,
            },
            (Floor | Ceil | FTrunc | RoundEven | Round | Sqrt, &[x]) => {
                let x = self.as_ordinary_float(x)?;
                let result = match intrinsic {
                    Floor => x.floor(),
                    Ceil => x.ceil(),
                    FTrunc => x.trunc(),
                    RoundEven => x.round_ties_even(),
                    Round => x.round(),
                    _ => x.sqrt(),
                };
                self.ordinary_float(ty, result)
            }
            (Fma | FMulAdd, &[x, y, z]) => {
                let [x, y, z] = [self.as_ordinary_float(x)?, self.as_ordinary_float(y)?, self.as_ordinary_float(z)?];
                match ty {
                    Type::F32 => self.ordinary_float(ty, (x as f32).mul_add(y as f32, z as f32).into()),
                    Type::F64 => self.ordinary_float(ty, x.mul_add(y, z)),
                    _ => None,
                }
            }
            _ => None,
        }
    }
}
