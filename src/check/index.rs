//! What an editor asks of the checker: what each name means, and what could be written at the cursor.

use super::Checker;
use super::bodies::expressions::Term;
use super::names::lookup::Found;
use crate::hir::questions::*;
use crate::hir::{DeclId, DeclKind, DeclRef, ExprRef, Parameter, Type, TypeId};
use crate::source::{Ident, Span, Symbol, sym};

#[derive(Clone, Copy, Debug)]
pub enum Meaning {
    Decl(DeclId),
    Local(TypeId),
}

/// A name in the source. Its declaration's own name is one too.
#[derive(Clone, Copy, Debug)]
pub struct Occurrence {
    pub span: Span,
    pub declared: Span,
    pub meaning: Meaning,
}

/// An argument of a call, and the parameter that takes it.
#[derive(Clone, Copy)]
pub struct Argument {
    pub span: Span,
    pub parameter: Symbol,
    /// The function's name, and what stands for it in the source.
    pub callee: Ident,
}

#[derive(Default)]
pub struct Index<'a> {
    /// The declarations of all the modules, as they are written.
    pub items: Vec<&'a crate::syntax::ast::Item<'a>>,
    pub occurrences: Vec<Occurrence>,
    /// Declarations that must keep one name: a requirement and what meets it, or a prototype and its definition.
    pub namesakes: Vec<(Span, Span)>,
    /// Names that are understood, and have no declaration.
    pub swizzles: Vec<Span>,
    /// The functions that a name may mean, before arguments choose among them.
    pub overloads: Vec<(Span, Vec<DeclRef<'a>>)>,
    pub arguments: Vec<Argument>,
    /// The names of the locals whose types aren't written.
    pub inferred: Vec<(Span, TypeId)>,
    /// What could stand in place of the name `sym::CURSOR`, each with its meaning if it has one.
    pub completions: Vec<(String, Option<Meaning>)>,
}

impl<'a> Checker<'_, 'a> {
    fn record(&mut self, span: Span, declared: Span, meaning: Meaning) {
        if let Some(index) = self.unit.index.as_mut().filter(|_| span.is_users()) {
            index.occurrences.push(Occurrence { span, declared, meaning });
        }
    }

    pub fn record_decl(&mut self, span: Span, decl: DeclId) {
        self.record(span, self[decl].name.span, Meaning::Decl(decl));
    }

    pub fn record_local(&mut self, name: Ident) {
        if let Some((declared, meaning)) = self.unit.index.as_ref().and_then(|_| self.frame.meaning_of(name.name)) {
            self.record(name.span, declared, meaning);
        }
    }

    pub fn record_namesakes(&mut self, a: DeclId, b: DeclId) {
        let pair = (self[a].name.span, self[b].name.span);
        self.unit.index.iter_mut().for_each(|index| index.namesakes.push(pair));
    }

    /// One may be opened many times, and in several modules.
    pub fn record_namespace(&mut self, name: Ident, namespace: DeclId) {
        if self.unit.index.is_some() {
            self.record_decl(name.span, namespace);
            for other in self.listed(self[namespace].parent, name.name) {
                if self[other].is_namespace() && !self.is_own(other) {
                    self.record_namesakes(namespace, other);
                }
            }
        }
    }

    pub fn record_overloads(&mut self, span: Span, found: &[Found<'a>]) {
        if let Some(index) = self.unit.index.as_mut().filter(|_| span.is_users()) {
            index.overloads.push((span, found.iter().map(|it| it.target).collect()));
        }
    }

    pub fn record_arguments(&mut self, callee: Ident, params: &[Parameter], written: &[ExprRef<'a>]) {
        if let Some(index) = self.unit.index.as_mut().filter(|_| callee.span.is_users()) {
            let pairs = params.iter().zip(written);
            index.arguments.extend(pairs.map(|(param, it)| Argument {
                span: it.span,
                parameter: param.name.name,
                callee,
            }));
        }
    }

    pub fn record_swizzle(&mut self, name: Ident) {
        self.unit.index.iter_mut().for_each(|index| index.swizzles.push(name.span));
    }

    pub fn record_inferred(&mut self, name: Ident, ty: TypeId) {
        self.unit.index.iter_mut().for_each(|index| index.inferred.push((name.span, ty)));
    }

    pub fn record_declaration(&mut self, decl: DeclId) {
        if self.unit.index.is_some() {
            self.record_decl(self[decl].name.span, decl);
            let is_prototype = matches!(self[decl].kind, DeclKind::Function(it) if !it.has_body);
            for other in self.listed(self[decl].parent, self[decl].name.name).into_iter().filter(|_| is_prototype) {
                if self[other].has_body() && self.same_parameters(decl, other) {
                    self.record_namesakes(decl, other);
                }
            }
        }
    }

    /// Notes what could follow `base.`, or stand alone if there is no base.
    pub fn record_completions(&mut self, base: Option<&Term<'a>>, name: Ident) {
        if name.name != sym::CURSOR || self.unit.index.is_none() {
            return;
        }
        let completions = match base {
            None => self.completions_in_scope(),
            Some(&Term::Namespace(namespace)) => {
                let members = self.namespace_members(namespace).into_iter();
                members.map(|it| (self.name_of(it).to_owned(), Some(Meaning::Decl(it)))).collect()
            }
            Some(&Term::Value(value)) => self.member_completions(value.ty, true),
            Some(&Term::Type(ty)) => self.member_completions(ty, false),
            Some(&Term::HeldType(teller)) => self.member_completions(teller.ty, false),
            Some(_) => Vec::new(),
        };
        self.unit.index.iter_mut().for_each(|index| index.completions.clone_from(&completions));
    }

    fn completions_in_scope(&mut self) -> Vec<(String, Option<Meaning>)> {
        let scopes: Vec<_> = self.ancestors(self.frame.scope).collect();
        let members = self.members_in_scope(&scopes);
        let mut names = self.names_in_scope();
        let outer_frames = std::iter::successors(self.frame.enclosing.as_ref(), |frame| frame.enclosing.as_ref());
        names.extend(outer_frames.flat_map(|frame| frame.local_names()).map(|name| self.text(name).to_owned()));
        let meaning = |name: String| {
            let symbol = self.names.intern(&name);
            let declared = scopes.iter().find_map(|&scope| self.listed(scope, symbol).first().copied());
            (name, self.frame.meaning_of(symbol).map(|it| it.1).or(declared.map(Meaning::Decl)))
        };
        names.into_iter().map(meaning).chain(members).collect()
    }

    /// Those of the types around the cursor, and of the namespaces that it uses.
    fn members_in_scope(&mut self, scopes: &[DeclId]) -> Vec<(String, Option<Meaning>)> {
        let mut members = Vec::new();
        for &scope in scopes {
            if self[scope].holds_members() {
                let ty = self.this_type(scope);
                members.extend([true, false].into_iter().flat_map(|of_value| self.member_completions(ty, of_value)));
            }
            for using in self.unit.usings.get(&scope).cloned().unwrap_or_default() {
                let lent = self.used_namespace(using).map(|it| self.namespace_members(it)).unwrap_or_default();
                members.extend(lent.into_iter().map(|it| (self.name_of(it).to_owned(), Some(Meaning::Decl(it)))));
            }
        }
        members.retain(|(name, meaning)| meaning.is_some() && name.starts_with(char::is_alphabetic));
        members
    }

    fn member_completions(&mut self, ty: TypeId, of_value: bool) -> Vec<(String, Option<Meaning>)> {
        let mut completions = Vec::new();
        for name in self.member_names(ty) {
            let symbol = self.names.intern(&name);
            let found = self.lookup_member(ty, symbol).first().map(|it| it.target.decl);
            let needs_value = |this: &Self, decl: DeclId| {
                this.takes_this(decl)
                    && matches!(this[decl].kind, DeclKind::Variable(_) | DeclKind::Function(_) | DeclKind::Property(_))
            };
            if found.is_none_or(|decl| needs_value(self, decl) == of_value && self.can_access(decl)) {
                completions.push((name, found.map(Meaning::Decl)));
            }
        }
        if let (Type::Vector(_, count), true) = (self.types.get(ty), of_value) {
            let count = self.types.as_integer(count).unwrap_or(4) as usize;
            for letters in ["xyzw", "rgba"] {
                let swizzles = (0..count).flat_map(|last| [&letters[last..=last], &letters[..=last]]);
                completions.extend(swizzles.map(|swizzle| (swizzle.to_owned(), None)));
            }
        }
        completions
    }
}
