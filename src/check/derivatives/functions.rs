//! `fwd_diff(f)` and `bwd_diff(f)`: overloads like any others, whose signatures follow from those of `f`.

use crate::check::Checker;
use crate::check::bodies::expressions::Term;
use crate::check::bodies::overloads::Overloads;
use crate::check::items::declare::Entry;
use crate::check::names::lookup::{Candidates, Found};
use crate::diagnostics::Code;
use crate::hir::questions::*;
use crate::hir::{
    Callable, DeclId, DeclKind, DeclRef, Derivation, Known, Parameter, Passing, Relative, Signature, TypeId,
};
use crate::lang::words::Attr;
use crate::lang::{Flags, Pairing, Sweep};
use crate::source::{Ident, Span, sym};
use crate::syntax::ast;

/// How a method's derivative gets its `this`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum ThisForm {
    /// It stays a method, and `this` has no differential.
    Receiver,
    /// As its first parameter, which is a pair if it can be.
    Paired,
    Unpaired,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct DerivedKey {
    primal: DeclId,
    relative: Relative,
    this: ThisForm,
}

pub fn sweep_named(name: &str) -> Option<Sweep> {
    [Sweep::Forward, Sweep::Backward].into_iter().find(|sweep| sweep.operator() == name.trim_start_matches("__"))
}

impl<'a> Checker<'_, 'a> {
    pub fn derivative_term(&mut self, sweep: Sweep, operand: ast::ExprRef<'a>, span: Span) -> Term<'a> {
        let overloads = match self.term(operand) {
            Term::Value(value) if value.ty == TypeId::ERROR => return Term::Value(value),
            Term::Value(value) if !self.lookup_member(value.ty, sym::CALL).is_empty() => {
                self.value_member(value, Ident { name: sym::CALL, span: value.span })
            }
            Term::Type(ty) => {
                let constructors = self.constructors(ty);
                let name = Ident { name: sym::INIT, span: operand.span };
                Term::Overloads(Box::new(Overloads::new(name, self.namesakes(constructors), None)))
            }
            other => other,
        };
        let Term::Overloads(overloads) = overloads else {
            return Term::Value(self.fail(
                Code::WrongKind,
                operand.span,
                format!("`{}` needs a function", sweep.operator()),
            ));
        };
        self.derivative_of(sweep, &overloads, span)
    }

    pub fn derivative_of(&mut self, sweep: Sweep, overloads: &Overloads<'a>, span: Span) -> Term<'a> {
        let mut derived = Candidates::new();
        for &found in overloads.set.found {
            if self.sweep_of(found.target.decl) >= Some(sweep) {
                self.add_derived(found, sweep, overloads.receiver.is_some(), &mut derived);
            }
        }
        if derived.is_empty() {
            self.refuse_derivative(overloads, sweep, span);
            return Term::Value(self.broken(span));
        }
        Term::Overloads(Box::new(Overloads { set: self.namesakes(derived), ..*overloads }))
    }

    fn add_derived(&mut self, found: Found<'a>, sweep: Sweep, has_receiver: bool, all: &mut Candidates<'a>) {
        let primal = found.target.decl;
        let has_implicit_this = self.frame.meaning_of(sym::THIS).is_some();
        let forms: &[_] = match (self.takes_this(primal), has_receiver, has_implicit_this) {
            (false, ..) | (true, true, _) => &[ThisForm::Receiver],
            (true, false, true) => &[ThisForm::Receiver, ThisForm::Paired],
            (true, false, false) => &[ThisForm::Paired],
        };
        for &this in forms {
            let decl = self.relative_function(primal, Relative::Derivative(sweep), this);
            all.push(Found { target: DeclRef { decl, ..found.target }, ..found });
        }
    }

    fn refuse_derivative(&mut self, overloads: &Overloads<'a>, sweep: Sweep, span: Span) {
        let name = self.text(overloads.name.name);
        let first = overloads.set.found.first().map(|it| it.target.decl);
        let message = match first.and_then(|decl| self.derivation(decl)) {
            Some(inner) if inner.relative == Relative::Derivative(Sweep::Backward) => {
                "what `bwd_diff` gives can't be differentiated again".into()
            }
            _ => format!("`{}` needs `{name}` to be marked `[Differentiable]`", sweep.operator()),
        };
        let declared = first.map(|decl| (self[decl].name.span, "declared here".to_owned()));
        self.error(Code::Derivative, span, message).labels.extend(declared);
    }

    pub fn derivation(&self, decl: DeclId) -> Option<&'a Derivation<'a>> {
        if self.is_own(decl) { self.unit.memos.derivations.get(&decl).copied() } else { self.details(decl).derivation }
    }

    /// The most that the function can be differentiated.
    pub fn sweep_of(&mut self, function: DeclId) -> Option<Sweep> {
        match self.derivation(function) {
            Some(inner) if inner.relative == Relative::Derivative(Sweep::Forward) => return Some(Sweep::Backward),
            Some(_) => return None,
            None => {}
        }
        let marked = self.marked_sweep(function);
        if marked == Some(Sweep::Backward) {
            return marked;
        }
        let given = |relative| if let Relative::Derivative(sweep) = relative { sweep } else { Sweep::Backward };
        self.rules_for(function).into_iter().map(given).max().max(marked)
    }

    pub(super) fn relative_function(&mut self, primal: DeclId, relative: Relative, this: ThisForm) -> DeclId {
        let key = DerivedKey { primal, relative, this };
        if let Some(&known) = self.unit.memos.derived_functions.get(&key) {
            return known;
        }
        let (signature, derivation) = self.inside(primal).derived_signature(primal, relative, this);
        let decl = self.declare_relative(self[primal].parent, self[primal].name, signature, derivation);
        let constraints = self.constraints(primal).into_vec();
        self.unit.memos.constraints.insert(decl, constraints);
        let original = self[primal];
        let derived = self.program.amend(decl);
        derived.generics = original.generics;
        derived.flags.set(Flags::STATIC, signature.this.is_none());
        self.unit.memos.derived_functions.insert(key, decl);
        decl
    }

    pub(super) fn declare_relative(
        &mut self,
        parent: DeclId,
        name: Ident,
        signature: Signature<'a>,
        derivation: Derivation<'a>,
    ) -> DeclId {
        let has_default = |param: &Parameter| param.decl.is_some_and(|decl| self.has_initial_value(decl));
        let required = signature.params.iter().rposition(|param| !has_default(param)).map_or(0, |last| last + 1);
        let packs = signature.params.iter().filter(|param| self.is_pack(param.ty)).count();
        let most_arguments = if packs == 0 { signature.params.len() as u32 } else { u32::MAX };
        let callable =
            Callable { has_body: true, fewest_arguments: required.saturating_sub(packs) as u32, most_arguments };
        let decl = self.add_decl(parent, Entry::generated(name, DeclKind::Function(callable)));
        self.program.amend(decl).flags = Flags::PUBLIC | Flags::GENERATED;
        self.unit.memos.signatures.insert(decl, Some(self.arena.alloc(signature)));
        self.unit.memos.derivations.insert(decl, self.arena.alloc(derivation));
        decl
    }

    /// Its parameters, with `this` as the first.
    pub(super) fn all_parameters(&mut self, function: DeclId) -> Vec<Parameter> {
        let signature = self.signature(function);
        let mut params = signature.params.to_vec();
        if let Some((passing, owner)) = signature.this.zip(self.owner_of(function)) {
            let name = Ident { name: sym::THIS, ..self[function].name };
            let flags = if self.is_marked(function, Attr::NoDiffThis) { Flags::NO_DIFF } else { Flags::empty() };
            params.insert(0, Parameter { name, ty: self.this_type(owner), passing, flags, decl: None });
        }
        params
    }

    pub(super) fn parameter_pairing(&mut self, param: &Parameter) -> Pairing {
        if param.flags.contains(Flags::NO_DIFF) { Pairing::None } else { self.pairing_of(param.ty) }
    }

    pub(super) fn result_pairing(&mut self, function: DeclId) -> Pairing {
        let result = self.signature(function).result;
        if self.has_constant_result(function) { Pairing::None } else { self.pairing_of(result) }
    }

    /// The checker must be inside the primal, whose constraints tell what is differentiable.
    pub(super) fn derived_signature(
        &mut self,
        primal: DeclId,
        relative: Relative,
        this: ThisForm,
    ) -> (Signature<'a>, Derivation<'a>) {
        let original = self.signature(primal);
        let originals = self.all_parameters(primal);
        let mut pairings: Vec<_> = originals.iter().map(|param| self.parameter_pairing(param)).collect();
        if original.this.is_some() && this != ThisForm::Paired {
            pairings[0] = Pairing::None;
        }
        let result = self.result_pairing(primal);
        let mut params = Vec::new();
        for (&param, &pairing) in originals.iter().zip(&pairings) {
            params.extend(match relative {
                Relative::Derivative(Sweep::Forward) => Some(self.paired(param, pairing)),
                Relative::Derivative(Sweep::Backward) => self.backward_parameter(param, pairing),
                _ => Some(param),
            });
        }
        let mut signature = Signature::of(None, &[], original.result);
        match relative {
            Relative::Derivative(Sweep::Forward) => signature.result = self.pair_type(original.result, result),
            Relative::Derivative(Sweep::Backward) => {
                signature.result = TypeId::VOID;
                if result == Pairing::Value {
                    let ty = self.differential_of(original.result);
                    params.push(self.generated_parameter("dResult", ty, primal));
                }
            }
            _ => {}
        }
        if original.this.is_some() && this == ThisForm::Receiver {
            signature.this = Some(params.remove(0).passing);
        }
        signature.params = self.slice(&params);
        (signature, Derivation { primal: self.identity(primal), relative, pairings: self.slice(&pairings), result })
    }

    pub(super) fn generated_parameter(&self, name: &str, ty: TypeId, function: DeclId) -> Parameter {
        let name = Ident { name: self.names.intern(name), ..self[function].name };
        Parameter { name, ty, passing: Passing::In, flags: Flags::empty(), decl: None }
    }

    fn pair_type(&mut self, ty: TypeId, pairing: Pairing) -> TypeId {
        let pair = match pairing {
            Pairing::None => return ty,
            Pairing::Value => Known::DifferentialPair,
            Pairing::Pointer => Known::DifferentialPtrPair,
        };
        self.library_type(pair, &[ty])
    }

    fn paired(&mut self, param: Parameter, pairing: Pairing) -> Parameter {
        if pairing == Pairing::None {
            return param;
        }
        Parameter { ty: self.pair_type(param.ty, pairing), flags: Flags::empty(), decl: None, ..param }
    }

    fn backward_parameter(&mut self, param: Parameter, pairing: Pairing) -> Option<Parameter> {
        Some(match (pairing, param.passing) {
            (Pairing::Value, Passing::Out) => {
                let ty = self.differential_of(param.ty);
                Parameter { ty, passing: Passing::In, flags: Flags::empty(), decl: None, ..param }
            }
            (Pairing::Value, _) => Parameter { passing: Passing::InOut, ..self.paired(param, pairing) },
            (_, Passing::Out) => return None,
            (_, Passing::InOut) => Parameter { passing: Passing::In, ..self.paired(param, pairing) },
            _ => self.paired(param, pairing),
        })
    }
}
