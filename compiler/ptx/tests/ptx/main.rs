//! What the PTX does when it runs is tested in `tests/cuda`.

mod assembler;
mod interface;
mod refusals;

use wavejit_ptx::Compiler;

/// Each is awkward in its own way as an identifier.
const NAMES: [&str; 14] = [
    "add",
    "a.b",
    "a$2eb",
    "_",
    "_$",
    "9",
    "WARP_SZ",
    "function_name",
    "inlined_at",
    "generic",
    "x;\n}",
    "é",
    "%tid",
    "$lds",
];

fn ptx(source: &str, target: &str) -> Result<String, wavejit_ir::Error> {
    Compiler::default().ptx(wavejit_ir::parse(source)?, target.parse().unwrap())
}

fn quoted(name: &str) -> String {
    format!("\"{}\"", name.bytes().map(|byte| format!("\\{byte:02x}")).collect::<String>())
}

/// A kernel of each name, whose parameter has that name too.
fn named_kernels() -> String {
    NAMES.map(quoted).map(|name| format!("define amdgpu_kernel void @{name}(i32 %{name}) {{ ret void }}\n")).concat()
}

/// A variable of each name, and one that holds its address.
fn named_variables() -> String {
    let pair = |(index, name)| {
        format!("@{name} = addrspace(1) global i8 1\n@to{index} = addrspace(1) global ptr addrspace(1) @{name}\n")
    };
    NAMES.map(quoted).into_iter().enumerate().map(pair).collect()
}
