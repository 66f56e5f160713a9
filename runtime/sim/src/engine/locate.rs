//! The first half of a memory access: from each lane's address to the host bytes, with bounds checked.
//!
//! The fast handlers test all lanes against one window at once. Whatever they cannot take, such as lanes in
//! different allocations or a fault, goes lane by lane.

use std::ptr;

use super::lanes::active;
use super::{Env, Flow, Handler, LANES, Op, Registers, Simd, Slot, Wave};
use crate::fault::{Fault, Problem, Reach, Use};
use crate::memory::{PRIVATE_APERTURE, Region, SCRATCH_BASE, SCRATCH_WAVE_OFFSET, SHARED_APERTURE, Usage};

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
}

impl Request {
    pub fn pack(self) -> u64 {
        let [counted, fetches, logged] = [self.counted, self.fetches, self.logged].map(u8::from);
        let flags = counted | fetches << 1 | logged << 2 | self.half << 3 | (self.usage as u8) << 4;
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
            usage: match flags >> 4 {
                0 => Use::Read,
                1 => Use::Write,
                _ => Use::Atomic,
            },
            half: flags >> 3 & 1,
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
    #[default]
    Scattered,
}

/// Where an access goes. Each lane in `mask` has `bytes` bytes there that it may use as `usage` says.
#[derive(Default)]
#[repr(C, align(64))]
pub(super) struct Located {
    pub pointers: [*mut u8; LANES],
    pub mask: u32,
    pub bytes: u8,
    pub usage: Use,
    pub pattern: Pattern,
}

pub(super) const WINDOWS: usize = 16;

/// A region of the launch's view, as last used by some instructions.
#[derive(Clone, Copy, Default)]
pub(super) struct Window {
    address: u64,
    host: *mut u8,
    readable: u64,
    writable: u64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Space<'a> {
    Global(&'a Region),
    Lds,
    Scratch,
}

/// One lane's access, for a checker.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Touch<'a> {
    pub space: Space<'a>,
    pub offset: usize,
    pub bytes: u8,
    /// Over the whole wave. Zero for a scalar load.
    pub lane: u8,
    /// One for the second address of a pair.
    pub part: u8,
}

pub(crate) fn handler(request: Request, simd: Simd) -> Handler {
    match request.form {
        _ if request.logged || request.usage == Use::Atomic => {
            Handler::portable(|_, wave, op, env| each_lane(wave, op, env))
        }
        Form::Global | Form::Flat => Handler::vectorised(
            simd,
            #[inline(always)]
            |simd, wave, op, env| {
                let (low, high) = (wave.regs.row(op.srcs[0], 0), wave.regs.row(op.srcs[0], 1));
                let first = wave.regs.get(op.mask).trailing_zeros() as usize % LANES;
                let same_high = simd.lanes_where(|lane| high.0[lane] == high.0[first]);
                in_global(simd, wave_parts(low, (high.0[first] as u64) << 32, same_high, &wave.regs, op), op, env)
                    .finish(wave, op, env)
            },
        ),
        Form::GlobalOffset => Handler::vectorised(
            simd,
            #[inline(always)]
            |simd, wave, op, env| {
                let (offsets, base) = (wave.regs.row(op.srcs[0], 0), wave.regs.pair(op.scalars[0]));
                in_global(simd, wave_parts(offsets, base, u32::MAX, &wave.regs, op), op, env).finish(wave, op, env)
            },
        ),
        Form::Lds => Handler::vectorised(
            simd,
            #[inline(always)]
            |simd, wave, op, env| {
                let len = (env.lds.len() as u32).min(wave.regs.get(op.scalars[0]));
                let (row, bias) = (wave.regs.row(op.srcs[0], 0), Request::unpack(op.imm).offset as u32);
                let mask = wave.regs.get(op.mask);
                if in_window(simd, row, bias, (env.lds.start(), len), mask, op, &mut env.located) {
                    return Flow::Next;
                }
                each_lane(wave, op, env)
            },
        ),
        _ => Handler::portable(|_, wave, op, env| each_lane(wave, op, env)),
    }
}

/// Addresses of the form `base + offsets[lane]`.
struct Addresses<'a> {
    offsets: &'a super::Row,
    base: u64,
    mask: u32,
    /// The lanes for which that form holds.
    valid: u32,
}

#[inline(always)]
fn wave_parts<'a>(offsets: &'a super::Row, base: u64, valid: u32, regs: &Registers, op: &Op) -> Addresses<'a> {
    Addresses { offsets, base, mask: regs.get(op.mask), valid }
}

struct Attempt(bool);

impl Attempt {
    #[inline(always)]
    fn finish(self, wave: &mut Wave, op: &Op, env: &mut Env<'_>) -> Flow {
        if !self.0 {
            return each_lane(wave, op, env);
        }
        count(wave, Request::unpack(op.imm), true);
        Flow::Next
    }
}

#[inline(always)]
fn count(wave: &mut Wave, request: Request, beyond_lds: bool) {
    let age = &mut wave.latency.vector;
    *age = if *age == 0 { (request.fetches & beyond_lds) as u32 } else { age.saturating_add(request.counted as u32) };
}

/// Tries the window that this instruction last used. A miss goes lane by lane, which sets the window.
#[inline(always)]
fn in_global(simd: Simd, addresses: Addresses<'_>, op: &Op, env: &mut Env<'_>) -> Attempt {
    let Addresses { offsets, base, mask, valid } = addresses;
    let request = Request::unpack(op.imm);
    let window = env.windows[request.window as usize % WINDOWS];
    let len = if request.usage == Use::Read { window.readable } else { window.writable };
    // Vector offset `n` reaches byte `n + shift` of the region. Narrow it to what 32-bit offsets can reach.
    let shift = base.wrapping_add(request.offset as u64).wrapping_sub(window.address) as i64;
    let (start, end) = (shift.max(0), shift.saturating_add(u32::MAX as i64).min(len as i64));
    let part = (window.host.wrapping_add(start as usize), end.saturating_sub(start).max(0) as u32);
    let bias = shift.wrapping_sub(start) as u32;
    Attempt(mask & !valid == 0 && in_window(simd, offsets, bias, part, mask, op, &mut env.located))
}

/// Locates `row[lane] + bias` in the `len` bytes at `host`, unless an active lane falls outside or none is active.
#[inline(always)]
fn in_window(
    simd: Simd,
    row: &super::Row,
    bias: u32,
    (host, len): (*mut u8, u32),
    mask: u32,
    op: &Op,
    located: &mut Located,
) -> bool {
    let Request { bytes, usage, .. } = Request::unpack(op.imm);
    let Some(last) = len.checked_sub(bytes as u32) else { return false };
    if mask == 0 || simd.lanes_where(|lane| row.0[lane].wrapping_add(bias) > last) & mask != 0 {
        return false;
    }
    let first = row.0[mask.trailing_zeros() as usize % LANES];
    let start = first.wrapping_add(bias);
    let follows = |lane: usize| row.0[lane] == first.wrapping_add(lane as u32 * bytes as u32);
    (located.mask, located.bytes, located.usage) = (mask, bytes, usage);
    located.pattern = if usage == Use::Read && simd.lanes_where(|lane| row.0[lane] != first) & mask == 0 {
        Pattern::Uniform
    } else if simd.lanes_where(follows) & mask == u32::MAX && last - start >= 31 * bytes as u32 {
        Pattern::Contiguous
    } else {
        for lane in 0..LANES {
            located.pointers[lane] = host.wrapping_add(row.0[lane].wrapping_add(bias) as usize);
        }
        located.pattern = Pattern::Scattered;
        return true;
    };
    located.pointers[0] = host.wrapping_add(start as usize);
    true
}

/// Where a lane's address points, or `None` beyond a buffer's records.
fn reach(request: Request, regs: &Registers, op: &Op, env: &Env<'_>, lane: usize) -> Result<Option<Reach>, Problem> {
    let (narrow, offset) = (regs.row(op.srcs[0], 0).0[lane], request.offset);
    let wide = || u64::from(narrow) | u64::from(regs.row(op.srcs[0], 1).0[lane]) << 32;
    let biased = narrow.wrapping_add_signed(offset);
    let scratch = |at: u32| match regs.pair(op.scalars[1]) == env.limits.flat_scratch {
        true => Ok(Some(Reach::Scratch(at))),
        false => Err(Problem::ScratchNotSetUp),
    };
    Ok(Some(match request.form {
        Form::Flat if wide() >> 32 == SHARED_APERTURE >> 32 => Reach::Lds(biased),
        Form::Flat if wide() >> 32 == PRIVATE_APERTURE >> 32 => return scratch(biased),
        Form::Flat | Form::Global => Reach::Global(wide().wrapping_add_signed(offset.into())),
        Form::GlobalOffset => {
            Reach::Global(regs.pair(op.scalars[0]).wrapping_add_signed(i64::from(narrow) + i64::from(offset)))
        }
        Form::LdsUnsignedBase if (narrow as i32) < 0 => Reach::Lds(narrow),
        Form::Lds | Form::LdsUnsignedBase => match regs.get(op.scalars[0]) {
            limit if biased.saturating_add(request.bytes.into()) > limit => return Err(Problem::LdsLimit(limit)),
            _ => Reach::Lds(biased),
        },
        Form::Scratch => return scratch(biased.wrapping_add(regs.get(op.scalars[0]))),
        Form::BufferAddr64 => {
            let base = Descriptor::read(regs, op.scalars[0]).base + u64::from(regs.get(op.scalars[1]));
            Reach::Global(base.wrapping_add(wide()).wrapping_add_signed(offset.into()))
        }
        Form::Buffer => {
            let index = regs.row(op.srcs[1], 0).0[lane];
            let descriptor = Descriptor::read(regs, op.scalars[0]);
            return descriptor.reach(regs.get(op.scalars[1]), index, biased, request.bytes, env.limits.wave_size);
        }
    }))
}

struct Descriptor {
    base: u64,
    stride: u32,
    records: u32,
    swizzled: bool,
}

impl Descriptor {
    fn read(regs: &Registers, slot: Slot) -> Descriptor {
        let (pair, records) = (regs.pair(slot), regs.get(slot.plus(2)));
        Descriptor { base: pair << 16 >> 16, stride: (pair >> 48) as u32 & 0x3fff, records, swizzled: pair >> 63 != 0 }
    }

    fn reach(&self, scalar: u32, index: u32, offset: u32, bytes: u8, wave_size: u32) -> Result<Option<Reach>, Problem> {
        let base = self.base + u64::from(scalar);
        if self.swizzled {
            // The lanes' dwords alternate, so a scalar offset counts every lane's bytes.
            let within = base.checked_sub(SCRATCH_BASE + u64::from(SCRATCH_WAVE_OFFSET));
            let within = within.and_then(|bytes| u32::try_from(bytes).ok()).ok_or(Problem::ScratchNotSetUp)?;
            return Ok(Some(Reach::Scratch((within >> wave_size.trailing_zeros()).wrapping_add(offset))));
        }
        let end = u64::from(scalar) + u64::from(offset) + u64::from(bytes);
        let inside = if self.stride == 0 { end <= self.records.into() } else { index < self.records };
        Ok(inside.then_some(Reach::Global(base + u64::from(index) * u64::from(self.stride) + u64::from(offset))))
    }
}

/// What a load beyond a buffer's records reads.
static ZEROS: [u8; 16] = [0; 16];

/// The host bytes that one lane reaches. `region` is the one that the lane before it used.
#[inline(always)]
fn resolve<'a>(
    reach: Reach,
    Request { bytes, usage, .. }: Request,
    lane: usize,
    wave: &Wave,
    env: &Env<'a>,
    region: &mut Option<&'a Region>,
) -> Result<(Space<'a>, usize, *mut u8), Problem> {
    let outside = || Problem::Outside { reach, bytes, usage };
    let (space, offset, host) = match reach {
        Reach::Lds(at) => (Space::Lds, at as usize, env.lds.range(at as usize, bytes.into())),
        Reach::Scratch(at) => {
            let inside = u64::from(at) + u64::from(bytes) <= env.limits.scratch_bytes.into();
            let host = wave.scratch.range(lane * env.limits.scratch_stride() + at as usize, bytes.into());
            (Space::Scratch, at as usize, host.filter(|_| inside))
        }
        Reach::Global(address) => {
            let holds = |region: &&Region| (region.address..region.end()).contains(&address);
            *region = region.filter(holds).or_else(|| env.memory.containing(address));
            let region = region.ok_or_else(outside)?;
            if usage != Use::Read && !region.is_writable() {
                return Err(Problem::ReadOnly { reach, bytes, usage });
            }
            let offset = (address - region.address) as usize;
            (Space::Global(region), offset, region.bytes.range(offset, bytes.into()))
        }
    };
    let host = host.ok_or_else(outside)?;
    if usage == Use::Atomic && (host.addr() | reach.address() as usize) & (usize::from(bytes) - 1) != 0 {
        return Err(Problem::Misaligned { reach, bytes, usage });
    }
    Ok((space, offset, host))
}

/// When accesses are logged, a lane that faults reads zeros and writes nothing, so that a checker can go on.
#[inline(never)]
fn each_lane(wave: &mut Wave, op: &Op, env: &mut Env<'_>) -> Flow {
    let request = Request::unpack(op.imm);
    let Request { bytes, usage, .. } = request;
    let (mut mask, mut region, mut beyond_lds) = (wave.regs.get(op.mask), None::<&Region>, request.form != Form::Flat);
    env.located.mask = 0;
    for row_lane in active(mask.into()) {
        let lane = row_lane + LANES * usize::from(request.half);
        let found = reach(request, &wave.regs, op, env, row_lane)
            .and_then(|reach| reach.map(|reach| resolve(reach, request, lane, wave, env, &mut region)).transpose());
        match found.map_err(|problem| Fault { problem, lane: Some(lane as u32) }) {
            Ok(Some((space, offset, host))) => {
                beyond_lds |= !matches!(space, Space::Lds);
                env.located.pointers[row_lane] = host;
                if request.logged {
                    env.log.push(Touch { space, offset, bytes, lane: lane as u8, part: request.window });
                }
                continue;
            }
            Ok(None) => {}
            Err(fault) if request.logged => _ = env.fault.get_or_insert(fault),
            Err(fault) => return env.fail(fault),
        }
        env.located.pointers[row_lane] = ZEROS.as_ptr().cast_mut();
        mask &= !(u32::from(usage != Use::Read) << row_lane);
    }
    if let Some(region) = region {
        env.windows[usize::from(request.window) % WINDOWS] = Window::of(region);
    }
    (env.located.mask, env.located.bytes, env.located.usage) = (mask, bytes, usage);
    env.located.pattern = Pattern::Scattered;
    count(wave, request, beyond_lds);
    Flow::Next
}

impl Window {
    fn of(region: &Region) -> Window {
        let readable = region.bytes.len() as u64;
        let writable = if region.is_writable() { readable } else { 0 };
        Window { address: region.address, host: region.bytes.start(), readable, writable }
    }
}

/// Loads SGPRs from `scalars[0]` plus `scalars[1]` plus the offset. Under [`Form::Buffer`] the first is a descriptor.
pub(crate) fn scalar_load() -> Handler {
    Handler::portable(|_, wave, op, env| {
        let request = Request::unpack(op.imm);
        let address = wave.regs.pair(op.scalars[0]).wrapping_add(wave.regs.get(op.scalars[1]).into());
        let address = address.wrapping_add_signed(request.offset.into());
        let window = env.windows[request.window as usize % WINDOWS];
        let offset = address.wrapping_sub(window.address);
        wave.latency.scalar = true;
        let simple =
            request.form == Form::Global && !request.logged && (address | request.bytes as u64).is_multiple_of(4);
        if !simple || offset.saturating_add(request.bytes.into()) > window.readable {
            return careful_scalar_load(wave, op, env, address);
        }
        for word in 0..usize::from(request.bytes / 4) {
            // SAFETY: the window is a region of the view, and the words lie within it.
            let value = unsafe { ptr::read_unaligned(window.host.add(offset as usize + 4 * word).cast()) };
            wave.regs.set(op.result.plus(word), value);
        }
        Flow::Next
    })
}

#[inline(never)]
fn careful_scalar_load(wave: &mut Wave, op: &Op, env: &mut Env<'_>, mut address: u64) -> Flow {
    let request = Request::unpack(op.imm);
    let (mut data, mut wanted) = ([0; 64], usize::from(request.bytes).min(64));
    if request.form == Form::Buffer {
        let descriptor = Descriptor::read(&wave.regs, op.scalars[0]);
        let offset = address.wrapping_sub(wave.regs.pair(op.scalars[0]));
        let size = u64::from(descriptor.records) * u64::from(descriptor.stride.max(1));
        (address, wanted) =
            (descriptor.base.wrapping_add(offset), size.saturating_sub(offset).min(wanted as u64) as usize);
    }
    let (reach, bytes, usage) = (Reach::Global(address), request.bytes, Use::Read);
    if wanted > 0 {
        // The hardware would silently drop the low bits.
        if !address.is_multiple_of(bytes.min(4).into()) {
            return env.fail(Problem::Misaligned { reach, bytes, usage }.into());
        }
        // Compilers widen a load that is aligned to its new size, and read kernel arguments in whole 16 bytes.
        let readable = |region: &&Region| {
            let widened =
                region.usage == Usage::Kernargs || address.is_multiple_of(u64::from(bytes).next_power_of_two());
            address + wanted as u64 <= if widened { region.end().next_multiple_of(16) } else { region.end() }
        };
        let Some(region) = env.memory.containing(address).filter(readable) else {
            return env.fail(Problem::Outside { reach, bytes, usage }.into());
        };
        let (offset, present) = ((address - region.address) as usize, wanted.min((region.end() - address) as usize));
        region.bytes.read(offset, &mut data[..present]);
        env.windows[usize::from(request.window) % WINDOWS] = Window::of(region);
        if request.logged {
            env.log.push(Touch { space: Space::Global(region), offset, bytes: present as u8, lane: 0, part: 0 });
        }
    }
    for (word, bytes) in data.as_chunks().0.iter().take(usize::from(bytes).div_ceil(4)).enumerate() {
        wave.regs.set(op.result.plus(word), u32::from_le_bytes(*bytes));
    }
    Flow::Next
}
