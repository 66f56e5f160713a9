//! Moves the sums of matrix products from the vector bank to the accumulator bank.
//!
//! A product's result becomes an accumulator, as does every block parameter that receives one. So a sum stays in AGPRs
//! from one product to the next, and round its loop. Copies go where other instructions make or read it.

use wavejit_ir::Loc;
use wavejit_isa::{Opcode, OperandType, Target};

use crate::mir::{Bank, Exit, Function, InstId, Operand, RegOperand, Virt, Word};

/// What is known of a value of the vector bank.
#[derive(Clone, Copy, Default)]
struct Value {
    /// What replaces it.
    accumulator: Option<Virt>,
    /// Its latest copy from there, and the block of that.
    copy: Option<(Virt, usize)>,
    constant: Option<u32>,
}

struct Rewriter<'a> {
    func: &'a mut Function,
    target: Target,
    values: Vec<Value>,
    block: usize,
    loc: Loc,
}

/// Once sums of `room` registers have moved, any others stay.
pub fn use_accumulators(func: &mut Function, target: Target, room: usize) {
    let values = vec![Value::default(); func.virt_count(Bank::Vector)];
    let mut pass = Rewriter { func, target, values, block: 0, loc: Loc::default() };
    pass.choose(room);
    (0..pass.func.blocks.len()).for_each(|block| pass.rewrite(block));
}

/// The place of the sum among the sources, if `inst` is a product.
fn addend(func: &Function, inst: InstId) -> Option<u8> {
    Some(func[inst].opcode()?.info().matrix?.addend() as u8)
}

impl Rewriter<'_> {
    fn choose(&mut self, mut room: usize) {
        let (mut products, mut passed) = (Vec::new(), Vec::new());
        for block in &self.func.blocks {
            for &inst in &block.insts {
                match self.func.defs(inst) {
                    _ if let Some(slot) = addend(self.func, inst) => products.push((inst, slot)),
                    [def] if def.virt.bank() == Bank::Vector => {
                        self.values[def.virt.index()].constant = self.func.rematerializable(&self.func[inst]);
                    }
                    _ => {}
                }
            }
            if let Exit::Jump(to) = block.exit {
                let edges = block.args.iter().zip(&self.func.blocks[to].params);
                let edges = edges.filter_map(|(arg, param)| Some((arg.filter(|arg| arg.is_vector())?.virt()?, param)));
                passed.extend(edges.map(|(arg, param)| (arg.index(), param.index())));
            }
        }
        passed.sort_unstable();
        for (product, slot) in products {
            let has_moved = |used: &RegOperand| used.is_source(slot) && self.accumulator(used.virt).is_some();
            let results = self.func.defs(product);
            let needed = if self.func.uses(product).iter().any(has_moved) { 0 } else { results.len() };
            if needed <= room {
                room -= needed;
                self.take(results.iter().map(|def| def.virt.index()).collect(), &passed);
            }
        }
    }

    /// Gives accumulators to `pending`, and to the parameters that they are `passed` to.
    fn take(&mut self, mut pending: Vec<usize>, passed: &[(usize, usize)]) {
        while let Some(value) = pending.pop() {
            if self.values[value].accumulator.is_none() {
                self.values[value].accumulator = Some(self.func.virt(Bank::Accumulator));
                let edges = &passed[passed.partition_point(|&(arg, _)| arg < value)..];
                pending.extend(edges.iter().take_while(|&&(arg, _)| arg == value).map(|&(_, param)| param));
            }
        }
    }

    fn rewrite(&mut self, block: usize) {
        self.block = block;
        for place in 0..self.func.blocks[block].params.len() {
            let param = self.func.blocks[block].params[place];
            self.func.blocks[block].params[place] = self.accumulator(param).unwrap_or(param);
        }
        for inst in std::mem::take(&mut self.func.blocks[block].insts) {
            self.loc = self.func[inst].loc;
            let moved_addend =
                addend(self.func, inst).filter(|_| self.accumulator(self.func.defs(inst)[0].virt).is_some());
            for index in self.func[inst].uses() {
                let used = self.func.operands[index];
                let is_addend = moved_addend.is_some_and(|slot| used.is_source(slot));
                let virt =
                    if is_addend { self.in_accumulator(Word::Virt(used.virt)) } else { self.in_vector(used.virt) };
                self.func.rename(inst, index, virt);
            }
            for index in self.func[inst].defs() {
                if let Some(accumulator) = self.accumulator(self.func.operands[index].virt) {
                    self.func.rename(inst, index, accumulator);
                }
            }
            self.func.blocks[block].insts.push(inst);
        }
        let Exit::Jump(to) = self.func.blocks[block].exit else { return };
        for place in 0..self.func.blocks[block].args.len() {
            let param = self.func.blocks[to].params[place];
            if param.bank() == Bank::Accumulator || self.accumulator(param).is_some() {
                let arg = self.func.blocks[block].args[place].map(|arg| Word::Virt(self.in_accumulator(arg)));
                self.func.blocks[block].args[place] = arg;
            }
        }
    }

    fn value(&self, virt: Virt) -> Value {
        if virt.bank() == Bank::Vector { self.values[virt.index()] } else { Value::default() }
    }

    fn accumulator(&self, virt: Virt) -> Option<Virt> {
        self.value(virt).accumulator
    }

    fn in_vector(&mut self, virt: Virt) -> Virt {
        match self.value(virt) {
            Value { accumulator: None, .. } => virt,
            Value { copy: Some((copy, block)), .. } if block == self.block => copy,
            Value { accumulator: Some(accumulator), .. } => {
                let copy = self.emit(Opcode::VAccvgprReadB32, Bank::Vector, accumulator.into());
                self.values[virt.index()].copy.insert((copy, self.block)).0
            }
        }
    }

    fn in_accumulator(&mut self, word: Word) -> Virt {
        let value = word.virt().map(|virt| self.value(virt)).unwrap_or_default();
        let source = match word.constant().or(value.constant) {
            _ if let Some(accumulator) = value.accumulator => return accumulator,
            Some(bits) if self.target.is_inline(bits.into(), OperandType::B32) => Word::Const(bits),
            _ if word.is_vector() => word,
            _ => Word::Virt(self.emit(Opcode::VMovB32, Bank::Vector, word.into())),
        };
        self.emit(Opcode::VAccvgprWriteB32, Bank::Accumulator, source.into())
    }

    fn emit(&mut self, op: Opcode, bank: Bank, source: Operand) -> Virt {
        let result = self.func.virt(bank);
        let inst = self.func.create(op, &[result.into()], &[source], self.loc);
        self.func.blocks[self.block].insts.push(inst);
        result
    }
}
