; A constant that only an outer loop needs is made there, so that it holds no VGPR throughout the inner one.
; target: gfx900
define amdgpu_kernel void @k(i32 %rows, i32 %columns) {
entry:
  br label %outer
outer:
  %row = phi i32 [ 0, %entry ], [ %next_row, %end_of_row ]
  br label %inner
inner:
  %column = phi i32 [ 0, %outer ], [ %next_column, %inner ]
  call void @llvm.amdgcn.s.sleep(i32 1)
  %next_column = add i32 %column, 1
  %in_row = icmp ult i32 %next_column, %columns
  br i1 %in_row, label %inner, label %end_of_row
end_of_row:
  store volatile i32 77, ptr addrspace(3) null
  %next_row = add i32 %row, 1
  %again = icmp ult i32 %next_row, %rows
  br i1 %again, label %outer, label %done
done:
  ret void
}
; expect:
; k:
;   s_load_dwordx2 s[2:3], s[0:1], 0x0
;   s_mov_b32 s0, 0
; .Lwj.f0.1:
;   s_mov_b32 s1, 0
; .Lwj.f0.2:
;   s_sleep 1
;   s_add_i32 s1, s1, 1
;   s_waitcnt lgkmcnt(0)
;   s_cmp_lt_u32 s1, s3
;   s_cbranch_scc1 .Lwj.f0.2
;   v_mov_b32_e32 v0, 0
;   v_mov_b32_e32 v1, 0x4d
;   ds_write_b32 v0, v1
;   s_add_i32 s0, s0, 1
;   s_cmp_lt_u32 s0, s2
;   s_cbranch_scc1 .Lwj.f0.1
;   s_endpgm
