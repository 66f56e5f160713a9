; Convolves an image with a square filter of `side` by `side` weights, one work-item for each pixel of the result.
; The image is `side - 1` pixels wider and taller than the result, so no edge needs a special case.

define amdgpu_kernel void @convolve(ptr addrspace(1) noalias %result, ptr addrspace(1) noalias readonly %image,
                                    ptr addrspace(1) noalias readonly %weights, i32 %width, i32 %side) {
entry:
  %hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %block.slot = getelementptr i8, ptr addrspace(4) %hidden, i64 12
  %block.short = load i16, ptr addrspace(4) %block.slot
  %block = zext i16 %block.short to i32
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %item = call i32 @llvm.amdgcn.workitem.id.x()
  %first = mul nsw i32 %group, %block
  %x = add nsw i32 %first, %item
  %y = call i32 @llvm.amdgcn.workgroup.id.y()
  %margin = sub nsw i32 %side, 1
  %stride = add nsw i32 %width, %margin
  %inside = icmp slt i32 %x, %width
  br i1 %inside, label %pixel, label %done

pixel:
  %above = mul nsw i32 %y, %stride
  %corner.index = add nsw i32 %above, %x
  %corner = getelementptr inbounds float, ptr addrspace(1) %image, i32 %corner.index
  br label %row

row:
  %dy = phi i32 [ 0, %pixel ], [ %dy.next, %row.end ]
  %row.sum = phi float [ 0.0, %pixel ], [ %sum.next, %row.end ]
  %pixel.row = mul nsw i32 %dy, %stride
  %weight.row = mul nsw i32 %dy, %side
  br label %tap

tap:
  %dx = phi i32 [ 0, %row ], [ %dx.next, %tap ]
  %sum = phi float [ %row.sum, %row ], [ %sum.next, %tap ]
  %pixel.index = add nsw i32 %pixel.row, %dx
  %pixel.slot = getelementptr inbounds float, ptr addrspace(1) %corner, i32 %pixel.index
  %value = load float, ptr addrspace(1) %pixel.slot
  %weight.index = add nsw i32 %weight.row, %dx
  %weight.slot = getelementptr inbounds float, ptr addrspace(1) %weights, i32 %weight.index
  %weight = load float, ptr addrspace(1) %weight.slot
  %sum.next = call float @llvm.fma.f32(float %value, float %weight, float %sum)
  %dx.next = add nuw nsw i32 %dx, 1
  %more.taps = icmp slt i32 %dx.next, %side
  br i1 %more.taps, label %tap, label %row.end

row.end:
  %dy.next = add nuw nsw i32 %dy, 1
  %more.rows = icmp slt i32 %dy.next, %side
  br i1 %more.rows, label %row, label %store

store:
  %result.row = mul nsw i32 %y, %width
  %result.index = add nsw i32 %result.row, %x
  %result.slot = getelementptr inbounds float, ptr addrspace(1) %result, i32 %result.index
  store float %sum.next, ptr addrspace(1) %result.slot
  br label %done

done:
  ret void
}
