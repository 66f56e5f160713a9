; What reads a parameter of the loop goes before what replaces it, so no copy is needed.
; target: gfx1100
define i32 @f(i32 %a, i32 %b) {
entry:
  br label %loop
loop:
  %x = phi i32 [ %a, %entry ], [ %r, %loop ]
  %y = phi i32 [ 0, %entry ], [ %y.next, %loop ]
  %u = mul i32 %y, %b
  %y.next = sub i32 %u, %x
  %r = lshr i32 %x, 1
  %more = icmp ugt i32 %y.next, %r
  br i1 %more, label %loop, label %done
done:
  ret i32 %r
}
; expect:
; f:
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   v_mov_b32_e32 v2, 0
;   s_mov_b32 s0, exec_lo
; .Lwj.f0.1:
;   v_mul_lo_u32 v2, v2, v1
;   s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_1)
;   v_sub_nc_u32_e32 v2, v2, v0
;   v_lshrrev_b32_e32 v0, 1, v0
;   v_cmp_gt_u32_e32 vcc_lo, v2, v0
;   s_and_b32 exec_lo, exec_lo, vcc_lo
;   s_cbranch_execnz .Lwj.f0.1
;   s_mov_b32 exec_lo, s0
;   s_setpc_b64 s[30:31]
