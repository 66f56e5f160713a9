; An invariant operand of a maximum is made quiet ahead of the loop.
; target: gfx900
define float @f(float %a, float %floor) {
entry:
  br label %loop
loop:
  %x = phi float [ %a, %entry ], [ %r, %loop ]
  %t = fmul float %x, 0.5
  %r = call float @llvm.maxnum.f32(float %t, float %floor)
  %more = fcmp ogt float %r, 1.0
  br i1 %more, label %loop, label %done
done:
  ret float %r
}
; expect:
; f:
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   v_mul_f32_e32 v1, 1.0, v1
;   s_mov_b64 s[4:5], exec
; .Lwj.f0.1:
;   v_mul_f32_e32 v0, 0.5, v0
;   v_max_f32_e32 v0, v0, v1
;   v_cmp_lt_f32_e32 vcc, 1.0, v0
;   s_and_b64 exec, exec, vcc
;   s_cbranch_execnz .Lwj.f0.1
;   s_mov_b64 exec, s[4:5]
;   s_setpc_b64 s[30:31]
