//! The choice among overloads.

use std::borrow::Cow;
use std::cmp::{Ordering, Reverse};

use smallvec::SmallVec;

use super::costs::Cost;
use super::overload_index::Choice;
use crate::check::Checker;
use crate::check::generics::inference::Unsolved;
use crate::check::names::lookup::{Found, SCOPE_DISTANCE};
use crate::check::names::namesakes::Namesakes;
use crate::hir::questions::*;
use crate::hir::{DeclId, DeclKind, DeclRef, ExprKind, ExprRef, Passing, Type, TypeId};
use crate::lang::Flags;
use crate::lang::words::Attr;
use crate::source::{Ident, Span};

/// A function's name, before the call's arguments are known.
#[derive(Clone, Debug)]
pub struct Overloads<'a> {
    pub name: Ident,
    pub set: Namesakes<'a>,
    pub receiver: Option<ExprRef<'a>>,
    /// The generic arguments that were written.
    pub explicit: Option<&'a [TypeId]>,
}

/// An overload that can take the arguments.
pub struct Match<'a> {
    found: Found<'a>,
    pub target: DeclRef<'a>,
    /// Converted to the parameters' types.
    pub arguments: SmallVec<[ExprRef<'a>; 4]>,
    pub cost: Cost,
    preference: Preference,
}

/// Breaks a tie of costs. The fields are in order of weight, and the smallest wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Preference {
    is_hidden: bool,
    rank: Reverse<i64>,
    is_generic: bool,
    is_variadic: bool,
    distance: u32,
    /// How far the arguments' precisions are from the parameters'.
    other_precisions: usize,
    defaults: usize,
    mistakes_receiver: bool,
}

/// Why an overload doesn't apply.
pub enum Rejection<'a> {
    Arity,
    GenericArguments,
    /// No instance of a template fits.
    Deduction,
    Unsolved(Unsolved),
    Argument {
        index: usize,
        given: ExprRef<'a>,
        wanted: TypeId,
    },
}

pub struct Rejected<'a> {
    pub target: DeclRef<'a>,
    pub why: Rejection<'a>,
}

pub enum Unresolved<'a> {
    NoMatch(Vec<Rejected<'a>>),
    Ambiguous(DeclRef<'a>, DeclRef<'a>),
}

pub type Resolution<'a> = Result<Match<'a>, Unresolved<'a>>;

impl<'a> Overloads<'a> {
    pub fn new(name: Ident, set: Namesakes<'a>, receiver: Option<ExprRef<'a>>) -> Self {
        Overloads { name, set, receiver, explicit: None }
    }
}

impl<'a> Checker<'_, 'a> {
    pub fn resolve(&mut self, overloads: &Overloads<'a>, arguments: &[ExprRef<'a>]) -> Resolution<'a> {
        let index = overloads.set.index.filter(|_| overloads.explicit.is_none() && self.unit.testing.is_empty());
        let Some(index) = index else { return self.best_of(overloads.set.found, overloads, arguments) };
        let goes_by_precision = self.dialect().precisions_are_types && self.is_own(overloads.set.found[0].target.decl);
        let shape = self.call_shape(overloads.receiver.is_some(), arguments).filter(|_| !goes_by_precision);
        if let Some(earlier) = shape.as_ref().and_then(|shape| self.earlier_choice(index, shape))
            && let Ok(chosen) = self.repeat_choice(earlier, overloads, arguments)
        {
            return Ok(chosen);
        }
        let chosen = match self.exact_match(overloads, arguments) {
            Some(exact) => exact,
            None => self.best_of(overloads.set.found, overloads, arguments)?,
        };
        if let Some(shape) = shape {
            self.remember_choice(index, shape, Choice { found: chosen.found, instance: chosen.target });
        }
        Ok(chosen)
    }

    fn repeat_choice(
        &mut self,
        choice: Choice<'a>,
        overloads: &Overloads<'a>,
        arguments: &[ExprRef<'a>],
    ) -> Result<Match<'a>, Rejection<'a>> {
        // What is inferred from a matrix may also depend on the order that it is declared with.
        let has_order = |it: &ExprRef<'a>| matches!(self.types.get(self.innermost(it.ty)), Type::Matrix(..));
        if self.is_variadic(choice.instance.decl) || arguments.iter().any(has_order) {
            return self.try_candidate(choice.found, overloads, arguments);
        }
        self.try_instance(choice, overloads, arguments, arguments.len())
    }

    /// The best overload, if it needs no conversion.
    fn exact_match(&mut self, overloads: &Overloads<'a>, arguments: &[ExprRef<'a>]) -> Option<Match<'a>> {
        let shortlist = self.shortlist(overloads.set, arguments);
        self.best_of(&shortlist, overloads, arguments).ok().filter(|best| best.cost == Cost::FREE)
    }

    /// The same, if it isn't the library's.
    pub fn users_exact_match(&mut self, overloads: &Overloads<'a>, arguments: &[ExprRef<'a>]) -> Option<Match<'a>> {
        let mut shortlist = self.shortlist(overloads.set, arguments);
        shortlist.retain(|found| !found.target.decl.in_library());
        self.best_of(&shortlist, overloads, arguments).ok().filter(|best| best.cost == Cost::FREE)?;
        self.exact_match(overloads, arguments).filter(|best| !best.target.decl.in_library())
    }

    fn best_of(&mut self, found: &[Found<'a>], overloads: &Overloads<'a>, arguments: &[ExprRef<'a>]) -> Resolution<'a> {
        let mut best: Option<Match<'a>> = None;
        let mut rival = None;
        let mut rejected = Vec::new();
        for &found in found {
            let next = match self.try_candidate(found, overloads, arguments) {
                Ok(next) => next,
                Err(why) => {
                    rejected.push(Rejected { target: found.target, why });
                    continue;
                }
            };
            match best.as_ref().map_or(Ordering::Less, |best| self.compare(&next, best)) {
                Ordering::Less => {
                    best = Some(next);
                    rival = None;
                }
                Ordering::Equal => rival = Some(next.target),
                Ordering::Greater => {}
            }
        }
        match (best, rival) {
            (Some(best), Some(rival)) => Err(Unresolved::Ambiguous(best.target, rival)),
            (Some(best), None) => Ok(best),
            (None, _) => Err(Unresolved::NoMatch(rejected)),
        }
    }

    /// The lesser is the better.
    fn compare(&mut self, later: &Match<'a>, earlier: &Match<'a>) -> Ordering {
        let order = (later.cost, later.preference).cmp(&(earlier.cost, earlier.preference));
        if order.is_ne() {
            return order;
        }
        let (later, earlier) = (later.target, earlier.target);
        // As in slangc. The library's overloads are written for the rule below alone.
        let counts = [later, earlier].map(|it| self[it.decl].own_generics().len());
        if counts[0] != counts[1] && !later.decl.in_library() && !earlier.decl.in_library() {
            return counts[0].cmp(&counts[1]);
        }
        if self.is_more_specific(later, earlier) {
            return Ordering::Less;
        }
        if self.is_more_specific(earlier, later) || self.are_interchangeable(earlier, later) {
            return Ordering::Greater;
        }
        Ordering::Equal
    }

    /// A prototype and its definition, or library overloads, which are listed in order of preference.
    pub fn are_interchangeable(&mut self, a: DeclRef<'a>, b: DeclRef<'a>) -> bool {
        if a == b || a.decl.in_library() {
            return true;
        }
        let has_one_body = !self[a.decl].has_body() || !self[b.decl].has_body() || a.decl.module == b.decl.module;
        let is_linked = (self[a.decl].flags | self[b.decl].flags).contains(Flags::EXTERN);
        let share_scope = self.scope_of(self[a.decl].parent) == self.scope_of(self[b.decl].parent);
        (has_one_body || is_linked) && share_scope && self.same_parameters(a.decl, b.decl)
    }

    /// Whether `b` takes whatever `a` does, and not the other way round.
    fn is_more_specific(&mut self, a: DeclRef<'a>, b: DeclRef<'a>) -> bool {
        let (first, second) = (self[a.decl].parent, self[b.decl].parent);
        let is_extension = |holder: DeclId| matches!(self[holder].kind, DeclKind::Extension);
        let in_two_extensions = first != second && is_extension(first) && is_extension(second);
        if in_two_extensions && self.extension_covers(second, first) && !self.extension_covers(first, second) {
            return true;
        }
        self.covers(b, a) && !self.covers(a, b)
    }

    fn extension_covers(&mut self, general: DeclId, specific: DeclId) -> bool {
        let ty = self.this_type(specific);
        self.inside(specific).apply_extension(general, ty).is_some()
    }

    /// Whether `general` can be called with the parameters of `specific`.
    fn covers(&mut self, general: DeclRef<'a>, specific: DeclRef<'a>) -> bool {
        let [general, specific] =
            [general, specific].map(|it| DeclRef { args: &it.args[..self[it.decl].outer_generics], ..it });
        let mut arguments = Vec::new();
        for param in self.signature(specific.decl).params {
            let ty = self.substitute(param.ty, specific);
            arguments.push(self.place_node(ExprKind::Current, ty, Span::default(), true));
        }
        let overloads = Overloads::new(self[general.decl].name, Namesakes::default(), None);
        let found = Found { target: general, distance: 0 };
        self.inside(specific.decl).try_candidate(found, &overloads, &arguments).is_ok_and(|it| it.cost < Cost::CHANGE)
    }

    fn try_candidate(
        &mut self,
        found: Found<'a>,
        overloads: &Overloads<'a>,
        arguments: &[ExprRef<'a>],
    ) -> Result<Match<'a>, Rejection<'a>> {
        let decl = found.target.decl;
        if !matches!(self[decl].kind, DeclKind::Function(it) | DeclKind::Property(it) if it.takes(arguments.len())) {
            return Err(Rejection::Arity);
        }
        let explicit = overloads.explicit.unwrap_or_default();
        if self.template(decl).is_some() {
            let instance =
                self.function_instance(found, explicit, arguments, overloads.name.span).ok_or(Rejection::Deduction)?;
            let mut chosen =
                self.try_candidate(instance, &Overloads { explicit: None, ..overloads.clone() }, arguments)?;
            chosen.preference.is_generic = true;
            return Ok(Match { found, ..chosen });
        }
        let given = arguments.len();
        let arguments = self.packed_arguments(found.target, explicit, arguments).ok_or(Rejection::Arity)?;
        let target = self.with_generic_arguments(found.target, explicit, arguments.as_ref())?;
        self.try_instance(Choice { found, instance: target }, overloads, &arguments, given)
    }

    /// `given` is how many arguments were written, before any were packed.
    fn try_instance(
        &mut self,
        Choice { found, instance: target }: Choice<'a>,
        overloads: &Overloads<'a>,
        arguments: &[ExprRef<'a>],
        given: usize,
    ) -> Result<Match<'a>, Rejection<'a>> {
        let decl = target.decl;
        let converts_outputs = decl.in_library() || self.dialect().converts_outputs;
        let mut converted = SmallVec::new();
        let mut total = Cost::FREE;
        for (index, (param, &argument)) in self.signature(decl).params.iter().zip(arguments).enumerate() {
            let wanted = self.substitute(param.ty, target);
            let conversion = match param.passing {
                Passing::In => self.try_convert(argument, wanted),
                passing => self.try_convert_place(argument, wanted, passing, converts_outputs),
            };
            let (cost, argument) = conversion.ok_or(Rejection::Argument { index, given: argument, wanted })?;
            total = total + cost;
            converted.push(argument);
        }
        if !decl.in_library() && !self.dialect().only_widens {
            total = total.as_in_slangc();
        }
        let mut preference = self.preference(found, overloads.receiver.is_some(), given);
        if self.dialect().precisions_are_types && self.is_own(decl) {
            preference.other_precisions = self.precision_distance(decl, arguments);
        }
        Ok(Match { found, target, arguments: converted, cost: total, preference })
    }

    /// One argument for each parameter. A pack whose length is open gets an even share of what the others leave.
    fn packed_arguments<'s>(
        &mut self,
        function: DeclRef<'a>,
        explicit: &[TypeId],
        arguments: &'s [ExprRef<'a>],
    ) -> Option<Cow<'s, [ExprRef<'a>]>> {
        if !self.is_variadic(function.decl) {
            return Some(arguments.into());
        }
        let explicit = self.grouped_arguments(self[function.decl].own_generics(), explicit).unwrap_or_default();
        let known = DeclRef { args: self.slice(&[function.args, &explicit].concat()), ..function };
        let params = self.signature(function.decl).params;
        let mut counts = Vec::new();
        for param in params {
            let ty = self.substitute(param.ty, known);
            counts.push(if self.is_pack(ty) { self.elements_of(ty).map(<[_]>::len) } else { Some(1) });
        }
        let open = counts.iter().filter(|count| count.is_none()).count();
        let share = arguments.len().saturating_sub(counts.iter().flatten().sum()) / open.max(1);
        let mut rest = arguments;
        let mut packed = Vec::new();
        for (param, count) in params.iter().zip(counts) {
            let taken = rest.split_off(..count.unwrap_or(share))?;
            let span =
                taken.first().zip(taken.last()).map_or(Span::default(), |(first, last)| first.span.to(last.span));
            packed.push(if self.is_pack(param.ty) { self.pack_value(taken, span) } else { taken[0] });
        }
        rest.is_empty().then_some(packed.into())
    }

    pub fn is_variadic(&self, decl: DeclId) -> bool {
        matches!(self[decl].kind, DeclKind::Function(it) | DeclKind::Property(it) if it.is_variadic())
    }

    /// Those that were written, and the rest inferred from the arguments.
    pub fn with_generic_arguments(
        &mut self,
        function: DeclRef<'a>,
        explicit: &[TypeId],
        arguments: &[ExprRef<'a>],
    ) -> Result<DeclRef<'a>, Rejection<'a>> {
        let generics = self[function.decl].own_generics();
        let explicit = &self.grouped_arguments(generics, explicit).ok_or(Rejection::GenericArguments)?;
        if explicit.len() > generics.len()
            || generics.iter().zip(explicit).any(|(&param, &given)| !self.fits_parameter(param, given))
        {
            return Err(Rejection::GenericArguments);
        }
        let mut inference = self.start_inference(function, explicit);
        if generics.len() > explicit.len() {
            for (param, argument) in self.signature(function.decl).params.iter().zip(arguments) {
                let pattern = self.substitute(param.ty, function);
                self.infer_from_argument(&mut inference, pattern, argument, param.passing != Passing::In);
            }
        }
        self.finish_inference(inference).map_err(Rejection::Unsolved)
    }

    fn preference(&mut self, found: Found<'a>, has_receiver: bool, given: usize) -> Preference {
        let decl = found.target.decl;
        let follows_a_dot = found.distance < SCOPE_DISTANCE;
        Preference {
            is_hidden: !self.can_access(decl),
            rank: Reverse(self.attribute_number(decl, Attr::OverloadRank).unwrap_or(0)),
            is_generic: !self[decl].own_generics().is_empty(),
            is_variadic: self.is_variadic(decl),
            distance: found.distance,
            other_precisions: 0,
            defaults: self.signature(decl).params.len().saturating_sub(given),
            mistakes_receiver: follows_a_dot && self.takes_this(decl) != has_receiver,
        }
    }
}
