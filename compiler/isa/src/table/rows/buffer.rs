//! Untyped buffer instructions.

instructions! {
    BufferLoadU8 "buffer_load_u8" Buffer does Load(U8) {
        Gfx6..=Gfx7 => 0x08 as "buffer_load_ubyte", Gfx8..=Gfx9 => 0x10 as "buffer_load_ubyte",
        Gfx10 => 0x08 as "buffer_load_ubyte", Gfx11..=Gfx12 => 0x10,
    }
    BufferLoadI8 "buffer_load_i8" Buffer does Load(I8) {
        Gfx6..=Gfx7 => 0x09 as "buffer_load_sbyte", Gfx8..=Gfx9 => 0x11 as "buffer_load_sbyte",
        Gfx10 => 0x09 as "buffer_load_sbyte", Gfx11..=Gfx12 => 0x11,
    }
    BufferLoadU16 "buffer_load_u16" Buffer does Load(U16) {
        Gfx6..=Gfx7 => 0x0a as "buffer_load_ushort", Gfx8..=Gfx9 => 0x12 as "buffer_load_ushort",
        Gfx10 => 0x0a as "buffer_load_ushort", Gfx11..=Gfx12 => 0x12,
    }
    BufferLoadI16 "buffer_load_i16" Buffer does Load(I16) {
        Gfx6..=Gfx7 => 0x0b as "buffer_load_sshort", Gfx8..=Gfx9 => 0x13 as "buffer_load_sshort",
        Gfx10 => 0x0b as "buffer_load_sshort", Gfx11..=Gfx12 => 0x13,
    }
    BufferLoadB32 "buffer_load_b32" Buffer does Load(B32) {
        Gfx6..=Gfx7 => 0x0c as "buffer_load_dword", Gfx8..=Gfx9 => 0x14 as "buffer_load_dword",
        Gfx10 => 0x0c as "buffer_load_dword", Gfx11..=Gfx12 => 0x14,
    }
    BufferLoadB64 "buffer_load_b64" Buffer does Load(B64) {
        Gfx6..=Gfx7 => 0x0d as "buffer_load_dwordx2", Gfx8..=Gfx9 => 0x15 as "buffer_load_dwordx2",
        Gfx10 => 0x0d as "buffer_load_dwordx2", Gfx11..=Gfx12 => 0x15,
    }
    BufferLoadB96 "buffer_load_b96" Buffer does Load(B96) {
        Gfx7 => 0x0f as "buffer_load_dwordx3", Gfx8..=Gfx9 => 0x16 as "buffer_load_dwordx3",
        Gfx10 => 0x0f as "buffer_load_dwordx3", Gfx11..=Gfx12 => 0x16,
    }
    BufferLoadB128 "buffer_load_b128" Buffer does Load(B128) {
        Gfx6..=Gfx7 => 0x0e as "buffer_load_dwordx4", Gfx8..=Gfx9 => 0x17 as "buffer_load_dwordx4",
        Gfx10 => 0x0e as "buffer_load_dwordx4", Gfx11..=Gfx12 => 0x17,
    }
    BufferLoadD16U8 "buffer_load_d16_u8" Buffer does LoadLow(U8) {
        Gfx9..=Gfx10 => 0x20 as "buffer_load_ubyte_d16", Gfx11..=Gfx12 => 0x1e,
    }
    BufferLoadD16HiU8 "buffer_load_d16_hi_u8" Buffer does LoadHigh(U8) {
        Gfx9..=Gfx10 => 0x21 as "buffer_load_ubyte_d16_hi", Gfx11..=Gfx12 => 0x21,
    }
    BufferLoadD16I8 "buffer_load_d16_i8" Buffer does LoadLow(I8) {
        Gfx9..=Gfx10 => 0x22 as "buffer_load_sbyte_d16", Gfx11..=Gfx12 => 0x1f,
    }
    BufferLoadD16HiI8 "buffer_load_d16_hi_i8" Buffer does LoadHigh(I8) {
        Gfx9..=Gfx10 => 0x23 as "buffer_load_sbyte_d16_hi", Gfx11..=Gfx12 => 0x22,
    }
    BufferLoadD16B16 "buffer_load_d16_b16" Buffer does LoadLow(U16) {
        Gfx9..=Gfx10 => 0x24 as "buffer_load_short_d16", Gfx11..=Gfx12 => 0x20,
    }
    BufferLoadD16HiB16 "buffer_load_d16_hi_b16" Buffer does LoadHigh(U16) {
        Gfx9..=Gfx10 => 0x25 as "buffer_load_short_d16_hi", Gfx11..=Gfx12 => 0x23,
    }
    BufferStoreB8 "buffer_store_b8" Buffer does Store(U8) {
        Gfx6..=Gfx10 => 0x18 as "buffer_store_byte", Gfx11..=Gfx12 => 0x18,
    }
    BufferStoreB16 "buffer_store_b16" Buffer does Store(U16) {
        Gfx6..=Gfx10 => 0x1a as "buffer_store_short", Gfx11..=Gfx12 => 0x19,
    }
    BufferStoreB32 "buffer_store_b32" Buffer does Store(B32) {
        Gfx6..=Gfx10 => 0x1c as "buffer_store_dword", Gfx11..=Gfx12 => 0x1a,
    }
    BufferStoreB64 "buffer_store_b64" Buffer does Store(B64) {
        Gfx6..=Gfx10 => 0x1d as "buffer_store_dwordx2", Gfx11..=Gfx12 => 0x1b,
    }
    BufferStoreB96 "buffer_store_b96" Buffer does Store(B96) {
        Gfx7 => 0x1f as "buffer_store_dwordx3", Gfx8..=Gfx9 => 0x1e as "buffer_store_dwordx3",
        Gfx10 => 0x1f as "buffer_store_dwordx3", Gfx11..=Gfx12 => 0x1c,
    }
    BufferStoreB128 "buffer_store_b128" Buffer does Store(B128) {
        Gfx6..=Gfx7 => 0x1e as "buffer_store_dwordx4", Gfx8..=Gfx9 => 0x1f as "buffer_store_dwordx4",
        Gfx10 => 0x1e as "buffer_store_dwordx4", Gfx11..=Gfx12 => 0x1d,
    }
    BufferStoreD16HiB8 "buffer_store_d16_hi_b8" Buffer does StoreHigh(U8) {
        Gfx9..=Gfx10 => 0x19 as "buffer_store_byte_d16_hi", Gfx11..=Gfx12 => 0x24,
    }
    BufferStoreD16HiB16 "buffer_store_d16_hi_b16" Buffer does StoreHigh(U16) {
        Gfx9..=Gfx10 => 0x1b as "buffer_store_short_d16_hi", Gfx11..=Gfx12 => 0x25,
    }
    BufferAtomicSwapB32 "buffer_atomic_swap_b32" Buffer does Atomic(Swap, B32) {
        Gfx6..=Gfx7 => 0x30 as "buffer_atomic_swap", Gfx8..=Gfx9 => 0x40 as "buffer_atomic_swap",
        Gfx10 => 0x30 as "buffer_atomic_swap", Gfx11..=Gfx12 => 0x33,
    }
    BufferAtomicSwapB64 "buffer_atomic_swap_b64" Buffer does Atomic(Swap, B64) {
        Gfx6..=Gfx7 => 0x50 as "buffer_atomic_swap_x2", Gfx8..=Gfx9 => 0x60 as "buffer_atomic_swap_x2",
        Gfx10 => 0x50 as "buffer_atomic_swap_x2", Gfx11..=Gfx12 => 0x41,
    }
    BufferAtomicCmpswapB32 "buffer_atomic_cmpswap_b32" Buffer does Atomic(CmpSwap, B32) {
        Gfx6..=Gfx7 => 0x31 as "buffer_atomic_cmpswap", Gfx8..=Gfx9 => 0x41 as "buffer_atomic_cmpswap",
        Gfx10 => 0x31 as "buffer_atomic_cmpswap", Gfx11..=Gfx12 => 0x34,
    }
    BufferAtomicCmpswapB64 "buffer_atomic_cmpswap_b64" Buffer does Atomic(CmpSwap, B64) {
        Gfx6..=Gfx7 => 0x51 as "buffer_atomic_cmpswap_x2", Gfx8..=Gfx9 => 0x61 as "buffer_atomic_cmpswap_x2",
        Gfx10 => 0x51 as "buffer_atomic_cmpswap_x2", Gfx11..=Gfx12 => 0x42,
    }
    BufferAtomicAddU32 "buffer_atomic_add_u32" Buffer does Atomic(Add, B32) {
        Gfx6..=Gfx7 => 0x32 as "buffer_atomic_add", Gfx8..=Gfx9 => 0x42 as "buffer_atomic_add",
        Gfx10 => 0x32 as "buffer_atomic_add", Gfx11..=Gfx12 => 0x35,
    }
    BufferAtomicAddU64 "buffer_atomic_add_u64" Buffer does Atomic(Add, B64) {
        Gfx6..=Gfx7 => 0x52 as "buffer_atomic_add_x2", Gfx8..=Gfx9 => 0x62 as "buffer_atomic_add_x2",
        Gfx10 => 0x52 as "buffer_atomic_add_x2", Gfx11..=Gfx12 => 0x43,
    }
    BufferAtomicSubU32 "buffer_atomic_sub_u32" Buffer does Atomic(Sub, B32) {
        Gfx6..=Gfx7 => 0x33 as "buffer_atomic_sub", Gfx8..=Gfx9 => 0x43 as "buffer_atomic_sub",
        Gfx10 => 0x33 as "buffer_atomic_sub", Gfx11..=Gfx12 => 0x36,
    }
    BufferAtomicSubU64 "buffer_atomic_sub_u64" Buffer does Atomic(Sub, B64) {
        Gfx6..=Gfx7 => 0x53 as "buffer_atomic_sub_x2", Gfx8..=Gfx9 => 0x63 as "buffer_atomic_sub_x2",
        Gfx10 => 0x53 as "buffer_atomic_sub_x2", Gfx11..=Gfx12 => 0x44,
    }
    BufferAtomicMinI32 "buffer_atomic_min_i32" Buffer does Atomic(SMin, B32) {
        Gfx6..=Gfx7 => 0x35 as "buffer_atomic_smin", Gfx8..=Gfx9 => 0x44 as "buffer_atomic_smin",
        Gfx10 => 0x35 as "buffer_atomic_smin", Gfx11..=Gfx12 => 0x38,
    }
    BufferAtomicMinI64 "buffer_atomic_min_i64" Buffer does Atomic(SMin, B64) {
        Gfx6..=Gfx7 => 0x55 as "buffer_atomic_smin_x2", Gfx8..=Gfx9 => 0x64 as "buffer_atomic_smin_x2",
        Gfx10 => 0x55 as "buffer_atomic_smin_x2", Gfx11..=Gfx12 => 0x45,
    }
    BufferAtomicMinU32 "buffer_atomic_min_u32" Buffer does Atomic(UMin, B32) {
        Gfx6..=Gfx7 => 0x36 as "buffer_atomic_umin", Gfx8..=Gfx9 => 0x45 as "buffer_atomic_umin",
        Gfx10 => 0x36 as "buffer_atomic_umin", Gfx11..=Gfx12 => 0x39,
    }
    BufferAtomicMinU64 "buffer_atomic_min_u64" Buffer does Atomic(UMin, B64) {
        Gfx6..=Gfx7 => 0x56 as "buffer_atomic_umin_x2", Gfx8..=Gfx9 => 0x65 as "buffer_atomic_umin_x2",
        Gfx10 => 0x56 as "buffer_atomic_umin_x2", Gfx11..=Gfx12 => 0x46,
    }
    BufferAtomicMaxI32 "buffer_atomic_max_i32" Buffer does Atomic(SMax, B32) {
        Gfx6..=Gfx7 => 0x37 as "buffer_atomic_smax", Gfx8..=Gfx9 => 0x46 as "buffer_atomic_smax",
        Gfx10 => 0x37 as "buffer_atomic_smax", Gfx11..=Gfx12 => 0x3a,
    }
    BufferAtomicMaxI64 "buffer_atomic_max_i64" Buffer does Atomic(SMax, B64) {
        Gfx6..=Gfx7 => 0x57 as "buffer_atomic_smax_x2", Gfx8..=Gfx9 => 0x66 as "buffer_atomic_smax_x2",
        Gfx10 => 0x57 as "buffer_atomic_smax_x2", Gfx11..=Gfx12 => 0x47,
    }
    BufferAtomicMaxU32 "buffer_atomic_max_u32" Buffer does Atomic(UMax, B32) {
        Gfx6..=Gfx7 => 0x38 as "buffer_atomic_umax", Gfx8..=Gfx9 => 0x47 as "buffer_atomic_umax",
        Gfx10 => 0x38 as "buffer_atomic_umax", Gfx11..=Gfx12 => 0x3b,
    }
    BufferAtomicMaxU64 "buffer_atomic_max_u64" Buffer does Atomic(UMax, B64) {
        Gfx6..=Gfx7 => 0x58 as "buffer_atomic_umax_x2", Gfx8..=Gfx9 => 0x67 as "buffer_atomic_umax_x2",
        Gfx10 => 0x58 as "buffer_atomic_umax_x2", Gfx11..=Gfx12 => 0x48,
    }
    BufferAtomicAndB32 "buffer_atomic_and_b32" Buffer does Atomic(And, B32) {
        Gfx6..=Gfx7 => 0x39 as "buffer_atomic_and", Gfx8..=Gfx9 => 0x48 as "buffer_atomic_and",
        Gfx10 => 0x39 as "buffer_atomic_and", Gfx11..=Gfx12 => 0x3c,
    }
    BufferAtomicAndB64 "buffer_atomic_and_b64" Buffer does Atomic(And, B64) {
        Gfx6..=Gfx7 => 0x59 as "buffer_atomic_and_x2", Gfx8..=Gfx9 => 0x68 as "buffer_atomic_and_x2",
        Gfx10 => 0x59 as "buffer_atomic_and_x2", Gfx11..=Gfx12 => 0x49,
    }
    BufferAtomicOrB32 "buffer_atomic_or_b32" Buffer does Atomic(Or, B32) {
        Gfx6..=Gfx7 => 0x3a as "buffer_atomic_or", Gfx8..=Gfx9 => 0x49 as "buffer_atomic_or",
        Gfx10 => 0x3a as "buffer_atomic_or", Gfx11..=Gfx12 => 0x3d,
    }
    BufferAtomicOrB64 "buffer_atomic_or_b64" Buffer does Atomic(Or, B64) {
        Gfx6..=Gfx7 => 0x5a as "buffer_atomic_or_x2", Gfx8..=Gfx9 => 0x69 as "buffer_atomic_or_x2",
        Gfx10 => 0x5a as "buffer_atomic_or_x2", Gfx11..=Gfx12 => 0x4a,
    }
    BufferAtomicXorB32 "buffer_atomic_xor_b32" Buffer does Atomic(Xor, B32) {
        Gfx6..=Gfx7 => 0x3b as "buffer_atomic_xor", Gfx8..=Gfx9 => 0x4a as "buffer_atomic_xor",
        Gfx10 => 0x3b as "buffer_atomic_xor", Gfx11..=Gfx12 => 0x3e,
    }
    BufferAtomicXorB64 "buffer_atomic_xor_b64" Buffer does Atomic(Xor, B64) {
        Gfx6..=Gfx7 => 0x5b as "buffer_atomic_xor_x2", Gfx8..=Gfx9 => 0x6a as "buffer_atomic_xor_x2",
        Gfx10 => 0x5b as "buffer_atomic_xor_x2", Gfx11..=Gfx12 => 0x4b,
    }
    BufferAtomicIncU32 "buffer_atomic_inc_u32" Buffer does Atomic(Inc, B32) {
        Gfx6..=Gfx7 => 0x3c as "buffer_atomic_inc", Gfx8..=Gfx9 => 0x4b as "buffer_atomic_inc",
        Gfx10 => 0x3c as "buffer_atomic_inc", Gfx11..=Gfx12 => 0x3f,
    }
    BufferAtomicIncU64 "buffer_atomic_inc_u64" Buffer does Atomic(Inc, B64) {
        Gfx6..=Gfx7 => 0x5c as "buffer_atomic_inc_x2", Gfx8..=Gfx9 => 0x6b as "buffer_atomic_inc_x2",
        Gfx10 => 0x5c as "buffer_atomic_inc_x2", Gfx11..=Gfx12 => 0x4c,
    }
    BufferAtomicDecU32 "buffer_atomic_dec_u32" Buffer does Atomic(Dec, B32) {
        Gfx6..=Gfx7 => 0x3d as "buffer_atomic_dec", Gfx8..=Gfx9 => 0x4c as "buffer_atomic_dec",
        Gfx10 => 0x3d as "buffer_atomic_dec", Gfx11..=Gfx12 => 0x40,
    }
    BufferAtomicDecU64 "buffer_atomic_dec_u64" Buffer does Atomic(Dec, B64) {
        Gfx6..=Gfx7 => 0x5d as "buffer_atomic_dec_x2", Gfx8..=Gfx9 => 0x6c as "buffer_atomic_dec_x2",
        Gfx10 => 0x5d as "buffer_atomic_dec_x2", Gfx11..=Gfx12 => 0x4d,
    }
    BufferAtomicAddF32 "buffer_atomic_add_f32" Buffer does Atomic(FAdd, B32) {
        Gfx9 => 0x4d if AtomicAddF32, Gfx11..=Gfx12 => 0x56,
    }
    BufferAtomicMinF32 "buffer_atomic_min_f32" Buffer does Atomic(FMin, B32) {
        Gfx6..=Gfx7 => 0x3f as "buffer_atomic_fmin", Gfx10 => 0x3f as "buffer_atomic_fmin", Gfx11 => 0x51,
        Gfx12 => 0x51 as "buffer_atomic_min_num_f32",
    }
    BufferAtomicMaxF32 "buffer_atomic_max_f32" Buffer does Atomic(FMax, B32) {
        Gfx6..=Gfx7 => 0x40 as "buffer_atomic_fmax", Gfx10 => 0x40 as "buffer_atomic_fmax", Gfx11 => 0x52,
        Gfx12 => 0x52 as "buffer_atomic_max_num_f32",
    }
    BufferAtomicAddF64 "buffer_atomic_add_f64" Buffer does Atomic(FAdd, B64) { Gfx9 => 0x4f if Cdna2Insts }
    BufferAtomicMinF64 "buffer_atomic_min_f64" Buffer does Atomic(FMin, B64) {
        Gfx6..=Gfx7 => 0x5f as "buffer_atomic_fmin_x2", Gfx9 => 0x50 if Cdna2Insts,
        Gfx10 => 0x5f as "buffer_atomic_fmin_x2",
    }
    BufferAtomicMaxF64 "buffer_atomic_max_f64" Buffer does Atomic(FMax, B64) {
        Gfx6..=Gfx7 => 0x60 as "buffer_atomic_fmax_x2", Gfx9 => 0x51 if Cdna2Insts,
        Gfx10 => 0x60 as "buffer_atomic_fmax_x2",
    }
    BufferAtomicPkAddF16 "buffer_atomic_pk_add_f16" Buffer does Atomic(PkAddF16, B32) {
        Gfx9 => 0x4e if AtomicAddF32, Gfx12 => 0x59,
    }
    BufferAtomicPkAddBf16 "buffer_atomic_pk_add_bf16" Buffer does Atomic(PkAddBf16, B32) {
        Gfx9 => 0x52 if Cdna4Insts, Gfx12 => 0x5a,
    }
    BufferAtomicSubClampU32 "buffer_atomic_sub_clamp_u32" Buffer does Atomic(SubClamp, B32) {
        Gfx10 => 0x34 as "buffer_atomic_csub" if Rdna2Insts, Gfx11 => 0x37 as "buffer_atomic_csub_u32", Gfx12 => 0x37,
    }
    BufferAtomicCondSubU32 "buffer_atomic_cond_sub_u32" Buffer does Atomic(CondSub, B32) { Gfx12 => 0x50 }
}
