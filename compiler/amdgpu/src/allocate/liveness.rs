//! Where each value of one bank is live, and how far away its next use is.
//!
//! Positions number the code in order: a block's parameters, each instruction, then its jump's arguments. Since loops
//! are contiguous, no fixed point is needed. A forward pass lists what each loop uses from outside and where it exits;
//! a backward pass then knows, on reaching a back edge, all that is live across it.

use std::ops::Range;

use smallvec::SmallVec;

use crate::mir::{Bank, Exit, Function, Kind, Virt, Word};
use crate::tables::reset;

/// The next use of a dead value.
pub const NEVER: u32 = u32::MAX;
/// Added to a next use that lies beyond a loop's exit, as the loop is likely to go round first.
pub const BEYOND_LOOP: u32 = 1 << 24;

pub struct Loop {
    pub header: usize,
    pub latch: usize,
    parent: Option<usize>,
    /// The values from outside that it uses, each with its first use.
    used: Vec<(Virt, u32)>,
    exits: SmallVec<[usize; 2]>,
}

#[derive(Default)]
pub struct Liveness {
    /// Each block's first position, and then the end of the code.
    starts: Vec<u32>,
    /// For each value: the first and the last position at which it is live, and its first use.
    pub def: Vec<u32>,
    pub last: Vec<u32>,
    pub first_use: Vec<u32>,
    /// The registers that each position needs.
    pub pressure: Vec<u32>,
    pub calls: Vec<u32>,
    loops: Vec<Loop>,
    loop_of: Vec<Option<usize>>,
    live_in: Vec<Range<usize>>,
    live_pool: Vec<(Virt, u32)>,
    /// While a block is walked: each value's next use, and the values that have had one.
    next: Vec<u32>,
    touched: Vec<Virt>,
}

impl Liveness {
    /// Also fills in [`crate::mir::Ref::next_use`].
    pub fn compute(&mut self, func: &mut Function, bank: Bank) {
        self.find_loops(func);
        self.walk_forward(func, bank);
        reset(&mut self.next, func.virt_count(bank), NEVER);
        reset(&mut self.last, func.virt_count(bank), 0);
        reset(&mut self.first_use, func.virt_count(bank), NEVER);
        reset(&mut self.pressure, self.starts[func.blocks.len()] as usize, 0);
        reset(&mut self.live_in, func.blocks.len(), 0..0);
        self.live_pool.clear();
        for block in (0..func.blocks.len()).rev() {
            self.find_live_out(func, bank, block);
            self.walk_backward(func, bank, block);
        }
    }

    pub fn start(&self, block: usize) -> u32 {
        self.starts[block]
    }

    pub fn end(&self, block: usize) -> u32 {
        self.starts[block + 1] - 1
    }

    /// The values from earlier blocks that are live at the start of `block`, each with its next use.
    pub fn live_in(&self, block: usize) -> &[(Virt, u32)] {
        &self.live_pool[self.live_in[block].clone()]
    }

    pub fn loop_around(&self, block: usize) -> Option<&Loop> {
        self.loop_of[block].map(|index| &self.loops[index])
    }

    pub fn max_pressure(&self, blocks: Range<usize>) -> u32 {
        let positions = self.start(blocks.start) as usize..self.start(blocks.end) as usize;
        self.pressure[positions].iter().copied().max().unwrap_or(0)
    }

    pub fn crosses_call(&self, virt: Virt) -> bool {
        let next_call = self.calls.partition_point(|&call| call <= self.def[virt.index()]);
        self.calls.get(next_call).is_some_and(|&call| call < self.last[virt.index()])
    }

    fn find_loops(&mut self, func: &Function) {
        self.loops.clear();
        reset(&mut self.loop_of, func.blocks.len(), None);
        let mut around = None;
        for (index, block) in func.blocks.iter().enumerate().rev() {
            if let Exit::Jump(header) = block.exit
                && header <= index
            {
                self.loops.push(Loop {
                    header,
                    latch: index,
                    parent: around,
                    used: Vec::new(),
                    exits: SmallVec::new(),
                });
                around = Some(self.loops.len() - 1);
            }
            self.loop_of[index] = around;
            if let Some(ended) = around.filter(|&innermost| self.loops[innermost].header == index) {
                around = self.loops[ended].parent;
            }
        }
    }

    fn walk_forward(&mut self, func: &Function, bank: Bank) {
        reset(&mut self.def, func.virt_count(bank), 0);
        // Until the backward pass, `next` holds each value's latest use.
        reset(&mut self.next, func.virt_count(bank), 0);
        self.starts.clear();
        self.calls.clear();
        let mut position = 0;
        for (index, block) in func.blocks.iter().enumerate() {
            let around = self.loop_of[index];
            self.starts.push(position);
            block
                .params
                .iter()
                .filter(|param| param.bank() == bank)
                .for_each(|param| self.def[param.index()] = position);
            for &inst in &block.insts {
                position += 1;
                if !func[inst].concerns(bank) {
                    continue;
                }
                for def in func.defs(inst).iter().filter(|def| def.virt.bank() == bank) {
                    self.def[def.virt.index()] = position;
                }
                if around.is_some() {
                    for used in func.uses(inst).iter().filter(|used| used.virt.bank() == bank) {
                        self.note_use_in_loops(used.virt, position, around);
                    }
                }
                if func[inst].kind == Kind::Call {
                    self.calls.push(position);
                }
            }
            position += 1;
            args_in(&block.args, bank).for_each(|arg| self.note_use_in_loops(arg, position, around));
            position += 1;

            for &to in block.exit.targets() {
                let mut around = around;
                while let Some(left) = around.map(|index| &mut self.loops[index]).filter(|left| to > left.latch) {
                    left.exits.push(to);
                    around = left.parent;
                }
            }
        }
        self.starts.push(position);
    }

    fn note_use_in_loops(&mut self, virt: Virt, position: u32, mut around: Option<usize>) {
        let latest_mention = std::mem::replace(&mut self.next[virt.index()], position).max(self.def[virt.index()]);
        while let Some(entered) = around.map(|index| &mut self.loops[index])
            && latest_mention < self.starts[entered.header]
        {
            entered.used.push((virt, position));
            around = entered.parent;
        }
    }

    fn find_live_out(&mut self, func: &Function, bank: Bank, block: usize) {
        let end = self.end(block);
        for &to in func.blocks[block].exit.targets() {
            let around = self.loop_of[block];
            if to > block {
                let leaves_loop = around.is_some_and(|index| to > self.loops[index].latch);
                self.add_live_in_of(to, end, if leaves_loop { BEYOND_LOOP } else { 0 }, NEVER);
            } else if let Some(index) = around {
                let start = self.start(to);
                for (virt, first_use) in std::mem::take(&mut self.loops[index].used) {
                    self.add(virt, end, end + (first_use - start));
                }
                for exit in std::mem::take(&mut self.loops[index].exits) {
                    self.add_live_in_of(exit, end, BEYOND_LOOP, start);
                }
            }
        }
        args_in(&func.blocks[block].args, bank).for_each(|arg| self.add(arg, end, end));
    }

    fn add_live_in_of(&mut self, block: usize, position: u32, penalty: u32, defined_before: u32) {
        for entry in self.live_in[block].clone() {
            let (virt, next_use) = self.live_pool[entry];
            if self.def[virt.index()] < defined_before {
                self.add(virt, position, next_use.saturating_add(penalty).min(NEVER - 1));
            }
        }
    }

    #[inline]
    fn add(&mut self, virt: Virt, position: u32, next_use: u32) {
        let known = &mut self.next[virt.index()];
        if *known == NEVER {
            self.touched.push(virt);
            self.last[virt.index()] = self.last[virt.index()].max(position);
        }
        *known = next_use.min(*known);
    }

    fn walk_backward(&mut self, func: &mut Function, bank: Bank, block: usize) {
        let (start, mut position) = (self.start(block), self.end(block));
        let mut ended = 0;
        self.pressure[position as usize] = self.touched.len() as u32;
        for index in (0..func.blocks[block].insts.len()).rev() {
            position -= 1;
            let inst = &func[func.blocks[block].insts[index]];
            let mut after = self.touched.len() - ended;
            if !inst.concerns(bank) {
                self.pressure[position as usize] = after as u32;
                continue;
            }
            let (refs, def_count) = (inst.refs(), inst.defs().len());
            let (defs, uses) = func.refs[refs].split_at_mut(def_count);
            for def in defs.iter_mut().filter(|def| def.virt.bank() == bank) {
                def.next_use = std::mem::replace(&mut self.next[def.virt.index()], NEVER);
                *if def.next_use == NEVER { &mut after } else { &mut ended } += 1;
            }
            for used in uses.iter_mut().filter(|used| used.virt.bank() == bank) {
                used.next_use = self.next[used.virt.index()];
            }
            for used in uses.iter().filter(|used| used.virt.bank() == bank) {
                self.add(used.virt, position, position);
            }
            self.pressure[position as usize] = after.max(self.touched.len() - ended) as u32;
        }
        self.pressure[start as usize] = (self.touched.len() - ended) as u32;

        let first = self.live_pool.len();
        for virt in self.touched.drain(..) {
            match std::mem::replace(&mut self.next[virt.index()], NEVER) {
                NEVER => {}
                next_use if self.def[virt.index()] < start => self.live_pool.push((virt, next_use)),
                next_use => self.first_use[virt.index()] = next_use,
            }
        }
        self.live_in[block] = first..self.live_pool.len();
    }
}

fn args_in(args: &[Option<Word>], bank: Bank) -> impl Iterator<Item = Virt> {
    args.iter().filter_map(|arg| arg.and_then(Word::virt)).filter(move |arg| arg.bank() == bank)
}
