//! Takes shadows between registers and memory.

use std::ops::Range;
use std::sync::MutexGuard;

use wavejit_isa::{Access, AtomicOp};

use super::padding::could_be_padding;
use super::registers::{Cell, Origin};
use super::rules::Value;
use super::{Shadows, finding};
use crate::check::findings::{Verdict, Violation};
use crate::check::instruction::{Instruction, Unit};
use crate::dispatch::Dispatch;
use crate::engine::lanes::active;
use crate::engine::locate::{LaneAccess, Space};
use crate::fault::Reach;
use crate::lock;
use crate::memory::{Region, Unwritten};
use crate::report::Kind;
use crate::semantics::transpose::column;

/// The unknown bits of a memory. All beyond the end are unknown, so a large stack costs only what is used of it.
pub(in crate::check) struct UnknownBytes {
    bits: Vec<u8>,
    /// All bytes before this one are known, which spares most accesses to LDS a look at them.
    known: usize,
}

impl UnknownBytes {
    pub fn new(len: usize) -> Self {
        Self { bits: vec![u8::MAX; len], known: 0 }
    }

    /// Finds out how far the known bytes have come to reach.
    pub fn survey(&mut self) {
        self.known += 16 * self.bits[self.known..].as_chunks().0.iter().take_while(|&&bits| bits == [0; 16]).count();
        self.known += self.bits[self.known..].iter().take_while(|&&bits| bits == 0).count();
    }

    #[inline]
    fn are_known(&self, bytes: Range<usize>) -> bool {
        bytes.end <= self.known || self.bits[bytes].iter().fold(0, |unknown, byte| unknown | byte) == 0
    }

    #[inline]
    fn define(&mut self, bytes: Range<usize>) {
        match &mut self.bits[bytes.clone()] {
            _ if bytes.end <= self.known => {}
            word @ [_, _, _, _] => word.copy_from_slice(&[0; 4]),
            bits => bits.fill(0),
        }
    }

    #[inline]
    fn at(&mut self, offset: usize) -> &mut [u8; 4] {
        if self.bits.len() < offset + 4 {
            self.bits.resize(offset + 4, u8::MAX);
        }
        self.bits[offset..].first_chunk_mut().expect("it was made long enough")
    }
}

/// The shadows of all the memories that one instruction can reach.
struct Memories<'m, 'a> {
    lds: &'m mut UnknownBytes,
    scratch: &'m mut UnknownBytes,
    /// The allocation that the last lane touched.
    global: Option<(&'a Region, MutexGuard<'a, Unwritten>)>,
}

/// The bits that an access has of its `word`th register.
fn extent(lane_access: &LaneAccess<'_>, word: usize) -> u32 {
    u32::MAX >> (8 * (4 * word + 4).saturating_sub(lane_access.bytes.into()))
}

/// Where a byte of scratch has its shadow: the lanes' words alternate.
fn in_scratch(offset: usize, lane: u8) -> usize {
    (offset / 4 * 64 + usize::from(lane)) * 4
}

impl<'a> Memories<'_, 'a> {
    #[inline(always)]
    fn unwritten(&mut self, region: &'a Region) -> &mut Unwritten {
        // One lock at a time, since another launch may take them in another order.
        self.global.take_if(|(held, _)| !std::ptr::eq(*held, region));
        &mut self.global.get_or_insert_with(|| (region, lock(&region.unwritten))).1
    }

    /// A quick test that spares most loads a look at each word.
    #[inline(always)]
    fn is_surely_known(&mut self, lane_access: &LaneAccess<'a>) -> bool {
        match lane_access.space {
            Space::Lds => self.lds.are_known(lane_access.range()),
            Space::Scratch => false,
            Space::Global(region) => self.unwritten(region).is_empty(),
        }
    }

    #[inline(always)]
    fn define(&mut self, lane_access: &LaneAccess<'a>) {
        match lane_access.space {
            Space::Lds => self.lds.define(lane_access.range()),
            Space::Scratch => words(lane_access).for_each(|word| self.write(lane_access, word, 0)),
            Space::Global(region) => self.unwritten(region).remove(lane_access.range()),
        }
    }

    fn read(&mut self, lane_access: &LaneAccess<'a>, word: usize) -> u32 {
        let offset = lane_access.offset + 4 * word;
        let bytes = match lane_access.space {
            Space::Lds => *self.lds.at(offset),
            Space::Scratch => [0, 1, 2, 3]
                .map(|byte| self.scratch.at(in_scratch(offset + byte, lane_access.lane))[(offset + byte) % 4]),
            Space::Global(region) => match self.unwritten(region) {
                unwritten if unwritten.is_empty() => [0; 4],
                unwritten => [0, 1, 2, 3].map(|byte| if unwritten.contains(offset + byte) { u8::MAX } else { 0 }),
            },
        };
        u32::from_le_bytes(bytes) & extent(lane_access, word)
    }

    /// A lane that has no read lies beyond its buffer, and writes zeros.
    fn copy_to_lds(&mut self, lane_accesses: &[LaneAccess<'a>]) {
        let (writes, reads): (Vec<&LaneAccess<'a>>, Vec<_>) =
            lane_accesses.iter().partition(|at: &&LaneAccess<'_>| matches!(at.space, Space::Lds));
        writes.iter().for_each(|write| self.define(write));
        for read in reads {
            if self.is_surely_known(read) {
                continue;
            }
            for (read, word) in lanes_and_words(read) {
                let write = writes.iter().flat_map(|write| write.each_lane()).find(|write| write.lane == read.lane);
                let unknown = self.read(&read, word);
                write.inspect(|write| self.write(write, word, unknown));
            }
        }
    }

    /// Global memory counts as written whatever is written to it.
    fn write(&mut self, lane_access: &LaneAccess<'a>, word: usize, unknown: u32) {
        let (offset, extent) = (lane_access.offset + 4 * word, extent(lane_access, word));
        let len = extent.count_ones() as usize / 8;
        match lane_access.space {
            Space::Lds => {
                if unknown & extent != 0 {
                    self.lds.known = self.lds.known.min(offset);
                }
                let bytes = self.lds.at(offset);
                *bytes = (u32::from_le_bytes(*bytes) & !extent | unknown & extent).to_le_bytes();
            }
            Space::Scratch => {
                for (at, byte) in (offset..offset + len).zip(unknown.to_le_bytes()) {
                    self.scratch.at(in_scratch(at, lane_access.lane))[at % 4] = byte;
                }
            }
            Space::Global(region) => self.unwritten(region).remove(offset..offset + len),
        }
    }
}

fn words(lane_access: &LaneAccess<'_>) -> Range<usize> {
    0..usize::from(lane_access.bytes).div_ceil(4)
}

fn lanes_and_words<'a>(lane_access: &LaneAccess<'a>) -> impl Iterator<Item = (LaneAccess<'a>, usize)> {
    lane_access.each_lane().flat_map(|lane_access| words(&lane_access).map(move |word| (lane_access, word)))
}

impl Shadows {
    /// `exec` is as it was before the instruction.
    pub fn transfer(
        &mut self,
        dispatch: &Dispatch<'_>,
        inst: &Instruction,
        exec: u64,
        lane_accesses: &[LaneAccess<'_>],
        lds: &mut UnknownBytes,
    ) -> Verdict {
        let (is_lds_known, access) = (lds.known >= dispatch.limits.lds_bytes as usize, inst.op().info().access);
        // No lane needs a look if all that the instruction can move is known.
        let is_known = is_lds_known && inst.unit == Unit::Ds && self.regs.are_known(&inst.flow.data, exec);
        let lane_accesses = if is_known { &[] } else { lane_accesses };
        let mut scratch = std::mem::replace(&mut self.scratch, UnknownBytes::new(0));
        let memories = &mut Memories { lds, scratch: &mut scratch, global: None };
        let verdict = match access {
            Some(Access::Atomic(op, _)) => self.update(dispatch, inst, op, exec, lane_accesses, memories),
            Some(access @ (Access::SwapPair(_) | Access::SwapPair64(_))) => {
                self.load(inst, access, exec, lane_accesses, memories);
                self.store(dispatch, inst, access, exec, lane_accesses, memories)
            }
            Some(Access::LoadToLds(_)) => {
                memories.copy_to_lds(lane_accesses);
                Ok(())
            }
            Some(access) if inst.has_result() => {
                self.load(inst, access, exec, lane_accesses, memories);
                if let Access::LoadTransposed(_, width) = access {
                    self.transpose(&inst.flow.outputs, width, exec);
                }
                Ok(())
            }
            Some(access) => self.store(dispatch, inst, access, exec, lane_accesses, memories),
            None => Ok(()),
        };
        memories.global = None;
        self.scratch = scratch;
        verdict
    }

    fn load<'a>(
        &mut self,
        inst: &Instruction,
        access: Access,
        exec: u64,
        lane_accesses: &[LaneAccess<'a>],
        from: &mut Memories<'_, 'a>,
    ) {
        let cells = &inst.flow.outputs;
        let kept = match access {
            Access::LoadLow(_) => 0xffff_0000,
            Access::LoadHigh(_) => 0xffff,
            _ => 0,
        };
        for &cell in cells {
            match kept {
                0 => self.regs.define(cell, exec),
                _ => active(exec).for_each(|lane| self.regs.set(cell, lane, self.regs.unknown(cell, lane) & kept)),
            }
        }
        let (data, mut traced) = (access.data(), 0u32);
        for lane_access in lane_accesses {
            if from.is_surely_known(lane_access) {
                continue;
            }
            for (lane_access, word) in lanes_and_words(lane_access) {
                let unknown = Value { bits: 0, unknown: from.read(&lane_access, word).into() };
                let index = usize::from(lane_access.part) * words(&lane_access).len() + word;
                let Some(&cell) = cells.get(index).filter(|_| unknown.unknown != 0) else { continue };
                let extended = unknown.field(0, 8 * data.bytes().min(4), data.is_signed()).unknown as u32;
                let placed = if kept == 0xffff { extended << 16 } else { extended & !kept };
                self.regs.set(cell, lane_access.lane.into(), self.regs.unknown(cell, lane_access.lane.into()) | placed);
                if traced >> index & 1 == 0 {
                    self.regs.set_origin(
                        cell,
                        Some(Origin { load: inst.id, lane: lane_access.lane, reach: lane_access.reach() }),
                    );
                    traced |= 1 << index;
                }
            }
        }
    }

    /// Makes unknown what a load has just taken from the words that are `chosen`.
    pub fn poison(&mut self, inst: &Instruction, lane_accesses: &[LaneAccess<'_>], chosen: impl Fn(Reach) -> bool) {
        for (lane_access, word) in lane_accesses.iter().flat_map(lanes_and_words) {
            let ends = [4 * word, (4 * word + 4).min(lane_access.bytes.into()) - 1];
            let is_chosen =
                ends.iter().any(|end| chosen(LaneAccess { offset: lane_access.offset + end, ..lane_access }.reach()));
            let index = usize::from(lane_access.part) * words(&lane_access).len() + word;
            if let Some(&cell) = inst.flow.outputs.get(index).filter(|_| is_chosen) {
                self.regs.set(cell, lane_access.lane.into(), u32::MAX);
            }
        }
    }

    fn transpose(&mut self, cells: &[Cell], width: u8, exec: u64) {
        if self.regs.are_known(cells, exec) {
            return;
        }
        let origin =
            cells.iter().find(|&&cell| self.regs.undefined(cell, exec) != 0).and_then(|&cell| self.regs.origin(cell));
        let unknown = |lane, index: usize| self.regs.unknown(cells[index], lane);
        let columns: Vec<_> = active(exec).map(|lane| (lane, column(cells.len(), width, lane, unknown))).collect();
        for (index, &cell) in cells.iter().enumerate() {
            columns.iter().for_each(|&(lane, column)| self.regs.set(cell, lane, column[index]));
            self.regs.set_origin(cell, origin);
        }
    }

    fn store<'a>(
        &mut self,
        dispatch: &Dispatch<'_>,
        inst: &Instruction,
        access: Access,
        exec: u64,
        lane_accesses: &[LaneAccess<'a>],
        to: &mut Memories<'_, 'a>,
    ) -> Verdict {
        if self.regs.are_known(&inst.flow.data, exec) {
            lane_accesses.iter().for_each(|lane_access| to.define(lane_access));
            return Ok(());
        }
        let data = [1, 2].map(|slot| inst.source(slot).reg().map(|reg| Cell::of(&dispatch.setup, reg)));
        let shift = if matches!(access, Access::StoreHigh(_)) { 16 } else { 0 };
        let mut leak = None;
        for lane_access in lane_accesses {
            let Some(first) = data[usize::from(lane_access.part)] else { continue };
            // Lanes that follow one another store a whole element each.
            let is_whole = lane_access.lanes > 1;
            for lane in lane_access.each_lane() {
                let mut unknown = [0; 4];
                for word in words(&lane) {
                    unknown[word] =
                        self.regs.unknown(first.plus(word), lane.lane.into()) >> shift & extent(&lane, word);
                }
                let bytes = unknown.map(u32::to_le_bytes);
                let bytes = &bytes.as_flattened()[..lane.bytes.into()];
                if let (Space::Global(region), Some(word)) = (lane.space, unknown.iter().position(|&bits| bits != 0)) {
                    if !self.is_strict && could_be_padding(bytes, is_whole) {
                        let known = (lane.offset..).zip(bytes).filter(|(_, unknown)| **unknown == 0);
                        known.for_each(|(at, _)| to.unwritten(region).remove(at..at + 1));
                        continue;
                    }
                    leak.get_or_insert((lane, first.plus(word)));
                }
                words(&lane).for_each(|word| to.write(&lane, word, unknown[word]));
            }
        }
        leak.map_or(Ok(()), |(lane_access, cell)| Err(self.leak(dispatch, &lane_access, cell)))
    }

    fn leak(&self, dispatch: &Dispatch<'_>, lane_access: &LaneAccess<'_>, cell: Cell) -> Box<Violation> {
        let what = format!("what is stored at {}", dispatch.describe(lane_access.reach()));
        finding(dispatch, &what, Some(lane_access.lane.into()), self.regs.origin(cell))
    }

    /// Compilers update a byte with an atomic on its whole word, so a word that is known in part counts as known.
    fn update<'a>(
        &mut self,
        dispatch: &Dispatch<'_>,
        inst: &Instruction,
        op: AtomicOp,
        exec: u64,
        lane_accesses: &[LaneAccess<'a>],
        memory: &mut Memories<'_, 'a>,
    ) -> Verdict {
        let data = &inst.flow.data;
        let (mut verdict, mut unknown_results) = (Ok(()), Vec::<&LaneAccess<'_>>::new());
        for lane_access in lane_accesses {
            let lane = usize::from(lane_access.lane);
            let is_strict = self.is_strict;
            let is_unknown = |bits: u32| bits == u32::MAX || is_strict && bits != 0;
            let operand = data.iter().copied().find(|&cell| is_unknown(self.regs.unknown(cell, lane)));
            let mut old = words(lane_access).map(|word| is_unknown(memory.read(lane_access, word)));
            let unwritten = if is_strict { old.any(|it| it) } else { old.all(|it| it) };
            let stays_unknown = unwritten && op != AtomicOp::Swap;
            let unknown = if operand.is_some() || stays_unknown { u32::MAX } else { 0 };
            words(lane_access).for_each(|word| memory.write(lane_access, word, unknown));
            if op == AtomicOp::CmpSwap && operand.is_none() {
                data.iter().for_each(|&cell| self.regs.define(cell, 1 << lane));
            }
            unknown_results.extend(unwritten.then_some(lane_access));
            if unknown != 0 && verdict.is_ok() && matches!(lane_access.space, Space::Global(_)) {
                verdict = Err(operand.map_or_else(
                    || {
                        let at = dispatch.describe(lane_access.reach());
                        Violation::new(Kind::Uninit, format!("an atomic updates {at}, which nothing has written"))
                            .about(lane_access.reach())
                            .in_lane(lane as u32)
                    },
                    |cell| self.leak(dispatch, lane_access, cell),
                ));
            }
        }
        for &cell in &inst.flow.outputs {
            self.regs.define(cell, exec);
            for lane_access in unknown_results.iter().rev() {
                self.regs.set(cell, lane_access.lane.into(), u32::MAX);
                self.regs.set_origin(
                    cell,
                    Some(Origin { load: inst.id, lane: lane_access.lane, reach: lane_access.reach() }),
                );
            }
        }
        verdict
    }
}
