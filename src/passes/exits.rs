//! Turns the jumps that SPIR-V lacks into flags: a labelled `break`, or the early `return` of an inlined function.
//!
//! It needs loops and switches that carry no values yet. Afterwards a jump leaves at most one loop or switch. SPIR-V
//! also allows `continue` from inside switches, but Mesa loses one that leaves two.

use crate::ir::{Block, Builder, End, Function, Label, Node, Region, RegionKind, Ty, Value};

struct Breakable {
    merge: Label,
    next: Option<Label>,
    /// The flags that say to go on to a label further out.
    flags: Vec<(Label, Value)>,
}

pub fn run(b: &mut Builder, function: &mut Function) -> bool {
    function.body = block(b, std::mem::take(&mut function.body), &mut Vec::new());
    false
}

fn block(b: &mut Builder, Block { nodes, end }: Block, around: &mut Vec<Breakable>) -> Block {
    let outer = b.open();
    let mut kept = Vec::new();
    for node in nodes {
        match node {
            Node::Region(inner) => {
                b.splice(std::mem::take(&mut kept));
                region(b, *inner, around);
            }
            other => kept.push(other),
        }
    }
    b.splice(kept);
    finish(b, end, around);
    b.close(outer)
}

fn finish(b: &mut Builder, end: End, around: &mut [Breakable]) {
    let End::Jump(label, _) = end else { return b.terminate(end) };
    let owner = around.iter().rposition(|it| it.merge == label || it.next == Some(label));
    let crossed = owner.map_or(&[][..], |owner| &around[owner + 1..]);
    if crossed.is_empty() {
        return b.terminate(end);
    }
    let innermost = around.last_mut().expect("one is crossed");
    let flag = innermost.flags.iter().find(|flag| flag.0 == label).map(|flag| flag.1).unwrap_or_else(|| {
        let address = b.types.address(Ty::BOOL);
        innermost.flags.push((label, b.create(crate::ir::Op::Variable, address, &[])));
        innermost.flags[innermost.flags.len() - 1].1
    });
    let yes = b.boolean(true);
    b.store(flag, yes);
    b.jump(innermost.merge, &[]);
}

fn region(b: &mut Builder, mut region: Region, around: &mut Vec<Breakable>) {
    let is_breakable = !matches!(region.kind, RegionKind::If(_));
    if is_breakable {
        let next = if let RegionKind::Loop { next, .. } = &region.kind { Some(next.label) } else { None };
        around.push(Breakable { merge: region.merge.label, next, flags: Vec::new() });
    }
    b.forget_jumps(region.merge.label);
    region.arms = region.arms.into_iter().map(|arm| block(b, arm, around)).collect();
    let flags = if is_breakable { around.pop().map(|it| it.flags).unwrap_or_default() } else { Vec::new() };
    for &(_, flag) in &flags {
        let no = b.boolean(false);
        b.place(flag);
        b.store(flag, no);
    }
    b.push_region(region);
    for (label, flag) in flags {
        let is_set = b.load(flag);
        b.when(is_set, |b| finish(b, End::Jump(label, Default::default()), around));
    }
}
