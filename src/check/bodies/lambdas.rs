//! A lambda becomes a struct of what it captures, with an `operator()`.

use super::expressions::Term;
use super::locals::Frame;
use crate::check::Checker;
use crate::check::items::declare::Entry;
use crate::hir::questions::*;
use crate::hir::{
    Callable, DeclId, DeclKind, ExprKind, ExprRef, Field, LocalId, Parameter, Passing, Signature, Stmt, TypeId,
};
use crate::source::{Ident, Span, sym};
use crate::syntax::ast;

impl<'a> Checker<'_, 'a> {
    pub fn lambda(&mut self, function: &'a ast::Function<'a>, span: Span) -> ExprRef<'a> {
        self.closure(Entry::function(function, &[]), span, |this, call| {
            let params = this.parameters(call, function.params);
            this.bind_parameters(params);
            (params, function.body.map_or(Stmt::Block(&[]), |body| this.statement(body)))
        })
    }

    /// A call's argument, which may also be the name of a function.
    pub fn argument(&mut self, argument: ast::ExprRef<'a>) -> ExprRef<'a> {
        let (term, span) = (self.term(argument), argument.span);
        let Term::Overloads(overloads) = &term else { return self.value_of(term, span) };
        match (overloads.set.found, overloads.set.found.first().map(|it| self[it.target.decl].kind)) {
            (&[only], Some(DeclKind::Function(callable)))
                if self[only.target.decl].generics.is_empty() && !self.takes_this(only.target.decl) =>
            {
                let entry = Entry::generated(
                    Ident { name: sym::CALL, span },
                    DeclKind::Function(Callable { has_body: true, ..callable }),
                );
                self.closure(entry, span, |this, _| {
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
        function: Entry<'a>,
        span: Span,
        check: impl FnOnce(&mut Self, DeclId) -> (&'a [Parameter], Stmt<'a>),
    ) -> ExprRef<'a> {
        let scope = self.frame.scope;
        let name = Ident { name: self.names.intern("lambda"), span };
        let holder = self.add_decl(scope, Entry::generated(name, DeclKind::Struct { is_defined: true }));
        let call = self.add_decl(holder, function);
        self.list(holder, call);
        let ty = self.this_type(holder);

        let enclosing = std::mem::replace(&mut self.frame, Frame::new(scope));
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
        self.unit.memos.fields.insert(holder, Some(self.slice(&fields)));
        self.unit.memos.bases.insert(holder, Some(self.slice(&[interface])));
        self.unit
            .memos
            .signatures
            .insert(call, Some(self.arena.alloc(Signature { this: Some(Passing::In), params, result })));
        self.unit.memos.bodies.insert(call, Some(body));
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
