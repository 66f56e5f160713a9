//! Vector moves, selects and cross-lane instructions.

instructions! {
    VNop "v_nop" Vop1 () { Gfx6..=Gfx12 => 0x00 }
    VMovB32 "v_mov_b32" Vop1 (B32) -> B32 { Gfx6..=Gfx12 => 0x01 }
    VMovB64 "v_mov_b64" Vop1 (B64) -> B64 { Gfx9 => 0x38 if Cdna3Insts }
    VAccvgprReadB32 "v_accvgpr_read_b32" Vop3p (B32) -> B32 { Gfx9 => 0x58 if Agprs }
    VAccvgprWriteB32 "v_accvgpr_write_b32" Vop3p (B32) -> B32 { Gfx9 => 0x59 if Agprs }
    VAccvgprMovB32 "v_accvgpr_mov_b32" Vop1 (B32) -> B32, [ShortOnly] { Gfx9 => 0x52 if Cdna2Insts }
    VMovB16 "v_mov_b16" Vop1 (B16) -> B16 { Gfx11..=Gfx12 => 0x1c }
    VMovrelsB32 "v_movrels_b32" Vop1 (B32) -> B32, [ReadsM0] {
        Gfx6..=Gfx7 => 0x43, Gfx8 => 0x37, Gfx10..=Gfx12 => 0x43,
    }
    VMovreldB32 "v_movreld_b32" Vop1 (B32) -> B32, [ReadsM0] {
        Gfx6..=Gfx7 => 0x42, Gfx8 => 0x36, Gfx10..=Gfx12 => 0x42,
    }
    VMovrelsdB32 "v_movrelsd_b32" Vop1 (B32) -> B32, [ReadsM0] {
        Gfx6..=Gfx7 => 0x44, Gfx8 => 0x38, Gfx10..=Gfx12 => 0x44,
    }
    VPkMovB32 "v_pk_mov_b32" Vop3p (PkF32, PkF32) -> PkF32 { Gfx9 => 0x33 if PackedF32 }
    VCndmaskB32 "v_cndmask_b32" Vop2 (B32, B32, Mask) -> B32, [SignModifiers] {
        Gfx6..=Gfx9 => 0x00, Gfx10..=Gfx12 => 0x01,
    }
    VCndmaskB16 "v_cndmask_b16" Vop3 (B16, B16, Mask) -> B16, [SignModifiers] { Gfx11..=Gfx12 => 0x25d }
    VSwapB32 "v_swap_b32" Vop1 (B32, B32) -> B32 + B32, [Exchanges, ShortOnly] { Gfx9 => 0x51, Gfx10..=Gfx12 => 0x65 }
    VSwapB16 "v_swap_b16" Vop1 (B16, B16) -> B16 + B16, [Exchanges, ShortOnly] { Gfx11..=Gfx12 => 0x66 }
    VPermlane16SwapB32 "v_permlane16_swap_b32" Vop1 (B32, B32) -> B32 + B32, [Exchanges] { Gfx9 => 0x59 if Cdna4Insts }
    VPermlane32SwapB32 "v_permlane32_swap_b32" Vop1 (B32, B32) -> B32 + B32, [Exchanges] { Gfx9 => 0x5a if Cdna4Insts }
    VReadfirstlaneB32 "v_readfirstlane_b32" Vop1 (B32) -> B32, [ScalarDst, ShortOnly] { Gfx6..=Gfx12 => 0x02 }
    VReadlaneB32 "v_readlane_b32" Vop3 (B32, B32) -> B32, [ScalarDst, IgnoresExec] {
        Gfx6..=Gfx7 => 0x01 in Vop2, Gfx8..=Gfx9 => 0x289, Gfx10..=Gfx12 => 0x360,
    }
    VWritelaneB32 "v_writelane_b32" Vop3 (B32, B32, B32) -> B32, [TiedLast, IgnoresExec] {
        Gfx6..=Gfx7 => 0x02 in Vop2, Gfx8..=Gfx9 => 0x28a, Gfx10..=Gfx12 => 0x361,
    }
    VPermlane16B32 "v_permlane16_b32" Vop3 (B32, B32, B32, B32) -> B32, [TiedLast, Permlane] {
        Gfx10 => 0x377, Gfx11..=Gfx12 => 0x25b,
    }
    VPermlanex16B32 "v_permlanex16_b32" Vop3 (B32, B32, B32, B32) -> B32, [TiedLast, Permlane] {
        Gfx10 => 0x378, Gfx11..=Gfx12 => 0x25c,
    }
    VPermlane16VarB32 "v_permlane16_var_b32" Vop3 (B32, B32, B32) -> B32, [TiedLast, Permlane] { Gfx12 => 0x30f }
    VPermlanex16VarB32 "v_permlanex16_var_b32" Vop3 (B32, B32, B32) -> B32, [TiedLast, Permlane] { Gfx12 => 0x310 }
    VPermlane64B32 "v_permlane64_b32" Vop1 (B32) -> B32, [Permlane, ShortOnly] { Gfx11..=Gfx12 => 0x67 }
    VMbcntLoU32B32 "v_mbcnt_lo_u32_b32" Vop3 (B32, B32) -> B32 {
        Gfx6..=Gfx7 => 0x23 in Vop2, Gfx8..=Gfx9 => 0x28c, Gfx10 => 0x365, Gfx11..=Gfx12 => 0x31f,
    }
    VMbcntHiU32B32 "v_mbcnt_hi_u32_b32" Vop3 (B32, B32) -> B32 {
        Gfx6..=Gfx7 => 0x24 in Vop2, Gfx8..=Gfx9 => 0x28d, Gfx10 => 0x366, Gfx11..=Gfx12 => 0x320,
    }
}
