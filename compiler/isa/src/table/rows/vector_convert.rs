//! Vector conversions.

instructions! {
    VCvtF32I32 "v_cvt_f32_i32" Vop1 (B32) -> F32 { Gfx6..=Gfx12 => 0x05 }
    VCvtF32U32 "v_cvt_f32_u32" Vop1 (B32) -> F32 { Gfx6..=Gfx12 => 0x06 }
    VCvtF64I32 "v_cvt_f64_i32" Vop1 (B32) -> F64 { Gfx6..=Gfx12 => 0x04 }
    VCvtF64U32 "v_cvt_f64_u32" Vop1 (B32) -> F64 { Gfx6..=Gfx12 => 0x16 }
    VCvtI32F32 "v_cvt_i32_f32" Vop1 (F32) -> B32 { Gfx6..=Gfx12 => 0x08 }
    VCvtI32F64 "v_cvt_i32_f64" Vop1 (F64) -> B32 { Gfx6..=Gfx12 => 0x03 }
    VCvtU32F32 "v_cvt_u32_f32" Vop1 (F32) -> B32 { Gfx6..=Gfx12 => 0x07 }
    VCvtU32F64 "v_cvt_u32_f64" Vop1 (F64) -> B32 { Gfx6..=Gfx12 => 0x15 }
    VCvtF32F16 "v_cvt_f32_f16" Vop1 (F16) -> F32 { Gfx6..=Gfx12 => 0x0b }
    VCvtF32F64 "v_cvt_f32_f64" Vop1 (F64) -> F32 { Gfx6..=Gfx12 => 0x0f }
    VCvtF16F32 "v_cvt_f16_f32" Vop1 (F32) -> F16 { Gfx6..=Gfx12 => 0x0a }
    VCvtF64F32 "v_cvt_f64_f32" Vop1 (F32) -> F64 { Gfx6..=Gfx12 => 0x10 }
    VCvtF16I16 "v_cvt_f16_i16" Vop1 (B16) -> F16 { Gfx8..=Gfx9 => 0x3a, Gfx10..=Gfx12 => 0x51 }
    VCvtF16U16 "v_cvt_f16_u16" Vop1 (B16) -> F16 { Gfx8..=Gfx9 => 0x39, Gfx10..=Gfx12 => 0x50 }
    VCvtI16F16 "v_cvt_i16_f16" Vop1 (F16) -> B16 { Gfx8..=Gfx9 => 0x3c, Gfx10..=Gfx12 => 0x53 }
    VCvtU16F16 "v_cvt_u16_f16" Vop1 (F16) -> B16 { Gfx8..=Gfx9 => 0x3b, Gfx10..=Gfx12 => 0x52 }
    VCvtI32I16 "v_cvt_i32_i16" Vop1 (B16) -> B32 { Gfx11..=Gfx12 => 0x6a }
    VCvtU32U16 "v_cvt_u32_u16" Vop1 (B16) -> B32 { Gfx11..=Gfx12 => 0x6b }
    VCvtNormI16F16 "v_cvt_norm_i16_f16" Vop1 (F16) -> B16 { Gfx9 => 0x4d, Gfx10..=Gfx12 => 0x63 }
    VCvtNormU16F16 "v_cvt_norm_u16_f16" Vop1 (F16) -> B16 { Gfx9 => 0x4e, Gfx10..=Gfx12 => 0x64 }
    VCvtFloorI32F32 "v_cvt_floor_i32_f32" Vop1 (F32) -> B32 {
        Gfx6..=Gfx10 => 0x0d as "v_cvt_flr_i32_f32", Gfx11..=Gfx12 => 0x0d,
    }
    VCvtNearestI32F32 "v_cvt_nearest_i32_f32" Vop1 (F32) -> B32 {
        Gfx6..=Gfx10 => 0x0c as "v_cvt_rpi_i32_f32", Gfx11..=Gfx12 => 0x0c,
    }
    VCvtF32Ubyte0 "v_cvt_f32_ubyte0" Vop1 (B32) -> F32 { Gfx6..=Gfx12 => 0x11 }
    VCvtF32Ubyte1 "v_cvt_f32_ubyte1" Vop1 (B32) -> F32 { Gfx6..=Gfx12 => 0x12 }
    VCvtF32Ubyte2 "v_cvt_f32_ubyte2" Vop1 (B32) -> F32 { Gfx6..=Gfx12 => 0x13 }
    VCvtF32Ubyte3 "v_cvt_f32_ubyte3" Vop1 (B32) -> F32 { Gfx6..=Gfx12 => 0x14 }
    VCvtOffF32I4 "v_cvt_off_f32_i4" Vop1 (B32) -> F32 { Gfx6..=Gfx12 => 0x0e }
    VCvtF32Bf16 "v_cvt_f32_bf16" Vop1 (B16) -> F32, [SignModifiers] { Gfx9 => 0x5b if Cdna4Insts }
    VCvtPkRtzF16F32 "v_cvt_pk_rtz_f16_f32" Vop2 (F32, F32) -> PkF16 {
        Gfx6..=Gfx7 => 0x2f as "v_cvt_pkrtz_f16_f32", Gfx8..=Gfx9 => 0x296 in Vop3 as "v_cvt_pkrtz_f16_f32",
        Gfx10 => 0x2f as "v_cvt_pkrtz_f16_f32", Gfx11..=Gfx12 => 0x2f,
    }
    VCvtPkF16F32 "v_cvt_pk_f16_f32" Vop3 (F32, F32) -> PkF16 { Gfx9 => 0x267 if Cdna4Insts }
    VCvtPkBf16F32 "v_cvt_pk_bf16_f32" Vop3 (F32, F32) -> PkBf16 { Gfx9 => 0x268 if Cdna4Insts }
    VCvtPkI16F32 "v_cvt_pk_i16_f32" Vop3 (F32, F32) -> PkB16 { Gfx11..=Gfx12 => 0x306 }
    VCvtPkU16F32 "v_cvt_pk_u16_f32" Vop3 (F32, F32) -> PkB16 { Gfx11..=Gfx12 => 0x307 }
    VCvtPkNormI16F32 "v_cvt_pk_norm_i16_f32" Vop3 (F32, F32) -> PkB16 {
        Gfx6..=Gfx7 => 0x2d in Vop2 as "v_cvt_pknorm_i16_f32", Gfx8..=Gfx9 => 0x294 as "v_cvt_pknorm_i16_f32",
        Gfx10 => 0x368 as "v_cvt_pknorm_i16_f32", Gfx11..=Gfx12 => 0x321,
    }
    VCvtPkNormU16F32 "v_cvt_pk_norm_u16_f32" Vop3 (F32, F32) -> PkB16 {
        Gfx6..=Gfx7 => 0x2e in Vop2 as "v_cvt_pknorm_u16_f32", Gfx8..=Gfx9 => 0x295 as "v_cvt_pknorm_u16_f32",
        Gfx10 => 0x369 as "v_cvt_pknorm_u16_f32", Gfx11..=Gfx12 => 0x322,
    }
    VCvtPkNormI16F16 "v_cvt_pk_norm_i16_f16" Vop3 (F16, F16) -> PkB16, [OpSel] {
        Gfx9 => 0x299 as "v_cvt_pknorm_i16_f16", Gfx10 => 0x312 as "v_cvt_pknorm_i16_f16", Gfx11..=Gfx12 => 0x312,
    }
    VCvtPkNormU16F16 "v_cvt_pk_norm_u16_f16" Vop3 (F16, F16) -> PkB16, [OpSel] {
        Gfx9 => 0x29a as "v_cvt_pknorm_u16_f16", Gfx10 => 0x313 as "v_cvt_pknorm_u16_f16", Gfx11..=Gfx12 => 0x313,
    }
    VCvtPkI16I32 "v_cvt_pk_i16_i32" Vop3 (B32, B32) -> PkB16 {
        Gfx6..=Gfx7 => 0x31 in Vop2, Gfx8..=Gfx9 => 0x298, Gfx10 => 0x36b, Gfx11..=Gfx12 => 0x324,
    }
    VCvtPkU16U32 "v_cvt_pk_u16_u32" Vop3 (B32, B32) -> PkB16 {
        Gfx6..=Gfx7 => 0x30 in Vop2, Gfx8..=Gfx9 => 0x297, Gfx10 => 0x36a, Gfx11..=Gfx12 => 0x323,
    }
    VCvtPkU8F32 "v_cvt_pk_u8_f32" Vop3 (F32, B32, B32) -> B32 {
        Gfx6..=Gfx7 => 0x15e, Gfx8..=Gfx9 => 0x1dd, Gfx10 => 0x15e, Gfx11..=Gfx12 => 0x226,
    }
    VSatPkU8I16 "v_sat_pk_u8_i16" Vop1 (B32) -> B16 { Gfx9 => 0x4f, Gfx10..=Gfx12 => 0x62 }
    VPackB32F16 "v_pack_b32_f16" Vop3 (F16, F16) -> PkF16, [OpSel] { Gfx9 => 0x2a0, Gfx10..=Gfx12 => 0x311 }
}
