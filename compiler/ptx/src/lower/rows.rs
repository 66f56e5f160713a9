//! Data-parallel primitives and permutations, which move words within and between rows of 16 lanes.

use wavejit_ir::{IntCond, Intrinsic, Type, Value};
use wavejit_opt::Builder;

use super::wave::{bit, is_member, own_lane, read, read_or_zero};

pub(super) fn primitive(b: &mut Builder<'_>, intrinsic: Intrinsic, inst: Value) -> Option<Value> {
    use Intrinsic::*;
    match intrinsic {
        _ if b.ty(inst) != Type::I32 => None,
        UpdateDpp => update(b, b.args(inst)),
        MovDpp8 => {
            let [x, selectors] = b.args(inst);
            let lane = own_lane(b);
            let source = selected(b, lane, selectors, 3);
            Some(read_or_zero(b, x, source))
        }
        PermLane16 | PermLaneX16 => {
            let ([old, x, low, high, _, zeroes], lane) = (b.args(inst), own_lane(b));
            let (place, selectors) = (b.and(lane, 15), b.join(low, high, Type::I64));
            let shift = b.shl(place, 2);
            let shift = b.zext(shift, Type::I64);
            let selector = b.lshr(selectors, shift);
            let selector = b.trunc(selector, Type::I32);
            Some(permute(b, intrinsic == PermLaneX16, [old, x, selector, zeroes]))
        }
        PermLane16Var | PermLaneX16Var => {
            let [old, x, selector, _, zeroes] = b.args(inst);
            Some(permute(b, intrinsic == PermLaneX16Var, [old, x, selector, zeroes]))
        }
        // A wave of 32 has no other half.
        PermLane64 => Some(b.arg(inst, 0)),
        _ => None,
    }
}

/// The lane of its group that `selectors`, of `bits` bits each, name for `lane`.
pub(super) fn selected(b: &mut Builder<'_>, lane: Value, selectors: Value, bits: u64) -> Value {
    let last = (1 << bits) - 1;
    let (group, place) = (b.and(lane, !last), b.and(lane, last));
    let shift = b.mul(place, bits);
    let lowered = b.lshr(selectors, shift);
    let selector = b.and(lowered, last);
    b.or(group, selector)
}

fn permute(b: &mut Builder<'_>, crosses: bool, [old, x, selector, zeroes]: [Value; 4]) -> Value {
    let (lane, place) = (own_lane(b), b.and(selector, 15));
    let row = b.and(lane, 16);
    let row = b.xor(row, if crosses { 16 } else { 0 });
    let (source, exists) = (b.or(row, place), b.bool(true));
    read_or_keep(b, [old, x, zeroes], source, exists)
}

fn read_or_keep(b: &mut Builder<'_>, [old, x, zeroes]: [Value; 3], source: Value, exists: Value) -> Value {
    let (source, zero) = (b.and(source, 31), b.i32(0));
    let (word, takes_part, otherwise) = (read(b, x, source), is_member(b, source), b.select(zeroes, zero, old));
    let is_valid = b.and(exists, takes_part);
    b.select(is_valid, word, otherwise)
}

/// `None` for the controls that only waves of 64 have.
fn update(b: &mut Builder<'_>, [old, x, control, rows, banks, zeroes]: [Value; 6]) -> Option<Value> {
    let (code, lane) = (b.func.as_constant(control)?, own_lane(b));
    let (row, place, amount) = (b.and(lane, 16), b.and(lane, 15), code & 15);
    let moved = match code {
        ..=0xff => selected(b, place, control, 2),
        0x101..=0x10f => b.add(place, amount),
        0x111..=0x11f => b.sub(place, amount),
        0x121..=0x12f => {
            let lowered = b.sub(place, amount);
            b.and(lowered, 15)
        }
        0x140 => b.xor(place, 15),
        0x141 => b.xor(place, 7),
        0x150..=0x15f => b.i32(amount as u32),
        0x160..=0x16f => b.xor(place, amount),
        _ => return None,
    };
    let (source, exists) = (b.add(row, moved), b.icmp(IntCond::Ult, moved, 16));
    let new = read_or_keep(b, [old, x, zeroes], source, exists);
    let (row, bank) = (b.lshr(row, 4), b.lshr(place, 2));
    let (in_row, in_bank) = (bit(b, rows, row), bit(b, banks, bank));
    let is_written = b.and(in_row, in_bank);
    Some(b.select(is_written, new, old))
}
