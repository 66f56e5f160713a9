//! Binds the names of one text to the functions and variables of the linked module.

use std::borrow::Cow;
use std::ops::Range;

use super::{Parser, Result, fail};
use crate::link::{Binding, Owner, Strength};
use crate::{AddrSpace, Function, Global, Loc, Op, Symbol, Type, Value};

/// What the text says of one name.
pub struct Definition<'a> {
    pub name: Cow<'a, str>,
    pub loc: Loc,
    pub strength: Strength,
    pub kind: Kind,
}

pub enum Kind {
    /// Its text, from after `define`.
    Func(Range<Loc>),
    /// All that precedes its type, and where that stands.
    Global(Box<Global>, Loc),
    /// Where the aliased constant stands.
    Alias(Loc),
}

/// A definition that is to be read.
#[derive(Clone, Copy)]
pub struct Pending {
    pub definition: usize,
    pub symbol: Symbol,
    pub first_use: Loc,
}

impl Definition<'_> {
    pub fn declared_function(name: Cow<'_, str>, loc: Loc) -> Definition<'_> {
        Definition { name, loc, strength: Strength::Declared, kind: Kind::Func(loc..loc) }
    }
}

/// How strong a definition with this linkage is, if `word` is a linkage that weakens or hides it.
pub fn strength_of(word: &str) -> Option<Strength> {
    match word {
        "internal" | "private" => Some(Strength::Local),
        "linkonce" | "linkonce_odr" | "weak" | "weak_odr" | "common" | "available_externally" => Some(Strength::Weak),
        _ => None,
    }
}

/// Whether a definition with this linkage may be dropped when unused.
pub fn is_internal_linkage(word: &str) -> bool {
    matches!(word, "internal" | "private" | "linkonce" | "linkonce_odr" | "available_externally")
}

impl<'a> Parser<'a> {
    pub(super) fn define_symbol(&mut self, definition: Definition<'a>) -> Result<()> {
        let (names, definitions) = (&mut self.outline.symbols, &mut self.outline.definitions);
        let index = *names.entry(definition.name.clone()).or_insert(definitions.len());
        match definitions.get_mut(index) {
            None => definitions.push((definition, None)),
            Some(_) if definition.strength == Strength::Declared => {}
            Some((earlier, _)) if earlier.strength == Strength::Declared => {
                // A new entry, so that definitions stay in the text's order.
                names.insert(definition.name.clone(), definitions.len());
                definitions.push((definition, None));
            }
            Some(_) => fail!(definition.loc, "`@{}` is defined twice", definition.name),
        }
        Ok(())
    }

    /// Reads a name that begins with `@`, and gives its address.
    pub(super) fn symbol(&mut self) -> Result<Value> {
        let loc = self.cursor.loc();
        let name = self.symbol_name()?;
        match self.outline.symbols.get(&*name) {
            Some(&index) => self.address_of(index, loc),
            None => fail!(loc, "`@{name}` is not defined"),
        }
    }

    /// The address of a function that the text need not have declared.
    pub(super) fn import(&mut self, name: &str) -> Result<Value> {
        self.define_symbol(Definition::declared_function(name.to_owned().into(), self.body.loc))?;
        self.address_of(self.outline.symbols[name], self.body.loc)
    }

    fn address_of(&mut self, index: usize, loc: Loc) -> Result<Value> {
        let symbol = match self.outline.definitions[index] {
            (_, Some(symbol)) => symbol,
            (Definition { kind: Kind::Alias(target), .. }, _) => return self.visit(target, Self::alias_target),
            _ => self.bind(index, loc)?,
        };
        Ok(match symbol {
            Symbol::Func(id) => self.body.func.leaf(Op::Func(id), Type::ptr(AddrSpace::Flat)),
            Symbol::Global(id) => self.body.func.leaf(Op::Global(id), Type::ptr(self.module.globals[id].space)),
        })
    }

    /// Finds or makes the symbol for a definition that is no alias, and queues it if it is the one that stands.
    pub(super) fn bind(&mut self, index: usize, used_at: Loc) -> Result<Symbol> {
        let here = self.place(used_at);
        let (Definition { name, loc, strength, kind }, bound) = &mut self.outline.definitions[index];
        let (strength, module) = (*strength, &mut self.module);
        let key = ((strength == Strength::Local).then_some(self.owner), name.as_ref().into());
        let binding = self.bindings.entry(key).or_insert_with_key(|key| {
            if strength == Strength::Declared {
                self.imports.push(key.clone());
            }
            let symbol = match kind {
                Kind::Global(global, _) => Symbol::Global(module.globals.push(Global::clone(global))),
                _ => Symbol::Func(module.functions.push(Function::new(Box::default(), Type::VOID, here))),
            };
            Binding { symbol, strength: Strength::Declared, first_use: here }
        });
        match (binding.symbol, &*kind) {
            (Symbol::Func(_), Kind::Func(_)) => {}
            (Symbol::Global(id), Kind::Global(global, _)) if module.globals[id].space == global.space => {}
            _ => fail!(*loc, "`@{name}` is of another kind, or in another address space, in another module"),
        }
        let is_library = matches!(self.owner, Owner::Library(_));
        if strength == Strength::Strong && binding.strength == Strength::Strong && !is_library {
            fail!(*loc, "`@{name}` is defined in another module too");
        }
        if strength > binding.strength && (binding.strength == Strength::Declared || !is_library) {
            binding.strength = strength;
            self.pending.push_back(Pending { definition: index, symbol: binding.symbol, first_use: binding.first_use });
        }
        Ok(*bound.insert(binding.symbol))
    }
}
