//! A report for a terminal: a matrix for each group of checks, and the reasons for all that did not pass.
//!
//! The tables follow from the names. The first two parts after the group make one, and the last two another. A cell
//! shows the worst of its supported checks, and rows that are alike are merged, so a healthy device takes few lines.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use super::{Class, Outcome, Report, Verdict, printable};

const WIDTH: usize = 116;
/// Of each group and verdict.
const MOST_REASONS: usize = 6;

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut text = format!("{}\n{}\n", self.device, self.flags());
        for checks in self.groups() {
            writeln!(text, "\n{}: {}", checks[0].group(), totals(checks))?;
            tables(&mut text, checks)?;
            histograms(&mut text, checks)?;
            reasons(&mut text, checks)?;
        }
        let seconds: f64 = self.checks.iter().map(|outcome| outcome.seconds).sum();
        writeln!(text, "\n{} in {seconds:.1} s", totals(&self.checks))?;
        f.write_str(&printable(&text))
    }
}

fn totals(checks: &[Outcome]) -> String {
    let mut counts = BTreeMap::<Verdict, usize>::new();
    checks.iter().for_each(|outcome| *counts.entry(outcome.verdict).or_default() += 1);
    counts.iter().map(|(verdict, count)| format!("{count} {verdict}")).collect::<Vec<_>>().join(", ")
}

fn tables(text: &mut String, checks: &[Outcome]) -> fmt::Result {
    let parts = checks.iter().map(|outcome| outcome.name.split('/').count()).min().unwrap_or_default();
    if parts > 2 {
        table(text, checks, 1)?;
    }
    if parts > 3 {
        table(text, checks, parts - 2)?;
    }
    Ok(())
}

/// Rows by part `at` of the names, and columns by the next.
fn table(text: &mut String, checks: &[Outcome], at: usize) -> fmt::Result {
    let columns = grouped(checks, |outcome| part(outcome, at + 1));
    let line = |cells: Vec<&str>| -> String {
        columns
            .iter()
            .zip(cells)
            .map(|((name, _), cell)| format!("  {cell:width$}", width = name.len().max(5)))
            .collect()
    };
    let cells = |row: &[&Outcome]| {
        let worst = |column| {
            row.iter()
                .filter(|outcome| part(outcome, at + 1) == column)
                .map(|it| it.verdict)
                .max_by_key(|&verdict| (verdict != Verdict::Unsupported, verdict))
        };
        line(columns.iter().map(|&(column, _)| worst(column).map_or("", mark)).collect())
    };
    writeln!(text, "{}", line(columns.iter().map(|(name, _)| *name).collect()).trim_end())?;
    let rows = grouped(checks, |outcome| part(outcome, at));
    for (cells, alike) in grouped(&rows, |(_, row)| cells(row)) {
        wrapped(text, &format!("{cells}  "), alike.iter().map(|(name, _)| name.to_string()))?;
    }
    Ok(())
}

fn mark(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Passed => "ok",
        Verdict::Unsupported => "-",
        Verdict::Avoided => "avoid",
        Verdict::NotRun => "?",
        Verdict::Failed => "FAIL",
    }
}

/// One for each row, summed over its columns. Sequential outcomes that never came are left out.
fn histograms(text: &mut String, checks: &[Outcome]) -> fmt::Result {
    let rows = grouped(checks.iter().filter(|outcome| !outcome.histogram.is_empty()), |outcome| part(outcome, 1));
    if !rows.is_empty() {
        writeln!(text, "  how often the loads gave which values:")?;
    }
    let width = rows.iter().map(|(name, _)| name.len()).max().unwrap_or_default();
    for (name, row) in rows {
        let mut counts = BTreeMap::<_, u64>::new();
        for tally in row.iter().flat_map(|outcome| &outcome.histogram) {
            let count = counts.entry((tally.class, &tally.values)).or_default();
            *count = count.saturating_add(tally.count);
        }
        let bars = counts.into_iter().filter_map(|((class, values), count)| {
            let label = match (class, count) {
                (Class::Sequential, 0) => return None,
                (Class::Sequential, _) => "",
                (Class::Weak, _) => "weak ",
                (Class::Forbidden, 0) => "forbidden ",
                (Class::Forbidden, _) => "FORBIDDEN ",
            };
            let separator = if values.iter().all(|&value| value < 10) { "" } else { "/" };
            let values: Vec<_> = values.iter().map(u32::to_string).collect();
            Some(format!("{label}{}: {count}", values.join(separator)))
        });
        wrapped(text, &format!("  {name:width$}  "), bars)?;
    }
    Ok(())
}

fn reasons(text: &mut String, checks: &[Outcome]) -> fmt::Result {
    for (verdict, checks) in grouped(checks.iter().filter(|it| it.verdict != Verdict::Passed), |it| it.verdict) {
        let reasons = grouped(checks, |outcome| outcome.headline());
        for (reason, alike) in reasons.iter().take(MOST_REASONS) {
            let others = if alike.len() > 1 { format!(" and {} more", alike.len() - 1) } else { String::new() };
            writeln!(text, "  {verdict}: {}{others}: {reason}", alike[0].name)?;
        }
        let rest: usize = reasons.iter().skip(MOST_REASONS).map(|(_, alike)| alike.len()).sum();
        if rest > 0 {
            writeln!(text, "  {verdict}: {rest} more")?;
        }
    }
    Ok(())
}

fn part(outcome: &Outcome, at: usize) -> &str {
    outcome.name.split('/').nth(at).unwrap_or_default()
}

/// In the order in which the keys first come.
fn grouped<T, K: PartialEq>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> K) -> Vec<(K, Vec<T>)> {
    let mut groups: Vec<(K, Vec<T>)> = Vec::new();
    for item in items {
        let key = key(&item);
        match groups.iter_mut().find(|(known, _)| *known == key) {
            Some((_, members)) => members.push(item),
            None => groups.push((key, vec![item])),
        }
    }
    groups
}

/// Writes `start` and a list, whose further lines are indented to where it began.
fn wrapped(text: &mut String, start: &str, items: impl Iterator<Item = String>) -> fmt::Result {
    let mut line = start.to_owned();
    for item in items {
        if line.len() > start.len() && line.len() + item.len() + 3 > WIDTH {
            writeln!(text, "{line},")?;
            line = " ".repeat(start.len());
        } else if line.len() > start.len() {
            line += ", ";
        }
        line += &item;
    }
    writeln!(text, "{line}")
}
