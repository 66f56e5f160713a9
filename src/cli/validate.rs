//! `wavejit validate`.

use std::fs;
use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::time::Duration;

use clap::Args;
use wavejit::Defect;
use wavejit::validate::{Effort, Options, Report, Suite, Verdict};

use crate::failure::{Failure, Outcome};
use crate::{files, progress, run};

/// Test a device's atomics, memory model, barriers, GWS and ABI
#[derive(Args)]
#[command(after_help = "Examples:
  wavejit validate --device hip:0 --json report.json
  wavejit validate --only fadd/pinned --only gws
  wavejit validate --device sim:gfx900 --inject early-barrier")]
pub struct Validate {
    /// auto, gpu, sim:PROCESSOR, hip:N, hsa:N or cuda:N
    #[arg(long, default_value = "auto")]
    device: String,

    /// Run only the checks whose names have these parts, in this order
    #[arg(long, value_name = "PART[/PART]")]
    only: Vec<String>,

    /// Leave such checks out
    #[arg(long, value_name = "PART[/PART]")]
    skip: Vec<String>,

    /// Print the names of the checks, and run none
    #[arg(long, conflicts_with_all = ["json", "junit"])]
    list: bool,

    /// quick, standard or thorough [default: standard, or quick with --weak or --inject]
    #[arg(long)]
    effort: Option<Effort>,

    /// Choose other operands, delays and interleavings
    #[arg(long, value_name = "N", default_value = "0")]
    seed: u64,

    /// Have the simulator show stores as late as the memory model allows
    #[arg(long)]
    weak: bool,

    #[arg(long, value_name = "DEFECT", help = inject_help())]
    inject: Option<Defect>,

    /// Fail a check whose kernel takes longer [default: 30]
    #[arg(long, value_name = "SECONDS", value_parser = run::seconds)]
    timeout: Option<Duration>,

    /// Write the report as JSON
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,

    /// Write the report as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,

    /// Where the kernel of each failed check is written
    #[arg(long, value_name = "DIR", default_value = "wavejit-failures")]
    failures: PathBuf,
}

fn inject_help() -> String {
    let names: Vec<_> = Defect::ALL.iter().map(|defect| defect.name()).collect();
    format!("Break the simulator on purpose: {}", names.join(", "))
}

impl Validate {
    pub fn execute(self) -> Outcome {
        let suite = Suite::new(&self.options())?;
        if self.list {
            return files::print(suite.names().flat_map(|name| [name, "\n"]).collect::<String>());
        }
        let steps = suite.names().len();
        let report =
            progress::showing("validating", steps, |done| suite.run(|_| _ = done.fetch_add(1, Ordering::Relaxed)));
        let written = self.write(&report);
        let Some(first) = report.with(Verdict::Failed).next() else { return written };
        let (count, folder) = (report.with(Verdict::Failed).count(), &self.failures);
        let kernels = match written {
            Ok(()) => format!("their kernels are in {folder:?}"),
            Err(failure) => {
                failure.report();
                "the report was not saved in full".into()
            }
        };
        let (all, command) = (report.checks.len(), report.command(first));
        // A GPU may still be running a kernel that hung.
        Failure::fault(format_args!(
            "error: {count} of {all} checks failed, and {kernels}. To repeat the first:\n  {command}"
        ))
        .report_and_leave()
    }

    fn options(&self) -> Options {
        let mut options = Options::new(&self.device);
        (options.only, options.skip) = (self.only.clone(), self.skip.clone());
        (options.effort, options.seed) = (self.effort, self.seed);
        (options.weak_memory, options.defect) = (self.weak, self.inject);
        options.timeout = self.timeout.unwrap_or(options.timeout);
        options.command = std::env::current_exe().ok();
        options
    }

    /// Writes all that it can, since the run may have been long.
    fn write(&self, report: &Report) -> Outcome {
        let save = |path: &Option<PathBuf>, text: fn(&Report) -> String| {
            path.iter().try_for_each(|path| files::write(path, &[text(report).as_bytes()]))
        };
        let reproducers = report.with(Verdict::Failed).try_for_each(|outcome| {
            let Some(kernel) = &outcome.reproducer else { return Ok(()) };
            fs::create_dir_all(&self.failures).map_err(|error| Failure::in_file(&self.failures, error))?;
            files::replace(&self.failures.join(outcome.name.replace('/', ".") + ".ll"), &[kernel.as_bytes()])
        });
        files::print(report)
            .and(save(&self.json, Report::to_json))
            .and(save(&self.junit, Report::to_junit))
            .and(reproducers)
    }
}
