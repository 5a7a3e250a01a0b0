//! Statements as regions.

use super::Lowerer;
use crate::diagnostics::{Code, Report};
use crate::hir::questions::*;
use crate::hir::{Case, ExprRef, LocalId, Loop, Stmt, Target};
use crate::ir::{End, Label, Op, Region, RegionKind, Shape, Ty, Value, Values};
use crate::lang::{BinaryOp, Constant, Discard, Flags, Hint};

/// Chains of `else if` longer than this stay flat, inside one block that each arm leaves.
const NESTED_ARMS: usize = 6;

pub struct Exits {
    target: Target,
    on_break: Label,
    on_continue: Label,
    /// How many deferred statements were waiting when the loop or the switch began.
    deferred: usize,
}

impl<'a> Lowerer<'_, 'a> {
    pub(super) fn block(&mut self, statements: &'a [Stmt<'a>]) -> Values {
        let outer = self.frame.deferred.len();
        for statement in statements {
            if self.b.is_terminated() || !self.take_step() {
                break;
            }
            self.statement(statement);
        }
        self.run_deferred(outer);
        self.frame.deferred.truncate(outer);
        Values::new()
    }

    pub(super) fn body(&mut self, statement: &'a Stmt<'a>) -> Values {
        self.block(std::slice::from_ref(statement))
    }

    pub(super) fn run_deferred(&mut self, down_to: usize) {
        for index in (down_to..self.frame.deferred.len()).rev() {
            self.body(self.frame.deferred[index]);
        }
    }

    fn statement(&mut self, statement: &'a Stmt<'a>) {
        match *statement {
            Stmt::Expr(expr) => self.effect(expr),
            Stmt::Declare(local, value) => {
                let value = value.map(|value| self.narrow_value(value));
                self.declare(local, value);
            }
            Stmt::InitializeOnce(target, value) => self.initialize_once(target, value),
            Stmt::Block(&[Stmt::Declare(counter, Some(start)), Stmt::Loop(repeat)])
                if self.unroll(counter, start, repeat).is_some() => {}
            Stmt::Block(statements) => {
                let outer = self.b.context;
                self.enter_block(statements);
                self.block(statements);
                self.b.context = outer;
            }
            Stmt::If { arms, otherwise, hint } if arms.len() > NESTED_ARMS => self.flat_chain(arms, otherwise, hint),
            Stmt::If { arms, otherwise, hint } => drop(self.nested_chain(arms, otherwise, hint)),
            Stmt::Loop(repeat) => self.repeat(repeat),
            Stmt::Switch { target, value, cases, hint } => self.switch(target, value, cases, hint),
            Stmt::Break(target) | Stmt::Continue(target) => {
                let exits = self
                    .frame
                    .targets
                    .iter()
                    .rfind(|exits| exits.target == target)
                    .expect("the checker found its target");
                let label = if matches!(statement, Stmt::Break(_)) { exits.on_break } else { exits.on_continue };
                self.run_deferred(exits.deferred);
                self.b.jump(label, &[]);
            }
            Stmt::Return(value) => {
                let value = value.map(|value| self.returned(value)).filter(|&value| self.b[value].ty != Ty::VOID);
                let value = self.success(value);
                self.run_deferred(0);
                self.b.terminate(End::Return(value));
            }
            Stmt::Throw(error) => self.throw(error),
            Stmt::Catch(catch) => self.catch(catch),
            Stmt::Discard(span) => {
                let demotes = self.options.target.discard == Discard::Demote;
                self.b.span = span;
                self.b.spirv(
                    if demotes { spirv::Op::DemoteToHelperInvocation } else { spirv::Op::Kill },
                    Ty::VOID,
                    &[],
                );
            }
            Stmt::Defer(deferred) => self.frame.deferred.push(deferred),
        }
    }

    fn returned(&mut self, value: ExprRef<'a>) -> Value {
        if !self.frame.returns_place {
            let value = self.value(value);
            if !matches!(self.b.types.get(self.b[value].ty), Shape::Array(..)) {
                return value;
            }
            let declared = self.hir.signature(self.frame.instance.decl).result;
            let result = self.ty(declared);
            return self.with_length_of(result, value);
        }
        let place = self.place(value);
        self.address(&place, true).unwrap_or_else(|| {
            let ty = self.ty(value.ty);
            let address = self.b.types.address(ty);
            self.refuse(
                Report::new(
                    Code::NotAssignable,
                    value.span,
                    "this must be a place in memory, since a reference to it is returned",
                ),
                address,
            )
        })
    }

    pub(super) fn declare(&mut self, local: LocalId, value: Option<Value>) {
        let declared = self.frame.declared[local.index()];
        self.b.precise |= declared.flags.contains(Flags::PRECISE);
        let bound = match (
            value,
            self.frame.locals[local.index()]
                .filter(|&it| self.b[it].op == Op::Variable && self.frame.hoisted.contains(&local)),
        ) {
            (Some(value), _) if declared.writes == 0 => value,
            (_, hoisted) => {
                self.b.span = declared.name.span;
                let value = value.map(|value| self.widen(value, declared.ty));
                let ty = value.map(|value| self.b[value].ty).unwrap_or_else(|| self.ty(declared.ty));
                let variable = hoisted.unwrap_or_else(|| self.b.variable(ty));
                value.into_iter().for_each(|value| self.b.store(variable, value));
                variable
            }
        };
        if self.options.debug_info && declared.name.span.is_users() && !self.b[bound].op.is_module_level() {
            self.b.names.entry(bound).or_insert_with(|| self.hir.text(declared.name.name).to_owned());
        }
        self.describe_local(local, bound);
        self.frame.locals[local.index()] = Some(bound);
    }

    fn nested_chain(
        &mut self,
        arms: &'a [(ExprRef<'a>, Stmt<'a>)],
        otherwise: Option<&'a Stmt<'a>>,
        hint: Hint,
    ) -> Values {
        let Some(((condition, then), rest)) = arms.split_first() else {
            return otherwise.map(|last| self.body(last)).unwrap_or_default();
        };
        let condition = self.value(condition);
        if let Some(known) = self.b.constant_of(condition) {
            return if known.is_true() { self.body(then) } else { self.nested_chain(rest, otherwise, hint) };
        }
        let (merge, span) = (self.b.join(&[]), self.b.span);
        let arms = vec![
            self.arm(merge.label, |this| this.body(then)),
            self.arm(merge.label, |this| this.nested_chain(rest, otherwise, hint)),
        ];
        self.b.push_region(Region { kind: RegionKind::If(condition), arms, merge, hint, span });
        Values::new()
    }

    pub(super) fn scope(&mut self, build: impl FnOnce(&mut Self, Label)) {
        let merge = self.b.join(&[]);
        let body = self.arm(merge.label, |this| {
            build(this, merge.label);
            Values::new()
        });
        self.b.scope(body, merge);
    }

    pub(super) fn when(&mut self, condition: Value, build: impl FnOnce(&mut Self)) {
        self.branch(
            condition,
            &[],
            |this| {
                build(this);
                Values::new()
            },
            |_| Values::new(),
        );
    }

    fn flat_chain(&mut self, arms: &'a [(ExprRef<'a>, Stmt<'a>)], otherwise: Option<&'a Stmt<'a>>, hint: Hint) {
        self.scope(|this, done| {
            for (condition, then) in arms {
                let condition = this.value(condition);
                if this.b.constant_of(condition).is_some_and(|known| !known.is_true()) {
                    continue;
                }
                let (merge, span) = (this.b.join(&[]), this.b.span);
                let arms = vec![this.arm(done, |this| this.body(then)), this.arm(merge.label, |_| Values::new())];
                this.b.push_region(Region { kind: RegionKind::If(condition), arms, merge, hint, span });
                if this.b.constant_of(condition).is_some() {
                    return;
                }
            }
            otherwise.map(|last| this.body(last));
        });
    }

    pub(super) fn with_exits(
        &mut self,
        target: Target,
        on_break: Label,
        on_continue: Label,
        build: impl FnOnce(&mut Self) -> Values,
    ) -> Values {
        self.frame.targets.push(Exits { target, on_break, on_continue, deferred: self.frame.deferred.len() });
        let values = build(self);
        self.frame.targets.pop();
        values
    }

    fn leave_unless(&mut self, condition: Option<ExprRef<'a>>, exit: Label) {
        if let Some(condition) = condition.map(|condition| self.value(condition)) {
            self.branch(
                condition,
                &[],
                |_| Values::new(),
                |this| {
                    this.b.jump(exit, &[]);
                    Values::new()
                },
            );
        }
    }

    fn repeat(&mut self, repeat: &'a Loop<'a>) {
        let [header, next, merge] = [(); 3].map(|()| self.b.join(&[]));
        self.b.forget_memory();
        // A call may end the invocation, which a continuing block must not. So such a step goes at the end of the body.
        let step_calls = repeat.step.is_some_and(calls_anything);
        let body = self.arm(next.label, |this| {
            this.leave_unless(repeat.condition.filter(|_| !repeat.tests_last), merge.label);
            if !repeat.tests_last && !step_calls {
                return this.with_exits(repeat.target, merge.label, next.label, |this| this.body(&repeat.body));
            }
            match repeat.body.jumps(repeat.target, true) {
                true => this.scope(|this, end| {
                    drop(this.with_exits(repeat.target, merge.label, end, |this| this.body(&repeat.body)))
                }),
                false => drop(this.with_exits(repeat.target, merge.label, next.label, |this| this.body(&repeat.body))),
            }
            repeat.step.into_iter().for_each(|step| this.effect(step));
            this.leave_unless(repeat.condition.filter(|_| repeat.tests_last), merge.label);
            Values::new()
        });
        let continuing = self.arm(header.label, |this| {
            repeat.step.into_iter().filter(|_| !step_calls).for_each(|step| this.effect(step));
            Values::new()
        });
        let kind = RegionKind::Loop { header, entry: Values::new(), next, most_turns: self.most_turns(repeat) };
        self.b.push_region(Region { kind, arms: vec![body, continuing], merge, hint: repeat.hint, span: repeat.span });
    }

    fn switch(&mut self, target: Target, selector: ExprRef<'a>, cases: &'a [Case<'a>], hint: Hint) {
        let selector = self.value(selector);
        let is_narrow = self.b[selector].ty == Ty::BOOL
            || self.b.types.scalar_of(self.b[selector].ty).is_some_and(|it| it.bits() < 32);
        let ty = if is_narrow { Ty::INT } else { self.b[selector].ty };
        let selector = self.b.convert(selector, ty);
        for statement in cases.iter().flat_map(|case| case.body) {
            if let Stmt::Declare(local, _) = *statement {
                self.frame.locals[local.index()] = None;
                self.declare(local, None);
                self.frame.hoisted.insert(local);
            }
        }
        let mut seen = rustc_hash::FxHashSet::default();
        let labels: Vec<Vec<Constant>> = cases.iter().map(|case| self.case_labels(case, ty, &mut seen)).collect();
        // The default's arm goes last.
        let default = cases.iter().position(|case| case.is_default);
        let order: Vec<_> = (0..cases.len())
            .filter(|&index| Some(index) != default && !labels[index].is_empty())
            .map(Some)
            .chain([default])
            .collect();
        let kind = RegionKind::Switch(
            selector,
            order
                .iter()
                .map(|&index| index.filter(|_| index != default).map(|it| labels[it].clone()).unwrap_or_default())
                .collect(),
        );
        let falls_through = cases.iter().rev().skip(1).any(|case| Stmt::Block(case.body).completes());
        if !falls_through {
            let merge = self.b.join(&[]);
            let arm = |&index: &Option<usize>| {
                self.arm(merge.label, |this| {
                    this.with_exits(target, merge.label, merge.label, |this| {
                        this.block(index.map_or(&[], |it| cases[it].body))
                    })
                })
            };
            let arms = order.iter().map(arm).collect();
            let span = self.b.span;
            self.b.push_region(Region { kind, arms, merge, hint, span });
            return;
        }
        // The switch only picks where to start, and every section from there on runs until one breaks.
        let merge = self.b.join(&[Ty::UINT]);
        let arms = order
            .iter()
            .map(|index| self.b.arm(merge.label, |b| [b.uint(index.unwrap_or(cases.len()) as u32)][..].into()))
            .collect();
        let start = self.b.region(kind, arms, merge)[0];
        self.scope(|this, done| {
            for (index, case) in cases.iter().enumerate() {
                let reached = this.b.with_number(BinaryOp::Le, start, index as i64);
                this.when(reached, |this| drop(this.with_exits(target, done, done, |this| this.block(case.body))));
            }
        });
    }

    fn case_labels(&mut self, case: &Case<'a>, ty: Ty, seen: &mut rustc_hash::FxHashSet<Constant>) -> Vec<Constant> {
        let mut labels = Vec::new();
        for &written in case.values {
            let value = self.value(written);
            let value = self.b.convert(value, ty);
            match self.b.constant_of(value) {
                Some(label) if seen.insert(label) => labels.push(label),
                Some(_) => drop(self.fail(Code::ControlFlow, "this case appears twice", ty)),
                None => drop(self.fail(Code::Constant, "a case can't depend on a specialisation constant", ty)),
            }
        }
        labels
    }
}

fn calls_anything(expr: ExprRef<'_>) -> bool {
    use crate::hir::ExprKind::{Access, Assembly, Call};
    expr.parts().any(|part| matches!(part.kind, Call(..) | Access(..) | Assembly(_)))
}
