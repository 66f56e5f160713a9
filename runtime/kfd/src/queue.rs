//! The packet processor: a thread that takes AQL packets from a queue in order, and runs each to its end.

use std::mem::offset_of;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Release};
use std::sync::atomic::{AtomicI64, AtomicU16, AtomicU32, AtomicU64};
use std::time::Instant;

use wavejit_sim::Footprint;

use crate::events::Events;
use crate::launch::{self, Outcome, Packet};
use crate::topology::Gpu;
use crate::worker::{Control, Worker};
use crate::{findings, now};

const VENDOR_PACKET: u8 = 0;
const INVALID_PACKET: u8 = 1;
const DISPATCH_PACKET: u8 = 2;
const BARRIER_AND_PACKET: u8 = 3;
const BARRIER_OR_PACKET: u8 = 5;
/// The other vendor format is a cache flush, and has nothing to do here.
const BARRIER_VALUE_FORMAT: u8 = 2;

/// What the GPU tells the runtime through a queue's inactive signal.
const NEEDS_WAVE64_SCRATCH: i64 = 1;
const NEEDS_WAVE32_SCRATCH: i64 = 0x400;
const TRAPPED: i64 = 0x8000_0000;

/// `amd_queue_t`.
#[repr(C)]
struct AmdQueue {
    _kind: AtomicU64,
    ring: AtomicU64,
    _doorbell: AtomicU64,
    packets: AtomicU32,
    _identity: [AtomicU32; 7],
    write_index: AtomicU64,
    _apertures_and_limits: [AtomicU64; 8],
    read_index: AtomicU64,
    _scratch_place: [AtomicU64; 5],
    /// As for a wave of 64 lanes.
    scratch_bytes_per_lane: AtomicU32,
    _scratch_reclaim: [AtomicU32; 3],
    inactive_signal: AtomicU64,
}

/// `amd_signal_t`.
#[repr(C)]
struct Signal {
    _kind: u64,
    value: AtomicI64,
    mailbox: u64,
    event: u32,
    start_time: AtomicU64,
    end_time: AtomicU64,
}

/// # Safety
///
/// `read_pointer` lies in an `amd_queue_t`. That, its packets and their signals are valid until the worker is stopped.
pub unsafe fn start(
    gpu: &'static Gpu,
    events: &'static Events,
    read_pointer: usize,
    doorbell: &'static AtomicU64,
) -> Worker {
    // SAFETY: the caller's promise.
    let queue = unsafe { &*((read_pointer - offset_of!(AmdQueue, read_index)) as *const AmdQueue) };
    // The first ring writes a zero.
    doorbell.store(u64::MAX, Release);
    gpu.code.find_list();
    gpu.overlap.add_queue(std::ptr::from_ref(queue).addr() as u64, &queue.write_index);
    Worker::start(move |control| {
        let processor = Processor { gpu, events, queue, doorbell, control };
        processor.run();
        gpu.overlap.remove_queue(processor.id());
        None
    })
}

struct Processor<'a> {
    gpu: &'a Gpu,
    events: &'a Events,
    queue: &'a AmdQueue,
    doorbell: &'a AtomicU64,
    control: &'a Control,
}

impl Processor<'_> {
    /// Ends when the queue is destroyed, or a kernel faults.
    fn run(&self) -> Option<()> {
        let (mut last_ring, mut announced) = (u64::MAX, 0);
        // Where the packets that were announced together end, when they were, and how long they are to take.
        let mut batch = (0, Instant::now(), None);
        for index in 0.. {
            // Packets that no ring has announced are not run: hardware might not see them either.
            self.control.wait_until(|| {
                let ring = self.doorbell.load(Acquire);
                if std::mem::replace(&mut last_ring, ring) != ring {
                    announced = self.queue.write_index.load(Acquire);
                }
                index < announced
            })?;
            if index >= batch.0 {
                batch = (announced, Instant::now(), None);
            }
            let address = self.queue.ring.load(Acquire) + 64 * (index % u64::from(self.queue.packets.load(Acquire)));
            // SAFETY: the slot is in the ring.
            let header = unsafe { AtomicU16::from_ptr(address as *mut u16) };
            self.control.wait_until(|| header.load(Acquire) as u8 != INVALID_PACKET)?;
            // SAFETY: a valid header means that the writer is done with the slot.
            let packet = unsafe { *(address as *const [u64; 8]) };
            self.control.wait_until(|| !self.gpu.is_stopped.load(Acquire) && self.may_start(&packet))?;

            let (start, started, overlap) = (now(), Instant::now(), &self.gpu.overlap);
            match packet[0].to_le_bytes() {
                [DISPATCH_PACKET, ..] => {
                    if let Some(footprint) = self.dispatch(address, &packet, index)? {
                        let delay = *batch.2.get_or_insert_with(|| overlap.delay(&footprint));
                        overlap.add(self.id(), index, footprint).into_iter().for_each(findings::report);
                        self.control.wait_until(|| batch.1.elapsed() >= delay)?;
                        overlap.complete(self.id(), started).into_iter().for_each(findings::report);
                    }
                }
                // Only ROCr flushes caches, on a queue of its own.
                [VENDOR_PACKET, _, format, ..] if format != BARRIER_VALUE_FORMAT => overlap.remove_queue(self.id()),
                _ if packet[1..6] != [0; 5] => overlap.pass_barrier(self.id(), index),
                _ => {}
            }
            header.store(INVALID_PACKET.into(), Release);
            self.queue.read_index.store(index + 1, Release);
            if let Some(done) = self.signal(packet[7]) {
                done.start_time.store(start, Release);
                done.end_time.store(now(), Release);
                self.add(done, -1);
            }
        }
        None
    }

    fn may_start(&self, packet: &[u64; 8]) -> bool {
        let [kind, _, format, ..] = packet[0].to_le_bytes();
        let value = |handle: &u64| self.signal(*handle).map(|signal| signal.value.load(Acquire));
        match kind {
            BARRIER_AND_PACKET => packet[1..6].iter().filter_map(value).all(|value| value == 0),
            BARRIER_OR_PACKET => packet[1..6].iter().filter_map(value).any(|value| value == 0),
            VENDOR_PACKET if format == BARRIER_VALUE_FORMAT => value(&packet[1]).is_none_or(|value| {
                let order = (value & packet[3] as i64).cmp(&(packet[2] as i64));
                [order.is_eq(), order.is_ne(), order.is_lt(), order.is_ge()][packet[4] as usize & 3]
            }),
            _ => true,
        }
    }

    fn dispatch(&self, address: u64, packet: &[u64; 8], index: u64) -> Option<Option<Footprint>> {
        let to_runtime = self.signal(self.queue.inactive_signal.load(Acquire))?;
        // The simulator brings its own scratch, but the runtime is made to allocate it as for hardware.
        let (scratch, wave32) = (packet[3] as u32, self.is_wave32(packet[4]));
        if scratch >> u32::from(wave32) > self.queue.scratch_bytes_per_lane.load(Acquire) {
            self.add(to_runtime, if wave32 { NEEDS_WAVE32_SCRATCH } else { NEEDS_WAVE64_SCRATCH });
            self.control.wait_until(|| to_runtime.value.load(Acquire) == 0)?;
        }

        let has_gws = self.control.wants_gws.load(Acquire);
        match launch::run(self.gpu, &Packet { address, descriptor: packet[4], queue: self.id(), index, has_gws }) {
            Outcome::Ended(footprint) => return Some(footprint),
            Outcome::BadAddress(address) => {
                self.gpu.is_stopped.store(true, Release);
                self.events.raise_fault(self.gpu.id, address & !0xfff);
            }
            Outcome::Trapped => self.add(to_runtime, TRAPPED),
        }
        None
    }

    fn id(&self) -> u64 {
        std::ptr::from_ref(self.queue).addr() as u64
    }

    fn is_wave32(&self, descriptor: u64) -> bool {
        let mut code_properties = [0; 2];
        let readable = self.gpu.simulator.read(descriptor.wrapping_add(56), &mut code_properties).is_ok();
        readable && u16::from_le_bytes(code_properties) & 1 << 10 != 0
    }

    fn signal(&self, handle: u64) -> Option<&Signal> {
        // SAFETY: a handle is null, or the address of a signal that lives until its packet has completed.
        unsafe { (handle as *const Signal).as_ref() }
    }

    fn add(&self, signal: &Signal, amount: i64) {
        // Its owner may destroy the signal as soon as it changes.
        let event = (signal.mailbox != 0).then_some(signal.event);
        signal.value.fetch_add(amount, AcqRel);
        event.into_iter().for_each(|event| self.events.set(event, true));
    }
}
