//! Vector compares.

instructions! {
    VCmpEqI32 "v_cmp_eq_i32" Vopc tests Eq(I32) {
        Gfx6..=Gfx7 => 0x82, Gfx8..=Gfx9 => 0xc2, Gfx10 => 0x82, Gfx11..=Gfx12 => 0x42,
    }
    VCmpEqU32 "v_cmp_eq_u32" Vopc tests Eq(U32) {
        Gfx6..=Gfx7 => 0xc2, Gfx8..=Gfx9 => 0xca, Gfx10 => 0xc2, Gfx11..=Gfx12 => 0x4a,
    }
    VCmpEqI64 "v_cmp_eq_i64" Vopc tests Eq(I64) {
        Gfx6..=Gfx7 => 0xa2, Gfx8..=Gfx9 => 0xe2, Gfx10 => 0xa2, Gfx11..=Gfx12 => 0x52,
    }
    VCmpEqU64 "v_cmp_eq_u64" Vopc tests Eq(U64) {
        Gfx6..=Gfx7 => 0xe2, Gfx8..=Gfx9 => 0xea, Gfx10 => 0xe2, Gfx11..=Gfx12 => 0x5a,
    }
    VCmpEqI16 "v_cmp_eq_i16" Vopc tests Eq(I16) { Gfx8..=Gfx9 => 0xa2, Gfx10 => 0x8a, Gfx11..=Gfx12 => 0x32 }
    VCmpEqU16 "v_cmp_eq_u16" Vopc tests Eq(U16) { Gfx8..=Gfx10 => 0xaa, Gfx11..=Gfx12 => 0x3a }
    VCmpNeI32 "v_cmp_ne_i32" Vopc tests Ne(I32) {
        Gfx6..=Gfx7 => 0x85, Gfx8..=Gfx9 => 0xc5, Gfx10 => 0x85, Gfx11..=Gfx12 => 0x45,
    }
    VCmpNeU32 "v_cmp_ne_u32" Vopc tests Ne(U32) {
        Gfx6..=Gfx7 => 0xc5, Gfx8..=Gfx9 => 0xcd, Gfx10 => 0xc5, Gfx11..=Gfx12 => 0x4d,
    }
    VCmpNeI64 "v_cmp_ne_i64" Vopc tests Ne(I64) {
        Gfx6..=Gfx7 => 0xa5, Gfx8..=Gfx9 => 0xe5, Gfx10 => 0xa5, Gfx11..=Gfx12 => 0x55,
    }
    VCmpNeU64 "v_cmp_ne_u64" Vopc tests Ne(U64) {
        Gfx6..=Gfx7 => 0xe5, Gfx8..=Gfx9 => 0xed, Gfx10 => 0xe5, Gfx11..=Gfx12 => 0x5d,
    }
    VCmpNeI16 "v_cmp_ne_i16" Vopc tests Ne(I16) { Gfx8..=Gfx9 => 0xa5, Gfx10 => 0x8d, Gfx11..=Gfx12 => 0x35 }
    VCmpNeU16 "v_cmp_ne_u16" Vopc tests Ne(U16) { Gfx8..=Gfx10 => 0xad, Gfx11..=Gfx12 => 0x3d }
    VCmpLtI32 "v_cmp_lt_i32" Vopc tests Lt(I32) {
        Gfx6..=Gfx7 => 0x81, Gfx8..=Gfx9 => 0xc1, Gfx10 => 0x81, Gfx11..=Gfx12 => 0x41,
    }
    VCmpLtU32 "v_cmp_lt_u32" Vopc tests Lt(U32) {
        Gfx6..=Gfx7 => 0xc1, Gfx8..=Gfx9 => 0xc9, Gfx10 => 0xc1, Gfx11..=Gfx12 => 0x49,
    }
    VCmpLtI64 "v_cmp_lt_i64" Vopc tests Lt(I64) {
        Gfx6..=Gfx7 => 0xa1, Gfx8..=Gfx9 => 0xe1, Gfx10 => 0xa1, Gfx11..=Gfx12 => 0x51,
    }
    VCmpLtU64 "v_cmp_lt_u64" Vopc tests Lt(U64) {
        Gfx6..=Gfx7 => 0xe1, Gfx8..=Gfx9 => 0xe9, Gfx10 => 0xe1, Gfx11..=Gfx12 => 0x59,
    }
    VCmpLtI16 "v_cmp_lt_i16" Vopc tests Lt(I16) { Gfx8..=Gfx9 => 0xa1, Gfx10 => 0x89, Gfx11..=Gfx12 => 0x31 }
    VCmpLtU16 "v_cmp_lt_u16" Vopc tests Lt(U16) { Gfx8..=Gfx10 => 0xa9, Gfx11..=Gfx12 => 0x39 }
    VCmpLeI32 "v_cmp_le_i32" Vopc tests Le(I32) {
        Gfx6..=Gfx7 => 0x83, Gfx8..=Gfx9 => 0xc3, Gfx10 => 0x83, Gfx11..=Gfx12 => 0x43,
    }
    VCmpLeU32 "v_cmp_le_u32" Vopc tests Le(U32) {
        Gfx6..=Gfx7 => 0xc3, Gfx8..=Gfx9 => 0xcb, Gfx10 => 0xc3, Gfx11..=Gfx12 => 0x4b,
    }
    VCmpLeI64 "v_cmp_le_i64" Vopc tests Le(I64) {
        Gfx6..=Gfx7 => 0xa3, Gfx8..=Gfx9 => 0xe3, Gfx10 => 0xa3, Gfx11..=Gfx12 => 0x53,
    }
    VCmpLeU64 "v_cmp_le_u64" Vopc tests Le(U64) {
        Gfx6..=Gfx7 => 0xe3, Gfx8..=Gfx9 => 0xeb, Gfx10 => 0xe3, Gfx11..=Gfx12 => 0x5b,
    }
    VCmpLeI16 "v_cmp_le_i16" Vopc tests Le(I16) { Gfx8..=Gfx9 => 0xa3, Gfx10 => 0x8b, Gfx11..=Gfx12 => 0x33 }
    VCmpLeU16 "v_cmp_le_u16" Vopc tests Le(U16) { Gfx8..=Gfx10 => 0xab, Gfx11..=Gfx12 => 0x3b }
    VCmpGtI32 "v_cmp_gt_i32" Vopc tests Gt(I32) {
        Gfx6..=Gfx7 => 0x84, Gfx8..=Gfx9 => 0xc4, Gfx10 => 0x84, Gfx11..=Gfx12 => 0x44,
    }
    VCmpGtU32 "v_cmp_gt_u32" Vopc tests Gt(U32) {
        Gfx6..=Gfx7 => 0xc4, Gfx8..=Gfx9 => 0xcc, Gfx10 => 0xc4, Gfx11..=Gfx12 => 0x4c,
    }
    VCmpGtI64 "v_cmp_gt_i64" Vopc tests Gt(I64) {
        Gfx6..=Gfx7 => 0xa4, Gfx8..=Gfx9 => 0xe4, Gfx10 => 0xa4, Gfx11..=Gfx12 => 0x54,
    }
    VCmpGtU64 "v_cmp_gt_u64" Vopc tests Gt(U64) {
        Gfx6..=Gfx7 => 0xe4, Gfx8..=Gfx9 => 0xec, Gfx10 => 0xe4, Gfx11..=Gfx12 => 0x5c,
    }
    VCmpGtI16 "v_cmp_gt_i16" Vopc tests Gt(I16) { Gfx8..=Gfx9 => 0xa4, Gfx10 => 0x8c, Gfx11..=Gfx12 => 0x34 }
    VCmpGtU16 "v_cmp_gt_u16" Vopc tests Gt(U16) { Gfx8..=Gfx10 => 0xac, Gfx11..=Gfx12 => 0x3c }
    VCmpGeI32 "v_cmp_ge_i32" Vopc tests Ge(I32) {
        Gfx6..=Gfx7 => 0x86, Gfx8..=Gfx9 => 0xc6, Gfx10 => 0x86, Gfx11..=Gfx12 => 0x46,
    }
    VCmpGeU32 "v_cmp_ge_u32" Vopc tests Ge(U32) {
        Gfx6..=Gfx7 => 0xc6, Gfx8..=Gfx9 => 0xce, Gfx10 => 0xc6, Gfx11..=Gfx12 => 0x4e,
    }
    VCmpGeI64 "v_cmp_ge_i64" Vopc tests Ge(I64) {
        Gfx6..=Gfx7 => 0xa6, Gfx8..=Gfx9 => 0xe6, Gfx10 => 0xa6, Gfx11..=Gfx12 => 0x56,
    }
    VCmpGeU64 "v_cmp_ge_u64" Vopc tests Ge(U64) {
        Gfx6..=Gfx7 => 0xe6, Gfx8..=Gfx9 => 0xee, Gfx10 => 0xe6, Gfx11..=Gfx12 => 0x5e,
    }
    VCmpGeI16 "v_cmp_ge_i16" Vopc tests Ge(I16) { Gfx8..=Gfx9 => 0xa6, Gfx10 => 0x8e, Gfx11..=Gfx12 => 0x36 }
    VCmpGeU16 "v_cmp_ge_u16" Vopc tests Ge(U16) { Gfx8..=Gfx10 => 0xae, Gfx11..=Gfx12 => 0x3e }
    VCmpLtF32 "v_cmp_lt_f32" Vopc tests Lt(F32) {
        Gfx6..=Gfx7 => 0x01, Gfx8..=Gfx9 => 0x41, Gfx10 => 0x01, Gfx11..=Gfx12 => 0x11,
    }
    VCmpLtF64 "v_cmp_lt_f64" Vopc tests Lt(F64) { Gfx6..=Gfx7 => 0x21, Gfx8..=Gfx9 => 0x61, Gfx10..=Gfx12 => 0x21 }
    VCmpLtF16 "v_cmp_lt_f16" Vopc tests Lt(F16) { Gfx8..=Gfx9 => 0x21, Gfx10 => 0xc9, Gfx11..=Gfx12 => 0x01 }
    VCmpEqF32 "v_cmp_eq_f32" Vopc tests Eq(F32) {
        Gfx6..=Gfx7 => 0x02, Gfx8..=Gfx9 => 0x42, Gfx10 => 0x02, Gfx11..=Gfx12 => 0x12,
    }
    VCmpEqF64 "v_cmp_eq_f64" Vopc tests Eq(F64) { Gfx6..=Gfx7 => 0x22, Gfx8..=Gfx9 => 0x62, Gfx10..=Gfx12 => 0x22 }
    VCmpEqF16 "v_cmp_eq_f16" Vopc tests Eq(F16) { Gfx8..=Gfx9 => 0x22, Gfx10 => 0xca, Gfx11..=Gfx12 => 0x02 }
    VCmpLeF32 "v_cmp_le_f32" Vopc tests Le(F32) {
        Gfx6..=Gfx7 => 0x03, Gfx8..=Gfx9 => 0x43, Gfx10 => 0x03, Gfx11..=Gfx12 => 0x13,
    }
    VCmpLeF64 "v_cmp_le_f64" Vopc tests Le(F64) { Gfx6..=Gfx7 => 0x23, Gfx8..=Gfx9 => 0x63, Gfx10..=Gfx12 => 0x23 }
    VCmpLeF16 "v_cmp_le_f16" Vopc tests Le(F16) { Gfx8..=Gfx9 => 0x23, Gfx10 => 0xcb, Gfx11..=Gfx12 => 0x03 }
    VCmpGtF32 "v_cmp_gt_f32" Vopc tests Gt(F32) {
        Gfx6..=Gfx7 => 0x04, Gfx8..=Gfx9 => 0x44, Gfx10 => 0x04, Gfx11..=Gfx12 => 0x14,
    }
    VCmpGtF64 "v_cmp_gt_f64" Vopc tests Gt(F64) { Gfx6..=Gfx7 => 0x24, Gfx8..=Gfx9 => 0x64, Gfx10..=Gfx12 => 0x24 }
    VCmpGtF16 "v_cmp_gt_f16" Vopc tests Gt(F16) { Gfx8..=Gfx9 => 0x24, Gfx10 => 0xcc, Gfx11..=Gfx12 => 0x04 }
    VCmpLgF32 "v_cmp_lg_f32" Vopc tests Lg(F32) {
        Gfx6..=Gfx7 => 0x05, Gfx8..=Gfx9 => 0x45, Gfx10 => 0x05, Gfx11..=Gfx12 => 0x15,
    }
    VCmpLgF64 "v_cmp_lg_f64" Vopc tests Lg(F64) { Gfx6..=Gfx7 => 0x25, Gfx8..=Gfx9 => 0x65, Gfx10..=Gfx12 => 0x25 }
    VCmpLgF16 "v_cmp_lg_f16" Vopc tests Lg(F16) { Gfx8..=Gfx9 => 0x25, Gfx10 => 0xcd, Gfx11..=Gfx12 => 0x05 }
    VCmpGeF32 "v_cmp_ge_f32" Vopc tests Ge(F32) {
        Gfx6..=Gfx7 => 0x06, Gfx8..=Gfx9 => 0x46, Gfx10 => 0x06, Gfx11..=Gfx12 => 0x16,
    }
    VCmpGeF64 "v_cmp_ge_f64" Vopc tests Ge(F64) { Gfx6..=Gfx7 => 0x26, Gfx8..=Gfx9 => 0x66, Gfx10..=Gfx12 => 0x26 }
    VCmpGeF16 "v_cmp_ge_f16" Vopc tests Ge(F16) { Gfx8..=Gfx9 => 0x26, Gfx10 => 0xce, Gfx11..=Gfx12 => 0x06 }
    VCmpOF32 "v_cmp_o_f32" Vopc tests Ordered(F32) {
        Gfx6..=Gfx7 => 0x07, Gfx8..=Gfx9 => 0x47, Gfx10 => 0x07, Gfx11..=Gfx12 => 0x17,
    }
    VCmpOF64 "v_cmp_o_f64" Vopc tests Ordered(F64) { Gfx6..=Gfx7 => 0x27, Gfx8..=Gfx9 => 0x67, Gfx10..=Gfx12 => 0x27 }
    VCmpOF16 "v_cmp_o_f16" Vopc tests Ordered(F16) { Gfx8..=Gfx9 => 0x27, Gfx10 => 0xcf, Gfx11..=Gfx12 => 0x07 }
    VCmpUF32 "v_cmp_u_f32" Vopc tests Unordered(F32) {
        Gfx6..=Gfx7 => 0x08, Gfx8..=Gfx9 => 0x48, Gfx10 => 0x08, Gfx11..=Gfx12 => 0x18,
    }
    VCmpUF64 "v_cmp_u_f64" Vopc tests Unordered(F64) { Gfx6..=Gfx7 => 0x28, Gfx8..=Gfx9 => 0x68, Gfx10..=Gfx12 => 0x28 }
    VCmpUF16 "v_cmp_u_f16" Vopc tests Unordered(F16) { Gfx8..=Gfx9 => 0x28, Gfx10 => 0xe8, Gfx11..=Gfx12 => 0x08 }
    VCmpNgeF32 "v_cmp_nge_f32" Vopc tests Nge(F32) {
        Gfx6..=Gfx7 => 0x09, Gfx8..=Gfx9 => 0x49, Gfx10 => 0x09, Gfx11..=Gfx12 => 0x19,
    }
    VCmpNgeF64 "v_cmp_nge_f64" Vopc tests Nge(F64) { Gfx6..=Gfx7 => 0x29, Gfx8..=Gfx9 => 0x69, Gfx10..=Gfx12 => 0x29 }
    VCmpNgeF16 "v_cmp_nge_f16" Vopc tests Nge(F16) { Gfx8..=Gfx9 => 0x29, Gfx10 => 0xe9, Gfx11..=Gfx12 => 0x09 }
    VCmpNlgF32 "v_cmp_nlg_f32" Vopc tests Nlg(F32) {
        Gfx6..=Gfx7 => 0x0a, Gfx8..=Gfx9 => 0x4a, Gfx10 => 0x0a, Gfx11..=Gfx12 => 0x1a,
    }
    VCmpNlgF64 "v_cmp_nlg_f64" Vopc tests Nlg(F64) { Gfx6..=Gfx7 => 0x2a, Gfx8..=Gfx9 => 0x6a, Gfx10..=Gfx12 => 0x2a }
    VCmpNlgF16 "v_cmp_nlg_f16" Vopc tests Nlg(F16) { Gfx8..=Gfx9 => 0x2a, Gfx10 => 0xea, Gfx11..=Gfx12 => 0x0a }
    VCmpNgtF32 "v_cmp_ngt_f32" Vopc tests Ngt(F32) {
        Gfx6..=Gfx7 => 0x0b, Gfx8..=Gfx9 => 0x4b, Gfx10 => 0x0b, Gfx11..=Gfx12 => 0x1b,
    }
    VCmpNgtF64 "v_cmp_ngt_f64" Vopc tests Ngt(F64) { Gfx6..=Gfx7 => 0x2b, Gfx8..=Gfx9 => 0x6b, Gfx10..=Gfx12 => 0x2b }
    VCmpNgtF16 "v_cmp_ngt_f16" Vopc tests Ngt(F16) { Gfx8..=Gfx9 => 0x2b, Gfx10 => 0xeb, Gfx11..=Gfx12 => 0x0b }
    VCmpNleF32 "v_cmp_nle_f32" Vopc tests Nle(F32) {
        Gfx6..=Gfx7 => 0x0c, Gfx8..=Gfx9 => 0x4c, Gfx10 => 0x0c, Gfx11..=Gfx12 => 0x1c,
    }
    VCmpNleF64 "v_cmp_nle_f64" Vopc tests Nle(F64) { Gfx6..=Gfx7 => 0x2c, Gfx8..=Gfx9 => 0x6c, Gfx10..=Gfx12 => 0x2c }
    VCmpNleF16 "v_cmp_nle_f16" Vopc tests Nle(F16) { Gfx8..=Gfx9 => 0x2c, Gfx10 => 0xec, Gfx11..=Gfx12 => 0x0c }
    VCmpNeqF32 "v_cmp_neq_f32" Vopc tests Ne(F32) {
        Gfx6..=Gfx7 => 0x0d, Gfx8..=Gfx9 => 0x4d, Gfx10 => 0x0d, Gfx11..=Gfx12 => 0x1d,
    }
    VCmpNeqF64 "v_cmp_neq_f64" Vopc tests Ne(F64) { Gfx6..=Gfx7 => 0x2d, Gfx8..=Gfx9 => 0x6d, Gfx10..=Gfx12 => 0x2d }
    VCmpNeqF16 "v_cmp_neq_f16" Vopc tests Ne(F16) { Gfx8..=Gfx9 => 0x2d, Gfx10 => 0xed, Gfx11..=Gfx12 => 0x0d }
    VCmpNltF32 "v_cmp_nlt_f32" Vopc tests Nlt(F32) {
        Gfx6..=Gfx7 => 0x0e, Gfx8..=Gfx9 => 0x4e, Gfx10 => 0x0e, Gfx11..=Gfx12 => 0x1e,
    }
    VCmpNltF64 "v_cmp_nlt_f64" Vopc tests Nlt(F64) { Gfx6..=Gfx7 => 0x2e, Gfx8..=Gfx9 => 0x6e, Gfx10..=Gfx12 => 0x2e }
    VCmpNltF16 "v_cmp_nlt_f16" Vopc tests Nlt(F16) { Gfx8..=Gfx9 => 0x2e, Gfx10 => 0xee, Gfx11..=Gfx12 => 0x0e }
    VCmpClassF32 "v_cmp_class_f32" Vopc (F32, B32) -> Mask, [NoClamp] {
        Gfx6..=Gfx7 => 0x88, Gfx8..=Gfx9 => 0x10, Gfx10 => 0x88, Gfx11..=Gfx12 => 0x7e,
    }
    VCmpClassF64 "v_cmp_class_f64" Vopc (F64, B32) -> Mask, [NoClamp] {
        Gfx6..=Gfx7 => 0xa8, Gfx8..=Gfx9 => 0x12, Gfx10 => 0xa8, Gfx11..=Gfx12 => 0x7f,
    }
    VCmpClassF16 "v_cmp_class_f16" Vopc (F16, B16) -> Mask, [NoClamp] {
        Gfx8..=Gfx9 => 0x14, Gfx10 => 0x8f, Gfx11..=Gfx12 => 0x7d,
    }
}
