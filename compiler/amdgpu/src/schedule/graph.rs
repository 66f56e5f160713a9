//! The dependences among the instructions of one block.

use std::ops::Range;

use wavejit_isa::{Feature, Flag, Form, Reg, Target, Timing, Unit};

use super::region::{Region, reads_scc};
use crate::allocate::NEVER;
use crate::mir::{Bank, Effects, Exit, Function, Inst, InstId, Memories, Virt, VirtMap, Word};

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
    last_edge: u32,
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
    /// Its uses in this block that have no place yet.
    uses: u32,
    /// The last graph in which it had its last use, by that graph's base, from 1.
    dies_in: u32,
    /// The latest node that reads it, counted as `node` is.
    reader: u32,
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
    /// The value that was put in `m0` last.
    in_m0: Option<Virt>,
    /// The nodes of earlier graphs.
    base: u32,
    /// For each of the [`Memories`], and for what is never written.
    histories: [History; 4],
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
        let nodes = self.nodes.iter().enumerate().filter(|(_, node)| node.urgent_from == NONE);
        nodes.map(|(index, node)| place(index) + node.height).max().unwrap_or(0)
    }

    pub fn insts_of<'a>(&self, region: Region<'a>, node: usize) -> &'a [InstId] {
        let Range { start, end } = self.nodes[node].insts;
        &region.insts[start as usize..end as usize]
    }

    pub fn definition(&self, virt: Virt) -> Option<usize> {
        self.values[virt].node.checked_sub(self.base + 1).map(|node| node as usize)
    }

    /// The vector and the scalar registers that `node` would take if it went next: its results, less the vector
    /// operands that die with it.
    #[inline]
    pub fn growth(&self, region: Region, node: usize) -> [i16; 2] {
        let (func, mut vectors, mut scalars) = (region.func, 0, 0);
        for &inst in self.insts_of(region, node) {
            for def in func.defs(inst) {
                vectors += i16::from(def.virt.bank() == Bank::Vector && def.next_use != NEVER);
                scalars += i16::from(def.virt.bank() == Bank::Scalar);
            }
            let uses = func.uses(inst);
            for (index, used) in uses.iter().enumerate() {
                let Value { uses: left, dies_in, .. } = self.values[used.virt];
                let is_twice = || left == 2 && used.width == 1 && uses[..index].iter().any(|it| it.virt == used.virt);
                vectors -= i16::from(dies_in == self.base + 1 && (left == 1 || is_twice()));
            }
        }
        [vectors, scalars]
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
        for &inst in self.insts_of(region, node) {
            region.func.uses(inst).iter().for_each(|used| self.values[used.virt].uses -= 1);
            order.push(inst);
        }
        let mut next = self.nodes[node].last_edge;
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
        self.widest_tuple = 0;
        for history in &mut self.histories {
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
                        last_edge: NONE,
                    });
                }
            }
            if timing.unit == Unit::Matrix {
                let widths = func.operands[inst.operands()].iter().map(|operand| operand.width);
                self.widest_tuple = widths.fold(self.widest_tuple, u8::max);
            }
            self.follow_operands(func, id, target);
            if inst.effects != Effects::None {
                self.follow_accesses(inst.effects);
            }
        }
        self.look_ahead();
    }

    fn follow_operands(&mut self, func: &Function, id: InstId, target: Target) {
        let own = self.nodes.len() as u32 - 1;
        for used in func.uses(id) {
            let value = &mut self.values[used.virt];
            (value.uses, value.reader) = (value.uses + 1, self.base + own + 1);
            if used.next_use == NEVER {
                value.dies_in = self.base + 1;
            }
            if let Some(from) = value.node.checked_sub(self.base + 1).filter(|&from| from != own) {
                let (writer, reader) = (self.nodes[from as usize].timing, self.nodes[own as usize].timing);
                let latency = match (writer.unit, reader.unit) {
                    // A chain of products forwards its sum.
                    (Unit::Matrix, Unit::Matrix) if used.is_source(2) => writer.busy,
                    (Unit::Vector, _) => writer.latency + wait_states(target, used.virt.bank(), &func[id], reader.unit),
                    _ => writer.latency,
                };
                self.link(from, latency);
            }
        }
        for def in func.defs(id) {
            self.values[def.virt].node = self.base + own + 1;
            // `m0` holds one value, so an earlier one would have to be saved and put back.
            if def.is_fixed && def.virt.bank() == Bank::Scalar && def.reg == Reg::M0.index {
                let old = self.in_m0.replace(def.virt);
                self.follow_last_reader(old);
            }
            // Were both live at once, a copy would join them, and for a prefetch it would wait.
            self.follow_last_reader(self.values[def.virt].replaces);
        }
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
        for memory in (0..self.histories.len()).filter(|memory| touched >> memory & 1 != 0) {
            if let Some(store) = self.histories[memory].store {
                self.link(store, 0);
                possible_from = possible_from.max(store + 1);
            }
            if is_load {
                self.histories[memory].loads.push(own);
                continue;
            }
            self.histories[memory].store = Some(own);
            while let Some(load) = self.histories[memory].loads.pop() {
                self.link(load, 0);
            }
        }
        if is_load {
            let node = &mut self.nodes[own as usize];
            let reach = if node.timing.unit == Unit::Lds { REACH_OF_LDS } else { REACH };
            node.urgent_from = own.saturating_sub(reach).max(possible_from);
        }
    }

    /// Makes the newest node follow `from`.
    #[inline]
    fn link(&mut self, from: u32, latency: u16) {
        let (to, earlier) = (self.nodes.len() as u32 - 1, self.nodes[from as usize].last_edge);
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
        for node in (0..self.nodes.len()).rev() {
            let (mut urgent_from, mut height) = (self.nodes[node].urgent_from, 0);
            for Edge { to, latency, .. } in self.successors(node).filter(|edge| edge.latency > 0) {
                urgent_from = urgent_from.min(self.nodes[to as usize].urgent_from);
                height = height.max(self.nodes[to as usize].height + u32::from(latency));
            }
            (self.nodes[node].urgent_from, self.nodes[node].height) = (urgent_from, height);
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
