; In a loop, constants that have a half in common each keep their own.
; target: gfx1100
define double @f(double %a) {
entry:
  br label %loop
loop:
  %x = phi double [ %a, %entry ], [ %r, %loop ]
  %t = fmul double %x, 0x3F747AE147AE147B
  %r = fadd double %t, 0x3F847AE147AE147B
  %more = fcmp ogt double %r, 1.0
  br i1 %more, label %loop, label %done
done:
  ret double %r
}
; expect:
; f:
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   s_mov_b32 s0, 0x47ae147b
;   s_mov_b32 s1, 0x3f747ae1
;   s_mov_b32 s2, 0x47ae147b
;   s_mov_b32 s3, 0x3f847ae1
;   s_mov_b32 s4, exec_lo
; .Lwj.f0.1:
;   v_mul_f64 v[0:1], v[0:1], s[0:1]
;   s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
;   v_add_f64 v[0:1], v[0:1], s[2:3]
;   v_cmp_lt_f64_e32 vcc_lo, 1.0, v[0:1]
;   s_and_b32 exec_lo, exec_lo, vcc_lo
;   s_cbranch_execnz .Lwj.f0.1
;   s_mov_b32 exec_lo, s4
;   s_setpc_b64 s[30:31]
