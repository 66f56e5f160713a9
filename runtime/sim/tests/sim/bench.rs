//! Builds small kernels for any target, and runs them.
//!
//! A kernel starts with its work-item in `v0` and its workgroup in `s2`. `s[4:7]` describes its one buffer, so
//! `s[4:5]` is the buffer's address, and `s3` is zero.

use wavejit_isa::Opcode::{self, *};
use wavejit_isa::{
    BufferAddressing, CachePolicy, Counter, Feature, Inst, Modifiers, Operand, Reg, Target, Wait, encode,
};
use wavejit_object::{Contents, Function, KernelDescriptor, KernelInfo, KernelMetadata, UserSgprs, Version};
use wavejit_sim::{Allocation, Finding, Kernel, Launch, LaunchError, Options, Simulator, Stats};

pub const FAMILIES: [&str; 10] =
    ["gfx600", "gfx700", "gfx803", "gfx900", "gfx90a", "gfx942", "gfx1010", "gfx1030", "gfx1100", "gfx1201"];
pub const LDS_BYTES: u32 = 8192;
pub const SCRATCH_BYTES: u32 = 64;
/// The VGPRs that [`Bench::wave`] sets and returns.
pub const REGISTERS: usize = 48;
pub const OFF: Operand = Operand::None;

pub fn v(index: u16) -> Operand {
    Reg::vgpr(index).into()
}

pub fn vs(index: u16, count: u8) -> Operand {
    Reg::vgprs(index, count).into()
}

pub fn s(index: u16) -> Operand {
    Reg::sgpr(index).into()
}

pub fn c(value: i32) -> Operand {
    Operand::Const((value as u32).into())
}

pub fn with(mut inst: Inst, change: impl FnOnce(&mut Modifiers)) -> Inst {
    change(&mut inst.mods);
    inst
}

/// An access to the buffer, `offset` bytes beyond those in `address`, if there is one.
pub fn buffer(op: Opcode, result: Operand, address: Operand, data: Operand, offset: i32) -> Inst {
    with(Inst::new(op, [result], [address, data, Reg::sgprs(4, 4).into(), s(3)]), |mods| {
        mods.offset = offset;
        mods.addressing = if address.is_some() { BufferAddressing::Offset } else { BufferAddressing::None };
    })
}

pub struct Bench {
    pub target: Target,
    pub options: Options,
    pub cooperative: bool,
    pub simulator: Simulator,
    code: Vec<u32>,
}

impl Bench {
    /// `name` may end in `/64`, for that wave size.
    pub fn new(name: &str) -> Bench {
        let (processor, lanes) = name.split_once('/').unwrap_or((name, ""));
        let target: Target = processor.parse().unwrap();
        let (simulator, target) =
            (Simulator::new(target), lanes.parse().map_or(target, |n| target.with_wave_size(n).unwrap()));
        let options = Options { timeout: Some(std::time::Duration::from_secs(100)), ..Options::default() };
        let mut bench = Bench { target, options, cooperative: false, simulator, code: Vec::new() };
        bench.op(SLoadB128, [Reg::sgprs(4, 4).into()], [Reg::sgprs(0, 2).into()]).op(SMovB32, [s(3)], [c(0)]);
        if target.supports(Feature::ArchitectedSgprs) {
            bench.op(SMovB32, [s(2)], [Reg::ttmp(9).into()]);
        }
        bench.op(SMovB32, [Reg::M0.into()], [c(-1)]).wait();
        bench
    }

    pub fn lanes(&self) -> usize {
        self.target.wave_size() as usize
    }

    pub fn vcc(&self) -> Operand {
        Reg { count: self.target.mask_dwords(), ..Reg::VCC }.into()
    }

    pub fn words(&mut self, words: impl IntoIterator<Item = u32>) -> &mut Self {
        self.code.extend(words);
        self
    }

    pub fn push(&mut self, inst: Inst) -> &mut Self {
        let encoded = encode(self.target, &inst).unwrap_or_else(|error| panic!("{}: {error}: {inst:?}", self.target));
        self.words(encoded.bytes().collect::<Vec<_>>().as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)))
    }

    pub fn op<const D: usize, const S: usize>(
        &mut self,
        op: Opcode,
        defs: [Operand; D],
        srcs: [Operand; S],
    ) -> &mut Self {
        self.push(Inst::new(op, defs, srcs))
    }

    /// For everything.
    pub fn wait(&mut self) -> &mut Self {
        let all = Counter::ALL.into_iter().fold(Wait::NONE, |wait, counter| wait.with(counter, 0));
        all.insts(self.target).fold(self, Self::push)
    }

    pub fn barrier(&mut self) -> &mut Self {
        match self.target.supports(Feature::SplitBarriers) {
            true => self.op(SBarrierSignal, [], [c(-1)]).push(Inst::with_imm(SBarrierWait, u16::MAX)),
            false => self.op(SBarrier, [], []),
        }
    }

    /// What makes an access coherent over the whole device.
    pub fn coherent(&self, inst: Inst) -> Inst {
        let cache = match self.target {
            target if target.supports(Feature::ScopedCachePolicy) => CachePolicy::scoped(wavejit_isa::Scope::Device),
            target if target.supports(Feature::Cdna3Insts) => CachePolicy::SC1,
            _ => CachePolicy::GLC,
        };
        with(inst, |mods| mods.cache = cache)
    }

    /// `body`, and again while `branch` is taken.
    pub fn repeat(&mut self, branch: Opcode, body: impl FnOnce(&mut Self) -> &mut Self) -> &mut Self {
        let start = self.code.len();
        let length = body(self).code.len() + 1 - start;
        self.push(Inst::with_imm(branch, (length as u16).wrapping_neg()))
    }

    /// `body`, if the scalars compare so.
    pub fn when(
        &mut self,
        compare: Opcode,
        srcs: [Operand; 2],
        body: impl FnOnce(&mut Self) -> &mut Self,
    ) -> &mut Self {
        let start = self.op(compare, [], srcs).push(Inst::with_imm(SCbranchScc0, 0)).code.len();
        let length = body(self).code.len() - start;
        self.code[start - 1] |= length as u32;
        self
    }

    pub fn kernel(&mut self) -> Kernel {
        let descriptor = KernelDescriptor {
            group_segment_size: LDS_BYTES,
            private_segment_size: SCRATCH_BYTES,
            private_segment: true,
            kernarg_size: 16,
            vgprs: 64,
            sgprs: 32,
            reserves_vcc: true,
            user_sgprs: UserSgprs { kernarg_segment_ptr: true, ..UserSgprs::default() },
            workgroup_id: [true, false, false],
            wave32: self.lanes() == 32,
            workgroup_processor_mode: true,
            ..KernelDescriptor::default()
        };
        let metadata = KernelMetadata {
            name: "test".into(),
            kernarg_size: 16,
            kernarg_align: 8,
            group_segment_size: LDS_BYTES,
            private_segment_size: SCRATCH_BYTES,
            wavefront_size: self.target.wave_size(),
            max_flat_workgroup_size: 1024,
            ..KernelMetadata::default()
        };
        let mut contents = Contents::new(self.target, Version::V5);
        contents.text = self.op(SEndpgm, [], []).code.clone();
        self.code.pop();
        let (size, kernel) = (4 * contents.text.len() as u32, Some(KernelInfo { descriptor, metadata }));
        contents.functions.push(Function { name: "test".into(), offset: 0, size, kernel });
        self.simulator.load(&contents.to_elf().unwrap()).unwrap().kernel("test").unwrap()
    }

    pub fn allocate(&self, words: &[u32]) -> Allocation {
        let allocation = self.simulator.allocate(4 * words.len()).unwrap();
        allocation.write(0, &words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>()).unwrap();
        allocation
    }

    /// Calls `how` with the kernel and a launch on `memory`.
    pub fn launch<T>(
        &mut self,
        [groups, items]: [u32; 2],
        memory: &Allocation,
        how: impl FnOnce(&Kernel, &Launch<'_>, &Options) -> T,
    ) -> T {
        let kernargs = [memory.address(), memory.len() as u64].map(u64::to_le_bytes);
        let (kernargs, cooperative) = (kernargs.as_flattened(), self.cooperative);
        let launch =
            Launch { groups: [groups, 1, 1], group_size: [items, 1, 1], dynamic_lds: 0, kernargs, cooperative };
        how(&self.kernel(), &launch, &self.options)
    }

    pub fn try_run(&mut self, shape: [u32; 2], words: &[u32]) -> Result<(Vec<u32>, Stats), LaunchError> {
        let memory = self.allocate(words);
        let stats = self.launch(shape, &memory, Kernel::launch)?;
        Ok((contents(&memory), stats))
    }

    /// Runs workgroups of work-items, and returns what the buffer holds afterwards.
    pub fn run(&mut self, shape: [u32; 2], words: &[u32]) -> Vec<u32> {
        self.try_run(shape, words).unwrap_or_else(|error| panic!("{}: {error}", self.target)).0
    }

    pub fn fault(&mut self, shape: [u32; 2], words: &[u32]) -> Finding {
        match self.try_run(shape, words) {
            Err(LaunchError::Faulted(mut report)) => report.findings.remove(0),
            other => panic!("{}: no fault, but {other:?}", self.target),
        }
    }

    /// Runs `body` on one wave whose registers start as `first(register, lane)`. Returns their lanes.
    pub fn wave(
        mut self,
        first: impl Fn(usize, usize) -> u32,
        body: impl FnOnce(&mut Self) -> &mut Self,
    ) -> Vec<Vec<u32>> {
        let (lanes, quads) = (self.lanes(), (0..REGISTERS as u16).step_by(4));
        self.op(VMulU32U24, [v(63)], [c(4 * REGISTERS as i32), v(0)]);
        for at in quads.clone() {
            self.push(buffer(BufferLoadB128, vs(at, 4), v(63), OFF, 4 * i32::from(at)));
        }
        body(self.wait()).wait().op(SMovB64, [Reg::EXEC.into()], [Operand::Const(u64::MAX)]);
        for at in quads {
            self.push(buffer(BufferStoreB128, OFF, v(63), vs(at, 4), 4 * i32::from(at)));
        }
        let words: Vec<_> = (0..lanes * REGISTERS).map(|at| first(at % REGISTERS, at / REGISTERS)).collect();
        let words = self.run([1, lanes as u32], &words);
        (0..REGISTERS).map(|register| words[register..].iter().step_by(REGISTERS).copied().collect()).collect()
    }
}

pub fn contents(memory: &Allocation) -> Vec<u32> {
    let mut bytes = vec![0; memory.len()];
    memory.read(0, &mut bytes).unwrap();
    bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect()
}
