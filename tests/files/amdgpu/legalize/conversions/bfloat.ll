; A bfloat is the high half of a float, rounded to even, with NaNs kept quiet.
; target: gfx1030
define float @widen(bfloat %x) {
  %r = fpext bfloat %x to float
  ret float %r
}
define bfloat @narrow(float %x) {
  %r = fptrunc float %x to bfloat
  ret bfloat %r
}
; expect:
; widen:
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   v_lshlrev_b32_e32 v0, 16, v0
;   s_setpc_b64 s[30:31]
; narrow:
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   v_bfe_u32 v1, v0, 16, 1
;   v_cmp_u_f32_e32 vcc_lo, v0, v0
;   v_or_b32_e32 v2, 0x400000, v0
;   v_add3_u32 v0, v0, v1, 0x7fff
;   v_cndmask_b32_e32 v0, v0, v2, vcc_lo
;   v_lshrrev_b32_e32 v0, 16, v0
;   s_setpc_b64 s[30:31]
