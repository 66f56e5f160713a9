//! One question to a device.

use crate::Verdict;
use crate::bench::Bench;

pub struct Check {
    /// Its group, then its row and column in each of that group's tables, with slashes between.
    pub name: String,
    pub run: Box<dyn Fn(&mut Bench) -> Judged + Send + Sync>,
}

impl Check {
    pub fn new(name: String, run: impl Fn(&mut Bench) -> Judged + Send + Sync + 'static) -> Self {
        Self { name, run: Box::new(run) }
    }
}

pub type Judged<T = ()> = Result<T, Objection>;

/// Why a check did not simply pass.
#[derive(Debug)]
pub struct Objection {
    pub verdict: Verdict,
    pub reason: String,
}

impl Objection {
    pub fn failed(reason: impl Into<String>) -> Self {
        Self { verdict: Verdict::Failed, reason: reason.into() }
    }

    pub fn avoided(reason: impl Into<String>) -> Self {
        Self { verdict: Verdict::Avoided, reason: reason.into() }
    }

    pub fn unsupported(reason: impl Into<String>) -> Self {
        Self { verdict: Verdict::Unsupported, reason: reason.into() }
    }
}

/// What a device lacks is asked beforehand, so any error is a failure.
impl From<wavejit_api::Error> for Objection {
    fn from(error: wavejit_api::Error) -> Self {
        Self::failed(error.to_string())
    }
}

/// Fails at the first word that is not as expected. `describe` names a word by its index.
pub fn compare(found: &[u32], expected: impl Fn(u32) -> u32, describe: impl Fn(u32) -> String) -> Judged {
    match (0..).zip(found).find(|&(index, &word)| word != expected(index)) {
        Some((index, word)) => {
            Err(Objection::failed(format!("{} is {word}, not {}", describe(index), expected(index))))
        }
        None => Ok(()),
    }
}
