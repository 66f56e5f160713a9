//! Folds a value over the active lanes of a wave, by a scalar loop that reads one lane in each round.

use wavejit_ir::{BinOp, Flags, IntCond, Intrinsic, Type, Value};
use wavejit_opt::Builder;

/// The operation of a reduction, and whether its neutral value has the sign bit and the other bits set.
pub(super) fn operation(intrinsic: Intrinsic) -> Option<(BinOp, [bool; 2])> {
    Some(match intrinsic {
        Intrinsic::WaveAdd => (BinOp::Add, [false, false]),
        Intrinsic::WaveSub => (BinOp::Sub, [false, false]),
        Intrinsic::WaveOr => (BinOp::Or, [false, false]),
        Intrinsic::WaveXor => (BinOp::Xor, [false, false]),
        Intrinsic::WaveUMax => (BinOp::UMax, [false, false]),
        Intrinsic::WaveAnd => (BinOp::And, [true, true]),
        Intrinsic::WaveUMin => (BinOp::UMin, [true, true]),
        Intrinsic::WaveSMax => (BinOp::SMax, [true, false]),
        Intrinsic::WaveSMin => (BinOp::SMin, [false, true]),
        _ => return None,
    })
}

pub(super) fn expand(b: &mut Builder<'_>, (op, neutral): (BinOp, [bool; 2]), value: Value, lanes: u32) -> Value {
    let (ty, mask_type, always) = (b.ty(value), b.types.int(lanes), b.bool(true));
    let sign = 1 << (b.types.bits(ty) - 1);
    let neutral = b.iconst(ty, u64::from(neutral[0]) * sign + u64::from(neutral[1]) * (sign - 1));
    let active = b.intrinsic(Intrinsic::Ballot, mask_type, &[always]);
    let (before, round, after) = (b.block(), b.new_block(), b.new_block());
    b.jump(round);

    b.switch_to(round);
    let (unread, so_far) = (b.empty_phi(mask_type), b.empty_phi(ty));
    let lane = b.intrinsic(Intrinsic::Cttz, mask_type, &[unread, always]);
    let lane = b.trunc(lane, Type::I32);
    let read = read_lane(b, value, lane);
    let (total, below) = (b.binary(op, so_far, read, Flags::NONE), b.sub(unread, 1));
    let rest = b.and(unread, below);
    b.func.set_incoming(unread, &[(before, active), (round, rest)]);
    b.func.set_incoming(so_far, &[(before, neutral), (round, total)]);
    let is_done = b.icmp(IntCond::Eq, rest, 0);
    b.branch(is_done, after, round);
    b.switch_to(after);
    total
}

fn read_lane(b: &mut Builder<'_>, value: Value, lane: Value) -> Value {
    if b.ty(value) == Type::I32 {
        return b.intrinsic(Intrinsic::ReadLane, Type::I32, &[value, lane]);
    }
    let [low, high] = b.split(value).map(|half| read_lane(b, half, lane));
    b.join(low, high, Type::I64)
}
