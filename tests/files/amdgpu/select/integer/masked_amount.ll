; A shift masks its amount by itself.
; target: gfx900
define i32 @dword(i32 %a, i32 %b) {
  %n = and i32 %b, 31
  %r = lshr i32 %a, %n
  ret i32 %r
}
define i64 @wide(i64 %a, i64 %b) {
  %n = and i64 %b, 63
  %r = shl i64 %a, %n
  ret i64 %r
}
define i64 @wide_by_fewer(i64 %a, i64 %b) {
  %n = and i64 %b, 31
  %r = shl i64 %a, %n
  ret i64 %r
}
; expect:
; dword:
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   v_lshrrev_b32_e32 v0, v1, v0
;   s_setpc_b64 s[30:31]
; wide:
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   v_lshlrev_b64 v[0:1], v2, v[0:1]
;   s_setpc_b64 s[30:31]
; wide_by_fewer:
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   v_and_b32_e32 v2, 31, v2
;   v_lshlrev_b64 v[0:1], v2, v[0:1]
;   s_setpc_b64 s[30:31]
