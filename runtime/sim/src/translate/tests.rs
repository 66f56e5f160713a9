//! Every row of the instruction table, on every target and every SIMD level of this host.

use std::collections::BTreeSet;
use std::sync::Arc;

use fastrand::Rng;
use wavejit_isa::{Operand, OperandType, Space};

use super::*;
use crate::engine::native::Formula;
use crate::engine::{Latency, Limits, Registers, Row};
use crate::memory::{Backing, Memory};
use crate::semantics::{self, Variant};

fn example(target: Target, op: Opcode) -> Inst {
    let info = op.info();
    let operand = |ty: OperandType, first: u16, scalar: bool| match ty.dwords(target.mask_dwords()) {
        0 => Operand::None,
        count if scalar || ty == OperandType::Mask => Reg::sgprs(first, count).into(),
        count => Reg::vgprs(first, count).into(),
    };
    let on_scalars = info.format.is_salu() || info.format == Format::Smem;
    let mut inst = Inst::new(op, [], []);
    for (slot, ty) in info.defs.into_iter().enumerate() {
        let reads_lane = matches!(op, Opcode::VReadlaneB32 | Opcode::VReadfirstlaneB32);
        inst.defs[slot] = operand(ty, 48 + 16 * slot as u16, on_scalars || reads_lane || op.is(Flag::ScalarDst));
    }
    for (slot, ty) in info.srcs.into_iter().enumerate() {
        let scalar = match op {
            Opcode::VReadlaneB32 | Opcode::VPermlane16B32 | Opcode::VPermlanex16B32 => slot > 0,
            Opcode::VWritelaneB32 => slot < 2,
            _ if info.space().is_some_and(|space| space != Space::Lds) => on_scalars || slot >= 2,
            _ => on_scalars || op.is(Flag::ScalarDst),
        };
        inst.srcs[slot] = operand(ty, 16 * slot as u16, scalar);
    }
    if matches!(op, Opcode::SBarrierSignal | Opcode::SBarrierWait) {
        (inst.srcs[0], inst.mods.imm) = (Operand::Const(u32::MAX.into()), u16::MAX);
    }
    inst
}

fn translate(target: Target, simd: Simd, op: Opcode) -> Result<Program> {
    translate_all(target, simd, [example(target, op)])
}

fn translate_all(target: Target, simd: Simd, insts: impl IntoIterator<Item = Inst>) -> Result<Program> {
    let descriptor = KernelDescriptor { vgprs: 80, accum_offset: 80, ..KernelDescriptor::default() };
    let mut program = Program::new(Setup::new(target, &descriptor, simd));
    let mut translator = Translator::new(&mut program, 0, Mode::initial(descriptor.float_mode));
    insts.into_iter().try_for_each(|inst| translator.instruction(&Decoded { inst, dual: None, size: 8 }))?;
    translator.add_runs();
    Ok(program)
}

#[test]
fn only_what_stops_a_wave_names_a_barrier_or_converts_by_a_format_is_refused() {
    let mut refused = BTreeSet::new();
    for target in Target::all().flat_map(|target| [32, 64].map(|lanes| target.with_wave_size(lanes))).flatten() {
        let fails = |&op: &Opcode| {
            target.has(op) && op != Opcode::VMfmaLdScaleB32 && translate(target, Simd::PORTABLE, op).is_err()
        };
        refused.extend(Opcode::all().filter(fails).map(|op| op.info().name).filter(|name| !name.contains("_format_")));
    }
    assert_eq!(Vec::from_iter(refused), ["s_barrier_signal_isfirst", "s_code_end", "s_sendmsghalt", "s_trap"]);
}

/// The registers after `program` has run on random ones.
fn outcome(program: &Program, seed: u64) -> Vec<u32> {
    let (layout, mut random) = (program.setup.layout, Rng::with_seed(seed));
    let mut wave = Wave { regs: Registers::new(layout), mode: 0, scratch: Backing::EMPTY, latency: Latency::default() };
    // Hosts differ in which of several NaNs they pass on, so no format may see one here.
    let mut word = || random.u32(..) >> (random.u32(..3) * 14) & !0x0400_0400;
    (0..128).for_each(|index| wave.regs.set(Slot(index), word()));
    wave.regs.set_pair(Slot::EXEC, [u64::MAX, word().into()][seed as usize % 2]);
    let rows = || (0..layout.vgprs()).flat_map(|index| [0, 1].map(|half| layout.vgpr(index, half))).flatten();
    rows().for_each(|row| *wave.regs.row_mut(row, 0) = Row::from_fn(|_| word()));
    let memory = Arc::<Memory>::default().view(Vec::new());
    program.run(0, &mut wave, &mut Env::new(&memory, Limits::default(), None));
    rows().flat_map(|row| wave.regs.row(row, 0).0).chain((0..128).map(|index| wave.regs.get(Slot(index)))).collect()
}

#[test]
fn a_constant_source_gives_what_a_register_with_its_value_does() {
    let (target, mut random) = (Target::all().find(|target| target.name() == "gfx1100").unwrap(), Rng::with_seed(0));
    let is_on_bits = |op: &Opcode| op.info().srcs[0] == OperandType::B32 && op.info().defs[0] != OperandType::Mask;
    let has_handler = |&op: &Opcode| {
        let variant = Variant { simd: Simd::PORTABLE, ieee: false, clamp: false, uniform: [false; 3] };
        semantics::vector(op, variant).is_some()
    };
    for op in Opcode::all().filter(|&op| target.has(op)).filter(is_on_bits).filter(has_handler) {
        for (chosen, seed) in (1..8).zip([0, 1].repeat(4)) {
            let values = [(); 3].map(|()| Operand::Const((random.u32(..) >> random.u32(..32)).into()));
            let run = |is_constant: bool| {
                let (mut insts, mut inst) = (Vec::new(), example(target, op));
                for slot in (0..3).filter(|slot| chosen >> slot & 1 != 0 && op.info().srcs[*slot] == OperandType::B32) {
                    insts.push(Inst::new(Opcode::VMovB32, [inst.srcs[slot]], [values[slot]]));
                    inst.srcs[slot] = if is_constant { values[slot] } else { inst.srcs[slot] };
                }
                outcome(&translate_all(target, Simd::best(), insts.into_iter().chain([inst])).unwrap(), seed)
            };
            assert!(run(true) == run(false), "{op:?} differs with {values:?}");
        }
    }
}

/// Instructions that have formulas, on enough registers that some give way.
fn random_run(target: Target, floats: bool, random: &mut Rng) -> Program {
    let has_formula = |&op: &Opcode| target.has(op) && Formula::of(op, [Some(0); 3]).is_some();
    let registers = random.u16(2..32);
    let opcodes = Opcode::all().filter(has_formula).filter(|op| op.info().defs[0].is_float() == floats);
    let opcodes = Vec::from_iter(opcodes);
    let insts = (0..random.usize(4..60)).map(|_| {
        let mut inst = example(target, opcodes[random.usize(..opcodes.len())]);
        for source in inst.srcs.iter_mut().filter(|source| source.is_some()) {
            *source = match random.u8(..3) {
                0 => Operand::Const(random.u64(..40)),
                _ => Reg::vgprs(random.u16(..registers), 1).into(),
            };
        }
        inst.defs[0] = Reg::vgprs(random.u16(..registers), 1).into();
        inst
    });
    translate_all(target, Simd::best(), insts).unwrap()
}

#[test]
fn compiled_runs_compute_what_their_handlers_do() {
    let (mut random, mut compiled) = (Rng::with_seed(0), 0);
    let gfx1100 = Target::all().find(|target| target.name() == "gfx1100").unwrap();
    for (lanes, floats) in [(32, false), (64, false), (32, true), (64, true)].repeat(50) {
        let program = random_run(gfx1100.with_wave_size(lanes).unwrap(), floats, &mut random);
        // A handler is free in which of two NaNs it passes on.
        let canonical = |bits| if floats && f32::from_bits(bits).is_nan() { u32::MAX } else { bits };
        let outcomes = || [0, 1].map(|seed| Vec::from_iter(outcome(&program, seed).into_iter().map(canonical)));
        let expected = outcomes();
        compiled += program.code.runs().filter(|run| run.compile()).count();
        assert!(outcomes() == expected);
    }
    assert!(compiled > 200 || !Simd::best().has_avx2());
}

#[test]
fn simd_levels_compute_the_same() {
    for op in Opcode::all().filter(|op| op.info().format.is_valu() && *op != Opcode::VMfmaLdScaleB32) {
        let target = Target::all().find(|target| target.has(op)).unwrap();
        let run = |simd, seed| outcome(&translate(target, simd, op).unwrap(), seed);
        for seed in 0..2 {
            let expected = run(Simd::PORTABLE, seed);
            for simd in Simd::available().into_iter().skip(1) {
                assert!(run(simd, seed) == expected, "{op:?} differs with {simd:?}");
            }
        }
    }
}
