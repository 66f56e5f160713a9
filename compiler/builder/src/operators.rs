//! Rust's operators on values.

use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Not, Rem, Shl, Shr, Sub};

use crate::scalar::Kind;
use crate::value::Source;
use crate::{Float, Integer, Number, Operand, Scalar, Val};

/// What `&`, `|`, `^` and `!` take.
pub trait Bits: Scalar {}
impl Bits for bool {}
impl<T: Integer> Bits for T {}

macro_rules! operators {
    ($($operator:ident $method:ident for $class:ident: $words:expr;)*) => {$(
        impl<'k, T: $class, R: Operand<'k, T>> $operator<R> for Val<'k, T> {
            type Output = Self;

            fn $method(self, right: R) -> Self {
                self.binary($words, right)
            }
        }
    )*};
}

operators! {
    Add add for Number: ["add", "add", "fadd"];
    Sub sub for Number: ["sub", "sub", "fsub"];
    Mul mul for Number: ["mul", "mul", "fmul"];
    Div div for Number: ["sdiv", "udiv", "fdiv"];
    BitAnd bitand for Bits: ["and"; 3];
    BitOr bitor for Bits: ["or"; 3];
    BitXor bitxor for Bits: ["xor"; 3];
}

impl<'k, T: Number, R: Operand<'k, T>> Rem<R> for Val<'k, T> {
    type Output = Self;

    fn rem(self, right: R) -> Self {
        match T::KIND {
            // `frem` is not exact on a GPU.
            Kind::Float(_) => self.library("fmod", [self, right.in_kernel(self.k)]),
            _ => self.binary(["srem", "urem", ""], right),
        }
    }
}

impl<'k, T: Integer> Val<'k, T> {
    fn shift(self, words: [&'static str; 3], count: impl Operand<'k, u32>) -> Self {
        let (count, mask) = (count.in_kernel(self.k), T::KIND.width() - 1);
        let count = match count.source {
            Source::Constant(count) => Val::new(self.k, Source::Constant(count & u64::from(mask))),
            _ => (count & mask).cast::<T>(),
        };
        self.binary(words, count)
    }
}

impl<'k, T: Integer, R: Operand<'k, u32>> Shl<R> for Val<'k, T> {
    type Output = Self;

    fn shl(self, count: R) -> Self {
        self.shift(["shl"; 3], count)
    }
}

impl<'k, T: Integer, R: Operand<'k, u32>> Shr<R> for Val<'k, T> {
    type Output = Self;

    fn shr(self, count: R) -> Self {
        self.shift(["ashr", "lshr", ""], count)
    }
}

impl<T: Number> Neg for Val<'_, T> {
    type Output = Self;

    fn neg(self) -> Self {
        match T::KIND {
            Kind::Float(_) => self.k.value(format_args!("fneg {}", self.typed())),
            _ => Self::new(self.k, Source::Constant(0)) - self,
        }
    }
}

impl<T: Bits> Not for Val<'_, T> {
    type Output = Self;

    fn not(self) -> Self {
        self ^ Self::new(self.k, Source::Constant(u64::MAX >> (64 - T::KIND.width())))
    }
}

/// Arithmetic with a host value on the left. Only `f64` serves for floats, so that a literal there has one meaning.
macro_rules! host_on_the_left {
    ($([$($generics:tt)*] $host:ident $ty:ident),*) => {$(
        host_on_the_left!(@one [$($generics)*] $host $ty Add add);
        host_on_the_left!(@one [$($generics)*] $host $ty Sub sub);
        host_on_the_left!(@one [$($generics)*] $host $ty Mul mul);
        host_on_the_left!(@one [$($generics)*] $host $ty Div div);
    )*};
    (@one [$($generics:tt)*] $host:ident $ty:ident $operator:ident $method:ident) => {
        impl<'k, $($generics)*> $operator<Val<'k, $ty>> for $host {
            type Output = Val<'k, $ty>;

            fn $method(self, right: Val<'k, $ty>) -> Val<'k, $ty> {
                right.k.constant::<$ty>(self).$method(right)
            }
        }
    };
}
host_on_the_left!([T: Float] f64 T, [] u8 u8, [] u16 u16, [] u32 u32, [] u64 u64);
host_on_the_left!([] i8 i8, [] i16 i16, [] i32 i32, [] i64 i64);
