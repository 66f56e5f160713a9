//! The methods that Rust's own numbers have, under the same names.

use crate::scalar::Kind;
use crate::{Argument, Float, Integer, Number, Operand, Val};

impl<'k, T: Number> Val<'k, T> {
    fn intrinsic<const N: usize>(self, name: &str, args: [Self; N]) -> Self {
        self.k.call(&format!("llvm.{name}.{}", T::KIND.suffix()), &args.map(Argument::from))
    }

    pub(crate) fn library<const N: usize>(self, name: &str, args: [Self; N]) -> Self {
        self.k.call(&format!("__ocml_{name}_{}", T::KIND.suffix()), &args.map(Argument::from))
    }

    /// The lesser. A NaN gives way to a number.
    pub fn min(self, other: impl Operand<'k, T>) -> Self {
        self.intrinsic(T::KIND.pick(["smin", "umin", "minnum"]), [self, other.in_kernel(self.k)])
    }

    /// The greater. A NaN gives way to a number.
    pub fn max(self, other: impl Operand<'k, T>) -> Self {
        self.intrinsic(T::KIND.pick(["smax", "umax", "maxnum"]), [self, other.in_kernel(self.k)])
    }

    /// The magnitude. The least signed integer stays as it is.
    pub fn abs(self) -> Self {
        match T::KIND {
            Kind::Float(_) => self.intrinsic("fabs", [self]),
            Kind::Signed(_) => self.max(-self),
            Kind::Unsigned(_) => self,
        }
    }
}

impl<'k, T: Integer> Val<'k, T> {
    /// As [`i32::count_ones`].
    pub fn count_ones(self) -> Val<'k, u32> {
        self.intrinsic("ctpop", [self]).cast()
    }

    /// As [`i32::leading_zeros`].
    pub fn leading_zeros(self) -> Val<'k, u32> {
        self.count_zeros("ctlz")
    }

    /// As [`i32::trailing_zeros`].
    pub fn trailing_zeros(self) -> Val<'k, u32> {
        self.count_zeros("cttz")
    }

    fn count_zeros(self, name: &str) -> Val<'k, u32> {
        let zero_is_poison = self.k.constant(false);
        self.k.call::<T>(&format!("llvm.{name}.{}", T::KIND.suffix()), &[self.into(), zero_is_poison.into()]).cast()
    }

    /// As [`i32::saturating_add`].
    pub fn saturating_add(self, other: impl Operand<'k, T>) -> Self {
        self.intrinsic(T::KIND.pick(["sadd.sat", "uadd.sat", ""]), [self, other.in_kernel(self.k)])
    }

    /// As [`i32::saturating_sub`].
    pub fn saturating_sub(self, other: impl Operand<'k, T>) -> Self {
        self.intrinsic(T::KIND.pick(["ssub.sat", "usub.sat", ""]), [self, other.in_kernel(self.k)])
    }
}

macro_rules! methods {
    ($how:ident: $($method:ident($($arg:ident),*) $name:literal,)*) => {$(
        #[doc = concat!("As [`f32::", stringify!($method), "`].")]
        pub fn $method(self $(, $arg: impl Operand<'k, T>)*) -> Self {
            self.$how($name, [self $(, $arg.in_kernel(self.k))*])
        }
    )*};
}

/// Rounding and square roots are exact. The other functions keep OpenCL's error limits.
impl<'k, T: Float> Val<'k, T> {
    methods! { intrinsic:
        floor() "floor", ceil() "ceil", trunc() "trunc", round() "round", round_ties_even() "roundeven",
        sqrt() "sqrt", copysign(sign) "copysign", mul_add(factor, term) "fma",
    }
    methods! { library:
        exp() "exp", exp2() "exp2", exp_m1() "expm1", ln() "log", log2() "log2", log10() "log10", ln_1p() "log1p",
        powf(exponent) "pow", cbrt() "cbrt", hypot(other) "hypot",
        sin() "sin", cos() "cos", tan() "tan", asin() "asin", acos() "acos", atan() "atan", atan2(x) "atan2",
        sinh() "sinh", cosh() "cosh", tanh() "tanh", asinh() "asinh", acosh() "acosh", atanh() "atanh",
    }

    /// The error function.
    pub fn erf(self) -> Self {
        self.library("erf", [self])
    }

    /// As [`f32::is_nan`].
    pub fn is_nan(self) -> Val<'k, bool> {
        self.ne(self)
    }

    /// As [`f32::is_finite`].
    pub fn is_finite(self) -> Val<'k, bool> {
        self.abs().lt(f64::INFINITY)
    }

    /// Times two to the power of `exponent`.
    pub fn ldexp(self, exponent: impl Operand<'k, i32>) -> Self {
        self.k.call(&format!("llvm.ldexp.{}.i32", T::KIND.suffix()), &[self.into(), exponent.in_kernel(self.k).into()])
    }

    /// A fraction from a half up to one, and the exponent with which [`ldexp`](Self::ldexp) gives the value back.
    pub fn frexp(self) -> (Self, Val<'k, i32>) {
        let ty = format!("{{ {}, i32 }}", T::KIND.name());
        let pair = self.k.call_for(&ty, &format!("llvm.frexp.{}.i32", T::KIND.suffix()), &[self.into()]);
        let extract = format_args!("extractvalue {ty} {}", pair.text(T::KIND));
        (self.k.value(format_args!("{extract}, 0")), self.k.value(format_args!("{extract}, 1")))
    }
}
