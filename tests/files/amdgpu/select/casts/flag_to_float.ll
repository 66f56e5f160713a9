; A boolean that becomes a float chooses between two constants.
; target: gfx942
define float @f(i32 %a, i32 %b) {
  %is = icmp eq i32 %a, %b
  %float = uitofp i1 %is to float
  ret float %float
}
; expect:
; f:
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   v_cmp_eq_u32_e32 vcc, v0, v1
;   s_nop 1
;   v_cndmask_b32_e64 v0, 0, 1.0, vcc
;   s_setpc_b64 s[30:31]
