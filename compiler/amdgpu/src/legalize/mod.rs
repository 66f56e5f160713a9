//! Rewrites whatever the target has no instruction for, and refuses what cannot be rewritten.
//!
//! This happens in IR, so that expansions are folded against their operands, share work with each other and are
//! hoisted like other code, and the loops among them need no special handling. A function with nothing to rewrite
//! costs one scan.

mod address_space;
mod atomic;
mod convert;
mod float;
mod float_division;
mod integer_division;
mod intrinsic;
mod rounding;
mod square_root;
mod wave_reduction;

use wavejit_ir::{
    Access, AddrSpace, BinOp, CastOp, Error, FloatCond, Function, Intrinsic, Op, Ordering, Type, Types, Value,
};
use wavejit_isa::{Feature, Target};
use wavejit_object::Version;
use wavejit_opt::expand::{self, accessed_type, alignment, integer};
use wavejit_opt::{Builder, Rewrite, Workspace, expand_each, hoist_invariants, remove_dead_code};

pub use atomic::atomic_access;

#[derive(Clone, Copy, Debug)]
pub struct Context {
    pub target: Target,
    /// Whether the code runs under HSA, which handles traps and allows unaligned accesses.
    pub hsa: bool,
    pub version: Version,
}

/// The families of instructions that may need rewriting.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Work {
    IntegerDivision,
    Integer(Intrinsic),
    Float,
    Conversion(CastOp),
    SpaceCast,
    Memory(Access),
    Intrinsic(Intrinsic),
}

/// `func` must have been optimised, which leaves only types that fit registers.
pub fn legalize(func: &mut Function, types: &mut Types, context: &Context, work: &mut Workspace) -> Result<(), Error> {
    if !func.blocks.values().flatten().any(|&inst| classify(func, context, inst).is_some()) {
        return Ok(());
    }
    let mut floats = float::Floats::new(context.target);
    expand_each(func, types, work, |b, inst| {
        let Some(work) = classify(b.func, context, inst) else { return Ok(Rewrite::Keep) };
        Ok(Rewrite::Replace(match work {
            Work::IntegerDivision => integer_division::expand(b, inst),
            Work::Integer(intrinsic) => integer::expand(b, intrinsic, inst),
            Work::Float => return floats.expand(b, inst),
            Work::Conversion(op) => convert::convert(b, context.target, op, b.arg(inst, 0), b.ty(inst)),
            Work::SpaceCast => address_space::cast(b, context, b.arg(inst, 0), b.ty(inst))?,
            Work::Memory(access) => return expand_access(b, context, inst, access),
            Work::Intrinsic(intrinsic) => return intrinsic::expand(b, context, intrinsic, inst),
        }))
    })?;
    remove_dead_code(func, work);
    hoist_invariants(func, work);
    Ok(())
}

#[inline(always)]
fn classify(func: &Function, context: &Context, inst: Value) -> Option<Work> {
    use BinOp::*;
    let (target, ty) = (context.target, func[inst].ty);
    let operand = || &func[func.args(inst)[0]];
    let is_missing_half = |ty: Type| ty == Type::F16 && !target.supports(Feature::Insts16Bit);
    match func[inst].op {
        Op::Binary(UDiv | SDiv | URem | SRem) => Some(Work::IntegerDivision),
        Op::Binary(UMulHi | SMulHi) => (ty == Type::I64).then_some(Work::IntegerDivision),
        Op::Binary(FDiv | FRem) | Op::FCmp(FloatCond::False | FloatCond::True) => Some(Work::Float),
        Op::Binary(FAdd | FSub | FMul) => is_missing_half(ty).then_some(Work::Float),
        Op::FCmp(_) => is_missing_half(operand().ty).then_some(Work::Float),
        Op::Extract(_) => matches!(operand().op, Op::Intrinsic(Intrinsic::Frexp)).then_some(Work::Float),
        Op::Cast(CastOp::AddrSpace) => (!address_space::is_free(operand().ty, ty)).then_some(Work::SpaceCast),
        Op::Cast(op) => (!convert::is_native(target, op, operand().ty, ty)).then_some(Work::Conversion(op)),
        Op::Load(access) | Op::Store(access) => {
            let is_usual = match operand().ty.addr_space()? {
                AddrSpace::Global | AddrSpace::Constant | AddrSpace::Local | AddrSpace::Private => true,
                AddrSpace::Flat => target.supports(Feature::FlatAddressing),
                AddrSpace::Region | AddrSpace::Constant32 => false,
            };
            let is_aligned = access.align() >= 4 || access.align() * 8 >= accessed_bits(func, inst);
            (!is_usual || !is_aligned || access.ordering != Ordering::NotAtomic).then_some(Work::Memory(access))
        }
        Op::Rmw(_, access) | Op::CmpXchg(access) => Some(Work::Memory(access)),
        Op::Intrinsic(intrinsic) => intrinsic::classify(func, target, intrinsic, inst),
        _ => None,
    }
}

/// A vector counts as a dword, which is all that its alignment must reach.
fn accessed_bits(func: &Function, inst: Value) -> u64 {
    accessed_type(func, inst).common_bits().unwrap_or(32).into()
}

fn expand_access(b: &mut Builder<'_>, context: &Context, inst: Value, access: Access) -> Result<Rewrite, Error> {
    let pointer = address_space::accessible_pointer(b, context, inst)?;
    b.func.args_mut(inst)[0] = pointer;
    if access.ordering != Ordering::NotAtomic {
        return expand::atomic::expand(b, context, inst, access);
    }
    let is_global = matches!(b.ty(pointer).addr_space(), Some(AddrSpace::Global | AddrSpace::Constant));
    let allows_any_alignment = is_global && context.hsa && context.target.supports(Feature::UnalignedGlobalAccess);
    Ok(if allows_any_alignment { Rewrite::Keep } else { alignment::split_if_needed(b, inst, access) })
}
