//! Which atomics are one `atom` instruction.

use wavejit_ir::{AddrSpace, Flags, Intrinsic, RmwOp, Type, Value};
use wavejit_opt::Builder;
use wavejit_opt::expand::Shorthand;
use wavejit_opt::expand::atomic::{Atomics, Cell};

#[derive(Clone, Copy)]
pub(super) struct Nvidia;

impl Atomics for Nvidia {
    fn is_native(self, b: &Builder<'_>, op: RmwOp, Cell { pointer, ty, flags, .. }: Cell<Self>) -> bool {
        use RmwOp::*;
        match op {
            Xchg | Add | And | Or | Xor | SMax | SMin | UMax | UMin => true,
            UIncWrap | UDecWrap => ty == Type::I32,
            // In global memory, it flushes subnormal floats.
            FAdd if ty == Type::F32 => {
                b.ty(pointer) == Type::ptr(AddrSpace::Local)
                    || flags.contains(Flags::IGNORE_DENORMAL_MODE)
                    || b.func.attributes.unsafe_fp_atomics
                    || !b.keeps_float_denormals()
            }
            FAdd => ty == Type::F64 || ty == Type::V2F16,
            Sub | Nand | FSub | FMax | FMin | FMaximum | FMinimum | USubCond | USubSat => false,
        }
    }

    fn reaches_scratch(self, _: u64) -> bool {
        false
    }

    fn is_private(self, b: &mut Builder<'_>, flat_pointer: Value) -> Value {
        b.intrinsic(Intrinsic::IsPrivate, Type::I1, &[flat_pointer])
    }
}
