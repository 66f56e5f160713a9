//! The first pass: finds every top-level definition, reading as little of it as possible.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::cursor::{Name, unescape};
use super::names::Names;
use super::symbols::{Definition, Kind};
use super::types::NamedType;
use super::{Parser, Result, fail};
use crate::build::Strength;
use crate::{Loc, Symbol};

pub struct Outline<'a> {
    /// In the text's order, each with its symbol once it is bound.
    pub definitions: Vec<(Definition<'a>, Option<Symbol>)>,
    /// Indices into `definitions`.
    pub symbols: FxHashMap<Cow<'a, str>, usize>,
    pub types: Names<'a, NamedType>,
    pub attribute_groups: Names<'a, Loc>,
    pub metadata: Names<'a, Loc>,
    pub module_flags: Option<Loc>,
}

impl Outline<'_> {
    pub fn new(dense_limit: u32) -> Self {
        Self {
            definitions: Vec::new(),
            symbols: FxHashMap::default(),
            types: Names::new(dense_limit),
            attribute_groups: Names::new(dense_limit),
            metadata: Names::new(dense_limit),
            module_flags: None,
        }
    }
}

impl<'a> Parser<'a> {
    pub(super) fn read_outline(&mut self) -> Result<()> {
        while !self.cursor.at_end() {
            match self.cursor.peek() {
                b'!' => self.outline_metadata()?,
                b'@' => self.outline_global()?,
                b'%' => self.outline_type()?,
                b'$' | b'^' => self.skip_comdat_or_summary()?,
                _ => self.outline_keyword()?,
            }
        }
        Ok(())
    }

    fn outline_keyword(&mut self) -> Result<()> {
        let start = self.cursor.loc();
        match self.cursor.word() {
            "define" => self.outline_function(),
            "declare" => self.outline_declaration(),
            "attributes" => {
                let name = self.cursor.name(b'#')?;
                self.cursor.expect(b'=')?;
                *self.outline.attribute_groups.slot(name) = Some(self.cursor.loc());
                self.cursor.skip_group()
            }
            "target" if self.cursor.eat_word("triple") => self.triple(),
            "target" | "source_filename" => {
                self.cursor.eat_word("datalayout");
                self.cursor.expect(b'=')?;
                self.cursor.string().map(drop)
            }
            "module" => {
                self.cursor.expect_word("asm")?;
                if self.cursor.peek() == b'(' {
                    self.cursor.skip_group()?;
                }
                if !self.cursor.string()?.is_empty() {
                    fail!(start, "module-level inline assembly is not supported");
                }
                Ok(())
            }
            _ => self.cursor.at(start).expected("LLVM IR: a function, a global variable, a type or metadata"),
        }
    }

    fn triple(&mut self) -> Result<()> {
        self.cursor.expect(b'=')?;
        let loc = self.cursor.loc();
        self.ir.set_triple(self.cursor.string()?, loc)
    }

    /// A symbol's name as the code object will hold it.
    pub(super) fn symbol_name(&mut self) -> Result<Cow<'a, str>> {
        let (loc, is_quoted) = (self.cursor.loc(), self.cursor.peek_second() == b'"');
        Ok(match self.cursor.name(b'@')? {
            Name::Number(number) => format!("__unnamed_{number}").into(),
            Name::Text(text) if !is_quoted => text.into(),
            Name::Text(text) => match String::from_utf8(unescape(text).into_owned()) {
                Ok(name) if !name.is_empty() && !name.contains('\0') => name.into(),
                _ => fail!(loc, "a symbol's name must be UTF-8, not empty, and free of zero bytes"),
            },
        })
    }

    fn outline_function(&mut self) -> Result<()> {
        let (start, strength) = (self.cursor.loc(), Strength::of(self.cursor.peek_word()));
        self.cursor.skip_to_symbol()?;
        let loc = self.cursor.loc();
        let name = self.symbol_name()?;
        while self.cursor.peek() != b'{' {
            match self.cursor.peek() {
                b'!' => self.skip_metadata()?,
                0 | b'}' => return self.cursor.expected("a function's body"),
                _ => self.cursor.skip_item()?,
            }
        }
        self.cursor.skip_group()?;
        self.define_symbol(Definition { name, loc, strength, kind: Kind::Func(start..self.cursor.loc()) })
    }

    /// A call states the whole signature, so the name is all that matters.
    fn outline_declaration(&mut self) -> Result<()> {
        while self.cursor.peek() == b'!' {
            self.skip_metadata()?;
        }
        let strength = Strength::of_declared(self.cursor.at_word("extern_weak"));
        self.cursor.skip_to_symbol()?;
        let loc = self.cursor.loc();
        let name = self.symbol_name()?;
        if !name.starts_with("llvm.") {
            self.define_symbol(Definition { name, loc, strength, kind: Kind::Func(loc..loc) })?;
        }
        self.cursor.skip_group()?;
        while !self.at_definition() {
            self.cursor.skip_item()?;
        }
        Ok(())
    }

    fn at_definition(&self) -> bool {
        matches!(self.cursor.peek(), 0 | b'@' | b'%' | b'!' | b'$' | b'^')
            || matches!(
                self.cursor.peek_word(),
                "define" | "declare" | "attributes" | "target" | "source_filename" | "module"
            )
    }

    fn outline_type(&mut self) -> Result<()> {
        let loc = self.cursor.loc();
        let name = self.cursor.name(b'%')?;
        self.cursor.expect(b'=')?;
        self.cursor.expect_word("type")?;
        if self.outline.types.slot(name).replace(NamedType::Unread(self.cursor.loc())).is_some() {
            fail!(loc, "the type `%{name}` is defined twice");
        }
        self.skip_type()
    }

    fn outline_metadata(&mut self) -> Result<()> {
        let name = self.cursor.name(b'!')?;
        self.cursor.expect(b'=')?;
        self.cursor.eat_word("distinct");
        match name {
            Name::Text("llvm.module.flags") => self.outline.module_flags = Some(self.cursor.loc()),
            Name::Text(_) => {}
            Name::Number(_) => *self.outline.metadata.slot(name) = Some(self.cursor.loc()),
        }
        self.skip_metadata()
    }

    fn skip_comdat_or_summary(&mut self) -> Result<()> {
        while !self.cursor.eat(b'=') {
            self.cursor.skip_item()?;
        }
        self.cursor.word();
        self.cursor.eat(b':');
        self.cursor.skip_item()
    }
}
