//! Scalar compares.

instructions! {
    SCmpEqI32 "s_cmp_eq_i32" Sopc tests Eq(I32) { Gfx6..=Gfx12 => 0x00 }
    SCmpEqU32 "s_cmp_eq_u32" Sopc tests Eq(U32) { Gfx6..=Gfx12 => 0x06 }
    SCmpLgI32 "s_cmp_lg_i32" Sopc tests Ne(I32) { Gfx6..=Gfx12 => 0x01 }
    SCmpLgU32 "s_cmp_lg_u32" Sopc tests Ne(U32) { Gfx6..=Gfx12 => 0x07 }
    SCmpLtI32 "s_cmp_lt_i32" Sopc tests Lt(I32) { Gfx6..=Gfx12 => 0x04 }
    SCmpLtU32 "s_cmp_lt_u32" Sopc tests Lt(U32) { Gfx6..=Gfx12 => 0x0a }
    SCmpLeI32 "s_cmp_le_i32" Sopc tests Le(I32) { Gfx6..=Gfx12 => 0x05 }
    SCmpLeU32 "s_cmp_le_u32" Sopc tests Le(U32) { Gfx6..=Gfx12 => 0x0b }
    SCmpGtI32 "s_cmp_gt_i32" Sopc tests Gt(I32) { Gfx6..=Gfx12 => 0x02 }
    SCmpGtU32 "s_cmp_gt_u32" Sopc tests Gt(U32) { Gfx6..=Gfx12 => 0x08 }
    SCmpGeI32 "s_cmp_ge_i32" Sopc tests Ge(I32) { Gfx6..=Gfx12 => 0x03 }
    SCmpGeU32 "s_cmp_ge_u32" Sopc tests Ge(U32) { Gfx6..=Gfx12 => 0x09 }
    SCmpEqU64 "s_cmp_eq_u64" Sopc tests Eq(U64) { Gfx8..=Gfx10 => 0x12, Gfx11..=Gfx12 => 0x10 }
    SCmpLgU64 "s_cmp_lg_u64" Sopc tests Ne(U64) { Gfx8..=Gfx10 => 0x13, Gfx11..=Gfx12 => 0x11 }
    SCmpLtF32 "s_cmp_lt_f32" Sopc tests Lt(F32) { Gfx11 => 0x41 if ScalarFloat, Gfx12 => 0x41 }
    SCmpLtF16 "s_cmp_lt_f16" Sopc tests Lt(F16) { Gfx11 => 0x51 if ScalarFloat, Gfx12 => 0x51 }
    SCmpEqF32 "s_cmp_eq_f32" Sopc tests Eq(F32) { Gfx11 => 0x42 if ScalarFloat, Gfx12 => 0x42 }
    SCmpEqF16 "s_cmp_eq_f16" Sopc tests Eq(F16) { Gfx11 => 0x52 if ScalarFloat, Gfx12 => 0x52 }
    SCmpLeF32 "s_cmp_le_f32" Sopc tests Le(F32) { Gfx11 => 0x43 if ScalarFloat, Gfx12 => 0x43 }
    SCmpLeF16 "s_cmp_le_f16" Sopc tests Le(F16) { Gfx11 => 0x53 if ScalarFloat, Gfx12 => 0x53 }
    SCmpGtF32 "s_cmp_gt_f32" Sopc tests Gt(F32) { Gfx11 => 0x44 if ScalarFloat, Gfx12 => 0x44 }
    SCmpGtF16 "s_cmp_gt_f16" Sopc tests Gt(F16) { Gfx11 => 0x54 if ScalarFloat, Gfx12 => 0x54 }
    SCmpLgF32 "s_cmp_lg_f32" Sopc tests Lg(F32) { Gfx11 => 0x45 if ScalarFloat, Gfx12 => 0x45 }
    SCmpLgF16 "s_cmp_lg_f16" Sopc tests Lg(F16) { Gfx11 => 0x55 if ScalarFloat, Gfx12 => 0x55 }
    SCmpGeF32 "s_cmp_ge_f32" Sopc tests Ge(F32) { Gfx11 => 0x46 if ScalarFloat, Gfx12 => 0x46 }
    SCmpGeF16 "s_cmp_ge_f16" Sopc tests Ge(F16) { Gfx11 => 0x56 if ScalarFloat, Gfx12 => 0x56 }
    SCmpOF32 "s_cmp_o_f32" Sopc tests Ordered(F32) { Gfx11 => 0x47 if ScalarFloat, Gfx12 => 0x47 }
    SCmpOF16 "s_cmp_o_f16" Sopc tests Ordered(F16) { Gfx11 => 0x57 if ScalarFloat, Gfx12 => 0x57 }
    SCmpUF32 "s_cmp_u_f32" Sopc tests Unordered(F32) { Gfx11 => 0x48 if ScalarFloat, Gfx12 => 0x48 }
    SCmpUF16 "s_cmp_u_f16" Sopc tests Unordered(F16) { Gfx11 => 0x58 if ScalarFloat, Gfx12 => 0x58 }
    SCmpNgeF32 "s_cmp_nge_f32" Sopc tests Nge(F32) { Gfx11 => 0x49 if ScalarFloat, Gfx12 => 0x49 }
    SCmpNgeF16 "s_cmp_nge_f16" Sopc tests Nge(F16) { Gfx11 => 0x59 if ScalarFloat, Gfx12 => 0x59 }
    SCmpNlgF32 "s_cmp_nlg_f32" Sopc tests Nlg(F32) { Gfx11 => 0x4a if ScalarFloat, Gfx12 => 0x4a }
    SCmpNlgF16 "s_cmp_nlg_f16" Sopc tests Nlg(F16) { Gfx11 => 0x5a if ScalarFloat, Gfx12 => 0x5a }
    SCmpNgtF32 "s_cmp_ngt_f32" Sopc tests Ngt(F32) { Gfx11 => 0x4b if ScalarFloat, Gfx12 => 0x4b }
    SCmpNgtF16 "s_cmp_ngt_f16" Sopc tests Ngt(F16) { Gfx11 => 0x5b if ScalarFloat, Gfx12 => 0x5b }
    SCmpNleF32 "s_cmp_nle_f32" Sopc tests Nle(F32) { Gfx11 => 0x4c if ScalarFloat, Gfx12 => 0x4c }
    SCmpNleF16 "s_cmp_nle_f16" Sopc tests Nle(F16) { Gfx11 => 0x5c if ScalarFloat, Gfx12 => 0x5c }
    SCmpNeqF32 "s_cmp_neq_f32" Sopc tests Ne(F32) { Gfx11 => 0x4d if ScalarFloat, Gfx12 => 0x4d }
    SCmpNeqF16 "s_cmp_neq_f16" Sopc tests Ne(F16) { Gfx11 => 0x5d if ScalarFloat, Gfx12 => 0x5d }
    SCmpNltF32 "s_cmp_nlt_f32" Sopc tests Nlt(F32) { Gfx11 => 0x4e if ScalarFloat, Gfx12 => 0x4e }
    SCmpNltF16 "s_cmp_nlt_f16" Sopc tests Nlt(F16) { Gfx11 => 0x5e if ScalarFloat, Gfx12 => 0x5e }
    SCmpkEqI32 "s_cmpk_eq_i32" Sopk tests Eq(I32) { Gfx6..=Gfx7 => 0x03, Gfx8..=Gfx9 => 0x02, Gfx10..=Gfx11 => 0x03 }
    SCmpkEqU32 "s_cmpk_eq_u32" Sopk tests Eq(U32) { Gfx6..=Gfx7 => 0x09, Gfx8..=Gfx9 => 0x08, Gfx10..=Gfx11 => 0x09 }
    SCmpkLgI32 "s_cmpk_lg_i32" Sopk tests Ne(I32) { Gfx6..=Gfx7 => 0x04, Gfx8..=Gfx9 => 0x03, Gfx10..=Gfx11 => 0x04 }
    SCmpkLgU32 "s_cmpk_lg_u32" Sopk tests Ne(U32) { Gfx6..=Gfx7 => 0x0a, Gfx8..=Gfx9 => 0x09, Gfx10..=Gfx11 => 0x0a }
    SCmpkLtI32 "s_cmpk_lt_i32" Sopk tests Lt(I32) { Gfx6..=Gfx7 => 0x07, Gfx8..=Gfx9 => 0x06, Gfx10..=Gfx11 => 0x07 }
    SCmpkLtU32 "s_cmpk_lt_u32" Sopk tests Lt(U32) { Gfx6..=Gfx7 => 0x0d, Gfx8..=Gfx9 => 0x0c, Gfx10..=Gfx11 => 0x0d }
    SCmpkLeI32 "s_cmpk_le_i32" Sopk tests Le(I32) { Gfx6..=Gfx7 => 0x08, Gfx8..=Gfx9 => 0x07, Gfx10..=Gfx11 => 0x08 }
    SCmpkLeU32 "s_cmpk_le_u32" Sopk tests Le(U32) { Gfx6..=Gfx7 => 0x0e, Gfx8..=Gfx9 => 0x0d, Gfx10..=Gfx11 => 0x0e }
    SCmpkGtI32 "s_cmpk_gt_i32" Sopk tests Gt(I32) { Gfx6..=Gfx7 => 0x05, Gfx8..=Gfx9 => 0x04, Gfx10..=Gfx11 => 0x05 }
    SCmpkGtU32 "s_cmpk_gt_u32" Sopk tests Gt(U32) { Gfx6..=Gfx7 => 0x0b, Gfx8..=Gfx9 => 0x0a, Gfx10..=Gfx11 => 0x0b }
    SCmpkGeI32 "s_cmpk_ge_i32" Sopk tests Ge(I32) { Gfx6..=Gfx7 => 0x06, Gfx8..=Gfx9 => 0x05, Gfx10..=Gfx11 => 0x06 }
    SCmpkGeU32 "s_cmpk_ge_u32" Sopk tests Ge(U32) { Gfx6..=Gfx7 => 0x0c, Gfx8..=Gfx9 => 0x0b, Gfx10..=Gfx11 => 0x0c }
    SBitcmp0B32 "s_bitcmp0_b32" Sopc (B32, B32), [WritesScc] { Gfx6..=Gfx12 => 0x0c }
    SBitcmp0B64 "s_bitcmp0_b64" Sopc (B64, B32), [WritesScc] { Gfx6..=Gfx12 => 0x0e }
    SBitcmp1B32 "s_bitcmp1_b32" Sopc (B32, B32), [WritesScc] { Gfx6..=Gfx12 => 0x0d }
    SBitcmp1B64 "s_bitcmp1_b64" Sopc (B64, B32), [WritesScc] { Gfx6..=Gfx12 => 0x0f }
}
