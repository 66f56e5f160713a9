//! The `MODE` hardware register.

use wavejit_isa::OperandType;
use wavejit_object::FloatMode;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Mode(pub u32);

impl Mode {
    pub(super) const IMPOSSIBLE: Mode = Mode(u32::MAX);
    /// The bits that the hardware register has. The four above say which operands `s_set_gpr_idx_on` indexes.
    pub(super) const VISIBLE: u32 = 0x07ff_ffff;
    pub(super) const INDEXING_SHIFT: u32 = 28;

    pub fn initial(mode: FloatMode) -> Mode {
        let rounding = mode.round_32 | mode.round_16_64 << 2;
        let denormals = mode.denormals_32 | mode.denormals_16_64 << 2;
        let flags = u32::from(mode.dx10_clamp) << 8 | u32::from(mode.ieee) << 9 | u32::from(mode.fp16_overflow) << 23;
        Mode(rounding | denormals << 4 | flags)
    }

    /// `f32` has the lower of each pair of fields, and the other types the upper.
    fn field(self, at: u32, ty: OperandType) -> u32 {
        self.0 >> (at + if ty == OperandType::F32 { 0 } else { 2 }) & 3
    }

    /// Zero is to nearest.
    pub(super) fn rounding(self, ty: OperandType) -> u32 {
        self.field(0, ty)
    }

    pub(super) fn flushes_inputs(self, ty: OperandType) -> bool {
        self.field(4, ty) & 1 == 0
    }

    pub(super) fn flushes_results(self, ty: OperandType) -> bool {
        self.field(4, ty) & 2 == 0
    }

    pub(super) fn clamps_nan(self) -> bool {
        self.0 >> 8 & 1 != 0
    }

    pub(super) fn ieee(self) -> bool {
        self.0 >> 9 & 1 != 0
    }

    pub(super) fn saturates_f16(self) -> bool {
        self.0 >> 23 & 1 != 0
    }

    /// Sources are operands 0 to 2, and the destination is 3.
    pub(super) fn indexes(self, operand: usize) -> bool {
        self.0 >> Mode::INDEXING_SHIFT >> operand & 1 != 0
    }
}
