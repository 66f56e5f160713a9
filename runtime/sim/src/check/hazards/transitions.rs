//! Waves mostly come to some instructions the same way, and the rules are then tried only for the first of them.

use std::rc::Rc;

use super::Hazards;
use crate::check::findings::Violation;
use crate::check::instruction::{Code, InstId, Instruction};

const REMEMBERED: usize = 8;

/// The latest states in which some instructions were found harmless, each with the state that they leave.
#[derive(Default)]
pub(in crate::check) struct Transitions(Vec<[Rc<Hazards>; 2]>);

impl Transitions {
    /// Takes a wave through the instructions, and tells of each rule that they break.
    #[inline]
    pub fn pass(
        &mut self,
        state: &mut Rc<Hazards>,
        code: &Code<'_>,
        insts: &[Instruction],
        broken: impl FnMut(InstId, Violation),
    ) {
        match self.0.iter().find(|[from, _]| Rc::ptr_eq(from, state)) {
            Some([_, to]) => state.clone_from(to),
            None => self.work_out(state, code, insts, broken),
        }
    }

    #[inline(never)]
    fn work_out(
        &mut self,
        state: &mut Rc<Hazards>,
        code: &Code<'_>,
        insts: &[Instruction],
        mut broken: impl FnMut(InstId, Violation),
    ) {
        let mut is_harmless = true;
        let next = self.0.iter().find(|[from, _]| from == state).map(|[_, to]| to.clone()).unwrap_or_else(|| {
            let mut next = Hazards::clone(state);
            for (at, violation) in insts.iter().filter_map(|inst| Some((inst.id, next.step(code, inst).err()?))) {
                is_harmless = false;
                broken(at, *violation);
            }
            // One copy of each state lets the next instructions know it by its address.
            self.0.iter().find(|[_, to]| **to == next).map_or_else(|| Rc::new(next), |[_, to]| to.clone())
        });
        let from = std::mem::replace(state, next);
        if is_harmless {
            self.0.truncate(REMEMBERED - 1);
            self.0.insert(0, [from, state.clone()]);
        }
    }
}
