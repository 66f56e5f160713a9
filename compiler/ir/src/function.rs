//! Functions: values, blocks and the primitive edits on them.

use std::ops::{Index, IndexMut};

use cranelift_entity::{PrimaryMap, entity_impl};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{Flags, FuncId, Inst, Linkage, Loc, Op, Type, Types};

/// An instruction or a leaf, and the result that it gives.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Value(u32);
entity_impl!(Value, "%v");

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Block(u32);
entity_impl!(Block, "b");

impl Block {
    /// No branch leads to it.
    pub const ENTRY: Self = Self(0);
}

/// A run of blocks in a function's pool.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct BlockList {
    start: u32,
    len: u32,
}

#[derive(Clone, Debug)]
pub struct Param {
    pub value: Value,
    /// Empty where the source numbers it.
    pub name: Box<str>,
    /// The type behind a `byref` pointer: a kernel argument that stays in the kernarg segment.
    pub by_ref: Option<Type>,
    /// The type behind a `byval` pointer: the callee works on a copy.
    pub by_val: Option<Type>,
    pub align: Option<u32>,
    pub no_alias: bool,
    pub non_null: bool,
    pub read_only: bool,
    pub write_only: bool,
    /// What a kernel's buffer holds, if that is known.
    pub element: Option<Element>,
    /// Whether the optimiser has seen the kernel write through it.
    pub is_written: bool,
}

/// The scalar that a buffer is an array of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Element {
    /// The parameter's `"wavejit-element"` attribute says so.
    Declared(Type),
    /// Every access has this type.
    Accessed(Type),
}

impl Element {
    /// How a code object's metadata spells it.
    pub fn type_name(self, types: &Types) -> String {
        match self {
            Self::Declared(ty) => format!("[{}]", types.display(ty)),
            Self::Accessed(ty) => format!("{}*", types.display(ty)),
        }
    }
}

/// In bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KernargSlot {
    pub offset: u64,
    pub size: u64,
    pub align: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Inlining {
    #[default]
    Allowed,
    Always,
    /// `noinline`, unless it merely accompanies `optnone`.
    Never,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Denormals {
    #[default]
    Keep,
    Flush,
}

#[derive(Clone, Debug, Default)]
pub struct Attributes {
    pub inlining: Inlining,
    /// The upper bound of `amdgpu-flat-work-group-size`.
    pub max_group_size: Option<u32>,
    /// The lower bound of `amdgpu-waves-per-eu`.
    pub min_waves: Option<u32>,
    pub required_group_size: Option<[u32; 3]>,
    pub uniform_group_size: bool,
    pub denormals_f32: Denormals,
    pub denormals_f16_f64: Denormals,
    pub unsafe_fp_atomics: bool,
    /// The lanes of the waves that it was written for, if it says.
    pub wave_size: Option<u32>,
    /// The stack that each work-item of this kernel gets, which it keeps within by itself.
    pub stack_size: Option<u32>,
    /// It ends its wave, calls nothing and takes no stack. So a branch to a call of it can be an [`Op::Guard`].
    pub is_guard_handler: bool,
}

/// A leaf as plain numbers, which are quicker to hash and to compare than an [`Op`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct LeafKey {
    payload: u64,
    kind: u32,
    ty: Type,
}

impl LeafKey {
    #[inline]
    fn new(op: Op, ty: Type) -> Self {
        let (kind, payload) = match op {
            Op::Const(bits) => (0, bits),
            Op::Undef => (1, 0),
            Op::Param(index) => (2, index.into()),
            Op::Global(id) => (3, id.as_u32().into()),
            Op::Func(id) => (4, id.as_u32().into()),
            _ => unreachable!("{op:?} is no leaf"),
        };
        Self { payload, kind, ty }
    }
}

#[derive(Clone, Debug)]
pub struct Function {
    pub name: Box<str>,
    pub loc: Loc,
    pub linkage: Linkage,
    pub is_kernel: bool,
    pub attributes: Attributes,
    pub params: Vec<Param>,
    pub return_type: Type,
    /// Each block's instructions: phis first, and one terminator last. A declaration has no blocks.
    /// A block that a pass has deleted is empty.
    pub blocks: PrimaryMap<Block, Vec<Value>>,
    values: PrimaryMap<Value, Inst>,
    arg_pool: Vec<Value>,
    block_pool: Vec<Block>,
    leaves: FxHashMap<LeafKey, Value>,
}

impl Function {
    pub fn new(name: Box<str>, return_type: Type, loc: Loc) -> Self {
        Self {
            name,
            loc,
            linkage: Linkage::External,
            is_kernel: false,
            attributes: Attributes::default(),
            params: Vec::new(),
            return_type,
            blocks: PrimaryMap::new(),
            values: PrimaryMap::new(),
            arg_pool: Vec::new(),
            block_pool: Vec::new(),
            leaves: FxHashMap::default(),
        }
    }

    pub(crate) fn blank() -> Self {
        Self::new(Box::default(), Type::VOID, Loc(0))
    }

    pub fn is_declaration(&self) -> bool {
        self.blocks.is_empty()
    }

    /// The size of a table indexed by [`Value`].
    #[inline]
    pub fn value_count(&self) -> usize {
        self.values.len()
    }

    /// All that have been made so far, whether or not they stand in a block.
    pub(crate) fn values(&self) -> impl Iterator<Item = Value> + use<> {
        (0..self.values.len() as u32).map(Value)
    }

    pub(crate) fn instructions(&self) -> Vec<Value> {
        self.blocks.values().flatten().copied().collect()
    }

    /// Room for what so many bytes of text usually come to, once they are optimised.
    pub(crate) fn reserve_for_text(&mut self, bytes: usize) {
        self.values.reserve((bytes / 16).min(1 << 16));
        self.leaves.reserve((bytes / 64).min(256));
        self.blocks.reserve((bytes / 128).min(256));
        self.block_pool.reserve((bytes / 128).min(256));
    }

    pub(crate) fn relocate(&mut self, new: impl Fn(Loc) -> Loc) {
        self.loc = new(self.loc);
        self.values.values_mut().for_each(|inst| inst.loc = new(inst.loc));
    }

    pub fn add_block(&mut self) -> Block {
        self.blocks.push(Vec::new())
    }

    /// The one value for this leaf, so that equal constants are the same value.
    #[inline]
    pub fn leaf(&mut self, op: Op, ty: Type) -> Value {
        self.find_leaf(LeafKey::new(op, ty)).unwrap_or_else(|| self.add_leaf(op, ty))
    }

    fn find_leaf(&self, key: LeafKey) -> Option<Value> {
        self.leaves.get(&key).copied()
    }

    fn add_leaf(&mut self, op: Op, ty: Type) -> Value {
        let leaf = self.values.push(Self::unplaced(op, ty, Flags::NONE, self.loc));
        self.leaves.insert(LeafKey::new(op, ty), leaf);
        leaf
    }

    /// Makes the value of a leaf free to become something else. [`Self::leaf`] will give a new one in its place.
    pub fn retire_leaf(&mut self, leaf: Value) {
        let inst = &mut self.values[leaf];
        self.leaves.remove(&LeafKey::new(inst.op, inst.ty));
        inst.op = Op::Freeze;
    }

    /// Where each of a kernel's parameters lies in the kernarg segment.
    pub fn kernarg_layout<'a>(&'a self, types: &'a Types) -> impl Iterator<Item = KernargSlot> + 'a {
        self.params.iter().scan(0, |end: &mut u64, param| {
            let ty = param.by_ref.unwrap_or(self[param.value].ty);
            let align = param.by_ref.and(param.align).map_or(types.align(ty), u64::from);
            let slot = KernargSlot {
                offset: end.checked_next_multiple_of(align).unwrap_or(u64::MAX),
                size: types.size(ty),
                align,
            };
            *end = slot.offset.saturating_add(slot.size);
            Some(slot)
        })
    }

    /// `bits` must be zero above the width of `ty`.
    #[inline]
    pub fn constant(&mut self, ty: Type, bits: u64) -> Value {
        self.leaf(Op::Const(bits), ty)
    }

    #[inline]
    pub fn as_constant(&self, value: Value) -> Option<u64> {
        match self[value].op {
            Op::Const(bits) => Some(bits),
            _ => None,
        }
    }

    /// Makes an instruction that stands in no block yet.
    #[inline]
    pub fn create(&mut self, op: Op, ty: Type, args: &[Value], flags: Flags, loc: Loc) -> Value {
        let value = self.values.push(Self::unplaced(op, ty, flags, loc));
        self.set_args(value, args);
        value
    }

    /// Makes a copy of `inst` that stands in no block yet. A phi or a switch shares its list of blocks.
    #[inline]
    pub fn duplicate(&mut self, inst: Value) -> Value {
        let mut copy = self.values[inst];
        if copy.arg_count as usize > copy.inline_args.len() {
            let start = std::mem::replace(&mut copy.inline_args[0], Value(self.arg_pool.len() as u32)).0 as usize;
            self.arg_pool.extend_from_within(start..start + copy.arg_count as usize);
        }
        self.values.push(copy)
    }

    #[inline(always)]
    pub fn append(&mut self, block: Block, value: Value) {
        self.values[value].block = block;
        self.blocks[block].push(value);
    }

    #[inline(always)]
    pub fn args(&self, value: Value) -> &[Value] {
        let inst = &self.values[value];
        let count = inst.arg_count as usize;
        inst.inline_args.get(..count).unwrap_or_else(|| &self.arg_pool[inst.inline_args[0].0 as usize..][..count])
    }

    #[inline]
    pub fn as_call(&self, inst: Value) -> Option<(FuncId, &[Value])> {
        match self[inst].op {
            Op::Call(callee) => Some((callee, self.args(inst))),
            Op::Guard(handler) => Some((handler, self.args(inst).get(1..)?)),
            _ => None,
        }
    }

    #[inline]
    pub fn args_mut(&mut self, value: Value) -> &mut [Value] {
        let inst = &mut self.values[value];
        let (count, start) = (inst.arg_count as usize, inst.inline_args[0].0 as usize);
        inst.inline_args.get_mut(..count).unwrap_or_else(|| &mut self.arg_pool[start..][..count])
    }

    #[inline]
    pub fn set_args(&mut self, value: Value, args: &[Value]) {
        let inst = &mut self.values[value];
        if args.len() > inst.inline_args.len() {
            return self.set_pooled_args(value, args);
        }
        inst.inline_args = std::array::from_fn(|index| args.get(index).copied().unwrap_or(value));
        inst.arg_count = args.len() as u32;
    }

    fn set_pooled_args(&mut self, value: Value, args: &[Value]) {
        let inst = &mut self.values[value];
        if args.len() > inst.arg_count as usize {
            inst.inline_args[0] = Value(self.arg_pool.len() as u32);
            self.arg_pool.resize(self.arg_pool.len() + args.len(), value);
        }
        inst.arg_count = args.len() as u32;
        self.args_mut(value).copy_from_slice(args);
    }

    pub fn add_block_list(&mut self, blocks: impl IntoIterator<Item = Block>) -> BlockList {
        let start = self.block_pool.len() as u32;
        self.block_pool.extend(blocks);
        BlockList { start, len: self.block_pool.len() as u32 - start }
    }

    /// A terminator's successors, or a phi's predecessors.
    #[inline(always)]
    pub fn targets(&self, value: Value) -> &[Block] {
        match &self.values[value].op {
            Op::Jump(block) => std::slice::from_ref(block),
            Op::Branch(blocks) => blocks,
            Op::Switch(list) | Op::Phi(list) => &self.block_pool[list.start as usize..][..list.len as usize],
            _ => &[],
        }
    }

    pub fn targets_mut(&mut self, value: Value) -> &mut [Block] {
        match &mut self.values[value].op {
            Op::Jump(block) => std::slice::from_mut(block),
            Op::Branch(blocks) => blocks,
            Op::Switch(list) | Op::Phi(list) => &mut self.block_pool[list.start as usize..][..list.len as usize],
            _ => &mut [],
        }
    }

    #[inline]
    pub fn terminator(&self, block: Block) -> Value {
        *self.blocks[block].last().expect("a live block ends in a terminator")
    }

    /// With repeats, if several edges lead to one block.
    #[inline(always)]
    pub fn successors(&self, block: Block) -> &[Block] {
        let Some(&terminator) = self.blocks[block].last() else { return &[] };
        self.targets(terminator)
    }

    #[inline]
    pub fn phis(&self, block: Block) -> &[Value] {
        let insts = &self.blocks[block];
        &insts[..insts.iter().take_while(|&&inst| matches!(self[inst].op, Op::Phi(_))).count()]
    }

    pub fn incoming(&self, phi: Value) -> impl ExactSizeIterator<Item = (Block, Value)> + Clone {
        self.targets(phi).iter().copied().zip(self.args(phi).iter().copied())
    }

    /// Makes `phi` a phi of these values.
    pub fn set_incoming(&mut self, phi: Value, incoming: &[(Block, Value)]) {
        self.values[phi].op = Op::Phi(self.add_block_list(incoming.iter().map(|&(block, _)| block)));
        self.set_args(phi, &incoming.iter().map(|&(_, value)| value).collect::<SmallVec<[Value; 8]>>());
    }

    /// Has every use of `old` mean `new`, in constant time: `old` becomes an alias.
    pub fn replace(&mut self, old: Value, new: Value) {
        debug_assert!(self.resolve(new) != old && !self[old].op.is_leaf());
        self.values[old].op = Op::Alias;
        self.set_args(old, &[new]);
    }

    /// What `value` stands for.
    #[inline]
    pub fn resolve(&self, mut value: Value) -> Value {
        while let Op::Alias = self.values[value].op {
            value = self.values[value].inline_args[0];
        }
        value
    }

    /// Points the operands of `inst` past any aliases.
    #[inline(always)]
    pub fn resolve_args(&mut self, inst: Value) {
        if self.args(inst).iter().any(|&arg| matches!(self.values[arg].op, Op::Alias)) {
            self.bypass_aliases(inst);
        }
    }

    fn bypass_aliases(&mut self, inst: Value) {
        for index in 0..self.values[inst].arg_count as usize {
            let mut alias = self.args(inst)[index];
            if !matches!(self.values[alias].op, Op::Alias) {
                continue;
            }
            let resolved = self.resolve(alias);
            self.args_mut(inst)[index] = resolved;
            // Shortening the chain keeps a run of replacements linear.
            while alias != resolved {
                alias = std::mem::replace(&mut self.values[alias].inline_args[0], resolved);
            }
        }
    }

    /// Removes all aliases from blocks and operands.
    pub fn resolve_aliases(&mut self) {
        for block in self.blocks.keys() {
            let mut insts = std::mem::take(&mut self.blocks[block]);
            let mut has_aliases = false;
            for &inst in &insts {
                match self[inst].op {
                    Op::Alias => has_aliases = true,
                    _ => self.resolve_args(inst),
                }
            }
            if has_aliases {
                insts.retain(|&inst| !matches!(self[inst].op, Op::Alias));
            }
            self.blocks[block] = insts;
        }
    }

    fn unplaced(op: Op, ty: Type, flags: Flags, loc: Loc) -> Inst {
        Inst { op, ty, flags, loc, block: Block::ENTRY, arg_count: 0, inline_args: [Value(0); 3] }
    }
}

impl Index<Value> for Function {
    type Output = Inst;

    #[inline]
    fn index(&self, value: Value) -> &Inst {
        &self.values[value]
    }
}

impl IndexMut<Value> for Function {
    #[inline]
    fn index_mut(&mut self, value: Value) -> &mut Inst {
        &mut self.values[value]
    }
}
