; seed 4: 3 groups of 5 x 3 x 2 items, each with 32 bytes of results
; The packet, the hidden arguments and a struct among the arguments, read at offsets that only the run knows.
target triple = "amdgcn-amd-amdhsa"

define internal ptr addrspace(4) @hidden() noinline {
  %hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  ret ptr addrspace(4) %hidden
}

define amdgpu_kernel void @main(ptr addrspace(1) %in, ptr addrspace(1) %work, ptr addrspace(1) %sums, ptr addrspace(1) %out,
                                i8 %byte, ptr addrspace(4) byref([5 x i32]) %words) {
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  %z = call i32 @llvm.amdgcn.workitem.id.z()
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %mine = getelementptr [2 x [3 x [5 x [8 x i32]]]], ptr addrspace(1) %out, i32 %group, i32 %z, i32 %y, i32 %x
  %packet = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
  %hidden = call ptr addrspace(4) @hidden()

  %sizes = getelementptr i8, ptr addrspace(4) %packet, i32 4
  %size.at = getelementptr i16, ptr addrspace(4) %sizes, i32 %y
  %size = load i16, ptr addrspace(4) %size.at
  %grid = getelementptr i8, ptr addrspace(4) %packet, i32 12
  %grid.at = getelementptr i32, ptr addrspace(4) %grid, i32 %y
  %items = load i32, ptr addrspace(4) %grid.at
  %count.at = getelementptr i32, ptr addrspace(4) %hidden, i32 %y
  %count = load i32, ptr addrspace(4) %count.at
  %dimensions.at = getelementptr i8, ptr addrspace(4) %hidden, i32 64
  %dimensions = load i16, ptr addrspace(4) %dimensions.at
  %word.at = getelementptr i32, ptr addrspace(4) %words, i32 %x
  %word = load i32, ptr addrspace(4) %word.at

  %a = insertvalue { i16, i16, i32, i32, i32, i8 } zeroinitializer, i16 %size, 0
  %b = insertvalue { i16, i16, i32, i32, i32, i8 } %a, i16 %dimensions, 1
  %c = insertvalue { i16, i16, i32, i32, i32, i8 } %b, i32 %items, 2
  %d = insertvalue { i16, i16, i32, i32, i32, i8 } %c, i32 %count, 3
  %e = insertvalue { i16, i16, i32, i32, i32, i8 } %d, i32 %word, 4
  store { i16, i16, i32, i32, i32, i8 } %e, ptr addrspace(1) %mine
  %last = getelementptr i8, ptr addrspace(1) %mine, i32 16
  store i8 %byte, ptr addrspace(1) %last
  ret void
}
