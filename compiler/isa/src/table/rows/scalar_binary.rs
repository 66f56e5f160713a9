//! Scalar instructions with two sources, or with a 16-bit constant.

instructions! {
    SAddU32 "s_add_u32" Sop2 (B32, B32) -> B32, [Commutes, WritesScc] {
        Gfx6..=Gfx11 => 0x00, Gfx12 => 0x00 as "s_add_co_u32",
    }
    SAddI32 "s_add_i32" Sop2 (B32, B32) -> B32, [Commutes, WritesScc] {
        Gfx6..=Gfx11 => 0x02, Gfx12 => 0x02 as "s_add_co_i32",
    }
    SAddcU32 "s_addc_u32" Sop2 (B32, B32) -> B32, [Commutes, ReadsScc, WritesScc] {
        Gfx6..=Gfx11 => 0x04, Gfx12 => 0x04 as "s_add_co_ci_u32",
    }
    SAddNcU64 "s_add_nc_u64" Sop2 (B64, B64) -> B64, [Commutes] { Gfx12 => 0x53 }
    SMulI32 "s_mul_i32" Sop2 (B32, B32) -> B32, [Commutes] {
        Gfx6..=Gfx7 => 0x26, Gfx8..=Gfx9 => 0x24, Gfx10 => 0x26, Gfx11..=Gfx12 => 0x2c,
    }
    SMulHiU32 "s_mul_hi_u32" Sop2 (B32, B32) -> B32, [Commutes] { Gfx9 => 0x2c, Gfx10 => 0x35, Gfx11..=Gfx12 => 0x2d }
    SMulHiI32 "s_mul_hi_i32" Sop2 (B32, B32) -> B32, [Commutes] { Gfx9 => 0x2d, Gfx10 => 0x36, Gfx11..=Gfx12 => 0x2e }
    SMulU64 "s_mul_u64" Sop2 (B64, B64) -> B64, [Commutes] { Gfx12 => 0x55 }
    SMinI32 "s_min_i32" Sop2 (B32, B32) -> B32, [Commutes, WritesScc] { Gfx6..=Gfx10 => 0x06, Gfx11..=Gfx12 => 0x12 }
    SMinU32 "s_min_u32" Sop2 (B32, B32) -> B32, [Commutes, WritesScc] { Gfx6..=Gfx10 => 0x07, Gfx11..=Gfx12 => 0x13 }
    SMaxI32 "s_max_i32" Sop2 (B32, B32) -> B32, [Commutes, WritesScc] { Gfx6..=Gfx10 => 0x08, Gfx11..=Gfx12 => 0x14 }
    SMaxU32 "s_max_u32" Sop2 (B32, B32) -> B32, [Commutes, WritesScc] { Gfx6..=Gfx10 => 0x09, Gfx11..=Gfx12 => 0x15 }
    SAbsdiffI32 "s_absdiff_i32" Sop2 (B32, B32) -> B32, [Commutes, WritesScc] {
        Gfx6..=Gfx7 => 0x2c, Gfx8..=Gfx9 => 0x2a, Gfx10 => 0x2c, Gfx11..=Gfx12 => 0x06,
    }
    SAndB32 "s_and_b32" Sop2 (B32, B32) -> B32, [Commutes, WritesScc] {
        Gfx6..=Gfx7 => 0x0e, Gfx8..=Gfx9 => 0x0c, Gfx10 => 0x0e, Gfx11..=Gfx12 => 0x16,
    }
    SAndB64 "s_and_b64" Sop2 (B64, B64) -> B64, [Commutes, WritesScc] {
        Gfx6..=Gfx7 => 0x0f, Gfx8..=Gfx9 => 0x0d, Gfx10 => 0x0f, Gfx11..=Gfx12 => 0x17,
    }
    SOrB32 "s_or_b32" Sop2 (B32, B32) -> B32, [Commutes, WritesScc] {
        Gfx6..=Gfx7 => 0x10, Gfx8..=Gfx9 => 0x0e, Gfx10 => 0x10, Gfx11..=Gfx12 => 0x18,
    }
    SOrB64 "s_or_b64" Sop2 (B64, B64) -> B64, [Commutes, WritesScc] {
        Gfx6..=Gfx7 => 0x11, Gfx8..=Gfx9 => 0x0f, Gfx10 => 0x11, Gfx11..=Gfx12 => 0x19,
    }
    SXorB32 "s_xor_b32" Sop2 (B32, B32) -> B32, [Commutes, WritesScc] {
        Gfx6..=Gfx7 => 0x12, Gfx8..=Gfx9 => 0x10, Gfx10 => 0x12, Gfx11..=Gfx12 => 0x1a,
    }
    SXorB64 "s_xor_b64" Sop2 (B64, B64) -> B64, [Commutes, WritesScc] {
        Gfx6..=Gfx7 => 0x13, Gfx8..=Gfx9 => 0x11, Gfx10 => 0x13, Gfx11..=Gfx12 => 0x1b,
    }
    SNandB32 "s_nand_b32" Sop2 (B32, B32) -> B32, [Commutes, WritesScc] {
        Gfx6..=Gfx7 => 0x18, Gfx8..=Gfx9 => 0x16, Gfx10 => 0x18, Gfx11..=Gfx12 => 0x1c,
    }
    SNandB64 "s_nand_b64" Sop2 (B64, B64) -> B64, [Commutes, WritesScc] {
        Gfx6..=Gfx7 => 0x19, Gfx8..=Gfx9 => 0x17, Gfx10 => 0x19, Gfx11..=Gfx12 => 0x1d,
    }
    SNorB32 "s_nor_b32" Sop2 (B32, B32) -> B32, [Commutes, WritesScc] {
        Gfx6..=Gfx7 => 0x1a, Gfx8..=Gfx9 => 0x18, Gfx10 => 0x1a, Gfx11..=Gfx12 => 0x1e,
    }
    SNorB64 "s_nor_b64" Sop2 (B64, B64) -> B64, [Commutes, WritesScc] {
        Gfx6..=Gfx7 => 0x1b, Gfx8..=Gfx9 => 0x19, Gfx10 => 0x1b, Gfx11..=Gfx12 => 0x1f,
    }
    SXnorB32 "s_xnor_b32" Sop2 (B32, B32) -> B32, [Commutes, WritesScc] {
        Gfx6..=Gfx7 => 0x1c, Gfx8..=Gfx9 => 0x1a, Gfx10 => 0x1c, Gfx11..=Gfx12 => 0x20,
    }
    SXnorB64 "s_xnor_b64" Sop2 (B64, B64) -> B64, [Commutes, WritesScc] {
        Gfx6..=Gfx7 => 0x1d, Gfx8..=Gfx9 => 0x1b, Gfx10 => 0x1d, Gfx11..=Gfx12 => 0x21,
    }
    SSubU32 "s_sub_u32" Sop2 (B32, B32) -> B32, [WritesScc] { Gfx6..=Gfx11 => 0x01, Gfx12 => 0x01 as "s_sub_co_u32" }
    SSubI32 "s_sub_i32" Sop2 (B32, B32) -> B32, [WritesScc] { Gfx6..=Gfx11 => 0x03, Gfx12 => 0x03 as "s_sub_co_i32" }
    SSubbU32 "s_subb_u32" Sop2 (B32, B32) -> B32, [ReadsScc, WritesScc] {
        Gfx6..=Gfx11 => 0x05, Gfx12 => 0x05 as "s_sub_co_ci_u32",
    }
    SSubNcU64 "s_sub_nc_u64" Sop2 (B64, B64) -> B64 { Gfx12 => 0x54 }
    SCselectB32 "s_cselect_b32" Sop2 (B32, B32) -> B32, [ReadsScc] { Gfx6..=Gfx10 => 0x0a, Gfx11..=Gfx12 => 0x30 }
    SCselectB64 "s_cselect_b64" Sop2 (B64, B64) -> B64, [ReadsScc] { Gfx6..=Gfx10 => 0x0b, Gfx11..=Gfx12 => 0x31 }
    SAndNot1B32 "s_and_not1_b32" Sop2 (B32, B32) -> B32, [WritesScc] {
        Gfx6..=Gfx7 => 0x14 as "s_andn2_b32", Gfx8..=Gfx9 => 0x12 as "s_andn2_b32", Gfx10 => 0x14 as "s_andn2_b32",
        Gfx11..=Gfx12 => 0x22,
    }
    SAndNot1B64 "s_and_not1_b64" Sop2 (B64, B64) -> B64, [WritesScc] {
        Gfx6..=Gfx7 => 0x15 as "s_andn2_b64", Gfx8..=Gfx9 => 0x13 as "s_andn2_b64", Gfx10 => 0x15 as "s_andn2_b64",
        Gfx11..=Gfx12 => 0x23,
    }
    SOrNot1B32 "s_or_not1_b32" Sop2 (B32, B32) -> B32, [WritesScc] {
        Gfx6..=Gfx7 => 0x16 as "s_orn2_b32", Gfx8..=Gfx9 => 0x14 as "s_orn2_b32", Gfx10 => 0x16 as "s_orn2_b32",
        Gfx11..=Gfx12 => 0x24,
    }
    SOrNot1B64 "s_or_not1_b64" Sop2 (B64, B64) -> B64, [WritesScc] {
        Gfx6..=Gfx7 => 0x17 as "s_orn2_b64", Gfx8..=Gfx9 => 0x15 as "s_orn2_b64", Gfx10 => 0x17 as "s_orn2_b64",
        Gfx11..=Gfx12 => 0x25,
    }
    SLshl1AddU32 "s_lshl1_add_u32" Sop2 (B32, B32) -> B32, [WritesScc] { Gfx9..=Gfx10 => 0x2e, Gfx11..=Gfx12 => 0x0e }
    SLshl2AddU32 "s_lshl2_add_u32" Sop2 (B32, B32) -> B32, [WritesScc] { Gfx9..=Gfx10 => 0x2f, Gfx11..=Gfx12 => 0x0f }
    SLshl3AddU32 "s_lshl3_add_u32" Sop2 (B32, B32) -> B32, [WritesScc] { Gfx9..=Gfx10 => 0x30, Gfx11..=Gfx12 => 0x10 }
    SLshl4AddU32 "s_lshl4_add_u32" Sop2 (B32, B32) -> B32, [WritesScc] { Gfx9..=Gfx10 => 0x31, Gfx11..=Gfx12 => 0x11 }
    SLshlB32 "s_lshl_b32" Sop2 (B32, B32) -> B32, [WritesScc] {
        Gfx6..=Gfx7 => 0x1e, Gfx8..=Gfx9 => 0x1c, Gfx10 => 0x1e, Gfx11..=Gfx12 => 0x08,
    }
    SLshlB64 "s_lshl_b64" Sop2 (B64, B32) -> B64, [WritesScc] {
        Gfx6..=Gfx7 => 0x1f, Gfx8..=Gfx9 => 0x1d, Gfx10 => 0x1f, Gfx11..=Gfx12 => 0x09,
    }
    SLshrB32 "s_lshr_b32" Sop2 (B32, B32) -> B32, [WritesScc] {
        Gfx6..=Gfx7 => 0x20, Gfx8..=Gfx9 => 0x1e, Gfx10 => 0x20, Gfx11..=Gfx12 => 0x0a,
    }
    SLshrB64 "s_lshr_b64" Sop2 (B64, B32) -> B64, [WritesScc] {
        Gfx6..=Gfx7 => 0x21, Gfx8..=Gfx9 => 0x1f, Gfx10 => 0x21, Gfx11..=Gfx12 => 0x0b,
    }
    SAshrI32 "s_ashr_i32" Sop2 (B32, B32) -> B32, [WritesScc] {
        Gfx6..=Gfx7 => 0x22, Gfx8..=Gfx9 => 0x20, Gfx10 => 0x22, Gfx11..=Gfx12 => 0x0c,
    }
    SAshrI64 "s_ashr_i64" Sop2 (I64, B32) -> I64, [WritesScc] {
        Gfx6..=Gfx7 => 0x23, Gfx8..=Gfx9 => 0x21, Gfx10 => 0x23, Gfx11..=Gfx12 => 0x0d,
    }
    SBfeU32 "s_bfe_u32" Sop2 (B32, B32) -> B32, [WritesScc] {
        Gfx6..=Gfx7 => 0x27, Gfx8..=Gfx9 => 0x25, Gfx10 => 0x27, Gfx11..=Gfx12 => 0x26,
    }
    SBfeI32 "s_bfe_i32" Sop2 (B32, B32) -> B32, [WritesScc] {
        Gfx6..=Gfx7 => 0x28, Gfx8..=Gfx9 => 0x26, Gfx10 => 0x28, Gfx11..=Gfx12 => 0x27,
    }
    SBfeU64 "s_bfe_u64" Sop2 (B64, B32) -> B64, [WritesScc] {
        Gfx6..=Gfx7 => 0x29, Gfx8..=Gfx9 => 0x27, Gfx10 => 0x29, Gfx11..=Gfx12 => 0x28,
    }
    SBfeI64 "s_bfe_i64" Sop2 (I64, B32) -> I64, [WritesScc] {
        Gfx6..=Gfx7 => 0x2a, Gfx8..=Gfx9 => 0x28, Gfx10 => 0x2a, Gfx11..=Gfx12 => 0x29,
    }
    SBfmB32 "s_bfm_b32" Sop2 (B32, B32) -> B32 {
        Gfx6..=Gfx7 => 0x24, Gfx8..=Gfx9 => 0x22, Gfx10 => 0x24, Gfx11..=Gfx12 => 0x2a,
    }
    SBfmB64 "s_bfm_b64" Sop2 (B32, B32) -> B64 {
        Gfx6..=Gfx7 => 0x25, Gfx8..=Gfx9 => 0x23, Gfx10 => 0x25, Gfx11..=Gfx12 => 0x2b,
    }
    SPackLlB32B16 "s_pack_ll_b32_b16" Sop2 (B32, B32) -> B32 { Gfx9..=Gfx12 => 0x32 }
    SPackLhB32B16 "s_pack_lh_b32_b16" Sop2 (B32, B32) -> B32 { Gfx9..=Gfx12 => 0x33 }
    SPackHlB32B16 "s_pack_hl_b32_b16" Sop2 (B32, B32) -> B32 { Gfx11..=Gfx12 => 0x35 }
    SPackHhB32B16 "s_pack_hh_b32_b16" Sop2 (B32, B32) -> B32 { Gfx9..=Gfx12 => 0x34 }
    SAddF32 "s_add_f32" Sop2 (F32, F32) -> F32, [Commutes] { Gfx11 => 0x40 if ScalarFloat, Gfx12 => 0x40 }
    SAddF16 "s_add_f16" Sop2 (F16, F16) -> F16, [Commutes] { Gfx11 => 0x49 if ScalarFloat, Gfx12 => 0x49 }
    SMulF32 "s_mul_f32" Sop2 (F32, F32) -> F32, [Commutes] { Gfx11 => 0x44 if ScalarFloat, Gfx12 => 0x44 }
    SMulF16 "s_mul_f16" Sop2 (F16, F16) -> F16, [Commutes] { Gfx11 => 0x4d if ScalarFloat, Gfx12 => 0x4d }
    SMinimumF32 "s_minimum_f32" Sop2 (F32, F32) -> F32, [Commutes] { Gfx12 => 0x4f }
    SMinimumF16 "s_minimum_f16" Sop2 (F16, F16) -> F16, [Commutes] { Gfx12 => 0x51 }
    SMaximumF32 "s_maximum_f32" Sop2 (F32, F32) -> F32, [Commutes] { Gfx12 => 0x50 }
    SMaximumF16 "s_maximum_f16" Sop2 (F16, F16) -> F16, [Commutes] { Gfx12 => 0x52 }
    SMinF32 "s_min_f32" Sop2 (F32, F32) -> F32, [Commutes] {
        Gfx11 => 0x42 if ScalarFloat, Gfx12 => 0x42 as "s_min_num_f32",
    }
    SMaxF32 "s_max_f32" Sop2 (F32, F32) -> F32, [Commutes] {
        Gfx11 => 0x43 if ScalarFloat, Gfx12 => 0x43 as "s_max_num_f32",
    }
    SMinF16 "s_min_f16" Sop2 (F16, F16) -> F16, [Commutes] {
        Gfx11 => 0x4b if ScalarFloat, Gfx12 => 0x4b as "s_min_num_f16",
    }
    SMaxF16 "s_max_f16" Sop2 (F16, F16) -> F16, [Commutes] {
        Gfx11 => 0x4c if ScalarFloat, Gfx12 => 0x4c as "s_max_num_f16",
    }
    SSubF32 "s_sub_f32" Sop2 (F32, F32) -> F32 { Gfx11 => 0x41 if ScalarFloat, Gfx12 => 0x41 }
    SSubF16 "s_sub_f16" Sop2 (F16, F16) -> F16 { Gfx11 => 0x4a if ScalarFloat, Gfx12 => 0x4a }
    SFmacF32 "s_fmac_f32" Sop2 (F32, F32, F32) -> F32, [Commutes, TiedLast] {
        Gfx11 => 0x47 if ScalarFloat, Gfx12 => 0x47,
    }
    SFmacF16 "s_fmac_f16" Sop2 (F16, F16, F16) -> F16, [Commutes, TiedLast] {
        Gfx11 => 0x4e if ScalarFloat, Gfx12 => 0x4e,
    }
    SFmamkF32 "s_fmamk_f32" Sop2 (F32, F32, F32) -> F32, [LiteralFactor] { Gfx11 => 0x46 if ScalarFloat, Gfx12 => 0x46 }
    SFmaakF32 "s_fmaak_f32" Sop2 (F32, F32, F32) -> F32, [Commutes, LiteralAddend] {
        Gfx11 => 0x45 if ScalarFloat, Gfx12 => 0x45,
    }
    SCvtPkRtzF16F32 "s_cvt_pk_rtz_f16_f32" Sop2 (F32, F32) -> PkF16 { Gfx11 => 0x48 if ScalarFloat, Gfx12 => 0x48 }
    SMovkI32 "s_movk_i32" Sopk (B32) -> B32 { Gfx6..=Gfx12 => 0x00 }
    SCmovkI32 "s_cmovk_i32" Sopk (B32, B32) -> B32, [TiedFirst, ReadsScc] {
        Gfx6..=Gfx7 => 0x02, Gfx8..=Gfx9 => 0x01, Gfx10..=Gfx12 => 0x02,
    }
    SAddkI32 "s_addk_i32" Sopk (B32, B32) -> B32, [TiedFirst, WritesScc] {
        Gfx6..=Gfx7 => 0x0f, Gfx8..=Gfx9 => 0x0e, Gfx10..=Gfx11 => 0x0f, Gfx12 => 0x0f as "s_addk_co_i32",
    }
    SMulkI32 "s_mulk_i32" Sopk (B32, B32) -> B32, [TiedFirst] {
        Gfx6..=Gfx7 => 0x10, Gfx8..=Gfx9 => 0x0f, Gfx10..=Gfx12 => 0x10,
    }
}
