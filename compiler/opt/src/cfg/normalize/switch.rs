//! Lowers a switch to compares.
//!
//! Neighbouring cases with one target become ranges. A binary search narrows them to a few, which are tested in turn,
//! one branch for each target. Bounds that the search has established are not tested again.

use wavejit_ir::{BinOp, Block, Function, IntCond, Loc, Op, Type, Value};

use crate::cfg::edit::{append, append_jump};

/// The most ranges that are tested in turn.
const LONGEST_CHAIN: usize = 4;

/// The selectors from `low` to `high`, both included, that go to `target`.
#[derive(Clone, Copy)]
struct Range {
    low: u64,
    high: u64,
    target: Block,
}

struct Lowering<'a> {
    func: &'a mut Function,
    selector: Value,
    loc: Loc,
}

/// Replaces the switch that ends `block`. Phis are not touched.
pub(super) fn lower(func: &mut Function, block: Block) {
    let switch = func.terminator(block);
    let (selector, loc) = (func.args(switch)[0], func[switch].loc);
    let mut default = func.targets(switch)[0];
    let mut ranges = ranges_of(func, switch);
    if let Some(last) = ranges.last()
        && func[func.blocks[default][0]].op == Op::Unreachable
    {
        default = last.target;
    }
    ranges.retain(|range| range.target != default);
    func.blocks[block].pop();

    if let Some(known) = func.as_constant(selector) {
        let taken = ranges.iter().find(|range| (range.low..=range.high).contains(&known));
        return append_jump(func, block, taken.map_or(default, |range| range.target), loc);
    }
    let high = u64::MAX >> (64 - func[selector].ty.common_bits().unwrap_or(64));
    Lowering { func, selector, loc }.search(block, &ranges, Range { low: 0, high, target: default });
}

fn ranges_of(func: &Function, switch: Value) -> Vec<Range> {
    let range = |(&case, &target): (&Value, &Block)| {
        let bits = func.as_constant(case).expect("a case is a constant");
        Range { low: bits, high: bits, target }
    };
    let mut ranges: Vec<Range> = func.args(switch).iter().zip(func.targets(switch)).skip(1).map(range).collect();
    ranges.sort_unstable_by_key(|range| range.low);
    ranges.dedup_by(|next, range| {
        let adjoins = next.target == range.target && next.low - 1 == range.high;
        if adjoins {
            range.high = next.high;
        }
        adjoins
    });
    ranges
}

impl Lowering<'_> {
    /// Ends `block`, where the selector lies within `rest`. What no range covers goes to the target of `rest`.
    /// The recursion is as deep as the logarithm of the number of ranges.
    fn search(&mut self, block: Block, ranges: &[Range], rest: Range) {
        if ranges.len() <= LONGEST_CHAIN {
            return self.chain(block, ranges, rest);
        }
        let (below, above) = ranges.split_at(ranges.len() / 2);
        let pivot = above[0].low;
        let halves = [self.func.add_block(), self.func.add_block()];
        let is_below = self.compare(block, IntCond::Ult, self.selector, pivot);
        append(self.func, block, Op::Branch(halves), Type::VOID, &[is_below], self.loc);
        self.search(halves[0], below, Range { high: pivot - 1, ..rest });
        self.search(halves[1], above, Range { low: pivot, ..rest });
    }

    fn chain(&mut self, mut block: Block, ranges: &[Range], rest: Range) {
        let covered: u128 = ranges.iter().map(|range| u128::from(range.high - range.low) + 1).sum();
        let is_exhaustive = covered > u128::from(rest.high - rest.low);
        let default = if is_exhaustive { ranges[ranges.len() - 1].target } else { rest.target };

        let mut targets = Vec::with_capacity(ranges.len());
        for range in ranges {
            if range.target != default && !targets.contains(&range.target) {
                targets.push(range.target);
            }
        }
        if targets.is_empty() {
            append_jump(self.func, block, default, self.loc);
        }
        for (index, &target) in targets.iter().enumerate() {
            let mut any = None;
            for &range in ranges.iter().filter(|range| range.target == target) {
                let hit = self.test(block, range, rest);
                let or = |earlier| append(self.func, block, Op::Binary(BinOp::Or), Type::I1, &[earlier, hit], self.loc);
                any = Some(any.map_or(hit, or));
            }
            let next = if index + 1 == targets.len() { default } else { self.func.add_block() };
            append(self.func, block, Op::Branch([target, next]), Type::VOID, any.as_slice(), self.loc);
            block = next;
        }
    }

    fn test(&mut self, block: Block, range: Range, known: Range) -> Value {
        let (selector, ty) = (self.selector, self.func[self.selector].ty);
        if range.low == range.high {
            self.compare(block, IntCond::Eq, selector, range.low)
        } else if range.low == known.low {
            self.compare(block, IntCond::Ule, selector, range.high)
        } else if range.high == known.high {
            self.compare(block, IntCond::Uge, selector, range.low)
        } else {
            let low = self.func.constant(ty, range.low);
            let distance = append(self.func, block, Op::Binary(BinOp::Sub), ty, &[selector, low], self.loc);
            self.compare(block, IntCond::Ule, distance, range.high - range.low)
        }
    }

    fn compare(&mut self, block: Block, cond: IntCond, value: Value, bits: u64) -> Value {
        let bound = self.func.constant(self.func[value].ty, bits);
        append(self.func, block, Op::ICmp(cond), Type::I1, &[value, bound], self.loc)
    }
}
