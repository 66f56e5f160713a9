; One test says that a counter is more than four steps from its limit.
; target: wave32
define float @f(ptr addrspace(1) %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi float [ 0.0, %entry ], [ %more, %loop ]
  %at = getelementptr [64 x float], ptr addrspace(1) %p, i64 %i
  %x = load float, ptr addrspace(1) %at
  %more = fadd float %sum, %x
  %next = add i64 %i, 1
  %ends = icmp eq i64 %next, %n
  br i1 %ends, label %done, label %loop
done:
  ret float %more
}
; expect:
; define float @f(ptr addrspace(1) %p, i64 %n) {
; b0:
;   %v0 = add i64 %n, -1
;   br label %b3
; b1:
;   %v1 = phi i64 [ %v7, %b1 ], [ %v9, %b5 ]
;   %v2 = phi float [ %v6, %b1 ], [ %v10, %b5 ]
;   %v3 = shl i64 %v1, 8
;   %v4 = getelementptr i8, ptr addrspace(1) %p, i64 %v3
;   %v5 = load float, ptr addrspace(1) %v4, align 4
;   %v6 = fadd float %v2, %v5
;   %v7 = add i64 %v1, 1
;   %v8 = icmp eq i64 %v7, %n
;   br i1 %v8, label %b2, label %b1
; b2:
;   ret float %v6
; b3:
;   %v9 = phi i64 [ 0, %b0 ], [ %v26, %b4 ]
;   %v10 = phi float [ 0.0, %b0 ], [ %v25, %b4 ]
;   %v11 = sub i64 %v0, %v9
;   %v12 = icmp ult i64 %v11, 4
;   br i1 %v12, label %b5, label %b4
; b4:
;   %v13 = shl i64 %v9, 8
;   %v14 = getelementptr i8, ptr addrspace(1) %p, i64 %v13
;   %v15 = load float, ptr addrspace(1) %v14, align 4
;   %v16 = fadd float %v10, %v15
;   %v17 = getelementptr i8, ptr addrspace(1) %v14, i64 256
;   %v18 = load float, ptr addrspace(1) %v17, align 4
;   %v19 = fadd float %v16, %v18
;   %v20 = getelementptr i8, ptr addrspace(1) %v14, i64 512
;   %v21 = load float, ptr addrspace(1) %v20, align 4
;   %v22 = fadd float %v19, %v21
;   %v23 = getelementptr i8, ptr addrspace(1) %v14, i64 768
;   %v24 = load float, ptr addrspace(1) %v23, align 4
;   %v25 = fadd float %v22, %v24
;   %v26 = add i64 %v9, 4
;   br label %b3
; b5:
;   br label %b1
; }
