//! Casts, rounding, and the packing of vectors.

use wavejit_ir::{AddrSpace, CastOp, Error, Intrinsic, Type, Value};

use super::arithmetic::float_name;
use super::function::Writer;
use super::registers::{Class, Reg, Regs, vector};

/// Of LDS and scratch, where offset zero is an ordinary address.
const NULL_OFFSET: i32 = -1;

impl Writer<'_> {
    pub fn cast(&mut self, op: CastOp, inst: Value) -> Result<(), Error> {
        use CastOp::*;
        match op {
            Bitcast | PtrToInt | IntToPtr => return self.move_bits(inst),
            AddrSpace => return self.cast_space(inst),
            _ => {}
        }
        let (from, to) = (self.arg_type(inst, 0), self.func[inst].ty);
        let (result, x) = (self.result(inst), self.arg(inst, 0)?);
        let (from_bits, to_bits) = (self.types.bits(from), self.types.bits(to));
        let kind = if matches!(op, SExt | FpToSi | SiToFp) { 's' } else { 'u' };
        let flushing = [from, to].map(|ty| self.flushing(ty)).into_iter().max().filter(|_| to != Type::BF16);
        let (flushing, from, to) = (flushing.unwrap_or_default(), float_name(from), float_name(to));
        match op {
            Trunc if to_bits == 1 => self.test_low_bit(result, x),
            ZExt if from_bits == 1 => emit!(self, "selp.{} {result}, 1, 0, {x}", result.class),
            SExt if from_bits == 1 => emit!(self, "selp.{} {result}, -1, 0, {x}", result.class),
            FpExt => emit!(self, "cvt{flushing}.{to}.{from} {result}, {x}"),
            FpTrunc => emit!(self, "cvt.rn{flushing}.{to}.{from} {result}, {x}"),
            FpToSi | FpToUi => emit!(self, "cvt.rzi.{kind}{to_bits}.{from} {result}, {x}"),
            SiToFp | UiToFp => emit!(self, "cvt.rn.{to}.{kind}{from_bits} {result}, {x}"),
            _ => emit!(self, "cvt.{kind}{}.{kind}{from_bits} {result}, {x}", to_bits.max(16)),
        }
        Ok(())
    }

    pub fn test_low_bit(&mut self, result: Reg, x: Reg) {
        let (class, bit) = (x.class, self.temporary(x.class));
        emit!(self, "and.{class} {bit}, {x}, 1");
        emit!(self, "setp.ne.{class} {result}, {bit}, 0");
    }

    /// Gives `inst` the bits of its operand.
    pub fn move_bits(&mut self, inst: Value) -> Result<(), Error> {
        let (results, sources) = (self.results(inst), self.regs(self.func.args(inst)[0])?);
        self.repack(&results, &sources);
        Ok(())
    }

    /// Copies between registers that have as many bits in all. If they differ in number, one side is a single one.
    pub fn repack(&mut self, to: &[Reg], from: &[Reg]) {
        match (to, from) {
            ([whole], [_, _, ..]) | ([_, _, ..], [whole]) => {
                emit!(self, "mov.{} {}, {}", whole.class, vector(to), vector(from));
            }
            _ => self.copy(to, from),
        }
    }

    pub fn build(&mut self, inst: Value) -> Result<(), Error> {
        let elements = self.func.args(inst).iter().map(|&arg| self.reg(arg)).collect::<Result<Regs, _>>()?;
        let results = self.results(inst);
        self.repack(&results, &elements);
        Ok(())
    }

    pub fn extract(&mut self, index: usize, inst: Value) -> Result<(), Error> {
        let (result, mut elements) = (self.result(inst), self.regs(self.func.args(inst)[0])?);
        if self.arg_type(inst, 0) == Type::V2F16 {
            let halves = [(); 2].map(|()| self.temporary(Class::B16));
            self.repack(&halves, &elements);
            elements = halves.into();
        }
        self.copy(&[result], &[elements[index]]);
        Ok(())
    }

    /// Global memory has the same addresses in the generic space, so casts among the wide spaces keep the bits.
    fn cast_space(&mut self, inst: Value) -> Result<(), Error> {
        use AddrSpace::*;
        let (from, to) = (self.arg_type(inst, 0), self.func[inst].ty);
        let (space, widens) = match (from.addr_space(), to.addr_space()) {
            _ if [from, to].map(Type::common_bits) == [Some(64); 2] => return self.move_bits(inst),
            (Some(space @ (Local | Private)), Some(Flat)) => (space, true),
            (Some(Flat), Some(space @ (Local | Private))) => (space, false),
            _ => {
                let (from, to) = (self.types.display(from), self.types.display(to));
                return Err(Error::new(
                    self.loc,
                    format!("a cast from `{from}` to `{to}` has no counterpart on NVIDIA GPUs"),
                ));
            }
        };
        let (name, start) = if space == Local { ("shared", "%lds") } else { ("local", "0") };
        let (result, pointer) = (self.result(inst), self.arg(inst, 0)?);
        let [is_null, narrow, wide] = [Class::Pred, Class::B32, Class::B64].map(|class| self.temporary(class));
        if widens {
            emit!(self, "add.s32 {narrow}, {pointer}, {start}");
            emit!(self, "cvt.u64.u32 {wide}, {narrow}");
            emit!(self, "cvta.{name}.u64 {wide}, {wide}");
            emit!(self, "setp.eq.s32 {is_null}, {pointer}, {NULL_OFFSET}");
            emit!(self, "selp.b64 {result}, 0, {wide}, {is_null}");
        } else {
            emit!(self, "cvta.to.{name}.u64 {wide}, {pointer}");
            emit!(self, "cvt.u32.u64 {narrow}, {wide}");
            emit!(self, "sub.s32 {narrow}, {narrow}, {start}");
            emit!(self, "setp.eq.s64 {is_null}, {pointer}, 0");
            emit!(self, "selp.b32 {result}, {NULL_OFFSET}, {narrow}, {is_null}");
        }
        Ok(())
    }

    pub fn round(&mut self, intrinsic: Intrinsic, inst: Value) -> Result<(), Error> {
        let (ty, result, x) = (self.func[inst].ty, self.result(inst), self.arg(inst, 0)?);
        let (flushing, name) = (self.flushing(ty), float_name(ty));
        let direction = match intrinsic {
            Intrinsic::Floor => "rmi",
            Intrinsic::Ceil => "rpi",
            Intrinsic::FTrunc => "rzi",
            Intrinsic::RoundEven => "rni",
            Intrinsic::Canonicalize => {
                let negative_zero = self.temporary(result.class);
                emit!(self, "mov.{} {negative_zero}, {:#x}", result.class, 1u64 << (self.types.bits(ty) - 1));
                emit!(self, "add.rn{flushing}.{name} {result}, {x}, {negative_zero}");
                return Ok(());
            }
            _ => {
                let halves = [x, self.arg(inst, 1)?].map(|float| {
                    let half = self.temporary(Class::B16);
                    emit!(self, "cvt.rz.f16.f32 {half}, {float}");
                    half
                });
                self.repack(&[result], &halves);
                return Ok(());
            }
        };
        emit!(self, "cvt.{direction}{flushing}.{name}.{name} {result}, {x}");
        Ok(())
    }
}
