; Counts how often each key occurs, in a table with open addressing. Key 0 marks a free slot.
; The table has `mask` + 1 slots, which is a power of two and more than there are different keys.

%slot = type { i32, i32 } ; a key and its count

define amdgpu_kernel void @count(ptr addrspace(1) %table, i32 %mask, ptr addrspace(1) %keys) {
entry:
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %item = call i32 @llvm.amdgcn.workitem.id.x()
  %first = mul i32 %group, 256
  %i = add i32 %first, %item
  %mine = getelementptr i32, ptr addrspace(1) %keys, i32 %i
  %key = load i32, ptr addrspace(1) %mine
  %mixed = mul i32 %key, -1640531535
  %hash = lshr i32 %mixed, 12
  br label %probe

; One compare-and-swap both claims a free slot and reads a taken one. No one ever waits for another, which matters on a
; GPU: a lane that spins on a lock would hold up the lane of its own wave that has it.
probe:
  %position = phi i32 [ %hash, %entry ], [ %next, %probe ]
  %index = and i32 %position, %mask
  %owner = getelementptr %slot, ptr addrspace(1) %table, i32 %index, i32 0
  %attempt = cmpxchg ptr addrspace(1) %owner, i32 0, i32 %key syncscope("agent") monotonic monotonic
  %found = extractvalue { i32, i1 } %attempt, 0
  %claimed = extractvalue { i32, i1 } %attempt, 1
  %same = icmp eq i32 %found, %key
  %is.home = or i1 %claimed, %same
  %next = add i32 %position, 1
  br i1 %is.home, label %home, label %probe
home:
  %counter = getelementptr %slot, ptr addrspace(1) %table, i32 %index, i32 1
  atomicrmw add ptr addrspace(1) %counter, i32 1 syncscope("agent") monotonic
  ret void
}
