//! Our constants and signatures against NVIDIA's own header, judged by a C++ compiler.

use std::fmt::Write;
use std::process::Command;

use crate::sys::{CONSTANTS, FUNCTIONS};

/// What a call can tell of a type: its size, whether it is a float, and the same of what the driver writes through it.
/// Handles point to types that are never complete, so they count as integers.
const PRELUDE: &str = r#"
#include <cuda.h>
#include <type_traits>
template <class T, class = void> constexpr int shape = sizeof(T) + 16 * std::is_floating_point_v<T>;
template <class T> constexpr int shape<T *, std::enable_if_t<!std::is_const_v<T> && !std::is_void_v<T> && sizeof(T) != 0>> =
    100 + sizeof(T) + 16 * std::is_floating_point_v<T>;
template <int...> struct Shapes {};
template <class... Parameters> Shapes<shape<Parameters>...> shapes(CUresult (*)(Parameters...));
"#;

fn shape(ty: &str) -> usize {
    match ty {
        _ if let Some(pointee) = ty.strip_prefix("*mut ") => 100 + shape(pointee),
        "u8" => 1,
        "f32" => 4 + 16,
        "u32" | "c_int" | "Status" | "RawDevice" => 4,
        "u64" | "usize" | "RawContext" | "RawModule" | "RawFunction" | "StreamHandle" | "EventHandle" => 8,
        "*const c_char" => 8,
        _ => panic!("`{ty}` is new to this test"),
    }
}

#[test]
#[ignore = "needs cuda.h under CUDA_PATH, and c++"]
fn declarations_match_the_header() {
    let mut source = PRELUDE.to_string();
    for (name, value) in CONSTANTS {
        writeln!(source, "static_assert({name} == {value});").unwrap();
    }
    for (name, parameters) in FUNCTIONS {
        let shapes: Vec<_> = parameters.iter().map(|ty| shape(ty).to_string()).collect();
        writeln!(source, "static_assert(std::is_same_v<decltype(shapes({name})), Shapes<{}>>);", shapes.join(", "))
            .unwrap();
        // The header sends a name on to its current version, which is the one that we must look up.
        writeln!(source, "#ifdef {name}\nstatic_assert(__builtin_strcmp(TEXT({name}), \"{name}\") == 0);\n#endif")
            .unwrap();
    }
    let file = tempfile::Builder::new().suffix(".cpp").tempfile().unwrap();
    std::fs::write(&file, format!("#define QUOTE(x) #x\n#define TEXT(x) QUOTE(x)\n{source}")).unwrap();
    let root = std::env::var("CUDA_PATH").unwrap_or("/usr/local/cuda".into());
    let mut compiler = Command::new("c++");
    let done = compiler.args(["-std=c++17", "-fsyntax-only", &format!("-I{root}/include")]).arg(file.path()).output();
    let done = done.unwrap();
    assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
}
