; seed 6: 2 groups of 128 x 1 x 1 items, each with 80 bytes of results
; AMD's instructions on bit fields and on the parts of floats.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @main(ptr addrspace(1) %in, ptr addrspace(1) %work, ptr addrspace(1) %sums, ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %first = shl i32 %group, 7
  %item = add i32 %first, %id
  %source = getelementptr i64, ptr addrspace(1) %work, i32 %item
  %pair = load <2 x i32>, ptr addrspace(1) %source
  %i = extractelement <2 x i32> %pair, i32 0
  %j = extractelement <2 x i32> %pair, i32 1
  %any.x = bitcast i32 %i to float
  %any.y = bitcast i32 %j to float
  %any.d = bitcast <2 x i32> %pair to double
  %x.is.number = fcmp ord float %any.x, 0.0
  %y.is.number = fcmp ord float %any.y, 0.0
  %d.is.number = fcmp ord double %any.d, 0.0
  %x = select i1 %x.is.number, float %any.x, float 0.5
  %y = select i1 %y.is.number, float %any.y, float 2.5
  %d = select i1 %d.is.number, double %any.d, double 3.5
  %x.is.finite = call i1 @llvm.is.fpclass(float %x, i32 504)
  %d.is.finite = call i1 @llvm.is.fpclass(double %d, i32 504)
  %finite = select i1 %x.is.finite, float %x, float -1.5
  %d.finite = select i1 %d.is.finite, double %d, double -1.5
  %selectors = and i32 %j, u0x0f0f0f0f
  %place = and i32 %item, 3
  %exponent = srem i32 %j, 300
  %far = srem i32 %i, 2200
  %class = urem i32 %item, 10
  %classes = shl i32 1, %class
  %any.h = load half, ptr addrspace(1) %source
  %x.is.of.class = call i1 @llvm.amdgcn.class(float %any.x, i32 %classes)
  %d.is.of.class = call i1 @llvm.amdgcn.class(double %any.d, i32 %classes)
  %h.is.of.class = call i1 @llvm.amdgcn.class(half %any.h, i32 %classes)

  %r0 = call i32 @llvm.amdgcn.ubfe(i32 %i, i32 %j, i32 %item)
  %p0 = getelementptr [80 x i8], ptr addrspace(1) %out, i32 %item, i32 0
  store i32 %r0, ptr addrspace(1) %p0
  %r1 = call i32 @llvm.amdgcn.sbfe(i32 %i, i32 %j, i32 %item)
  %p1 = getelementptr [80 x i8], ptr addrspace(1) %out, i32 %item, i32 4
  store i32 %r1, ptr addrspace(1) %p1
  %r2 = call i32 @llvm.amdgcn.perm(i32 %i, i32 %j, i32 %selectors)
  %p2 = getelementptr [80 x i8], ptr addrspace(1) %out, i32 %item, i32 8
  store i32 %r2, ptr addrspace(1) %p2
  %r3 = call i32 @llvm.amdgcn.alignbyte(i32 %i, i32 %j, i32 %place)
  %p3 = getelementptr [80 x i8], ptr addrspace(1) %out, i32 %item, i32 12
  store i32 %r3, ptr addrspace(1) %p3
  %r4 = call i32 @llvm.amdgcn.sffbh(i32 %i)
  %p4 = getelementptr [80 x i8], ptr addrspace(1) %out, i32 %item, i32 16
  store i32 %r4, ptr addrspace(1) %p4
  %r5 = call i32 @llvm.amdgcn.mul.i24(i32 %i, i32 %j)
  %p5 = getelementptr [80 x i8], ptr addrspace(1) %out, i32 %item, i32 20
  store i32 %r5, ptr addrspace(1) %p5
  %r6 = call float @llvm.amdgcn.fmed3(float %x, float %y, float 1.0)
  %p6 = getelementptr [80 x i8], ptr addrspace(1) %out, i32 %item, i32 24
  store float %r6, ptr addrspace(1) %p6
  %r7 = call float @llvm.amdgcn.fract(float %finite)
  %p7 = getelementptr [80 x i8], ptr addrspace(1) %out, i32 %item, i32 28
  store float %r7, ptr addrspace(1) %p7
  %r8 = call float @llvm.amdgcn.frexp.mant(float %finite)
  %p8 = getelementptr [80 x i8], ptr addrspace(1) %out, i32 %item, i32 32
  store float %r8, ptr addrspace(1) %p8
  %r9 = call i32 @llvm.amdgcn.frexp.exp.i32.f32(float %finite)
  %p9 = getelementptr [80 x i8], ptr addrspace(1) %out, i32 %item, i32 36
  store i32 %r9, ptr addrspace(1) %p9
  %r10 = call float @llvm.ldexp(float %x, i32 %exponent)
  %p10 = getelementptr [80 x i8], ptr addrspace(1) %out, i32 %item, i32 40
  store float %r10, ptr addrspace(1) %p10
  %r11 = call <2 x half> @llvm.amdgcn.cvt.pkrtz(float %x, float %y)
  %p11 = getelementptr [80 x i8], ptr addrspace(1) %out, i32 %item, i32 44
  store <2 x half> %r11, ptr addrspace(1) %p11
  %r12 = call double @llvm.ldexp(double %d, i32 %far)
  %p12 = getelementptr [80 x i8], ptr addrspace(1) %out, i32 %item, i32 48
  store double %r12, ptr addrspace(1) %p12
  %r13 = frem double %d.finite, 0.3
  %p13 = getelementptr [80 x i8], ptr addrspace(1) %out, i32 %item, i32 56
  store double %r13, ptr addrspace(1) %p13
  %r14 = zext i1 %x.is.of.class to i32
  %p14 = getelementptr [80 x i8], ptr addrspace(1) %out, i32 %item, i32 64
  store i32 %r14, ptr addrspace(1) %p14
  %r15 = zext i1 %d.is.of.class to i32
  %p15 = getelementptr [80 x i8], ptr addrspace(1) %out, i32 %item, i32 68
  store i32 %r15, ptr addrspace(1) %p15
  %r16 = zext i1 %h.is.of.class to i32
  %p16 = getelementptr [80 x i8], ptr addrspace(1) %out, i32 %item, i32 72
  store i32 %r16, ptr addrspace(1) %p16
  ret void
}
