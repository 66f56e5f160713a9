//! The second half of a memory access: moving data between registers and the bytes that were located.

use std::sync::atomic::Ordering::{AcqRel, SeqCst};
use std::sync::atomic::{AtomicU32, AtomicU64, fence};

use wavejit_isa::Data;

use super::lanes::active;
use super::locate::{Located, Pattern};
use super::{Env, Flow, Handler, LANES, Op, Registers, Row, Simd, Wave};
use crate::fault::Use;

/// One lane's data as memory holds it. Any bits are a valid value.
trait Element: Copy + Default + 'static {
    const WORDS: usize;

    fn word(self, index: usize) -> u32;
    fn gather(word: impl Fn(usize) -> u32) -> Self;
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

impl<const N: usize> Element for [u32; N]
where
    [u32; N]: Default,
{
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
    while lane < LANES {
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
            let read = |pointer: *mut T| unsafe { pointer.read_unaligned() };
            let first = located.pointers[0].cast::<T>();
            match located.pattern {
                Pattern::Uniform => {
                    let element = read(first);
                    for word in 0..T::WORDS {
                        simd.merge(regs.row_mut(op.dst, word), &Row::splat(element.word(word)), located.mask);
                    }
                }
                Pattern::Contiguous => spread(simd, regs, op, u32::MAX, |lane| read(first.wrapping_add(lane))),
                Pattern::Scattered => {
                    let rows = regs.rows_mut(op.dst);
                    for lane in active(located.mask.into()) {
                        let element = read(located.pointers[lane % LANES].cast());
                        for (word, row) in rows[..T::WORDS].iter_mut().enumerate() {
                            row.0[lane % LANES] = element.word(word);
                        }
                    }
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
        |_, wave, op, env| {
            let located = &env.located;
            located.expect(size_of::<T>(), Use::Write);
            let rows = wave.regs.rows(op.srcs[0]);
            let element = |lane: usize| T::gather(|word| rows[word].0[lane % LANES]);
            // The store may be a flag that releases earlier ones. On x86 this is no instruction.
            fence(AcqRel);
            if located.pattern == Pattern::Contiguous {
                let mut elements = [T::default(); LANES];
                for (lane, slot) in elements.iter_mut().enumerate() {
                    *slot = element(lane);
                }
                // SAFETY: all lanes' bytes are writable, and follow one another.
                unsafe { located.pointers[0].cast::<[T; LANES]>().write_unaligned(elements) };
            } else {
                for lane in active(located.mask.into()) {
                    // SAFETY: each active lane's bytes are writable. Only reads are located as uniform.
                    unsafe { located.pointers[lane % LANES].cast::<T>().write_unaligned(element(lane)) };
                }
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
        Data::B64 => load_of::<[u32; 2]>(simd),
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
        Data::B64 => store_of::<[u32; 2]>(simd),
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

/// Updates memory lane by lane with `srcs[0]` and `srcs[1]`, and leaves the old values in `dst`.
#[inline(never)]
pub(crate) fn atomic(wave: &mut Wave, op: &Op, env: &mut Env<'_>, wide: bool, update: Update) -> Flow {
    let (located, regs) = (&env.located, &mut wave.regs);
    located.expect(if wide { 8 } else { 4 }, Use::Atomic);
    for lane in active(located.mask.into()) {
        let [first, second] = [op.srcs[0], op.srcs[1]].map(|slot| {
            u64::from(regs.row(slot, 0).0[lane]) | if wide { u64::from(regs.row(slot, 1).0[lane]) << 32 } else { 0 }
        });
        let pointer = located.pointers[lane];
        let (Ok(old) | Err(old)) = if wide {
            // SAFETY: an atomic is located lane by lane, as writable and aligned.
            let cell = unsafe { AtomicU64::from_ptr(pointer.cast()) };
            cell.fetch_update(SeqCst, SeqCst, |old| Some(update(old, first, second)))
        } else {
            // SAFETY: as above.
            let cell = unsafe { AtomicU32::from_ptr(pointer.cast()) };
            let result = cell.fetch_update(SeqCst, SeqCst, |old| Some(update(old.into(), first, second) as u32));
            result.map(u64::from).map_err(u64::from)
        };
        regs.row_mut(op.dst, 0).0[lane] = old as u32;
        if wide {
            regs.row_mut(op.dst, 1).0[lane] = (old >> 32) as u32;
        }
    }
    env.polls += op.imm as u32;
    Flow::Next
}
