use super::*;

#[test]
fn operands_commute_into_short_encodings() {
    on("gfx900").op(VSubF32, [v(0)], [v(1), s(2)]).gives("v_subrev_f32_e32 v0, s2, v1");
    on("gfx900").op(VCmpLtI32, [Reg::VCC.into()], [v(1), Operand::Const(5)]).gives("v_cmp_gt_i32_e32 vcc, 5, v1");
    let mut negated = Inst::new(VMulF32, [v(0)], [v(1), s(2)]);
    negated.mods.neg = 1;
    on("gfx900").inst(negated).gives("v_mul_f32_e64 v0, -v1, s2");
}

#[test]
fn multiply_adds_take_their_short_forms() {
    let fma = |id, srcs| on(id).op::<1, 3>(VFmaF32, [v(0)], srcs);
    fma("gfx906", [v(1), s(2), v(0)]).gives("v_fmac_f32_e32 v0, s2, v1");
    fma("gfx900", [v(1), s(2), v(0)]).gives("v_fma_f32");
    fma("gfx1030", [v(1), v(2), float(3.0)]).gives("v_fmaak_f32 v0, v1, v2, 0x40400000");
    fma("gfx1030", [float(3.0), v(1), v(2)]).gives("v_fmamk_f32 v0, v1, 0x40400000, v2");
    fma("gfx1030", [v(1), v(2), float(1.0)]).gives("v_fma_f32");
}

#[test]
fn scalar_constants_move_into_the_instruction() {
    let number = |value: i32| Operand::Const(u64::from(value as u32));
    on("gfx900")
        .op(SMovB32, [s(0)], [number(-300)])
        .op(SMovB32, [s(0)], [number(0x8000)])
        .gives("s_movk_i32 s0, 0xfed4; s_mov_b32");
    on("gfx900")
        .op(SAddI32, [s(0)], [number(100), s(0)])
        .op(SAddU32, [s(0)], [s(0), number(100)])
        .gives("s_addk_i32; s_add_u32");
    on("gfx900").op(SCmpLtU32, [], [number(0xffff), s(1)]).gives("s_cmpk_gt_u32 s1, 0xffff");
    on("gfx900")
        .op(SCmpLtU32, [], [s(1), number(-300)])
        .op(SCmpEqU32, [], [s(1), number(-300)])
        .gives("s_cmp_lt_u32; s_cmpk_eq_i32");
    on("gfx1201").op(SCmpLtU32, [], [s(1), number(300)]).gives("s_cmp_lt_u32");
}

#[test]
fn vccz_is_refreshed_where_it_may_be_stale() {
    let compare = |id| on(id).label(0).op(SLoadB32, [s(0)], [ss(4, 2)]).op(VCmpLtF32, [Reg::VCC.into()], [v(0), v(1)]);
    compare("gfx700")
        .branch(SCbranchVccz, 0)
        .gives("s_load; v_cmp; s_waitcnt lgkmcnt(0); s_mov_b64 vcc, vcc; s_cbranch");
    let half_write = on("gfx803").label(0).op(SMovB32, [Reg::VCC_HI.into()], [s(0)]);
    half_write.branch(SCbranchVccz, 0).gives("s_mov_b32; s_mov_b64 vcc, vcc; s_cbranch");
}

#[test]
fn independent_instructions_pair() {
    let add = || on("gfx1201").op(VAddF32, [v(0)], [v(4), v(5)]);
    add()
        .consume(9)
        .op(VMulF32, [v(1)], [v(6), v(7)])
        .gives("v_dual_add_f32 v0, v4, v5 :: v_dual_mul_f32 v1, v6, v7; v_not");
    add().consume(9).op(VMulF32, [v(1)], [v(99), v(7)]).gives("v_not; v_dual_add_f32");
    add().op(VMulF32, [v(1)], [v(8), v(9)]).gives("v_dual_add_f32 v0, v4, v5 :: v_dual_mul_f32 v1, v9, v8");
    on("gfx1100")
        .op(VAndB32, [v(0)], [s(0), v(5)])
        .op(VMovB32, [v(1)], [s(1)])
        .gives("v_dual_mov_b32 v1, s1 :: v_dual_and_b32");
    add().load(6).op(VMovB32, [v(1)], [v(6)]).gives("global_load; s_wait_loadcnt 0x0; v_dual_add_f32");
}

#[test]
fn dependences_banks_literals_and_exec_prevent_pairs() {
    let add = || on("gfx1100").op(VAddF32, [v(0)], [float(3.0), v(5)]);
    add().op(VMulF32, [v(1)], [v(0), v(7)]).gives("v_add; v_mul");
    add().op(VMulF32, [v(2)], [v(6), v(7)]).gives("v_add; v_mul");
    add().op(VMulF32, [v(1)], [s(6), v(9)]).gives("v_add; v_mul");
    add().op(VMulF32, [v(1)], [float(5.0), v(7)]).gives("v_add; v_mul");
    add().consume(0).op(VMulF32, [v(1)], [v(99), v(7)]).gives("v_add; v_not; v_mul");
    add().op(SMovB32, [Reg::EXEC_LO.into()], [s(0)]).op(VMovB32, [v(1)], [v(6)]).gives("v_add; s_mov; v_mov");
    add().op(VMovB32, [v(1)], [v(6)]).wave64().gives("v_add; v_mov");
}

#[test]
fn on_gfx12_the_first_half_overwrites_no_source_of_the_second() {
    let mask_then_move = |id| on(id).op(VAndB32, [v(0)], [s(0), v(1)]).op(VMovB32, [v(1)], [s(1)]);
    mask_then_move("gfx1100").gives("v_dual_mov_b32 v1, s1 :: v_dual_and_b32 v0, s0, v1");
    mask_then_move("gfx1201").gives("v_and; v_mov");
    on("gfx1201").op(VMulF32, [v(0)], [s(0), v(1)]).op(VMovB32, [v(1)], [s(1)]).gives("v_dual_mul_f32");
}

#[test]
fn on_gfx11_the_halves_read_an_odd_and_an_even_register() {
    let moves = |id, second| on(id).op(VMovB32, [v(0)], [v(4)]).op(VMovB32, [v(1)], [v(second)]);
    moves("gfx1100", 5).gives("v_dual_mov_b32");
    moves("gfx1100", 6).gives("v_mov; v_mov");
    moves("gfx1151", 6).gives("v_mov; v_mov");
    moves("gfx1201", 6).gives("v_dual_mov_b32");
}

#[test]
fn one_delay_hint_serves_two_instructions() {
    let program =
        on("gfx1151").op(VRcpF32, [v(0)], [v(1)]).consume(0).op(VNotB32, [v(2)], [v(3)]).op(VNotB32, [v(3)], [v(99)]);
    program.gives(
        "v_rcp; s_delay_alu instid0(TRANS32_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_2); v_not; v_not; v_not",
    );
}

#[test]
fn later_arithmetic_fills_wait_states() {
    let hazard = || on("gfx942").op(VCmpLtF32, [ss(0, 2)], [v(0), v(1)]);
    let select = |program: Program| program.op(VCndmaskB32, [v(2)], [v(3), v(4), ss(0, 2)]);
    select(hazard()).consume(5).gives("v_cmp; v_not; s_nop 0; v_cndmask");
    select(hazard()).consume(5).op(VMovB32, [v(6)], [v(7)]).gives("v_cmp; v_not; v_mov; v_cndmask");
    select(hazard()).consume(2).op(VMovB32, [v(6)], [v(7)]).gives("v_cmp; v_mov; s_nop 0; v_cndmask; v_not");
    select(hazard().label(0)).consume(5).branch(SCbranchScc0, 0).gives("v_cmp; v_not; s_nop 0; v_cndmask; s_cbranch");
}

#[test]
fn dependences_exec_labels_pins_and_waits_keep_fillers_back() {
    let hazard = |program: Program| {
        program.op(VCmpLtF32, [ss(0, 2)], [v(0), v(1)]).op(VCndmaskB32, [v(2)], [v(3), v(4), ss(0, 2)])
    };
    let start = || hazard(on("gfx942"));
    start().consume(2).gives("v_cmp; s_nop 1; v_cndmask; v_not");
    start().op(VMovB32, [v(3)], [v(7)]).gives("v_cmp; s_nop 1; v_cndmask; v_mov");
    start().op(SMovB64, [Reg::EXEC.into()], [ss(4, 2)]).consume(5).gives("v_cmp; s_nop 1; v_cndmask; s_mov; v_not");
    start().label(0).consume(5).gives("v_cmp; s_nop 1; v_cndmask; v_not");
    start().with(Code::pin).consume(5).gives("v_cmp; s_nop 1; v_cndmask; v_not");
    hazard(on("gfx942").load(5)).consume(5).gives("global_load; v_cmp; s_nop 1; v_cndmask; s_waitcnt vmcnt(0); v_not");
}

#[test]
fn no_pair_forms_across_a_pin() {
    on("gfx1201")
        .op(VAddF32, [v(0)], [v(4), v(5)])
        .with(Code::pin)
        .op(VMulF32, [v(1)], [v(6), v(7)])
        .gives("v_add; v_mul");
}
