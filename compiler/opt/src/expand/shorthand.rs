//! The builder's vocabulary, extended for numerical code.

use wavejit_ir::{CastOp, Denormals, FloatCond, Intrinsic, Type, Value};

use crate::Builder;
pub const TWO_TO_32: f64 = (1u64 << 32) as f64;

/// A float operand: a value, or a number that takes the type of the others.
pub trait Float {
    fn of_type(self, b: &mut Builder<'_>, ty: Type) -> Value;
}

impl Float for Value {
    fn of_type(self, _: &mut Builder<'_>, _: Type) -> Value {
        self
    }
}

impl Float for f64 {
    fn of_type(self, b: &mut Builder<'_>, ty: Type) -> Value {
        b.fconst(ty, self)
    }
}

pub trait Shorthand {
    fn plus(&mut self, x: Value, y: impl Float) -> Value;
    fn times(&mut self, x: Value, y: impl Float) -> Value;
    /// `x * y + z`, rounded once.
    fn fused(&mut self, x: Value, y: impl Float, z: impl Float) -> Value;
    /// `z - x * y`, rounded once.
    fn residual(&mut self, x: Value, y: impl Float, z: impl Float) -> Value;
    fn compare(&mut self, condition: FloatCond, x: Value, y: impl Float) -> Value;
    fn choose(&mut self, condition: Value, ty: Type, if_true: impl Float, if_false: impl Float) -> Value;
    /// `number` as an `i32` if `condition` holds, or else zero.
    fn number_if(&mut self, condition: Value, number: i32) -> Value;
    /// An intrinsic whose result has the type of its first operand.
    fn apply<const N: usize>(&mut self, intrinsic: Intrinsic, args: [Value; N]) -> Value;
    fn ldexp(&mut self, x: Value, exponent: Value) -> Value;
    /// From an unsigned `i32`.
    fn unsigned_to(&mut self, x: Value, ty: Type) -> Value;
    /// To an unsigned `i32`: towards zero, saturating.
    fn as_unsigned(&mut self, x: Value) -> Value;
    /// `-x` where `sign` is all ones, and `x` where it is zero.
    fn with_sign(&mut self, x: Value, sign: Value) -> Value;
    /// The bits of a value of at most 64 bits, in an `i32` or an `i64`.
    fn bits_of(&mut self, x: Value) -> Value;
    /// Undoes [`Self::bits_of`], ignoring bits that `ty` has no room for.
    fn value_of(&mut self, bits: Value, ty: Type) -> Value;
    fn keeps_float_denormals(&self) -> bool;
}

impl Shorthand for Builder<'_> {
    fn plus(&mut self, x: Value, y: impl Float) -> Value {
        let y = y.of_type(self, self.ty(x));
        self.fadd(x, y)
    }

    fn times(&mut self, x: Value, y: impl Float) -> Value {
        let y = y.of_type(self, self.ty(x));
        self.fmul(x, y)
    }

    fn fused(&mut self, x: Value, y: impl Float, z: impl Float) -> Value {
        let (y, z) = (y.of_type(self, self.ty(x)), z.of_type(self, self.ty(x)));
        self.fma(x, y, z)
    }

    fn residual(&mut self, x: Value, y: impl Float, z: impl Float) -> Value {
        let negated = self.fneg(x);
        self.fused(negated, y, z)
    }

    fn compare(&mut self, condition: FloatCond, x: Value, y: impl Float) -> Value {
        let y = y.of_type(self, self.ty(x));
        self.fcmp(condition, x, y)
    }

    fn choose(&mut self, condition: Value, ty: Type, if_true: impl Float, if_false: impl Float) -> Value {
        let (if_true, if_false) = (if_true.of_type(self, ty), if_false.of_type(self, ty));
        self.select(condition, if_true, if_false)
    }

    fn number_if(&mut self, condition: Value, number: i32) -> Value {
        let number = self.i32(number as u32);
        self.select(condition, number, 0)
    }

    fn apply<const N: usize>(&mut self, intrinsic: Intrinsic, args: [Value; N]) -> Value {
        self.intrinsic(intrinsic, self.ty(args[0]), &args)
    }

    fn ldexp(&mut self, x: Value, exponent: Value) -> Value {
        self.apply(Intrinsic::Ldexp, [x, exponent])
    }

    fn unsigned_to(&mut self, x: Value, ty: Type) -> Value {
        self.cast(CastOp::UiToFp, x, ty)
    }

    fn as_unsigned(&mut self, x: Value) -> Value {
        self.cast(CastOp::FpToUi, x, Type::I32)
    }

    fn with_sign(&mut self, x: Value, sign: Value) -> Value {
        let flipped = self.xor(x, sign);
        self.sub(flipped, sign)
    }

    fn bits_of(&mut self, x: Value) -> Value {
        let exact = self.int_type(self.ty(x));
        let bits = self.reinterpret(x, exact);
        if exact == Type::I64 { bits } else { self.zext(bits, Type::I32) }
    }

    fn value_of(&mut self, bits: Value, ty: Type) -> Value {
        let exact = self.int_type(ty);
        let bits = self.trunc(bits, exact);
        self.reinterpret(bits, ty)
    }

    fn keeps_float_denormals(&self) -> bool {
        self.func.attributes.denormals_f32 == Denormals::Keep
    }
}
