//! Where each value would like to be, so that no copy is needed later.
//!
//! A value wants the register of the parameter that it is passed to, and a place beside the others of the first tuple
//! that uses it. Once one of such a family has a register, the rest are *promised* theirs. A promised register can
//! still be lent to a value that dies before it is needed.

use std::ops::RangeInclusive;

use super::Budget;
use super::liveness::Liveness;
use crate::mir::{Bank, Constraint, Exit, Function, InstId, RegOperand, Virt, Word};
use crate::reg_set::RegSet;
use crate::tables::reset;

/// How many parameters in a row a wish is followed through.
const MAX_CHAIN: usize = 4;
/// The least width of a tuple that is worth more care than a wish.
const LONG_TUPLE: u8 = 6;

#[derive(Clone, Copy, Default)]
struct Hint {
    /// The parameter that it is passed to, or the result that takes its place.
    param: Option<Virt>,
    /// Its place among the operands, in a tuple.
    tuple: Option<u32>,
    /// The register that it has, last had or is promised.
    home: Option<u16>,
    /// For a parameter, where the last of its arguments is defined.
    last_arg_def: u32,
    /// And where the first is, or that one's first, if it is a parameter too.
    first_arg_def: Option<u32>,
}

pub struct Hints {
    values: Vec<Hint>,
    /// The block and the first operand of each long tuple that is read.
    long_tuples: Vec<(usize, usize)>,
    /// The position at which each register is needed for a promise.
    needed_at: [u32; RegSet::CAPACITY as usize],
}

impl Default for Hints {
    fn default() -> Self {
        Self { values: Vec::new(), long_tuples: Vec::new(), needed_at: [0; _] }
    }
}

impl Hints {
    pub fn compute(&mut self, func: &Function, liveness: &Liveness, bank: Bank) {
        reset(&mut self.values, func.virt_count(bank), Hint::default());
        self.needed_at.fill(0);
        let mut tied = Vec::new();
        self.long_tuples.clear();
        for (number, block) in func.blocks.iter().enumerate() {
            let constrained = block.insts.iter().filter(|&&inst| {
                if let Constraint::Tied(slot) = func[inst].constraint {
                    tied.push((inst, slot));
                }
                func[inst].constrains(bank)
            });
            for index in constrained.flat_map(|&inst| func[inst].uses()) {
                let used = &func.operands[index];
                if (used.width > 1 || used.is_fixed) && used.virt.bank() == bank {
                    let hint = &mut self.values[used.virt.index()];
                    if !used.is_fixed {
                        hint.tuple.get_or_insert(index as u32);
                        if used.part == 0 && used.width >= LONG_TUPLE {
                            self.long_tuples.push((number, index));
                        }
                    } else if !liveness.crosses_call(used.virt) {
                        hint.home.get_or_insert(used.reg);
                    }
                }
            }
            let Exit::Jump(to) = block.exit else { continue };
            for (&arg, &param) in block.args.iter().zip(&func.blocks[to].params) {
                if let Some(arg) = arg.and_then(Word::virt).filter(|arg| arg.bank() == bank && param.bank() == bank) {
                    self.values[arg.index()].param.get_or_insert(param);
                    let origin = self.values[arg.index()].first_arg_def.unwrap_or(liveness.of(arg).def);
                    let Hint { last_arg_def, first_arg_def, .. } = &mut self.values[param.index()];
                    *last_arg_def = liveness.of(arg).def.max(*last_arg_def);
                    first_arg_def.get_or_insert(origin);
                }
            }
        }
        tied.into_iter().rev().for_each(|(inst, slot)| self.follow_tie(func, inst, slot, bank));
    }

    /// A tied source should be where its result is wanted. So a sum that goes round a loop starts in one piece and stays
    /// there, whatever is done to its parts on the way.
    fn follow_tie(&mut self, func: &Function, inst: InstId, slot: u8, bank: Bank) {
        let parts = func.uses(inst).iter().filter(|used| used.is_source(slot) && used.virt.bank() == bank);
        for (part, index) in parts.zip(func[inst].defs()) {
            let result = func.operands[index].virt;
            let Some(param) = self.values[result.index()].param else {
                if part.width == 1 && !self.is_indifferent(result) {
                    self.values[part.virt.index()].param.get_or_insert(result);
                }
                continue;
            };
            let width = |tuple: Option<u32>| tuple.map_or(1, |index| func.operands[index as usize].width);
            if width(self.values[param.index()].tuple) < part.width {
                self.values[param.index()].tuple = Some(index as u32);
            }
            if part.virt != param {
                self.values[part.virt.index()].param.get_or_insert(param);
            }
        }
    }

    /// The best of the registers that would save `virt` a copy, among those that `suits` makes something of.
    #[inline]
    pub fn wish(
        &self,
        operands: &[RegOperand],
        budget: &Budget,
        virt: Virt,
        suits: impl Fn(u16) -> Option<u16>,
    ) -> Option<u16> {
        self.chain(virt).filter_map(|member| self.values[member.index()].home).find_map(&suits).or_else(|| {
            let (tuple, part) = self.tuple(operands, virt)?;
            let base = |other: &RegOperand| self.values[other.virt.index()].home?.checked_sub(other.part.into());
            let bases = tuple.iter().filter_map(base).filter(|&base| budget.is_aligned(base, tuple.len() as u16));
            bases.take(3).find_map(|base| suits(base + part))
        })
    }

    /// Whether it is passed to no parameter, joins no tuple and is promised nothing.
    #[inline]
    pub fn is_indifferent(&self, virt: Virt) -> bool {
        matches!(self.values[virt.index()], Hint { param: None, tuple: None, home: None, .. })
    }

    /// The tuple that `virt` is bound for, and its position there.
    #[inline]
    pub fn tuple<'a>(&self, operands: &'a [RegOperand], virt: Virt) -> Option<(&'a [RegOperand], u16)> {
        let index = self.chain(virt).find_map(|member| self.values[member.index()].tuple)? as usize;
        let RegOperand { part, width, .. } = operands[index];
        Some((&operands[index - usize::from(part)..][..width.into()], part.into()))
    }

    /// The first operands of the long tuples that `blocks` read.
    pub fn long_tuples(&self, blocks: RangeInclusive<usize>) -> impl Iterator<Item = usize> {
        let rest = &self.long_tuples[self.long_tuples.partition_point(|(block, _)| block < blocks.start())..];
        rest.iter().take_while(move |(block, _)| blocks.contains(block)).map(|&(_, first)| first)
    }

    /// Whether a value that is live from `now` to `last` can have `reg` without breaking a promise.
    #[inline]
    pub fn can_lend(&self, reg: u16, now: u32, last: u32) -> bool {
        let needed_at = self.needed_at[usize::from(reg)];
        needed_at <= now || last <= needed_at
    }

    /// Notes that `virt` was defined in `reg`, and makes the promises that follow.
    #[inline]
    pub fn defined(&mut self, operands: &[RegOperand], liveness: &Liveness, budget: &Budget, virt: Virt, reg: u16) {
        self.moved(virt, reg);
        if !matches!(self.values[virt.index()], Hint { param: None, tuple: None, last_arg_def: 0, .. }) {
            self.promise(operands, liveness, budget, virt, reg);
        }
    }

    fn promise(&mut self, operands: &[RegOperand], liveness: &Liveness, budget: &Budget, virt: Virt, reg: u16) {
        let mut member = Some(virt);
        for _ in 0..MAX_CHAIN {
            let Some(Hint { param, last_arg_def, home, .. }) = member.map(|member| &mut self.values[member.index()])
            else {
                break;
            };
            if *home.get_or_insert(reg) == reg {
                self.needed_at[usize::from(reg)] = self.needed_at[usize::from(reg)].max(*last_arg_def);
            }
            member = *param;
        }

        let Some((tuple, part)) = self.tuple(operands, virt) else { return };
        let width = tuple.len() as u16;
        let fits = |&base: &u16| budget.is_aligned(base, width) && budget.usable.contains(base + width - 1);
        let Some(base) = reg.checked_sub(part).filter(fits) else { return };
        for (reg, other) in (base..).zip(tuple) {
            if self.values[other.virt.index()].home.is_none() {
                self.moved(other.virt, reg);
                let first = self.values[other.virt.index()].first_arg_def.filter(|&def| def > liveness.of(virt).def);
                let needed_at = &mut self.needed_at[usize::from(reg)];
                *needed_at = first.unwrap_or(liveness.of(other.virt).def).max(*needed_at);
            }
        }
    }

    pub fn moved(&mut self, virt: Virt, reg: u16) {
        self.values[virt.index()].home = Some(reg);
    }

    #[inline]
    fn chain(&self, virt: Virt) -> impl Iterator<Item = Virt> {
        std::iter::successors(Some(virt), |member| self.values[member.index()].param).take(MAX_CHAIN)
    }
}
