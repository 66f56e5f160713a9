//! Writes allocated machine IR out as physical code.

use wavejit_ir::Loc;
use wavejit_isa::Opcode::*;
use wavejit_isa::{Feature, Inst, Operand, OperandType, Reg, RegFile, Target};

use crate::abi::{Direction, Frame, TRAP};
use crate::code::{Code, CodeInst, Label};
use crate::mir::{self, Bank, Condition, Exit, Function, Kind, Location, Ref};

struct Lowering<'a> {
    func: &'a Function,
    frame: &'a Frame,
    target: Target,
    code: &'a mut Code,
    loc: Loc,
    next_label: Label,
    min_vgprs: u32,
}

/// Appends to `code`. Returns how many VGPRs an erratum makes the kernel declare.
pub fn lower(func: &Function, frame: &Frame, code: &mut Code, loc: Loc) -> u32 {
    frame.prologue(code, loc);
    let (target, next_label) = (frame.platform.target, func.blocks.len() as Label);
    let mut pass = Lowering { func, frame, target, code, loc, next_label, min_vgprs: 0 };
    let destinations = destinations(func);
    let mut blocks = (0..func.blocks.len()).filter(|&block| destinations[block] == block).peekable();
    while let Some(block) = blocks.next() {
        pass.code.label(block as Label);
        func.blocks[block].insts.iter().for_each(|&inst| pass.instruction(&func[inst]));
        let mut exit = func.blocks[block].exit;
        exit.targets_mut().iter_mut().for_each(|to| *to = destinations[*to]);
        pass.exit(exit, blocks.peek().copied());
    }
    pass.min_vgprs
}

/// Where a jump to each block ends up, past those that do nothing else.
fn destinations(func: &Function) -> Vec<usize> {
    let only_jumps = |block: usize| match func.blocks[block] {
        mir::Block { exit: Exit::Jump(to), ref insts, .. } if insts.is_empty() && block > 0 => Some(to),
        _ => None,
    };
    let mut destinations: Vec<usize> = (0..func.blocks.len()).collect();
    for block in (0..func.blocks.len()).rev() {
        match only_jumps(block) {
            Some(to) if to > block => destinations[block] = destinations[to],
            Some(header) if only_jumps(header).is_none() => destinations[block] = header,
            _ => {}
        }
    }
    destinations
}

fn register(bank: Bank, index: u16, count: u8) -> Operand {
    let file = if bank == Bank::Scalar { RegFile::Scalar } else { RegFile::Vector };
    Operand::Reg(Reg { file, index, count })
}

impl Lowering<'_> {
    fn instruction(&mut self, inst: &mir::Inst) {
        self.loc = inst.loc;
        let refs = &self.func.refs[inst.refs()];
        match inst.kind {
            Kind::Marker => {}
            Kind::Copy { bank, to, from } => self.copy(bank, to, from, refs),
            Kind::Swap(a, b) => {
                let [a, b] = [a, b].map(|reg| Operand::from(Reg::vgpr(reg)));
                self.push(Inst::new(VSwapB32, [a, b], [b, a]));
            }
            Kind::Machine | Kind::EarlyClobber | Kind::Tied(_) | Kind::Call => {
                self.code.push_noted(inst.code, self.loc, inst.note);
                let code = &mut self.code.insts.last_mut().expect("one was just added").inst;
                for first in refs.iter().filter(|mention| mention.part == 0 && mention.slot != Ref::IMPLICIT) {
                    let slot = match first.slot.checked_sub(Ref::FIRST_SOURCE) {
                        Some(source) => &mut code.srcs[usize::from(source)],
                        None => &mut code.defs[usize::from(first.slot)],
                    };
                    *slot = register(first.virt.bank(), first.reg, first.width);
                }
                // What a DPP move keeps in the lanes that it leaves out has no place among its operands.
                if code.op == VMovB32 {
                    code.srcs[1] = Operand::None;
                }
                self.review_last();
            }
        }
    }

    #[inline(always)]
    fn review_last(&mut self) {
        let Some(CodeInst { inst, .. }) = self.code.insts.last() else { return };
        match inst.op {
            SMovB32 => self.join_moves(),
            VMovrelsB32 | VMovreldB32 => self.set_index(),
            STrap if inst.mods.imm == TRAP && self.target.supports(Feature::Trap2NopBug) => self.abort_by_interrupt(),
            VLshlrevB64 | VLshrrevB64 | VAshrrevI64 if self.target.supports(Feature::Shift64HighRegisterBug) => {
                let amount = inst.srcs[0].reg().filter(|reg| !reg.is_scalar());
                self.min_vgprs = self.min_vgprs.max(amount.map_or(0, |reg| u32::from(reg.index) + 2));
            }
            _ => {}
        }
    }

    fn copy(&mut self, bank: Bank, to: Location, from: Location, refs: &[Ref]) {
        let (direction, reg, slot) = match (to, from) {
            (Location::Slot(slot), Location::Reg(reg)) => (Direction::Save, reg, slot),
            (Location::Reg(reg), Location::Slot(slot)) => (Direction::Restore, reg, slot),
            (Location::Reg(reg), _) => {
                let source = match from {
                    Location::Reg(from) => register(bank, from, 1),
                    Location::Const(bits) => Operand::Const(bits.into()),
                    _ => register(Bank::Scalar, refs[0].reg, 1),
                };
                let op = if bank == Bank::Scalar { SMovB32 } else { VMovB32 };
                self.push(Inst::new(op, [register(bank, reg, 1)], [source]));
                return self.review_last();
            }
            _ => unreachable!("one side of a copy is a register"),
        };
        match bank {
            Bank::Scalar => self.frame.move_scalar(direction, reg, slot, self.code, self.loc),
            Bank::Vector => self.frame.move_vector(direction, reg, slot, self.code, self.loc),
        }
    }

    /// Two moves that fill a pair become one.
    #[inline(never)]
    fn join_moves(&mut self) {
        if let [.., CodeInst { inst: first, .. }, CodeInst { inst: second, .. }] = &self.code.insts[..]
            && first.op == SMovB32
            && let Some(joined) = self.joined(first, second).or_else(|| self.joined(second, first))
        {
            self.code.insts.pop();
            self.code.insts.last_mut().expect("there were two moves").inst = joined;
        }
    }

    fn joined(&self, low: &Inst, high: &Inst) -> Option<Inst> {
        let pair = |low: Operand, high: Operand| {
            let (low, high) = (low.reg()?.index, high.reg()?.index);
            (low % 2 == 0 && high == low + 1 && low <= Reg::VCC.index).then(|| Reg::sgprs(low, 2).into())
        };
        let source = match (low.srcs[0], high.srcs[0]) {
            (Operand::Const(low), Operand::Const(high)) => {
                let bits = high << 32 | low & u64::from(u32::MAX);
                self.target.is_inline(bits, OperandType::B64).then_some(Operand::Const(bits))?
            }
            (low, high) => pair(low, high)?,
        };
        Some(Inst::new(SMovB64, [pair(low.defs[0], high.defs[0])?], [source]))
    }

    /// A relative move has its index as its last source until now.
    #[cold]
    fn set_index(&mut self) {
        const INDEXED_SOURCE: u16 = 1;
        const INDEXED_RESULT: u16 = 8;
        let Inst { op, defs: [to, _], srcs, .. } = self.code.insts.pop().expect("a move was just added").inst;
        let (index, mode) = if op == VMovrelsB32 { (srcs[1], INDEXED_SOURCE) } else { (srcs[2], INDEXED_RESULT) };
        if self.target.has(SSetGprIdxOn) {
            let mut on = Inst::with_imm(SSetGprIdxOn, mode);
            on.srcs[0] = index;
            self.push(on);
            self.push(Inst::new(VMovB32, [to], [srcs[0]]));
            self.push(Inst::new(SSetGprIdxOff, [], []));
        } else {
            self.push(Inst::new(SMovB32, [Reg::M0.into()], [index]));
            self.push(Inst::new(op, [to], [srcs[0]]));
        }
    }

    /// Does what the trap handler would have: tells the driver to abort this wave's queue, and halts.
    #[cold]
    fn abort_by_interrupt(&mut self) {
        const GET_DOORBELL: u16 = 128;
        const INTERRUPT: u16 = 1;
        const DOORBELL_MASK: u64 = 0x3ff;
        const WAVE_ABORT: u64 = 1 << 10;
        const FATAL_HALT: u16 = 5;
        let doorbell = Operand::from(Reg::sgpr(0));
        self.push(Inst { defs: [doorbell, Operand::None], ..Inst::with_imm(SSendmsgRtnB32, GET_DOORBELL) });
        self.push(Inst::new(SAndB32, [doorbell], [doorbell, Operand::Const(DOORBELL_MASK)]));
        self.push(Inst::new(SOrB32, [Reg::M0.into()], [doorbell, Operand::Const(WAVE_ABORT)]));
        self.push(Inst::with_imm(SSendmsg, INTERRUPT));
        self.code.label(self.next_label);
        self.push(Inst::with_imm(SSethalt, FATAL_HALT));
        self.code.branch(SBranch, self.next_label, self.loc);
        self.next_label += 1;
    }

    fn exit(&mut self, exit: Exit, next: Option<usize>) {
        let last = match exit {
            Exit::Wave { on, to } if to[0] != to[1] => {
                let ops = match on {
                    Condition::Scc => [SCbranchScc1, SCbranchScc0],
                    Condition::AnyLane => [SCbranchExecnz, SCbranchExecz],
                };
                // If neither follows, the earlier target is a loop's header, and the likelier one.
                let taken = usize::from(Some(to[0]) == next || Some(to[1]) != next && to[1] < to[0]);
                self.code.branch(ops[taken], to[taken] as Label, self.loc);
                to[1 - taken]
            }
            Exit::Jump(to) | Exit::Wave { to: [to, _], .. } => to,
            _ => return self.frame.epilogue(self.code, self.loc),
        };
        if Some(last) != next {
            self.code.branch(SBranch, last as Label, self.loc);
        }
    }

    fn push(&mut self, inst: Inst) {
        self.code.push(inst, self.loc);
    }
}
