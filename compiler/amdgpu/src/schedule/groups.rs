//! Forms the groups that `llvm.amdgcn.sched.group.barrier` asks for (LLVM's `AMDGPUIGroupLP.cpp`).
//!
//! Each call takes the oldest instructions of its kinds that stand before it and have no place yet, together with all
//! that they depend on. Its pin follows them, and so keeps later passes from mixing the groups. Groups come in the
//! order of their calls, which meets the order within every pipeline, so the pipelines' numbers do not matter.

use std::collections::VecDeque;

use wavejit_isa::Target;

use super::graph::Graph;
use super::kinds::{self, MASKS};
use super::region::{Region, next_region};
use crate::mir::{Effects, Function, InstId, ScheduleGroup};

fn kind(graph: &Graph, region: Region, node: usize) -> usize {
    let last = graph.nodes[node].insts.end as usize - 1;
    kinds::kind(&region.func[region.insts[last]], graph.nodes[node].timing.unit)
}

pub(super) fn form_groups(func: &mut Function, graph: &mut Graph, target: Target) {
    let groups = std::mem::take(&mut func.schedule_groups);
    groups.iter().for_each(|group| func[group.pin].effects = Effects::None);
    graph.start_function(func);
    for block in 0..func.blocks.len() {
        let mut start = 0;
        while let Some(places) = next_region(func, block, start) {
            start = places.end;
            let region = Region { func, insts: &func.blocks[block].insts[places.clone()], pressure: &[] };
            if region.insts.iter().any(|&inst| group_of(&groups, inst).is_some()) {
                graph.build(region, target);
                let order = Grouping::new(graph, region).order(&groups);
                func.blocks[block].insts[places].copy_from_slice(&order);
            }
        }
    }
    groups.iter().for_each(|group| func[group.pin].effects = Effects::Other);
}

fn group_of(groups: &[ScheduleGroup], inst: InstId) -> Option<ScheduleGroup> {
    groups.binary_search_by_key(&inst, |group| group.pin).ok().map(|index| groups[index])
}

struct Grouping<'a> {
    graph: &'a mut Graph,
    region: Region<'a>,
    /// Of each node, those that have yet to be looked at.
    predecessors: Vec<Vec<usize>>,
    is_placed: Vec<bool>,
    /// The nodes of each kind, oldest first.
    queues: [VecDeque<usize>; MASKS.len()],
    order: Vec<InstId>,
}

impl<'a> Grouping<'a> {
    fn new(graph: &'a mut Graph, region: Region<'a>) -> Self {
        let count = graph.nodes.len();
        let (mut predecessors, mut queues) = (vec![Vec::new(); count], MASKS.map(|_| VecDeque::new()));
        for node in (0..count).rev() {
            graph.successors(node).for_each(|edge| predecessors[edge.to as usize].push(node));
            queues[kind(graph, region, node)].push_front(node);
        }
        Self { graph, region, predecessors, is_placed: vec![false; count], queues, order: Vec::new() }
    }

    fn order(mut self, groups: &[ScheduleGroup]) -> Vec<InstId> {
        let nodes = 0..self.graph.nodes.len();
        let group_at = |this: &Self, node| group_of(groups, this.graph.insts_of(this.region, node)[0]);
        let calls = Vec::from_iter(nodes.clone().filter_map(|node| Some((node, group_at(&self, node)?))));
        let wanted = calls.iter().fold(0, |wanted, (_, group)| wanted | group.mask);
        let mut passed = nodes.clone().peekable();
        for (call, ScheduleGroup { mask, size, .. }) in calls {
            for _ in 0..size {
                let Some(member) = self.oldest(mask).filter(|&member| member < call) else { break };
                // What no group wants, such as a prefetch, must not sink to the end.
                while let Some(node) = passed.next_if(|&node| node < member) {
                    let is_wanted = MASKS[kind(self.graph, self.region, node)] & wanted != 0;
                    if !is_wanted && self.graph.nodes[node].waiting == 0 && group_at(&self, node).is_none() {
                        self.place(node);
                    }
                }
                self.place(member);
            }
            self.place(call);
        }
        nodes.for_each(|node| self.place(node));
        self.order
    }

    fn oldest(&mut self, mask: u32) -> Option<usize> {
        let queues = self.queues.iter_mut().zip(MASKS).filter(|&(_, bits)| bits & mask != 0);
        let fronts = queues.filter_map(|(queue, _)| {
            while queue.pop_front_if(|&mut node| self.is_placed[node]).is_some() {}
            queue.front().copied()
        });
        fronts.min()
    }

    /// Gives `node` the next place that its predecessors leave, unless it has one.
    fn place(&mut self, node: usize) {
        let mut pending = vec![node];
        while let Some(&node) = pending.last() {
            match self.predecessors[node].pop() {
                Some(earlier) => pending.push(earlier),
                None => {
                    pending.pop();
                    if !std::mem::replace(&mut self.is_placed[node], true) {
                        self.graph.issue(self.region, node, 0, &mut self.order, drop);
                    }
                }
            }
        }
    }
}
