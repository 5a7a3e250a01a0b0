//! Makes a template's instances: chooses among its specialisations, and declares that one with its arguments.

use super::deduction::{Deduction, specificity};
use super::templates::{Instance, Template};
use crate::check::Checker;
use crate::check::items::declare::{Entry, Written};
use crate::check::names::lookup::Found;
use crate::diagnostics::{Code, Report};
use crate::hir::questions::*;
use crate::hir::{DeclId, DeclKind, DeclRef, ExprRef, Key, TypeId};
use crate::lang::{Flags, UnaryOp};
use crate::limits;
use crate::source::{Ident, Span, sym};
use crate::syntax::ast::{self, ExprKind as Syntax, GenericParam, ItemKind};

/// A template or a specialisation, with arguments for its own parameters.
pub(super) struct Choice<'a> {
    pub template: Template<'a>,
    pub args: Vec<TypeId>,
}

/// More than any `specificity` that tells two templates apart.
const VAGUEST: u32 = 1 << 10;

impl<'a> Checker<'_, 'a> {
    /// Lets the parameter's name stand for the argument inside `scope`.
    pub(super) fn bind_argument(&mut self, scope: DeclId, param: &GenericParam<'a>, argument: TypeId) {
        let entry = match param.bound.zip(self.types.as_integer(argument)).filter(|_| param.is_value) {
            Some((ty, number)) => {
                let node = |kind| &*self.arena.alloc(ast::Expr { kind, span: param.name.span });
                let size = node(Syntax::Number(self.names.intern(&format!("{}ull", number.unsigned_abs()))));
                let value =
                    node(Syntax::Cast(ty, if number < 0 { node(Syntax::Unary(UnaryOp::Negate, size)) } else { size }));
                let variable = ast::Variable {
                    name: param.name,
                    ty: Some(ty),
                    semantics: &[],
                    value: Some(value),
                    immutable: true,
                };
                Entry::variable(self.arena.alloc(variable), &[], false)
            }
            None => Entry::generated(param.name, DeclKind::Alias),
        };
        let decl = self.add_decl(scope, entry);
        self.program.amend(decl).flags |= Flags::GENERATED | Flags::STATIC;
        if matches!(entry.kind, DeclKind::Alias) {
            self.unit.memos.types.insert(decl, Some(argument));
        }
        self.list(scope, decl);
        self.record_decl(param.name.span, decl);
    }

    /// A place beside the template to read its types from, in which the first parameters have these arguments.
    fn trial_scope(&mut self, beside: DeclId, params: &[GenericParam<'a>], args: &[TypeId]) -> DeclId {
        let name = Ident { name: sym::EMPTY, ..self[beside].name };
        let scope = self.add_decl(self[beside].parent, Entry::generated(name, DeclKind::Alias));
        self.program.amend(scope).flags |= Flags::GENERATED;
        self.unit.memos.types.insert(scope, Some(TypeId::VOID));
        params.iter().zip(args).for_each(|(param, &argument)| self.bind_argument(scope, param, argument));
        scope
    }

    /// `None` if one of them is no type or constant there, which only rules the template out.
    fn trial_terms(&mut self, scope: DeclId, written: impl Iterator<Item = ast::ExprRef<'a>>) -> Option<Vec<TypeId>> {
        let read = |this: &mut Checker<'_, 'a>, expr: ast::ExprRef<'a>| {
            let term = this.term(expr);
            this.generic_argument(term, expr.span)
        };
        let terms = self.inside(scope).attempt(|this| written.map(|expr| read(this, expr)).collect::<Vec<_>>());
        terms.filter(|terms| !terms.contains(&TypeId::ERROR))
    }

    /// Fills in the defaults. `None` if an argument is missing, or of the wrong kind.
    fn complete_arguments(
        &mut self,
        beside: DeclId,
        params: &[GenericParam<'a>],
        given: &[Option<TypeId>],
    ) -> Option<Vec<TypeId>> {
        let mut args = Vec::new();
        for (index, param) in params.iter().enumerate() {
            let argument = match given.get(index).copied().flatten() {
                Some(argument) => argument,
                None => {
                    let default = param.default?;
                    let scope = self.trial_scope(beside, params, &args);
                    self.trial_terms(scope, std::iter::once(default))?[0]
                }
            };
            // As in `typename enable_if<…>::type = true`.
            if let Some(ty) = param.bound.filter(|ty| matches!(ty.kind, Syntax::Member(..) | Syntax::Generic(..))) {
                let scope = self.trial_scope(beside, params, &args);
                self.trial_terms(scope, std::iter::once(ty))?;
            }
            let fits =
                if param.is_value { self.types.as_integer(argument).is_some() } else { !self.is_value_term(argument) };
            args.push(Some(argument).filter(|&it| fits && !self.types.is_generic(it))?);
        }
        (given.len() <= params.len()).then_some(args)
    }

    fn specializations_of(&self, template: DeclId) -> Vec<Template<'a>> {
        let key = Key { scope: self.scope_of(self[template].parent), name: self[template].name.name };
        self.unit.templates.specializations.get(&key).cloned().unwrap_or_default()
    }

    /// The arguments for a specialisation's own parameters, if it is for these of its template's.
    pub(super) fn match_pattern(
        &mut self,
        template: DeclId,
        special: &Template<'a>,
        args: &[TypeId],
    ) -> Option<Vec<TypeId>> {
        let Some(pattern) = special.pattern else { return (special.params.len() == args.len()).then(|| args.to_vec()) };
        let mut deduction = Deduction::new(self[template].parent, special.params, &[]);
        pattern
            .iter()
            .zip(args)
            .for_each(|(pattern, &argument)| self.deduce_from_type(&mut deduction, pattern, argument));
        let own = self.complete_arguments(template, special.params, &deduction.found())?;
        let scope = self.trial_scope(template, special.params, &own);
        let wanted: Vec<_> = self.trial_terms(scope, pattern.iter().copied())?.into_iter().map(Some).collect();
        let wanted = self.complete_arguments(template, self.template(template)?.params, &wanted)?;
        (wanted == args).then_some(own)
    }

    fn choose_struct(&mut self, template: DeclId, primary: Template<'a>, args: &[TypeId]) -> Choice<'a> {
        let rank = |it: &Template<'a>| {
            let is_defined = !matches!(it.item, ItemKind::Struct(ast::Aggregate { members: None, .. }));
            (it.pattern.map(|pattern| specificity(it.params, pattern.iter().copied())), is_defined)
        };
        let mut best = Choice { template: primary, args: args.to_vec() };
        for special in self.specializations_of(template) {
            if rank(&special) > rank(&best.template)
                && let Some(args) = self.match_pattern(template, &special, args)
            {
                best = Choice { template: special, args };
            }
        }
        best
    }

    /// `None` if its signature makes no sense with these arguments.
    fn choose_function(&mut self, template: DeclId, primary: Template<'a>, args: &[TypeId]) -> Option<Choice<'a>> {
        let scope = self.trial_scope(template, primary.params, args);
        self.trial_terms(scope, primary.function()?.result.into_iter())?;
        let types = self.trial_terms(scope, primary.parameter_types())?;
        for special in self.specializations_of(template) {
            let scope = self.trial_scope(template, &[], &[]);
            let written = self.trial_terms(scope, special.pattern.unwrap_or_default().iter().copied());
            if special.has_body()
                && written.is_some_and(|written| args.starts_with(&written))
                && self.trial_terms(scope, special.parameter_types()).as_ref() == Some(&types)
            {
                return Some(Choice { template: special, args: Vec::new() });
            }
        }
        Some(Choice { template: primary, args: args.to_vec() })
    }

    fn instance_of(&mut self, template: DeclId, args: &[TypeId], site: Span) -> Option<DeclId> {
        let (primary, args) = (*self.template(template)?, self.slice(args));
        if let Some(&known) = self.unit.templates.made.get(&(template, args)) {
            return known;
        }
        let instances = &self.unit.templates.instances;
        let depth = 1 + self.ancestors(self.frame.scope).find_map(|it| instances.get(&it)).map_or(0, |it| it.depth);
        if depth > limits::TEMPLATE_DEPTH || instances.len() >= limits::TEMPLATE_INSTANCES {
            let limit =
                if depth > limits::TEMPLATE_DEPTH { limits::TEMPLATE_DEPTH } else { limits::TEMPLATE_INSTANCES };
            self.cx.reports.push(Report::limit(site, "this needs too many instances of templates", limit));
            self.unit.memos.failures += 1;
            return None;
        }
        let choice = self.nested(site, |this| match primary.function() {
            Some(_) => this.choose_function(template, primary, args),
            None => Some(this.choose_struct(template, primary, args)),
        })?;
        let decl = choice.map(|choice| self.declare_instance(&choice, Instance { template, args, site, depth }));
        self.unit.templates.made.insert((template, args), decl);
        decl
    }

    pub(super) fn declare_instance(&mut self, choice: &Choice<'a>, instance: Instance<'a>) -> DeclId {
        let Template { params, modifiers, item, .. } = choice.template;
        let (template, args) = (instance.template, instance.args);
        let name = self.names.intern(&format!("{}<{}>", self.name_of(template), self.show_list(args.iter().copied())));
        let aggregate = |kind, it: &'a ast::Aggregate<'a>| Entry {
            name: Ident { name, ..it.name },
            kind,
            written: Written::Aggregate(it),
            modifiers,
        };
        let (entry, members) = match *item {
            ItemKind::Function(function) => (Entry::function(function, modifiers), None),
            ItemKind::Struct(it) => (aggregate(DeclKind::Struct { is_defined: it.members.is_some() }, it), it.members),
            ItemKind::Alias(it) => (aggregate(DeclKind::Alias, it), None),
            _ => unreachable!("nothing else is declared as a template"),
        };
        let decl = self.add_decl(self[template].parent, entry);
        self.unit.templates.instances.insert(decl, instance);
        params.iter().zip(&choice.args).for_each(|(param, &argument)| self.bind_argument(decl, param, argument));
        if let Some(members) = members {
            self.declare_members(decl, members);
            self.declare_outside_members(decl, template, args);
            self.seal(decl);
        }
        for index in decl.index..self.next_decl().index {
            let function = DeclId { index, ..decl };
            if self[function].has_body() {
                self.unit.templates.on_demand.insert(function, false);
            }
        }
        decl
    }

    /// What a struct's or an alias's template gives. Inside an instance, the name alone is that instance.
    pub fn template_type(&mut self, template: DeclId, given: &[TypeId], span: Span) -> TypeId {
        let instances = &self.unit.templates.instances;
        let is_instance = |it: &DeclId| given.is_empty() && instances.get(it).is_some_and(|it| it.template == template);
        let own = self.ancestors(self.frame.scope).find(is_instance);
        if given.contains(&TypeId::ERROR) {
            return TypeId::ERROR;
        }
        let instance = own.or_else(|| {
            let given: Vec<_> = given.iter().copied().map(Some).collect();
            let Some(args) = self.complete_arguments(template, self.template(template)?.params, &given) else {
                let (message, declared) = (
                    format!("these arguments don't fit the template `{}`", self.name_of(template)),
                    self[template].name.span,
                );
                self.error(Code::Generic, span, message).label(declared, "declared here");
                return None;
            };
            self.instance_of(template, &args, span)
        });
        instance.map_or(TypeId::ERROR, |instance| self.instantiate_type(DeclRef::plain(instance), &[], span))
    }

    /// The instance of a function's template that a call would get.
    pub fn function_instance(
        &mut self,
        found: Found<'a>,
        written: &[TypeId],
        arguments: &[ExprRef<'a>],
        site: Span,
    ) -> Option<Found<'a>> {
        let decl = found.target.decl;
        let template =
            self.template(decl).filter(|it| written.len() <= it.params.len() && !self.is_defined_later(decl, it))?;
        let mut deduction = Deduction::new(self[decl].parent, template.params, written);
        for (pattern, &argument) in template.parameter_types().zip(arguments) {
            self.deduce_from_argument(&mut deduction, pattern, argument);
        }
        let args = self.complete_arguments(decl, template.params, &deduction.found())?;
        let instance = self.instance_of(decl, &args, site)?;
        let vagueness = VAGUEST.saturating_sub(specificity(template.params, template.parameter_types()));
        Some(Found { target: DeclRef { decl: instance, ..found.target }, distance: found.distance + vagueness })
    }

    /// Whether it is only the prototype of another template.
    fn is_defined_later(&self, decl: DeclId, template: &Template<'a>) -> bool {
        let namesakes = self.own_listed(Key { scope: self.scope_of(self[decl].parent), name: self[decl].name.name });
        let mut others = namesakes.iter().filter_map(|&it| self.template(it));
        !template.has_body() && others.any(|it| it.has_body() && it.outline() == template.outline())
    }
}
