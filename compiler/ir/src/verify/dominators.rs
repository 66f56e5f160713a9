//! Predecessors and dominance, by Lengauer and Tarjan's algorithm, which no input makes quadratic.
//!
//! The verifier has its own, so that it shares no mistake with the passes that it checks.

use cranelift_entity::EntityRef;

use crate::{Block, Function};

const NONE: u32 = u32::MAX;

/// A reachable block. Nodes refer to each other by their depth-first number.
#[derive(Clone, Copy)]
struct Node {
    block: Block,
    parent: u32,
    semi: u32,
    idom: u32,
    /// The link towards the root in the forest of visited nodes, and the node of least `semi` on that way.
    ancestor: u32,
    best: u32,
    /// The nodes whose semidominator this is, as a list.
    first_waiting: u32,
    next_waiting: u32,
    /// The node's subtree in the dominator tree is `first..first + size` in a preorder of it.
    first: u32,
    size: u32,
    next_child: u32,
}

#[derive(Default)]
pub struct Dominators {
    predecessor_starts: Vec<u32>,
    predecessors: Vec<Block>,
    numbers: Vec<u32>,
    nodes: Vec<Node>,
    stack: Vec<(u32, u32)>,
}

impl Dominators {
    pub fn compute(&mut self, func: &Function) {
        self.find_predecessors(func);
        self.number_depth_first(func);
        self.find_immediate_dominators();
        self.number_subtrees();
    }

    /// Each one once, reachable or not.
    pub fn predecessors(&self, block: Block) -> &[Block] {
        let starts = &self.predecessor_starts[block.index()..];
        &self.predecessors[starts[0] as usize..starts[1] as usize]
    }

    pub fn is_reachable(&self, block: Block) -> bool {
        self.numbers[block.index()] != NONE
    }

    pub fn dominates(&self, above: Block, below: Block) -> bool {
        let node = |block: Block| self.nodes.get(self.numbers[block.index()] as usize);
        node(above).zip(node(below)).is_some_and(|(above, below)| below.first.wrapping_sub(above.first) < above.size)
    }

    fn find_predecessors(&mut self, func: &Function) {
        let Self { predecessor_starts: starts, predecessors, numbers: last_seen, stack: edges, .. } = self;
        refill(starts, func.blocks.len() + 1, 0);
        refill(last_seen, func.blocks.len(), NONE);
        edges.clear();
        edges.reserve(2 * func.blocks.len());
        for from in func.blocks.keys() {
            for to in func.successors(from) {
                if std::mem::replace(&mut last_seen[to.index()], from.as_u32()) != from.as_u32() {
                    starts[to.index()] += 1;
                    edges.push((from.as_u32(), to.as_u32()));
                }
            }
        }
        let mut total = 0;
        for end in starts.iter_mut() {
            total += *end;
            *end = total;
        }
        refill(predecessors, edges.len(), Block::ENTRY);
        for (from, to) in edges.drain(..) {
            starts[to as usize] -= 1;
            predecessors[starts[to as usize] as usize] = Block::from_u32(from);
        }
    }

    fn number_depth_first(&mut self, func: &Function) {
        refill(&mut self.numbers, func.blocks.len(), NONE);
        self.nodes.clear();
        self.nodes.reserve(func.blocks.len());
        self.stack.push((Block::ENTRY.as_u32(), 0));
        while let Some((block, parent)) = self.stack.pop() {
            if self.numbers[block as usize] != NONE {
                continue;
            }
            let (block, number) = (Block::from_u32(block), self.nodes.len() as u32);
            self.numbers[block.index()] = number;
            self.nodes.push(Node {
                block,
                parent,
                semi: number,
                idom: 0,
                ancestor: NONE,
                best: number,
                first_waiting: NONE,
                next_waiting: NONE,
                first: 0,
                size: 1,
                next_child: 1,
            });
            func.successors(block).iter().for_each(|successor| self.stack.push((successor.as_u32(), number)));
        }
    }

    fn find_immediate_dominators(&mut self) {
        for number in (1..self.nodes.len()).rev() {
            let Node { block, parent, mut semi, .. } = self.nodes[number];
            for index in 0..self.predecessors(block).len() {
                let from = self.numbers[self.predecessors(block)[index].index()];
                if from != NONE {
                    let best = self.least_semi_above(from);
                    semi = semi.min(self.nodes[best as usize].semi);
                }
            }
            let next_waiting = std::mem::replace(&mut self.nodes[semi as usize].first_waiting, number as u32);
            self.nodes[number] = Node { semi, next_waiting, ancestor: parent, ..self.nodes[number] };

            let mut waiting = std::mem::replace(&mut self.nodes[parent as usize].first_waiting, NONE);
            while waiting != NONE {
                let best = self.least_semi_above(waiting);
                self.nodes[waiting as usize].idom = if self.nodes[best as usize].semi < parent { best } else { parent };
                waiting = self.nodes[waiting as usize].next_waiting;
            }
        }
        for number in 1..self.nodes.len() {
            let Node { idom, semi, .. } = self.nodes[number];
            if idom != semi {
                self.nodes[number].idom = self.nodes[idom as usize].idom;
            }
        }
    }

    /// Searches the way from `start` to its root in the forest, and shortens it.
    fn least_semi_above(&mut self, start: u32) -> u32 {
        let Self { nodes, stack, .. } = self;
        let mut node = start;
        while nodes.get(nodes[node as usize].ancestor as usize).is_some_and(|above| above.ancestor != NONE) {
            stack.push((node, nodes[node as usize].ancestor));
            node = nodes[node as usize].ancestor;
        }
        while let Some((node, above)) = stack.pop() {
            let Node { best, ancestor, .. } = nodes[above as usize];
            if nodes[best as usize].semi < nodes[nodes[node as usize].best as usize].semi {
                nodes[node as usize].best = best;
            }
            nodes[node as usize].ancestor = ancestor;
        }
        nodes[start as usize].best
    }

    fn number_subtrees(&mut self) {
        let nodes = &mut self.nodes;
        for number in (1..nodes.len()).rev() {
            let Node { idom, size, .. } = nodes[number];
            nodes[idom as usize].size += size;
        }
        for number in 1..nodes.len() {
            let Node { idom, size, .. } = nodes[number];
            let above = &mut nodes[idom as usize];
            let first = above.first + above.next_child;
            above.next_child += size;
            nodes[number].first = first;
        }
    }
}

fn refill<T: Clone>(table: &mut Vec<T>, len: usize, value: T) {
    table.clear();
    table.resize(len, value);
}
