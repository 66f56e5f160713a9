//! Waterfall loops, for an instruction that needs one value for all lanes where theirs may differ.
//!
//! Such operands are the address of a callee, and those that an intrinsic's signature calls uniform. In each round,
//! the lanes that agree with the first one left run the instruction and leave.

use std::convert::Infallible;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use wavejit_ir::{Function, IntCond, Intrinsic, Op, Signature, Type, Types, Value};
use wavejit_opt::cfg::{Layout, normalize};
use wavejit_opt::expand::Shorthand;
use wavejit_opt::{Builder, Rewrite, Workspace, rewrite};

use crate::divergence::{Divergence, Uniformity};

type Values = SmallVec<[Value; 8]>;

/// `func` must be in normal form, and stays so.
pub fn insert_waterfalls(func: &mut Function, types: &mut Types, layout: Layout, work: &mut Workspace) -> Layout {
    let is_candidate = |&inst: &Value| {
        matches!(func[inst].op, Op::Intrinsic(_) | Op::CallIndirect) && has_variable_that_must_be_uniform(func, inst)
    };
    if !func.blocks.values().any(|insts| insts.iter().any(is_candidate)) {
        return layout;
    }
    let mut divergence = Divergence::default();
    divergence.compute(func, &layout);
    let differing = |inst: Value| {
        let differs =
            |&place: &usize| divergence.at(func, func.args(inst)[place], func[inst].block) == Uniformity::Divergent;
        let places: SmallVec<[usize; 2]> = uniform_operands(func[inst].op).filter(differs).collect();
        (!places.is_empty()).then_some((inst, places))
    };
    let candidates = func.blocks.values().flatten().copied().filter(is_candidate);
    let differing: FxHashMap<_, _> = candidates.filter_map(differing).collect();
    if differing.is_empty() {
        return layout;
    }
    let Ok(()) = rewrite::<Infallible>(func, types, work, |b, inst| {
        Ok(match differing.get(&inst) {
            Some(_) if b.op(inst) == Op::Intrinsic(Intrinsic::ReadLane) => Rewrite::Replace(read_each_lane(b, inst)),
            Some(places) => waterfall(b, inst, places),
            None => Rewrite::Keep,
        })
    });
    normalize(func, work)
}

#[inline(never)]
fn has_variable_that_must_be_uniform(func: &Function, inst: Value) -> bool {
    uniform_operands(func[inst].op).any(|place| func.as_constant(func.args(inst)[place]).is_none())
}

/// The places of the operands that must be the same in all lanes.
fn uniform_operands(op: Op) -> impl Iterator<Item = usize> {
    let signature = if let Op::Intrinsic(intrinsic) = op { Some(&intrinsic.info().signature) } else { None };
    signature.into_iter().flat_map(Signature::uniform_operands).chain(matches!(op, Op::CallIndirect).then_some(0))
}

fn waterfall(b: &mut Builder<'_>, inst: Value, places: &[usize]) -> Rewrite {
    let (ty, mut args) = (b.ty(inst), Values::from_slice(b.func.args(inst)));
    let [round, serve, served, after] = [(); 4].map(|()| b.new_block());
    b.jump(round);

    b.switch_to(round);
    let mut is_served = b.bool(true);
    for &place in places {
        args[place] = first_lanes(b, args[place], &mut is_served);
    }
    b.branch(is_served, serve, served);

    b.switch_to(serve);
    let result = b.emit_unfolded(b.op(inst), ty, &args, b.func[inst].flags);
    let scalars = take_apart(b, result);
    b.jump(served);

    b.switch_to(served);
    let merge = |scalar: Value| {
        let unserved = b.undef(b.ty(scalar));
        b.phi(&[(serve, scalar), (round, unserved)])
    };
    let scalars: Values = scalars.into_iter().map(merge).collect();
    b.branch(is_served, after, round);
    b.switch_to(after);
    if ty == Type::VOID { Rewrite::Remove } else { Rewrite::Replace(put_together(b, ty, &scalars)) }
}

/// No lane leaves this loop before the others, since its value may yet be read.
fn read_each_lane(b: &mut Builder<'_>, inst: Value) -> Value {
    let ([value, lane], yes) = (b.args(inst), b.bool(true));
    let (everyone, nothing) = (b.intrinsic(Intrinsic::Ballot, Type::I64, &[yes]), b.undef(b.ty(value)));
    let (before, round, after) = (b.block(), b.new_block(), b.new_block());
    b.jump(round);

    b.switch_to(round);
    let (unserved, earlier) = (b.empty_phi(Type::I64), b.empty_phi(b.ty(value)));
    let first = b.apply(Intrinsic::Cttz, [unserved, yes]);
    let first = b.trunc(first, Type::I32);
    let source = b.apply(Intrinsic::ReadLane, [lane, first]);
    let (read, is_served) = (b.apply(Intrinsic::ReadLane, [value, source]), b.icmp(IntCond::Eq, lane, source));
    let (result, served) =
        (b.select(is_served, read, earlier), b.intrinsic(Intrinsic::Ballot, Type::I64, &[is_served]));
    let left = b.xor(unserved, served);
    let goes_on = b.icmp(IntCond::Ne, left, 0);
    b.branch(goes_on, round, after);
    b.func.set_incoming(unserved, &[(before, everyone), (round, left)]);
    b.func.set_incoming(earlier, &[(before, nothing), (round, result)]);
    b.switch_to(after);
    result
}

/// The first lane's `value`. Takes the lanes that have another out of `agrees`.
fn first_lanes(b: &mut Builder<'_>, value: Value, agrees: &mut Value) -> Value {
    let ty = b.ty(value);
    let is_wide = ty.common_bits() == Some(64);
    let mut dwords = take_apart(b, value);
    if is_wide {
        let bits = b.bits_of(value);
        dwords = Values::from_slice(&b.split(bits));
    }
    for dword in &mut dwords {
        let own = std::mem::replace(dword, b.intrinsic(Intrinsic::ReadFirstLane, Type::I32, &[*dword]));
        let is_same = b.icmp(IntCond::Eq, own, *dword);
        *agrees = b.and(*agrees, is_same);
    }
    if !is_wide {
        return put_together(b, ty, &dwords);
    }
    let bits = b.join(dwords[0], dwords[1], Type::I64);
    b.value_of(bits, ty)
}

fn is_scalar(ty: Type) -> bool {
    ty.common_bits().is_some() || ty == Type::V2F16
}

fn take_apart(b: &mut Builder<'_>, value: Value) -> Values {
    let ty = b.ty(value);
    if is_scalar(ty) {
        return Values::from_slice(&[value]);
    }
    (0u32..).map_while(|index| Some(b.extract(value, index, b.types.element(ty, index.into())?))).collect()
}

fn put_together(b: &mut Builder<'_>, ty: Type, scalars: &[Value]) -> Value {
    if is_scalar(ty) { scalars[0] } else { b.build(ty, scalars) }
}
