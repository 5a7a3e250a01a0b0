//! `[ForceUnroll]`: a copy of the body for each value of the counter, which is a constant there.

use super::Lowerer;
use crate::hir::{ExprKind, ExprRef, LocalId, Loop};
use crate::ir::Value;
use crate::lang::Hint;
use crate::limits;

impl<'a> Lowerer<'_, 'a> {
    /// `None`, with nothing emitted, unless only the step changes the counter and the count is known.
    pub(super) fn unroll(&mut self, counter: LocalId, start: ExprRef<'a>, repeat: &'a Loop<'a>) -> Option<()> {
        let has_room = self.size() < limits::INSTRUCTIONS / 4;
        let declared = self.frame.declared[counter.index()];
        let is_wanted = repeat.hint == Hint::ForceUnroll || declared.needs_constant;
        let only_the_step_writes = declared.writes == 1;
        if !(is_wanted && only_the_step_writes && has_room) {
            return None;
        }
        let outer = self.b.open();
        let current = self.frame.current.take();
        let counts = self.counts(counter, start, repeat);
        self.frame.current = current;
        let counts = self.b.close(outer).instructions().is_empty().then_some(counts).flatten()?;
        self.scope(|this, on_break| {
            for count in counts {
                if this.b.is_terminated() {
                    return;
                }
                this.frame.locals[counter.index()] = Some(count);
                this.scope(|this, on_continue| {
                    this.with_exits(repeat.target, on_break, on_continue, |this| this.body(&repeat.body));
                });
            }
        });
        Some(())
    }

    fn counts(&mut self, counter: LocalId, start: ExprRef<'a>, repeat: &'a Loop<'a>) -> Option<Vec<Value>> {
        let ExprKind::Update { place, value: next, .. } = repeat.step?.kind else { return None };
        let steps_the_counter = matches!(place.kind, ExprKind::Local(stepped) if stepped == counter);
        if !steps_the_counter || repeat.tests_last {
            return None;
        }
        let mut counts = Vec::new();
        let mut count = self.value(start);
        while counts.len() <= limits::UNROLLED_ITERATIONS {
            self.b.constant_of(count)?;
            self.frame.locals[counter.index()] = Some(count);
            let goes_on = self.value(repeat.condition?);
            if !self.b.constant_of(goes_on)?.is_true() {
                return Some(counts);
            }
            counts.push(count);
            self.frame.current = Some(super::places::Place::Direct(count));
            count = self.value(next);
        }
        None
    }
}
