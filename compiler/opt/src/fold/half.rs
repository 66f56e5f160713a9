//! Conversions between half precision and doubles.

const INFINITY: u16 = 0x7c00;
const MIN_EXPONENT: i32 = -14;

fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}

pub(crate) fn to_f64(bits: u16) -> f64 {
    let fraction = f64::from(bits & 0x3ff);
    let magnitude = match i32::from(bits >> 10 & 31) {
        0 => fraction * power_of_two(-24),
        31 if fraction == 0.0 => f64::INFINITY,
        31 => f64::NAN,
        exponent => (1024.0 + fraction) * power_of_two(exponent - 25),
    };
    if bits >> 15 == 0 { magnitude } else { -magnitude }
}

/// Rounds once, to nearest with ties to even.
pub(crate) fn from_f64(value: f64) -> u16 {
    let sign = u16::from(value.is_sign_negative()) << 15;
    let exponent = ((value.to_bits() >> 52 & 0x7ff) as i32 - 1023).max(MIN_EXPONENT);
    if exponent > 15 {
        return sign | INFINITY | u16::from(value.is_nan()) << 9;
    }
    // The leading one, and any carry from rounding, add to the exponent field.
    let significand = (value.abs() * power_of_two(10 - exponent)).round_ties_even() as u16;
    sign | ((((exponent - MIN_EXPONENT) as u16) << 10) + significand)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_half_comes_back() {
        for bits in (0..=u16::MAX).filter(|bits| bits & 0x7fff <= INFINITY) {
            assert_eq!(from_f64(to_f64(bits)), bits);
        }
    }

    #[test]
    fn ties_go_to_even() {
        assert_eq!(from_f64(2049.0), from_f64(2048.0));
        assert_eq!(from_f64(2051.0), from_f64(2052.0));
        assert_eq!(from_f64(65520.0), INFINITY);
        assert_eq!(from_f64(power_of_two(-25)), 0);
    }
}
