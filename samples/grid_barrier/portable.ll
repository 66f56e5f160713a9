; A counter in memory that only grows: round r is over when it reaches r times the number of workgroups.
define void @wait_for_groups(ptr addrspace(1) %arrivals, i32 %groups, i32 %round) convergent {
entry:
  %all = mul i32 %groups, %round
  atomicrmw add ptr addrspace(1) %arrivals, i32 1 syncscope("agent") monotonic
  br label %poll
poll:
  call void @llvm.amdgcn.s.sleep(i32 1)
  %arrived = load atomic i32, ptr addrspace(1) %arrivals syncscope("agent") monotonic, align 4
  %waiting = icmp ult i32 %arrived, %all
  br i1 %waiting, label %poll, label %done
done:
  ret void
}
