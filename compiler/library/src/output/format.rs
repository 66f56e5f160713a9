//! C's formats, with OpenCL's vectors.

use super::number::{float, integer};

/// Widths and precisions beyond this count as this.
const MAX_WIDTH: usize = 4096;

#[derive(Clone, Copy)]
pub enum Argument<'a> {
    Word(u64),
    String(&'a [u8]),
}

/// What stands between `%` and the end of a conversion.
#[derive(Clone, Copy)]
pub struct Conversion<'a> {
    flags: &'a [u8],
    is_left_aligned: bool,
    width: usize,
    pub precision: Option<usize>,
    lanes: usize,
    /// Of an integer.
    pub bits: u32,
    pub letter: u8,
}

/// Zeros that fill a number's width go between the two.
pub struct Field {
    pub prefix: String,
    pub body: Vec<u8>,
    pub takes_zeros: bool,
}

/// A conversion that is malformed, or lacks its argument, is left as it is written.
pub fn format<'a>(mut template: &'a [u8], arguments: &[Argument<'a>]) -> Vec<u8> {
    let (mut text, mut arguments) = (Vec::new(), arguments.iter().copied());
    while let Some(percent) = template.iter().position(|&byte| byte == b'%') {
        text.extend(&template[..percent]);
        let mut rest = &template[percent + 1..];
        let converted = Conversion::read(&mut rest, &mut arguments).and_then(|how| how.apply(&mut arguments));
        text.extend(converted.as_deref().unwrap_or(&template[percent..template.len() - rest.len()]));
        template = rest;
    }
    text.extend(template);
    text
}

fn take_while<'a>(text: &mut &'a [u8], wanted: &[u8]) -> &'a [u8] {
    let taken;
    (taken, *text) = text.split_at(text.iter().take_while(|byte| wanted.contains(byte)).count());
    taken
}

fn eat(text: &mut &[u8], byte: u8) -> bool {
    text.strip_prefix(&[byte]).inspect(|rest| *text = rest).is_some()
}

/// Digits, or a `*` that stands for the next argument.
fn amount<'a>(text: &mut &[u8], arguments: &mut impl Iterator<Item = Argument<'a>>) -> Option<i32> {
    if eat(text, b'*') {
        let Argument::Word(word) = arguments.next()? else { return None };
        return Some(word as i32);
    }
    let append = |number: i32, digit: &u8| number.saturating_mul(10).saturating_add((digit - b'0').into());
    Some(take_while(text, b"0123456789").iter().fold(0, append))
}

impl<'a> Conversion<'a> {
    fn read(text: &mut &'a [u8], arguments: &mut impl Iterator<Item = Argument<'a>>) -> Option<Self> {
        let flags = take_while(text, b"-+ #0");
        let width = amount(text, arguments)?;
        let precision = if eat(text, b'.') { usize::try_from(amount(text, arguments)?).ok() } else { None };
        let lanes = if eat(text, b'v') { usize::try_from(amount(text, arguments)?).ok()? } else { 1 };
        let bits = match take_while(text, b"hljztL") {
            b"hh" => 8,
            b"h" => 16,
            b"" | b"hl" => 32,
            _ => 64,
        };
        Some(Self {
            flags,
            is_left_aligned: width < 0 || flags.contains(&b'-'),
            width: MAX_WIDTH.min(width.unsigned_abs() as usize),
            precision: precision.map(|digits| digits.min(MAX_WIDTH)),
            lanes,
            bits,
            letter: *text.split_off_first()?,
        })
    }

    pub fn has(self, flag: u8) -> bool {
        self.flags.contains(&flag)
    }

    fn apply(self, arguments: &mut impl Iterator<Item = Argument<'a>>) -> Option<Vec<u8>> {
        if self.letter == b'%' {
            return Some(b"%".into());
        }
        let lanes: Option<Vec<_>> =
            (0..self.lanes).map(|_| Some(self.padded(self.field(arguments.next()?)?))).collect();
        Some(lanes?.join(&b','))
    }

    fn field(self, argument: Argument) -> Option<Field> {
        let plain = |body: &[u8]| Field { prefix: String::new(), body: body.into(), takes_zeros: false };
        Some(match (self.letter, argument) {
            (b's', Argument::String(text)) => plain(&text[..text.len().min(self.precision.unwrap_or(usize::MAX))]),
            (b's', Argument::Word(0)) => plain(b"(null)"),
            (b'c', Argument::Word(word)) => plain(&[word as u8]),
            (b'p' | b's', Argument::Word(word)) => plain(format!("{word:#x}").as_bytes()),
            (b'd' | b'i' | b'u' | b'o' | b'x' | b'X', Argument::Word(word)) => integer(self, word),
            (b'a' | b'e'..=b'g' | b'A' | b'E'..=b'G', Argument::Word(word)) => float(self, f64::from_bits(word)),
            _ => return None,
        })
    }

    fn padded(self, Field { prefix, body, takes_zeros }: Field) -> Vec<u8> {
        let (prefix, missing) = (prefix.as_bytes(), self.width.saturating_sub(prefix.len() + body.len()));
        match self.is_left_aligned {
            true => [prefix, &body, &vec![b' '; missing]].concat(),
            false if takes_zeros && self.has(b'0') => [prefix, &vec![b'0'; missing], &body].concat(),
            false => [&vec![b' '; missing], prefix, &body].concat(),
        }
    }
}
