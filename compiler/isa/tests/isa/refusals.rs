//! What a target cannot express is an error, and never other bits.

use wavejit_isa::Opcode::*;
use wavejit_isa::*;

use crate::samples::plain;
use crate::target;

#[track_caller]
fn assert_refused(name: &str, op: Opcode, problem: Problem, edit: impl FnOnce(&mut Inst)) {
    let target = target(name);
    let mut inst = plain(target, op);
    edit(&mut inst);
    assert_eq!(encode(target, &inst), Err(EncodeError { target, op, problem }));
}

#[test]
fn a_missing_instruction_is_named() {
    let error = encode(target("tahiti"), &Inst::new(DsGwsSemaReleaseAll, [], [])).unwrap_err();
    assert_eq!(error.to_string(), "`ds_gws_sema_release_all` cannot be encoded for gfx600: the processor lacks it");
}

#[test]
fn registers_must_exist_and_be_aligned() {
    assert_refused("gfx900", SMovB64, Problem::Def(0), |inst| inst.defs[0] = Reg::sgprs(1, 2).into());
    assert_refused("gfx900", SLoadB128, Problem::Def(0), |inst| inst.defs[0] = Reg::sgprs(104, 4).into());
    assert_refused("gfx900", SMovB32, Problem::Def(0), |inst| inst.defs[0] = Reg::NULL.into());
    assert_refused("gfx900", SMovB32, Problem::Source(0), |inst| inst.srcs[0] = Reg::vgpr(0).into());
    assert_refused("gfx900", VAddF64, Problem::Source(1), |inst| inst.srcs[1] = Reg::vgprs(255, 2).into());
    assert_refused("gfx90a", VAddF64, Problem::Source(1), |inst| inst.srcs[1] = Reg::vgprs(1, 2).into());
    assert_refused("gfx90a", DsGwsInit, Problem::Source(0), |inst| inst.srcs[0] = Reg::vgpr(1).into());
    assert_refused("gfx1100", VCmpLtF32, Problem::Def(0), |inst| inst.defs[0] = Reg::VCC.into());
    assert_refused("gfx1100", VFmacF32, Problem::Tied(2), |inst| inst.srcs[2] = Reg::vgpr(0).into());
}

#[test]
fn constants_and_scalars_must_fit() {
    let literal = Operand::Const(1000);
    assert_refused("gfx900", VFmaF32, Problem::Constant(2), |inst| inst.srcs[2] = literal);
    assert_refused("gfx900", SAddU32, Problem::Constant(1), |inst| {
        inst.srcs[..2].copy_from_slice(&[literal, Operand::Const(99)])
    });
    assert_refused("gfx900", SMovB64, Problem::Constant(0), |inst| inst.srcs[0] = Operand::Const(!1000));
    assert_refused("gfx1100", VAddF64, Problem::Constant(0), |inst| inst.srcs[0] = Operand::Const(0.1f64.to_bits()));
    assert_refused("gfx900", SMovkI32, Problem::Constant(0), |inst| inst.srcs[0] = Operand::Const(0x8000));
    assert_refused("gfx900", VCndmaskB32, Problem::ConstantBus, |inst| inst.srcs[0] = Reg::sgpr(0).into());
    assert_refused("gfx1030", VLshlrevB64, Problem::ConstantBus, |inst| {
        inst.srcs[..2].copy_from_slice(&[literal, Reg::sgprs(0, 2).into()]);
    });
}

#[test]
fn modifiers_must_apply() {
    assert_refused("gfx900", VAndB32, Problem::Modifiers, |inst| inst.mods.neg = 1);
    assert_refused("gfx900", VAddF16, Problem::Modifiers, |inst| inst.mods.op_sel = 1);
    assert_refused("gfx900", VDivScaleF32, Problem::Modifiers, |inst| inst.mods.abs = 1);
    assert_refused("gfx900", SMovB32, Problem::Modifiers, |inst| inst.mods.offset = 4);
    assert_refused("gfx1100", VAddF32, Problem::Form, |inst| inst.mods.form = Form::Sdwa(Sdwa::default()));
    assert_refused("gfx1030", VMovB32, Problem::Form, |inst| {
        inst.mods.form = Form::Dpp(Dpp::new(DppControl::RowBcast15))
    });
    assert_refused("gfx900", GlobalLoadB32, Problem::CachePolicy, |inst| inst.mods.cache = CachePolicy::DLC);
    assert_refused("gfx1201", GlobalLoadB32, Problem::CachePolicy, |inst| inst.mods.cache = CachePolicy::GLC);
    assert_refused("gfx900", GlobalAtomicAddU32, Problem::CachePolicy, |inst| inst.mods.cache = CachePolicy::GLC);
}

#[test]
fn addresses_must_fit() {
    assert_refused("gfx803", FlatLoadB32, Problem::Offset, |inst| inst.mods.offset = 4);
    assert_refused("gfx1030", GlobalLoadB32, Problem::Offset, |inst| inst.mods.offset = 2048);
    assert_refused("gfx900", DsLoad2addrB32, Problem::Offset, |inst| inst.mods.offset = 256);
    assert_refused("gfx700", SLoadB32, Problem::Offset, |inst| (inst.srcs[1], inst.mods.offset) = (Operand::None, 2));
    assert_refused("gfx803", SLoadB32, Problem::Addressing, |inst| inst.mods.offset = 4);
    assert_refused("gfx900", ScratchLoadB32, Problem::Addressing, |inst| inst.srcs[0] = Operand::None);
}

#[test]
fn a_dual_pair_needs_separate_banks() {
    let target = target("gfx1100");
    let add = |dst, a, b| Inst::new(VAddF32, [Reg::vgpr(dst).into()], [Reg::vgpr(a).into(), Reg::vgpr(b).into()]);
    let problem = |y| encode_dual(target, &add(0, 1, 2), &y).err().map(|error| error.problem);
    assert_eq!(problem(add(1, 2, 3)), None);
    for y in [add(2, 2, 3), add(1, 5, 3), add(1, 2, 6)] {
        assert_eq!(problem(y), Some(Problem::BankConflict));
    }
}
