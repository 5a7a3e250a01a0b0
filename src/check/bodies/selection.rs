//! Statements that are settled while compiling: `__target_switch`, `__stage_switch` and `$for`.

use super::statements::sections;
use crate::check::Checker;
use crate::check::rules::is_capability;
use crate::diagnostics::Code;
use crate::hir::{Case, ExprKind, Loop, Stmt, TypeId};
use crate::lang::{BinaryOp, Hint, Stage};
use crate::source::{Ident, Span};
use crate::syntax::ast;

type Section<'a> = &'a [ast::StmtRef<'a>];

/// Each label of the switch with its section. `None` is `default`.
fn labelled<'a>(body: Section<'a>) -> impl Iterator<Item = (Option<ast::ExprRef<'a>>, Section<'a>)> {
    let name = |label: ast::StmtRef<'a>| if let ast::StmtKind::Case(name) = label.kind { name } else { None };
    sections(body).flat_map(move |(labels, section)| labels.iter().map(move |&label| (name(label), section)))
}

impl<'a> Checker<'_, 'a> {
    fn label_text(&self, label: ast::ExprRef<'a>) -> &'a str {
        if let ast::ExprKind::Name(name) = label.kind { self.text(name) } else { "" }
    }

    /// Only the sections that the platform may take are checked. Those for SPIR-V's capabilities wait for lowering, as an
    /// `if`. Another platform takes its own section, or else the default, or else SPIR-V's.
    pub fn target_switch(&mut self, body: Section<'a>, span: Span) -> Stmt<'a> {
        let platform = self.cx.options.of_every_module.platform.word();
        let mut optional = Vec::new();
        let (mut own, mut default, mut for_spirv) = (None, None, None);
        for (label, section) in labelled(body) {
            if let Some(unknown) = label.filter(|label| !is_capability(self.label_text(label))) {
                self.error(Code::UnknownName, unknown.span, "expected the name of a target or a capability");
            }
            match label.map(|label| self.label_text(label)) {
                None => default = default.or(Some(section)),
                Some(name) if name == platform => own = Some(section),
                Some("spirv") => for_spirv = Some(section),
                Some(name) if ["spv", "SPV_", "spirv_", "vk_"].iter().any(|it| name.starts_with(it)) => {
                    optional.insert(0, (ExprKind::HasCapability(name), section))
                }
                Some(_) => {}
            }
        }
        optional.retain(|_| platform == "spirv" || own.or(default).is_none());
        self.selection(&optional, own.or(default).or(for_spirv), "a `__target_switch` without a case for `spirv`", span)
    }

    pub fn stage_switch(&mut self, body: Section<'a>, span: Span) -> Stmt<'a> {
        self.program.amend_summary().switches_on_stage = true;
        let mut stages = Vec::new();
        let mut otherwise = None;
        for (label, section) in labelled(body) {
            let Some(label) = label else {
                otherwise = Some(section);
                continue;
            };
            match Stage::from_name(self.label_text(label)) {
                Some(stage) => stages.push((ExprKind::InStage(stage), section)),
                None => _ = self.error(Code::ControlFlow, label.span, "expected the name of a stage"),
            }
        }
        self.selection(&stages, otherwise, "a `__stage_switch` without a case for this stage", span)
    }

    /// `lack` is what is reported if lowering finds no section.
    fn selection(
        &mut self,
        tests: &[(ExprKind<'a>, Section<'a>)],
        otherwise: Option<Section<'a>>,
        lack: &'a str,
        span: Span,
    ) -> Stmt<'a> {
        let (target, choice) = self.breakable(None, false, |this| {
            let mut arms = Vec::new();
            for &(test, section) in tests {
                arms.push((this.node(test, TypeId::BOOL, span), this.section(section)));
            }
            let otherwise = match otherwise {
                Some(section) => this.section(section),
                None => Stmt::Expr(this.node(ExprKind::Unsupported(lack), TypeId::VOID, span)),
            };
            Stmt::If { arms: this.slice(&arms), otherwise: Some(this.arena.alloc(otherwise)), hint: Hint::None }
        });
        if !choice.jumps(target, false) {
            return choice;
        }
        let cases = self.slice(&[Case { values: &[], is_default: true, body: self.slice(&[choice]) }]);
        Stmt::Switch { target, value: self.integer(0, span), cases, hint: Hint::None }
    }

    fn section(&mut self, section: Section<'a>) -> Stmt<'a> {
        Stmt::Block(self.scoped(|this| this.statements(section)))
    }

    pub fn compile_time_for(
        &mut self,
        counter: Ident,
        range: ast::ExprRef<'a>,
        body: ast::StmtRef<'a>,
        span: Span,
    ) -> Stmt<'a> {
        let written = match range.kind {
            ast::ExprKind::Call(callee, bounds @ ([_] | [_, _])) if self.label_text(callee) == "Range" => bounds,
            _ => {
                return Stmt::Expr(self.fail(Code::Syntax, range.span, "expected `Range(end)` or `Range(start, end)`"));
            }
        };
        let mut bounds = vec![self.integer(0, span)];
        for bound in written {
            let value = self.expr(bound);
            let term = self.require_term(value);
            bounds.push(self.node(ExprKind::Symbolic(term), TypeId::INT, bound.span));
        }
        let (start, end) = (bounds[bounds.len() - 2], bounds[bounds.len() - 1]);
        let local = self.bind_local(counter, TypeId::INT, false);
        self.frame.locals[local.index()].local.writes = 1;
        let place = self.local_value(local, span);
        let value = self.binary(BinaryOp::Add, place, self.integer(1, span), span);
        let repeat = Loop {
            target: self.new_target(),
            condition: Some(self.binary(BinaryOp::Lt, place, end, span)),
            tests_last: false,
            step: Some(self.node(ExprKind::Update { place, value, gives_old: false }, TypeId::INT, span)),
            body: self.statement(body),
            hint: Hint::ForceUnroll,
            most_turns: None,
            span,
        };
        Stmt::Block(self.slice(&[Stmt::Declare(local, Some(start)), Stmt::Loop(self.arena.alloc(repeat))]))
    }
}
