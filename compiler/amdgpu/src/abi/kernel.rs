//! How a kernel starts: its arguments, its first registers, and the descriptor and metadata that ask for them.

use std::convert::Infallible;

use wavejit_ir::{AddrSpace, Denormals, Error, Flags, Function, Intrinsic, KernargSlot, Loc, Module, Op, Param, Types};
use wavejit_isa::Opcode::*;
use wavejit_isa::{Feature, HwReg, Inst, Operand, Reg, Space};
use wavejit_object::{AddressSpace, Arg, ArgKind, Hidden, KernelDescriptor, KernelMetadata, UserSgprs, Version};
use wavejit_opt::{Rewrite, Workspace, rewrite};

use super::Abi;
use super::usage::{Requirements, Services};
use super::{Input, Inputs, Platform, SCRATCH_DESCRIPTOR};
use crate::code::Code;
use crate::mir::Virt;

const MAX_KERNARG_BYTES: u64 = 1 << 20;
/// Version 4 cannot say that a stack's size is unknown, so such a kernel gets this much more.
const ASSUMED_DYNAMIC_STACK: u64 = 16 << 10;

/// The shape of the kernarg segment, counted from the first argument.
#[derive(Clone, Copy, Default)]
pub struct Kernargs {
    pub hidden_offset: u32,
    /// Whole dwords.
    pub size: u32,
    align: u32,
}

impl Kernargs {
    pub fn of(kernel: &Function, types: &Types, required: Requirements, platform: Platform) -> Result<Self, Error> {
        let extent =
            |(_, align): (u64, u64), slot: KernargSlot| (slot.offset.saturating_add(slot.size), align.max(slot.align));
        let (end, align) = kernel.kernarg_layout(types).fold((0, 4), extent);
        if end.max(align) > MAX_KERNARG_BYTES {
            return Err(Error::new(
                kernel.loc,
                format!("the arguments of `{}` are over the limit of 1 MiB", kernel.name),
            ));
        }
        let hidden_align = if platform.is_hsa() { Hidden::BLOCK_ALIGN } else { 4 };
        let hidden_offset = (end as u32).next_multiple_of(hidden_align);
        Ok(match required.has_input(Input::Arguments) {
            true => {
                let size = hidden_offset + Hidden::block_size(platform.version());
                Self { hidden_offset, size, align: hidden_align.max(align as u32) }
            }
            false => Self { hidden_offset, size: (end as u32).next_multiple_of(4), align: align as u32 },
        })
    }

    pub fn metadata(
        self,
        kernel: &Function,
        types: &Types,
        required: Requirements,
        platform: Platform,
    ) -> KernelMetadata {
        let explicit = kernel.params.iter().zip(kernel.kernarg_layout(types));
        let explicit = explicit.map(|(param, slot)| argument(kernel, types, param, slot));
        let hidden = Hidden::ALL.iter().filter(|&&hidden| is_read(hidden, required, platform.version()));
        let hidden = hidden.filter_map(|hidden| hidden.arg(platform.version(), self.hidden_offset));
        let mut args: Vec<Arg> = explicit.chain(hidden).collect();
        args[kernel.params.len()..].sort_by_key(|arg| arg.offset);
        KernelMetadata {
            args,
            kernarg_align: self.align,
            required_workgroup_size: kernel.attributes.required_group_size,
            uniform_workgroup_size: kernel.attributes.uniform_group_size,
            ..KernelMetadata::default()
        }
    }
}

/// To the passes, the kernarg segment starts at the first argument. A kernel that asks for it means its true start.
pub fn reach_segment_start(module: &mut Module, platform: Platform, work: &mut Workspace) {
    let segment = Op::Intrinsic(Intrinsic::KernargSegmentPtr);
    for kernel in module.functions.values_mut().filter(|func| func.is_kernel) {
        let Ok(()) = rewrite::<Infallible>(kernel, &mut module.types, work, |b, inst| {
            if b.op(inst) != segment {
                return Ok(Rewrite::Keep);
            }
            let arguments = b.emit_unfolded(segment, b.ty(inst), &[], Flags::NONE);
            Ok(Rewrite::Replace(b.ptr_add(arguments, u64::from(platform.first_kernarg()).wrapping_neg())))
        });
    }
}

fn argument(kernel: &Function, types: &Types, param: &Param, slot: KernargSlot) -> Arg {
    let ty = param.by_ref.unwrap_or(kernel[param.value].ty);
    let kind = match ty.addr_space() {
        Some(AddrSpace::Global) => ArgKind::Buffer(AddressSpace::Global),
        Some(AddrSpace::Constant) => ArgKind::Buffer(AddressSpace::Constant),
        Some(AddrSpace::Flat) => ArgKind::Buffer(AddressSpace::Generic),
        // Accesses promise their own alignment, which is at most this.
        Some(AddrSpace::Local) => ArgKind::DynamicLds { align: param.align.unwrap_or(1).max(16) },
        _ => ArgKind::ByValue,
    };
    let is_scalar = kind == ArgKind::ByValue && ty.common_bits().is_some();
    let is_buffer = matches!(kind, ArgKind::Buffer(_));
    let type_name = match param.element.filter(|_| is_buffer) {
        Some(element) => element.type_name(types).into(),
        None if is_scalar => types.display(ty).to_string().into(),
        None => "".into(),
    };
    let (name, is_written) = (param.name.to_string(), is_buffer && param.is_written);
    Arg { name, type_name, is_written, ..Arg::new(kind, slot.offset as u32, slot.size as u32) }
}

/// A runtime sets up the services of the arguments that are listed, so those are listed only if they are surely read.
fn is_read(hidden: Hidden, required: Requirements, version: Version) -> bool {
    use Hidden::*;
    let is_service = matches!(hidden, PrintfBuffer | HostcallBuffer | Heap | DefaultQueue | CompletionAction);
    let is_shadowed = hidden == PrintfBuffer && version == Version::V4;
    let dwords = hidden.offset(version).map_or(0, |offset| ((1 << hidden.size().div_ceil(4)) - 1) << (offset / 4));
    required.hidden_dwords & dwords != 0 && !is_shadowed
        || required.services.contains(Services::UNKNOWN_HIDDEN_ARGUMENTS) && !is_service
}

/// The registers and the stack that a function takes.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Resources {
    pub vgprs: u32,
    pub agprs: u32,
    pub sgprs: u32,
    pub stack_bytes: u64,
    pub has_dynamic_stack: bool,
}

impl Resources {
    pub fn sharing_registers_with(self, callee: Self) -> Self {
        Self {
            vgprs: self.vgprs.max(callee.vgprs),
            agprs: self.agprs.max(callee.agprs),
            sgprs: self.sgprs.max(callee.sgprs),
            has_dynamic_stack: self.has_dynamic_stack || callee.has_dynamic_stack,
            ..self
        }
    }
}

/// The state in which a kernel's waves start.
pub struct Entry {
    platform: Platform,
    descriptor: KernelDescriptor,
    arguments: Reg,
    preloaded: Reg,
    flat_scratch_init: Option<Reg>,
    wave_offset: Option<Reg>,
    /// That of a kernel which checks its own stack.
    stack_size: Option<u32>,
}

impl Entry {
    /// Asks for the `inputs` that are used, and adds the places of the scalar ones to `incoming`.
    pub fn new(
        platform: Platform,
        kernel: &Function,
        inputs: &Inputs,
        required: Requirements,
        spills: bool,
        incoming: &mut Vec<(Virt, u16)>,
    ) -> Result<Self, Error> {
        let target = platform.target;
        let has_scratch = spills || required.services.contains(Services::SCRATCH);
        let sets_up_scratch = has_scratch && platform.scratch_space() == Space::Buffer;
        if sets_up_scratch && platform.abi == Abi::Bare {
            let message = format!("`{}` needs a stack, which a triple with no OS does not provide", kernel.name);
            return Err(Error::new(kernel.loc, message));
        }
        let is_used = |input| inputs.get(input).is_some();
        let user_sgprs = UserSgprs {
            private_segment_buffer: sets_up_scratch,
            dispatch_ptr: is_used(Input::DispatchPtr),
            queue_ptr: is_used(Input::QueuePtr),
            kernarg_segment_ptr: is_used(Input::Arguments) || !kernel.params.is_empty() || inputs.preload_len() > 0,
            kernarg_preload_length: inputs.preload_len() as u32,
            dispatch_id: is_used(Input::DispatchId),
            flat_scratch_init: sets_up_scratch && required.reaches_scratch_by_flat_addresses(),
            ..UserSgprs::default()
        };
        let workgroup_id = Input::GROUP_IDS.map(|id| id == Input::GroupIdX || required.has_input(id));
        let mut descriptor = KernelDescriptor {
            user_sgprs,
            user_sgpr_count: user_sgprs.count(),
            workgroup_id,
            workitem_id: required.last_item_axis() as u32,
            private_segment: has_scratch,
            reserves_vcc: true,
            reserves_flat_scratch: user_sgprs.flat_scratch_init,
            ..KernelDescriptor::new(target)
        };
        let mode = |denormals| if denormals == Denormals::Keep { 3 } else { 0 };
        descriptor.float_mode.denormals_32 = mode(kernel.attributes.denormals_f32);
        descriptor.float_mode.denormals_16_64 = mode(kernel.attributes.denormals_f16_f64);
        if target.supports(Feature::UserSgprInit16Bug) && target.wave_size() == 32 {
            descriptor.user_sgpr_count = 16 - workgroup_id.into_iter().map(u32::from).sum::<u32>();
        }

        let mut next = 4 * u16::from(sets_up_scratch);
        let mut place = |input: Input, is_enabled: bool, next: &mut u16| {
            incoming.extend(inputs.placed(input, *next));
            *next += u16::from(is_enabled) * u16::from(input.dwords());
        };
        place(Input::DispatchPtr, user_sgprs.dispatch_ptr, &mut next);
        place(Input::QueuePtr, user_sgprs.queue_ptr, &mut next);
        let arguments = Reg::sgprs(next, 2);
        place(Input::Arguments, user_sgprs.kernarg_segment_ptr, &mut next);
        place(Input::DispatchId, user_sgprs.dispatch_id, &mut next);
        let flat_scratch_init = user_sgprs.flat_scratch_init.then_some(Reg::sgprs(next, 2));
        let preloaded = Reg::sgprs(next + 2 * u16::from(user_sgprs.flat_scratch_init), inputs.preload_len() as u8);
        next = descriptor.user_sgpr_count as u16;
        for (id, is_enabled) in Input::GROUP_IDS.into_iter().zip(workgroup_id) {
            place(id, is_enabled && !target.supports(Feature::ArchitectedSgprs), &mut next);
        }
        incoming
            .extend(inputs.preloaded.into_iter().zip(preloaded.index..).filter_map(|(virt, reg)| Some((virt?, reg))));
        let wave_offset = sets_up_scratch.then_some(Reg::sgpr(next));
        descriptor.sgprs = u32::from(next) + u32::from(sets_up_scratch);
        descriptor.vgprs = if target.supports(Feature::PackedWorkItemIds) { 1 } else { descriptor.workitem_id + 1 };
        let stack_size = kernel.attributes.stack_size;
        Ok(Self { platform, descriptor, arguments, preloaded, flat_scratch_init, wave_offset, stack_size })
    }

    pub fn has_scratch_descriptor(&self) -> bool {
        self.wave_offset.is_some()
    }

    /// Loads the preloaded arguments, for firmware that does not. Firmware that does starts after it (LLVM's
    /// `AMDGPUUsage`, "Preloaded Kernel Arguments").
    pub fn preamble(&self) -> Vec<Inst> {
        let Reg { index: first, count, .. } = self.preloaded;
        let load = |dword: u8| {
            let (op, width) = if dword + 1 < count { (SLoadB64, 2) } else { (SLoadB32, 1) };
            let mut inst = Inst::new(op, [Reg::sgprs(first + u16::from(dword), width).into()], [self.arguments.into()]);
            inst.mods.offset = 4 * i32::from(dword);
            inst
        };
        let wait = (count > 0).then(|| Inst::with_imm(SWaitcnt, 0));
        (0..count).step_by(2).map(load).chain(wait).collect()
    }

    /// Moves the descriptor and `flat_scratch` from the start of the queue's scratch to this wave's share.
    pub fn set_up_scratch(&self, code: &mut Code, loc: Loc) {
        let Some(wave_offset) = self.wave_offset else { return };
        let mut emit = |op, def: Reg, a: Reg, b: Operand| code.push(Inst::new(op, [def.into()], [a.into(), b]), loc);
        let mut advance = |to: Reg, from: Reg| {
            emit(SAddU32, to.dword(0), from.dword(0), wave_offset.into());
            emit(SAddcU32, to.dword(1), from.dword(1), Operand::Const(0));
        };
        advance(SCRATCH_DESCRIPTOR, SCRATCH_DESCRIPTOR);
        let Some(init) = self.flat_scratch_init else { return };
        match self.platform.target.flat_scratch() {
            Some(flat_scratch) if self.platform.target.supports(Feature::GlobalInsts) => advance(flat_scratch, init),
            // Here it is a size, and an offset in units of 256 bytes.
            Some(flat_scratch) => {
                emit(SMovB32, flat_scratch.dword(0), init.dword(1), Operand::None);
                emit(SAddI32, init.dword(0), init.dword(0), wave_offset.into());
                emit(SLshrB32, flat_scratch.dword(1), init.dword(0), Operand::Const(8));
            }
            None => {
                advance(init, init);
                for (half, id) in [(0, HwReg::FLAT_SCR_LO), (1, HwReg::FLAT_SCR_HI)] {
                    let mut set = Inst::with_imm(SSetregB32, HwReg { id, offset: 0, bits: 32 }.imm());
                    set.srcs[0] = init.dword(half).into();
                    code.push(set, loc);
                }
            }
        }
    }

    /// `resources` includes the callees.
    pub fn descriptor(
        &self,
        kernargs: Kernargs,
        lds_bytes: u32,
        mut resources: Resources,
        loc: Loc,
    ) -> Result<KernelDescriptor, Error> {
        if let Some(bytes) = self.stack_size {
            (resources.stack_bytes, resources.has_dynamic_stack) = (resources.stack_bytes.max(bytes.into()), false);
        }
        let must_guess = resources.has_dynamic_stack
            && self.platform.abi != Abi::Hsa(Version::V5)
            && self.platform.abi != Abi::Hsa(Version::V6);
        let stack_bytes = resources.stack_bytes + if must_guess { ASSUMED_DYNAMIC_STACK } else { 0 };
        self.platform.check_stack(stack_bytes, loc)?;
        let vgprs = self.descriptor.vgprs.max(resources.vgprs);
        let shares_file = resources.agprs > 0 && self.platform.target.supports(Feature::UnifiedVgprs);
        let accum_offset = if shares_file { vgprs.next_multiple_of(4) } else { 0 };
        Ok(KernelDescriptor {
            group_segment_size: lds_bytes,
            private_segment_size: stack_bytes as u32,
            uses_dynamic_stack: resources.has_dynamic_stack && !must_guess,
            kernarg_size: self.platform.first_kernarg() + kernargs.size,
            vgprs: vgprs.max(accum_offset + resources.agprs),
            accum_offset,
            sgprs: self.descriptor.sgprs.max(resources.sgprs),
            ..self.descriptor
        })
    }
}
