; One of each kind of record.
target triple = "amdgcn-amd-amdhsa"

%node = type { ptr addrspace(1), [3 x <2 x half>], <{ i8, double }>, i64, i64, i64 }

@table = internal addrspace(4) constant [4 x i32] [i32 10, i32 -20, i32 30, i32 40], align 16
@"odd name\01" = addrspace(1) externally_initialized global [3 x i8] c"a\22\00"
@bytes = addrspace(1) global [2 x i8] c"\FF\01"
@floats = addrspace(1) global [3 x float] [float -0.0, float 0x7FF4000000000000, float 0x36A0000000000000]
@first = addrspace(1) global %node { ptr addrspace(1) getelementptr inbounds (i8, ptr addrspace(1) @bytes, i64 1), [3 x <2 x half>] zeroinitializer, <{ i8, double }> <{ i8 -1, double 0.1 }>, i64 -9223372036854775808, i64 add (i64 ptrtoint (ptr addrspace(1) @first to i64), i64 8), i64 poison }
@tile = internal addrspace(3) global [64 x float] undef, align 4
@dynamic = external addrspace(3) global [0 x i32]

@also_lookup = alias i32 (i32), ptr @lookup

define i32 @lookup(i32 %index) noinline {
  %slot = getelementptr inbounds nuw [4 x i32], ptr addrspace(4) @table, i32 0, i32 %index
  %value = load i32, ptr addrspace(4) %slot, align 4, !invariant.load !{}
  ret i32 %value
}

define internal { i128, bfloat } @wide(i128 %x, ptr addrspace(5) byval(%node) align 8 %copy) alwaysinline {
  %sum = add nuw nsw i128 %x, -18446744073709551617
  %pair = insertvalue { i128, bfloat } { i128 poison, bfloat 0xR3F80 }, i128 %sum, 0
  ret { i128, bfloat } %pair
}

define amdgpu_kernel void @k(ptr addrspace(1) noalias readonly %in, ptr addrspace(1) writeonly %"the output", i32 range(i32 0, 9) %n, ptr %callee) #0 !reqd_work_group_size !{i32 64, i32 1, i32 1} !dbg !4 {
entry:
  %copy = alloca %node, align 8, addrspace(5)
  %many = alloca i16, i32 %n, align 2, addrspace(5)
  br label %head

use:
  %late = fneg nsz float %x
  %part = fdiv arcp float %late, 3.0, !fpmath !{float 2.5}, !dbg !7
  %root = call afn float @llvm.sqrt.f32(float %part), !dbg !7
  store volatile float %root, ptr addrspace(3) @tile, align 4
  %next = or disjoint i32 %i, 1
  switch i32 %next, label %head [ i32 3, label %exit
                                  i32 -5, label %never ], !llvm.loop !8

head:
  %i = phi i32 [ 0, %entry ], [ %next, %use ]
  %x = uitofp nneg i32 %i to float, !dbg !6
  %small = fcmp nnan olt float %x, 1.0e3
  br i1 %small, label %use, label %exit

never:
  unreachable

exit:
  %vector = load <4 x i16>, ptr addrspace(1) %in, align 8, !nontemporal !{i32 1}
  %mixed = shufflevector <4 x i16> %vector, <4 x i16> splat (i16 7), <2 x i32> <i32 5, i32 poison>
  %lane = extractelement <4 x i16> %vector, i32 %n
  %changed = insertelement <2 x i16> %mixed, i16 %lane, i64 1
  %signs = icmp slt <2 x i16> %changed, zeroinitializer
  %chosen = select <2 x i1> %signs, <2 x i16> %changed, <2 x i16> <i16 1, i16 -2>
  %frozen = freeze <2 x i16> %chosen
  %halved = ashr exact <2 x i16> %frozen, splat (i16 1)
  %places = getelementptr i32, ptr addrspace(1) %"the output", <2 x i16> %halved
  %place = extractelement <2 x ptr addrspace(1)> %places, i32 0
  %pair = call { i128, bfloat } @wide(i128 5, ptr addrspace(5) byval(%node) align 8 %copy)
  %big = extractvalue { i128, bfloat } %pair, 0
  %word = trunc nsw i128 %big to i32
  %other = call i32 %callee(i32 %word)
  %aliased = call i32 @also_lookup(i32 %other)
  %old = atomicrmw volatile umax ptr addrspace(1) %place, i32 %aliased syncscope("agent-one-as") acq_rel, align 4, !amdgpu.no.remote.memory !{}
  %swap = cmpxchg weak ptr addrspacecast (ptr addrspace(3) @dynamic to ptr), i32 %old, i32 1 release acquire, align 4
  %seen = extractvalue { i32, i1 } %swap, 0
  %lanes = call i32 @llvm.read_register.i32(metadata !{!"exec_hi"})
  %hidden = call i32 asm sideeffect "; nothing", "=v,0"(i32 %lanes)
  fence syncscope("workgroup") seq_cst
  %flag = load atomic i32, ptr addrspace(1) %in syncscope("singlethread") acquire, align 4
  store atomic i32 %seen, ptr addrspace(1) %place release, align 4
  call void @llvm.memcpy.p5.p1.i32(ptr addrspace(5) align 2 %many, ptr addrspace(1) align 8 @first, i32 %flag, i1 false)
  ret void
}

attributes #0 = { "amdgpu-flat-work-group-size"="1,64" "denormal-fp-math-f32"="preserve-sign,preserve-sign" "bare" }

!llvm.module.flags = !{!0, !1}
!llvm.dbg.cu = !{!2}
!0 = !{i32 1, !"amdhsa_code_object_version", i32 400}
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = distinct !DICompileUnit(language: DW_LANG_C, file: !3, emissionKind: LineTablesOnly)
!3 = !DIFile(filename: "k.c", directory: "")
!4 = distinct !DISubprogram(name: "k", file: !3, line: 1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !2)
!5 = !DILexicalBlockFile(scope: !4, file: !9, discriminator: 0)
!6 = !DILocation(line: 3, column: 9, scope: !4)
!7 = !DILocation(line: 70, column: 2, scope: !5)
!8 = distinct !{!8, !{!"llvm.loop.unroll.disable"}}
!9 = !DIFile(filename: "k.h", directory: "")
