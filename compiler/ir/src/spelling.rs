//! The keywords of LLVM's text, each stated once for both the parser and the printer.

use crate::{BinOp, CastOp, Flags, FloatCond, IntCond, Ordering, RmwOp, Scope};

macro_rules! keywords {
    ($ty:ident { $($variant:ident $word:literal),* $(; $($other:ident $other_word:literal),*)? }) => {
        impl $ty {
            /// How LLVM's text spells it.
            pub fn keyword(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)*
                    $($(Self::$other => $other_word,)*)?
                }
            }

            #[inline]
            pub(crate) fn from_keyword(word: &str) -> Option<Self> {
                match word {
                    $($word => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    };
}

// What follows a semicolon is no keyword of LLVM's, and is only written.
keywords!(BinOp {
    Add "add", Sub "sub", Mul "mul", UDiv "udiv", SDiv "sdiv", URem "urem", SRem "srem",
    And "and", Or "or", Xor "xor", Shl "shl", LShr "lshr", AShr "ashr",
    FAdd "fadd", FSub "fsub", FMul "fmul", FDiv "fdiv", FRem "frem";
    UMin "umin", UMax "umax", SMin "smin", SMax "smax", UMulHi "umulhi", SMulHi "smulhi"
});
keywords!(CastOp {
    Trunc "trunc", ZExt "zext", SExt "sext", FpTrunc "fptrunc", FpExt "fpext",
    FpToUi "fptoui", FpToSi "fptosi", UiToFp "uitofp", SiToFp "sitofp",
    PtrToInt "ptrtoint", IntToPtr "inttoptr", Bitcast "bitcast", AddrSpace "addrspacecast"
});
keywords!(IntCond {
    Eq "eq", Ne "ne", Ult "ult", Ule "ule", Ugt "ugt", Uge "uge", Slt "slt", Sle "sle", Sgt "sgt", Sge "sge"
});
keywords!(FloatCond {
    False "false", Oeq "oeq", Ogt "ogt", Oge "oge", Olt "olt", Ole "ole", One "one", Ord "ord",
    Uno "uno", Ueq "ueq", Ugt "ugt", Uge "uge", Ult "ult", Ule "ule", Une "une", True "true"
});
keywords!(RmwOp {
    Xchg "xchg", Add "add", Sub "sub", And "and", Nand "nand", Or "or", Xor "xor",
    SMax "max", SMin "min", UMax "umax", UMin "umin",
    FAdd "fadd", FSub "fsub", FMax "fmax", FMin "fmin", FMaximum "fmaximum", FMinimum "fminimum",
    UIncWrap "uinc_wrap", UDecWrap "udec_wrap", USubCond "usub_cond", USubSat "usub_sat"
});
keywords!(Ordering {
    Monotonic "monotonic", Acquire "acquire", Release "release", AcqRel "acq_rel", SeqCst "seq_cst";
    NotAtomic ""
});
keywords!(Scope {
    SingleThread "singlethread", Wavefront "wavefront", Workgroup "workgroup", Agent "agent", System ""
});

pub(crate) const FAST_MATH_FLAGS: [(&str, Flags); 7] = [
    ("reassoc", Flags::REASSOC),
    ("nnan", Flags::NNAN),
    ("ninf", Flags::NINF),
    ("nsz", Flags::NSZ),
    ("arcp", Flags::ARCP),
    ("contract", Flags::CONTRACT),
    ("afn", Flags::AFN),
];

/// Metadata that says all by being attached.
pub(crate) const MARKER_METADATA: [(&str, Flags); 6] = [
    ("amdgpu.noclobber", Flags::NO_CLOBBER),
    ("invariant.load", Flags::INVARIANT),
    ("nontemporal", Flags::NONTEMPORAL),
    ("amdgpu.no.fine.grained.memory", Flags::NO_FINE_GRAINED_MEMORY),
    ("amdgpu.no.remote.memory", Flags::NO_REMOTE_MEMORY),
    ("amdgpu.ignore.denormal.mode", Flags::IGNORE_DENORMAL_MODE),
];
