; The lower half of a sum is not added again for those who want only that.
; target: gfx900
define i32 @f(i32 %a, i32 %b, i32 %c) {
  %x = zext i32 %a to i64
  %y = zext i32 %b to i64
  %product = mul i64 %x, %y
  %z = zext i32 %c to i64
  %sum = add i64 %product, %z
  %low = trunc i64 %sum to i32
  %top = lshr i64 %sum, 32
  %high = trunc i64 %top to i32
  %r = xor i32 %low, %high
  ret i32 %r
}
; expect:
; f:
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   v_mov_b32_e32 v3, 0
;   v_mad_u64_u32 v[2:3], vcc, v0, v1, v[2:3]
;   v_xor_b32_e32 v0, v2, v3
;   s_setpc_b64 s[30:31]
