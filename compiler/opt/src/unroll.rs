//! Unrolls in full the loops that go round a small, constant number of times.
//!
//! The count comes from running the exit test on constants. All passes but the last are copies, put ahead of the loop.
//! The last is the loop's own blocks, so what uses its values afterwards needs no repair.

use cranelift_entity::EntityRef;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use wavejit_ir::{Block, CastOp, Flags, Function, Op, Value};

use crate::builder::{mask, sign_extend};
use crate::cfg::{Cfg, Loop};
use crate::fold::constant;
use crate::prune::{edit_phis, incoming_from, make_jump, retain_incoming};

const MAX_PASSES: usize = 64;
/// In instructions: of one loop once unrolled, and of all the copies in a round.
const MAX_UNROLLED_SIZE: usize = 800;
const MAX_GROWTH: usize = 20_000;
/// Of the expressions that count the passes.
const MAX_DEPTH: u32 = 4;

/// `cfg` must be up to date, and is not left so. Tells whether anything changed.
pub(crate) fn unroll_loops(func: &mut Function, cfg: &Cfg) -> bool {
    let (mut growth, mut changed) = (0, false);
    // A loop waits for the next round if one inside it has changed.
    let mut is_stale = SmallVec::<[bool; 16]>::from_elem(false, cfg.loops.len());
    for current in cfg.loops.iter().rev() {
        if !is_stale[current.index()]
            && growth <= MAX_GROWTH
            && let Some(shape) = Shape::of(func, cfg, current)
            && let Some(passes) = shape.count_passes(func)
        {
            shape.unroll(func, passes);
            growth += passes * shape.size;
            (is_stale[current.index()], changed) = (true, true);
        }
        if let Some(parent) = cfg.loops.parent(current) {
            is_stale[parent.index()] |= is_stale[current.index()];
        }
    }
    changed
}

/// A loop with one way in, one way round and one way out, which every pass tests.
struct Shape<'a> {
    blocks: &'a [Block],
    entry: Block,
    latch: Block,
    test: Value,
    stay: Block,
    exit: Block,
    size: usize,
}

impl<'a> Shape<'a> {
    fn of(func: &Function, cfg: &'a Cfg, current: Loop) -> Option<Self> {
        let blocks = Some(cfg.loops.blocks(current)).filter(|blocks| blocks.len() <= MAX_UNROLLED_SIZE)?;
        let &[entry, latch] = cfg.graph.preds(blocks[0]) else { return None };
        let is_outside = |&block: &Block| !cfg.loops.contains(current, block);
        let mut exiting = blocks.iter().copied().filter(|&block| func.successors(block).iter().any(is_outside));
        let (Some(block), None) = (exiting.next(), exiting.next()) else { return None };
        let test = func.terminator(block);
        let Op::Branch([first, second]) = func[test].op else { return None };
        let (stay, exit) = if is_outside(&first) { (second, first) } else { (first, second) };
        let is_tested_once = cfg.loops.loop_of(block) == Some(current) && cfg.dominators.dominates(block, latch);
        let is_wanted = !func[func.terminator(latch)].flags.contains(Flags::NO_UNROLL);
        let size = blocks.iter().map(|&block| func.blocks[block].len()).sum();
        (is_tested_once && is_wanted && cfg.loops.is_reducible()).then_some(Self {
            blocks,
            entry,
            latch,
            test,
            stay,
            exit,
            size,
        })
    }

    fn header(&self) -> Block {
        self.blocks[0]
    }

    /// How often the header runs, if that is known and the copies fit the budget.
    fn count_passes(&self, func: &Function) -> Option<usize> {
        let start = |&phi: &Value| Some((phi, func.as_constant(incoming_from(func, phi, self.entry))?));
        let is_integer = |phi: &&Value| !func[**phi].ty.is_float();
        let mut state: State = func.phis(self.header()).iter().filter(is_integer).filter_map(start).take(8).collect();
        for passes in 1..=MAX_PASSES.min(MAX_UNROLLED_SIZE / self.size) {
            let holds = evaluate(func, &state, func.args(self.test)[0], MAX_DEPTH)? != 0;
            if func.targets(self.test)[usize::from(!holds)] == self.exit {
                return Some(passes);
            }
            let next =
                |&(phi, _): &_| Some((phi, evaluate(func, &state, incoming_from(func, phi, self.latch), MAX_DEPTH)?));
            state = state.iter().filter_map(next).collect();
        }
        None
    }

    fn unroll(&self, func: &mut Function, passes: usize) {
        let (header, mut from) = (self.header(), self.entry);
        let phis = func.phis(header).to_vec();
        let around: Vec<Value> = phis.iter().map(|&phi| incoming_from(func, phi, self.latch)).collect();
        let mut values: Vec<Value> = phis.iter().map(|&phi| incoming_from(func, phi, self.entry)).collect();
        make_jump(func, self.test, self.stay);
        for _ in 1..passes {
            let mut copies: FxHashMap<Value, Value> = phis.iter().copied().zip(values).collect();
            let blocks = self.copy_blocks(func, &mut copies);
            let edges = func.targets_mut(func.terminator(from));
            edges.iter_mut().filter(|target| **target == header).for_each(|target| *target = blocks[&header]);
            values = around.iter().map(|value| *copies.get(value).unwrap_or(value)).collect();
            from = blocks[&self.latch];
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

    /// Copies all but the header's phis. The copy of the latch leads to the real header.
    fn copy_blocks(&self, func: &mut Function, copies: &mut FxHashMap<Value, Value>) -> FxHashMap<Block, Block> {
        let blocks: FxHashMap<Block, Block> = self.blocks.iter().map(|&block| (block, func.add_block())).collect();
        for &block in self.blocks {
            let skipped = if block == self.header() { func.phis(block).len() } else { 0 };
            for index in skipped..func.blocks[block].len() {
                let inst = func.blocks[block][index];
                let is_phi = matches!(func[inst].op, Op::Phi(_));
                let moved = |&target: &Block| if target == self.header() && !is_phi { target } else { blocks[&target] };
                let targets: SmallVec<[Block; 4]> = func.targets(inst).iter().map(moved).collect();
                let op = match func[inst].op {
                    Op::Jump(_) => Op::Jump(targets[0]),
                    Op::Branch(_) => Op::Branch([targets[0], targets[1]]),
                    Op::Switch(_) => Op::Switch(func.add_block_list(targets)),
                    Op::Phi(_) => Op::Phi(func.add_block_list(targets)),
                    op => op,
                };
                let args = SmallVec::<[Value; 4]>::from_slice(func.args(inst));
                let copy = func.create(op, func[inst].ty, &args, func[inst].flags, func[inst].loc);
                func.append(blocks[&block], copy);
                copies.insert(inst, copy);
            }
        }
        for block in self.blocks.iter().map(|block| blocks[block]) {
            for index in 0..func.blocks[block].len() {
                func.args_mut(func.blocks[block][index])
                    .iter_mut()
                    .for_each(|arg| *arg = *copies.get(arg).unwrap_or(arg));
            }
        }
        blocks
    }
}

/// The header's phis that are constant in this pass.
type State = SmallVec<[(Value, u64); 8]>;

fn evaluate(func: &Function, state: &State, value: Value, depth: u32) -> Option<u64> {
    let args = func.args(value);
    let operand = |index: usize| evaluate(func, state, args[index], depth.checked_sub(1)?);
    let bits = |value: Value| func[value].ty.common_bits();
    match func[value].op {
        Op::Const(constant) => Some(constant),
        Op::Phi(_) => state.iter().find(|&&(phi, _)| phi == value).map(|&(_, known)| known),
        Op::Binary(op) => constant::binary(op, operand(0)?, operand(1)?, bits(value)?),
        Op::ICmp(condition) => Some(constant::compare(condition, operand(0)?, operand(1)?, bits(args[0])?).into()),
        Op::Cast(CastOp::ZExt | CastOp::Trunc) | Op::Freeze => Some(operand(0)? & mask(bits(value)?)),
        Op::Cast(CastOp::SExt) => Some(sign_extend(operand(0)?, bits(args[0])?) as u64 & mask(bits(value)?)),
        _ => None,
    }
}
