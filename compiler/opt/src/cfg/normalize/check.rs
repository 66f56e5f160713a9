//! Checks all that [`super::normalize`] promises, against analyses computed afresh.

use cranelift_entity::EntityRef;
use wavejit_ir::{Block, Function, Op};

use crate::cfg::{Cfg, Layout};

pub(super) fn assert_normal(func: &Function, layout: &Layout) {
    let mut cfg = Cfg::default();
    cfg.compute(func);
    assert!(cfg.loops.is_reducible(), "a cycle has two entries");
    let returns = func.blocks.values().flatten().filter(|&&inst| func[inst].op == Op::Return);
    assert!(returns.count() <= 1, "there are several returns");
    assert_eq!((layout.idom.len(), layout.loop_of.len()), (func.blocks.len(), func.blocks.len()));
    for block in func.blocks.keys() {
        assert!(cfg.graph.is_reachable(block), "{block} is unreachable");
        check_edges(func, &cfg, block);
        check_values(func, &cfg, block);
        check_place(&cfg, layout, block);
    }
    check_loops(&cfg, layout);
}

fn check_edges(func: &Function, cfg: &Cfg, block: Block) {
    let terminator = func.terminator(block);
    match func[terminator].op {
        Op::Branch(targets) => {
            assert_ne!(targets[0], targets[1], "{block} branches to one block");
            let condition = func[func.args(terminator)[0]].op;
            assert!(!matches!(condition, Op::Const(_) | Op::Undef), "{block} branches on a constant");
            assert!(targets.iter().all(|&to| cfg.graph.preds(to).len() == 1), "{block} has a critical edge");
        }
        op => assert!(matches!(op, Op::Jump(_) | Op::Return | Op::Unreachable), "{block} ends in {op:?}"),
    }
    for &successor in func.successors(block) {
        assert!(successor > block || cfg.dominators.dominates(successor, block), "{block} jumps backwards");
    }
}

fn check_values(func: &Function, cfg: &Cfg, block: Block) {
    let mut preds = cfg.graph.preds(block).to_vec();
    preds.sort_unstable();
    for &inst in &func.blocks[block] {
        assert_eq!(func[inst].block, block, "{inst} names the wrong block");
        let mut places = vec![block; func.args(inst).len()];
        if let Op::Phi(_) = func[inst].op {
            places = func.targets(inst).to_vec();
            let mut listed = places.clone();
            listed.sort_unstable();
            assert!(preds.len() > 1 && listed == preds, "{inst} lists {listed:?}, but {block} follows {preds:?}");
        }
        for (&arg, place) in func.args(inst).iter().zip(places) {
            assert!(cfg.dominators.dominates(func[arg].block, place), "{arg} does not dominate {inst}");
        }
    }
}

fn check_place(cfg: &Cfg, layout: &Layout, block: Block) {
    let idom = cfg.dominators.idom(block);
    assert_eq!(layout.idom[block.index()], idom);
    assert!(layout.dominates(idom, block) && (block == idom || !layout.dominates(block, idom)));
    let header = layout.loop_of[block.index()].map(|number| layout.loops[number as usize].header);
    assert_eq!(header, cfg.loops.loop_of(block).map(|around| cfg.loops.header(around)));

    if let Some(before) = block.index().checked_sub(1).map(Block::new) {
        let anchor = cfg.loops.outermost_left(idom, block).map_or(idom, |left| cfg.loops.header(left));
        assert!(cfg.dominators.dominates(anchor, before), "{block} is cut off from its dominator");
    }
}

fn check_loops(cfg: &Cfg, layout: &Layout) {
    assert_eq!(layout.loops.len(), cfg.loops.len());
    assert!(layout.loops.is_sorted_by(|a, b| a.header < b.header), "loops are out of order");
    for range in &layout.loops {
        let found = cfg.loops.headed_by(range.header).expect("a listed loop exists");
        assert_eq!(cfg.graph.preds(range.header), [range.preheader, range.latch]);
        assert_eq!(cfg.loops.loop_of(range.latch), Some(found), "{} is in an inner loop", range.latch);
        let parent = range.parent.map(|number| layout.loops[number as usize]);
        assert_eq!(parent.map(|parent| parent.header), cfg.loops.parent(found).map(|parent| cfg.loops.header(parent)));

        // With the edges going forwards, all its blocks lie between header and latch. The count shows that no others do.
        let len = range.latch.index() + 1 - range.header.index();
        assert_eq!(len, cfg.loops.blocks(found).len(), "the loop at {} is not contiguous", range.header);
    }
}
