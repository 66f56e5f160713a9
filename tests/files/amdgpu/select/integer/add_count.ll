; A count of bits is added as it is made.
; target: gfx900
define i32 @f(i32 %a, i32 %b) {
  %count = call i32 @llvm.ctpop.i32(i32 %a)
  %r = add i32 %count, %b
  ret i32 %r
}
; expect:
; f:
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   v_bcnt_u32_b32 v0, v0, v1
;   s_setpc_b64 s[30:31]
