; c = a * b for square matrices whose side `n` is a multiple of 16. A workgroup of 16 x 16 computes one tile of c.

@a.tile = internal addrspace(3) global [16 x [16 x float]] poison
@b.tile = internal addrspace(3) global [16 x [16 x float]] poison

define internal void @barrier() convergent {
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  ret void
}

define internal ptr addrspace(1) @at(ptr addrspace(1) %matrix, i32 %n, i32 %row, i32 %column) {
  %start = mul i32 %row, %n
  %index = add i32 %start, %column
  %element = getelementptr float, ptr addrspace(1) %matrix, i32 %index
  ret ptr addrspace(1) %element
}

define amdgpu_kernel void @multiply(ptr addrspace(1) %c, ptr addrspace(1) %a, ptr addrspace(1) %b, i32 %n)
    !reqd_work_group_size !0 {
entry:
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  %tile.x = call i32 @llvm.amdgcn.workgroup.id.x()
  %tile.y = call i32 @llvm.amdgcn.workgroup.id.y()
  %left = mul i32 %tile.x, 16
  %top = mul i32 %tile.y, 16
  %column = add i32 %left, %x
  %row = add i32 %top, %y
  %a.mine = getelementptr [16 x float], ptr addrspace(3) @a.tile, i32 %y, i32 %x
  %b.mine = getelementptr [16 x float], ptr addrspace(3) @b.tile, i32 %y, i32 %x
  br label %fetch

; Each work-item fetches one element of each tile, which sixteen then use.
fetch:
  %offset = phi i32 [ 0, %entry ], [ %next.offset, %used ]
  %total = phi float [ 0.0, %entry ], [ %next.sum, %used ]
  %a.column = add i32 %offset, %x
  %b.row = add i32 %offset, %y
  %a.from = call ptr addrspace(1) @at(ptr addrspace(1) %a, i32 %n, i32 %row, i32 %a.column)
  %b.from = call ptr addrspace(1) @at(ptr addrspace(1) %b, i32 %n, i32 %b.row, i32 %column)
  %a.fetched = load float, ptr addrspace(1) %a.from
  %b.fetched = load float, ptr addrspace(1) %b.from
  store float %a.fetched, ptr addrspace(3) %a.mine
  store float %b.fetched, ptr addrspace(3) %b.mine
  call void @barrier()
  br label %use
use:
  %k = phi i32 [ 0, %fetch ], [ %next.k, %use ]
  %sum = phi float [ %total, %fetch ], [ %next.sum, %use ]
  %a.slot = getelementptr [16 x float], ptr addrspace(3) @a.tile, i32 %y, i32 %k
  %b.slot = getelementptr [16 x float], ptr addrspace(3) @b.tile, i32 %k, i32 %x
  %a.k = load float, ptr addrspace(3) %a.slot
  %b.k = load float, ptr addrspace(3) %b.slot
  %next.sum = call float @llvm.fma.f32(float %a.k, float %b.k, float %sum)
  %next.k = add i32 %k, 1
  %in.tile = icmp ult i32 %next.k, 16
  br i1 %in.tile, label %use, label %used

; No one may overwrite the tiles while another still reads them.
used:
  call void @barrier()
  %next.offset = add i32 %offset, 16
  %in.matrix = icmp ult i32 %next.offset, %n
  br i1 %in.matrix, label %fetch, label %done
done:
  %to = call ptr addrspace(1) @at(ptr addrspace(1) %c, i32 %n, i32 %row, i32 %column)
  store float %next.sum, ptr addrspace(1) %to
  ret void
}

!0 = !{i32 16, i32 16, i32 1}
