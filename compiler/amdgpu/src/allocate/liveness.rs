//! Where each value of one bank is live, and how far away its next use is.
//!
//! Positions number the code in order: a block's parameters, each instruction, then its jump's arguments. Since loops
//! are contiguous, no fixed point is needed. A forward pass lists what each loop uses from outside and where it exits;
//! a backward pass then knows, on reaching a back edge, all that is live across it.
//!
//! Sets of live values would take memory in the product of values and blocks. So a set holds only as many as could be
//! in registers, and a value is followed through only so many loops. One that is left out anywhere is *untracked*: it
//! always has a copy in its slot, from which any later use can fetch it.

use std::ops::Range;

use smallvec::SmallVec;

use super::live_set::LiveSet;
use crate::mir::{Bank, Exit, Function, Virt, Word};
use crate::tables::reset;

/// The next use of a dead value.
pub const NEVER: u32 = u32::MAX;
/// Added to a next use that lies beyond a loop's exit, as the loop is likely to go round first.
pub const BEYOND_LOOP: u32 = 1 << 24;
/// Of the values that are live between blocks, by bank: somewhat more than there are registers.
const MAX_TRACKED: [usize; 3] = [160, 384, 384];
/// How many loops are told of one use, or of one edge that leaves them.
const MAX_LOOPS: usize = 32;

pub struct Loop {
    pub header: usize,
    pub latch: usize,
    parent: Option<usize>,
    depth: usize,
    /// The values from outside that it uses, each with its first use.
    used: SmallVec<[(Virt, u32); 24]>,
    exits: SmallVec<[usize; 2]>,
}

/// The positions that matter to one value.
#[derive(Clone, Copy)]
pub struct Life {
    pub def: u32,
    /// The last at which it is live.
    pub last: u32,
    /// Known only for parameters and incoming values.
    pub first_use: u32,
    /// The latest at which the forward pass saw it.
    last_seen: u32,
    pub is_untracked: bool,
}

#[derive(Default)]
pub struct Liveness {
    /// Each block's first position, and then the end of the code.
    starts: Vec<u32>,
    lives: Vec<Life>,
    /// The registers that each position needs.
    pub pressure: Vec<u32>,
    pub calls: Vec<u32>,
    loops: Vec<Loop>,
    loop_of: Vec<Option<usize>>,
    /// The blocks that an edge leaves more than [`MAX_LOOPS`] for, in order.
    far_exits: Vec<usize>,
    live_in: Vec<Range<usize>>,
    live_pool: Vec<(Virt, u32)>,
    /// At the place that the backward pass has reached.
    live: LiveSet,
}

impl Liveness {
    /// Also fills in [`crate::mir::RegOperand::next_use`].
    pub fn compute(&mut self, func: &mut Function, bank: Bank) {
        self.find_loops(func);
        self.walk_forward(func, bank);
        self.live.reset(func.virt_count(bank));
        reset(&mut self.pressure, self.starts[func.blocks.len()] as usize, 0);
        reset(&mut self.live_in, func.blocks.len(), 0..0);
        self.live_pool.clear();
        for block in (0..func.blocks.len()).rev() {
            self.find_live_out(func, bank, block, Some(block + 1));
            self.walk_backward(func, bank, block);
        }
    }

    /// Catches up with a new order of the instructions in `block`. Earlier blocks keep their next uses, which are
    /// then a little off.
    pub fn reordered(&mut self, func: &mut Function, bank: Bank, block: usize) {
        let end = self.end(block);
        for (position, &inst) in (self.start(block) + 1..).zip(&func.blocks[block].insts) {
            let (defs, uses) = func.defs_and_uses(&func[inst]);
            defs.iter().filter(|def| def.virt.bank() == bank).for_each(|def| self.note_def(def.virt, position));
            for used in uses.iter().filter(|used| used.virt.bank() == bank) {
                let life = &mut self.lives[used.virt.index()];
                life.last = if life.last < end { position } else { life.last };
            }
        }
        self.find_live_out(func, bank, block, None);
        self.walk_backward(func, bank, block);
    }

    pub fn of(&self, virt: Virt) -> &Life {
        &self.lives[virt.index()]
    }

    pub fn lives(&self) -> &[Life] {
        &self.lives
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

    /// Whether nothing becomes live, dies or is used from the start of `block` to that of the next.
    pub fn passes_through(&self, block: usize) -> bool {
        self.live_in[block] == self.live_in[block + 1] && !self.live_in[block].is_empty()
    }

    pub fn loop_around(&self, block: usize) -> Option<&Loop> {
        self.loop_of[block].map(|index| &self.loops[index])
    }

    pub fn max_pressure(&self, blocks: Range<usize>) -> u32 {
        let positions = self.start(blocks.start) as usize..self.start(blocks.end) as usize;
        self.pressure[positions].iter().copied().max().unwrap_or(0)
    }

    /// The greatest in the loop that `block` heads. Deep in a nest it is not worth the time to find.
    pub fn pressure_of_loop(&self, block: usize) -> Option<u32> {
        let own = self.loop_around(block).filter(|around| around.header == block && around.depth <= MAX_LOOPS)?;
        Some(self.max_pressure(block..own.latch + 1))
    }

    pub fn crosses_call(&self, virt: Virt) -> bool {
        let next_call = self.calls.partition_point(|&call| call <= self.of(virt).def);
        self.calls.get(next_call).is_some_and(|&call| call < self.of(virt).last)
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
                    depth: around.map_or(1, |parent: usize| self.loops[parent].depth + 1),
                    used: SmallVec::new(),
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
        let unseen = Life { def: 0, last: 0, first_use: NEVER, last_seen: 0, is_untracked: false };
        reset(&mut self.lives, func.virt_count(bank), unseen);
        self.far_exits.clear();
        self.starts.clear();
        self.calls.clear();
        let mut position = 0;
        for (index, block) in func.blocks.iter().enumerate() {
            self.starts.push(position);
            let around = self.loop_of[index];
            let loop_start = around.map_or(0, |index| self.starts[self.loops[index].header]);
            for &param in block.params.iter().filter(|param| param.bank() == bank) {
                self.note_def(param, position);
            }
            for &inst in &block.insts {
                position += 1;
                let inst = &func[inst];
                if !inst.concerns(bank) {
                    continue;
                }
                let (defs, uses) = func.defs_and_uses(inst);
                defs.iter().filter(|def| def.virt.bank() == bank).for_each(|def| self.note_def(def.virt, position));
                if around.is_some() {
                    for used in uses.iter().filter(|used| used.virt.bank() == bank) {
                        if self.of(used.virt).last_seen < loop_start {
                            self.note_use_in_loops(used.virt, position, around);
                        }
                    }
                }
                if inst.is_call() {
                    self.calls.push(position);
                }
            }
            position += 1;
            args_in(&block.args, bank).for_each(|arg| self.note_use_in_loops(arg, position, around));
            position += 1;

            for &to in block.exit.targets() {
                self.note_exit(to, around);
            }
        }
        self.starts.push(position);
        self.far_exits.sort_unstable();
    }

    fn note_exit(&mut self, to: usize, mut around: Option<usize>) {
        let mut count = 0;
        while let Some(left) = around.map(|index| &mut self.loops[index]).filter(|left| to > left.latch) {
            if count == MAX_LOOPS {
                return self.far_exits.push(to);
            }
            left.exits.push(to);
            (around, count) = (left.parent, count + 1);
        }
    }

    fn note_def(&mut self, virt: Virt, position: u32) {
        let life = &mut self.lives[virt.index()];
        (life.def, life.last_seen) = (position, position);
    }

    fn note_use_in_loops(&mut self, virt: Virt, position: u32, mut around: Option<usize>) {
        let life = &mut self.lives[virt.index()];
        let (last_seen, mut count) = (std::mem::replace(&mut life.last_seen, position), 0);
        while let Some(entered) = around.map(|index| &mut self.loops[index])
            && last_seen < self.starts[entered.header]
        {
            if count == MAX_LOOPS {
                (life.is_untracked, life.last) = (true, NEVER - 1);
                return;
            }
            entered.used.push((virt, position));
            (around, count) = (entered.parent, count + 1);
        }
    }

    /// The live set is still that at the start of the block `just_left`.
    fn find_live_out(&mut self, func: &Function, bank: Bank, block: usize, just_left: Option<usize>) {
        let (end, targets) = (self.end(block), func.blocks[block].exit.targets());
        let around = self.loop_of[block].map(|index| &self.loops[index]);
        let leaves_loop = |to: usize| around.is_some_and(|around| to > around.latch);
        let Self { live, lives, live_in, live_pool, starts, .. } = self;
        let kept = just_left.filter(|&next| targets.contains(&next) && !leaves_loop(next));
        if kept.is_none() {
            live.clear();
        }
        let add_live_in_of = |live: &mut LiveSet, block: usize, penalty: u32, defined_before: u32| {
            for &(virt, next_use) in &live_pool[live_in[block].clone()] {
                if lives[virt.index()].def < defined_before {
                    live.add(virt, next_use.saturating_add(penalty).min(NEVER - 1));
                }
            }
        };
        for &to in targets.iter().filter(|&&to| to > block && Some(to) != kept) {
            add_live_in_of(live, to, if leaves_loop(to) { BEYOND_LOOP } else { 0 }, end);
        }
        if let Some(around) = around.filter(|around| around.latch == block) {
            let start = starts[around.header];
            around.exits.iter().for_each(|&exit| add_live_in_of(live, exit, BEYOND_LOOP, start));
            around
                .used
                .iter()
                .for_each(|&(virt, first_use)| _ = add_use(live, lives, virt, end, end + first_use - start));
        }
        args_in(&func.blocks[block].args, bank).for_each(|arg| _ = add_use(live, lives, arg, end, end));
    }

    fn walk_backward(&mut self, func: &mut Function, bank: Bank, block: usize) {
        let (start, end) = (self.start(block), self.end(block));
        let Self { live, lives, pressure, .. } = self;
        pressure[end as usize] = live.len();
        let (insts, operands) = func.insts_and_operands(block);
        let places = pressure[start as usize + 1..end as usize].iter_mut().zip(start + 1..end);
        for (inst, (pressure, position)) in insts.rev().zip(places.rev()) {
            let mut after = live.len();
            if inst.concerns(bank) {
                let (defs, uses) = operands[inst.operands()].split_at_mut(inst.defs().len());
                for def in defs.iter_mut().filter(|def| def.virt.bank() == bank) {
                    def.next_use = live.remove(def.virt);
                    after += u32::from(def.next_use == NEVER);
                }
                for index in 0..uses.len() {
                    let virt = uses[index].virt;
                    if virt.bank() != bank {
                        continue;
                    }
                    uses[index].next_use = match add_use(live, lives, virt, position, position) {
                        later if later != position => later,
                        _ => uses.iter().find(|first| first.virt == virt).map_or(NEVER, |first| first.next_use),
                    };
                }
            }
            *pressure = after.max(live.len());
        }
        pressure[start as usize] = live.len();

        let incoming = func.incoming.iter().take(if block == 0 { usize::MAX } else { 0 }).map(|(virt, _)| virt);
        for &arrival in func.blocks[block].params.iter().chain(incoming).filter(|virt| virt.bank() == bank) {
            let life = &mut lives[arrival.index()];
            life.first_use = live.remove(arrival).min(if life.is_untracked { NEVER - 1 } else { NEVER });
        }
        if live.len() as usize > MAX_TRACKED[bank as usize] {
            live.keep_nearest(MAX_TRACKED[bank as usize], |virt| lives[virt.index()].is_untracked = true);
        }
        self.live_in[block] = live.save(&mut self.live_pool);
        if self.far_exits.binary_search(&block).is_ok() {
            let entries = &self.live_pool[self.live_in[block].clone()];
            entries.iter().for_each(|(virt, _)| lives[virt.index()].is_untracked = true);
        }
    }
}

/// Makes `virt` live at `position`, and gives the next use that it had.
#[inline]
fn add_use(live: &mut LiveSet, lives: &mut [Life], virt: Virt, position: u32, next_use: u32) -> u32 {
    let former = live.add(virt, next_use);
    if former == NEVER {
        lives[virt.index()].last = lives[virt.index()].last.max(position);
    }
    former
}

fn args_in(args: &[Option<Word>], bank: Bank) -> impl Iterator<Item = Virt> {
    args.iter().filter_map(|arg| arg.and_then(Word::virt)).filter(move |arg| arg.bank() == bank)
}
