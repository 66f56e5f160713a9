//! Takes shadows between registers and memory.

use std::sync::MutexGuard;

use wavejit_isa::{Access, AtomicOp};

use super::registers::{Cell, Origin};
use super::rules::Value;
use super::{Shadows, finding};
use crate::check::findings::{Breach, Verdict};
use crate::check::instruction::Instruction;
use crate::dispatch::Dispatch;
use crate::engine::lanes::active;
use crate::engine::locate::{Space, Touch};
use crate::lock;
use crate::memory::{Region, Unwritten};
use crate::report::Kind;

/// The unknown bits of a memory. All beyond the end are unknown, so a large stack costs only what is used of it.
pub(in crate::check) struct UnknownBytes(Vec<u8>);

impl UnknownBytes {
    pub fn new(len: usize) -> Self {
        Self(vec![u8::MAX; len])
    }

    #[inline]
    fn at(&mut self, offset: usize) -> &mut [u8; 4] {
        if self.0.len() < offset + 4 {
            self.0.resize(offset + 4, u8::MAX);
        }
        self.0[offset..].first_chunk_mut().expect("it was made long enough")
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
fn extent(touch: &Touch<'_>, word: usize) -> u32 {
    u32::MAX >> (8 * (4 * word + 4).saturating_sub(touch.bytes.into()))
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
    #[inline]
    fn is_surely_known(&mut self, touch: &Touch<'a>) -> bool {
        match touch.space {
            Space::Lds => self.lds.0[touch.range()].iter().fold(0, |unknown, byte| unknown | byte) == 0,
            Space::Scratch => false,
            Space::Global(region) => self.unwritten(region).is_empty(),
        }
    }

    #[inline]
    fn define(&mut self, touch: &Touch<'a>) {
        match touch.space {
            Space::Lds => self.lds.0[touch.range()].fill(0),
            Space::Scratch => words(touch).for_each(|word| self.write(touch, word, 0)),
            Space::Global(region) => self.unwritten(region).remove(touch.range()),
        }
    }

    fn read(&mut self, touch: &Touch<'a>, word: usize) -> u32 {
        let offset = touch.offset + 4 * word;
        let bytes = match touch.space {
            Space::Lds => *self.lds.at(offset),
            Space::Scratch => {
                [0, 1, 2, 3].map(|byte| self.scratch.at(in_scratch(offset + byte, touch.lane))[(offset + byte) % 4])
            }
            Space::Global(region) => match self.unwritten(region) {
                unwritten if unwritten.is_empty() => [0; 4],
                unwritten => [0, 1, 2, 3].map(|byte| if unwritten.contains(offset + byte) { u8::MAX } else { 0 }),
            },
        };
        u32::from_le_bytes(bytes) & extent(touch, word)
    }

    /// Global memory counts as written whatever is written to it.
    fn write(&mut self, touch: &Touch<'a>, word: usize, unknown: u32) {
        let (offset, extent) = (touch.offset + 4 * word, extent(touch, word));
        let len = extent.count_ones() as usize / 8;
        match touch.space {
            Space::Lds => {
                let bytes = self.lds.at(offset);
                *bytes = (u32::from_le_bytes(*bytes) & !extent | unknown & extent).to_le_bytes();
            }
            Space::Scratch => {
                for (at, byte) in (offset..offset + len).zip(unknown.to_le_bytes()) {
                    self.scratch.at(in_scratch(at, touch.lane))[at % 4] = byte;
                }
            }
            Space::Global(region) => self.unwritten(region).remove(offset..offset + len),
        }
    }
}

fn words(touch: &Touch<'_>) -> std::ops::Range<usize> {
    0..usize::from(touch.bytes).div_ceil(4)
}

fn lanes_and_words<'a>(touch: &Touch<'a>) -> impl Iterator<Item = (Touch<'a>, usize)> {
    touch.each_lane().flat_map(|touch| words(&touch).map(move |word| (touch, word)))
}

impl Shadows {
    /// `exec` is as it was before the instruction.
    pub fn transfer(
        &mut self,
        dispatch: &Dispatch<'_>,
        inst: &Instruction,
        exec: u64,
        touches: &[Touch<'_>],
        lds: &mut UnknownBytes,
    ) -> Verdict {
        let mut scratch = std::mem::replace(&mut self.scratch, UnknownBytes(Vec::new()));
        let memories = &mut Memories { lds, scratch: &mut scratch, global: None };
        let verdict = match inst.op().info().access {
            Some(Access::Atomic(op, _)) => self.update(dispatch, inst, op, exec, touches, memories),
            Some(access) if inst.has_result() => {
                self.load(inst, access, exec, touches, memories);
                Ok(())
            }
            Some(access) => self.store(dispatch, inst, access, exec, touches, memories),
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
        touches: &[Touch<'a>],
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
        for touch in touches {
            if from.is_surely_known(touch) {
                continue;
            }
            for (touch, word) in lanes_and_words(touch) {
                let unknown = Value { bits: 0, unknown: from.read(&touch, word).into() };
                let index = usize::from(touch.part) * words(&touch).len() + word;
                let Some(&cell) = cells.get(index).filter(|_| unknown.unknown != 0) else { continue };
                let extended = unknown.field(0, 8 * data.bytes().min(4), data.is_signed()).unknown as u32;
                let placed = if kept == 0xffff { extended << 16 } else { extended & !kept };
                self.regs.set(cell, touch.lane.into(), self.regs.unknown(cell, touch.lane.into()) | placed);
                if traced >> index & 1 == 0 {
                    self.regs.set_origin(cell, Some(Origin { load: inst.id, lane: touch.lane, reach: touch.reach() }));
                    traced |= 1 << index;
                }
            }
        }
    }

    fn store<'a>(
        &mut self,
        dispatch: &Dispatch<'_>,
        inst: &Instruction,
        access: Access,
        exec: u64,
        touches: &[Touch<'a>],
        to: &mut Memories<'_, 'a>,
    ) -> Verdict {
        if self.regs.are_known(&inst.flow.data, exec) {
            touches.iter().for_each(|touch| to.define(touch));
            return Ok(());
        }
        let data = [1, 2].map(|slot| inst.source(slot).reg().map(|reg| Cell::of(&dispatch.setup, reg)));
        let shift = if matches!(access, Access::StoreHigh(_)) { 16 } else { 0 };
        let mut leak = None;
        for touch in touches {
            let Some(first) = data[usize::from(touch.part)] else { continue };
            for (touch, word) in lanes_and_words(touch) {
                let unknown = self.regs.unknown(first.plus(word), touch.lane.into()) >> shift & extent(&touch, word);
                to.write(&touch, word, unknown);
                if unknown != 0 && matches!(touch.space, Space::Global(_)) {
                    leak.get_or_insert((touch, first.plus(word)));
                }
            }
        }
        leak.map_or(Ok(()), |(touch, cell)| Err(self.leak(dispatch, &touch, cell)))
    }

    fn leak(&self, dispatch: &Dispatch<'_>, touch: &Touch<'_>, cell: Cell) -> Box<Breach> {
        let what = format!("what is stored at {}", dispatch.describe(touch.reach()));
        finding(dispatch, &what, Some(touch.lane.into()), self.regs.origin(cell))
    }

    /// Compilers update a byte with an atomic on its whole word, so a word that is known in part counts as known.
    fn update<'a>(
        &mut self,
        dispatch: &Dispatch<'_>,
        inst: &Instruction,
        op: AtomicOp,
        exec: u64,
        touches: &[Touch<'a>],
        memory: &mut Memories<'_, 'a>,
    ) -> Verdict {
        let data = &inst.flow.data;
        let (mut verdict, mut unknown_results) = (Ok(()), Vec::<&Touch<'_>>::new());
        for touch in touches {
            let lane = usize::from(touch.lane);
            let operand = data.iter().copied().find(|&cell| self.regs.unknown(cell, lane) == u32::MAX);
            let unwritten = words(touch).all(|word| memory.read(touch, word) == u32::MAX);
            let stays_unknown = unwritten && op != AtomicOp::Swap;
            let unknown = if operand.is_some() || stays_unknown { u32::MAX } else { 0 };
            words(touch).for_each(|word| memory.write(touch, word, unknown));
            if op == AtomicOp::CmpSwap && operand.is_none() {
                data.iter().for_each(|&cell| self.regs.define(cell, 1 << lane));
            }
            unknown_results.extend(unwritten.then_some(touch));
            if unknown != 0 && verdict.is_ok() && matches!(touch.space, Space::Global(_)) {
                verdict = Err(operand.map_or_else(
                    || {
                        let at = dispatch.describe(touch.reach());
                        Breach::new(Kind::Uninit, format!("an atomic updates {at}, which nothing has written"))
                            .in_lane(lane as u32)
                    },
                    |cell| self.leak(dispatch, touch, cell),
                ));
            }
        }
        for &cell in &inst.flow.outputs {
            self.regs.define(cell, exec);
            for touch in unknown_results.iter().rev() {
                self.regs.set(cell, touch.lane.into(), u32::MAX);
                self.regs.set_origin(cell, Some(Origin { load: inst.id, lane: touch.lane, reach: touch.reach() }));
            }
        }
        verdict
    }
}
