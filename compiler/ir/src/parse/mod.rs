//! Reads LLVM's text.
//!
//! A first pass skims the text and notes where each thing is defined. The second reads the initialisers and
//! function bodies, and visits a type, alias, attribute group or metadata node only when they need it.

mod address;
mod attributes;
mod body;
mod buffer;
mod call;
mod composite;
mod constant;
mod cursor;
mod function;
mod global;
mod instruction;
mod intrinsic;
mod library_call;
mod literal;
mod machine;
mod masked;
mod memory;
mod metadata;
mod names;
mod outline;
mod printf;
mod symbols;
mod types;

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use self::body::Body;
use self::cursor::Cursor;
use self::metadata::DebugCache;
use self::outline::Outline;
use self::symbols::{Kind, Pending};
use crate::limits::{MAX_NESTING, MAX_TEXT_BYTES};
use crate::link::{Binding, Key, Linker, Owner, Strength};
use crate::scan::Text;
use crate::verify::Verifier;
use crate::{Error, Linkage, Loc, Module, Symbol};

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

/// Adds all that `text` defines. Its places count from `start`.
pub(crate) fn read_module(linker: Linker, text: &str, index: usize, start: Loc) -> std::result::Result<Linker, Error> {
    let buffer = &mut String::new();
    let text = Text::new(text, buffer);
    let mut parser = Parser::new(linker, text, Owner::Module(index), start);
    parser.whole_module().map_err(|error| Error { loc: parser.place(error.loc), ..*error })?;
    parser.module.lines.add_text(start, text);
    Ok(parser.finish())
}

/// Adds what `text` defines of the linker's imports, of which there must be some, and all that those use.
pub(crate) fn read_library(linker: Linker, text: &str, index: usize, name: &str) -> std::result::Result<Linker, Error> {
    let first_use = linker.bindings[&linker.imports[0]].first_use;
    let buffer = &mut String::new();
    let mut parser = Parser::new(linker, Text::new(text, buffer), Owner::Library(index), first_use);
    parser.wanted_part().map_err(|error| match parser.reading {
        Some(index) => {
            let symbol = &parser.outline.definitions[index].0.name;
            Error::new(parser.origin, format!("this needs `@{symbol}` from {name}, where {error}"))
        }
        None => Error::new(parser.origin, format!("{name}: {error}")),
    })?;
    Ok(parser.finish())
}

struct Parser<'a> {
    cursor: Cursor<'a>,
    outline: Outline<'a>,
    body: Body<'a>,
    debug: DebugCache<'a>,
    nesting: u32,
    /// Definitions are read again at each use. This keeps the total in proportion to the text.
    visited_bytes_left: u64,

    owner: Owner,
    /// Where a module starts among the others, or the first use of what a library is being read for.
    origin: Loc,
    pending: VecDeque<Pending>,
    /// The definition that was taken from `pending` last.
    reading: Option<usize>,

    // On loan from the linker.
    module: Module,
    bindings: FxHashMap<Key, Binding>,
    imports: Vec<Key>,
    has_calls: bool,
    instructions_left: usize,
    initialized_bytes_left: u64,
}

impl<'a> Parser<'a> {
    fn new(linker: Linker, text: Text<'a>, owner: Owner, origin: Loc) -> Self {
        let Linker { module, bindings, imports, has_calls, instructions_left, initialized_bytes_left } = linker;
        let dense_limit = text.len() as u32 / 8;
        Self {
            cursor: Cursor::new(text),
            outline: Outline::new(dense_limit),
            body: Body::new(),
            debug: DebugCache::new(dense_limit),
            nesting: 0,
            visited_bytes_left: (1 << 24) + 64 * text.len() as u64,
            owner,
            origin,
            pending: VecDeque::new(),
            reading: None,
            module,
            bindings,
            imports,
            has_calls,
            instructions_left,
            initialized_bytes_left,
        }
    }

    fn finish(self) -> Linker {
        let Self { module, bindings, imports, has_calls, instructions_left, initialized_bytes_left, .. } = self;
        Linker { module, bindings, imports, has_calls, instructions_left, initialized_bytes_left }
    }

    /// What the linked module knows a place in this text by.
    fn place(&self, loc: Loc) -> Loc {
        match self.owner {
            Owner::Module(_) => Loc(self.origin.0 + loc.0),
            Owner::Library(_) => self.origin,
        }
    }

    fn whole_module(&mut self) -> Result<()> {
        self.read_outline()?;
        self.read_module_flags()?;
        for index in 0..self.outline.definitions.len() {
            let (definition, _) = &self.outline.definitions[index];
            if definition.strength != Strength::Declared && !matches!(definition.kind, Kind::Alias(_)) {
                self.bind(index, definition.loc)?;
            }
        }
        // Variables come first, so that a call of `printf` finds its format.
        self.pending.make_contiguous().sort_by_key(|pending| matches!(pending.symbol, Symbol::Func(_)));
        self.read_pending()
    }

    fn wanted_part(&mut self) -> Result<()> {
        if self.cursor.text_len() > MAX_TEXT_BYTES {
            fail!(Loc(0), "the text is over the limit of {MAX_TEXT_BYTES} bytes");
        }
        self.read_outline()?;
        for index in 0..self.outline.definitions.len() {
            let (definition, _) = &self.outline.definitions[index];
            let is_offered = matches!(definition.strength, Strength::Weak | Strength::Strong)
                && !matches!(definition.kind, Kind::Alias(_));
            if is_offered
                && let Some(binding) = self.bindings.get(&(None, definition.name.as_ref().into()))
                && binding.strength == Strength::Declared
            {
                self.origin = binding.first_use;
                self.bind(index, definition.loc)?;
            }
        }
        self.read_pending()
    }

    fn read_pending(&mut self) -> Result<()> {
        let (mut verifier, is_library) = (Verifier::default(), matches!(self.owner, Owner::Library(_)));
        while let Some(Pending { definition, symbol, first_use }) = self.pending.pop_front() {
            self.reading = Some(definition);
            if is_library {
                self.origin = first_use;
            }
            match (symbol, &self.outline.definitions[definition].0.kind) {
                (Symbol::Func(id), Kind::Func(span)) => {
                    let mut func = self.function(span.clone(), &mut verifier)?;
                    if is_library || self.origin != Loc(0) {
                        func.relocate(|loc| self.place(loc));
                    }
                    if is_library && !func.is_kernel {
                        func.linkage = Linkage::Internal;
                    }
                    self.module.functions[id] = func;
                }
                (Symbol::Global(id), &Kind::Global(ref header, type_loc)) => {
                    let mut global = self.global(*header.clone(), type_loc)?;
                    global.loc = self.place(global.loc);
                    // The host may look for a variable that it can write.
                    if is_library && !global.externally_initialized {
                        global.linkage = Linkage::Internal;
                    }
                    self.module.globals[id] = global;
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
