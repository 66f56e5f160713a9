//! `wavejit run`.

use std::io::ErrorKind;
use std::path::PathBuf;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use clap::Args;
use wavejit::{
    Backend, CodeObject, CompileOptions, Device, DeviceOptions, Dim, Dynamic, Error, Event, Fault, FaultKind, Launch,
    LaunchError, Module, Profile, Trace,
};

use crate::argument::{self, Prepared, Spec};
use crate::failure::{Failure, Outcome, note};
use crate::link::LinkFlags;
use crate::output::{Output, Plan, Transaction};
use crate::source::SourceFlags;
use crate::{files, findings, interrupt, progress, statistics, trace};

/// How long to wait for the output of a kernel that is given up. A pipe may take no more, and a GPU may not answer.
const PATIENCE: Duration = Duration::from_secs(3);

/// Launch one kernel, with arguments from the command line and from .npy files
#[derive(Args)]
#[command(after_help = "Example:
  wavejit run saxpy.ll --kernel saxpy --grid 4 --block 256 \\
      --arg f32:2 --arg buf:x.npy --arg buf:y.npy:result.npy --arg u32:1000")]
pub struct Run {
    /// LLVM IR, a .hip, .cu or .cl file, or a code object or offload bundle from any compiler
    file: PathBuf,

    /// The kernel to launch
    #[arg(long, value_name = "NAME")]
    kernel: String,

    /// Workgroups
    #[arg(long, value_name = "X[,Y,Z]", value_parser = dimensions)]
    grid: Dim,

    /// Work-items in each workgroup
    #[arg(long, value_name = "X[,Y,Z]", value_parser = dimensions)]
    block: Dim,

    #[arg(long = "arg", value_name = "SPEC", help = argument::HELP)]
    args: Vec<Spec>,

    /// auto, gpu, sim:PROCESSOR, hip:N, hsa:N or cuda:N
    #[arg(long, default_value = "auto")]
    device: String,

    /// Dynamic LDS for each workgroup
    #[arg(long, value_name = "N", default_value = "0")]
    shared_bytes: u32,

    /// Make all workgroups resident at once, and set GWS resource 0 to their number less one
    #[arg(long)]
    cooperative: bool,

    /// Have the simulator look for races, uninitialised values and broken machine rules
    #[arg(long)]
    check: bool,

    /// Choose the order in which --check interleaves waves
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Check, and print one wave's instructions with the values that they change [default: 0,0,0:0]
    #[arg(long, value_name = "X[,Y,Z][:WAVE]", value_parser = trace::parse)]
    #[arg(num_args = 0..=1, default_missing_value = "0", require_equals = true)]
    trace: Option<Trace>,

    /// Write what the kernel did wrong, or an empty list
    #[arg(long, value_name = "FILE.json")]
    findings: Option<PathBuf>,

    /// Have the simulator show the hottest lines, modelled stalls, divergence, uncoalesced accesses and LDS bank conflicts
    #[arg(long, conflicts_with_all = ["check", "trace"])]
    profile: bool,

    /// Give up on the kernel after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,

    /// Write the kernel's time and occupancy, and the simulator's counts. With --profile, those of each line too
    #[arg(long, value_name = "FILE.json")]
    stats: Option<PathBuf>,

    #[command(flatten)]
    source: SourceFlags,

    #[command(flatten)]
    link: LinkFlags,
}

/// Where the results of a run go.
struct Outputs {
    /// For each argument.
    arrays: Vec<Option<Output>>,
    findings: Option<Output>,
    stats: Option<Output>,
}

impl Run {
    pub fn execute(self) -> Outcome {
        let outputs = self.outputs()?;
        let mut program = Vec::new();
        files::read_program(&self.file, &mut program)?;
        let profile = self.profile.then(Profile::default);
        let device = self.open(&program, profile.clone())?;
        progress::showing("translating", 1, |_| {
            self.source.translate(&self.file, &device.info().target, &mut program)
        })?;
        let options = self.link.options(&self.source, &device.info().target)?;
        // Loading ends with a temporary file in the cache.
        let load = || interrupt::patiently(Duration::from_secs(1), || self.load(&device, &program, options));
        let module = progress::showing("loading", 1, |_| load());
        let kernel = module.map_err(|error| Failure::of_source(&self.file, error))?.kernel::<Dynamic>(&self.kernel)?;
        let mut args = self.args.iter().map(|spec| Prepared::new(spec, &device)).collect::<Outcome<Vec<_>>>()?;
        let launch = Launch::new(self.grid, self.block).shared_bytes(self.shared_bytes);
        let launch = if self.cooperative { launch.cooperative() } else { launch };

        let start = device.default_stream().record()?;
        // SAFETY: the user asked for this kernel to run on these buffers, and the process holds nothing else on the device.
        unsafe { kernel.launch(launch, args.iter_mut().map(Prepared::as_arg).collect::<Vec<_>>()) }
            .map_err(|error| self.explain(error))?;
        let end = device.default_stream().record()?;
        self.wait(&device, &end, outputs.findings.as_ref())?;

        trace::check_printed()?;
        let residency = kernel.residency(self.block.0.into_iter().product(), self.shared_bytes);
        if let Some(profile) = &profile {
            files::print(statistics::to_text(profile, residency))?;
        }
        let mut results = Transaction::default();
        for (arg, output) in args.iter().zip(&outputs.arrays) {
            if let (Prepared::Array(array), Some(output)) = (arg, output) {
                results.add(output, || array.to_npy());
            }
        }
        if let Some(output) = &outputs.findings {
            results.add(output, || Ok(vec![findings::to_json(&[])]));
        }
        if let Some(output) = &outputs.stats {
            results.add(output, || {
                Ok(vec![statistics::to_json(&device, end.since(&start)?, residency, profile.as_ref())])
            });
        }
        results.commit()
    }

    /// Names the file whose numbers do not suit the kernel.
    fn explain(&self, error: Error) -> Failure {
        match &error {
            Error::Launch(LaunchError::Element { index, .. }) if let Some(path) = self.args[*index].input() => {
                Failure::in_file(path, format!("{error}: convert it with numpy's `astype`"))
            }
            _ => error.into(),
        }
    }

    fn outputs(&self) -> Outcome<Outputs> {
        let buffers = self.args.iter().filter_map(Spec::input);
        let mut plan = Plan::new(buffers.chain(self.link.files()).chain([&self.file]));
        Ok(Outputs {
            arrays: self.args.iter().map(|spec| spec.output(&mut plan)).collect::<Outcome<_>>()?,
            findings: self.findings.as_ref().map(|path| plan.output(path)).transpose()?,
            stats: self.stats.as_ref().map(|path| plan.output(path)).transpose()?,
        })
    }

    /// Fails if the kernel does, and then saves the findings.
    fn wait(&self, device: &Device, end: &Event, findings: Option<&Output>) -> Outcome {
        // The simulator keeps the time limit itself, and can say where the kernel was.
        let limit = self.timeout.filter(|_| device.info().backend != Backend::Simulator);
        let wait = || match limit {
            Some(limit) => end.wait_timeout(limit),
            None => end.wait().map(|()| true),
        };
        let wait = || interrupt::with_last_words(PATIENCE, || print_so_far(device), wait);
        let ended = match progress::showing("running", 1, |_| wait()) {
            // As for the command's own text, a reader that has seen enough is no failure.
            Err(Error::Output(error)) if error.kind() == ErrorKind::BrokenPipe => Ok(true),
            ended => ended,
        };
        // Trouble with the file must not hide the fault.
        let save = |faults: &[Fault]| {
            if let Some(Err(failure)) = findings.map(|output| output.save(&findings::to_json(faults))) {
                failure.report();
            }
        };
        if let Err(Error::Faults(faults)) = &ended {
            save(faults);
        }
        if !ended? {
            let (device, (printing, printed)) = (device.clone(), mpsc::channel());
            thread::spawn(move || {
                print_so_far(&device);
                printing.send(())
            });
            _ = printed.recv_timeout(PATIENCE);
            // The driver stops the kernel when the process ends.
            let message = format!("{:?} did not end in {:?}", self.kernel, limit.unwrap_or_default());
            let fault = Fault::new(FaultKind::Time, message);
            save(std::slice::from_ref(&fault));
            Failure::fault(fault).report_and_leave();
        }
        Ok(())
    }

    fn open(&self, program: &[u8], profile: Option<Profile>) -> Outcome<Device> {
        let mut options = DeviceOptions::default();
        options.profile = profile;
        (options.check, options.trace) = (options.check || self.check, self.trace.clone());
        (options.seed, options.timeout) = (self.seed.unwrap_or(options.seed), self.timeout.or(options.timeout));
        if let Ok(object) = CodeObject::parse(program) {
            options.simulated_target = object.target();
        }
        let device = Device::open_with(&self.device, &options)?;
        if self.device == "auto" {
            note(format_args!("running on {device}"));
        }
        Ok(device)
    }

    fn load(&self, device: &Device, program: &[u8], mut options: CompileOptions) -> Result<Module, Error> {
        if CodeObject::is_compiled(program) {
            return device.load(program);
        }
        let module = device.compile_with(program, &options)?;
        if module.kernel::<Dynamic>(&self.kernel).is_ok() {
            return Ok(module);
        }
        // Old IR does not mark its kernels. If the name is no function either, the first module lists what there is.
        options.kernels.push(self.kernel.clone());
        Ok(device.compile_with(program, &options).unwrap_or(module))
    }
}

/// Writes out what a kernel that is still running has printed.
fn print_so_far(device: &Device) {
    if let Err(error) = device.flush_output() {
        Failure::from(error).report();
    }
}

fn dimensions(text: &str) -> Result<Dim, String> {
    let sizes: Result<Vec<u32>, _> = text.split(',').map(str::parse).collect();
    match sizes.map_err(|error| error.to_string())?[..] {
        [x] => Ok(x.into()),
        [x, y] => Ok([x, y].into()),
        [x, y, z] => Ok([x, y, z].into()),
        _ => Err("there are at most three dimensions".into()),
    }
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse::<f64>().map_err(|error| error.to_string())?;
    Duration::try_from_secs_f64(seconds).map_err(|error| error.to_string())
}
