//! What the simulator finds, as JSON, and the trace of a wave.

use std::io::Write;
use std::path::Path;

use serde_json::{Value, json};
use wavejit::{Fault, FaultSite, Trace};

use crate::failure::Outcome;
use crate::files;

/// Writes an array with an object for each finding.
pub fn save(path: &Path, findings: &[Fault]) -> Outcome {
    let array = Value::from_iter(findings.iter().map(finding));
    files::write(path, &[format!("{array:#}\n").as_bytes()])
}

fn finding(fault: &Fault) -> Value {
    json!({
        "kind": fault.kind.to_string(),
        "kernel": fault.kernel,
        "message": fault.message,
        "count": fault.count,
        "sites": Value::from_iter(fault.sites.iter().map(site)),
        "notes": fault.notes,
    })
}

fn site(site: &FaultSite) -> Value {
    json!({
        "label": site.label,
        "workgroup": site.workgroup,
        "work_item": site.work_item,
        "wave": site.wave,
        "instruction": site.instruction,
        "function": site.function,
        "offset": site.offset,
        "ir_line": site.ir_line,
        "source": site.source.as_ref().map(|(file, line, column)| json!({ "file": file, "line": line, "column": column })),
    })
}

/// Reads `X[,Y,Z][:WAVE]`. The trace goes to standard output.
pub fn trace(text: &str) -> Result<Trace, String> {
    let (ids, wave) = text.split_once(':').unwrap_or((text, "0"));
    let number = |text: &str| text.parse::<u32>().map_err(|error| error.to_string());
    let (mut workgroup, mut ids) = ([0; 3], ids.split(','));
    for (id, text) in workgroup.iter_mut().zip(&mut ids) {
        *id = number(text)?;
    }
    match ids.next() {
        Some(_) => Err("there are at most three dimensions".into()),
        // A reader that has seen enough is no reason to stop checking.
        None => Ok(Trace::new(workgroup, number(wave)?, |text| _ = writeln!(std::io::stdout(), "{text}"))),
    }
}
