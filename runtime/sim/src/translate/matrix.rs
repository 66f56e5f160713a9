//! Matrix products, which are too large to be operations on rows. The scheduler computes them between traces.

use wavejit_isa::{Element, Feature, Inst, MatrixFamily, Operand};

use super::{Event, MALFORMED, Result, Translator};
use crate::semantics::matrix::{Product, Tile};

impl Translator<'_> {
    pub(super) fn matrix(&mut self, inst: &Inst) -> Result<()> {
        let (shape, mut mods) = (inst.op.info().matrix.ok_or(MALFORMED)?, inst.mods);
        if shape.family == MatrixFamily::Mfma && shape.factor == Element::F64 {
            // Doubles cannot be broadcast. CDNA 3 negates them by the field that would rearrange `B`.
            let negates = self.target.supports(Feature::Cdna3Insts);
            mods.neg |= if negates { wavejit_isa::Broadcast::from_imm(mods.imm).lanes } else { 0 };
            mods.imm = 0;
        }
        let sources = [self.tile(inst.srcs[0])?, self.tile(inst.srcs[1])?, self.tile(inst.srcs[2])?];
        let Tile::Registers(dst) = self.tile(inst.defs[0])? else { return Err(MALFORMED) };
        self.program.products.push(Product { shape, sources, dst, mods, lanes: self.target.wave_size() as usize });
        self.end(Event::Product(self.program.products.len() as u32 - 1), self.following());
        Ok(())
    }

    fn tile(&self, operand: Operand) -> Result<Tile> {
        if let Some(bits) = operand.constant() {
            return Ok(Tile::Constant(bits));
        }
        self.vector_register(operand, 0, 0)?;
        Ok(Tile::Registers(self.program.setup.vector_index(operand.reg().ok_or(MALFORMED)?)))
    }
}
