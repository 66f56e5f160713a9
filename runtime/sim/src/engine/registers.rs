//! A wave's register file, and the places in it that operations name.
//!
//! Besides the architectural registers it holds temporaries and a copy of the program's constants, so that every
//! operand is read in the same way.

use rustc_hash::FxHashMap;
use wavejit_isa::Reg;

pub(crate) const LANES: usize = 32;

/// One register of 32 lanes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(64))]
pub(crate) struct Row(pub [u32; LANES]);

impl Row {
    #[inline(always)]
    pub fn splat(value: u32) -> Row {
        Row([value; LANES])
    }

    /// A plain loop, which the compiler vectorises and which is tolerable without optimisation.
    #[inline(always)]
    pub fn from_fn(mut value: impl FnMut(usize) -> u32) -> Row {
        let (mut row, mut lane) = (Row::splat(0), 0);
        while lane < LANES {
            row.0[lane] = value(lane);
            lane += 1;
        }
        row
    }
}

const SCALARS: usize = 1024;
const SCALAR_TEMPORARIES: u16 = 136;
const SCALAR_CONSTANTS: usize = 160;

/// A scalar of the register file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Slot(pub u16);

impl Slot {
    pub const VCC: Slot = Slot(Reg::VCC.index);
    pub const M0: Slot = Slot(Reg::M0.index);
    pub const EXEC: Slot = Slot(Reg::EXEC.index);
    pub const SCC: Slot = Slot(128);
    /// Always has every bit set.
    pub const ALL: Slot = Slot(129);
    /// A pair that nothing reads.
    pub const DISCARD: Slot = Slot(130);
    /// A pair, on processors where it is not among the SGPRs.
    pub const FLAT_SCRATCH: Slot = Slot(132);
    /// A pair that is always zero.
    pub const ZERO: Slot = Slot(134);

    pub fn temporary(number: u16) -> Option<Slot> {
        Some(Slot(SCALAR_TEMPORARIES + number)).filter(|slot| usize::from(slot.0) + 1 < SCALAR_CONSTANTS)
    }

    #[inline(always)]
    pub fn plus(self, count: usize) -> Slot {
        Slot(self.0.wrapping_add(count as u16))
    }
}

// The rows, in order: temporaries, the VGPRs of each half, constants and broadcast copies of SGPRs, padding.
const VGPRS: usize = 64;
const SGPRS: usize = 128;
const MAX_VGPRS: u32 = 512;
const MAX_CONSTANT_ROWS: usize = 256;
/// An operand is up to four rows, so this many follow any slot.
const PADDING: usize = 3;

/// The first row of an operand. Only this module makes them, and only for rows that exist.
///
/// It counts bytes, since LLVM would scale an operation's slots together in a vector register, and slowly take them out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct RowSlot(u32);

impl RowSlot {
    fn new(row: usize) -> RowSlot {
        RowSlot((row * size_of::<Row>()) as u32)
    }

    /// In bytes, from [`Registers::rows_start`].
    pub(super) fn offset(self) -> u32 {
        self.0
    }

    pub fn temporary(number: usize) -> Option<RowSlot> {
        (number + PADDING < VGPRS).then(|| RowSlot::new(number))
    }
}

/// The shape of a kernel's register file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    vgprs: usize,
    halves: usize,
}

impl Layout {
    pub fn new(vgprs: u32, wave_size: u32) -> Layout {
        Layout { vgprs: vgprs.clamp(4, MAX_VGPRS) as usize, halves: if wave_size == 64 { 2 } else { 1 } }
    }

    pub fn vgprs(self) -> usize {
        self.vgprs
    }

    pub fn halves(self) -> usize {
        self.halves
    }

    pub fn vgpr(self, index: usize, half: usize) -> Option<RowSlot> {
        (index < self.vgprs && half < self.halves).then(|| RowSlot::new(VGPRS + half * self.vgprs + index))
    }

    /// Whether it holds an SGPR or a constant in every lane.
    pub fn is_uniform(self, slot: RowSlot) -> bool {
        slot.0 >= RowSlot::new(self.first_constant()).0
    }

    fn first_constant(self) -> usize {
        VGPRS + self.halves * self.vgprs
    }
}

/// The constants of a program, which grow as more of it is translated. Each is a pair, low word first.
pub(crate) struct Constants {
    layout: Layout,
    /// What each holds, unless it is for copies of an SGPR.
    rows: Vec<Option<u32>>,
    scalars: Vec<u32>,
    known_rows: FxHashMap<(u64, bool), usize>,
    known_scalars: FxHashMap<u64, usize>,
    /// By a pair's first SGPR.
    broadcasts: FxHashMap<u16, usize>,
}

impl Constants {
    pub fn new(layout: Layout) -> Self {
        let (rows, scalars, known_rows, known_scalars, broadcasts) = Default::default();
        Self { layout, rows, scalars, known_rows, known_scalars, broadcasts }
    }

    /// The rows that hold `value`, or its low word unless `wide`. `None` once the pool is full.
    pub fn rows(&mut self, value: u64, wide: bool) -> Option<[RowSlot; 2]> {
        let next = self.rows.len();
        let index = match self.known_rows.get(&(value, wide)) {
            Some(&index) => index,
            None if next >= MAX_CONSTANT_ROWS => return None,
            None => {
                self.rows.extend([value as u32].into_iter().chain(wide.then_some((value >> 32) as u32)).map(Some));
                self.known_rows.insert((value, wide), next);
                next
            }
        };
        Some([0, usize::from(wide)].map(|word| RowSlot::new(self.layout.first_constant() + index + word)))
    }

    pub fn value(&self, slot: RowSlot) -> Option<u32> {
        self.rows[(slot.0 as usize / size_of::<Row>()).checked_sub(self.layout.first_constant())?]
    }

    /// The row for copies of an SGPR, beside that of the other in its pair. Rows that are never used cost a wave nothing.
    pub fn broadcast(&mut self, sgpr: u16) -> RowSlot {
        let pair = *self.broadcasts.entry(sgpr & !1).or_insert_with(|| {
            self.rows.extend([None; 2]);
            self.rows.len() - 2
        });
        RowSlot::new(self.layout.first_constant() + pair + usize::from(sgpr & 1))
    }

    pub fn scalar(&mut self, value: u64) -> Option<Slot> {
        let next = SCALAR_CONSTANTS + self.scalars.len();
        if next < SCALARS && *self.known_scalars.entry(value).or_insert(next) == next {
            self.scalars.extend([value as u32, (value >> 32) as u32]);
        }
        self.known_scalars.get(&value).map(|&index| Slot(index as u16))
    }
}

/// Hardware leaves an earlier wave's values behind. Zeros would hide a read of them.
const LEFTOVER: u32 = 0x7fca_fe57;

#[repr(C)]
pub(crate) struct Registers {
    scalars: [u32; SCALARS],
    rows: Vec<Row>,
    layout: Layout,
    /// How many constants have been copied, rows and scalars together.
    adopted: usize,
}

impl Registers {
    pub fn new(layout: Layout) -> Self {
        // Room for constants costs nothing until they come, whereas growing would copy every row to fresh pages.
        let mut rows = Vec::with_capacity(layout.first_constant() + MAX_CONSTANT_ROWS + 1 + SGPRS + PADDING);
        rows.resize(layout.first_constant() + PADDING, Row::splat(LEFTOVER));
        let mut this = Self { scalars: [LEFTOVER; SCALARS], rows, layout, adopted: 0 };
        this.set(Slot::ALL, u32::MAX);
        this.set(Slot::SCC, 0);
        this.set_pair(Slot::ZERO, 0);
        this
    }

    /// Must be called before running operations that were made with `constants`.
    #[inline]
    pub fn adopt(&mut self, constants: &Constants) {
        assert_eq!(self.layout, constants.layout);
        if self.adopted != constants.rows.len() + constants.scalars.len() {
            self.copy_constants(constants);
        }
    }

    fn copy_constants(&mut self, constants: &Constants) {
        self.rows.truncate(self.rows.len() - PADDING);
        let new = &constants.rows[self.rows.len() - self.layout.first_constant()..];
        self.rows.extend(new.iter().chain(&[None; PADDING]).map(|value| Row::splat(value.unwrap_or(0))));
        self.scalars[SCALAR_CONSTANTS..][..constants.scalars.len()].copy_from_slice(&constants.scalars);
        self.adopted = constants.rows.len() + constants.scalars.len();
    }

    pub fn layout(&self) -> Layout {
        self.layout
    }

    #[inline(always)]
    pub fn get(&self, slot: Slot) -> u32 {
        self.scalars[slot.0 as usize % SCALARS]
    }

    #[inline(always)]
    pub fn set(&mut self, slot: Slot, value: u32) {
        self.scalars[slot.0 as usize % SCALARS] = value;
    }

    /// Sets the SGPRs from `s0` on.
    pub fn set_first(&mut self, values: &[u32]) {
        self.scalars[..values.len()].copy_from_slice(values);
    }

    #[inline(always)]
    pub fn pair(&self, slot: Slot) -> u64 {
        self.get(slot) as u64 | (self.get(slot.plus(1)) as u64) << 32
    }

    #[inline(always)]
    pub fn set_pair(&mut self, slot: Slot, value: u64) {
        self.set(slot, value as u32);
        self.set(slot.plus(1), (value >> 32) as u32);
    }

    /// A bit for each lane of the wave.
    pub fn lane_mask(&self, slot: Slot) -> u64 {
        if self.layout.halves == 2 { self.pair(slot) } else { self.get(slot).into() }
    }

    pub(super) fn rows_start(&mut self) -> *mut Row {
        self.rows.as_mut_ptr()
    }

    /// An operand's rows, and what follows them if it has fewer than four.
    #[inline(always)]
    pub fn rows(&self, slot: RowSlot) -> &[Row; PADDING + 1] {
        debug_assert!(slot.0 as usize / size_of::<Row>() + PADDING < self.rows.len());
        // SAFETY: a slot names a row of this layout or an adopted constant, and padding follows the last of those.
        unsafe { &*self.rows.as_ptr().byte_add(slot.0 as usize).cast() }
    }

    #[inline(always)]
    pub fn rows_mut(&mut self, slot: RowSlot) -> &mut [Row; PADDING + 1] {
        debug_assert!(slot.0 as usize / size_of::<Row>() + PADDING < self.rows.len());
        // SAFETY: as for `rows`.
        unsafe { &mut *self.rows.as_mut_ptr().byte_add(slot.0 as usize).cast() }
    }

    #[inline(always)]
    pub fn row(&self, slot: RowSlot, word: usize) -> &Row {
        &self.rows(slot)[word]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, slot: RowSlot, word: usize) -> &mut Row {
        &mut self.rows_mut(slot)[word]
    }

    /// One lane of a VGPR, counted over the whole wave.
    pub fn vgpr(&self, index: usize, lane: usize) -> Option<u32> {
        Some(self.row(self.layout.vgpr(index, lane / LANES)?, 0).0[lane % LANES])
    }
}
