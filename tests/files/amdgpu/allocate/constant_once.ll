; A sum that is zero both where its loop is skipped and where it starts is cleared once.
; target: gfx900
define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %n) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %runs = icmp sgt i32 %n, 0
  br i1 %runs, label %loop, label %done
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %sum.next, %loop ]
  %term = xor i32 %id, %i
  %sum.next = add i32 %sum, %term
  %i.next = add i32 %i, 1
  %more = icmp slt i32 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  %result = phi i32 [ 0, %entry ], [ %sum.next, %loop ]
  store i32 %result, ptr addrspace(1) %out
  ret void
}
; expect:
; k:
;   s_load_dwordx2 s[2:3], s[0:1], 0x0
;   s_load_dword s4, s[0:1], 0x8
;   s_waitcnt lgkmcnt(0)
;   s_cmp_gt_i32 s4, 0
;   v_mov_b32_e32 v1, 0
;   s_mov_b32 s0, 0
;   s_cbranch_scc0 .Lwj.f0.2
; .Lwj.f0.1:
;   v_xad_u32 v1, v0, s0, v1
;   s_add_i32 s0, s0, 1
;   s_cmp_lt_i32 s0, s4
;   s_cbranch_scc1 .Lwj.f0.1
; .Lwj.f0.2:
;   v_mov_b32_e32 v0, 0
;   global_store_dword v0, v1, s[2:3]
;   s_endpgm
