//! Inline assembly.
//!
//! A statement stays one pseudo-instruction until it has its registers, so nothing comes between its instructions that
//! could see their changes to `exec`. They then join the function's code, and get their waits and wait states like any
//! others.
//!
//! Its operands, and the registers that its text names, are its *variables*. The allocator places them all, so a
//! statement that names `v0` gets a register that is free, and no value can pass from one statement to the next in it.

mod text;
mod variables;

use wavejit_ir::{InlineAssembly, Loc};
use wavejit_isa::{Inst, Opcode, Operand, Reg, RegFile, Target, encode};

use crate::code::Code;
use crate::mir::Bank;

/// Why a statement is refused.
type Result<T> = std::result::Result<T, String>;

#[derive(Debug)]
pub struct Statement {
    steps: Vec<Step>,
    /// The widest come first.
    pub variables: Vec<Variable>,
    /// The registers that stand for each operand.
    pub operands: Vec<Option<Reg>>,
    /// Whether it reads what an earlier statement left in `m0`.
    pub inherits_m0: bool,
    pub loc: Loc,
}

#[derive(Clone, Copy, Debug)]
enum Step {
    Inst(Inst),
    /// A matrix product after its scales.
    Scaled([Inst; 2]),
    /// A label is known by its place among the steps.
    Label,
    Branch(Opcode, usize),
}

impl Step {
    fn insts(self) -> impl Iterator<Item = Inst> {
        let insts = match self {
            Self::Inst(inst) => [Some(inst), None],
            Self::Scaled(both) => both.map(Some),
            Self::Label => [None; 2],
            Self::Branch(op, _) => [Some(Inst::new(op, [], [])), None],
        };
        insts.into_iter().flatten()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Variable {
    /// What the statement's instructions call it.
    pub name: Reg,
    pub bank: Bank,
    /// `vcc` and `m0` stay where they are.
    pub is_fixed: bool,
    pub is_written: bool,
}

impl Statement {
    /// `immediate` gives the value of an operand that must be a constant.
    pub fn read(
        target: Target,
        source: &InlineAssembly,
        immediate: impl Fn(usize) -> Option<i64>,
        loc: Loc,
    ) -> Result<Self> {
        let operands = variables::stand_ins(target, source)?;
        let (steps, lines): (Vec<_>, Vec<_>) =
            text::read(target, &source.text, &operands, immediate)?.into_iter().unzip();
        let mut statement = Self { steps, variables: Vec::new(), operands, inherits_m0: false, loc };
        statement.find_variables(target, source)?;
        for (step, line) in statement.steps.iter().zip(&lines) {
            let encodes = |inst| encode(target, &statement.on_trial(inst)).map(drop);
            step.insts().try_for_each(encodes).map_err(|error| format!("in `{line}`: {}", error.problem))?;
        }
        statement.inherits_m0 = statement.check_flow(target, &lines)?;
        Ok(statement)
    }

    /// The variable that holds `reg`, and where in it that is.
    pub fn locate(&self, reg: Reg) -> Option<(usize, u16)> {
        let index = self.variables.iter().position(|variable| variable.name.overlaps(reg))?;
        Some((index, reg.index - self.variables[index].name.index))
    }

    /// How many numbers of blocks it takes for its labels.
    pub fn labels(&self) -> usize {
        self.steps.len()
    }

    /// `place` gives the first register of each variable. Code that `is_volatile` keeps its order.
    pub fn write(
        &self,
        code: &mut Code,
        first_label: usize,
        place: impl Fn(usize) -> u16 + Copy,
        is_volatile: bool,
        loc: Loc,
    ) {
        if is_volatile {
            code.pin();
        }
        for (index, &step) in self.steps.iter().enumerate() {
            match step {
                Step::Inst(inst) => code.push(self.placed(inst, place), loc),
                Step::Scaled([scales, product]) => {
                    code.pair(self.placed(scales, place), self.placed(product, place), loc)
                }
                Step::Label => code.start_block(first_label + index),
                Step::Branch(op, label) => code.branch(op, first_label + label, loc),
            }
            if is_volatile {
                code.pin();
            }
        }
    }

    fn placed(&self, mut inst: Inst, mut place: impl FnMut(usize) -> u16) -> Inst {
        let had_agprs = names_agprs(&inst);
        for operand in inst.defs.iter_mut().chain(&mut inst.srcs) {
            if let Operand::Reg(reg) = operand
                && let Some((index, offset)) = self.locate(*reg)
            {
                *reg = self.variables[index].bank.registers(place(index) + offset, reg.count);
            }
        }
        let is_move = matches!(inst.op, Opcode::VAccvgprReadB32 | Opcode::VAccvgprWriteB32 | Opcode::VAccvgprMovB32);
        if is_move && had_agprs && !names_agprs(&inst) { Inst { op: Opcode::VMovB32, ..inst } } else { inst }
    }

    /// With registers that are as good as any that the allocator can give.
    fn on_trial(&self, inst: Inst) -> Inst {
        let mut seen = Vec::new();
        self.placed(inst, |index| {
            let Variable { name, bank, is_fixed, .. } = self.variables[index];
            let rank = seen.iter().position(|&known| known == index).unwrap_or(seen.len());
            seen.extend((rank == seen.len()).then_some(index));
            if is_fixed { name.index } else { rank as u16 * if bank == Bank::Scalar { 16 } else { 32 } }
        })
    }
}

fn names_agprs(inst: &Inst) -> bool {
    inst.def_regs().chain(inst.src_regs()).any(|reg| reg.file == RegFile::Acc)
}
