; sum[i] = a[i] + b[i], for each i below `count`.
define amdgpu_kernel void @add(ptr addrspace(1) %sum, ptr addrspace(1) %a, ptr addrspace(1) %b, i32 %count) {
entry:
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %item = call i32 @llvm.amdgcn.workitem.id.x()
  %first = mul i32 %group, 256
  %i = add i32 %first, %item
  %inside = icmp ult i32 %i, %count
  br i1 %inside, label %work, label %done
work:
  %a.slot = getelementptr float, ptr addrspace(1) %a, i32 %i
  %b.slot = getelementptr float, ptr addrspace(1) %b, i32 %i
  %sum.slot = getelementptr float, ptr addrspace(1) %sum, i32 %i
  %x = load float, ptr addrspace(1) %a.slot
  %y = load float, ptr addrspace(1) %b.slot
  %z = fadd float %x, %y
  store float %z, ptr addrspace(1) %sum.slot
  br label %done
done:
  ret void
}
