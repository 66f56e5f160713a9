//! Makes handlers out of functions of one lane, or of scalars.
//!
//! A function's parameter types say how its operands are read, and its result type what is written. A `bool` is a
//! lane's bit of a mask in a vector operation, and `scc` in a scalar one.

use super::{Flow, Handler, LANES, Op, Registers, Row, Simd, Slot};

/// What a register, or a pair of them, holds.
pub(crate) trait Value: Copy {
    const WIDE: bool = false;

    fn from_words(low: u32, high: u32) -> Self;
    fn to_words(self) -> (u32, u32);
}

macro_rules! values {
    ($($ty:ty, wide = $wide:literal, |$low:ident, $high:pat_param| $from:expr, |$this:ident| $to:expr;)*) => {$(
        impl Value for $ty {
            const WIDE: bool = $wide;

            #[inline(always)]
            fn from_words($low: u32, $high: u32) -> Self {
                $from
            }

            #[inline(always)]
            fn to_words(self) -> (u32, u32) {
                let $this = self;
                $to
            }
        }
    )*};
}

values! {
    u16, wide = false, |low, _| low as u16, |x| (x as u32, 0);
    i16, wide = false, |low, _| low as i16, |x| (x as u16 as u32, 0);
    u32, wide = false, |low, _| low, |x| (x, 0);
    i32, wide = false, |low, _| low as i32, |x| (x as u32, 0);
    f32, wide = false, |low, _| f32::from_bits(low), |x| (x.to_bits(), 0);
    u64, wide = true, |low, high| low as u64 | (high as u64) << 32, |x| (x as u32, (x >> 32) as u32);
    i64, wide = true, |low, high| u64::from_words(low, high) as i64, |x| (x as u64).to_words();
    f64, wide = true, |low, high| f64::from_bits(u64::from_words(low, high)), |x| x.to_bits().to_words();
    [u8; 4], wide = false, |low, _| low.to_le_bytes(), |x| (u32::from_le_bytes(x), 0);
}

/// Two 16-bit values, the low one first.
impl<T: Value> Value for [T; 2] {
    #[inline(always)]
    fn from_words(low: u32, _: u32) -> Self {
        [T::from_words(low & 0xffff, 0), T::from_words(low >> 16, 0)]
    }

    #[inline(always)]
    fn to_words(self) -> (u32, u32) {
        (self[0].to_words().0 & 0xffff | self[1].to_words().0 << 16, 0)
    }
}

/// The operation's immediate.
#[derive(Clone, Copy)]
pub(crate) struct Imm(pub u32);

/// The lane's number in its row.
#[derive(Clone, Copy)]
pub(crate) struct Lane(pub u32);

/// A source that is the same in all lanes, so that the host can shift by it, or decode it once.
#[derive(Clone, Copy)]
pub(crate) struct Uniform(pub u32);

/// A parameter of a function.
pub(crate) trait Input {
    fn of_lane(regs: &Registers, op: &Op, position: usize, lane: usize) -> Self;
    fn of_scalar(regs: &Registers, op: &Op, position: usize) -> Self;
}

impl<T: Value> Input for T {
    #[inline(always)]
    fn of_lane(regs: &Registers, op: &Op, position: usize, lane: usize) -> T {
        let slot = op.srcs[position];
        T::from_words(regs.row(slot, 0).0[lane], if T::WIDE { regs.row(slot, 1).0[lane] } else { 0 })
    }

    #[inline(always)]
    fn of_scalar(regs: &Registers, op: &Op, position: usize) -> T {
        let slot = op.scalars[position];
        T::from_words(regs.get(slot), if T::WIDE { regs.get(slot.plus(1)) } else { 0 })
    }
}

impl Input for bool {
    #[inline(always)]
    fn of_lane(regs: &Registers, op: &Op, _: usize, lane: usize) -> bool {
        regs.get(op.scalars[0]) & 1 << lane != 0
    }

    #[inline(always)]
    fn of_scalar(regs: &Registers, _: &Op, _: usize) -> bool {
        regs.get(Slot::SCC) != 0
    }
}

impl Input for Imm {
    #[inline(always)]
    fn of_lane(_: &Registers, op: &Op, _: usize, _: usize) -> Imm {
        Imm(op.imm as u32)
    }

    #[inline(always)]
    fn of_scalar(_: &Registers, op: &Op, _: usize) -> Imm {
        Imm(op.imm as u32)
    }
}

impl Input for Uniform {
    #[inline(always)]
    fn of_lane(regs: &Registers, op: &Op, position: usize, _: usize) -> Uniform {
        Uniform(u32::of_lane(regs, op, position, 0))
    }

    fn of_scalar(regs: &Registers, op: &Op, position: usize) -> Uniform {
        Uniform(u32::of_scalar(regs, op, position))
    }
}

impl Input for Lane {
    #[inline(always)]
    fn of_lane(_: &Registers, _: &Op, _: usize, lane: usize) -> Lane {
        Lane(lane as u32)
    }

    fn of_scalar(_: &Registers, _: &Op, _: usize) -> Lane {
        Lane(0)
    }
}

/// The result of a function: a value, a flag, or both.
pub(crate) trait Output {
    const WORDS: usize;
    const FLAG: bool;

    fn parts(self) -> ((u32, u32), bool);
}

impl<T: Value> Output for T {
    const WORDS: usize = 1 + T::WIDE as usize;
    const FLAG: bool = false;

    #[inline(always)]
    fn parts(self) -> ((u32, u32), bool) {
        (self.to_words(), false)
    }
}

impl<T: Value> Output for (T, bool) {
    const WORDS: usize = T::WORDS;
    const FLAG: bool = true;

    #[inline(always)]
    fn parts(self) -> ((u32, u32), bool) {
        (self.0.to_words(), self.1)
    }
}

impl Output for bool {
    const WORDS: usize = 0;
    const FLAG: bool = true;

    #[inline(always)]
    fn parts(self) -> ((u32, u32), bool) {
        ((0, 0), self)
    }
}

/// A function of one to four inputs, which captures nothing.
pub(crate) trait Function<Inputs>: Copy + 'static {
    type Output: Output;

    fn of_lane(self, regs: &Registers, op: &Op, lane: usize) -> Self::Output;
    fn of_scalars(self, regs: &Registers, op: &Op) -> Self::Output;
}

macro_rules! functions {
    ($(($($input:ident $position:literal),*))*) => {$(
        impl<F, R: Output, $($input: Input),*> Function<($($input,)*)> for F
        where
            F: Fn($($input),*) -> R + Copy + 'static,
        {
            type Output = R;

            #[inline(always)]
            fn of_lane(self, regs: &Registers, op: &Op, lane: usize) -> R {
                self($($input::of_lane(regs, op, $position, lane)),*)
            }

            #[inline(always)]
            fn of_scalars(self, regs: &Registers, op: &Op) -> R {
                self($($input::of_scalar(regs, op, $position)),*)
            }
        }
    )*};
}

functions!((A 0) (A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3));

/// Computes all lanes at once. `function` must not branch, and must be safe on inactive lanes' garbage.
///
/// A lone flag is inverted where the immediate has bits set, which halves the number of compares.
pub(crate) fn fast<I, F: Function<I>>(simd: Simd, function: F) -> Handler {
    Handler::vectorised(
        simd,
        #[inline(always)]
        move |simd, wave, op, _| {
            all_lanes(simd, &mut wave.regs, op, function);
            Flow::Next
        },
    )
}

/// The same, by `shortcut` where all lanes are `usual`. It must agree with `function` on those.
pub(crate) fn mostly<I, F: Function<I>>(
    simd: Simd,
    usual: impl Function<I, Output = bool>,
    shortcut: impl Function<I, Output = F::Output>,
    function: F,
) -> Handler {
    Handler::vectorised(
        simd,
        #[inline(always)]
        move |simd, wave, op, _| {
            let regs = &mut wave.regs;
            match simd.any(
                #[inline(always)]
                |lane| !usual.of_lane(regs, op, lane),
            ) {
                false => all_lanes(simd, regs, op, shortcut),
                true => all_lanes(simd, regs, op, function),
            }
            Flow::Next
        },
    )
}

#[inline(always)]
fn all_lanes<I, F: Function<I>>(simd: Simd, regs: &mut Registers, op: &Op, function: F) {
    let (mut low, mut high, mut flags, mut lane) = (Row::splat(0), Row::splat(0), Row::splat(0), 0);
    while lane < LANES {
        let (words, flag) = function.of_lane(regs, op, lane).parts();
        (low.0[lane], high.0[lane], flags.0[lane]) = (words.0, words.1, (flag as u32).wrapping_neg());
        lane += 1;
    }
    let mask = regs.get(op.mask);
    if F::Output::WORDS > 0 {
        simd.merge(regs.row_mut(op.dst, 0), &low, mask);
    }
    if F::Output::WORDS > 1 {
        simd.merge(regs.row_mut(op.dst, 1), &high, mask);
    }
    if F::Output::FLAG {
        let inverted = if F::Output::WORDS == 0 { op.imm as u32 } else { 0 };
        regs.set(op.result, (simd.signs(&flags) ^ inverted) & mask);
    }
}

/// Computes the active lanes one by one: slower than [`fast`], but it costs the build almost nothing.
pub(crate) fn plain<I, F: Function<I>>(function: F) -> Handler {
    Handler::portable(move |_, wave, op, _| {
        let of_lane = |regs: &Registers, op: &Op, lane: usize| function.of_lane(regs, op, lane % LANES).parts();
        each_lane(&mut wave.regs, op, (F::Output::WORDS, F::Output::FLAG), &of_lane);
        Flow::Next
    })
}

type LaneFunction<'a> = &'a dyn Fn(&Registers, &Op, usize) -> ((u32, u32), bool);

#[inline(never)]
fn each_lane(regs: &mut Registers, op: &Op, (words, has_flag): (usize, bool), function: LaneFunction<'_>) {
    let mut flags = 0;
    for lane in active(regs.get(op.mask).into()) {
        let ((low, high), flag) = function(regs, op, lane);
        for (word, &value) in [low, high][..words].iter().enumerate() {
            regs.row_mut(op.dst, word).0[lane] = value;
        }
        flags |= u32::from(flag) << lane;
    }
    if has_flag {
        regs.set(op.result, flags);
    }
}

pub(crate) fn scalar<I, F: Function<I>>(function: F) -> Handler {
    Handler::portable(move |_, wave, op, _| {
        let ((low, high), flag) = function.of_scalars(&wave.regs, op).parts();
        if F::Output::WORDS > 0 {
            wave.regs.set(op.result, low);
        }
        if F::Output::WORDS > 1 {
            wave.regs.set(op.result.plus(1), high);
        }
        if F::Output::FLAG {
            wave.regs.set(Slot::SCC, flag as u32);
        }
        Flow::Next
    })
}

/// The lanes whose bits are set, in rising order.
#[inline(always)]
pub(crate) fn active(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then_some(mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lane
    })
}
