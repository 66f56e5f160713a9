//! What one instruction can get wrong on its own.

use super::*;

#[test]
fn the_descriptor_must_grant_every_sgpr() {
    passes("gfx803", &[scalar_mov(s(37), c(0))]);
    breaks("gfx803", Kind::Bounds, "needs 41 SGPRs, but the descriptor grants 40", &[scalar_mov(s(38), c(0))]);
    passes("gfx1030", &[scalar_mov(s(100), c(0))]);
}

#[test]
fn older_processors_need_aligned_accesses() {
    let code = [with(Inst::new(DsStoreB64, [], [v(1), vs(2, 2)]), |mods| mods.offset = 4)];
    breaks("gfx803", Kind::Align, "aligned to 8", &code);
    breaks("gfx1010", Kind::Align, "aligned to 8", &code);
    passes("gfx900", &code);
    let code = [buffer(BufferLoadB32, v(2), OFF, OFF, 2)];
    breaks("gfx600", Kind::Align, "aligned to 4", &code);
    passes("gfx700", &code);
}

#[test]
fn some_encodings_go_wrong_on_one_processor() {
    let far: Vec<_> = [Inst::with_imm(SBranch, 0x3f)].into_iter().chain([bare(SNop); 0x3f]).collect();
    let flat = [mov(2, s(4)), mov(3, s(5)), with(Inst::new(FlatLoadB32, [v(4)], [vs(2, 2)]), |mods| mods.offset = 4)];
    let multiply = [Inst::new(VMadU64U32, [vs(2, 2), Reg::NULL.into()], [v(3), v(1), c(0)])];
    for (target, words, code) in
        [("gfx1010", "0x3f", &far[..]), ("gfx1010", "offset", &flat), ("gfx1100", "overlap", &multiply)]
    {
        breaks(target, Kind::Hazard, words, code);
        passes("gfx1030", code);
    }
    let shift = [mov(63, c(1)), Inst::new(VLshlrevB64, [vs(2, 2)], [v(63), vs(4, 2)])];
    breaks("gfx90a", Kind::Hazard, "last VGPR", &shift);
    passes("gfx942", &shift);
}

#[test]
fn only_the_registers_that_the_descriptor_asks_for_start_with_a_value() {
    let store = |from| [mov(2, from), buffer(BufferStoreB32, OFF, OFF, v(2), 0)];
    for target in ["gfx900", "gfx1201"] {
        passes(target, &store(s(2)));
        breaks(target, Kind::Uninit, "a register that nothing wrote", &store(s(20)));
        breaks(target, Kind::Uninit, "a register that nothing wrote", &store(v(20)));
    }
}
