//! What the table knows about one opcode.

use super::conversion::Conversion;
use super::matrix::{Element, Matrix};
use super::meaning::{Access, AtomicOp, CompareType, Predicate, Space};
use crate::{Feature, Generation, Opcode, OperandType};

/// A family of encodings. `Vop1`, `Vop2` and `Vopc` instructions have a `Vop3` form too, unless a flag says not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    Sop1,
    Sop2,
    Sopk,
    Sopc,
    Sopp,
    Smem,
    Vop1,
    Vop2,
    Vopc,
    Vop3,
    Vop3p,
    Ds,
    Flat,
    Global,
    Scratch,
    Buffer,
}

impl Format {
    pub(super) const COUNT: usize = Format::Buffer as usize + 1;

    /// Scalar arithmetic and program control.
    pub const fn is_salu(self) -> bool {
        matches!(self, Format::Sop1 | Format::Sop2 | Format::Sopk | Format::Sopc | Format::Sopp)
    }

    pub const fn is_valu(self) -> bool {
        matches!(self, Format::Vop1 | Format::Vop2 | Format::Vopc | Format::Vop3 | Format::Vop3p)
    }

    /// Flat, global, scratch and buffer instructions.
    pub const fn is_vmem(self) -> bool {
        matches!(self, Format::Flat | Format::Global | Format::Scratch | Format::Buffer)
    }
}

/// A property of an opcode. The reads and writes are those that no operand shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Flag {
    ReadsScc,
    WritesScc,
    /// Follows from the format, for vector instructions.
    ReadsExec,
    WritesExec,
    /// LDS accesses also read `m0` under [`Feature::LdsNeedsM0`].
    ReadsM0,
    WritesM0,
    ReadsVcc,
    /// A vector instruction that works on one lane, active or not.
    IgnoresExec,

    /// The first two sources may be exchanged.
    Commutes,
    /// The first source is the destination's old value.
    TiedFirst,
    /// The last source is the destination's old value.
    TiedLast,
    /// Swaps two registers: `defs[0]` is `srcs[1]`, and `defs[1]` is `srcs[0]`.
    Exchanges,
    /// Writes half of its destination and keeps the rest.
    PartialDst,
    /// A vector instruction whose result is an SGPR.
    ScalarDst,

    /// Uses [`Modifiers::imm`](crate::Modifiers::imm).
    Imm,
    /// Goes to an offset from the next instruction.
    Branch,
    /// Goes to an address in registers.
    Jump,
    /// Waits for memory counters.
    Wait,

    /// Runs on the transcendental unit.
    Trans,
    /// A dot product.
    Dot,
    /// Each source is `f32` or `f16`, as [`Modifiers::mix_f16`](crate::Modifiers::mix_f16) says.
    Mix,
    /// A `v_permlane` that reads one register.
    Permlane,
    /// A matrix product whose [`Broadcast`](crate::Broadcast) names the formats of its factors. It may be scaled.
    AnyFormat,
    /// A [`Conversion`] that has a source of random bits to round by.
    Stochastic,
    /// A [`Conversion`] that has a float as a further source, whose exponent scales the small floats.
    Scaled,
    /// A 64-bit shift, which may read only one scalar value.
    Shift64,
    /// An integer operation that takes `clamp`.
    Saturates,
    /// Takes `neg` and `abs` although its sources are not floats.
    SignModifiers,
    /// A 16-bit operation that takes `op_sel`, and keeps the other half of its destination, on gfx9 already.
    OpSel,
    /// The second source is always a literal.
    LiteralFactor,
    /// The third source is always a literal.
    LiteralAddend,
    /// Takes neither `clamp` nor an output modifier, although it works on floats.
    NoClamp,
    /// Takes no DPP, although others of its format do.
    NoDpp,
    /// Has no `Vop3` form.
    ShortOnly,
    /// Has no `Vop3` form from gfx10 on.
    ShortOnlyOnRdna,

    /// Follows from the access, as do the next two.
    Load,
    Store,
    Atomic,
    /// An LDS atomic that returns the old value.
    Returns,
    /// A load into LDS that has the number of an ordinary load, and one more bit.
    LdsBit,
    /// A buffer access whose format is [`Modifiers::imm`](crate::Modifiers::imm).
    Typed,
    /// A scalar load through a buffer descriptor.
    Descriptor,
    /// Invalidates or writes back a cache.
    CacheControl,
    Gws,
}

/// An opcode's number in a range of generations.
#[derive(Debug)]
pub(super) struct Number {
    pub first: Generation,
    pub last: Generation,
    pub number: u16,
    pub format: Format,
    pub name: &'static str,
    pub needs: Feature,
    pub lacks: Option<Feature>,
}

/// A row of the instruction table.
#[derive(Clone, Copy, Debug)]
pub struct OpInfo {
    pub op: Opcode,
    /// The mnemonic that the opcode is named after. [`Target::mnemonic`](crate::Target::mnemonic) gives a target's.
    pub name: &'static str,
    /// The format in most generations. [`Target::format`](crate::Target::format) gives a target's.
    pub format: Format,
    pub defs: [OperandType; 2],
    /// An address has its widest type here. [`Inst::src_type`](crate::Inst::src_type) is exact.
    pub srcs: [OperandType; 4],
    /// The source that must be the same register as `defs[0]`.
    pub tied: Option<u8>,
    /// The opcode that does the same with the first two sources exchanged: itself, if it commutes.
    /// A target may lack it.
    pub swapped: Option<Opcode>,
    pub access: Option<Access>,
    pub predicate: Option<Predicate>,
    pub compare_type: Option<CompareType>,
    pub matrix: Option<Matrix>,
    pub conversion: Option<Conversion>,
    /// Whether the encoder has no special rule for its operands.
    pub(crate) is_common: bool,
    flags: u64,
    pub(super) numbers: &'static [Number],
}

impl OpInfo {
    #[inline]
    pub const fn is(&self, flag: Flag) -> bool {
        self.flags >> flag as u8 & 1 != 0
    }

    pub(crate) const fn is_any(&self, flags: &[Flag]) -> bool {
        matches!(flags, [first, rest @ ..] if self.is(*first) || self.is_any(rest))
    }

    /// The memory that it accesses.
    pub const fn space(&self) -> Option<Space> {
        Some(match self.format {
            _ if self.access.is_none() => return None,
            Format::Smem if self.is(Flag::Descriptor) => Space::ScalarBuffer,
            Format::Smem => Space::Scalar,
            Format::Ds => Space::Lds,
            Format::Flat => Space::Flat,
            Format::Global => Space::Global,
            Format::Scratch => Space::Scratch,
            _ => Space::Buffer,
        })
    }

    /// Its mnemonics in all generations.
    pub(crate) fn names(&self) -> impl Iterator<Item = &'static str> {
        self.numbers.iter().map(|number| number.name)
    }

    /// How many of the source slots it uses.
    pub fn source_count(&self) -> usize {
        self.srcs.iter().rposition(|&ty| ty != OperandType::None).map_or(0, |last| last + 1)
    }

    /// The source that is always a literal.
    #[inline]
    pub(crate) fn literal_slot(&self) -> Option<usize> {
        (self.is(Flag::LiteralFactor) || self.is(Flag::LiteralAddend))
            .then(|| 1 + usize::from(self.is(Flag::LiteralAddend)))
    }

    /// The sources that need a field: those that are neither tied nor always a literal.
    #[inline]
    pub(crate) fn field_slots(&self) -> impl Iterator<Item = usize> {
        (0..4).filter(|&slot| {
            self.srcs[slot] != OperandType::None && self.tied != Some(slot as u8) && self.literal_slot() != Some(slot)
        })
    }

    /// The value of a `Sopk` instruction's constant.
    pub(crate) fn extend_short_constant(&self, imm: u16) -> u32 {
        if self.compare_type == Some(CompareType::U32) { imm.into() } else { imm as i16 as u32 }
    }

    pub(super) const fn new(
        op: Opcode,
        name: &'static str,
        format: Format,
        mut flags: &[Flag],
        numbers: &'static [Number],
    ) -> OpInfo {
        let mut info = OpInfo {
            op,
            name,
            format,
            defs: [OperandType::None; 2],
            srcs: [OperandType::None; 4],
            tied: None,
            swapped: None,
            access: None,
            predicate: None,
            compare_type: None,
            matrix: None,
            conversion: None,
            is_common: false,
            flags: 0,
            numbers,
        };
        while let [flag, rest @ ..] = flags {
            info = info.with(*flag);
            flags = rest;
        }
        if info.is(Flag::Commutes) {
            info.swapped = Some(op);
        }
        let per_lane = !format.is_salu() && !matches!(format, Format::Smem);
        if per_lane && !info.is(Flag::IgnoresExec) && !info.is(Flag::CacheControl) {
            info = info.with(Flag::ReadsExec);
        }
        info
    }

    pub(super) const fn with(mut self, flag: Flag) -> OpInfo {
        self.flags |= 1 << flag as u8;
        self
    }

    pub(super) const fn typed(mut self, srcs: &[OperandType], defs: &[OperandType]) -> OpInfo {
        self.srcs.split_at_mut(srcs.len()).0.copy_from_slice(srcs);
        self.defs.split_at_mut(defs.len()).0.copy_from_slice(defs);
        if self.is(Flag::TiedFirst) {
            self.tied = Some(0);
        } else if self.is(Flag::TiedLast) || self.is(Flag::Exchanges) {
            self.tied = Some(srcs.len() as u8 - 1);
        }
        self
    }

    pub(super) const fn swaps(mut self, twin: Opcode) -> OpInfo {
        self.swapped = Some(twin);
        self
    }

    pub(super) const fn tests(mut self, predicate: Predicate, ty: CompareType) -> OpInfo {
        self.predicate = Some(predicate);
        self.compare_type = Some(ty);
        let srcs = [ty.operand_type(); 2];
        if self.format.is_salu() {
            self.typed(&srcs, &[]).with(Flag::WritesScc)
        } else {
            self.typed(&srcs, &[OperandType::Mask])
        }
    }

    pub(super) const fn multiplies(mut self, matrix: Matrix) -> OpInfo {
        let [a, b, sum] = matrix.operand_types();
        self.matrix = Some(matrix);
        match matrix.is_sparse {
            true => self.with(Flag::TiedLast).typed(&[a, b, OperandType::B32, sum], &[sum]),
            false => self.typed(&[a, b, sum], &[sum]),
        }
    }

    pub(super) const fn converts(mut self, count: u8, from: Element, to: Element) -> OpInfo {
        self.conversion = Some(Conversion { count, from, to });
        self.with(Flag::NoClamp)
    }

    pub(super) const fn does(mut self, access: Access) -> OpInfo {
        use OperandType::{B32, B64, B128, None};
        self.access = Some(access);
        let (one, two) = (access.data().operand_type(1), access.data().operand_type(2));
        let lds = matches!(self.format, Format::Ds);
        let (flag, result, data, second_data) = match access {
            Access::Load(_) | Access::LoadTransposed(..) | Access::LoadFormat(..) => (Flag::Load, one, None, None),
            Access::LoadToLds(_) => {
                self = self.with(Flag::ReadsM0);
                (Flag::Load, None, None, None)
            }
            Access::LoadLow(_) | Access::LoadHigh(_) => {
                self = self.with(Flag::PartialDst);
                (Flag::Load, one, None, None)
            }
            Access::LoadPair(_) | Access::LoadPair64(_) => (Flag::Load, two, None, None),
            Access::Store(_) | Access::StoreHigh(_) | Access::StoreFormat(..) => (Flag::Store, None, one, None),
            Access::StorePair(_) | Access::StorePair64(_) => (Flag::Store, None, one, one),
            Access::SwapPair(_) | Access::SwapPair64(_) => (Flag::Atomic, two, one, one),
            Access::Atomic(op, _) => {
                let result = if lds && !self.is(Flag::Returns) { None } else { one };
                match op {
                    AtomicOp::CmpSwap | AtomicOp::MaskOr if lds => (Flag::Atomic, result, one, one),
                    AtomicOp::CmpSwap => (Flag::Atomic, result, two, None),
                    _ => (Flag::Atomic, result, one, None),
                }
            }
        };
        let srcs = match self.space().unwrap() {
            Space::Scalar => [B64, B32, None, None],
            Space::ScalarBuffer => [B128, B32, None, None],
            Space::Lds => [B32, data, second_data, None],
            Space::Flat => [B64, data, None, None],
            Space::Global => [B64, data, B64, None],
            Space::Scratch => [B32, data, B32, None],
            Space::Buffer => [B64, data, B128, B32],
        };
        self.typed(&srcs, &[result]).with(flag)
    }
}
