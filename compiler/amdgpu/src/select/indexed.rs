//! Arrays in registers, with an index that is the same in all lanes.
//!
//! The optimiser writes an access to such an array as one select for each element. Here a run of those becomes one
//! relative move for each dword of an element. Each select is translated as usual first, so whatever else reads one still finds it.

use wavejit_ir::{BinOp, IntCond, Op, Type, Value};
use wavejit_isa::{Opcode, OperandType, Reg};

use super::memory::Virts;
use super::values::Words;
use super::{Pair, Selector};
use crate::divergence::Uniformity;
use crate::mir::{Bank, Constraint, InstId, Operand, Pseudo, Virt, Word};

/// Fewer selects cost little more than gathering their registers may.
const MIN_SELECTS: usize = 5;
const MAX_DWORDS: usize = 32;
/// Keys that went all the way round would repeat.
const MAX_STRIDE: u32 = 1 << 16;

/// `select(index == key, chosen, other)`
#[derive(Clone, Copy)]
struct Choice {
    select: Value,
    dwords: usize,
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
        is_access && keeps_pattern && stride <= MAX_STRIDE && self.0.len() * last.dwords < MAX_DWORDS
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
        let is_in_vgprs = self.divergence.of(select) != Uniformity::Scalar
            && self.ty(select) != Type::I1
            && (self.dwords(self.ty(select)) == 1 || self.ty(select).common_bits() == Some(64));
        let is_uniform_dword = self.ty(index) == Type::I32 && !self.is_divergent(index);
        let dwords = self.dwords(self.ty(select));
        (is_in_vgprs && is_uniform_dword).then_some(Choice { select, dwords, index, key, chosen, other })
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
        let elements = [run.0[0].other].into_iter().chain(run.0.iter().map(|choice| choice.chosen));
        let (array, len) = (self.array(elements)?, run.0.len() + 1);
        let (mut place, is_inside) = self.place_in_array(run, run.0[0].key.wrapping_sub(run.stride()), len);
        if !is_inside {
            let (_, fits) = self.setting_scc(Opcode::SCmpLtU32, &[place.into(), Operand::constant(len as u64)]);
            place = self.reading_scc(Opcode::SCselectB32, [place.into(), Operand::constant(0)], fits)[0];
        }
        let element = self.fresh_tuple(run.0[0].dwords);
        for (&part, place) in element.iter().zip(self.places_of_dwords(place, element.len())) {
            self.relative_move(false, part.into(), [Operand::Tuple(&array), Operand::NONE], place);
        }
        self.define(run.0[run.0.len() - 1].select, pair_of(&element));
        Some(())
    }

    fn write_element(&mut self, run: &Run) -> Option<()> {
        let (mut array, dwords) = (self.array(run.0.iter().map(|choice| choice.other))?, run.0[0].dwords);
        let (mut place, is_inside) = self.place_in_array(run, run.0[0].key, run.0.len());
        if !is_inside {
            // One more element takes the writes that no key picks.
            place = self.compute(BinOp::UMin, place, Word::Const(run.0.len() as u32));
            array.extend((0..dwords).map(|_| self.copy(Bank::Vector, Word::ZERO)));
        }
        // Where there is a relative move, its `m0` takes a place on the constant bus.
        let is_bus_full = self.target.has(Opcode::VMovreldB32) && self.target.constant_bus_limit() == 1;
        for (mut value, place) in self.words(run.0[0].chosen).into_iter().zip(self.places_of_dwords(place, dwords)) {
            if is_bus_full && !value.constant().is_some_and(|bits| self.target.is_inline(bits.into(), OperandType::B32))
            {
                value = Word::Virt(self.in_bank(Bank::Vector, value, 0));
            }
            let new = self.fresh_tuple(array.len());
            let write = self.relative_move(true, Operand::Tuple(&new), [value.into(), Operand::Tuple(&array)], place);
            (self.out[write].constraint, array) = (Constraint::Tied(1), new);
        }
        run.0
            .iter()
            .zip(array.chunks(dwords))
            .for_each(|(choice, element)| self.define(choice.select, pair_of(element)));
        Some(())
    }

    /// The registers, counted from the array's first, of the element at `place`.
    fn places_of_dwords(&mut self, place: Word, dwords: usize) -> Pair {
        if dwords == 1 {
            return [place; 2];
        }
        let low = self.shift(BinOp::Shl, place, 1);
        [low, self.or(low, Word::Const(1))]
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
    fn array(&mut self, elements: impl Iterator<Item = Value>) -> Option<Virts> {
        let words: Words = elements.flat_map(|element| self.words(element)).collect();
        let in_registers = words.iter().filter(|word| word.is_vector()).count();
        (2 * in_registers > words.len()).then(|| self.tuple(&words))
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

fn pair_of(element: &[Virt]) -> Pair {
    [element[0], element[element.len() - 1]].map(Word::Virt)
}
