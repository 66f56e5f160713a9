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
    /// How many of its predecessors close a cycle.
    closing_count: u32,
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
    /// The edges that the walk has yet to follow, with the place of their source in `tree`. `None` ends that block.
    steps: Vec<(Option<Block>, u32)>,
    has_cycle: bool,
}

impl Graph {
    /// `func` must have a body.
    pub fn compute(&mut self, func: &Function) {
        let blank = Node {
            preorder: UNREACHED,
            rpo: UNREACHED,
            preds_start: 0,
            pred_count: 0,
            closing_count: 0,
            last_pred: None,
        };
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
    #[inline]
    pub fn split_preds(&self, block: Block) -> (&[Block], &[Block]) {
        let (preds, closing) = (self.preds(block), self.nodes.get(block.index()).map_or(0, |node| node.closing_count));
        preds.split_at(preds.len() - closing as usize)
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
        self.steps.push((Some(Block::ENTRY), 0));
        while let Some((target, source)) = self.steps.pop() {
            let Some(block) = target else {
                self.rpo.push(self.tree[source as usize].0);
                continue;
            };
            let (node, place) = (&mut self.nodes[block.index()], self.tree.len() as u32);
            if node.preorder == UNREACHED {
                node.preorder = place;
                self.tree.push((block, source));
                self.steps.push((None, place));
                func.successors(block).iter().for_each(|&successor| self.steps.push((Some(successor), place)));
            }
        }
        self.rpo.reverse();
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
                    node.closing_count += u32::from(node.rpo != UNREACHED);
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
