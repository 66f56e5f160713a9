; At system scope, L2 is written back and invalidated too.
; target: gfx90a, gfx942, gfx1201
define amdgpu_kernel void @k(ptr addrspace(1) %p) {
  %old = atomicrmw add ptr addrspace(1) %p, i32 0 seq_cst
  ret void
}
; expect gfx90a:
; k:
;   s_load_dwordx2 s[2:3], s[0:1], 0x0
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   v_mov_b32_e32 v0, 0
;   buffer_wbl2
;   s_waitcnt vmcnt(0)
;   global_atomic_add v0, v0, s[2:3]
;   s_waitcnt vmcnt(0)
;   buffer_invl2
;   buffer_wbinvl1_vol
;   s_endpgm
; expect gfx942:
; k:
;   s_load_dwordx2 s[2:3], s[0:1], 0x0
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   v_mov_b32_e32 v0, 0
;   buffer_wbl2 sc0 sc1
;   s_waitcnt vmcnt(0)
;   global_atomic_add v0, v0, s[2:3] sc1
;   s_waitcnt vmcnt(0)
;   buffer_inv sc0 sc1
;   s_endpgm
; expect gfx1201:
; k:
;   s_load_b64 s[0:1], s[0:1], 0x0
;   v_mov_b32_e32 v0, 0
;   global_wb scope:SCOPE_SYS
;   s_wait_storecnt 0x0
;   s_wait_kmcnt 0x0
;   global_atomic_add_u32 v0, v0, s[0:1] scope:SCOPE_SYS
;   s_wait_storecnt 0x0
;   global_inv scope:SCOPE_SYS
;   s_endpgm
