//! Checks what the passes assume of machine IR. Debug builds run it after each of them.
//!
//! Operands are judged by the encoder, on made-up registers, so that its rules stand in one place.

use std::ops::Range;

use wavejit_isa::{Feature, Flag, Opcode, OperandType, Reg, Space, Target, encode};

use super::{Bank, Condition, Constraint, Exit, Function, Inst, RegOperand, Virt, VirtMap, Word};

type Verdict = Result<(), String>;

macro_rules! require {
    ($holds:expr, $($message:tt)*) => {
        if !$holds {
            return Err(format!($($message)*));
        }
    };
}

struct Verifier<'a> {
    func: &'a Function,
    target: Target,
    /// The banks whose values are still in SSA form.
    unallocated: &'a [Bank],
    /// The numbers that each block spans in a walk of the dominator tree.
    spans: Vec<Range<usize>>,
    /// The block of each definition that the walk has passed.
    defs: VirtMap<Option<usize>>,
    /// What SCC holds.
    scc: Option<Virt>,
}

impl Function {
    /// `inputs` are the values that exist on entry but are not yet among [`Function::incoming`].
    pub fn verify(&self, target: Target, unallocated: &[Bank], inputs: impl Iterator<Item = Virt>) -> Verdict {
        let mut verifier = Verifier {
            func: self,
            target,
            unallocated,
            spans: dominator_spans(self),
            defs: VirtMap::default(),
            scc: None,
        };
        verifier.defs.reset(self, None);
        inputs.chain(self.incoming.iter().map(|&(virt, _)| virt)).for_each(|virt| verifier.defs[virt] = Some(0));
        (0..self.blocks.len()).try_for_each(|block| verifier.block(block).map_err(|why| format!("b{block}: {why}")))
    }
}

/// Back edges go to dominators, so forward edges alone decide. A block that none reaches is its own.
fn dominator_spans(func: &Function) -> Vec<Range<usize>> {
    let mut idom = Vec::from_iter(0..func.blocks.len());
    for (from, block) in func.blocks.iter().enumerate() {
        if from > 0 && idom[from] == from {
            continue;
        }
        for &to in block.exit.targets().iter().filter(|&&to| to > from) {
            let (mut a, mut b) = (from, if idom[to] == to { from } else { idom[to] });
            while a != b {
                if a > b { a = idom[a] } else { b = idom[b] }
            }
            idom[to] = a;
        }
    }
    let children = || idom.iter().copied().enumerate().filter(|&(block, parent)| block != parent);
    let mut sizes = vec![1; idom.len()];
    children().rev().for_each(|(block, parent)| sizes[parent] += sizes[block]);
    let mut spans = vec![0..1; idom.len()];
    for (block, parent) in children() {
        spans[block] = spans[parent].end..spans[parent].end + 1;
        spans[parent].end += sizes[block];
    }
    spans
}

impl Verifier<'_> {
    fn block(&mut self, index: usize) -> Verdict {
        let func = self.func;
        let block = &func.blocks[index];
        self.scc = None;
        block.params.iter().try_for_each(|&param| self.define(param, index))?;
        for inst in block.insts.iter().map(|&inst| &func[inst]) {
            self.instruction(inst, index).map_err(|why| format!("{why}, at{}", func.display_inst(inst, &[])))?;
        }
        let args = block.args.iter().filter_map(|arg| arg.and_then(Word::virt));
        args.chain(block.exit.uses().iter().copied()).try_for_each(|virt| self.read(virt, index))?;
        match block.exit {
            Exit::Jump(to) => {
                require!(block.args.len() == func.blocks[to].params.len(), "b{to} takes other arguments");
                require!(to > index || self.dominates(to, index), "the loop at b{to} has a second entry");
            }
            Exit::Branch(condition, to) => {
                require!(to.iter().all(|&to| to > index && func.blocks[to].params.is_empty()), "an edge is not split");
                let writes_exec = || block.insts.iter().any(|&inst| func.writes_exec(&func[inst]));
                require!(!matches!(condition, Condition::PerLane { .. }) || !writes_exec(), "`exec` changes too soon");
            }
            Exit::End => {}
        }
        Ok(())
    }

    fn instruction(&mut self, inst: &Inst, block: usize) -> Verdict {
        let [defs, uses] = [inst.defs(), inst.uses()].map(|range| &self.func.operands[range]);
        uses.iter().try_for_each(|used| self.read(used.virt, block))?;
        defs.iter().try_for_each(|def| self.define(def.virt, block))?;
        let scc = defs.iter().map(|def| def.virt).find(|virt| virt.bank() == Bank::Scc);
        require!(scc.is_none() || inst.is(Flag::WritesScc), "it does not set SCC");
        if inst.clobbers_scc() {
            self.scc = scc;
        }
        let Some(opcode) = inst.opcode() else { return Ok(()) };

        let reads = |reg: Reg| uses.iter().any(|used| used.is_fixed && used.reg == reg.index);
        let is_bounded = self.target.supports(Feature::LdsNeedsM0) && opcode.info().space() == Some(Space::Lds);
        require!(reads(Reg::M0) || !opcode.is(Flag::ReadsM0) && !is_bounded, "it has no operand for `m0`");
        require!(reads(Reg::VCC) || !opcode.is(Flag::ReadsVcc), "it has no operand for `vcc`");
        let reads_scc = uses.iter().any(|used| used.virt.bank() == Bank::Scc);
        require!(reads_scc == opcode.is(Flag::ReadsScc), "its operands and its opcode disagree about SCC");
        self.encodes(inst, opcode)
    }

    fn encodes(&self, inst: &Inst, opcode: Opcode) -> Verdict {
        let operands = &self.func.operands[inst.operands()];
        let place = |operand: &RegOperand| {
            let tied = match inst.constraint {
                Constraint::Tied(source) if operand.slot == 0 => operands.iter().find(|other| other.is_source(source)),
                _ => None,
            };
            let virt = tied.unwrap_or(operand).virt;
            let first = operands.iter().find(|other| other.virt == virt && other.part == 0).unwrap_or(operand);
            let spacing = if first.virt.bank() == Bank::Scalar { 16 } else { 32 };
            if operand.is_fixed { operand.reg } else { spacing * u16::from(first.slot % 8) }
        };
        let mut code = self.func.assemble(inst, opcode, place);
        // A relative move names a whole array.
        if opcode.is(Flag::ReadsM0) && opcode.info().defs[0] == OperandType::B32 {
            crate::code::name_first_elements(&mut code);
        }
        encode(self.target, &code).map(drop).map_err(|error| error.to_string())
    }

    fn define(&mut self, virt: Virt, block: usize) -> Verdict {
        require!(self.defs[virt].replace(block).is_none(), "{virt:?} is defined twice");
        Ok(())
    }

    fn read(&self, virt: Virt, block: usize) -> Verdict {
        if virt.bank() == Bank::Scc {
            require!(self.scc == Some(virt), "SCC does not hold {virt:?}");
        } else if self.unallocated.contains(&virt.bank()) {
            require!(self.defs[virt].is_some_and(|def| self.dominates(def, block)), "{virt:?} may be undefined");
        }
        Ok(())
    }

    fn dominates(&self, dominator: usize, block: usize) -> bool {
        let is_unreachable = block > 0 && self.spans[block].start == 0;
        is_unreachable || self.spans[dominator].contains(&self.spans[block].start)
    }
}

#[cfg(test)]
mod tests {
    use wavejit_ir::Loc;
    use wavejit_isa::Opcode::*;

    use super::*;
    use crate::mir::Operand;

    /// The complaint about one block, in which `s` and `v` arrive.
    fn verdict(build: impl FnOnce(&mut dyn FnMut(Opcode, &[Operand], &[Operand]), [Virt; 6])) -> String {
        let mut func = Function::default();
        func.reset(1);
        let virts =
            [Bank::Scalar, Bank::Vector, Bank::Scalar, Bank::Scalar, Bank::Vector, Bank::Scc].map(|b| func.virt(b));
        let mut emit = |op, defs: &[Operand], srcs: &[Operand]| {
            let inst = func.create(op, defs, srcs, Loc::default());
            func.blocks[0].insts.push(inst);
        };
        build(&mut emit, virts);
        let banks = [Bank::Scalar, Bank::Vector];
        func.verify("gfx900".parse().unwrap(), &banks, virts[..2].iter().copied()).err().unwrap_or_default()
    }

    #[test]
    fn scc_must_last_until_its_use() {
        for (between, expected) in [(SMulI32, ""), (SAddI32, "SCC does not hold")] {
            let found = verdict(|emit, [s, _, a, b, _, scc]| {
                emit(SCmpEqU32, &[Operand::Scc(scc)], &[s.into(), s.into()]);
                emit(between, &[a.into()], &[s.into(), s.into()]);
                emit(SCselectB32, &[b.into()], &[s.into(), a.into(), Operand::Scc(scc)]);
            });
            assert!(found.contains(expected) && found.is_empty() == expected.is_empty(), "{found}");
        }
    }

    #[test]
    fn each_kind_of_mistake_is_named() {
        let found = [
            verdict(|emit, [_, _, a, b, ..]| emit(SMovB32, &[a.into()], &[b.into()])),
            verdict(|emit, [s, ..]| emit(SMovB32, &[s.into()], &[s.into()])),
            verdict(|emit, [s, _, a, ..]| emit(SCselectB32, &[a.into()], &[s.into(), s.into()])),
            verdict(|emit, [_, v, ..]| emit(DsGwsInit, &[], &[v.into()])),
            verdict(|emit, [_, v, a, ..]| emit(SMovB32, &[a.into()], &[v.into()])),
        ];
        let expected = ["may be undefined", "defined twice", "disagree about SCC", "no operand for `m0`", "s_mov_b32"];
        assert!(found.iter().zip(expected).all(|(found, expected)| found.contains(expected)), "{found:#?}");
    }
}
