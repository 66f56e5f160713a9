//! Puts addresses, instructions and faults into the user's terms.

use wavejit_object::{Arg, ArgKind};

use super::{Dispatch, WaveId};
use crate::fault::{Fault, Problem, Reach, Use};
use crate::image::Image;
use crate::memory::{Region, Usage};
use crate::report::{Finding, Kind, Location, Site};
use crate::translate::fetch;

/// `s_trap`'s number for `llvm.trap`.
const ABORT: u16 = 2;

pub(crate) fn access(usage: Use, bytes: u8) -> String {
    let noun = match usage {
        Use::Read => "a load",
        Use::Write => "a store",
        Use::Atomic => "an atomic",
    };
    format!("{noun} of {bytes} byte{}", if bytes == 1 { "" } else { "s" })
}

impl Dispatch<'_> {
    /// A finding with no site yet.
    pub fn finding(&self, kind: Kind, message: impl Into<String>) -> Finding {
        let unnamed = || format!("{:#x}", self.packet.descriptor);
        let kernel = self.origin.kernel.map_or_else(unnamed, |kernel| wavejit_object::source_name(&kernel.name));
        Finding {
            kind,
            kernel,
            message: message.into(),
            address: None,
            sites: Vec::new(),
            notes: Vec::new(),
            count: 1,
            is_fatal: false,
        }
    }

    pub fn location(&self, pc: u64) -> Location {
        let target = self.setup.target;
        let instruction = fetch(target, &self.memory, pc).map(|decoded| decoded.display(target).to_string());
        Location { instruction: instruction.unwrap_or_default(), ..Image::locate(self.image, pc) }
    }

    pub fn site(&self, id: WaveId, lane: Option<u32>, pc: u64) -> Site {
        self.packet.site(self.limits.wave_size, id, lane.unwrap_or(0), self.location(pc))
    }

    /// Such as "offset 1024 of `cells` (1024 bytes)".
    pub fn describe(&self, reach: Reach) -> String {
        let address = match reach {
            Reach::Lds(at) => return format!("offset {} of LDS ({} bytes)", at as i32, self.limits.lds_bytes),
            Reach::Scratch(at) => {
                return format!(
                    "offset {} of the work-item's scratch ({} bytes)",
                    at as i32, self.limits.scratch_bytes
                );
            }
            Reach::Global(address) => address,
        };
        let variable = self.image.and_then(|image| {
            let symbol = image.object.symbol_at(address.checked_sub(image.base)?)?;
            Some((
                format!("`{}`", wavejit_object::source_name(&symbol.name).escape_debug()),
                image.base + symbol.address,
                symbol.size,
            ))
        });
        let freed = || {
            let range = self.device.memory.freed_range_at(address)?;
            self.memory
                .containing(address)
                .is_none()
                .then(|| ("freed memory".into(), range.start, range.end - range.start))
        };
        let region = || self.memory.near(address).map(|near| (self.name(near), near.address, near.bytes.len() as u64));
        match variable.or_else(freed).or_else(region) {
            Some((name, start, len)) => {
                format!("offset {} of {name} ({len} bytes)", address.wrapping_sub(start) as i64)
            }
            None => format!("address {address:#x}"),
        }
    }

    pub fn name(&self, region: &Region) -> String {
        let unnamed = match region.usage {
            Usage::Data | Usage::Mapped => "the allocation",
            Usage::Constants => "the module's constants",
            Usage::Code => "the module's code",
            Usage::Kernargs => return "the kernel's arguments".into(),
            Usage::Dispatch if region.address == self.origin.packet => return "the dispatch packet".into(),
            Usage::Dispatch => return "the queue".into(),
        };
        let pointing = self.argument(|pointer| (region.address..=region.end()).contains(&pointer));
        pointing.unwrap_or_else(|| format!("{unnamed} at {:#x}", region.address))
    }

    /// The arguments that point to global memory, each with its number and its value.
    pub fn pointers(&self) -> impl Iterator<Item = (usize, &Arg, u64)> {
        let args = self.origin.kernel.into_iter().flat_map(|kernel| kernel.explicit_args().enumerate());
        args.filter(|(_, arg)| matches!(arg.kind, ArgKind::Buffer(_))).filter_map(|(index, arg)| {
            Some((index, arg, self.memory.pointer_at(self.packet.kernargs + u64::from(arg.offset))?))
        })
    }

    /// The name of the first whose value is wanted.
    pub fn argument(&self, is_wanted: impl Fn(u64) -> bool) -> Option<String> {
        let (index, arg, _) = self.pointers().find(|&(.., pointer)| is_wanted(pointer))?;
        Some(if arg.name.is_empty() { format!("argument {index}") } else { format!("`{}`", arg.name.escape_debug()) })
    }

    pub fn explain(&self, fault: &Fault, id: WaveId, pc: u64) -> Finding {
        let at = |reach, bytes, usage, what| format!("{} at {} {what}", access(usage, bytes), self.describe(reach));
        let (kind, message) = match fault.problem {
            Problem::Outside { reach, bytes, usage } => (Kind::Bounds, at(reach, bytes, usage, "is out of bounds")),
            Problem::ReadOnly { reach, bytes, usage } => {
                (Kind::Bounds, at(reach, bytes, usage, "is to read-only memory"))
            }
            Problem::Misaligned { reach, bytes, usage } => (Kind::Align, at(reach, bytes, usage, "is misaligned")),
            Problem::LdsLimit(u32::MAX) => {
                (Kind::Bounds, "an access just below the start of LDS is out of bounds".into())
            }
            Problem::LdsLimit(limit) => {
                (Kind::Bounds, format!("an LDS access passes the limit of {limit} bytes in m0"))
            }
            Problem::ScratchNotSetUp => (Kind::Bounds, "scratch is accessed before its base is set up".into()),
            Problem::Register { ref name, granted } => {
                (Kind::Bounds, format!("{name} is used, but the descriptor grants only {granted} such registers"))
            }
            Problem::NoCode => (Kind::Bounds, "a wave has run to an address that holds no code".into()),
            Problem::Undecodable(ref why) => (Kind::Trap, format!("an instruction is illegal: {why}")),
            Problem::NoGws => (Kind::Trap, "GWS is used in a queue that has none".into()),
            Problem::Unsupported(what) => (Kind::Trap, format!("the simulator does not model {what}")),
            Problem::Trap(ABORT) => (Kind::Trap, "a wave has trapped".into()),
            Problem::Trap(number) => (Kind::Trap, format!("a wave has raised trap {number}")),
            Problem::Halt => (Kind::Trap, "a wave has halted".into()),
        };
        let mut finding = Finding { sites: vec![self.site(id, fault.lane, pc)], ..self.finding(kind, message) };
        if let Problem::Outside { reach, .. } | Problem::ReadOnly { reach, .. } | Problem::Misaligned { reach, .. } =
            fault.problem
        {
            match reach {
                Reach::Global(address) => finding.address = Some(address),
                Reach::Scratch(_) if self.descriptor.uses_dynamic_stack => {
                    finding.notes.push(
                        "the kernel's stack has no fixed size, and may have overflowed: WAVEJIT_STACK sets its bytes"
                            .into(),
                    );
                }
                _ => {}
            }
        }
        finding
    }
}
