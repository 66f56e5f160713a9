//! Loop-invariant code motion (LICM): hoists what every iteration would compute alike.
//!
//! Blocks are visited in reverse post-order, so an instruction's operands have moved by the time that it is asked how
//! far it can go. Each moves once, straight to the outermost loop in which it is invariant.

use wavejit_ir::{Block, Flags, Function, Op, Value};

use crate::Workspace;
use crate::builder::is_pure;
use crate::cfg::{Cfg, Loop, insert_preheaders};
use crate::memory::{Address, is_launch_segment};

/// How many loops an instruction may leave, which bounds the time in deep nests.
const MAX_LEVELS: usize = 8;

/// `func` must have no aliases among its operands.
pub fn hoist_invariants(func: &mut Function, work: &mut Workspace) {
    let cfg = &mut work.cfg;
    cfg.graph.compute(func);
    if cfg.graph.has_cycle() {
        cfg.dominators.compute(&cfg.graph);
        cfg.loops.compute(&cfg.graph, &cfg.dominators);
        hoist_with_analyses(func, cfg);
    }
}

/// `cfg` must be up to date, and is left so.
pub(crate) fn hoist_with_analyses(func: &mut Function, cfg: &mut Cfg) {
    let has_work = |&block: &Block| {
        cfg.loops.loop_of(block).is_some()
            && func.blocks[block].iter().any(|&inst| loop_to_leave(func, cfg, inst, Passed::default()).is_some())
    };
    if cfg.loops.is_empty() || !cfg.graph.rpo().iter().any(has_work) {
        return;
    }
    insert_preheaders(func, cfg);
    for &block in cfg.graph.rpo().iter().filter(|&&block| cfg.loops.loop_of(block).is_some()) {
        let mut insts = std::mem::take(&mut func.blocks[block]);
        let mut passed = Passed::default();
        insts.retain(|&inst| {
            let Some(left) = loop_to_leave(func, cfg, inst, passed) else {
                passed.guards |= matches!(func[inst].op, Op::Guard(_));
                passed.effects |= func[inst].op.has_effects() && !matches!(func[inst].op, Op::Guard(_) | Op::Store(_));
                return true;
            };
            let preheader = cfg.dominators.idom(cfg.loops.header(left));
            let jump = func.blocks[preheader].pop();
            func.append(preheader, inst);
            func.blocks[preheader].extend(jump);
            false
        });
        func.blocks[block] = insts;
    }
}

/// What stays in a block, ahead of an instruction. Stores are no effects to a guard: nobody reads what a failed launch wrote.
#[derive(Clone, Copy, Default)]
struct Passed {
    guards: bool,
    effects: bool,
}

#[inline(always)]
fn loop_to_leave(func: &Function, cfg: &Cfg, inst: Value, passed: Passed) -> Option<Loop> {
    let innermost = cfg.loops.loop_of(func[inst].block)?;
    is_invariant(func, cfg, inst, innermost).then(|| outermost_to_leave(func, cfg, inst, innermost, passed))?
}

#[inline(always)]
fn is_invariant(func: &Function, cfg: &Cfg, inst: Value, around: Loop) -> bool {
    func.args(inst)
        .iter()
        .all(|&arg| func[arg].block != func[inst].block && !cfg.loops.contains(around, func[arg].block))
}

fn outermost_to_leave(func: &Function, cfg: &Cfg, inst: Value, innermost: Loop, passed: Passed) -> Option<Loop> {
    let (loops, block) = (&cfg.loops, func[inst].block);
    let levels = match func[inst].op {
        Op::Load(access)
            if access.is_plain() && func[inst].flags & (Flags::INVARIANT | Flags::NO_CLOBBER) != Flags::NONE =>
        {
            // A load that might not have run might fault.
            let is_always_readable = is_launch_segment(func[Address::of(func, func.args(inst)[0]).base].op);
            if is_always_readable {
                MAX_LEVELS
            } else {
                usize::from(loops.header(innermost) == block && !passed.guards)
            }
        }
        Op::Guard(_) => usize::from(loops.header(innermost) == block && !passed.guards && !passed.effects),
        op if is_pure(op) => MAX_LEVELS,
        _ => 0,
    };
    let around = std::iter::successors(Some(innermost), |&inner| loops.parent(inner)).take(levels);
    around.take_while(|&around| is_invariant(func, cfg, inst, around)).last()
}
