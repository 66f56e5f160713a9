; The hardware counts the waves, and they sleep meanwhile. A cooperative launch sets resource 0 up for the first round.
define void @wait_for_groups(ptr addrspace(1) %arrivals, i32 %groups, i32 %round) convergent {
  %others = sub i32 %groups, 1
  call void @llvm.amdgcn.ds.gws.barrier(i32 %others, i32 0)
  ret void
}
