//! Finding clang, and running it.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use super::{Input, KernelSource, Language, headers};

/// For OpenCL, LLVM turns `printf` into writes to a buffer that only its own runtime reads. This name gets past that.
const DISGUISED_PRINTF: &str = "__wavejit_printf";

pub fn find() -> Option<PathBuf> {
    if let Some(chosen) = env::var_os("WAVEJIT_CLANG").filter(|name| !name.is_empty()) {
        return (chosen != "off").then(|| chosen.into());
    }
    let path = env::var_os("PATH").unwrap_or_default();
    let names = (18..=40).rev().map(|version| format!("clang-{version}")).chain(["clang".into()]);
    let rocm = PathBuf::from(env::var_os("ROCM_PATH").unwrap_or("/opt/rocm".into())).join("llvm/bin/clang");
    let on_path = names.flat_map(|name| env::split_paths(&path).map(move |folder| folder.join(&name)));
    on_path.chain([rocm]).find(|program| program.is_absolute() && program.is_file())
}

pub fn compile(clang: &Path, source: &KernelSource, processor: Option<&str>) -> Result<Vec<u8>, String> {
    let run = || {
        let folder = tempfile::tempdir()?;
        let mut command = Command::new(clang);
        command.args(language_flags(source.language, processor));
        command.args([
            "-O2",
            "-gline-tables-only",
            "-nogpulib",
            "-mcode-object-version=5",
            "-S",
            "-emit-llvm",
            "-o",
            "-",
        ]);
        command.arg("-isystem").arg(folder.path()).arg("-include").arg(headers::write(source.language, folder.path())?);
        command.args(&source.flags).arg("--");
        match &source.input {
            Input::File(path) => command.arg(path),
            Input::Text(text) => {
                let path = folder.path().join("kernel");
                std::fs::write(&path, format!("#line 1 \"<source>\"\n{text}"))?;
                command.arg(path)
            }
        };
        command.stdin(Stdio::null()).output()
    };
    let Output { status, stdout, stderr } = run().map_err(|error| format!("cannot run {clang:?}: {error}"))?;
    if !status.success() {
        let said = String::from_utf8_lossy(&stderr).replace(|c: char| c.is_control() && c != '\n', " ");
        return Err(format!("{clang:?} refused the source:\n{}", said.trim_end()));
    }
    Ok(String::from_utf8_lossy(&stdout).replace(&format!("@{DISGUISED_PRINTF}("), "@printf(").into())
}

fn language_flags(language: Language, processor: Option<&str>) -> Vec<String> {
    let (common, chosen): (&[&str], _) = match language {
        Language::Hip => (
            &["-xhip", "-std=c++17", "--cuda-device-only", "-nogpuinc", "-fuse-cuid=none"],
            match processor {
                Some(processor) => vec![format!("--offload-arch={processor}")],
                None => ["-Xclang", "-target-cpu", "-Xclang", ""].map(String::from).into(),
            },
        ),
        Language::OpenCl => (
            // Internal functions vanish once they are inlined, and clang wraps each kernel around one.
            &["-xcl", "-cl-no-stdinc", "--target=amdgcn-amd-amdhsa", "-mllvm", "-amdgpu-internalize-symbols"],
            processor
                .map(|name| format!("-mcpu={name}"))
                .into_iter()
                .chain([format!("-Dprintf={DISGUISED_PRINTF}")])
                .collect(),
        ),
    };
    common.iter().map(|&flag| flag.into()).chain(chosen).collect()
}
