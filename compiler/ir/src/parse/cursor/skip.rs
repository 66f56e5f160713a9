//! Passes over text without reading it, minding only brackets, strings and comments.

use super::{CLASS, Cursor, WORD};
use crate::parse::{Result, fail};

impl Cursor<'_> {
    /// Skips a bracketed group without reading it.
    pub fn skip_group(&mut self) -> Result<()> {
        let (open, close) = match self.peek() {
            b'(' => (b'(', b')'),
            b'[' => (b'[', b']'),
            b'{' => (b'{', b'}'),
            b'<' => (b'<', b'>'),
            _ => return self.expected("an opening bracket"),
        };
        let (mut start, mut depth, mut open_quote) = (self.position + 1, 1u32, None);
        'chunks: while start < self.text.len() {
            let mut marks = self.text.matches(start, [open, close, b'"', b';']);
            while marks != 0 {
                let position = start + marks.trailing_zeros() as usize;
                marks &= marks - 1;
                match self.text.byte(position) {
                    b'"' => open_quote = open_quote.xor(Some(position)),
                    _ if open_quote.is_some() => {}
                    b';' => {
                        start = self.line_end(position);
                        continue 'chunks;
                    }
                    bracket if bracket == open => depth += 1,
                    _ if depth > 1 => depth -= 1,
                    _ => {
                        self.skip_to(position + 1);
                        return Ok(());
                    }
                }
            }
            start += 16;
        }
        open_quote.map(|quote| self.string_end(quote)).transpose()?;
        fail!(self.loc(), "the text ends before this `{}` is closed", char::from(open))
    }

    /// Skips one token, or one bracketed group.
    pub fn skip_item(&mut self) -> Result<()> {
        match self.peek() {
            b'(' | b'[' | b'{' | b'<' => self.skip_group(),
            b'"' => self.string().map(drop),
            b'%' | b'@' => self.any_name().map(drop),
            b'!' | b'#' | b'^' | b',' | b'=' | b'*' | b':' | b'|' | b'+' => {
                self.skip_to(self.position + 1);
                Ok(())
            }
            byte if CLASS[usize::from(byte)] == WORD => {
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
            position = self.text.find(position, [b'@', b'"', b';']);
            position = match self.text.byte(position) {
                0 => fail!(self.loc(), "the text ends before this function's name"),
                b'"' => self.string_end(position)?,
                b';' => self.line_end(position),
                _ => break,
            };
        }
        self.move_to(position);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scan::Text;

    #[test]
    fn strings_and_comments_hide_brackets_wherever_they_fall() {
        for gap in 0..40 {
            let gap = " ".repeat(gap);
            let text = format!("{{{gap}\"}};{gap}\" {{ ; \"}}{gap}\n }} \"{{\"{gap}}} rest");
            let buffer = &mut String::new();
            let mut cursor = Cursor::new(Text::new(&text, buffer));
            cursor.skip_group().unwrap();
            assert_eq!(cursor.word(), "rest", "{text}");
        }
    }
}
