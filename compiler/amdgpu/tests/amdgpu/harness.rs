//! Processors to compile for, and programs to run on them.

use std::fmt;
use std::time::Duration;

use wavejit_amdgpu::{Compiler, Options};
use wavejit_ir::Module;
use wavejit_isa::{Feature, Target};
use wavejit_object::{CodeObject, HiddenValues, Kernel};
use wavejit_sim::{self as sim, Allocation, Finding, LaunchError, Simulator};
use wavejit_testkit as testkit;

#[derive(Clone, Copy)]
pub struct Processor(pub Target);

pub fn on(id: &str) -> Processor {
    Processor(id.parse().unwrap())
}

/// One processor for each set of rules, with both wave sizes among those that have a choice.
pub fn families() -> impl Iterator<Item = Processor> {
    let usual = ["gfx600", "gfx700", "gfx803", "gfx900", "gfx90a", "gfx942", "gfx1010", "gfx1100", "gfx1201"];
    usual.into_iter().map(on).chain([on("gfx1030").in_wave64()])
}

pub fn families_with(feature: Feature) -> impl Iterator<Item = Processor> {
    families().filter(move |processor| processor.0.supports(feature))
}

pub fn parse(source: &str) -> Module {
    wavejit_ir::parse(source).unwrap_or_else(|error| panic!("{}", placed(source, &error)))
}

/// The message, and then the rest of the line that it points to.
fn placed(source: &str, error: &wavejit_ir::Error) -> String {
    format!("{error}: {}", source[error.loc.0 as usize..].lines().next().unwrap_or_default())
}

/// The flag that chooses a code object version, to follow a module's functions.
pub fn version(number: u32) -> String {
    format!("!llvm.module.flags = !{{!0}}\n!0 = !{{i32 1, !\"amdhsa_code_object_version\", i32 {number}00}}\n")
}

impl Processor {
    pub fn in_wave64(self) -> Self {
        Self(self.0.with_wave_size(64).unwrap())
    }

    pub fn code_object(self, source: &str) -> Vec<u8> {
        let file = Compiler::default().code_object(parse(source), &Options::new(self.0));
        file.unwrap_or_else(|error| panic!("{self}: {}", placed(source, &error)))
    }

    pub fn assembly(self, source: &str) -> String {
        let text = Compiler::default().assembly(parse(source), &Options::new(self.0));
        text.unwrap_or_else(|error| panic!("{self}: {}", placed(source, &error)))
    }

    /// The instructions whose mnemonics start with one of `prefixes`.
    pub fn instructions(self, source: &str, prefixes: &[&str]) -> Vec<String> {
        let is_wanted = |line: &&str| prefixes.iter().any(|prefix| line.starts_with(prefix));
        self.assembly(source).lines().map(str::trim).filter(is_wanted).map(Into::into).collect()
    }

    pub fn refusal(self, source: &str) -> String {
        let compile = |module| Compiler::default().code_object(module, &Options::new(self.0));
        placed(source, &wavejit_ir::parse(source).and_then(compile).map(drop).expect_err("it must be refused"))
    }

    /// The descriptor and metadata of the first kernel.
    pub fn kernel(self, source: &str) -> Kernel {
        CodeObject::parse(&self.code_object(source)).unwrap().kernels.swap_remove(0)
    }

    pub fn load(self, source: &str) -> Program {
        self.load_file(&self.code_object(source))
    }

    pub fn load_file(self, file: &[u8]) -> Program {
        let simulator = Simulator::new(self.0);
        Program { processor: self, module: simulator.load(file).unwrap(), simulator }
    }
}

impl fmt::Display for Processor {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:?}", self.0)
    }
}

#[derive(Clone, Copy)]
pub struct Launch<'a> {
    pub groups: [u32; 3],
    pub group_size: [u32; 3],
    pub cooperative: bool,
    pub dynamic_lds: u32,
    /// The bytes of each argument after the buffers.
    pub values: &'a [&'a [u8]],
}

impl Launch<'_> {
    pub fn new(groups: u32, items: u32) -> Self {
        Self { groups: [groups, 1, 1], group_size: [items, 1, 1], cooperative: false, dynamic_lds: 0, values: &[] }
    }

    pub fn cooperative(self) -> Self {
        Self { cooperative: true, ..self }
    }
}

pub struct Program {
    processor: Processor,
    simulator: Simulator,
    module: sim::Module,
}

impl Program {
    /// What the buffers, which are the first arguments, hold afterwards.
    pub fn run<T: bytemuck::Pod>(&self, kernel: &str, launch: Launch<'_>, buffers: &[&[T]]) -> Vec<Vec<T>> {
        self.attempt(kernel, launch, buffers).unwrap_or_else(|error| panic!("{}: {error}", self.processor))
    }

    pub fn fault<T: bytemuck::Pod>(&self, kernel: &str, launch: Launch<'_>, buffers: &[&[T]]) -> Finding {
        match self.attempt(kernel, launch, buffers) {
            Err(LaunchError::Faulted(mut report)) => report.findings.swap_remove(0),
            _ => panic!("{}: `{kernel}` must fault", self.processor),
        }
    }

    fn attempt<T: bytemuck::Pod>(
        &self,
        name: &str,
        launch: Launch<'_>,
        buffers: &[&[T]],
    ) -> Result<Vec<Vec<T>>, LaunchError> {
        let Launch { groups, group_size, cooperative, dynamic_lds, .. } = launch;
        let kernel = self.module.kernel(name).unwrap();
        let upload = |values: &&[T]| {
            let allocation = self.simulator.allocate(size_of_val(*values)).unwrap();
            allocation.write(0, bytemuck::cast_slice(values)).unwrap();
            allocation
        };
        let allocations: Vec<_> = buffers.iter().map(upload).collect();
        let kernargs = &kernargs(&kernel, launch, &allocations);
        let options = sim::Options { check: true, timeout: Some(Duration::from_secs(300)), ..Default::default() };
        kernel.launch(&sim::Launch { groups, group_size, dynamic_lds, kernargs, cooperative }, &options)?;
        let download = |(values, allocation): (&&[T], Allocation)| {
            let mut values = values.to_vec();
            allocation.read(0, bytemuck::cast_slice_mut(&mut values)).unwrap();
            values
        };
        Ok(buffers.iter().zip(allocations).map(download).collect())
    }
}

fn kernargs(kernel: &sim::Kernel, launch: Launch<'_>, buffers: &[Allocation]) -> Vec<u8> {
    let metadata = kernel.metadata();
    let mut segment = vec![0; metadata.kernarg_size as usize];
    let addresses: Vec<_> = buffers.iter().map(|buffer| buffer.address().to_le_bytes()).collect();
    let given = addresses.iter().map(|address| &address[..]).chain(launch.values.iter().copied());
    assert_eq!(metadata.explicit_args().count(), given.clone().count());
    for (arg, bytes) in metadata.explicit_args().zip(given) {
        segment[arg.offset as usize..][..arg.size as usize].copy_from_slice(bytes);
    }
    let hidden = HiddenValues {
        grid: std::array::from_fn(|axis| launch.groups[axis] * launch.group_size[axis]),
        group_size: launch.group_size,
        dynamic_lds_size: launch.dynamic_lds,
        shared_aperture: sim::SHARED_APERTURE,
        private_aperture: sim::PRIVATE_APERTURE,
        queue: sim::QUEUE_ADDRESS,
        multigrid_sync: 0,
    };
    hidden.fill(metadata, &mut segment);
    segment
}

/// What one workgroup leaves in the buffers, by the evaluator.
pub fn evaluate<T: bytemuck::Pod>(module: &Module, kernel: &str, items: u32, buffers: &[&[T]]) -> Vec<Vec<T>> {
    let args = buffers.iter().map(|values| testkit::Arg::Buffer(bytemuck::cast_slice(values).into())).collect();
    let outcome = testkit::evaluate(module, kernel, &testkit::Launch::new(1, items, args));
    let buffers = outcome.unwrap_or_else(|fault| panic!("{kernel}: {fault}")).buffers;
    buffers.iter().map(|bytes| bytes.chunks(size_of::<T>()).map(bytemuck::pod_read_unaligned).collect()).collect()
}

/// Runs one workgroup of each kernel, and requires the evaluator's results.
pub fn agree<T: bytemuck::Pod + PartialEq + fmt::Debug>(
    processors: impl Iterator<Item = Processor>,
    source: &str,
    items: u32,
    buffers: &[&[T]],
) {
    let module = parse(source);
    let kernels = module.functions.values().filter(|func| func.is_kernel);
    let expected: Vec<_> = kernels.map(|func| (&func.name, evaluate(&module, &func.name, items, buffers))).collect();
    assert!(!expected.is_empty());
    for processor in processors {
        let program = processor.load(source);
        for (name, expected) in &expected {
            assert_eq!(&program.run(name, Launch::new(1, items), buffers), expected, "`{name}` on {processor}");
        }
    }
}

/// A kernel `k` whose `body` makes the `i32` `%r` of `%x`, which is the work-item's element of `%cells`, and of `%id`.
pub fn kernel_on_cells(body: &str) -> String {
    format!(
        "define amdgpu_kernel void @k(ptr addrspace(1) %cells) {{
        entry:
          %id = call i32 @llvm.amdgcn.workitem.id.x()
          %cell = getelementptr i32, ptr addrspace(1) %cells, i32 %id
          %x = load i32, ptr addrspace(1) %cell
          {body}
          store i32 %r, ptr addrspace(1) %cell
          ret void
        }}"
    )
}
