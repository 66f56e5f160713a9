//! Unrolls in full the loops that go round a small, constant number of times.
//!
//! All iterations but the last are copies, put ahead of the loop.
//! The last is the loop's own blocks, so what uses its values afterwards needs no repair.

use cranelift_entity::EntityRef;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use wavejit_ir::{BinOp, Block, Flags, Function, IntCond, Module, Op, Value};

use super::trip_count::trip_count;
use super::{Copies, Shape, copy_of, retarget, use_copies};
use crate::builder::is_pure;
use crate::cfg::Cfg;
use crate::memory::alloca_behind;
use crate::prune::{edit_phis, incoming_from, make_jump, retain_incoming};

/// How far one loop may be unrolled.
#[derive(Clone, Copy)]
struct Limit {
    trips: usize,
    insts: usize,
}

const USUAL: Limit = Limit { trips: 64, insts: 800 };
/// With constant indices, an array leaves scratch memory for registers.
const OVER_PRIVATE_ARRAY: Limit = Limit { trips: 128, insts: 4_000 };
const ON_REQUEST: Limit = Limit { trips: 1024, insts: 20_000 };
const SHORTEST_ARRAY: usize = 8;

/// How many instructions all copies together may add.
pub(crate) fn module_budget(module: &Module) -> usize {
    100_000 + 8 * module.functions.values().map(Function::value_count).sum::<usize>()
}

/// `cfg` must be up to date, and is not left so. Tells whether anything changed.
pub(crate) fn unroll_loops(func: &mut Function, cfg: &Cfg, budget: &mut usize) -> bool {
    // A loop waits for the next round if one inside it has changed.
    let mut is_stale = SmallVec::<[bool; 16]>::from_elem(false, cfg.loops.len());
    for current in cfg.loops.iter().rev() {
        if !is_stale[current.index()]
            && let Some(shape) = Shape::of(func, cfg, current)
            && let Some((trips, growth)) = shape.plan(func)
            && growth <= *budget
        {
            shape.unroll(func, trips);
            *budget -= growth;
            is_stale[current.index()] = true;
        }
        if let Some(parent) = cfg.loops.parent(current) {
            is_stale[parent.index()] |= is_stale[current.index()];
        }
    }
    is_stale.contains(&true)
}

impl Shape<'_> {
    /// The trip count and the instructions that their copies add, if the loop should be unrolled.
    fn plan(&self, func: &Function) -> Option<(usize, usize)> {
        let hints = func[func.terminator(self.latch)].flags;
        let is_requested = hints.contains(Flags::UNROLL);
        let size: usize = self.blocks.iter().map(|&block| func.blocks[block].len()).sum();
        if hints.contains(Flags::NO_UNROLL) {
            return None;
        }
        let most = |limit: Limit, size: usize| limit.trips.min(limit.insts / size.max(1));
        let trips = trip_count(
            func,
            self,
            most(ON_REQUEST, size).min(if is_requested { usize::MAX } else { OVER_PRIVATE_ARRAY.trips }),
        )?;
        let is_wanted = is_requested
            || trips <= most(USUAL, size)
            || (self.indexes_private_array(func) || self.indexes_registers(func, size))
                && trips <= most(OVER_PRIVATE_ARRAY, self.lasting_size(func));
        is_wanted.then_some((trips, (trips - 1) * size))
    }

    /// About how many instructions of an iteration are left once its counters are constants, and its arrays registers.
    fn lasting_size(&self, func: &Function) -> usize {
        let starts_known = |&phi: &Value| func.as_constant(incoming_from(func, phi, self.entry)).is_some();
        let is_counter = |phi: &Value| {
            let next = incoming_from(func, *phi, self.latch);
            func[next].op == Op::Binary(BinOp::Add)
                && func.args(next)[0] == *phi
                && func.as_constant(func.args(next)[1]).is_some()
        };
        let mut known: FxHashSet<Value> =
            func.phis(self.header()).iter().copied().filter(starts_known).filter(is_counter).collect();
        let is_lasting = |&inst: &Value| {
            let is_known = |&value: &Value| {
                func[value].op.is_leaf()
                    || known.contains(&value)
                    || is_private(func, value) && !self.blocks.contains(&func[value].block)
            };
            match (func[inst].op, func.args(inst)) {
                (Op::Load(_) | Op::Store(_), [pointer, ..]) => !(is_known(pointer) && is_private(func, *pointer)),
                (Op::Phi(_) | Op::Jump(_), _) => false,
                (Op::Guard(_) | Op::Branch(_), [test, ..]) => !is_known(test),
                (Op::Select, [test, arms @ ..]) if is_known(test) && !arms.iter().all(is_known) => false,
                (op, args) => !(is_pure(op) && args.iter().all(is_known) && known.insert(inst)),
            }
        };
        self.insts(func).filter(is_lasting).count()
    }

    fn indexes_private_array(&self, func: &Function) -> bool {
        self.insts(func).any(|inst| {
            let base = match (func[inst].op, func.args(inst)) {
                (Op::PtrAdd, &[base, offset]) if func.as_constant(offset).is_none() => base,
                (Op::Phi(_), _) if func[inst].block == self.header() => incoming_from(func, inst, self.entry),
                _ => return false,
            };
            is_private(func, base)
        })
    }

    /// Whether much of its `size` is the selects, one for each element, by which a counter indexes an array in registers.
    fn indexes_registers(&self, func: &Function, size: usize) -> bool {
        let is_choice =
            |&inst: &Value| func[inst].op == Op::Select && func[func.args(inst)[0]].op == Op::ICmp(IntCond::Eq);
        self.insts(func).filter(is_choice).count() >= SHORTEST_ARRAY && 2 * self.lasting_size(func) <= size
    }

    fn unroll(&self, func: &mut Function, trips: usize) {
        let (header, mut from) = (self.header(), self.entry);
        let phis = func.phis(header).to_vec();
        let around: Vec<Value> = phis.iter().map(|&phi| incoming_from(func, phi, self.latch)).collect();
        let mut values: Vec<Value> = phis.iter().map(|&phi| incoming_from(func, phi, self.entry)).collect();
        make_jump(func, self.test, self.stay);
        let mut copies = Copies::with_capacity_and_hasher(self.insts(func).count(), Default::default());
        let places = self.blocks.iter().copied().zip(0..).collect();
        for _ in 1..trips {
            copies.clear();
            copies.extend(phis.iter().copied().zip(values.drain(..)));
            let (new_header, new_latch) = self.copy_blocks(func, &places, &mut copies);
            retarget(func, from, header, new_header);
            values.extend(around.iter().map(|&value| copy_of(&copies, value)));
            from = new_latch;
        }
        for (&phi, value) in phis.iter().zip(values) {
            func.set_incoming(phi, &[(from, value)]);
        }
        let block = func[self.test].block;
        make_jump(func, self.test, self.exit);
        edit_phis(func, self.stay, |func, phi| retain_incoming(func, phi, |pred| pred != block));
        if block != self.latch {
            let end = func.terminator(self.latch);
            func[end].op = Op::Unreachable;
            func.set_args(end, &[]);
        }
    }

    /// Copies all but the header's phis. Gives the new header and latch, which leads to the real header.
    fn copy_blocks(
        &self,
        func: &mut Function,
        places: &FxHashMap<Block, usize>,
        copies: &mut Copies,
    ) -> (Block, Block) {
        let first = func.blocks.len();
        let copied = |block: Block| Block::new(first + places[&block]);
        for &block in self.blocks {
            let skipped = if block == self.header() { func.phis(block).len() } else { 0 };
            let new = func.blocks.push(Vec::with_capacity(func.blocks[block].len()));
            for index in skipped..func.blocks[block].len() {
                let inst = func.blocks[block][index];
                let moved = |target: Block| if target == self.header() { target } else { copied(target) };
                let op = match func[inst].op {
                    Op::Jump(target) => Op::Jump(moved(target)),
                    Op::Branch(targets) => Op::Branch(targets.map(moved)),
                    Op::Switch(_) => {
                        Op::Switch(func.add_block_list(Targets::from_slice(func.targets(inst)).into_iter().map(moved)))
                    }
                    Op::Phi(_) => {
                        Op::Phi(func.add_block_list(Targets::from_slice(func.targets(inst)).into_iter().map(copied)))
                    }
                    op => op,
                };
                let copy = func.duplicate(inst);
                func[copy].op = op;
                func.append(new, copy);
                copies.insert(inst, copy);
            }
        }
        for block in (first..func.blocks.len()).map(Block::new) {
            (0..func.blocks[block].len()).for_each(|index| use_copies(func, copies, func.blocks[block][index]));
        }
        (copied(self.header()), copied(self.latch))
    }
}

fn is_private(func: &Function, pointer: Value) -> bool {
    alloca_behind(func, pointer).is_some()
}

type Targets = SmallVec<[Block; 4]>;
