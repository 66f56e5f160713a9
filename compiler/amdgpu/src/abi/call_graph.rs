//! Who calls whom. One node beyond the module's functions stands for the target of any indirect call.

/// Callees come before their callers, but for the calls that close a cycle.
pub struct CallGraph {
    order: Vec<usize>,
    pub closes_cycle: Vec<bool>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Visit {
    New,
    Open,
    Done,
}

impl CallGraph {
    pub fn new<'a>(nodes: usize, callees: impl Fn(usize) -> &'a [usize]) -> Self {
        let mut graph = Self { order: Vec::new(), closes_cycle: vec![false; nodes] };
        let mut visits = vec![Visit::New; nodes];
        let mut path = Vec::new();
        for root in (0..nodes).filter(|&root| !callees(root).is_empty()) {
            if visits[root] == Visit::New {
                visits[root] = Visit::Open;
                path.push((root, callees(root).iter()));
            }
            while let Some((caller, remaining)) = path.last_mut() {
                let caller = *caller;
                let Some(&callee) = remaining.next() else {
                    visits[caller] = Visit::Done;
                    graph.order.push(caller);
                    path.pop();
                    continue;
                };
                graph.closes_cycle[caller] |= visits[callee] == Visit::Open;
                if visits[callee] == Visit::New {
                    visits[callee] = Visit::Open;
                    path.push((callee, callees(callee).iter()));
                }
            }
        }
        graph
    }

    pub fn callees_first(&self) -> impl Iterator<Item = usize> {
        self.order.iter().copied()
    }

    /// Joins into each function's facts those of all that it reaches.
    pub fn spread<'a, T: Copy + PartialEq>(
        &self,
        callees: impl Fn(usize) -> &'a [usize],
        facts: &mut [T],
        join: impl Fn(T, T) -> T,
    ) {
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for caller in self.callees_first() {
                let joined = callees(caller).iter().fold(facts[caller], |own, &callee| join(own, facts[callee]));
                changed |= std::mem::replace(&mut facts[caller], joined) != joined;
            }
        }
    }
}
