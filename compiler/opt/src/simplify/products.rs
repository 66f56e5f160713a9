//! Straight-line strength reduction: `(x + 1) * s` is `x * s + s`, as for the rows of a stencil.
//!
//! A product of dwords takes four times as long as a sum.

use wavejit_ir::{BinOp, Flags, Op, Type, Value};

use crate::Builder;

pub(super) fn from_neighbour(b: &mut Builder<'_>, product: Value) -> Option<Value> {
    let [left, right] = b.args(product);
    (b.ty(product) == Type::I32 && b.func.as_constant(right).is_none()).then_some(())?;
    [[left, right], [right, left]].into_iter().find_map(|[index, stride]| {
        let (x, offset) = b.as_binary_constant(index, BinOp::Add).unwrap_or((index, 0));
        [(u32::MAX, BinOp::Add), (1, BinOp::Sub)].into_iter().find_map(|(distance, op)| {
            let other = match (offset as u32).wrapping_add(distance) {
                0 => x,
                offset => {
                    let offset = b.i32(offset);
                    b.nearby(Op::Binary(BinOp::Add), Type::I32, &[x, offset])?
                }
            };
            let neighbour = b.nearby(Op::Binary(BinOp::Mul), Type::I32, &[other, stride])?;
            // They may have overflowed where nothing used them.
            b.func[neighbour].flags = Flags::NONE;
            if other != x {
                b.func[other].flags = Flags::NONE;
            }
            Some(b.binary(op, neighbour, stride, Flags::NONE))
        })
    })
}
