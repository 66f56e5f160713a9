//! Searches in text, sixteen bytes at a time.

use wide::u8x16;

/// The zeros that follow a text, so that no search has to slow down near its end.
const PADDING: usize = 64;
const ZEROS: &str = match str::from_utf8(&[0; PADDING]) {
    Ok(zeros) => zeros,
    Err(_) => unreachable!(),
};

/// The bytes from some place on. They hold most tokens and what follows them, so one test of bounds serves for all.
pub type Window = [u8; 32];

#[derive(Clone, Copy)]
pub struct Text<'a> {
    padded: &'a str,
}

impl<'a> Text<'a> {
    pub fn new(text: &str, buffer: &'a mut String) -> Self {
        buffer.clear();
        buffer.reserve_exact(text.len() + PADDING);
        buffer.push_str(text);
        buffer.push_str(ZEROS);
        Self { padded: buffer }
    }

    #[inline]
    pub fn len(self) -> usize {
        self.padded.len() - PADDING
    }

    /// Zero just past the end.
    #[inline]
    pub fn byte(self, position: usize) -> u8 {
        self.padded.as_bytes()[position]
    }

    #[inline(always)]
    pub fn bytes<const N: usize>(self, start: usize) -> &'a [u8; N] {
        // No text is that long, and so the sum needs no test for overflow.
        let start = start as u32 as usize;
        self.padded.as_bytes()[start..start + N].as_array().expect("that is its length")
    }

    #[inline(always)]
    pub fn slice(self, start: usize, end: usize) -> &'a str {
        &self.padded[start..end]
    }

    #[inline(always)]
    pub fn has_at(self, position: usize, word: &str) -> bool {
        let position = position as u32 as usize;
        self.padded.as_bytes().get(position..position + word.len()) == Some(word.as_bytes())
    }

    /// A bit for each of the sixteen bytes from `start` on that is in `set`.
    #[inline(always)]
    pub fn matches<const N: usize>(self, start: usize, set: [u8; N]) -> u32 {
        is_one_of(self.chunk(start), set).to_bitmask()
    }

    /// For each 64 bytes, a bit for those that equal `byte`. The last mask covers the place just past the end.
    pub fn masks(self, byte: u8) -> impl ExactSizeIterator<Item = u64> {
        self.padded.as_bytes().as_chunks::<64>().0.iter().map(move |stretch| {
            let quarters = stretch.as_chunks().0.iter().map(|&chunk| is_one_of(u8x16::from_array(chunk), [byte]));
            quarters.rfold(0, |mask, hits| mask << 16 | u64::from(hits.to_bitmask()))
        })
    }

    /// The first byte from `start` on that is in `set`, or the length.
    #[inline(always)]
    pub fn find<const N: usize>(self, mut start: usize, set: [u8; N]) -> usize {
        while start < self.len() {
            match self.matches(start, set) {
                0 => start += 16,
                hits => return start + hits.trailing_zeros() as usize,
            }
        }
        self.len()
    }

    /// The end of the run of bytes from `start` on that `belongs` accepts. It must not accept zero.
    #[inline(always)]
    pub fn run_end(self, mut start: usize, belongs: impl Fn(u8x16) -> u8x16) -> usize {
        loop {
            let len = belongs(self.chunk(start)).to_bitmask().trailing_ones() as usize;
            start += len;
            if len < 16 {
                return start;
            }
        }
    }

    #[inline(always)]
    fn chunk(self, start: usize) -> u8x16 {
        u8x16::from_array(*self.bytes(start))
    }
}

#[inline(always)]
pub fn is_one_of<const N: usize>(chunk: u8x16, set: [u8; N]) -> u8x16 {
    set.iter().fold(u8x16::ZERO, |hits, &byte| hits | chunk.simd_eq(u8x16::splat(byte)))
}

#[inline(always)]
pub fn is_within(chunk: u8x16, first: u8, last: u8) -> u8x16 {
    let distance = chunk - u8x16::splat(first);
    distance.min(u8x16::splat(last - first)).simd_eq(distance)
}

/// The number that the decimal digits at the start of `bytes` make, and how many they are.
#[inline(always)]
pub fn leading_digits(bytes: [u8; 8]) -> (u32, usize) {
    let each = |byte: u8| u64::from_ne_bytes([byte; 8]);
    let values = u64::from_le_bytes(bytes) ^ each(b'0');
    let over_nine = (values.wrapping_add(each(0x80 - 10)) | values) & each(0x80);
    let len = over_nine.trailing_zeros() / 8;
    // With zeros in front there are eight. Neighbours then join into numbers of two, four and eight digits.
    let digits = values.unbounded_shl(64 - 8 * len);
    let twos = digits.wrapping_mul(10 << 8 | 1) >> 8 & 0x00ff_00ff_00ff_00ff;
    let fours = twos.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_ffff_0000_ffff;
    ((fours.wrapping_mul(10_000 << 32 | 1) >> 32) as u32, len as usize)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn leading_digits_agree_with_parsing() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let bytes = [(); 8].map(|()| if random.u8(..6) == 0 { random.u8(..) } else { random.u8(b'0'..=b'9') });
            let len = bytes.iter().take_while(|byte| byte.is_ascii_digit()).count();
            assert_eq!(leading_digits(bytes), (str::from_utf8(&bytes[..len]).unwrap().parse().unwrap_or(0), len));
        }
    }
}
