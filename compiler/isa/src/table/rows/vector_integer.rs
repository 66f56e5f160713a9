//! Vector arithmetic on integers.

instructions! {
    VAddNcU32 "v_add_nc_u32" Vop2 (B32, B32) -> B32, [Commutes, Saturates] {
        Gfx9 => 0x34 as "v_add_u32", Gfx10..=Gfx12 => 0x25,
    }
    VAddNcI32 "v_add_nc_i32" Vop3 (B32, B32) -> B32, [Commutes, Saturates] {
        Gfx9 => 0x29c as "v_add_i32", Gfx10 => 0x37f, Gfx11..=Gfx12 => 0x326,
    }
    VAddNcU16 "v_add_nc_u16" Vop3 (B16, B16) -> B16, [Commutes, Saturates] {
        Gfx8..=Gfx9 => 0x26 in Vop2 as "v_add_u16", Gfx10..=Gfx12 => 0x303,
    }
    VAddNcI16 "v_add_nc_i16" Vop3 (B16, B16) -> B16, [Commutes, Saturates, OpSel] {
        Gfx9 => 0x29e as "v_add_i16", Gfx10..=Gfx12 => 0x30d,
    }
    VMulI32I24 "v_mul_i32_i24" Vop2 (B32, B32) -> B32, [Commutes, Saturates] {
        Gfx6..=Gfx7 => 0x09, Gfx8..=Gfx9 => 0x06, Gfx10..=Gfx12 => 0x09,
    }
    VMulU32U24 "v_mul_u32_u24" Vop2 (B32, B32) -> B32, [Commutes, Saturates] {
        Gfx6..=Gfx7 => 0x0b, Gfx8..=Gfx9 => 0x08, Gfx10..=Gfx12 => 0x0b,
    }
    VSubNcU32 "v_sub_nc_u32" Vop2 (B32, B32) -> B32 swaps VSubrevNcU32, [Saturates] {
        Gfx9 => 0x35 as "v_sub_u32", Gfx10..=Gfx12 => 0x26,
    }
    VSubrevNcU32 "v_subrev_nc_u32" Vop2 (B32, B32) -> B32, [Saturates] {
        Gfx9 => 0x36 as "v_subrev_u32", Gfx10..=Gfx12 => 0x27,
    }
    VSubNcI32 "v_sub_nc_i32" Vop3 (B32, B32) -> B32, [Saturates] {
        Gfx9 => 0x29d as "v_sub_i32", Gfx10 => 0x376, Gfx11..=Gfx12 => 0x325,
    }
    VSubNcU16 "v_sub_nc_u16" Vop3 (B16, B16) -> B16 swaps VSubrevU16, [Saturates] {
        Gfx8..=Gfx9 => 0x27 in Vop2 as "v_sub_u16", Gfx10..=Gfx12 => 0x304,
    }
    VSubrevU16 "v_subrev_u16" Vop2 (B16, B16) -> B16, [Saturates] { Gfx8..=Gfx9 => 0x28 }
    VSubNcI16 "v_sub_nc_i16" Vop3 (B16, B16) -> B16, [Saturates, OpSel] {
        Gfx9 => 0x29f as "v_sub_i16", Gfx10..=Gfx12 => 0x30e,
    }
    VAddCoU32 "v_add_co_u32" Vop2 (B32, B32) -> B32 + Mask, [Commutes, Saturates] {
        Gfx6..=Gfx7 => 0x25 as "v_add_i32", Gfx8 => 0x19 as "v_add_u32", Gfx9 => 0x19, Gfx10 => 0x30f in Vop3,
        Gfx11..=Gfx12 => 0x300 in Vop3,
    }
    VSubCoU32 "v_sub_co_u32" Vop2 (B32, B32) -> B32 + Mask swaps VSubrevCoU32, [Saturates] {
        Gfx6..=Gfx7 => 0x26 as "v_sub_i32", Gfx8 => 0x1a as "v_sub_u32", Gfx9 => 0x1a, Gfx10 => 0x310 in Vop3,
        Gfx11..=Gfx12 => 0x301 in Vop3,
    }
    VSubrevCoU32 "v_subrev_co_u32" Vop2 (B32, B32) -> B32 + Mask, [Saturates] {
        Gfx6..=Gfx7 => 0x27 as "v_subrev_i32", Gfx8 => 0x1b as "v_subrev_u32", Gfx9 => 0x1b, Gfx10 => 0x319 in Vop3,
        Gfx11..=Gfx12 => 0x302 in Vop3,
    }
    VAddCoCiU32 "v_add_co_ci_u32" Vop2 (B32, B32, Mask) -> B32 + Mask, [Commutes, Saturates] {
        Gfx6..=Gfx7 => 0x28 as "v_addc_u32", Gfx8 => 0x1c as "v_addc_u32", Gfx9 => 0x1c as "v_addc_co_u32",
        Gfx10 => 0x28, Gfx11..=Gfx12 => 0x20,
    }
    VSubCoCiU32 "v_sub_co_ci_u32" Vop2 (B32, B32, Mask) -> B32 + Mask swaps VSubrevCoCiU32, [Saturates] {
        Gfx6..=Gfx7 => 0x29 as "v_subb_u32", Gfx8 => 0x1d as "v_subb_u32", Gfx9 => 0x1d as "v_subb_co_u32",
        Gfx10 => 0x29, Gfx11..=Gfx12 => 0x21,
    }
    VSubrevCoCiU32 "v_subrev_co_ci_u32" Vop2 (B32, B32, Mask) -> B32 + Mask, [Saturates] {
        Gfx6..=Gfx7 => 0x2a as "v_subbrev_u32", Gfx8 => 0x1e as "v_subbrev_u32", Gfx9 => 0x1e as "v_subbrev_co_u32",
        Gfx10 => 0x2a, Gfx11..=Gfx12 => 0x22,
    }
    VMulLoU32 "v_mul_lo_u32" Vop3 (B32, B32) -> B32, [Commutes, NoDpp] {
        Gfx6..=Gfx7 => 0x169, Gfx8..=Gfx9 => 0x285, Gfx10 => 0x169, Gfx11..=Gfx12 => 0x32c,
    }
    VMulLoU16 "v_mul_lo_u16" Vop3 (B16, B16) -> B16, [Commutes] { Gfx8..=Gfx9 => 0x29 in Vop2, Gfx10..=Gfx12 => 0x305 }
    VMulHiU32 "v_mul_hi_u32" Vop3 (B32, B32) -> B32, [Commutes, NoDpp] {
        Gfx6..=Gfx7 => 0x16a, Gfx8..=Gfx9 => 0x286, Gfx10 => 0x16a, Gfx11..=Gfx12 => 0x32d,
    }
    VMulHiI32 "v_mul_hi_i32" Vop3 (B32, B32) -> B32, [Commutes, NoDpp] {
        Gfx6..=Gfx7 => 0x16c, Gfx8..=Gfx9 => 0x287, Gfx10 => 0x16c, Gfx11..=Gfx12 => 0x32e,
    }
    VMulHiU32U24 "v_mul_hi_u32_u24" Vop2 (B32, B32) -> B32, [Commutes] {
        Gfx6..=Gfx7 => 0x0c, Gfx8..=Gfx9 => 0x09, Gfx10..=Gfx12 => 0x0c,
    }
    VMulHiI32I24 "v_mul_hi_i32_i24" Vop2 (B32, B32) -> B32, [Commutes] {
        Gfx6..=Gfx7 => 0x0a, Gfx8..=Gfx9 => 0x07, Gfx10..=Gfx12 => 0x0a,
    }
    VMinI32 "v_min_i32" Vop2 (B32, B32) -> B32, [Commutes] {
        Gfx6..=Gfx7 => 0x11, Gfx8..=Gfx9 => 0x0c, Gfx10..=Gfx12 => 0x11,
    }
    VMinU32 "v_min_u32" Vop2 (B32, B32) -> B32, [Commutes] {
        Gfx6..=Gfx7 => 0x13, Gfx8..=Gfx9 => 0x0e, Gfx10..=Gfx12 => 0x13,
    }
    VMinI16 "v_min_i16" Vop3 (B16, B16) -> B16, [Commutes] { Gfx8..=Gfx9 => 0x32 in Vop2, Gfx10..=Gfx12 => 0x30c }
    VMinU16 "v_min_u16" Vop3 (B16, B16) -> B16, [Commutes] { Gfx8..=Gfx9 => 0x31 in Vop2, Gfx10..=Gfx12 => 0x30b }
    VMaxI32 "v_max_i32" Vop2 (B32, B32) -> B32, [Commutes] {
        Gfx6..=Gfx7 => 0x12, Gfx8..=Gfx9 => 0x0d, Gfx10..=Gfx12 => 0x12,
    }
    VMaxU32 "v_max_u32" Vop2 (B32, B32) -> B32, [Commutes] {
        Gfx6..=Gfx7 => 0x14, Gfx8..=Gfx9 => 0x0f, Gfx10..=Gfx12 => 0x14,
    }
    VMaxI16 "v_max_i16" Vop3 (B16, B16) -> B16, [Commutes] { Gfx8..=Gfx9 => 0x30 in Vop2, Gfx10..=Gfx12 => 0x30a }
    VMaxU16 "v_max_u16" Vop3 (B16, B16) -> B16, [Commutes] { Gfx8..=Gfx9 => 0x2f in Vop2, Gfx10..=Gfx12 => 0x309 }
    VMadI32I24 "v_mad_i32_i24" Vop3 (B32, B32, B32) -> B32, [Commutes, Saturates] {
        Gfx6..=Gfx7 => 0x142, Gfx8..=Gfx9 => 0x1c2, Gfx10 => 0x142, Gfx11..=Gfx12 => 0x20a,
    }
    VMadU32U24 "v_mad_u32_u24" Vop3 (B32, B32, B32) -> B32, [Commutes, Saturates] {
        Gfx6..=Gfx7 => 0x143, Gfx8..=Gfx9 => 0x1c3, Gfx10 => 0x143, Gfx11..=Gfx12 => 0x20b,
    }
    VMadI16 "v_mad_i16" Vop3 (B16, B16, B16) -> B16, [Commutes, Saturates, OpSel] {
        Gfx8 => 0x1ec, Gfx9 => 0x205, Gfx10 => 0x35e, Gfx11..=Gfx12 => 0x253,
    }
    VMadU16 "v_mad_u16" Vop3 (B16, B16, B16) -> B16, [Commutes, Saturates, OpSel] {
        Gfx8 => 0x1eb, Gfx9 => 0x204, Gfx10 => 0x340, Gfx11..=Gfx12 => 0x241,
    }
    VMadLegacyI16 "v_mad_legacy_i16" Vop3 (B16, B16, B16) -> B16, [Commutes, Saturates] { Gfx9 => 0x1ec }
    VMadLegacyU16 "v_mad_legacy_u16" Vop3 (B16, B16, B16) -> B16, [Commutes, Saturates] { Gfx9 => 0x1eb }
    VMadI32I16 "v_mad_i32_i16" Vop3 (B16, B16, B32) -> B32, [Commutes, Saturates, OpSel] {
        Gfx9 => 0x1f2, Gfx10 => 0x375, Gfx11..=Gfx12 => 0x25a,
    }
    VMadU32U16 "v_mad_u32_u16" Vop3 (B16, B16, B32) -> B32, [Commutes, Saturates, OpSel] {
        Gfx9 => 0x1f1, Gfx10 => 0x373, Gfx11..=Gfx12 => 0x259,
    }
    VMadU64U32 "v_mad_u64_u32" Vop3 (B32, B32, B64) -> B64 + Mask, [Commutes, Saturates] {
        Gfx7 => 0x176, Gfx8..=Gfx9 => 0x1e8, Gfx10 => 0x176, Gfx11 => 0x2fe, Gfx12 => 0x2fe as "v_mad_co_u64_u32",
    }
    VMadI64I32 "v_mad_i64_i32" Vop3 (B32, B32, I64) -> I64 + Mask, [Commutes, Saturates] {
        Gfx7 => 0x177, Gfx8..=Gfx9 => 0x1e9, Gfx10 => 0x177, Gfx11 => 0x2ff, Gfx12 => 0x2ff as "v_mad_co_i64_i32",
    }
    VAdd3U32 "v_add3_u32" Vop3 (B32, B32, B32) -> B32, [Commutes] {
        Gfx9 => 0x1ff, Gfx10 => 0x36d, Gfx11..=Gfx12 => 0x255,
    }
    VAddLshlU32 "v_add_lshl_u32" Vop3 (B32, B32, B32) -> B32, [Commutes] {
        Gfx9 => 0x1fe, Gfx10 => 0x347, Gfx11..=Gfx12 => 0x247,
    }
    VXadU32 "v_xad_u32" Vop3 (B32, B32, B32) -> B32, [Commutes] {
        Gfx9 => 0x1f3, Gfx10 => 0x345, Gfx11..=Gfx12 => 0x245,
    }
    VMin3I32 "v_min3_i32" Vop3 (B32, B32, B32) -> B32, [Commutes] {
        Gfx6..=Gfx7 => 0x152, Gfx8..=Gfx9 => 0x1d1, Gfx10 => 0x152, Gfx11..=Gfx12 => 0x21a,
    }
    VMin3U32 "v_min3_u32" Vop3 (B32, B32, B32) -> B32, [Commutes] {
        Gfx6..=Gfx7 => 0x153, Gfx8..=Gfx9 => 0x1d2, Gfx10 => 0x153, Gfx11..=Gfx12 => 0x21b,
    }
    VMin3I16 "v_min3_i16" Vop3 (B16, B16, B16) -> B16, [Commutes, OpSel] {
        Gfx9 => 0x1f5, Gfx10 => 0x352, Gfx11..=Gfx12 => 0x24a,
    }
    VMin3U16 "v_min3_u16" Vop3 (B16, B16, B16) -> B16, [Commutes, OpSel] {
        Gfx9 => 0x1f6, Gfx10 => 0x353, Gfx11..=Gfx12 => 0x24b,
    }
    VMax3I32 "v_max3_i32" Vop3 (B32, B32, B32) -> B32, [Commutes] {
        Gfx6..=Gfx7 => 0x155, Gfx8..=Gfx9 => 0x1d4, Gfx10 => 0x155, Gfx11..=Gfx12 => 0x21d,
    }
    VMax3U32 "v_max3_u32" Vop3 (B32, B32, B32) -> B32, [Commutes] {
        Gfx6..=Gfx7 => 0x156, Gfx8..=Gfx9 => 0x1d5, Gfx10 => 0x156, Gfx11..=Gfx12 => 0x21e,
    }
    VMax3I16 "v_max3_i16" Vop3 (B16, B16, B16) -> B16, [Commutes, OpSel] {
        Gfx9 => 0x1f8, Gfx10 => 0x355, Gfx11..=Gfx12 => 0x24d,
    }
    VMax3U16 "v_max3_u16" Vop3 (B16, B16, B16) -> B16, [Commutes, OpSel] {
        Gfx9 => 0x1f9, Gfx10 => 0x356, Gfx11..=Gfx12 => 0x24e,
    }
    VMed3I32 "v_med3_i32" Vop3 (B32, B32, B32) -> B32, [Commutes] {
        Gfx6..=Gfx7 => 0x158, Gfx8..=Gfx9 => 0x1d7, Gfx10 => 0x158, Gfx11..=Gfx12 => 0x220,
    }
    VMed3U32 "v_med3_u32" Vop3 (B32, B32, B32) -> B32, [Commutes] {
        Gfx6..=Gfx7 => 0x159, Gfx8..=Gfx9 => 0x1d8, Gfx10 => 0x159, Gfx11..=Gfx12 => 0x221,
    }
    VMed3I16 "v_med3_i16" Vop3 (B16, B16, B16) -> B16, [Commutes, OpSel] {
        Gfx9 => 0x1fb, Gfx10 => 0x358, Gfx11..=Gfx12 => 0x250,
    }
    VMed3U16 "v_med3_u16" Vop3 (B16, B16, B16) -> B16, [Commutes, OpSel] {
        Gfx9 => 0x1fc, Gfx10 => 0x359, Gfx11..=Gfx12 => 0x251,
    }
    VMinmaxI32 "v_minmax_i32" Vop3 (B32, B32, B32) -> B32, [Commutes] { Gfx11..=Gfx12 => 0x265 }
    VMinmaxU32 "v_minmax_u32" Vop3 (B32, B32, B32) -> B32, [Commutes] { Gfx11..=Gfx12 => 0x263 }
    VMaxminI32 "v_maxmin_i32" Vop3 (B32, B32, B32) -> B32, [Commutes] { Gfx11..=Gfx12 => 0x264 }
    VMaxminU32 "v_maxmin_u32" Vop3 (B32, B32, B32) -> B32, [Commutes] { Gfx11..=Gfx12 => 0x262 }
    VLshlAddU32 "v_lshl_add_u32" Vop3 (B32, B32, B32) -> B32 { Gfx9 => 0x1fd, Gfx10 => 0x346, Gfx11..=Gfx12 => 0x246 }
    VLshlAddU64 "v_lshl_add_u64" Vop3 (B64, B32, B64) -> B64 { Gfx9 => 0x208 if Cdna3Insts }
    VSadU8 "v_sad_u8" Vop3 (B32, B32, B32) -> B32, [Saturates] {
        Gfx6..=Gfx7 => 0x15a, Gfx8..=Gfx9 => 0x1d9, Gfx10 => 0x15a, Gfx11..=Gfx12 => 0x222,
    }
    VSadHiU8 "v_sad_hi_u8" Vop3 (B32, B32, B32) -> B32, [Saturates] {
        Gfx6..=Gfx7 => 0x15b, Gfx8..=Gfx9 => 0x1da, Gfx10 => 0x15b, Gfx11..=Gfx12 => 0x223,
    }
    VSadU16 "v_sad_u16" Vop3 (B32, B32, B32) -> B32, [Saturates] {
        Gfx6..=Gfx7 => 0x15c, Gfx8..=Gfx9 => 0x1db, Gfx10 => 0x15c, Gfx11..=Gfx12 => 0x224,
    }
    VSadU32 "v_sad_u32" Vop3 (B32, B32, B32) -> B32, [Saturates] {
        Gfx6..=Gfx7 => 0x15d, Gfx8..=Gfx9 => 0x1dc, Gfx10 => 0x15d, Gfx11..=Gfx12 => 0x225,
    }
    VMsadU8 "v_msad_u8" Vop3 (B32, B32, B32) -> B32, [Saturates] {
        Gfx6..=Gfx7 => 0x171, Gfx8..=Gfx9 => 0x1e4, Gfx10 => 0x171, Gfx11..=Gfx12 => 0x239,
    }
    VLerpU8 "v_lerp_u8" Vop3 (B32, B32, B32) -> B32 {
        Gfx6..=Gfx7 => 0x14d, Gfx8..=Gfx9 => 0x1cd, Gfx10 => 0x14d, Gfx11..=Gfx12 => 0x215,
    }
    VQsadPkU16U8 "v_qsad_pk_u16_u8" Vop3 (B64, B32, B64) -> B64, [Saturates] {
        Gfx7 => 0x172, Gfx8..=Gfx9 => 0x1e5, Gfx10 => 0x172, Gfx11..=Gfx12 => 0x23a,
    }
    VMqsadPkU16U8 "v_mqsad_pk_u16_u8" Vop3 (B64, B32, B64) -> B64, [Saturates] {
        Gfx6..=Gfx7 => 0x173, Gfx8..=Gfx9 => 0x1e6, Gfx10 => 0x173, Gfx11..=Gfx12 => 0x23b,
    }
}
