//! Merges accesses to adjacent bytes into wide ones.
//!
//! A scan of each block gathers loads, and stores, with a common base into groups, and closes a group when something
//! may conflict with it. A closed group is sorted and cut into runs. A run of loads happens at its first member and a
//! run of stores at its last.

use std::convert::Infallible;

use smallvec::SmallVec;
use wavejit_ir::{Access, AddrSpace, Block, Flags, Function, Op, Type, Types, Value};

use super::KERNARG_ALIGN_LOG2;
use super::alias::{Effect, Extent};
use crate::fields::{Field, Row};
use crate::{Builder, Context, Rewrite, Workspace};

/// These bound the work for each access.
const MAX_OPEN_GROUPS: usize = 12;
const MAX_GROUP_LEN: usize = 128;

const WIDEST_VECTOR_ACCESS: i64 = 16;
const WIDEST_SCALAR_LOAD: i64 = 64;
const NO_RUN: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Member {
    inst: Value,
    position: u32,
    start: i64,
    end: i64,
}

struct Group {
    extent: Extent,
    is_store: bool,
    flags: Flags,
    members: Vec<Member>,
    /// What has been stored at this base since the group began, or may sink that far. No member can move across that.
    stored: SmallVec<[(i64, i64); 4]>,
}

struct Run {
    base: Value,
    start: i64,
    size: u32,
    access: Access,
    flags: Flags,
    members_left: usize,
    /// What a run of loads has read, or what a run of stores is to write.
    fields: SmallVec<[Field; 4]>,
}

#[derive(Default)]
pub(crate) struct Buffers {
    groups: Vec<Group>,
    spare_lists: Vec<Vec<Member>>,
    runs: Vec<Run>,
    /// For each position in the block, its run and its offset.
    plan: Vec<(u32, i64)>,
}

/// Tells whether anything changed.
pub(crate) fn merge_accesses(
    func: &mut Function,
    types: &mut Types,
    context: Context<'_>,
    work: &mut Workspace,
) -> bool {
    let mut merger = Merger { b: Builder::new(func, types, &mut work.tables), context, buffers: &mut work.merging };
    let mut changed = false;
    for block in merger.b.func.blocks.keys() {
        merger.plan(block);
        if !merger.buffers.runs.is_empty() {
            merger.rewrite(block);
            changed = true;
        }
    }
    if changed {
        func.resolve_aliases();
    }
    changed
}

struct Merger<'a> {
    b: Builder<'a>,
    context: Context<'a>,
    buffers: &'a mut Buffers,
}

impl Merger<'_> {
    fn plan(&mut self, block: Block) {
        self.buffers.runs.clear();
        self.buffers.plan.clear();
        for position in 0..self.b.func.blocks[block].len() {
            let inst = self.b.func.blocks[block][position];
            match Effect::of(self.b.func, self.context, inst) {
                Effect::None => {}
                Effect::Guard => self.close_where(|group| !group.is_store),
                Effect::Barrier => self.close_where(|group| !group.is_invariant()),
                Effect::Load(extent) => self.add(inst, position, extent, false),
                Effect::Store(extent) => self.add(inst, position, extent, true),
            }
        }
        self.close_where(|_| true);
    }

    fn add(&mut self, inst: Value, position: usize, extent: Extent, is_store: bool) {
        let flags = self.b.func[inst].flags - Flags::UNTYPED;
        let is_own = |group: &Group| (group.extent.base, group.is_store, group.flags) == (extent.base, is_store, flags);
        let is_invariant = !is_store && flags.contains(Flags::INVARIANT);
        self.close_where(|group| {
            let is_same_base = group.extent.base == extent.base;
            let was_stored =
                is_same_base && group.stored.iter().any(|&(start, end)| start < extent.end && extent.start < end);
            let may_conflict = (group.is_store || is_store) && !is_invariant && !group.is_invariant();
            if is_store && is_same_base {
                group.stored.push((extent.start, extent.end));
            }
            was_stored && (group.is_store || is_own(group))
                || may_conflict && !is_same_base && group.extent.may_share_object(&extent)
                || group.members.len().max(group.stored.len()) > MAX_GROUP_LEN
        });

        let member = Member { inst, position: position as u32, start: extent.start, end: extent.end };
        if let Some(group) = self.buffers.groups.iter_mut().find(|group| is_own(group)) {
            return group.members.push(member);
        }
        if self.buffers.groups.len() == MAX_OPEN_GROUPS {
            // A table lookup seldom has a neighbour.
            self.close(self.buffers.groups.iter().position(|group| group.members.len() == 1).unwrap_or(0));
        }
        let mut members = self.buffers.spare_lists.pop().unwrap_or_default();
        members.push(member);
        let mut stored: SmallVec<_> = is_store.then_some((extent.start, extent.end)).into_iter().collect();
        for stores in self.buffers.groups.iter().filter(|group| group.is_store && group.extent.base == extent.base) {
            stored.extend(stores.members.iter().map(|member| (member.start, member.end)));
        }
        self.buffers.groups.push(Group { extent, is_store, flags, members, stored });
    }

    fn close_where(&mut self, mut must_close: impl FnMut(&mut Group) -> bool) {
        for index in (0..self.buffers.groups.len()).rev() {
            if must_close(&mut self.buffers.groups[index]) {
                self.close(index);
            }
        }
    }

    fn close(&mut self, index: usize) {
        let mut group = self.buffers.groups.remove(index);
        if group.members.len() > 1 {
            group.members.sort_unstable_by_key(|member| (member.start, member.position));
            let anchor = self.best_anchor(&group);
            let mut rest = &group.members[..];
            while let [first, ..] = rest {
                let align_log2 = anchor.1.min((first.start - anchor.0).trailing_zeros() as u8);
                let access = Access::plain(align_log2.max(self.declared_align(first)));
                rest = &rest[self.take_run(&group, rest, access)..];
            }
        }
        group.members.clear();
        self.buffers.spare_lists.push(group.members);
    }

    fn declared_align(&self, member: &Member) -> u8 {
        match self.b.op(member.inst) {
            Op::Load(access) | Op::Store(access) => access.align_log2,
            _ => 0,
        }
    }

    /// The offset from the group's base that is known to be best aligned, and how well.
    fn best_anchor(&self, group: &Group) -> (i64, u8) {
        let declared = group.members.iter().map(|member| (member.start, self.declared_align(member)));
        declared.fold((0, self.known_align(group.extent.base)), |best, next| if next.1 > best.1 { next } else { best })
    }

    fn known_align(&self, mut pointer: Value) -> u8 {
        let mut offsets = 0;
        for _ in 0..4 {
            if self.b.op(pointer) == Op::PtrAdd {
                offsets |= self.b.possible_ones(self.b.arg(pointer, 1));
                pointer = self.b.arg(pointer, 0);
            }
        }
        let align = match self.b.op(pointer) {
            Op::Global(id) => self.context.globals[id].align.max(1),
            Op::Alloca { align_log2 } => 1 << align_log2,
            Op::Intrinsic(wavejit_ir::Intrinsic::KernargSegmentPtr) => 1 << KERNARG_ALIGN_LOG2,
            _ => 1,
        };
        (align | offsets).trailing_zeros() as u8
    }

    /// Makes a run of as many of the first members as one access can cover, and tells how many that is.
    fn take_run(&mut self, group: &Group, members: &[Member], access: Access) -> usize {
        let space = self.b.ty(group.extent.base).addr_space();
        let widest = if space == Some(AddrSpace::Constant) { WIDEST_SCALAR_LOAD } else { WIDEST_VECTOR_ACCESS };
        let takes_any_alignment = space == Some(AddrSpace::Global) && self.context.capabilities.unaligned_global;
        let is_possible = |size: i64| {
            (matches!(size, 2 | 4 | 8 | 12 | 16 | 32 | 64))
                && (takes_any_alignment || access.align() as i64 >= size.min(4))
        };
        let (start, mut end, mut best) = (members[0].start, members[0].start, (1, 0));
        for (index, member) in members.iter().enumerate() {
            if member.start > end || member.end - start > widest {
                break;
            }
            end = end.max(member.end);
            if is_possible(end - start) {
                best = (index + 1, (end - start) as u32);
            }
        }
        let (count, size) = best;
        if count > 1 {
            let Buffers { runs, plan, .. } = self.buffers;
            for member in &members[..count] {
                let position = member.position as usize;
                plan.resize(plan.len().max(position + 1), (NO_RUN, 0));
                plan[position] = (runs.len() as u32, member.start);
            }
            let (base, flags) = (group.extent.base, group.flags);
            runs.push(Run { base, start, size, access, flags, members_left: count, fields: SmallVec::new() });
        }
        count
    }

    fn rewrite(&mut self, block: Block) {
        let (Buffers { runs, plan, .. }, packed_half) = (&mut *self.buffers, self.context.capabilities.packed_half);
        let mut plan = plan.iter();
        let Ok(_) = self.b.rewrite_block::<Infallible>(block, |b, inst| {
            Ok(match plan.next() {
                // What takes a loaded value apart, or puts it together, may now cancel with how it was got.
                None | Some((NO_RUN, _)) if matches!(b.op(inst), Op::Cast(_) | Op::Build) => b.refold(inst),
                None | Some((NO_RUN, _)) => {
                    b.func.append(block, inst);
                    Rewrite::Remove
                }
                Some(&(run, offset)) => runs[run as usize].replace(b, inst, offset, packed_half),
            })
        });
    }
}

impl Group {
    fn is_invariant(&self) -> bool {
        !self.is_store && self.flags.contains(Flags::INVARIANT)
    }
}

impl Run {
    fn replace(&mut self, b: &mut Builder<'_>, member: Value, offset: i64, packed_half: bool) -> Rewrite {
        let (offset, ty) = ((offset - self.start) as u64 * 8, super::accessed_type(b.func, member));
        let bits = b.types.bits(ty) as u32;
        if matches!(b.op(member), Op::Load(_)) {
            if self.fields.is_empty() {
                self.load(b);
            }
            return Rewrite::Replace(Row { fields: &self.fields, packed_half }.read(b, offset, bits, ty));
        }
        self.fields.push(Field { value: b.arg(member, 1), offset, bits });
        self.members_left -= 1;
        if self.members_left == 0 {
            self.store(b, packed_half);
        }
        Rewrite::Remove
    }

    fn ty(&self, b: &mut Builder<'_>) -> Type {
        if self.size <= 4 { b.types.int(self.size * 8) } else { b.types.vector(Type::I32, self.size / 4) }
    }

    fn pointer(&self, b: &mut Builder<'_>) -> Value {
        b.ptr_add(b.func.resolve(self.base), self.start as u64)
    }

    fn load(&mut self, b: &mut Builder<'_>) {
        let (ty, pointer) = (self.ty(b), self.pointer(b));
        let whole = b.load(ty, pointer, self.access, self.flags);
        if self.size <= 4 {
            return self.fields.push(Field { value: whole, offset: 0, bits: self.size * 8 });
        }
        let dword =
            |index| Field { value: b.extract(whole, index, Type::I32), offset: u64::from(index) * 32, bits: 32 };
        self.fields.extend((0..self.size / 4).map(dword));
    }

    fn store(&mut self, b: &mut Builder<'_>, packed_half: bool) {
        self.fields.sort_unstable_by_key(|field| field.offset);
        let (ty, row) = (self.ty(b), Row { fields: &self.fields, packed_half });
        let value = if self.size <= 4 {
            row.read(b, 0, self.size * 8, ty)
        } else {
            let dwords: SmallVec<[Value; 4]> =
                (0..self.size / 4).map(|at| row.read(b, u64::from(at) * 32, 32, Type::I32)).collect();
            b.build(ty, &dwords)
        };
        let pointer = self.pointer(b);
        b.store(pointer, value, self.access, self.flags);
    }
}
