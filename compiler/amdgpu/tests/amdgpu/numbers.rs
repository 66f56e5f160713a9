//! The scalar types, and the values of each at which arithmetic tends to go wrong.

use std::fmt;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scalar {
    Int(u32),
    Float { name: &'static str, bits: u32, fraction_bits: u32 },
}

pub const I1: Scalar = Scalar::Int(1);
pub const I8: Scalar = Scalar::Int(8);
pub const I16: Scalar = Scalar::Int(16);
pub const I32: Scalar = Scalar::Int(32);
pub const I64: Scalar = Scalar::Int(64);
pub const HALF: Scalar = Scalar::Float { name: "half", bits: 16, fraction_bits: 10 };
pub const BFLOAT: Scalar = Scalar::Float { name: "bfloat", bits: 16, fraction_bits: 7 };
pub const FLOAT: Scalar = Scalar::Float { name: "float", bits: 32, fraction_bits: 23 };
pub const DOUBLE: Scalar = Scalar::Float { name: "double", bits: 64, fraction_bits: 52 };

/// A seeded xorshift generator.
pub struct Random(pub u64);

impl Random {
    pub fn bits(&mut self) -> u64 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        self.0.wrapping_mul(0x2545_f491_4f6c_dd1d)
    }

    pub fn pick(&mut self, values: &[u64]) -> u64 {
        values[(self.bits() >> 32) as usize % values.len()]
    }
}

impl Scalar {
    pub fn bits(self) -> u32 {
        let (Self::Int(bits) | Self::Float { bits, .. }) = self;
        bits
    }

    pub fn mask(self) -> u64 {
        u64::MAX >> (64 - self.bits())
    }

    pub fn sign(self) -> u64 {
        1 << (self.bits() - 1)
    }

    /// As it is written in the name of an intrinsic.
    pub fn suffix(self) -> String {
        let prefix = match self {
            Self::Int(_) => "i",
            BFLOAT => "bf",
            Self::Float { .. } => "f",
        };
        format!("{prefix}{}", self.bits())
    }

    /// The bits of a float's two to the power `exponent`, or of its infinity.
    pub fn power_of_two(self, exponent: i64) -> u64 {
        let Self::Float { bits, fraction_bits, .. } = self else { return 1 << exponent };
        let bias = (1 << (bits - fraction_bits - 2)) - 1;
        ((exponent + bias).clamp(1, 2 * bias + 1) as u64) << fraction_bits
    }

    pub fn is_nan(self, value: u64) -> bool {
        matches!(self, Self::Float { .. }) && value & !self.sign() > self.power_of_two(9999)
    }

    pub fn edges(self) -> Vec<u64> {
        let mut edges = vec![0, 1];
        if let Self::Float { fraction_bits, .. } = self {
            let (infinity, half_way) = (self.power_of_two(9999), 1 << (fraction_bits - 1));
            edges.extend([half_way, infinity - 1, infinity, infinity + half_way]);
            edges.extend([self.power_of_two(0) + half_way, self.power_of_two(1) + half_way / 2]);
            let exponents = [-9999, -1, 0, fraction_bits.into(), 31, 32, 63, 64];
            let powers = exponents.map(|exponent| self.power_of_two(exponent));
            edges.extend(powers.into_iter().flat_map(|power| [power - 1, power]));
            edges.extend(edges.clone().iter().map(|edge| edge | self.sign()));
        } else {
            edges.extend([2, 3, 7, 10]);
            edges.extend(
                [7, 15, 16, 24, 31, 32, 53, 63].iter().flat_map(|bit| [(1 << bit) - 1, 1 << bit, (1 << bit) + 1]),
            );
            edges.extend(edges.clone().iter().map(|edge| edge.wrapping_neg()));
        }
        edges.iter_mut().for_each(|edge| *edge &= self.mask());
        edges.sort_unstable();
        edges.dedup();
        edges
    }

    /// Of any size, often moderate, and often at or next to a tie of a narrower type. Never a signalling NaN.
    pub fn random(self, random: &mut Random) -> u64 {
        let mut value = random.bits();
        if random.bits().is_multiple_of(3) {
            let cut = random.bits() % u64::from(self.bits());
            value = ((value >> cut | 1) << cut).wrapping_add(random.pick(&[0, 0, 1, u64::MAX]));
        }
        let Self::Float { fraction_bits, .. } = self else {
            let value = (value & self.mask()) >> (random.bits() % u64::from(self.bits()));
            return random.pick(&[value, value, value.wrapping_neg()]) & self.mask();
        };
        let spread = random.pick(&[4, 8, 30, 160, 1100]);
        let exponent = self.power_of_two((random.bits() % (2 * spread)) as i64 - spread as i64);
        let exponent = if exponent == self.power_of_two(9999) { 0 } else { exponent };
        value & (self.sign() | ((1 << fraction_bits) - 1)) | exponent
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(bits) => write!(out, "i{bits}"),
            Self::Float { name, .. } => out.write_str(name),
        }
    }
}
