//! Scalar loads, which locate and transfer in one operation.

use std::ptr;

use super::descriptor::Descriptor;
use super::{Form, LaneAccess, Request, Space, WINDOWS, Window};
use crate::engine::{Env, Flow, Handler, Op, Wave};
use crate::fault::{Problem, Reach, Use};
use crate::memory::{Region, Usage};

/// Loads SGPRs from `scalars[0]` plus `scalars[1]` plus the offset. Under [`Form::Buffer`] the first is a descriptor.
pub(crate) fn scalar_load() -> Handler {
    Handler::portable(|_, wave, op, env| {
        let request = Request::unpack(op.imm);
        let address = wave.regs.pair(op.scalars[0]).wrapping_add(wave.regs.get(op.scalars[1]).into());
        let address = address.wrapping_add_signed(request.offset.into());
        let window = env.windows[request.window as usize % WINDOWS];
        let offset = address.wrapping_sub(window.address);
        wave.latency.scalar = true;
        let simple = request.form == Form::Global && (address | request.bytes as u64).is_multiple_of(4);
        if !simple || offset.saturating_add(request.bytes.into()) > window.readable {
            return careful_scalar_load(wave, op, env, address);
        }
        for word in 0..usize::from(request.bytes / 4) {
            // SAFETY: the window is a region of the view, and the words lie within it.
            let value = unsafe { ptr::read_unaligned(window.host.add(offset as usize + 4 * word).cast()) };
            wave.regs.set(op.result.plus(word), value);
        }
        if let Some(region) = window.region.filter(|_| request.logged) {
            env.log.push(LaneAccess::single(Space::Global(region), offset as usize, request.bytes, 0, 0));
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
            env.log.push(LaneAccess::single(Space::Global(region), offset, present as u8, 0, 0));
        }
    }
    for (word, bytes) in data.as_chunks().0.iter().take(usize::from(bytes).div_ceil(4)).enumerate() {
        wave.regs.set(op.result.plus(word), u32::from_le_bytes(*bytes));
    }
    Flow::Next
}
