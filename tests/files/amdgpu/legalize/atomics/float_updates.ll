; A pair of halves is updated a half at a time, as floats, and `fminimum` lets a NaN through.
; target: gfx1030
define void @pair(ptr addrspace(5) %p) {
  %old = atomicrmw fsub ptr addrspace(5) %p, <2 x half> splat (half 1.0) monotonic
  ret void
}
define void @minimum(ptr addrspace(5) %p, float %x) {
  %old = atomicrmw fminimum ptr addrspace(5) %p, float %x monotonic
  ret void
}
; expect:
; pair:
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   buffer_load_dword v1, v0, s[0:3], 0 offen
;   s_waitcnt vmcnt(0)
;   v_fma_mix_f32 v2, v1, 1.0, neg(1.0) op_sel_hi:[1,0,0]
;   v_fma_mix_f32 v1, v1, 1.0, neg(1.0) op_sel:[1,0,0] op_sel_hi:[1,0,0]
;   v_cvt_f16_f32_e32 v2, v2
;   v_cvt_f16_f32_e32 v1, v1
;   v_perm_b32 v1, v1, v2, 0x5040100
;   buffer_store_dword v1, v0, s[0:3], 0 offen
;   s_setpc_b64 s[30:31]
; minimum:
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   buffer_load_dword v2, v0, s[0:3], 0 offen
;   v_mul_f32_e32 v3, 1.0, v1
;   s_waitcnt vmcnt(0)
;   v_mul_f32_e32 v4, 1.0, v2
;   v_cmp_u_f32_e32 vcc_lo, v2, v1
;   v_min_f32_e32 v1, v4, v3
;   v_cndmask_b32_e64 v1, v1, 0x7fc00000, vcc_lo
;   buffer_store_dword v1, v0, s[0:3], 0 offen
;   s_setpc_b64 s[30:31]
