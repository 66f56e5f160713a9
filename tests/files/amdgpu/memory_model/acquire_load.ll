; An acquiring load passes the caches that its scope does not share, is waited for, and invalidates them.
; target: gfx600, gfx90a, gfx942, gfx1030, gfx1100, gfx1201
define amdgpu_kernel void @k(ptr addrspace(1) %p) {
  %x = load atomic i32, ptr addrspace(1) %p syncscope("agent") acquire, align 4
  ret void
}
; expect gfx600:
; k:
;   s_load_dwordx2 s[0:1], s[0:1], 0x0
;   s_mov_b32 s2, -1
;   s_mov_b32 s3, 0x100f000
;   s_waitcnt lgkmcnt(0)
;   buffer_load_dword v0, off, s[0:3], 0 glc
;   s_waitcnt vmcnt(0)
;   buffer_wbinvl1
;   s_endpgm
; expect gfx90a:
; k:
;   s_load_dwordx2 s[2:3], s[0:1], 0x0
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   v_mov_b32_e32 v0, 0
;   global_load_dword v0, v0, s[2:3] glc
;   s_waitcnt vmcnt(0)
;   buffer_wbinvl1_vol
;   s_endpgm
; expect gfx942:
; k:
;   s_load_dwordx2 s[2:3], s[0:1], 0x0
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   v_mov_b32_e32 v0, 0
;   global_load_dword v0, v0, s[2:3] sc1
;   s_waitcnt vmcnt(0)
;   buffer_inv sc1
;   s_endpgm
; expect gfx1030:
; k:
;   s_load_dwordx2 s[0:1], s[0:1], 0x0
;   v_mov_b32_e32 v0, 0
;   s_waitcnt lgkmcnt(0)
;   global_load_dword v0, v0, s[0:1] glc dlc
;   s_waitcnt vmcnt(0)
;   buffer_gl1_inv
;   buffer_gl0_inv
;   s_endpgm
; expect gfx1100:
; k:
;   s_load_b64 s[0:1], s[0:1], 0x0
;   v_mov_b32_e32 v0, 0
;   s_waitcnt lgkmcnt(0)
;   global_load_b32 v0, v0, s[0:1] glc
;   s_waitcnt vmcnt(0)
;   buffer_gl1_inv
;   buffer_gl0_inv
;   s_endpgm
; expect gfx1201:
; k:
;   s_load_b64 s[0:1], s[0:1], 0x0
;   v_mov_b32_e32 v0, 0
;   s_wait_kmcnt 0x0
;   global_load_b32 v0, v0, s[0:1] scope:SCOPE_DEV
;   s_wait_loadcnt 0x0
;   global_inv scope:SCOPE_DEV
;   s_endpgm
