//! A function that is differentiated is lowered a second time, with the marks and the rules that `passes/differentiate`
//! needs. So code that takes no derivative pays nothing.

mod differentials;
mod signatures;

pub use differentials::Direction;

use super::Lowerer;
use crate::hir::questions::*;
use crate::hir::{DeclId, DeclRef, Derivation, ExprRef, Key, Known, Loop, Passing, Relative, Scope};
use crate::ir::{Differentiable, FunctionId, Mark, Op, Preference, Value};
use crate::lang::words::Attr;
use crate::lang::{Flags, Pairing, Sweep};
use crate::source::sym;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Mode {
    Plain,
    Differentiated,
    /// Inside `no_diff`, in a function that is differentiated.
    Detached,
}

/// A rule for one instance of a function.
#[derive(Clone, Copy)]
struct Rule<'a> {
    adapter: DeclRef<'a>,
    derivation: &'a Derivation<'a>,
}

impl Rule<'_> {
    /// Whether it only tells the differential of a pointer that the function gives. Both sweeps need that first.
    fn moves_pointer(&self) -> bool {
        let Derivation { relative, pairings, result, .. } = *self.derivation;
        relative == Relative::Derivative(Sweep::Forward)
            && result == Pairing::Pointer
            && !pairings.contains(&Pairing::Value)
    }
}

impl<'a> Lowerer<'_, 'a> {
    fn in_mode<T>(&mut self, mode: Mode, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.mode, mode);
        let result = work(self);
        self.mode = outer;
        result
    }

    pub(super) fn detached(&mut self, value: Value) -> Value {
        if self.mode == Mode::Plain { value } else { self.b.detach(value) }
    }

    pub(super) fn without_derivative(&mut self, expr: ExprRef<'a>) -> Value {
        let mode = if self.mode == Mode::Plain { Mode::Plain } else { Mode::Detached };
        let value = self.in_mode(mode, |this| this.value(expr));
        self.detached(value)
    }

    pub(super) fn most_turns(&mut self, repeat: &Loop<'a>) -> Option<u32> {
        let term = self.concrete(repeat.most_turns.filter(|_| self.mode != Mode::Plain)?);
        u32::try_from(self.hir.types.as_integer(term)?).ok().filter(|&count| count > 0)
    }

    /// The most specific come first.
    fn rules_of(&mut self, function: DeclRef<'a>) -> Vec<Rule<'a>> {
        let is_overridden = self.hir.is_requirement(function.decl)
            && self.hir.details(function.decl).derivation.is_none()
            && self.hir.runnable(function).is_none_or(|(body, _)| body.decl != function.decl);
        let mut adapters = self.hir.find(Key { scope: Scope::Rules, name: self.hir[function.decl].name.name });
        adapters.sort_by_key(|&it| (it.in_library(), self.hir[it].generics.len()));
        let fit = |adapter| {
            let derivation = self.hir.details(adapter).derivation.filter(|it| it.primal.decl == function.decl)?;
            Some(Rule { adapter: self.hir.match_reference(adapter, derivation.primal, function)?, derivation })
        };
        adapters.into_iter().filter(|_| !is_overridden).filter_map(fit).collect()
    }

    pub(super) fn note_rules(&mut self, function: FunctionId, instance: DeclRef<'a>) {
        let mut found = Differentiable { preference: self.preference(instance.decl), ..Differentiable::default() };
        for rule in self.rules_of(instance) {
            match rule.derivation.relative {
                Relative::Derivative(sweep) => {
                    let slot = if sweep == Sweep::Forward { &mut found.forward } else { &mut found.backward };
                    slot.get_or_insert_with(|| self.hand_rule(function, instance, rule, sweep));
                }
                Relative::Partial(_) => found.partials.push(self.function(rule.adapter, Vec::new())),
                Relative::Substitute => {}
            }
        }
        self.b.derivatives.functions.insert(function, found);
    }

    fn preference(&self, function: DeclId) -> Preference {
        if self.hir.is_marked(function, Attr::PreferCheckpoint) {
            Preference::Checkpoint
        } else if self.hir.is_marked(function, Attr::PreferRecompute) {
            Preference::Recompute
        } else {
            Preference::None
        }
    }

    /// The body of a derivative, or of an instruction that has become a function so as to have rules.
    pub(super) fn generated_body(
        &mut self,
        function: FunctionId,
        instance: DeclRef<'a>,
        params: &[Value],
    ) -> Option<Value> {
        if self.hir[instance.decl].flags.contains(Flags::INTRINSIC) {
            return Some(self.in_mode(Mode::Plain, |this| this.invoke(instance, params)));
        }
        let derivation =
            self.hir.details(instance.decl).derivation.filter(|_| self.hir.body(instance.decl).is_none())?;
        self.b.derivatives.askers.push(function);
        Some(self.derivative_body(instance, derivation, params))
    }

    pub(super) fn invoke_differentiated(&mut self, function: DeclRef<'a>, arguments: &[Value]) -> Value {
        let rules = self.rules_of(function);
        if let Some(rule) = rules.iter().find(|rule| rule.derivation.relative == Relative::Substitute) {
            return self.invoke_as_written(rule.adapter, arguments);
        }
        if let Some(&rule) = rules.iter().find(|rule| rule.moves_pointer()) {
            return self.move_pointer(function, rule, arguments);
        }
        if rules.is_empty() && self.gives_no_derivative(function.decl) {
            return self.invoke_detached(function, arguments);
        }
        if rules.is_empty() && !self.is_differentiable(function.decl) {
            // If a derivative is lost here, the pass will say so.
            return self.in_mode(Mode::Plain, |this| this.invoke(function, arguments));
        }
        let is_on_integers = function.decl.in_library()
            && arguments.iter().all(|&it| self.b.types.scalar_of(self.b[it].ty).is_some_and(|it| !it.is_float()));
        let needs_function =
            self.hir[function.decl].flags.contains(Flags::INTRINSIC) && !rules.is_empty() && !is_on_integers;
        let mut arguments = arguments.to_vec();
        if !rules.is_empty() {
            self.widen_arguments(function, &mut arguments);
        }
        let constants = self.constant_parameters(function.decl);
        let result = self.with_constants(function, &arguments, &constants, |this, passed| {
            if needs_function { this.call_instance(function, passed) } else { this.invoke_as_written(function, passed) }
        });
        let gives_constant_this =
            self.hir.constant_this(function.decl) == Some(self.hir.signature(function.decl).result);
        if gives_constant_this || self.hir.has_constant_result(function.decl) {
            self.b.detach(result)
        } else if self.preference(function.decl) == Preference::Checkpoint && self.b.types.has_data(self.b[result].ty) {
            self.b.emit(Op::Mark(Mark::Checkpoint), self.b[result].ty, &[result])
        } else {
            result
        }
    }

    /// `dzero` of a type that is only known at run time, which is the same whatever that is.
    pub(super) fn is_zero_of_any_type(&self, function: DeclRef<'a>) -> bool {
        let declared = &self.hir[function.decl];
        declared.name.name == sym::DZERO
            && self.hir[declared.parent].known == Some(Known::IDifferentiable)
            && self.hir.is_dynamic(self.hir.conforming_type(function))
    }

    pub(super) fn invoke_detached(&mut self, function: DeclRef<'a>, arguments: &[Value]) -> Value {
        let constants = vec![true; arguments.len()];
        let result = self.with_constants(function, arguments, &constants, |this, passed| {
            this.in_mode(Mode::Plain, |this| this.invoke(function, passed))
        });
        self.b.detach(result)
    }

    fn is_differentiable(&self, function: DeclId) -> bool {
        // A forward rule is differentiated too, to go backward or to go a second time.
        let is_rule = self.hir.details(self.frame.instance.decl).derivation.is_some();
        match self.hir.details(function).derivation {
            Some(derivation) => derivation.relative != Relative::Derivative(Sweep::Backward),
            None => is_rule || self.hir.marked_sweep(function).is_some(),
        }
    }

    /// Whether it is meant, or has been checked to do no harm, that no derivative passes through a call from here.
    fn gives_no_derivative(&mut self, function: DeclId) -> bool {
        if self.hir.is_marked(function, Attr::TreatAsDifferentiable) {
            return true;
        }
        let caller = self.frame.instance;
        let is_checked =
            [Attr::Differentiable, Attr::ForwardDifferentiable].iter().any(|&it| self.hir.is_marked(caller.decl, it));
        let is_excused = self.frame.is_maybe_differentiable;
        !self.is_differentiable(function) && (is_excused || is_checked && self.rules_of(caller).is_empty())
    }

    /// For `this`, and each parameter.
    fn constant_parameters(&mut self, function: DeclId) -> Vec<bool> {
        let signature = self.hir.signature(function);
        let constant_this = self.hir.constant_this(function);
        let this = signature.this.map(|_| constant_this.is_some() || self.hir.is_marked(function, Attr::NoDiffThis));
        let params = signature.params.iter();
        this.into_iter()
            .chain(params.map(|it| it.flags.contains(Flags::NO_DIFF) || Some(it.ty) == constant_this))
            .collect()
    }

    /// Makes a call in which no derivative passes through the `constants`, in or out.
    fn with_constants(
        &mut self,
        function: DeclRef<'a>,
        arguments: &[Value],
        constants: &[bool],
        call: impl FnOnce(&mut Self, &[Value]) -> Value,
    ) -> Value {
        let mut passed = arguments.to_vec();
        for ((argument, passing), &is_constant) in passed.iter_mut().zip(self.passings(function)).zip(constants) {
            if is_constant && passing == Passing::In {
                *argument = self.b.detach(*argument);
            } else if is_constant && passing.is_output() && self.is_local_data(*argument) {
                let before = self.load_detached(*argument);
                *argument = self.b.temporary(before);
            }
        }
        let result = call(self, &passed);
        for (&argument, copy) in arguments.iter().zip(passed) {
            if copy != argument && self.b.is_address(argument) {
                let after = self.load_detached(copy);
                self.b.store(argument, after);
            }
        }
        result
    }

    fn is_local_data(&self, address: Value) -> bool {
        let is_number = self.b.types.scalar_of(self.b.pointee_of(address));
        matches!(self.b[self.b.root_of(address)].op, Op::Variable | Op::Parameter)
            && is_number.map_or_else(|| self.is_plain_data(address), |scalar| scalar.is_float())
    }

    fn load_detached(&mut self, address: Value) -> Value {
        let value = self.b.load(address);
        self.b.detach(value)
    }
}
