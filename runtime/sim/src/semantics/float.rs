//! Vector arithmetic on floats, rounding to nearest.

use wavejit_isa::Opcode::{self, *};
use wavejit_isa::OperandType;

use super::half::{self, Bfloat, Half};
use super::real::{self, double, rsq, single};
use crate::engine::lanes::{Imm, fast, mostly, plain};
use crate::engine::{Handler, Simd};

/// Multiplication as old graphics had it: zero times anything is zero.
fn legacy_mul(a: f32, b: f32) -> f32 {
    if a == 0.0 || b == 0.0 { 0.0 } else { a * b }
}

/// The unfused multiply-add, which never keeps a denormal.
#[inline(always)]
fn mad(a: f32, b: f32, c: f32, multiply: impl Fn(f32, f32) -> f32) -> f32 {
    single::flush(single::flush(multiply(single::flush(a), single::flush(b))) + single::flush(c))
}

fn flush_half(x: f64) -> f64 {
    if x.abs() < half::MIN_NORMAL { 0f64.copysign(x) } else { x }
}

#[inline(always)]
fn rcp(x: f32) -> f32 {
    single::flush(1.0 / single::flush(x))
}

fn zero_if_infinite(x: f32) -> f32 {
    if x.is_infinite() { 0f32.copysign(x) } else { x }
}

/// The face of a cube that a direction points at, the two coordinates on it, and twice the distance to it.
fn cube(x: f32, y: f32, z: f32) -> [f32; 4] {
    match (z.abs() >= x.abs() && z.abs() >= y.abs(), y.abs() >= x.abs()) {
        (true, _) if z < 0.0 => [5.0, -x, -y, 2.0 * z],
        (true, _) => [4.0, x, -y, 2.0 * z],
        (_, true) if y < 0.0 => [3.0, x, -z, 2.0 * y],
        (_, true) => [2.0, x, z, 2.0 * y],
        _ if x < 0.0 => [1.0, z, -y, 2.0 * x],
        _ => [0.0, -z, -y, 2.0 * x],
    }
}

pub(super) fn arithmetic(op: Opcode, simd: Simd) -> Option<Handler> {
    Some(match op {
        VAddF32 => fast(simd, |a: f32, b: f32| a + b),
        VSubF32 => fast(simd, |a: f32, b: f32| a - b),
        VMulF32 => fast(simd, |a: f32, b: f32| a * b),
        VFmaF32 | VFmacF32 | VFmamkF32 | VFmaakF32 => fast(simd, f32::mul_add),
        VMadF32 | VMacF32 | VMadmkF32 | VMadakF32 => fast(
            simd,
            #[inline(always)]
            |a: f32, b: f32, c: f32| mad(a, b, c, |a, b| a * b),
        ),
        VMulDx9ZeroF32 | VMulLegacyF32 => plain(legacy_mul),
        VMadLegacyF32 | VMacLegacyF32 => plain(|a: f32, b: f32, c: f32| mad(a, b, c, legacy_mul)),
        VFmaDx9ZeroF32 | VFmacDx9ZeroF32 => {
            plain(|a: f32, b: f32, c: f32| if a == 0.0 || b == 0.0 { 0.0 + c } else { a.mul_add(b, c) })
        }
        // For lighting (RDNA3 ISA, section 16.12).
        VMullitF32 => plain(|a: f32, b: f32, c: f32| if b > f32::MIN && c > 0.0 { legacy_mul(a, b) } else { f32::MIN }),
        VTruncF32 => fast(simd, f32::trunc),
        VCeilF32 => fast(simd, f32::ceil),
        VFloorF32 => fast(simd, f32::floor),
        VRndneF32 => fast(simd, f32::round_ties_even),
        VFractF32 => fast(simd, |a: f32| single::fract(a, 1f32.next_down())),
        VFrexpMantF32 => fast(simd, |a: f32| single::frexp(a).0),
        VFrexpExpI32F32 => fast(simd, |a: f32| single::frexp(a).1),
        VLdexpF32 => mostly(
            simd,
            |_: f32, exponent: i32| (f32::MIN_EXP - 1..f32::MAX_EXP).contains(&exponent),
            |x: f32, exponent: i32| x * single::power_of_two(exponent),
            real::ldexp_single,
        ),
        VRcpF32 | VRcpIflagF32 => fast(simd, rcp),
        VRsqF32 => fast(simd, rsq),
        VSqrtF32 => fast(simd, |a: f32| single::flush(a).sqrt()),
        VExpF32 | VExpLegacyF32 => fast(simd, real::exp2),
        VLogF32 | VLogLegacyF32 => fast(simd, real::log2),
        VSinF32 => plain(|a: f32| real::sin_turns(a.into()) as f32),
        VCosF32 => plain(|a: f32| real::cos_turns(a.into()) as f32),
        VRcpLegacyF32 => plain(|a: f32| zero_if_infinite(rcp(a))),
        VRsqLegacyF32 => plain(|a: f32| zero_if_infinite(rsq(a))),
        VRsqClampF32 => plain(|a: f32| rsq(a).clamp(f32::MIN, f32::MAX)),
        VDivScaleF32 => fast(
            simd,
            #[inline(always)]
            |x: f32, below: f32, above: f32| single::div_scale(x, below, above),
        ),
        VDivFmasF32 => fast(simd, single::div_fmas),
        VDivFixupF32 => fast(simd, single::div_fixup),
        VCubeidF32 => plain(|x: f32, y: f32, z: f32| cube(x, y, z)[0]),
        VCubescF32 => plain(|x: f32, y: f32, z: f32| cube(x, y, z)[1]),
        VCubetcF32 => plain(|x: f32, y: f32, z: f32| cube(x, y, z)[2]),
        VCubemaF32 => plain(|x: f32, y: f32, z: f32| cube(x, y, z)[3]),

        VAddF64 => fast(simd, |a: f64, b: f64| a + b),
        VMulF64 => fast(simd, |a: f64, b: f64| a * b),
        VFmaF64 | VFmacF64 => fast(simd, f64::mul_add),
        VTruncF64 => fast(simd, f64::trunc),
        VCeilF64 => plain(f64::ceil),
        VFloorF64 => fast(simd, f64::floor),
        VRndneF64 => fast(simd, f64::round_ties_even),
        VFractF64 => plain(|a: f64| double::fract(a, 1f64.next_down())),
        VFrexpMantF64 => plain(|a: f64| double::frexp(a).0),
        VFrexpExpI32F64 => plain(|a: f64| double::frexp(a).1),
        VLdexpF64 => fast(simd, real::ldexp_double),
        VTrigPreopF64 => plain(real::trig_preop),
        VRcpF64 => fast(simd, |a: f64| 1.0 / a),
        VRsqF64 => fast(simd, |a: f64| 1.0 / a.sqrt()),
        VRsqClampF64 => plain(|a: f64| (1.0 / a.sqrt()).clamp(f64::MIN, f64::MAX)),
        VSqrtF64 => fast(simd, f64::sqrt),
        VDivScaleF64 => fast(simd, double::div_scale),
        VDivFmasF64 => fast(simd, double::div_fmas),
        VDivFixupF64 => fast(simd, double::div_fixup),

        VAddF16 => fast(simd, |Half(a), Half(b)| Half(a + b)),
        VSubF16 => plain(|Half(a), Half(b)| Half(a - b)),
        VMulF16 => fast(simd, |Half(a), Half(b)| Half(a * b)),
        VFmaF16 | VFmaLegacyF16 | VFmacF16 | VFmamkF16 | VFmaakF16 => {
            fast(simd, |Half(a), Half(b), Half(c)| Half(a * b + c))
        }
        VMadF16 | VMadLegacyF16 | VMacF16 | VMadmkF16 | VMadakF16 => plain(|Half(a), Half(b), Half(c)| {
            Half(flush_half(flush_half(Half::rounded(flush_half(a) * flush_half(b))) + flush_half(c)))
        }),
        VTruncF16 => plain(|Half(a)| Half(a.trunc())),
        VCeilF16 => plain(|Half(a)| Half(a.ceil())),
        VFloorF16 => plain(|Half(a)| Half(a.floor())),
        VRndneF16 => plain(|Half(a)| Half(a.round_ties_even())),
        VFractF16 => plain(|Half(a)| Half(double::fract(a, 2047.0 / 2048.0))),
        VFrexpMantF16 => plain(|Half(a)| Half(double::frexp(a).0)),
        VFrexpExpI16F16 => plain(|Half(a)| double::frexp(a).1 as i16),
        VLdexpF16 => plain(|Half(a), exponent: i16| Half(real::ldexp_double(a, exponent.into()))),
        VRcpF16 => plain(|Half(a)| Half(1.0 / a)),
        VRsqF16 => plain(|Half(a)| Half(1.0 / a.sqrt())),
        VSqrtF16 => plain(|Half(a)| Half(a.sqrt())),
        VExpF16 => plain(|Half(a)| Half(a.exp2())),
        VLogF16 => plain(|Half(a)| Half(a.log2())),
        VSinF16 => plain(|Half(a)| Half(real::sin_turns(a))),
        VCosF16 => plain(|Half(a)| Half(real::cos_turns(a))),
        VDivFixupF16 | VDivFixupLegacyF16 => plain(|Half(a), Half(b), Half(c)| Half(double::div_fixup(a, b, c))),

        VDot2F32F16 | VDot2accF32F16 => plain(|a: [Half; 2], b: [Half; 2], c: f32| {
            single::flush((a[0].0 * b[0].0 + a[1].0 * b[1].0 + single::flush(c) as f64) as f32)
        }),
        VDot2F16F16 => plain(|a: [Half; 2], b: [Half; 2], Half(c)| Half(a[0].0 * b[0].0 + a[1].0 * b[1].0 + c)),
        VDot2Bf16Bf16 => plain(|a: [Bfloat; 2], b: [Bfloat; 2], Bfloat(c)| {
            Bfloat((a[0].0 as f64 * b[0].0 as f64 + a[1].0 as f64 * b[1].0 as f64 + c as f64) as f32)
        }),
        VDot2F32Bf16 | VDot2cF32Bf16 => plain(|a: [Bfloat; 2], b: [Bfloat; 2], c: f32| {
            (a[0].0 as f64 * b[0].0 as f64 + a[1].0 as f64 * b[1].0 as f64 + c as f64) as f32
        }),
        _ => return None,
    })
}

/// The minimum of two numbers. Of two that compare equal, it has the sign of either.
#[inline(always)]
fn lesser(a: f32, b: f32) -> f32 {
    f32::from_bits(if a < b { a } else { b }.to_bits() | if b < a { b } else { a }.to_bits())
}

#[inline(always)]
fn greater(a: f32, b: f32) -> f32 {
    f32::from_bits(if a > b { a } else { b }.to_bits() & if b > a { b } else { a }.to_bits())
}

pub(super) fn extremes<const IEEE: bool>(op: Opcode, simd: Simd) -> Option<Handler> {
    use double::{max as max64, maximum as maximum64, min as min64, minimum as minimum64};
    use single::{max, maximum, min, minimum};
    let are_numbers = |a: f32, b: f32| !(a.is_nan() | b.is_nan());
    Some(match op {
        VMinF32 => mostly(simd, are_numbers, lesser, min::<IEEE>),
        VMaxF32 => mostly(simd, are_numbers, greater, max::<IEEE>),
        VMinF64 => fast(simd, min64::<IEEE>),
        VMaxF64 => fast(simd, max64::<IEEE>),
        VMinF16 => plain(|Half(a), Half(b)| Half(min64::<IEEE>(a, b))),
        VMaxF16 => plain(|Half(a), Half(b)| Half(max64::<IEEE>(a, b))),
        VMin3F32 => fast(simd, |a: f32, b: f32, c: f32| min::<IEEE>(min::<IEEE>(a, b), c)),
        VMax3F32 => fast(simd, |a: f32, b: f32, c: f32| max::<IEEE>(max::<IEEE>(a, b), c)),
        VMinmaxF32 => plain(|a: f32, b: f32, c: f32| max::<IEEE>(min::<IEEE>(a, b), c)),
        VMaxminF32 => plain(|a: f32, b: f32, c: f32| min::<IEEE>(max::<IEEE>(a, b), c)),
        // Passed by name, it is too large to be inlined, and so is not vectorised.
        #[expect(clippy::redundant_closure)]
        VMed3F32 => mostly(
            simd,
            |a: f32, b: f32, c: f32| !(a.is_nan() | b.is_nan() | c.is_nan()),
            |a, b, c| greater(lesser(a, b), lesser(greater(a, b), c)),
            #[inline(always)]
            |a, b, c| single::median::<IEEE>(a, b, c),
        ),
        VMin3F16 => plain(|Half(a), Half(b), Half(c)| Half(min64::<IEEE>(min64::<IEEE>(a, b), c))),
        VMax3F16 => plain(|Half(a), Half(b), Half(c)| Half(max64::<IEEE>(max64::<IEEE>(a, b), c))),
        VMinmaxF16 => plain(|Half(a), Half(b), Half(c)| Half(max64::<IEEE>(min64::<IEEE>(a, b), c))),
        VMaxminF16 => plain(|Half(a), Half(b), Half(c)| Half(min64::<IEEE>(max64::<IEEE>(a, b), c))),
        VMed3F16 => plain(|Half(a), Half(b), Half(c)| Half(double::median::<IEEE>(a, b, c))),
        VMinLegacyF32 => plain(|a: f32, b: f32| if a < b { a } else { b }),
        VMaxLegacyF32 => plain(|a: f32, b: f32| if a >= b { a } else { b }),

        VMinimumF32 => plain(minimum),
        VMaximumF32 => plain(maximum),
        VMinimumF64 => plain(minimum64),
        VMaximumF64 => plain(maximum64),
        VMinimumF16 => plain(|Half(a), Half(b)| Half(minimum64(a, b))),
        VMaximumF16 => plain(|Half(a), Half(b)| Half(maximum64(a, b))),
        VMinimum3F32 => plain(|a: f32, b: f32, c: f32| minimum(minimum(a, b), c)),
        VMaximum3F32 => plain(|a: f32, b: f32, c: f32| maximum(maximum(a, b), c)),
        VMinimummaximumF32 => plain(|a: f32, b: f32, c: f32| maximum(minimum(a, b), c)),
        VMaximumminimumF32 => plain(|a: f32, b: f32, c: f32| minimum(maximum(a, b), c)),
        VMinimum3F16 => plain(|Half(a), Half(b), Half(c)| Half(minimum64(minimum64(a, b), c))),
        VMaximum3F16 => plain(|Half(a), Half(b), Half(c)| Half(maximum64(maximum64(a, b), c))),
        VMinimummaximumF16 => plain(|Half(a), Half(b), Half(c)| Half(maximum64(minimum64(a, b), c))),
        VMaximumminimumF16 => plain(|Half(a), Half(b), Half(c)| Half(minimum64(maximum64(a, b), c))),
        _ => return None,
    })
}

/// Turns denormals into zeros.
pub(crate) fn flush(ty: OperandType, simd: Simd) -> Handler {
    match ty {
        OperandType::F16 => plain(|a: u16| if a & 0x7c00 == 0 { a & 0x8000 } else { a }),
        OperandType::F64 => plain(double::flush),
        _ => fast(simd, single::flush),
    }
}

/// Limits a result to between 0 and 1. The immediate says whether NaN becomes 0.
pub(crate) fn clamp(ty: OperandType, simd: Simd) -> Handler {
    match ty {
        OperandType::F16 => plain(|Half(a), Imm(dx10)| Half(double::clamp(a, dx10 != 0))),
        OperandType::F64 => plain(|a: f64, Imm(dx10)| double::clamp(a, dx10 != 0)),
        _ => fast(simd, |a: f32, Imm(dx10)| single::clamp(a, dx10 != 0)),
    }
}

/// Replaces an angle of more than 256 turns by zero, as `v_sin` and `v_cos` do before gfx10.
pub(crate) fn limit_turns() -> Handler {
    plain(|a: f32| if a.is_finite() && a.abs() > 256.0 { 0.0 } else { a })
}

/// Converts `f32` to `f16` in the direction that the immediate names, as the mode register would.
pub(crate) fn narrow_directed() -> Handler {
    plain(|a: f32, Imm(direction)| {
        let inward = Half::toward_zero(a.into());
        let outward = inward.0 != a as f64 && (direction == 1 && a > 0.0 || direction == 2 && a < 0.0);
        crate::engine::lanes::Value::to_words(inward).0 + u32::from(outward)
    })
}
