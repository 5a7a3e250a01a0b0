//! The statements of a function that is being evaluated. It may change only its own locals.

use std::rc::Rc;

use super::{Machine, Value};
use crate::hir::questions::*;
use crate::hir::{Body, Case, ExprKind, ExprRef, Facts, LocalId, Loop, Stmt, Target};

pub enum Flow {
    Next,
    Break(Target),
    Continue(Target),
    Return(Value),
}

impl<'a, F: Facts<'a>> Machine<'_, 'a, F> {
    pub fn block(&mut self, statements: &[Stmt<'a>], body: &Body<'a>) -> Option<Flow> {
        for statement in statements {
            match self.statement(statement, body)? {
                Flow::Next => {}
                other => return Some(other),
            }
        }
        Some(Flow::Next)
    }

    fn statement(&mut self, statement: &Stmt<'a>, body: &Body<'a>) -> Option<Flow> {
        self.step()?;
        self.facts.descend(Default::default())?;
        let flow = self.dispatch(statement, body);
        self.facts.ascend();
        flow
    }

    fn dispatch(&mut self, statement: &Stmt<'a>, body: &Body<'a>) -> Option<Flow> {
        match *statement {
            Stmt::Expr(value) => self.value(value).map(|_| Flow::Next),
            Stmt::Declare(local, value) => {
                let value =
                    if let Some(value) = value { self.value(value) } else { self.zero(body.locals[local.index()].ty) };
                self.bind(local, value?);
                Some(Flow::Next)
            }
            Stmt::Block(statements) => self.block(statements, body),
            Stmt::If { arms, otherwise, .. } => {
                for (condition, then) in arms {
                    if self.is_true(condition)? {
                        return self.statement(then, body);
                    }
                }
                otherwise.map_or(Some(Flow::Next), |otherwise| self.statement(otherwise, body))
            }
            Stmt::Loop(repeat) => self.repeat(repeat, body),
            Stmt::Switch { target, value, cases, .. } => self.switch(target, value, cases, body),
            Stmt::Break(target) => Some(Flow::Break(target)),
            Stmt::Continue(target) => Some(Flow::Continue(target)),
            Stmt::Return(value) => self.value(value?).map(Flow::Return),
            Stmt::InitializeOnce(..) | Stmt::Discard(_) | Stmt::Defer(_) | Stmt::Throw(_) | Stmt::Catch(_) => None,
        }
    }

    fn repeat(&mut self, repeat: &Loop<'a>, body: &Body<'a>) -> Option<Flow> {
        let goes_on = |this: &mut Self| repeat.condition.map_or(Some(true), |condition| this.is_true(condition));
        let mut is_first = true;
        while std::mem::take(&mut is_first) && repeat.tests_last || goes_on(self)? {
            match self.statement(&repeat.body, body)? {
                Flow::Break(target) if target == repeat.target => break,
                Flow::Continue(target) if target == repeat.target => {}
                Flow::Next => {}
                other => return Some(other),
            }
            if let Some(step) = repeat.step {
                self.value(step)?;
            }
        }
        Some(Flow::Next)
    }

    fn switch(&mut self, target: Target, selector: ExprRef<'a>, cases: &[Case<'a>], body: &Body<'a>) -> Option<Flow> {
        let selector = self.value(selector)?.as_scalar()?;
        let mut start = cases.iter().position(|case| case.is_default).unwrap_or(cases.len());
        for (index, case) in cases.iter().enumerate() {
            for label in case.values {
                if self.value(label)?.as_scalar()?.integer() == selector.integer() {
                    start = index;
                }
            }
        }
        for case in &cases[start..] {
            match self.block(case.body, body)? {
                Flow::Break(left) if left == target => break,
                Flow::Next => {}
                other => return Some(other),
            }
        }
        Some(Flow::Next)
    }

    pub fn bind(&mut self, local: LocalId, value: Value) {
        self.locals.resize(self.locals.len().max(local.index() + 1), None);
        self.locals[local.index()] = Some(value);
    }

    pub fn assignment(&mut self, expr: ExprRef<'a>) -> Option<Value> {
        let (ExprKind::Assign(place, value) | ExprKind::Update { place, value, .. }) = expr.kind else { return None };
        // The place is evaluated again for each level of it, so that must change nothing.
        let writes = |part: ExprRef<'a>| matches!(part.kind, ExprKind::Assign(..) | ExprKind::Update { .. });
        if self.steps.is_none() || !place.is_plain_place() || value.parts().any(writes) {
            return None;
        }
        let old = self.value(place)?;
        let outer = self.current.replace(old.clone());
        let new = self.value(value)?;
        self.current = outer;
        self.store(place, new.clone())?;
        Some(if matches!(expr.kind, ExprKind::Update { gives_old: true, .. }) { old } else { new })
    }

    fn store(&mut self, place: ExprRef<'a>, value: Value) -> Option<()> {
        let Some(holder) = place.whole() else {
            let ExprKind::Local(local) = place.kind else { return None };
            self.bind(local, value);
            return Some(());
        };
        let whole = match self.value(holder)? {
            Value::Numbers(mut lanes) => {
                for (at, lane) in self.lane_indices(place)?.into_iter().zip(value.lanes()?) {
                    *lanes.get_mut(at)? = lane;
                }
                Value::Numbers(lanes)
            }
            whole => {
                let index = self.part_index(place)?;
                let mut parts = if let Value::Parts(parts) = whole { parts } else { self.zeros(holder)? };
                // Each store copies the parts, so it counts as that much work.
                self.steps = Some(self.steps?.checked_sub(parts.len() / 16)?);
                *Rc::make_mut(&mut parts).get_mut(index)? = Some(value);
                Value::Parts(parts)
            }
        };
        self.store(holder, whole)
    }

    /// The parts of a struct or an array that is zero.
    fn zeros(&mut self, holder: ExprRef<'a>) -> Option<Rc<Vec<Option<Value>>>> {
        let ty = self.concrete(holder.ty);
        let types = self.part_count(ty).map(|_| self.facts.part_types(ty))?;
        Some(Rc::new(types.into_iter().map(|part| self.zero(part)).collect()))
    }
}
