//! Flat instructions, whose address may be in global memory, LDS or scratch.

instructions! {
    FlatLoadU8 "flat_load_u8" Flat does Load(U8) {
        Gfx7 => 0x08 as "flat_load_ubyte", Gfx8..=Gfx9 => 0x10 as "flat_load_ubyte", Gfx10 => 0x08 as "flat_load_ubyte",
        Gfx11..=Gfx12 => 0x10,
    }
    FlatLoadI8 "flat_load_i8" Flat does Load(I8) {
        Gfx7 => 0x09 as "flat_load_sbyte", Gfx8..=Gfx9 => 0x11 as "flat_load_sbyte", Gfx10 => 0x09 as "flat_load_sbyte",
        Gfx11..=Gfx12 => 0x11,
    }
    FlatLoadU16 "flat_load_u16" Flat does Load(U16) {
        Gfx7 => 0x0a as "flat_load_ushort", Gfx8..=Gfx9 => 0x12 as "flat_load_ushort",
        Gfx10 => 0x0a as "flat_load_ushort", Gfx11..=Gfx12 => 0x12,
    }
    FlatLoadI16 "flat_load_i16" Flat does Load(I16) {
        Gfx7 => 0x0b as "flat_load_sshort", Gfx8..=Gfx9 => 0x13 as "flat_load_sshort",
        Gfx10 => 0x0b as "flat_load_sshort", Gfx11..=Gfx12 => 0x13,
    }
    FlatLoadB32 "flat_load_b32" Flat does Load(B32) {
        Gfx7 => 0x0c as "flat_load_dword", Gfx8..=Gfx9 => 0x14 as "flat_load_dword", Gfx10 => 0x0c as "flat_load_dword",
        Gfx11..=Gfx12 => 0x14,
    }
    FlatLoadB64 "flat_load_b64" Flat does Load(B64) {
        Gfx7 => 0x0d as "flat_load_dwordx2", Gfx8..=Gfx9 => 0x15 as "flat_load_dwordx2",
        Gfx10 => 0x0d as "flat_load_dwordx2", Gfx11..=Gfx12 => 0x15,
    }
    FlatLoadB96 "flat_load_b96" Flat does Load(B96) {
        Gfx7 => 0x0f as "flat_load_dwordx3", Gfx8..=Gfx9 => 0x16 as "flat_load_dwordx3",
        Gfx10 => 0x0f as "flat_load_dwordx3", Gfx11..=Gfx12 => 0x16,
    }
    FlatLoadB128 "flat_load_b128" Flat does Load(B128) {
        Gfx7 => 0x0e as "flat_load_dwordx4", Gfx8..=Gfx9 => 0x17 as "flat_load_dwordx4",
        Gfx10 => 0x0e as "flat_load_dwordx4", Gfx11..=Gfx12 => 0x17,
    }
    FlatLoadD16U8 "flat_load_d16_u8" Flat does LoadLow(U8) {
        Gfx9..=Gfx10 => 0x20 as "flat_load_ubyte_d16", Gfx11..=Gfx12 => 0x1e,
    }
    FlatLoadD16HiU8 "flat_load_d16_hi_u8" Flat does LoadHigh(U8) {
        Gfx9..=Gfx10 => 0x21 as "flat_load_ubyte_d16_hi", Gfx11..=Gfx12 => 0x21,
    }
    FlatLoadD16I8 "flat_load_d16_i8" Flat does LoadLow(I8) {
        Gfx9..=Gfx10 => 0x22 as "flat_load_sbyte_d16", Gfx11..=Gfx12 => 0x1f,
    }
    FlatLoadD16HiI8 "flat_load_d16_hi_i8" Flat does LoadHigh(I8) {
        Gfx9..=Gfx10 => 0x23 as "flat_load_sbyte_d16_hi", Gfx11..=Gfx12 => 0x22,
    }
    FlatLoadD16B16 "flat_load_d16_b16" Flat does LoadLow(U16) {
        Gfx9..=Gfx10 => 0x24 as "flat_load_short_d16", Gfx11..=Gfx12 => 0x20,
    }
    FlatLoadD16HiB16 "flat_load_d16_hi_b16" Flat does LoadHigh(U16) {
        Gfx9..=Gfx10 => 0x25 as "flat_load_short_d16_hi", Gfx11..=Gfx12 => 0x23,
    }
    FlatStoreB8 "flat_store_b8" Flat does Store(U8) { Gfx7..=Gfx10 => 0x18 as "flat_store_byte", Gfx11..=Gfx12 => 0x18 }
    FlatStoreB16 "flat_store_b16" Flat does Store(U16) {
        Gfx7..=Gfx10 => 0x1a as "flat_store_short", Gfx11..=Gfx12 => 0x19,
    }
    FlatStoreB32 "flat_store_b32" Flat does Store(B32) {
        Gfx7..=Gfx10 => 0x1c as "flat_store_dword", Gfx11..=Gfx12 => 0x1a,
    }
    FlatStoreB64 "flat_store_b64" Flat does Store(B64) {
        Gfx7..=Gfx10 => 0x1d as "flat_store_dwordx2", Gfx11..=Gfx12 => 0x1b,
    }
    FlatStoreB96 "flat_store_b96" Flat does Store(B96) {
        Gfx7 => 0x1f as "flat_store_dwordx3", Gfx8..=Gfx9 => 0x1e as "flat_store_dwordx3",
        Gfx10 => 0x1f as "flat_store_dwordx3", Gfx11..=Gfx12 => 0x1c,
    }
    FlatStoreB128 "flat_store_b128" Flat does Store(B128) {
        Gfx7 => 0x1e as "flat_store_dwordx4", Gfx8..=Gfx9 => 0x1f as "flat_store_dwordx4",
        Gfx10 => 0x1e as "flat_store_dwordx4", Gfx11..=Gfx12 => 0x1d,
    }
    FlatStoreD16HiB8 "flat_store_d16_hi_b8" Flat does StoreHigh(U8) {
        Gfx9..=Gfx10 => 0x19 as "flat_store_byte_d16_hi", Gfx11..=Gfx12 => 0x24,
    }
    FlatStoreD16HiB16 "flat_store_d16_hi_b16" Flat does StoreHigh(U16) {
        Gfx9..=Gfx10 => 0x1b as "flat_store_short_d16_hi", Gfx11..=Gfx12 => 0x25,
    }
    FlatAtomicSwapB32 "flat_atomic_swap_b32" Flat does Atomic(Swap, B32) {
        Gfx7 => 0x30 as "flat_atomic_swap", Gfx8..=Gfx9 => 0x40 as "flat_atomic_swap",
        Gfx10 => 0x30 as "flat_atomic_swap", Gfx11..=Gfx12 => 0x33,
    }
    FlatAtomicSwapB64 "flat_atomic_swap_b64" Flat does Atomic(Swap, B64) {
        Gfx7 => 0x50 as "flat_atomic_swap_x2", Gfx8..=Gfx9 => 0x60 as "flat_atomic_swap_x2",
        Gfx10 => 0x50 as "flat_atomic_swap_x2", Gfx11..=Gfx12 => 0x41,
    }
    FlatAtomicCmpswapB32 "flat_atomic_cmpswap_b32" Flat does Atomic(CmpSwap, B32) {
        Gfx7 => 0x31 as "flat_atomic_cmpswap", Gfx8..=Gfx9 => 0x41 as "flat_atomic_cmpswap",
        Gfx10 => 0x31 as "flat_atomic_cmpswap", Gfx11..=Gfx12 => 0x34,
    }
    FlatAtomicCmpswapB64 "flat_atomic_cmpswap_b64" Flat does Atomic(CmpSwap, B64) {
        Gfx7 => 0x51 as "flat_atomic_cmpswap_x2", Gfx8..=Gfx9 => 0x61 as "flat_atomic_cmpswap_x2",
        Gfx10 => 0x51 as "flat_atomic_cmpswap_x2", Gfx11..=Gfx12 => 0x42,
    }
    FlatAtomicAddU32 "flat_atomic_add_u32" Flat does Atomic(Add, B32) {
        Gfx7 => 0x32 as "flat_atomic_add", Gfx8..=Gfx9 => 0x42 as "flat_atomic_add", Gfx10 => 0x32 as "flat_atomic_add",
        Gfx11..=Gfx12 => 0x35,
    }
    FlatAtomicAddU64 "flat_atomic_add_u64" Flat does Atomic(Add, B64) {
        Gfx7 => 0x52 as "flat_atomic_add_x2", Gfx8..=Gfx9 => 0x62 as "flat_atomic_add_x2",
        Gfx10 => 0x52 as "flat_atomic_add_x2", Gfx11..=Gfx12 => 0x43,
    }
    FlatAtomicSubU32 "flat_atomic_sub_u32" Flat does Atomic(Sub, B32) {
        Gfx7 => 0x33 as "flat_atomic_sub", Gfx8..=Gfx9 => 0x43 as "flat_atomic_sub", Gfx10 => 0x33 as "flat_atomic_sub",
        Gfx11..=Gfx12 => 0x36,
    }
    FlatAtomicSubU64 "flat_atomic_sub_u64" Flat does Atomic(Sub, B64) {
        Gfx7 => 0x53 as "flat_atomic_sub_x2", Gfx8..=Gfx9 => 0x63 as "flat_atomic_sub_x2",
        Gfx10 => 0x53 as "flat_atomic_sub_x2", Gfx11..=Gfx12 => 0x44,
    }
    FlatAtomicMinI32 "flat_atomic_min_i32" Flat does Atomic(SMin, B32) {
        Gfx7 => 0x35 as "flat_atomic_smin", Gfx8..=Gfx9 => 0x44 as "flat_atomic_smin",
        Gfx10 => 0x35 as "flat_atomic_smin", Gfx11..=Gfx12 => 0x38,
    }
    FlatAtomicMinI64 "flat_atomic_min_i64" Flat does Atomic(SMin, B64) {
        Gfx7 => 0x55 as "flat_atomic_smin_x2", Gfx8..=Gfx9 => 0x64 as "flat_atomic_smin_x2",
        Gfx10 => 0x55 as "flat_atomic_smin_x2", Gfx11..=Gfx12 => 0x45,
    }
    FlatAtomicMinU32 "flat_atomic_min_u32" Flat does Atomic(UMin, B32) {
        Gfx7 => 0x36 as "flat_atomic_umin", Gfx8..=Gfx9 => 0x45 as "flat_atomic_umin",
        Gfx10 => 0x36 as "flat_atomic_umin", Gfx11..=Gfx12 => 0x39,
    }
    FlatAtomicMinU64 "flat_atomic_min_u64" Flat does Atomic(UMin, B64) {
        Gfx7 => 0x56 as "flat_atomic_umin_x2", Gfx8..=Gfx9 => 0x65 as "flat_atomic_umin_x2",
        Gfx10 => 0x56 as "flat_atomic_umin_x2", Gfx11..=Gfx12 => 0x46,
    }
    FlatAtomicMaxI32 "flat_atomic_max_i32" Flat does Atomic(SMax, B32) {
        Gfx7 => 0x37 as "flat_atomic_smax", Gfx8..=Gfx9 => 0x46 as "flat_atomic_smax",
        Gfx10 => 0x37 as "flat_atomic_smax", Gfx11..=Gfx12 => 0x3a,
    }
    FlatAtomicMaxI64 "flat_atomic_max_i64" Flat does Atomic(SMax, B64) {
        Gfx7 => 0x57 as "flat_atomic_smax_x2", Gfx8..=Gfx9 => 0x66 as "flat_atomic_smax_x2",
        Gfx10 => 0x57 as "flat_atomic_smax_x2", Gfx11..=Gfx12 => 0x47,
    }
    FlatAtomicMaxU32 "flat_atomic_max_u32" Flat does Atomic(UMax, B32) {
        Gfx7 => 0x38 as "flat_atomic_umax", Gfx8..=Gfx9 => 0x47 as "flat_atomic_umax",
        Gfx10 => 0x38 as "flat_atomic_umax", Gfx11..=Gfx12 => 0x3b,
    }
    FlatAtomicMaxU64 "flat_atomic_max_u64" Flat does Atomic(UMax, B64) {
        Gfx7 => 0x58 as "flat_atomic_umax_x2", Gfx8..=Gfx9 => 0x67 as "flat_atomic_umax_x2",
        Gfx10 => 0x58 as "flat_atomic_umax_x2", Gfx11..=Gfx12 => 0x48,
    }
    FlatAtomicAndB32 "flat_atomic_and_b32" Flat does Atomic(And, B32) {
        Gfx7 => 0x39 as "flat_atomic_and", Gfx8..=Gfx9 => 0x48 as "flat_atomic_and", Gfx10 => 0x39 as "flat_atomic_and",
        Gfx11..=Gfx12 => 0x3c,
    }
    FlatAtomicAndB64 "flat_atomic_and_b64" Flat does Atomic(And, B64) {
        Gfx7 => 0x59 as "flat_atomic_and_x2", Gfx8..=Gfx9 => 0x68 as "flat_atomic_and_x2",
        Gfx10 => 0x59 as "flat_atomic_and_x2", Gfx11..=Gfx12 => 0x49,
    }
    FlatAtomicOrB32 "flat_atomic_or_b32" Flat does Atomic(Or, B32) {
        Gfx7 => 0x3a as "flat_atomic_or", Gfx8..=Gfx9 => 0x49 as "flat_atomic_or", Gfx10 => 0x3a as "flat_atomic_or",
        Gfx11..=Gfx12 => 0x3d,
    }
    FlatAtomicOrB64 "flat_atomic_or_b64" Flat does Atomic(Or, B64) {
        Gfx7 => 0x5a as "flat_atomic_or_x2", Gfx8..=Gfx9 => 0x69 as "flat_atomic_or_x2",
        Gfx10 => 0x5a as "flat_atomic_or_x2", Gfx11..=Gfx12 => 0x4a,
    }
    FlatAtomicXorB32 "flat_atomic_xor_b32" Flat does Atomic(Xor, B32) {
        Gfx7 => 0x3b as "flat_atomic_xor", Gfx8..=Gfx9 => 0x4a as "flat_atomic_xor", Gfx10 => 0x3b as "flat_atomic_xor",
        Gfx11..=Gfx12 => 0x3e,
    }
    FlatAtomicXorB64 "flat_atomic_xor_b64" Flat does Atomic(Xor, B64) {
        Gfx7 => 0x5b as "flat_atomic_xor_x2", Gfx8..=Gfx9 => 0x6a as "flat_atomic_xor_x2",
        Gfx10 => 0x5b as "flat_atomic_xor_x2", Gfx11..=Gfx12 => 0x4b,
    }
    FlatAtomicIncU32 "flat_atomic_inc_u32" Flat does Atomic(Inc, B32) {
        Gfx7 => 0x3c as "flat_atomic_inc", Gfx8..=Gfx9 => 0x4b as "flat_atomic_inc", Gfx10 => 0x3c as "flat_atomic_inc",
        Gfx11..=Gfx12 => 0x3f,
    }
    FlatAtomicIncU64 "flat_atomic_inc_u64" Flat does Atomic(Inc, B64) {
        Gfx7 => 0x5c as "flat_atomic_inc_x2", Gfx8..=Gfx9 => 0x6b as "flat_atomic_inc_x2",
        Gfx10 => 0x5c as "flat_atomic_inc_x2", Gfx11..=Gfx12 => 0x4c,
    }
    FlatAtomicDecU32 "flat_atomic_dec_u32" Flat does Atomic(Dec, B32) {
        Gfx7 => 0x3d as "flat_atomic_dec", Gfx8..=Gfx9 => 0x4c as "flat_atomic_dec", Gfx10 => 0x3d as "flat_atomic_dec",
        Gfx11..=Gfx12 => 0x40,
    }
    FlatAtomicDecU64 "flat_atomic_dec_u64" Flat does Atomic(Dec, B64) {
        Gfx7 => 0x5d as "flat_atomic_dec_x2", Gfx8..=Gfx9 => 0x6c as "flat_atomic_dec_x2",
        Gfx10 => 0x5d as "flat_atomic_dec_x2", Gfx11..=Gfx12 => 0x4d,
    }
    FlatAtomicAddF32 "flat_atomic_add_f32" Flat does Atomic(FAdd, B32) {
        Gfx9 => 0x4d if Cdna3Insts, Gfx11..=Gfx12 => 0x56,
    }
    FlatAtomicMinF32 "flat_atomic_min_f32" Flat does Atomic(FMin, B32) {
        Gfx7 => 0x3f as "flat_atomic_fmin", Gfx10 => 0x3f as "flat_atomic_fmin", Gfx11 => 0x51,
        Gfx12 => 0x51 as "flat_atomic_min_num_f32",
    }
    FlatAtomicMaxF32 "flat_atomic_max_f32" Flat does Atomic(FMax, B32) {
        Gfx7 => 0x40 as "flat_atomic_fmax", Gfx10 => 0x40 as "flat_atomic_fmax", Gfx11 => 0x52,
        Gfx12 => 0x52 as "flat_atomic_max_num_f32",
    }
    FlatAtomicAddF64 "flat_atomic_add_f64" Flat does Atomic(FAdd, B64) { Gfx9 => 0x4f if Cdna2Insts }
    FlatAtomicMinF64 "flat_atomic_min_f64" Flat does Atomic(FMin, B64) {
        Gfx7 => 0x5f as "flat_atomic_fmin_x2", Gfx9 => 0x50 if Cdna2Insts, Gfx10 => 0x5f as "flat_atomic_fmin_x2",
    }
    FlatAtomicMaxF64 "flat_atomic_max_f64" Flat does Atomic(FMax, B64) {
        Gfx7 => 0x60 as "flat_atomic_fmax_x2", Gfx9 => 0x51 if Cdna2Insts, Gfx10 => 0x60 as "flat_atomic_fmax_x2",
    }
    FlatAtomicPkAddF16 "flat_atomic_pk_add_f16" Flat does Atomic(PkAddF16, B32) {
        Gfx9 => 0x4e if Cdna3Insts, Gfx12 => 0x59,
    }
    FlatAtomicPkAddBf16 "flat_atomic_pk_add_bf16" Flat does Atomic(PkAddBf16, B32) {
        Gfx9 => 0x52 if Cdna3Insts, Gfx12 => 0x5a,
    }
    FlatAtomicSubClampU32 "flat_atomic_sub_clamp_u32" Flat does Atomic(SubClamp, B32) { Gfx12 => 0x37 }
    FlatAtomicCondSubU32 "flat_atomic_cond_sub_u32" Flat does Atomic(CondSub, B32) { Gfx12 => 0x50 }
}
