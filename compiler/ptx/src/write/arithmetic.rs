//! Operations on integers and floats.

use wavejit_ir::{BinOp, Denormals, Error, Flags, FloatCond, IntCond, Intrinsic, Op, Type, Value};

use super::function::Writer;
use super::registers::{Class, Integer, Reg};

pub(super) fn float_name(ty: Type) -> &'static str {
    match ty {
        Type::F16 => "f16",
        Type::BF16 => "bf16",
        Type::F32 => "f32",
        Type::F64 => "f64",
        _ => "f16x2",
    }
}

impl Writer<'_> {
    pub fn binary(&mut self, op: BinOp, inst: Value) -> Result<(), Error> {
        use BinOp::*;
        let (ty, flags) = (self.func[inst].ty, self.func[inst].flags);
        // The driver fuses only those operations that name no rounding.
        let rounding = if flags.contains(Flags::CONTRACT) { "" } else { ".rn" };
        let (name, kind) = match op {
            FAdd => return self.float("add", rounding, inst),
            FSub => return self.float("sub", rounding, inst),
            FMul => return self.float("mul", rounding, inst),
            FDiv if ty == Type::F32 && flags.contains(Flags::AFN) => return self.float("div", ".approx", inst),
            FDiv if ty == Type::F32 && flags.contains(Flags::ULP_2_5) => return self.float("div", ".full", inst),
            FDiv => return self.float("div", ".rn", inst),
            FRem => return Err(Error::new(self.loc, "`frem` is not supported on this type")),
            Add => ("add", 's'),
            Sub => ("sub", 's'),
            Mul => ("mul.lo", 's'),
            UMulHi => ("mul.hi", 'u'),
            SMulHi => ("mul.hi", 's'),
            UDiv => ("div", 'u'),
            SDiv => ("div", 's'),
            URem => ("rem", 'u'),
            SRem => ("rem", 's'),
            UMin => ("min", 'u'),
            SMin => ("min", 's'),
            UMax => ("max", 'u'),
            SMax => ("max", 's'),
            And => ("and", 'b'),
            Or => ("or", 'b'),
            Xor => ("xor", 'b'),
            Shl => ("shl", 'b'),
            LShr => ("shr", 'u'),
            AShr => ("shr", 's'),
        };
        let (result, x, mut y) = (self.result(inst), self.integer(inst, 0)?, self.integer(inst, 1)?);
        let bits = self.types.bits(ty);
        if matches!(op, Shl | LShr | AShr) {
            y = self.wrapped_amount(y, bits);
        }
        match result.class {
            Class::Pred => emit!(self, "{name}.pred {result}, {x}, {y}"),
            _ => emit!(self, "{name}.{kind}{bits} {result}, {x}, {y}"),
        }
        Ok(())
    }

    /// PTX clamps the amount of a shift. The passes count on it wrapping, as on AMD GPUs.
    fn wrapped_amount(&mut self, amount: Integer, bits: u64) -> Integer {
        let amount = match amount {
            Integer::Number(number) => return Integer::Number(number & (bits as i64 - 1)),
            Integer::Reg(amount) => amount,
        };
        let wrapped = self.temporary(Class::B32);
        emit!(self, "cvt.u32.u{bits} {wrapped}, {amount}");
        emit!(self, "and.b32 {wrapped}, {wrapped}, {}", bits - 1);
        Integer::Reg(wrapped)
    }

    /// The suffix for an instruction that takes or makes this type.
    pub fn flushing(&self, ty: Type) -> &'static str {
        if ty == Type::F32 && self.func.attributes.denormals_f32 == Denormals::Flush { ".ftz" } else { "" }
    }

    /// An instruction whose operands and result have one type.
    fn float(&mut self, name: &str, modifiers: &str, inst: Value) -> Result<(), Error> {
        let (ty, mut operands) = (self.func[inst].ty, self.result(inst).to_string());
        for &arg in self.func.args(inst) {
            operands += &format!(", {}", self.float_operand(arg)?);
        }
        let flushing = if modifiers.ends_with(".ftz") { "" } else { self.flushing(ty) };
        emit!(self, "{name}{modifiers}{flushing}.{} {operands}", float_name(ty));
        Ok(())
    }

    /// `neg` and `abs` cost nothing as part of arithmetic, but may change a NaN, so only arithmetic gets them.
    fn float_operand(&mut self, value: Value) -> Result<Reg, Error> {
        let name = match self.func[value].op {
            Op::FNeg => "neg",
            Op::Intrinsic(Intrinsic::FAbs) => "abs",
            _ => return self.reg(value),
        };
        let source = self.arg(value, 0)?;
        let result = self.temporary(source.class);
        emit!(self, "{name}.{} {result}, {source}", float_name(self.func[value].ty));
        Ok(result)
    }

    /// `FNeg`, `FAbs` or `CopySign`.
    pub fn set_sign(&mut self, inst: Value) -> Result<(), Error> {
        let ty = self.func[inst].ty;
        let top = 1u64 << (self.types.bits(ty) - 1);
        let sign = if ty == Type::V2F16 { top | top >> 16 } else { top };
        let (result, x) = (self.result(inst), self.arg(inst, 0)?);
        let class = result.class;
        match self.func[inst].op {
            Op::FNeg => emit!(self, "xor.{class} {result}, {x}, {sign:#x}"),
            _ => emit!(self, "and.{class} {result}, {x}, {:#x}", (top - 1) & !sign),
        }
        if let Some(&donor) = self.func.args(inst).get(1) {
            let (donor, bit) = (self.reg(donor)?, self.temporary(class));
            emit!(self, "and.{class} {bit}, {donor}, {sign:#x}");
            emit!(self, "or.{class} {result}, {result}, {bit}");
        }
        Ok(())
    }

    pub fn compare_integers(&mut self, condition: IntCond, inst: Value) -> Result<(), Error> {
        let name = ["eq", "ne", "lt", "le", "gt", "ge", "lt", "le", "gt", "ge"][condition as usize];
        let (kind, bits) = (if condition.is_signed() { 's' } else { 'u' }, self.types.bits(self.arg_type(inst, 0)));
        let (result, x, y) = (self.result(inst), self.integer(inst, 0)?, self.integer(inst, 1)?);
        emit!(self, "setp.{name}.{kind}{bits} {result}, {x}, {y}");
        Ok(())
    }

    /// `condition` is neither `False` nor `True`.
    pub fn compare_floats(&mut self, condition: FloatCond, inst: Value) -> Result<(), Error> {
        const NAMES: [&str; 14] =
            ["eq", "gt", "ge", "lt", "le", "ne", "num", "nan", "equ", "gtu", "geu", "ltu", "leu", "neu"];
        let (name, ty, args) = (NAMES[condition as usize - 1], self.arg_type(inst, 0), self.func.args(inst));
        let (result, x, y) = (self.result(inst), self.float_operand(args[0])?, self.float_operand(args[1])?);
        let flushing = self.flushing(ty);
        emit!(self, "setp.{name}{flushing}.{} {result}, {x}, {y}", float_name(ty));
        Ok(())
    }

    pub fn select(&mut self, inst: Value) -> Result<(), Error> {
        let (condition, args) = (self.arg(inst, 0)?, self.func.args(inst));
        let choices = self.regs(args[1])?.into_iter().zip(self.regs(args[2])?);
        for (result, (x, y)) in self.results(inst).into_iter().zip(choices) {
            if result.class == Class::Pred {
                emit!(self, "mov.pred {result}, {y}");
                emit!(self, "@{condition} mov.pred {result}, {x}");
            } else {
                emit!(self, "selp.{} {result}, {x}, {y}, {condition}", result.class);
            }
        }
        Ok(())
    }

    pub fn intrinsic(&mut self, intrinsic: Intrinsic, inst: Value) -> Result<(), Error> {
        use Intrinsic::*;
        let (ty, flags) = (self.func[inst].ty, self.func[inst].flags);
        let may_err = flags.contains(Flags::AFN) || flags.contains(Flags::ULP_2_5);
        let (name, modifiers) = match intrinsic {
            FAbs | CopySign => return self.set_sign(inst),
            Abs | Ctpop | Ctlz | Cttz | BitReverse | Bswap | Fshl | Fshr => return self.bitwise(intrinsic, inst),
            Floor | Ceil | FTrunc | RoundEven | Canonicalize | CvtPkRtz => return self.round(intrinsic, inst),
            NativeSin | NativeCos => return self.sine(if intrinsic == NativeSin { "sin" } else { "cos" }, inst),
            Fma | FMulAdd => ("fma", ".rn"),
            MinNum => ("min", ""),
            MaxNum => ("max", ""),
            Sqrt if ty == Type::F32 && may_err => ("sqrt", ".approx"),
            Sqrt => ("sqrt", ".rn"),
            NativeSqrt if ty == Type::F64 => ("sqrt", ".rn"),
            Rcp if ty == Type::F64 => ("rcp", ".rn"),
            Rsq if ty == Type::F64 => ("rsqrt", ".approx"),
            NativeSqrt => ("sqrt", ".approx.ftz"),
            Rcp => ("rcp", ".approx.ftz"),
            Rsq => ("rsqrt", ".approx.ftz"),
            NativeExp2 => ("ex2", ".approx.ftz"),
            NativeLog2 => ("lg2", ".approx.ftz"),
            _ => return self.system(intrinsic, inst),
        };
        self.float(name, modifiers, inst)
    }

    /// The angle comes in turns. `sin` and `cos` take radians, and are accurate within half a turn of zero.
    fn sine(&mut self, name: &str, inst: Value) -> Result<(), Error> {
        let (result, turns) = (self.result(inst), self.arg(inst, 0)?);
        emit!(self, "cvt.rni.f32.f32 {result}, {turns}");
        emit!(self, "sub.rn.f32 {result}, {turns}, {result}");
        emit!(self, "mul.rn.f32 {result}, {result}, 0f{:08x}", std::f32::consts::TAU.to_bits());
        emit!(self, "{name}.approx.f32 {result}, {result}");
        Ok(())
    }

    fn bitwise(&mut self, intrinsic: Intrinsic, inst: Value) -> Result<(), Error> {
        use Intrinsic::{Abs, BitReverse, Bswap, Ctpop, Cttz, Fshl, Fshr};
        let (result, mut x, bits) = (self.result(inst), self.arg(inst, 0)?, self.types.bits(self.func[inst].ty));
        match intrinsic {
            Abs => emit!(self, "abs.s{bits} {result}, {x}"),
            BitReverse => emit!(self, "brev.b{bits} {result}, {x}"),
            Bswap => emit!(self, "prmt.b32 {result}, {x}, 0, 0x0123"),
            Fshl | Fshr => {
                let (low, amount) = (self.integer(inst, 1)?, self.integer(inst, 2)?);
                let direction = if intrinsic == Fshl { 'l' } else { 'r' };
                emit!(self, "shf.{direction}.wrap.b32 {result}, {low}, {x}, {amount}");
            }
            _ => {
                if intrinsic == Cttz {
                    emit!(self, "brev.b{bits} {result}, {x}");
                    x = result;
                }
                let count = self.temporary(Class::B32);
                emit!(self, "{}.b{bits} {count}, {x}", if intrinsic == Ctpop { "popc" } else { "clz" });
                emit!(self, "cvt.u{bits}.u32 {result}, {count}");
            }
        }
        Ok(())
    }

    pub fn arg_type(&self, inst: Value, index: usize) -> Type {
        self.func[self.func.args(inst)[index]].ty
    }
}
