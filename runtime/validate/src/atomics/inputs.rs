//! What the cells start as, and what the work-items bring.

use fastrand::Rng;

use super::data_type::{DataType, EDGE_VALUES};
use super::operation::Operand;
use super::operation::Operation::{self, *};
use super::trial::Trial;

pub struct Inputs {
    /// The first value of each cell of a row.
    pub row: Vec<u64>,
    /// For each work-item.
    pub operands: Vec<Operand>,
}

impl Inputs {
    pub fn new(trial: &Trial, random: &mut Rng) -> Self {
        if trial.is_contended { Self::crowd(trial, random) } else { Self::edges(trial, random) }
    }

    /// Every pair of edge values, and random ones for the work-items that are left.
    fn edges(trial: &Trial, random: &mut Rng) -> Self {
        let ty = trial.ty;
        let pair = |index: usize| {
            let [old, value] = if index < EDGE_VALUES * EDGE_VALUES {
                [index / EDGE_VALUES, index % EDGE_VALUES].map(|edge| ty.edge_value(edge))
            } else {
                [(); 2].map(|()| any(ty, random))
            };
            // Half of all comparisons fail, by one bit.
            let expected = old ^ u64::from(random.bool()) << random.u32(..ty.bits);
            (old, Operand { value, expected })
        };
        let (row, operands) = (0..trial.items()).map(pair).unzip();
        Self { row, operands }
    }

    /// Operands that keep changing a cell, since an atomic that changes nothing cannot be seen to be lost.
    fn crowd(trial: &Trial, random: &mut Rng) -> Self {
        let (operation, ty) = (trial.operation, trial.ty);
        let mut operands: Vec<_> = (0..trial.items()).map(|_| crowd_operand(operation, ty, random)).collect();
        // Later work-items bring better values. Vectors have no such order.
        if operation.chooses() && !ty.is_vector() {
            let beats = |a: &Operand, b: &Operand| operation.apply(ty, b.value, *a) != b.value;
            operands.sort_unstable_by(|a, b| beats(a, b).cmp(&beats(b, a)));
        }
        let first = match operation {
            _ if operation.chooses() => operands[0].value,
            And => ty.mask(),
            Or | CmpXchg | FAdd | FSub => 0,
            UIncWrap | UDecWrap | USubCond | USubSat => 40,
            _ => any(ty, random),
        };
        Self { row: vec![first; trial.row_len()], operands }
    }
}

fn crowd_operand(operation: Operation, ty: DataType, random: &mut Rng) -> Operand {
    // Few values, so that comparisons often succeed.
    let mut letter = || ty.mask() / 3 * random.u64(..4);
    if operation == CmpXchg {
        return Operand { value: letter(), expected: letter() };
    }
    let value = match (operation, ty.float) {
        (And, _) => ty.mask() ^ 1 << random.u32(..ty.bits),
        (Or, _) => 1 << random.u32(..ty.bits),
        // One limit for all, so that their order does not matter.
        (UIncWrap | UDecWrap, _) => 50,
        (USubCond | USubSat, _) => random.u64(1..4),
        // A crowd's sum stays exact even in eight bits of precision.
        (FAdd | FSub, Some(float)) => ty.assemble(|_| float.encode(random.u8(1..4).into())),
        _ => any(ty, random),
    };
    Operand { value, expected: 0 }
}

/// Floats are finite, and not zero.
fn any(ty: DataType, random: &mut Rng) -> u64 {
    match ty.float {
        Some(float) => ty.assemble(|_| float.encode((random.f64() + 0.01) * if random.bool() { 99.0 } else { -99.0 })),
        None => random.u64(..) & ty.mask(),
    }
}
