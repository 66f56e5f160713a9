; A shift and a mask are one extraction, unless a copy of the sign could be among the bits.
; target: gfx900
define i32 @nibble(i32 %word, i32 %index) {
  %place = and i32 %index, 28
  %shifted = ashr i32 %word, %place
  %field = and i32 %shifted, 15
  ret i32 %field
}
define i32 @past_the_top(i32 %word, i32 %index) {
  %place = and i32 %index, 29
  %shifted = ashr i32 %word, %place
  %field = and i32 %shifted, 15
  ret i32 %field
}
; expect:
; nibble:
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   v_and_b32_e32 v1, 28, v1
;   v_bfe_u32 v0, v0, v1, 4
;   s_setpc_b64 s[30:31]
; past_the_top:
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   v_and_b32_e32 v1, 29, v1
;   v_ashrrev_i32_e32 v0, v1, v0
;   v_and_b32_e32 v0, 15, v0
;   s_setpc_b64 s[30:31]
