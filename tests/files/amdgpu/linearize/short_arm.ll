; A short arm of arithmetic, or of stores to LDS, runs with no lanes, since a branch around it would cost as much.
; target: gfx1030
define float @f(i32 %a, float %x) {
entry:
  %is = icmp eq i32 %a, 0
  br i1 %is, label %then, label %else
then:
  call void @llvm.amdgcn.s.sleep(i32 1)
  br label %done
else:
  %square = fmul float %x, %x
  br label %done
done:
  %r = phi float [ %x, %then ], [ %square, %else ]
  ret float %r
}
; expect:
; f:
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   v_cmp_eq_u32_e32 vcc_lo, 0, v0
;   s_andn2_b32 s4, exec_lo, vcc_lo
;   s_and_saveexec_b32 s5, vcc_lo
;   s_cbranch_execz .Lwj.f0.1
;   s_sleep 1
; .Lwj.f0.1:
;   s_mov_b32 exec_lo, s4
;   v_mul_f32_e32 v1, v1, v1
;   s_mov_b32 exec_lo, s5
;   v_mov_b32_e32 v0, v1
;   s_setpc_b64 s[30:31]
