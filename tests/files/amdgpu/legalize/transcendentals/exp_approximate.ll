; With `afn`, an exponential reaches the denormals by squaring. A half is done as a float.
; target: gfx1030
define float @float(float %x) {
  %r = call afn float @llvm.exp10.f32(float %x)
  ret float %r
}
define half @half(half %x) {
  %r = call half @llvm.exp.f16(half %x)
  ret half %r
}
; expect:
; float:
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   v_mul_f32_e32 v0, 0x3fd49a78, v0
;   v_exp_f32_e32 v0, v0
;   v_mul_f32_e32 v0, v0, v0
;   s_setpc_b64 s[30:31]
; half:
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   s_mov_b32 s4, 0x3fb8aa3b
;   v_fma_mix_f32 v0, v0, s4, neg(0) op_sel_hi:[1,0,0]
;   v_exp_f32_e32 v0, v0
;   v_cvt_f16_f32_e32 v0, v0
;   s_setpc_b64 s[30:31]
