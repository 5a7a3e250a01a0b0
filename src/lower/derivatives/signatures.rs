//! Between the signatures that derivatives have in the source, with pairs, and those that they have in the IR, with
//! shadows. `fwd_diff(f)` goes one way, and a rule that the user wrote goes the other.

use super::{Direction, Mode, Rule};
use crate::diagnostics::Report;
use crate::hir::questions::*;
use crate::hir::{DeclId, DeclRef, Derivation, Known, LIBRARY, Passing, Relative, Type, TypeId};
use crate::ir::{Derivative, FunctionId, HandRule, Holds, Mark, Op, Pairs, Ty, Value};
use crate::lang::{Pairing, Sweep};
use crate::lower::Lowerer;

const PRIMAL: u32 = 0;
const DIFFERENTIAL: u32 = 1;

/// A parameter of the function that is differentiated.
#[derive(Clone, Copy)]
struct Original {
    ty: TypeId,
    passing: Passing,
    pairing: Pairing,
}

/// The function that is differentiated.
struct Primal<'a> {
    function: DeclRef<'a>,
    params: Vec<Original>,
    /// If it is paired.
    result: Option<TypeId>,
}

/// A value and its shadow, or the addresses of both.
#[derive(Clone, Copy)]
struct Shadowed {
    ty: TypeId,
    primal: Value,
    shadow: Value,
}

/// What is copied between a pair and its halves after a call.
struct Output {
    pair: Value,
    halves: Shadowed,
}

fn pairs_of(derivation: &Derivation<'_>) -> Pairs {
    let params = derivation.pairings.iter().map(|&it| it == Pairing::Value).collect();
    Pairs { params, result: derivation.result == Pairing::Value }
}

impl<'a> Lowerer<'_, 'a> {
    fn originals(&mut self, primal: DeclRef<'a>, derivation: &Derivation<'a>) -> Vec<Original> {
        let params = self.parameters_of(primal).into_iter().zip(derivation.pairings);
        params.map(|((ty, passing), &pairing)| Original { ty, passing, pairing }).collect()
    }

    fn primal(&mut self, function: DeclRef<'a>, derivation: &Derivation<'a>) -> Primal<'a> {
        let result = self.hir.signature(function.decl).result;
        let result = (derivation.result == Pairing::Value).then(|| self.hir.substitute(result, function));
        Primal { function, params: self.originals(function, derivation), result }
    }

    fn held(&mut self, value: Value) -> Value {
        if self.b.is_address(value) { self.b.load(value) } else { value }
    }

    fn split_pair(&mut self, ty: TypeId, pair: Value) -> Shadowed {
        let pair = self.held(pair);
        let primal = self.b.extract_at(pair, PRIMAL);
        let differential = self.b.extract_at(pair, DIFFERENTIAL);
        Shadowed { ty, primal, shadow: self.translate(Direction::ToShadow, ty, Some(primal), differential) }
    }

    fn join_pair(&mut self, halves: Shadowed) -> Value {
        let (primal, shadow) = (self.held(halves.primal), self.held(halves.shadow));
        let differential = self.translate(Direction::ToDifferential, halves.ty, Some(primal), shadow);
        let pair = self.pair_type(Known::DifferentialPair, halves.ty);
        self.b.construct(pair, &[primal, differential])
    }

    fn pair_type(&mut self, pair: Known, ty: TypeId) -> Ty {
        let decl = self.hir.known_decl(pair);
        let pair = self.hir.types.intern(Type::Named(DeclRef { decl, args: self.hir.slice(&[ty]) }));
        self.ty(pair)
    }

    fn new_variable(&mut self, ty: TypeId) -> Value {
        let ty = self.ty(ty);
        self.b.variable(ty)
    }

    fn accompanied(&mut self, pair: Value) -> Value {
        let pair = self.held(pair);
        let halves = [PRIMAL, DIFFERENTIAL].map(|index| self.b.extract_at(pair, index));
        self.b.emit(Op::Mark(Mark::Accompanied), self.b[halves[0]].ty, &halves)
    }

    fn pointer_pair(&mut self, ty: TypeId, pointer: Value) -> Value {
        let pair = self.pair_type(Known::DifferentialPtrPair, ty);
        let differential = self.b.types.part(pair, DIFFERENTIAL);
        let companion = self.b.emit(Op::Mark(Mark::Companion), differential, &[pointer]);
        self.b.construct(pair, &[pointer, companion])
    }

    pub(super) fn move_pointer(&mut self, primal: DeclRef<'a>, rule: Rule<'a>, arguments: &[Value]) -> Value {
        let mut passed = arguments.to_vec();
        for (argument, original) in passed.iter_mut().zip(self.originals(primal, rule.derivation)) {
            if original.pairing == Pairing::Pointer {
                *argument = self.pointer_pair(original.ty, *argument);
            }
        }
        let pair = self.in_mode(Mode::Plain, |this| this.invoke(rule.adapter, &passed));
        self.accompanied(pair)
    }

    /// Going backward, only the result itself can tell which type an interface's differential is of.
    fn result_to_go_by(&mut self, primal: DeclRef<'a>, arguments: &[Value]) -> Option<Value> {
        let ty = self.result_of(primal);
        let is_needed =
            self.b.types.holds(ty).contains(Holds::DYNAMIC) && !arguments.iter().any(|&it| self.b.is_address(it));
        is_needed.then(|| self.in_mode(Mode::Plain, |this| this.invoke(primal, arguments)))
    }

    /// What the signatures below have no place for.
    fn lack_of_form(&mut self, primal: DeclRef<'a>, derivation: &Derivation<'a>) -> Option<Report> {
        let signature = self.hir.signature(primal.decl);
        let is_written = |it: &Original| it.pairing == Pairing::Pointer && it.passing != Passing::In;
        let what = if signature.throws.is_some() || signature.returns_place {
            "the derivative of a function that throws, or that gives a reference"
        } else if derivation.result == Pairing::Pointer || self.originals(primal, derivation).iter().any(is_written) {
            "the derivative of a function that gives a differentiable pointer"
        } else {
            return None;
        };
        Some(Report::unsupported(self.blame(), what))
    }

    pub(super) fn derivative_body(
        &mut self,
        instance: DeclRef<'a>,
        derivation: &Derivation<'a>,
        params: &[Value],
    ) -> Value {
        let Relative::Derivative(sweep) = derivation.relative else { unreachable!("only these are called") };
        let primal = self.hir.substitute_ref(derivation.primal, instance);
        let rules = self.rules_of(primal);
        let has_substitute = rules.iter().any(|rule| rule.derivation.relative == Relative::Substitute);
        let is_same = |rule: &&Rule<'a>| {
            rule.derivation.relative == derivation.relative && rule.derivation.pairings == derivation.pairings
        };
        if let Some(rule) = rules.iter().find(is_same).filter(|_| !has_substitute) {
            return self.invoke_as_written(rule.adapter, params);
        }
        if let Some(report) = self.lack_of_form(primal, derivation) {
            let ty = self.result_of(instance);
            return self.refuse(report, ty);
        }
        let function = self.ask_for(primal, sweep, pairs_of(derivation));
        let primal = self.primal(primal, derivation);
        match sweep {
            Sweep::Forward => self.call_forward(function, &primal, params),
            Sweep::Backward => self.call_backward(function, &primal, params),
        }
    }

    fn ask_for(&mut self, primal: DeclRef<'a>, sweep: Sweep, pairs: Pairs) -> FunctionId {
        let mut types = Vec::new();
        for (ty, passing) in self.parameters_of(primal) {
            let ty = self.ty(ty);
            types.push(if passing == Passing::In { ty } else { self.b.types.address(ty) });
        }
        let (result, span) = (self.result_of(primal), self.blame());
        let caller = self.glue(&types, result, |this, params| {
            this.under(DeclRef::plain(DeclId::root(LIBRARY)), |this| {
                this.in_mode(Mode::Differentiated, |this| this.invoke(primal, params))
            })
        });
        self.b[caller].name = self.hir.name_of(primal.decl).to_owned();
        self.b[caller].span = span;
        self.b[caller].inline = None;
        let wanted = Derivative { primal: caller, sweep, pairs };
        let function = self.b.declare_derivative(&wanted);
        self.b.derivatives.asked.insert(function, wanted);
        function
    }

    fn call_forward(&mut self, function: FunctionId, primal: &Primal<'a>, params: &[Value]) -> Value {
        let (mut primals, mut shadows, mut outputs) = (Vec::new(), Vec::new(), Vec::new());
        for (&Original { ty, passing, pairing }, &param) in primal.params.iter().zip(params) {
            let halves = match (pairing, passing) {
                (Pairing::None, _) => {
                    primals.push(param);
                    continue;
                }
                (Pairing::Pointer, _) => {
                    primals.push(self.accompanied(param));
                    continue;
                }
                (_, Passing::In) => self.split_pair(ty, param),
                (_, Passing::Out) => Shadowed { ty, primal: self.new_variable(ty), shadow: self.zeroed_variable(ty) },
                _ => {
                    let values = self.split_pair(ty, param);
                    Shadowed { ty, primal: self.b.temporary(values.primal), shadow: self.b.temporary(values.shadow) }
                }
            };
            primals.push(halves.primal);
            shadows.push(halves.shadow);
            outputs.extend((passing != Passing::In).then_some(Output { pair: param, halves }));
        }
        let slot = primal.result.map(|ty| self.new_variable(ty));
        let value = self.b.call(function, &[&primals, &shadows, slot.as_slice()].concat());
        self.write_pairs(outputs);
        primal.result.zip(slot).map_or(value, |(ty, shadow)| self.join_pair(Shadowed { ty, primal: value, shadow }))
    }

    fn zeroed_variable(&mut self, ty: TypeId) -> Value {
        let ty = self.ty(ty);
        let zero = self.b.zero(ty);
        self.b.temporary(zero)
    }

    fn write_pairs(&mut self, outputs: Vec<Output>) {
        for output in outputs {
            let pair = self.join_pair(output.halves);
            self.b.store(output.pair, pair);
        }
    }

    fn call_backward(&mut self, function: FunctionId, primal: &Primal<'a>, params: &[Value]) -> Value {
        let (mut primals, mut shadows, mut outputs) = (Vec::new(), Vec::new(), Vec::new());
        let mut params = params.iter().copied();
        for &Original { ty, passing, pairing } in &primal.params {
            if passing == Passing::Out {
                primals.push(self.new_variable(ty));
                if pairing == Pairing::Value {
                    let shadow = self.translate(Direction::ToShadow, ty, None, params.next().expect("it has one"));
                    shadows.push(self.b.temporary(shadow));
                }
                continue;
            }
            let param = params.next().expect("only an `out` parameter may have none");
            let primal = match pairing {
                Pairing::None => param,
                Pairing::Pointer => self.accompanied(param),
                Pairing::Value => {
                    let Shadowed { primal, shadow, .. } = self.split_pair(ty, param);
                    let shadow = if passing == Passing::In { self.new_variable(ty) } else { self.b.temporary(shadow) };
                    shadows.push(shadow);
                    outputs.push(Output { pair: param, halves: Shadowed { ty, primal, shadow } });
                    primal
                }
            };
            let needs_copy = passing != Passing::In && !self.b.is_address(primal);
            primals.push(if needs_copy { self.b.temporary(primal) } else { primal });
        }
        if let Some((ty, given)) = primal.result.zip(params.next()) {
            let result = self.result_to_go_by(primal.function, &primals);
            shadows.push(self.translate(Direction::ToShadow, ty, result, given));
        }
        let nothing = self.b.call(function, &[primals, shadows].concat());
        self.write_pairs(outputs);
        nothing
    }

    /// The rule, as a derivative in the IR of `function`, which is `primal` lowered.
    pub(super) fn hand_rule(
        &mut self,
        function: FunctionId,
        primal: DeclRef<'a>,
        rule: Rule<'a>,
        sweep: Sweep,
    ) -> HandRule {
        let pairs = pairs_of(rule.derivation);
        let types = self.b.derived_types(function, sweep, &pairs);
        let lack = self.lack_of_form(primal, rule.derivation);
        let primal = self.primal(primal, rule.derivation);
        let function = self.glue(&types.params, types.result, |this, params| match (lack, sweep) {
            (Some(report), _) => this.refuse(report, types.result),
            (_, Sweep::Forward) => this.call_forward_rule(rule.adapter, &primal, params),
            (_, Sweep::Backward) => this.call_backward_rule(rule.adapter, &primal, params),
        });
        HandRule { function, pairs }
    }

    fn call_forward_rule(&mut self, rule: DeclRef<'a>, primal: &Primal<'a>, params: &[Value]) -> Value {
        let (primals, shadows) = params.split_at(primal.params.len());
        let mut shadows = shadows.iter().copied();
        let (mut arguments, mut outputs) = (Vec::new(), Vec::new());
        for (&Original { ty, passing, pairing }, &primal) in primal.params.iter().zip(primals) {
            arguments.push(match pairing {
                Pairing::None => primal,
                Pairing::Pointer => self.pointer_pair(ty, primal),
                Pairing::Value => {
                    let halves = Shadowed { ty, primal, shadow: shadows.next().expect("it is paired") };
                    let pair = self.join_pair(halves);
                    let pair = if passing == Passing::In { pair } else { self.b.temporary(pair) };
                    outputs.extend((passing != Passing::In).then_some(Output { pair, halves }));
                    pair
                }
            });
        }
        let value = self.invoke_as_written(rule, &arguments);
        for Output { pair, halves } in outputs {
            let after = self.split_pair(halves.ty, pair);
            self.b.store(halves.primal, after.primal);
            self.b.store(halves.shadow, after.shadow);
        }
        let Some((ty, slot)) = primal.result.zip(shadows.next()) else { return value };
        let halves = self.split_pair(ty, value);
        self.b.store(slot, halves.shadow);
        halves.primal
    }

    fn call_backward_rule(&mut self, rule: DeclRef<'a>, primal: &Primal<'a>, params: &[Value]) -> Value {
        let (primals, shadows) = params.split_at(primal.params.len());
        let mut shadows = shadows.iter().copied();
        let (mut arguments, mut outputs) = (Vec::new(), Vec::new());
        for (&Original { ty, passing, pairing }, &primal) in primal.params.iter().zip(primals) {
            if pairing != Pairing::Value {
                arguments.extend(match (pairing, passing) {
                    (_, Passing::Out) => None,
                    (Pairing::Pointer, _) => Some(self.pointer_pair(ty, primal)),
                    (_, Passing::InOut) => Some(self.b.load(primal)),
                    _ => Some(primal),
                });
                continue;
            }
            let halves = Shadowed { ty, primal, shadow: shadows.next().expect("it is paired") };
            let zero = self.b.zero(self.b.pointee_of(halves.shadow));
            if passing == Passing::Out {
                let shadow = self.b.load(halves.shadow);
                arguments.push(self.translate(Direction::ToDifferential, ty, None, shadow));
                self.b.store(halves.shadow, zero);
                continue;
            }
            let pair =
                self.join_pair(if passing == Passing::In { Shadowed { shadow: zero, ..halves } } else { halves });
            let pair = self.b.temporary(pair);
            outputs.push(Output { pair, halves });
            arguments.push(pair);
        }
        if let Some((ty, shadow)) = primal.result.zip(shadows.next()) {
            let result = self.result_to_go_by(primal.function, primals);
            arguments.push(self.translate(Direction::ToDifferential, ty, result, shadow));
        }
        let nothing = self.in_mode(Mode::Plain, |this| this.invoke(rule, &arguments));
        for Output { pair, halves } in outputs {
            let after = self.split_pair(halves.ty, pair);
            self.b.store(halves.shadow, after.shadow);
        }
        nothing
    }
}
