//! The dominator tree. One sweep finds it in most functions; the rest take Lengauer and Tarjan's algorithm with path
//! compression, which is O(E log V) on any graph.
//!
//! The tree is then laid out in preorder, so that each subtree is a range and dominance is one comparison.

use cranelift_entity::EntityRef;
use wavejit_ir::Block;

use super::{Graph, reset};

const NONE: u32 = u32::MAX;
const SWEEP_STEPS_PER_BLOCK: usize = 8;

/// The places in the tree's preorder that a block's subtree takes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Subtree {
    start: u32,
    len: u32,
}

impl Subtree {
    const EMPTY: Self = Self { start: NONE, len: 0 };

    pub(super) fn contains(self, other: Self) -> bool {
        other.start.wrapping_sub(self.start) < self.len
    }
}

#[derive(Clone, Copy)]
struct Node {
    idom: Block,
    depth: u32,
    subtree: Subtree,
    /// Where the next child's subtree will start.
    next_free: u32,
}

const UNREACHED: Node = Node { idom: Block::ENTRY, depth: 0, subtree: Subtree::EMPTY, next_free: 0 };

/// The algorithm's state for one block. All its numbers are places in the depth-first preorder.
#[derive(Clone, Copy)]
struct Vertex {
    semi: u32,
    idom: u32,
    /// An ancestor in the forest of vertices already processed.
    ancestor: u32,
    /// The vertex with the least `semi` on the way up to `ancestor`.
    least: u32,
    /// The first vertex whose semidominator this is, and the next one in the list that this is in.
    bucket: u32,
    next_in_bucket: u32,
}

#[derive(Default)]
pub struct Dominators {
    nodes: Vec<Node>,
    preorder: Vec<Block>,
    vertices: Vec<Vertex>,
    path: Vec<u32>,
}

impl Dominators {
    pub fn compute(&mut self, graph: &Graph) {
        reset(&mut self.nodes, graph.block_count(), UNREACHED);
        if !self.find_by_one_sweep(graph) {
            self.find_immediate_dominators(graph);
        }
        self.lay_out_tree(graph);
    }

    /// The immediate dominator. The entry's is itself.
    pub fn idom(&self, block: Block) -> Block {
        self.node(block).idom
    }

    /// Whether every path to `b` passes `a`, as it does if they are equal. False if either is unreachable.
    pub fn dominates(&self, a: Block, b: Block) -> bool {
        self.subtree(a).contains(self.subtree(b))
    }

    /// The distance from the entry in the tree.
    pub fn depth(&self, block: Block) -> u32 {
        self.node(block).depth
    }

    /// The reachable blocks, each followed by those that it dominates. Siblings are in reverse post-order, so a block
    /// also comes after all its predecessors, but for those that close a cycle.
    pub fn preorder(&self) -> &[Block] {
        &self.preorder
    }

    /// The deepest block that dominates both, which must be reachable.
    pub fn common(&self, mut a: Block, b: Block) -> Block {
        while a != Block::ENTRY && !self.dominates(a, b) {
            a = self.idom(a);
        }
        a
    }

    pub(super) fn subtree(&self, block: Block) -> Subtree {
        self.node(block).subtree
    }

    fn node(&self, block: Block) -> &Node {
        self.nodes.get(block.index()).unwrap_or(&UNREACHED)
    }

    /// Where every cycle is entered at one block, a block's dominator is where the paths to its forward predecessors
    /// part. Gives up on other graphs, and once it has taken more than linear time.
    fn find_by_one_sweep(&mut self, graph: &Graph) -> bool {
        let mut steps_left = SWEEP_STEPS_PER_BLOCK * graph.rpo().len();
        let mut climb = |nodes: &[Node], block: Block| {
            steps_left = steps_left.checked_sub(1)?;
            Some(nodes[block.index()].idom)
        };
        let mut sweep = || {
            for &block in &graph.rpo()[1..] {
                let (&first, rest) = graph.split_preds(block).0.split_first()?;
                let mut idom = first;
                for &(mut other) in rest {
                    while idom != other {
                        let later = if graph.rpo_index(idom) > graph.rpo_index(other) { &mut idom } else { &mut other };
                        *later = climb(&self.nodes, *later)?;
                    }
                }
                self.nodes[block.index()].idom = idom;
            }
            for &header in graph.rpo().iter().filter(|_| graph.has_cycle()) {
                for &(mut latch) in graph.split_preds(header).1 {
                    while graph.rpo_index(latch) > graph.rpo_index(header) {
                        latch = climb(&self.nodes, latch)?;
                    }
                    (latch == header).then_some(())?;
                }
            }
            Some(())
        };
        sweep().is_some()
    }

    fn find_immediate_dominators(&mut self, graph: &Graph) {
        let tree = graph.tree();
        let fresh = |v| Vertex { semi: v, idom: 0, ancestor: NONE, least: v, bucket: NONE, next_in_bucket: NONE };
        self.vertices.clear();
        self.vertices.extend((0..tree.len() as u32).map(fresh));

        for (v, &(block, parent)) in tree.iter().enumerate().skip(1).rev() {
            let mut semi = parent;
            for &pred in graph.preds(block) {
                let least = self.least_on_path(graph.preorder_index(pred));
                semi = semi.min(self.vertices[least as usize].semi);
            }
            let next_in_bucket = std::mem::replace(&mut self.vertices[semi as usize].bucket, v as u32);
            self.vertices[v] = Vertex { semi, next_in_bucket, ancestor: parent, ..self.vertices[v] };

            let mut waiting = std::mem::replace(&mut self.vertices[parent as usize].bucket, NONE);
            while waiting != NONE {
                let least = self.least_on_path(waiting);
                let bypasses_parent = self.vertices[least as usize].semi < parent;
                let vertex = &mut self.vertices[waiting as usize];
                vertex.idom = if bypasses_parent { least } else { parent };
                waiting = vertex.next_in_bucket;
            }
        }

        for (v, &(block, _)) in tree.iter().enumerate().skip(1) {
            let Vertex { idom, semi, .. } = self.vertices[v];
            if idom != semi {
                self.vertices[v].idom = self.vertices[idom as usize].idom;
            }
            self.nodes[block.index()].idom = tree[self.vertices[v].idom as usize].0;
        }
    }

    /// The vertex with the least semidominator between `start` and the root of its tree, the root left out.
    fn least_on_path(&mut self, start: u32) -> u32 {
        let vertices = &mut self.vertices;
        let mut top = start;
        while let Some(ancestor) = vertices.get(vertices[top as usize].ancestor as usize)
            && ancestor.ancestor != NONE
        {
            self.path.push(top);
            top = vertices[top as usize].ancestor;
        }
        while let Some(below) = self.path.pop() {
            let Vertex { ancestor, least, .. } = vertices[top as usize];
            if vertices[least as usize].semi < vertices[vertices[below as usize].least as usize].semi {
                vertices[below as usize].least = least;
            }
            vertices[below as usize].ancestor = ancestor;
            top = below;
        }
        vertices[start as usize].least
    }

    fn lay_out_tree(&mut self, graph: &Graph) {
        let nodes = &mut self.nodes;
        for &block in graph.rpo()[1..].iter().rev() {
            nodes[block.index()].subtree.len += 1;
            let Node { idom, subtree, .. } = nodes[block.index()];
            nodes[idom.index()].subtree.len += subtree.len;
        }
        nodes[0].subtree = Subtree { start: 0, len: graph.rpo().len() as u32 };
        nodes[0].next_free = 1;

        reset(&mut self.preorder, graph.rpo().len(), Block::ENTRY);
        for &block in &graph.rpo()[1..] {
            let Node { idom, subtree: Subtree { len, .. }, .. } = nodes[block.index()];
            let Node { depth, next_free: start, .. } = nodes[idom.index()];
            nodes[idom.index()].next_free += len;
            nodes[block.index()] =
                Node { idom, depth: depth + 1, subtree: Subtree { start, len }, next_free: start + 1 };
            self.preorder[start as usize] = block;
        }
    }
}
