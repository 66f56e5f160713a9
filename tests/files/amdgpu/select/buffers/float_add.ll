; gfx908 cannot return the result of a float add.
; target: gfx908, gfx90a
define amdgpu_kernel void @k(<4 x i32> %buffer) {
  %old = call float @llvm.amdgcn.raw.buffer.atomic.fadd.f32(float 1.0, <4 x i32> %buffer, i32 0, i32 0, i32 0)
  call void @llvm.amdgcn.raw.buffer.store.f32(float %old, <4 x i32> %buffer, i32 4, i32 0, i32 0)
  ret void
}
; expect gfx908:
; error: gfx908 has no instruction for this buffer access of `float`
;    at: %old = call float @llvm.amdgcn.raw.buffer.atomic.fadd.f32(float 1.0, <4 x i32> %buffer, i32 0, i32 0, i32 0)
; expect gfx90a:
; k:
;   s_load_dwordx2 s[2:3], s[0:1], 0x0
;   s_load_dwordx2 s[4:5], s[0:1], 0x8
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   v_mov_b32_e32 v0, 1.0
;   s_mov_b64 s[8:9], s[2:3]
;   s_mov_b64 s[10:11], s[4:5]
;   buffer_atomic_add_f32 v0, off, s[8:11], 0 glc
;   s_waitcnt vmcnt(0)
;   buffer_store_dword v0, off, s[8:11], 0 offset:4
;   s_endpgm
