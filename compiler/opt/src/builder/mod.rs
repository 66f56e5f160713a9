//! Emits instructions, folding and numbering each as it is made.
//!
//! Whatever is asked for is first simplified against its operands, then looked up among the equal instructions
//! already in scope, and only then appended. So a pass can write the general case and get the special ones free.

mod known_bits;
mod numbering;
mod rewrite;
mod shorthand;

use wavejit_ir::{Block, Error, Flags, Function, Loc, Module, Op, Type, Types, Value};

pub(crate) use known_bits::{MAX_GROUP_SIZE, mask, multiples, sign_extend, up_to};
pub(crate) use rewrite::rename_predecessor;
pub use rewrite::{Rewrite, expand_each, rewrite};
pub use shorthand::Operand;

use numbering::Numbering;

/// Rules may ask for further instructions, down to this depth.
const MAX_FOLD_DEPTH: u32 = 12;
/// Lowering and legalising a module may ask for this many operations, and so many more for each of its values.
const FREE_EXPANSION: usize = 1 << 18;
const EXPANSION_PER_VALUE: usize = 32;

/// What a [`Builder`] knows about the function that it works on.
#[derive(Default)]
pub(crate) struct Tables {
    /// For each value, the bits that may be set. Values past the end may have any.
    possible_ones: Vec<u64>,
    numbering: Numbering,
    /// The blocks known to dominate the one being built.
    in_scope: Vec<bool>,
    /// The former contents of the block being rewritten.
    pending: Vec<Value>,
    /// How many more operations expansions may ask for in this module.
    expansion_left: usize,
}

impl Tables {
    /// Must precede work on another function.
    pub(crate) fn forget(&mut self) {
        self.possible_ones.clear();
    }

    pub(crate) fn allow_expansion_of(&mut self, module: &Module) {
        let values: usize = module.functions.values().map(Function::value_count).sum();
        self.expansion_left = FREE_EXPANSION + EXPANSION_PER_VALUE * values;
    }
}

pub struct Builder<'a> {
    pub func: &'a mut Function,
    pub types: &'a mut Types,
    /// Given to each new instruction.
    pub loc: Loc,
    /// Given to the float operations that the shorthands make.
    pub float_flags: Flags,
    block: Block,
    depth: u32,
    /// The operations asked for, whether they folded or not, that no expansion has been charged with.
    requests: usize,
    tables: &'a mut Tables,
}

impl<'a> Builder<'a> {
    /// Starts at the end of the entry block, keeping the known bits in `tables`.
    pub(crate) fn new(func: &'a mut Function, types: &'a mut Types, tables: &'a mut Tables) -> Self {
        tables.numbering.clear();
        tables.in_scope.clear();
        Self {
            loc: func.loc,
            func,
            types,
            float_flags: Flags::NONE,
            block: Block::ENTRY,
            depth: 0,
            requests: 0,
            tables,
        }
    }

    /// The block that instructions are appended to.
    pub fn block(&self) -> Block {
        self.block
    }

    pub fn new_block(&mut self) -> Block {
        self.func.add_block()
    }

    pub fn switch_to(&mut self, block: Block) {
        self.block = block;
    }

    /// Has `build` work at the end of a finished block, ahead of its terminator.
    pub(crate) fn before_terminator<T>(&mut self, block: Block, build: impl FnOnce(&mut Self) -> T) -> T {
        let former = std::mem::replace(&mut self.block, block);
        let terminator = self.func.blocks[block].pop();
        // What dominates the current block need not dominate that one.
        let in_scope = std::mem::take(&mut self.tables.in_scope);
        let built = build(self);
        self.func.blocks[block].extend(terminator);
        (self.block, self.tables.in_scope) = (former, in_scope);
        built
    }

    /// The result of this instruction: a constant, a value that exists already, or a new instruction.
    pub fn emit(&mut self, op: Op, ty: Type, args: &[Value], flags: Flags) -> Value {
        self.requests += usize::from(self.depth == 0);
        if !is_pure(op) {
            return self.emit_unfolded(op, ty, args, flags);
        }
        if let Some(folded) = self.try_fold(op, ty, args, flags) {
            return folded;
        }
        match self.find_equal(op, ty, args, flags) {
            Ok(equal) => equal,
            Err(vacancy) => {
                let inst = self.emit_unfolded(op, ty, args, flags);
                self.tables.numbering.fill(vacancy, inst);
                inst
            }
        }
    }

    /// Counts what has been emitted so far, and `operands` more, against the limit on expansion.
    pub fn charge_expansion(&mut self, operands: usize) -> Result<(), Error> {
        let left = self.tables.expansion_left.checked_sub(std::mem::take(&mut self.requests) + operands);
        self.tables.expansion_left = left.ok_or_else(|| {
            let message = format!(
                "wide integers, vectors and other operations that the processor lacks expand past the limit here: \
                 {FREE_EXPANSION} operations, and {EXPANSION_PER_VALUE} for each instruction of the module. \
                 Use a loop over narrower values"
            );
            Error::new(self.loc, message)
        })?;
        Ok(())
    }

    /// Appends exactly this instruction.
    pub fn emit_unfolded(&mut self, op: Op, ty: Type, args: &[Value], flags: Flags) -> Value {
        let inst = self.func.create(op, ty, args, flags, self.loc);
        self.place(inst);
        inst
    }

    /// Appends an instruction that stands in no block, as it is.
    #[inline(always)]
    pub fn place(&mut self, inst: Value) {
        self.func.append(self.block, inst);
        self.learn_bits(inst);
    }

    /// Like [`Self::emit`] for a pure instruction that exists but stands in no block: it is placed only if
    /// nothing better is found.
    pub(crate) fn reemit(&mut self, inst: Value) -> Value {
        let (op, ty, flags) = (self.func[inst].op, self.func[inst].ty, self.func[inst].flags);
        let (few, many);
        let args: &[Value] = match *self.func.args(inst) {
            [] => &[],
            [x] => {
                few = [x; 3];
                &few[..1]
            }
            [x, y] => {
                few = [x, y, y];
                &few[..2]
            }
            [x, y, z] => {
                few = [x, y, z];
                &few
            }
            ref args => {
                many = args.to_vec();
                &many
            }
        };
        if let Some(folded) = self.try_fold(op, ty, args, flags) {
            return folded;
        }
        self.find_equal(op, ty, args, flags).unwrap_or_else(|vacancy| {
            self.place(inst);
            self.tables.numbering.fill(vacancy, inst);
            inst
        })
    }

    /// An instruction of this block that computes just that, if there is one.
    pub(crate) fn nearby(&self, op: Op, ty: Type, args: &[Value]) -> Option<Value> {
        self.tables.numbering.find(self.func, op, ty, args).0.filter(|&found| self.func[found].block == self.block)
    }

    /// A phi without operands yet, for the start of a new block. [`Function::set_incoming`] completes it.
    pub fn empty_phi(&mut self, ty: Type) -> Value {
        self.emit_unfolded(Op::Phi(Default::default()), ty, &[], Flags::NONE)
    }

    /// A phi for the start of a new block.
    pub fn phi(&mut self, incoming: &[(Block, Value)]) -> Value {
        let phi = self.empty_phi(self.ty(incoming[0].1));
        self.func.set_incoming(phi, incoming);
        phi
    }

    pub fn jump(&mut self, target: Block) {
        self.emit_unfolded(Op::Jump(target), Type::VOID, &[], Flags::NONE);
    }

    /// Keeps both edges even if `condition` is constant, so that phis can count on them.
    pub fn branch(&mut self, condition: Value, if_true: Block, if_false: Block) {
        self.emit_unfolded(Op::Branch([if_true, if_false]), Type::VOID, &[condition], Flags::NONE);
    }

    /// Says whether `block` dominates what is built from now on, so that its instructions may be reused.
    pub(crate) fn set_in_scope(&mut self, block: Block, in_scope: bool) {
        let (table, index) = (&mut self.tables.in_scope, block.as_u32() as usize);
        if index >= table.len() {
            table.resize(self.func.blocks.len(), false);
        }
        table[index] = in_scope;
    }

    /// Whether `block` is the one being built, or is known to dominate it.
    #[inline]
    pub(crate) fn is_in_scope(&self, block: Block) -> bool {
        block == self.block || self.tables.in_scope.get(block.as_u32() as usize) == Some(&true)
    }

    #[inline(always)]
    fn try_fold(&mut self, op: Op, ty: Type, args: &[Value], flags: Flags) -> Option<Value> {
        if self.depth == MAX_FOLD_DEPTH {
            return None;
        }
        self.depth += 1;
        let folded = self.fold(op, ty, args, flags);
        self.depth -= 1;
        folded
    }

    /// An equal instruction in scope, now with only the promises that both make, or the place to record one.
    #[inline(always)]
    fn find_equal(&mut self, op: Op, ty: Type, args: &[Value], flags: Flags) -> Result<Value, numbering::Vacancy> {
        let (found, vacancy) = self.tables.numbering.find(self.func, op, ty, args);
        let equal = found.filter(|&equal| self.is_in_scope(self.func[equal].block)).ok_or(vacancy)?;
        self.func[equal].flags &= flags;
        Ok(equal)
    }
}

/// Whether `op` is a function of its operands alone, and may run wherever they are available.
#[inline]
pub(crate) fn is_pure(op: Op) -> bool {
    match op {
        Op::Binary(_) | Op::FNeg | Op::ICmp(_) | Op::FCmp(_) | Op::Select | Op::Cast(_) | Op::PtrAdd => true,
        Op::Freeze | Op::Build | Op::Extract(_) | Op::Insert(_) | Op::ExtractAt | Op::InsertAt => true,
        Op::Intrinsic(intrinsic) => intrinsic.is_speculatable(),
        _ => false,
    }
}
