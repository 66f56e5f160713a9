//! Choosing checks by their names.

use wavejit_api::{Error, Result};

use crate::Options;
use crate::check::Check;

/// A pattern that matches nothing is an error, so that a misspelt one cannot pass for success.
pub fn select(mut checks: Vec<Check>, options: &Options) -> Result<Vec<Check>> {
    let is_idle = |pattern: &&String| !checks.iter().any(|check| matches(pattern, &check.name));
    if let Some(pattern) = options.only.iter().chain(&options.skip).find(is_idle) {
        let advice = "a pattern lists whole parts of a name in order, such as litmus or fadd/pinned";
        return Err(Error::Setting(format!("no check matches {pattern:?}: {advice}")));
    }
    checks.retain(|check| {
        let is_among = |patterns: &[String]| patterns.iter().any(|pattern| matches(pattern, &check.name));
        (options.only.is_empty() || is_among(&options.only)) && !is_among(&options.skip)
    });
    if checks.is_empty() {
        return Err(Error::Setting("every chosen check is also skipped".into()));
    }
    Ok(checks)
}

fn matches(pattern: &str, name: &str) -> bool {
    const SEPARATORS: [char; 2] = ['/', '.'];
    let mut parts = name.split(SEPARATORS);
    pattern.split(SEPARATORS).all(|wanted| parts.any(|part| part == wanted))
}
