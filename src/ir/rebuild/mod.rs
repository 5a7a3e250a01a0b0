//! Passes a function through the builder again, which folds its instructions and gives equal ones one value, and
//! simplifies its regions. Passes hook into this walk.

mod regions;

use super::{Block, Builder, End, Function, Join, Label, Node, Program, Region, Value, Values};

pub trait Rewrite {
    /// What replaces the instruction, if anything.
    fn instruction(&mut self, b: &mut Builder, value: Value) -> Option<Value>;
    fn enter_region(&mut self, _: &mut Builder, _: &mut Region) {}
    fn enter_arm(&mut self, _: &Region, _arm: usize) {}
    fn jump(&mut self, _: Label, _: &mut Values) {}
    fn leave_region(&mut self, _merge: &Join) {}
    /// The code that follows a join starts here.
    fn after_join(&mut self, _: &mut Builder, _: Label) {}
}

impl<F: FnMut(&mut Builder, Value) -> Option<Value>> Rewrite for F {
    fn instruction(&mut self, b: &mut Builder, value: Value) -> Option<Value> {
        self(b, value)
    }
}

/// Says whether a loop changed in a way that another walk could build on.
pub fn rebuild(b: &mut Builder, function: &mut Function, rewriter: &mut impl Rewrite) -> bool {
    b.sharing_values(|b| {
        b.forget_memory();
        let mut walk = Walk { b, rewriter, has_changed_a_loop: false };
        function.body = walk.block(std::mem::take(&mut function.body), None);
        walk.b.context = None;
        walk.has_changed_a_loop
    })
}

/// Replaces the instructions that `is_wanted` picks, and says whether there were any. A function without is left alone.
pub fn rebuild_where(
    b: &mut Builder,
    function: &mut Function,
    is_wanted: impl Fn(&Program, Value) -> bool,
    mut replace: impl FnMut(&mut Builder, Value) -> Value,
) -> bool {
    let has_any = function.body.has_instruction(|value| is_wanted(b, value));
    if has_any {
        rebuild(b, function, &mut |b: &mut Builder, value: Value| is_wanted(b, value).then(|| replace(b, value)));
    }
    has_any
}

struct Walk<'w, R> {
    b: &'w mut Builder,
    rewriter: &'w mut R,
    has_changed_a_loop: bool,
}

impl<R: Rewrite> Walk<'_, R> {
    /// `start` is the join that it follows, if it is an arm of a loop.
    fn block(&mut self, block: Block, start: Option<Label>) -> Block {
        let outer = self.b.open_with_room(block.nodes.len());
        if let Some(label) = start {
            self.rewriter.after_join(self.b, label);
        }
        for node in block.nodes {
            match node {
                _ if self.b.is_terminated() => break,
                Node::Instruction(value) => self.instruction(value),
                Node::Region(region) => self.region(*region),
            }
        }
        if !self.b.is_terminated() {
            self.end(block.end);
        }
        self.b.close(outer)
    }

    fn instruction(&mut self, value: Value) {
        self.b.resolve_args(value);
        self.b.span = self.b[value].span;
        self.b.context = self.b[value].context;
        match self.rewriter.instruction(self.b, value) {
            Some(replacement) => self.b.alias(value, replacement),
            None => self.b.place(value),
        }
    }

    fn end(&mut self, mut end: End) {
        match &mut end {
            End::Jump(label, values) => self.rewriter.jump(*label, values),
            End::Abort(value) => {
                self.b.resolve_args(*value);
                self.rewriter.instruction(self.b, *value);
            }
            _ => {}
        }
        self.b.resolve_all(end.values_mut());
        self.b.terminate(end);
    }
}
