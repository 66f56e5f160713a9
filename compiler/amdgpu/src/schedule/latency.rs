//! Orders a region so that a wave stalls little.
//!
//! It issues the nodes as a processor would that works out of order. Loads, and what computes their
//! addresses, go as early as they can, so that a wave waits for memory once rather than once for each. Otherwise the
//! oldest node whose operands have arrived goes next, unless a chain is so long that it decides the region's time. So an author's own software pipeline stays as it is, and later
//! work moves up only into slots in which the wave would stall.
//!
//! A node moves up only if all that it passes still fits the registers that cost no occupancy. The rest of the block in
//! its old order is therefore always a way to finish, and no choice has to be taken back.

use std::cmp::Reverse;

use wavejit_isa::Unit;

use super::graph::Graph;
use super::region::Region;
use crate::mir::InstId;
use crate::tables::reset;

/// How many nodes ahead of its place one may fill a stall.
pub(super) const WINDOW: usize = 48;
/// The same for one that leads to a load.
const URGENT_WINDOW: usize = 3 * 64;
/// The scalar registers that may be taken early at any one place.
const SCALAR_ROOM: i16 = 24;
/// Left free, since tuples cannot use every gap. Matrix products need room for one more of theirs.
const VECTOR_MARGIN: i16 = 2;

#[derive(Default)]
pub(super) struct ForLatency {
    /// A bit for each node without a place whose predecessors all have theirs, and for each that leads to a load.
    free: Vec<u64>,
    urgent: Vec<u64>,
    /// The vector and scalar registers that are left at each node, were the rest issued in their old order.
    room: [Vec<i16>; 2],
    now: u32,
    /// The slot at which the matrix unit takes another product.
    matrix_ready: u32,
}

/// The room at a node that has its place.
const PLACED: i16 = i16::MAX / 2;

#[derive(Clone, Copy)]
struct Choice {
    node: usize,
    ready: u32,
    /// The registers that it takes from the nodes that it passes.
    growth: [i16; 2],
}

/// The least room among the nodes from the head up to one further on.
struct Passing {
    end: usize,
    least: [i16; 2],
}

impl Passing {
    fn from(head: usize) -> Self {
        Self { end: head, least: [PLACED; 2] }
    }

    /// The growth of `node`, if it can pass all before it. Each call names a later one.
    #[inline]
    fn fits(&mut self, room: &[Vec<i16>; 2], graph: &Graph, region: Region, node: usize) -> Option<[i16; 2]> {
        for (least, room) in self.least.iter_mut().zip(room) {
            *least = room[self.end..node].iter().fold(*least, |least, &room| least.min(room));
        }
        self.end = node;
        Some(graph.growth(region, node)).filter(|growth| (0..2).all(|bank| growth[bank] <= self.least[bank].max(0)))
    }
}

impl ForLatency {
    pub fn order(&mut self, graph: &mut Graph, region: Region, vgprs: u32, order: &mut Vec<InstId>) {
        self.prepare(graph, region, vgprs);
        // It is the oldest without a place, so it is free.
        let mut head = 0;
        while head < graph.nodes.len() {
            let Choice { node, growth, .. } = self.choose(graph, region, head);
            for (room, growth) in self.room.iter_mut().zip(growth).filter(|&(_, growth)| growth != 0) {
                room[head..node].iter_mut().for_each(|room| *room -= growth);
            }
            self.issue(graph, region, node, order);
            head += self.room[0][head..].iter().take_while(|&&room| room > PLACED / 2).count();
        }
    }

    fn prepare(&mut self, graph: &Graph, region: Region, vgprs: u32) {
        let (nodes, [vectors, scalars]) = (&graph.nodes, &mut self.room);
        let margin = VECTOR_MARGIN.max(graph.widest_tuple.into());
        let left = |pressure: u32| vgprs as i16 - margin - pressure.min(1024) as i16;
        vectors.clear();
        vectors.extend(nodes.iter().map(|node| left(region.pressure[node.insts.end as usize])));
        reset(scalars, nodes.len(), SCALAR_ROOM);
        reset(&mut self.free, nodes.len() / 64 + 2, 0);
        reset(&mut self.urgent, nodes.len() / 64 + 2, 0);
        for (index, node) in nodes.iter().enumerate() {
            self.free[index / 64] |= u64::from(node.waiting == 0) << (index % 64);
            self.urgent[index / 64] |= u64::from(node.urgent_from != u32::MAX) << (index % 64);
        }
        (self.now, self.matrix_ready) = (0, 0);
    }

    fn choose(&self, graph: &Graph, region: Region, head: usize) -> Choice {
        let urgent = self.most_urgent(graph, region, head);
        if let Some(urgent) = urgent.filter(|urgent| urgent.ready <= self.now) {
            return urgent;
        }
        let mut best = Choice { node: head, ready: self.ready(graph, head), growth: [0; 2] };
        best = urgent.filter(|urgent| urgent.ready < best.ready).unwrap_or(best);
        // Only a chain that is long beside the work that is left is worth registers.
        let critical = graph.nodes[head].height.max((graph.nodes.len() - head) as u32 / 2);
        if best.ready <= self.now && graph.nodes[head].height < critical {
            return best;
        }
        let rank = |node: usize, ready: u32| (ready.max(self.now), Reverse(graph.nodes[node].height));
        let mut passing = Passing::from(head);
        for node in members(window(&self.free, head) & !(u64::MAX << WINDOW), head) {
            let ready = self.ready(graph, node);
            let is_better = match graph.nodes[node].height > critical {
                true => rank(node, ready) < rank(best.node, best.ready),
                false => ready.max(self.now) < best.ready,
            };
            if is_better && let Some(growth) = passing.fits(&self.room, graph, region, node) {
                best = Choice { node, ready, growth };
            }
        }
        best
    }

    /// Loads keep their order, lest the addresses of later ones use up the room for their results.
    fn most_urgent(&self, graph: &Graph, region: Region, head: usize) -> Option<Choice> {
        let (mut best, mut passing) = (None::<Choice>, Passing::from(head));
        for start in (head..graph.nodes.len().min(head + URGENT_WINDOW)).step_by(64) {
            for node in members(window(&self.free, start) & window(&self.urgent, start), start) {
                let ready = self.ready(graph, node).max(self.now);
                if graph.nodes[node].urgent_from as usize <= head && best.is_none_or(|best| ready < best.ready) {
                    let Some(growth) = passing.fits(&self.room, graph, region, node) else { return best };
                    best = Some(Choice { node, ready, growth });
                    if ready == self.now {
                        return best;
                    }
                }
            }
        }
        best
    }

    fn ready(&self, graph: &Graph, node: usize) -> u32 {
        let node = &graph.nodes[node];
        if node.timing.unit == Unit::Matrix { node.ready.max(self.matrix_ready) } else { node.ready }
    }

    fn issue(&mut self, graph: &mut Graph, region: Region, node: usize, order: &mut Vec<InstId>) {
        let (count, timing) = (graph.nodes[node].insts.len() as u32, graph.nodes[node].timing);
        self.now = self.now.max(self.ready(graph, node)) + count - 1;
        if timing.unit == Unit::Matrix {
            self.matrix_ready = self.now + u32::from(timing.busy);
        }
        self.room.iter_mut().for_each(|room| room[node] = PLACED);
        self.free[node / 64] &= !(1 << (node % 64));
        graph.issue(region, node, self.now, order, |freed| self.free[freed / 64] |= 1 << (freed % 64));
        self.now += 1;
    }
}

/// The 64 bits of a set from `start` on.
fn window(set: &[u64], start: usize) -> u64 {
    ((u128::from(set[start / 64 + 1]) << 64 | u128::from(set[start / 64])) >> (start % 64)) as u64
}

fn members(mut window: u64, start: usize) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = (window != 0).then(|| start + window.trailing_zeros() as usize)?;
        window &= window - 1;
        Some(member)
    })
}
