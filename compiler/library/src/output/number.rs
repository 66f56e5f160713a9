//! Numbers as C writes them. Rust's formatting finds the digits.

use super::format::{Conversion, Field};

fn sign(how: Conversion, is_negative: bool) -> &'static str {
    match is_negative {
        true => "-",
        false if how.has(b'+') => "+",
        false if how.has(b' ') => " ",
        false => "",
    }
}

fn in_case(how: Conversion, mut prefix: String, mut body: String, takes_zeros: bool) -> Field {
    if how.letter.is_ascii_uppercase() {
        prefix.make_ascii_uppercase();
        body.make_ascii_uppercase();
    }
    Field { prefix, body: body.into(), takes_zeros }
}

pub fn integer(how: Conversion, word: u64) -> Field {
    let (unused, width) = (64 - how.bits, how.precision.unwrap_or(1));
    let (unsigned, signed) = (word << unused >> unused, (word << unused).cast_signed() >> unused);
    let (mut prefix, mut digits) = match how.letter {
        b'd' | b'i' => (sign(how, signed < 0), format!("{:0width$}", signed.unsigned_abs())),
        b'u' => ("", format!("{unsigned:0width$}")),
        b'o' => ("", format!("{unsigned:0width$o}")),
        _ => (if how.has(b'#') && unsigned != 0 { "0x" } else { "" }, format!("{unsigned:0width$x}")),
    };
    if width == 0 && unsigned == 0 {
        digits.clear();
    }
    if how.letter == b'o' && how.has(b'#') && !digits.starts_with('0') {
        prefix = "0";
    }
    in_case(how, prefix.into(), digits, how.precision.is_none())
}

pub fn float(how: Conversion, value: f64) -> Field {
    let (mut prefix, size) = (sign(how, value.is_sign_negative()).to_owned(), value.abs());
    if !size.is_finite() {
        return in_case(how, prefix, size.to_string().to_ascii_lowercase(), false);
    }
    let (letter, places) = (how.letter.to_ascii_lowercase(), how.precision.unwrap_or(6));
    let decimal = |(digits, exponent): (String, i32)| (digits, format!("e{exponent:+03}"));
    let (mut digits, suffix) = match letter {
        b'f' => (format!("{size:.places$}"), String::new()),
        b'e' => decimal(scientific(size, places)),
        b'g' => match (scientific(size, places.max(1) - 1), places.max(1) as i32 - 1) {
            ((_, exponent), places) if (-4..=places).contains(&exponent) => {
                (format!("{size:.*}", (places - exponent) as usize), String::new())
            }
            (parts, _) => decimal(parts),
        },
        _ => {
            prefix += "0x";
            hexadecimal(size, how.precision.unwrap_or(13))
        }
    };
    if !digits.contains('.') {
        digits.push('.');
    }
    let drops_zeros = letter == b'g' && !how.has(b'#') || letter == b'a' && how.precision.is_none();
    let digits = if drops_zeros { digits.trim_end_matches('0') } else { &digits };
    let digits = if how.has(b'#') { digits } else { digits.trim_end_matches('.') };
    in_case(how, prefix, format!("{digits}{suffix}"), true)
}

fn scientific(size: f64, places: usize) -> (String, i32) {
    let text = format!("{size:.places$e}");
    let (digits, exponent) = text.split_once('e').expect("a finite number has an exponent");
    (digits.into(), exponent.parse().expect("an exponent is an integer"))
}

fn hexadecimal(size: f64, places: usize) -> (String, String) {
    let biased = (size.to_bits() >> 52) as i32;
    let significand = size.to_bits() & ((1 << 52) - 1) | u64::from(biased != 0) << 52;
    let unit = f64::from(16u8).powi(13usize.saturating_sub(places) as i32);
    let rounded = ((significand as f64 / unit).round_ties_even() * unit) as u64;
    let fraction = format!("{:013x}", rounded & ((1 << 52) - 1));
    let exponent = if size == 0.0 { 0 } else { biased.max(1) - 1023 };
    (format!("{}.{fraction:0<places$.places$}", rounded >> 52), format!("p{exponent:+}"))
}
