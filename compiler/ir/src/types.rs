//! Interned types and their layout under the AMDGPU data layout.

use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum AddrSpace {
    Flat = 0,
    Global = 1,
    /// GDS.
    Region = 2,
    /// LDS.
    Local = 3,
    Constant = 4,
    /// Scratch.
    Private = 5,
    Constant32 = 6,
}

impl AddrSpace {
    pub const ALL: [Self; 7] =
        [Self::Flat, Self::Global, Self::Region, Self::Local, Self::Constant, Self::Private, Self::Constant32];

    pub const fn pointer_bits(self) -> u32 {
        match self {
            Self::Flat | Self::Global | Self::Constant => 64,
            Self::Region | Self::Local | Self::Private | Self::Constant32 => 32,
        }
    }
}

/// An index into [`Types`]. The common ones are fixed, so that most questions need no table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Type(u32);

impl Type {
    pub const VOID: Self = Self(0);
    pub const I1: Self = Self(1);
    pub const I8: Self = Self(2);
    pub const I16: Self = Self(3);
    pub const I32: Self = Self(4);
    pub const I64: Self = Self(5);
    pub const F16: Self = Self(6);
    pub const BF16: Self = Self(7);
    pub const F32: Self = Self(8);
    pub const F64: Self = Self(9);
    const FIRST_POINTER: u32 = 10;
    pub const V2F16: Self = Self(17);
    pub const V2I32: Self = Self(18);
    /// `ptr addrspace(7)`: an offset, then the four dwords of a resource. Once accesses through it are lowered, it is
    /// a `<5 x i32>` in all but its number.
    pub const BUFFER_POINTER: Self = Self(19);

    /// From `i1` on.
    const COMMON_BITS: [u8; 16] = [1, 8, 16, 32, 64, 16, 16, 32, 64, 64, 64, 32, 32, 64, 32, 32];

    pub const fn ptr(space: AddrSpace) -> Self {
        Self(Self::FIRST_POINTER + space as u32)
    }

    /// The address space of a scalar pointer.
    #[inline]
    pub fn addr_space(self) -> Option<AddrSpace> {
        AddrSpace::ALL.get(self.0.wrapping_sub(Self::FIRST_POINTER) as usize).copied()
    }

    /// Whether this is a scalar float.
    #[inline]
    pub fn is_float(self) -> bool {
        (Self::F16.0..=Self::F64.0).contains(&self.0)
    }

    /// The width of `i1`, `i8`, `i16`, `i32`, `i64`, a float or a pointer.
    #[inline]
    pub fn common_bits(self) -> Option<u32> {
        Self::COMMON_BITS.get(self.0.wrapping_sub(1) as usize).map(|&bits| bits.into())
    }

    /// Those bits set, or all 64 for any other type.
    #[inline]
    pub fn common_mask(self) -> u64 {
        u64::MAX >> (64 - self.common_bits().unwrap_or(64))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum TypeKind {
    Void,
    Int(u32),
    Half,
    BFloat,
    Float,
    Double,
    Ptr(AddrSpace),
    Vector { element: Type, len: u32 },
    Array { element: Type, len: u64 },
    Struct { fields: Box<[Type]>, packed: bool },
}

#[derive(Clone, Debug)]
struct Entry {
    kind: TypeKind,
    bits: u64,
    align: u64,
    field_offsets: Box<[u64]>,
    depth: u32,
    element_count: u64,
}

/// The types of one module. Sizes saturate, so an absurd type is merely too large.
#[derive(Clone, Debug)]
pub struct Types {
    entries: Vec<Entry>,
    derived: FxHashMap<TypeKind, Type>,
}

impl Default for Types {
    fn default() -> Self {
        use TypeKind::*;
        let mut types = Self { entries: Vec::with_capacity(32), derived: FxHashMap::default() };
        let scalars = [Void, Int(1), Int(8), Int(16), Int(32), Int(64), Half, BFloat, Float, Double];
        let vectors = [(Type::F16, 2), (Type::I32, 2), (Type::I32, 5)].map(|(element, len)| Vector { element, len });
        for kind in scalars.into_iter().chain(AddrSpace::ALL.map(Ptr)).chain(vectors) {
            types.push(kind);
        }
        types
    }
}

impl Types {
    pub fn intern(&mut self, kind: TypeKind) -> Type {
        match kind {
            TypeKind::Void => Type::VOID,
            TypeKind::Int(bits) => self.int(bits),
            TypeKind::Half => Type::F16,
            TypeKind::BFloat => Type::BF16,
            TypeKind::Float => Type::F32,
            TypeKind::Double => Type::F64,
            TypeKind::Ptr(space) => Type::ptr(space),
            TypeKind::Vector { element: Type::F16, len: 2 } => Type::V2F16,
            TypeKind::Vector { element: Type::I32, len: 2 } => Type::V2I32,
            _ => self.derive(kind),
        }
    }

    fn derive(&mut self, kind: TypeKind) -> Type {
        self.derived.get(&kind).copied().unwrap_or_else(|| {
            let ty = self.push(kind.clone());
            self.derived.insert(kind, ty);
            ty
        })
    }

    #[inline]
    pub fn int(&mut self, bits: u32) -> Type {
        match bits {
            1 => Type::I1,
            8 => Type::I8,
            16 => Type::I16,
            32 => Type::I32,
            64 => Type::I64,
            _ => self.derive(TypeKind::Int(bits)),
        }
    }

    pub fn vector(&mut self, element: Type, len: u32) -> Type {
        self.intern(TypeKind::Vector { element, len })
    }

    #[inline]
    pub fn kind(&self, ty: Type) -> &TypeKind {
        &self.entry(ty).kind
    }

    /// The width of a scalar or vector; for an aggregate, its size in bits.
    #[inline]
    pub fn bits(&self, ty: Type) -> u64 {
        self.entry(ty).bits
    }

    /// The bytes that a store writes.
    pub fn store_size(&self, ty: Type) -> u64 {
        self.bits(ty).div_ceil(8)
    }

    /// The distance between the elements of an array of `ty`.
    pub fn size(&self, ty: Type) -> u64 {
        round_up(self.store_size(ty), self.align(ty))
    }

    pub fn align(&self, ty: Type) -> u64 {
        self.entry(ty).align
    }

    /// The byte offset of each field of a struct.
    pub fn field_offsets(&self, ty: Type) -> &[u64] {
        &self.entry(ty).field_offsets
    }

    /// Where a member of an array or a struct starts. It must exist.
    pub fn element_offset(&self, ty: Type, index: u64) -> u64 {
        match *self.kind(ty) {
            TypeKind::Array { element, .. } => index * self.size(element),
            _ => self.field_offsets(ty)[index as usize],
        }
    }

    /// A vector's element type, or `ty` itself.
    pub fn scalar(&self, ty: Type) -> Type {
        match *self.kind(ty) {
            TypeKind::Vector { element, .. } => element,
            _ => ty,
        }
    }

    /// The type of one element of a vector or aggregate, if it has that many.
    pub fn element(&self, ty: Type, index: u64) -> Option<Type> {
        match *self.kind(ty) {
            TypeKind::Vector { element, len } => (index < len.into()).then_some(element),
            TypeKind::Array { element, len } => (index < len).then_some(element),
            TypeKind::Struct { ref fields, .. } => fields.get(index as usize).copied(),
            _ => None,
        }
    }

    /// How many levels of vectors and aggregates it has: 0 for a scalar.
    pub fn depth(&self, ty: Type) -> u32 {
        self.entry(ty).depth
    }

    /// The parts that it has at all levels, which bounds the work of taking it apart.
    pub(crate) fn element_count(&self, ty: Type) -> u64 {
        self.entry(ty).element_count
    }

    #[inline]
    fn entry(&self, ty: Type) -> &Entry {
        &self.entries[ty.0 as usize]
    }

    fn push(&mut self, kind: TypeKind) -> Type {
        let natural = |bits: u64| bits.div_ceil(8).next_power_of_two();
        let mut field_offsets = Vec::new();
        let (bits, align) = match kind {
            TypeKind::Void => (0, 1),
            TypeKind::Int(bits) => (bits.into(), natural(bits.into()).min(8)),
            TypeKind::Half | TypeKind::BFloat => (16, 2),
            TypeKind::Float => (32, 4),
            TypeKind::Double => (64, 8),
            TypeKind::Ptr(space) => (space.pointer_bits().into(), (space.pointer_bits() / 8).into()),
            TypeKind::Vector { element, len } => {
                let bits = self.bits(element).saturating_mul(len.into());
                (bits, natural(bits))
            }
            TypeKind::Array { element, len } => {
                (self.size(element).saturating_mul(len).saturating_mul(8), self.align(element))
            }
            TypeKind::Struct { ref fields, packed } => {
                let (mut end, mut align) = (0, 1);
                for &field in fields {
                    let field_align = if packed { 1 } else { self.align(field) };
                    let offset = round_up(end, field_align);
                    field_offsets.push(offset);
                    end = offset.saturating_add(self.size(field));
                    align = align.max(field_align);
                }
                (round_up(end, align).saturating_mul(8), align)
            }
        };
        let with_parts = |ty: Type| self.element_count(ty).saturating_add(1);
        let (depth, element_count) = match kind {
            TypeKind::Vector { len, .. } => (1, len.into()),
            TypeKind::Array { element, len } => {
                (self.depth(element) + 1, with_parts(element).saturating_mul(len.max(1)))
            }
            TypeKind::Struct { ref fields, .. } => fields.iter().fold((1, 0u64), |(depth, count), &field| {
                (depth.max(self.depth(field) + 1), count.saturating_add(with_parts(field)))
            }),
            _ => (0, 0),
        };
        self.entries.push(Entry { kind, bits, align, field_offsets: field_offsets.into(), depth, element_count });
        Type(self.entries.len() as u32 - 1)
    }
}

fn round_up(size: u64, align: u64) -> u64 {
    size.checked_next_multiple_of(align).unwrap_or(u64::MAX)
}

/// Questions that typing rules ask.
impl Types {
    #[inline]
    pub(crate) fn has_ints(&self, ty: Type) -> bool {
        ty == Type::I32 || self.is_one_int(self.scalar(ty))
    }

    pub(crate) fn is_one_int(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Int(_))
    }

    pub(crate) fn has_floats(&self, ty: Type) -> bool {
        self.scalar(ty).is_float()
    }

    pub(crate) fn space_of(&self, ty: Type) -> Option<AddrSpace> {
        self.scalar(ty).addr_space()
    }

    /// `None` unless it is a vector.
    pub fn lanes(&self, ty: Type) -> Option<u32> {
        match *self.kind(ty) {
            TypeKind::Vector { len, .. } => Some(len),
            _ => None,
        }
    }

    /// Whether `ty` has an `i1` for each element of `other`.
    pub(crate) fn is_mask_for(&self, ty: Type, other: Type) -> bool {
        self.scalar(ty) == Type::I1 && self.lanes(ty) == self.lanes(other)
    }
}
