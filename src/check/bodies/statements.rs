//! Statements.

use rustc_hash::FxHashMap;

use super::locals::{Binding, Breakable};
use crate::check::Checker;
use crate::check::items::declare::Entry;
use crate::check::items::modifiers::{flags_of, marks_of};
use crate::diagnostics::{Code, Report};
use crate::hir::questions::*;
use crate::hir::{Case, Classes, ExprKind, ExprRef, Form, Key, Known, Loop, Stmt, Target, Type, TypeId};
use crate::lang::words::Attr;
use crate::lang::{BinaryOp, Flags, Hint};
use crate::limits;
use crate::source::{Ident, Span, Symbol, sym};
use crate::syntax::ast::{self, ItemKind, StmtKind as Syntax};

const NOTHING: Stmt<'static> = Stmt::Block(&[]);

impl<'a> Checker<'_, 'a> {
    pub fn statement(&mut self, statement: ast::StmtRef<'a>) -> Stmt<'a> {
        self.nested(statement.span, |this| this.scoped(|this| this.dispatch_statement(statement, None)))
            .unwrap_or(NOTHING)
    }

    /// In the current block, so that what they declare stays visible.
    pub fn statements(&mut self, statements: &[ast::StmtRef<'a>]) -> &'a [Stmt<'a>] {
        let mut checked = Vec::with_capacity(statements.len());
        let mut types = FxHashMap::default();
        for &statement in statements {
            match &statement.kind {
                Syntax::Item(item) => {
                    self.check_local_type(item, &mut types);
                    self.local_item(statement, item, &mut checked);
                }
                Syntax::Loop { .. } if self.leaks_counters() => {
                    let repeat = |this: &mut Self| this.leaking(|this| this.dispatch_statement(statement, None));
                    checked.extend(self.nested(statement.span, repeat));
                }
                _ => checked.push(self.statement(statement)),
            }
        }
        self.slice(&checked)
    }

    fn dispatch_statement(&mut self, statement: ast::StmtRef<'a>, label: Option<Symbol>) -> Stmt<'a> {
        let span = statement.span;
        if !matches!(statement.kind, Syntax::Item(_) | Syntax::If { binding: None, .. }) {
            self.check_statement_modifiers(statement);
        }
        match statement.kind {
            Syntax::Item(_) => Stmt::Block(self.statements(&[statement])),
            Syntax::Block(statements) => Stmt::Block(self.statements(statements)),
            Syntax::Expr(expr) => {
                let value = self.effect(expr);
                self.check_unused_value(expr, value);
                Stmt::Expr(value)
            }
            Syntax::If { .. } => self.if_chain(statement),
            Syntax::Loop { start, condition, step, body } => {
                let start = self.statements(start.as_slice());
                let repeat = self.repeat(statement, label, start, condition, step, body);
                Stmt::Block(self.slice(&[start, &[repeat]].concat()))
            }
            Syntax::DoWhile(body, condition) => self.repeat(statement, label, &[], Some(condition), None, body),
            Syntax::Switch(value, body) => self.switch(value, body, label, self.hint(statement)),
            Syntax::TargetSwitch(body) => self.target_switch(body, span),
            Syntax::StageSwitch(body) => self.stage_switch(body, span),
            Syntax::CompileTimeFor { counter, range, body } => self.compile_time_for(counter, range, body, span),
            Syntax::Throw(error) => {
                let error = self.expr(error);
                self.throw(error, span)
            }
            Syntax::Catch { body, error, handler } => self.catch(body, error, handler),
            Syntax::Labelled(label, inner) => {
                self.nested(span, |this| this.dispatch_statement(inner, Some(label.name))).unwrap_or(NOTHING)
            }
            Syntax::Break(label) => self.jump(label, false, span).map_or(NOTHING, Stmt::Break),
            Syntax::Continue => self.jump(None, true, span).map_or(NOTHING, Stmt::Continue),
            Syntax::Return(value) => self.return_statement(value, span),
            Syntax::Discard => Stmt::Discard(span),
            Syntax::Defer(deferred) => self.defer(deferred),
            Syntax::Case(_) => Stmt::Expr(self.fail(
                Code::ControlFlow,
                span,
                "a `case` or `default` belongs directly inside a `switch`",
            )),
            Syntax::Unsupported(what) => Stmt::Expr(self.unsupported(span, what)),
        }
    }

    fn effect(&mut self, expr: ast::ExprRef<'a>) -> ExprRef<'a> {
        let value = self.expr(expr);
        if value.ty == TypeId::LIST { self.untyped_list(value) } else { value }
    }

    /// `earlier` has the types of the same block.
    fn check_local_type(&mut self, item: &ItemKind<'a>, earlier: &mut FxHashMap<Symbol, Span>) {
        let (ItemKind::Struct(&ast::Aggregate { name, members: Some(_), .. })
        | ItemKind::Enum(&ast::Enum { name, .. })) = *item
        else {
            return;
        };
        if let Some(first) = earlier.insert(name.name, name.span) {
            self.error(Code::Redefinition, name.span, format!("`{}` is defined twice", self.text(name.name)))
                .label(first, "first defined here");
        }
    }

    fn local_item(&mut self, statement: ast::StmtRef<'a>, item: &'a ItemKind<'a>, checked: &mut Vec<Stmt<'a>>) {
        match *item {
            ItemKind::Variables(variables) => {
                checked.extend(variables.iter().map(|variable| self.local(statement, variable)));
            }
            ItemKind::Group(items) => items.iter().for_each(|item| self.local_item(statement, item, checked)),
            ItemKind::Error => checked.push(Stmt::Expr(self.broken(statement.span))),
            ItemKind::Empty => {}
            ItemKind::Requalified(names) => self.requalify(statement.modifiers, names),
            ItemKind::Struct(_) | ItemKind::Alias(_) | ItemKind::Enum(_) | ItemKind::Using(_) => {
                let first = self.next_decl();
                self.declare(self.frame.scope, &[], item, statement.span);
                // The latest of two local types with one name is the one in scope.
                let key = Key { scope: self.scope_of(self.frame.scope), name: self[first].name.name };
                self.unit.listed.insert(key, [first][..].into());
            }
            _ => drop(self.error(Code::Declaration, statement.span, "this can't be declared inside a function")),
        }
    }

    fn local(&mut self, statement: ast::StmtRef<'a>, variable: &'a ast::Variable<'a>) -> Stmt<'a> {
        let modifiers = statement.modifiers;
        let name = variable.name;
        let flags = flags_of(modifiers, &self.names);
        self.check_local_semantics(variable);
        let written = variable.ty.map(|ty| self.type_with_flags(ty, flags));
        let flags = written.map_or(flags, |ty| self.types.qualifiers(ty).overridden_by(flags));
        let (ty, value) = self.initialized(variable, written.map(|ty| self.types.unqualified(ty)));
        let is_constant = flags.intersects(Flags::CONST | Flags::CONSTEXPR) || variable.immutable;
        // As in slangc, `let done = act();` is allowed. There is nothing to keep, so the name stays unknown.
        if let Some(effect) = value.filter(|_| written.is_none() && ty == TypeId::VOID) {
            return Stmt::Expr(effect);
        }
        if written.is_none() {
            self.record_inferred(name, ty);
        }
        if ty == TypeId::VOID || matches!(self.types.get(ty), Type::Array(_, None)) && value.is_none() {
            self.error(
                Code::InvalidType,
                name.span,
                format!("a variable can't have the type `{}`, which has no size", self.show(ty)),
            );
        } else if self.as_struct(self.innermost(ty)).is_some() {
            self.require_size(self.innermost(ty), name.span);
        } else {
            self.check_elements(ty, name.span);
        }
        if flags.contains(Flags::STATIC) && !is_constant {
            let syntax = self.arena.alloc(ast::Variable { value: None, ..*variable });
            let decl = self.add_decl(self.frame.scope, Entry::variable(syntax, modifiers, false));
            self.program.amend(decl).flags = flags;
            self.unit.memos.types.insert(decl, Some(ty));
            self.bind(name, Binding::Decl(decl));
            return value.map_or(NOTHING, |value| Stmt::InitializeOnce(self.identity(decl), value));
        }
        self.check_local_modifiers(statement, ty);
        // GLSL has no constructors to run, and an array of a specialised length couldn't run them.
        let is_left_alone = self.dialect().plain_globals
            && matches!(self.types.get(ty), Type::Array(_, Some(length)) if self.types.as_integer(length).is_none());
        let constructs = value.is_none()
            && (self.cx.options.of_every_module.zero_initialize || !is_left_alone && self.initializes_itself(ty));
        let value = match self.types.get(ty) {
            _ if constructs => Some(self.default_of(ty, name.span)),
            _ if self.is_abstract(ty) && value.is_none() => self.default_constructed(ty, name.span),
            _ => value,
        };
        let local = self.bind_local(name, ty, !is_constant || value.is_none() && variable.immutable);
        self.frame.locals[local.index()].local.flags = flags;
        self.frame.locals[local.index()].value = value.filter(|_| is_constant);
        self.frame.locals[local.index()].opened_from = value.filter(|_| self.is_dynamic(ty));
        Stmt::Declare(local, value)
    }

    fn condition(&mut self, condition: ast::ExprRef<'a>) -> ExprRef<'a> {
        self.check_assigning_condition(condition);
        let value = self.expr(condition);
        self.coerce(value, TypeId::BOOL)
    }

    fn hint(&self, statement: ast::StmtRef<'a>) -> Hint {
        let marks = marks_of(statement.modifiers, &self.names);
        match () {
            _ if marks.contains(Attr::ForceUnroll) => Hint::ForceUnroll,
            _ if marks.contains(Attr::Unroll) || marks.contains(Attr::Flatten) => Hint::Flatten,
            _ if marks.contains(Attr::Keep) => Hint::Keep,
            _ => Hint::None,
        }
    }

    fn if_chain(&mut self, first: ast::StmtRef<'a>) -> Stmt<'a> {
        if let Syntax::If { binding: Some(name), condition, then, otherwise } = first.kind {
            return self.if_let(name, condition, then, otherwise);
        }
        let (mut arms, mut rest) = (Vec::new(), Some(first));
        let mut hint = Hint::None;
        while let Some(link @ &ast::Stmt { kind: Syntax::If { binding: None, condition, then, otherwise }, .. }) = rest
        {
            // An `else if` with a hint of its own starts another chain.
            if arms.is_empty() {
                self.check_statement_modifiers(link);
                hint = self.hint(link);
            } else if !link.modifiers.is_empty() {
                break;
            }
            std::iter::once(then).chain(otherwise).for_each(|branch| self.check_empty_branch(branch));
            let (condition, proven) = (self.condition(condition), self.frame.proven.len());
            let mut tests = vec![condition];
            while let Some(test) = tests.pop() {
                match test.kind {
                    ExprKind::Is(_, subject, bound) => self.frame.proven.push((subject, bound)),
                    ExprKind::ShortCircuit(BinaryOp::And, left, right) => tests.extend([left, right]),
                    _ => {}
                }
            }
            arms.push((condition, self.statement(then)));
            self.frame.proven.truncate(proven);
            rest = otherwise;
        }
        let otherwise = rest.map(|last| &*self.arena.alloc(self.statement(last)));
        Stmt::If { arms: self.slice(&arms), otherwise, hint }
    }

    fn if_let(
        &mut self,
        name: Ident,
        optional: ast::ExprRef<'a>,
        then: ast::StmtRef<'a>,
        otherwise: Option<ast::StmtRef<'a>>,
    ) -> Stmt<'a> {
        let mut optional = self.expr(optional);
        if let Some(&[held, _]) = self.library_args(optional.ty, Known::Conditional) {
            let ty = self.library_type(Known::Optional, &[held]);
            optional = self.coerce(optional, ty);
        } else if self.library_args(optional.ty, Known::Optional).is_none() && optional.ty != TypeId::ERROR {
            optional = self.fail(
                Code::Mismatch,
                optional.span,
                format!("`if (let …)` needs an `Optional`, not `{}`", self.show(optional.ty)),
            );
        }
        let holder = self.add_local(Ident { name: sym::EMPTY, ..name }, optional.ty, false);
        let [present, value] = [sym::HAS_VALUE, sym::VALUE]
            .map(|member| self.member_value(self.local_value(holder, optional.span), member));
        let then = self
            .scoped(|this| [Stmt::Declare(this.bind_local(name, value.ty, false), Some(value)), this.statement(then)]);
        let otherwise = otherwise.map(|otherwise| &*self.arena.alloc(self.statement(otherwise)));
        let test =
            Stmt::If { arms: self.slice(&[(present, Stmt::Block(self.slice(&then)))]), otherwise, hint: Hint::None };
        Stmt::Block(self.slice(&[Stmt::Declare(holder, Some(optional)), test]))
    }

    pub fn new_target(&mut self) -> Target {
        self.frame.targets += 1;
        Target(self.frame.targets - 1)
    }

    pub fn breakable<T>(
        &mut self,
        label: Option<Symbol>,
        is_loop: bool,
        work: impl FnOnce(&mut Self) -> T,
    ) -> (Target, T) {
        let target = self.new_target();
        self.frame.breakables.push(Breakable { target, label, is_loop });
        let result = work(self);
        self.frame.breakables.pop();
        (target, result)
    }

    fn repeat(
        &mut self,
        whole: ast::StmtRef<'a>,
        label: Option<Symbol>,
        start: &[Stmt<'a>],
        condition: Option<ast::ExprRef<'a>>,
        step: Option<ast::ExprRef<'a>>,
        body: ast::StmtRef<'a>,
    ) -> Stmt<'a> {
        let needs_bound = self.body_sweep(self.frame.scope).is_some();
        let writes: Vec<_> = self.frame.locals.iter().take_while(|_| needs_bound).map(|it| it.local.writes).collect();
        let most_turns = [Attr::MaxIters, Attr::ForceUnroll]
            .into_iter()
            .find_map(|it| self.find_attribute(whole.modifiers, it)?.arguments.first());
        let most_turns = most_turns.map(|count| self.expr(count)).map(|count| self.require_term(count));
        let (condition, step) = (condition.map(|it| self.condition(it)), step.map(|it| self.effect(it)));
        let calls = self.unit.offsets.calls;
        let (target, body) = self.breakable(label, true, |this| this.statement(body));
        self.unroll_for_offsets(start, self.hint(whole), calls);
        let tests_last = matches!(whole.kind, Syntax::DoWhile(..));
        let repeat =
            Loop { target, condition, tests_last, step, body, hint: self.hint(whole), most_turns, span: whole.span };
        if needs_bound {
            self.check_loop_bound(start, &repeat, &writes);
        }
        Stmt::Loop(self.arena.alloc(repeat))
    }

    fn switch(
        &mut self,
        value: ast::ExprRef<'a>,
        body: &'a [ast::StmtRef<'a>],
        label: Option<Symbol>,
        hint: Hint,
    ) -> Stmt<'a> {
        let mut value = self.expr(value);
        let is_integer =
            self.numeric(value.ty).is_some_and(|it| it.form == Form::Scalar && Classes::BITS.contains(it.classes));
        if !is_integer && self.as_enum(value.ty).is_none() && value.ty != TypeId::ERROR {
            value = self.fail(
                Code::Mismatch,
                value.span,
                format!("a `switch` needs an integer or an enum, not `{}`", self.show(value.ty)),
            );
        }
        let (mut seen, first_local) = (FxHashMap::default(), self.frame.locals.len());
        let (target, cases) = self.breakable(label, false, |this| {
            sections(body)
                .map(|(labels, statements)| {
                    let values: Vec<_> =
                        labels.iter().filter_map(|label| this.case_label(label, value.ty, &mut seen)).collect();
                    Case {
                        is_default: values.len() < labels.len(),
                        values: this.slice(&values),
                        body: this.statements(statements),
                    }
                })
                .collect::<Vec<_>>()
        });
        if seen.len() > limits::SWITCH_CASES {
            self.cx.reports.push(Report::limit(value.span, "this `switch` has too many cases", limits::SWITCH_CASES));
        }
        // A later case can see what an earlier one declares, so these need variables.
        for statement in cases.iter().flat_map(|case| case.body) {
            if let Stmt::Declare(local, _) = statement
                && local.index() >= first_local
            {
                self.frame.locals[local.index()].local.writes += 1;
            }
        }
        Stmt::Switch { target, value, cases: self.slice(&cases), hint }
    }

    fn case_label(
        &mut self,
        label: ast::StmtRef<'a>,
        ty: TypeId,
        seen: &mut FxHashMap<Option<TypeId>, Span>,
    ) -> Option<ExprRef<'a>> {
        let value = if let Syntax::Case(Some(written)) = label.kind { Some(self.expr(written)) } else { None };
        let is_mixed = |this: &Self, value: ExprRef<'a>| this.as_enum(value.ty).is_some() != this.as_enum(ty).is_some();
        let value = value.map(|value| {
            if is_mixed(self, value) { self.construct(ty, &[value], value.span) } else { self.coerce(value, ty) }
        });
        let key = value.map(|value| self.require_term(value));
        if let Some(earlier) = seen.insert(key, label.span).filter(|_| key != Some(TypeId::ERROR)) {
            self.error(Code::ControlFlow, label.span, "this case appears twice").label(earlier, "first here");
        }
        value.zip(key).map(|(value, term)| self.node(ExprKind::Symbolic(term), value.ty, value.span))
    }

    fn jump(&mut self, label: Option<Ident>, continues: bool, span: Span) -> Option<Target> {
        let fits = |it: &&Breakable| label.map_or(it.is_loop || !continues, |label| it.label == Some(label.name));
        let target = self.frame.breakables.iter().rfind(fits).map(|it| it.target);
        let message = match label {
            _ if target.is_some() => return target,
            _ if self.frame.in_defer => "control can't leave a `defer`".into(),
            Some(label) => format!("no enclosing loop or `switch` is labelled `{}`", self.text(label.name)),
            None if continues => "`continue` belongs inside a loop".into(),
            None => "`break` belongs inside a loop or a `switch`".into(),
        };
        self.error(Code::ControlFlow, span, message);
        None
    }

    fn defer(&mut self, deferred: ast::StmtRef<'a>) -> Stmt<'a> {
        let breakables = std::mem::take(&mut self.frame.breakables);
        let was_in_defer = std::mem::replace(&mut self.frame.in_defer, true);
        let handlers = std::mem::take(&mut self.frame.handlers);
        let statement = self.statement(deferred);
        self.frame.handlers = handlers;
        self.frame.breakables = breakables;
        self.frame.in_defer = was_in_defer;
        Stmt::Defer(self.arena.alloc(statement))
    }

    fn returns_place(&mut self) -> bool {
        self.frame.enclosing.is_none()
            && self[self.frame.scope].has_body()
            && self.signature(self.frame.scope).returns_place
    }

    fn return_statement(&mut self, value: Option<ast::ExprRef<'a>>, span: Span) -> Stmt<'a> {
        if self.frame.in_defer {
            self.error(Code::ControlFlow, span, "control can't leave a `defer`");
        }
        let value = value.map(|value| self.argument(value));
        let result = *self.frame.result.get_or_insert(value.map_or(TypeId::VOID, |value| value.ty));
        let in_constructor = self[self.frame.scope].name.name == sym::INIT && self.frame.enclosing.is_none();
        Stmt::Return(match value {
            Some(value) if result == TypeId::LIST => Some(self.untyped_list(value)),
            Some(value)
                if self.frame.enclosing.is_some()
                    && value.ty != result
                    && ![value.ty, result].contains(&TypeId::ERROR) =>
            {
                let message =
                    format!("this lambda returns `{}` here, and `{}` earlier", self.show(value.ty), self.show(result));
                Some(self.fail(Code::Mismatch, value.span, message))
            }
            Some(value) if self.returns_place() && value.ty == result && value.mutable => {
                self.require_mutable(value, "returned");
                Some(value)
            }
            Some(value) => Some(self.coerce(value, result)),
            None if in_constructor => {
                self.local_term(Ident { name: sym::THIS, span }).map(|this| self.value_of(this, span))
            }
            None if result == TypeId::VOID || result == TypeId::ERROR => None,
            None => {
                Some(self.fail(Code::Mismatch, span, format!("this function must return a `{}`", self.show(result))))
            }
        })
    }
}

/// Splits a switch's body into runs of labels, each with the statements after it.
pub fn sections<'s, 'a>(
    body: &'s [ast::StmtRef<'a>],
) -> impl Iterator<Item = (&'s [ast::StmtRef<'a>], &'s [ast::StmtRef<'a>])> {
    let is_label = |statement: &ast::StmtRef<'_>| matches!(statement.kind, Syntax::Case(_));
    body.chunk_by(move |a, b| is_label(a) || !is_label(b))
        .map(move |section| section.split_at(section.iter().take_while(|it| is_label(it)).count()))
}
