//! The stretches of a block within which instructions may move.

use std::ops::Range;

use crate::mir::{Bank, Condition, Effects, Exit, Function, Inst, InstId, Op, Pseudo};

#[derive(Clone, Copy)]
pub(super) struct Region<'a> {
    pub func: &'a Function,
    pub insts: &'a [InstId],
    /// The VGPRs that are live before it, and then at each instruction.
    pub pressure: &'a [u32],
}

/// The first region of `block` that starts at `start` or later, and has enough instructions to be worth it.
pub(super) fn next_region(func: &Function, block: usize, mut start: usize) -> Option<Range<usize>> {
    let (insts, exit) = (&func.blocks[block].insts, func.blocks[block].exit);
    while start + 2 < insts.len() {
        let wall = (start..insts.len()).find(|&place| is_wall(func, &func[insts[place]])).unwrap_or(insts.len());
        let first = (start..wall).find(|&place| !reads_scc(func, insts[place])).unwrap_or(wall);
        // What sets SCC for the wall, or for the block's branch, stays just before it.
        let needs_scc =
            insts.get(wall).map_or(matches!(exit, Exit::Branch(Condition::Scc(_), _)), |&it| reads_scc(func, it));
        let starts_scc = |&place: &usize| func[insts[place]].clobbers_scc() && !reads_scc(func, insts[place]);
        let end = if needs_scc { (first..wall).rfind(starts_scc).unwrap_or(first) } else { wall };
        if end - first > 2 {
            return Some(first..end);
        }
        start = wall + 1;
    }
    None
}

/// Whether nothing at all may pass it. It may change a mode or the lanes, or the author has asked for that.
fn is_wall(func: &Function, inst: &Inst) -> bool {
    use Pseudo::*;
    match inst.op {
        Op::Pseudo(Barrier | Fence(_) | Mark | AwaitMarks(_) | Guard(_) | ScheduleBarrier(_)) => false,
        Op::Machine(opcode) if opcode.info().access.is_some() => false,
        _ => inst.effects == Effects::Other || func.writes_exec(inst),
    }
}

pub(super) fn reads_scc(func: &Function, inst: InstId) -> bool {
    func[inst].concerns(Bank::Scc) && func.uses(inst).iter().any(|used| used.virt.bank() == Bank::Scc)
}
