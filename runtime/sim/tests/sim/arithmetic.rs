//! Instructions on the values where they differ from the host's, or from each other.

use wavejit_isa::Opcode::{self, *};
use wavejit_isa::{CompareType, Flag, HwReg, Inst, OperandType};

use crate::bench::{Bench, c, s, v, vs, with};

/// A vector instruction on 32-bit sources.
fn result(target: &str, op: Opcode, sources: &[u32]) -> u32 {
    let mut inst = Inst::new(op, [v(4)], []);
    (0..sources.len()).for_each(|slot| inst.srcs[slot] = v(slot as u16));
    Bench::new(target).wave(|register, _| sources.get(register).copied().unwrap_or(0), |bench| bench.push(inst))[4][0]
}

#[test]
fn integers_at_their_edges() {
    let cases: [(Opcode, &[u32], u32); 14] = [
        (VSubrevNcU32, &[3, 1], -2i32 as u32),
        (VLshlrevB32, &[33, 1], 2),
        (VMulU32U24, &[0xff00_0002, 3], 6),
        (VMulI32I24, &[0x00ff_ffff, 3], -3i32 as u32),
        (VMulHiI32, &[u32::MAX, 1], u32::MAX),
        (VBfeI32, &[0x80, 4, 4], -8i32 as u32),
        (VBfeU32, &[u32::MAX, 4, 32], 0),
        (VAlignbitB32, &[1, 2, 32], 2),
        (VClzI32U32, &[0], u32::MAX),
        (VClsI32, &[0xffff_0000], 16),
        (VMed3I32, &[5, u32::MAX, 2], 2),
        (VPermB32, &[0x8877_6655, 0x4433_2211, 0x0d0c_0b04], 0xff00_ff55),
        (VSadU8, &[0x0a00_ff01, 0x000a_0003, 1], 278),
        (VDot4I32I8, &[0xff02_0304, 0x0501_ff02, 10], 12),
    ];
    for (op, sources, expected) in cases {
        assert_eq!(result("gfx906", op, sources), expected, "{op:?}");
    }
}

#[test]
fn floats_at_their_edges() {
    let cases: [(Opcode, &[f32], f32); 14] = [
        (VMinF32, &[0.0, -0.0], -0.0),
        (VMaxF32, &[f32::NAN, 1.0], 1.0),
        (VRndneF32, &[2.5], 2.0),
        (VFractF32, &[-1e-20], 1f32.next_down()),
        (VFrexpMantF32, &[1e-40], 1e-40 * 2f32.powi(100) * 2f32.powi(32)),
        (VRcpF32, &[1e-40], f32::INFINITY),
        (VExpF32, &[-127.0], 0.0),
        (VLogF32, &[0.125], -3.0),
        (VSinF32, &[0.75], -1.0),
        (VMadF32, &[1e-20, 1e-20, 0.0], 0.0),
        (VCubeidF32, &[1.0, -3.0, 2.0], 3.0),
        (VCubescF32, &[1.0, 2.0, -3.0], -1.0),
        (VCubetcF32, &[1.0, -3.0, 2.0], -2.0),
        (VCubemaF32, &[-3.0, 1.0, 2.0], -6.0),
    ];
    for (op, sources, expected) in cases {
        let sources: Vec<_> = sources.iter().map(|x| x.to_bits()).collect();
        assert_eq!(result("gfx900", op, &sources), expected.to_bits(), "{op:?}");
    }
}

#[test]
fn conversions_saturate_and_round_once() {
    let cases = [
        (VCvtI32F32, 3e9, i32::MAX as u32),
        (VCvtI32F32, f32::NAN, 0),
        (VCvtU32F32, -1.5, 0),
        (VCvtF16F32, 65520.0, 0x7c00),
        (VCvtF16F32, 2049.0, 0x6800),
        (VCvtF16F32, 2049f32.next_up(), 0x6801),
        (VCvtF16F32, 1.5 / (1 << 24) as f32, 2),
    ];
    for (op, source, expected) in cases {
        assert_eq!(result("gfx900", op, &[source.to_bits()]), expected, "{op:?} of {source}");
    }
}

#[test]
fn exponentials_and_logarithms_are_within_one_ulp() {
    let input = |register: usize, lane: usize| (register * 64 + lane) as f32 * 0.0391 + 0.01;
    for (op, exact) in [(VExpF32, f64::exp2 as fn(f64) -> f64), (VLogF32, f64::log2)] {
        let first = |register, lane| input(register, lane).to_bits();
        let registers = Bench::new("gfx900").wave(first, |bench| (0..48).fold(bench, |b, n| b.op(op, [v(n)], [v(n)])));
        for (at, found) in registers.concat().into_iter().enumerate() {
            let expected = exact(input(at / 64, at % 64).into()) as f32;
            assert!(found.abs_diff(expected.to_bits()) <= 1, "{op:?} at {at}");
        }
    }
}

#[test]
fn every_vector_compare_follows_its_predicate() {
    const VALUES: [f64; 4] = [-2.0, 0.0, 1.0, f64::NAN];
    let compares = Opcode::all().filter(|op| op.info().defs[0] == OperandType::Mask && !op.is(Flag::WritesExec));
    for op in compares {
        let (Some(ty), Some(predicate)) = (op.info().compare_type, op.info().predicate) else { continue };
        let bits = |index: usize| match ty {
            CompareType::F16 => [0xc000, 0, 0x3c00, 0x7e00][index],
            CompareType::F32 => (VALUES[index] as f32).to_bits().into(),
            CompareType::F64 => VALUES[index].to_bits(),
            _ => VALUES[index] as i64 as u64,
        };
        let order = |a: usize, b: usize| match ty {
            _ if ty.operand_type().is_float() => VALUES[a].partial_cmp(&VALUES[b]),
            _ if ty.is_signed_integer() => Some((bits(a) as i64).cmp(&(bits(b) as i64))),
            _ => Some(bits(a).cmp(&bits(b))),
        };
        let first = |register: usize, lane: usize| (bits(lane >> (register & 2) & 3) >> (register % 2 * 32)) as u32;
        let registers = Bench::new("gfx900").wave(first, |bench| {
            let (vcc, words) = (bench.vcc(), ty.operand_type().dwords(2));
            bench.op(op, [vcc], [vs(0, words), vs(2, words)]).op(VCndmaskB32, [v(4)], [c(0), c(1), vcc])
        });
        let expected: Vec<u32> = (0..64).map(|lane| predicate.holds(order(lane & 3, lane >> 2 & 3)).into()).collect();
        assert_eq!(registers[4], expected, "{op:?}");
    }
}

#[test]
fn the_mode_register_flushes_denormals() {
    let denormals = HwReg { id: HwReg::MODE, offset: 4, bits: 2 };
    let registers = Bench::new("gfx900").wave(
        |_, _| 1,
        |bench| {
            bench.op(VAddF32, [v(1)], [v(0), v(0)]);
            bench.push(with(Inst::new(SSetregB32, [], [s(3)]), |mods| mods.imm = denormals.imm()));
            bench.op(VAddF32, [v(2)], [v(0), v(0)])
        },
    );
    assert_eq!([registers[1][0], registers[2][0]], [2, 0]);
}

#[test]
fn a_16_bit_result_keeps_the_other_half_only_where_the_target_does() {
    for (target, expected) in [("gfx803", 2), ("gfx900", 2), ("gfx1030", 0x0001_0002), ("gfx1100", 0x0001_0002)] {
        let registers = Bench::new(target).wave(|_, _| 0x0001_0001, |bench| bench.op(VAddF16, [v(1)], [v(0), v(0)]));
        assert_eq!(registers[1][0], expected, "{target}");
    }
}
