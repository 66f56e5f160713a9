; SDWA or `op_sel` widens the upper half of a dword where it lies.
; target: gfx900, gfx1100
define float @f(i32 %word) {
  %halves = bitcast i32 %word to <2 x half>
  %high = extractelement <2 x half> %halves, i32 1
  %wide = fpext half %high to float
  ret float %wide
}
; expect gfx900:
; f:
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   v_cvt_f32_f16_sdwa v0, v0 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_1
;   s_setpc_b64 s[30:31]
; expect gfx1100:
; f:
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   v_cvt_f32_f16_e32 v0, v0.h
;   s_setpc_b64 s[30:31]
