; The kernels of the device tests.
target triple = "amdgcn-amd-amdhsa"

@counter = protected addrspace(1) externally_initialized global i32 5
@table = protected addrspace(4) externally_initialized constant [4 x i32] [i32 10, i32 20, i32 30, i32 40]
@fixed = internal addrspace(3) global [3 x i32] poison
@dynamic = external addrspace(3) global [0 x i32]

; The block's size comes from the hidden arguments, as it does in HIP.
define internal i32 @global_id() {
  %hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %field = getelementptr i8, ptr addrspace(4) %hidden, i32 12
  %narrow = load i16, ptr addrspace(4) %field
  %size = zext i16 %narrow to i32
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %item = call i32 @llvm.amdgcn.workitem.id.x()
  %first = mul i32 %group, %size
  %id = add i32 %first, %item
  ret i32 %id
}

; to[i] = 3 * to[i] + from[i] + extra. Launches do not commute, so the result shows their order.
define amdgpu_kernel void @mix(ptr addrspace(1) %to, ptr addrspace(1) %from, i32 %extra, i32 %count) {
entry:
  %i = call i32 @global_id()
  %inside = icmp ult i32 %i, %count
  br i1 %inside, label %work, label %done
work:
  %to.slot = getelementptr i32, ptr addrspace(1) %to, i32 %i
  %from.slot = getelementptr i32, ptr addrspace(1) %from, i32 %i
  %old = load i32, ptr addrspace(1) %to.slot
  %more = load i32, ptr addrspace(1) %from.slot
  %scaled = mul i32 %old, 3
  %sum = add i32 %scaled, %more
  %new = add i32 %sum, %extra
  store i32 %new, ptr addrspace(1) %to.slot
  br label %done
done:
  ret void
}

; Adds to `sum` a word whose six nibbles are the work-item's ids, plus one.
define amdgpu_kernel void @sum_ids(ptr addrspace(1) %sum) {
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  %z = call i32 @llvm.amdgcn.workitem.id.z()
  %gx = call i32 @llvm.amdgcn.workgroup.id.x()
  %gy = call i32 @llvm.amdgcn.workgroup.id.y()
  %gz = call i32 @llvm.amdgcn.workgroup.id.z()
  %y.at = shl i32 %y, 4
  %z.at = shl i32 %z, 8
  %gx.at = shl i32 %gx, 12
  %gy.at = shl i32 %gy, 16
  %gz.at = shl i32 %gz, 20
  %a = or i32 %x, %y.at
  %b = or i32 %a, %z.at
  %c = or i32 %b, %gx.at
  %d = or i32 %c, %gy.at
  %e = or i32 %d, %gz.at
  %word = add i32 %e, 1
  atomicrmw add ptr addrspace(1) %sum, i32 %word syncscope("agent") monotonic
  ret void
}

; Stores the three block counts and the three group sizes of the hidden arguments.
define amdgpu_kernel void @shape(ptr addrspace(1) %out) {
  %hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %sizes.at = getelementptr i8, ptr addrspace(4) %hidden, i32 12
  %counts = load <3 x i32>, ptr addrspace(4) %hidden, align 4
  %narrow = load <3 x i16>, ptr addrspace(4) %sizes.at, align 4
  %sizes = zext <3 x i16> %narrow to <3 x i32>
  %rest = getelementptr i32, ptr addrspace(1) %out, i32 3
  store <3 x i32> %counts, ptr addrspace(1) %out, align 4
  store <3 x i32> %sizes, ptr addrspace(1) %rest, align 4
  ret void
}

; Stores each number that it is given as a double.
define amdgpu_kernel void @every_kind(i8 %a, ptr addrspace(1) %out, i16 %b, double %c, <3 x float> %d, { i8, i32, i8 } %e, i8 %f) {
  %e0 = extractvalue { i8, i32, i8 } %e, 0
  %e1 = extractvalue { i8, i32, i8 } %e, 1
  %e2 = extractvalue { i8, i32, i8 } %e, 2
  %a.wide = sitofp i8 %a to double
  %b.wide = sitofp i16 %b to double
  %d.wide = fpext <3 x float> %d to <3 x double>
  %e0.wide = sitofp i8 %e0 to double
  %e1.wide = sitofp i32 %e1 to double
  %e2.wide = sitofp i8 %e2 to double
  %f.wide = sitofp i8 %f to double
  %b.slot = getelementptr double, ptr addrspace(1) %out, i32 1
  %c.slot = getelementptr double, ptr addrspace(1) %out, i32 2
  %d.slot = getelementptr double, ptr addrspace(1) %out, i32 3
  %e0.slot = getelementptr double, ptr addrspace(1) %out, i32 6
  %e1.slot = getelementptr double, ptr addrspace(1) %out, i32 7
  %e2.slot = getelementptr double, ptr addrspace(1) %out, i32 8
  %f.slot = getelementptr double, ptr addrspace(1) %out, i32 9
  store double %a.wide, ptr addrspace(1) %out
  store double %b.wide, ptr addrspace(1) %b.slot
  store double %c, ptr addrspace(1) %c.slot
  store <3 x double> %d.wide, ptr addrspace(1) %d.slot, align 8
  store double %e0.wide, ptr addrspace(1) %e0.slot
  store double %e1.wide, ptr addrspace(1) %e1.slot
  store double %e2.wide, ptr addrspace(1) %e2.slot
  store double %f.wide, ptr addrspace(1) %f.slot
  ret void
}

; Reverses 64 words by way of dynamic LDS, and adds 7 by way of fixed LDS.
define amdgpu_kernel void @reverse(ptr addrspace(1) %data) {
  %item = call i32 @llvm.amdgcn.workitem.id.x()
  %mirror = sub i32 63, %item
  %slot = getelementptr i32, ptr addrspace(1) %data, i32 %item
  %mine = getelementptr i32, ptr addrspace(3) @dynamic, i32 %item
  %theirs = getelementptr i32, ptr addrspace(3) @dynamic, i32 %mirror
  %value = load i32, ptr addrspace(1) %slot
  store i32 %value, ptr addrspace(3) %mine
  store atomic volatile i32 7, ptr addrspace(3) @fixed syncscope("workgroup") monotonic, align 4
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %other = load i32, ptr addrspace(3) %theirs
  %seven = load volatile i32, ptr addrspace(3) @fixed
  %sum = add i32 %other, %seven
  store i32 %sum, ptr addrspace(1) %slot
  ret void
}

; Stores 1, 2 and 3 in three places of LDS, and reads them back. One work-item.
define amdgpu_kernel void @locals(ptr addrspace(1) %out, ptr addrspace(3) %first, ptr addrspace(3) align 8 %second) {
  store volatile i32 1, ptr addrspace(3) @fixed
  store volatile i32 2, ptr addrspace(3) %first
  store volatile i64 3, ptr addrspace(3) %second
  %a = load volatile i32, ptr addrspace(3) @fixed
  %b = load volatile i32, ptr addrspace(3) %first
  %c = load volatile i32, ptr addrspace(3) %second
  %b.slot = getelementptr i32, ptr addrspace(1) %out, i32 1
  %c.slot = getelementptr i32, ptr addrspace(1) %out, i32 2
  store i32 %a, ptr addrspace(1) %out
  store i32 %b, ptr addrspace(1) %b.slot
  store i32 %c, ptr addrspace(1) %c.slot
  ret void
}

; counter += table[index]. One work-item.
define amdgpu_kernel void @count(i32 %index) {
  %entry = getelementptr i32, ptr addrspace(4) @table, i32 %index
  %amount = load i32, ptr addrspace(4) %entry
  atomicrmw add ptr addrspace(1) @counter, i32 %amount syncscope("agent") monotonic
  ret void
}

; The sum of 1 to n, with each term kept on the stack across the call.
define internal i32 @triangle(i32 %n) noinline {
entry:
  %kept = alloca i32, addrspace(5)
  store volatile i32 %n, ptr addrspace(5) %kept
  %bottom = icmp eq i32 %n, 0
  br i1 %bottom, label %zero, label %deeper
deeper:
  %less = sub i32 %n, 1
  %rest = call i32 @triangle(i32 %less)
  %term = load volatile i32, ptr addrspace(5) %kept
  %sum = add i32 %rest, %term
  ret i32 %sum
zero:
  ret i32 0
}

define amdgpu_kernel void @triangles(ptr addrspace(1) %out) {
  %item = call i32 @llvm.amdgcn.workitem.id.x()
  %sum = call i32 @triangle(i32 %item)
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %item
  store i32 %sum, ptr addrspace(1) %slot
  ret void
}

; Spins until `flag` is not zero. One work-item.
define amdgpu_kernel void @await(ptr addrspace(1) %flag) {
entry:
  br label %spin
spin:
  call void @llvm.amdgcn.s.sleep(i32 1)
  %seen = load atomic i32, ptr addrspace(1) %flag acquire, align 4
  %raised = icmp ne i32 %seen, 0
  br i1 %raised, label %done, label %spin
done:
  ret void
}

define amdgpu_kernel void @raise(ptr addrspace(1) %flag) {
  store atomic i32 1, ptr addrspace(1) %flag release, align 4
  ret void
}

; At system scope, cells[0] = min(cells[0], 1000 - id), and the float cells[1] += 1.
define amdgpu_kernel void @host_atomics(ptr addrspace(1) %cells) {
  %id = call i32 @global_id()
  %candidate = sub i32 1000, %id
  %second = getelementptr i32, ptr addrspace(1) %cells, i32 1
  atomicrmw min ptr addrspace(1) %cells, i32 %candidate monotonic
  atomicrmw fadd ptr addrspace(1) %second, float 1.0 monotonic
  ret void
}

define amdgpu_kernel void @fixed_block(ptr addrspace(1) %sum) !reqd_work_group_size !0 {
  atomicrmw add ptr addrspace(1) %sum, i32 1 syncscope("agent") monotonic
  ret void
}

declare ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
declare i32 @llvm.amdgcn.workitem.id.x()
declare i32 @llvm.amdgcn.workitem.id.y()
declare i32 @llvm.amdgcn.workitem.id.z()
declare i32 @llvm.amdgcn.workgroup.id.x()
declare i32 @llvm.amdgcn.workgroup.id.y()
declare i32 @llvm.amdgcn.workgroup.id.z()
declare void @llvm.amdgcn.s.barrier()
declare void @llvm.amdgcn.s.sleep(i32)

!0 = !{i32 32, i32 1, i32 1}
