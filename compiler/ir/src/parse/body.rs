//! The function being read: its local names, and the blocks that instructions are added to.

use cranelift_entity::EntityRef;

use super::cursor::Name;
use super::names::Names;
use super::{Parser, Result, fail};
use crate::{Block, Flags, Function, Loc, Op, Type, Value};

#[derive(Clone, Copy)]
enum Local {
    Value(Value),
    /// Used, but not yet defined: an alias that will be pointed at the definition.
    Forward(Value),
    /// An index into [`Body::labels`].
    Label(u32),
}

struct Label {
    block: Option<Block>,
    first_use: Loc,
}

pub struct Body<'a> {
    pub func: Function,
    /// The start of the instruction being read.
    pub loc: Loc,
    /// The instructions of the open block.
    pub insts: Vec<Value>,
    /// What the constant operands of phis need. It goes to the top of the entry block.
    pub hoisted: Vec<Value>,
    locals: Names<'a, Local>,
    next_number: u32,
    /// In the order of first mention. Until the end, targets are indices into this.
    labels: Vec<Label>,
    /// Phis and terminators.
    with_targets: Vec<Value>,
    forwards: Vec<Value>,
}

impl<'a> Body<'a> {
    pub fn new() -> Self {
        Self {
            func: Function::new("".into(), Type::VOID, Loc(0)),
            loc: Loc(0),
            insts: Vec::with_capacity(128),
            hoisted: Vec::new(),
            locals: Names::new(0),
            next_number: 0,
            labels: Vec::with_capacity(64),
            with_targets: Vec::with_capacity(128),
            forwards: Vec::with_capacity(32),
        }
    }

    pub fn begin(&mut self, func: Function, text_len: u32) {
        self.func = func;
        self.func.reserve_for_text(text_len as usize);
        self.insts.clear();
        self.locals.reset(text_len / 2);
        self.next_number = 0;
        self.labels.clear();
        self.forwards.clear();
    }

    /// What has no name takes the next number.
    fn name_or_number(&mut self, name: Option<Name<'a>>) -> Name<'a> {
        let name = name.unwrap_or(Name::Number(self.next_number));
        if let Name::Number(number) = name {
            self.next_number = number.saturating_add(1);
        }
        name
    }

    #[inline]
    pub fn emit(&mut self, op: Op, ty: Type, args: &[Value], flags: Flags) -> Value {
        let value = self.func.create(op, ty, args, flags, self.loc);
        self.insts.push(value);
        value
    }

    pub fn emit_with_targets(&mut self, op: Op, ty: Type, args: &[Value], flags: Flags) -> Value {
        let value = self.emit(op, ty, args, flags);
        self.with_targets.push(value);
        value
    }

    /// A stand-in for the block, which [`Self::finish`] replaces.
    pub fn mention_label(&mut self, name: Name<'a>, loc: Loc) -> Result<Block> {
        let fresh = self.labels.len() as u32;
        let Local::Label(index) = *self.locals.slot(name).get_or_insert(Local::Label(fresh)) else {
            fail!(loc, "`%{name}` names both a value and a block");
        };
        if index == fresh {
            self.labels.push(Label { block: None, first_use: loc });
        }
        Ok(Block::new(index as usize))
    }

    pub fn open_block(&mut self, name: Option<Name<'a>>, loc: Loc) -> Result<()> {
        let name = self.name_or_number(name);
        let index = self.mention_label(name, loc)?.index();
        if self.labels[index].block.replace(self.func.blocks.next_key()).is_some() {
            fail!(loc, "the label `{name}` is defined twice");
        }
        Ok(())
    }

    pub fn close_block(&mut self) {
        let block = self.func.blocks.push(self.insts.clone());
        for inst in self.insts.drain(..) {
            self.func[inst].block = block;
        }
    }
}

impl<'a> Parser<'a> {
    #[inline]
    pub(super) fn type_of(&self, value: Value) -> Type {
        self.body.func[value].ty
    }

    #[inline(always)]
    pub(super) fn local(&mut self, ty: Type) -> Result<Value> {
        let loc = self.cursor.loc();
        let name = self.cursor.any_name()?;
        match self.body.locals.get(name) {
            Some(Local::Value(value) | Local::Forward(value)) if self.type_of(value) == ty => Ok(value),
            _ => self.unknown_local(name, ty, loc),
        }
    }

    #[inline(never)]
    fn unknown_local(&mut self, name: Name<'a>, ty: Type, loc: Loc) -> Result<Value> {
        match self.body.locals.get(name) {
            Some(Local::Value(value) | Local::Forward(value)) => self.mismatch(self.type_of(value), ty, loc),
            Some(Local::Label(_)) => fail!(loc, "`%{name}` is a block, not a value"),
            None => {
                let value = self.body.func.create(Op::Alias, ty, &[], Flags::NONE, loc);
                *self.body.locals.slot(name) = Some(Local::Forward(value));
                self.body.forwards.push(value);
                Ok(value)
            }
        }
    }

    /// The token at `loc` is not of the type that is written before it.
    #[cold]
    pub(super) fn mismatch<T>(&self, found: Type, expected: Type, loc: Loc) -> Result<T> {
        let [found, expected] = [found, expected].map(|ty| self.module.types.display(ty));
        fail!(loc, "`{}` has type {found}, but is used as {expected}", self.cursor.at(loc).token())
    }

    #[inline(always)]
    pub(super) fn define_local(&mut self, name: Option<Name<'a>>, value: Value, loc: Loc) -> Result<()> {
        let name = self.body.name_or_number(name);
        match self.body.locals.slot(name).replace(Local::Value(value)) {
            None => Ok(()),
            Some(Local::Forward(alias)) => self.bind_forward(alias, value),
            Some(_) => fail!(loc, "`%{name}` is defined twice"),
        }
    }

    #[inline(never)]
    fn bind_forward(&mut self, alias: Value, mut value: Value) -> Result<()> {
        let (ty, first_use) = (self.type_of(value), self.body.func[alias].loc);
        if ty != self.type_of(alias) {
            return self.mismatch(ty, self.type_of(alias), first_use);
        }
        // A cast that changes nothing gives its operand. Aliases of aliases could form a cycle.
        if self.body.func[value].op == Op::Alias {
            value = self.body.emit(Op::Freeze, ty, &[value], Flags::NONE);
        }
        self.body.func.set_args(alias, &[value]);
        Ok(())
    }

    /// Ties up every forward reference, and hands over the function.
    pub(super) fn finish_body(&mut self) -> Result<Function> {
        let Body { func, labels, with_targets, forwards, hoisted, .. } = &mut self.body;
        let undefined = forwards.iter().find(|&&alias| func.args(alias).is_empty()).map(|&alias| func[alias].loc);
        let undefined = undefined.or(labels.iter().find(|label| label.block.is_none()).map(|label| label.first_use));
        if let Some(loc) = undefined {
            fail!(loc, "`{}` is not defined in `@{}`", self.cursor.at(loc).token(), func.name);
        }
        for inst in with_targets.drain(..) {
            for target in func.targets_mut(inst) {
                *target = labels[target.index()].block.unwrap_or(Block::ENTRY);
            }
        }
        if !hoisted.is_empty() {
            func.blocks[Block::ENTRY].splice(..0, hoisted.drain(..));
        }
        if !forwards.is_empty() {
            forwards.clear();
            resolve_forwards(func);
        }
        Ok(std::mem::replace(func, Function::new("".into(), Type::VOID, Loc(0))))
    }
}

fn resolve_forwards(func: &mut Function) {
    for value in (0..func.value_count()).map(Value::new) {
        if func.args(value).iter().any(|&arg| matches!(func[arg].op, Op::Alias)) {
            func.resolve_args(value);
        }
    }
}
