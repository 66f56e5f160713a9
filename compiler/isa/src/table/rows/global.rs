//! Global memory instructions.

instructions! {
    GlobalLoadU8 "global_load_u8" Global does Load(U8) {
        Gfx9 => 0x10 as "global_load_ubyte", Gfx10 => 0x08 as "global_load_ubyte", Gfx11..=Gfx12 => 0x10,
    }
    GlobalLoadI8 "global_load_i8" Global does Load(I8) {
        Gfx9 => 0x11 as "global_load_sbyte", Gfx10 => 0x09 as "global_load_sbyte", Gfx11..=Gfx12 => 0x11,
    }
    GlobalLoadU16 "global_load_u16" Global does Load(U16) {
        Gfx9 => 0x12 as "global_load_ushort", Gfx10 => 0x0a as "global_load_ushort", Gfx11..=Gfx12 => 0x12,
    }
    GlobalLoadI16 "global_load_i16" Global does Load(I16) {
        Gfx9 => 0x13 as "global_load_sshort", Gfx10 => 0x0b as "global_load_sshort", Gfx11..=Gfx12 => 0x13,
    }
    GlobalLoadB32 "global_load_b32" Global does Load(B32) {
        Gfx9 => 0x14 as "global_load_dword", Gfx10 => 0x0c as "global_load_dword", Gfx11..=Gfx12 => 0x14,
    }
    GlobalLoadB64 "global_load_b64" Global does Load(B64) {
        Gfx9 => 0x15 as "global_load_dwordx2", Gfx10 => 0x0d as "global_load_dwordx2", Gfx11..=Gfx12 => 0x15,
    }
    GlobalLoadB96 "global_load_b96" Global does Load(B96) {
        Gfx9 => 0x16 as "global_load_dwordx3", Gfx10 => 0x0f as "global_load_dwordx3", Gfx11..=Gfx12 => 0x16,
    }
    GlobalLoadB128 "global_load_b128" Global does Load(B128) {
        Gfx9 => 0x17 as "global_load_dwordx4", Gfx10 => 0x0e as "global_load_dwordx4", Gfx11..=Gfx12 => 0x17,
    }
    GlobalLoadD16U8 "global_load_d16_u8" Global does LoadLow(U8) {
        Gfx9..=Gfx10 => 0x20 as "global_load_ubyte_d16", Gfx11..=Gfx12 => 0x1e,
    }
    GlobalLoadD16HiU8 "global_load_d16_hi_u8" Global does LoadHigh(U8) {
        Gfx9..=Gfx10 => 0x21 as "global_load_ubyte_d16_hi", Gfx11..=Gfx12 => 0x21,
    }
    GlobalLoadD16I8 "global_load_d16_i8" Global does LoadLow(I8) {
        Gfx9..=Gfx10 => 0x22 as "global_load_sbyte_d16", Gfx11..=Gfx12 => 0x1f,
    }
    GlobalLoadD16HiI8 "global_load_d16_hi_i8" Global does LoadHigh(I8) {
        Gfx9..=Gfx10 => 0x23 as "global_load_sbyte_d16_hi", Gfx11..=Gfx12 => 0x22,
    }
    GlobalLoadD16B16 "global_load_d16_b16" Global does LoadLow(U16) {
        Gfx9..=Gfx10 => 0x24 as "global_load_short_d16", Gfx11..=Gfx12 => 0x20,
    }
    GlobalLoadD16HiB16 "global_load_d16_hi_b16" Global does LoadHigh(U16) {
        Gfx9..=Gfx10 => 0x25 as "global_load_short_d16_hi", Gfx11..=Gfx12 => 0x23,
    }
    GlobalStoreB8 "global_store_b8" Global does Store(U8) {
        Gfx9..=Gfx10 => 0x18 as "global_store_byte", Gfx11..=Gfx12 => 0x18,
    }
    GlobalStoreB16 "global_store_b16" Global does Store(U16) {
        Gfx9..=Gfx10 => 0x1a as "global_store_short", Gfx11..=Gfx12 => 0x19,
    }
    GlobalStoreB32 "global_store_b32" Global does Store(B32) {
        Gfx9..=Gfx10 => 0x1c as "global_store_dword", Gfx11..=Gfx12 => 0x1a,
    }
    GlobalStoreB64 "global_store_b64" Global does Store(B64) {
        Gfx9..=Gfx10 => 0x1d as "global_store_dwordx2", Gfx11..=Gfx12 => 0x1b,
    }
    GlobalStoreB96 "global_store_b96" Global does Store(B96) {
        Gfx9 => 0x1e as "global_store_dwordx3", Gfx10 => 0x1f as "global_store_dwordx3", Gfx11..=Gfx12 => 0x1c,
    }
    GlobalStoreB128 "global_store_b128" Global does Store(B128) {
        Gfx9 => 0x1f as "global_store_dwordx4", Gfx10 => 0x1e as "global_store_dwordx4", Gfx11..=Gfx12 => 0x1d,
    }
    GlobalStoreD16HiB8 "global_store_d16_hi_b8" Global does StoreHigh(U8) {
        Gfx9..=Gfx10 => 0x19 as "global_store_byte_d16_hi", Gfx11..=Gfx12 => 0x24,
    }
    GlobalStoreD16HiB16 "global_store_d16_hi_b16" Global does StoreHigh(U16) {
        Gfx9..=Gfx10 => 0x1b as "global_store_short_d16_hi", Gfx11..=Gfx12 => 0x25,
    }
    GlobalAtomicSwapB32 "global_atomic_swap_b32" Global does Atomic(Swap, B32) {
        Gfx9 => 0x40 as "global_atomic_swap", Gfx10 => 0x30 as "global_atomic_swap", Gfx11..=Gfx12 => 0x33,
    }
    GlobalAtomicSwapB64 "global_atomic_swap_b64" Global does Atomic(Swap, B64) {
        Gfx9 => 0x60 as "global_atomic_swap_x2", Gfx10 => 0x50 as "global_atomic_swap_x2", Gfx11..=Gfx12 => 0x41,
    }
    GlobalAtomicCmpswapB32 "global_atomic_cmpswap_b32" Global does Atomic(CmpSwap, B32) {
        Gfx9 => 0x41 as "global_atomic_cmpswap", Gfx10 => 0x31 as "global_atomic_cmpswap", Gfx11..=Gfx12 => 0x34,
    }
    GlobalAtomicCmpswapB64 "global_atomic_cmpswap_b64" Global does Atomic(CmpSwap, B64) {
        Gfx9 => 0x61 as "global_atomic_cmpswap_x2", Gfx10 => 0x51 as "global_atomic_cmpswap_x2", Gfx11..=Gfx12 => 0x42,
    }
    GlobalAtomicAddU32 "global_atomic_add_u32" Global does Atomic(Add, B32) {
        Gfx9 => 0x42 as "global_atomic_add", Gfx10 => 0x32 as "global_atomic_add", Gfx11..=Gfx12 => 0x35,
    }
    GlobalAtomicAddU64 "global_atomic_add_u64" Global does Atomic(Add, B64) {
        Gfx9 => 0x62 as "global_atomic_add_x2", Gfx10 => 0x52 as "global_atomic_add_x2", Gfx11..=Gfx12 => 0x43,
    }
    GlobalAtomicSubU32 "global_atomic_sub_u32" Global does Atomic(Sub, B32) {
        Gfx9 => 0x43 as "global_atomic_sub", Gfx10 => 0x33 as "global_atomic_sub", Gfx11..=Gfx12 => 0x36,
    }
    GlobalAtomicSubU64 "global_atomic_sub_u64" Global does Atomic(Sub, B64) {
        Gfx9 => 0x63 as "global_atomic_sub_x2", Gfx10 => 0x53 as "global_atomic_sub_x2", Gfx11..=Gfx12 => 0x44,
    }
    GlobalAtomicMinI32 "global_atomic_min_i32" Global does Atomic(SMin, B32) {
        Gfx9 => 0x44 as "global_atomic_smin", Gfx10 => 0x35 as "global_atomic_smin", Gfx11..=Gfx12 => 0x38,
    }
    GlobalAtomicMinI64 "global_atomic_min_i64" Global does Atomic(SMin, B64) {
        Gfx9 => 0x64 as "global_atomic_smin_x2", Gfx10 => 0x55 as "global_atomic_smin_x2", Gfx11..=Gfx12 => 0x45,
    }
    GlobalAtomicMinU32 "global_atomic_min_u32" Global does Atomic(UMin, B32) {
        Gfx9 => 0x45 as "global_atomic_umin", Gfx10 => 0x36 as "global_atomic_umin", Gfx11..=Gfx12 => 0x39,
    }
    GlobalAtomicMinU64 "global_atomic_min_u64" Global does Atomic(UMin, B64) {
        Gfx9 => 0x65 as "global_atomic_umin_x2", Gfx10 => 0x56 as "global_atomic_umin_x2", Gfx11..=Gfx12 => 0x46,
    }
    GlobalAtomicMaxI32 "global_atomic_max_i32" Global does Atomic(SMax, B32) {
        Gfx9 => 0x46 as "global_atomic_smax", Gfx10 => 0x37 as "global_atomic_smax", Gfx11..=Gfx12 => 0x3a,
    }
    GlobalAtomicMaxI64 "global_atomic_max_i64" Global does Atomic(SMax, B64) {
        Gfx9 => 0x66 as "global_atomic_smax_x2", Gfx10 => 0x57 as "global_atomic_smax_x2", Gfx11..=Gfx12 => 0x47,
    }
    GlobalAtomicMaxU32 "global_atomic_max_u32" Global does Atomic(UMax, B32) {
        Gfx9 => 0x47 as "global_atomic_umax", Gfx10 => 0x38 as "global_atomic_umax", Gfx11..=Gfx12 => 0x3b,
    }
    GlobalAtomicMaxU64 "global_atomic_max_u64" Global does Atomic(UMax, B64) {
        Gfx9 => 0x67 as "global_atomic_umax_x2", Gfx10 => 0x58 as "global_atomic_umax_x2", Gfx11..=Gfx12 => 0x48,
    }
    GlobalAtomicAndB32 "global_atomic_and_b32" Global does Atomic(And, B32) {
        Gfx9 => 0x48 as "global_atomic_and", Gfx10 => 0x39 as "global_atomic_and", Gfx11..=Gfx12 => 0x3c,
    }
    GlobalAtomicAndB64 "global_atomic_and_b64" Global does Atomic(And, B64) {
        Gfx9 => 0x68 as "global_atomic_and_x2", Gfx10 => 0x59 as "global_atomic_and_x2", Gfx11..=Gfx12 => 0x49,
    }
    GlobalAtomicOrB32 "global_atomic_or_b32" Global does Atomic(Or, B32) {
        Gfx9 => 0x49 as "global_atomic_or", Gfx10 => 0x3a as "global_atomic_or", Gfx11..=Gfx12 => 0x3d,
    }
    GlobalAtomicOrB64 "global_atomic_or_b64" Global does Atomic(Or, B64) {
        Gfx9 => 0x69 as "global_atomic_or_x2", Gfx10 => 0x5a as "global_atomic_or_x2", Gfx11..=Gfx12 => 0x4a,
    }
    GlobalAtomicXorB32 "global_atomic_xor_b32" Global does Atomic(Xor, B32) {
        Gfx9 => 0x4a as "global_atomic_xor", Gfx10 => 0x3b as "global_atomic_xor", Gfx11..=Gfx12 => 0x3e,
    }
    GlobalAtomicXorB64 "global_atomic_xor_b64" Global does Atomic(Xor, B64) {
        Gfx9 => 0x6a as "global_atomic_xor_x2", Gfx10 => 0x5b as "global_atomic_xor_x2", Gfx11..=Gfx12 => 0x4b,
    }
    GlobalAtomicIncU32 "global_atomic_inc_u32" Global does Atomic(Inc, B32) {
        Gfx9 => 0x4b as "global_atomic_inc", Gfx10 => 0x3c as "global_atomic_inc", Gfx11..=Gfx12 => 0x3f,
    }
    GlobalAtomicIncU64 "global_atomic_inc_u64" Global does Atomic(Inc, B64) {
        Gfx9 => 0x6b as "global_atomic_inc_x2", Gfx10 => 0x5c as "global_atomic_inc_x2", Gfx11..=Gfx12 => 0x4c,
    }
    GlobalAtomicDecU32 "global_atomic_dec_u32" Global does Atomic(Dec, B32) {
        Gfx9 => 0x4c as "global_atomic_dec", Gfx10 => 0x3d as "global_atomic_dec", Gfx11..=Gfx12 => 0x40,
    }
    GlobalAtomicDecU64 "global_atomic_dec_u64" Global does Atomic(Dec, B64) {
        Gfx9 => 0x6c as "global_atomic_dec_x2", Gfx10 => 0x5d as "global_atomic_dec_x2", Gfx11..=Gfx12 => 0x4d,
    }
    GlobalAtomicAddF32 "global_atomic_add_f32" Global does Atomic(FAdd, B32) {
        Gfx9 => 0x4d if AtomicAddF32, Gfx11..=Gfx12 => 0x56,
    }
    GlobalAtomicMinF32 "global_atomic_min_f32" Global does Atomic(FMin, B32) {
        Gfx10 => 0x3f as "global_atomic_fmin", Gfx11 => 0x51, Gfx12 => 0x51 as "global_atomic_min_num_f32",
    }
    GlobalAtomicMaxF32 "global_atomic_max_f32" Global does Atomic(FMax, B32) {
        Gfx10 => 0x40 as "global_atomic_fmax", Gfx11 => 0x52, Gfx12 => 0x52 as "global_atomic_max_num_f32",
    }
    GlobalAtomicAddF64 "global_atomic_add_f64" Global does Atomic(FAdd, B64) { Gfx9 => 0x4f if Cdna2Insts }
    GlobalAtomicMinF64 "global_atomic_min_f64" Global does Atomic(FMin, B64) {
        Gfx9 => 0x50 if Cdna2Insts, Gfx10 => 0x5f as "global_atomic_fmin_x2",
    }
    GlobalAtomicMaxF64 "global_atomic_max_f64" Global does Atomic(FMax, B64) {
        Gfx9 => 0x51 if Cdna2Insts, Gfx10 => 0x60 as "global_atomic_fmax_x2",
    }
    GlobalAtomicPkAddF16 "global_atomic_pk_add_f16" Global does Atomic(PkAddF16, B32) {
        Gfx9 => 0x4e if AtomicAddF32, Gfx12 => 0x59,
    }
    GlobalAtomicPkAddBf16 "global_atomic_pk_add_bf16" Global does Atomic(PkAddBf16, B32) {
        Gfx9 => 0x52 if Cdna3Insts, Gfx12 => 0x5a,
    }
    GlobalAtomicSubClampU32 "global_atomic_sub_clamp_u32" Global does Atomic(SubClamp, B32) {
        Gfx10 => 0x34 as "global_atomic_csub" if Rdna2Insts, Gfx11 => 0x37 as "global_atomic_csub_u32", Gfx12 => 0x37,
    }
    GlobalAtomicCondSubU32 "global_atomic_cond_sub_u32" Global does Atomic(CondSub, B32) { Gfx12 => 0x50 }
}
