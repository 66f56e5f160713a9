//! The atomic operations, and what LLVM's language reference says that each computes.

use Operation::*;

use super::data_type::{DataType, TYPES};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    /// An atomic load, and then an atomic store.
    LoadStore,
    Xchg,
    CmpXchg,
    Add,
    Sub,
    And,
    Nand,
    Or,
    Xor,
    Max,
    Min,
    UMax,
    UMin,
    UIncWrap,
    UDecWrap,
    USubCond,
    USubSat,
    FAdd,
    FSub,
    FMax,
    FMin,
    FMaximum,
    FMinimum,
}

/// With the keyword of `atomicrmw`, in the order of the variants.
#[rustfmt::skip]
const OPERATIONS: [(Operation, &str); 23] = [
    (LoadStore, "load-store"), (Xchg, "xchg"), (CmpXchg, "cmpxchg"), (Add, "add"), (Sub, "sub"), (And, "and"),
    (Nand, "nand"), (Or, "or"), (Xor, "xor"), (Max, "max"), (Min, "min"), (UMax, "umax"), (UMin, "umin"),
    (UIncWrap, "uinc_wrap"), (UDecWrap, "udec_wrap"), (USubCond, "usub_cond"), (USubSat, "usub_sat"), (FAdd, "fadd"),
    (FSub, "fsub"), (FMax, "fmax"), (FMin, "fmin"), (FMaximum, "fmaximum"), (FMinimum, "fminimum"),
];

/// What one work-item brings.
#[derive(Clone, Copy, Debug, Default)]
pub struct Operand {
    pub value: u64,
    /// What a `cmpxchg` compares with.
    pub expected: u64,
}

impl Operation {
    /// Each operation with each type that LLVM allows it.
    pub fn with_types() -> impl Iterator<Item = (Self, DataType)> {
        let allows = |&(operation, ty): &(Self, DataType)| match operation {
            LoadStore | Xchg => !ty.is_vector(),
            _ => operation.is_float() == ty.float.is_some(),
        };
        OPERATIONS.into_iter().flat_map(|(operation, _)| TYPES.map(|ty| (operation, ty))).filter(allows)
    }

    pub fn name(self) -> &'static str {
        OPERATIONS[self as usize].1
    }

    fn is_float(self) -> bool {
        matches!(self, FAdd | FSub | FMax | FMin | FMaximum | FMinimum)
    }

    /// Whether it leaves the greater or the lesser of two values.
    pub fn chooses(self) -> bool {
        matches!(self, Max | Min | UMax | UMin | FMax | FMin | FMaximum | FMinimum)
    }

    /// Whether every order of a crowd's operands leaves the same value.
    pub fn commutes(self) -> bool {
        !matches!(self, LoadStore | Xchg | CmpXchg | Nand | USubCond)
    }

    /// What it leaves in a cell that held `old`.
    pub fn apply(self, ty: DataType, old: u64, Operand { value, expected }: Operand) -> u64 {
        if let Some(float) = ty.float.filter(|_| self.is_float()) {
            let element = |shift| self.on_floats(float.decode(old >> shift), float.decode(value >> shift));
            return ty.assemble(|shift| float.encode(element(shift)));
        }
        let result = match self {
            CmpXchg if old != expected => old,
            Add => old.wrapping_add(value),
            Sub => old.wrapping_sub(value),
            And => old & value,
            Nand => !(old & value),
            Or => old | value,
            Xor => old ^ value,
            Max => ty.signed(old).max(ty.signed(value)) as u64,
            Min => ty.signed(old).min(ty.signed(value)) as u64,
            UMax => old.max(value),
            UMin => old.min(value),
            UIncWrap if old >= value => 0,
            UIncWrap => old + 1,
            UDecWrap if old == 0 || old > value => value,
            UDecWrap => old - 1,
            USubCond => old.checked_sub(value).unwrap_or(old),
            USubSat => old.saturating_sub(value),
            _ => value,
        };
        result & ty.mask()
    }

    fn on_floats(self, old: f64, value: f64) -> f64 {
        let (lesser, greater) = if old.total_cmp(&value).is_le() { (old, value) } else { (value, old) };
        match self {
            FAdd => old + value,
            FSub => old - value,
            FMax => old.max(value),
            FMin => old.min(value),
            _ if old.is_nan() || value.is_nan() => f64::NAN,
            FMaximum => greater,
            _ => lesser,
        }
    }

    /// Whether `found` is as good as `expected`. Arithmetic may give any NaN, and `fmax` and `fmin` either zero.
    pub fn accepts(self, ty: DataType, expected: u64, found: u64) -> bool {
        let Some(float) = ty.float.filter(|_| self.is_float()) else { return found == expected };
        ty.shifts().map(|shift| [expected, found].map(|value| float.decode(value >> shift))).all(|[expected, found]| {
            expected.is_nan() && found.is_nan()
                || expected == found && (matches!(self, FMax | FMin) || expected.signum() == found.signum())
        })
    }
}
