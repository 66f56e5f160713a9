//! Which instructions need no lowering.

use wavejit_ir::{BinOp, CastOp, Function, Intrinsic, Op, Type, Value};

/// Whether a value of this type stays one value of the same type.
#[inline]
pub(super) fn is_plain(ty: Type) -> bool {
    ty == Type::VOID || ty.common_bits().is_some() && ty != Type::I8 && ty != Type::I16
}

fn is_word(ty: Type) -> bool {
    ty == Type::I32 || ty == Type::I64
}

/// Whether an operation with this result and these operands can stay as it is.
#[inline(always)]
pub(super) fn is_legal(op: Op, ty: Type, operands: impl Iterator<Item = Type>) -> bool {
    let computes = |ty: Type| is_plain(ty) && ty != Type::BF16;
    let mut operands = operands;
    match op {
        Op::PtrAdd | Op::Jump(_) | Op::Branch(_) | Op::Fence(_) | Op::Alloca { .. } | Op::Unreachable => true,
        Op::Binary(BinOp::And | BinOp::Or | BinOp::Xor) | Op::Phi(_) | Op::Select | Op::Freeze => is_plain(ty),
        Op::Binary(_) | Op::FNeg => computes(ty) && ty != Type::I1,
        Op::Load(_) | Op::Rmw(..) | Op::CmpXchg(_) => is_plain(ty) && ty != Type::I1,
        Op::Store(_) => operands.all(|ty| is_plain(ty) && ty != Type::I1),
        Op::ICmp(_) | Op::FCmp(_) | Op::Switch(_) => operands.next().is_some_and(|ty| computes(ty) && ty != Type::I1),
        Op::Cast(op) => {
            operands.next().is_some_and(|from| is_plain(from) && is_plain(ty) && is_legal_cast(op, from, ty))
        }
        Op::Guard(_) | Op::Intrinsic(Intrinsic::MemCpy | Intrinsic::MemMove | Intrinsic::MemSet) => true,
        Op::Intrinsic(Intrinsic::WavefrontSize | Intrinsic::PtrMask) => false,
        Op::Intrinsic(Intrinsic::Ldexp) => computes(ty) && operands.nth(1) == Some(Type::I32),
        Op::Intrinsic(Intrinsic::IsShared | Intrinsic::IsPrivate | Intrinsic::Class | Intrinsic::IsFpClass) => {
            operands.all(computes)
        }
        Op::Intrinsic(intrinsic) if intrinsic.info().signature.moves_values() => ty == Type::I32,
        Op::Intrinsic(_) => computes(ty) && ty != Type::I1 && operands.all(computes),
        Op::Call(_) | Op::CallIndirect | Op::Return => is_plain(ty) && operands.all(is_plain),
        _ => false,
    }
}

fn is_legal_cast(op: CastOp, from: Type, to: Type) -> bool {
    match op {
        CastOp::Trunc | CastOp::ZExt | CastOp::SExt | CastOp::Bitcast | CastOp::AddrSpace => true,
        CastOp::FpTrunc => true,
        CastOp::FpExt => from != Type::BF16 || to == Type::F32,
        CastOp::FpToUi | CastOp::FpToSi => from != Type::BF16 && is_word(to),
        CastOp::UiToFp | CastOp::SiToFp => is_word(from) && to != Type::BF16,
        CastOp::PtrToInt | CastOp::IntToPtr => from.common_bits() == to.common_bits(),
    }
}

#[inline(always)]
pub(super) fn is_legal_inst(func: &Function, inst: Value) -> bool {
    match func[inst].op {
        Op::PtrAdd | Op::Jump(_) | Op::Branch(_) => true,
        Op::Binary(_) | Op::Phi(_) | Op::Load(_) if is_word(func[inst].ty) || func[inst].ty == Type::F32 => true,
        _ => is_legal_with_operands(func, inst),
    }
}

#[inline(never)]
fn is_legal_with_operands(func: &Function, inst: Value) -> bool {
    is_legal(func[inst].op, func[inst].ty, func.args(inst).iter().map(|&arg| func[arg].ty))
}

/// Whether `inst` is already in the form that lowering leaves. Bytes and shorts are, on their way to or from memory.
#[inline(always)]
pub(crate) fn is_lowered(func: &Function, inst: Value) -> bool {
    let is_short = |ty: Type| ty == Type::I8 || ty == Type::I16;
    let (ty, operand) = (func[inst].ty, |index: usize| func[func.args(inst)[index]].ty);
    is_legal_inst(func, inst)
        || match func[inst].op {
            Op::Load(_) => is_short(ty),
            Op::Store(_) => is_short(operand(1)),
            Op::Cast(CastOp::ZExt | CastOp::SExt) => is_short(operand(0)) && is_word(ty),
            Op::Cast(CastOp::Trunc) => is_word(operand(0)) && is_short(ty),
            _ => false,
        }
}

/// Whether the parameters and the result can stay as they are.
pub(crate) fn has_lowered_signature(func: &Function) -> bool {
    let stays = |ty: Type| is_plain(ty) || func.is_kernel && ty.common_bits().is_some();
    is_plain(func.return_type) && func.params.iter().all(|param| stays(func[param.value].ty))
}
