//! What is not reported of ROCm's own libraries and compiler.
//!
//! They lean on what their hardware does: rocSPARSE has barriers that only some lanes reach, and rocPRIM computes on
//! the unwritten end of a tile. A user can mend none of that. What a user passes to them is still checked.

use wavejit_sim::{Finding, Kind, is_library_source};

const NAMESPACES: [&str; 7] =
    ["rocprim::", "hipcub::", "thrust::", "rocrand_", "rocsparse::", "rocblas_", "rocsolver::"];
/// How the names of their shared libraries start.
const FILES: [&str; 4] = ["/libroc", "/libhip", "/libMIOpen", "/librccl"];

/// Whether a code object is from before LLVM 20, which brought gfx12 its waits for SGPRs. ROCm 6.3's all are.
pub fn predates_sgpr_waits(file: &[u8]) -> bool {
    const IDENT: &[u8] = b"clang version 1";
    file.windows(IDENT.len()).any(|text| text == IDENT)
}

/// `uri` is that of the kernel's code object.
pub fn is_their_own(finding: &Finding, uri: &str) -> bool {
    let is_in_library = uri.rfind('/').is_some_and(|last| FILES.iter().any(|file| uri[last..].starts_with(file)));
    // A template may have the user's functions inlined into it.
    let mut sources = finding.sites.iter().filter_map(|site| site.location.source.as_ref());
    let is_their_template =
        NAMESPACES.iter().any(|name| finding.kernel.starts_with(name)) && sources.all(|it| is_library_source(&it.file));
    let is_about_arguments =
        matches!((finding.kind, finding.address), (Kind::Bounds | Kind::Align, _) | (Kind::Uninit, Some(_)));
    (is_in_library || is_their_template) && !is_about_arguments && !finding.is_fatal
}
