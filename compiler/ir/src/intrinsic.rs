//! The intrinsics that wavejit knows. Each keeps LLVM's operands and result.
//!
//! `MemCpy`, `MemMove` and `MemSet` also take each pointer's alignment in bytes, as last operands.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effects {
    /// A function of its operands and its work-item alone.
    Pure,
    /// Depends on which lanes run it: it may be dropped, but not moved between blocks.
    Convergent,
    Any,
}

macro_rules! intrinsics {
    ($($variant:ident $name:literal $effects:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Intrinsic {
            $($variant,)*
        }

        impl Intrinsic {
            /// Its name, without type suffixes.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            pub(crate) fn from_name(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$variant),)*
                    _ => None,
                }
            }

            pub fn effects(self) -> Effects {
                match self {
                    $(Self::$variant => Effects::$effects,)*
                }
            }
        }
    };
}

intrinsics! {
    Abs "llvm.abs" Pure,
    Ctpop "llvm.ctpop" Pure,
    Ctlz "llvm.ctlz" Pure,
    Cttz "llvm.cttz" Pure,
    Bswap "llvm.bswap" Pure,
    BitReverse "llvm.bitreverse" Pure,
    Fshl "llvm.fshl" Pure,
    Fshr "llvm.fshr" Pure,
    UAddSat "llvm.uadd.sat" Pure,
    SAddSat "llvm.sadd.sat" Pure,
    USubSat "llvm.usub.sat" Pure,
    SSubSat "llvm.ssub.sat" Pure,
    UAddOverflow "llvm.uadd.with.overflow" Pure,
    SAddOverflow "llvm.sadd.with.overflow" Pure,
    USubOverflow "llvm.usub.with.overflow" Pure,
    SSubOverflow "llvm.ssub.with.overflow" Pure,
    UMulOverflow "llvm.umul.with.overflow" Pure,
    SMulOverflow "llvm.smul.with.overflow" Pure,
    PtrMask "llvm.ptrmask" Pure,

    FAbs "llvm.fabs" Pure,
    CopySign "llvm.copysign" Pure,
    Fma "llvm.fma" Pure,
    FMulAdd "llvm.fmuladd" Pure,
    MinNum "llvm.minnum" Pure,
    MaxNum "llvm.maxnum" Pure,
    Minimum "llvm.minimum" Pure,
    Maximum "llvm.maximum" Pure,
    Floor "llvm.floor" Pure,
    Ceil "llvm.ceil" Pure,
    FTrunc "llvm.trunc" Pure,
    RoundEven "llvm.roundeven" Pure,
    Round "llvm.round" Pure,
    Sqrt "llvm.sqrt" Pure,
    Exp "llvm.exp" Pure,
    Exp2 "llvm.exp2" Pure,
    Exp10 "llvm.exp10" Pure,
    Log "llvm.log" Pure,
    Log2 "llvm.log2" Pure,
    Log10 "llvm.log10" Pure,
    Pow "llvm.pow" Pure,
    Sin "llvm.sin" Pure,
    Cos "llvm.cos" Pure,
    Ldexp "llvm.ldexp" Pure,
    Frexp "llvm.frexp" Pure,
    Canonicalize "llvm.canonicalize" Pure,
    IsFpClass "llvm.is.fpclass" Pure,
    FpToSiSat "llvm.fptosi.sat" Pure,
    FpToUiSat "llvm.fptoui.sat" Pure,

    MemCpy "llvm.memcpy" Any,
    MemMove "llvm.memmove" Any,
    MemSet "llvm.memset" Any,
    Trap "llvm.trap" Any,
    DebugTrap "llvm.debugtrap" Any,
    UbsanTrap "llvm.ubsantrap" Any,
    StackSave "llvm.stacksave" Any,
    StackRestore "llvm.stackrestore" Any,
    ReadCycleCounter "llvm.readcyclecounter" Any,

    WorkItemIdX "llvm.amdgcn.workitem.id.x" Pure,
    WorkItemIdY "llvm.amdgcn.workitem.id.y" Pure,
    WorkItemIdZ "llvm.amdgcn.workitem.id.z" Pure,
    WorkGroupIdX "llvm.amdgcn.workgroup.id.x" Pure,
    WorkGroupIdY "llvm.amdgcn.workgroup.id.y" Pure,
    WorkGroupIdZ "llvm.amdgcn.workgroup.id.z" Pure,
    DispatchPtr "llvm.amdgcn.dispatch.ptr" Pure,
    DispatchId "llvm.amdgcn.dispatch.id" Pure,
    QueuePtr "llvm.amdgcn.queue.ptr" Pure,
    KernargSegmentPtr "llvm.amdgcn.kernarg.segment.ptr" Pure,
    ImplicitArgPtr "llvm.amdgcn.implicitarg.ptr" Pure,
    WavefrontSize "llvm.amdgcn.wavefrontsize" Pure,
    GroupStaticSize "llvm.amdgcn.groupstaticsize" Pure,
    IsShared "llvm.amdgcn.is.shared" Pure,
    IsPrivate "llvm.amdgcn.is.private" Pure,
    // The high halves of the apertures. LLVM has no such intrinsics: only legalisation makes these.
    SharedBase "llvm.wavejit.shared.base" Pure,
    PrivateBase "llvm.wavejit.private.base" Pure,
    MbcntLo "llvm.amdgcn.mbcnt.lo" Pure,
    MbcntHi "llvm.amdgcn.mbcnt.hi" Pure,

    Rcp "llvm.amdgcn.rcp" Pure,
    Rsq "llvm.amdgcn.rsq" Pure,
    NativeSqrt "llvm.amdgcn.sqrt" Pure,
    NativeExp2 "llvm.amdgcn.exp2" Pure,
    NativeLog2 "llvm.amdgcn.log" Pure,
    NativeSin "llvm.amdgcn.sin" Pure,
    NativeCos "llvm.amdgcn.cos" Pure,
    Fract "llvm.amdgcn.fract" Pure,
    FrexpMant "llvm.amdgcn.frexp.mant" Pure,
    FrexpExp "llvm.amdgcn.frexp.exp" Pure,
    Class "llvm.amdgcn.class" Pure,
    FMed3 "llvm.amdgcn.fmed3" Pure,
    DivScale "llvm.amdgcn.div.scale" Pure,
    DivFmas "llvm.amdgcn.div.fmas" Pure,
    DivFixup "llvm.amdgcn.div.fixup" Pure,
    CvtPkRtz "llvm.amdgcn.cvt.pkrtz" Pure,
    UBfe "llvm.amdgcn.ubfe" Pure,
    SBfe "llvm.amdgcn.sbfe" Pure,
    MulU24 "llvm.amdgcn.mul.u24" Pure,
    MulI24 "llvm.amdgcn.mul.i24" Pure,
    Perm "llvm.amdgcn.perm" Pure,
    AlignByte "llvm.amdgcn.alignbyte" Pure,
    Sffbh "llvm.amdgcn.sffbh" Pure,

    Ballot "llvm.amdgcn.ballot" Convergent,
    ReadFirstLane "llvm.amdgcn.readfirstlane" Convergent,
    ReadLane "llvm.amdgcn.readlane" Convergent,
    WriteLane "llvm.amdgcn.writelane" Convergent,
    DsBpermute "llvm.amdgcn.ds.bpermute" Convergent,
    DsPermute "llvm.amdgcn.ds.permute" Convergent,
    DsSwizzle "llvm.amdgcn.ds.swizzle" Convergent,

    Barrier "llvm.amdgcn.s.barrier" Any,
    WaveBarrier "llvm.amdgcn.wave.barrier" Any,
    Sleep "llvm.amdgcn.s.sleep" Any,
    EndPgm "llvm.amdgcn.endpgm" Any,
    GwsInit "llvm.amdgcn.ds.gws.init" Any,
    GwsBarrier "llvm.amdgcn.ds.gws.barrier" Any,
    GwsSemaV "llvm.amdgcn.ds.gws.sema.v" Any,
    GwsSemaP "llvm.amdgcn.ds.gws.sema.p" Any,
    GwsSemaBr "llvm.amdgcn.ds.gws.sema.br" Any,
    GwsSemaReleaseAll "llvm.amdgcn.ds.gws.sema.release.all" Any,
}
