//! Declares templates. Nothing in one is checked until it has arguments: each instance is a plain declaration, in whose
//! scope the parameters' names are aliases and constants.

use rustc_hash::FxHashMap;

use crate::check::Checker;
use crate::check::items::declare::{Entry, Written};
use crate::diagnostics::Code;
use crate::hir::{Callable, DeclId, DeclKind, Key, TypeId};
use crate::lang::Flags;
use crate::lang::words::Attr;
use crate::source::{Ident, Span};
use crate::syntax::ast::{self, ExprKind, GenericParam, ItemKind, Modifier, Modifiers};

/// A template, or one of its specialisations.
#[derive(Clone, Copy, Debug)]
pub struct Template<'a> {
    pub params: &'a [GenericParam<'a>],
    /// The arguments that a specialisation is for. A function's may be left to its parameters.
    pub pattern: Option<ast::Exprs<'a>>,
    /// Without those that make it a template.
    pub modifiers: Modifiers<'a>,
    pub item: &'a ItemKind<'a>,
}

pub struct Instance<'a> {
    pub template: DeclId,
    pub args: &'a [TypeId],
    /// Where it was first needed.
    pub site: Span,
    /// How many instances led to it.
    pub depth: usize,
}

#[derive(Default)]
pub struct Templates<'a> {
    /// By their template's name. A struct's definition after its first declaration counts as one.
    pub specializations: FxHashMap<Key, Vec<Template<'a>>>,
    /// The members that are defined outside each struct template.
    pub outside: FxHashMap<DeclId, Vec<Template<'a>>>,
    /// `None` for arguments with which a function's signature makes no sense.
    pub made: FxHashMap<(DeclId, &'a [TypeId]), Option<DeclId>>,
    pub instances: FxHashMap<DeclId, Instance<'a>>,
    /// The functions that are checked only if they are called, and whether each has been.
    pub on_demand: FxHashMap<DeclId, bool>,
    /// Those that are called, until they are checked.
    pub called: Vec<DeclId>,
}

impl<'a> Template<'a> {
    pub fn function(&self) -> Option<&'a ast::Function<'a>> {
        if let ItemKind::Function(function) = self.item { Some(function) } else { None }
    }

    pub fn has_body(&self) -> bool {
        self.function().is_some_and(|it| it.body.is_some())
    }

    /// What tells a function's prototype from those of its overloads.
    pub fn outline(&self) -> (usize, usize) {
        (self.params.len(), self.parameter_types().count())
    }

    fn name_and_kind(&self) -> Option<(Ident, DeclKind)> {
        Some(match *self.item {
            ItemKind::Function(function) => {
                let DeclKind::Function(callable) = Entry::function(function, &[]).kind else { return None };
                (function.name, DeclKind::Function(Callable { has_body: false, ..callable }))
            }
            ItemKind::Struct(it) | ItemKind::Alias(it) => (it.name, DeclKind::Struct { is_defined: false }),
            _ => return None,
        })
    }
}

impl<'a> Checker<'_, 'a> {
    pub fn template(&self, decl: DeclId) -> Option<&'a Template<'a>> {
        if let Written::Template(template) = self.written(decl) { Some(template) } else { None }
    }

    /// Takes the first such attribute out of the list, and gives its arguments.
    pub(super) fn take_attribute(&self, modifiers: &mut Vec<Modifier<'a>>, wanted: Attr) -> Option<ast::Exprs<'a>> {
        let is_it = |it: &Modifier<'a>| self.find_attribute(self.slice(&[*it]), wanted).is_some();
        let position = modifiers.iter().position(is_it)?;
        if let Modifier::Attribute(_, arguments) = modifiers.remove(position) { Some(arguments) } else { None }
    }

    /// The parameters of the first `template<…>`.
    pub(super) fn take_header(&self, modifiers: &mut Vec<Modifier<'a>>) -> Option<&'a [GenericParam<'a>]> {
        self.take_attribute(modifiers, Attr::Template)?;
        let position = modifiers.iter().position(|it| matches!(it, Modifier::Generic(_)))?;
        if let Modifier::Generic(params) = modifiers.remove(position) { Some(params) } else { None }
    }

    /// Says whether the item was a template, or a member outside its struct.
    pub fn declare_as_cpp(
        &mut self,
        parent: DeclId,
        modifiers: Modifiers<'a>,
        item: &'a ItemKind<'a>,
        span: Span,
    ) -> bool {
        if !modifiers
            .iter()
            .any(|it| matches!(it, Modifier::Attribute(name, _) if self.text(name.name).starts_with("__")))
        {
            return false;
        }
        let mut rest = modifiers.to_vec();
        if let Some(&[path]) = self.take_attribute(&mut rest, Attr::MemberOf) {
            self.declare_outside(parent, path, rest, item, span);
            return true;
        }
        let Some(params) = self.take_header(&mut rest) else { return false };
        let pattern =
            self.take_attribute(&mut rest, Attr::Specializes).and_then(|arguments| match arguments.first()?.kind {
                ExprKind::Generic(_, pattern) => Some(pattern),
                _ => None,
            });
        self.declare_template(parent, Template { params, pattern, modifiers: self.slice(&rest), item }, span);
        true
    }

    fn declare_template(&mut self, parent: DeclId, template: Template<'a>, span: Span) {
        let Some((name, kind)) = template.name_and_kind() else {
            self.unsupported(span, "a template of anything but a function, a struct or an alias");
            return;
        };
        let key = Key { scope: self.scope_of(parent), name: name.name };
        let is_known = self.own_listed(key).iter().any(|&it| self.template(it).is_some());
        let specializes = template.pattern.is_some() || template.params.is_empty();
        if specializes && !is_known {
            self.error(
                Code::Generic,
                name.span,
                format!("there is no template `{}` to specialise", self.text(name.name)),
            );
        } else if specializes || is_known && template.function().is_none() {
            self.unit.templates.specializations.entry(key).or_default().push(template);
        } else {
            let template = self.with_earlier_defaults(key, template);
            let kind = template.name_and_kind().map_or(kind, |it| it.1);
            let written = Written::Template(self.arena.alloc(template));
            let decl = self.add_decl(parent, Entry { written, ..Entry::generated(name, kind) });
            self.program.amend(decl).flags |= Flags::GENERATED | Flags::STATIC;
            self.list(parent, decl);
        }
    }

    /// Whether it is a template parameter's name in an instance.
    pub fn is_template_argument(&self, decl: DeclId) -> bool {
        self[decl].flags.contains(Flags::GENERATED) && self.unit.templates.instances.contains_key(&self[decl].parent)
    }

    /// Whether nothing is to be checked of it, because nothing calls it.
    pub fn is_uncalled(&self, function: DeclId) -> bool {
        self.unit.templates.on_demand.get(&function) == Some(&false)
    }

    /// Whether it is a parameter of an instance that no call has left out. Its default need not fit the instance.
    pub fn is_unneeded_default(&self, decl: DeclId) -> bool {
        self.unit.templates.on_demand.contains_key(&self[decl].parent)
            && self[decl].is_parameter()
            && !self.unit.memos.values.contains_key(&decl)
    }

    /// A definition has the defaults that its prototype gives.
    fn with_earlier_defaults(&self, key: Key, template: Template<'a>) -> Template<'a> {
        let mut earlier = self.own_listed(key).iter().filter_map(|&it| self.template(it));
        let prototype = earlier.find(|it| !it.has_body() && it.outline() == template.outline());
        let Some((prototype, (promised, function))) =
            prototype.and_then(|it| Some((it, it.function().zip(template.function())?)))
        else {
            return template;
        };
        let (mut params, mut own) = (template.params.to_vec(), function.params.to_vec());
        params
            .iter_mut()
            .zip(prototype.params)
            .for_each(|(param, first)| param.default = param.default.or(first.default));
        for (param, first) in own.iter_mut().zip(promised.params) {
            param.variable.value = param.variable.value.or(first.variable.value);
        }
        let function = self.arena.alloc(ast::Function { params: self.slice(&own), ..*function });
        Template { params: self.slice(&params), item: self.arena.alloc(ItemKind::Function(function)), ..template }
    }

    /// Says of each new error inside an instance where that was needed.
    pub fn blaming_instance<T>(&mut self, inside: DeclId, work: impl FnOnce(&mut Self) -> T) -> T {
        let first = self.cx.reports.list.len();
        let result = work(self);
        let instances = &self.unit.templates.instances;
        if let Some((decl, instance)) = self.program.ancestors(inside).find_map(|it| Some((it, instances.get(&it)?))) {
            let label = format!(
                "in `{}<{}>`, which this needs",
                self.program.name_of(decl),
                self.program.show_list(instance.args.iter().copied())
            );
            for report in self
                .cx
                .reports
                .list
                .iter_mut()
                .skip(first)
                .filter(|it| it.labels.iter().all(|it| it.0 != instance.site))
            {
                report.label(instance.site, label.clone());
            }
        }
        result
    }
}
