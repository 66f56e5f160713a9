//! The dependences among the instructions of one block.

use std::ops::Range;

use wavejit_isa::{Feature, Flag, Form, Reg, Target, Timing, Unit};

use super::kinds::{self, MASKS};
use super::region::{Region, reads_scc};
use crate::allocate::NEVER;
use crate::mir::{Bank, Effects, Exit, Function, Inst, InstId, Memories, Op, Pseudo, Virt, VirtMap, Word};

/// How many nodes ahead of its place a load may be issued.
const REACH: u32 = 192;
const REACH_OF_LDS: u32 = 64;
const NONE: u32 = u32::MAX;

/// An instruction, and those after it that read its SCC. They stay together, so that nothing clobbers that.
#[derive(Clone)]
pub(super) struct Node {
    pub insts: Range<u32>,
    pub timing: Timing,
    /// Its predecessors that have no place yet.
    pub waiting: u32,
    /// The slot at which its operands have arrived.
    pub ready: u32,
    /// It is or feeds a load, which should be issued as soon as all nodes before this one have their places.
    pub urgent_from: u32,
    /// The slots of the longest chain of values that starts with it.
    pub height: u32,
    /// The vector and the scalar registers that it would take if it went next: its results, less the vector operands
    /// that die with it.
    pub growth: [i16; 2],
    /// It may have to wait much longer than `ready` says.
    pub reads_a_load: bool,
    /// Its part of [`Graph::reads`].
    reads: Range<u32>,
    last_edge: u32,
}

impl Node {
    pub fn is_urgent(&self) -> bool {
        self.urgent_from != NONE
    }
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub to: u32,
    /// Zero if it passes no value.
    pub latency: u16,
    earlier: u32,
}

#[derive(Clone, Copy, Default)]
struct Value {
    /// The node that defines it, counted through the whole function from 1.
    node: u32,
    /// How many nodes of the latest graph that reads it have no place yet, and the `xor` of their numbers. That names
    /// the last one when it is alone.
    readers_left: u32,
    readers_xor: u32,
    /// Whether nothing after that graph reads it.
    dies: bool,
    /// The latest node that reads it, counted as `node` is.
    reader: u32,
    /// The node that read it before that one.
    earlier_reader: u32,
    /// The loop's parameter that it is passed to, and should share a register with.
    replaces: Option<Virt>,
}

/// The accesses to one memory that a later one may have to follow.
#[derive(Default)]
struct History {
    store: Option<u32>,
    loads: Vec<u32>,
}

#[derive(Default)]
pub(super) struct Graph {
    pub nodes: Vec<Node>,
    /// Among the operands of its matrix products.
    pub widest_tuple: u8,
    values: VirtMap<Value>,
    edges: Vec<Edge>,
    /// Edges that would save a copy, which is not worth holding up a load.
    preferences: Vec<[u32; 2]>,
    /// The VGPRs that each node reads, each once.
    reads: Vec<Virt>,
    /// The value that was put in `m0` last.
    in_m0: Option<Virt>,
    /// The nodes of earlier graphs.
    base: u32,
    /// For each of the [`Memories`], and for what is never written.
    memories: [History; 4],
    /// For each kind of instruction. A barrier that holds it back counts as a store.
    kinds: [History; MASKS.len()],
}

impl Graph {
    pub fn start_function(&mut self, func: &Function) {
        self.values.reset(func, Value::default());
        self.nodes.clear();
        (self.base, self.in_m0) = (0, None);
        for (index, block) in func.blocks.iter().enumerate() {
            let Exit::Jump(header) = block.exit else { continue };
            for (arg, &param) in block.args.iter().zip(&func.blocks[header].params).filter(|_| header <= index) {
                arg.and_then(Word::virt).into_iter().for_each(|arg| self.values[arg].replaces = Some(param));
            }
        }
    }

    pub fn successors(&self, node: usize) -> impl Iterator<Item = Edge> {
        let edge = |index: u32| self.edges.get(index as usize).copied();
        std::iter::successors(edge(self.nodes[node].last_edge), move |later| edge(later.earlier))
    }

    /// The slot before which the region cannot end, if each node is issued at its `place` or later. Loads and what
    /// feeds them do not count, since they move up in any order.
    pub fn end_of_chains(&self, place: impl Fn(usize) -> u32) -> u32 {
        let nodes = self.nodes.iter().enumerate().filter(|(_, node)| !node.is_urgent());
        nodes.map(|(index, node)| place(index) + node.height).max().unwrap_or(0)
    }

    pub fn insts_of<'a>(&self, region: Region<'a>, node: usize) -> &'a [InstId] {
        let Range { start, end } = self.nodes[node].insts;
        &region.insts[start as usize..end as usize]
    }

    pub fn definition(&self, virt: Virt) -> Option<usize> {
        self.values[virt].node.checked_sub(self.base + 1).map(|node| node as usize)
    }

    /// Appends `node` to `order` at the slot `now`, and passes on the successors that wait for no other.
    #[inline]
    pub fn issue(
        &mut self,
        region: Region,
        node: usize,
        now: u32,
        order: &mut Vec<InstId>,
        mut free: impl FnMut(usize),
    ) {
        self.insts_of(region, node).iter().for_each(|&inst| order.push(inst));
        let Node { ref reads, last_edge: mut next, .. } = self.nodes[node];
        for &virt in &self.reads[reads.start as usize..reads.end as usize] {
            let value = &mut self.values[virt];
            (value.readers_left, value.readers_xor) = (value.readers_left - 1, value.readers_xor ^ node as u32);
            if value.dies && value.readers_left == 1 {
                self.nodes[value.readers_xor as usize].growth[0] -= 1;
            }
        }
        while let Some(&Edge { to, latency, earlier }) = self.edges.get(next as usize) {
            let successor = &mut self.nodes[to as usize];
            successor.ready = successor.ready.max(now + u32::from(latency));
            successor.waiting -= 1;
            if successor.waiting == 0 {
                free(to as usize);
            }
            next = earlier;
        }
    }

    pub fn build(&mut self, Region { func, insts, .. }: Region, target: Target) {
        self.base += self.nodes.len() as u32;
        self.nodes.clear();
        self.edges.clear();
        self.reads.clear();
        self.widest_tuple = 0;
        let kinds = if func.has_schedule_barriers { &mut self.kinds[..] } else { &mut [] };
        for history in self.memories.iter_mut().chain(kinds) {
            history.store = None;
            history.loads.clear();
        }
        for (place, &id) in (0..).zip(insts) {
            let inst = &func[id];
            let timing = target.timing(inst.opcode().unwrap_or(wavejit_isa::Opcode::SMovB32));
            match self.nodes.last_mut() {
                Some(last) if reads_scc(func, id) => (last.insts.end, last.timing) = (place + 1, timing),
                _ => {
                    let insts = place..place + 1;
                    self.nodes.push(Node {
                        insts,
                        timing,
                        waiting: 0,
                        ready: 0,
                        urgent_from: NONE,
                        height: 0,
                        growth: [0; 2],
                        reads_a_load: false,
                        reads: self.reads.len() as u32..0,
                        last_edge: NONE,
                    });
                }
            }
            if timing.unit == Unit::Matrix {
                let widths = func.operands[inst.operands()].iter().map(|operand| operand.width);
                self.widest_tuple = widths.fold(self.widest_tuple, u8::max);
            }
            self.follow_operands(func, inst, timing.unit, target);
            if let Op::Pseudo(Pseudo::ScheduleBarrier(mask)) = inst.op {
                for kind in (0..MASKS.len()).filter(|&kind| MASKS[kind] & u32::from(mask) == 0) {
                    self.follow(|graph| &mut graph.kinds[kind], false);
                }
                continue;
            }
            if func.has_schedule_barriers {
                self.follow(|graph| &mut graph.kinds[kinds::kind(inst, timing.unit)], true);
            }
            if inst.effects != Effects::None {
                self.follow_accesses(inst.effects);
            }
        }
        self.look_ahead();
        while let Some([from, to]) = self.preferences.pop() {
            if !self.nodes[to as usize].is_urgent() {
                self.add_edge(from, to, 0);
            }
        }
    }

    fn follow_operands(&mut self, func: &Function, inst: &Inst, unit: Unit, target: Target) {
        let (own, first) = (self.nodes.len() as u32 - 1, self.base + 1);
        let ((defs, uses), mut growth) = (func.defs_and_uses(inst), [0; 2]);
        for used in uses {
            let value = &mut self.values[used.virt];
            let earlier_reader = std::mem::replace(&mut value.reader, first + own);
            if earlier_reader != first + own {
                value.earlier_reader = earlier_reader;
            }
            if used.virt.bank() == Bank::Vector {
                if earlier_reader != first + own {
                    (value.readers_left, value.readers_xor) = (value.readers_left + 1, value.readers_xor ^ own);
                    value.dies = false;
                    self.reads.push(used.virt);
                }
                if used.next_use == NEVER && !std::mem::replace(&mut value.dies, true) {
                    growth[0] -= i16::from(value.readers_left == 1);
                }
            }
            let from = value.node.wrapping_sub(first);
            if from < own {
                let writer = self.nodes[from as usize].timing;
                let latency = match (writer.unit, unit) {
                    // A chain of products forwards its sum.
                    (Unit::Matrix, Unit::Matrix) if used.is_source(2) => writer.busy,
                    (Unit::Vector, _) => writer.latency + wait_states(target, used.virt.bank(), inst, unit),
                    _ => writer.latency,
                };
                self.link(from, latency);
                self.nodes[own as usize].reads_a_load |=
                    matches!(writer.unit, Unit::Lds | Unit::ScalarMemory | Unit::VectorMemory);
            }
        }
        for def in defs {
            growth[0] += i16::from(def.virt.bank() == Bank::Vector && def.next_use != NEVER);
            growth[1] += i16::from(def.virt.bank() == Bank::Scalar);
            let value = &mut self.values[def.virt];
            value.node = first + own;
            // Were both live at once, a copy would join them, and for a prefetch it would wait.
            let replaced = value.replaces;
            self.follow_last_reader(replaced);
            let earlier_reader = replaced.and_then(|param| self.values[param].earlier_reader.checked_sub(first));
            self.preferences.extend(earlier_reader.map(|reader| [reader, own]));
            // `m0` holds one value, so an earlier one would have to be saved and put back.
            if def.is_fixed && def.virt.bank() == Bank::Scalar && def.reg == Reg::M0.index {
                let old = self.in_m0.replace(def.virt);
                self.follow_last_reader(old);
            }
        }
        let node = &mut self.nodes[own as usize];
        (node.growth, node.reads.end) = ([0, 1].map(|bank| node.growth[bank] + growth[bank]), self.reads.len() as u32);
    }

    #[inline]
    fn follow_last_reader(&mut self, value: Option<Virt>) {
        if let Some(reader) = value.and_then(|value| self.values[value].reader.checked_sub(self.base + 1)) {
            self.link(reader, 0);
        }
    }

    fn follow_accesses(&mut self, effects: Effects) {
        let own = self.nodes.len() as u32 - 1;
        let (touched, is_load) = match effects {
            Effects::Load(memories) => (memories.bits() | 1 << 3, true),
            Effects::Store(memories) => (memories.bits(), false),
            _ => (Memories::all().bits() | 1 << 3, false),
        };
        let mut possible_from = 0;
        for memory in (0..self.memories.len()).filter(|memory| touched >> memory & 1 != 0) {
            let store = self.follow(|graph| &mut graph.memories[memory], is_load);
            possible_from = possible_from.max(store.map_or(0, |store| store + 1));
        }
        if is_load {
            let node = &mut self.nodes[own as usize];
            let reach = if node.timing.unit == Unit::Lds { REACH_OF_LDS } else { REACH };
            node.urgent_from = own.saturating_sub(reach).max(possible_from);
        }
    }

    /// Adds the newest node to a history, behind all that it conflicts with. Gives the store before it.
    #[inline]
    fn follow(&mut self, history: impl Fn(&mut Self) -> &mut History, is_load: bool) -> Option<u32> {
        let (own, store) = (self.nodes.len() as u32 - 1, history(self).store);
        store.into_iter().for_each(|store| self.link(store, 0));
        if is_load {
            history(self).loads.push(own);
        } else {
            history(self).store = Some(own);
            while let Some(load) = history(self).loads.pop() {
                self.link(load, 0);
            }
        }
        store
    }

    /// Makes the newest node follow `from`.
    #[inline]
    fn link(&mut self, from: u32, latency: u16) {
        self.add_edge(from, self.nodes.len() as u32 - 1, latency);
    }

    #[inline]
    fn add_edge(&mut self, from: u32, to: u32, latency: u16) {
        let earlier = self.nodes[from as usize].last_edge;
        match self.edges.get_mut(earlier as usize) {
            _ if from == to => {}
            Some(edge) if edge.to == to => edge.latency = edge.latency.max(latency),
            _ => {
                self.nodes[from as usize].last_edge = self.edges.len() as u32;
                self.nodes[to as usize].waiting += 1;
                self.edges.push(Edge { to, latency, earlier });
            }
        }
    }

    fn look_ahead(&mut self) {
        let (nodes, edges) = (&mut self.nodes[..], &self.edges[..]);
        for node in (0..nodes.len()).rev() {
            let Node { mut urgent_from, mut height, last_edge: mut next, .. } = nodes[node];
            while let Some(&Edge { to, latency, earlier }) = edges.get(next as usize) {
                if latency > 0 {
                    let successor = &nodes[to as usize];
                    urgent_from = urgent_from.min(successor.urgent_from);
                    height = height.max(successor.height + u32::from(latency));
                }
                next = earlier;
            }
            (nodes[node].urgent_from, nodes[node].height) = (urgent_from, height);
        }
    }
}

/// Those that are common after vector arithmetic, so that other work takes the place of an `s_nop`. The hazard pass has
/// all the rules.
fn wait_states(target: Target, bank: Bank, reader: &Inst, unit: Unit) -> u16 {
    match (bank, unit) {
        _ if target.supports(Feature::DataInterlocks) => 0,
        (Bank::Scalar, Unit::VectorMemory) => 5,
        (Bank::Scalar, Unit::Vector) if target.supports(Feature::Cdna3Insts) => 2,
        (_, Unit::Matrix) => 2,
        _ if matches!(reader.mods.form, Form::Dpp(_)) || reader.is(Flag::Permlane) => 2,
        _ => 0,
    }
}
