; seed 3: 1 groups of 96 x 1 x 1 items, each with 16 bytes of results
; Lanes that leave by way of a loop hold up neither a barrier nor a shuffle, and read as zero in that.
; unchecked: the checker rightly objects to a barrier that only some lanes reach.
target triple = "amdgcn-amd-amdhsa"

@cells = internal addrspace(3) global [96 x i32] poison

define amdgpu_kernel void @main(ptr addrspace(1) %in, ptr addrspace(1) %work, ptr addrspace(1) %sums, ptr addrspace(1) %out) {
entry:
  %item = call i32 @llvm.amdgcn.workitem.id.x()
  %mine = getelementptr [4 x i32], ptr addrspace(1) %out, i32 %item
  %stays = icmp ult i32 %item, 45
  br i1 %stays, label %stay, label %leave
stay:
  %cell = getelementptr i32, ptr addrspace(3) @cells, i32 %item
  %square = mul i32 %item, %item
  store i32 %square, ptr addrspace(3) %cell
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %opposite = sub i32 44, %item
  %theirs = getelementptr i32, ptr addrspace(3) @cells, i32 %opposite
  %read = load i32, ptr addrspace(3) %theirs
  %partner = xor i32 %item, 6
  %address = shl i32 %partner, 2
  %pulled = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %read)
  %pushed = call i32 @llvm.amdgcn.ds.permute(i32 %address, i32 %read)
  %written = call i32 @llvm.amdgcn.writelane(i32 99, i32 3, i32 %read)
  %a = insertelement <4 x i32> zeroinitializer, i32 %pulled, i32 0
  %b = insertelement <4 x i32> %a, i32 %pushed, i32 1
  %c = insertelement <4 x i32> %b, i32 %written, i32 2
  store <4 x i32> %c, ptr addrspace(1) %mine
  ret void
leave:
  %left = phi i32 [ %item, %entry ], [ %half, %leave ]
  store volatile i32 %left, ptr addrspace(1) %mine
  %half = lshr i32 %left, 1
  %more = icmp ugt i32 %half, 5
  br i1 %more, label %leave, label %done
done:
  ret void
}
