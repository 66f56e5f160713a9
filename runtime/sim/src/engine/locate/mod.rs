//! The first half of a memory access: from each lane's address to the host bytes, with bounds checked.
//!
//! The handlers in `window` test all lanes against one range of bytes at once. Whatever they cannot take, such as
//! lanes in different allocations or a fault, goes lane by lane.

mod by_lane;
mod descriptor;
mod scalar;
mod window;

use std::cell::Cell;
use std::ops::Range;

pub(crate) use scalar::scalar_load;
pub(super) use window::{WINDOWS, Window};

use super::{Handler, LANES, Row, Simd, Wave};
use crate::fault::{Reach, Use};
use crate::memory::Region;

/// How an address is formed from `srcs`, `scalars` and the offset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// A 64-bit vector address.
    Global,
    /// The same, but it may lie in an aperture. The second scalar is `flat_scratch`.
    Flat,
    /// A 64-bit scalar base and an unsigned vector offset.
    GlobalOffset,
    /// A vector address, which with its size must not pass the first scalar.
    Lds,
    /// The same, where a base with its top bit set is out of bounds whatever the offset.
    LdsUnsignedBase,
    /// A vector and a scalar offset. The second scalar is `flat_scratch`.
    Scratch,
    /// A descriptor, a scalar offset, a vector offset and a vector index.
    Buffer,
    /// A descriptor, a scalar offset and a 64-bit vector offset.
    BufferAddr64,
}

/// What a locating operation's immediate holds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Request {
    pub offset: i32,
    pub bytes: u8,
    /// Which cached window to try.
    pub window: u8,
    pub form: Form,
    pub usage: Use,
    pub half: u8,
    /// It joins the counter that vector loads are on.
    pub counted: bool,
    /// It returns data from beyond LDS, if it gets that far.
    pub fetches: bool,
    pub logged: bool,
    /// One for the second address of a pair.
    pub part: u8,
}

impl Request {
    pub fn pack(self) -> u64 {
        let [counted, fetches, logged] = [self.counted, self.fetches, self.logged].map(u8::from);
        let flags = counted | fetches << 1 | logged << 2 | self.half << 3 | self.part << 4 | (self.usage as u8) << 5;
        u64::from(self.offset as u32) << 32
            | u64::from(u32::from_le_bytes([self.bytes, self.window, self.form as u8, flags]))
    }

    #[inline(always)]
    fn unpack(imm: u64) -> Request {
        use Form::*;
        let [bytes, window, form, flags] = (imm as u32).to_le_bytes();
        Request {
            offset: (imm >> 32) as i32,
            bytes,
            window,
            form: [Global, Flat, GlobalOffset, Lds, LdsUnsignedBase, Scratch, Buffer, BufferAddr64][form as usize % 8],
            usage: match flags >> 5 {
                0 => Use::Read,
                1 => Use::Write,
                _ => Use::Atomic,
            },
            half: flags >> 3 & 1,
            part: flags >> 4 & 1,
            counted: flags & 1 != 0,
            fetches: flags & 2 != 0,
            logged: flags & 4 != 0,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Pattern {
    /// Every lane reads at the first pointer.
    Uniform,
    /// All lanes are active, one after another from the first pointer.
    Contiguous,
    /// Each lane has its own offset from the first pointer.
    Indexed,
    /// Each lane has its own pointer.
    #[default]
    Scattered,
}

/// Where an access goes. Each lane in `mask` has `bytes` bytes there that it may use as `usage` says.
///
/// When indexed or scattered, the other lanes have as many bytes that they may read.
#[derive(Default)]
#[repr(C, align(64))]
pub(super) struct Located {
    pub pointers: [*mut u8; LANES],
    pub offsets: Row,
    pub mask: u32,
    pub bytes: u8,
    pub usage: Use,
    pub pattern: Pattern,
    /// What some lanes reach in place of memory.
    stand_ins: Vec<Cell<u128>>,
    /// The lanes that store to a stand-in of which only so many bytes go on to this place.
    partial_stores: Vec<(usize, usize, *mut u8)>,
}

impl Located {
    /// Where a lane goes, if it is indexed or scattered.
    #[inline(always)]
    pub fn pointer(&self, lane: usize) -> *mut u8 {
        match self.pattern {
            Pattern::Indexed => self.pointers[0].wrapping_add(self.offsets.0[lane % LANES] as usize),
            _ => self.pointers[lane % LANES],
        }
    }

    /// Makes a whole element of a lane that has located only its first `bytes`. The rest reads as zero.
    fn shorten(&mut self, lane: usize, bytes: usize, usage: Use) {
        let (place, mut element) = (self.pointers[lane], [0; 16]);
        // SAFETY: so many bytes have just been located.
        unsafe { place.copy_to(element[..bytes].as_mut_ptr(), bytes) };
        self.redirect(lane, element);
        if usage == Use::Write {
            self.partial_stores.push((lane, bytes, place));
        }
    }

    /// Must follow a scattered store.
    #[inline(always)]
    pub fn complete_stores(&mut self) {
        while let Some((lane, bytes, place)) = self.partial_stores.pop() {
            // SAFETY: so many bytes were located for this store, and a stand-in has more.
            unsafe { place.copy_from(self.pointers[lane], bytes) };
        }
    }

    fn redirect(&mut self, lane: usize, bytes: [u8; 16]) {
        if self.stand_ins.is_empty() {
            self.stand_ins = vec![Cell::new(0); LANES];
        }
        self.stand_ins[lane].set(u128::from_ne_bytes(bytes));
        self.pointers[lane] = self.stand_ins[lane].as_ptr().cast();
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Space<'a> {
    Global(&'a Region),
    Lds,
    Scratch,
}

/// The access of one lane, or of some neighbours that follow one another in memory or read the same bytes.
/// Atomics and accesses to scratch always stand alone.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LaneAccess<'a> {
    pub space: Space<'a>,
    pub offset: usize,
    /// For each lane.
    pub bytes: u8,
    /// The first, over the whole wave. Zero for a scalar load.
    pub lane: u8,
    pub lanes: u8,
    /// From each lane's offset to the next's: `bytes`, or zero.
    pub step: u8,
    /// One for the second address of a pair.
    pub part: u8,
}

impl<'a> LaneAccess<'a> {
    pub fn single(space: Space<'a>, offset: usize, bytes: u8, lane: u8, part: u8) -> Self {
        LaneAccess { space, offset, bytes, lane, lanes: 1, step: 0, part }
    }

    /// The offsets that its lanes cover together.
    #[inline]
    pub fn range(&self) -> Range<usize> {
        self.offset..self.of_lane(self.lanes - 1).offset + usize::from(self.bytes)
    }

    /// The access of one of its lanes, counted from the first.
    #[inline]
    pub fn of_lane(&self, number: u8) -> Self {
        let offset = self.offset + usize::from(number) * usize::from(self.step);
        LaneAccess::single(self.space, offset, self.bytes, self.lane + number, self.part)
    }

    /// How many lanes have bytes of their own. The first of those that read the same stands for all.
    #[inline]
    pub fn distinct_lanes(&self) -> usize {
        if self.step == 0 { 1 } else { self.lanes.into() }
    }

    pub fn each_lane(&self) -> impl Iterator<Item = Self> {
        (0..self.lanes).map(|number| self.of_lane(number))
    }

    /// Where the first lane goes.
    pub fn reach(&self) -> Reach {
        match self.space {
            Space::Global(region) => Reach::Global(region.address + self.offset as u64),
            Space::Lds => Reach::Lds(self.offset as u32),
            Space::Scratch => Reach::Scratch(self.offset as u32),
        }
    }
}

/// Stands between waves and their memory, in a launch whose accesses are logged.
pub(crate) trait Interceptor {
    /// Called before a lane's access, with what memory holds. If it returns bytes, the access is to those instead.
    fn intercept(&self, lane_access: &LaneAccess<'_>, usage: Use, newest: [u8; 16]) -> Option<[u8; 16]>;
}

pub(crate) fn handler(request: Request, simd: Simd) -> Handler {
    let at_once = if request.logged { window::handler::<true> } else { window::handler::<false> }(request.form, simd);
    at_once.unwrap_or(Handler::portable(|_, wave, op, env| by_lane::locate(wave, op, env)))
}

#[inline(always)]
fn count(wave: &mut Wave, request: Request, beyond_lds: bool) {
    let age = &mut wave.latency.vector;
    *age = if *age == 0 { (request.fetches & beyond_lds) as u32 } else { age.saturating_add(request.counted as u32) };
}
