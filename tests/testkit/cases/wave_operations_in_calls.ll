; seed 2: 1 groups of 70 x 1 x 1 items, each with 16 bytes of results
; A function's lanes are those that call it, also when a pointer sends a wave's lanes to different functions.
target triple = "amdgcn-amd-amdhsa"

@callees = internal addrspace(1) externally_initialized global [2 x ptr] [ptr @of_few, ptr @of_all]

define internal i64 @of_all(i32 %item) noinline {
  %lanes = call i64 @llvm.amdgcn.ballot.i64(i1 true)
  ret i64 %lanes
}

define internal i64 @of_few(i32 %item) noinline {
entry:
  %fifth = urem i32 %item, 5
  %leaves = icmp eq i32 %fifth, 0
  br i1 %leaves, label %early, label %stays
early:
  ret i64 7
stays:
  %lanes = call i64 @of_all(i32 %item)
  %others = xor i64 %lanes, -1
  ret i64 %others
}

define amdgpu_kernel void @main(ptr addrspace(1) %in, ptr addrspace(1) %work, ptr addrspace(1) %sums, ptr addrspace(1) %out) {
entry:
  %item = call i32 @llvm.amdgcn.workitem.id.x()
  %mine = getelementptr [2 x i64], ptr addrspace(1) %out, i32 %item
  %second = getelementptr i64, ptr addrspace(1) %mine, i32 1
  %third = urem i32 %item, 3
  %skips = icmp eq i32 %third, 0
  br i1 %skips, label %join, label %calls
calls:
  %direct = call i64 @of_few(i32 %item)
  store i64 %direct, ptr addrspace(1) %mine
  br label %join
join:
  %choice = and i32 %item, 1
  %place = getelementptr ptr, ptr addrspace(1) @callees, i32 %choice
  %callee = load ptr, ptr addrspace(1) %place
  %lanes = call i64 %callee(i32 %item)
  %parity = zext i32 %choice to i64
  %own = shl i64 u0x5555555555555555, %parity
  %of.own.callee = and i64 %lanes, %own
  store i64 %of.own.callee, ptr addrspace(1) %second
  ret void
}
