; seed 7: 1 groups of 64 x 1 x 1 items, each with 32 bytes of results
; Data-parallel primitives, while some lanes take no part.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @main(ptr addrspace(1) %in, ptr addrspace(1) %work, ptr addrspace(1) %sums, ptr addrspace(1) %out) {
entry:
  %item = call i32 @llvm.amdgcn.workitem.id.x()
  %mine = getelementptr [8 x i32], ptr addrspace(1) %out, i32 %item
  %seventh = urem i32 %item, 7
  %skips = icmp eq i32 %seventh, 0
  br i1 %skips, label %done, label %moves
moves:
  %old = add i32 %item, 1000
  %quads = call i32 @llvm.amdgcn.update.dpp(i32 %old, i32 %item, i32 u0x1b, i32 15, i32 15, i1 false)
  %left = call i32 @llvm.amdgcn.update.dpp(i32 %old, i32 %item, i32 u0x103, i32 15, i32 11, i1 true)
  %right = call i32 @llvm.amdgcn.update.dpp(i32 %old, i32 %item, i32 u0x112, i32 5, i32 15, i1 false)
  %rotated = call i32 @llvm.amdgcn.update.dpp(i32 %old, i32 %item, i32 u0x125, i32 15, i32 15, i1 true)
  %mirrored = call i32 @llvm.amdgcn.update.dpp(i32 %old, i32 %item, i32 u0x140, i32 10, i32 6, i1 false)
  %halves = call i32 @llvm.amdgcn.update.dpp(i32 %old, i32 %item, i32 u0x141, i32 15, i32 15, i1 true)
  %a = insertelement <8 x i32> zeroinitializer, i32 %quads, i32 0
  %b = insertelement <8 x i32> %a, i32 %left, i32 1
  %c = insertelement <8 x i32> %b, i32 %right, i32 2
  %d = insertelement <8 x i32> %c, i32 %rotated, i32 3
  %e = insertelement <8 x i32> %d, i32 %mirrored, i32 4
  %f = insertelement <8 x i32> %e, i32 %halves, i32 5
  store <8 x i32> %f, ptr addrspace(1) %mine
  br label %done
done:
  ret void
}
