//! A position in the text, and the tokens that can be taken from it.
//!
//! There is no token stream: the grammar asks for what it expects, which is mostly one comparison.
//! Between calls the cursor rests on a token's first byte, past all space and comments.

mod skip;

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use wide::u8x16;

use super::{Result, fail};
use crate::Loc;
use crate::scan::{Text, Window, is_one_of, is_within, leading_digits};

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
    text: Text<'a>,
    position: usize,
    /// The byte there, or zero at the end.
    next: u8,
}

impl<'a> Cursor<'a> {
    pub fn new(text: Text<'a>) -> Self {
        let mut cursor = Self { text, position: 0, next: 0 };
        cursor.skip_to(if text.has_at(0, "\u{feff}") { 3 } else { 0 });
        cursor
    }

    /// Another cursor, on a token whose place was noted earlier.
    pub fn at(self, loc: Loc) -> Self {
        Self { position: loc.0 as usize, next: self.text.byte(loc.0 as usize), ..self }
    }

    #[inline]
    pub fn loc(&self) -> Loc {
        Loc(self.position as u32)
    }

    pub fn at_end(&self) -> bool {
        self.position >= self.text.len()
    }

    /// Zero at the end of the text.
    #[inline]
    pub fn peek(&self) -> u8 {
        self.next
    }

    #[inline]
    pub fn peek_second(&self) -> u8 {
        self.text.byte(self.position + 1)
    }

    /// Moves to the first token at or after `position`.
    #[inline(always)]
    fn skip_to(&mut self, position: usize) {
        self.position = position;
        self.pass(self.window(), 0);
    }

    #[inline(always)]
    fn window(&self) -> &'a Window {
        self.text.bytes(self.position)
    }

    /// The same for the place `len` bytes into the present `window`.
    #[inline(always)]
    fn pass(&mut self, window: &Window, len: usize) {
        (self.position, self.next) = match window[len] {
            b' ' => (self.position + len + 1, window[len + 1]),
            next => (self.position + len, next),
        };
        if CLASS[usize::from(self.next)] == TRIVIA {
            self.skip_line_break();
        }
    }

    #[inline]
    fn move_to(&mut self, position: usize) {
        (self.position, self.next) = (position, self.text.byte(position));
    }

    /// Most often it is followed by the indent of another instruction.
    #[inline(never)]
    fn skip_line_break(&mut self) {
        match *self.text.bytes(self.position) {
            [b'\n', b' ', b' ', next] if CLASS[usize::from(next)] != TRIVIA => {
                (self.position, self.next) = (self.position + 3, next);
            }
            _ => self.skip_trivia(),
        }
    }

    #[inline(never)]
    fn skip_trivia(&mut self) {
        loop {
            self.move_to(self.text.run_end(self.position, |chunk| is_one_of(chunk, *b" \t\n\r")));
            if self.next != b';' {
                return;
            }
            self.position = self.line_end(self.position);
        }
    }

    fn line_end(&self, position: usize) -> usize {
        self.text.find(position, *b"\n\r")
    }

    #[inline]
    fn word_end(&self, position: usize) -> usize {
        self.text.run_end(position, |chunk| {
            let letters = is_within(chunk | u8x16::splat(b'a' - b'A'), b'a', b'z');
            letters | is_within(chunk, b'0', b'9') | is_one_of(chunk, *b"_.$-")
        })
    }

    #[inline(always)]
    pub fn eat(&mut self, punctuation: u8) -> bool {
        let found = self.peek() == punctuation;
        if found {
            self.pass(self.window(), 1);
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
        self.text.slice(self.position, self.word_end(self.position))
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
        self.window().starts_with(word.as_bytes()) && CLASS[usize::from(self.window()[word.len()])] != WORD
    }

    #[inline(always)]
    pub fn eat_word(&mut self, word: &str) -> bool {
        let found = self.at_word(word);
        if found {
            self.pass(self.window(), word.len());
        }
        found
    }

    #[inline(always)]
    pub fn expect_word(&mut self, word: &str) -> Result<()> {
        if self.eat_word(word) { Ok(()) } else { self.expected_token(word) }
    }

    /// The text from `start` up to here.
    pub fn since(&self, start: Loc) -> &'a str {
        self.text.slice(start.0 as usize, self.position)
    }

    /// Takes `text`, which must end a token, if it comes next.
    #[inline]
    pub fn eat_text(&mut self, text: &str) -> bool {
        let found = self.text.has_at(self.position, text);
        if found {
            self.skip(text);
        }
        found
    }

    /// Takes a keyword if `meaning` knows it.
    #[inline]
    pub fn keyword<T>(&mut self, what: &str, meaning: impl FnOnce(&str) -> Option<T>) -> Result<T> {
        let word = self.peek_word();
        let Some(found) = meaning(word) else { return self.expected(what) };
        self.skip(word);
        Ok(found)
    }

    /// Takes a number of up to seven digits that starts `start` bytes on, and is the rest of its token.
    #[inline(always)]
    fn short_number(&mut self, start: usize) -> Option<u32> {
        let window = self.window();
        let (number, len) = leading_digits(*window[start..].first_chunk()?);
        ((1..8).contains(&len) && CLASS[usize::from(window[start + len])] != WORD).then(|| {
            self.pass(window, start + len);
            number
        })
    }

    /// The same for up to 19 digits, if `T` can hold them.
    #[inline(never)]
    fn long_number<T: FromStr>(&mut self, start: usize) -> Option<T> {
        let (start, end) = (self.position + start, self.word_end(self.position + start));
        self.text.slice(start, end).parse().ok().filter(|_| end - start < 20).inspect(|_| self.skip_to(end))
    }

    /// Takes an unsigned number of up to 19 digits.
    #[inline]
    pub fn try_number(&mut self) -> Option<u64> {
        self.short_number(0).map(u64::from).or_else(|| self.long_number(0))
    }

    #[inline]
    pub fn number(&mut self) -> Result<u64> {
        self.try_number().map_or_else(|| self.expected("a number"), Ok)
    }

    /// A number as far as `float` literals go: signs may stand in it.
    pub fn float_literal(&mut self) -> &'a str {
        let mut end = self.word_end(self.position);
        while self.text.byte(end) == b'+' {
            end = self.word_end(end + 1);
        }
        let literal = self.text.slice(self.position, end);
        self.skip_to(end);
        literal
    }

    /// The text between two quotes, still escaped.
    pub fn string(&mut self) -> Result<&'a str> {
        if self.peek() != b'"' {
            return self.expected("a string");
        }
        let end = self.string_end(self.position)?;
        let text = self.text.slice(self.position + 1, end - 1);
        self.skip_to(end);
        Ok(text)
    }

    fn string_end(&self, start: usize) -> Result<usize> {
        let quote = self.text.find(start + 1, [b'"']);
        if quote == self.text.len() {
            fail!(Loc(start as u32), "this string is never closed");
        }
        Ok(quote + 1)
    }

    /// A name that begins with `sigil`.
    pub fn name(&mut self, sigil: u8) -> Result<Name<'a>> {
        if self.peek() != sigil {
            return self.expected_token(char::from(sigil));
        }
        self.any_name()
    }

    /// The name whose sigil is at the cursor.
    #[inline(always)]
    pub fn any_name(&mut self) -> Result<Name<'a>> {
        self.name_at(1)
    }

    #[inline(always)]
    fn name_at(&mut self, start: usize) -> Result<Name<'a>> {
        if self.window()[start].is_ascii_digit()
            && let Some(number) = self.short_number(start).or_else(|| self.long_number(start))
        {
            return Ok(Name::Number(number));
        }
        self.text_name(start).map(Name::Text)
    }

    #[inline(never)]
    fn text_name(&mut self, start: usize) -> Result<&'a str> {
        self.move_to(self.position + start);
        match self.peek() {
            b'"' => self.string(),
            byte if CLASS[usize::from(byte)] == WORD => Ok(self.word()),
            _ => self.expected("a name"),
        }
    }

    pub fn at_label(&self) -> bool {
        match self.peek() {
            b'"' => self.string_end(self.position).is_ok_and(|end| self.text.byte(end) == b':'),
            _ => self.text.byte(self.word_end(self.position)) == b':',
        }
    }

    pub fn label(&mut self) -> Result<Name<'a>> {
        let name = self.name_at(0)?;
        self.expect(b':')?;
        Ok(name)
    }

    /// Takes a comma, unless it introduces attached metadata.
    #[inline]
    pub fn eat_list_comma(&mut self) -> bool {
        let (comma, found) = (self.position, self.eat(b','));
        if found && self.peek() == b'!' {
            self.move_to(comma);
            return false;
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

    /// The token at the cursor, for a message.
    pub fn token(&self) -> &'a str {
        let rest = self.text.slice(self.position, self.text.len());
        let first = rest.chars().next().map_or(0, char::len_utf8);
        let end = match rest.as_bytes() {
            [b'%' | b'@', b'"', ..] => self.string_end(self.position + 1).unwrap_or(self.position + 1),
            [b'%' | b'@' | b'!' | b'#', ..] => self.word_end(self.position + 1),
            _ => self.word_end(self.position).max(self.position + first),
        };
        self.text.slice(self.position, end)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_and_the_wide_search_agree_on_every_character() {
        for character in ('\0'..='\u{ff}').chain(['€']) {
            let buffer = &mut String::new();
            let cursor = Cursor::new(Text::new(&format!("x{character}"), buffer));
            assert_eq!(cursor.peek_word().len() > 1, CLASS[cursor.text.byte(1) as usize] == WORD, "{character:?}");
        }
    }
}
