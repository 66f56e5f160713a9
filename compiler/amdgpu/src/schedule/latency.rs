//! Orders a region so that a wave stalls little.
//!
//! It issues the nodes as a processor would that works out of order. Loads, and what computes their
//! addresses, go as early as they can, so that a wave waits for memory once rather than once for each. Otherwise the
//! oldest node whose operands have arrived goes next, unless a chain is so long that it decides the region's time. So an author's own software pipeline stays as it is, and later
//! work moves up only into slots in which the wave would stall.
//!
//! A node moves up only if all that it passes still fits the registers that cost no occupancy. The rest of the block in
//! its old order is therefore always a way to finish, and no choice has to be taken back.

use wavejit_isa::Unit;

use super::graph::{Graph, Node};
use super::region::Region;
use crate::mir::InstId;

/// How many nodes ahead of its place one may fill a stall.
pub(super) const WINDOW: usize = u64::BITS as usize;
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
    /// How many of those have no place yet.
    urgent_left: u32,
    /// The vector and scalar registers that are left at each node, were the rest issued in their old order.
    room: Vec<[i16; 2]>,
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

    /// Whether a node with this `growth` can pass all before it. Each call names a later one.
    #[inline]
    fn fits(&mut self, room: &[[i16; 2]], node: usize, [vectors, scalars]: [i16; 2]) -> bool {
        vectors <= 0 && scalars <= 0 || {
            let passed = room[std::mem::replace(&mut self.end, node)..node].iter();
            self.least = passed.fold(self.least, |least, room| [least[0].min(room[0]), least[1].min(room[1])]);
            vectors <= self.least[0].max(0) && scalars <= self.least[1].max(0)
        }
    }
}

impl ForLatency {
    pub fn order(&mut self, graph: &mut Graph, region: Region, vgprs: u32, order: &mut Vec<InstId>) {
        self.prepare(graph, region, vgprs);
        // It is the oldest without a place, so it is free.
        let mut head = 0;
        while head < graph.nodes.len() {
            let node = self.choose(&graph.nodes, head);
            let [vectors, scalars] = graph.nodes[node].growth;
            self.room[head..node].iter_mut().for_each(|room| *room = [room[0] - vectors, room[1] - scalars]);
            self.issue(graph, region, node, order);
            while self.room.get(head).is_some_and(|room| room[0] > PLACED / 2) {
                head += 1;
            }
        }
    }

    fn prepare(&mut self, graph: &Graph, region: Region, vgprs: u32) {
        let (nodes, margin) = (&graph.nodes, VECTOR_MARGIN.max(graph.widest_tuple.into()));
        let left = |node: &Node| vgprs as i16 - margin - region.pressure[node.insts.end as usize].min(1024) as i16;
        self.room.clear();
        self.room.extend(nodes.iter().map(|node| [left(node), SCALAR_ROOM]));
        self.free.clear();
        self.urgent.clear();
        (self.now, self.matrix_ready, self.urgent_left) = (0, 0, 0);
        // A window may reach into the word after the last.
        for nodes in nodes.chunks(64).chain([&[][..]]) {
            let (mut free, mut urgent) = (0, 0);
            for node in nodes.iter().rev() {
                (free, urgent) = (free << 1 | u64::from(node.waiting == 0), urgent << 1 | u64::from(node.is_urgent()));
                self.urgent_left += u32::from(node.is_urgent());
            }
            self.free.push(free);
            self.urgent.push(urgent);
        }
    }

    fn choose(&self, nodes: &[Node], head: usize) -> usize {
        let urgent = self.most_urgent(nodes, head);
        if let Some(urgent) = urgent.filter(|urgent| urgent.ready <= self.now) {
            return urgent.node;
        }
        let mut best = Choice { node: head, ready: self.ready(&nodes[head]) };
        // A wait for one load must not hold up another, whose address is a few slots away.
        let is_imminent = urgent.is_some_and(|urgent| !nodes[urgent.node].reads_a_load);
        let may_fill = |node: usize| !(is_imminent && nodes[node].reads_a_load);
        best = urgent.filter(|urgent| urgent.ready < best.ready || !may_fill(head)).unwrap_or(best);
        // Only a chain that is long beside the work that is left is worth registers.
        let critical = nodes[head].height.max((nodes.len() - head) as u32 / 2);
        if best.ready == self.now && nodes[head].height < critical {
            return best.node;
        }
        let mut passing = Passing::from(head);
        for node in members(window(&self.free, head), head) {
            let (ready, Node { height, growth, .. }) = (self.ready(&nodes[node]), &nodes[node]);
            let is_better =
                ready < best.ready || ready == best.ready && *height > critical.max(nodes[best.node].height);
            if is_better && may_fill(node) && passing.fits(&self.room, node, *growth) {
                best = Choice { node, ready };
            }
        }
        best.node
    }

    /// Loads keep their order, lest the addresses of later ones use up the room for their results.
    fn most_urgent(&self, nodes: &[Node], head: usize) -> Option<Choice> {
        let (mut best, mut passing, mut start) = (None::<Choice>, Passing::from(head), head);
        while self.urgent_left > 0 && start < nodes.len().min(head + URGENT_WINDOW) {
            for node in members(window(&self.free, start) & window(&self.urgent, start), start) {
                let ready = self.ready(&nodes[node]);
                if nodes[node].urgent_from as usize <= head && best.is_none_or(|best| ready < best.ready) {
                    if !passing.fits(&self.room, node, nodes[node].growth) {
                        return best;
                    }
                    best = Some(Choice { node, ready });
                    if ready == self.now {
                        return best;
                    }
                }
            }
            start += 64;
        }
        best
    }

    /// The first slot from now on that `node` can have.
    fn ready(&self, node: &Node) -> u32 {
        node.ready.max(if node.timing.unit == Unit::Matrix { self.matrix_ready.max(self.now) } else { self.now })
    }

    fn issue(&mut self, graph: &mut Graph, region: Region, node: usize, order: &mut Vec<InstId>) {
        let issued = &graph.nodes[node];
        self.now = self.ready(issued) + issued.insts.len() as u32 - 1;
        if issued.timing.unit == Unit::Matrix {
            self.matrix_ready = self.now + u32::from(issued.timing.busy);
        }
        self.urgent_left -= u32::from(issued.is_urgent());
        self.room[node] = [PLACED; 2];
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
