; seed 1: 1 groups of 64 x 1 x 1 items, each with 192 bytes of results
; Loops that take four iterations at once, for 1 to 16 iterations, with counters that wrap.
define amdgpu_kernel void @main(ptr addrspace(1) %in, ptr addrspace(1) %work, ptr addrspace(1) %sums, ptr addrspace(1) %out, i16 %p0, i32 %p1, float %p2, float %p3) {
b0:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %results = getelementptr inbounds [192 x i8], ptr addrspace(1) %out, i32 %id
  %own = getelementptr inbounds [128 x i8], ptr addrspace(1) %work, i32 %id
  %row = lshr i32 %id, 4
  %start = mul i32 %row, -3
  %column = and i32 %id, 15
  %last = add i32 %start, %column
  %limit = add i32 %last, 1
  br label %equal
equal:
  %equal.i = phi i32 [ %start, %b0 ], [ %equal.next, %equal ]
  %equal.sum = phi i32 [ 0, %b0 ], [ %equal.more, %equal ]
  %equal.index = and i32 %equal.i, 31
  %equal.at = getelementptr inbounds i32, ptr addrspace(1) %own, i32 %equal.index
  %equal.x = load i32, ptr addrspace(1) %equal.at, align 4
  %equal.twice = shl i32 %equal.sum, 1
  %equal.more = add i32 %equal.twice, %equal.x
  %equal.next = add i32 %equal.i, 1
  %equal.test = icmp eq i32 %equal.next, %limit
  br i1 %equal.test, label %unequal, label %equal
unequal:
  %unequal.i = phi i32 [ %start, %equal ], [ %unequal.next, %unequal ]
  %unequal.sum = phi i32 [ %equal.more, %equal ], [ %unequal.more, %unequal ]
  %unequal.index = and i32 %unequal.i, 31
  %unequal.at = getelementptr inbounds i32, ptr addrspace(1) %own, i32 %unequal.index
  %unequal.x = load i32, ptr addrspace(1) %unequal.at, align 4
  %unequal.twice = shl i32 %unequal.sum, 1
  %unequal.more = add i32 %unequal.twice, %unequal.x
  %unequal.next = add i32 %unequal.i, 1
  %unequal.test = icmp ne i32 %unequal.next, %limit
  br i1 %unequal.test, label %unequal, label %below
below:
  %below.i = phi i32 [ %start, %unequal ], [ %below.next, %below ]
  %below.sum = phi i32 [ %unequal.more, %unequal ], [ %below.more, %below ]
  %below.index = and i32 %below.i, 31
  %below.at = getelementptr inbounds i32, ptr addrspace(1) %own, i32 %below.index
  %below.x = load i32, ptr addrspace(1) %below.at, align 4
  %below.twice = shl i32 %below.sum, 1
  %below.more = add i32 %below.twice, %below.x
  %below.next = add i32 %below.i, 1
  %below.test = icmp slt i32 %below.next, %limit
  br i1 %below.test, label %below, label %done
done:
  store i32 %below.more, ptr addrspace(1) %results, align 4
  ret void
}
