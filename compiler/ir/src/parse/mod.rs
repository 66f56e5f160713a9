//! Reads LLVM's text.
//!
//! A first pass skims the text and notes where each thing is defined. The second reads the initialisers and
//! function bodies, and visits a type, alias, attribute group or metadata node only when they need it.

mod attributes;
mod call;
mod constant;
mod cursor;
mod float;
mod function;
mod global;
mod instruction;
mod literal;
mod locals;
mod memory;
mod metadata;
mod names;
mod outline;
mod symbols;
mod types;

use self::cursor::Cursor;
use self::locals::Locals;
use self::metadata::DebugCache;
use self::outline::Outline;
use self::symbols::Kind;
use crate::build::{ModuleBuilder, Strength};
use crate::error::{Result, fail};
use crate::limits::{MAX_NESTING, MAX_TEXT_BYTES};
use crate::scan::Text;
use crate::{Error, Loc, Symbol, Type};

/// Adds all that `text` defines. Its places are byte offsets.
pub fn read_text(text: &str, ir: &mut ModuleBuilder) -> Result<(), Error> {
    ir.add_module(text.len(), |ir| {
        let buffer = &mut String::new();
        let text = checked(text, buffer)?;
        ir.module.lines.set_text(text);
        Parser::new(text, ir).whole_module()
    })
}

/// Adds what `text` defines of `wanted`, and all that those use.
pub(crate) fn read_part(text: &str, wanted: &[Box<str>], ir: &mut ModuleBuilder) -> Result<()> {
    Parser::new(checked(text, &mut String::new())?, ir).wanted_part(wanted)
}

fn checked<'a>(text: &str, buffer: &'a mut String) -> Result<Text<'a>> {
    if text.len() > MAX_TEXT_BYTES {
        fail!(Loc(0), "the text has {} bytes, over the limit of {MAX_TEXT_BYTES}", text.len());
    }
    Ok(Text::new(text, buffer))
}

struct Parser<'a> {
    ir: &'a mut ModuleBuilder,
    cursor: Cursor<'a>,
    outline: Outline<'a>,
    locals: Locals<'a>,
    debug: DebugCache<'a>,
    /// Types as they were written, the latest first.
    recent_vectors: [Option<(&'a str, Type)>; 4],
    nesting: u32,
    /// Definitions are read again at each use. This keeps the total in proportion to the text.
    visited_bytes_left: u64,
}

impl<'a> Parser<'a> {
    fn new(text: Text<'a>, ir: &'a mut ModuleBuilder) -> Self {
        let dense_limit = text.len() as u32 / 8;
        Self {
            ir,
            cursor: Cursor::new(text),
            outline: Outline::new(dense_limit),
            locals: Locals::default(),
            debug: DebugCache::new(dense_limit),
            recent_vectors: [None; _],
            nesting: 0,
            visited_bytes_left: (1 << 24) + 64 * text.len() as u64,
        }
    }

    fn whole_module(&mut self) -> Result<()> {
        self.read_outline()?;
        let flags = self.tuple(self.outline.module_flags)?;
        self.ir.set_module_flags(&flags, self.outline.module_flags.unwrap_or_default())?;
        for index in 0..self.outline.definitions.len() {
            let (definition, _) = &self.outline.definitions[index];
            if !definition.strength.is_declared() && !matches!(definition.kind, Kind::Alias(_)) {
                self.bind(index, definition.loc)?;
            }
        }
        self.read_definitions()
    }

    fn wanted_part(&mut self, wanted: &[Box<str>]) -> Result<()> {
        self.read_outline()?;
        for name in wanted {
            let Some(&index) = self.outline.symbols.get(&**name) else { continue };
            let (definition, _) = &self.outline.definitions[index];
            if matches!(definition.strength, Strength::Weak | Strength::Strong)
                && !matches!(definition.kind, Kind::Alias(_))
            {
                self.bind(index, definition.loc)?;
            }
        }
        self.read_definitions()
    }

    fn read_definitions(&mut self) -> Result<()> {
        while let Some((index, symbol)) = self.ir.next_definition() {
            match (symbol, &self.outline.definitions[index].0.kind) {
                (Symbol::Func(id), Kind::Func(span)) => self.function(id, span.clone())?,
                (Symbol::Global(id), &Kind::Global(ref header, type_loc)) => {
                    self.global(id, *header.clone(), type_loc)?
                }
                _ => unreachable!("binding has checked the kind"),
            }
        }
        Ok(())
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
