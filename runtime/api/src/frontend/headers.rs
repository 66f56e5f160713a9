//! The built-in functions of each language, as headers for clang.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::Language;

macro_rules! headers {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("include/", $name)))),*]
    };
}

/// The first of each includes all that kernels have without asking.
const HIP: &[(&str, &str)] =
    headers!("hip/hip_runtime.h" "hip/atomics.h" "hip/hip_fp16.h" "hip/maths.h" "hip/vectors.h" "hip/work_items.h");
const OPENCL: &[(&str, &str)] = headers!(
    "opencl/opencl.h" "opencl/conversions.h" "opencl/integers.h" "opencl/maths.h" "opencl/vectors.h" "opencl/work_items.h"
);

/// Writes them under `folder`, and returns the one to start from.
pub fn write(language: Language, folder: &Path) -> io::Result<PathBuf> {
    let headers = if language == Language::Hip { HIP } else { OPENCL };
    let first = folder.join(headers[0].0);
    fs::create_dir_all(first.parent().unwrap_or(folder))?;
    headers.iter().try_for_each(|(name, text)| fs::write(folder.join(name), text))?;
    if language == Language::OpenCl {
        fs::write(first.with_file_name("conversion_names.h"), conversion_names())?;
    }
    Ok(first)
}

/// A macro for each `convert_…` function. As overloads they would be tens of thousands.
fn conversion_names() -> String {
    const INTEGERS: [&str; 8] = ["char", "uchar", "short", "ushort", "int", "uint", "long", "ulong"];
    const ROUNDINGS: [(&str, &str); 5] =
        [("", "trunc"), ("_rtz", "trunc"), ("_rte", "rint"), ("_rtp", "ceil"), ("_rtn", "floor")];
    let mut text = String::new();
    let mut define = |element: &str, suffix: &str, convert: &dyn Fn(&str) -> String| {
        let (scalar, each) = (convert("__x"), convert("__x[__i]"));
        let _ = writeln!(text, "#define convert_{element}{suffix}(...) __WITH((__VA_ARGS__), {scalar})");
        for length in [2, 3, 4, 8, 16] {
            let all = format!("__EACH({element}, {length}, {each})");
            let _ = writeln!(text, "#define convert_{element}{length}{suffix}(...) __WITH((__VA_ARGS__), {all})");
        }
    };
    for real in ["float", "double"] {
        ["", "_rte"].into_iter().for_each(|suffix| define(real, suffix, &|x| format!("({real}){x}")));
    }
    for (integer, (suffix, round)) in INTEGERS.into_iter().flat_map(|integer| ROUNDINGS.map(|how| (integer, how))) {
        define(integer, suffix, &|x| format!("({integer})__ROUNDED({round}, {x})"));
        define(integer, &format!("_sat{suffix}"), &|x| format!("__saturated_{integer}(__ROUNDED({round}, {x}))"));
    }
    text
}
