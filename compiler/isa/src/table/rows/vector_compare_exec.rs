//! Vector compares that write `exec`.

instructions! {
    VCmpxEqI32 "v_cmpx_eq_i32" Vopc tests Eq(I32), [WritesExec] {
        Gfx6..=Gfx7 => 0x92, Gfx8..=Gfx9 => 0xd2, Gfx10 => 0x92, Gfx11..=Gfx12 => 0xc2,
    }
    VCmpxEqU32 "v_cmpx_eq_u32" Vopc tests Eq(U32), [WritesExec] {
        Gfx6..=Gfx7 => 0xd2, Gfx8..=Gfx9 => 0xda, Gfx10 => 0xd2, Gfx11..=Gfx12 => 0xca,
    }
    VCmpxEqI64 "v_cmpx_eq_i64" Vopc tests Eq(I64), [WritesExec] {
        Gfx6..=Gfx7 => 0xb2, Gfx8..=Gfx9 => 0xf2, Gfx10 => 0xb2, Gfx11..=Gfx12 => 0xd2,
    }
    VCmpxEqU64 "v_cmpx_eq_u64" Vopc tests Eq(U64), [WritesExec] {
        Gfx6..=Gfx7 => 0xf2, Gfx8..=Gfx9 => 0xfa, Gfx10 => 0xf2, Gfx11..=Gfx12 => 0xda,
    }
    VCmpxEqI16 "v_cmpx_eq_i16" Vopc tests Eq(I16), [WritesExec] {
        Gfx8..=Gfx9 => 0xb2, Gfx10 => 0x9a, Gfx11..=Gfx12 => 0xb2,
    }
    VCmpxEqU16 "v_cmpx_eq_u16" Vopc tests Eq(U16), [WritesExec] { Gfx8..=Gfx12 => 0xba }
    VCmpxNeI32 "v_cmpx_ne_i32" Vopc tests Ne(I32), [WritesExec] {
        Gfx6..=Gfx7 => 0x95, Gfx8..=Gfx9 => 0xd5, Gfx10 => 0x95, Gfx11..=Gfx12 => 0xc5,
    }
    VCmpxNeU32 "v_cmpx_ne_u32" Vopc tests Ne(U32), [WritesExec] {
        Gfx6..=Gfx7 => 0xd5, Gfx8..=Gfx9 => 0xdd, Gfx10 => 0xd5, Gfx11..=Gfx12 => 0xcd,
    }
    VCmpxNeI64 "v_cmpx_ne_i64" Vopc tests Ne(I64), [WritesExec] {
        Gfx6..=Gfx7 => 0xb5, Gfx8..=Gfx9 => 0xf5, Gfx10 => 0xb5, Gfx11..=Gfx12 => 0xd5,
    }
    VCmpxNeU64 "v_cmpx_ne_u64" Vopc tests Ne(U64), [WritesExec] {
        Gfx6..=Gfx7 => 0xf5, Gfx8..=Gfx9 => 0xfd, Gfx10 => 0xf5, Gfx11..=Gfx12 => 0xdd,
    }
    VCmpxNeI16 "v_cmpx_ne_i16" Vopc tests Ne(I16), [WritesExec] {
        Gfx8..=Gfx9 => 0xb5, Gfx10 => 0x9d, Gfx11..=Gfx12 => 0xb5,
    }
    VCmpxNeU16 "v_cmpx_ne_u16" Vopc tests Ne(U16), [WritesExec] { Gfx8..=Gfx12 => 0xbd }
    VCmpxLtI32 "v_cmpx_lt_i32" Vopc tests Lt(I32), [WritesExec] {
        Gfx6..=Gfx7 => 0x91, Gfx8..=Gfx9 => 0xd1, Gfx10 => 0x91, Gfx11..=Gfx12 => 0xc1,
    }
    VCmpxLtU32 "v_cmpx_lt_u32" Vopc tests Lt(U32), [WritesExec] {
        Gfx6..=Gfx7 => 0xd1, Gfx8..=Gfx9 => 0xd9, Gfx10 => 0xd1, Gfx11..=Gfx12 => 0xc9,
    }
    VCmpxLtI64 "v_cmpx_lt_i64" Vopc tests Lt(I64), [WritesExec] {
        Gfx6..=Gfx7 => 0xb1, Gfx8..=Gfx9 => 0xf1, Gfx10 => 0xb1, Gfx11..=Gfx12 => 0xd1,
    }
    VCmpxLtU64 "v_cmpx_lt_u64" Vopc tests Lt(U64), [WritesExec] {
        Gfx6..=Gfx7 => 0xf1, Gfx8..=Gfx9 => 0xf9, Gfx10 => 0xf1, Gfx11..=Gfx12 => 0xd9,
    }
    VCmpxLtI16 "v_cmpx_lt_i16" Vopc tests Lt(I16), [WritesExec] {
        Gfx8..=Gfx9 => 0xb1, Gfx10 => 0x99, Gfx11..=Gfx12 => 0xb1,
    }
    VCmpxLtU16 "v_cmpx_lt_u16" Vopc tests Lt(U16), [WritesExec] { Gfx8..=Gfx12 => 0xb9 }
    VCmpxLeI32 "v_cmpx_le_i32" Vopc tests Le(I32), [WritesExec] {
        Gfx6..=Gfx7 => 0x93, Gfx8..=Gfx9 => 0xd3, Gfx10 => 0x93, Gfx11..=Gfx12 => 0xc3,
    }
    VCmpxLeU32 "v_cmpx_le_u32" Vopc tests Le(U32), [WritesExec] {
        Gfx6..=Gfx7 => 0xd3, Gfx8..=Gfx9 => 0xdb, Gfx10 => 0xd3, Gfx11..=Gfx12 => 0xcb,
    }
    VCmpxLeI64 "v_cmpx_le_i64" Vopc tests Le(I64), [WritesExec] {
        Gfx6..=Gfx7 => 0xb3, Gfx8..=Gfx9 => 0xf3, Gfx10 => 0xb3, Gfx11..=Gfx12 => 0xd3,
    }
    VCmpxLeU64 "v_cmpx_le_u64" Vopc tests Le(U64), [WritesExec] {
        Gfx6..=Gfx7 => 0xf3, Gfx8..=Gfx9 => 0xfb, Gfx10 => 0xf3, Gfx11..=Gfx12 => 0xdb,
    }
    VCmpxLeI16 "v_cmpx_le_i16" Vopc tests Le(I16), [WritesExec] {
        Gfx8..=Gfx9 => 0xb3, Gfx10 => 0x9b, Gfx11..=Gfx12 => 0xb3,
    }
    VCmpxLeU16 "v_cmpx_le_u16" Vopc tests Le(U16), [WritesExec] { Gfx8..=Gfx12 => 0xbb }
    VCmpxGtI32 "v_cmpx_gt_i32" Vopc tests Gt(I32), [WritesExec] {
        Gfx6..=Gfx7 => 0x94, Gfx8..=Gfx9 => 0xd4, Gfx10 => 0x94, Gfx11..=Gfx12 => 0xc4,
    }
    VCmpxGtU32 "v_cmpx_gt_u32" Vopc tests Gt(U32), [WritesExec] {
        Gfx6..=Gfx7 => 0xd4, Gfx8..=Gfx9 => 0xdc, Gfx10 => 0xd4, Gfx11..=Gfx12 => 0xcc,
    }
    VCmpxGtI64 "v_cmpx_gt_i64" Vopc tests Gt(I64), [WritesExec] {
        Gfx6..=Gfx7 => 0xb4, Gfx8..=Gfx9 => 0xf4, Gfx10 => 0xb4, Gfx11..=Gfx12 => 0xd4,
    }
    VCmpxGtU64 "v_cmpx_gt_u64" Vopc tests Gt(U64), [WritesExec] {
        Gfx6..=Gfx7 => 0xf4, Gfx8..=Gfx9 => 0xfc, Gfx10 => 0xf4, Gfx11..=Gfx12 => 0xdc,
    }
    VCmpxGtI16 "v_cmpx_gt_i16" Vopc tests Gt(I16), [WritesExec] {
        Gfx8..=Gfx9 => 0xb4, Gfx10 => 0x9c, Gfx11..=Gfx12 => 0xb4,
    }
    VCmpxGtU16 "v_cmpx_gt_u16" Vopc tests Gt(U16), [WritesExec] { Gfx8..=Gfx12 => 0xbc }
    VCmpxGeI32 "v_cmpx_ge_i32" Vopc tests Ge(I32), [WritesExec] {
        Gfx6..=Gfx7 => 0x96, Gfx8..=Gfx9 => 0xd6, Gfx10 => 0x96, Gfx11..=Gfx12 => 0xc6,
    }
    VCmpxGeU32 "v_cmpx_ge_u32" Vopc tests Ge(U32), [WritesExec] {
        Gfx6..=Gfx7 => 0xd6, Gfx8..=Gfx9 => 0xde, Gfx10 => 0xd6, Gfx11..=Gfx12 => 0xce,
    }
    VCmpxGeI64 "v_cmpx_ge_i64" Vopc tests Ge(I64), [WritesExec] {
        Gfx6..=Gfx7 => 0xb6, Gfx8..=Gfx9 => 0xf6, Gfx10 => 0xb6, Gfx11..=Gfx12 => 0xd6,
    }
    VCmpxGeU64 "v_cmpx_ge_u64" Vopc tests Ge(U64), [WritesExec] {
        Gfx6..=Gfx7 => 0xf6, Gfx8..=Gfx9 => 0xfe, Gfx10 => 0xf6, Gfx11..=Gfx12 => 0xde,
    }
    VCmpxGeI16 "v_cmpx_ge_i16" Vopc tests Ge(I16), [WritesExec] {
        Gfx8..=Gfx9 => 0xb6, Gfx10 => 0x9e, Gfx11..=Gfx12 => 0xb6,
    }
    VCmpxGeU16 "v_cmpx_ge_u16" Vopc tests Ge(U16), [WritesExec] { Gfx8..=Gfx12 => 0xbe }
    VCmpxLtF32 "v_cmpx_lt_f32" Vopc tests Lt(F32), [WritesExec] {
        Gfx6..=Gfx7 => 0x11, Gfx8..=Gfx9 => 0x51, Gfx10 => 0x11, Gfx11..=Gfx12 => 0x91,
    }
    VCmpxLtF64 "v_cmpx_lt_f64" Vopc tests Lt(F64), [WritesExec] {
        Gfx6..=Gfx7 => 0x31, Gfx8..=Gfx9 => 0x71, Gfx10 => 0x31, Gfx11..=Gfx12 => 0xa1,
    }
    VCmpxLtF16 "v_cmpx_lt_f16" Vopc tests Lt(F16), [WritesExec] {
        Gfx8..=Gfx9 => 0x31, Gfx10 => 0xd9, Gfx11..=Gfx12 => 0x81,
    }
    VCmpxEqF32 "v_cmpx_eq_f32" Vopc tests Eq(F32), [WritesExec] {
        Gfx6..=Gfx7 => 0x12, Gfx8..=Gfx9 => 0x52, Gfx10 => 0x12, Gfx11..=Gfx12 => 0x92,
    }
    VCmpxEqF64 "v_cmpx_eq_f64" Vopc tests Eq(F64), [WritesExec] {
        Gfx6..=Gfx7 => 0x32, Gfx8..=Gfx9 => 0x72, Gfx10 => 0x32, Gfx11..=Gfx12 => 0xa2,
    }
    VCmpxEqF16 "v_cmpx_eq_f16" Vopc tests Eq(F16), [WritesExec] {
        Gfx8..=Gfx9 => 0x32, Gfx10 => 0xda, Gfx11..=Gfx12 => 0x82,
    }
    VCmpxLeF32 "v_cmpx_le_f32" Vopc tests Le(F32), [WritesExec] {
        Gfx6..=Gfx7 => 0x13, Gfx8..=Gfx9 => 0x53, Gfx10 => 0x13, Gfx11..=Gfx12 => 0x93,
    }
    VCmpxLeF64 "v_cmpx_le_f64" Vopc tests Le(F64), [WritesExec] {
        Gfx6..=Gfx7 => 0x33, Gfx8..=Gfx9 => 0x73, Gfx10 => 0x33, Gfx11..=Gfx12 => 0xa3,
    }
    VCmpxLeF16 "v_cmpx_le_f16" Vopc tests Le(F16), [WritesExec] {
        Gfx8..=Gfx9 => 0x33, Gfx10 => 0xdb, Gfx11..=Gfx12 => 0x83,
    }
    VCmpxGtF32 "v_cmpx_gt_f32" Vopc tests Gt(F32), [WritesExec] {
        Gfx6..=Gfx7 => 0x14, Gfx8..=Gfx9 => 0x54, Gfx10 => 0x14, Gfx11..=Gfx12 => 0x94,
    }
    VCmpxGtF64 "v_cmpx_gt_f64" Vopc tests Gt(F64), [WritesExec] {
        Gfx6..=Gfx7 => 0x34, Gfx8..=Gfx9 => 0x74, Gfx10 => 0x34, Gfx11..=Gfx12 => 0xa4,
    }
    VCmpxGtF16 "v_cmpx_gt_f16" Vopc tests Gt(F16), [WritesExec] {
        Gfx8..=Gfx9 => 0x34, Gfx10 => 0xdc, Gfx11..=Gfx12 => 0x84,
    }
    VCmpxLgF32 "v_cmpx_lg_f32" Vopc tests Lg(F32), [WritesExec] {
        Gfx6..=Gfx7 => 0x15, Gfx8..=Gfx9 => 0x55, Gfx10 => 0x15, Gfx11..=Gfx12 => 0x95,
    }
    VCmpxLgF64 "v_cmpx_lg_f64" Vopc tests Lg(F64), [WritesExec] {
        Gfx6..=Gfx7 => 0x35, Gfx8..=Gfx9 => 0x75, Gfx10 => 0x35, Gfx11..=Gfx12 => 0xa5,
    }
    VCmpxLgF16 "v_cmpx_lg_f16" Vopc tests Lg(F16), [WritesExec] {
        Gfx8..=Gfx9 => 0x35, Gfx10 => 0xdd, Gfx11..=Gfx12 => 0x85,
    }
    VCmpxGeF32 "v_cmpx_ge_f32" Vopc tests Ge(F32), [WritesExec] {
        Gfx6..=Gfx7 => 0x16, Gfx8..=Gfx9 => 0x56, Gfx10 => 0x16, Gfx11..=Gfx12 => 0x96,
    }
    VCmpxGeF64 "v_cmpx_ge_f64" Vopc tests Ge(F64), [WritesExec] {
        Gfx6..=Gfx7 => 0x36, Gfx8..=Gfx9 => 0x76, Gfx10 => 0x36, Gfx11..=Gfx12 => 0xa6,
    }
    VCmpxGeF16 "v_cmpx_ge_f16" Vopc tests Ge(F16), [WritesExec] {
        Gfx8..=Gfx9 => 0x36, Gfx10 => 0xde, Gfx11..=Gfx12 => 0x86,
    }
    VCmpxOF32 "v_cmpx_o_f32" Vopc tests Ordered(F32), [WritesExec] {
        Gfx6..=Gfx7 => 0x17, Gfx8..=Gfx9 => 0x57, Gfx10 => 0x17, Gfx11..=Gfx12 => 0x97,
    }
    VCmpxOF64 "v_cmpx_o_f64" Vopc tests Ordered(F64), [WritesExec] {
        Gfx6..=Gfx7 => 0x37, Gfx8..=Gfx9 => 0x77, Gfx10 => 0x37, Gfx11..=Gfx12 => 0xa7,
    }
    VCmpxOF16 "v_cmpx_o_f16" Vopc tests Ordered(F16), [WritesExec] {
        Gfx8..=Gfx9 => 0x37, Gfx10 => 0xdf, Gfx11..=Gfx12 => 0x87,
    }
    VCmpxUF32 "v_cmpx_u_f32" Vopc tests Unordered(F32), [WritesExec] {
        Gfx6..=Gfx7 => 0x18, Gfx8..=Gfx9 => 0x58, Gfx10 => 0x18, Gfx11..=Gfx12 => 0x98,
    }
    VCmpxUF64 "v_cmpx_u_f64" Vopc tests Unordered(F64), [WritesExec] {
        Gfx6..=Gfx7 => 0x38, Gfx8..=Gfx9 => 0x78, Gfx10 => 0x38, Gfx11..=Gfx12 => 0xa8,
    }
    VCmpxUF16 "v_cmpx_u_f16" Vopc tests Unordered(F16), [WritesExec] {
        Gfx8..=Gfx9 => 0x38, Gfx10 => 0xf8, Gfx11..=Gfx12 => 0x88,
    }
    VCmpxNgeF32 "v_cmpx_nge_f32" Vopc tests Nge(F32), [WritesExec] {
        Gfx6..=Gfx7 => 0x19, Gfx8..=Gfx9 => 0x59, Gfx10 => 0x19, Gfx11..=Gfx12 => 0x99,
    }
    VCmpxNgeF64 "v_cmpx_nge_f64" Vopc tests Nge(F64), [WritesExec] {
        Gfx6..=Gfx7 => 0x39, Gfx8..=Gfx9 => 0x79, Gfx10 => 0x39, Gfx11..=Gfx12 => 0xa9,
    }
    VCmpxNgeF16 "v_cmpx_nge_f16" Vopc tests Nge(F16), [WritesExec] {
        Gfx8..=Gfx9 => 0x39, Gfx10 => 0xf9, Gfx11..=Gfx12 => 0x89,
    }
    VCmpxNlgF32 "v_cmpx_nlg_f32" Vopc tests Nlg(F32), [WritesExec] {
        Gfx6..=Gfx7 => 0x1a, Gfx8..=Gfx9 => 0x5a, Gfx10 => 0x1a, Gfx11..=Gfx12 => 0x9a,
    }
    VCmpxNlgF64 "v_cmpx_nlg_f64" Vopc tests Nlg(F64), [WritesExec] {
        Gfx6..=Gfx7 => 0x3a, Gfx8..=Gfx9 => 0x7a, Gfx10 => 0x3a, Gfx11..=Gfx12 => 0xaa,
    }
    VCmpxNlgF16 "v_cmpx_nlg_f16" Vopc tests Nlg(F16), [WritesExec] {
        Gfx8..=Gfx9 => 0x3a, Gfx10 => 0xfa, Gfx11..=Gfx12 => 0x8a,
    }
    VCmpxNgtF32 "v_cmpx_ngt_f32" Vopc tests Ngt(F32), [WritesExec] {
        Gfx6..=Gfx7 => 0x1b, Gfx8..=Gfx9 => 0x5b, Gfx10 => 0x1b, Gfx11..=Gfx12 => 0x9b,
    }
    VCmpxNgtF64 "v_cmpx_ngt_f64" Vopc tests Ngt(F64), [WritesExec] {
        Gfx6..=Gfx7 => 0x3b, Gfx8..=Gfx9 => 0x7b, Gfx10 => 0x3b, Gfx11..=Gfx12 => 0xab,
    }
    VCmpxNgtF16 "v_cmpx_ngt_f16" Vopc tests Ngt(F16), [WritesExec] {
        Gfx8..=Gfx9 => 0x3b, Gfx10 => 0xfb, Gfx11..=Gfx12 => 0x8b,
    }
    VCmpxNleF32 "v_cmpx_nle_f32" Vopc tests Nle(F32), [WritesExec] {
        Gfx6..=Gfx7 => 0x1c, Gfx8..=Gfx9 => 0x5c, Gfx10 => 0x1c, Gfx11..=Gfx12 => 0x9c,
    }
    VCmpxNleF64 "v_cmpx_nle_f64" Vopc tests Nle(F64), [WritesExec] {
        Gfx6..=Gfx7 => 0x3c, Gfx8..=Gfx9 => 0x7c, Gfx10 => 0x3c, Gfx11..=Gfx12 => 0xac,
    }
    VCmpxNleF16 "v_cmpx_nle_f16" Vopc tests Nle(F16), [WritesExec] {
        Gfx8..=Gfx9 => 0x3c, Gfx10 => 0xfc, Gfx11..=Gfx12 => 0x8c,
    }
    VCmpxNeqF32 "v_cmpx_neq_f32" Vopc tests Ne(F32), [WritesExec] {
        Gfx6..=Gfx7 => 0x1d, Gfx8..=Gfx9 => 0x5d, Gfx10 => 0x1d, Gfx11..=Gfx12 => 0x9d,
    }
    VCmpxNeqF64 "v_cmpx_neq_f64" Vopc tests Ne(F64), [WritesExec] {
        Gfx6..=Gfx7 => 0x3d, Gfx8..=Gfx9 => 0x7d, Gfx10 => 0x3d, Gfx11..=Gfx12 => 0xad,
    }
    VCmpxNeqF16 "v_cmpx_neq_f16" Vopc tests Ne(F16), [WritesExec] {
        Gfx8..=Gfx9 => 0x3d, Gfx10 => 0xfd, Gfx11..=Gfx12 => 0x8d,
    }
    VCmpxNltF32 "v_cmpx_nlt_f32" Vopc tests Nlt(F32), [WritesExec] {
        Gfx6..=Gfx7 => 0x1e, Gfx8..=Gfx9 => 0x5e, Gfx10 => 0x1e, Gfx11..=Gfx12 => 0x9e,
    }
    VCmpxNltF64 "v_cmpx_nlt_f64" Vopc tests Nlt(F64), [WritesExec] {
        Gfx6..=Gfx7 => 0x3e, Gfx8..=Gfx9 => 0x7e, Gfx10 => 0x3e, Gfx11..=Gfx12 => 0xae,
    }
    VCmpxNltF16 "v_cmpx_nlt_f16" Vopc tests Nlt(F16), [WritesExec] {
        Gfx8..=Gfx9 => 0x3e, Gfx10 => 0xfe, Gfx11..=Gfx12 => 0x8e,
    }
    VCmpxClassF32 "v_cmpx_class_f32" Vopc (F32, B32) -> Mask, [WritesExec, NoClamp] {
        Gfx6..=Gfx7 => 0x98, Gfx8..=Gfx9 => 0x11, Gfx10 => 0x98, Gfx11..=Gfx12 => 0xfe,
    }
    VCmpxClassF64 "v_cmpx_class_f64" Vopc (F64, B32) -> Mask, [WritesExec, NoClamp] {
        Gfx6..=Gfx7 => 0xb8, Gfx8..=Gfx9 => 0x13, Gfx10 => 0xb8, Gfx11..=Gfx12 => 0xff,
    }
    VCmpxClassF16 "v_cmpx_class_f16" Vopc (F16, B16) -> Mask, [WritesExec, NoClamp] {
        Gfx8..=Gfx9 => 0x15, Gfx10 => 0x9f, Gfx11..=Gfx12 => 0xfd,
    }
}
