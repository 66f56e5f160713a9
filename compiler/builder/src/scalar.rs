//! The Rust types that kernels compute with.

pub(crate) use sealed::{Kind, Sealed};

mod sealed {
    /// With its width in bits. `bool` is the unsigned integer of one bit.
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub enum Kind {
        Signed(u32),
        Unsigned(u32),
        Float(u32),
    }

    pub trait Sealed: Copy + 'static {
        const KIND: Kind;
        /// Zero above its width.
        fn bits(self) -> u64;
    }
}

impl Kind {
    pub(crate) fn width(self) -> u32 {
        let (Self::Signed(bits) | Self::Unsigned(bits) | Self::Float(bits)) = self;
        bits
    }

    /// LLVM's name for the type.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Float(32) => "float",
            Self::Float(_) => "double",
            _ => self.suffix(),
        }
    }

    /// How the names of intrinsics and library functions spell it.
    pub(crate) fn suffix(self) -> &'static str {
        match (self, self.width()) {
            (Self::Float(32), _) => "f32",
            (Self::Float(_), _) => "f64",
            (_, 1) => "i1",
            (_, 8) => "i8",
            (_, 16) => "i16",
            (_, 32) => "i32",
            _ => "i64",
        }
    }

    /// The word that suits this kind.
    pub(crate) fn pick(self, [signed, unsigned, float]: [&'static str; 3]) -> &'static str {
        match self {
            Self::Signed(_) => signed,
            Self::Unsigned(_) => unsigned,
            Self::Float(_) => float,
        }
    }
}

/// `bool` or a [`Number`].
pub trait Scalar: Sealed {}

/// An [`Integer`] or a [`Float`].
pub trait Number: Scalar {}

/// A signed or unsigned integer of 8 to 64 bits.
pub trait Integer: Number {}

/// `f32` or `f64`.
pub trait Float: Number {}

/// A number of 32 or 64 bits, which atomics take.
pub trait Word: Number {}

macro_rules! scalars {
    ($($ty:ident: $kind:ident($width:literal), |$value:ident| $bits:expr, $($class:ident)*;)*) => {$(
        impl Sealed for $ty {
            const KIND: Kind = Kind::$kind($width);

            fn bits(self) -> u64 {
                let $value = self;
                $bits.into()
            }
        }

        impl Scalar for $ty {}
        $(impl $class for $ty {})*
    )*};
}

scalars! {
    bool: Unsigned(1), |value| value, ;
    u8: Unsigned(8), |value| value, Number Integer;
    u16: Unsigned(16), |value| value, Number Integer;
    u32: Unsigned(32), |value| value, Number Integer Word;
    u64: Unsigned(64), |value| value, Number Integer Word;
    i8: Signed(8), |value| value.cast_unsigned(), Number Integer;
    i16: Signed(16), |value| value.cast_unsigned(), Number Integer;
    i32: Signed(32), |value| value.cast_unsigned(), Number Integer Word;
    i64: Signed(64), |value| value.cast_unsigned(), Number Integer Word;
    f32: Float(32), |value| value.to_bits(), Number Float Word;
    f64: Float(64), |value| value.to_bits(), Number Float Word;
}
