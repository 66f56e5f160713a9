//! Makes explicit what the attributes of parameters imply.

use wavejit_ir::{AddrSpace, Block, CastOp, Error, Flags, Function, Intrinsic, Op, Type, Types, Value};

/// Gives parameter `index` a new value. The old one, with all the uses, is returned to be made an instruction.
fn detach(func: &mut Function, index: usize) -> Value {
    let old = func.params[index].value;
    func.retire_leaf(old);
    func.params[index].value = func.leaf(Op::Param(index as u32), func[old].ty);
    old
}

fn define(func: &mut Function, value: Value, op: Op, args: &[Value]) -> Value {
    func[value].op = op;
    func.set_args(value, args);
    value
}

/// Has the callee copy each `byval` argument, which serves direct, indirect and inlined calls alike.
pub(crate) fn copy_by_value_params(func: &mut Function, types: &Types) -> Result<(), Error> {
    let mut prologue = Vec::new();
    for index in 0..func.params.len() {
        let Some(ty) = func.params[index].by_val.take() else { continue };
        let pointer_type = func[func.params[index].value].ty;
        let size = u32::try_from(types.size(ty));
        let (Ok(size), false, Some(AddrSpace::Private | AddrSpace::Flat)) =
            (size, func.is_kernel, pointer_type.addr_space())
        else {
            return Err(Error::new(
                func.loc,
                "`byval` needs a pointer to the stack, under 4 GiB, in a function that is no kernel",
            ));
        };
        let align = func.params[index].align.map_or(types.align(ty), u64::from);
        let [size, source_align, copy_align] = [size.into(), func.params[index].align.map_or(1, u64::from), align]
            .map(|number| func.constant(Type::I32, number));
        let (old, volatile) = (detach(func, index), func.constant(Type::I1, 0));
        let alloca = Op::Alloca { align_log2: align.trailing_zeros() as u8 };
        let copy = func.create(alloca, Type::ptr(AddrSpace::Private), &[size], Flags::NONE, func.loc);
        let args = [copy, func.params[index].value, size, volatile, copy_align, source_align];
        prologue
            .extend([copy, func.create(Op::Intrinsic(Intrinsic::MemCpy), Type::VOID, &args, Flags::NONE, func.loc)]);
        prologue.push(as_pointer(func, old, copy));
    }
    func.blocks[Block::ENTRY].splice(..0, prologue);
    Ok(())
}

/// Makes `value` the same address as `pointer`, in whatever space its type names.
pub(crate) fn as_pointer(func: &mut Function, value: Value, pointer: Value) -> Value {
    if func[value].ty != func[pointer].ty {
        return define(func, value, Op::Cast(CastOp::AddrSpace), &[pointer]);
    }
    let offset_type = if func[value].ty.common_bits() == Some(32) { Type::I32 } else { Type::I64 };
    let zero = func.constant(offset_type, 0);
    define(func, value, Op::PtrAdd, &[pointer, zero])
}

/// Turns a kernel's `byref` parameters into addresses in the kernarg segment.
pub(crate) fn address_by_ref_params(func: &mut Function, types: &Types) {
    if !func.is_kernel || func.params.iter().all(|param| param.by_ref.is_none()) {
        return;
    }
    let constant = Type::ptr(AddrSpace::Constant);
    let segment = func.create(Op::Intrinsic(Intrinsic::KernargSegmentPtr), constant, &[], Flags::NONE, func.loc);
    let mut prologue = vec![segment];
    for (index, slot) in func.kernarg_layout(types).collect::<Vec<_>>().into_iter().enumerate() {
        if func.params[index].by_ref.is_some() {
            let (old, offset) = (detach(func, index), func.constant(Type::I64, slot.offset));
            let address = func.create(Op::PtrAdd, constant, &[segment, offset], Flags::INBOUNDS, func.loc);
            prologue.extend([address, as_pointer(func, old, address)]);
        }
    }
    func.blocks[Block::ENTRY].splice(..0, prologue);
}
