mod accepted;
mod clang;
mod damage;
mod limits;
mod link;
mod refused;
mod verifier;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use wavejit_ir::{Error, parse, print};

/// The path and text of each kernel from clang that needs no library.
fn kernels() -> Vec<(PathBuf, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/kernels");
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut kernels: Vec<_> = paths
        .filter(|path| path.extension().is_some_and(|extension| extension == "ll"))
        .map(|path| (path.clone(), std::fs::read_to_string(path).unwrap()))
        .filter(|(_, text)| !text.contains("@__ockl_"))
        .collect();
    kernels.sort();
    assert!(kernels.len() > 40);
    kernels
}

fn kernel(name: &str) -> String {
    kernels().into_iter().find(|(path, _)| path.file_stem().unwrap() == name).unwrap().1
}

/// A kernel with these instructions, which may use `%p`, `%i` and `%x`.
fn in_kernel(body: &str) -> String {
    format!("define amdgpu_kernel void @k(ptr addrspace(1) %p, i32 %i, float %x) {{\n{body}\nret void\n}}\n")
}

/// What `text` means, whatever its names and layout.
#[track_caller]
fn meaning(text: &str) -> String {
    let printed = print(&parse(text).unwrap_or_else(|error| panic!("{error}, at `{}`", pointed_at(text, &error))));
    let (mut parts, mut numbers) = (printed.split("%v"), HashMap::new());
    let head = parts.next().unwrap().to_owned();
    parts.fold(head, |renumbered, part| {
        let rest = part.trim_start_matches(|c: char| c.is_numeric() || c == '.');
        let fresh = numbers.len();
        renumbered + &format!("%v{}{rest}", numbers.entry(&part[..part.len() - rest.len()]).or_insert(fresh))
    })
}

/// The rest of the line that `error` points into.
fn pointed_at<'a>(text: &'a str, error: &Error) -> &'a str {
    text[error.loc.0 as usize..].lines().next().unwrap_or_default()
}

/// `text` must be refused with a message that holds `cause`, at the place marked `^`.
#[track_caller]
fn assert_refused(marked: &str, cause: &str) {
    let text = marked.replacen('^', "", 1);
    let error = parse(&text).err().unwrap_or_else(|| panic!("accepted: {text}"));
    assert!(error.message.contains(cause), "`{error}` lacks `{cause}`");
    assert_eq!(Some(error.loc.0 as usize), marked.find('^'), "`{error}` points at `{}`", pointed_at(&text, &error));
}
