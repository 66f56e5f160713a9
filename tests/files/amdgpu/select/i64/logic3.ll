; Two bitwise operations are one for each half.
; target: gfx1100
define i64 @f(i64 %a, i64 %b, i64 %c) {
  %not = xor i64 %a, -1
  %t = and i64 %not, %b
  %u = xor i64 %t, %c
  %r = xor i64 %u, %a
  ret i64 %r
}
; expect:
; f:
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   v_bfi_b32 v2, v0, 0, v2
;   v_bfi_b32 v3, v1, 0, v3
;   s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
;   v_xor3_b32 v0, v2, v4, v0
;   v_xor3_b32 v1, v3, v5, v1
;   s_setpc_b64 s[30:31]
