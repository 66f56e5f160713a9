//! Locates any vector access, one lane at a time, and says what is wrong with one that faults.

use super::descriptor::Descriptor;
use super::{Form, LaneAccess, Pattern, Request, Space, count};
use crate::engine::lanes::active;
use crate::engine::{Env, Flow, LANES, Op, Registers, Wave};
use crate::fault::{Fault, Problem, Reach, Use};
use crate::memory::{PRIVATE_APERTURE, Region, SHARED_APERTURE};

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
            return descriptor.reach(regs.get(op.scalars[1]), index, biased, request.bytes, env.limits);
        }
    }))
}

/// A load or store of several dwords is checked against a buffer's records dword by dword (CDNA3 ISA, section 9.1.5,
/// "Range Checking"). Gives the request for those that are within them, if some are.
fn shortened(request: Request, regs: &Registers, op: &Op, env: &Env<'_>, lane: usize) -> Request {
    if request.form != Form::Buffer || request.bytes <= 4 || request.usage == Use::Atomic {
        return request;
    }
    let [offset, index] = [0, 1].map(|source| regs.row(op.srcs[source], 0).0[lane]);
    let (descriptor, offset) = (Descriptor::read(regs, op.scalars[0]), offset.wrapping_add_signed(request.offset));
    let room = descriptor.room(regs.get(op.scalars[1]), index, offset, env.limits);
    Request { bytes: (room & !3).clamp(4, request.bytes.into()) as u8, ..request }
}

/// What inactive lanes read, and what lies beyond a buffer's records.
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
pub(super) fn locate(wave: &mut Wave, op: &Op, env: &mut Env<'_>) -> Flow {
    let request = Request::unpack(op.imm);
    let Request { bytes, usage, .. } = request;
    let (mask, mut region, mut beyond_lds) = (wave.regs.get(op.mask), None, request.form != Form::Flat);
    env.located.partial_stores.clear();
    (env.located.mask, env.located.pointers) = (0, [ZEROS.as_ptr().cast_mut(); LANES]);
    for row_lane in active(mask.into()) {
        let lane = row_lane + LANES * usize::from(request.half);
        let request = shortened(request, &wave.regs, op, env, row_lane);
        let found = reach(request, &wave.regs, op, env, row_lane)
            .and_then(|reach| reach.map(|reach| resolve(reach, request, lane, wave, env, &mut region)).transpose());
        match found.map_err(|problem| Fault { problem, lane: Some(lane as u32) }) {
            Ok(Some((space, offset, host))) => {
                beyond_lds |= !matches!(space, Space::Lds);
                env.located.pointers[row_lane] = host;
                if request.logged {
                    log(LaneAccess::single(space, offset, request.bytes, lane as u8, request.part), usage, env);
                }
                if request.bytes < bytes {
                    env.located.shorten(row_lane, request.bytes.into(), usage);
                }
                continue;
            }
            Ok(None) => {}
            Err(fault) if request.logged => _ = env.fault.get_or_insert(fault),
            Err(fault) => return env.fail(fault),
        }
        env.located.redirect(row_lane, ZEROS);
    }
    (env.located.mask, env.located.bytes, env.located.usage) = (mask, bytes, usage);
    env.located.pattern = Pattern::Scattered;
    count(wave, request, beyond_lds);
    Flow::Next
}

#[inline(always)]
fn log<'a>(lane_access: LaneAccess<'a>, usage: Use, env: &mut Env<'a>) {
    env.announce(lane_access, usage);
    let Some(interceptor) = env.interceptor else { return };
    let (lane, mut newest) = (usize::from(lane_access.lane) % LANES, ZEROS);
    // SAFETY: the lane's bytes have just been located.
    unsafe { env.located.pointers[lane].copy_to(newest.as_mut_ptr(), newest.len().min(lane_access.bytes.into())) };
    if let Some(stand_in) = interceptor.intercept(&lane_access, usage, newest) {
        env.located.redirect(lane, stand_in);
    }
}
