//! Scratch memory instructions.

instructions! {
    ScratchLoadU8 "scratch_load_u8" Scratch does Load(U8) {
        Gfx9 => 0x10 as "scratch_load_ubyte", Gfx10 => 0x08 as "scratch_load_ubyte", Gfx11..=Gfx12 => 0x10,
    }
    ScratchLoadI8 "scratch_load_i8" Scratch does Load(I8) {
        Gfx9 => 0x11 as "scratch_load_sbyte", Gfx10 => 0x09 as "scratch_load_sbyte", Gfx11..=Gfx12 => 0x11,
    }
    ScratchLoadU16 "scratch_load_u16" Scratch does Load(U16) {
        Gfx9 => 0x12 as "scratch_load_ushort", Gfx10 => 0x0a as "scratch_load_ushort", Gfx11..=Gfx12 => 0x12,
    }
    ScratchLoadI16 "scratch_load_i16" Scratch does Load(I16) {
        Gfx9 => 0x13 as "scratch_load_sshort", Gfx10 => 0x0b as "scratch_load_sshort", Gfx11..=Gfx12 => 0x13,
    }
    ScratchLoadB32 "scratch_load_b32" Scratch does Load(B32) {
        Gfx9 => 0x14 as "scratch_load_dword", Gfx10 => 0x0c as "scratch_load_dword", Gfx11..=Gfx12 => 0x14,
    }
    ScratchLoadB64 "scratch_load_b64" Scratch does Load(B64) {
        Gfx9 => 0x15 as "scratch_load_dwordx2", Gfx10 => 0x0d as "scratch_load_dwordx2", Gfx11..=Gfx12 => 0x15,
    }
    ScratchLoadB96 "scratch_load_b96" Scratch does Load(B96) {
        Gfx9 => 0x16 as "scratch_load_dwordx3", Gfx10 => 0x0f as "scratch_load_dwordx3", Gfx11..=Gfx12 => 0x16,
    }
    ScratchLoadB128 "scratch_load_b128" Scratch does Load(B128) {
        Gfx9 => 0x17 as "scratch_load_dwordx4", Gfx10 => 0x0e as "scratch_load_dwordx4", Gfx11..=Gfx12 => 0x17,
    }
    ScratchLoadD16U8 "scratch_load_d16_u8" Scratch does LoadLow(U8) {
        Gfx9..=Gfx10 => 0x20 as "scratch_load_ubyte_d16", Gfx11..=Gfx12 => 0x1e,
    }
    ScratchLoadD16HiU8 "scratch_load_d16_hi_u8" Scratch does LoadHigh(U8) {
        Gfx9..=Gfx10 => 0x21 as "scratch_load_ubyte_d16_hi", Gfx11..=Gfx12 => 0x21,
    }
    ScratchLoadD16I8 "scratch_load_d16_i8" Scratch does LoadLow(I8) {
        Gfx9..=Gfx10 => 0x22 as "scratch_load_sbyte_d16", Gfx11..=Gfx12 => 0x1f,
    }
    ScratchLoadD16HiI8 "scratch_load_d16_hi_i8" Scratch does LoadHigh(I8) {
        Gfx9..=Gfx10 => 0x23 as "scratch_load_sbyte_d16_hi", Gfx11..=Gfx12 => 0x22,
    }
    ScratchLoadD16B16 "scratch_load_d16_b16" Scratch does LoadLow(U16) {
        Gfx9..=Gfx10 => 0x24 as "scratch_load_short_d16", Gfx11..=Gfx12 => 0x20,
    }
    ScratchLoadD16HiB16 "scratch_load_d16_hi_b16" Scratch does LoadHigh(U16) {
        Gfx9..=Gfx10 => 0x25 as "scratch_load_short_d16_hi", Gfx11..=Gfx12 => 0x23,
    }
    ScratchStoreB8 "scratch_store_b8" Scratch does Store(U8) {
        Gfx9..=Gfx10 => 0x18 as "scratch_store_byte", Gfx11..=Gfx12 => 0x18,
    }
    ScratchStoreB16 "scratch_store_b16" Scratch does Store(U16) {
        Gfx9..=Gfx10 => 0x1a as "scratch_store_short", Gfx11..=Gfx12 => 0x19,
    }
    ScratchStoreB32 "scratch_store_b32" Scratch does Store(B32) {
        Gfx9..=Gfx10 => 0x1c as "scratch_store_dword", Gfx11..=Gfx12 => 0x1a,
    }
    ScratchStoreB64 "scratch_store_b64" Scratch does Store(B64) {
        Gfx9..=Gfx10 => 0x1d as "scratch_store_dwordx2", Gfx11..=Gfx12 => 0x1b,
    }
    ScratchStoreB96 "scratch_store_b96" Scratch does Store(B96) {
        Gfx9 => 0x1e as "scratch_store_dwordx3", Gfx10 => 0x1f as "scratch_store_dwordx3", Gfx11..=Gfx12 => 0x1c,
    }
    ScratchStoreB128 "scratch_store_b128" Scratch does Store(B128) {
        Gfx9 => 0x1f as "scratch_store_dwordx4", Gfx10 => 0x1e as "scratch_store_dwordx4", Gfx11..=Gfx12 => 0x1d,
    }
    ScratchStoreD16HiB8 "scratch_store_d16_hi_b8" Scratch does StoreHigh(U8) {
        Gfx9..=Gfx10 => 0x19 as "scratch_store_byte_d16_hi", Gfx11..=Gfx12 => 0x24,
    }
    ScratchStoreD16HiB16 "scratch_store_d16_hi_b16" Scratch does StoreHigh(U16) {
        Gfx9..=Gfx10 => 0x1b as "scratch_store_short_d16_hi", Gfx11..=Gfx12 => 0x25,
    }
}
