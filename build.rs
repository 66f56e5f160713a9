//! Nothing is needed at build time, but for the optional `hip-sys` feature. That crate links to HIP, so this tells our
//! command, tests and samples where to find the library when they start.

use std::env;
use std::path::PathBuf;

/// In the order in which `hip-sys` tries them.
const ROOT_VARIABLES: [&str; 2] = ["HIP_PATH", "ROCM_PATH"];

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var_os("CARGO_FEATURE_HIP_SYS").is_none() {
        return;
    }
    for variable in ROOT_VARIABLES {
        println!("cargo::rerun-if-env-changed={variable}");
    }
    let roots = ROOT_VARIABLES.into_iter().filter_map(env::var_os).map(PathBuf::from).chain(["/opt/rocm".into()]);
    match roots.map(|root| root.join("lib")).find(|folder| folder.join("libamdhip64.so").exists()) {
        Some(folder) => println!("cargo::rustc-link-arg=-Wl,-rpath,{}", folder.display()),
        None => println!("cargo::warning=the hip-sys feature needs ROCm: set ROCM_PATH to where it is installed"),
    }
}
