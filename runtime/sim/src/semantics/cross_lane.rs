//! Operations in which a lane reads another lane, or a register that is chosen at run time.
//!
//! Unless a handler says otherwise, `srcs[0]` and `srcs[1]` are the two halves of the wave's data, and `dst` is one
//! half of the result, which must be a temporary.

use wavejit_isa::{Dpp, Dpp8, DppControl};

use crate::engine::lanes::active;
use crate::engine::{Flow, Handler, LANES, Op, Registers, Row, Simd, Slot};

/// What a shuffle's immediate holds.
#[derive(Clone, Copy, Default)]
pub(crate) struct Shuffle {
    /// The pattern, in each handler's own terms.
    pub control: u32,
    pub half: usize,
    /// Inactive lanes can be read.
    pub fetch_inactive: bool,
    /// A lane with nothing to read is left out of the `result` mask. Otherwise it reads zero.
    pub drop_invalid: bool,
}

impl Shuffle {
    pub fn pack(self) -> u64 {
        let flags = self.half as u64 | u64::from(self.fetch_inactive) << 1 | u64::from(self.drop_invalid) << 2;
        u64::from(self.control) | flags << 32
    }

    fn unpack(imm: u64) -> Shuffle {
        let bit = |n: u32| imm >> (32 + n) & 1 != 0;
        Shuffle { control: imm as u32, half: bit(0).into(), fetch_inactive: bit(1), drop_invalid: bit(2) }
    }

    pub fn of_dpp(dpp: Dpp) -> Shuffle {
        let control = dpp.control.bits().unwrap_or(0) | u32::from(dpp.row_mask) << 16 | u32::from(dpp.bank_mask) << 20;
        Shuffle { control, half: 0, fetch_inactive: dpp.fetch_inactive, drop_invalid: !dpp.bound_ctrl }
    }

    pub fn of_dpp8(dpp: Dpp8) -> Shuffle {
        Shuffle { control: dpp.lanes, fetch_inactive: dpp.fetch_inactive, ..Shuffle::default() }
    }
}

/// `source` maps a lane of the wave to the one that it reads, given the control.
#[inline(always)]
fn shuffle(regs: &mut Registers, op: &Op, source: impl Fn(&Registers, u32, usize) -> Option<usize>) -> Flow {
    let Shuffle { control, half, fetch_inactive, drop_invalid } = Shuffle::unpack(op.imm);
    let readable = if fetch_inactive { u64::MAX } else { regs.lane_mask(Slot::EXEC) };
    let mut invalid = 0;
    let row = Row::from_fn(|lane| {
        let from = source(regs, control, half * LANES + lane).filter(|from| readable >> (from % 64) & 1 != 0);
        invalid |= u32::from(from.is_none() && drop_invalid) << lane;
        from.map_or(0, |from| regs.row(op.srcs[from / LANES % 2], 0).0[from % LANES])
    });
    *regs.row_mut(op.dst, 0) = row;
    regs.set(op.result, regs.get(op.mask) & !invalid);
    Flow::Next
}

pub(crate) fn dpp_source(control: DppControl, lane: usize) -> Option<usize> {
    let (row, column) = (lane & !15, lane & 15);
    Some(match control {
        DppControl::QuadPerm(lanes) => lane & !3 | usize::from(lanes) >> (lane % 4 * 2) & 3,
        DppControl::RowShl(n) => (column + usize::from(n) < 16).then_some(lane + usize::from(n))?,
        DppControl::RowShr(n) => row + column.checked_sub(n.into())?,
        DppControl::RowRor(n) => row + (column + 16 - usize::from(n)) % 16,
        DppControl::WaveShl1 => (lane < 63).then_some(lane + 1)?,
        DppControl::WaveRol1 => (lane + 1) % 64,
        DppControl::WaveShr1 => lane.checked_sub(1)?,
        DppControl::WaveRor1 => (lane + 63) % 64,
        DppControl::RowMirror => lane ^ 15,
        DppControl::RowHalfMirror => lane ^ 7,
        DppControl::RowBcast15 => row.checked_sub(1)?,
        DppControl::RowBcast31 => (lane >= 32).then_some(31)?,
        DppControl::RowShare(n) => row + usize::from(n),
        DppControl::RowXmask(n) => lane ^ usize::from(n),
    })
}

pub(crate) fn dpp() -> Handler {
    Handler::portable(|_, wave, op, _| {
        let Shuffle { control, half, .. } = Shuffle::unpack(op.imm);
        let pattern = DppControl::from_bits(control & 0x1ff);
        shuffle(&mut wave.regs, op, |_, _, lane| dpp_source(pattern?, lane));
        let enabled = |quad: &usize| control >> (16 + 2 * half + quad / 4) & control >> (20 + quad % 4) & 1 != 0;
        let lanes: u32 = (0..8).filter(enabled).map(|quad| 15 << (4 * quad)).sum();
        wave.regs.set(op.result, wave.regs.get(op.result) & lanes);
        Flow::Next
    })
}

pub(crate) fn dpp8() -> Handler {
    Handler::portable(|_, wave, op, _| {
        shuffle(&mut wave.regs, op, |_, lanes, lane| Some(lane & !7 | lanes as usize >> (lane % 8 * 3) & 7))
    })
}

/// The control is `ds_swizzle`'s offset.
pub(crate) fn swizzle() -> Handler {
    Handler::portable(|_, wave, op, _| {
        shuffle(&mut wave.regs, op, |_, control, lane| {
            let (control, own) = (control as usize, lane % LANES);
            let (low, middle, high) = (control & 31, control >> 5 & 31, control >> 10 & 31);
            let from = match control {
                0xe000.. => ((own as u8).reverse_bits() >> 3 >> low.count_ones()) as usize | own & low,
                0xc000.. if high & 1 != 0 => own & low | own.wrapping_sub(middle) & !low,
                0xc000.. => own & low | (own + middle) & !low,
                0x8000.. => own & !3 | control >> (own % 4 * 2) & 3,
                _ => (own & low | middle) ^ high,
            };
            Some(lane - own + from % LANES)
        })
    })
}

/// Reads the lane whose byte address is in `srcs[2]`. The control has an offset below, and above it the lane
/// number's bits that the address decides.
pub(crate) fn bpermute() -> Handler {
    Handler::portable(|_, wave, op, _| {
        shuffle(&mut wave.regs, op, |regs, control, lane| {
            let address = regs.row(op.srcs[2], 0).0[lane % LANES].wrapping_add(control & 0xffff);
            let reach = control as usize >> 16;
            Some(lane & !reach | (address as usize / 4) & reach)
        })
    })
}

/// The active lanes of one half send `srcs[0]` to the addresses in `srcs[1]`. The control is as for [`bpermute`],
/// with the sending half in bit 31.
pub(crate) fn permute() -> Handler {
    Handler::portable(|_, wave, op, _| {
        let (regs, Shuffle { control, half, .. }) = (&mut wave.regs, Shuffle::unpack(op.imm));
        let (reach, first) = (control as usize >> 16 & 63, (control >> 31) as usize * LANES);
        for lane in active(regs.get(op.mask).into()) {
            let address = regs.row(op.srcs[1], 0).0[lane].wrapping_add(control & 0xffff);
            let to = (first + lane) & !reach | (address as usize / 4) & reach;
            if to / LANES == half {
                regs.row_mut(op.dst, 0).0[to % LANES] = regs.row(op.srcs[0], 0).0[lane];
            }
        }
        Flow::Next
    })
}

/// Reads within a row of 16, or within the neighbouring one if the control is 16. The scalars hold the selectors.
pub(crate) fn permlane16() -> Handler {
    Handler::portable(|_, wave, op, _| {
        shuffle(&mut wave.regs, op, |regs, across, lane| {
            let selector = regs.get(op.scalars[lane / 8 % 2]) >> (lane % 8 * 4) & 15;
            Some((lane & !15) ^ (across | selector) as usize)
        })
    })
}

/// The same, with each lane's selector in `srcs[2]`.
pub(crate) fn permlane16_var() -> Handler {
    Handler::portable(|_, wave, op, _| {
        shuffle(&mut wave.regs, op, |regs, across, lane| {
            Some((lane & !15) ^ (across | regs.row(op.srcs[2], 0).0[lane % LANES] & 15) as usize)
        })
    })
}

#[inline(always)]
fn lane_of(regs: &Registers, op: &Op, lane: u32) -> u32 {
    regs.row(op.srcs[lane as usize / LANES % 2], 0).0[lane as usize % LANES]
}

pub(crate) fn first_active(regs: &Registers) -> u32 {
    regs.lane_mask(Slot::EXEC).trailing_zeros() % 64
}

pub(crate) fn read_first_lane() -> Handler {
    Handler::portable(|_, wave, op, _| {
        wave.regs.set(op.result, lane_of(&wave.regs, op, first_active(&wave.regs)));
        Flow::Next
    })
}

pub(crate) fn read_lane() -> Handler {
    Handler::portable(|_, wave, op, _| {
        wave.regs.set(op.result, lane_of(&wave.regs, op, wave.regs.get(op.scalars[0])));
        Flow::Next
    })
}

/// Writes `scalars[0]` to lane `scalars[1]` of the register whose halves are the sources.
pub(crate) fn write_lane() -> Handler {
    Handler::portable(|_, wave, op, _| {
        let (value, lane) = (wave.regs.get(op.scalars[0]), wave.regs.get(op.scalars[1]) as usize);
        wave.regs.row_mut(op.srcs[lane / LANES % 2], 0).0[lane % LANES] = value;
        Flow::Next
    })
}

/// Copies `scalars[0]` to every lane.
pub(crate) fn broadcast(simd: Simd) -> Handler {
    Handler::vectorised(
        simd,
        #[inline(always)]
        |_, wave, op, _| {
            *wave.regs.row_mut(op.dst, 0) = Row::splat(wave.regs.get(op.scalars[0]));
            Flow::Next
        },
    )
}

/// The VGPR that is `scalars[0]` after the one in the control.
fn indexed(regs: &Registers, op: &Op) -> Option<crate::engine::RowSlot> {
    let Shuffle { control, half, .. } = Shuffle::unpack(op.imm);
    regs.layout().vgpr((control as usize).saturating_add(regs.get(op.scalars[0]) as usize), half)
}

/// Beyond the wave's registers, the hardware reads `v0`, which is `srcs[0]`.
pub(crate) fn read_indexed() -> Handler {
    Handler::portable(|_, wave, op, _| {
        *wave.regs.row_mut(op.dst, 0) = *wave.regs.row(indexed(&wave.regs, op).unwrap_or(op.srcs[0]), 0);
        Flow::Next
    })
}

/// Beyond the wave's registers, the hardware writes nothing.
pub(crate) fn write_indexed() -> Handler {
    Handler::portable(|simd, wave, op, _| {
        if let Some(slot) = indexed(&wave.regs, op) {
            let (row, mask) = (*wave.regs.row(op.srcs[0], 0), wave.regs.get(op.mask));
            simd.merge(wave.regs.row_mut(slot, 0), &row, mask);
        }
        Flow::Next
    })
}
