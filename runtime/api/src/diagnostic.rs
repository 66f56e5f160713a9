//! Compile errors, with their place in the source.

use std::fmt;
use std::path::PathBuf;

/// Why IR was refused. It displays as a compiler's message, with the line of source.
///
/// ```
/// # use wavejit_api::*;
/// # let device = Device::open("sim")?;
/// let Err(Error::Compile(error)) = device.compile("define amdgpu_kernel void @k() {\n  return\n}") else { panic!() };
/// assert_eq!((error.line, error.column), (2, 3));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CompileError {
    /// The cause, without the place.
    pub message: String,
    /// The compiler sees only text, so this is for a caller that knows the file to fill in.
    pub file: Option<PathBuf>,
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
    /// The line's text before the column and from it on, cut short if long.
    excerpt: [String; 2],
}

impl CompileError {
    /// An error at the byte `offset` of `source`.
    pub(crate) fn new(source: &str, offset: usize, message: &str) -> Box<Self> {
        const CONTEXT: usize = 80;
        const LONGEST_MESSAGE: usize = 1000;
        let (before, after) = source.split_at(source.floor_char_boundary(offset));
        let head = before.rsplit('\n').next().unwrap_or_default().trim_start_matches('\u{feff}');
        let tail = after.lines().next().unwrap_or_default();
        let head_start = head.floor_char_boundary(head.len().saturating_sub(CONTEXT));
        let cut = if head_start > 0 { "…" } else { "" };
        Box::new(Self {
            message: printable(message, LONGEST_MESSAGE),
            file: None,
            line: before.matches('\n').count() + 1,
            column: head.chars().count() + 1,
            excerpt: [cut.to_owned() + &printable(&head[head_start..], usize::MAX), printable(tail, CONTEXT)],
        })
    }
}

/// At most `limit` characters of `text`, with none that a terminal would act on.
fn printable(text: &str, limit: usize) -> String {
    let mut characters = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let shown: String = characters.by_ref().take(limit).collect();
    if characters.next().is_some() { shown + "…" } else { shown }
}

impl fmt::Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { message, file, line, column, excerpt: [head, tail] } = self;
        let file = file.as_ref().map_or("<source>".into(), |file| printable(&file.to_string_lossy(), usize::MAX));
        let (margin, indent) = (" ".repeat(line.to_string().len()), " ".repeat(head.chars().count()));
        writeln!(f, "{message}")?;
        writeln!(f, "{margin}--> {file}:{line}:{column}")?;
        writeln!(f, "{margin} |")?;
        writeln!(f, "{line} | {head}{tail}")?;
        write!(f, "{margin} | {indent}^")
    }
}

impl std::error::Error for CompileError {}
