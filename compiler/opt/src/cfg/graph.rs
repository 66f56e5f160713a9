//! Predecessors and depth-first orders of the reachable blocks.
//!
//! One walk from the entry gives both orders and lists the edges; a counting sort by target turns the edges into
//! predecessor lists.

use cranelift_entity::EntityRef;
use wavejit_ir::{Block, Function};

use super::reset;

const UNREACHED: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Node {
    preorder: u32,
    rpo: u32,
    preds_start: u32,
    pred_count: u32,
    /// The source of the last edge counted, so that parallel edges count once.
    last_pred: Option<Block>,
}

#[derive(Default)]
pub struct Graph {
    nodes: Vec<Node>,
    rpo: Vec<Block>,
    /// The depth-first tree in preorder: each block, and its parent's place in this list.
    tree: Vec<(Block, u32)>,
    preds: Vec<Block>,
    edges: Vec<(Block, Block)>,
    /// The walk's path: each block, and how many of its successors are left.
    path: Vec<(Block, u32)>,
    has_cycle: bool,
}

impl Graph {
    /// `func` must have a body.
    pub fn compute(&mut self, func: &Function) {
        let blank = Node { preorder: UNREACHED, rpo: UNREACHED, preds_start: 0, pred_count: 0, last_pred: None };
        reset(&mut self.nodes, func.blocks.len(), blank);
        self.walk(func);
        self.list_predecessors(func);
    }

    /// The size of a table indexed by block.
    pub fn block_count(&self) -> usize {
        self.nodes.len()
    }

    /// The reachable blocks in reverse post-order, a block's first successor before its second where both may be.
    pub fn rpo(&self) -> &[Block] {
        &self.rpo
    }

    /// The place of `block` in [`Self::rpo`], or `u32::MAX` if it is unreachable.
    pub fn rpo_index(&self, block: Block) -> u32 {
        self.nodes.get(block.index()).map_or(UNREACHED, |node| node.rpo)
    }

    pub fn is_reachable(&self, block: Block) -> bool {
        self.rpo_index(block) != UNREACHED
    }

    /// The reachable predecessors, each once, in reverse post-order: back edges come last.
    pub fn preds(&self, block: Block) -> &[Block] {
        let Some(node) = self.nodes.get(block.index()) else { return &[] };
        &self.preds[node.preds_start as usize..][..node.pred_count as usize]
    }

    /// The predecessors that come before `block` in reverse post-order, and those that close a cycle.
    pub fn split_preds(&self, block: Block) -> (&[Block], &[Block]) {
        let (preds, place) = (self.preds(block), self.rpo_index(block));
        preds.split_at(preds.iter().rposition(|&pred| self.rpo_index(pred) < place).map_or(0, |last| last + 1))
    }

    pub fn has_cycle(&self) -> bool {
        self.has_cycle
    }

    pub(super) fn tree(&self) -> &[(Block, u32)] {
        &self.tree
    }

    pub(super) fn preorder_index(&self, block: Block) -> u32 {
        self.nodes[block.index()].preorder
    }

    fn walk(&mut self, func: &Function) {
        self.rpo.clear();
        self.tree.clear();
        self.enter(func, Block::ENTRY, 0);
        while let Some((block, left)) = self.path.last_mut() {
            let block = *block;
            if *left == 0 {
                self.rpo.push(block);
                self.path.pop();
                continue;
            }
            *left -= 1;
            let successor = func.successors(block)[*left as usize];
            if self.preorder_index(successor) == UNREACHED {
                self.enter(func, successor, self.preorder_index(block));
            }
        }
        self.rpo.reverse();
    }

    fn enter(&mut self, func: &Function, block: Block, parent: u32) {
        self.nodes[block.index()].preorder = self.tree.len() as u32;
        self.tree.push((block, parent));
        self.path.push((block, func.successors(block).len() as u32));
    }

    fn list_predecessors(&mut self, func: &Function) {
        self.edges.clear();
        self.has_cycle = false;
        for (place, &block) in self.rpo.iter().enumerate() {
            self.nodes[block.index()].rpo = place as u32;
            for &successor in func.successors(block) {
                let node = &mut self.nodes[successor.index()];
                if node.last_pred.replace(block) != Some(block) {
                    node.pred_count += 1;
                    self.has_cycle |= node.rpo != UNREACHED;
                    self.edges.push((block, successor));
                }
            }
        }

        let mut end = 0;
        for node in &mut self.nodes {
            end += node.pred_count;
            node.preds_start = end;
        }
        reset(&mut self.preds, self.edges.len(), Block::ENTRY);
        for &(from, to) in self.edges.iter().rev() {
            let node = &mut self.nodes[to.index()];
            node.preds_start -= 1;
            self.preds[node.preds_start as usize] = from;
        }
    }
}
