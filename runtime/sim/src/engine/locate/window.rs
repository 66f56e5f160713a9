//! Locates all lanes at once, where they lie in one range of host bytes.

use super::descriptor::Descriptor;
use super::{Form, LaneAccess, Located, Pattern, Request, Space, by_lane, count};
use crate::engine::lanes::active;
use crate::engine::simd::settle;
use crate::engine::{Env, Flow, Handler, LANES, Op, Row, Simd, Wave};
use crate::fault::Use;
use crate::memory::{PRIVATE_APERTURE, Region, SHARED_APERTURE};

pub(in crate::engine) const WINDOWS: usize = 32;

/// Where each lane's element ends, if they follow one another and have 0 to 16 bytes.
static ENDS: [Row; 17] = {
    let (mut ends, mut at) = ([Row([0; LANES]); 17], 0);
    while at < 17 * LANES {
        ends[at / LANES].0[at % LANES] = (at / LANES * (at % LANES + 1)) as u32;
        at += 1;
    }
    ends
};

/// A region of the launch's view, as last used by some instructions.
#[derive(Clone, Copy, Default)]
pub(in crate::engine) struct Window<'a> {
    pub(super) region: Option<&'a Region>,
    pub(super) address: u64,
    pub(super) host: *mut u8,
    pub(super) readable: u64,
    writable: u64,
}

impl Window<'_> {
    pub(super) fn of(region: &Region) -> Window<'_> {
        let (address, host, readable) = (region.address, region.bytes.start(), region.bytes.len() as u64);
        // Atomics are tested for the host's alignment only, which must then be the device's too.
        let writable = if region.is_writable() && address % 8 == host.addr() as u64 % 8 { readable } else { 0 };
        Window { region: Some(region), address, host, readable, writable }
    }
}

/// The bytes that an access may reach. A lane's offset in them is its vector offset plus `bias`.
#[derive(Clone, Copy)]
struct Span {
    host: *mut u8,
    len: u32,
    bias: u32,
    /// How far apart the lanes' own copies of the bytes are, or zero if they share one.
    stride: u32,
    in_lds: bool,
}

pub(super) fn handler<const LOGGED: bool>(form: Form, simd: Simd) -> Option<Handler> {
    Some(match form {
        Form::Global | Form::Flat => within::<LOGGED>(
            simd,
            #[inline(always)]
            |simd, wave, op, env| {
                let (high, mask) = (wave.regs.row(op.srcs[0], 1), wave.regs.get(op.mask));
                let shared_high = high.0[mask.trailing_zeros() as usize % LANES];
                if simd.lanes_where(|lane| high.0[lane] != shared_high) & mask != 0 {
                    return None;
                }
                match (Request::unpack(op.imm).form, u64::from(shared_high) << 32) {
                    (Form::Flat, SHARED_APERTURE) => Some(lds(op, env, u32::MAX)),
                    (Form::Flat, PRIVATE_APERTURE) => flat_scratch(wave, op, env, 0),
                    (_, base) => Some(global(wave, op, env, base)),
                }
            },
        ),
        Form::GlobalOffset => within::<LOGGED>(
            simd,
            #[inline(always)]
            |_, wave, op, env| Some(global(wave, op, env, wave.regs.pair(op.scalars[0]))),
        ),
        Form::Lds => within::<LOGGED>(simd, |_, wave, op, env| Some(lds(op, env, wave.regs.get(op.scalars[0])))),
        Form::Scratch => {
            within::<LOGGED>(simd, |_, wave, op, env| flat_scratch(wave, op, env, wave.regs.get(op.scalars[0])))
        }
        Form::Buffer => within::<LOGGED>(simd, |_, wave, op, env| {
            let descriptor = Descriptor::read(&wave.regs, op.scalars[0]);
            Some(scratch(wave, op, env, descriptor.scratch_offset(wave.regs.get(op.scalars[1]), env.limits.wave_size)?))
        }),
        Form::LdsUnsignedBase | Form::BufferAddr64 => return None,
    })
}

fn within<const LOGGED: bool>(
    simd: Simd,
    span: impl Fn(Simd, &Wave, &Op, &mut Env<'_>) -> Option<Span> + Copy + 'static,
) -> Handler {
    Handler::vectorised(
        simd,
        #[inline(always)]
        move |simd, wave, op, env| {
            let (request, mask) = (Request::unpack(op.imm), wave.regs.get(op.mask));
            match span(simd, wave, op, env).filter(|_| !LOGGED || env.interceptor.is_none()) {
                Some(span) if locate(simd, wave.regs.row(op.srcs[0], 0), mask, span, request, &mut env.located) => {
                    if LOGGED {
                        log(simd, wave.regs.row(op.srcs[0], 0), mask, span, request, env);
                    }
                    count(wave, request, !span.in_lds);
                    Flow::Next
                }
                _ => by_lane::locate(wave, op, env),
            }
        },
    )
}

#[inline(always)]
fn log(simd: Simd, row: &Row, mask: u32, span: Span, request: Request, env: &mut Env<'_>) {
    let window = env.windows[request.window as usize % WINDOWS];
    let (space, start) = match span {
        Span { in_lds: true, .. } => (Space::Lds, 0),
        Span { stride: 1.., .. } => (Space::Scratch, 0),
        Span { host, .. } => {
            let region = window.region.expect("the lanes lie in the window's region");
            (Space::Global(region), host.addr() - window.host.addr())
        }
    };
    let (step, joined) = match (space, request.usage) {
        (Space::Scratch, _) | (_, Use::Atomic) => (0, 0),
        _ if env.located.pattern == Pattern::Contiguous => (request.bytes, !1),
        _ if env.located.pattern == Pattern::Uniform => (0, mask & mask << 1),
        _ => runs(simd, row, mask, request),
    };
    for lane in active((mask & !joined).into()) {
        env.announce(
            LaneAccess {
                space,
                offset: start + row.0[lane % LANES].wrapping_add(span.bias) as usize,
                bytes: request.bytes,
                lane: lane as u8 + LANES as u8 * request.half,
                lanes: 1 + (joined >> lane >> 1).trailing_ones() as u8,
                step,
                part: request.part,
            },
            request.usage,
        );
    }
}

/// The step that joins most lanes to those before them, and the lanes that it joins.
#[inline(always)]
fn runs(simd: Simd, row: &Row, mask: u32, request: Request) -> (u8, u32) {
    let mut before = Row::splat(0);
    before.0[1..].copy_from_slice(&row.0[..LANES - 1]);
    let (before, neighbours) = (settle(&mut before), mask & mask << 1);
    let following = simd.lanes_where(|lane| row.0[lane].wrapping_sub(before.0[lane]) == request.bytes.into());
    let repeating = simd.lanes_where(|lane| row.0[lane] == before.0[lane]);
    let (following, repeating) = (following & neighbours, repeating & neighbours);
    if request.usage == Use::Read && repeating.count_ones() > following.count_ones() {
        (0, repeating)
    } else {
        (request.bytes, following)
    }
}

#[inline(always)]
fn lds(op: &Op, env: &Env<'_>, limit: u32) -> Span {
    let bias = Request::unpack(op.imm).offset as u32;
    Span { host: env.lds.start(), len: limit.min(env.lds.len() as u32), bias, stride: 0, in_lds: true }
}

#[inline(always)]
fn flat_scratch(wave: &Wave, op: &Op, env: &Env<'_>, start: u32) -> Option<Span> {
    (wave.regs.pair(op.scalars[1]) == env.limits.flat_scratch).then(|| scratch(wave, op, env, start))
}

#[inline(always)]
fn scratch(wave: &Wave, op: &Op, env: &Env<'_>, start: u32) -> Span {
    let (Request { offset, half, .. }, stride) = (Request::unpack(op.imm), env.limits.scratch_stride());
    let host = wave.scratch.range(usize::from(half) * LANES * stride, LANES * stride);
    let (host, len) = host.map_or((wave.scratch.start(), 0), |host| (host, env.limits.scratch_bytes));
    Span { host, len, bias: start.wrapping_add_signed(offset), stride: stride as u32, in_lds: false }
}

/// The part of the first lane's region that 32-bit offsets from `base` can reach.
#[inline(always)]
fn global(wave: &Wave, op: &Op, env: &mut Env<'_>, base: u64) -> Span {
    let request = Request::unpack(op.imm);
    let (base, window) = (base.wrapping_add_signed(request.offset.into()), request.window as usize % WINDOWS);
    let lane = wave.regs.get(op.mask).trailing_zeros() as usize % LANES;
    let first = base.wrapping_add(wave.regs.row(op.srcs[0], 0).0[lane].into());
    if first.wrapping_sub(env.windows[window].address) >= env.windows[window].readable {
        move_window(env, window, first);
    }
    let window = env.windows[window];
    let len = if request.usage == Use::Read { window.readable } else { window.writable };
    // Vector offset `n` reaches byte `n + shift` of the region.
    let shift = base.wrapping_sub(window.address) as i64;
    let (start, end) = (shift.max(0), shift.saturating_add(u32::MAX as i64).min(len as i64));
    let (host, len) = (window.host.wrapping_add(start as usize), end.saturating_sub(start).max(0) as u32);
    Span { host, len, bias: shift.wrapping_sub(start) as u32, stride: 0, in_lds: false }
}

#[cold]
#[inline(never)]
fn move_window(env: &mut Env<'_>, window: usize, address: u64) {
    if let Some(region) = env.memory.containing(address) {
        env.windows[window] = Window::of(region);
    }
}

/// Fails if an active lane falls outside the span or is a misaligned atomic, or if none is active.
#[inline(always)]
fn locate(simd: Simd, row: &Row, mask: u32, span: Span, request: Request, located: &mut Located) -> bool {
    let (Span { host, len, bias, stride, .. }, Request { bytes, usage, .. }) = (span, request);
    let Some(last) = len.checked_sub(bytes.into()) else { return false };
    let first = row.0[mask.trailing_zeros() as usize % LANES].wrapping_add(bias);
    located.offsets = Row::from_fn(|lane| row.0[lane].wrapping_add(bias));
    if mask != u32::MAX {
        // Inactive lanes go where the first active one does, and so need no case of their own.
        simd.merge(settle(&mut located.offsets), &Row::splat(first), !mask);
    }
    let offsets = &*settle(&mut located.offsets);
    if mask == 0 || simd.any(|lane| offsets.0[lane] > last) {
        return false;
    }
    let misaligned = |lane: usize| offsets.0[lane].wrapping_add(host.addr() as u32) & (u32::from(bytes) - 1) != 0;
    if usage == Use::Atomic && simd.any(misaligned) {
        return false;
    }
    let (ends, before) = (&ENDS[usize::from(bytes).min(16)], first.wrapping_sub(bytes.into()));
    let strays = |lane: usize| offsets.0[lane].wrapping_sub(ends.0[lane]) != before;
    let may_copy = stride == 0 && usage != Use::Atomic && last - first >= 31 * u32::from(bytes);
    (located.mask, located.bytes, located.usage) = (mask, bytes, usage);
    if stride == 0 && usage == Use::Read && !simd.any(|lane| offsets.0[lane] != first) {
        (located.pattern, located.pointers[0]) = (Pattern::Uniform, host.wrapping_add(first as usize));
    } else if may_copy && mask == u32::MAX && !simd.any(strays) {
        (located.pattern, located.pointers[0]) = (Pattern::Contiguous, host.wrapping_add(first as usize));
    } else {
        if stride != 0 {
            located.offsets = Row::from_fn(|lane| offsets.0[lane] + lane as u32 * stride);
        }
        (located.pattern, located.pointers[0]) = (Pattern::Indexed, host);
    }
    true
}
