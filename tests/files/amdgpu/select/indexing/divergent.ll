; With an index that differs between lanes, the selects stay.
; target: gfx1030
define i32 @f(<6 x i32> %array, i32 %i) {
  %r = extractelement <6 x i32> %array, i32 %i
  ret i32 %r
}
; expect:
; f:
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   v_min_u32_e32 v6, 5, v6
;   v_cmp_eq_u32_e32 vcc_lo, 1, v6
;   v_cmp_eq_u32_e64 s4, 2, v6
;   v_cmp_eq_u32_e64 s5, 3, v6
;   v_cmp_eq_u32_e64 s6, 4, v6
;   v_cmp_eq_u32_e64 s7, 5, v6
;   v_cndmask_b32_e32 v0, v0, v1, vcc_lo
;   v_cndmask_b32_e64 v0, v0, v2, s4
;   v_cndmask_b32_e64 v0, v0, v3, s5
;   v_cndmask_b32_e64 v0, v0, v4, s6
;   v_cndmask_b32_e64 v0, v0, v5, s7
;   s_setpc_b64 s[30:31]
