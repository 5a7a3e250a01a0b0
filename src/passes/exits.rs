//! Turns the jumps that SPIR-V lacks into flags: a labelled `break`, or the early `return` of an inlined function.
//!
//! It needs such jumps to carry no values. Afterwards a jump leaves at most one loop or switch. SPIR-V also allows
//! `continue` from inside switches, but Mesa loses one that leaves two.

use super::Passes;
use crate::interface::Interface;
use crate::ir::{Block, Builder, End, Function, Join, Label, Node, Op, Region, RegionKind, Ty, Value, Values};

/// A loop or a switch.
struct Breakable {
    merge: Join,
    next: Option<Label>,
    flags: Vec<Flag>,
}

/// A variable that says to go on to a label further out.
#[derive(Clone, Copy)]
struct Flag {
    label: Label,
    variable: Value,
}

struct Exits<'e> {
    b: &'e mut Builder,
    around: Vec<Breakable>,
}

pub fn run(passes: &mut Passes<'_>, _: &mut Interface) {
    for &function in &passes.changed {
        passes.b.change_function(function, mend);
    }
}

pub fn mend(b: &mut Builder, function: &mut Function) {
    Exits { b, around: Vec::new() }.block(&mut function.body);
}

impl Exits<'_> {
    fn block(&mut self, block: &mut Block) {
        let mut index = 0;
        while index < block.nodes.len() {
            if let Node::Region(region) = &mut block.nodes[index] {
                let flags = self.region(region);
                index = self.surround(&mut block.nodes, index, &flags);
            }
            index += 1;
        }
        if let End::Jump(label, _) = block.end
            && self.crosses(label)
        {
            let detour = self.build(|exits| exits.jump(label));
            block.nodes.extend(detour.nodes);
            block.end = detour.end;
        }
    }

    /// Gives the flags that must be tested after it.
    fn region(&mut self, region: &mut Region) -> Vec<Flag> {
        let depth = self.around.len();
        match &region.kind {
            RegionKind::If(_) => {}
            RegionKind::Switch(..) => self.enter(&region.merge, None),
            RegionKind::Loop { next, .. } => self.enter(&region.merge, Some(next.label)),
        }
        region.arms.iter_mut().for_each(|arm| self.block(arm));
        self.around.drain(depth..).next().map(|own| own.flags).unwrap_or_default()
    }

    fn enter(&mut self, merge: &Join, next: Option<Label>) {
        self.around.push(Breakable { merge: merge.clone(), next, flags: Vec::new() });
    }

    /// Clears the flags before the region at `index`, and tests them after it. Gives the index of the last test.
    fn surround(&mut self, nodes: &mut Vec<Node>, index: usize, flags: &[Flag]) -> usize {
        if flags.is_empty() {
            return index;
        }
        let before = self.build(|exits| flags.iter().for_each(|&flag| exits.clear(flag))).nodes;
        let after = self.build(|exits| flags.iter().for_each(|&flag| exits.test(flag))).nodes;
        let last = index + before.len() + after.len();
        nodes.splice(index + 1..index + 1, after);
        nodes.splice(index..index, before);
        last
    }

    fn build(&mut self, build: impl FnOnce(&mut Self)) -> Block {
        let outer = self.b.open();
        build(self);
        self.b.close(outer)
    }

    fn clear(&mut self, flag: Flag) {
        let no = self.b.boolean(false);
        self.b.place(flag.variable);
        self.b.store(flag.variable, no);
    }

    fn test(&mut self, flag: Flag) {
        let is_set = self.b.load(flag.variable);
        let merge = self.b.join(&[]);
        let arms = vec![self.build(|exits| exits.jump(flag.label)), self.b.arm(merge.label, |_| Values::new())];
        self.b.region(RegionKind::If(is_set), arms, merge);
    }

    /// Whether a jump there would leave a loop or a switch on its way to an outer one.
    fn crosses(&self, label: Label) -> bool {
        let owner = self.around.iter().rposition(|it| it.merge.label == label || it.next == Some(label));
        owner.is_some_and(|owner| owner + 1 < self.around.len())
    }

    fn jump(&mut self, label: Label) {
        if !self.crosses(label) {
            return self.b.jump(label, &[]);
        }
        let b = &mut *self.b;
        let innermost = self.around.last_mut().expect("one is crossed");
        let flag = innermost.flags.iter().copied().find(|flag| flag.label == label).unwrap_or_else(|| {
            let address = b.types.address(Ty::BOOL);
            *innermost.flags.push_mut(Flag { label, variable: b.create(Op::Variable, address, &[]) })
        });
        let yes = b.boolean(true);
        b.store(flag.variable, yes);
        // Nothing uses these before the flag is tested.
        let unused: Values = innermost.merge.params.iter().map(|&param| b.undefined(b[param].ty)).collect();
        b.jump(innermost.merge.label, &unused);
    }
}
