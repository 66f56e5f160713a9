//! Joins modules, and takes from libraries what they leave undefined.
//!
//! Every text is parsed straight into the one result, so nothing is copied or renumbered. A library is read only as
//! far as it is used: what wavejit cannot compile does no harm in the rest of it.

use std::borrow::Cow;

use cranelift_entity::EntityRef;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::limits::{MAX_INITIALIZED_BYTES, MAX_INSTRUCTIONS, MAX_LIBRARY_ROUNDS, MAX_TEXT_BYTES};
use crate::parse::{read_library, read_module};
use crate::verify::verify_calls;
use crate::{Error, Loc, Module, Symbol};

/// Definitions that are linked in only if something uses them.
pub trait Library {
    /// What messages call it.
    fn name(&self) -> &str;

    /// Texts that define those of `wanted` that it has, for `module` as it stands. They may define more.
    ///
    /// The texts of one library share one namespace, internal names included.
    fn texts(&self, wanted: &[&str], module: &Module) -> Result<Vec<Cow<'_, str>>, String>;
}

/// Reads and verifies one module, which must define all that it uses.
///
/// The result holds the functions that the text defines, with their blocks in the text's order.
/// Blocks that nothing reaches are left empty.
pub fn parse(text: &str) -> Result<Module, Error> {
    link(&[text], &[])
}

/// Reads and verifies `modules` as one. Each symbol that they lack comes from the first library that has it.
///
/// A [`Loc`] counts through all the modules, with one byte between each two. What comes from a library has the place
/// of its first use.
pub fn link(modules: &[&str], libraries: &[&dyn Library]) -> Result<Module, Error> {
    Linker::default().run(modules, libraries).map_err(Error::shortened)
}

/// Of two definitions of one name, the stronger stands.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Strength {
    Declared,
    /// LDS that is only declared, which the launch provides unless some module does.
    Dynamic,
    Weak,
    Strong,
    /// Hidden from other modules.
    Local,
}

/// A module or a library, by its place among its kind.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Owner {
    Module(usize),
    Library(usize),
}

/// A name, and its owner if it is [`Strength::Local`].
pub(crate) type Key = (Option<Owner>, Box<str>);

#[derive(Clone, Copy)]
pub(crate) struct Binding {
    pub symbol: Symbol,
    pub strength: Strength,
    pub first_use: Loc,
}

/// What lasts from one text to the next.
pub(crate) struct Linker {
    pub module: Module,
    pub bindings: FxHashMap<Key, Binding>,
    /// Names that were only declared when they were first used.
    pub imports: Vec<Key>,
    pub has_calls: bool,
    pub instructions_left: usize,
    pub initialized_bytes_left: u64,
}

impl Default for Linker {
    fn default() -> Self {
        Self {
            module: Module::default(),
            bindings: FxHashMap::default(),
            imports: Vec::new(),
            has_calls: false,
            instructions_left: MAX_INSTRUCTIONS,
            initialized_bytes_left: MAX_INITIALIZED_BYTES,
        }
    }
}

impl Linker {
    fn run(mut self, modules: &[&str], libraries: &[&dyn Library]) -> Result<Module, Error> {
        let bytes: usize = modules.iter().map(|text| text.len() + 1).sum();
        if bytes > MAX_TEXT_BYTES {
            return Err(Error::new(Loc(0), format!("the text has {bytes} bytes, over the limit of {MAX_TEXT_BYTES}")));
        }
        let mut start = Loc(0);
        for (index, text) in modules.iter().enumerate() {
            self = read_module(self, text, index, start)?;
            start.0 += text.len() as u32 + 1;
        }
        let has_several_texts = modules.len() > 1 || !self.imports.is_empty();
        self = self.resolve_imports(libraries)?;
        if has_several_texts {
            self.rename_clashing_locals();
        }
        if self.has_calls {
            verify_calls(&self.module)?;
        }
        Ok(self.module)
    }

    /// The first use of a name that is still undefined.
    fn first_missing(&mut self) -> Option<Loc> {
        self.imports.retain(|key| self.bindings[key].strength == Strength::Declared);
        self.imports.first().map(|key| self.bindings[key].first_use)
    }

    fn resolve_imports(mut self, libraries: &[&dyn Library]) -> Result<Self, Error> {
        let (mut next, mut rounds) = (0, 0);
        while let Some(loc) = self.first_missing() {
            let Some(library) = libraries.get(next) else {
                let name = &self.imports[0].1;
                return Err(Error::new(loc, format!("`@{name}` is used, but no module or library defines it")));
            };
            let wanted: Vec<_> = self.imports.iter().map(|(_, name)| &**name).collect();
            let texts = library.texts(&wanted, &self.module);
            let texts = texts.map_err(|message| Error::new(loc, format!("{}: {message}", library.name())))?;
            let known = self.imports.len();
            for text in texts {
                self = read_library(self, &text, next, library.name())?;
            }
            // What this library needs in turn is first asked of those before it.
            (next, rounds) = if self.imports.len() > known { (0, rounds + 1) } else { (next + 1, rounds) };
            if rounds > MAX_LIBRARY_ROUNDS {
                let message = format!("libraries refer to each other deeper than the limit of {MAX_LIBRARY_ROUNDS}");
                return Err(Error::new(loc, message));
            }
        }
        Ok(self)
    }

    /// A code object has one namespace, so a local name gives way to any other.
    fn rename_clashing_locals(&mut self) {
        let mut bindings: Vec<_> = self.bindings.iter().collect();
        bindings.sort_unstable_by_key(|((owner, _), binding)| match binding.symbol {
            Symbol::Func(id) => (owner.is_some(), false, id.index()),
            Symbol::Global(id) => (owner.is_some(), true, id.index()),
        });
        let mut taken = FxHashSet::default();
        for (number, (_, binding)) in bindings.into_iter().enumerate() {
            let name = match binding.symbol {
                Symbol::Func(id) => &mut self.module.functions[id].name,
                Symbol::Global(id) => &mut self.module.globals[id].name,
            };
            while !taken.insert(name.clone()) {
                *name = format!("{name}.{number}").into();
            }
        }
    }
}
