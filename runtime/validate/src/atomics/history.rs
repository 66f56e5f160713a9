//! Decides whether atomics on one cell took place one after another.
//!
//! Each atomic is a step from the value that it returned to the one that it must have left. They were atomic exactly if
//! the steps line up into one walk from the cell's first value to its last. By Euler's theorem they do if each value is
//! left as often as it is reached, and all can be reached from the first. This holds for any operation, so it needs no
//! invariant for each, and it judges every returned value.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Step {
    pub from: u64,
    pub to: u64,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Flaw {
    /// This value was found in the cell more often than it was put there.
    Repeated(u64),
    /// This value was put into the cell, and neither found nor left there.
    Lost(u64),
    /// This value was found, but no steps lead to it from the first.
    Unreachable(u64),
}

pub fn check(first: u64, steps: &mut [Step], last: u64) -> Result<(), Flaw> {
    steps.sort_unstable();
    let mut found: Vec<u64> = steps.iter().map(|step| step.from).collect();
    found.insert(found.partition_point(|&value| value < last), last);
    let mut put: Vec<u64> = steps.iter().map(|step| step.to).chain([first]).collect();
    put.sort_unstable();
    if let Some((&found, &put)) = found.iter().zip(&put).find(|(found, put)| found != put) {
        return Err(if found < put { Flaw::Repeated(found) } else { Flaw::Lost(put) });
    }

    let (mut is_reached, mut pending) = (vec![false; steps.len()], vec![first]);
    while let Some(value) = pending.pop() {
        let mut at = steps.partition_point(|step| step.from < value);
        while steps.get(at).is_some_and(|step| step.from == value) && !is_reached[at] {
            is_reached[at] = true;
            pending.push(steps[at].to);
            at += 1;
        }
    }
    is_reached.iter().position(|reached| !reached).map_or(Ok(()), |at| Err(Flaw::Unreachable(steps[at].from)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn has_walk(at: u64, steps: &[Step], last: u64) -> bool {
        let goes_on = |index: usize| {
            let mut rest = steps.to_vec();
            let step = rest.remove(index);
            step.from == at && has_walk(step.to, &rest, last)
        };
        steps.is_empty() && at == last || (0..steps.len()).any(goes_on)
    }

    #[test]
    fn agrees_with_a_search_of_all_orders() {
        let (mut random, mut walks) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..20_000 {
            let count = random.usize(..6);
            let mut steps: Vec<_> = (0..count).map(|_| Step { from: random.u64(..3), to: random.u64(..3) }).collect();
            let last = random.u64(..3);
            let expected = has_walk(0, &steps, last);
            assert_eq!(check(0, &mut steps, last).is_ok(), expected, "{steps:?} to {last}");
            walks += u32::from(expected);
        }
        assert!(walks > 1000);
    }

    #[test]
    fn names_the_value_at_fault() {
        let steps = |pairs: [(u64, u64); 2]| pairs.map(|(from, to)| Step { from, to });
        assert_eq!(check(0, &mut steps([(0, 1), (0, 2)]), 2), Err(Flaw::Repeated(0)));
        assert_eq!(check(0, &mut steps([(0, 1), (7, 8)]), 8), Err(Flaw::Lost(1)));
        assert_eq!(check(0, &mut steps([(4, 5), (5, 4)]), 0), Err(Flaw::Unreachable(4)));
    }
}
