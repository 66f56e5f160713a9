//! Casts between address spaces, and the spaces that cannot be accessed.
//!
//! LDS and scratch each appear in the flat space as an aperture of 4 GiB, so a flat pointer into one is the offset
//! below the aperture's high half. Their null pointer is all ones, as offset zero is an ordinary address.

use wavejit_ir::{Access, AddrSpace, CastOp, Error, Flags, IntCond, Intrinsic, Op, Type, Value};
use wavejit_isa::Feature;
use wavejit_object::Hidden;
use wavejit_opt::Builder;
use wavejit_opt::expand::Shorthand;

use super::Context;

const NULL_OFFSET: u64 = u32::MAX as u64;

/// Where `amd_queue_t` holds the high halves of the apertures.
const QUEUE_SHARED_BASE: u32 = 0x40;
const QUEUE_PRIVATE_BASE: u32 = 0x44;

const CONSTANT_POINTER: Type = Type::ptr(AddrSpace::Constant);

/// Whether the cast keeps the bits.
#[inline]
pub(super) fn is_free(from: Type, to: Type) -> bool {
    from.common_bits() == Some(64) && to.common_bits() == Some(64)
}

pub(super) fn cast(b: &mut Builder<'_>, context: &Context, pointer: Value, to: Type) -> Result<Value, Error> {
    use AddrSpace::*;
    let from = b.ty(pointer);
    let address = b.bits_of(pointer);
    let address = match (from.addr_space(), to.addr_space()) {
        (Some(space @ (Local | Private)), Some(Flat)) => {
            let is_valid =
                if is_in_object(b, pointer) { b.bool(true) } else { b.icmp(IntCond::Ne, address, NULL_OFFSET) };
            let base = aperture(b, context, space);
            let [low, high] = [address, base].map(|half| b.select(is_valid, half, 0));
            b.join(low, high, Type::I64)
        }
        (Some(Flat), Some(Local | Private)) => {
            let (is_valid, offset) = (b.icmp(IntCond::Ne, address, 0), b.trunc(address, Type::I32));
            b.select(is_valid, offset, NULL_OFFSET)
        }
        (Some(Constant32), Some(Flat | Global | Constant)) => b.zext(address, Type::I64),
        (Some(Flat | Global | Constant), Some(Constant32)) => address,
        _ => {
            let (from, to) = (b.types.display(from), b.types.display(to));
            return Err(Error::new(b.loc, format!("`{from}` cannot be cast to `{to}`: they share no memory")));
        }
    };
    Ok(b.value_of(address, to))
}

/// Whether `pointer` is known to point into a variable, and so is not null.
fn is_in_object(b: &Builder<'_>, mut pointer: Value) -> bool {
    // An address is a base, a variable offset and a constant one.
    for _ in 0..2 {
        if b.op(pointer) == Op::PtrAdd && b.func[pointer].flags.contains(Flags::INBOUNDS) {
            pointer = b.arg(pointer, 0);
        }
    }
    matches!(b.op(pointer), Op::Alloca { .. } | Op::Global(_))
}

/// Whether the flat `pointer` lies in the aperture of `space`.
pub(super) fn points_into(b: &mut Builder<'_>, context: &Context, pointer: Value, space: AddrSpace) -> Value {
    let address = b.bits_of(pointer);
    let ([_, high], base) = (b.split(address), aperture(b, context, space));
    b.icmp(IntCond::Eq, high, base)
}

/// The pointer for the memory instruction `inst` to use.
pub(super) fn accessible_pointer(b: &mut Builder<'_>, context: &Context, inst: Value) -> Result<Value, Error> {
    let mut pointer = b.arg(inst, 0);
    match b.ty(pointer).addr_space() {
        Some(AddrSpace::Region) => return Err(Error::new(b.loc, "GDS, which is `addrspace(2)`, is not supported")),
        Some(AddrSpace::Flat) if !context.target.supports(Feature::FlatAddressing) => {
            let name = context.target.name();
            let message = format!("{name} has no flat addressing, and this pointer's address space is not known");
            return Err(Error::new(b.loc, message));
        }
        Some(AddrSpace::Constant32) => pointer = cast(b, context, pointer, CONSTANT_POINTER)?,
        _ => {}
    }
    let writes_constant = b.ty(pointer) == CONSTANT_POINTER && !matches!(b.op(inst), Op::Load(_));
    Ok(if writes_constant { b.cast(CastOp::AddrSpace, pointer, Type::ptr(AddrSpace::Global)) } else { pointer })
}

pub(super) fn queue_pointer(b: &mut Builder<'_>, context: &Context) -> Value {
    match Hidden::QueuePtr.offset(context.version) {
        Some(offset) => read(b, Intrinsic::ImplicitArgPtr, offset, CONSTANT_POINTER),
        None => b.intrinsic(Intrinsic::QueuePtr, CONSTANT_POINTER, &[]),
    }
}

/// The high half of the flat addresses in `space`, which is LDS or scratch.
fn aperture(b: &mut Builder<'_>, context: &Context, space: AddrSpace) -> Value {
    let (register, hidden, in_queue) = match space {
        AddrSpace::Local => (Intrinsic::SharedBase, Hidden::SharedBase, QUEUE_SHARED_BASE),
        _ => (Intrinsic::PrivateBase, Hidden::PrivateBase, QUEUE_PRIVATE_BASE),
    };
    match hidden.offset(context.version) {
        _ if context.target.supports(Feature::ApertureRegisters) => b.intrinsic(register, Type::I32, &[]),
        Some(offset) => read(b, Intrinsic::ImplicitArgPtr, offset, Type::I32),
        None => read(b, Intrinsic::QueuePtr, in_queue, Type::I32),
    }
}

fn read(b: &mut Builder<'_>, table: Intrinsic, offset: u32, ty: Type) -> Value {
    let table = b.intrinsic(table, CONSTANT_POINTER, &[]);
    let field = b.ptr_add(table, u64::from(offset));
    b.load(ty, field, Access::plain(2), Flags::INVARIANT)
}
