//! The walk that gives each operand its register.

mod blocks;
mod choice;
mod results;
mod sources;

use wavejit_ir::Loc;

use super::file::File;
use super::hints::Hints;
use super::liveness::Liveness;
use super::{Assignment, Budget, Decisions};
use crate::mir::{Function, InstId, Location, Virt};
use crate::reg_set::RegSet;
use crate::tables::reset;

struct Walk<'a> {
    func: &'a mut Function,
    liveness: &'a Liveness,
    hints: &'a mut Hints,
    budget: &'a Budget,
    file: &'a mut File,
    decisions: &'a mut Decisions,
    /// Those that must come before the current instruction.
    copies: Vec<InstId>,
    now: u32,
    loc: Loc,
    /// Where the block and its innermost loop start.
    block_start: u32,
    loop_start: u32,
    /// The registers that the current instruction names.
    locked: RegSet,
    /// The latest result of an instruction that could be dual-issued, and has no partner yet.
    unpaired: Option<(Virt, u16)>,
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
    reset(&mut decisions.assignments, values, Assignment::default());
    decisions.entries.clear();
    decisions.exits.clear();
    decisions.used = RegSet::EMPTY;
    // A block starts from the state of its last forward predecessor: the shortcut, where there is one.
    let mut last_pred = vec![0; blocks];
    for (from, block) in func.blocks.iter().enumerate() {
        block.exit.targets().iter().filter(|&&to| to > from).for_each(|&to| last_pred[to] = from);
    }

    let (mut code, loc, locked) = (Vec::new(), Loc::default(), RegSet::EMPTY);
    let mut walk = Walk {
        func,
        liveness,
        hints,
        budget,
        file,
        decisions,
        copies: Vec::new(),
        now: 0,
        loc,
        block_start: 0,
        loop_start: 0,
        locked,
        unpaired: None,
    };
    for (block, pred) in last_pred.into_iter().enumerate() {
        (walk.now, walk.block_start) = (liveness.start(block), liveness.start(block));
        walk.loop_start = liveness.loop_around(block).map_or(0, |around| liveness.start(around.header));
        if block == 0 {
            walk.enter_function()
        } else {
            walk.enter(block, pred)
        }
        walk.decisions.entries.push(walk.file.snapshot());
        let mut insts = std::mem::take(&mut walk.func.blocks[block].insts);
        // The list is copied only as far as copies come into it.
        let mut copied = 0;
        for (place, &inst) in insts.iter().enumerate() {
            walk.now += 1;
            if walk.func[inst].concerns(budget.bank) {
                walk.visit(inst, &insts[place + 1..]);
            }
            if !walk.copies.is_empty() {
                code.extend_from_slice(&insts[std::mem::replace(&mut copied, place)..place]);
                code.append(&mut walk.copies);
            }
        }
        if !code.is_empty() {
            insts.splice(..copied, code.drain(..));
        }
        walk.func.blocks[block].insts = insts;
        walk.leave(block);
        walk.decisions.exits.push(walk.file.snapshot());
    }
    for (assignment, _) in decisions.assignments.iter_mut().zip(liveness.lives()).filter(|(_, life)| life.is_untracked)
    {
        assignment.has_slot = assignment.constant.is_none();
    }
}

impl Walk<'_> {
    #[inline]
    fn visit(&mut self, id: InstId, upcoming: &[InstId]) {
        let inst = &self.func[id];
        let (uses, is_call, bank) = (inst.uses(), inst.is_call(), self.budget.bank);
        self.loc = inst.loc;
        if !self.find_uses_in_place(uses.clone()) {
            self.fetch_uses(uses.clone(), if is_call { &[] } else { upcoming });
        }
        let mut addend = None;
        for used in self.func.operands[uses].iter().filter(|used| used.virt.bank() == bank) {
            self.file.await_use(used.virt, used.next_use);
            if used.is_source(2) {
                addend.get_or_insert(used.reg);
            }
        }
        if is_call {
            self.clear_for_call();
        }
        self.place_defs(id, addend);
    }

    #[inline(never)]
    fn clear_for_call(&mut self) {
        for reg in (self.file.occupied() - self.budget.preserved).iter() {
            self.vacate(reg, self.budget.preserved);
        }
    }

    /// Frees `reg`, by moving its value to one of `refuges` if there is room, or else by dropping it.
    #[inline(never)]
    fn vacate(&mut self, reg: u16, refuges: RegSet) {
        let Some(virt) = self.file.holder(reg) else { return };
        let refuge = ((self.free() & refuges) - self.locked).first();
        match refuge.filter(|_| self.decisions.assignments[virt.index()].constant.is_none()) {
            Some(refuge) => {
                self.copy(refuge, Location::Reg(reg));
                self.settle(virt, refuge);
            }
            None => self.evict(virt),
        }
    }

    fn evict(&mut self, virt: Virt) {
        self.file.release(virt);
        let assignment = &mut self.decisions.assignments[virt.index()];
        assignment.has_slot = assignment.constant.is_none();
    }

    /// Until slots are placed, each is named by its value.
    fn reload(&mut self, virt: Virt, reg: u16) {
        self.evict(virt);
        let constant = self.decisions.assignments[virt.index()].constant;
        self.copy(reg, constant.map_or(Location::Slot(virt.index() as u32), Location::Const));
        self.settle(virt, reg);
    }

    fn copy(&mut self, reg: u16, from: Location) {
        self.decisions.used.insert(reg);
        let copy = self.func.create_copy(self.budget.bank, Location::Reg(reg), from, self.loc);
        self.copies.push(copy);
    }

    fn settle(&mut self, virt: Virt, reg: u16) {
        self.file.put(virt, reg);
        self.hints.moved(virt, reg);
    }

    #[inline(always)]
    fn define(&mut self, virt: Virt, reg: u16, next_use: u32) {
        self.file.put_new(virt, reg, next_use);
        self.decisions.used.insert(reg);
        self.decisions.assignments[virt.index()].first_reg = Some(reg);
        self.hints.defined(&self.func.operands, self.liveness, self.budget, virt, reg);
    }
}
