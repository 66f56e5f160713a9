use wavejit_isa::{Dpp, DppControl, Form};

use super::*;

const VCC: Operand = Operand::Reg(Reg::VCC);
const VCC_LO: Operand = Operand::Reg(Reg::VCC_LO);
const EXEC_LO: Operand = Operand::Reg(Reg::EXEC_LO);

impl Program {
    fn read_lane(self, to: u16) -> Self {
        self.op(VReadfirstlaneB32, [s(to)], [v(0)])
    }

    fn load_from_sgprs(self) -> Self {
        self.op(GlobalLoadB32, [v(1)], [v(2), Operand::None, ss(4, 2)])
    }
}

#[test]
fn vector_memory_waits_five_states_for_an_sgpr_from_the_vector_unit() {
    on("gfx900").read_lane(5).load_from_sgprs().gives("v_readfirstlane; s_nop 4; global_load");
    on("gfx900")
        .read_lane(5)
        .consume(3)
        .consume(3)
        .load_from_sgprs()
        .gives("v_readfirstlane; v_not; v_not; s_nop 2; global_load");
    on("gfx900").read_lane(6).load_from_sgprs().gives("v_readfirstlane; global_load");
    on("gfx1030").read_lane(5).load_from_sgprs().gives("v_readfirstlane; global_load");
}

#[test]
fn wait_states_follow_branches() {
    let looped = on("gfx900").label(0).load_from_sgprs().read_lane(4).branch(SCbranchScc1, 0);
    looped.gives("s_nop 3; global_load; v_readfirstlane; s_cbranch");
    let skipping = on("gfx900").read_lane(4).branch(SCbranchScc1, 0).consume(3).consume(3).label(0).load_from_sgprs();
    skipping.gives("v_readfirstlane; s_cbranch; v_not; v_not; s_nop 3; global_load");
}

#[test]
fn gcn_rules_between_vector_instructions() {
    let fmas =
        on("gfx803").op(VDivScaleF32, [v(0), VCC], [v(1), v(1), v(2)]).op(VDivFmasF32, [v(0)], [v(0), v(1), v(2), VCC]);
    fmas.gives("v_div_scale; s_nop 3; v_div_fmas");
    on("gfx700").read_lane(4).op(VReadlaneB32, [s(5)], [v(1), s(4)]).gives("v_readfirstlane; s_nop 3; v_readlane");
    let mut dpp = Inst::new(VMovB32, [v(1)], [v(99)]);
    dpp.mods.form = Form::Dpp(Dpp::new(DppControl::RowShr(1)));
    on("gfx900").consume(0).inst(dpp).gives("v_not; s_nop 1; v_mov_b32_dpp");
    on("gfx600").read_lane(4).op(SLoadB32, [s(0)], [ss(4, 2)]).gives("v_readfirstlane; s_nop 3; s_load");
}

#[test]
fn a_wide_store_reads_its_data_late() {
    let program = |id| on(id).op(GlobalStoreB128, [], [vs(100, 2), vs(96, 4)]).consume(0);
    program("gfx900").gives("global_store; s_nop 0; v_not");
    program("gfx942").gives("global_store; s_nop 1; v_not");
}

#[test]
fn cdna3_forwards_less() {
    for (id, nop) in [("gfx90a", ""), ("gfx942", "s_nop 0; ")] {
        on(id).op(VRcpF32, [v(0)], [v(1)]).consume(0).gives(&format!("v_rcp; {nop}v_not"));
        on(id).op(VMovB32, [v(0)], [v(1)]).read_lane(4).gives(&format!("v_mov; {nop}v_readfirstlane"));
    }
    on("gfx942")
        .op(VCmpLtF32, [VCC], [v(0), v(1)])
        .op(VCndmaskB32, [v(0)], [v(0), v(1), VCC])
        .gives("v_cmp; s_nop 1; v_cndmask");
}

#[test]
fn a_replayable_clause_keeps_its_sources() {
    let program = |id| on(id).op(SLoadB32, [s(8)], [ss(4, 2)]).op(SLoadB64, [ss(4, 2)], [ss(4, 2)]);
    program("gfx900").gives("s_load; s_nop 0; s_load");
    program("gfx900:xnack-").gives("s_load; s_load");
    on("gfx900").load(0).load(1).store(2).gives("global_load; global_load; s_nop 0; global_store");
}

#[test]
fn gws_has_its_wait_state_its_wait_and_its_loop() {
    let program = |id| on(id).op(SMovB32, [Reg::M0.into()], [Operand::Const(0)]).op(DsGwsBarrier, [], [v(0)]);
    let gws = "ds_gws_barrier; s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)";
    program("gfx900").gives(&format!("s_mov; s_nop 0; {gws}"));
    program("gfx1100").gives(&format!("s_mov; {gws}"));
    program("gfx803")
        .gives(&format!("s_mov; s_setreg_imm32_b32; {gws}; s_getreg_b32 s90; s_cmp_lg_u32 s90, 0; s_cbranch_scc1"));
    assert!(program("gfx803").finish().uses_spare && !program("gfx900").finish().uses_spare);
}

#[test]
fn rdna1_errata() {
    let overwrite = |id| on(id).load_from_sgprs().op(SMovB32, [s(4)], [s(0)]);
    overwrite("gfx1010").gives("global_load; s_waitcnt_depctr 0xffe3; s_mov");
    overwrite("gfx1030").gives("global_load; s_mov");
    on("gfx1010").op(SLoadB32, [s(0)], [ss(4, 2)]).read_lane(4).gives("s_load; s_mov_b32 null, 0; v_readfirstlane");
    let compare = on("gfx1010").op(SMovB32, [s(0)], [EXEC_LO]).op(VCmpxLtF32, [], [v(0), v(1)]);
    let permute = compare.op(VPermlane16B32, [v(3)], [v(2), s(0), s(0), v(3)]);
    permute.gives("s_mov; s_waitcnt_depctr 0xfffe; v_cmpx; v_mov_b32_e32 v2, v2; v_permlane16");
    let branching = on("gfx1010").load(0).branch(SCbranchScc0, 0).op(DsLoadB32, [v(1)], [v(2)]).label(0);
    branching.gives("global_load; s_cbranch; s_waitcnt_vscnt null, 0x0; ds_read");
}

#[test]
fn gfx11_waits_for_a_recent_transcendental() {
    let program =
        |id, gap| (0..gap).fold(on(id).op(VRcpF32, [v(0)], [v(1)]), |program, _| program.consume(5)).consume(0);
    let waits = |id, gap| program(id, gap).lines().iter().any(|line| line.contains("depctr 0xfff"));
    assert_eq!(
        [waits("gfx1100", 0), waits("gfx1100", 5), waits("gfx1100", 6), waits("gfx1151", 0)],
        [true, true, false, false]
    );
}

#[test]
fn gfx11_in_wave64_guards_masks_and_forwarding() {
    let select = on("gfx1100").wave64().op(VCndmaskB32, [v(0)], [v(1), v(2), ss(4, 2)]).op(SMovB32, [s(5)], [s(0)]);
    select.op(SMovB32, [s(0)], [s(5)]).gives("v_cndmask; s_mov; s_waitcnt_depctr 0xfffe; s_mov");
    let first = on("gfx1100").wave64().op(VMovB32, [v(0)], [v(5)]).op(SMovB64, [Reg::EXEC.into()], [ss(0, 2)]);
    let sum = first.op(VMovB32, [v(1)], [v(5)]).op(VAddF32, [v(2)], [v(0), v(1)]);
    sum.gives("v_mov; s_mov; v_mov; s_waitcnt_depctr 0xfff; v_add");
}

#[test]
fn gfx12_waits_for_sgprs_that_the_vector_unit_has_read() {
    let rewrite = |program: Program| program.op(SMovB32, [s(4)], [s(0)]).op(VNotB32, [v(0)], [s(4)]);
    rewrite(rewrite(on("gfx1201"))).gives("s_mov; v_not; s_mov; s_wait_alu 0xfffe; v_not");
    let select =
        |program: Program| program.op(VCmpLtF32, [VCC_LO], [v(0), v(1)]).op(VCndmaskB32, [v(0)], [v(0), v(1), VCC_LO]);
    select(select(on("gfx1201"))).gives("v_cmp; v_cndmask; v_cmp; s_wait_alu 0xfffd; v_cndmask");
}

#[test]
fn a_shift_amount_does_not_end_the_allocation_on_gfx90a() {
    let needed = |id, amount| on(id).op(VLshlrevB64, [vs(0, 2)], [v(amount), vs(2, 2)]).finish().min_vgprs;
    assert_eq!([needed("gfx90a", 7), needed("gfx90a", 6), needed("gfx942", 7)], [9, 0, 0]);
}

#[test]
fn a_matrix_result_is_forwarded_to_its_chain_and_awaited_by_the_rest() {
    let product = |program: Program| program.op(VMfmaF32_32x32x2F32, [vs(16, 16)], [v(0), v(1), vs(16, 16)]);
    product(product(on("gfx90a").op(VMovB32, [v(0)], [s(0)])))
        .consume(20)
        .gives("v_mov; s_nop 1; v_mfma; v_mfma; s_nop 7; s_nop 7; s_nop 2; v_not");
}

#[test]
fn the_first_matrix_processor_writes_accumulators_late() {
    let (first, sums) = (Operand::from(Reg::agprs(0, 1)), Operand::from(Reg::agprs(0, 4)));
    let written = || on("gfx908").op(VAccvgprWriteB32, [first], [v(0)]);
    written().op(VAccvgprReadB32, [v(1)], [first]).gives("v_accvgpr_write; s_nop 2; v_accvgpr_read");
    written().op(VMfmaF32_4x4x1F32, [sums], [v(0), v(1), sums]).gives("v_accvgpr_write; s_nop 1; v_mfma");
}

#[test]
fn only_the_first_matrix_processor_waits_to_write_an_accumulator() {
    let copy = |name| on(name).op(VMovB32, [v(0)], [s(0)]).op(VAccvgprWriteB32, [Reg::agprs(0, 1).into()], [v(0)]);
    copy("gfx908").gives("v_mov; s_nop 1; v_accvgpr_write");
    copy("gfx90a").gives("v_mov; v_accvgpr_write");
}

#[test]
fn a_matrix_product_is_not_the_next_ones_factor() {
    let product = |program: Program, to, factor| {
        program.op(VWmmaF32_16x16x16F16, [vs(to, 8)], [vs(factor, 8), vs(0, 8), vs(to, 8)])
    };
    product(product(product(on("gfx1100"), 8, 0), 8, 0), 16, 8).gives("v_wmma; v_wmma; v_mov_b32_e32 v8, v8; v_wmma");
    product(product(on("gfx1100"), 8, 0), 16, 72).gives("v_wmma; v_wmma");
}
