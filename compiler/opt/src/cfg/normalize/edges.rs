//! Splits critical edges, and gives each loop one way in and one way back.
//!
//! Each join is visited once. Its edges are split first, so the preheader and latch that gather them add no critical
//! edge. Loops need not be known yet: in a reducible graph, the edges that close a cycle are the back edges.

use cranelift_entity::EntityRef;
use smallvec::SmallVec;
use wavejit_ir::{Block, Function};

use crate::cfg::edit::{append_jump, retarget};
use crate::cfg::{Graph, funnel, reset};

/// Returns whether it added a block.
pub(super) fn make_room(func: &mut Function, graph: &Graph, stand_ins: &mut Vec<Block>) -> bool {
    let old_count = func.blocks.len();
    reset(stand_ins, old_count, Block::ENTRY);
    for &join in graph.rpo().iter().filter(|&&block| graph.preds(block).len() > 1) {
        split_edges_into(func, join, graph.preds(join), stand_ins);
        let (entering, closing) = graph.split_preds(join);
        for preds in [entering, closing] {
            if preds.len() > 1 && !closing.is_empty() {
                let preds: SmallVec<[Block; 8]> = preds.iter().map(|pred| stand_ins[pred.index()]).collect();
                funnel(func, join, &preds);
            }
        }
    }
    func.blocks.len() != old_count
}

/// Notes in `stand_ins` the block that now jumps to `join` for each of `preds`.
fn split_edges_into(func: &mut Function, join: Block, preds: &[Block], stand_ins: &mut [Block]) {
    let old_count = func.blocks.len();
    for &pred in preds {
        stand_ins[pred.index()] = pred;
        if func.successors(pred).len() > 1 {
            let edge = func.add_block();
            append_jump(func, edge, join, func[func.terminator(pred)].loc);
            retarget(func, pred, join, edge);
            stand_ins[pred.index()] = edge;
        }
    }
    if func.blocks.len() != old_count {
        for index in 0..func.phis(join).len() {
            let phi = func.blocks[join][index];
            func.targets_mut(phi).iter_mut().for_each(|pred| *pred = stand_ins[pred.index()]);
        }
    }
}
