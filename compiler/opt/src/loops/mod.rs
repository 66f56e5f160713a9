//! Passes over loops.

mod batch;
mod licm;
mod rotate;
mod strength;
mod trip_count;
mod unroll;

pub(crate) use batch::batch_iterations;
pub use licm::hoist_invariants;
pub(crate) use licm::hoist_with_analyses;
pub(crate) use rotate::rotate_loops;
pub(crate) use strength::step_pointers;
pub(crate) use unroll::{module_budget, unroll_loops};

use rustc_hash::FxHashMap;
use wavejit_ir::{Block, Function, Op, Value};

use crate::cfg::{Cfg, Loop};

/// What stands for each value in a copy of the code that defines it.
type Copies = FxHashMap<Value, Value>;

fn copy_of(copies: &Copies, value: Value) -> Value {
    copies.get(&value).copied().unwrap_or(value)
}

fn use_copies(func: &mut Function, copies: &Copies, inst: Value) {
    func.args_mut(inst).iter_mut().for_each(|arg| *arg = copy_of(copies, *arg));
}

fn retarget(func: &mut Function, from: Block, old: Block, new: Block) {
    let edges = func.targets_mut(func.terminator(from));
    edges.iter_mut().filter(|target| **target == old).for_each(|target| *target = new);
}

/// A loop with one way in, one way round and one way out, which every pass tests.
struct Shape<'a> {
    blocks: &'a [Block],
    entry: Block,
    latch: Block,
    test: Value,
    stay: Block,
    exit: Block,
}

impl<'a> Shape<'a> {
    /// Longer loops are left alone, which bounds the time in deep nests.
    const MAX_BLOCKS: usize = 256;

    fn of(func: &Function, cfg: &'a Cfg, current: Loop) -> Option<Self> {
        let blocks = Some(cfg.loops.blocks(current)).filter(|blocks| blocks.len() <= Self::MAX_BLOCKS)?;
        let &[entry, latch] = cfg.graph.preds(blocks[0]) else { return None };
        let is_outside = |&block: &Block| !cfg.loops.contains(current, block);
        let mut exiting = blocks.iter().copied().filter(|&block| func.successors(block).iter().any(is_outside));
        let (Some(block), None) = (exiting.next(), exiting.next()) else { return None };
        let test = func.terminator(block);
        let Op::Branch([first, second]) = func[test].op else { return None };
        let (stay, exit) = if is_outside(&first) { (second, first) } else { (first, second) };
        let is_tested_once = cfg.loops.loop_of(block) == Some(current) && cfg.dominators.dominates(block, latch);
        (is_tested_once && cfg.loops.is_reducible()).then_some(Self { blocks, entry, latch, test, stay, exit })
    }

    fn header(&self) -> Block {
        self.blocks[0]
    }

    fn insts(&self, func: &'a Function) -> impl Iterator<Item = Value> {
        self.blocks.iter().flat_map(|&block| &func.blocks[block]).copied()
    }
}
