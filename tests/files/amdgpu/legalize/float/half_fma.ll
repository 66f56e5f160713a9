; In floats, a half's fused multiply-add would round twice, so it is done in doubles.
; target: gfx700
define half @f(half %x, half %y, half %z) {
  %r = call half @llvm.fma.f16(half %x, half %y, half %z)
  ret half %r
}
; expect:
; f:
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   v_cvt_f32_f16_e32 v0, v0
;   v_cvt_f32_f16_e32 v1, v1
;   v_cvt_f32_f16_e32 v2, v2
;   v_mov_b32_e32 v3, 0
;   v_cvt_f64_f32_e32 v[4:5], v0
;   v_cvt_f64_f32_e32 v[0:1], v1
;   v_cvt_f64_f32_e32 v[6:7], v2
;   v_fma_f64 v[6:7], v[4:5], v[0:1], v[6:7]
;   v_min_u32_e32 v0, 1, v6
;   v_or_b32_e32 v4, v7, v0
;   v_cvt_f32_f64_e32 v0, v[3:4]
;   v_cvt_f16_f32_e32 v0, v0
;   s_setpc_b64 s[30:31]
