//! The one way into a module. The text parser, the bitcode reader and the typed builder all append through it.
//!
//! Its methods take LLVM's instructions as LLVM has them, and write this IR's form of each. So what an instruction
//! means, what is refused and what the limits are stands here once, whatever the input.

mod address;
mod aggregates;
mod attributes;
mod buffer_pointers;
mod calls;
mod data;
mod function;
mod memory;
mod metadata;
mod symbols;
mod types;

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

pub use self::attributes::{ParamAttributes, StatedAttributes, is_kernel_convention};
pub use self::calls::Call;
pub use self::data::Data;
pub(crate) use self::data::LdsAddress;
pub use self::function::Mark;
pub use self::metadata::{Metadata, attachment_flags};
pub use self::symbols::{Declaration, Strength};
pub(crate) use self::symbols::{Input, Key};
use crate::error::{Result, fail};
use crate::limits::{MAX_INITIALIZED_BYTES, MAX_INSTRUCTIONS};
use crate::verify::Verifier;
use crate::{Block, Error, Flags, Function, GlobalId, Loc, Module, Op, Symbol, Triple, Type, Value};

/// Operands, or the elements of a value.
pub type Values = smallvec::SmallVec<[Value; 16]>;

/// A module that is being read. [`link`](crate::link) completes it.
pub struct ModuleBuilder {
    pub module: Module,
    /// The function that is being built. Between functions, it holds the constants of initialisers.
    pub func: Function,
    /// The place of what is being read, within its input.
    pub loc: Loc,

    /// The instructions of the open block.
    pub(crate) insts: Vec<Value>,
    /// Those that go to the top of the entry block.
    hoisted: Vec<Value>,
    /// The block of each label, once it has been started.
    labels: Vec<Option<Block>>,
    /// Phis and terminators. Their targets are labels until the function ends.
    with_targets: Vec<Value>,
    forwards: Vec<Value>,
    verifier: Verifier,

    pub(crate) input: Input,
    /// Where a module starts among the others, or the first use of what a library is being read for.
    pub(crate) origin: Loc,
    /// What the input's triple implies for the functions that state no other.
    wave_size: Option<u32>,
    /// Where the next module will start.
    end: u32,
    pub(crate) bindings: FxHashMap<Key, symbols::Binding>,
    /// Names that were only declared when they were first used.
    pub(crate) imports: Vec<Key>,
    pending: VecDeque<symbols::Pending>,
    /// What is being defined.
    pub(crate) defining: Option<Symbol>,
    pub(crate) has_calls: bool,
    pub(crate) has_buffer_pointers: bool,
    pub(crate) lds_tables: FxHashMap<GlobalId, Vec<LdsAddress>>,

    instructions_left: usize,
    initialized_bytes_left: u64,
}

impl Default for ModuleBuilder {
    fn default() -> Self {
        Self {
            module: Module {
                callee_names: String::with_capacity(512),
                named_calls: Vec::with_capacity(16),
                ..Module::default()
            },
            func: Function::blank(),
            loc: Loc(0),
            insts: Vec::with_capacity(128),
            hoisted: Vec::new(),
            labels: Vec::with_capacity(64),
            with_targets: Vec::with_capacity(128),
            forwards: Vec::with_capacity(32),
            verifier: Verifier::default(),
            input: Input::Module(0),
            origin: Loc(0),
            wave_size: None,
            end: 0,
            bindings: FxHashMap::default(),
            imports: Vec::new(),
            pending: VecDeque::new(),
            defining: None,
            has_calls: false,
            has_buffer_pointers: false,
            lds_tables: FxHashMap::default(),
            instructions_left: MAX_INSTRUCTIONS,
            initialized_bytes_left: MAX_INITIALIZED_BYTES,
        }
    }
}

impl ModuleBuilder {
    /// Where the places of the next module will start. They count through all modules, with a gap of one between two.
    pub fn next_origin(&self) -> Loc {
        Loc(self.end)
    }

    /// Has `read` add a module whose own places run from zero to `len`.
    pub fn add_module(&mut self, len: usize, read: impl FnOnce(&mut Self) -> Result<()>) -> Result<(), Error> {
        (self.input, self.origin, self.wave_size) = (Input::Module(self.end), Loc(self.end), None);
        let end = u32::try_from(len).ok().and_then(|len| self.end.checked_add(len)?.checked_add(1));
        self.end = end.ok_or_else(|| Error::new(Loc(0), "the modules together are over the limit of 4 GiB"))?;
        self.module.lines.start_module(self.origin);
        read(self).map_err(|error| Error { loc: self.place(error.loc), ..*error }.shortened())
    }

    /// What the module knows a place in the current input by.
    pub(crate) fn place(&self, loc: Loc) -> Loc {
        match self.input {
            Input::Module(_) => Loc(self.origin.0 + loc.0),
            Input::Library(_) => self.origin,
        }
    }

    /// Only the first module's triple chooses the driver.
    pub fn set_triple(&mut self, text: &str, loc: Loc) -> Result<()> {
        self.wave_size = Triple::wave_size(text);
        match text.parse::<Triple>() {
            Ok(triple) if self.input == Input::Module(0) => self.module.triple = Some((triple, loc)),
            Err(_) if !text.is_empty() => {
                fail!(loc, "this IR is for `{text}`; compile the kernel for `{}`", Triple::Hsa.text())
            }
            _ => {}
        }
        Ok(())
    }

    #[inline]
    pub fn type_of(&self, value: Value) -> Type {
        self.func[value].ty
    }

    /// Appends to the open block. Phis, terminators and calls have methods of their own.
    #[inline]
    pub fn emit(&mut self, op: Op, ty: Type, args: &[Value], flags: Flags) -> Value {
        let value = self.func.create(op, ty, args, flags, self.loc);
        self.insts.push(value);
        value
    }

    /// Counts instructions against the module's limit.
    pub fn charge(&mut self, instructions: usize) -> Result<()> {
        let Some(left) = self.instructions_left.checked_sub(instructions) else {
            fail!(self.loc, "the module has more instructions than the limit of {MAX_INSTRUCTIONS}");
        };
        self.instructions_left = left;
        Ok(())
    }

    /// Refuses a function that has already outgrown that limit.
    #[inline]
    pub fn check_size(&mut self) -> Result<()> {
        if self.func.value_count() > self.instructions_left { self.charge(usize::MAX) } else { Ok(()) }
    }
}
