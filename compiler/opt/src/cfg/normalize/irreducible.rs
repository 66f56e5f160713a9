//! Gives each cycle with several entries one header, which dispatches on a selector.
//!
//! With every natural loop shrunk to its header, the cycles left are the irreducible ones, and Kosaraju's algorithm
//! finds them as strongly connected components. In each, the edges that reach an entry from outside or against reverse
//! post-order are led to the new header instead. No block is copied.
//!
//! Cycles within it are left for another round, so that lanes meet again when they leave one. A last round leads all
//! edges against that order to the header, which leaves none.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;
use wavejit_ir::{Block, Flags, Function, Op, Type, Value};

use super::repair::restore_dominance;
use crate::cfg::edit::{Incoming, append, retarget};
use crate::cfg::{Cfg, Dominators, Graph};

/// A block that a new header dispatches to, and the blocks that used to jump straight to it.
struct Route {
    target: Block,
    sources: Vec<Block>,
}

/// Edges must have been split, and `cfg` be up to date. The new headers end in switches.
pub(super) fn make_reducible(func: &mut Function, cfg: &Cfg, is_last_round: bool) {
    let cycles = find_routes(cfg, is_last_round);
    let headers: Vec<Block> = cycles.iter().map(|routes| add_header(func, routes)).collect();

    let (mut graph, mut dominators) = (Graph::default(), Dominators::default());
    graph.compute(func);
    dominators.compute(&graph);
    let targets = cycles.iter().flatten().map(|route| route.target).collect();
    restore_dominance(func, &cfg.graph, &dominators, &targets);

    for (routes, header) in cycles.iter().zip(headers) {
        pass_phis_through(func, header, routes);
    }
}

/// The routes of each irreducible cycle.
fn find_routes(cfg: &Cfg, is_last_round: bool) -> Vec<Vec<Route>> {
    let Cfg { graph, loops, .. } = cfg;
    let mut roots: SecondaryMap<Block, Option<Block>> = SecondaryMap::new();
    let mut cycles = Vec::new();
    for &root in graph.rpo() {
        if roots[root].is_some() {
            continue;
        }
        roots[root] = Some(root);
        let mut members = vec![root];
        let mut next = 0;
        while let Some(&block) = members.get(next) {
            next += 1;
            let preds = if loops.headed_by(block).is_some() { graph.split_preds(block).0 } else { graph.preds(block) };
            for &pred in preds {
                let shrunk = loops.outermost_left(pred, block).map_or(pred, |left| loops.header(left));
                if roots[shrunk].is_none() {
                    roots[shrunk] = Some(root);
                    members.push(shrunk);
                }
            }
        }
        if members.len() == 1 {
            continue;
        }

        // A natural loop's header is entered only from its preheader, which is a member as well.
        members.retain(|&block| graph.preds(block).len() > 1 && loops.headed_by(block).is_none());
        members.retain(|&block| is_last_round || graph.preds(block).iter().any(|&pred| roots[pred] != Some(root)));
        members.sort_unstable_by_key(|&block| graph.rpo_index(block));
        let route = |target: Block| {
            let is_routed =
                |pred: &Block| roots[*pred] != Some(root) || graph.rpo_index(*pred) > graph.rpo_index(target);
            Route { target, sources: graph.preds(target).iter().copied().filter(is_routed).collect() }
        };
        cycles.push(members.into_iter().map(route).filter(|route| !route.sources.is_empty()).collect());
    }
    cycles
}

/// Rewires the edges. The targets' phis still name their old predecessors.
fn add_header(func: &mut Function, routes: &[Route]) -> Block {
    let header = func.add_block();
    let loc = func[func.terminator(routes[0].sources[0])].loc;
    let selector = append(func, header, Op::Phi(Default::default()), Type::I32, &[], loc);
    let (mut incoming, mut args) = (Vec::new(), vec![selector]);
    for (index, route) in routes.iter().enumerate() {
        let number = func.constant(Type::I32, index as u64);
        args.push(number);
        for &source in &route.sources {
            retarget(func, source, route.target, header);
            incoming.push((source, number));
        }
    }
    func.set_incoming(selector, &incoming);

    // The last route is the default.
    args.pop();
    let targets = routes.iter().map(|route| route.target).cycle().skip(routes.len() - 1).take(routes.len());
    let targets = func.add_block_list(targets);
    append(func, header, Op::Switch(targets), Type::VOID, &args, loc);
    header
}

/// Has phis in `header` carry what the routed edges brought to their targets' phis. One route is taken at a time, so
/// the routes share these carriers.
fn pass_phis_through(func: &mut Function, header: Block, routes: &[Route]) {
    let sources: Vec<Block> = routes.iter().flat_map(|route| route.sources.iter().copied()).collect();
    let places: FxHashMap<Block, usize> = sources.iter().enumerate().map(|(place, &source)| (source, place)).collect();
    let mut carriers: Vec<(Value, Vec<(Block, Value)>)> = Vec::new();
    let mut nth_of_type: FxHashMap<(Type, usize), usize> = FxHashMap::default();

    for route in routes {
        let mut taken: FxHashMap<Type, usize> = FxHashMap::default();
        for phi in func.phis(route.target).to_vec() {
            let (ty, loc) = (func[phi].ty, func[phi].loc);
            let nth = *taken.entry(ty).and_modify(|count| *count += 1).or_default();
            let slot = *nth_of_type.entry((ty, nth)).or_insert_with(|| {
                let undef = func.leaf(Op::Undef, ty);
                let carrier = func.create(Op::Phi(Default::default()), ty, &[], Flags::NONE, loc);
                carriers.push((carrier, sources.iter().map(|&source| (source, undef)).collect()));
                carriers.len() - 1
            });
            let (carrier, carried) = &mut carriers[slot];
            let mut kept = Incoming::from_slice(&[(header, *carrier)]);
            for (pred, value) in func.incoming(phi) {
                match places.get(&pred) {
                    Some(&place) => carried[place].1 = value,
                    None => kept.push((pred, value)),
                }
            }
            func.set_incoming(phi, &kept);
        }
    }

    let switch = func.blocks[header].pop().expect("the header ends in a switch");
    for (carrier, carried) in carriers {
        func.set_incoming(carrier, &carried);
        func.append(header, carrier);
    }
    func.append(header, switch);
}
