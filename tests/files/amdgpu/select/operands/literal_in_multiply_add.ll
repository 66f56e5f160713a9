; A multiply-add holds its constant even where the long encoding cannot.
; target: gfx942
define float @f(float %x, float %y) {
  %t = call float @llvm.fma.f32(float %x, float %y, float 1000.0)
  %r = call float @llvm.fma.f32(float 1001.0, float %t, float %x)
  ret float %r
}
; expect:
; f:
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   v_fmaak_f32 v1, v0, v1, 0x447a0000
;   v_fmamk_f32 v0, v1, 0x447a4000, v0
;   s_setpc_b64 s[30:31]
