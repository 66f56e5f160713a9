//! The result and operands of each intrinsic.

use crate::{AddrSpace, Function, Intrinsic, Type, TypeKind, Types, Value};

/// What one place of a signature accepts. An overloaded intrinsic has one free type, `T`.
#[derive(Clone, Copy)]
enum Slot {
    Is(Type),
    /// A constant.
    Immediate(Type),
    T,
    /// An `i1` for each element of `T`.
    Mask,
    /// An integer for each element of `T`.
    Ints,
    Integer,
    Pointer,
    /// Any scalar or vector of this many bits.
    Bits(u64),
    /// Any scalar or vector. How wide it must be depends on the target.
    Registers,
    Pair(&'static [Slot; 2]),
}

/// What `T` may be.
#[derive(Clone, Copy)]
enum Free {
    Unused,
    Ints,
    /// Integers of an even number of bytes.
    Swappable,
    Floats,
    Pointers,
    Any,
    OneOf(&'static [Type]),
}

const VOID: Slot = Slot::Is(Type::VOID);
const I1: Slot = Slot::Is(Type::I1);
const I8: Slot = Slot::Is(Type::I8);
const I32: Slot = Slot::Is(Type::I32);
const I64: Slot = Slot::Is(Type::I64);
const F32: Slot = Slot::Is(Type::F32);
const FLAT: Slot = Slot::Is(Type::ptr(AddrSpace::Flat));
const CONSTANT: Slot = Slot::Is(Type::ptr(AddrSpace::Constant));
const FLAG: Slot = Slot::Immediate(Type::I1);
const IMM32: Slot = Slot::Immediate(Type::I32);
const RESOURCE: Slot = Slot::Bits(128);
const DWORD: Slot = Slot::Bits(32);
const WORD: Free = Free::OneOf(&[Type::I32, Type::I64]);
const FLOAT: Free = Free::OneOf(&[Type::F16, Type::F32, Type::F64]);
const SHORT_FLOAT: Free = Free::OneOf(&[Type::F16, Type::F32]);
const LONG_FLOAT: Free = Free::OneOf(&[Type::F32, Type::F64]);

/// The result comes first.
fn signature(intrinsic: Intrinsic) -> (Free, &'static [Slot]) {
    use Intrinsic::*;
    use Slot::{Immediate, Integer, Is, Mask, Pair, Pointer, Registers, T};
    match intrinsic {
        Ctpop | BitReverse => (Free::Ints, &[T, T]),
        Bswap => (Free::Swappable, &[T, T]),
        Abs | Ctlz | Cttz => (Free::Ints, &[T, T, FLAG]),
        Fshl | Fshr => (Free::Ints, &[T, T, T, T]),
        UAddSat | SAddSat | USubSat | SSubSat => (Free::Ints, &[T, T, T]),
        UAddOverflow | SAddOverflow | USubOverflow | SSubOverflow | UMulOverflow | SMulOverflow => {
            (Free::Ints, &[Pair(&[T, Mask]), T, T])
        }
        PtrMask => (Free::Pointers, &[T, T, Slot::Ints]),

        FAbs | Floor | Ceil | FTrunc | RoundEven | Round | Sqrt | Exp | Exp2 | Exp10 | Log | Log2 | Log10 | Sin
        | Cos | Canonicalize => (Free::Floats, &[T, T]),
        CopySign | MinNum | MaxNum | Minimum | Maximum | Pow => (Free::Floats, &[T, T, T]),
        Fma | FMulAdd => (Free::Floats, &[T, T, T, T]),
        Ldexp => (Free::Floats, &[T, T, Slot::Ints]),
        Frexp => (Free::Floats, &[Pair(&[T, Slot::Ints]), T]),
        IsFpClass => (Free::Floats, &[Mask, T, IMM32]),
        FpToSiSat | FpToUiSat => (Free::Floats, &[Slot::Ints, T]),

        MemCpy | MemMove => (Free::Unused, &[VOID, Pointer, Pointer, Integer, FLAG, IMM32, IMM32]),
        MemSet => (Free::Unused, &[VOID, Pointer, I8, Integer, FLAG, IMM32]),
        Trap | DebugTrap | Barrier | WaveBarrier | EndPgm => (Free::Unused, &[VOID]),
        UbsanTrap => (Free::Unused, &[VOID, Immediate(Type::I8)]),
        StackSave => (Free::Unused, &[Pointer]),
        StackRestore => (Free::Unused, &[VOID, Pointer]),
        ReadCycleCounter | DispatchId => (Free::Unused, &[I64]),

        WorkItemIdX | WorkItemIdY | WorkItemIdZ | WorkGroupIdX | WorkGroupIdY | WorkGroupIdZ | WavefrontSize
        | GroupStaticSize | SharedBase | PrivateBase => (Free::Unused, &[I32]),
        DispatchPtr | QueuePtr | KernargSegmentPtr | ImplicitArgPtr => (Free::Unused, &[CONSTANT]),
        IsShared | IsPrivate => (Free::Unused, &[I1, FLAT]),
        MbcntLo | MbcntHi | DsBpermute | DsPermute => (Free::Unused, &[I32, I32, I32]),

        Rcp | Rsq | NativeSqrt | Fract | FrexpMant => (FLOAT, &[T, T]),
        NativeExp2 | NativeLog2 | NativeSin | NativeCos => (SHORT_FLOAT, &[T, T]),
        FrexpExp => (FLOAT, &[Integer, T]),
        Class => (FLOAT, &[I1, T, I32]),
        FMed3 => (SHORT_FLOAT, &[T, T, T, T]),
        DivFixup => (FLOAT, &[T, T, T, T]),
        DivScale => (LONG_FLOAT, &[Pair(&[T, Mask]), T, T, FLAG]),
        DivFmas => (LONG_FLOAT, &[T, T, T, T, I1]),
        CvtPkRtz => (Free::Unused, &[Is(Type::V2F16), F32, F32]),
        UBfe | SBfe => (WORD, &[T, T, I32, I32]),
        MulU24 | MulI24 => (WORD, &[T, I32, I32]),
        Perm | AlignByte => (Free::Unused, &[I32, I32, I32, I32]),
        Sffbh => (Free::Unused, &[I32, I32]),
        MulHiU24 | MulHiI24 => (Free::Unused, &[I32, I32, I32]),
        FMulLegacy => (Free::Unused, &[F32, F32, F32]),
        FmaLegacy | CubeId | CubeMa | CubeSc | CubeTc => (Free::Unused, &[F32, F32, F32, F32]),
        TrigPreop => (Free::Unused, &[Is(Type::F64), Is(Type::F64), I32]),
        Lerp | SadU8 | SadHiU8 | SadU16 | MsadU8 => (Free::Unused, &[I32, I32, I32, I32]),
        Qsad | Mqsad => (Free::Unused, &[I64, I64, I32, I64]),
        CvtPkU8 => (Free::Unused, &[I32, F32, I32, I32]),
        CvtPkI16 | CvtPkU16 => (Free::Unused, &[DWORD, I32, I32]),
        CvtPkNormI16 | CvtPkNormU16 => (Free::Unused, &[DWORD, F32, F32]),

        FDot2 | FDot2Bf16 => (Free::Unused, &[F32, DWORD, DWORD, F32, FLAG]),
        FDot2Half => (Free::Unused, &[Is(Type::F16), DWORD, DWORD, Is(Type::F16)]),
        SDot2 | UDot2 => (Free::Unused, &[I32, DWORD, DWORD, I32, FLAG]),
        SDot4 | UDot4 | SDot8 | UDot8 => (Free::Unused, &[I32, I32, I32, I32, FLAG]),
        SUDot4 | SUDot8 => (Free::Unused, &[I32, FLAG, I32, FLAG, I32, I32, FLAG]),

        Ballot => (WORD, &[T, I1]),
        ReadFirstLane => (Free::Any, &[T, T]),
        ReadLane => (Free::Any, &[T, T, I32]),
        WriteLane => (Free::Any, &[T, T, I32, T]),
        DsSwizzle => (Free::Unused, &[I32, I32, IMM32]),
        UpdateDpp => (Free::Any, &[T, T, T, IMM32, IMM32, IMM32, FLAG]),
        MovDpp8 => (Free::Any, &[T, T, IMM32]),
        PermLane16 | PermLaneX16 => (Free::Any, &[T, T, T, I32, I32, FLAG, FLAG]),
        PermLane16Var | PermLaneX16Var => (Free::Unused, &[I32, I32, I32, I32, FLAG, FLAG]),
        WaveAdd | WaveSub | WaveAnd | WaveOr | WaveXor | WaveSMin | WaveSMax | WaveUMin | WaveUMax => {
            (WORD, &[T, T, IMM32])
        }
        PermLane64 => (Free::Any, &[T, T]),

        Mfma16x16x1F32 | Mfma4x4x1F32 | Mfma32x32x2F32 | Mfma16x16x4F32 | Mfma16x16x4F16 | Mfma4x4x4F16
        | Mfma32x32x8F16 | Mfma16x16x16F16 | Mfma16x16x32F16 | Mfma32x32x16F16 | Mfma16x16x2Bf16 | Mfma4x4x2Bf16
        | Mfma32x32x4Bf16 | Mfma16x16x8Bf16 | Mfma16x16x4Bf16 | Mfma4x4x4Bf16 | Mfma32x32x8Bf16 | Mfma16x16x16Bf16
        | Mfma16x16x32Bf16 | Mfma32x32x16Bf16 | Mfma16x16x4I8 | Mfma4x4x4I8 | Mfma32x32x8I8 | Mfma16x16x16I8
        | Mfma32x32x16I8 | Mfma16x16x32I8 | Mfma16x16x64I8 | Mfma32x32x32I8 | Mfma16x16x4F64 => {
            (Free::Any, &[T, Registers, Registers, T, IMM32, IMM32, IMM32])
        }
        WmmaF32F16 | WmmaF32Bf16 => (Free::Any, &[T, Registers, Registers, T]),
        WmmaF16 | WmmaBf16 => (Free::Any, &[T, Registers, Registers, T, FLAG]),
        WmmaI8 | WmmaI4 | WmmaDeepI4 => (Free::Any, &[T, FLAG, Registers, FLAG, Registers, T, FLAG]),

        BufferLoad => (Free::Any, &[T, RESOURCE, I32, I32, I32, IMM32, FLAG]),
        BufferStore => (Free::Any, &[VOID, RESOURCE, I32, I32, I32, IMM32, FLAG, T]),
        BufferRmw => (Free::Any, &[T, RESOURCE, I32, I32, I32, IMM32, FLAG, T, IMM32]),
        BufferCmpXchg => (WORD, &[T, RESOURCE, I32, I32, I32, IMM32, FLAG, T, T]),
        DsAppend | DsConsume => (Free::Unused, &[I32, Pointer, FLAG]),

        GetPc | MemTime | MemRealTime | ReadSteadyCounter => (Free::Unused, &[I64]),
        GetReg => (Free::Unused, &[I32, IMM32]),
        SendMessage => (Free::Unused, &[VOID, IMM32, I32]),
        SendRequest => (WORD, &[T, IMM32]),
        BarrierWait => (Free::Unused, &[VOID, Immediate(Type::I16)]),
        SetHalt | WaitCount | BarrierSignal => (Free::Unused, &[VOID, IMM32]),
        InvalidateScalarCache
        | InvalidateVolatileScalarCache
        | WriteBackScalarCache
        | WriteBackVolatileScalarCache
        | InvalidateVectorCache
        | InvalidateVolatileVectorCache => (Free::Unused, &[VOID]),

        Sleep => (Free::Unused, &[VOID, IMM32]),
        GwsInit | GwsBarrier | GwsSemaBr => (Free::Unused, &[VOID, I32, I32]),
        GwsSemaV | GwsSemaP | GwsSemaReleaseAll => (Free::Unused, &[VOID, I32]),
    }
}

pub fn matches(func: &Function, types: &Types, intrinsic: Intrinsic, call: Value) -> bool {
    let (free, slots) = match (intrinsic, func.args(call).len()) {
        // Some targets report a trap through the queue.
        (Intrinsic::Trap, 1) => (Free::Unused, &[VOID, CONSTANT][..]),
        _ => signature(intrinsic),
    };
    let places = || slots.iter().zip(std::iter::once(&call).chain(func.args(call)));
    let t = places().find(|(slot, _)| matches!(slot, Slot::T)).map_or(Type::VOID, |(_, &value)| func[value].ty);
    let is_allowed = match free {
        Free::Unused => true,
        Free::Ints => types.has_ints(t),
        Free::Swappable => types.has_ints(t) && types.bits(types.scalar(t)).is_multiple_of(16),
        Free::Floats => types.has_floats(t),
        Free::Pointers => types.space_of(t).is_some(),
        Free::Any => is_scalar_or_vector(types, t),
        Free::OneOf(allowed) => allowed.contains(&t),
    };
    let is_met = |(&slot, &value): (&Slot, &Value)| {
        fits(types, slot, func[value].ty, t)
            && (!matches!(slot, Slot::Immediate(_)) || func.as_constant(func.resolve(value)).is_some())
    };
    is_allowed && slots.len() == func.args(call).len() + 1 && places().all(is_met)
}

fn is_scalar_or_vector(types: &Types, ty: Type) -> bool {
    ty != Type::VOID && types.depth(types.scalar(ty)) == 0
}

fn fits(types: &Types, slot: Slot, ty: Type, t: Type) -> bool {
    match slot {
        Slot::Is(exact) | Slot::Immediate(exact) => ty == exact,
        Slot::T => ty == t,
        Slot::Mask => types.is_mask_for(ty, t),
        Slot::Ints => types.has_ints(ty) && types.lanes(ty) == types.lanes(t),
        Slot::Integer => types.is_one_int(ty),
        Slot::Pointer => ty.addr_space().is_some(),
        Slot::Bits(bits) => is_scalar_or_vector(types, ty) && types.bits(ty) == bits,
        Slot::Registers => is_scalar_or_vector(types, ty),
        Slot::Pair(slots) => matches!(types.kind(ty), TypeKind::Struct { fields, .. }
            if fields.len() == 2 && slots.iter().zip(fields).all(|(&slot, &field)| fits(types, slot, field, t))),
    }
}

pub fn describe(types: &Types, intrinsic: Intrinsic) -> String {
    fn text(types: &Types, slot: Slot) -> String {
        match slot {
            Slot::Is(ty) => types.display(ty).to_string(),
            Slot::Immediate(ty) => format!("constant {}", types.display(ty)),
            Slot::T => "T".into(),
            Slot::Mask => "i1".into(),
            Slot::Ints | Slot::Integer => "integer".into(),
            Slot::Pointer => "pointer".into(),
            Slot::Bits(bits) => format!("{bits} bits"),
            Slot::Registers => "scalar or vector".into(),
            Slot::Pair(&[first, second]) => format!("{{ {}, {} }}", text(types, first), text(types, second)),
        }
    }
    let (free, slots) = signature(intrinsic);
    let slots: Vec<_> = slots.iter().map(|&slot| text(types, slot)).collect();
    let kinds = match free {
        Free::Unused => return format!("{} ({})", slots[0], slots[1..].join(", ")),
        Free::Ints => "an integer".into(),
        Free::Swappable => "an integer of an even number of bytes".into(),
        Free::Floats => "a float".into(),
        Free::Pointers => "a pointer".into(),
        Free::Any => "a scalar or a vector".into(),
        Free::OneOf(allowed) => {
            allowed.iter().map(|&ty| types.display(ty).to_string()).collect::<Vec<_>>().join(" or ")
        }
    };
    format!("{} ({}) with T {kinds}", slots[0], slots[1..].join(", "))
}
