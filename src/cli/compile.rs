//! `wavejit compile`.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use clap::{Args, ValueEnum};
use wavejit::{Compiler, Emit};

use crate::failure::{Failure, Outcome};
use crate::link::LinkFlags;
use crate::output::{Output, Plan};
use crate::source::SourceFlags;
use crate::{files, progress};

/// Small files are read, compiled and written so many at a time. Taking turns for each file, the operating system and the
/// compiler would keep driving each other out of the processor's caches.
const BATCH_FILES: usize = 16;
const BATCH_BYTES: usize = 192 << 10;

/// Compile LLVM IR to code objects, assembly or PTX
#[derive(Args)]
#[command(after_help = "Examples:
  wavejit compile saxpy.ll --target gfx1100 -o saxpy.hsaco
  wavejit compile *.ll --target gfx90a:xnack- --emit asm --out-dir build")]
pub struct Compile {
    /// LLVM IR, or .hip, .cu or .cl files
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// A processor (gfx900), an old name (tahiti), a target id (gfx90a:xnack-) or, for PTX, sm_90
    #[arg(long)]
    target: String,

    #[command(flatten)]
    destination: Destination,

    /// What to write
    #[arg(long, value_enum, default_value = "hsaco")]
    emit: Format,

    /// Override the file's triple: amdgcn-amd-amdhsa, amdgcn-mesa-mesa3d or amdgcn
    #[arg(long)]
    triple: Option<String>,

    /// Lanes in a wave, where the processor has both sizes
    #[arg(long, value_name = "32|64")]
    wave: Option<u32>,

    /// Make this plain `define void` function a kernel
    #[arg(long = "kernel", value_name = "NAME")]
    kernels: Vec<String>,

    #[command(flatten)]
    source: SourceFlags,

    #[command(flatten)]
    link: LinkFlags,
}

#[derive(Args)]
#[group(required = true, multiple = false)]
struct Destination {
    /// Write the one file's output here
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,

    /// Write DIR/STEM.hsaco, .s or .ptx for each file
    #[arg(long, value_name = "DIR")]
    out_dir: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Hsaco,
    Asm,
    Ptx,
}

impl Compile {
    pub fn execute(mut self) -> Outcome {
        let (emit, extension) = match self.emit {
            Format::Hsaco => (Emit::CodeObject, "hsaco"),
            Format::Asm => (Emit::Assembly, "s"),
            Format::Ptx => (Emit::Ptx, "ptx"),
        };
        let outputs = self.outputs(extension)?;
        if self.wave == Some(64) {
            self.source.others.push("-mwavefrontsize64".into());
        }
        let mut options = self.link.options(&self.source, &self.target)?;
        (options.triple, options.wave_size, options.kernels) = (self.triple, self.wave, self.kernels);
        let mut compiler = Compiler::new(&self.target, &options)?;

        let (mut buffers, mut left) = ([const { Vec::new() }; BATCH_FILES], self.files.iter().zip(&outputs));
        progress::showing("compiling", self.files.len(), |done| {
            while left.len() > 0 {
                let (mut sources, mut bytes, mut outcome, batch) = (Vec::new(), 0, Ok(()), left.clone());
                for source in &mut buffers {
                    let Some((file, _)) = (bytes < BATCH_BYTES).then(|| left.next()).flatten() else { break };
                    outcome = files::read_program(file, source)
                        .and_then(|()| self.source.translate(file, &self.target, source));
                    if outcome.is_err() {
                        break;
                    }
                    bytes += source.len();
                    sources.push(source.as_slice());
                    done.fetch_add(1, Ordering::Relaxed);
                }
                // The files before a failure get their output.
                for ((file, output), code) in batch.zip(compiler.compile_all(&sources, emit)) {
                    output.save(&code.map_err(|error| Failure::of_source(file, error))?)?;
                }
                outcome?;
            }
            Ok(())
        })
    }

    /// One for each file.
    fn outputs(&self, extension: &str) -> Outcome<Vec<Output>> {
        let mut plan = Plan::new(self.files.iter().chain(self.link.files()));
        match (&self.destination.output, &self.destination.out_dir) {
            (Some(path), _) if self.files.len() == 1 => Ok(vec![plan.output(path)?]),
            (None, Some(folder)) => {
                let mut stems = HashMap::with_capacity(self.files.len());
                let mut clashes = self.files.iter().filter_map(|file| Some((file, stems.insert(stem(file), file)?)));
                if let Some((file, earlier)) = clashes.next() {
                    let clash = format_args!("the output of {file:?} would overwrite that of {earlier:?}");
                    return Err(Failure::usage(clash));
                }
                fs::create_dir_all(folder).map_err(|error| Failure::in_file(folder, error))?;
                let name = |file| {
                    let mut name = folder.join(stem(file)).into_os_string();
                    name.extend([".", extension].map(OsStr::new));
                    PathBuf::from(name)
                };
                self.files.iter().map(|file| plan.derived(&name(file))).collect()
            }
            _ => Err(Failure::usage("-o takes the output of one file; use --out-dir for several")),
        }
    }
}

fn stem(file: &Path) -> &OsStr {
    file.file_stem().unwrap_or_default()
}
