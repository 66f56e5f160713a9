//! Folding and global value numbering (GVN), in one walk down the dominator tree.
//!
//! The walk reaches a block after all its predecessors but those that close a cycle. So a branch on a constant takes
//! effect at once: the blocks that it cuts off are skipped, and phis forget them.

mod address;
mod counter;
mod division;
mod facts;
mod load;
mod narrow;
mod phis;
mod products;

use std::convert::Infallible;

use cranelift_entity::EntityRef;
use smallvec::SmallVec;
use wavejit_ir::{BinOp, Block, Flags, Function, Intrinsic, Op, Type, Types, Value};

pub(crate) use self::facts::Facts;
pub(crate) use self::phis::sink_casts;
use crate::builder::is_pure;
use crate::cfg::Cfg;
use crate::prune::{edit_phis, incoming_from, make_jump, remove_unreachable, resolve_phis, retain_incoming};
use crate::{Builder, Context, Rewrite, Workspace};

/// Finding a predecessor in a phi takes time in its length.
const MAX_SEARCHED_PREDS: usize = 8;

/// Which of its edges a block may take.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Exits {
    All,
    Only(Block),
    None,
}

impl Exits {
    fn include(self, target: Block) -> bool {
        self == Self::All || self == Self::Only(target)
    }
}

/// The graph must be up to date. It is left so, as are the dominators. Tells whether it removed an edge that closed a
/// cycle, which came too late for the phis at its end. The blocks before `first_new` are taken to be simple already.
pub(crate) fn simplify(
    func: &mut Function,
    types: &mut Types,
    context: Context<'_>,
    first_new: Block,
    work: &mut Workspace,
) -> bool {
    let Workspace { cfg, tables, exits, facts, .. } = work;
    facts.clear();
    cfg.dominators.compute(&cfg.graph);
    remove_unreachable(func, &cfg.graph);
    exits.clear();
    exits.resize(func.blocks.len(), Exits::All);

    let mut walk = Walk {
        context,
        cfg,
        exits,
        facts,
        terminator: func.terminator(Block::ENTRY),
        facts_on_entry: 0,
        has_cut: false,
        has_seen_select: false,
        has_aliases: false,
    };
    walk.run(&mut Builder::new(func, types, tables), first_new);
    let Walk { has_cut, has_aliases, .. } = walk;
    if has_aliases {
        resolve_phis(func);
    }
    let closes_no_more = |&block: &Block| {
        let is_cut = |pred: &Block| !exits[pred.index()].include(block);
        exits[block.index()] != Exits::None && cfg.graph.split_preds(block).1.iter().any(is_cut)
    };
    let has_opened_cycle = has_cut && cfg.graph.rpo().iter().any(closes_no_more);
    if has_cut {
        for &block in cfg.graph.rpo() {
            edit_phis(func, block, |func, phi| retain_incoming(func, phi, |pred| exits[pred.index()].include(block)));
        }
        cfg.graph.compute(func);
        cfg.dominators.compute(&cfg.graph);
        remove_unreachable(func, &cfg.graph);
    }
    has_opened_cycle
}

struct Walk<'a> {
    context: Context<'a>,
    cfg: &'a Cfg,
    exits: &'a mut [Exits],
    facts: &'a mut Facts,
    /// Of the block being rebuilt.
    terminator: Value,
    facts_on_entry: usize,
    has_cut: bool,
    /// Only those can be settled by facts.
    has_seen_select: bool,
    has_aliases: bool,
}

impl Walk<'_> {
    fn run(&mut self, b: &mut Builder<'_>, first_new: Block) {
        let dominators = &self.cfg.dominators;
        let mut path = SmallVec::<[Block; 32]>::new();
        for &block in dominators.preorder() {
            for left in path.drain(dominators.depth(block) as usize..) {
                b.set_in_scope(left, false);
            }
            path.push(block);
            if self.has_cut && !self.may_be_entered(block) {
                self.exits[block.index()] = Exits::None;
                continue;
            }
            self.terminator = b.func.terminator(block);
            self.learn_from_entry(b, block);
            self.facts_on_entry = self.facts.count();
            if block >= first_new {
                let Ok(has_aliases) = b.rewrite_block::<Infallible>(block, |b, inst| Ok(self.visit(b, inst)));
                self.has_aliases |= has_aliases;
            }
            b.set_in_scope(block, true);
            self.settle_outgoing(b, block);
        }
    }

    fn learn_from_entry(&mut self, b: &mut Builder<'_>, block: Block) {
        if let &[pred] = self.cfg.graph.preds(block)
            && let branch = b.func.terminator(pred)
            && let Op::Branch([if_true, if_false]) = b.op(branch)
            && if_true != if_false
        {
            b.switch_to(block);
            self.facts.learn(b, b.arg(branch, 0), block == if_true);
        }
    }

    fn may_settle(&self) -> bool {
        self.has_seen_select && !self.facts.is_empty()
    }

    /// The arm that `value` is known to be here, if it is a select.
    #[inline]
    fn settled(&self, b: &Builder<'_>, value: Value) -> Value {
        match b.op(value) {
            Op::Select if let Some(holds) = self.facts.outcome(b, b.arg(value, 0)) => {
                b.arg(value, if holds { 1 } else { 2 })
            }
            _ => value,
        }
    }

    /// The same for what `block` brings to phis.
    fn settle_outgoing(&self, b: &mut Builder<'_>, block: Block) {
        for side in (0..b.func.successors(block).len().min(2)).filter(|_| self.may_settle()) {
            let next = b.func.successors(block)[side];
            for position in 0..b.func.phis(next).len() {
                let phi = b.func.blocks[next][position];
                if let Some(index) = b.func.targets(phi).iter().take(MAX_SEARCHED_PREDS).position(|&pred| pred == block)
                {
                    b.func.args_mut(phi)[index] = self.settled(b, b.arg(phi, index));
                }
            }
        }
    }

    fn may_be_entered(&self, block: Block) -> bool {
        let Cfg { graph, dominators, .. } = self.cfg;
        let enters = |&pred: &Block| self.exits[pred.index()].include(block) && !dominators.dominates(block, pred);
        self.exits[dominators.idom(block).index()] != Exits::None && graph.preds(block).iter().any(enters)
    }

    #[inline(never)]
    fn settle_operands(&self, b: &mut Builder<'_>, inst: Value) {
        for index in 0..b.func.args(inst).len() {
            b.func.args_mut(inst)[index] = self.settled(b, b.func.args(inst)[index]);
        }
    }

    #[inline(always)]
    fn visit(&mut self, b: &mut Builder<'_>, inst: Value) -> Rewrite {
        let op = b.op(inst);
        if matches!(op, Op::Phi(_)) {
            return self.visit_phi(b, inst);
        }
        if self.may_settle() && b.func.args(inst).iter().any(|&arg| matches!(b.op(arg), Op::Select)) {
            self.settle_operands(b, inst);
        }
        let better = match op {
            Op::Guard(_) => return self.visit_guard(b, inst),
            Op::ICmp(_) => self.facts.outcome(b, inst).map(|holds| b.bool(holds)),
            Op::Branch(_) | Op::Switch(_) => {
                self.visit_branch(b, inst);
                return Rewrite::Keep;
            }
            Op::Binary(_)
                if b.ty(inst) == Type::I64
                    && !self.facts.is_empty()
                    && let Some(narrow) = narrow::arithmetic(b, self.facts, inst) =>
            {
                Some(narrow)
            }
            Op::Load(access) if access.is_plain() => return load::simplify(b, self.context, inst),
            Op::Store(access) if access.is_plain() && b.op(b.arg(inst, 1)) == Op::Undef => return Rewrite::Remove,
            Op::PtrAdd => address::add_constant_last(b, inst),
            Op::Binary(BinOp::Mul) => products::from_neighbour(b, inst),
            Op::Binary(BinOp::UDiv | BinOp::SDiv | BinOp::URem | BinOp::SRem) => division::by_constant(b, inst),
            Op::Intrinsic(Intrinsic::MbcntHi) if self.context.capabilities.wave_size == 32 => Some(b.arg(inst, 1)),
            Op::Intrinsic(Intrinsic::Ballot)
                if self.context.capabilities.wave_size == 32 && b.ty(inst) == Type::I64 =>
            {
                let mask = b.intrinsic(Intrinsic::Ballot, Type::I32, &b.args::<1>(inst));
                Some(b.zext(mask, Type::I64))
            }
            Op::Select => {
                self.has_seen_select = true;
                None
            }
            op if is_pure(op) => None,
            _ => return Rewrite::Keep,
        };
        better.map_or_else(|| b.refold(inst), Rewrite::Replace)
    }

    #[inline(never)]
    fn visit_guard(&mut self, b: &mut Builder<'_>, guard: Value) -> Rewrite {
        let fails = b.arg(guard, 0);
        if b.func.as_constant(fails) == Some(0) || self.facts.outcome(b, fails) == Some(false) {
            return Rewrite::Remove;
        }
        self.facts.learn(b, fails, false);
        Rewrite::Keep
    }

    #[inline(never)]
    fn visit_phi(&self, b: &mut Builder<'_>, phi: Value) -> Rewrite {
        let (block, graph) = (b.block(), &self.cfg.graph);
        let (mut only, mut is_unanimous, mut is_entered, mut has_undef, mut ones) = (None, true, false, false, 0);
        for (pred, value) in b.func.incoming(phi).filter(|&(pred, _)| self.exits[pred.index()].include(block)) {
            let is_forward = graph.rpo_index(pred) < graph.rpo_index(block);
            is_entered |= is_forward;
            ones |= if is_forward { b.possible_ones(value) } else { 0 };
            if b.op(value) == Op::Undef {
                has_undef = true;
            } else if value != phi {
                is_unanimous &= only.replace(value).is_none_or(|other| other == value);
            }
        }
        let dominates =
            |value: Value| b.op(value).is_leaf() || b.func[value].block != block && b.is_in_scope(b.func[value].block);
        match only {
            None => Rewrite::Replace(b.undef(b.ty(phi))),
            Some(value) if is_unanimous && is_entered && (!has_undef || dominates(value)) => Rewrite::Replace(value),
            Some(_) if graph.split_preds(block).1.is_empty() => {
                b.set_possible_ones(phi, ones);
                Rewrite::Keep
            }
            Some(_) => self.visit_header_phi(b, phi, ones),
        }
    }

    /// `start` has the bits that may enter the loop.
    fn visit_header_phi(&self, b: &mut Builder<'_>, phi: Value, start: u64) -> Rewrite {
        let block = b.block();
        if let (Type::I32 | Type::I64, (_, &[latch])) = (b.ty(phi), self.cfg.graph.split_preds(block)) {
            if let Some(equal) = counter::equal_counter(b, phi) {
                return Rewrite::Replace(equal);
            }
            let branch = if latch == block { self.terminator } else { b.func.terminator(latch) };
            let ones = counter::possible_ones(b, phi, start, branch, incoming_from(b.func, phi, latch));
            b.set_possible_ones(phi, ones);
        }
        Rewrite::Keep
    }

    #[inline(never)]
    fn visit_branch(&mut self, b: &mut Builder<'_>, inst: Value) {
        let test = b.arg(inst, 0);
        let was_just_tried = b.func[test].block == b.block() && self.facts.count() == self.facts_on_entry;
        let outcome = if was_just_tried { self.facts.stated_outcome(b, test) } else { self.facts.outcome(b, test) };
        if let Some(holds) = outcome.filter(|_| b.ty(test) == Type::I1) {
            b.func.args_mut(inst)[0] = b.bool(holds);
        }
        let (selector, targets) = (b.arg(inst, 0), b.func.targets(inst));
        let target = match (b.op(inst), b.op(selector)) {
            (_, Op::Undef) => targets[0],
            (Op::Branch(_), Op::Const(condition)) => targets[usize::from(condition == 0)],
            (_, Op::Const(_)) => {
                targets[b.func.args(inst)[1..].iter().position(|&case| case == selector).map_or(0, |case| case + 1)]
            }
            _ if targets.iter().all(|&target| target == targets[0]) => targets[0],
            (Op::Branch([dead, live] | [live, dead]), _) if is_never_entered(b.func, dead) => live,
            (Op::Branch([if_true, if_false]), _) => {
                if let Some((inverse, 1)) = b.as_binary_constant(selector, BinOp::Xor) {
                    b.func[inst].op = Op::Branch([if_false, if_true]);
                    b.func.set_args(inst, &[inverse]);
                }
                return;
            }
            _ => return,
        };
        make_jump(b.func, inst, target);
        self.exits[b.block().index()] = Exits::Only(target);
        self.has_cut = true;
    }
}

fn is_never_entered(func: &Function, block: Block) -> bool {
    matches!(func.blocks[block][..], [only] if func[only].op == Op::Unreachable)
}

/// A freeze only keeps rules from relying on the promises behind it, so it can go once they have run.
pub(crate) fn remove_freezes(func: &mut Function) {
    for block in func.blocks.keys() {
        for index in 0..func.blocks[block].len() {
            let inst = func.blocks[block][index];
            if func[inst].op == Op::Freeze {
                let frozen = func.resolve(func.args(inst)[0]);
                let promises = Flags::NUW | Flags::NSW | Flags::EXACT | Flags::DISJOINT | Flags::NNEG;
                func[frozen].flags =
                    func[frozen].flags.difference(promises | Flags::INBOUNDS | Flags::NNAN | Flags::NINF);
                func.replace(inst, frozen);
            }
        }
    }
    func.resolve_aliases();
}
