//! Matrix products.

instructions! {
    VMfmaF32_16x16x1F32 "v_mfma_f32_16x16x1f32" Vop3p multiplies Mfma(4 of 16 by 1, F32 -> F32) {
        Gfx9 => 0x41 if Agprs,
    }
    VMfmaF32_4x4x1F32 "v_mfma_f32_4x4x1f32" Vop3p multiplies Mfma(16 of 4 by 1, F32 -> F32) {
        Gfx9 => 0x42 if Agprs,
    }
    VMfmaF32_32x32x2F32 "v_mfma_f32_32x32x2f32" Vop3p multiplies Mfma(1 of 32 by 2, F32 -> F32) {
        Gfx9 => 0x44 if Agprs,
    }
    VMfmaF32_16x16x4F32 "v_mfma_f32_16x16x4f32" Vop3p multiplies Mfma(1 of 16 by 4, F32 -> F32) {
        Gfx9 => 0x45 if Agprs,
    }
    VMfmaF32_16x16x4F16 "v_mfma_f32_16x16x4f16" Vop3p multiplies Mfma(4 of 16 by 4, F16 -> F32) {
        Gfx9 => 0x49 if Agprs,
    }
    VMfmaF32_4x4x4F16 "v_mfma_f32_4x4x4f16" Vop3p multiplies Mfma(16 of 4 by 4, F16 -> F32) {
        Gfx9 => 0x4a if Agprs,
    }
    VMfmaF32_32x32x8F16 "v_mfma_f32_32x32x8f16" Vop3p multiplies Mfma(1 of 32 by 8, F16 -> F32) {
        Gfx9 => 0x4c if Agprs,
    }
    VMfmaF32_16x16x16F16 "v_mfma_f32_16x16x16f16" Vop3p multiplies Mfma(1 of 16 by 16, F16 -> F32) {
        Gfx9 => 0x4d if Agprs,
    }
    VMfmaI32_16x16x4I8 "v_mfma_i32_16x16x4i8" Vop3p multiplies Mfma(4 of 16 by 4, I8 -> I32) {
        Gfx9 => 0x51 if Agprs,
    }
    VMfmaI32_4x4x4I8 "v_mfma_i32_4x4x4i8" Vop3p multiplies Mfma(16 of 4 by 4, I8 -> I32) {
        Gfx9 => 0x52 if Agprs,
    }
    VMfmaI32_32x32x8I8 "v_mfma_i32_32x32x8i8" Vop3p multiplies Mfma(1 of 32 by 8, I8 -> I32) {
        Gfx9 => 0x54 if Agprs unless Cdna3Insts,
    }
    VMfmaI32_16x16x16I8 "v_mfma_i32_16x16x16i8" Vop3p multiplies Mfma(1 of 16 by 16, I8 -> I32) {
        Gfx9 => 0x55 if Agprs unless Cdna3Insts,
    }
    VMfmaF32_16x16x2Bf16 "v_mfma_f32_16x16x2bf16" Vop3p multiplies Mfma(4 of 16 by 2, Bf16 -> F32) {
        Gfx9 => 0x69 if Agprs unless Cdna3Insts,
    }
    VMfmaF32_4x4x2Bf16 "v_mfma_f32_4x4x2bf16" Vop3p multiplies Mfma(16 of 4 by 2, Bf16 -> F32) {
        Gfx9 => 0x6b if Agprs unless Cdna3Insts,
    }
    VMfmaF32_32x32x4Bf16 "v_mfma_f32_32x32x4bf16" Vop3p multiplies Mfma(1 of 32 by 4, Bf16 -> F32) {
        Gfx9 => 0x6c if Agprs unless Cdna3Insts,
    }
    VMfmaF32_16x16x8Bf16 "v_mfma_f32_16x16x8bf16" Vop3p multiplies Mfma(1 of 16 by 8, Bf16 -> F32) {
        Gfx9 => 0x6d if Agprs unless Cdna3Insts,
    }
    VMfmaF32_16x16x4Bf16_1k "v_mfma_f32_16x16x4bf16_1k" Vop3p multiplies Mfma(4 of 16 by 4, Bf16 -> F32) {
        Gfx9 => 0x64 if Cdna2Insts unless Cdna3Insts,
    }
    VMfmaF32_4x4x4Bf16_1k "v_mfma_f32_4x4x4bf16_1k" Vop3p multiplies Mfma(16 of 4 by 4, Bf16 -> F32) {
        Gfx9 => 0x65 if Cdna2Insts unless Cdna3Insts,
    }
    VMfmaF32_32x32x8Bf16_1k "v_mfma_f32_32x32x8bf16_1k" Vop3p multiplies Mfma(1 of 32 by 8, Bf16 -> F32) {
        Gfx9 => 0x66 if Cdna2Insts unless Cdna3Insts,
    }
    VMfmaF32_16x16x16Bf16_1k "v_mfma_f32_16x16x16bf16_1k" Vop3p multiplies Mfma(1 of 16 by 16, Bf16 -> F32) {
        Gfx9 => 0x67 if Cdna2Insts unless Cdna3Insts,
    }
    VMfmaF64_16x16x4F64 "v_mfma_f64_16x16x4f64" Vop3p multiplies Mfma(1 of 16 by 4, F64 -> F64) {
        Gfx9 => 0x6e if Cdna2Insts,
    }
    VMfmaI32_32x32x16I8 "v_mfma_i32_32x32x16_i8" Vop3p multiplies Mfma(1 of 32 by 16, I8 -> I32) {
        Gfx9 => 0x56 if Cdna3Insts,
    }
    VMfmaI32_16x16x32I8 "v_mfma_i32_16x16x32_i8" Vop3p multiplies Mfma(1 of 16 by 32, I8 -> I32) {
        Gfx9 => 0x57 if Cdna3Insts,
    }
    VMfmaF32_16x16x4_4bBf16 "v_mfma_f32_16x16x4_4b_bf16" Vop3p multiplies Mfma(4 of 16 by 4, Bf16 -> F32) {
        Gfx9 => 0x5e if Cdna3Insts,
    }
    VMfmaF32_4x4x4_16bBf16 "v_mfma_f32_4x4x4_16b_bf16" Vop3p multiplies Mfma(16 of 4 by 4, Bf16 -> F32) {
        Gfx9 => 0x5f if Cdna3Insts,
    }
    VMfmaF32_32x32x8Bf16 "v_mfma_f32_32x32x8_bf16" Vop3p multiplies Mfma(1 of 32 by 8, Bf16 -> F32) {
        Gfx9 => 0x60 if Cdna3Insts,
    }
    VMfmaF32_16x16x16Bf16 "v_mfma_f32_16x16x16_bf16" Vop3p multiplies Mfma(1 of 16 by 16, Bf16 -> F32) {
        Gfx9 => 0x61 if Cdna3Insts,
    }
    VMfmaF32_16x16x32Bf16 "v_mfma_f32_16x16x32_bf16" Vop3p multiplies Mfma(1 of 16 by 32, Bf16 -> F32) {
        Gfx9 => 0x35 if Cdna4Insts,
    }
    VMfmaI32_16x16x64I8 "v_mfma_i32_16x16x64_i8" Vop3p multiplies Mfma(1 of 16 by 64, I8 -> I32) {
        Gfx9 => 0x36 if Cdna4Insts,
    }
    VMfmaF32_32x32x16Bf16 "v_mfma_f32_32x32x16_bf16" Vop3p multiplies Mfma(1 of 32 by 16, Bf16 -> F32) {
        Gfx9 => 0x37 if Cdna4Insts,
    }
    VMfmaI32_32x32x32I8 "v_mfma_i32_32x32x32_i8" Vop3p multiplies Mfma(1 of 32 by 32, I8 -> I32) {
        Gfx9 => 0x38 if Cdna4Insts,
    }
    VMfmaF32_16x16x32F16 "v_mfma_f32_16x16x32_f16" Vop3p multiplies Mfma(1 of 16 by 32, F16 -> F32) {
        Gfx9 => 0x54 if Cdna4Insts,
    }
    VMfmaF32_32x32x16F16 "v_mfma_f32_32x32x16_f16" Vop3p multiplies Mfma(1 of 32 by 16, F16 -> F32) {
        Gfx9 => 0x55 if Cdna4Insts,
    }
    VWmmaF32_16x16x16F16 "v_wmma_f32_16x16x16_f16" Vop3p multiplies Wmma(1 of 16 by 16, F16 -> F32) {
        Gfx11 => 0x40,
    }
    VWmmaF32_16x16x16Bf16 "v_wmma_f32_16x16x16_bf16" Vop3p multiplies Wmma(1 of 16 by 16, Bf16 -> F32) {
        Gfx11 => 0x41,
    }
    VWmmaF16_16x16x16F16 "v_wmma_f16_16x16x16_f16" Vop3p multiplies Wmma(1 of 16 by 16, F16 -> F16) {
        Gfx11 => 0x42,
    }
    VWmmaBf16_16x16x16Bf16 "v_wmma_bf16_16x16x16_bf16" Vop3p multiplies Wmma(1 of 16 by 16, Bf16 -> Bf16) {
        Gfx11 => 0x43,
    }
    VWmmaI32_16x16x16Iu8 "v_wmma_i32_16x16x16_iu8" Vop3p multiplies Wmma(1 of 16 by 16, I8 -> I32) {
        Gfx11 => 0x44,
    }
    VWmmaI32_16x16x16Iu4 "v_wmma_i32_16x16x16_iu4" Vop3p multiplies Wmma(1 of 16 by 16, I4 -> I32) {
        Gfx11 => 0x45,
    }
    VWmmaF32_16x16x16F16Packed "v_wmma_f32_16x16x16_f16" Vop3p multiplies PackedWmma(1 of 16 by 16, F16 -> F32) {
        Gfx12 => 0x40,
    }
    VWmmaF32_16x16x16Bf16Packed "v_wmma_f32_16x16x16_bf16" Vop3p multiplies PackedWmma(1 of 16 by 16, Bf16 -> F32) {
        Gfx12 => 0x41,
    }
    VWmmaF16_16x16x16F16Packed "v_wmma_f16_16x16x16_f16" Vop3p multiplies PackedWmma(1 of 16 by 16, F16 -> F16) {
        Gfx12 => 0x42,
    }
    VWmmaBf16_16x16x16Bf16Packed "v_wmma_bf16_16x16x16_bf16" Vop3p multiplies PackedWmma(1 of 16 by 16, Bf16 -> Bf16) {
        Gfx12 => 0x43,
    }
    VWmmaI32_16x16x16Iu8Packed "v_wmma_i32_16x16x16_iu8" Vop3p multiplies PackedWmma(1 of 16 by 16, I8 -> I32) {
        Gfx12 => 0x44,
    }
    VWmmaI32_16x16x16Iu4Packed "v_wmma_i32_16x16x16_iu4" Vop3p multiplies PackedWmma(1 of 16 by 16, I4 -> I32) {
        Gfx12 => 0x45,
    }
    VWmmaI32_16x16x32Iu4Packed "v_wmma_i32_16x16x32_iu4" Vop3p multiplies PackedWmma(1 of 16 by 32, I4 -> I32) {
        Gfx12 => 0x4a,
    }
}
