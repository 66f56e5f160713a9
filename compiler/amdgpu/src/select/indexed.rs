//! Arrays in registers, with an index that is the same in all lanes.
//!
//! The optimiser writes an access to such an array as one select for each element. Here a run of those becomes one
//! relative move. Each select is translated as usual first, so whatever else reads one still finds it.

use wavejit_ir::{BinOp, IntCond, Op, Type, Value};
use wavejit_isa::{Opcode, OperandType, Reg};

use super::Selector;
use super::memory::Virts;
use super::values::Words;
use crate::divergence::Uniformity;
use crate::mir::{Bank, Constraint, InstId, Operand, Pseudo, Word};

/// Fewer selects cost little more than gathering their registers may.
const MIN_SELECTS: usize = 5;
const MAX_SELECTS: usize = 32;
/// Keys that went all the way round would repeat.
const MAX_STRIDE: u32 = 1 << 16;

/// `select(index == key, chosen, other)`
#[derive(Clone, Copy)]
struct Choice {
    select: Value,
    index: Value,
    key: u32,
    chosen: Value,
    other: Value,
}

/// The latest selects, if they compare one index with evenly spaced keys. A read passes each result to the next
/// select, and a write offers all of them the same value.
#[derive(Default)]
pub(super) struct Run(Vec<Choice>);

impl Run {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    fn stride(&self) -> u32 {
        self.0[1].key.wrapping_sub(self.0[0].key)
    }

    fn is_read(&self) -> bool {
        self.0[1].other == self.0[0].select
    }

    fn takes(&self, next: &Choice) -> bool {
        let Some(last) = self.0.last() else { return true };
        let (stride, reads) = (next.key.wrapping_sub(last.key), next.other == last.select);
        let keeps_pattern = self.0.len() == 1 || (stride, reads) == (self.stride(), self.is_read());
        let is_access = next.index == last.index && stride.is_power_of_two() && (reads || next.chosen == last.chosen);
        is_access && keeps_pattern && stride <= MAX_STRIDE && self.0.len() < MAX_SELECTS
    }
}

impl Selector<'_> {
    /// Must see each instruction before it is translated.
    #[inline]
    pub(super) fn follow_indexing(&mut self, inst: Value) {
        match self.ir[inst].op {
            Op::Select => self.follow_select(inst),
            _ if self.tables.run.0.is_empty() => {}
            Op::ICmp(_) if self.arg(inst, 0) == self.tables.run.0[0].index => {}
            _ => self.end_run(),
        }
    }

    fn follow_select(&mut self, select: Value) {
        let choice = self.as_choice(select);
        if !choice.is_some_and(|choice| self.tables.run.takes(&choice)) {
            self.end_run();
        }
        self.tables.run.0.extend(choice);
    }

    fn as_choice(&self, select: Value) -> Option<Choice> {
        let [cond, chosen, other] = self.args(select);
        let [index, key] = matches!(self.ir[cond].op, Op::ICmp(IntCond::Eq)).then(|| self.args(cond))?;
        let key = self.ir.as_constant(key)? as u32;
        let is_vector_dword = self.divergence.of(select) != Uniformity::Scalar
            && self.ty(select) != Type::I1
            && self.dwords(self.ty(select)) == 1;
        let is_uniform_dword = self.ty(index) == Type::I32 && !self.is_divergent(index);
        (is_vector_dword && is_uniform_dword).then_some(Choice { select, index, key, chosen, other })
    }

    fn end_run(&mut self) {
        let mut run = std::mem::take(&mut self.tables.run);
        if run.0.len() >= MIN_SELECTS {
            _ = if run.is_read() { self.read_element(&run) } else { self.write_element(&run) };
        }
        run.clear();
        self.tables.run = run;
    }

    fn read_element(&mut self, run: &Run) -> Option<()> {
        // What no key picks comes first, as it is usually the array's first element.
        let values = [run.0[0].other].into_iter().chain(run.0.iter().map(|choice| choice.chosen));
        let elements: Words = values.map(|value| self.word(value)).collect();
        let array = self.array(&elements)?;
        let (mut place, is_inside) = self.place_in_array(run, run.0[0].key.wrapping_sub(run.stride()), array.len());
        if !is_inside {
            let (_, fits) = self.setting_scc(Opcode::SCmpLtU32, &[place.into(), Operand::constant(array.len() as u64)]);
            place = self.reading_scc(Opcode::SCselectB32, [place.into(), Operand::constant(0)], fits)[0];
        }
        let element = self.fresh(Bank::Vector);
        self.relative_move(false, element.into(), [Operand::Tuple(&array), Operand::NONE], place);
        self.define(run.0[run.0.len() - 1].select, [Word::Virt(element); 2]);
        Some(())
    }

    fn write_element(&mut self, run: &Run) -> Option<()> {
        let elements: Words = run.0.iter().map(|choice| self.word(choice.other)).collect();
        let mut old = self.array(&elements)?;
        let (mut place, is_inside) = self.place_in_array(run, run.0[0].key, old.len());
        if !is_inside {
            // One more register takes the writes that no key picks.
            place = self.compute(BinOp::UMin, place, Word::Const(old.len() as u32));
            old.push(self.copy(Bank::Vector, Word::ZERO));
        }
        let mut value = self.word(run.0[0].chosen);
        // Where there is a relative move, its `m0` takes a place on the constant bus.
        let is_bus_full = self.target.has(Opcode::VMovreldB32) && self.target.constant_bus_limit() == 1;
        if is_bus_full && !value.constant().is_some_and(|bits| self.target.is_inline(bits.into(), OperandType::B32)) {
            value = Word::Virt(self.in_bank(Bank::Vector, value, 0));
        }
        let new = self.fresh_tuple(old.len());
        let write = self.relative_move(true, Operand::Tuple(&new), [value.into(), Operand::Tuple(&old)], place);
        self.out[write].constraint = Constraint::Tied(1);
        run.0.iter().zip(new).for_each(|(choice, virt)| self.define(choice.select, [Word::Virt(virt); 2]));
        Some(())
    }

    fn relative_move(&mut self, is_write: bool, result: Operand, [from, kept]: [Operand; 2], index: Word) -> InstId {
        let (op, pseudo) = match is_write {
            true => (Opcode::VMovreldB32, Pseudo::IndexedWrite),
            false => (Opcode::VMovrelsB32, Pseudo::IndexedRead),
        };
        if self.target.has(op) {
            let index = self.in_m0(Opcode::SMovB32, &[index.into()]);
            return self.push(op, &[result], &[from, kept, index]);
        }
        let clobbered = Operand::Implicit(self.fresh(Bank::Scalar), Reg::M0.index);
        self.push(pseudo, &[result, clobbered], &[from, kept, index.into()])
    }

    /// `None` unless most of the elements have vector registers already, since others would take more.
    fn array(&mut self, elements: &[Word]) -> Option<Virts> {
        let in_registers = elements.iter().filter(|word| word.is_vector()).count();
        (2 * in_registers > elements.len()).then(|| self.tuple(elements))
    }

    /// How many strides the index is from `first_key`, and whether that is sure to be below `len`.
    fn place_in_array(&mut self, run: &Run, first_key: u32, len: usize) -> (Word, bool) {
        let (index, stride_log2) = (run.0[0].index, run.stride().trailing_zeros());
        let (unscaled, scale_log2) = self.with_constant(index, BinOp::Shl).unwrap_or((index, 0));
        let (range, first) = (self.range(unscaled), i64::from(first_key as i32) >> stride_log2);
        let counts_strides = scale_log2 == stride_log2.into() && first_key.is_multiple_of(run.stride());
        if counts_strides && range.min >= first && range.max < first + len as i64 {
            return (self.distance(unscaled, first as u32), true);
        }
        let distance = self.distance(index, first_key);
        if stride_log2 == 0 {
            return (distance, false);
        }
        // A rotation sends an index that lies between two keys far outside.
        let strides = self.shift(BinOp::LShr, distance, stride_log2);
        let rest = self.shift(BinOp::Shl, distance, 32 - stride_log2);
        (self.or(strides, rest), false)
    }

    fn distance(&mut self, index: Value, start: u32) -> Word {
        let word = self.word(index);
        let word = self.uniform(word);
        self.add(word, Word::Const(start.wrapping_neg()))
    }
}
