; Where two values differ, the third has the casting vote.
; target: gfx900
define i32 @f(i32 %a, i32 %b, i32 %c) {
  %either = or i32 %a, %b
  %x = and i32 %either, %c
  %y = and i32 %a, %b
  %r = or i32 %x, %y
  ret i32 %r
}
; expect:
; f:
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   v_xor_b32_e32 v1, v0, v1
;   v_bfi_b32 v0, v1, v2, v0
;   s_setpc_b64 s[30:31]
