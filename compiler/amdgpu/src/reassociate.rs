//! Shortens chains of sums and of `xor`s, by having the term that arrives last go in last.
//!
//! The rounds of a hash or a cipher are mostly such chains, and RDNA takes five cycles for each link.

use wavejit_isa::Opcode::*;
use wavejit_isa::{Modifiers, Target};

use crate::mir::{Bank, Function, Inst, InstId, Virt, VirtMap};

/// A block is worth the time if it has so many links, and they are a good part of it.
const FEWEST_LINKS: usize = 4;
const LEAST_SHARE: usize = 6;

#[derive(Clone, Copy, Default)]
struct Value {
    /// The slot at which it is there, were the processor as wide as one likes.
    arrival: u32,
    /// Its block, and its place in the new order of that.
    def: Option<(usize, usize)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Operator {
    Add,
    Xor,
}

fn operator(inst: &Inst) -> Option<Operator> {
    let operator = match inst.opcode()? {
        VAddNcU32 | VAdd3U32 => Operator::Add,
        VXorB32 | VXor3B32 => Operator::Xor,
        _ => return None,
    };
    (inst.mods == Modifiers::default()).then_some(operator)
}

pub fn reassociate(func: &mut Function, target: Target) {
    let has_chains = |insts: &[InstId]| {
        let links = insts.iter().filter(|&&inst| operator(&func[inst]).is_some()).count();
        links >= FEWEST_LINKS.max(insts.len() / LEAST_SHARE)
    };
    let blocks = Vec::from_iter((0..func.blocks.len()).filter(|&block| has_chains(&func.blocks[block].insts)));
    if blocks.is_empty() {
        return;
    }
    let mut values = VirtMap::<Value>::default();
    values.reset(func, Value::default());
    let uses = func.count_uses();
    for block in blocks {
        let mut pass = Chains { func, target, uses: &uses, values: &mut values, block, order: Vec::new() };
        std::mem::take(&mut pass.func.blocks[block].insts).into_iter().for_each(|inst| pass.visit(inst));
        func.blocks[block].insts = pass.order.into_iter().flatten().collect();
    }
}

struct Chains<'a> {
    func: &'a mut Function,
    target: Target,
    uses: &'a VirtMap<u32>,
    values: &'a mut VirtMap<Value>,
    block: usize,
    order: Vec<Option<InstId>>,
}

impl Chains<'_> {
    fn visit(&mut self, outer: InstId) {
        if let Some((place, operands)) = self.exchange_for(outer)
            && let Some(inner) = self.order[place].take()
        {
            let [late, early] = operands.map(|operand| self.func.operands[operand].virt);
            self.func.rename(inner, operands[0], early);
            self.func.rename(outer, operands[1], late);
            // Its new term may be defined after its old place.
            self.append(inner);
        }
        self.append(outer);
    }

    /// The place of a partial result that only `outer` reads, its latest term, and an earlier term of `outer`.
    fn exchange_for(&self, outer: InstId) -> Option<(usize, [usize; 2])> {
        let (func, kind) = (&*self.func, operator(&self.func[outer])?);
        let terms = |inst: InstId| func[inst].uses().filter(|&it| func.operands[it].virt.bank() == Bank::Vector);
        let arrival = |&operand: &usize| self.arrival(func.operands[operand].virt);
        let (partial, early) = (terms(outer).max_by_key(arrival)?, terms(outer).min_by_key(arrival)?);
        let partial = func.operands[partial].virt;
        let (block, place) = self.values[partial].def.filter(|_| self.uses[partial] == 1)?;
        let inner = self.order.get(place).copied().flatten();
        let late =
            terms(inner.filter(|&it| block == self.block && operator(&func[it]) == Some(kind))?).max_by_key(arrival)?;
        (arrival(&late) > arrival(&early)).then_some((place, [late, early]))
    }

    fn arrival(&self, virt: Virt) -> u32 {
        let Value { arrival, def, .. } = self.values[virt];
        if def.is_some_and(|(block, _)| block == self.block) { arrival } else { 0 }
    }

    fn append(&mut self, inst: InstId) {
        let start = self.func.uses(inst).iter().map(|used| self.arrival(used.virt)).max().unwrap_or(0);
        let arrival = start + self.func[inst].opcode().map_or(0, |op| self.target.timing(op).latency.into());
        for def in self.func.defs(inst) {
            let value = &mut self.values[def.virt];
            (value.arrival, value.def) = (arrival, Some((self.block, self.order.len())));
        }
        self.order.push(Some(inst));
    }
}
