//! The kernel descriptor: the 64 bytes that tell the hardware how to start a wave.

use std::fmt::{self, Write};

use wavejit_isa::Feature::*;
use wavejit_isa::Generation::*;
use wavejit_isa::Target;

/// A descriptor, less the distance to its kernel's code. Settings that a target lacks are ignored on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KernelDescriptor {
    /// Static LDS, in bytes.
    pub group_segment_size: u32,
    /// Scratch for each work-item, in bytes.
    pub private_segment_size: u32,
    pub kernarg_size: u32,
    /// The stack's size is not known, so `private_segment_size` is only a floor.
    pub uses_dynamic_stack: bool,

    /// One more than the highest VGPR, and after it any accumulator registers where they share the file.
    pub vgprs: u32,
    /// Where accumulator registers start in a shared file: a multiple of four. Zero stands for after `vgprs`.
    pub accum_offset: u32,
    /// One more than the highest numbered SGPR. See [`total_sgprs`](Self::total_sgprs).
    pub sgprs: u32,
    pub reserves_vcc: bool,
    pub reserves_flat_scratch: bool,

    pub user_sgprs: UserSgprs,
    /// Where the system SGPRs start. It is raised to what `user_sgprs` needs.
    pub user_sgpr_count: u32,
    /// The system SGPRs, in order: these, the workgroup's information, the scratch wave offset.
    pub workgroup_id: [bool; 3],
    pub workgroup_info: bool,
    /// The wave has scratch. Without architected flat scratch, the last system SGPR is its offset.
    pub private_segment: bool,
    /// The work-item ids that are passed: 0 for X, 1 for X and Y, 2 for all.
    pub workitem_id: u32,

    pub float_mode: FloatMode,
    pub wave32: bool,
    /// A workgroup may span the two compute units of a workgroup processor.
    pub workgroup_processor_mode: bool,
    /// Vector memory results return in order, samples or not.
    pub memory_ordered: bool,
    pub forward_progress: bool,
    /// A workgroup's waves may run on different compute units.
    pub threadgroup_split: bool,
    /// How much code to fetch before the wave starts, in lines of 128 bytes: at most 63.
    pub prefetch_lines: u32,
}

/// The SGPRs that a wave starts with, in order from `s0`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct UserSgprs {
    /// Four registers.
    pub private_segment_buffer: bool,
    pub dispatch_ptr: bool,
    pub queue_ptr: bool,
    pub kernarg_segment_ptr: bool,
    pub dispatch_id: bool,
    pub flat_scratch_init: bool,
    /// One register.
    pub private_segment_size: bool,
    /// How many dwords of the kernarg segment follow.
    pub kernarg_preload_length: u32,
    /// The first of those dwords.
    pub kernarg_preload_offset: u32,
}

impl UserSgprs {
    pub fn count(&self) -> u32 {
        let pairs =
            [self.dispatch_ptr, self.queue_ptr, self.kernarg_segment_ptr, self.dispatch_id, self.flat_scratch_init];
        4 * u32::from(self.private_segment_buffer)
            + 2 * pairs.into_iter().map(u32::from).sum::<u32>()
            + u32::from(self.private_segment_size)
            + self.kernarg_preload_length
    }
}

/// The first value of the `MODE` register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FloatMode {
    /// 0 to nearest even, 1 upward, 2 downward, 3 toward zero.
    pub round_32: u32,
    pub round_16_64: u32,
    /// Bit 0 keeps denormal inputs, and bit 1 denormal results.
    pub denormals_32: u32,
    pub denormals_16_64: u32,
    /// Clamping turns NaN into zero.
    pub dx10_clamp: bool,
    /// Signalling NaNs are quieted and propagated.
    pub ieee: bool,
    /// Half-precision overflow gives the largest finite value.
    pub fp16_overflow: bool,
}

impl Default for FloatMode {
    fn default() -> Self {
        let (round_32, round_16_64, denormals_32, denormals_16_64) = (0, 0, 3, 3);
        Self {
            round_32,
            round_16_64,
            denormals_32,
            denormals_16_64,
            dx10_clamp: true,
            ieee: true,
            fp16_overflow: false,
        }
    }
}

// Indices of the descriptor's words.
const ENTRY: usize = 4;
const RSRC3: usize = 11;
const RSRC1: usize = 12;
const RSRC2: usize = 13;
const PROPERTIES: usize = 14;

trait Field {
    fn from_bits(bits: u32) -> Self;
}

impl Field for u32 {
    fn from_bits(bits: u32) -> Self {
        bits
    }
}

impl Field for bool {
    fn from_bits(bits: u32) -> Self {
        bits != 0
    }
}

fn mask(width: u32) -> u32 {
    u32::MAX >> (32 - width)
}

/// The fields that are stored as they are: directive, word, lowest bit, width, and the targets that have them.
macro_rules! plain_fields {
    (|$this:ident, $target:ident| $($field:expr => $name:literal $word:tt $shift:literal $width:literal $(if $has:expr)?;)*) => {
        fn pack($this: &KernelDescriptor, $target: Target, words: &mut [u32; 16]) {
            $(if true $(&& $has)? { words[$word] |= (u32::from($field) & mask($width)) << $shift; })*
        }

        fn unpack($this: &mut KernelDescriptor, $target: Target, words: &[u32; 16]) {
            $(if true $(&& $has)? { $field = Field::from_bits(words[$word] >> $shift & mask($width)); })*
        }

        fn print($this: &KernelDescriptor, $target: Target, out: &mut impl Write) -> fmt::Result {
            $(if true $(&& $has)? { directive(out, $name, $field)?; })*
            Ok(())
        }
    };
}

plain_fields! { |d, t|
    d.group_segment_size => "group_segment_fixed_size" 0 0 32;
    d.private_segment_size => "private_segment_fixed_size" 1 0 32;
    d.kernarg_size => "kernarg_size" 2 0 32;
    d.user_sgprs.private_segment_buffer => "user_sgpr_private_segment_buffer" PROPERTIES 0 1 if !t.supports(ArchitectedFlatScratch);
    d.user_sgprs.dispatch_ptr => "user_sgpr_dispatch_ptr" PROPERTIES 1 1;
    d.user_sgprs.queue_ptr => "user_sgpr_queue_ptr" PROPERTIES 2 1;
    d.user_sgprs.kernarg_segment_ptr => "user_sgpr_kernarg_segment_ptr" PROPERTIES 3 1;
    d.user_sgprs.dispatch_id => "user_sgpr_dispatch_id" PROPERTIES 4 1;
    d.user_sgprs.flat_scratch_init => "user_sgpr_flat_scratch_init" PROPERTIES 5 1 if !t.supports(ArchitectedFlatScratch);
    d.user_sgprs.private_segment_size => "user_sgpr_private_segment_size" PROPERTIES 6 1;
    d.user_sgprs.kernarg_preload_length => "user_sgpr_kernarg_preload_length" PROPERTIES 16 7 if t.supports(KernargPreload);
    d.user_sgprs.kernarg_preload_offset => "user_sgpr_kernarg_preload_offset" PROPERTIES 23 9 if t.supports(KernargPreload);
    d.wave32 => "wavefront_size32" PROPERTIES 10 1 if t.supports(Wave32);
    d.uses_dynamic_stack => "uses_dynamic_stack" PROPERTIES 11 1;
    d.private_segment => "enable_private_segment" RSRC2 0 1 if t.supports(ArchitectedFlatScratch);
    d.private_segment => "system_sgpr_private_segment_wavefront_offset" RSRC2 0 1 if !t.supports(ArchitectedFlatScratch);
    d.workgroup_id[0] => "system_sgpr_workgroup_id_x" RSRC2 7 1;
    d.workgroup_id[1] => "system_sgpr_workgroup_id_y" RSRC2 8 1;
    d.workgroup_id[2] => "system_sgpr_workgroup_id_z" RSRC2 9 1;
    d.workgroup_info => "system_sgpr_workgroup_info" RSRC2 10 1;
    d.workitem_id => "system_vgpr_workitem_id" RSRC2 11 2;
    d.float_mode.round_32 => "float_round_mode_32" RSRC1 12 2;
    d.float_mode.round_16_64 => "float_round_mode_16_64" RSRC1 14 2;
    d.float_mode.denormals_32 => "float_denorm_mode_32" RSRC1 16 2;
    d.float_mode.denormals_16_64 => "float_denorm_mode_16_64" RSRC1 18 2;
    d.float_mode.dx10_clamp => "dx10_clamp" RSRC1 21 1 if t.supports(IeeeMode);
    d.float_mode.ieee => "ieee_mode" RSRC1 23 1 if t.supports(IeeeMode);
    d.float_mode.fp16_overflow => "fp16_overflow" RSRC1 26 1 if t.generation() >= Gfx9;
    d.workgroup_processor_mode => "workgroup_processor_mode" RSRC1 29 1 if t.supports(WorkgroupProcessors);
    d.memory_ordered => "memory_ordered" RSRC1 30 1 if t.generation() >= Gfx10;
    d.forward_progress => "forward_progress" RSRC1 31 1 if t.generation() >= Gfx10;
    d.prefetch_lines => "inst_pref_size" RSRC3 4 6 if t.generation() >= Gfx11;
    d.threadgroup_split => "tg_split" RSRC3 16 1 if t.supports(Cdna2Insts);
}

fn directive(out: &mut impl Write, name: &str, value: impl Into<u32>) -> fmt::Result {
    writeln!(out, "\t\t.amdhsa_{name} {}", value.into())
}

/// A count as the hardware wants it: whole granules, less one.
fn granules(count: u32, granule: u32) -> u32 {
    count.max(1).div_ceil(granule) - 1
}

impl KernelDescriptor {
    pub const SIZE: usize = 64;
    /// The alignment of a kernel's first instruction.
    pub const ENTRY_ALIGN: u64 = 256;

    /// A kernel that takes nothing, in the modes that compilers assume on `target`.
    pub fn new(target: Target) -> Self {
        let rdna = target.supports(WorkgroupProcessors);
        Self {
            workgroup_id: [true, false, false],
            wave32: target.wave_size() == 32,
            workgroup_processor_mode: rdna,
            memory_ordered: rdna,
            forward_progress: rdna,
            ..Self::default()
        }
    }

    pub fn wave_size(&self) -> u32 {
        if self.wave32 { 32 } else { 64 }
    }

    /// The SGPRs that a wave is granted, among them `vcc`, `flat_scratch` and the XNACK mask.
    pub fn total_sgprs(&self, target: Target) -> u32 {
        if target.supports(SgprInitBug) { 96 } else { self.declared_sgprs(target) + self.extra_sgprs(target) }
    }

    /// On gfx6, assembly cannot say that there is no `flat_scratch`, so the last two SGPRs count in its place.
    fn declared_sgprs(&self, target: Target) -> u32 {
        if target.supports(FlatAddressing) { self.sgprs } else { self.sgprs.min(100) }
    }

    fn extra_sgprs(&self, target: Target) -> u32 {
        target.extra_sgprs(self.reserves_vcc, self.reserves_flat_scratch || !target.supports(FlatAddressing))
    }

    fn vgpr_granule(&self, target: Target) -> u32 {
        target.with_wave_size(self.wave_size()).unwrap_or(target).vgpr_encoding_granule()
    }

    fn first_system_sgpr(&self) -> u32 {
        self.user_sgpr_count.max(self.user_sgprs.count())
    }

    fn first_accumulator(&self) -> u32 {
        if self.accum_offset == 0 { self.vgprs.clamp(1, 256).next_multiple_of(4) } else { self.accum_offset }
    }

    fn words(&self, target: Target) -> [u32; 16] {
        let mut words = [0; 16];
        pack(self, target, &mut words);
        words[RSRC1] |= granules(self.vgprs, self.vgpr_granule(target)) & mask(6);
        if let Some(granule) = target.sgpr_encoding_granule() {
            words[RSRC1] |= (granules(self.total_sgprs(target), granule) & mask(4)) << 6;
        }
        words[RSRC2] |= (self.first_system_sgpr() & mask(5)) << 1;
        if target.supports(UnifiedVgprs) {
            words[RSRC3] |= granules(self.first_accumulator(), 4) & mask(6);
        }
        words
    }

    /// `entry_offset` is the distance from the descriptor to the kernel's first instruction.
    pub fn encode(&self, target: Target, entry_offset: i64) -> [u8; Self::SIZE] {
        let mut bytes = [0; Self::SIZE];
        bytes.copy_from_slice(self.words(target).map(u32::to_le_bytes).as_flattened());
        bytes[4 * ENTRY..][..8].copy_from_slice(&entry_offset.to_le_bytes());
        bytes
    }

    /// The descriptor and its entry offset. Register counts come back rounded up, as the hardware sees them.
    pub fn decode(bytes: &[u8; Self::SIZE], target: Target) -> (Self, i64) {
        let (chunks, _) = bytes.as_chunks();
        let words = std::array::from_fn(|index| u32::from_le_bytes(chunks[index]));
        let mut this = Self::default();
        unpack(&mut this, target, &words);
        this.user_sgpr_count = words[RSRC2] >> 1 & mask(5);
        this.vgprs = ((words[RSRC1] & mask(6)) + 1) * this.vgpr_granule(target);
        match target.sgpr_encoding_granule() {
            Some(granule) => this.sgprs = ((words[RSRC1] >> 6 & mask(4)) + 1) * granule - this.extra_sgprs(target),
            None => (this.sgprs, this.reserves_vcc) = (target.addressable_sgprs(), true),
        }
        if target.supports(UnifiedVgprs) {
            this.accum_offset = ((words[RSRC3] & mask(6)) + 1) * 4;
        }
        (this, i64::from(words[ENTRY + 1] as i32) << 32 | i64::from(words[ENTRY]))
    }

    /// Writes the lines between `.amdhsa_kernel` and `.end_amdhsa_kernel`.
    pub fn write_directives(&self, target: Target, out: &mut impl Write) -> fmt::Result {
        print(self, target, out)?;
        directive(out, "user_sgpr_count", self.first_system_sgpr())?;
        directive(out, "next_free_vgpr", self.vgprs)?;
        directive(out, "next_free_sgpr", self.declared_sgprs(target))?;
        if target.supports(UnifiedVgprs) {
            directive(out, "accum_offset", self.first_accumulator())?;
        }
        directive(out, "reserve_vcc", self.reserves_vcc)?;
        if target.supports(FlatAddressing) && !target.supports(ArchitectedFlatScratch) {
            directive(out, "reserve_flat_scratch", self.reserves_flat_scratch)?;
        }
        Ok(())
    }

    /// The same settings as pairs of a register and its value, for drivers that read `.AMDGPU.config`.
    pub(crate) fn config_registers(&self, target: Target) -> [(u32, u32); 3] {
        const COMPUTE_PGM_RSRC1: u32 = 0xb848;
        const COMPUTE_PGM_RSRC2: u32 = 0xb84c;
        const COMPUTE_TMPRING_SIZE: u32 = 0xb860;
        let words = self.words(target);
        let lds = self.group_segment_size.div_ceil(target.lds_granule());
        let scratch_granule = if target.generation() >= Gfx11 { 256 } else { 1024 };
        let scratch = self.private_segment_size.saturating_mul(self.wave_size()).div_ceil(scratch_granule);
        [
            (COMPUTE_PGM_RSRC1, words[RSRC1]),
            (COMPUTE_PGM_RSRC2, words[RSRC2] | lds << 15),
            (COMPUTE_TMPRING_SIZE, scratch << 12),
        ]
    }
}
