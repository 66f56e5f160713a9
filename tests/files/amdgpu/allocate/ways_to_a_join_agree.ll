; The way round a loop puts its constant where the loop leaves its result, which then needs no copy.
; target: gfx1030
define amdgpu_kernel void @k(ptr addrspace(1) %data, i32 %rounds) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr i32, ptr addrspace(1) %data, i32 %id
  %has_work = icmp ne i32 %rounds, 0
  br i1 %has_work, label %start, label %idle
start:
  %factor = load volatile i32, ptr addrspace(1) %own
  br label %loop
loop:
  %round = phi i32 [ 0, %start ], [ %next, %loop ]
  %old = phi i32 [ 1, %start ], [ %new, %loop ]
  %new = mul i32 %old, %factor
  %next = add i32 %round, 1
  %again = icmp ult i32 %next, %rounds
  br i1 %again, label %loop, label %join
idle:
  call void @llvm.amdgcn.s.sleep(i32 1)
  br label %join
join:
  %x = phi i32 [ %new, %loop ], [ 5, %idle ]
  store i32 %x, ptr addrspace(1) %own
  ret void
}
; expect:
; k:
;   s_load_dwordx2 s[2:3], s[0:1], 0x0
;   s_load_dword s0, s[0:1], 0x8
;   v_lshlrev_b32_e32 v0, 2, v0
;   s_waitcnt lgkmcnt(0)
;   s_cmp_lg_u32 s0, 0
;   s_cbranch_scc0 .Lwj.f0.2
;   global_load_dword v1, v0, s[2:3] glc dlc
;   s_waitcnt vmcnt(0)
;   v_mov_b32_e32 v2, 1
;   s_mov_b32 s1, 0
; .Lwj.f0.1:
;   v_mul_lo_u32 v2, v2, v1
;   s_add_i32 s1, s1, 1
;   s_cmp_lt_u32 s1, s0
;   s_cbranch_scc1 .Lwj.f0.1
;   s_branch .Lwj.f0.3
; .Lwj.f0.2:
;   s_sleep 1
;   v_mov_b32_e32 v2, 5
; .Lwj.f0.3:
;   global_store_dword v0, v2, s[2:3]
;   s_endpgm
