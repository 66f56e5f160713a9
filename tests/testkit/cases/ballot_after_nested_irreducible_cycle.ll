; seed 13189: 1 groups of 2 x 1 x 1 items, each with 1472 bytes of results
; Lanes meet again when they leave an irreducible cycle that lies within another.

define amdgpu_kernel void @main(ptr addrspace(1) noalias %in, ptr addrspace(1) noalias %work, ptr addrspace(1) noalias %sums, ptr addrspace(1) noalias %out, <2 x i32> %p0, <2 x i32> %p1) "amdgpu-flat-work-group-size"="1,256" {
b0:
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %size = add i32 0, 2
  %packet = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
  %grid.at = getelementptr i8, ptr addrspace(4) %packet, i64 12
  %grid = load i32, ptr addrspace(4) %grid.at
  %first = mul i32 %group, %size
  %item = add i32 %first, %id
  %results = getelementptr inbounds [1472 x i8], ptr addrspace(1) %out, i32 %item
  %t1.i = and i32 %id, 127
  %t1.q = getelementptr inbounds [1 x i8], ptr addrspace(1) %in, i32 %t1.i
  %t1.p = getelementptr inbounds [1 x i8], ptr addrspace(1) %t1.q, i32 63
  %t1 = load i16, ptr addrspace(1) %t1.p, align 1
  %t2 = urem i32 %grid, 3
  switch i32 %t2, label %b1 [ i32 1, label %b2 i32 2, label %b3 ]
b1:
  %v36.b1 = phi i32 [ 0, %b0 ], [ %v36.b3, %b3 ]
  %v61.b1 = phi i32 [ 0, %b0 ], [ %v61.b3, %b3 ]
  %v130.b1 = phi i32 [ 0, %b0 ], [ %t19, %b3 ]
  %v131.b1 = phi i32 [ 0, %b0 ], [ %v131.b3, %b3 ]
  %t3 = urem i32 %x, 4
  switch i32 %t3, label %b5 [ i32 1, label %b6 i32 2, label %b7 i32 3, label %b8 ]
b5:
  %v131.b5 = phi i32 [ 0, %b1 ], [ %t7, %b6 ]
  %t4.f = icmp ult i32 %v131.b5, 5
  %t4 = and i1 %t4.f, true
  %t5 = add i32 %v131.b5, 1
  br i1 %t4, label %b9, label %b6
b6:
  %v131.b6 = phi i32 [ 0, %b1 ], [ %t5, %b5 ], [ %t9, %b7 ]
  %t6.f = icmp ult i32 %v131.b6, 5
  %t6 = and i1 %t6.f, true
  %t7 = add i32 %v131.b6, 1
  br i1 %t6, label %b5, label %b7
b7:
  %v131.b7 = phi i32 [ 0, %b1 ], [ %t7, %b6 ], [ %t11, %b8 ]
  %t8.f = icmp ult i32 %v131.b7, 5
  %t8 = and i1 %t8.f, true
  %t9 = add i32 %v131.b7, 1
  br i1 %t8, label %b6, label %b8
b8:
  %v131.b8 = phi i32 [ 0, %b1 ], [ %t9, %b7 ]
  %t10.f = icmp ult i32 %v131.b8, 5
  %t10 = and i1 %t10.f, true
  %t11 = add i32 %v131.b8, 1
  br i1 %t10, label %b7, label %b9
b9:
  %v131.b9 = phi i32 [ %t5, %b5 ], [ %t11, %b8 ]
  %t12.f = icmp ult i32 %v130.b1, 5
  %t12 = and i1 %t12.f, false
  %t13 = add i32 %v130.b1, 1
  br i1 %t12, label %b3, label %b2
b2:
  %v36.b2 = phi i32 [ 0, %b0 ], [ %x, %b9 ], [ %v36.b2, %b2 ]
  %v61.b2 = phi i32 [ 0, %b0 ], [ %v61.b1, %b9 ], [ %t15, %b2 ]
  %v130.b2 = phi i32 [ 0, %b0 ], [ %t13, %b9 ], [ %t17, %b2 ]
  %v131.b2 = phi i32 [ 0, %b0 ], [ %v131.b9, %b9 ], [ %v131.b2, %b2 ]
  %t14 = icmp ule i16 %t1, 0
  %t15.b = call i64 @llvm.amdgcn.ballot.i64(i1 %t14)
  %t15.any = icmp ne i64 %t15.b, 0
  %t15 = select i1 %t15.any, i32 1, i32 0
  %t16.f = icmp ult i32 %v130.b2, 5
  %t16 = and i1 %t16.f, false
  %t17 = add i32 %v130.b2, 1
  br i1 %t16, label %b2, label %b3
b3:
  %v36.b3 = phi i32 [ 0, %b0 ], [ %x, %b9 ], [ %v36.b2, %b2 ]
  %v61.b3 = phi i32 [ 0, %b0 ], [ %v61.b1, %b9 ], [ %t15, %b2 ]
  %v130.b3 = phi i32 [ 0, %b0 ], [ %t13, %b9 ], [ %t17, %b2 ]
  %v131.b3 = phi i32 [ 0, %b0 ], [ %v131.b9, %b9 ], [ %v131.b2, %b2 ]
  %t18.f = icmp ult i32 %v130.b3, 5
  %t18 = and i1 %t18.f, true
  %t19 = add i32 %v130.b3, 1
  br i1 %t18, label %b1, label %b4
b4:
  call void @llvm.amdgcn.wave.barrier()
  %t20.p = getelementptr inbounds i8, ptr addrspace(1) %results, i32 592
  store i32 %v61.b3, ptr addrspace(1) %t20.p, align 16
  ret void
}
