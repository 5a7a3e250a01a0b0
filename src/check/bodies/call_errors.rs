//! Says why no overload takes a call.

use super::overloads::{Overloads, Rejected, Rejection, Unresolved};
use crate::check::Checker;
use crate::check::generics::inference::Unsolved;
use crate::diagnostics::Code;
use crate::hir::questions::*;
use crate::hir::{ExprRef, TypeId};
use crate::source::{Span, sym};

const MOST_OVERLOADS_SHOWN: usize = 4;

impl Rejection<'_> {
    /// How far the overload got.
    fn progress(&self) -> usize {
        match self {
            Rejection::Arity => 0,
            Rejection::GenericArguments | Rejection::Deduction => 1,
            Rejection::Unsolved(_) => 2,
            Rejection::Argument { index, .. } => 3 + index,
        }
    }

    fn culprit(&self) -> Option<Span> {
        // An empty pack is written nowhere.
        if let Rejection::Argument { given, .. } = *self { Some(given.span).filter(|it| it.is_users()) } else { None }
    }
}

impl<'a> Checker<'_, 'a> {
    pub fn report_unresolved(
        &mut self,
        overloads: &Overloads<'a>,
        why: Unresolved<'a>,
        arguments: &[ExprRef<'a>],
        span: Span,
    ) -> ExprRef<'a> {
        let name = match overloads.name.name {
            sym::INIT => "this constructor".to_owned(),
            sym::SUBSCRIPT => "this subscript".to_owned(),
            name => format!("`{}`", self.text(name)),
        };
        let given = self.show_list(arguments.iter().map(|argument| argument.ty));
        match why {
            Unresolved::Ambiguous(a, b) => {
                let places = [a, b].map(|it| (self[it.decl].name.span, "it could be this".to_owned()));
                let message = format!("the call to {name} with ({given}) is ambiguous");
                self.error(Code::Ambiguous, span, message).labels.extend(places);
            }
            Unresolved::NoMatch(rejected) if self.follows_from_an_error(overloads, &rejected) => {}
            Unresolved::NoMatch(ref rejected) if let [only] = &rejected[..] => {
                self.report_mismatch(&name, only, arguments, span)
            }
            Unresolved::NoMatch(mut rejected) => {
                rejected.sort_by_key(|it| std::cmp::Reverse(it.why.progress()));
                rejected.truncate(MOST_OVERLOADS_SHOWN);
                let culprit = rejected.first().and_then(|closest| closest.why.culprit());
                let note = |it: &Rejected<'a>| {
                    let shown = match self.template(it.target.decl) {
                        Some(_) => format!("{}<…>", self.name_of(it.target.decl)),
                        None => self.show_signature(it.target),
                    };
                    format!("`{shown}`: {}", self.explain(it, arguments))
                };
                let notes: Vec<_> = rejected.iter().map(note).collect();
                let report = self.error(Code::Call, span, format!("no overload of {name} takes ({given})"));
                report.labels.extend(culprit.map(|place| (place, "the closest fails on this argument".to_owned())));
                report.notes.extend(notes);
            }
        }
        self.broken(span)
    }

    fn follows_from_an_error(&mut self, overloads: &Overloads<'a>, rejected: &[Rejected<'a>]) -> bool {
        self.cx.skipped_names.contains(&overloads.name.name)
            || rejected.iter().any(|it| self.signature(it.target.decl).params.iter().any(|it| it.ty == TypeId::ERROR))
    }

    fn report_mismatch(&mut self, name: &str, only: &Rejected<'a>, arguments: &[ExprRef<'a>], span: Span) {
        let (place, label) = match only.why {
            Rejection::Unsolved(Unsolved::Unmet(constraint)) => (constraint.span, "required here"),
            _ => (self[only.target.decl].name.span, "declared here"),
        };
        let signature = self.show_signature(only.target);
        let message = format!("can't call {name}: {}", self.explain(only, arguments));
        let report = self.error(Code::Call, only.why.culprit().unwrap_or(span), message);
        if place.is_users() {
            report.label(place, label);
        } else {
            report.note(format!("it is declared as `{signature}`"));
        }
    }

    fn explain(&mut self, rejected: &Rejected<'a>, arguments: &[ExprRef<'a>]) -> String {
        match rejected.why {
            Rejection::Arity if self.is_variadic(rejected.target.decl) => {
                format!("{} argument(s) don't fill its packs", arguments.len())
            }
            Rejection::Arity => {
                let decl = rejected.target.decl;
                let wanted = self
                    .template(decl)
                    .map_or_else(|| self.signature(decl).params.len(), |it| it.parameter_types().count());
                format!("it takes {wanted} argument(s), not {}", arguments.len())
            }
            Rejection::Deduction if arguments.iter().any(|it| self.types.is_generic(it.ty)) => {
                "a generic's parameter as a template's argument is not supported yet".into()
            }
            Rejection::Deduction => "no arguments for the template make it fit".into(),
            Rejection::GenericArguments => "the generic arguments don't match its parameters".into(),
            Rejection::Unsolved(Unsolved::Unknown(param)) => format!("nothing tells what `{}` is", self.name_of(param)),
            Rejection::Unsolved(Unsolved::Unmet(constraint)) => self.describe_constraint(constraint),
            Rejection::Argument { index, given, wanted } => {
                format!("argument {} is `{}`, not `{}`", index + 1, self.show(given.ty), self.show(wanted))
            }
        }
    }
}
