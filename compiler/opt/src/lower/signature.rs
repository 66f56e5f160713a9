//! Parameters, calls and returns.
//!
//! A kernel's signature is fixed, so it loads from the kernarg segment what does not arrive as a scalar. Any other
//! function takes its parameters' parts, and returns its result's parts as a struct.

use wavejit_ir::{Access, AddrSpace, Error, Flags, Intrinsic, Op, Param, Type, TypeKind, Value};

use super::legality::{has_lowered_signature, is_plain};
use super::{Lowering, Parts};
use crate::Builder;
use crate::memory::{KERNARG_ALIGN_LOG2, access_at};

impl Lowering<'_> {
    pub(super) fn lower_signature(&mut self, b: &mut Builder<'_>) -> Result<(), Error> {
        if b.func.is_kernel {
            return self.read_kernel_params(b);
        }
        if has_lowered_signature(b.func) {
            return Ok(());
        }
        b.func.return_type = self.result_type(b, b.func.return_type)?;
        let params = std::mem::take(&mut b.func.params);
        params.iter().for_each(|param| b.func.retire_leaf(param.value));
        for param in params {
            let mut parts = Parts::new();
            for slot in self.slots(b, b.ty(param.value))?.iter() {
                let value = b.func.leaf(Op::Param(b.func.params.len() as u32), slot.ty);
                b.func.params.push(Param { value, ..param.clone() });
                parts.push(value);
            }
            if is_plain(b.ty(param.value)) {
                b.func.replace(param.value, parts[0]);
            } else {
                self.define(b, param.value, &parts)?;
            }
        }
        Ok(())
    }

    fn read_kernel_params(&mut self, b: &mut Builder<'_>) -> Result<(), Error> {
        for (index, slot) in b.func.kernarg_layout(b.types).collect::<Vec<_>>().into_iter().enumerate() {
            let param = b.func.params[index].value;
            let parts = match b.ty(param) {
                ty if is_plain(ty) => continue,
                Type::I8 | Type::I16 => Parts::from_slice(&[b.zext(param, Type::I32)]),
                ty => {
                    let segment = b.intrinsic(Intrinsic::KernargSegmentPtr, Type::ptr(AddrSpace::Constant), &[]);
                    let address = b.ptr_add(segment, slot.offset);
                    self.load(
                        b,
                        ty,
                        address,
                        access_at(Access::plain(KERNARG_ALIGN_LOG2), slot.offset),
                        Flags::INVARIANT,
                    )?
                }
            };
            self.define(b, param, &parts)?;
        }
        Ok(())
    }

    fn result_type(&mut self, b: &mut Builder<'_>, ty: Type) -> Result<Type, Error> {
        Ok(match *self.slots(b, ty)? {
            [] => Type::VOID,
            [slot] => slot.ty,
            ref slots => {
                b.types.intern(TypeKind::Struct { fields: slots.iter().map(|slot| slot.ty).collect(), packed: false })
            }
        })
    }

    pub(super) fn lower_call(&mut self, b: &mut Builder<'_>, call: Value) -> Result<Parts, Error> {
        let (args, result_type) = (self.operand_parts(b, call)?, self.result_type(b, b.ty(call))?);
        let result = b.emit_unfolded(b.op(call), result_type, &args, b.func[call].flags);
        Ok(match *self.slots(b, b.ty(call))? {
            [_] => Parts::from_slice(&[result]),
            ref slots => (0..).zip(slots).map(|(index, slot)| b.extract(result, index, slot.ty)).collect(),
        })
    }

    pub(super) fn lower_return(&mut self, b: &mut Builder<'_>, inst: Value) -> Result<(), Error> {
        let mut parts = self.operand_parts(b, inst)?;
        if parts.len() > 1 {
            parts = Parts::from_slice(&[b.emit_unfolded(Op::Build, b.func.return_type, &parts, Flags::NONE)]);
        }
        b.func.set_args(inst, &parts);
        Ok(())
    }
}
