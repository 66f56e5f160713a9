//! Writes allocated machine IR out as physical code.

use wavejit_ir::Loc;
use wavejit_isa::Opcode::{self, *};
use wavejit_isa::{Flag, Inst, Modifiers, Operand, OperandType, Reg, RegFile, Target};

use crate::abi::{Direction, Frame};
use crate::code::{Code, Note};
use crate::mir::{self, Bank, Condition, Effects, Exit, Function, Location, Op, Pseudo, RegOperand};
use crate::stubs::{is_per_lane, write_stubs};

struct Lowering<'a> {
    func: &'a Function,
    frame: &'a Frame,
    code: &'a mut Code,
    loc: Loc,
    /// Those that have been written.
    guards: Vec<&'a mir::Inst>,
    /// The next number that neither a block nor a guard's stubs can have.
    free_block: usize,
    /// All lanes are on, and the spare registers hold the true `exec`.
    is_in_whole_wave: bool,
}

/// The branches that end a block, each with the block that it goes to.
type Branches = [Option<(Opcode, usize)>; 2];

/// Appends to `code`.
pub fn lower(func: &Function, frame: &Frame, code: &mut Code, loc: Loc) {
    let blocks = lay_out(func);
    let mut is_target = vec![false; func.blocks.len()];
    blocks.iter().flat_map(|(_, branches)| branches).flatten().for_each(|&(_, to)| is_target[to] = true);

    frame.prologue(code, loc);
    let free_block = func.blocks.len() + 2 * func.guards.len();
    let mut pass = Lowering { func, frame, code, loc, guards: Vec::new(), free_block, is_in_whole_wave: false };
    for (block, branches) in blocks {
        if is_target[block] {
            pass.code.start_block(block);
        }
        func.blocks[block].insts.iter().for_each(|&inst| pass.instruction(&func[inst]));
        pass.set_whole_wave(false);
        branches.into_iter().flatten().for_each(|(op, to)| pass.code.branch(op, to, pass.loc));
        if let Exit::End = func.blocks[block].exit {
            frame.epilogue(pass.code, pass.loc);
        }
    }
    write_stubs(func, &pass.guards, pass.code);
}

/// The blocks that do more than jump.
fn lay_out(func: &Function) -> Vec<(usize, Branches)> {
    let destinations = destinations(func);
    let mut blocks = (0..func.blocks.len()).filter(|&block| destinations[block] == block).peekable();
    let with_branches = std::iter::from_fn(|| {
        let block = blocks.next()?;
        let mut exit = func.blocks[block].exit;
        exit.targets_mut().iter_mut().for_each(|to| *to = destinations[*to]);
        Some((block, branches(exit, blocks.peek().copied())))
    });
    let mut laid_out = Vec::with_capacity(func.blocks.len());
    laid_out.extend(with_branches);
    laid_out
}

/// Where a jump to each block ends up, past those that do nothing else.
fn destinations(func: &Function) -> Vec<usize> {
    let has_code = |insts: &[mir::InstId]| insts.iter().any(|&inst| func[inst].op != Op::Pseudo(Pseudo::Pin));
    let only_jumps = |block: usize| match func.blocks[block] {
        mir::Block { exit: Exit::Jump(to), ref insts, .. } if !has_code(insts) && block > 0 => Some(to),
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

fn branches(exit: Exit, next: Option<usize>) -> Branches {
    let jump = |to: usize| (Some(to) != next).then_some((SBranch, to));
    match exit {
        Exit::Branch(condition, to) if to[0] != to[1] => {
            let ops = match condition {
                Condition::Scc(_) => [SCbranchScc1, SCbranchScc0],
                Condition::AnyLane => [SCbranchExecnz, SCbranchExecz],
                Condition::PerLane { .. } => unreachable!("control flow has been linearised"),
            };
            // If neither follows, the earlier target is a loop's header, and the likelier one.
            let taken = usize::from(Some(to[0]) == next || Some(to[1]) != next && to[1] < to[0]);
            [Some((ops[taken], to[taken])), jump(to[1 - taken])]
        }
        Exit::Jump(to) | Exit::Branch(_, [to, _]) => [jump(to), None],
        Exit::End => [None; 2],
    }
}

impl<'a> Lowering<'a> {
    fn instruction(&mut self, inst: &'a mir::Inst) {
        self.loc = inst.loc;
        self.set_whole_wave(matches!(inst.op, Op::Pseudo(Pseudo::WholeWave(_))));
        let opcode = match inst.op {
            Op::Machine(opcode) => opcode,
            Op::Pseudo(pseudo) => return self.pseudo(pseudo, inst),
        };
        let is_sequence = matches!(inst.effects, Effects::Ordered(..) | Effects::Asynchronous) || opcode.is(Flag::Gws);
        if is_sequence || matches!(opcode, SMovB32 | VMovB32 | VMovrelsB32 | VMovreldB32) || opcode.is(Flag::AnyFormat)
        {
            return self.special(inst, opcode);
        }
        let code = self.code.push_blank(opcode, self.loc, Note::None);
        self.func.fill_physical(inst, code);
        self.func.fill_virtual(inst, code, |operand| operand.reg);
    }

    #[inline(never)]
    fn special(&mut self, inst: &mir::Inst, opcode: Opcode) {
        let (physical, operands) = (self.assemble(inst, opcode), &self.func.operands[inst.operands()]);
        match (inst.effects, opcode) {
            (Effects::Ordered(space, access), _) => self.code.ordered_access(physical, space, access, self.loc),
            (Effects::Asynchronous, _) => self.code.asynchronous_load(physical, self.loc),
            (_, SMovB32 | VMovB32) => self.move_dword(physical),
            _ if opcode.is(Flag::AnyFormat)
                && let [.., first, second] = operands
                && first.slot == RegOperand::IMPLICIT =>
            {
                let mut scales =
                    Inst::new(VMfmaLdScaleB32, [], [first, second].map(|scale| Reg::vgpr(scale.reg).into()));
                (scales.mods.op_sel, scales.mods.mix_f16) = (inst.mods.op_sel, inst.mods.mix_f16);
                self.code.pair(scales, physical, self.loc);
            }
            _ => self.push(physical),
        }
        self.code.has_arrays |= matches!(opcode, VMovrelsB32 | VMovreldB32);
    }

    fn assemble(&self, inst: &mir::Inst, opcode: Opcode) -> Inst {
        self.func.assemble(inst, opcode, |operand| operand.reg)
    }

    fn pseudo(&mut self, pseudo: Pseudo, inst: &'a mir::Inst) {
        let operands = &self.func.operands[inst.operands()];
        match pseudo {
            Pseudo::Undefined => {}
            Pseudo::Pin if !inst.has_effects() => {}
            Pseudo::Pin | Pseudo::ScheduleBarrier(_) => self.code.pin(),
            Pseudo::Copy { bank, to, from } => self.copy(bank, to, from, operands),
            Pseudo::Swap(a, b) => {
                let [a, b] = [a, b].map(|reg| Operand::from(Reg::vgpr(reg)));
                self.push(Inst::new(VSwapB32, [a, b], [b, a]));
            }
            Pseudo::SwapRows(op) => {
                let [a, b] = [0, 1].map(|part| Operand::from(Reg::vgpr(operands[0].reg + part)));
                self.push(Inst { mods: inst.mods, ..Inst::new(op, [a, b], [b, a]) });
            }
            Pseudo::Mark => self.code.mark(),
            Pseudo::AwaitMarks(unfinished) => self.code.await_marks(unfinished),
            Pseudo::Fence(access) => self.code.fence(access, self.loc),
            Pseudo::Barrier => self.code.barrier(self.loc),
            Pseudo::Address(symbol) => self.code.address(Reg::sgprs(operands[0].reg, 2), symbol, 0, self.loc),
            Pseudo::IndexedRead | Pseudo::IndexedWrite => {
                let Inst { defs: [to, _], srcs, .. } = self.assemble(inst, VMovB32);
                self.code.indexed_move(to, srcs[0], srcs[2], pseudo == Pseudo::IndexedWrite, self.loc);
            }
            Pseudo::Abort => self.code.abort(self.loc),
            Pseudo::Assembly(number) => {
                let (statement, sources) = (&self.func.assembly[number as usize], &self.func.operands[inst.uses()]);
                let places = Vec::from_iter(sources.iter().filter(|source| source.part == 0).map(|first| first.reg));
                statement.write(self.code, self.free_block, |variable| places[variable], inst.has_effects(), self.loc);
                self.free_block += statement.labels();
            }
            Pseudo::WholeWave(op) => {
                let mut code = Inst::new(op, [], []);
                self.func.fill_physical(inst, &mut code);
                for operand in code.defs.iter_mut().chain(&mut code.srcs).filter(|operand| operand.is_vgpr()) {
                    *operand = operand.reg().map_or(*operand, |reg| self.frame.whole_wave_register(reg).into());
                }
                self.func.fill_virtual(inst, &mut code, |operand| operand.reg);
                self.push(code);
            }
            Pseudo::FromWholeWave(reg) => {
                let [to, from] = [Reg::vgpr(operands[0].reg), self.frame.whole_wave_register(Reg::vgpr(reg))];
                self.push(Inst::new(VMovB32, [to.into()], [from.into()]));
            }
            Pseudo::Guard(_) => {
                let op = if is_per_lane(operands) { SCbranchVccnz } else { SCbranchScc1 };
                self.code.branch(op, self.func.blocks.len() + self.guards.len(), self.loc);
                self.guards.push(inst);
            }
        }
    }

    #[inline]
    fn set_whole_wave(&mut self, is_on: bool) {
        if std::mem::replace(&mut self.is_in_whole_wave, is_on) != is_on {
            self.code.switch_whole_wave(is_on, self.loc);
        }
    }

    fn copy(&mut self, bank: Bank, to: Location, from: Location, operands: &[RegOperand]) {
        let register = |reg: u16| bank.registers(reg, 1);
        let (to, from) = match (to, from) {
            (Location::Slot(slot), Location::Reg(reg)) => {
                return self.frame.spill(Direction::Save, register(reg), slot, self.code, self.loc);
            }
            (Location::Reg(reg), Location::Slot(slot)) => {
                return self.frame.spill(Direction::Restore, register(reg), slot, self.code, self.loc);
            }
            (Location::Reg(to), Location::Reg(from)) => (register(to).into(), register(from).into()),
            (Location::Reg(to), Location::Const(bits)) => (register(to).into(), Operand::Const(bits.into())),
            (Location::Reg(to), Location::Scalar(_)) => (register(to).into(), Reg::sgpr(operands[0].reg).into()),
            _ => unreachable!("one side of a copy is a register"),
        };
        match bank {
            Bank::Scalar => self.move_dword(Inst::new(SMovB32, [to], [from])),
            Bank::Accumulator => self.frame.copy_accumulator(to, from, self.code, self.loc),
            _ => self.move_dword(Inst::new(VMovB32, [to], [from])),
        }
    }

    /// Two moves that fill a pair become one.
    #[inline(never)]
    fn move_dword(&mut self, second: Inst) {
        let target = self.code.target();
        match self.code.last_mut().filter(|first| first.op == second.op) {
            Some(first)
                if let Some(both) = joined(target, first, &second).or_else(|| joined(target, &second, first)) =>
            {
                *first = both;
            }
            _ => self.push(second),
        }
    }

    #[inline(always)]
    fn push(&mut self, inst: Inst) {
        self.code.push(inst, self.loc);
    }
}

fn joined(target: Target, low: &Inst, high: &Inst) -> Option<Inst> {
    let op = Some(if low.op == SMovB32 { SMovB64 } else { VMovB64 }).filter(|&op| target.has(op))?;
    [low, high].iter().all(|half| half.mods == Modifiers::default()).then_some(())?;
    let pair = |low: Operand, high: Operand| {
        let (low, high) = (low.reg()?, high.reg()?);
        let is_general = low.file != RegFile::Scalar || low.index <= Reg::VCC.index;
        (low.index % 2 == 0 && high == Reg { index: low.index + 1, ..low } && is_general)
            .then(|| Reg { count: 2, ..low }.into())
    };
    let source = match (low.srcs[0], high.srcs[0]) {
        (Operand::Const(low), Operand::Const(high)) => {
            let bits = high << 32 | low & u64::from(u32::MAX);
            target.is_inline(bits, OperandType::B64).then_some(Operand::Const(bits))?
        }
        (low, high) => pair(low, high)?,
    };
    Some(Inst::new(op, [pair(low.defs[0], high.defs[0])?], [source]))
}
