; Preloaded arguments follow the scratch descriptor, and the rest are loaded.
; target: gfx90a
define amdgpu_kernel void @f(ptr addrspace(1) %out, [7 x i32] %unused, i32 %early, i32 %late) {
  %slot = alloca i32, addrspace(5)
  store volatile i32 %early, ptr addrspace(5) %slot
  store i32 %late, ptr addrspace(1) %out
  ret void
}
; expect:
; f:
;   s_load_dwordx2 s[6:7], s[4:5], 0x0
;   s_load_dwordx2 s[8:9], s[4:5], 0x8
;   s_load_dwordx2 s[10:11], s[4:5], 0x10
;   s_load_dwordx2 s[12:13], s[4:5], 0x18
;   s_load_dwordx2 s[14:15], s[4:5], 0x20
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   s_add_u32 s0, s0, s17
;   s_addc_u32 s1, s1, 0
;   s_load_dword s8, s[4:5], 0x28
;   v_mov_b32_e32 v0, s15
;   buffer_store_dword v0, off, s[0:3], 0
;   s_waitcnt vmcnt(0)
;   v_mov_b32_e32 v0, 0
;   s_waitcnt lgkmcnt(0)
;   v_mov_b32_e32 v1, s8
;   global_store_dword v0, v1, s[6:7]
;   s_endpgm
