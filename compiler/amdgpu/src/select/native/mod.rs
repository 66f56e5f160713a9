//! Intrinsics that stand for one instruction of the processor's own.

mod convert;
mod lanes;
mod matrix;

pub(super) use lanes::LaneMove;

use wavejit_ir::{Error, Intrinsic, Value};
use wavejit_isa::{Feature, Flag, Format, Modifiers, Opcode, OperandType};

use super::operands::{Halves, Src};
use super::{Pair, Selector};
use crate::mir::{Bank, Constraint, Operand, Word};

/// The message whose answer is the steady clock.
const MESSAGE_REAL_TIME: u32 = 131;

impl Selector<'_> {
    pub(super) fn native_intrinsic(
        &mut self,
        inst: Value,
        intrinsic: Intrinsic,
        opcodes: &[Opcode],
    ) -> Result<Pair, Error> {
        let (name, processor, lanes) = (intrinsic.name(), self.target.name(), self.target.wave_size());
        let op = opcodes.iter().copied().find(|&op| self.target.has(op) && self.suits(op, inst, intrinsic));
        let op = op.ok_or_else(|| self.no_instruction_for(intrinsic))?;
        let words = match op.info().format {
            _ if op == Opcode::VMovB32 => self.data_parallel_move(inst, intrinsic),
            _ if op.is(Flag::Permlane) => Some(self.permute_rows(inst, op)),
            _ if op.info().matrix.is_some() => self.matrix_product(inst, op),
            _ if let Some(conversion) = op.info().conversion => self.convert(inst, intrinsic, op, conversion),
            _ if op.is(Flag::Exchanges) => self.swap_rows(inst, op),
            _ if op.is(Flag::Load) => self.load_transposed(inst, op),
            _ if op.is(Flag::Dot) => Some(self.dot_product(inst, intrinsic, op)),
            Format::Vop3p if op.info().defs[0] == OperandType::PkB16 => Some(self.on_shorts(inst, intrinsic, op)),
            format if format.is_valu() => Some(self.arithmetic(op, self.ir.args(inst))),
            _ if op.is(Flag::Gws) => Some(self.gws(inst, op)),
            Format::Ds if !intrinsic.has_effects() => Some(self.through_lds_unit(inst, op)),
            _ => Some(self.wave_control(inst, op)),
        };
        words.ok_or_else(|| self.error(format!("`{name}` does not take these operands on {processor} in wave{lanes}")))
    }

    /// Whether `op` works on numbers as wide as the type on which `inst` is overloaded.
    fn suits(&self, op: Opcode, inst: Value, intrinsic: Intrinsic) -> bool {
        let (value, operand) = match &intrinsic.info().signature {
            signature if signature.has_overloaded_result() => (inst, op.info().defs[0]),
            signature if signature.is_overloaded(0) => (self.arg(inst, 0), op.info().srcs[0]),
            _ => return true,
        };
        let bits = if operand.is_16_bit() { 16 } else { 32 * u32::from(operand.dwords(self.target.mask_dwords())) };
        self.ty(value).common_bits().is_none_or(|own| own == bits)
    }

    /// An operand that the verifier has found to be constant.
    pub(super) fn immediate(&self, value: Value) -> u32 {
        self.ir.as_constant(value).unwrap_or_default() as u32
    }

    /// A bit for each of these constant flags, the first lowest.
    fn flag_bits(&self, flags: &[Value]) -> u8 {
        flags.iter().rfold(0, |bits, &flag| bits << 1 | self.immediate(flag) as u8)
    }

    /// Whether `value` takes as many registers as an operand of type `ty`.
    fn fills(&self, value: Value, ty: OperandType) -> bool {
        self.dwords(self.ty(value)) == ty.dwords(self.target.mask_dwords()).into()
    }

    pub(super) fn arithmetic(&mut self, op: Opcode, args: &[Value]) -> Pair {
        let mut srcs = [Src::from(0); 3];
        for (src, &arg) in srcs.iter_mut().zip(args) {
            *src = if self.ty(arg).is_float() { self.float_src(arg) } else { self.pair(arg).into() };
        }
        let made = self.vector(op, &srcs[..args.len()]);
        if matches!(op, Opcode::VQsadPkU16U8 | Opcode::VMqsadPkU16U8) {
            self.out[made.inst].constraint = Constraint::EarlyClobber;
        }
        made.value
    }

    fn on_shorts(&mut self, inst: Value, intrinsic: Intrinsic, op: Opcode) -> Pair {
        use Intrinsic::{PackedSAddSat, PackedSSubSat, PackedUAddSat, PackedUSubSat};
        let srcs = self.args::<2>(inst).map(|arg| match self.word(arg) {
            Word::Const(bits) if bits >> 16 == bits & 0xffff && bits >> 16 <= 64 => {
                Src { halves: Halves::BothLow, ..Src::from(bits >> 16) }
            }
            // Generations differ in what other inline constants put into the high half.
            word @ Word::Const(_) => Word::Virt(self.in_bank(Bank::Scalar, word, 0)).into(),
            word => word.into(),
        });
        let clamp = matches!(intrinsic, PackedUAddSat | PackedSAddSat | PackedUSubSat | PackedSSubSat);
        self.vector_with(op, &srcs, Modifiers { clamp, ..Modifiers::default() }).value
    }

    fn dot_product(&mut self, inst: Value, intrinsic: Intrinsic, op: Opcode) -> Pair {
        let (args, signs, clamp) = match *self.ir.args(inst) {
            [a_sign, a, b_sign, b, c, clamp] => ([a, b, c], self.flag_bits(&[a_sign, b_sign]), Some(clamp)),
            _ => {
                let has_signs = op.is(Flag::SignModifiers) && matches!(intrinsic, Intrinsic::SDot4 | Intrinsic::SDot8);
                (self.args(inst), if has_signs { 0b11 } else { 0 }, self.ir.args(inst).get(3).copied())
            }
        };
        // An inline constant means another thing in each half to these than to packed arithmetic.
        let srcs = std::array::from_fn::<_, 3, _>(|slot| match self.word(args[slot]) {
            word @ Word::Const(_) if op.info().srcs[slot].is_packed() => {
                Word::Virt(self.in_bank(Bank::Scalar, word, 0))
            }
            word => word,
        });
        let mods = Modifiers { neg: signs, clamp: self.flag_bits(clamp.as_slice()) != 0, ..Modifiers::default() };
        self.vector_with(op, &srcs.map(Src::from), mods).value
    }

    /// An instruction for the whole wave. Its immediate comes first among its operands, and what `m0` holds last.
    fn wave_control(&mut self, inst: Value, op: Opcode) -> Pair {
        let (args, is_lds) = (self.ir.args(inst), op.info().format == Format::Ds);
        let mut m0 = Operand::NONE;
        if op.is(Flag::ReadsM0) {
            let word = self.uniform_word(args[usize::from(!is_lds)]);
            m0 = self.in_m0(Opcode::SMovB32, &[word.into()]);
        }
        let constant = args.first().map_or(MESSAGE_REAL_TIME, |&value| self.immediate(value));
        let source = match (op, args) {
            (Opcode::SBarrierSignal, _) => Operand::constant(constant.into()),
            (_, &[.., value]) if op.info().srcs[0] != OperandType::None => {
                let word = self.uniform_word(value);
                self.in_bank(Bank::Scalar, word, 0).into()
            }
            _ => Operand::NONE,
        };
        let bank = if is_lds { Bank::Vector } else { Bank::Scalar };
        let (def, [low, high]) = self.result(bank, op.info().defs[0].dwords(0));
        let made = self.effect(op, &[def], &[source, m0]);
        if op.is(Flag::Imm) {
            self.out[made].mods.imm = constant as u16;
        }
        let needs_sign = op == Opcode::SGetpcB64 && self.target.supports(Feature::GetpcZeroExtends);
        [low, if needs_sign { self.scalar32(Opcode::SSextI32I16, [high]) } else { high }]
    }
}
