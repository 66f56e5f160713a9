; seed 1: 2 groups of 75 x 1 x 1 items, each with 64 bytes of results
; Which lanes run a wave operation together: in a branch, at a join that not all reach, in a loop and after it.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @main(ptr addrspace(1) %in, ptr addrspace(1) %work, ptr addrspace(1) %sums, ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %first = mul i32 %group, 75
  %item = add i32 %first, %id
  %mine = getelementptr [8 x i64], ptr addrspace(1) %out, i32 %item
  %slot1 = getelementptr i64, ptr addrspace(1) %mine, i32 1
  %slot2 = getelementptr i64, ptr addrspace(1) %mine, i32 2
  %slot3 = getelementptr i64, ptr addrspace(1) %mine, i32 3
  %slot4 = getelementptr i64, ptr addrspace(1) %mine, i32 4
  %third = urem i32 %item, 3
  %is.third = icmp eq i32 %third, 0
  %is.odd = trunc i32 %item to i1
  br i1 %is.third, label %some, label %others
some:
  %in.branch = call i64 @llvm.amdgcn.ballot.i64(i1 true)
  store i64 %in.branch, ptr addrspace(1) %mine
  br label %join
others:
  br i1 %is.odd, label %join, label %before
join:
  %at.join = call i64 @llvm.amdgcn.ballot.i64(i1 true)
  store i64 %at.join, ptr addrspace(1) %slot1
  br label %before
before:
  %rounds = urem i32 %item, 7
  br label %outer
outer:
  %round = phi i32 [ 0, %before ], [ %round.next, %outer.latch ]
  %hash = phi i64 [ 0, %before ], [ %hash.outer, %outer.latch ]
  %skips = icmp eq i32 %round, %third
  br i1 %skips, label %outer.latch, label %inner
inner:
  %step = phi i32 [ %round, %outer ], [ %step.next, %inner ]
  %hash.in = phi i64 [ %hash, %outer ], [ %hash.inner, %inner ]
  %in.loop = call i64 @llvm.amdgcn.ballot.i64(i1 %is.odd)
  %scaled = mul i64 %hash.in, 31
  %hash.inner = add i64 %scaled, %in.loop
  %step.next = add i32 %step, 2
  %steps.on = icmp ult i32 %step.next, %rounds
  br i1 %steps.on, label %inner, label %outer.latch
outer.latch:
  %hash.round = phi i64 [ %hash, %outer ], [ %hash.inner, %inner ]
  %in.round = call i64 @llvm.amdgcn.ballot.i64(i1 true)
  %hash.outer = xor i64 %hash.round, %in.round
  %round.next = add i32 %round, 1
  %goes.on = icmp ult i32 %round, %rounds
  br i1 %goes.on, label %outer, label %after
after:
  store i64 %hash.outer, ptr addrspace(1) %slot2
  %after.loop = call i64 @llvm.amdgcn.ballot.i64(i1 true)
  store i64 %after.loop, ptr addrspace(1) %slot3
  br i1 %is.third, label %done, label %last
last:
  %leader = call i32 @llvm.amdgcn.readfirstlane(i32 %item)
  store i32 %leader, ptr addrspace(1) %slot4
  br label %done
done:
  ret void
}
