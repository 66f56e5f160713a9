//! Orders a region so that it needs few VGPRs.
//!
//! Vector code that has been split into lanes does each step for all of them before the next, and reads all its tiles
//! from LDS before it multiplies any. Here a value is computed only when a store, a load from global memory or a matrix
//! product asks for it, depth first. But what takes no more registers than it frees goes as soon as it can.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use wavejit_isa::Unit;

use super::graph::Graph;
use super::latency::WINDOW;
use super::region::Region;
use crate::mir::{Effects, InstId};
use crate::tables::reset;

const UNSEEN: u32 = u32::MAX;
const ENTERED: u32 = u32::MAX - 1;

#[derive(Default)]
pub(super) struct ForPressure {
    /// For each node, when it is asked for.
    turns: Vec<u32>,
    pending: Vec<usize>,
    /// Whether it can wait, its turn, and the node.
    free: BinaryHeap<Reverse<(bool, u32, usize)>>,
}

impl ForPressure {
    /// Gives the most VGPRs that are live in the new order.
    pub fn order(&mut self, graph: &mut Graph, region: Region, order: &mut Vec<InstId>) -> u32 {
        self.give_turns(graph, region);
        self.follow_turns(graph, region, order)
    }

    /// The same, straight after [`Self::starts_chains_sooner`] has said yes.
    pub fn follow_turns(&mut self, graph: &mut Graph, region: Region, order: &mut Vec<InstId>) -> u32 {
        self.pending.extend((0..graph.nodes.len()).filter(|&node| graph.nodes[node].waiting == 0));
        let (mut live, mut peak) = (region.pressure[0] as i32, 0);
        loop {
            for node in self.pending.drain(..) {
                let can_wait = graph.nodes[node].growth.iter().any(|&growth| growth > 0);
                self.free.push(Reverse((can_wait, self.turns[node], node)));
            }
            let Some(Reverse((_, _, node))) = self.free.pop() else { return peak as u32 };
            live += i32::from(graph.nodes[node].growth[0]);
            peak = live.max(peak);
            graph.issue(region, node, 0, order, |freed| self.pending.push(freed));
        }
    }

    /// Whether a long chain starts so late that much else is done by then, which this order would put in its stalls.
    pub fn starts_chains_sooner(&mut self, graph: &Graph, region: Region) -> bool {
        let count = graph.nodes.len() as u32;
        let is_well_below = |end: u32, other: u32| end + WINDOW as u32 + end / 8 < other;
        if count < 2 * WINDOW as u32 {
            return false;
        }
        let old_end = graph.end_of_chains(|node| node as u32);
        is_well_below(count, old_end) && {
            self.give_turns(graph, region);
            is_well_below(count.max(graph.end_of_chains(|node| self.turns[node].min(count))), old_end)
        }
    }

    fn give_turns(&mut self, graph: &Graph, region: Region) {
        reset(&mut self.turns, graph.nodes.len(), UNSEEN);
        let mut turns = 0..;
        for root in roots(graph, region) {
            self.pending.push(root);
            while let Some(&node) = self.pending.last() {
                if self.turns[node] != UNSEEN {
                    self.pending.pop();
                    if self.turns[node] == ENTERED {
                        self.turns[node] = turns.next().unwrap_or_default();
                    }
                    continue;
                }
                self.turns[node] = ENTERED;
                let start = self.pending.len();
                let uses = graph.insts_of(region, node).iter().flat_map(|&inst| region.func.uses(inst));
                let inputs = uses.filter_map(|used| graph.definition(used.virt));
                self.pending.extend(inputs.filter(|&input| self.turns[input] == UNSEEN));
                // The latest goes first, since in a chain that is the rest of the chain.
                self.pending[start..].sort_unstable();
            }
        }
    }
}

/// In their old order, but that products take one step for all their sums before the next, which frees its factors.
fn roots(graph: &Graph, region: Region) -> Vec<usize> {
    let is_product = |node: usize| graph.nodes[node].timing.unit == Unit::Matrix;
    let mut roots = Vec::from_iter((0..graph.nodes.len()).filter(|&node| keeps_its_turn(graph, region, node)));
    // What only later blocks need comes last, since it may have a prefetch to wait for.
    let is_for_later = |&node: &usize| {
        !is_product(node) && graph.insts_of(region, node).iter().all(|&inst| region.func[inst].effects == Effects::None)
    };
    roots.sort_by_key(is_for_later);
    let mut steps = vec![0; graph.nodes.len()];
    for &node in roots.iter().filter(|&&node| is_product(node)) {
        graph.successors(node).for_each(|edge| steps[edge.to as usize] = steps[node] + 1);
    }
    let runs = roots.chunk_by_mut(|&a, &b| is_product(a) && is_product(b));
    runs.for_each(|run| run.sort_by_key(|&node| steps[node]));
    roots
}

fn keeps_its_turn(graph: &Graph, region: Region, node: usize) -> bool {
    let (unit, insts) = (graph.nodes[node].timing.unit, graph.insts_of(region, node));
    let is_quick = |&inst: &InstId| match region.func[inst].effects {
        Effects::None => unit != Unit::Matrix,
        effects => matches!(effects, Effects::Load(_)) && unit == Unit::Lds,
    };
    !insts.iter().all(is_quick) || graph.successors(node).all(|edge| edge.latency == 0)
}
