//! Reads LLVM's text.
//!
//! A first pass skims the text and notes where each thing is defined. The second reads the initialisers and
//! function bodies, and visits a type, alias, attribute group or metadata node only when they need it.

mod address;
mod attributes;
mod body;
mod call;
mod constant;
mod cursor;
mod function;
mod global;
mod instruction;
mod intrinsic;
mod literal;
mod memory;
mod metadata;
mod names;
mod outline;
mod types;

use self::body::Body;
use self::cursor::{Cursor, find};
use self::metadata::DebugCache;
use self::outline::Outline;
use crate::limits::{MAX_INITIALIZED_BYTES, MAX_INSTRUCTIONS, MAX_NESTING, MAX_TEXT_BYTES};
use crate::verify::{Verifier, verify_calls};
use crate::{Error, Loc, Module};

/// Boxed, so that the results of the small functions that make up the parser stay small.
type Result<T> = std::result::Result<T, Box<Error>>;

macro_rules! fail {
    ($loc:expr, $($message:tt)*) => {
        return Err($crate::parse::error($loc, format_args!($($message)*)))
    };
}
use fail;

#[cold]
#[inline(never)]
fn error(loc: Loc, message: std::fmt::Arguments<'_>) -> Box<Error> {
    Box::new(Error::new(loc, message.to_string()))
}

/// Reads and verifies a module.
///
/// The result holds the functions that the text defines, with their blocks in the text's order.
/// Blocks that nothing reaches are left empty.
pub fn parse(text: &str) -> std::result::Result<Module, Error> {
    read_module(text).map_err(|error| shorten(*error))
}

/// Messages quote names and types, which can be of any length.
fn shorten(error: Error) -> Error {
    const KEPT: usize = 200;
    let message = &*error.message;
    if message.len() <= 3 * KEPT {
        return error;
    }
    let (head, tail) = (message.floor_char_boundary(KEPT), message.ceil_char_boundary(message.len() - KEPT));
    Error::new(error.loc, format!("{}…{}", &message[..head], &message[tail..]))
}

fn read_module(text: &str) -> Result<Module> {
    if text.len() > MAX_TEXT_BYTES {
        fail!(Loc(0), "the text has {} bytes, over the limit of {MAX_TEXT_BYTES}", text.len());
    }
    let mut parser = Parser::new(text);
    parser.read_outline()?;
    parser.read_module_flags()?;
    parser.read_globals()?;
    let mut verifier = Verifier::default();
    parser.module.functions.reserve(parser.outline.functions.len());
    for span in std::mem::take(&mut parser.outline.functions) {
        let func = parser.function(span, &mut verifier)?;
        parser.module.functions.push(func);
    }
    if parser.has_calls {
        verify_calls(&parser.module)?;
    }
    parser.module.line_starts = line_starts(text.as_bytes());
    Ok(parser.module)
}

fn line_starts(bytes: &[u8]) -> Vec<Loc> {
    let mut starts = Vec::with_capacity(bytes.len() / 40 + 1);
    let mut start = 0;
    while start <= bytes.len() {
        starts.push(Loc(start as u32));
        start = find(bytes, start, |byte| byte == b'\n') + 1;
    }
    starts
}

struct Parser<'a> {
    cursor: Cursor<'a>,
    module: Module,
    outline: Outline<'a>,
    body: Body<'a>,
    debug: DebugCache<'a>,
    nesting: u32,
    has_calls: bool,
    instructions_left: usize,
    initialized_bytes_left: u64,
    /// Definitions are read again at each use. This keeps the total in proportion to the text.
    visited_bytes_left: u64,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str) -> Self {
        let dense_limit = text.len() as u32 / 8;
        Self {
            cursor: Cursor::new(text),
            module: Module::default(),
            outline: Outline::new(dense_limit),
            body: Body::new(),
            debug: DebugCache::new(dense_limit),
            nesting: 0,
            has_calls: false,
            instructions_left: MAX_INSTRUCTIONS,
            initialized_bytes_left: MAX_INITIALIZED_BYTES,
            visited_bytes_left: (1 << 24) + 64 * text.len() as u64,
        }
    }

    /// Runs `read` one level deeper. All recursion passes through here.
    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.nesting == MAX_NESTING {
            fail!(self.cursor.loc(), "this is nested deeper than the limit of {MAX_NESTING} levels");
        }
        self.nesting += 1;
        let result = read(self);
        self.nesting -= 1;
        result
    }

    /// Runs `read` at another place in the text, and comes back.
    fn visit<T>(&mut self, loc: Loc, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let here = self.cursor;
        self.cursor = here.at(loc);
        let result = self.nested(read)?;
        let Some(left) = self.visited_bytes_left.checked_sub((self.cursor.loc().0 - loc.0).into()) else {
            fail!(here.loc(), "aliases, attributes and metadata expand beyond the limit of 64 times the text");
        };
        (self.cursor, self.visited_bytes_left) = (here, left);
        Ok(result)
    }
}
