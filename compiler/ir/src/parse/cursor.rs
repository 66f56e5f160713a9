//! A position in the text, and the tokens that can be taken from it.
//!
//! There is no token stream: the grammar asks for what it expects, which is mostly one comparison.
//! Between calls the cursor rests on a token's first byte, past all space and comments.

use std::borrow::Cow;
use std::fmt;

use super::{Result, fail};
use crate::Loc;

const WORD: u8 = 1;
const TRIVIA: u8 = 2;

static CLASS: [u8; 256] = {
    let (mut table, mut byte) = ([0; 256], 0);
    while byte < 128 {
        table[byte as usize] = match byte {
            b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'.' | b'$' | b'-' => WORD,
            b' ' | b'\t' | b'\n' | b'\r' | b';' => TRIVIA,
            _ => 0,
        };
        byte += 1;
    }
    table
};

/// The first wanted byte from `start` on, or the length. Shaped so that it compiles to vector compares.
#[inline(always)]
pub fn find(bytes: &[u8], mut start: usize, wanted: impl Fn(u8) -> bool) -> usize {
    while let Some(chunk) = bytes[start..].first_chunk::<16>() {
        let mut hits = [0; 16];
        for index in 0..16 {
            hits[index] = if wanted(chunk[index]) { u8::MAX } else { 0 };
        }
        let hits = u128::from_le_bytes(hits);
        if hits != 0 {
            return start + hits.trailing_zeros() as usize / 8;
        }
        start += 16;
    }
    bytes[start..].iter().position(|&byte| wanted(byte)).map_or(bytes.len(), |offset| start + offset)
}

/// A name without its sigil or quotes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Name<'a> {
    Number(u32),
    Text(&'a str),
}

impl fmt::Display for Name<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(out),
            Self::Text(text) => text.fmt(out),
        }
    }
}

/// Replaces `\\` and `\XX` by the bytes that they stand for.
pub fn unescape(text: &str) -> Cow<'_, [u8]> {
    let mut rest = text.as_bytes();
    if !rest.contains(&b'\\') {
        return Cow::Borrowed(rest);
    }
    let digit = |byte: u8| char::from(byte).to_digit(16).unwrap_or(0) as u8;
    let mut bytes = Vec::with_capacity(rest.len());
    loop {
        let (byte, len) = match *rest {
            [] => return Cow::Owned(bytes),
            [b'\\', b'\\', ..] => (b'\\', 2),
            [b'\\', high, low, ..] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() => {
                (digit(high) << 4 | digit(low), 3)
            }
            [byte, ..] => (byte, 1),
        };
        bytes.push(byte);
        rest = &rest[len..];
    }
}

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    text: &'a str,
    position: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut cursor = Self { text, position: 0 };
        cursor.skip_to(if text.starts_with('\u{feff}') { 3 } else { 0 });
        cursor
    }

    /// Another cursor, on a token whose place was noted earlier.
    pub fn at(self, loc: Loc) -> Self {
        Self { position: loc.0 as usize, ..self }
    }

    #[inline]
    pub fn loc(&self) -> Loc {
        Loc(self.position as u32)
    }

    pub fn text_len(&self) -> usize {
        self.text.len()
    }

    pub fn at_end(&self) -> bool {
        self.position >= self.text.len()
    }

    /// Zero at the end of the text.
    #[inline]
    pub fn peek(&self) -> u8 {
        self.byte(self.position)
    }

    #[inline]
    pub fn peek_second(&self) -> u8 {
        self.byte(self.position + 1)
    }

    #[inline]
    fn byte(&self, position: usize) -> u8 {
        self.text.as_bytes().get(position).copied().unwrap_or(0)
    }

    #[inline]
    fn is(&self, position: usize, class: u8) -> bool {
        CLASS[self.byte(position) as usize] == class
    }

    /// Moves to the first token at or after `position`.
    #[inline]
    fn skip_to(&mut self, position: usize) {
        self.position = position + usize::from(self.byte(position) == b' ');
        if self.is(self.position, TRIVIA) {
            self.skip_trivia();
        }
    }

    #[inline(never)]
    fn skip_trivia(&mut self) {
        let mut position = self.position;
        while self.is(position, TRIVIA) {
            position = if self.byte(position) == b';' { self.line_end(position) } else { position + 1 };
        }
        self.position = position;
    }

    fn line_end(&self, position: usize) -> usize {
        find(self.text.as_bytes(), position, |byte| (byte == b'\n') | (byte == b'\r'))
    }

    #[inline]
    fn word_end(&self, mut position: usize) -> usize {
        while self.is(position, WORD) {
            position += 1;
        }
        position
    }

    #[inline]
    pub fn eat(&mut self, punctuation: u8) -> bool {
        let found = self.peek() == punctuation;
        if found {
            self.skip_to(self.position + 1);
        }
        found
    }

    #[inline]
    pub fn expect(&mut self, punctuation: u8) -> Result<()> {
        if self.eat(punctuation) { Ok(()) } else { self.expected_token(char::from(punctuation)) }
    }

    /// The keyword or number at the cursor, which may be empty.
    #[inline]
    pub fn peek_word(&self) -> &'a str {
        &self.text[self.position..self.word_end(self.position)]
    }

    /// Moves past what [`Self::peek_word`] gave.
    #[inline]
    pub fn skip(&mut self, word: &str) {
        self.skip_to(self.position + word.len());
    }

    #[inline]
    pub fn word(&mut self) -> &'a str {
        let word = self.peek_word();
        self.skip(word);
        word
    }

    #[inline(always)]
    pub fn at_word(&self, word: &str) -> bool {
        let end = self.position + word.len();
        self.text.as_bytes().get(self.position..end) == Some(word.as_bytes()) && !self.is(end, WORD)
    }

    #[inline(always)]
    pub fn eat_word(&mut self, word: &str) -> bool {
        let found = self.at_word(word);
        if found {
            self.skip(word);
        }
        found
    }

    #[inline(always)]
    pub fn expect_word(&mut self, word: &str) -> Result<()> {
        if self.eat_word(word) { Ok(()) } else { self.expected_token(word) }
    }

    /// Takes a keyword if `meaning` knows it.
    #[inline]
    pub fn keyword<T>(&mut self, what: &str, meaning: impl FnOnce(&str) -> Option<T>) -> Result<T> {
        let word = self.peek_word();
        let Some(found) = meaning(word) else { return self.expected(what) };
        self.skip(word);
        Ok(found)
    }

    /// A decimal number that is a whole token, and its end.
    #[inline]
    fn digits(&self, start: usize) -> Option<(u64, usize)> {
        let (mut number, mut end) = (0u64, start);
        while self.byte(end).is_ascii_digit() {
            number = number.wrapping_mul(10).wrapping_add(u64::from(self.byte(end) - b'0'));
            end += 1;
        }
        ((1..20).contains(&(end - start)) && !self.is(end, WORD)).then_some((number, end))
    }

    /// Takes an unsigned number of up to 19 digits.
    #[inline]
    pub fn try_number(&mut self) -> Option<u64> {
        let (number, end) = self.digits(self.position)?;
        self.skip_to(end);
        Some(number)
    }

    #[inline]
    pub fn number(&mut self) -> Result<u64> {
        self.try_number().map_or_else(|| self.expected("a number"), Ok)
    }

    /// A number as far as `float` literals go: signs may stand in it.
    pub fn float_literal(&mut self) -> &'a str {
        let mut end = self.word_end(self.position);
        while self.byte(end) == b'+' {
            end = self.word_end(end + 1);
        }
        let literal = &self.text[self.position..end];
        self.skip_to(end);
        literal
    }

    /// The text between two quotes, still escaped.
    pub fn string(&mut self) -> Result<&'a str> {
        if self.peek() != b'"' {
            return self.expected("a string");
        }
        let end = self.string_end(self.position)?;
        let text = &self.text[self.position + 1..end - 1];
        self.skip_to(end);
        Ok(text)
    }

    fn string_end(&self, start: usize) -> Result<usize> {
        let quote = find(self.text.as_bytes(), start + 1, |byte| byte == b'"');
        if quote == self.text.len() {
            fail!(Loc(start as u32), "this string is never closed");
        }
        Ok(quote + 1)
    }

    /// A name that begins with `sigil`.
    #[inline]
    pub fn name(&mut self, sigil: u8) -> Result<Name<'a>> {
        if self.peek() != sigil {
            return self.expected_token(char::from(sigil));
        }
        self.position += 1;
        self.bare_name()
    }

    #[inline]
    fn bare_name(&mut self) -> Result<Name<'a>> {
        if let Some((number, end)) = self.digits(self.position)
            && number < u32::MAX.into()
        {
            self.skip_to(end);
            return Ok(Name::Number(number as u32));
        }
        self.text_name().map(Name::Text)
    }

    fn text_name(&mut self) -> Result<&'a str> {
        match self.peek() {
            b'"' => self.string(),
            _ if self.is(self.position, WORD) => Ok(self.word()),
            _ => self.expected("a name"),
        }
    }

    pub fn at_label(&self) -> bool {
        match self.peek() {
            b'"' => self.string_end(self.position).is_ok_and(|end| self.byte(end) == b':'),
            _ => self.byte(self.word_end(self.position)) == b':',
        }
    }

    pub fn label(&mut self) -> Result<Name<'a>> {
        let name = self.bare_name()?;
        self.expect(b':')?;
        Ok(name)
    }

    /// Takes a comma, unless it introduces attached metadata.
    #[inline]
    pub fn eat_list_comma(&mut self) -> bool {
        let mut ahead = *self;
        let found = ahead.eat(b',') && ahead.peek() != b'!';
        if found {
            *self = ahead;
        }
        found
    }

    /// For loops over a bracketed list: whether another item follows, after taking the comma or `close`.
    #[inline]
    pub fn more_items(&mut self, is_first: bool, close: u8) -> Result<bool> {
        if self.eat(close) {
            return Ok(false);
        }
        if !is_first && !self.eat(b',') {
            return self.expected(&format!("`,` or `{}`", char::from(close)));
        }
        Ok(true)
    }

    /// Skips a bracketed group without reading it.
    pub fn skip_group(&mut self) -> Result<()> {
        let (open, close) = match self.peek() {
            b'(' => (b'(', b')'),
            b'[' => (b'[', b']'),
            b'{' => (b'{', b'}'),
            b'<' => (b'<', b'>'),
            _ => return self.expected("an opening bracket"),
        };
        let (bytes, mut position, mut depth) = (self.text.as_bytes(), self.position + 1, 1u32);
        while depth > 0 {
            position = find(bytes, position, |byte| (byte == open) | (byte == close) | (byte == b'"') | (byte == b';'));
            position = match bytes.get(position) {
                None => fail!(self.loc(), "the text ends before this `{}` is closed", char::from(open)),
                Some(b'"') => self.string_end(position)?,
                Some(b';') => self.line_end(position),
                Some(&bracket) => {
                    depth = if bracket == open { depth + 1 } else { depth - 1 };
                    position + 1
                }
            };
        }
        self.skip_to(position);
        Ok(())
    }

    /// Skips one token, or one bracketed group.
    pub fn skip_item(&mut self) -> Result<()> {
        match self.peek() {
            b'(' | b'[' | b'{' | b'<' => self.skip_group(),
            b'"' => self.string().map(drop),
            b'%' | b'@' => self.name(self.peek()).map(drop),
            b'!' | b'#' | b'^' | b',' | b'=' | b'*' | b':' | b'|' | b'+' => {
                self.skip_to(self.position + 1);
                Ok(())
            }
            _ if self.is(self.position, WORD) => {
                self.word();
                Ok(())
            }
            _ => self.expected("more"),
        }
    }

    /// Skips to the next `@` outside strings and comments.
    pub fn skip_to_symbol(&mut self) -> Result<()> {
        let mut position = self.position;
        loop {
            position = find(self.text.as_bytes(), position, |byte| (byte == b'@') | (byte == b'"') | (byte == b';'));
            position = match self.text.as_bytes().get(position) {
                None => fail!(self.loc(), "the text ends before this function's name"),
                Some(b'"') => self.string_end(position)?,
                Some(b';') => self.line_end(position),
                Some(_) => break,
            };
        }
        self.position = position;
        Ok(())
    }

    /// The token at the cursor, for a message.
    pub fn token(&self) -> &'a str {
        let rest = &self.text[self.position..];
        let first = rest.chars().next().map_or(0, char::len_utf8);
        let end = match rest.as_bytes() {
            [b'%' | b'@', b'"', ..] => self.string_end(self.position + 1).unwrap_or(self.position + 1),
            [b'%' | b'@' | b'!' | b'#', ..] => self.word_end(self.position + 1),
            _ => self.word_end(self.position).max(self.position + first),
        };
        &self.text[self.position..end]
    }

    #[cold]
    pub fn expected<T>(&self, what: &str) -> Result<T> {
        match self.token() {
            "" => fail!(self.loc(), "expected {what}, but the text ends here"),
            token if token.starts_with(char::is_control) => fail!(self.loc(), "expected {what}, found {token:?}"),
            token => fail!(self.loc(), "expected {what}, found `{token}`"),
        }
    }

    #[cold]
    fn expected_token<T>(&self, token: impl fmt::Display) -> Result<T> {
        self.expected(&format!("`{token}`"))
    }
}
