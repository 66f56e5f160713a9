; A product or a sum widens a half on the way, from either end of its dword.
; target: gfx906
define float @product(i32 %pair, float %y) {
  %top = lshr i32 %pair, 16
  %bits = trunc i32 %top to i16
  %half = bitcast i16 %bits to half
  %x = fpext half %half to float
  %r = fmul float %x, %y
  ret float %r
}
define float @difference(float %x, half %half) {
  %y = fpext half %half to float
  %r = fsub float %x, %y
  ret float %r
}
; expect:
; product:
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   v_fma_mix_f32 v0, v0, v1, neg(0) op_sel:[1,0,0] op_sel_hi:[1,0,0]
;   s_setpc_b64 s[30:31]
; difference:
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   v_fma_mix_f32 v0, v0, 1.0, -v1 op_sel_hi:[0,0,1]
;   s_setpc_b64 s[30:31]
