//! Calls, and the choice among overloads.

use smallvec::SmallVec;

use super::costs::Cost;
use super::expressions::{Overloads, Term};
use crate::check::Checker;
use crate::check::generics::inference::Unsolved;
use crate::check::names::lookup::Found;
use crate::diagnostics::Code;
use crate::hir::questions::*;
use crate::hir::{DeclKind, DeclRef, ExprKind, ExprRef, Passing, TypeId};
use crate::lang::Flags;
use crate::lang::words::Attr;
use crate::source::{Ident, Span, sym};

/// The first of a set of overloads, how many there are, and each argument's type and whether it is a literal.
pub type Choice<'a> = (DeclRef<'a>, usize, SmallVec<[(TypeId, Option<Option<crate::lang::Constant>>); 4]>);
/// By their parameters' types, unless two have the same.
pub type ExactOverloads = rustc_hash::FxHashMap<Vec<TypeId>, Option<crate::hir::DeclId>>;

pub struct Match<'a> {
    pub target: DeclRef<'a>,
    arguments: SmallVec<[ExprRef<'a>; 4]>,
    pub cost: Cost,
    /// Breaks ties, the smallest first.
    preference: [u32; 6],
}

/// Why a candidate doesn't apply, from the farthest miss to the nearest.
pub enum Rejection {
    Arity,
    GenericArguments,
    Unsolved(Unsolved),
    Argument(usize, TypeId),
}

pub enum Unresolved<'a> {
    NoMatch(Vec<(Found<'a>, Rejection)>),
    Ambiguous(DeclRef<'a>, DeclRef<'a>),
}

impl<'a> Checker<'_, 'a> {
    pub fn call(&mut self, callee: Term<'a>, arguments: &[ExprRef<'a>], span: Span) -> ExprRef<'a> {
        match callee {
            Term::Overloads(overloads) => self.call_overloads(&overloads, arguments, span),
            Term::Value(value) if value.ty == TypeId::ERROR => value,
            Term::Value(value) if self.lookup_member(value.ty, sym::CALL).is_empty() => {
                self.fail(Code::Call, value.span, format!("a value of type `{}` can't be called", self.show(value.ty)))
            }
            Term::Value(value) => {
                let callee = self.value_member(value, Ident { name: sym::CALL, span: value.span });
                self.call(callee, arguments, span)
            }
            Term::Generic(_) | Term::BuiltinGeneric(_) => {
                let ty = self.infer_constructed_type(callee, arguments, span);
                self.construct(ty, arguments, span)
            }
            _ => {
                let ty = self.type_from(callee, span);
                self.construct(ty, arguments, span)
            }
        }
    }

    pub fn call_overloads(&mut self, overloads: &Overloads<'a>, arguments: &[ExprRef<'a>], span: Span) -> ExprRef<'a> {
        let broken = arguments
            .iter()
            .map(|it| it.ty)
            .chain(overloads.explicit.unwrap_or_default().iter().copied())
            .any(|ty| ty == TypeId::ERROR);
        if broken {
            return self.broken(span);
        }
        match self.resolve(overloads, arguments) {
            Ok(chosen) => self.finish_call(overloads, chosen, arguments, span),
            Err(why) => {
                // A generic's constraint may hold for what a constant buffer holds, and not for the buffer.
                let contents: Vec<_> = arguments.iter().map(|&it| self.contents_of(it).unwrap_or(it)).collect();
                match self.resolve(overloads, &contents) {
                    Ok(chosen) => self.finish_call(overloads, chosen, &contents, span),
                    Err(_) => self.report_unresolved(overloads, why, arguments, span),
                }
            }
        }
    }

    /// Remembers which of the library's overloads takes arguments of these types.
    pub fn resolve(
        &mut self,
        overloads: &Overloads<'a>,
        arguments: &[ExprRef<'a>],
    ) -> Result<Match<'a>, Unresolved<'a>> {
        let is_settled = overloads.found.len() > 1
            && overloads.explicit.is_none()
            && self.unit.testing.is_empty()
            && overloads.found.iter().all(|it| {
                self[it.target.decl].in_library() && !it.target.args.iter().any(|&arg| self.types.is_generic(arg))
            })
            && arguments.iter().all(|it| it.ty != TypeId::LIST && !self.types.is_generic(it.ty));
        if !is_settled {
            return self.rank(overloads, arguments);
        }
        // What an integer literal converts to best depends on its value.
        let literal = |it: ExprRef<'a>| {
            if let ExprKind::Constant(value) = it.kind {
                Some(value.scalar.is_integer().then_some(value))
            } else {
                None
            }
        };
        let key = (
            overloads.found[0].target,
            overloads.found.len(),
            arguments.iter().map(|&it| (it.ty, literal(it))).collect(),
        );
        if let Some(&found) = self.unit.memos.choices.get(&key)
            && let Ok(chosen) = self.try_candidate(found, overloads, arguments)
        {
            return Ok(chosen);
        }
        let chosen = self.rank(overloads, arguments)?;
        let is_chosen =
            |it: &&Found<'a>| it.target.decl == chosen.target.decl && chosen.target.args.starts_with(it.target.args);
        self.unit.memos.choices.extend(overloads.found.iter().find(is_chosen).map(|&found| (key, found)));
        Ok(chosen)
    }

    /// Among very many functions of one name beside the caller, the one whose parameters are exactly these. No other can win.
    pub fn exact_overload(&mut self, name: Ident, arguments: &[ExprRef<'a>]) -> Option<Term<'a>> {
        let scope = self[self.frame.scope].parent;
        if !self.unit.memos.exact_overloads.contains_key(&(scope, name.name)) {
            let listed = self.listed(scope, name.name).to_vec();
            let is_plain = listed.iter().all(|&it| {
                matches!(self[it].kind, DeclKind::Function(_)) && !self.has_attribute(it, Attr::OverloadRank)
            });
            let mut exact = rustc_hash::FxHashMap::default();
            for decl in listed.into_iter().filter(|&it| is_plain && self[it].generics.is_empty()).collect::<Vec<_>>() {
                let types: Vec<_> = self.signature(decl).params.iter().map(|it| it.ty).collect();
                exact.entry(types).and_modify(|only| *only = None).or_insert(Some(decl));
            }
            self.unit.memos.exact_overloads.insert((scope, name.name), exact);
        }
        let types: Vec<_> = arguments.iter().map(|it| it.ty).collect();
        let decl = (*self.unit.memos.exact_overloads[&(scope, name.name)].get(&types)?)
            .filter(|&it| it.module == self.unit.id)?;
        Some(self.found_term([Found { target: DeclRef::plain(decl), distance: 0 }][..].into(), None, name))
    }

    fn rank(&mut self, overloads: &Overloads<'a>, arguments: &[ExprRef<'a>]) -> Result<Match<'a>, Unresolved<'a>> {
        let (mut best, mut rival, mut rejected): (Option<Match<'a>>, _, _) = (None, None, Vec::new());
        for &found in &overloads.found {
            let next = match self.try_candidate(found, overloads, arguments) {
                Ok(next) => next,
                Err(rejection) => {
                    rejected.push((found, rejection));
                    continue;
                }
            };
            let order = best.as_ref().map(|best| (next.cost, next.preference).cmp(&(best.cost, best.preference)));
            match best.as_ref().filter(|_| order.is_some_and(|order| order.is_eq())).map(|best| best.target) {
                Some(tied) if self.is_more_specific(next.target, tied) => (best, rival) = (Some(next), None),
                Some(tied)
                    if !self.is_more_specific(tied, next.target) && !self.are_interchangeable(tied, next.target) =>
                {
                    rival = Some(next.target)
                }
                None if order.is_none_or(|order| order.is_lt()) => (best, rival) = (Some(next), None),
                _ => {}
            }
        }
        match (best, rival) {
            (Some(best), Some(rival)) => Err(Unresolved::Ambiguous(best.target, rival)),
            (best, _) => best.ok_or(Unresolved::NoMatch(rejected)),
        }
    }

    /// A prototype and its definition, or library overloads, which are listed in order of preference.
    fn are_interchangeable(&mut self, a: DeclRef<'a>, b: DeclRef<'a>) -> bool {
        let one_body = !self[a.decl].has_body() || !self[b.decl].has_body() || a.decl.module == b.decl.module;
        let linked = (self[a.decl].flags | self[b.decl].flags).contains(Flags::EXTERN);
        a == b
            || self[a.decl].in_library()
            || (one_body || linked)
                && self.scope_of(self[a.decl].parent) == self.scope_of(self[b.decl].parent)
                && self.same_parameters(a.decl, b.decl)
    }

    /// Whether `b` takes whatever `a` does, and not the other way round.
    fn is_more_specific(&mut self, a: DeclRef<'a>, b: DeclRef<'a>) -> bool {
        let [first, second] = [a, b].map(|it| self[it.decl].parent);
        if first != second && [first, second].iter().all(|&it| matches!(self[it].kind, DeclKind::Extension)) {
            let mut applies = |general, specific| {
                let ty = self.this_type(specific);
                self.inside(specific).apply_extension(general, ty).is_some()
            };
            if applies(second, first) && !applies(first, second) {
                return true;
            }
        }
        let mut covers = |general: DeclRef<'a>, specific: DeclRef<'a>| {
            let outer = |this: &Self, it: DeclRef<'a>| DeclRef { args: &it.args[..this[it.decl].outer_generics], ..it };
            let mut arguments = Vec::new();
            for param in self.signature(specific.decl).params {
                let ty = self.substitute(param.ty, outer(self, specific));
                arguments.push(self.place_node(ExprKind::Current, ty, Span::default(), true));
            }
            let found = Found { target: outer(self, general), distance: 0 };
            let overloads =
                Overloads { name: self[general.decl].name, found: Default::default(), receiver: None, explicit: None };
            self.inside(specific.decl)
                .try_candidate(found, &overloads, &arguments)
                .is_ok_and(|it| it.cost < Cost::CHANGE)
        };
        covers(b, a) && !covers(a, b)
    }

    fn try_candidate(
        &mut self,
        found: Found<'a>,
        overloads: &Overloads<'a>,
        arguments: &[ExprRef<'a>],
    ) -> Result<Match<'a>, Rejection> {
        let decl = found.target.decl;
        let (DeclKind::Function(callable) | DeclKind::Property(callable)) = self[decl].kind else {
            return Err(Rejection::Arity);
        };
        if !(callable.fewest_arguments..=callable.most_arguments).contains(&(arguments.len() as u32)) {
            return Err(Rejection::Arity);
        }
        let (params, generics) = (self.signature(decl).params, self[decl].own_generics());
        let explicit = overloads.explicit.unwrap_or_default();
        if explicit.len() > generics.len()
            || generics.iter().zip(explicit).any(|(&param, &given)| !self.fits_parameter(param, given))
        {
            return Err(Rejection::GenericArguments);
        }
        let mut inference = self.start_inference(found.target, explicit);
        if generics.len() > explicit.len() {
            for (param, argument) in params.iter().zip(arguments) {
                let pattern = self.substitute(param.ty, found.target);
                self.infer_from_argument(&mut inference, pattern, argument, param.passing != Passing::In);
            }
        }
        let target = self.finish_inference(inference).map_err(Rejection::Unsolved)?;
        let mut chosen = Match { target, arguments: SmallVec::new(), cost: Cost::FREE, preference: [0; 6] };
        for (index, (param, &argument)) in params.iter().zip(arguments).enumerate() {
            let ty = self.substitute(param.ty, target);
            let converted = match param.passing {
                Passing::In => self.try_convert(argument, ty),
                passing => self.try_convert_place(
                    argument,
                    ty,
                    passing,
                    self[decl].in_library() || self.dialect().converts_outputs,
                ),
            };
            let (cost, converted) = converted.ok_or(Rejection::Argument(index, ty))?;
            chosen.cost = chosen.cost + cost;
            chosen.arguments.push(converted);
        }
        if !self[decl].in_library() && !self.dialect().only_widens {
            chosen.cost = chosen.cost.as_in_slangc();
        }
        let lacks_receiver = self.takes_this(decl) != overloads.receiver.is_some() && found.distance < 16;
        let hidden = !self.can_access(decl);
        let defaults = (params.len() - arguments.len().min(params.len())) as u32;
        let rank = self.attribute_number(decl, Attr::OverloadRank).unwrap_or(0);
        chosen.preference = [
            hidden.into(),
            (i64::from(i32::MAX) - rank) as u32,
            u32::from(!generics.is_empty()),
            found.distance,
            defaults,
            lacks_receiver.into(),
        ];
        Ok(chosen)
    }

    pub fn finish_call(
        &mut self,
        overloads: &Overloads<'a>,
        chosen: Match<'a>,
        written: &[ExprRef<'a>],
        span: Span,
    ) -> ExprRef<'a> {
        let Match { target, mut arguments, .. } = chosen;
        let signature = self.signature(target.decl);
        self.note_use(target.decl, overloads.name);

        for (index, param) in signature.params.iter().enumerate() {
            match (arguments.get(index), param.passing) {
                (None, _) => arguments.push(self.default_value(target, param, span)),
                (Some(converted), Passing::In) => {
                    self.warn_of_loss(written[index], converted.ty);
                    if param.flags.contains(Flags::CONSTEXPR) {
                        self.require_constant_argument(converted, param);
                    }
                }
                (Some(converted), _) => self.require_mutable(converted, "passed to a parameter that is written"),
            }
        }
        self.warn_of_aliasing(signature.params, written);
        self.check_memory_arguments(target.decl, signature.params, written);
        self.check_opened_arguments(target, overloads.receiver, written);
        if let Some(passing) = signature.this {
            let Some(receiver) = self.receiver_for(target, overloads.receiver, overloads.name) else {
                return self.broken(span);
            };
            if passing != Passing::In && (receiver.mutable || !self[target.decl].flags.contains(Flags::CONSTREF)) {
                self.require_mutable(receiver, "changed by a `[mutating]` method");
            }
            arguments.insert(0, receiver);
        }
        if matches!(self[target.decl].kind, DeclKind::Property(_)) {
            return self.access(target, &arguments, span);
        }
        // A static requirement that is called on an interface's value takes that value last, to tell whose it is.
        let is_static_requirement = signature.this.is_none() && self.is_requirement(target.decl);
        arguments.extend(overloads.receiver.filter(|it| is_static_requirement && self.is_interface(it.ty)));
        let result = self.substitute(signature.result, target);
        self.node(ExprKind::Call(target, self.slice(&arguments)), result, span)
    }

    pub fn report_unresolved(
        &mut self,
        overloads: &Overloads<'a>,
        why: Unresolved<'a>,
        arguments: &[ExprRef<'a>],
        span: Span,
    ) -> ExprRef<'a> {
        let name = match self.text(overloads.name.name) {
            "__init" => "this constructor".to_owned(),
            "__subscript" => "this subscript".to_owned(),
            name => format!("`{name}`"),
        };
        let given = self.show_list(arguments.iter().map(|argument| argument.ty));
        let mut rejected = match why {
            Unresolved::NoMatch(rejected) => rejected,
            Unresolved::Ambiguous(a, b) => {
                let places = [a, b].map(|it| (self[it.decl].name.span, "it could be this".to_owned()));
                self.error(Code::Ambiguous, span, format!("the call to {name} with ({given}) is ambiguous"))
                    .labels
                    .extend(places);
                return self.broken(span);
            }
        };
        let in_doubt = |found: &Found<'a>, this: &mut Self| {
            this.signature(found.target.decl).params.iter().any(|it| it.ty == TypeId::ERROR)
        };
        if rejected.iter().any(|(found, _)| in_doubt(found, self))
            || self.cx.skipped_names.contains(&overloads.name.name)
        {
            return self.broken(span);
        }
        rejected.sort_by_key(|(_, rejection)| match rejection {
            Rejection::Argument(index, _) => -3 - *index as i32,
            Rejection::Unsolved(_) => -2,
            Rejection::GenericArguments => -1,
            Rejection::Arity => 0,
        });
        let mut reasons = Vec::new();
        for (found, rejection) in rejected.iter().take(4) {
            reasons.push((
                self.show_signature(found.target),
                self.explain(found.target, rejection, arguments),
                self[found.target.decl].name.span,
            ));
        }
        let culprit = if let Some((_, Rejection::Argument(index, _))) = rejected.first() {
            Some(arguments[*index].span)
        } else {
            None
        };
        let constraint = if let Some((_, Rejection::Unsolved(Unsolved::Unmet(unmet)))) = rejected.first() {
            Some(unmet.span)
        } else {
            None
        };
        if let [(signature, reason, declared)] = &reasons[..] {
            let report = self.error(Code::Call, culprit.unwrap_or(span), format!("can't call {name}: {reason}"));
            match constraint.unwrap_or(*declared) {
                place if place.is_users() => {
                    report.label(place, if constraint.is_some() { "required here" } else { "declared here" })
                }
                _ => report.note(format!("it is declared as `{signature}`")),
            };
        } else {
            let report = self.error(Code::Call, span, format!("no overload of {name} takes ({given})"));
            report.labels.extend(culprit.map(|place| (place, "the closest fails on this argument".to_owned())));
            report.notes.extend(reasons.iter().map(|(signature, reason, _)| format!("`{signature}`: {reason}")));
        }
        self.broken(span)
    }

    fn explain(&mut self, target: DeclRef<'a>, rejection: &Rejection, arguments: &[ExprRef<'a>]) -> String {
        match *rejection {
            Rejection::Arity => {
                format!("it takes {} argument(s), not {}", self.signature(target.decl).params.len(), arguments.len())
            }
            Rejection::GenericArguments => "the generic arguments don't match its parameters".into(),
            Rejection::Unsolved(Unsolved::Unknown(param)) => format!("nothing tells what `{}` is", self.name_of(param)),
            Rejection::Unsolved(Unsolved::Unmet(constraint)) => self.describe_constraint(constraint),
            Rejection::Argument(index, ty) => {
                format!("argument {} is `{}`, not `{}`", index + 1, self.show(arguments[index].ty), self.show(ty))
            }
        }
    }
}
