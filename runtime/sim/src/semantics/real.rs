//! The float functions that the host lacks, or has in another form. Most are free of branches, so they vectorise.

use std::f64::consts::{LN_2, LOG2_E, TAU};

macro_rules! precision {
    ($module:ident, $float:ident, $bits:ident, $signed:ident, rescale = $rescale:literal) => {
        pub(super) mod $module {
            const FRACTION: u32 = $float::MANTISSA_DIGITS - 1;
            const QUIET: $bits = 1 << (FRACTION - 1);
            const BIAS: i32 = $float::MAX_EXP - 1;
            /// What division's steps are scaled by, to keep them from the ends of the range.
            const UP: $float = power_of_two($rescale);
            const DOWN: $float = power_of_two(-$rescale);

            #[inline(always)]
            pub const fn power_of_two(exponent: i32) -> $float {
                $float::from_bits(((exponent + BIAS) as $bits) << FRACTION)
            }

            #[inline(always)]
            fn biased_exponent(x: $float) -> i32 {
                (x.abs().to_bits() >> FRACTION) as i32
            }

            #[inline(always)]
            pub fn quiet(x: $float) -> $float {
                $float::from_bits(x.to_bits() | QUIET)
            }

            #[inline(always)]
            pub fn is_signalling(x: $float) -> bool {
                x.is_nan() & (x.to_bits() & QUIET == 0)
            }

            #[inline(always)]
            pub fn flush(x: $float) -> $float {
                if x.abs() < $float::MIN_POSITIVE { (0.0 as $float).copysign(x) } else { x }
            }

            /// An integer that sorts as the float does, with -0 below +0.
            #[inline(always)]
            fn rank(x: $float) -> $signed {
                let bits = x.to_bits() as $signed;
                bits ^ (bits >> ($signed::BITS - 1)) & $signed::MAX
            }

            #[inline(always)]
            fn number<const IEEE: bool>(a: $float, b: $float, first: bool) -> $float {
                let number = if b.is_nan() | first & !a.is_nan() { a } else { b };
                let number = if IEEE & is_signalling(b) { b } else { number };
                let number = if IEEE & is_signalling(a) { a } else { number };
                if number.is_nan() { quiet(number) } else { number }
            }

            #[inline(always)]
            pub fn min<const IEEE: bool>(a: $float, b: $float) -> $float {
                number::<IEEE>(a, b, rank(a) < rank(b))
            }

            #[inline(always)]
            pub fn max<const IEEE: bool>(a: $float, b: $float) -> $float {
                number::<IEEE>(a, b, rank(a) > rank(b))
            }

            #[inline(always)]
            pub fn median<const IEEE: bool>(a: $float, b: $float, c: $float) -> $float {
                let low = min::<IEEE>(a, b);
                let middle = max::<IEEE>(low, min::<IEEE>(max::<IEEE>(a, b), c));
                if a.is_nan() | b.is_nan() | c.is_nan() { min::<IEEE>(low, c) } else { middle }
            }

            pub fn minimum(a: $float, b: $float) -> $float {
                [a, b].into_iter().find(|x| x.is_nan()).map_or_else(|| min::<false>(a, b), quiet)
            }

            pub fn maximum(a: $float, b: $float) -> $float {
                [a, b].into_iter().find(|x| x.is_nan()).map_or_else(|| max::<false>(a, b), quiet)
            }

            #[inline(always)]
            pub fn clamp(x: $float, nan_to_zero: bool) -> $float {
                let low = if x.is_nan() & !nan_to_zero { x } else { 0.0 };
                if x > 0.0 { x.min(1.0) } else { low }
            }

            #[inline(always)]
            pub fn fract(x: $float, below_one: $float) -> $float {
                let fraction = x - x.floor();
                if fraction > below_one { below_one } else { fraction }
            }

            #[inline(always)]
            pub fn frexp(x: $float) -> ($float, i32) {
                let tiny = x.abs() < $float::MIN_POSITIVE;
                let normal = if tiny { x * UP } else { x };
                let exponent = biased_exponent(normal) - (BIAS - 1) - if tiny { $rescale } else { 0 };
                let bits = normal.to_bits() & !$float::INFINITY.to_bits() | (0.5 as $float).to_bits();
                let ordinary = (x != 0.0) & (x.abs() < $float::INFINITY);
                (if ordinary { $float::from_bits(bits) } else { x }, if ordinary { exponent } else { 0 })
            }

            /// Whether `classes` has the bit for `x`, in a format whose least normal value is `least`.
            #[inline(always)]
            pub fn is_in_classes(x: $float, classes: u32, least: $float) -> bool {
                let size = (x != 0.0) as u32 + (x.abs() >= least) as u32 + (x.abs() == $float::INFINITY) as u32;
                let number = if x.is_sign_negative() { 5 - size } else { 6 + size };
                classes >> (if x.is_nan() { !is_signalling(x) as u32 } else { number }) & 1 != 0
            }

            /// Scales `x`, which is the numerator or the denominator, and says whether the quotient changes.
            ///
            /// Where the manual and silicon differ, this and `div_fmas` follow what tinygrad's `test/amd/hw` has seen.
            #[inline(always)]
            pub fn div_scale(x: $float, denominator: $float, numerator: $float) -> ($float, bool) {
                let huge_quotient = biased_exponent(numerator) - biased_exponent(denominator) >= (BIAS + 1) / 4 * 3;
                let tiny_denominator = denominator.abs() < $float::MIN_POSITIVE;
                let huge_denominator = denominator.abs() > 1.0 / $float::MIN_POSITIVE;
                let tiny_quotient = numerator.abs() * (1.0 / $float::MIN_POSITIVE) <= denominator.abs();
                let tiny_numerator = biased_exponent(numerator) <= FRACTION as i32 + 1;
                let only = |which: $float, factor: $float| if x == which { factor } else { 1.0 };
                // Later cases take precedence.
                let mut case = (if tiny_numerator { UP } else { 1.0 }, false);
                case = if tiny_quotient { (only(numerator, UP), true) } else { case };
                case = if huge_denominator { (DOWN, false) } else { case };
                case = if huge_denominator & tiny_quotient { (only(denominator, DOWN), true) } else { case };
                case = if tiny_denominator { (UP, false) } else { case };
                case = if huge_quotient { (only(denominator, UP), true) } else { case };
                case = if (numerator == 0.0) | (denominator == 0.0) { ($float::NAN, true) } else { case };
                (x * case.0, case.1)
            }

            /// A fused multiply-add that undoes `div_scale` before it rounds.
            #[inline(always)]
            pub fn div_fmas(a: $float, b: $float, c: $float, rescale: bool) -> $float {
                let sum = a.mul_add(b, c);
                // A denormal result rounds a second time. If the first rounding made a tie, what it dropped breaks it.
                let is_tie = (sum - sum * DOWN * UP).abs() == $float::from_bits(1) * UP / 2.0;
                let dropped = a.mul_add(b, c - sum);
                let outward = if (dropped > 0.0) == (sum > 0.0) { 1 } else { -1 };
                let nudge = if is_tie & (dropped != 0.0) { outward } else { 0 };
                let nudged = $float::from_bits(sum.to_bits().wrapping_add_signed(nudge));
                let rescaled = if c.abs() >= 2.0 { sum * UP } else { nudged * DOWN };
                if rescale { rescaled } else { sum }
            }

            /// Gives a quotient its sign, and replaces it where the operands were special.
            #[inline(always)]
            pub fn div_fixup(quotient: $float, denominator: $float, numerator: $float) -> $float {
                let (top, bottom) = (numerator.abs(), denominator.abs());
                let underflows = biased_exponent(top) - biased_exponent(bottom) < -BIAS - FRACTION as i32 - 1;
                let mut size = if quotient.is_nan() { $float::INFINITY } else { quotient.abs() };
                size = if underflows | (bottom == $float::INFINITY) | (top == 0.0) { 0.0 } else { size };
                size = if (bottom == 0.0) | (top == $float::INFINITY) { $float::INFINITY } else { size };
                let mut result = size.copysign($float::from_bits(numerator.to_bits() ^ denominator.to_bits()));
                let invalid = (top == bottom) & ((top == 0.0) | (top == $float::INFINITY));
                result = if invalid { quiet($float::NEG_INFINITY) } else { result };
                result = if denominator.is_nan() { quiet(denominator) } else { result };
                if numerator.is_nan() { quiet(numerator) } else { result }
            }
        }
    };
}

precision!(single, f32, u32, i32, rescale = 64);
precision!(double, f64, u64, i64, rescale = 128);

/// Correctly rounded, by one step of Halley's method on a residual that fused products keep exact. As on hardware, a
/// denormal counts as zero.
#[inline(always)]
pub(super) fn rsq(x: f32) -> f32 {
    let x = single::flush(x);
    let guess = 1.0 / x.sqrt();
    let root = x * guess;
    let residual = (-x.mul_add(guess, -root)).mul_add(guess, (-root).mul_add(guess, 1.0));
    let refined = guess.mul_add((0.375 * residual).mul_add(residual, 0.5 * residual), guess);
    if refined.is_nan() { guess } else { refined }
}

#[inline(always)]
pub(super) fn ldexp_single(x: f32, exponent: i32) -> f32 {
    (x as f64 * double::power_of_two(exponent.clamp(-400, 400))) as f32
}

#[inline(always)]
pub(super) fn ldexp_double(x: f64, exponent: i32) -> f64 {
    let (fraction, own) = double::frexp(x);
    let total = own.saturating_add(exponent).clamp(-1100, 1100);
    // The first product is exact, so only the second rounds.
    fraction * double::power_of_two(total / 2) * double::power_of_two(total - total / 2)
}

/// Added to a double of less than 2^51, it leaves the nearest integer in the lowest bits.
const TO_INTEGER: f64 = (3u64 << 51) as f64;

/// Rounds toward zero and saturates, with NaN as zero: Rust's `as`, in a form that vectorises.
#[inline(always)]
pub(super) fn to_integer(x: f64, low: f64, high: f64) -> u32 {
    let clamped = if x < low { low } else { x };
    let clamped = if clamped > high { high } else { clamped };
    ((if x.is_nan() { 0.0 } else { clamped }).trunc() + TO_INTEGER).to_bits() as u32
}

#[inline(always)]
fn polynomial<const N: usize>(x: f64, coefficients: [f64; N]) -> f64 {
    let (mut sum, mut index) = (coefficients[N - 1], N - 1);
    while index > 0 {
        index -= 1;
        sum = sum.mul_add(x, coefficients[index]);
    }
    sum
}

/// Within 0.51 ulp. As on hardware, denormal results are flushed.
#[inline(always)]
pub(super) fn exp2(x: f32) -> f32 {
    const TAYLOR: [f64; 9] = {
        let (mut terms, mut n) = ([1.0; 9], 1);
        while n < 9 {
            terms[n] = terms[n - 1] * LN_2 / n as f64;
            n += 1;
        }
        terms
    };
    let x = x.clamp(-200.0, 200.0) as f64;
    let shifted = x + TO_INTEGER;
    let scale = f64::from_bits(shifted.to_bits().wrapping_add(1023) << 52);
    single::flush((polynomial(x - (shifted - TO_INTEGER), TAYLOR) * scale) as f32)
}

/// Within 0.51 ulp. As on hardware, a denormal counts as zero.
#[inline(always)]
pub(super) fn log2(x: f32) -> f32 {
    // x = 2^exponent * m with m within a factor √2 of 1, and ln m = 2 atanh s.
    let exponent = (x.to_bits().wrapping_sub(std::f32::consts::FRAC_1_SQRT_2.to_bits()) as i32) >> 23;
    let m = f32::from_bits(x.to_bits().wrapping_sub((exponent << 23) as u32)) as f64;
    let s = (m - 1.0) / (m + 1.0);
    let series = polynomial(s * s, [1.0, 1.0 / 3.0, 1.0 / 5.0, 1.0 / 7.0, 1.0 / 9.0, 1.0 / 11.0]);
    let mut result = (2.0 * LOG2_E * s).mul_add(series, exponent as f64) as f32;
    result = if x < f32::INFINITY { result } else { x + x };
    result = if x < 0.0 { single::quiet(f32::NEG_INFINITY) } else { result };
    if x.abs() < f32::MIN_POSITIVE { f32::NEG_INFINITY } else { result }
}

/// The sine of `turns` whole revolutions.
pub(super) fn sin_turns(turns: f64) -> f64 {
    let turn = if turns == 0.0 { turns } else { turns - turns.round_ties_even() };
    let folded = if turn.abs() > 0.25 { 0.5f64.copysign(turn) - turn } else { turn };
    (folded * TAU).sin()
}

pub(super) fn cos_turns(turns: f64) -> f64 {
    ((0.25 - (turns - turns.round_ties_even()).abs()) * TAU).sin()
}

/// The first 1,216 bits of the fraction of 2/π. The hardware keeps 1,201.
#[rustfmt::skip]
const TWO_OVER_PI: [u64; 19] = [
    0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561, 0xb7246e3a424dd2e0,
    0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484, 0xe99c7026b45f7e41, 0x3991d639835339f4,
    0x9c845f8bbdf9283b, 0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d,
    0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab,
];

/// The 53 bits of 2/π that step `segment` of reducing `x` needs, scaled to their place.
pub(super) fn trig_preop(x: f64, segment: u32) -> f64 {
    let exponent = (x.abs().to_bits() >> 52) as usize;
    let shift = (segment & 31) as usize * 53 + exponent.saturating_sub(1077);
    let bit = |index: usize| if index < 1201 { TWO_OVER_PI[index / 64] >> (63 - index % 64) & 1 } else { 0 };
    let digits = (shift..shift + 53).fold(0, |digits, index| digits << 1 | bit(index));
    ldexp_double(digits as f64, -53 - shift as i32 + if exponent >= 1968 { 128 } else { 0 })
}

#[cfg(test)]
mod tests {
    use super::rsq;
    use super::single::{div_fixup, div_fmas, div_scale, flush};

    #[test]
    fn reciprocal_roots_are_those_of_double_precision() {
        let fractions = (1f32.to_bits()..4f32.to_bits()).step_by(17);
        let scales =
            (0..512).flat_map(|top| [0, 1, 0x35_04f3, 0x7f_fffe, 0x7f_ffff].map(|fraction| top << 23 | fraction));
        for x in fractions.chain(scales).map(f32::from_bits) {
            let expected = (1.0 / f64::from(flush(x)).sqrt()) as f32;
            assert!(rsq(x).to_bits() == expected.to_bits() || rsq(x).is_nan() && expected.is_nan(), "{x:e}");
        }
    }

    /// The sequence that compilers emit.
    fn divide(top: f32, bottom: f32) -> f32 {
        let ((divisor, _), (dividend, rescale)) = (div_scale(bottom, bottom, top), div_scale(top, bottom, top));
        let guess = 1.0 / divisor;
        let inverse = (-divisor).mul_add(guess, 1.0).mul_add(guess, guess);
        let rough = dividend * inverse;
        let quotient = (-divisor).mul_add(rough, dividend).mul_add(inverse, rough);
        div_fixup(div_fmas((-divisor).mul_add(quotient, dividend), inverse, quotient, rescale), bottom, top)
    }

    #[test]
    fn quotients_near_a_tie_round_once_at_every_scale() {
        let fractions = [0, 1, 0x40_0000, 0x7f_fffe, 0x7f_ffff];
        let values =
            || (0..255).flat_map(|exponent| fractions.map(|fraction| f32::from_bits(exponent << 23 | fraction)));
        for (top, bottom) in values().flat_map(|top| values().skip(1).map(move |bottom| (top, bottom))) {
            assert_eq!(divide(top, bottom), top / bottom, "{top:e} / {bottom:e}");
        }
    }
}
