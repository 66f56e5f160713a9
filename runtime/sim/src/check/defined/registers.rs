//! The shadows of a wave's registers.

use rustc_hash::FxHashMap;
use wavejit_isa::Reg;

use super::rules::Value;
use super::{NetFlow, WaveView};
use crate::check::instruction::{InstId, VECTOR_REGISTERS};
use crate::engine::Slot;
use crate::fault::Reach;
use crate::translate::Setup;

const FIRST_VECTOR: usize = Slot::SCC.0 as usize + 1;
const CELLS: usize = FIRST_VECTOR + VECTOR_REGISTERS;
const KNOWN_BLOCKS: usize = 31;

/// One 32-bit register: the scalar ones, then SCC, then the vector ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Cell(u16);

impl Cell {
    pub const SCC: Cell = Cell(Slot::SCC.0);

    pub fn of(setup: &Setup, reg: Reg) -> Cell {
        if reg.is_scalar() { Cell(reg.index) } else { Cell(FIRST_VECTOR as u16).plus(setup.vector_index(reg)) }
    }

    pub fn all_of(setup: &Setup, reg: Reg) -> impl Iterator<Item = Cell> + use<> {
        let first = Cell::of(setup, reg);
        (0..reg.count.into()).map(move |word| first.plus(word))
    }

    /// It stays within its register file.
    pub fn plus(self, count: usize) -> Cell {
        let last = if self.is_vector() { CELLS - 1 } else { Reg::EXEC_HI.index.into() };
        Cell(count.saturating_add(self.0.into()).min(last) as u16)
    }

    #[inline]
    pub fn is_vector(self) -> bool {
        usize::from(self.0) >= FIRST_VECTOR
    }

    /// All of a scalar register, or some lanes of a vector one.
    #[inline]
    fn part(self, lanes: u64) -> u64 {
        if self.is_vector() { lanes } else { u64::MAX }
    }
}

#[derive(Default)]
pub(super) struct CellSet([u64; CELLS.div_ceil(64)]);

impl CellSet {
    pub fn contains(&self, cell: Cell) -> bool {
        self.0[usize::from(cell.0 / 64)] >> (cell.0 % 64) & 1 != 0
    }

    /// Returns whether it is new.
    pub fn insert(&mut self, cell: Cell) -> bool {
        let is_new = !self.contains(cell);
        self.0[usize::from(cell.0 / 64)] |= 1 << (cell.0 % 64);
        is_new
    }
}

/// The load that brought unknown bits in.
#[derive(Clone, Copy)]
pub(super) struct Origin {
    pub load: InstId,
    pub lane: u8,
    pub reach: Reach,
}

pub(super) struct UnknownRegisters {
    /// A scalar register's unknown bits, or the lanes in which a vector register has any.
    undefined: Box<[u64; CELLS]>,
    /// Which bits those are. A vector register with no entry has never been known in part.
    bits: Vec<Option<Box<[u32; 64]>>>,
    origins: FxHashMap<Cell, Origin>,
    /// Some blocks, each with lanes in which all of its registers are known. No bit has become unknown since.
    known_blocks: Option<[(InstId, u64); KNOWN_BLOCKS]>,
}

impl UnknownRegisters {
    pub fn new() -> Self {
        let mut undefined: Box<[u64; CELLS]> = vec![u64::MAX; CELLS].try_into().expect("it has that length");
        undefined[..FIRST_VECTOR].fill(u32::MAX.into());
        Self { undefined, bits: Vec::new(), origins: FxHashMap::default(), known_blocks: None }
    }

    /// Zero if all that `lanes` see of the register is known.
    #[inline]
    pub fn undefined(&self, cell: Cell, lanes: u64) -> u64 {
        self.undefined[usize::from(cell.0)] & cell.part(lanes)
    }

    #[inline]
    pub fn are_known(&self, cells: &[Cell], lanes: u64) -> bool {
        cells.iter().fold(0, |undefined, &cell| undefined | self.undefined(cell, lanes)) == 0
    }

    #[inline]
    pub fn define(&mut self, cell: Cell, lanes: u64) {
        self.undefined[usize::from(cell.0)] &= !cell.part(lanes);
    }

    /// Defines the outputs of the block that starts at `first`, if all its inputs are known. Returns whether they are.
    #[inline]
    pub fn pass_block(&mut self, first: InstId, flow: &NetFlow, lanes: u64) -> bool {
        let place = first.0 as usize % KNOWN_BLOCKS;
        let covers = |(block, known): (InstId, u64)| block == first && known != 0 && lanes & !known == 0;
        if self.known_blocks.as_ref().is_some_and(|blocks| covers(blocks[place])) {
            return true;
        }
        let is_known = self.are_known(&flow.inputs, lanes);
        if is_known {
            flow.outputs.iter().for_each(|&cell| self.define(cell, lanes));
            self.known_blocks.get_or_insert_default()[place] = (first, lanes);
        }
        is_known
    }

    pub fn first_undefined_lane(&self, cell: Cell, lanes: u64) -> Option<u32> {
        if cell.is_vector() { self.undefined(cell, lanes) } else { lanes }.checked_sub(1).map(u64::trailing_ones)
    }

    /// A scalar register is the same in every lane.
    pub fn unknown(&self, cell: Cell, lane: usize) -> u32 {
        match self.undefined(cell, 1 << lane) {
            0 => 0,
            bits if !cell.is_vector() => bits as u32,
            _ => self.bits.get(usize::from(cell.0)).and_then(Option::as_ref).map_or(u32::MAX, |bits| bits[lane]),
        }
    }

    pub fn set(&mut self, cell: Cell, lane: usize, unknown: u32) {
        let index = usize::from(cell.0);
        if unknown != 0 {
            self.known_blocks = None;
        }
        if !cell.is_vector() {
            self.undefined[index] = if cell.0 == Reg::NULL.index { 0 } else { unknown.into() };
        } else if unknown == 0 {
            self.define(cell, 1 << lane);
        } else {
            self.undefined[index] |= 1 << lane;
            self.bits.resize(self.bits.len().max(index + 1), None);
            self.bits[index].get_or_insert_with(|| Box::new([u32::MAX; 64]))[lane] = unknown;
        }
    }

    pub fn value(&self, wave: &WaveView<'_>, cell: Cell, lane: usize) -> Value {
        let bits = match usize::from(cell.0).checked_sub(FIRST_VECTOR) {
            Some(index) => wave.values.vgpr(index, lane).unwrap_or(0),
            None => wave.values.get(Slot(cell.0)),
        };
        Value { bits: bits.into(), unknown: self.unknown(cell, lane).into() }
    }

    pub fn scalar(&self, wave: &WaveView<'_>, cell: Cell) -> Value {
        self.value(wave, cell, 0)
    }

    pub fn origin(&self, cell: Cell) -> Option<Origin> {
        self.origins.get(&cell).copied()
    }

    pub fn set_origin(&mut self, cell: Cell, origin: Option<Origin>) {
        match origin {
            Some(origin) => self.origins.insert(cell, origin),
            None => self.origins.remove(&cell),
        };
    }

    /// The lanes of which it is unknown whether they are active. From now on they count as known.
    pub fn take_undefined_exec(&mut self, setup: &Setup) -> u64 {
        let [low, high] =
            [Reg::EXEC_LO, Reg::EXEC_HI].map(|reg| std::mem::take(&mut self.undefined[usize::from(reg.index)]));
        if setup.target.wave_size() == 64 { low | high << 32 } else { low }
    }
}
