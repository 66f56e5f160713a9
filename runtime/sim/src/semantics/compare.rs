//! Comparisons.

use wavejit_isa::CompareType::{self, *};
use wavejit_isa::{OperandType, Predicate};

use super::half::{self, Half};
use super::real::{double, single};
use crate::engine::lanes::{Value, fast, plain, scalar};
use crate::engine::{Handler, Simd};

/// A vector compare, as one of a few basic ones.
pub(crate) struct Comparison {
    pub handler: Handler,
    pub swapped: bool,
    pub inverted: bool,
}

/// The operands of an `F16` compare must have been widened to `f32`.
pub(crate) fn vector(ty: CompareType, predicate: Predicate, simd: Simd) -> Comparison {
    let is_float = ty.operand_type().is_float();
    let inverted = match predicate {
        Predicate::Le | Predicate::Ge | Predicate::Lg | Predicate::Ne if !is_float => true,
        _ => is_float && predicate.holds(None),
    };
    let predicate = if inverted { predicate.negated() } else { predicate };
    let outcomes = predicate as u8 & 7;
    let swapped = outcomes & 5 == Predicate::Gt as u8;
    let outcomes = if swapped { predicate.swapped() as u8 & 7 } else { outcomes };
    let equal = outcomes == Predicate::Eq as u8;
    let handler = match ty {
        I16 | U16 if equal => fast(simd, |a: u16, b: u16| a == b),
        I32 | U32 if equal => fast(simd, |a: u32, b: u32| a == b),
        I64 | U64 if equal => fast(simd, |a: u64, b: u64| a == b),
        I16 => fast(simd, |a: i16, b: i16| a < b),
        U16 => fast(simd, |a: u16, b: u16| a < b),
        I32 => fast(simd, |a: i32, b: i32| a < b),
        U32 => fast(simd, |a: u32, b: u32| a < b),
        I64 => fast(simd, |a: i64, b: i64| a < b),
        U64 => fast(simd, |a: u64, b: u64| a < b),
        F16 | F32 => ordered::<f32>(outcomes, simd),
        F64 => ordered::<f64>(outcomes, simd),
    };
    Comparison { handler, swapped, inverted }
}

fn ordered<T: Value + PartialOrd + 'static>(outcomes: u8, simd: Simd) -> Handler {
    match outcomes {
        1 => fast(simd, |a: T, b: T| a < b),
        2 => fast(simd, |a: T, b: T| a == b),
        3 => fast(simd, |a: T, b: T| a <= b),
        5 => fast(simd, |a: T, b: T| (a < b) | (b < a)),
        _ => fast(simd, |a: T, b: T| (a < b) | (b <= a)),
    }
}

pub(crate) fn class(ty: OperandType, simd: Simd) -> Handler {
    match ty {
        OperandType::F16 => plain(|Half(a), classes: u32| double::is_in_classes(a, classes, half::MIN_NORMAL)),
        OperandType::F64 => plain(|a: f64, classes: u32| double::is_in_classes(a, classes, f64::MIN_POSITIVE)),
        _ => fast(simd, |a: f32, classes: u32| single::is_in_classes(a, classes, f32::MIN_POSITIVE)),
    }
}

pub(crate) fn scalars(ty: CompareType, predicate: Predicate) -> Option<Handler> {
    fn of<T: Value + Ord + 'static>(predicate: Predicate) -> Option<Handler> {
        Some(match predicate {
            Predicate::Lt => scalar(|a: T, b: T| a < b),
            Predicate::Eq => scalar(|a: T, b: T| a == b),
            Predicate::Le => scalar(|a: T, b: T| a <= b),
            Predicate::Gt => scalar(|a: T, b: T| a > b),
            Predicate::Ge => scalar(|a: T, b: T| a >= b),
            Predicate::Ne | Predicate::Lg => scalar(|a: T, b: T| a != b),
            _ => return None,
        })
    }
    match ty {
        I32 => of::<i32>(predicate),
        U32 => of::<u32>(predicate),
        U64 => of::<u64>(predicate),
        _ => None,
    }
}
