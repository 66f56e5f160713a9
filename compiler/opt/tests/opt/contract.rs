//! What `optimize` promises its back ends, stated again apart from the passes.

use wavejit_ir::{BinOp, CastOp, Function, Op, Type, TypeKind, Types, Value};

/// The first instruction of `func` that a back end need not expect.
pub fn breach(func: &Function, types: &Types) -> Option<Value> {
    func.blocks.values().flatten().copied().find(|&inst| !is_promised(func, types, inst))
}

fn is_promised(func: &Function, types: &Types, inst: Value) -> bool {
    let (op, ty) = (func[inst].op, func[inst].ty);
    let is_memory = matches!(op, Op::Load(_) | Op::Store(_) | Op::Rmw(..) | Op::CmpXchg(_));
    let moves_parts = matches!(op, Op::Build | Op::Extract(_) | Op::Cast(CastOp::Bitcast));
    let allows = |ty: Type| match *types.kind(ty) {
        TypeKind::Int(1) => !is_memory && !matches!(op, Op::ICmp(_) if func[func.args(inst)[0]].ty == Type::I1),
        TypeKind::Int(8 | 16) => {
            is_memory
                || matches!(op, Op::Cast(CastOp::Trunc | CastOp::ZExt | CastOp::SExt | CastOp::Bitcast))
                || matches!(op, Op::Intrinsic(_))
        }
        TypeKind::Int(bits) => bits == 32 || bits == 64,
        TypeKind::BFloat => !matches!(op, Op::Binary(_) | Op::FNeg | Op::FCmp(_) | Op::Intrinsic(_)),
        TypeKind::Vector { element: Type::F16, len: 2 } => !matches!(op, Op::FCmp(_)),
        TypeKind::Vector { element: Type::BF16, len: 2 } => matches!(op, Op::Rmw(..) | Op::Cast(CastOp::Bitcast)),
        TypeKind::Vector { element: Type::I32, len: 2..=16 } => is_memory || moves_parts,
        TypeKind::Struct { .. } => {
            moves_parts || matches!(op, Op::Call(_) | Op::CallIndirect | Op::Return | Op::Intrinsic(_))
        }
        TypeKind::Vector { .. } | TypeKind::Array { .. } => false,
        _ => true,
    };
    let is_expected = match op {
        Op::Binary(op) => ty != Type::I1 || matches!(op, BinOp::And | BinOp::Or | BinOp::Xor),
        Op::Alias | Op::Freeze | Op::Insert(_) | Op::InsertAt | Op::ExtractAt => false,
        _ => true,
    };
    is_expected && allows(ty) && func.args(inst).iter().all(|&arg| allows(func[arg].ty))
}
