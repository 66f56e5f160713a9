//! What is known of a loop's counter before its body has been seen.

use wavejit_ir::{BinOp, IntCond, Op, Value};

use crate::Builder;
use crate::builder::{multiples, up_to};

/// How many of the phis before one it is compared with.
const SEARCH_LENGTH: usize = 8;

/// The bits that `phi` may have, if it starts with at most `start` and gets `next` by way of `branch`.
pub(super) fn possible_ones(b: &Builder<'_>, phi: Value, start: u64, branch: Value, next: Value) -> u64 {
    let step = |op| b.as_binary(next, op).filter(|&[x, _]| x == phi).map(|[_, step]| b.possible_ones(step));
    let by_step = match b.op(next) {
        Op::Const(bits) => bits,
        Op::Binary(op @ (BinOp::Add | BinOp::Sub)) if let Some(step) = step(op) => {
            multiples((start | step).trailing_zeros())
        }
        Op::Binary(op @ (BinOp::LShr | BinOp::UDiv | BinOp::And)) if step(op).is_some() => up_to(start),
        _ => u64::MAX,
    };
    start | by_step & bound(b, branch, next).map_or(u64::MAX, up_to)
}

/// The most that `next` can be if `branch` goes round again.
fn bound(b: &Builder<'_>, branch: Value, next: Value) -> Option<u64> {
    let Op::Branch([if_true, if_false]) = b.op(branch) else { return None };
    let test = b.arg(branch, 0);
    let Op::ICmp(condition) = b.op(test) else { return None };
    let condition = if if_true == b.block() { condition } else { condition.inverse() };
    let ([x, limit], is_decided) = (b.args(test), if_true != if_false);
    (is_decided && x == next && condition == IntCond::Ult).then(|| b.possible_ones(limit).saturating_sub(1))
}

/// A phi already placed in this block that counts just as `phi` does.
pub(super) fn equal_counter(b: &Builder<'_>, phi: Value) -> Option<Value> {
    let counting = |phi: Value| {
        let (&[first, second], preds) = (b.func.args(phi), b.func.targets(phi)) else { return None };
        let step = |next| b.as_binary(b.func.resolve(next), BinOp::Add).filter(|&[x, _]| x == phi).map(|[_, y]| y);
        step(second).map(|step| (preds[0], first, step)).or_else(|| Some((preds[1], second, step(first)?)))
    };
    let own = counting(phi)?;
    b.func.blocks[b.block()].iter().rev().take(SEARCH_LENGTH).copied().find(|&other| counting(other) == Some(own))
}
