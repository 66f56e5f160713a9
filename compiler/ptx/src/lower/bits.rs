//! AMD's instructions on bit fields.

use wavejit_ir::{IntCond, Intrinsic, Type, Value};
use wavejit_opt::Builder;
use wavejit_opt::expand::Shorthand;

pub(super) fn primitive(b: &mut Builder<'_>, intrinsic: Intrinsic, inst: Value) -> Option<Value> {
    use Intrinsic::*;
    Some(match intrinsic {
        UBfe | SBfe if b.ty(inst) == Type::I32 => field(b, intrinsic == SBfe, b.args(inst)),
        AlignByte => {
            let [high, low, bytes] = b.args(inst);
            let bits = b.shl(bytes, 3);
            b.apply(Fshr, [high, low, bits])
        }
        Sffbh => {
            let (x, zero_is_poison) = (b.arg(inst, 0), b.bool(false));
            let sign = b.ashr(x, 31);
            let changes = b.xor(x, sign);
            let (count, has_any) = (b.apply(Ctlz, [changes, zero_is_poison]), b.icmp(IntCond::Ne, changes, 0));
            b.select(has_any, count, u64::MAX)
        }
        Perm => {
            let [high, low, selectors] = b.args(inst);
            let bytes = b.join(low, high, Type::I64);
            (0..32).step_by(8).fold(b.i32(0), |word, shift| {
                let selector = b.lshr(selectors, shift);
                let selector = b.and(selector, 0xff);
                let byte = selected_byte(b, bytes, selector);
                let placed = b.shl(byte, shift);
                b.or(word, placed)
            })
        }
        _ => return None,
    })
}

fn field(b: &mut Builder<'_>, is_signed: bool, [x, start, width]: [Value; 3]) -> Value {
    let shift_down = |b: &mut Builder<'_>, x, by: Value| if is_signed { b.ashr(x, by) } else { b.lshr(x, by) };
    let (start, width, spare) = (b.and(start, 31), b.and(width, 31), b.neg(width));
    let (lowered, spare) = (shift_down(b, x, start), b.and(spare, 31));
    let raised = b.shl(lowered, spare);
    let (field, has_bits) = (shift_down(b, raised, spare), b.icmp(IntCond::Ne, width, 0));
    b.select(has_bits, field, 0)
}

/// Selectors 0 to 7 give a byte, 8 to 11 the sign of a short, 12 zeros, and the rest ones.
fn selected_byte(b: &mut Builder<'_>, bytes: Value, selector: Value) -> Value {
    let from_bit = |b: &mut Builder<'_>, scale: u64, offset: u64| {
        let scaled = b.shl(selector, scale);
        let position = b.add(scaled, offset);
        let position = b.and(position, 63);
        let position = b.zext(position, Type::I64);
        let lowered = b.lshr(bytes, position);
        b.trunc(lowered, Type::I32)
    };
    let (byte, sign) = (from_bit(b, 3, 0), from_bit(b, 4, 15));
    let (sign, zeros) = (b.and(sign, 1), b.i32(0));
    let signs = b.neg(sign);
    let chosen = [(13, zeros), (12, signs), (8, byte)].into_iter().fold(b.i32(0xff), |rest, (end, choice)| {
        let is_below = b.icmp(IntCond::Ult, selector, end);
        b.select(is_below, choice, rest)
    });
    b.and(chosen, 0xff)
}
