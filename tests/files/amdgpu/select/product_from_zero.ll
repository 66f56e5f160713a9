; A sum that starts at zero needs no registers cleared. Its result then shares none with the factors.
; target: gfx942
define <4 x float> @f(float %a, float %b) {
  %sum = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x4f32(float %a, float %b, <4 x float> zeroinitializer, i32 0, i32 0, i32 0)
  ret <4 x float> %sum
}
; expect:
; f:
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   s_nop 1
;   v_mfma_f32_16x16x4f32 v[2:5], v0, v1, 0
;   s_nop 7
;   s_nop 2
;   v_mov_b64_e32 v[0:1], v[2:3]
;   v_mov_b32_e32 v6, v2
;   v_mov_b32_e32 v2, v4
;   v_mov_b32_e32 v4, v3
;   v_mov_b32_e32 v3, v5
;   s_setpc_b64 s[30:31]
