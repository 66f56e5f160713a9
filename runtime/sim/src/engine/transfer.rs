//! The second half of a memory access: moving data between registers and the bytes that were located.

use std::sync::atomic::Ordering::{AcqRel, SeqCst};
use std::sync::atomic::{AtomicU32, AtomicU64, fence};

use wavejit_isa::Data;

use super::lanes::{Value, active};
use super::locate::{Located, Pattern};
use super::simd::settle;
use super::{Env, Flow, Handler, LANES, Op, Registers, Row, Simd, Wave};
use crate::fault::Use;

/// One lane's data as memory holds it. Any bits are a valid value.
trait Element: Copy + 'static {
    const WORDS: usize;

    fn word(self, index: usize) -> u32;
    fn gather(word: impl Fn(usize) -> u32) -> Self;

    /// # Safety
    /// The bytes at `pointer` must be readable.
    #[inline(always)]
    unsafe fn read(pointer: *mut Self) -> Self {
        // SAFETY: the caller's promise.
        unsafe { pointer.read_unaligned() }
    }

    /// # Safety
    /// The bytes at `pointer` must be writable.
    #[inline(always)]
    unsafe fn write(self, pointer: *mut Self) {
        // SAFETY: the caller's promise.
        unsafe { pointer.write_unaligned(self) }
    }
}

/// It may be an atomic, so another thread must never see its halves apart.
impl Element for u64 {
    const WORDS: usize = 2;

    #[inline(always)]
    fn word(self, index: usize) -> u32 {
        (self >> (32 * index)) as u32
    }

    #[inline(always)]
    fn gather(word: impl Fn(usize) -> u32) -> Self {
        u64::from_words(word(0), word(1))
    }

    #[inline(always)]
    unsafe fn read(pointer: *mut Self) -> Self {
        // SAFETY: the caller's promise, and the test of alignment.
        unsafe { if pointer.is_aligned() { pointer.read_volatile() } else { pointer.read_unaligned() } }
    }

    #[inline(always)]
    unsafe fn write(self, pointer: *mut Self) {
        // SAFETY: the caller's promise, and the test of alignment.
        unsafe { if pointer.is_aligned() { pointer.write_volatile(self) } else { pointer.write_unaligned(self) } }
    }
}

macro_rules! narrow_elements {
    ($($ty:ty)*) => {$(
        impl Element for $ty {
            const WORDS: usize = 1;

            #[inline(always)]
            fn word(self, _: usize) -> u32 {
                self as u32
            }

            #[inline(always)]
            fn gather(word: impl Fn(usize) -> u32) -> Self {
                word(0) as $ty
            }
        }
    )*};
}

narrow_elements!(u8 i8 u16 i16);

impl<const N: usize> Element for [u32; N] {
    const WORDS: usize = N;

    #[inline(always)]
    fn word(self, index: usize) -> u32 {
        self[index]
    }

    #[inline(always)]
    fn gather(word: impl Fn(usize) -> u32) -> Self {
        let (mut words, mut index) = ([0; N], 0);
        while index < N {
            words[index] = word(index);
            index += 1;
        }
        words
    }
}

/// Room for every lane's element.
#[derive(Default)]
pub(super) struct Staging([Row; 4]);

impl Staging {
    #[inline(always)]
    fn as_elements<T: Element>(&mut self) -> &mut [T; LANES] {
        const { assert!(size_of::<[T; LANES]>() <= size_of::<Staging>() && align_of::<T>() <= align_of::<Staging>()) };
        // SAFETY: they fit, and any bits are a valid value of both types.
        unsafe { &mut *self.0.as_mut_ptr().cast() }
    }
}

impl Located {
    /// What makes the accesses below sound, whatever operation came before.
    #[inline(always)]
    fn expect(&self, bytes: usize, usage: Use) {
        assert!(usize::from(self.bytes) == bytes && self.usage == usage);
    }
}

#[inline(always)]
fn spread<T: Element>(simd: Simd, regs: &mut Registers, op: &Op, mask: u32, element: impl Fn(usize) -> T) {
    let (mut rows, mut lane) = ([Row::splat(0); 4], 0);
    if T::WORDS == 4 {
        rows = simd.rows_of(
            #[inline(always)]
            |lane| {
                let element = element(lane);
                Element::gather(|word| element.word(word))
            },
        );
    }
    while T::WORDS < 4 && lane < LANES {
        let (element, mut word) = (element(lane), 0);
        while word < T::WORDS {
            rows[word].0[lane] = element.word(word);
            word += 1;
        }
        lane += 1;
    }
    for (word, row) in rows[..T::WORDS].iter().enumerate() {
        simd.merge(regs.row_mut(op.dst, word), row, mask);
    }
}

fn load_of<T: Element>(simd: Simd) -> Handler {
    Handler::vectorised(
        simd,
        #[inline(always)]
        |simd, wave, op, env| {
            let (located, regs) = (&env.located, &mut wave.regs);
            located.expect(size_of::<T>(), Use::Read);
            // SAFETY: it is only given what `located` says is readable.
            let read = |pointer: *mut T| unsafe { T::read(pointer) };
            let first = located.pointers[0].cast::<T>();
            match located.pattern {
                Pattern::Uniform => {
                    let element = read(first);
                    for word in 0..T::WORDS {
                        simd.merge(regs.row_mut(op.dst, word), &Row::splat(element.word(word)), located.mask);
                    }
                }
                Pattern::Contiguous => spread(simd, regs, op, u32::MAX, |lane| read(first.wrapping_add(lane))),
                Pattern::Indexed if T::WORDS == 4 => spread(
                    simd,
                    regs,
                    op,
                    located.mask,
                    #[inline(always)]
                    |lane| read(first.wrapping_byte_add(located.offsets.0[lane % LANES] as usize)),
                ),
                Pattern::Indexed | Pattern::Scattered => {
                    let elements = env.staging.as_elements::<T>();
                    for (lane, element) in elements.iter_mut().enumerate() {
                        *element = read(located.pointer(lane).cast());
                    }
                    let elements = settle(elements);
                    spread(simd, regs, op, located.mask, |lane| elements[lane]);
                }
            }
            Flow::Next
        },
    )
}

fn store_of<T: Element>(simd: Simd) -> Handler {
    Handler::vectorised(
        simd,
        #[inline(always)]
        |simd, wave, op, env| {
            let located = &env.located;
            located.expect(size_of::<T>(), Use::Write);
            let rows = wave.regs.rows(op.srcs[0]);
            if T::WORDS == 4 {
                simd.elements_of(rows, env.staging.as_elements());
            } else {
                for (lane, element) in env.staging.as_elements().iter_mut().enumerate() {
                    *element = T::gather(|word| rows[word].0[lane]);
                }
            }
            let elements = settle(env.staging.as_elements::<T>());
            // The store may be a flag that releases earlier ones. On x86 this is no instruction.
            fence(AcqRel);
            if located.pattern == Pattern::Contiguous {
                let first = located.pointers[0].cast::<T>();
                for (lane, element) in elements.iter().enumerate() {
                    // SAFETY: all lanes' bytes are writable, and follow one another.
                    unsafe { element.write(first.add(lane)) };
                }
            } else {
                // SAFETY: each active lane's bytes are writable. Only reads are located as uniform.
                let write = |lane: usize, pointer: *mut u8| unsafe { elements[lane % LANES].write(pointer.cast()) };
                if (located.pattern, located.mask) == (Pattern::Indexed, u32::MAX) {
                    let start = located.pointers[0];
                    for (lane, &offset) in located.offsets.0.iter().enumerate() {
                        write(lane, start.wrapping_add(offset as usize));
                    }
                } else {
                    active(located.mask.into()).for_each(|lane| write(lane, located.pointer(lane)));
                }
                env.located.complete_stores();
            }
            Flow::Next
        },
    )
}

/// Loads into `dst`.
pub(crate) fn load(data: Data, simd: Simd) -> Option<Handler> {
    Some(match data {
        Data::U8 => load_of::<u8>(simd),
        Data::I8 => load_of::<i8>(simd),
        Data::U16 => load_of::<u16>(simd),
        Data::I16 => load_of::<i16>(simd),
        Data::B32 => load_of::<[u32; 1]>(simd),
        Data::B64 => load_of::<u64>(simd),
        Data::B96 => load_of::<[u32; 3]>(simd),
        Data::B128 => load_of::<[u32; 4]>(simd),
        Data::B256 | Data::B512 => return None,
    })
}

/// Stores `srcs[0]`.
pub(crate) fn store(data: Data, simd: Simd) -> Option<Handler> {
    Some(match data {
        Data::U8 | Data::I8 => store_of::<u8>(simd),
        Data::U16 | Data::I16 => store_of::<u16>(simd),
        Data::B32 => store_of::<[u32; 1]>(simd),
        Data::B64 => store_of::<u64>(simd),
        Data::B96 => store_of::<[u32; 3]>(simd),
        Data::B128 => store_of::<[u32; 4]>(simd),
        Data::B256 | Data::B512 => return None,
    })
}

/// Orders this thread's accesses for the host, around a load that is meant to see another wave's write.
pub(crate) fn poll() -> Handler {
    Handler::portable(|_, _, _, env| {
        fence(SeqCst);
        env.polls += 1;
        Flow::Next
    })
}

/// The value that an atomic leaves, from the old one and two data.
pub(crate) type Update = fn(u64, u64, u64) -> u64;

/// In an atomic's immediate: no other thread can reach its memory.
pub(crate) const UNSHARED: u64 = 2;
/// In an atomic's immediate: it may be waiting for another wave's write.
pub(crate) const POLLS: u64 = 1;

/// Updates memory lane by lane with `srcs[0]` and `srcs[1]`, and leaves the old values in `dst`.
#[inline(never)]
pub(crate) fn atomic(wave: &mut Wave, op: &Op, env: &mut Env<'_>, wide: bool, update: Update) -> Flow {
    let (located, regs) = (&env.located, &mut wave.regs);
    located.expect(if wide { 8 } else { 4 }, Use::Atomic);
    let (mut olds, mut left) = ([0; LANES], located.mask);
    while left != 0 {
        // Neighbours with one address take their turns within one update of the host's.
        let pointer = located.pointer(left.trailing_zeros() as usize);
        let others = active(left.into()).find(|&lane| located.pointer(lane) != pointer);
        let lanes = left & others.map_or(u32::MAX, |lane| (1 << lane) - 1);
        left &= !lanes;
        let in_turn = |found: u64| {
            active(lanes.into()).fold(found, |old, lane| {
                olds[lane] = old;
                let [first, second] = [op.srcs[0], op.srcs[1]]
                    .map(|slot| u64::from_words(regs.row(slot, 0).0[lane], regs.row(slot, 1).0[lane]));
                update(old, first, second)
            })
        };
        // SAFETY: an atomic is located lane by lane, writable and aligned.
        unsafe { update_cell(pointer, wide, op.imm & UNSHARED != 0, in_turn) };
    }
    for word in 0..=usize::from(wide) {
        let row = regs.row_mut(op.dst, word);
        active(located.mask.into()).for_each(|lane| row.0[lane] = (olds[lane] >> (32 * word)) as u32);
    }
    env.polls += (op.imm & POLLS) as u32;
    Flow::Next
}

/// # Safety
/// `pointer` must be writable and aligned, for eight bytes if `wide` and otherwise for four.
#[inline(always)]
unsafe fn update_cell(pointer: *mut u8, wide: bool, unshared: bool, mut update: impl FnMut(u64) -> u64) {
    let (long, short) = (pointer.cast::<u64>(), pointer.cast::<u32>());
    // SAFETY: the caller's promise.
    unsafe {
        match (wide, unshared) {
            (true, true) => *long = update(*long),
            (false, true) => *short = update((*short).into()) as u32,
            (true, false) => _ = AtomicU64::from_ptr(long).update(SeqCst, SeqCst, update),
            (false, false) => _ = AtomicU32::from_ptr(short).update(SeqCst, SeqCst, |old| update(old.into()) as u32),
        }
    }
}
