//! Rules that are written by hand: `[ForwardDerivative(rule)]` on a function, `[ForwardDerivativeOf(function)]` on a rule,
//! their kin, and the library's `[__derivative(…)]`.

use super::functions::ThisForm;
use crate::check::Checker;
use crate::check::bodies::expressions::Term;
use crate::check::bodies::overloads::Overloads;
use crate::check::items::modifiers::WrittenAttribute;
use crate::diagnostics::Code;
use crate::hir::questions::*;
use crate::hir::{
    Body, DeclId, DeclRef, Derivation, ExprKind, ExprRef, Key, Passing, Relative, Scope, Signature, Stmt, TypeId,
};
use crate::lang::Sweep;
use crate::lang::words::Attr;
use crate::source::Span;
use crate::syntax::ast;

const FORMS: [ThisForm; 3] = [ThisForm::Paired, ThisForm::Receiver, ThisForm::Unpaired];

/// A rule, as far as it has been fitted to its function.
struct Fitted<'a> {
    signature: Signature<'a>,
    derivation: Derivation<'a>,
    body: &'a Body<'a>,
}

fn callee_of(adapter: &Body<'_>) -> Option<DeclId> {
    let [Stmt::Return(Some(call))] = adapter.statements else { return None };
    if let ExprKind::Call(callee, _) = call.kind { Some(callee.decl) } else { None }
}

impl<'a> Checker<'_, 'a> {
    /// What the rules that can be seen give for the function.
    pub fn rules_for(&mut self, function: DeclId) -> Vec<Relative> {
        self.resolve_rules();
        let adapters = self.listed_under(Key { scope: Scope::Rules, name: self[function].name.name });
        let derivations = adapters.into_iter().filter_map(|adapter| self.derivation(adapter));
        derivations.filter(|it| it.primal.decl == function).map(|it| it.relative).collect()
    }

    /// All of the module's, the first time that it is called.
    pub fn resolve_rules(&mut self) {
        for function in std::mem::take(&mut self.unit.rule_bearers) {
            for attribute in self.written_attributes(function) {
                self.inside(function).resolve_rule(function, attribute);
            }
        }
    }

    fn resolve_rule(&mut self, function: DeclId, attribute: WrittenAttribute<'a>) {
        let (relative, names_primal) = match attribute.meaning {
            Some(Attr::ForwardDerivative) => (Relative::Derivative(Sweep::Forward), false),
            Some(Attr::ForwardDerivativeOf) => (Relative::Derivative(Sweep::Forward), true),
            Some(Attr::BackwardDerivative) => (Relative::Derivative(Sweep::Backward), false),
            Some(Attr::BackwardDerivativeOf) => (Relative::Derivative(Sweep::Backward), true),
            Some(Attr::PrimalSubstitute) => (Relative::Substitute, false),
            Some(Attr::PrimalSubstituteOf) => (Relative::Substitute, true),
            Some(Attr::Partials) => return self.resolve_partials(function, attribute.arguments),
            _ => return,
        };
        let [named] = *attribute.arguments else { return };
        let named = match self.term(named) {
            Term::Overloads(overloads) => overloads,
            Term::Value(value) if value.ty == TypeId::ERROR => return,
            _ => {
                self.error(Code::Derivative, named.span, "expected the name of a function");
                return;
            }
        };
        let span = named.name.span;
        if named
            .set
            .found
            .iter()
            .map(|it| it.target.decl)
            .chain([function])
            .any(|it| self.is_requirement(it) && !self[it].has_body())
        {
            self.error(Code::Derivative, span, "an interface's requirement can't have a rule, or be one")
                .note("give the rule to the member that meets the requirement");
            return;
        }
        let fitted = if names_primal {
            self.fit_primal(function, &named, relative)
        } else {
            self.fit_rule(function, &named, relative)
        };
        match fitted {
            Some(fitted) => {
                if names_primal {
                    self.record_decl(span, fitted.derivation.primal.decl);
                }
                if relative == Relative::Substitute
                    && let Some(substitute) = callee_of(fitted.body)
                {
                    self.check_substitute(fitted.derivation.primal.decl, substitute, span);
                }
                self.add_rule(function, fitted, span)
            }
            None if names_primal => {
                let primal = named.set.found[0].target.decl;
                self.refuse_rule(function, primal, relative, span)
            }
            None => self.refuse_rule(named.set.found[0].target.decl, function, relative, span),
        }
    }

    fn check_substitute(&mut self, primal: DeclId, substitute: DeclId, span: Span) {
        let is_marked = |attribute| self.is_marked(primal, attribute);
        if (is_marked(Attr::Differentiable) || is_marked(Attr::ForwardDifferentiable))
            && self.marked_sweep(substitute).is_none()
        {
            let message = format!(
                "`{}` stands in for a differentiable function, so it must be one too",
                self.name_of(substitute)
            );
            self.error(Code::Derivative, span, message);
        }
    }

    fn refuse_rule(&mut self, rule: DeclId, primal: DeclId, relative: Relative, span: Span) {
        let (signature, _) = self.inside(primal).derived_signature(primal, relative, ThisForm::Paired);
        if signature.params.iter().chain(self.signature(rule).params).any(|it| it.ty == TypeId::ERROR) {
            return;
        }
        let params: Vec<_> =
            signature.params.iter().map(|it| format!("{}{}", it.passing.spelling(), self.show(it.ty))).collect();
        let wanted = format!("`{} ({})`", self.show(signature.result), params.join(", "));
        let message = format!("`{}` doesn't fit `{}`, which needs {wanted}", self.name_of(rule), self.name_of(primal));
        let declared = self[rule].name.span;
        self.error(Code::Derivative, span, message).label(declared, "declared here");
    }

    fn add_rule(&mut self, bearer: DeclId, Fitted { signature, derivation, body }: Fitted<'a>, span: Span) {
        let name = self[derivation.primal.decl].name;
        let key = Key { scope: Scope::Rules, name: name.name };
        let is_rival =
            |other: &Derivation<'a>| other.primal == derivation.primal && other.relative == derivation.relative;
        if self.own_listed(key).iter().filter_map(|&other| self.derivation(other)).any(is_rival) {
            self.error(Code::Derivative, span, format!("`{}` has a rule of this kind already", self.text(name.name)));
        }
        let adapter = self.declare_relative(bearer, name, signature, derivation);
        self.unit.memos.bodies.insert(adapter, Some(body));
        self.unit.listed.entry(key).or_default().push(adapter);
    }

    fn fit_rule(&mut self, primal: DeclId, rule: &Overloads<'a>, relative: Relative) -> Option<Fitted<'a>> {
        let own = self.as_arguments(self[primal].own_generics());
        let with_own_arguments = Overloads { explicit: rule.explicit.or(Some(own)), ..rule.clone() };
        let forms = &FORMS[..if self.takes_this(primal) { FORMS.len() } else { 1 }];
        forms.iter().find_map(|&this| {
            let form = if this == ThisForm::Receiver { ThisForm::Unpaired } else { this };
            let (signature, derivation) = self.derived_signature(primal, relative, form);
            let mut adapt = |rule| self.inside(primal).adapter_body(&signature, rule, this == ThisForm::Receiver);
            let body = adapt(&with_own_arguments).or_else(|| adapt(rule))?;
            Some(Fitted { signature, derivation, body })
        })
    }

    /// The primal is the overload whose derivative could be called with the rule's parameters.
    fn fit_primal(&mut self, rule: DeclId, primals: &Overloads<'a>, relative: Relative) -> Option<Fitted<'a>> {
        let params = self.all_parameters(rule);
        let arguments: Vec<_> =
            params.iter().map(|it| self.place_node(ExprKind::Current, it.ty, Span::default(), true)).collect();
        let own = self.as_arguments(self[rule].own_generics());
        let itself = self.only(self.identity(rule));
        let mut best = None;
        for (&found, this) in
            primals.set.found.iter().flat_map(|found| [ThisForm::Paired, ThisForm::Unpaired].map(|this| (found, this)))
        {
            let decl = self.relative_function(found.target.decl, relative, this);
            let derived = self.only(DeclRef { decl, ..found.target });
            let mut resolve = |explicit| self.resolve(&Overloads { explicit, ..derived.clone() }, &arguments).ok();
            let chosen = resolve(primals.explicit).or_else(|| resolve(Some(own)));
            best = best.into_iter().chain(chosen).min_by_key(|it| it.cost);
        }
        let chosen = best?.target;
        let mut signature = *self.signature(chosen.decl);
        let mut params = signature.params.to_vec();
        params.iter_mut().for_each(|param| param.ty = self.substitute(param.ty, chosen));
        signature.params = self.slice(&params);
        signature.result = self.substitute(signature.result, chosen);
        let general = self.derivation(chosen.decl)?;
        let derivation = Derivation { primal: DeclRef { decl: general.primal.decl, ..chosen }, ..*general };
        let has_receiver = self.takes_this(rule);
        let body = self.inside(rule).adapter_body(&signature, &itself, has_receiver)?;
        Some(Fitted { signature, derivation, body })
    }

    /// As overloads, with its own generic arguments written out if it has them.
    fn only(&self, function: DeclRef<'a>) -> Overloads<'a> {
        let (outer, own) = function.args.split_at(self[function.decl].outer_generics);
        let found = crate::check::names::lookup::Found { target: DeclRef { args: outer, ..function }, distance: 0 };
        let overloads = Overloads::new(self[function.decl].name, self.namesakes([found][..].into()), None);
        Overloads { explicit: Some(own).filter(|own| !own.is_empty()), ..overloads }
    }

    /// `None` unless the rule can be called with exactly these parameters, and gives this result.
    fn adapter_body(
        &mut self,
        signature: &Signature<'a>,
        rule: &Overloads<'a>,
        has_receiver: bool,
    ) -> Option<&'a Body<'a>> {
        self.frame.synthetic = true;
        let span = rule.name.span;
        let mut arguments: Vec<ExprRef<'a>> = Vec::new();
        for param in signature.params {
            let local = self.add_local(param.name, param.ty, true);
            arguments.push(self.local_value(local, span));
        }
        let receiver = if has_receiver { Some(*arguments.first()?) } else { None };
        let skipped = usize::from(has_receiver);
        let rule = Overloads { receiver, ..rule.clone() };
        let chosen = self.resolve(&rule, &arguments[skipped..]).ok()?;
        let written = self.signature(chosen.target.decl);
        let gives_back =
            |params: &[crate::hir::Parameter]| params.iter().map(|it| it.passing != Passing::In).collect::<Vec<_>>();
        let result = self.substitute(written.result, chosen.target);
        let fits = written.this.is_some() == has_receiver
            && gives_back(written.params).starts_with(&gives_back(&signature.params[skipped..]))
            && self.equate(result) == self.equate(signature.result);
        let call =
            self.attempt(|this| this.finish_call(&rule, chosen, &arguments[skipped..], span)).filter(|_| fits)?;
        Some(self.finish_body(&[Stmt::Return(Some(call))]))
    }

    /// One expression for each parameter, in which `d` is that parameter's differential, and `result` the function's result.
    fn resolve_partials(&mut self, primal: DeclId, partials: ast::Exprs<'a>) {
        let original = self.signature(primal);
        for (index, (&written, varied)) in partials.iter().zip(original.params).enumerate() {
            let mut params = original.params.to_vec();
            params.push(self.generated_parameter("result", original.result, primal));
            params.push(self.generated_parameter("d", varied.ty, primal));
            let mut inner = self.inside(primal);
            inner.bind_parameters(&params);
            let value = inner.expr(written);
            let value = inner.coerce(value, original.result);
            let body = inner.finish_body(&[Stmt::Return(Some(value))]);
            let (_, derivation) = self.derived_signature(primal, Relative::Partial(index as u32), ThisForm::Unpaired);
            let signature = Signature::of(None, self.slice(&params), original.result);
            self.add_rule(primal, Fitted { signature, derivation, body }, written.span);
        }
    }
}
