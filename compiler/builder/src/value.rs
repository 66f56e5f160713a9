//! Values, and their comparisons and conversions.

use std::cmp::Ordering;
use std::fmt::{self, Display};
use std::marker::PhantomData;

use crate::scalar::{Kind, Sealed};
use crate::{Builder, Float, Number, Scalar};

/// A `T` that each work-item computes.
///
/// Operators are Rust's, but integers wrap, shift counts are taken modulo the width, and the result of an integer
/// division by zero is unspecified. Floats are never fused or reordered.
#[derive(Clone, Copy)]
pub struct Val<'k, T> {
    pub(crate) k: Builder<'k>,
    pub(crate) source: Source,
    ty: PhantomData<T>,
}

#[derive(Clone, Copy)]
pub(crate) enum Source {
    Constant(u64),
    Register(u32),
    Parameter(usize),
}

impl Source {
    pub(crate) fn text(self, kind: Kind) -> impl Display {
        fmt::from_fn(move |out| match (self, kind) {
            (Self::Register(number), _) => write!(out, "%v{number}"),
            (Self::Parameter(index), _) => write!(out, "%p{index}"),
            (Self::Constant(bits), Kind::Float(32)) => {
                write!(out, "0x{:016X}", f64::from(f32::from_bits(bits as u32)).to_bits())
            }
            (Self::Constant(bits), Kind::Float(_)) => write!(out, "0x{bits:016X}"),
            (Self::Constant(bits), _) => {
                let unused = 64 - kind.width();
                write!(out, "{}", (bits << unused).cast_signed() >> unused)
            }
        })
    }
}

/// What can stand for a `T`: a [`Val`], or a host value, which becomes a constant. An `f64` is rounded to suit `f32`.
#[diagnostic::on_unimplemented(message = "`{Self}` is not a `{T}` of this kernel", note = "`cast` converts a value")]
pub trait Operand<'k, T>: Copy {
    #[doc(hidden)]
    fn in_kernel(self, k: Builder<'k>) -> Val<'k, T>;
}

impl<'k, T: Scalar> Operand<'k, T> for Val<'k, T> {
    fn in_kernel(self, _: Builder<'k>) -> Self {
        self
    }
}

impl<'k, T: Float> Operand<'k, T> for f64 {
    fn in_kernel(self, k: Builder<'k>) -> Val<'k, T> {
        Val::new(k, Source::Constant(if T::KIND == f32::KIND { (self as f32).bits() } else { self.bits() }))
    }
}

macro_rules! constants {
    ($($ty:ident)*) => {$(
        impl<'k> Operand<'k, $ty> for $ty {
            fn in_kernel(self, k: Builder<'k>) -> Val<'k, $ty> {
                Val::new(k, Source::Constant(self.bits()))
            }
        }
    )*};
}
constants!(bool u8 u16 u32 u64 i8 i16 i32 i64 f32);

impl<'k, T: Scalar> Val<'k, T> {
    pub(crate) fn new(k: Builder<'k>, source: Source) -> Self {
        Self { k, source, ty: PhantomData }
    }

    /// The builder of its kernel.
    pub fn builder(self) -> Builder<'k> {
        self.k
    }

    pub(crate) fn text(self) -> impl Display {
        self.source.text(T::KIND)
    }

    pub(crate) fn typed(self) -> impl Display {
        fmt::from_fn(move |out| write!(out, "{} {}", T::KIND.name(), self.text()))
    }

    /// `words` spell the operation for signed, unsigned and float operands.
    pub(crate) fn binary<R: Scalar>(self, words: [&'static str; 3], other: impl Operand<'k, T>) -> Val<'k, R> {
        let other = other.in_kernel(self.k);
        self.k.value(format_args!("{} {}, {}", T::KIND.pick(words), self.typed(), other.text()))
    }

    /// Converts as `as` does: integers wrap, and floats saturate on their way to integers.
    pub fn cast<U: Number>(self) -> Val<'k, U> {
        let word = match (T::KIND, U::KIND, U::KIND.width().cmp(&T::KIND.width())) {
            (Kind::Float(_), Kind::Float(_), Ordering::Less) => "fptrunc",
            (Kind::Float(_), Kind::Float(_), Ordering::Greater) => "fpext",
            (Kind::Float(_), to @ (Kind::Signed(_) | Kind::Unsigned(_)), _) => {
                let name =
                    format!("llvm.{}.sat.{}.{}", to.pick(["fptosi", "fptoui", ""]), to.suffix(), T::KIND.suffix());
                return self.k.call(&name, &[self.into()]);
            }
            (Kind::Signed(_), Kind::Float(_), _) => "sitofp",
            (Kind::Unsigned(_), Kind::Float(_), _) => "uitofp",
            (_, _, Ordering::Equal) => return Val::new(self.k, self.source),
            (_, _, Ordering::Less) => "trunc",
            (from, _, Ordering::Greater) => from.pick(["sext", "zext", ""]),
        };
        self.k.value(format_args!("{word} {} to {}", self.typed(), U::KIND.name()))
    }
}

macro_rules! comparisons {
    ($($(#[$doc:meta])* $name:ident $words:expr;)*) => {$(
        $(#[$doc])*
        pub fn $name(self, other: impl Operand<'k, T>) -> Val<'k, bool> {
            self.binary($words, other)
        }
    )*};
}

impl<'k, T: Number> Val<'k, T> {
    comparisons! {
        /// `==`
        eq ["icmp eq", "icmp eq", "fcmp oeq"];
        /// `!=`
        ne ["icmp ne", "icmp ne", "fcmp une"];
        /// `<`
        lt ["icmp slt", "icmp ult", "fcmp olt"];
        /// `<=`
        le ["icmp sle", "icmp ule", "fcmp ole"];
        /// `>`
        gt ["icmp sgt", "icmp ugt", "fcmp ogt"];
        /// `>=`
        ge ["icmp sge", "icmp uge", "fcmp oge"];
    }

    /// The same bits as another type, which must be as wide.
    ///
    /// ```compile_fail,E0080
    /// wavejit_builder::kernel("k", |k| drop(k.scalar::<f32>().reinterpret::<u64>()));
    /// ```
    pub fn reinterpret<U: Number>(self) -> Val<'k, U> {
        const { assert!(size_of::<T>() == size_of::<U>(), "`reinterpret` takes a type of the same width") };
        self.bitcast()
    }

    pub(crate) fn bitcast<U: Number>(self) -> Val<'k, U> {
        self.k.value(format_args!("bitcast {} to {}", self.typed(), U::KIND.name()))
    }
}

impl<'k> Val<'k, bool> {
    /// `yes` where it holds, and `no` elsewhere. Both are computed.
    pub fn select<T: Scalar>(self, yes: impl Operand<'k, T>, no: impl Operand<'k, T>) -> Val<'k, T> {
        let [yes, no] = [yes.in_kernel(self.k), no.in_kernel(self.k)];
        self.k.value(format_args!("select {}, {}, {}", self.typed(), yes.typed(), no.typed()))
    }
}
