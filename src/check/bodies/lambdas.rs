//! A lambda becomes a struct of what it captures, with an `operator()`.

use super::expressions::Term;
use super::locals::Frame;
use crate::check::Checker;
use crate::check::items::declare::{DeclId, DeclKind};
use crate::check::items::signatures::{Parameter, Passing, Signature};
use crate::check::items::structs::Field;
use crate::hir::tree::{ExprKind, ExprRef, LocalId, Stmt};
use crate::hir::types::TypeId;
use crate::source::{Ident, Span, sym};
use crate::syntax::ast;

impl<'a> Checker<'a> {
    pub fn lambda(&mut self, function: &'a ast::Function<'a>, span: Span) -> ExprRef<'a> {
        self.closure(function, span, |this, call| {
            let params = this.parameters(call, function.params);
            this.bind_parameters(params);
            (params, function.body.map_or(Stmt::Block(&[]), |body| this.statement(body)))
        })
    }

    /// A call's argument, which may also be the name of a function.
    pub fn argument(&mut self, argument: ast::ExprRef<'a>) -> ExprRef<'a> {
        let (term, span) = (self.term(argument), argument.span);
        let Term::Overloads(overloads) = &term else { return self.value_of(term, span) };
        match (&overloads.found[..], overloads.found.first().map(|it| self[it.target.decl].kind)) {
            (&[only], Some(DeclKind::Function(function)))
                if self[only.target.decl].generics.is_empty() && !self.takes_this(only.target.decl) =>
            {
                let syntax = self.cx.arena.alloc(ast::Function { name: Ident { name: sym::CALL, span }, ..*function });
                self.closure(syntax, span, |this, _| {
                    let params = this.signature(only.target.decl).params;
                    let locals = params.iter().map(|it| this.add_local(it.name, it.ty, true)).collect::<Vec<_>>();
                    let passed: Vec<_> = locals.into_iter().map(|local| this.local_value(local, span)).collect();
                    let result = this.call_overloads(overloads, &passed, span);
                    this.frame.result = Some(result.ty);
                    (params, Stmt::Return(Some(result)))
                })
            }
            _ => self.value_of(term, span),
        }
    }

    /// `check` gives the parameters and the body of its `operator()`.
    fn closure(
        &mut self,
        function: &'a ast::Function<'a>,
        span: Span,
        check: impl FnOnce(&mut Self, DeclId) -> (&'a [Parameter], Stmt<'a>),
    ) -> ExprRef<'a> {
        let (scope, module) = (self.frame.scope, self.frame.module);
        let name = Ident { name: self.cx.names.intern("lambda"), span };
        let syntax = self.cx.arena.alloc(ast::Aggregate {
            name,
            generics: Default::default(),
            bases: &[],
            members: None,
            target: None,
        });
        let holder = self.add_decl(scope, module, name, DeclKind::Struct(syntax), &[]);
        let call = self.add_decl(holder, module, function.name, DeclKind::Function(function), &[]);
        self.scopes.entry((holder, sym::CALL)).or_default().push(call);
        let ty = self.this_type(holder);

        let enclosing = std::mem::replace(&mut self.frame, Frame::new(scope, module));
        self.frame.enclosing = Some(Box::new(enclosing));
        self.add_local(Ident { name: sym::EMPTY, span }, ty, false);
        let (params, statement) = check(self, call);
        let (body, result) = (self.finish_body(&[statement]), self.frame.result.unwrap_or(TypeId::VOID));
        let enclosing = self.frame.enclosing.take().expect("it was set above");
        let captured: Vec<_> =
            std::mem::replace(&mut self.frame, *enclosing).captures.into_iter().map(|capture| capture.1).collect();

        let fields: Vec<_> =
            captured.iter().map(|value| Field { decl: None, ty: value.ty, packs_bits: false }).collect();
        let interface: Vec<_> = std::iter::once(result).chain(params.iter().map(|param| param.ty)).collect();
        let interface = self.by_arity("IFunc", &interface, span);
        self.memos.fields.insert(holder, Some(self.slice(&fields)));
        self.memos.bases.insert(holder, Some(self.slice(&[interface])));
        self.memos
            .signatures
            .insert(call, Some(self.cx.arena.alloc(Signature { this: Some(Passing::In), params, result })));
        self.memos.bodies.insert(call, Some(body));
        self.node(ExprKind::Aggregate(self.slice(&captured)), ty, span)
    }

    /// Inside a lambda, a local of the code around it.
    pub fn capture(&mut self, name: Ident) -> Option<ExprRef<'a>> {
        let known = self.frame.captures.iter().position(|capture| capture.0 == name.name);
        if known.is_none() {
            let enclosing = self.frame.enclosing.take()?;
            let inner = std::mem::replace(&mut self.frame, *enclosing);
            let outer = self.local_term(name);
            let enclosing = std::mem::replace(&mut self.frame, inner);
            self.frame.enclosing = Some(Box::new(enclosing));
            let Some(Term::Value(value)) = outer else { return None };
            self.frame.captures.push((name.name, value));
        }
        let index = known.unwrap_or(self.frame.captures.len() - 1);
        Some(self.node(
            ExprKind::Field(self.local_value(LocalId(0), name.span), index as u32),
            self.frame.captures[index].1.ty,
            name.span,
        ))
    }
}
