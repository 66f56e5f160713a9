//! The walk that gives each mention of a value its register.

use std::ops::Range;

use smallvec::SmallVec;
use wavejit_ir::Loc;
use wavejit_isa::{self as isa, Opcode, OperandType};

use super::file::File;
use super::hints::Hints;
use super::liveness::{BEYOND_LOOP, Liveness, NEVER};
use super::{Budget, Decisions, Fate, RegSet};
use crate::mir::{Bank, Function, InstId, Kind, Location, Ref, Virt, Word, reset};

/// A mask that lives no longer than this goes in `vcc`, which the short encodings imply.
const SHORT_LIFE: u32 = 12;
/// How many reloads may join another, and from how many instructions ahead.
const RELOADS_TOGETHER: u32 = 15;
const RELOAD_WINDOW: u32 = 128;

struct Walk<'a> {
    func: &'a mut Function,
    liveness: &'a Liveness,
    hints: &'a mut Hints,
    budget: &'a Budget,
    file: &'a mut File,
    decisions: &'a mut Decisions,
    /// The instructions of the current block so far.
    code: Vec<InstId>,
    now: u32,
    loc: Loc,
    /// Where the block and its innermost loop start.
    block_start: u32,
    loop_start: u32,
    /// The registers that the current instruction mentions.
    locked: RegSet,
}

pub fn assign(
    func: &mut Function,
    liveness: &Liveness,
    hints: &mut Hints,
    budget: &Budget,
    file: &mut File,
    decisions: &mut Decisions,
) {
    let (blocks, values) = (func.blocks.len(), func.virt_count(budget.bank));
    file.reset(values);
    reset(&mut decisions.fates, values, Fate::default());
    decisions.entries.clear();
    decisions.exits.clear();
    decisions.pool.clear();
    decisions.used = RegSet::EMPTY;
    // A block starts from the state of its last forward predecessor: the shortcut, where there is one.
    let mut last_pred = vec![0; blocks];
    for (from, block) in func.blocks.iter().enumerate() {
        block.exit.targets().iter().filter(|&&to| to > from).for_each(|&to| last_pred[to] = from);
    }

    let (code, loc, locked) = (Vec::new(), Loc::default(), RegSet::EMPTY);
    let mut walk = Walk {
        func,
        liveness,
        hints,
        budget,
        file,
        decisions,
        code,
        now: 0,
        loc,
        block_start: 0,
        loop_start: 0,
        locked,
    };
    for (block, pred) in last_pred.into_iter().enumerate() {
        (walk.now, walk.block_start) = (liveness.start(block), liveness.start(block));
        walk.loop_start = liveness.loop_around(block).map_or(0, |around| liveness.start(around.header));
        if block == 0 {
            walk.enter_function()
        } else {
            walk.enter(block, pred)
        }
        let mut insts = std::mem::take(&mut walk.func.blocks[block].insts);
        for (place, &inst) in insts.iter().enumerate() {
            walk.now += 1;
            walk.visit(inst, &insts[place + 1..]);
        }
        insts.clear();
        walk.func.blocks[block].insts = std::mem::replace(&mut walk.code, insts);
        let exit = walk.record(|_| true);
        walk.decisions.exits.push(exit);
    }
}

impl Walk<'_> {
    fn record(&mut self, wanted: impl Fn(Virt) -> bool) -> Range<usize> {
        let start = self.decisions.pool.len();
        self.decisions.pool.extend(self.file.contents().filter(|&(virt, _)| wanted(virt)));
        start..self.decisions.pool.len()
    }

    fn enter_function(&mut self) {
        for index in 0..self.func.incoming.len() {
            let (virt, reg) = self.func.incoming[index];
            if virt.bank() == self.budget.bank && self.liveness.first_use[virt.index()] != NEVER {
                self.define(virt, reg, self.liveness.first_use[virt.index()]);
            }
        }
        self.decisions.entries.push(0..0);
    }

    fn enter(&mut self, block: usize, pred: usize) {
        self.locked = RegSet::EMPTY;
        self.file.release_all();
        let inherited = self.decisions.exits[pred].clone();
        for &(virt, reg) in &self.decisions.pool[inherited] {
            self.file.put(virt, reg);
            self.file.set_next_use(virt, NEVER);
        }
        let args = self.func.blocks[pred].args.iter().map(|arg| arg.and_then(Word::virt));
        let arg_regs: SmallVec<[Option<u16>; 8]> = args
            .map(|arg| arg.filter(|arg| arg.bank() == self.budget.bank).and_then(|arg| self.file.reg(arg)))
            .collect();
        self.liveness.live_in(block).iter().for_each(|&(virt, next_use)| self.file.set_next_use(virt, next_use));
        for reg in self.file.occupied().iter() {
            if let Some(dead) = self.file.holder(reg).filter(|&virt| self.file.next_use(virt) == NEVER) {
                self.file.release(dead);
            }
        }
        self.make_room_for_loop(block);
        self.place_params(block, &arg_regs);
        let (liveness, start) = (self.liveness, self.now);
        let entry = self.record(|virt| liveness.def[virt.index()] < start);
        self.decisions.entries.push(entry);
    }

    /// Drops what a crowded loop does not use before it starts, or each round would load it again for the next.
    fn make_room_for_loop(&mut self, block: usize) {
        let Some(around) = self.liveness.loop_around(block).filter(|around| around.header == block) else { return };
        let live_in = self.liveness.live_in(block);
        let idle = |&&(_, next_use): &&(Virt, u32)| next_use >= BEYOND_LOOP;
        let dropped = live_in.iter().filter(idle).filter(|&&(virt, _)| self.file.reg(virt).is_none()).count() as u32;
        let pressure = self.liveness.max_pressure(block..around.latch + 1);
        let mut excess = pressure.saturating_sub(self.budget.usable.len() + dropped);
        for &(virt, _) in live_in.iter().filter(idle) {
            if excess > 0 && self.file.reg(virt).is_some() {
                self.evict(virt);
                excess -= 1;
            }
        }
    }

    fn place_params(&mut self, block: usize, arg_regs: &[Option<u16>]) {
        let mut homeless = SmallVec::<[Virt; 8]>::new();
        for (index, arg_reg) in arg_regs.iter().enumerate().take(self.func.blocks[block].params.len()) {
            let param = self.func.blocks[block].params[index];
            if param.bank() != self.budget.bank || self.liveness.first_use[param.index()] == NEVER {
                continue;
            }
            match arg_reg.filter(|&reg| self.free().contains(reg)) {
                Some(reg) => self.define(param, reg, self.liveness.first_use[param.index()]),
                None => homeless.push(param),
            }
        }
        for param in homeless {
            let first_use = self.liveness.first_use[param.index()];
            let reg = self.choose(&[param], RegSet::EMPTY, None);
            match self.file.holder(reg) {
                Some(holder) if self.file.next_use(holder) <= first_use => {
                    self.decisions.fates[param.index()].has_slot = true;
                    continue;
                }
                Some(holder) => {
                    self.evict(holder);
                    let fate = &mut self.decisions.fates[holder.index()];
                    fate.first_reg = fate.first_reg.filter(|_| self.liveness.def[holder.index()] < self.now);
                }
                None => {}
            }
            self.define(param, reg, first_use);
        }
    }

    fn visit(&mut self, id: InstId, upcoming: &[InstId]) {
        let inst = &self.func[id];
        let (defs, uses, kind, bank) = (inst.defs(), inst.uses(), inst.kind, self.budget.bank);
        if kind == Kind::Call || self.func.refs[inst.refs()].iter().any(|mention| mention.virt.bank() == bank) {
            self.loc = inst.loc;
            self.locked = RegSet::EMPTY;
            let first_copy = self.code.len();
            self.place_uses(uses.clone());
            let is_reload = |&copy: &InstId| matches!(self.func[copy].kind, Kind::Copy { from: Location::Slot(_), .. });
            if bank == Bank::Vector && kind != Kind::Call && self.code[first_copy..].iter().any(is_reload) {
                self.reload_ahead(upcoming);
            }
            for used in self.func.refs[uses.clone()].iter().filter(|used| used.virt.bank() == bank) {
                self.file.set_next_use(used.virt, used.next_use);
                if used.next_use == NEVER {
                    self.file.release(used.virt);
                }
            }
            if kind == Kind::Call {
                self.clear_for_call();
            }
            self.place_defs(id, defs, uses);
        }
        self.code.push(id);
    }

    /// The wave is about to wait for one reload, so it may as well wait for the next few.
    fn reload_ahead(&mut self, upcoming: &[InstId]) {
        let (in_use, mut room) = (self.locked, RELOADS_TOGETHER.min((self.budget.usable - self.locked).len() / 2));
        'scan: for &inst in upcoming.iter().take(RELOAD_WINDOW as usize) {
            if self.func[inst].kind == Kind::Call {
                break;
            }
            for used in self.func[inst].uses() {
                let virt = self.func.refs[used].virt;
                let is_dropped =
                    |walk: &Self| walk.decisions.fates[virt.index()].has_slot && walk.file.reg(virt).is_none();
                if virt.bank() != self.budget.bank || !is_dropped(self) {
                    continue;
                }
                let reg = self.choose(&[virt], self.locked, None);
                if room == 0
                    || self
                        .file
                        .holder(reg)
                        .is_some_and(|holder| self.file.next_use(holder) <= self.now + RELOAD_WINDOW)
                {
                    break 'scan;
                }
                self.locked.insert(reg);
                self.vacate(reg, self.budget.usable);
                self.reload(virt, reg);
                room -= 1;
            }
        }
        self.locked = in_use;
    }

    /// Brings the sources into registers: those with dictated places first, then tuples, then the rest.
    fn place_uses(&mut self, uses: Range<usize>) {
        let bank = self.budget.bank;
        let mut is_plain = true;
        for used in self.func.refs[uses.clone()].iter().filter(|used| used.virt.bank() == bank) {
            is_plain &= used.width == 1 && !used.is_fixed;
            if used.is_fixed {
                self.locked.insert(used.reg);
            }
        }
        for index in uses.clone().filter(|_| !is_plain) {
            let used = self.func.refs[index];
            if used.virt.bank() == bank && used.is_fixed {
                self.gather(index..index + 1, used.reg);
            }
        }
        for index in uses.clone().filter(|_| !is_plain) {
            let used = self.func.refs[index];
            if used.virt.bank() == bank && !used.is_fixed && used.part == 0 && used.width > 1 {
                self.place_tuple(index..index + usize::from(used.width), uses.start);
            }
        }

        let is_single = |used: &Ref| used.virt.bank() == bank && used.width == 1 && !used.is_fixed;
        let mut all_present = true;
        for used in self.func.refs[uses.clone()].iter_mut().filter(|used| is_single(used)) {
            match self.file.reg(used.virt) {
                Some(reg) => {
                    used.reg = reg;
                    self.locked.insert(reg);
                }
                None => all_present = false,
            }
        }
        for index in uses.filter(|_| !all_present) {
            let used = self.func.refs[index];
            if is_single(&used) {
                let reg = self.file.reg(used.virt).unwrap_or_else(|| self.choose(&[used.virt], self.locked, None));
                self.gather(index..index + 1, reg);
            }
        }
    }

    fn place_tuple(&mut self, tuple: Range<usize>, first_use: usize) {
        let members = &self.func.refs[tuple.clone()];
        let width = members.len() as u16;
        // A second copy of a scalar tuple would count twice on the constant bus.
        let same_values = |earlier: &&[Ref]| {
            earlier.iter().zip(members).all(|(a, b)| (a.virt, a.part, a.width) == (b.virt, b.part, b.width))
        };
        if let Some(earlier) = self.func.refs[first_use..tuple.start].windows(members.len()).find(same_values) {
            let base = earlier[0].reg;
            return (base..).zip(&mut self.func.refs[tuple]).for_each(|(reg, member)| member.reg = reg);
        }

        // The copies that a base takes: one for each member that is elsewhere, and one for each value in the way,
        // or two if it is from an earlier block and so is likely to be moved back.
        let to_clear = |holder: Virt| 1 + u16::from(self.liveness.def[holder.index()] < self.block_start);
        let copies = |base: u16| {
            (base..).zip(members).try_fold(0, |copies, (reg, member)| match self.file.holder(reg) {
                Some(holder) if holder == member.virt => Some(copies),
                _ if self.locked.contains(reg) || !self.budget.cheap.contains(reg) => None,
                holder => Some(copies + 1 + holder.map_or(0, to_clear)),
            })
        };
        let mut best = None;
        for base in members.iter().filter_map(|member| self.file.reg(member.virt)?.checked_sub(member.part.into())) {
            if let Some(copies) = copies(base).filter(|_| base % self.budget.align(width) == 0) {
                best = best.into_iter().chain([(copies, base)]).min();
                if copies == 0 {
                    break;
                }
            }
        }
        let base = match best {
            Some((copies, base)) if copies <= width => base,
            _ => self.find_run(width, self.locked, self.now, false),
        };
        self.gather(tuple, base);
    }

    /// Brings the values of these mentions into the registers from `base` on.
    fn gather(&mut self, mentions: Range<usize>, base: u16) {
        let places = (base..).zip(mentions);
        places.clone().for_each(|(reg, _)| self.locked.insert(reg));
        for (reg, index) in places.clone() {
            if self.file.holder(reg) != Some(self.func.refs[index].virt) {
                self.vacate(reg, self.budget.usable);
            }
        }
        for (reg, index) in places {
            let Ref { virt, is_fixed, next_use, .. } = self.func.refs[index];
            self.func.refs[index].reg = reg;
            let Some(old) = self.file.reg(virt) else {
                self.reload(virt, reg);
                continue;
            };
            if old != reg {
                self.copy(reg, Location::Reg(old));
                // A value that moved inside a loop would have to move back in every round.
                let is_local = self.liveness.def[virt.index()] >= self.loop_start && !is_fixed;
                if !self.locked.contains(old) && (is_local || next_use == NEVER) {
                    self.settle(virt, reg);
                }
            }
        }
    }

    fn clear_for_call(&mut self) {
        for reg in (self.file.occupied() - self.budget.preserved).iter() {
            self.vacate(reg, self.budget.preserved);
        }
    }

    fn place_defs(&mut self, id: InstId, defs: Range<usize>, uses: Range<usize>) {
        let (bank, kind) = (self.budget.bank, self.func[id].kind);
        let source = |walk: &Self, slot: u8| {
            let in_slot = |used: &&Ref| used.slot == Ref::FIRST_SOURCE + slot && used.virt.bank() == bank;
            walk.func.refs[uses.clone()].iter().find(in_slot).map(|used| used.reg)
        };
        let mut taken = if kind == Kind::EarlyClobber { self.locked } else { RegSet::EMPTY };
        for index in defs.clone() {
            let def = self.func.refs[index];
            if def.virt.bank() != bank || def.part != 0 {
                continue;
            }
            let tuple = index..index + usize::from(def.width);
            let base = match kind {
                _ if def.is_fixed => def.reg,
                Kind::Tied(slot) => source(self, slot).expect("a tied source is in the bank of its result"),
                _ if self.suits_vcc(id, &def, taken) => isa::Reg::VCC.index,
                // Where a result takes the place of its addend, the short accumulating encoding will do.
                _ if def.width == 1 => self.choose(&[def.virt], taken, source(self, 2)),
                _ => {
                    let virts: SmallVec<[Virt; 16]> =
                        self.func.refs[tuple.clone()].iter().map(|def| def.virt).collect();
                    self.choose(&virts, taken, source(self, 2))
                }
            };
            for reg in base..base + u16::from(def.width) {
                taken.insert(reg);
                self.locked.insert(reg);
            }
            for (reg, index) in (base..).zip(tuple) {
                self.vacate(reg, self.budget.usable);
                self.func.refs[index].reg = reg;
                let Ref { virt, next_use, .. } = self.func.refs[index];
                self.define(virt, reg, next_use);
            }
        }

        for def in self.func.refs[defs].iter().filter(|def| def.virt.bank() == bank) {
            let code = &self.func[id].code;
            if let (Opcode::SMovB32 | Opcode::VMovB32, isa::Operand::Const(bits)) = (code.op, code.srcs[0]) {
                self.decisions.fates[def.virt.index()].constant = Some(bits as u32);
            }
            if def.next_use == NEVER {
                self.file.release(def.virt);
            }
        }
    }

    fn suits_vcc(&self, id: InstId, def: &Ref, taken: RegSet) -> bool {
        self.budget.bank == Bank::Scalar
            && self.func[id].code.op.info().defs[usize::from(def.slot)] == OperandType::Mask
            && self.liveness.last[def.virt.index()] <= self.now + SHORT_LIFE
            && ((self.file.occupied() | taken) & RegSet::of(isa::Reg::VCC)).is_empty()
    }

    /// The first register for a new tuple. The run is free if any is, and it never meets `avoid`.
    fn choose(&self, virts: &[Virt], avoid: RegSet, fallback: Option<u16>) -> u16 {
        let (refs, width) = (&self.func.refs, virts.len() as u16);
        let last = virts.iter().map(|virt| self.liveness.last[virt.index()]).max().unwrap_or(0);
        let crosses_call = !self.liveness.calls.is_empty() && self.liveness.crosses_call(virts[0]);
        let mut free = (self.budget.cheap - avoid) & self.free();
        if crosses_call && !(free & self.budget.preserved).is_empty() {
            free = free & self.budget.preserved;
        }
        let starts = if width == 1 { free } else { free.runs(width, self.budget.align(width)) };

        for (part, &virt) in (0..).zip(virts) {
            let mut wishes = self.hints.wishes(refs, virt).into_iter().filter_map(|wish| wish.checked_sub(part));
            if let Some(base) = wishes.find(|&base| starts.contains(base)) {
                return base;
            }
        }
        if let Some((tuple, part)) = self.hints.tuple(refs, virts[0])
            && let whole = tuple.len() as u16
            && part + width <= whole
            && let Some(base) = self.unpromised(free.runs(whole, self.budget.align(whole)), whole, last)
            && starts.contains(base + part)
        {
            return base + part;
        }
        let fallback = fallback.filter(|&base| starts.contains(base) && self.hints.can_lend(base, self.now, last));
        fallback
            .or_else(|| self.unpromised(starts, width, last))
            .or_else(|| starts.first())
            .unwrap_or_else(|| self.find_run(width, avoid, last, true))
    }

    fn unpromised(&self, starts: RegSet, width: u16, last: u32) -> Option<u16> {
        starts.iter().find(|&base| (base..base + width).all(|reg| self.hints.can_lend(reg, self.now, last)))
    }

    /// A free run, or else the one whose values are needed last. Moving some beats losing occupancy.
    fn find_run(&self, width: u16, avoid: RegSet, last: u32, cheap_is_full: bool) -> u16 {
        let runs = |set: RegSet| (set - avoid).runs(width, self.budget.align(width));
        let cheap_free = self.budget.cheap & self.free();
        if !cheap_is_full
            && let Some(base) = self.unpromised(runs(cheap_free), width, last).or(runs(cheap_free).first())
        {
            return base;
        }
        let can_shuffle = (cheap_free - self.locked).len() >= u32::from(width) && !runs(self.budget.cheap).is_empty();
        if !can_shuffle && let Some(base) = runs(self.free()).first() {
            return base;
        }
        let urgency = |virt: Virt| match self.decisions.fates[virt.index()].constant {
            Some(_) => 1,
            None => u64::from(NEVER / (1 + self.file.next_use(virt).saturating_sub(self.now))),
        };
        let cost = |&base: &u16| {
            let holders = (base..base + width).filter_map(|reg| self.file.holder(reg));
            if can_shuffle { holders.count() as u64 } else { holders.map(urgency).sum() }
        };
        let candidates = runs(if can_shuffle { self.budget.cheap } else { self.budget.usable });
        candidates.iter().min_by_key(cost).expect("an instruction's operands fit the register file")
    }

    fn free(&self) -> RegSet {
        self.budget.usable - self.file.occupied()
    }

    /// Frees `reg`, by moving its value to one of `refuges` if there is room, or else by dropping it.
    fn vacate(&mut self, reg: u16, refuges: RegSet) {
        let Some(virt) = self.file.holder(reg) else { return };
        let refuge = ((self.free() & refuges) - self.locked).first();
        match refuge.filter(|_| self.decisions.fates[virt.index()].constant.is_none()) {
            Some(refuge) => {
                self.copy(refuge, Location::Reg(reg));
                self.settle(virt, refuge);
            }
            None => self.evict(virt),
        }
    }

    fn evict(&mut self, virt: Virt) {
        self.file.release(virt);
        let fate = &mut self.decisions.fates[virt.index()];
        fate.has_slot = fate.constant.is_none();
    }

    /// Until slots are placed, each is named by its value.
    fn reload(&mut self, virt: Virt, reg: u16) {
        self.evict(virt);
        let constant = self.decisions.fates[virt.index()].constant;
        self.copy(reg, constant.map_or(Location::Slot(virt.index() as u32), Location::Const));
        self.settle(virt, reg);
    }

    fn copy(&mut self, reg: u16, from: Location) {
        self.decisions.used.insert(reg);
        let copy = self.func.create_copy(self.budget.bank, Location::Reg(reg), from, self.loc);
        self.code.push(copy);
    }

    fn settle(&mut self, virt: Virt, reg: u16) {
        self.file.put(virt, reg);
        self.hints.moved(virt, reg);
    }

    fn define(&mut self, virt: Virt, reg: u16, next_use: u32) {
        self.file.put(virt, reg);
        self.file.set_next_use(virt, next_use);
        self.decisions.used.insert(reg);
        self.decisions.fates[virt.index()].first_reg = Some(reg);
        self.hints.defined(&self.func.refs, self.liveness, self.budget, virt, reg);
    }
}
