; A factor that is one more than a power of two needs no multiplier.
; target: gfx900
define i32 @f(i32 %a) {
  %r = mul i32 %a, 9
  ret i32 %r
}
; expect:
; f:
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   v_lshl_add_u32 v0, v0, 3, v0
;   s_setpc_b64 s[30:31]
