//! A hash set of instructions, keyed by what they compute.
//!
//! The keys stay in the function, so an entry is two words. Of several equal instructions only the latest is kept:
//! in a walk down the dominator tree, one that has gone out of scope never comes back.

use wavejit_ir::{Function, Op, Type, Value};

use crate::fold::commutes;

const FIRST_SIZE: usize = 1024;

#[derive(Clone, Copy, Default)]
struct Entry {
    /// Zero in an empty entry.
    hash: u32,
    value: u32,
}

/// Where an instruction belongs, until the set next changes.
pub(super) struct Vacancy {
    index: usize,
    hash: u32,
}

pub(super) struct Numbering {
    entries: Vec<Entry>,
    /// The places of those that are not empty.
    filled: Vec<u32>,
}

impl Default for Numbering {
    fn default() -> Self {
        Self { entries: vec![Entry::default(); FIRST_SIZE], filled: Vec::new() }
    }
}

impl Numbering {
    /// Takes time in the number of entries, and not in the size that an earlier user needed.
    pub fn clear(&mut self) {
        self.filled.drain(..).for_each(|index| self.entries[index as usize].hash = 0);
    }

    #[inline(always)]
    pub fn find(&self, func: &Function, op: Op, ty: Type, args: &[Value]) -> (Option<Value>, Vacancy) {
        let hash = hash(op, args);
        let last = self.entries.len() - 1;
        let mut index = hash as usize & last;
        loop {
            let entry = self.entries[index];
            if entry.hash == 0 {
                return (None, Vacancy { index, hash });
            }
            let value = Value::from_u32(entry.value);
            if entry.hash == hash && computes(func, value, op, ty, args) {
                return (Some(value), Vacancy { index, hash });
            }
            index = (index + 1) & last;
        }
    }

    #[inline]
    pub fn fill(&mut self, Vacancy { index, hash }: Vacancy, value: Value) {
        if std::mem::replace(&mut self.entries[index], Entry { hash, value: value.as_u32() }).hash == 0 {
            self.filled.push(index as u32);
        }
        if self.filled.len() * 2 > self.entries.len() {
            self.grow();
        }
    }

    #[cold]
    fn grow(&mut self) {
        let size = self.entries.len() * 2;
        let old = std::mem::replace(&mut self.entries, vec![Entry::default(); size]);
        for place in &mut self.filled {
            let entry = old[*place as usize];
            let mut index = entry.hash as usize & (size - 1);
            while self.entries[index].hash != 0 {
                index = (index + 1) & (size - 1);
            }
            (self.entries[index], *place) = (entry, index as u32);
        }
    }
}

#[inline(never)]
fn computes(func: &Function, value: Value, op: Op, ty: Type, args: &[Value]) -> bool {
    func[value].ty == ty
        && func[value].op == op
        && match (func.args(value), args) {
            (&[a, b], &[x, y]) => (a, b) == (x, y) || (a, b) == (y, x) && commutes(op),
            (theirs, ours) => theirs.iter().eq(ours),
        }
}

/// Never zero, and the same for two operands in either order.
#[inline(always)]
fn hash(op: Op, args: &[Value]) -> u32 {
    let mix = |state: u64, word: u64| (state.rotate_left(26) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let kind = match op {
        Op::Binary(op) => op as u64,
        Op::Cast(op) => 32 + op as u64,
        Op::ICmp(condition) => 48 + condition as u64,
        Op::FCmp(condition) => 64 + condition as u64,
        Op::Intrinsic(intrinsic) => 128 + intrinsic as u64,
        Op::Extract(index) | Op::Insert(index) => 1024 + u64::from(index),
        _ => 100,
    };
    let number = |value: Value| u64::from(value.as_u32());
    let state = match *args {
        [x] => mix(kind, number(x)),
        [x, y] => mix(mix(kind, number(x.min(y))), number(x.max(y))),
        _ => args.iter().fold(mix(0, kind), |state, &arg| mix(state, number(arg))),
    };
    (state >> 32) as u32 | 1 << 31
}
