//! Replaces the calls that readers keep by name: of intrinsics, of `printf`, and of inline assembly.
//!
//! Most become one instruction in place. Others become several, or calls into the device library, or nothing.

mod assembly;
mod bits;
mod buffer;
mod buffer_pointer;
mod composite;
mod constrained;
mod intrinsic;
mod library_call;
mod machine;
mod masked;
mod printf;
mod rounding;
mod shorthand;
mod shuffle;

use rustc_hash::FxHashMap;

use self::intrinsic::Meaning;
use crate::build::{Call, Input, ModuleBuilder, Values};
use crate::error::{Result, fail};
use crate::module::NamedCall;
use crate::verify::check_type;
use crate::{FuncId, Loc, Op, Predicates, Symbol, Value};

/// What is still to be done to the blocks of a function.
#[derive(Default)]
pub(crate) struct Edits {
    /// What stands in the place of each instruction that has become an alias.
    expansions: FxHashMap<Value, Values>,
    predicates: Predicates,
}

pub(crate) fn lower(ir: &mut ModuleBuilder) -> Result<()> {
    let (calls, names) = (std::mem::take(&mut ir.module.named_calls), std::mem::take(&mut ir.module.callee_names));
    let mut meanings = FxHashMap::with_capacity_and_hasher(calls.len().min(24), Default::default());
    for calls in calls.chunk_by(|a, b| a.caller == b.caller) {
        ir.edit(calls[0].caller, |ir, edits| {
            calls.iter().try_for_each(|call| {
                let name = &names[call.name.clone()];
                let meaning = *meanings.entry(name).or_insert_with(|| Meaning::of(name));
                ir.lower_call(call, name, meaning, edits)
            })
        })?;
    }
    if ir.has_buffer_pointers {
        ir.module.functions.keys().try_for_each(|id| ir.edit(id, ModuleBuilder::lower_buffer_pointers))?;
    }
    Ok(())
}

impl ModuleBuilder {
    /// Opens a function that has been defined, so that `change` can [substitute](Self::substitute) in it.
    pub(crate) fn edit(&mut self, id: FuncId, change: impl FnOnce(&mut Self, &mut Edits) -> Result<()>) -> Result<()> {
        std::mem::swap(&mut self.func, &mut self.module.functions[id]);
        // Its places are the module's by now.
        self.origin = if let Input::Library(_) = self.input { self.func.loc } else { Loc(0) };
        let (size, mut edits) = (self.func.value_count(), Edits::default());
        self.insts.clear();
        let outcome = change(self, &mut edits);
        if outcome.is_ok() && !edits.expansions.is_empty() {
            self.apply(&edits);
        }
        std::mem::swap(&mut self.func, &mut self.module.functions[id]);
        self.defining = Some(Symbol::Func(id));
        outcome?;
        self.charge(self.module.functions[id].value_count() - size)
    }

    /// Puts what has just been emitted in the place of `inst`.
    pub(crate) fn substitute(&mut self, inst: Value, result: Value, edits: &mut Edits) -> Result<()> {
        self.insts.iter().try_for_each(|&made| check_type(&self.func, &self.module.types, made))?;
        self.func.replace(inst, result);
        edits.expansions.insert(inst, self.insts.drain(..).collect());
        self.check_size()
    }

    fn apply(&mut self, Edits { expansions, predicates }: &Edits) {
        for block in self.func.blocks.keys() {
            if self.func.blocks[block].iter().any(|&inst| self.func[inst].op == Op::Alias) {
                for inst in std::mem::take(&mut self.func.blocks[block]) {
                    let expansion = expansions.get(&inst).map_or(std::slice::from_ref(&inst), |made| made);
                    expansion.iter().for_each(|&made| self.func.append(block, made));
                }
            }
        }
        if !predicates.is_empty() {
            self.func.predicate(predicates);
        }
        self.func.resolve_aliases();
    }

    fn lower_call(&mut self, named: &NamedCall, name: &str, meaning: Option<Meaning>, edits: &mut Edits) -> Result<()> {
        let is_reachable = |&inst: &Value| !self.func.blocks[self.func[inst].block].is_empty();
        let Some(inst) = named.inst.filter(is_reachable) else { return Ok(()) };
        self.loc = self.func[inst].loc;
        self.func.resolve_args(inst);
        let Some(meaning) = meaning else { fail!(self.loc, "the intrinsic `{name}` is not supported") };
        if let Meaning::Op(op) = meaning {
            self.func[inst].op = op;
            return Ok(check_type(&self.func, &self.module.types, inst)?);
        }

        let call = Call {
            flags: self.func[inst].flags,
            aligns_log2: named.aligns_log2,
            strings: named.strings.clone(),
            ..Call::new(self.type_of(inst), self.func.args(inst))
        };
        match self.expand(meaning, &call, &mut edits.predicates)? {
            Some(result) if self.type_of(result) == call.result => self.substitute(inst, result, edits),
            _ => fail!(self.loc, "`{name}` does not take these arguments, or does not give this type"),
        }
    }
}
