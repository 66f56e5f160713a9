//! Takes whole quarter turns off an angle.

use std::f64::consts::{FRAC_2_PI, FRAC_PI_2};

use wavejit_builder::Val;

use super::coefficients::{HALF_PI, PI, TWO_OVER_PI};
use super::pair::Pair;
use super::real::{Real, times};

/// `quarters π/2 + rest`, where `rest` is at most about `π/4`. Only the low two bits of `quarters` count.
#[derive(Clone, Copy)]
pub struct Angle<'k, T> {
    pub quarters: Val<'k, u32>,
    pub rest: Val<'k, T>,
}

impl<'k, T: Real> Angle<'k, T> {
    /// Of `size`, which is not negative.
    pub fn in_radians(size: Val<'k, T>) -> Self {
        let (k, whole) = (size.builder(), (size * FRAC_2_PI).round_ties_even());
        let rest = HALF_PI.parts::<T>().into_iter().fold(size, |rest, part| whole.mul_add(-part, rest));
        let (quarters, rest) = (k.var(whole.cast::<u32>()), k.var(rest));
        k.when(size.ge(2f64.powi(T::pick(15, 30))) & size.lt(f64::INFINITY), || {
            let angle = Self::huge(size);
            quarters.set(angle.quarters);
            rest.set(angle.rest);
        });
        Self { quarters: quarters.get(), rest: rest.get() }
    }

    /// Of `size` times π.
    pub fn in_half_turns(size: Val<'k, T>) -> Self {
        let within_turn = (size * 0.5).floor().mul_add(-2.0, size);
        let whole = (within_turn + within_turn).round_ties_even();
        Self { quarters: whole.cast(), rest: times(whole.mul_add(-0.5, within_turn), PI) }
    }

    /// Payne and Hanek's method: of the bits of `2/π`, those that give whole turns are skipped, and a window of the
    /// next ones is multiplied by the significand in fixed point, with two bits before the point.
    fn huge(size: Val<'k, T>) -> Self {
        let (k, words) = (size.builder(), T::pick(3, 6));
        let (bits, fraction_bits) = (size.reinterpret::<T::Bits>().cast::<u64>(), T::DIGITS as u32 - 1);
        let significand = bits & ((1 << fraction_bits) - 1) | 1 << fraction_bits;
        let skipped = (bits >> fraction_bits).cast::<u32>() - (T::pick(127, 1023) + fraction_bits + 2 - 64);

        let (table, first) = (k.table(&TWO_OVER_PI[..T::pick(10, 40)]), skipped >> 5);
        let loaded: Vec<_> = (0..=words).rev().map(|index| table.load(first + index)).collect();
        let shifted = |pair: &[Val<'k, u32>]| k.call("llvm.fshl.i32", &[pair[1], pair[0], skipped].map(Into::into));
        let window: Vec<Val<'k, u32>> = loaded.windows(2).map(shifted).collect();

        // Lowest word first, as is the window.
        let mut product = vec![k.constant::<u32>(0); window.len()];
        for (place, digit) in [significand, significand >> 32][..T::pick(1, 2)].iter().enumerate() {
            let (digit, mut carry) = (digit.cast::<u32>().cast::<u64>(), k.constant::<u64>(0));
            for (sum, word) in product[place..].iter_mut().zip(&window) {
                let wide = word.cast::<u64>() * digit + sum.cast::<u64>() + carry;
                (*sum, carry) = (wide.cast(), wide >> 32);
            }
        }

        let top = product[product.len() - 1];
        let head = ((top << 2).cast::<i32>() >> 2).cast::<f64>() * 2f64.powi(-30);
        let tail = product.iter().rev().zip(0..T::pick(2, 5)).skip(1);
        let tail = tail.map(|(word, place)| word.cast::<f64>() * 2f64.powi(-30 - 32 * place));
        let rest = match T::IS_DOUBLE {
            true => {
                (tail.fold(Pair::of(head), |sum, part| sum + Pair::of(part)) * Pair::constant(k, HALF_PI)).rounded()
            }
            false => tail.fold(head, |sum, part| sum + part) * FRAC_PI_2,
        };
        Self { quarters: (top + (1 << 29)) >> 30, rest: rest.cast() }
    }
}
