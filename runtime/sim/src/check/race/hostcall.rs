//! The memory behind HIP's `printf` and `malloc`, which ROCm's device library synchronises by means that go unseen.

use wavejit_object::{Hidden, Version};

use crate::dispatch::Dispatch;
use crate::memory::{Region, Usage};

/// Where a hostcall buffer (`buffer_t`) has its signal, and that (`amd_signal_t`) the address of its mailbox.
const DOORBELL: u64 = 16;
const MAILBOX: u64 = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Owner {
    Program,
    /// The packets in which waves call the host, or the mailbox that wakes it. The host passes them between waves.
    Host,
    /// It may hold the blocks of `malloc`, which passes them between waves by relaxed atomics beside them.
    Heap,
}

pub(super) struct Hostcalls {
    /// An address in each region of the host's.
    channel: Vec<u64>,
    /// If the kernel may allocate: addresses in regions that are known to be no heap.
    beside_heap: Option<Vec<u64>>,
}

impl Hostcalls {
    pub fn of(dispatch: &Dispatch<'_>) -> Hostcalls {
        let hidden = |kind| dispatch.origin.kernel?.hidden_args().find(|&(it, _)| it == kind);
        let field = |base: u64, offset: u64| dispatch.memory.pointer_at(base.checked_add(offset)?);
        let buffer =
            hidden(Hidden::HostcallBuffer).and_then(|(_, arg)| field(dispatch.packet.kernargs, arg.offset.into()));
        let mailbox = buffer.and_then(|buffer| field(field(buffer, DOORBELL)?, MAILBOX));
        // Version 4 has the root of the heap among its variables, and does not say which kernels use it.
        let is_version_4 = dispatch.image.is_some_and(|image| image.object.version == Version::V4);
        let may_allocate = hidden(Hidden::Heap).is_some() || is_version_4 && buffer.is_some();
        let named = dispatch.pointers().map(|(.., pointer)| pointer).chain([dispatch.packet.descriptor]);
        Hostcalls {
            channel: buffer.into_iter().chain(mailbox).collect(),
            beside_heap: may_allocate.then(|| named.collect()),
        }
    }

    pub fn owner(&self, region: &Region) -> Owner {
        let has_any = |addresses: &[u64]| addresses.iter().any(|it| (region.address..region.end()).contains(it));
        match &self.beside_heap {
            _ if region.usage != Usage::Mapped => Owner::Program,
            _ if has_any(&self.channel) => Owner::Host,
            Some(named) if !has_any(named) => Owner::Heap,
            _ => Owner::Program,
        }
    }
}
