//! Inline constants and literals: how a constant's bits relate to its encoding.

use crate::{Feature, OperandType, Target};

pub(crate) const ZERO: u16 = 128;
pub(crate) const FIRST_FLOAT: u16 = 240;

// ±0.5, ±1, ±2, ±4 and 1/(2π), in the order of their codes.
const F16: [u64; 9] = [0x3800, 0xb800, 0x3c00, 0xbc00, 0x4000, 0xc000, 0x4400, 0xc400, 0x3118];
const BF16: [u64; 9] = [0x3f00, 0xbf00, 0x3f80, 0xbf80, 0x4000, 0xc000, 0x4080, 0xc080, 0x3e22];
const F32: [u64; 9] =
    [0x3f000000, 0xbf000000, 0x3f800000, 0xbf800000, 0x40000000, 0xc0000000, 0x40800000, 0xc0800000, 0x3e22f983];
#[rustfmt::skip]
const F64: [u64; 9] = [
    0x3fe0 << 48, 0xbfe0 << 48, 0x3ff0 << 48, 0xbff0 << 48, 0x4000 << 48, 0xc000 << 48, 0x4010 << 48, 0xc010 << 48,
    0x3fc45f306dc9c882,
];

impl Target {
    /// Whether a source of type `ty` can have the value `bits` without a literal.
    ///
    /// For packed 16-bit types, `bits` is the whole dword that the instruction reads.
    #[inline]
    pub fn is_inline(self, bits: u64, ty: OperandType) -> bool {
        self.inline_code(bits, ty).is_some()
    }

    /// Whether a literal dword can give a source of type `ty` the value `bits`. Only 64-bit values may fail.
    #[inline]
    pub fn fits_literal(self, bits: u64, ty: OperandType) -> bool {
        self.literal_dword(bits, ty).is_some()
    }

    #[inline]
    pub(crate) fn constant_width(self, ty: OperandType) -> u32 {
        match ty {
            OperandType::B16 | OperandType::F16 => 16,
            OperandType::B64 | OperandType::I64 | OperandType::F64 => 64,
            OperandType::Mask => self.wave_size(),
            _ => 32,
        }
    }

    #[inline]
    pub(crate) fn truncate(self, bits: u64, ty: OperandType) -> u64 {
        bits & u64::MAX >> (64 - self.constant_width(ty))
    }

    #[inline]
    fn inline_floats(self, ty: OperandType) -> &'static [u64] {
        let values = match ty {
            OperandType::F16 | OperandType::PkF16 => &F16,
            OperandType::PkBf16 => &BF16,
            _ if self.constant_width(ty) == 64 => &F64,
            _ => &F32,
        };
        if self.supports(Feature::InlineInv2Pi) { values } else { &values[..8] }
    }

    /// The source field that stands for `bits`.
    #[inline]
    pub(crate) fn inline_code(self, bits: u64, ty: OperandType) -> Option<u16> {
        let unused = 64 - self.constant_width(ty);
        match (bits << unused) as i64 >> unused {
            value @ 0..=64 => Some(ZERO + value as u16),
            value @ -16..0 => Some(ZERO + 64 + -value as u16),
            _ => {
                let bits = self.truncate(bits, ty);
                self.inline_floats(ty).iter().position(|&float| float == bits).map(|at| FIRST_FLOAT + at as u16)
            }
        }
    }

    /// The bits that a source field stands for, if it is an inline constant.
    pub(crate) fn inline_value(self, code: u16, ty: OperandType) -> Option<u64> {
        let value = match code.checked_sub(ZERO)? {
            value @ 0..=64 => value.into(),
            value @ 65..=80 => (64 - i64::from(value)) as u64,
            _ => *self.inline_floats(ty).get(usize::from(code.checked_sub(FIRST_FLOAT)?))?,
        };
        Some(self.truncate(value, ty))
    }

    pub(crate) fn literal_value(self, dword: u32, ty: OperandType) -> u64 {
        match ty {
            OperandType::F64 => u64::from(dword) << 32,
            OperandType::I64 => dword as i32 as u64,
            _ => self.truncate(dword.into(), ty),
        }
    }

    #[inline]
    pub(crate) fn literal_dword(self, bits: u64, ty: OperandType) -> Option<u32> {
        let bits = self.truncate(bits, ty);
        match ty {
            OperandType::F64 => (bits as u32 == 0).then_some((bits >> 32) as u32),
            OperandType::I64 => i32::try_from(bits as i64).ok().map(|value| value as u32),
            _ => u32::try_from(bits).ok(),
        }
    }
}
