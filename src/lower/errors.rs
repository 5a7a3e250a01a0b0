//! A function that can throw returns a struct: whether it did, its error, and its result if it has one.

use super::Lowerer;
use crate::hir::{Catch, ExprRef, LocalId, Stmt, TypeId};
use crate::ir::{End, Field, Struct, Ty, Value};

const HAS_THROWN: u32 = 0;
const ERROR: u32 = 1;
const RESULT: u32 = 2;

impl<'a> Lowerer<'_, 'a> {
    pub(super) fn outcome_type(&mut self, result: Ty, error: Ty) -> Ty {
        if let Some(&known) = self.outcomes.get(&(result, error)) {
            return known;
        }
        let mut fields = vec![Field::plain("hasThrown", Ty::BOOL), Field::plain("error", error)];
        fields.extend((result != Ty::VOID).then(|| Field::plain("result", result)));
        let ty = self.b.types.declare_struct();
        let ty = self.define(ty, Struct { name: "Outcome".into(), fields, ..Struct::default() });
        self.outcomes.insert((result, error), ty);
        ty
    }

    fn unset_part(&mut self, outcome: Ty, index: u32) -> Value {
        let ty = self.b.types.part(outcome, index);
        self.b.zero(ty)
    }

    /// What the function at hand returns for this result.
    pub(super) fn success(&mut self, result: Option<Value>) -> Option<Value> {
        let Some(ty) = self.frame.outcome else { return result };
        let mut parts = vec![self.b.boolean(false), self.unset_part(ty, ERROR)];
        parts.extend(result);
        Some(self.b.construct(ty, &parts))
    }

    /// The outcome with its error and its result changed. They have these declared types.
    pub(super) fn map_outcome(
        &mut self,
        outcome: Value,
        ty: Ty,
        declared: [TypeId; 2],
        change: impl Fn(&mut Self, Value, TypeId) -> Value,
    ) -> Value {
        let mut parts = vec![self.b.extract_at(outcome, HAS_THROWN)];
        for (index, declared) in (ERROR..self.b.types.fields(ty).len() as u32).zip(declared) {
            let part = self.b.extract_at(outcome, index);
            parts.push(change(self, part, declared));
        }
        self.b.construct(ty, &parts)
    }

    pub(super) fn throw(&mut self, error: ExprRef<'a>) {
        let ty = self.frame.outcome.expect("the checker saw `throws`");
        let (has_thrown, error) = (self.b.boolean(true), self.value(error));
        let mut parts = vec![has_thrown, self.with_length_of(self.b.types.part(ty, ERROR), error)];
        if self.b.types.part_count(ty) > Some(RESULT) {
            parts.push(self.unset_part(ty, RESULT));
        }
        let outcome = self.b.construct(ty, &parts);
        self.run_deferred(0);
        self.b.terminate(End::Return(Some(outcome)));
    }

    pub(super) fn try_call(&mut self, call: ExprRef<'a>, error: LocalId, on_error: &'a Stmt<'a>) -> Value {
        let outcome = self.value(call);
        let Some(count) = self.b.types.part_count(self.b[outcome].ty) else { return outcome };
        let has_thrown = self.b.extract_at(outcome, HAS_THROWN);
        self.frame.locals[error.index()] = Some(self.b.extract_at(outcome, ERROR));
        self.when(has_thrown, |this| _ = this.body(on_error));
        if count > RESULT { self.b.extract_at(outcome, RESULT) } else { self.b.undefined(Ty::VOID) }
    }

    pub(super) fn catch(&mut self, catch: &'a Catch<'a>) {
        catch.error.into_iter().for_each(|local| self.declare(local, None));
        self.scope(|this, done| {
            this.scope(|this, caught| {
                this.with_exits(catch.target, caught, caught, |this| this.body(&catch.body));
                this.b.jump(done, &[]);
            });
            this.body(&catch.handler);
        });
    }
}
