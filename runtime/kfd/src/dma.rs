//! An SDMA engine of gfx9 or later: a thread that takes packets of varying length from a ring.
//!
//! It knows those that ROCm's `BlitSdma` writes, in the layouts of its `sdma_registers.h`. Like a kernel, it reaches
//! only memory that is mapped on its GPU.

use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64};
use std::time::Instant;

use wavejit_hal::{Fault, FaultKind};
use wavejit_isa::Generation;
use wavejit_sim::Footprint;

use crate::abi::CreateQueue;
use crate::driver::Driver;
use crate::events::Events;
use crate::settings::SETTINGS;
use crate::topology::Gpu;
use crate::worker::{Control, Worker};
use crate::{counters, findings, now};

const NOP: u8 = 0;
const COPY: u8 = 1;
const FENCE: u8 = 5;
const TRAP: u8 = 6;
const POLL: u8 = 8;
const ATOMIC: u8 = 10;
const TIMESTAMP: u8 = 13;
const FLUSH_CACHES: u8 = 17;

const LINEAR: u8 = 0;
const BOX: u8 = 4;

/// # Safety
///
/// The request's ring and read pointer are valid until the worker is stopped.
pub unsafe fn start(
    gpu: &'static Gpu,
    events: &'static Events,
    request: &CreateQueue,
    doorbell: &'static AtomicU64,
) -> Worker {
    // SAFETY: the caller's promise.
    let (ring, read_offset) = unsafe {
        let ring = std::slice::from_raw_parts(request.ring as *const AtomicU32, request.ring_size as usize / 4);
        (ring, AtomicU64::from_ptr(request.read_pointer as *mut u64))
    };
    doorbell.store(0, Release);
    Worker::start(move |control| {
        let (engine, mut offset) = (Engine { gpu, events, control }, 0);
        loop {
            control.wait_until(|| offset < doorbell.load(Acquire) && !gpu.is_stopped.load(Acquire))?;
            let packet = std::array::from_fn(|index| ring[(offset as usize / 4 + index) % ring.len()].load(Relaxed));
            offset += 4 * engine.run(packet)?;
            read_offset.store(offset, Release);
        }
    })
}

struct Engine<'a> {
    gpu: &'a Gpu,
    events: &'a Events,
    control: &'a Control,
}

impl Engine<'_> {
    /// Gives the packet's length in words.
    fn run(&self, words: [u32; 13]) -> Option<u64> {
        let wide = |at: usize| u64::from(words[at]) | u64::from(words[at + 1]) << 32;
        let field = |at: usize, from: u32, bits: u32| u64::from(words[at] >> from & ((1 << bits) - 1));
        let [operation, kind, ..] = words[0].to_le_bytes();
        match (operation, kind) {
            (NOP, _) => Some(1 + field(0, 16, 14)),
            (COPY, LINEAR) => self.copy(&[(wide(5), wide(3))], field(1, 0, 30) + 1).map(|()| 7),
            (COPY, BOX) => {
                let is_wide = self.gpu.target.generation() >= Generation::Gfx12;
                let (size_bits, pitch_from) = if is_wide { (16, 16) } else { (14, 13) };
                let (shift, [width, height]) = (field(0, 29, 3), [0, 16].map(|from| field(11, from, size_bits) + 1));
                let row = |at: usize, y: u64, z: u64| {
                    let (pitch, slice) = (u64::from(words[at + 3] >> pitch_from) + 1, u64::from(words[at + 4]) + 1);
                    wide(at) + ((field(at + 2, 0, size_bits) + y * pitch + z * slice) << shift)
                };
                let rows = (0..=field(12, 0, size_bits)).flat_map(|z| (0..height).map(move |y| (y, z)));
                self.copy(&Vec::from_iter(rows.map(|(y, z)| (row(6, y, z), row(1, y, z)))), width << shift).map(|()| 13)
            }
            (FENCE, _) => self.word::<AtomicU32>(wide(1)).map(|word| word.store(words[3], Release)).map(|()| 4),
            (TRAP, _) => {
                self.events.set(words[1], true);
                Some(2)
            }
            // That of a register flushes the host's writes.
            (POLL, _) if words[0] >> 31 == 0 => Some(6),
            (POLL, _) => {
                let word = self.word::<AtomicU32>(wide(1))?;
                self.control.wait_until(|| word.load(Acquire) & words[4] == words[3]).map(|()| 6)
            }
            (ATOMIC, _) => self.word::<AtomicU64>(wide(1)).map(|word| word.fetch_add(wide(3), AcqRel)).map(|_| 8),
            (TIMESTAMP, _) => self.word::<AtomicU64>(wide(1)).map(|word| word.store(now(), Release)).map(|()| 3),
            (FLUSH_CACHES, _) => Some(5),
            _ => {
                eprintln!("the emulated DMA engine does not know the packet {:#x}", words[0]);
                std::process::abort()
            }
        }
    }

    /// Each row has where it goes to, and where it comes from.
    fn copy(&self, rows: &[(u64, u64)], bytes: u64) -> Option<()> {
        let (started, overlap) = (Instant::now(), &self.gpu.overlap);
        rows.iter().try_for_each(|&(to, from)| self.copy_row(to, from, bytes))?;
        if SETTINGS.check && overlap.is_possible() {
            let read = rows.iter().map(|&(_, from)| from..from + bytes);
            let footprint = Footprint::of_transfer(read, rows.iter().map(|&(to, _)| to..to + bytes));
            let delay = overlap.delay(&footprint);
            self.control.wait_until(|| started.elapsed() >= delay)?;
            overlap.complete_copy(footprint, started).into_iter().for_each(findings::report);
        }
        Some(())
    }

    fn copy_row(&self, to: u64, from: u64, bytes: u64) -> Option<()> {
        let mut piece = [0; 64 << 10];
        for start in (0..bytes).step_by(piece.len()) {
            let piece = &mut piece[..(bytes - start).min(64 << 10) as usize];
            self.reach(from + start, self.gpu.simulator.read(from + start, piece).is_ok())?;
            self.reach(to + start, self.gpu.simulator.write(to + start, piece).is_ok())?;
        }
        counters::DMA_BYTES.fetch_add(bytes, Relaxed);
        Some(())
    }

    /// An atomic in a signal or a mailbox, which lie in host memory at the host's addresses.
    fn word<T>(&self, address: u64) -> Option<&T> {
        self.reach(address, self.gpu.simulator.read(address, &mut [0]).is_ok())?;
        // SAFETY: it is mapped, and ROCm keeps it until the packet has been carried out.
        Some(unsafe { &*(address as *const T) })
    }

    fn reach(&self, address: u64, is_mapped: bool) -> Option<()> {
        if !is_mapped {
            let mut fault =
                Fault::new(FaultKind::Bounds, format_args!("a copy from or to {address:#x} is out of bounds"));
            fault.notes = Driver::get().memory.history(address);
            fault.report.extend(fault.notes.iter().map(|note| format!("\n   = note: {note}")));
            findings::send(&fault);
            self.gpu.is_stopped.store(true, Release);
            self.events.raise_fault(self.gpu.id, address & !0xfff);
        }
        is_mapped.then_some(())
    }
}
