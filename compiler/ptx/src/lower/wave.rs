//! Reduces wave operations to two: a `Ballot` of 32 lanes, and a `ReadLane` of a word in which each lane names its
//! own source.

use wavejit_ir::{IntCond, Intrinsic, Type, Value};
use wavejit_opt::Builder;
use wavejit_opt::expand::Shorthand;

use super::rows::selected;

/// Patterns of `ds_swizzle` from here on permute within fours of lanes.
const QUAD_PATTERNS: u64 = 0x8000;
/// And from here on they mean different things on different processors.
const SPECIAL_PATTERNS: u64 = 0xc000;

pub(super) fn primitive(b: &mut Builder<'_>, intrinsic: Intrinsic, inst: Value) -> Option<Value> {
    use Intrinsic::*;
    let (&x, ty) = (b.func.args(inst).first()?, b.ty(inst));
    Some(match intrinsic {
        MbcntHi => b.arg(inst, 1),
        Ballot if ty == Type::I64 => {
            let mask = ballot(b, x);
            b.zext(mask, ty)
        }
        ReadLane if ty != Type::I32 => read(b, x, b.arg(inst, 1)),
        ReadFirstLane => {
            let (members, zero_is_poison) = (members(b), b.bool(true));
            let first = b.apply(Cttz, [members, zero_is_poison]);
            read(b, x, first)
        }
        WriteLane => {
            let (lane, chosen) = (own_lane(b), b.and(b.arg(inst, 1), 31));
            let is_chosen = b.icmp(IntCond::Eq, lane, chosen);
            b.select(is_chosen, x, b.arg(inst, 2))
        }
        DsBpermute => {
            let source = b.lshr(x, 2);
            read_or_zero(b, b.arg(inst, 1), source)
        }
        DsPermute => {
            let destination = b.lshr(x, 2);
            send(b, b.arg(inst, 1), destination)
        }
        DsSwizzle => {
            let pattern = b.func.as_constant(b.arg(inst, 1)).filter(|&pattern| pattern < SPECIAL_PATTERNS)?;
            let source = swizzled(b, pattern);
            read_or_zero(b, x, source)
        }
        _ => return None,
    })
}

fn ballot(b: &mut Builder<'_>, vote: Value) -> Value {
    b.intrinsic(Intrinsic::Ballot, Type::I32, &[vote])
}

fn members(b: &mut Builder<'_>) -> Value {
    let yes = b.bool(true);
    ballot(b, yes)
}

pub(super) fn own_lane(b: &mut Builder<'_>) -> Value {
    let args = [u32::MAX, 0].map(|number| b.i32(number));
    b.apply(Intrinsic::MbcntLo, args)
}

pub(super) fn bit(b: &mut Builder<'_>, x: Value, index: Value) -> Value {
    let lowered = b.lshr(x, index);
    let bit = b.and(lowered, 1);
    b.icmp(IntCond::Ne, bit, 0)
}

pub(super) fn read(b: &mut Builder<'_>, x: Value, lane: Value) -> Value {
    let bits = b.bits_of(x);
    let bits = if b.ty(bits) == Type::I64 {
        let [low, high] = b.split(bits).map(|word| b.apply(Intrinsic::ReadLane, [word, lane]));
        b.join(low, high, Type::I64)
    } else {
        b.apply(Intrinsic::ReadLane, [bits, lane])
    };
    b.value_of(bits, b.ty(x))
}

pub(super) fn is_member(b: &mut Builder<'_>, lane: Value) -> Value {
    let members = members(b);
    bit(b, members, lane)
}

/// A lane that takes no part reads as zero.
pub(super) fn read_or_zero(b: &mut Builder<'_>, x: Value, lane: Value) -> Value {
    let lane = b.and(lane, 31);
    let (word, takes_part) = (read(b, x, lane), is_member(b, lane));
    b.select(takes_part, word, 0)
}

/// Each lane finds those that send to it, a bit of their destinations at a time, and reads from the last.
fn send(b: &mut Builder<'_>, x: Value, destination: Value) -> Value {
    let lane = own_lane(b);
    let senders = (0..5).fold(members(b), |senders, index| {
        let index = b.i32(index);
        let (theirs, ours) = (bit(b, destination, index), bit(b, lane, index));
        let with_one = ballot(b, theirs);
        let with_zero = b.not(with_one);
        let agreeing = b.select(ours, with_one, with_zero);
        b.and(senders, agreeing)
    });
    let zero_is_poison = b.bool(false);
    let above = b.apply(Intrinsic::Ctlz, [senders, zero_is_poison]);
    let last = b.xor(above, 31);
    let (word, has_any) = (read(b, x, last), b.icmp(IntCond::Ne, senders, 0));
    b.select(has_any, word, 0)
}

fn swizzled(b: &mut Builder<'_>, pattern: u64) -> Value {
    let lane = own_lane(b);
    if pattern < QUAD_PATTERNS {
        let kept = b.and(lane, pattern & 31);
        let set = b.or(kept, pattern >> 5 & 31);
        return b.xor(set, pattern >> 10);
    }
    let selectors = b.i32(pattern as u32);
    selected(b, lane, selectors, 2)
}
