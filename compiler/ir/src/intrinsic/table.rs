//! One row for each intrinsic: its name after `llvm.`, signature, effects, convergence, divergence and selection.
//!
//! Each keeps LLVM's operands and result. Names that stand for other instructions are not here: lowering replaces them.

use wavejit_isa::Opcode;

use super::signature::slots::*;
use super::signature::{Overload, Signature};
use super::{Convergence, Divergence, Effects, IntrinsicInfo, Selection};

macro_rules! signature {
    ($named:ident) => { $named };
    (($($operand:ident),*) -> $result:ident) => { signature!(($($operand),*) -> $result where None) };
    (($($operand:ident),*) -> $result:ident where $overload:ident) => {
        Signature::new(Overload::$overload, &[$result, $($operand),*])
    };
}

macro_rules! intrinsics {
    ($(
        $variant:ident $name:literal $operands:tt $(-> $result:ident $(where $overload:ident)?)?,
        $effects:ident, $convergence:ident, $divergence:ident, $selection:ident $(($($opcode:ident),+))?;
    )*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Intrinsic {
            $($variant,)*
        }

        static ROWS: &[IntrinsicInfo] = &[$(IntrinsicInfo {
            name: concat!("llvm.", $name),
            signature: signature!($operands $(-> $result $(where $overload)?)?),
            effects: Effects::$effects,
            convergence: Convergence::$convergence,
            divergence: Divergence::$divergence,
            selection: Selection::$selection $((&[$(Opcode::$opcode),+]))?,
        }),*];

        impl Intrinsic {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            #[inline]
            pub fn info(self) -> &'static IntrinsicInfo {
                &ROWS[self as usize]
            }

            pub(crate) fn from_name(name: &str) -> Option<Self> {
                match name.strip_prefix("llvm.")? {
                    $($name => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    };
}

const MFMA: Signature = signature!((REGS, REGS, T, IMM32, IMM32, IMM32) -> T where Any);
const MFMA_SCALED: Signature = signature!((REGS, REGS, T, IMM32, IMM32, IMM32, I32, IMM32, I32) -> T where Any);
const SMFMAC: Signature = signature!((REGS, REGS, T, I32, IMM32, IMM32) -> T where Any);
const SWMMAC: Signature = signature!((REGS, REGS, T, INT) -> T where Any);
const SWMMAC_INT: Signature = signature!((FLAG, REGS, FLAG, REGS, T, INT, FLAG) -> T where Any);
const WMMA: Signature = signature!((REGS, REGS, T) -> T where Any);
const WMMA_HALF: Signature = signature!((REGS, REGS, T, FLAG) -> T where Any);
const WMMA_INT: Signature = signature!((FLAG, REGS, FLAG, REGS, T, FLAG) -> T where Any);

intrinsics! {
    // Integers.
    Abs "abs" (T, FLAG) -> T where Ints, Pure, Movable, AsOperands, Lowered;
    Ctpop "ctpop" (T) -> T where Ints, Pure, Movable, AsOperands, Lowered;
    Ctlz "ctlz" (T, FLAG) -> T where Ints, Pure, Movable, AsOperands, Lowered;
    Cttz "cttz" (T, FLAG) -> T where Ints, Pure, Movable, AsOperands, Lowered;
    Bswap "bswap" (T) -> T where Swappable, Pure, Movable, AsOperands, Lowered;
    BitReverse "bitreverse" (T) -> T where Ints, Pure, Movable, AsOperands, Lowered;
    Fshl "fshl" (T, T, T) -> T where Ints, Pure, Movable, AsOperands, Lowered;
    Fshr "fshr" (T, T, T) -> T where Ints, Pure, Movable, AsOperands, Lowered;
    UAddSat "uadd.sat" (T, T) -> T where Ints, Pure, Movable, AsOperands, Lowered;
    SAddSat "sadd.sat" (T, T) -> T where Ints, Pure, Movable, AsOperands, Lowered;
    USubSat "usub.sat" (T, T) -> T where Ints, Pure, Movable, AsOperands, Lowered;
    SSubSat "ssub.sat" (T, T) -> T where Ints, Pure, Movable, AsOperands, Lowered;
    UAddOverflow "uadd.with.overflow" (T, T) -> WITH_FLAG where Ints, Pure, Movable, AsOperands, Lowered;
    SAddOverflow "sadd.with.overflow" (T, T) -> WITH_FLAG where Ints, Pure, Movable, AsOperands, Lowered;
    USubOverflow "usub.with.overflow" (T, T) -> WITH_FLAG where Ints, Pure, Movable, AsOperands, Lowered;
    SSubOverflow "ssub.with.overflow" (T, T) -> WITH_FLAG where Ints, Pure, Movable, AsOperands, Lowered;
    UMulOverflow "umul.with.overflow" (T, T) -> WITH_FLAG where Ints, Pure, Movable, AsOperands, Lowered;
    SMulOverflow "smul.with.overflow" (T, T) -> WITH_FLAG where Ints, Pure, Movable, AsOperands, Lowered;
    AtMost "wavejit.at.most" (I32, IMM32) -> I32, Pure, Movable, AsOperands, Lowered;
    PtrMask "ptrmask" (T, INTS) -> T where Pointers, Pure, Movable, AsOperands, Lowered;

    // Floats.
    FAbs "fabs" (T) -> T where Floats, Pure, Movable, AsOperands, Lowered;
    CopySign "copysign" (T, T) -> T where Floats, Pure, Movable, AsOperands, Lowered;
    Fma "fma" (T, T, T) -> T where Floats, Pure, Movable, AsOperands, Lowered;
    FMulAdd "fmuladd" (T, T, T) -> T where Floats, Pure, Movable, AsOperands, Lowered;
    MinNum "minnum" (T, T) -> T where Floats, Pure, Movable, AsOperands, Lowered;
    MaxNum "maxnum" (T, T) -> T where Floats, Pure, Movable, AsOperands, Lowered;
    Minimum "minimum" (T, T) -> T where Floats, Pure, Movable, AsOperands, Lowered;
    Maximum "maximum" (T, T) -> T where Floats, Pure, Movable, AsOperands, Lowered;
    Floor "floor" (T) -> T where Floats, Pure, Movable, AsOperands, Native(VFloorF16, VFloorF32, VFloorF64);
    Ceil "ceil" (T) -> T where Floats, Pure, Movable, AsOperands, Native(VCeilF16, VCeilF32, VCeilF64);
    FTrunc "trunc" (T) -> T where Floats, Pure, Movable, AsOperands, Native(VTruncF16, VTruncF32, VTruncF64);
    RoundEven "roundeven" (T) -> T where Floats, Pure, Movable, AsOperands, Native(VRndneF16, VRndneF32, VRndneF64);
    Round "round" (T) -> T where Floats, Pure, Movable, AsOperands, Lowered;
    Sqrt "sqrt" (T) -> T where Floats, Pure, Movable, AsOperands, Lowered;
    Exp "exp" (T) -> T where Floats, Pure, Movable, AsOperands, Lowered;
    Exp2 "exp2" (T) -> T where Floats, Pure, Movable, AsOperands, Lowered;
    Exp10 "exp10" (T) -> T where Floats, Pure, Movable, AsOperands, Lowered;
    Log "log" (T) -> T where Floats, Pure, Movable, AsOperands, Lowered;
    Log2 "log2" (T) -> T where Floats, Pure, Movable, AsOperands, Lowered;
    Log10 "log10" (T) -> T where Floats, Pure, Movable, AsOperands, Lowered;
    Pow "pow" (T, T) -> T where Floats, Pure, Movable, AsOperands, Lowered;
    Sin "sin" (T) -> T where Floats, Pure, Movable, AsOperands, Lowered;
    Cos "cos" (T) -> T where Floats, Pure, Movable, AsOperands, Lowered;
    Ldexp "ldexp" (T, INTS) -> T where Floats, Pure, Movable, AsOperands, Native(VLdexpF16, VLdexpF32, VLdexpF64);
    Frexp "frexp" (T) -> WITH_INT where Floats, Pure, Movable, AsOperands, Lowered;
    Canonicalize "canonicalize" (T) -> T where Floats, Pure, Movable, AsOperands, Lowered;
    IsFpClass "is.fpclass" (T, IMM32) -> BOOLS where Floats, Pure, Movable, AsOperands, Lowered;
    FpToSiSat "fptosi.sat" (T) -> INTS where Floats, Pure, Movable, AsOperands, Lowered;
    FpToUiSat "fptoui.sat" (T) -> INTS where Floats, Pure, Movable, AsOperands, Lowered;

    // Memory and control. The first three also take each pointer's alignment in bytes, as last operands.
    MemCpy "memcpy" (PTR, PTR, INT, FLAG, IMM32, IMM32) -> VOID, Memory, Movable, Uniform, Lowered;
    MemMove "memmove" (PTR, PTR, INT, FLAG, IMM32, IMM32) -> VOID, Memory, Movable, Uniform, Lowered;
    MemSet "memset" (PTR, I8, INT, FLAG, IMM32) -> VOID, Memory, Movable, Uniform, Lowered;
    Trap "trap" () -> VOID, Volatile, Movable, Uniform, Lowered;
    TrapWithQueue "wavejit.trap" (CONSTANT) -> VOID, Volatile, Movable, Uniform, Lowered;
    DebugTrap "debugtrap" () -> VOID, Volatile, Movable, Uniform, Lowered;
    UbsanTrap "ubsantrap" (IMM8) -> VOID, Volatile, Movable, Uniform, Lowered;
    StackSave "stacksave" () -> PTR, Memory, Movable, Uniform, Lowered;
    StackRestore "stackrestore" (PTR) -> VOID, Memory, Movable, Uniform, Lowered;
    ReadCycleCounter "readcyclecounter" () -> I64, Volatile, Movable, Uniform, Lowered;

    // What a wave is given. `wavejit.*` are made only by passes.
    WorkItemIdX "amdgcn.workitem.id.x" () -> I32, Pure, Movable, Divergent, Lowered;
    WorkItemIdY "amdgcn.workitem.id.y" () -> I32, Pure, Movable, Divergent, Lowered;
    WorkItemIdZ "amdgcn.workitem.id.z" () -> I32, Pure, Movable, Divergent, Lowered;
    WorkGroupIdX "amdgcn.workgroup.id.x" () -> I32, Pure, Movable, Uniform, Lowered;
    WorkGroupIdY "amdgcn.workgroup.id.y" () -> I32, Pure, Movable, Uniform, Lowered;
    WorkGroupIdZ "amdgcn.workgroup.id.z" () -> I32, Pure, Movable, Uniform, Lowered;
    WaveId "amdgcn.wave.id" () -> I32, Pure, PerLane, Uniform, Lowered;
    DispatchPtr "amdgcn.dispatch.ptr" () -> CONSTANT, Pure, Movable, Uniform, Lowered;
    DispatchId "amdgcn.dispatch.id" () -> I64, Pure, Movable, Uniform, Lowered;
    QueuePtr "amdgcn.queue.ptr" () -> CONSTANT, Pure, Movable, Uniform, Lowered;
    KernargSegmentPtr "amdgcn.kernarg.segment.ptr" () -> CONSTANT, Pure, Movable, Uniform, Lowered;
    ImplicitArgPtr "amdgcn.implicitarg.ptr" () -> CONSTANT, Pure, Movable, Uniform, Lowered;
    WavefrontSize "amdgcn.wavefrontsize" () -> I32, Pure, Movable, Uniform, Lowered;
    GroupStaticSize "amdgcn.groupstaticsize" () -> I32, Pure, Movable, Uniform, Lowered;
    IsShared "amdgcn.is.shared" (FLAT) -> I1, Pure, Movable, AsOperands, Lowered;
    IsPrivate "amdgcn.is.private" (FLAT) -> I1, Pure, Movable, AsOperands, Lowered;
    SharedBase "wavejit.shared.base" () -> I32, Pure, Movable, Uniform, Lowered;
    PrivateBase "wavejit.private.base" () -> I32, Pure, Movable, Uniform, Lowered;

    // The processor's own floating-point operations.
    Rcp "amdgcn.rcp" (T) -> T where Float, Pure, Movable, AsOperands, Native(VRcpF16, VRcpF32, VRcpF64);
    Rsq "amdgcn.rsq" (T) -> T where Float, Pure, Movable, AsOperands, Native(VRsqF16, VRsqF32, VRsqF64);
    RcpLegacy "amdgcn.rcp.legacy" (F32) -> F32, Pure, Movable, AsOperands, Native(VRcpLegacyF32);
    RsqLegacy "amdgcn.rsq.legacy" (F32) -> F32, Pure, Movable, AsOperands, Native(VRsqLegacyF32);
    FMadFlushing "amdgcn.fmad.ftz" (T, T, T) -> T where ShortFloat, Pure, Movable, AsOperands, Native(VMadF16, VMadF32);
    NativeSqrt "amdgcn.sqrt" (T) -> T where Float, Pure, Movable, AsOperands, Native(VSqrtF16, VSqrtF32, VSqrtF64);
    NativeExp2 "amdgcn.exp2" (T) -> T where ShortFloat, Pure, Movable, AsOperands, Native(VExpF16, VExpF32);
    NativeLog2 "amdgcn.log" (T) -> T where ShortFloat, Pure, Movable, AsOperands, Native(VLogF16, VLogF32);
    NativeSin "amdgcn.sin" (T) -> T where ShortFloat, Pure, Movable, AsOperands, Native(VSinF16, VSinF32);
    NativeCos "amdgcn.cos" (T) -> T where ShortFloat, Pure, Movable, AsOperands, Native(VCosF16, VCosF32);
    Fract "amdgcn.fract" (T) -> T where Float, Pure, Movable, AsOperands, Native(VFractF16, VFractF32, VFractF64);
    FrexpMant "amdgcn.frexp.mant" (T) -> T where Float, Pure, Movable, AsOperands,
        Native(VFrexpMantF16, VFrexpMantF32, VFrexpMantF64);
    FrexpExp "amdgcn.frexp.exp" (T) -> INT where Float, Pure, Movable, AsOperands,
        Native(VFrexpExpI16F16, VFrexpExpI32F32, VFrexpExpI32F64);
    Class "amdgcn.class" (T, I32) -> I1 where Float, Pure, Movable, AsOperands,
        Native(VCmpClassF16, VCmpClassF32, VCmpClassF64);
    FMed3 "amdgcn.fmed3" (T, T, T) -> T where ShortFloat, Pure, Movable, AsOperands, Native(VMed3F16, VMed3F32);
    DivScale "amdgcn.div.scale" (T, T, FLAG) -> WITH_FLAG where LongFloat, Pure, Movable, AsOperands, Lowered;
    DivFmas "amdgcn.div.fmas" (T, T, T, I1) -> T where LongFloat, Pure, Movable, AsOperands, Lowered;
    DivFixup "amdgcn.div.fixup" (T, T, T) -> T where Float, Pure, Movable, AsOperands,
        Native(VDivFixupF16, VDivFixupF32, VDivFixupF64);
    CvtPkRtz "amdgcn.cvt.pkrtz" (F32, F32) -> V2F16, Pure, Movable, AsOperands, Native(VCvtPkRtzF16F32);

    // On both 16-bit halves of a dword. A shift takes its amounts first.
    PackedAdd "wavejit.packed.add" (I32, I32) -> I32, Pure, Movable, AsOperands, Native(VPkAddU16);
    PackedSub "wavejit.packed.sub" (I32, I32) -> I32, Pure, Movable, AsOperands, Native(VPkSubU16);
    PackedUAddSat "wavejit.packed.uadd.sat" (I32, I32) -> I32, Pure, Movable, AsOperands, Native(VPkAddU16);
    PackedSAddSat "wavejit.packed.sadd.sat" (I32, I32) -> I32, Pure, Movable, AsOperands, Native(VPkAddI16);
    PackedUSubSat "wavejit.packed.usub.sat" (I32, I32) -> I32, Pure, Movable, AsOperands, Native(VPkSubU16);
    PackedSSubSat "wavejit.packed.ssub.sat" (I32, I32) -> I32, Pure, Movable, AsOperands, Native(VPkSubI16);
    PackedMul "wavejit.packed.mul" (I32, I32) -> I32, Pure, Movable, AsOperands, Native(VPkMulLoU16);
    PackedUMin "wavejit.packed.umin" (I32, I32) -> I32, Pure, Movable, AsOperands, Native(VPkMinU16);
    PackedUMax "wavejit.packed.umax" (I32, I32) -> I32, Pure, Movable, AsOperands, Native(VPkMaxU16);
    PackedSMin "wavejit.packed.smin" (I32, I32) -> I32, Pure, Movable, AsOperands, Native(VPkMinI16);
    PackedSMax "wavejit.packed.smax" (I32, I32) -> I32, Pure, Movable, AsOperands, Native(VPkMaxI16);
    PackedShl "wavejit.packed.shl" (I32, I32) -> I32, Pure, Movable, AsOperands, Native(VPkLshlrevB16);
    PackedLShr "wavejit.packed.lshr" (I32, I32) -> I32, Pure, Movable, AsOperands, Native(VPkLshrrevB16);
    PackedAShr "wavejit.packed.ashr" (I32, I32) -> I32, Pure, Movable, AsOperands, Native(VPkAshrrevI16);

    // Its own integer operations, and those for graphics that compute code borrows.
    UBfe "amdgcn.ubfe" (T, I32, I32) -> T where Word, Pure, Movable, AsOperands, Native(VBfeU32);
    SBfe "amdgcn.sbfe" (T, I32, I32) -> T where Word, Pure, Movable, AsOperands, Native(VBfeI32);
    MulU24 "amdgcn.mul.u24" (I32, I32) -> T where Word, Pure, Movable, AsOperands, Native(VMulU32U24);
    MulI24 "amdgcn.mul.i24" (I32, I32) -> T where Word, Pure, Movable, AsOperands, Native(VMulI32I24);
    Perm "amdgcn.perm" (I32, I32, I32) -> I32, Pure, Movable, AsOperands, Native(VPermB32);
    AlignByte "amdgcn.alignbyte" (I32, I32, I32) -> I32, Pure, Movable, AsOperands, Native(VAlignbyteB32);
    Sffbh "amdgcn.sffbh" (I32) -> I32, Pure, Movable, AsOperands, Lowered;
    MulHiU24 "amdgcn.mulhi.u24" (I32, I32) -> I32, Pure, Movable, AsOperands, Native(VMulHiU32U24);
    MulHiI24 "amdgcn.mulhi.i24" (I32, I32) -> I32, Pure, Movable, AsOperands, Native(VMulHiI32I24);
    FMulLegacy "amdgcn.fmul.legacy" (F32, F32) -> F32, Pure, Movable, AsOperands, Native(VMulDx9ZeroF32, VMulLegacyF32);
    FmaLegacy "amdgcn.fma.legacy" (F32, F32, F32) -> F32, Pure, Movable, AsOperands, Native(VFmaDx9ZeroF32);
    TrigPreop "amdgcn.trig.preop" (F64, I32) -> F64, Pure, Movable, AsOperands, Native(VTrigPreopF64);
    CubeId "amdgcn.cubeid" (F32, F32, F32) -> F32, Pure, Movable, AsOperands, Native(VCubeidF32);
    CubeMa "amdgcn.cubema" (F32, F32, F32) -> F32, Pure, Movable, AsOperands, Native(VCubemaF32);
    CubeSc "amdgcn.cubesc" (F32, F32, F32) -> F32, Pure, Movable, AsOperands, Native(VCubescF32);
    CubeTc "amdgcn.cubetc" (F32, F32, F32) -> F32, Pure, Movable, AsOperands, Native(VCubetcF32);
    Lerp "amdgcn.lerp" (I32, I32, I32) -> I32, Pure, Movable, AsOperands, Native(VLerpU8);
    SadU8 "amdgcn.sad.u8" (I32, I32, I32) -> I32, Pure, Movable, AsOperands, Native(VSadU8);
    SadHiU8 "amdgcn.sad.hi.u8" (I32, I32, I32) -> I32, Pure, Movable, AsOperands, Native(VSadHiU8);
    SadU16 "amdgcn.sad.u16" (I32, I32, I32) -> I32, Pure, Movable, AsOperands, Native(VSadU16);
    MsadU8 "amdgcn.msad.u8" (I32, I32, I32) -> I32, Pure, Movable, AsOperands, Native(VMsadU8);
    Qsad "amdgcn.qsad.pk.u16.u8" (I64, I32, I64) -> I64, Pure, Movable, AsOperands, Native(VQsadPkU16U8);
    Mqsad "amdgcn.mqsad.pk.u16.u8" (I64, I32, I64) -> I64, Pure, Movable, AsOperands, Native(VMqsadPkU16U8);
    CvtOffset "amdgcn.cvt.off.f32.i4" (I32) -> F32, Pure, Movable, AsOperands, Native(VCvtOffF32I4);
    AshrPkI8 "amdgcn.ashr.pk.i8.i32" (I32, I32, I32) -> I16, Pure, Movable, AsOperands, Native(VAshrPkI8I32);
    AshrPkU8 "amdgcn.ashr.pk.u8.i32" (I32, I32, I32) -> I16, Pure, Movable, AsOperands, Native(VAshrPkU8I32);
    CvtPkU8 "amdgcn.cvt.pk.u8.f32" (F32, I32, I32) -> I32, Pure, Movable, AsOperands, Native(VCvtPkU8F32);
    CvtPkI16 "amdgcn.cvt.pk.i16" (I32, I32) -> DWORD, Pure, Movable, AsOperands, Native(VCvtPkI16I32);
    CvtPkU16 "amdgcn.cvt.pk.u16" (I32, I32) -> DWORD, Pure, Movable, AsOperands, Native(VCvtPkU16U32);
    CvtPkNormI16 "amdgcn.cvt.pknorm.i16" (F32, F32) -> DWORD, Pure, Movable, AsOperands, Native(VCvtPkNormI16F32);
    CvtPkNormU16 "amdgcn.cvt.pknorm.u16" (F32, F32) -> DWORD, Pure, Movable, AsOperands, Native(VCvtPkNormU16F32);

    // Dot products.
    FDot2 "amdgcn.fdot2" (DWORD, DWORD, F32, FLAG) -> F32, Pure, Movable, AsOperands, Native(VDot2F32F16);
    FDot2Half "amdgcn.fdot2.f16.f16" (DWORD, DWORD, F16) -> F16, Pure, Movable, AsOperands, Native(VDot2F16F16);
    FDot2Bf16 "amdgcn.fdot2.f32.bf16" (DWORD, DWORD, F32, FLAG) -> F32, Pure, Movable, AsOperands, Native(VDot2F32Bf16);
    FDot2Bfloat "amdgcn.fdot2.bf16.bf16" (DWORD, DWORD, REGS) -> REGS, Pure, Movable, AsOperands, Native(VDot2Bf16Bf16);
    SDot2 "amdgcn.sdot2" (DWORD, DWORD, I32, FLAG) -> I32, Pure, Movable, AsOperands, Native(VDot2I32I16);
    UDot2 "amdgcn.udot2" (DWORD, DWORD, I32, FLAG) -> I32, Pure, Movable, AsOperands, Native(VDot2U32U16);
    SDot4 "amdgcn.sdot4" (I32, I32, I32, FLAG) -> I32, Pure, Movable, AsOperands, Native(VDot4I32I8, VDot4I32Iu8);
    UDot4 "amdgcn.udot4" (I32, I32, I32, FLAG) -> I32, Pure, Movable, AsOperands, Native(VDot4U32U8);
    SUDot4 "amdgcn.sudot4" (FLAG, I32, FLAG, I32, I32, FLAG) -> I32, Pure, Movable, AsOperands, Native(VDot4I32Iu8);
    SDot8 "amdgcn.sdot8" (I32, I32, I32, FLAG) -> I32, Pure, Movable, AsOperands, Native(VDot8I32I4, VDot8I32Iu4);
    UDot8 "amdgcn.udot8" (I32, I32, I32, FLAG) -> I32, Pure, Movable, AsOperands, Native(VDot8U32U4);
    SUDot8 "amdgcn.sudot8" (FLAG, I32, FLAG, I32, I32, FLAG) -> I32, Pure, Movable, AsOperands, Native(VDot8I32Iu4);

    // Across lanes.
    Ballot "amdgcn.ballot" (I1) -> T where Word, Pure, Convergent, Uniform, Lowered;
    MbcntLo "amdgcn.mbcnt.lo" (I32, I32) -> I32, Pure, PerLane, Divergent, Native(VMbcntLoU32B32);
    MbcntHi "amdgcn.mbcnt.hi" (I32, I32) -> I32, Pure, PerLane, Divergent, Lowered;
    ReadFirstLane "amdgcn.readfirstlane" (T) -> T where Moved, Pure, Convergent, Uniform, Lowered;
    ReadLane "amdgcn.readlane" (T, UNIFORM) -> T where Moved, Pure, Convergent, Uniform, Lowered;
    WriteLane "amdgcn.writelane" (T, I32, T) -> T where Moved, Pure, Convergent, Divergent, Lowered;
    DsBpermute "amdgcn.ds.bpermute" (I32, I32) -> I32, Pure, Convergent, Divergent, Native(DsBpermuteB32);
    DsPermute "amdgcn.ds.permute" (I32, I32) -> I32, Pure, Convergent, Divergent, Native(DsPermuteB32);
    DsSwizzle "amdgcn.ds.swizzle" (I32, IMM32) -> I32, Pure, Convergent, Divergent, Native(DsSwizzleB32);
    UpdateDpp "amdgcn.update.dpp" (T, T, IMM32, IMM32, IMM32, FLAG) -> T where Moved, Pure, Convergent, Divergent,
        Native(VMovB32);
    MovDpp8 "amdgcn.mov.dpp8" (T, IMM32) -> T where Moved, Pure, Convergent, Divergent, Native(VMovB32);
    PermLane16 "amdgcn.permlane16" (T, T, I32, I32, FLAG, FLAG) -> T where Moved, Pure, Convergent, Divergent,
        Native(VPermlane16B32);
    PermLaneX16 "amdgcn.permlanex16" (T, T, I32, I32, FLAG, FLAG) -> T where Moved, Pure, Convergent, Divergent,
        Native(VPermlanex16B32);
    PermLane16Var "amdgcn.permlane16.var" (I32, I32, I32, FLAG, FLAG) -> I32, Pure, Convergent, Divergent,
        Native(VPermlane16VarB32);
    PermLaneX16Var "amdgcn.permlanex16.var" (I32, I32, I32, FLAG, FLAG) -> I32, Pure, Convergent, Divergent,
        Native(VPermlanex16VarB32);
    PermLane64 "amdgcn.permlane64" (T) -> T where Moved, Pure, Convergent, Divergent, Native(VPermlane64B32);
    PermLane16Swap "wavejit.permlane16.swap" (DWORD, DWORD, FLAG, FLAG) -> REGS, Pure, Convergent, Divergent,
        Native(VPermlane16SwapB32);
    PermLane32Swap "wavejit.permlane32.swap" (DWORD, DWORD, FLAG, FLAG) -> REGS, Pure, Convergent, Divergent,
        Native(VPermlane32SwapB32);
    DsBpermuteInactive "amdgcn.ds.bpermute.fi.b32" (I32, I32) -> I32, Pure, Convergent, Divergent,
        Native(DsBpermuteFiB32);
    SetInactive "amdgcn.set.inactive" (T, T) -> T where Moved, Pure, Convergent, Divergent, Lowered;
    WholeWave "amdgcn.strict.wwm" (T) -> T where Moved, Pure, Convergent, AsOperands, Lowered;
    WaveAdd "amdgcn.wave.reduce.add" (T, IMM32) -> T where Word, Pure, Convergent, Uniform, Lowered;
    WaveSub "amdgcn.wave.reduce.sub" (T, IMM32) -> T where Word, Pure, Convergent, Uniform, Lowered;
    WaveAnd "amdgcn.wave.reduce.and" (T, IMM32) -> T where Word, Pure, Convergent, Uniform, Lowered;
    WaveOr "amdgcn.wave.reduce.or" (T, IMM32) -> T where Word, Pure, Convergent, Uniform, Lowered;
    WaveXor "amdgcn.wave.reduce.xor" (T, IMM32) -> T where Word, Pure, Convergent, Uniform, Lowered;
    WaveSMin "amdgcn.wave.reduce.min" (T, IMM32) -> T where Word, Pure, Convergent, Uniform, Lowered;
    WaveSMax "amdgcn.wave.reduce.max" (T, IMM32) -> T where Word, Pure, Convergent, Uniform, Lowered;
    WaveUMin "amdgcn.wave.reduce.umin" (T, IMM32) -> T where Word, Pure, Convergent, Uniform, Lowered;
    WaveUMax "amdgcn.wave.reduce.umax" (T, IMM32) -> T where Word, Pure, Convergent, Uniform, Lowered;
    WaveFAdd "amdgcn.wave.reduce.fadd" (T, IMM32) -> T where LongFloat, Pure, Convergent, Uniform, Lowered;
    WaveFSub "amdgcn.wave.reduce.fsub" (T, IMM32) -> T where LongFloat, Pure, Convergent, Uniform, Lowered;
    WaveFMin "amdgcn.wave.reduce.fmin" (T, IMM32) -> T where LongFloat, Pure, Convergent, Uniform, Lowered;
    WaveFMax "amdgcn.wave.reduce.fmax" (T, IMM32) -> T where LongFloat, Pure, Convergent, Uniform, Lowered;
    WaveShuffle "amdgcn.wave.shuffle" (T, I32) -> T where Moved, Pure, Convergent, Divergent, Lowered;

    // Matrix products.
    Mfma16x16x1F32 "amdgcn.mfma.f32.16x16x1f32" MFMA, Pure, Convergent, Divergent, Native(VMfmaF32_16x16x1F32);
    Mfma4x4x1F32 "amdgcn.mfma.f32.4x4x1f32" MFMA, Pure, Convergent, Divergent, Native(VMfmaF32_4x4x1F32);
    Mfma32x32x2F32 "amdgcn.mfma.f32.32x32x2f32" MFMA, Pure, Convergent, Divergent, Native(VMfmaF32_32x32x2F32);
    Mfma16x16x4F32 "amdgcn.mfma.f32.16x16x4f32" MFMA, Pure, Convergent, Divergent, Native(VMfmaF32_16x16x4F32);
    Mfma16x16x4F16 "amdgcn.mfma.f32.16x16x4f16" MFMA, Pure, Convergent, Divergent, Native(VMfmaF32_16x16x4F16);
    Mfma4x4x4F16 "amdgcn.mfma.f32.4x4x4f16" MFMA, Pure, Convergent, Divergent, Native(VMfmaF32_4x4x4F16);
    Mfma32x32x8F16 "amdgcn.mfma.f32.32x32x8f16" MFMA, Pure, Convergent, Divergent, Native(VMfmaF32_32x32x8F16);
    Mfma16x16x16F16 "amdgcn.mfma.f32.16x16x16f16" MFMA, Pure, Convergent, Divergent, Native(VMfmaF32_16x16x16F16);
    Mfma16x16x32F16 "amdgcn.mfma.f32.16x16x32.f16" MFMA, Pure, Convergent, Divergent, Native(VMfmaF32_16x16x32F16);
    Mfma32x32x16F16 "amdgcn.mfma.f32.32x32x16.f16" MFMA, Pure, Convergent, Divergent, Native(VMfmaF32_32x32x16F16);
    Mfma16x16x2Bf16 "amdgcn.mfma.f32.16x16x2bf16" MFMA, Pure, Convergent, Divergent, Native(VMfmaF32_16x16x2Bf16);
    Mfma4x4x2Bf16 "amdgcn.mfma.f32.4x4x2bf16" MFMA, Pure, Convergent, Divergent, Native(VMfmaF32_4x4x2Bf16);
    Mfma32x32x4Bf16 "amdgcn.mfma.f32.32x32x4bf16" MFMA, Pure, Convergent, Divergent, Native(VMfmaF32_32x32x4Bf16);
    Mfma16x16x8Bf16 "amdgcn.mfma.f32.16x16x8bf16" MFMA, Pure, Convergent, Divergent, Native(VMfmaF32_16x16x8Bf16);
    Mfma16x16x4Bf16 "amdgcn.mfma.f32.16x16x4bf16.1k" MFMA, Pure, Convergent, Divergent,
        Native(VMfmaF32_16x16x4Bf16_1k, VMfmaF32_16x16x4_4bBf16);
    Mfma4x4x4Bf16 "amdgcn.mfma.f32.4x4x4bf16.1k" MFMA, Pure, Convergent, Divergent,
        Native(VMfmaF32_4x4x4Bf16_1k, VMfmaF32_4x4x4_16bBf16);
    Mfma32x32x8Bf16 "amdgcn.mfma.f32.32x32x8bf16.1k" MFMA, Pure, Convergent, Divergent,
        Native(VMfmaF32_32x32x8Bf16_1k, VMfmaF32_32x32x8Bf16);
    Mfma16x16x16Bf16 "amdgcn.mfma.f32.16x16x16bf16.1k" MFMA, Pure, Convergent, Divergent,
        Native(VMfmaF32_16x16x16Bf16_1k, VMfmaF32_16x16x16Bf16);
    Mfma16x16x32Bf16 "amdgcn.mfma.f32.16x16x32.bf16" MFMA, Pure, Convergent, Divergent, Native(VMfmaF32_16x16x32Bf16);
    Mfma32x32x16Bf16 "amdgcn.mfma.f32.32x32x16.bf16" MFMA, Pure, Convergent, Divergent, Native(VMfmaF32_32x32x16Bf16);
    Mfma16x16x4I8 "amdgcn.mfma.i32.16x16x4i8" MFMA, Pure, Convergent, Divergent, Native(VMfmaI32_16x16x4I8);
    Mfma4x4x4I8 "amdgcn.mfma.i32.4x4x4i8" MFMA, Pure, Convergent, Divergent, Native(VMfmaI32_4x4x4I8);
    Mfma32x32x8I8 "amdgcn.mfma.i32.32x32x8i8" MFMA, Pure, Convergent, Divergent, Native(VMfmaI32_32x32x8I8);
    Mfma16x16x16I8 "amdgcn.mfma.i32.16x16x16i8" MFMA, Pure, Convergent, Divergent, Native(VMfmaI32_16x16x16I8);
    Mfma32x32x16I8 "amdgcn.mfma.i32.32x32x16.i8" MFMA, Pure, Convergent, Divergent, Native(VMfmaI32_32x32x16I8);
    Mfma16x16x32I8 "amdgcn.mfma.i32.16x16x32.i8" MFMA, Pure, Convergent, Divergent, Native(VMfmaI32_16x16x32I8);
    Mfma16x16x64I8 "amdgcn.mfma.i32.16x16x64.i8" MFMA, Pure, Convergent, Divergent, Native(VMfmaI32_16x16x64I8);
    Mfma32x32x32I8 "amdgcn.mfma.i32.32x32x32.i8" MFMA, Pure, Convergent, Divergent, Native(VMfmaI32_32x32x32I8);
    Mfma16x16x4F64 "amdgcn.mfma.f64.16x16x4f64" MFMA, Pure, Convergent, Divergent, Native(VMfmaF64_16x16x4F64);
    WmmaF32F16 "amdgcn.wmma.f32.16x16x16.f16" WMMA, Pure, Convergent, Divergent,
        Native(VWmmaF32_16x16x16F16, VWmmaF32_16x16x16F16Packed);
    WmmaF32Bf16 "amdgcn.wmma.f32.16x16x16.bf16" WMMA, Pure, Convergent, Divergent,
        Native(VWmmaF32_16x16x16Bf16, VWmmaF32_16x16x16Bf16Packed);
    WmmaF16 "amdgcn.wmma.f16.16x16x16.f16" WMMA_HALF, Pure, Convergent, Divergent,
        Native(VWmmaF16_16x16x16F16, VWmmaF16_16x16x16F16Packed);
    WmmaBf16 "amdgcn.wmma.bf16.16x16x16.bf16" WMMA_HALF, Pure, Convergent, Divergent,
        Native(VWmmaBf16_16x16x16Bf16, VWmmaBf16_16x16x16Bf16Packed);
    WmmaI8 "amdgcn.wmma.i32.16x16x16.iu8" WMMA_INT, Pure, Convergent, Divergent,
        Native(VWmmaI32_16x16x16Iu8, VWmmaI32_16x16x16Iu8Packed);
    WmmaI4 "amdgcn.wmma.i32.16x16x16.iu4" WMMA_INT, Pure, Convergent, Divergent,
        Native(VWmmaI32_16x16x16Iu4, VWmmaI32_16x16x16Iu4Packed);
    WmmaDeepI4 "amdgcn.wmma.i32.16x16x32.iu4" WMMA_INT, Pure, Convergent, Divergent, Native(VWmmaI32_16x16x32Iu4Packed);
    Mfma32x32x1f32 "amdgcn.mfma.f32.32x32x1f32" MFMA, Pure, Convergent, Divergent, Native(VMfmaF32_32x32x1f32);
    Mfma32x32x4f16 "amdgcn.mfma.f32.32x32x4f16" MFMA, Pure, Convergent, Divergent, Native(VMfmaF32_32x32x4f16);
    Mfma32x32x4i8 "amdgcn.mfma.i32.32x32x4i8" MFMA, Pure, Convergent, Divergent, Native(VMfmaI32_32x32x4i8);
    Mfma32x32x2bf16 "amdgcn.mfma.f32.32x32x2bf16" MFMA, Pure, Convergent, Divergent, Native(VMfmaF32_32x32x2bf16);
    Mfma32x32x4bf16 "amdgcn.mfma.f32.32x32x4bf16.1k" MFMA, Pure, Convergent, Divergent,
        Native(VMfmaF32_32x32x4bf16_1k, VMfmaF32_32x32x4_2bBf16);
    Mfma4x4x4f64 "amdgcn.mfma.f64.4x4x4f64" MFMA, Pure, Convergent, Divergent, Native(VMfmaF64_4x4x4f64);
    Mfma16x16x8Xf32 "amdgcn.mfma.f32.16x16x8.xf32" MFMA, Pure, Convergent, Divergent, Native(VMfmaF32_16x16x8Xf32);
    Mfma32x32x4Xf32 "amdgcn.mfma.f32.32x32x4.xf32" MFMA, Pure, Convergent, Divergent, Native(VMfmaF32_32x32x4Xf32);
    Mfma16x16x32Bf8Bf8 "amdgcn.mfma.f32.16x16x32.bf8.bf8" MFMA, Pure, Convergent, Divergent,
        Native(VMfmaF32_16x16x32Bf8Bf8);
    Mfma16x16x32Bf8Fp8 "amdgcn.mfma.f32.16x16x32.bf8.fp8" MFMA, Pure, Convergent, Divergent,
        Native(VMfmaF32_16x16x32Bf8Fp8);
    Mfma16x16x32Fp8Bf8 "amdgcn.mfma.f32.16x16x32.fp8.bf8" MFMA, Pure, Convergent, Divergent,
        Native(VMfmaF32_16x16x32Fp8Bf8);
    Mfma16x16x32Fp8Fp8 "amdgcn.mfma.f32.16x16x32.fp8.fp8" MFMA, Pure, Convergent, Divergent,
        Native(VMfmaF32_16x16x32Fp8Fp8);
    Mfma32x32x16Bf8Bf8 "amdgcn.mfma.f32.32x32x16.bf8.bf8" MFMA, Pure, Convergent, Divergent,
        Native(VMfmaF32_32x32x16Bf8Bf8);
    Mfma32x32x16Bf8Fp8 "amdgcn.mfma.f32.32x32x16.bf8.fp8" MFMA, Pure, Convergent, Divergent,
        Native(VMfmaF32_32x32x16Bf8Fp8);
    Mfma32x32x16Fp8Bf8 "amdgcn.mfma.f32.32x32x16.fp8.bf8" MFMA, Pure, Convergent, Divergent,
        Native(VMfmaF32_32x32x16Fp8Bf8);
    Mfma32x32x16Fp8Fp8 "amdgcn.mfma.f32.32x32x16.fp8.fp8" MFMA, Pure, Convergent, Divergent,
        Native(VMfmaF32_32x32x16Fp8Fp8);
    Mfma16x16x128F8f6f4 "amdgcn.mfma.scale.f32.16x16x128.f8f6f4" MFMA_SCALED, Pure, Convergent, Divergent,
        Native(VMfmaF32_16x16x128F8f6f4);
    Mfma32x32x64F8f6f4 "amdgcn.mfma.scale.f32.32x32x64.f8f6f4" MFMA_SCALED, Pure, Convergent, Divergent,
        Native(VMfmaF32_32x32x64F8f6f4);
    Smfmac16x16x32F16 "amdgcn.smfmac.f32.16x16x32.f16" SMFMAC, Pure, Convergent, Divergent,
        Native(VSmfmacF32_16x16x32F16);
    Smfmac32x32x16F16 "amdgcn.smfmac.f32.32x32x16.f16" SMFMAC, Pure, Convergent, Divergent,
        Native(VSmfmacF32_32x32x16F16);
    Smfmac16x16x32Bf16 "amdgcn.smfmac.f32.16x16x32.bf16" SMFMAC, Pure, Convergent, Divergent,
        Native(VSmfmacF32_16x16x32Bf16);
    Smfmac32x32x16Bf16 "amdgcn.smfmac.f32.32x32x16.bf16" SMFMAC, Pure, Convergent, Divergent,
        Native(VSmfmacF32_32x32x16Bf16);
    Smfmac16x16x64I8 "amdgcn.smfmac.i32.16x16x64.i8" SMFMAC, Pure, Convergent, Divergent, Native(VSmfmacI32_16x16x64I8);
    Smfmac32x32x32I8 "amdgcn.smfmac.i32.32x32x32.i8" SMFMAC, Pure, Convergent, Divergent, Native(VSmfmacI32_32x32x32I8);
    Smfmac16x16x64Bf8Bf8 "amdgcn.smfmac.f32.16x16x64.bf8.bf8" SMFMAC, Pure, Convergent, Divergent,
        Native(VSmfmacF32_16x16x64Bf8Bf8);
    Smfmac16x16x64Bf8Fp8 "amdgcn.smfmac.f32.16x16x64.bf8.fp8" SMFMAC, Pure, Convergent, Divergent,
        Native(VSmfmacF32_16x16x64Bf8Fp8);
    Smfmac16x16x64Fp8Bf8 "amdgcn.smfmac.f32.16x16x64.fp8.bf8" SMFMAC, Pure, Convergent, Divergent,
        Native(VSmfmacF32_16x16x64Fp8Bf8);
    Smfmac16x16x64Fp8Fp8 "amdgcn.smfmac.f32.16x16x64.fp8.fp8" SMFMAC, Pure, Convergent, Divergent,
        Native(VSmfmacF32_16x16x64Fp8Fp8);
    Smfmac32x32x32Bf8Bf8 "amdgcn.smfmac.f32.32x32x32.bf8.bf8" SMFMAC, Pure, Convergent, Divergent,
        Native(VSmfmacF32_32x32x32Bf8Bf8);
    Smfmac32x32x32Bf8Fp8 "amdgcn.smfmac.f32.32x32x32.bf8.fp8" SMFMAC, Pure, Convergent, Divergent,
        Native(VSmfmacF32_32x32x32Bf8Fp8);
    Smfmac32x32x32Fp8Bf8 "amdgcn.smfmac.f32.32x32x32.fp8.bf8" SMFMAC, Pure, Convergent, Divergent,
        Native(VSmfmacF32_32x32x32Fp8Bf8);
    Smfmac32x32x32Fp8Fp8 "amdgcn.smfmac.f32.32x32x32.fp8.fp8" SMFMAC, Pure, Convergent, Divergent,
        Native(VSmfmacF32_32x32x32Fp8Fp8);
    Smfmac16x16x64F16 "amdgcn.smfmac.f32.16x16x64.f16" SMFMAC, Pure, Convergent, Divergent,
        Native(VSmfmacF32_16x16x64F16);
    Smfmac32x32x32F16 "amdgcn.smfmac.f32.32x32x32.f16" SMFMAC, Pure, Convergent, Divergent,
        Native(VSmfmacF32_32x32x32F16);
    Smfmac16x16x64Bf16 "amdgcn.smfmac.f32.16x16x64.bf16" SMFMAC, Pure, Convergent, Divergent,
        Native(VSmfmacF32_16x16x64Bf16);
    Smfmac32x32x32Bf16 "amdgcn.smfmac.f32.32x32x32.bf16" SMFMAC, Pure, Convergent, Divergent,
        Native(VSmfmacF32_32x32x32Bf16);
    Smfmac16x16x128I8 "amdgcn.smfmac.i32.16x16x128.i8" SMFMAC, Pure, Convergent, Divergent,
        Native(VSmfmacI32_16x16x128I8);
    Smfmac32x32x64I8 "amdgcn.smfmac.i32.32x32x64.i8" SMFMAC, Pure, Convergent, Divergent, Native(VSmfmacI32_32x32x64I8);
    Smfmac16x16x128Bf8Bf8 "amdgcn.smfmac.f32.16x16x128.bf8.bf8" SMFMAC, Pure, Convergent, Divergent,
        Native(VSmfmacF32_16x16x128Bf8Bf8);
    Smfmac16x16x128Bf8Fp8 "amdgcn.smfmac.f32.16x16x128.bf8.fp8" SMFMAC, Pure, Convergent, Divergent,
        Native(VSmfmacF32_16x16x128Bf8Fp8);
    Smfmac16x16x128Fp8Bf8 "amdgcn.smfmac.f32.16x16x128.fp8.bf8" SMFMAC, Pure, Convergent, Divergent,
        Native(VSmfmacF32_16x16x128Fp8Bf8);
    Smfmac16x16x128Fp8Fp8 "amdgcn.smfmac.f32.16x16x128.fp8.fp8" SMFMAC, Pure, Convergent, Divergent,
        Native(VSmfmacF32_16x16x128Fp8Fp8);
    Smfmac32x32x64Bf8Bf8 "amdgcn.smfmac.f32.32x32x64.bf8.bf8" SMFMAC, Pure, Convergent, Divergent,
        Native(VSmfmacF32_32x32x64Bf8Bf8);
    Smfmac32x32x64Bf8Fp8 "amdgcn.smfmac.f32.32x32x64.bf8.fp8" SMFMAC, Pure, Convergent, Divergent,
        Native(VSmfmacF32_32x32x64Bf8Fp8);
    Smfmac32x32x64Fp8Bf8 "amdgcn.smfmac.f32.32x32x64.fp8.bf8" SMFMAC, Pure, Convergent, Divergent,
        Native(VSmfmacF32_32x32x64Fp8Bf8);
    Smfmac32x32x64Fp8Fp8 "amdgcn.smfmac.f32.32x32x64.fp8.fp8" SMFMAC, Pure, Convergent, Divergent,
        Native(VSmfmacF32_32x32x64Fp8Fp8);
    Wmma16x16x16Fp8Fp8 "amdgcn.wmma.f32.16x16x16.fp8.fp8" WMMA, Pure, Convergent, Divergent,
        Native(VWmmaF32_16x16x16Fp8Fp8);
    Wmma16x16x16Fp8Bf8 "amdgcn.wmma.f32.16x16x16.fp8.bf8" WMMA, Pure, Convergent, Divergent,
        Native(VWmmaF32_16x16x16Fp8Bf8);
    Wmma16x16x16Bf8Fp8 "amdgcn.wmma.f32.16x16x16.bf8.fp8" WMMA, Pure, Convergent, Divergent,
        Native(VWmmaF32_16x16x16Bf8Fp8);
    Wmma16x16x16Bf8Bf8 "amdgcn.wmma.f32.16x16x16.bf8.bf8" WMMA, Pure, Convergent, Divergent,
        Native(VWmmaF32_16x16x16Bf8Bf8);
    Swmmac16x16x32F16 "amdgcn.swmmac.f32.16x16x32.f16" SWMMAC, Pure, Convergent, Divergent,
        Native(VSwmmacF32_16x16x32F16);
    Swmmac16x16x32Bf16 "amdgcn.swmmac.f32.16x16x32.bf16" SWMMAC, Pure, Convergent, Divergent,
        Native(VSwmmacF32_16x16x32Bf16);
    Swmmac16x16x32F16Narrow "amdgcn.swmmac.f16.16x16x32.f16" SWMMAC, Pure, Convergent, Divergent,
        Native(VSwmmacF16_16x16x32F16);
    Swmmac16x16x32Bf16Narrow "amdgcn.swmmac.bf16.16x16x32.bf16" SWMMAC, Pure, Convergent, Divergent,
        Native(VSwmmacBf16_16x16x32Bf16);
    Swmmac16x16x32Iu8 "amdgcn.swmmac.i32.16x16x32.iu8" SWMMAC_INT, Pure, Convergent, Divergent,
        Native(VSwmmacI32_16x16x32Iu8);
    Swmmac16x16x32Iu4 "amdgcn.swmmac.i32.16x16x32.iu4" SWMMAC_INT, Pure, Convergent, Divergent,
        Native(VSwmmacI32_16x16x32Iu4);
    Swmmac16x16x64Iu4 "amdgcn.swmmac.i32.16x16x64.iu4" SWMMAC_INT, Pure, Convergent, Divergent,
        Native(VSwmmacI32_16x16x64Iu4);
    Swmmac16x16x32Fp8Fp8 "amdgcn.swmmac.f32.16x16x32.fp8.fp8" SWMMAC, Pure, Convergent, Divergent,
        Native(VSwmmacF32_16x16x32Fp8Fp8);
    Swmmac16x16x32Fp8Bf8 "amdgcn.swmmac.f32.16x16x32.fp8.bf8" SWMMAC, Pure, Convergent, Divergent,
        Native(VSwmmacF32_16x16x32Fp8Bf8);
    Swmmac16x16x32Bf8Fp8 "amdgcn.swmmac.f32.16x16x32.bf8.fp8" SWMMAC, Pure, Convergent, Divergent,
        Native(VSwmmacF32_16x16x32Bf8Fp8);
    Swmmac16x16x32Bf8Bf8 "amdgcn.swmmac.f32.16x16x32.bf8.bf8" SWMMAC, Pure, Convergent, Divergent,
        Native(VSwmmacF32_16x16x32Bf8Bf8);

    // Floats of four to eight bits, and rounding by random bits.
    CvtF32Fp8 "amdgcn.cvt.f32.fp8" (DWORD, IMM32) -> F32, Pure, Movable, AsOperands, Native(VCvtF32Fp8);
    CvtPkF32Fp8 "amdgcn.cvt.pk.f32.fp8" (DWORD, FLAG) -> REGS, Pure, Movable, AsOperands, Native(VCvtPkF32Fp8);
    CvtPkFp8F32 "amdgcn.cvt.pk.fp8.f32" (F32, F32, DWORD, FLAG) -> DWORD, Pure, Movable, AsOperands,
        Native(VCvtPkFp8F32);
    CvtSrFp8F32 "amdgcn.cvt.sr.fp8.f32" (F32, I32, DWORD, IMM32) -> DWORD, Pure, Movable, AsOperands,
        Native(VCvtSrFp8F32);
    CvtF32Bf8 "amdgcn.cvt.f32.bf8" (DWORD, IMM32) -> F32, Pure, Movable, AsOperands, Native(VCvtF32Bf8);
    CvtPkF32Bf8 "amdgcn.cvt.pk.f32.bf8" (DWORD, FLAG) -> REGS, Pure, Movable, AsOperands, Native(VCvtPkF32Bf8);
    CvtPkBf8F32 "amdgcn.cvt.pk.bf8.f32" (F32, F32, DWORD, FLAG) -> DWORD, Pure, Movable, AsOperands,
        Native(VCvtPkBf8F32);
    CvtSrBf8F32 "amdgcn.cvt.sr.bf8.f32" (F32, I32, DWORD, IMM32) -> DWORD, Pure, Movable, AsOperands,
        Native(VCvtSrBf8F32);
    CvtSrF16F32 "amdgcn.cvt.sr.f16.f32" (DWORD, F32, I32, FLAG) -> DWORD, Pure, Movable, AsOperands,
        Native(VCvtSrF16F32);
    CvtSrBf16F32 "amdgcn.cvt.sr.bf16.f32" (DWORD, F32, I32, FLAG) -> DWORD, Pure, Movable, AsOperands,
        Native(VCvtSrBf16F32);
    CvtScaleF32Fp8 "amdgcn.cvt.scalef32.f32.fp8" (DWORD, F32, IMM32) -> F32, Pure, Movable, AsOperands,
        Native(VCvtScalef32F32Fp8);
    CvtScaleF16Fp8 "amdgcn.cvt.scalef32.f16.fp8" (DWORD, DWORD, F32, IMM32, FLAG) -> DWORD, Pure, Movable, AsOperands,
        Native(VCvtScalef32F16Fp8);
    CvtScalePkF32Fp8 "amdgcn.cvt.scalef32.pk.f32.fp8" (DWORD, F32, FLAG) -> REGS, Pure, Movable, AsOperands,
        Native(VCvtScalef32PkF32Fp8);
    CvtScalePkF16Fp8 "amdgcn.cvt.scalef32.pk.f16.fp8" (DWORD, F32, FLAG) -> DWORD, Pure, Movable, AsOperands,
        Native(VCvtScalef32PkF16Fp8);
    CvtScalePkBf16Fp8 "amdgcn.cvt.scalef32.pk.bf16.fp8" (DWORD, F32, FLAG) -> DWORD, Pure, Movable, AsOperands,
        Native(VCvtScalef32PkBf16Fp8);
    CvtScalePkFp8F32 "amdgcn.cvt.scalef32.pk.fp8.f32" (DWORD, F32, F32, F32, FLAG) -> DWORD, Pure, Movable, AsOperands,
        Native(VCvtScalef32PkFp8F32);
    CvtScalePkFp8F16 "amdgcn.cvt.scalef32.pk.fp8.f16" (DWORD, DWORD, F32, FLAG) -> DWORD, Pure, Movable, AsOperands,
        Native(VCvtScalef32PkFp8F16);
    CvtScalePkFp8Bf16 "amdgcn.cvt.scalef32.pk.fp8.bf16" (DWORD, DWORD, F32, FLAG) -> DWORD, Pure, Movable, AsOperands,
        Native(VCvtScalef32PkFp8Bf16);
    CvtScaleSrFp8F32 "amdgcn.cvt.scalef32.sr.fp8.f32" (DWORD, F32, I32, F32, IMM32) -> DWORD, Pure, Movable, AsOperands,
        Native(VCvtScalef32SrFp8F32);
    CvtScaleSrFp8F16 "amdgcn.cvt.scalef32.sr.fp8.f16" (DWORD, F16, I32, F32, IMM32) -> DWORD, Pure, Movable, AsOperands,
        Native(VCvtScalef32SrFp8F16);
    CvtScaleSrFp8Bf16 "amdgcn.cvt.scalef32.sr.fp8.bf16" (DWORD, BF16, I32, F32, IMM32) -> DWORD, Pure, Movable, AsOperands,
        Native(VCvtScalef32SrFp8Bf16);
    CvtScaleF32Bf8 "amdgcn.cvt.scalef32.f32.bf8" (DWORD, F32, IMM32) -> F32, Pure, Movable, AsOperands,
        Native(VCvtScalef32F32Bf8);
    CvtScaleF16Bf8 "amdgcn.cvt.scalef32.f16.bf8" (DWORD, DWORD, F32, IMM32, FLAG) -> DWORD, Pure, Movable, AsOperands,
        Native(VCvtScalef32F16Bf8);
    CvtScalePkF32Bf8 "amdgcn.cvt.scalef32.pk.f32.bf8" (DWORD, F32, FLAG) -> REGS, Pure, Movable, AsOperands,
        Native(VCvtScalef32PkF32Bf8);
    CvtScalePkF16Bf8 "amdgcn.cvt.scalef32.pk.f16.bf8" (DWORD, F32, FLAG) -> DWORD, Pure, Movable, AsOperands,
        Native(VCvtScalef32PkF16Bf8);
    CvtScalePkBf16Bf8 "amdgcn.cvt.scalef32.pk.bf16.bf8" (DWORD, F32, FLAG) -> DWORD, Pure, Movable, AsOperands,
        Native(VCvtScalef32PkBf16Bf8);
    CvtScalePkBf8F32 "amdgcn.cvt.scalef32.pk.bf8.f32" (DWORD, F32, F32, F32, FLAG) -> DWORD, Pure, Movable, AsOperands,
        Native(VCvtScalef32PkBf8F32);
    CvtScalePkBf8F16 "amdgcn.cvt.scalef32.pk.bf8.f16" (DWORD, DWORD, F32, FLAG) -> DWORD, Pure, Movable, AsOperands,
        Native(VCvtScalef32PkBf8F16);
    CvtScalePkBf8Bf16 "amdgcn.cvt.scalef32.pk.bf8.bf16" (DWORD, DWORD, F32, FLAG) -> DWORD, Pure, Movable, AsOperands,
        Native(VCvtScalef32PkBf8Bf16);
    CvtScaleSrBf8F32 "amdgcn.cvt.scalef32.sr.bf8.f32" (DWORD, F32, I32, F32, IMM32) -> DWORD, Pure, Movable, AsOperands,
        Native(VCvtScalef32SrBf8F32);
    CvtScaleSrBf8F16 "amdgcn.cvt.scalef32.sr.bf8.f16" (DWORD, F16, I32, F32, IMM32) -> DWORD, Pure, Movable, AsOperands,
        Native(VCvtScalef32SrBf8F16);
    CvtScaleSrBf8Bf16 "amdgcn.cvt.scalef32.sr.bf8.bf16" (DWORD, BF16, I32, F32, IMM32) -> DWORD, Pure, Movable, AsOperands,
        Native(VCvtScalef32SrBf8Bf16);
    CvtScalePkF32Fp4 "amdgcn.cvt.scalef32.pk.f32.fp4" (DWORD, F32, IMM32) -> REGS, Pure, Movable, AsOperands,
        Native(VCvtScalef32PkF32Fp4);
    CvtScalePkFp4F32 "amdgcn.cvt.scalef32.pk.fp4.f32" (DWORD, F32, F32, F32, IMM32) -> DWORD, Pure, Movable, AsOperands,
        Native(VCvtScalef32PkFp4F32);
    CvtScaleSrPkFp4F32 "amdgcn.cvt.scalef32.sr.pk.fp4.f32" (DWORD, REGS, I32, F32, IMM32) -> DWORD, Pure, Movable, AsOperands,
        Native(VCvtScalef32SrPkFp4F32);
    CvtScalePkF16Fp4 "amdgcn.cvt.scalef32.pk.f16.fp4" (DWORD, F32, IMM32) -> DWORD, Pure, Movable, AsOperands,
        Native(VCvtScalef32PkF16Fp4);
    CvtScalePkFp4F16 "amdgcn.cvt.scalef32.pk.fp4.f16" (DWORD, DWORD, F32, IMM32) -> DWORD, Pure, Movable, AsOperands,
        Native(VCvtScalef32PkFp4F16);
    CvtScaleSrPkFp4F16 "amdgcn.cvt.scalef32.sr.pk.fp4.f16" (DWORD, DWORD, I32, F32, IMM32) -> DWORD, Pure, Movable, AsOperands,
        Native(VCvtScalef32SrPkFp4F16);
    CvtScalePkBf16Fp4 "amdgcn.cvt.scalef32.pk.bf16.fp4" (DWORD, F32, IMM32) -> DWORD, Pure, Movable, AsOperands,
        Native(VCvtScalef32PkBf16Fp4);
    CvtScalePkFp4Bf16 "amdgcn.cvt.scalef32.pk.fp4.bf16" (DWORD, DWORD, F32, IMM32) -> DWORD, Pure, Movable, AsOperands,
        Native(VCvtScalef32PkFp4Bf16);
    CvtScaleSrPkFp4Bf16 "amdgcn.cvt.scalef32.sr.pk.fp4.bf16" (DWORD, DWORD, I32, F32, IMM32) -> DWORD, Pure, Movable, AsOperands,
        Native(VCvtScalef32SrPkFp4Bf16);
    CvtScale2xpk16Fp6F32 "amdgcn.cvt.scalef32.2xpk16.fp6.f32" (REGS, REGS, F32) -> REGS, Pure, Movable, AsOperands,
        Native(VCvtScalef32_2xpk16Fp6F32);
    CvtScaleSrPk32Fp6F32 "amdgcn.cvt.scalef32.sr.pk32.fp6.f32" (REGS, I32, F32) -> REGS, Pure, Movable, AsOperands,
        Native(VCvtScalef32SrPk32Fp6F32);
    CvtScalePk32F32Fp6 "amdgcn.cvt.scalef32.pk32.f32.fp6" (REGS, F32) -> REGS, Pure, Movable, AsOperands,
        Native(VCvtScalef32Pk32F32Fp6);
    CvtScalePk32Fp6F16 "amdgcn.cvt.scalef32.pk32.fp6.f16" (REGS, F32) -> REGS, Pure, Movable, AsOperands,
        Native(VCvtScalef32Pk32Fp6F16);
    CvtScaleSrPk32Fp6F16 "amdgcn.cvt.scalef32.sr.pk32.fp6.f16" (REGS, I32, F32) -> REGS, Pure, Movable, AsOperands,
        Native(VCvtScalef32SrPk32Fp6F16);
    CvtScalePk32F16Fp6 "amdgcn.cvt.scalef32.pk32.f16.fp6" (REGS, F32) -> REGS, Pure, Movable, AsOperands,
        Native(VCvtScalef32Pk32F16Fp6);
    CvtScalePk32Fp6Bf16 "amdgcn.cvt.scalef32.pk32.fp6.bf16" (REGS, F32) -> REGS, Pure, Movable, AsOperands,
        Native(VCvtScalef32Pk32Fp6Bf16);
    CvtScaleSrPk32Fp6Bf16 "amdgcn.cvt.scalef32.sr.pk32.fp6.bf16" (REGS, I32, F32) -> REGS, Pure, Movable, AsOperands,
        Native(VCvtScalef32SrPk32Fp6Bf16);
    CvtScalePk32Bf16Fp6 "amdgcn.cvt.scalef32.pk32.bf16.fp6" (REGS, F32) -> REGS, Pure, Movable, AsOperands,
        Native(VCvtScalef32Pk32Bf16Fp6);
    CvtScale2xpk16Bf6F32 "amdgcn.cvt.scalef32.2xpk16.bf6.f32" (REGS, REGS, F32) -> REGS, Pure, Movable, AsOperands,
        Native(VCvtScalef32_2xpk16Bf6F32);
    CvtScaleSrPk32Bf6F32 "amdgcn.cvt.scalef32.sr.pk32.bf6.f32" (REGS, I32, F32) -> REGS, Pure, Movable, AsOperands,
        Native(VCvtScalef32SrPk32Bf6F32);
    CvtScalePk32F32Bf6 "amdgcn.cvt.scalef32.pk32.f32.bf6" (REGS, F32) -> REGS, Pure, Movable, AsOperands,
        Native(VCvtScalef32Pk32F32Bf6);
    CvtScalePk32Bf6F16 "amdgcn.cvt.scalef32.pk32.bf6.f16" (REGS, F32) -> REGS, Pure, Movable, AsOperands,
        Native(VCvtScalef32Pk32Bf6F16);
    CvtScaleSrPk32Bf6F16 "amdgcn.cvt.scalef32.sr.pk32.bf6.f16" (REGS, I32, F32) -> REGS, Pure, Movable, AsOperands,
        Native(VCvtScalef32SrPk32Bf6F16);
    CvtScalePk32F16Bf6 "amdgcn.cvt.scalef32.pk32.f16.bf6" (REGS, F32) -> REGS, Pure, Movable, AsOperands,
        Native(VCvtScalef32Pk32F16Bf6);
    CvtScalePk32Bf6Bf16 "amdgcn.cvt.scalef32.pk32.bf6.bf16" (REGS, F32) -> REGS, Pure, Movable, AsOperands,
        Native(VCvtScalef32Pk32Bf6Bf16);
    CvtScaleSrPk32Bf6Bf16 "amdgcn.cvt.scalef32.sr.pk32.bf6.bf16" (REGS, I32, F32) -> REGS, Pure, Movable, AsOperands,
        Native(VCvtScalef32SrPk32Bf6Bf16);
    CvtScalePk32Bf16Bf6 "amdgcn.cvt.scalef32.pk32.bf16.bf6" (REGS, F32) -> REGS, Pure, Movable, AsOperands,
        Native(VCvtScalef32Pk32Bf16Bf6);
    Dot4Fp8Fp8 "amdgcn.dot4.f32.fp8.fp8" (I32, I32, F32) -> F32, Pure, Movable, AsOperands, Native(VDot4F32Fp8Fp8);
    Dot4Fp8Bf8 "amdgcn.dot4.f32.fp8.bf8" (I32, I32, F32) -> F32, Pure, Movable, AsOperands, Native(VDot4F32Fp8Bf8);
    Dot4Bf8Fp8 "amdgcn.dot4.f32.bf8.fp8" (I32, I32, F32) -> F32, Pure, Movable, AsOperands, Native(VDot4F32Bf8Fp8);
    Dot4Bf8Bf8 "amdgcn.dot4.f32.bf8.bf8" (I32, I32, F32) -> F32, Pure, Movable, AsOperands, Native(VDot4F32Bf8Bf8);
    Prng "amdgcn.prng.b32" (I32) -> I32, Pure, Movable, AsOperands, Native(VPrngB32);

    // The many forms of buffer access become a few, which `BufferAccess` explains.
    BufferLoad "wavejit.buffer.load" (RESOURCE, I32, I32, UNIFORM, IMM32, FLAG) -> T where Any,
        Memory, Movable, Divergent, Lowered;
    BufferStore "wavejit.buffer.store" (RESOURCE, I32, I32, UNIFORM, IMM32, FLAG, T) -> VOID where Any,
        Memory, Movable, Uniform, Lowered;
    BufferRmw "wavejit.buffer.rmw" (RESOURCE, I32, I32, UNIFORM, IMM32, FLAG, T, IMM32) -> T where Any,
        Memory, Movable, Divergent, Lowered;
    BufferCmpXchg "wavejit.buffer.cmpxchg" (RESOURCE, I32, I32, UNIFORM, IMM32, FLAG, T, T) -> T where Word,
        Memory, Movable, Divergent, Lowered;
    // These go on with the number of components, their bits, and a format, which is -1 for that of the resource.
    BufferLoadFormat "wavejit.buffer.load.format" (RESOURCE, I32, I32, UNIFORM, IMM32, FLAG, IMM8, IMM8, IMM32) -> REGS,
        Memory, Movable, Divergent, Lowered;
    BufferStoreFormat "wavejit.buffer.store.format" (RESOURCE, I32, I32, UNIFORM, IMM32, FLAG, IMM8, IMM8, IMM32, REGS)
        -> VOID, Memory, Movable, Uniform, Lowered;
    ScalarBufferLoad "amdgcn.s.buffer.load" (RESOURCE, I32, IMM32) -> T where Any, Memory, Movable, AsOperands, Lowered;

    // Loads straight into LDS end with the place there, the size, an offset for both sides, and whether only marks wait.
    BufferLoadToLds "wavejit.buffer.load.lds" (RESOURCE, I32, I32, UNIFORM, IMM32, FLAG, LOCAL, IMM32, IMM32, FLAG) -> VOID,
        Memory, PerLane, Uniform, Lowered;
    GlobalLoadToLds "wavejit.global.load.lds" (GLOBAL, IMM32, LOCAL, IMM32, IMM32, FLAG) -> VOID,
        Memory, PerLane, Uniform, Lowered;
    AsyncMark "amdgcn.asyncmark" () -> VOID, Memory, Movable, Uniform, Lowered;
    WaitAsyncMark "amdgcn.wait.asyncmark" (IMM16) -> VOID, Memory, Movable, Uniform, Lowered;
    DsReadTr4 "amdgcn.ds.read.tr4.b64" (LOCAL) -> REGS, Memory, Convergent, Divergent, Native(DsReadB64TrB4);
    DsReadTr6 "amdgcn.ds.read.tr6.b96" (LOCAL) -> REGS, Memory, Convergent, Divergent, Native(DsReadB96TrB6);
    DsReadTr8 "amdgcn.ds.read.tr8.b64" (LOCAL) -> REGS, Memory, Convergent, Divergent, Native(DsReadB64TrB8);
    DsReadTr16 "amdgcn.ds.read.tr16.b64" (LOCAL) -> REGS, Memory, Convergent, Divergent, Native(DsReadB64TrB16);
    DsAppend "amdgcn.ds.append" (PTR, FLAG) -> I32, Memory, Convergent, Uniform, Native(DsAppend);
    DsConsume "amdgcn.ds.consume" (PTR, FLAG) -> I32, Memory, Convergent, Uniform, Native(DsConsume);

    // The machine. `InlineAssembly` explains the first two.
    Assembly "wavejit.assembly" (IMM32, REGS) -> REGS, Memory, Convergent, Divergent, Lowered;
    PureAssembly "wavejit.pure.assembly" (IMM32, REGS) -> REGS, Pure, Convergent, Divergent, Lowered;
    GetPc "amdgcn.s.getpc" () -> I64, Volatile, Movable, Uniform, Native(SGetpcB64);
    GetReg "amdgcn.s.getreg" (IMM32) -> I32, Volatile, Movable, Uniform, Native(SGetregB32);
    SetReg "amdgcn.s.setreg" (IMM32, I32) -> VOID, Memory, Movable, Uniform, Native(SSetregB32);
    TraceData "amdgcn.s.ttracedata" (I32) -> VOID, Volatile, Movable, Uniform, Native(STtracedata);
    SleepFor "amdgcn.s.sleep.var" (I32) -> VOID, Volatile, Movable, Uniform, Native(SSleepVar);
    SendMessageAndHalt "amdgcn.s.sendmsghalt" (IMM32, I32) -> VOID, Memory, Movable, Uniform, Native(SSendmsghalt);
    Sleep "amdgcn.s.sleep" (IMM32) -> VOID, Volatile, Movable, Uniform, Native(SSleep);
    SetPriority "amdgcn.s.setprio" (IMM16) -> VOID, Volatile, Movable, Uniform, Native(SSetprio);
    // The scheduler moves nothing across it, whatever its mask would allow.
    ScheduleBarrier "amdgcn.sched.barrier" (IMM32) -> VOID, Volatile, Movable, Uniform, Lowered;
    ScheduleGroup "amdgcn.sched.group.barrier" (IMM32, IMM32, IMM32) -> VOID, Volatile, Movable, Uniform, Lowered;
    EndPgm "amdgcn.endpgm" () -> VOID, Memory, Movable, Uniform, Lowered;
    SetHalt "amdgcn.s.sethalt" (IMM32) -> VOID, Memory, Movable, Uniform, Native(SSethalt);
    WaitCount "amdgcn.s.waitcnt" (IMM32) -> VOID, Memory, Movable, Uniform, Native(SWaitcnt);
    WaitLoads "amdgcn.s.wait.loadcnt" (IMM16) -> VOID, Memory, Movable, Uniform, Native(SWaitLoadcnt);
    WaitStores "amdgcn.s.wait.storecnt" (IMM16) -> VOID, Memory, Movable, Uniform, Native(SWaitStorecnt);
    WaitLds "amdgcn.s.wait.dscnt" (IMM16) -> VOID, Memory, Movable, Uniform, Native(SWaitDscnt);
    WaitScalars "amdgcn.s.wait.kmcnt" (IMM16) -> VOID, Memory, Movable, Uniform, Native(SWaitKmcnt);
    WaitExports "amdgcn.s.wait.expcnt" (IMM16) -> VOID, Memory, Movable, Uniform, Native(SWaitExpcnt);
    WaitSamples "amdgcn.s.wait.samplecnt" (IMM16) -> VOID, Memory, Movable, Uniform, Native(SWaitSamplecnt);
    WaitRays "amdgcn.s.wait.bvhcnt" (IMM16) -> VOID, Memory, Movable, Uniform, Native(SWaitBvhcnt);
    MemTime "amdgcn.s.memtime" () -> I64, Volatile, Movable, Uniform, Native(SMemtime);
    MemRealTime "amdgcn.s.memrealtime" () -> I64, Volatile, Movable, Uniform, Native(SMemrealtime);
    ReadSteadyCounter "readsteadycounter" () -> I64, Volatile, Movable, Uniform, Native(SMemrealtime, SSendmsgRtnB64);
    SendMessage "amdgcn.s.sendmsg" (IMM32, I32) -> VOID, Memory, Movable, Uniform, Native(SSendmsg);
    SendRequest "amdgcn.s.sendmsg.rtn" (IMM32) -> T where Word, Memory, Movable, Uniform,
        Native(SSendmsgRtnB32, SSendmsgRtnB64);
    InvalidateScalarCache "amdgcn.s.dcache.inv" () -> VOID, Memory, Movable, Uniform, Native(SDcacheInv);
    InvalidateVolatileScalarCache "amdgcn.s.dcache.inv.vol" () -> VOID, Memory, Movable, Uniform, Native(SDcacheInvVol, SDcacheInv);
    WriteBackScalarCache "amdgcn.s.dcache.wb" () -> VOID, Memory, Movable, Uniform, Native(SDcacheWb);
    WriteBackVolatileScalarCache "amdgcn.s.dcache.wb.vol" () -> VOID, Memory, Movable, Uniform, Native(SDcacheWbVol, SDcacheWb);
    InvalidateVectorCache "amdgcn.buffer.wbinvl1" () -> VOID, Memory, Movable, Uniform, Native(BufferWbinvl1);
    InvalidateVolatileVectorCache "amdgcn.buffer.wbinvl1.vol" () -> VOID, Memory, Movable, Uniform,
        Native(BufferWbinvl1Vol);

    // Barriers, and global wave sync.
    Barrier "amdgcn.s.barrier" () -> VOID, Memory, Collective, Uniform, Lowered;
    BarrierSignal "amdgcn.s.barrier.signal" (IMM32) -> VOID, Memory, Collective, Uniform, Native(SBarrierSignal);
    BarrierWait "amdgcn.s.barrier.wait" (IMM16) -> VOID, Memory, Collective, Uniform, Native(SBarrierWait);
    WaveBarrier "amdgcn.wave.barrier" () -> VOID, Memory, Convergent, Uniform, Lowered;
    GwsInit "amdgcn.ds.gws.init" (I32, I32) -> VOID, Memory, Convergent, Uniform, Native(DsGwsInit);
    GwsBarrier "amdgcn.ds.gws.barrier" (I32, I32) -> VOID, Memory, Convergent, Uniform, Native(DsGwsBarrier);
    GwsSemaV "amdgcn.ds.gws.sema.v" (I32) -> VOID, Memory, Convergent, Uniform, Native(DsGwsSemaV);
    GwsSemaP "amdgcn.ds.gws.sema.p" (I32) -> VOID, Memory, Convergent, Uniform, Native(DsGwsSemaP);
    GwsSemaBr "amdgcn.ds.gws.sema.br" (I32, I32) -> VOID, Memory, Convergent, Uniform, Native(DsGwsSemaBr);
    GwsSemaReleaseAll "amdgcn.ds.gws.sema.release.all" (I32) -> VOID, Memory, Convergent, Uniform,
        Native(DsGwsSemaReleaseAll);
}
