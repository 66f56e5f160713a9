//! Edits that take edges and blocks away, keeping phis right.

use smallvec::SmallVec;
use wavejit_ir::{Block, Function, Op, Value};

use crate::cfg::Graph;

pub(crate) type Incoming = SmallVec<[(Block, Value); 8]>;

/// Calls `edit` on each phi of `block`, among which there may be aliases.
pub(crate) fn edit_phis(func: &mut Function, block: Block, mut edit: impl FnMut(&mut Function, Value)) {
    for index in 0..func.blocks[block].len() {
        let inst = func.blocks[block][index];
        match func[inst].op {
            Op::Phi(_) => edit(func, inst),
            Op::Alias => {}
            _ => break,
        }
    }
}

/// Does what [`Function::resolve_aliases`] would, after a rewrite of every block that came to each after its
/// dominators. Only a phi can then have been visited before its operand was replaced.
pub(crate) fn resolve_phis(func: &mut Function) {
    for block in func.blocks.keys() {
        edit_phis(func, block, Function::resolve_args);
    }
}

/// What `phi` takes from `pred`, which must be among its predecessors.
pub(crate) fn incoming_from(func: &Function, phi: Value, pred: Block) -> Value {
    let (_, value) = func.incoming(phi).find(|&(from, _)| from == pred).expect("a phi names every predecessor");
    func.resolve(value)
}

pub(crate) fn retain_incoming(func: &mut Function, phi: Value, keep: impl Fn(Block) -> bool) {
    if !func.targets(phi).iter().all(|&pred| keep(pred)) {
        let incoming: Incoming = func.incoming(phi).filter(|&(pred, _)| keep(pred)).collect();
        func.set_incoming(phi, &incoming);
    }
}

/// Turns a terminator into a jump.
pub(crate) fn make_jump(func: &mut Function, terminator: Value, target: Block) {
    func[terminator].op = Op::Jump(target);
    func.set_args(terminator, &[]);
}

/// Deletes the blocks that `graph` does not reach.
pub(crate) fn remove_unreachable(func: &mut Function, graph: &Graph) {
    if graph.rpo().len() == func.blocks.len() {
        return;
    }
    for block in func.blocks.keys() {
        if graph.is_reachable(block) {
            edit_phis(func, block, |func, phi| retain_incoming(func, phi, |pred| graph.is_reachable(pred)));
        } else {
            func.blocks[block].clear();
        }
    }
}
