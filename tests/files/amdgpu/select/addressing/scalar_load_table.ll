; An index into a short table is the offset of a scalar load.
; target: gfx900
define amdgpu_kernel void @k(ptr addrspace(4) %table, ptr addrspace(1) %out, i32 %i) {
  %index = and i32 %i, 3
  %entry = getelementptr i32, ptr addrspace(4) %table, i32 %index
  %value = load i32, ptr addrspace(4) %entry
  store i32 %value, ptr addrspace(1) %out
  ret void
}
; expect:
; k:
;   s_load_dwordx4 s[4:7], s[0:1], 0x0
;   s_load_dword s2, s[0:1], 0x10
;   v_mov_b32_e32 v0, 0
;   s_waitcnt lgkmcnt(0)
;   s_and_b32 s0, s2, 3
;   s_lshl_b32 s0, s0, 2
;   s_load_dword s1, s[4:5], s0 offset:0x0
;   s_waitcnt lgkmcnt(0)
;   v_mov_b32_e32 v1, s1
;   global_store_dword v0, v1, s[6:7]
;   s_endpgm
