//! Scalar loads.

instructions! {
    SLoadU8 "s_load_u8" Smem does Load(U8) { Gfx12 => 0x09 }
    SLoadI8 "s_load_i8" Smem does Load(I8) { Gfx12 => 0x08 }
    SLoadU16 "s_load_u16" Smem does Load(U16) { Gfx12 => 0x0b }
    SLoadI16 "s_load_i16" Smem does Load(I16) { Gfx12 => 0x0a }
    SLoadB32 "s_load_b32" Smem does Load(B32) { Gfx6..=Gfx10 => 0x00 as "s_load_dword", Gfx11..=Gfx12 => 0x00 }
    SLoadB64 "s_load_b64" Smem does Load(B64) { Gfx6..=Gfx10 => 0x01 as "s_load_dwordx2", Gfx11..=Gfx12 => 0x01 }
    SLoadB96 "s_load_b96" Smem does Load(B96) { Gfx12 => 0x05 }
    SLoadB128 "s_load_b128" Smem does Load(B128) { Gfx6..=Gfx10 => 0x02 as "s_load_dwordx4", Gfx11..=Gfx12 => 0x02 }
    SLoadB256 "s_load_b256" Smem does Load(B256) { Gfx6..=Gfx10 => 0x03 as "s_load_dwordx8", Gfx11..=Gfx12 => 0x03 }
    SLoadB512 "s_load_b512" Smem does Load(B512) { Gfx6..=Gfx10 => 0x04 as "s_load_dwordx16", Gfx11..=Gfx12 => 0x04 }
    SBufferLoadU8 "s_buffer_load_u8" Smem does Load(U8), [Descriptor] { Gfx12 => 0x19 }
    SBufferLoadI8 "s_buffer_load_i8" Smem does Load(I8), [Descriptor] { Gfx12 => 0x18 }
    SBufferLoadU16 "s_buffer_load_u16" Smem does Load(U16), [Descriptor] { Gfx12 => 0x1b }
    SBufferLoadI16 "s_buffer_load_i16" Smem does Load(I16), [Descriptor] { Gfx12 => 0x1a }
    SBufferLoadB32 "s_buffer_load_b32" Smem does Load(B32), [Descriptor] {
        Gfx6..=Gfx10 => 0x08 as "s_buffer_load_dword", Gfx11 => 0x08, Gfx12 => 0x10,
    }
    SBufferLoadB64 "s_buffer_load_b64" Smem does Load(B64), [Descriptor] {
        Gfx6..=Gfx10 => 0x09 as "s_buffer_load_dwordx2", Gfx11 => 0x09, Gfx12 => 0x11,
    }
    SBufferLoadB96 "s_buffer_load_b96" Smem does Load(B96), [Descriptor] { Gfx12 => 0x15 }
    SBufferLoadB128 "s_buffer_load_b128" Smem does Load(B128), [Descriptor] {
        Gfx6..=Gfx10 => 0x0a as "s_buffer_load_dwordx4", Gfx11 => 0x0a, Gfx12 => 0x12,
    }
    SBufferLoadB256 "s_buffer_load_b256" Smem does Load(B256), [Descriptor] {
        Gfx6..=Gfx10 => 0x0b as "s_buffer_load_dwordx8", Gfx11 => 0x0b, Gfx12 => 0x13,
    }
    SBufferLoadB512 "s_buffer_load_b512" Smem does Load(B512), [Descriptor] {
        Gfx6..=Gfx10 => 0x0c as "s_buffer_load_dwordx16", Gfx11 => 0x0c, Gfx12 => 0x14,
    }
}
