//! Members as C++ has them: defined outside their struct, and free to change their object.

use super::templates::Template;
use crate::check::Checker;
use crate::check::items::declare::Entry;
use crate::diagnostics::Code;
use crate::hir::questions::*;
use crate::hir::{DeclId, DeclKind, DeclRef, Key, Passing, Signature, TypeId};
use crate::lang::Flags;
use crate::source::{Ident, Span, Symbol};
use crate::syntax::ast::{self, ExprKind, ItemKind, Modifier, Modifiers};

impl<'a> Checker<'_, 'a> {
    fn own_members(&self, holder: DeclId, name: Symbol) -> Vec<DeclId> {
        self.own_listed(Key { scope: self.scope_of(holder), name }).to_vec()
    }

    /// The struct, template or namespace that a path names, among what has been declared so far.
    fn holder_named(&mut self, from: DeclId, path: ast::ExprRef<'a>) -> Option<DeclId> {
        let (holder, span) = match path.kind {
            ExprKind::Name(name) => (self.ancestors(from).find_map(|scope| self.holder_in(scope, name))?, path.span),
            ExprKind::Member(outer, name) => {
                let outer = self.holder_named(from, outer)?;
                (self.holder_in(outer, name.name)?, name.span)
            }
            ExprKind::Generic(template, _) => return self.holder_named(from, template),
            _ => return None,
        };
        self.record_decl(span, holder);
        Some(holder)
    }

    fn holder_in(&self, scope: DeclId, name: Symbol) -> Option<DeclId> {
        let mut members = self.own_members(scope, name).into_iter();
        members.rfind(|&it| matches!(self[it].kind, DeclKind::Struct { .. } | DeclKind::Namespace { .. }))
    }

    pub(super) fn declare_outside(
        &mut self,
        from: DeclId,
        path: ast::ExprRef<'a>,
        mut modifiers: Vec<Modifier<'a>>,
        item: &'a ItemKind<'a>,
        span: Span,
    ) {
        let Some(holder) = self.holder_named(from, path) else {
            self.error(Code::UnknownName, path.span, "expected a struct or a namespace that is declared before this");
            return;
        };
        match path.kind {
            ExprKind::Generic(_, pattern) if self.template(holder).is_some() => {
                let params = self.take_header(&mut modifiers).unwrap_or_default();
                let member = Template { params, pattern: Some(pattern), modifiers: self.slice(&modifiers), item };
                self.unit.templates.outside.entry(holder).or_default().push(member);
            }
            _ => _ = self.define_member(holder, self.slice(&modifiers), item, span),
        }
    }

    pub(super) fn declare_outside_members(&mut self, instance: DeclId, template: DeclId, args: &[TypeId]) {
        for member in self.unit.templates.outside.get(&template).cloned().unwrap_or_default() {
            if let Some(own) = self.match_pattern(template, &member, args)
                && let Some(decl) =
                    self.define_member(instance, member.modifiers, member.item, self[instance].name.span)
            {
                member.params.iter().zip(own).for_each(|(param, argument)| self.bind_argument(decl, param, argument));
            }
        }
    }

    /// Gives the function, if that is what it declares.
    fn define_member(
        &mut self,
        holder: DeclId,
        modifiers: Modifiers<'a>,
        item: &'a ItemKind<'a>,
        span: Span,
    ) -> Option<DeclId> {
        let name = match *item {
            ItemKind::Function(function) => function.name,
            ItemKind::Variables([variable]) => variable.name,
            _ => {
                self.declare(holder, modifiers, item, span);
                return None;
            }
        };
        let promised = self.own_members(holder, name.name);
        if promised.is_empty() {
            self.error(
                Code::UnknownMember,
                name.span,
                format!("`{}` doesn't declare `{}`", self.name_of(holder), self.text(name.name)),
            );
            return None;
        }
        if let ItemKind::Variables([variable]) = item {
            self.record_decl(name.span, promised[0]);
            self.redeclare(promised[0], Entry::variable(variable, modifiers, false));
            return None;
        }
        // Only the declaration inside the struct says `static`.
        let is_static = |&it: &DeclId| {
            self.template(it)
                .map_or(self[it].flags, |it| crate::check::items::modifiers::flags_of(it.modifiers, &self.names))
                .contains(Flags::STATIC)
        };
        let keyword = Modifier::Keyword(Ident { name: self.names.intern("static"), ..name });
        let added = (self[holder].holds_members() && promised.iter().all(is_static)).then_some(keyword);
        let decl = self.next_decl();
        self.declare(holder, self.slice(&[modifiers, added.as_slice()].concat()), item, span);
        (decl < self.next_decl()).then_some(decl)
    }

    /// Whether its body decides how it takes `this`. One that may meet a requirement must say so itself.
    pub fn may_change_this(&mut self, method: DeclId) -> bool {
        let owner = self[method].parent;
        let is_plain = self.dialect().infers_mutation
            && matches!(self[owner].kind, DeclKind::Struct { .. })
            && !self[method].flags.contains(Flags::NONMUTATING);
        is_plain
            && self.signature(method).this == Some(Passing::In)
            && self.bases(owner).iter().all(|&it| !self.is_interface(it))
    }

    /// Once the body has been checked.
    pub fn settle_this(&mut self, method: DeclId) {
        if self.frame.locals[0].local.writes > 0 {
            let signature = Signature { this: Some(Passing::InOut), ..*self.signature(method) };
            self.unit.memos.signatures.insert(method, Some(self.arena.alloc(signature)));
            self.program.amend(method).flags |= Flags::MUTATING;
        }
    }

    /// The function that a call runs, with all known of it that the call needs.
    pub fn callee(&mut self, mut target: DeclRef<'a>) -> DeclRef<'a> {
        let declared = target.decl;
        if !self.dialect().has_templates || !self.is_own(declared) {
            return target;
        }
        if !self[declared].has_body() && matches!(self[self[declared].parent].kind, DeclKind::Struct { .. }) {
            let mut namesakes = self.own_members(self[declared].parent, self[declared].name.name).into_iter();
            target.decl =
                namesakes.find(|&it| self[it].has_body() && self.same_parameters(declared, it)).unwrap_or(declared);
        }
        if self.is_uncalled(target.decl) {
            self.unit.templates.on_demand.insert(target.decl, true);
            self.unit.templates.called.push(target.decl);
        }
        if !self.unit.memos.bodies.contains_key(&target.decl)
            && self[target.decl].has_body()
            && self.may_change_this(target.decl)
        {
            self.blaming_instance(target.decl, |this| this.own_body(target.decl));
        }
        target
    }
}
