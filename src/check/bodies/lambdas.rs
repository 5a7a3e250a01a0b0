//! A lambda becomes a struct of what it captures, with an `operator()`.

use super::expressions::Term;
use super::locals::Frame;
use super::overloads::Overloads;
use crate::check::Checker;
use crate::check::items::declare::Entry;
use crate::hir::questions::*;
use crate::hir::{
    Callable, DeclId, DeclKind, DeclRef, ExprKind, ExprRef, Field, Known, LocalId, Parameter, Passing, Signature, Stmt,
    TypeId,
};
use crate::lang::Flags;
use crate::source::{Ident, Span, Symbol, sym};
use crate::syntax::ast;

impl<'a> Checker<'_, 'a> {
    pub fn lambda(&mut self, function: &'a ast::Function<'a>, span: Span) -> ExprRef<'a> {
        self.closure(Entry::function(function, &[]), span, |this, call| {
            let params = this.parameters(call, function.params);
            this.bind_parameters(params);
            (params, function.body.map_or(Stmt::Block(&[]), |body| this.statement(body)))
        })
    }

    /// A value, or the name of a function, which then acts as a lambda that calls it.
    pub fn argument(&mut self, argument: ast::ExprRef<'a>) -> ExprRef<'a> {
        let term = self.term(argument);
        if let Term::Overloads(overloads) = &term
            && let Some(function) = self.only_function(overloads)
        {
            return self.function_value(function, overloads, argument.span);
        }
        self.value_of(term, argument.span)
    }

    /// The function that the name means whatever it is called with.
    pub fn only_function(&mut self, overloads: &Overloads<'a>) -> Option<DeclRef<'a>> {
        let mut fitting = Vec::new();
        for found in overloads.set.found {
            let instance = self.with_generic_arguments(found.target, overloads.explicit.unwrap_or_default(), &[]).ok();
            let is_new = |it: &DeclRef<'a>| {
                !fitting.iter().any(|&known| self.are_interchangeable(known, *it) && !it.decl.in_library())
            };
            fitting.extend(instance.filter(is_new));
        }
        if let [only] = fitting[..] { Some(only) } else { None }
    }

    fn function_value(&mut self, function: DeclRef<'a>, overloads: &Overloads<'a>, span: Span) -> ExprRef<'a> {
        let mut params = self.signature(function.decl).params.to_vec();
        params.iter_mut().for_each(|param| param.ty = self.substitute(param.ty, function));
        let count = params.len() as u32;
        let callable = Callable { has_body: true, fewest_arguments: count, most_arguments: count };
        let receiver = self
            .takes_this(function.decl)
            .then(|| self.receiver_for(function, overloads.receiver, overloads.name))
            .flatten();
        self.closure(
            Entry::generated(Ident { name: sym::CALL, span }, DeclKind::Function(callable)),
            span,
            |this, _| {
                let receiver = receiver.map(|value| this.captured(sym::EMPTY, value, span));
                let mut passed = Vec::new();
                for param in &params {
                    let local = this.add_local(param.name, param.ty, true);
                    passed.push(this.local_value(local, span));
                }
                let result = this.call_overloads(&Overloads { receiver, ..overloads.clone() }, &passed, span);
                this.frame.result = Some(result.ty);
                (this.slice(&params), Stmt::Return(Some(result)))
            },
        )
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
        self.program.amend(holder).flags = Flags::CLOSURE;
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
        let is_differentiable = interface.iter().all(|&ty| self.is_differentiable(ty));
        let interface =
            self.library_type(if is_differentiable { Known::IDifferentiableFunc } else { Known::IFunc }, &interface);
        self.unit.memos.fields.insert(holder, Some(self.slice(&fields)));
        self.unit.memos.bases.insert(holder, Some(self.slice(&[interface])));
        self.unit
            .memos
            .signatures
            .insert(call, Some(self.arena.alloc(Signature::of(Some(Passing::In), params, result))));
        self.unit.memos.bodies.insert(call, Some(body));
        self.node(ExprKind::Aggregate(self.slice(&captured)), ty, span)
    }

    /// Inside a lambda, a local of the code around it.
    pub fn capture(&mut self, name: Ident) -> Option<ExprRef<'a>> {
        if let Some(index) = self.frame.captures.iter().position(|capture| capture.0 == name.name) {
            return Some(self.capture_at(index, name.span));
        }
        let enclosing = self.frame.enclosing.take()?;
        let inner = std::mem::replace(&mut self.frame, *enclosing);
        let outer = self.local_term(name);
        let enclosing = std::mem::replace(&mut self.frame, inner);
        self.frame.enclosing = Some(Box::new(enclosing));
        let Some(Term::Value(value)) = outer else { return None };
        Some(self.captured(name.name, value, name.span))
    }

    fn captured(&mut self, name: Symbol, value: ExprRef<'a>, span: Span) -> ExprRef<'a> {
        self.frame.captures.push((name, value));
        self.capture_at(self.frame.captures.len() - 1, span)
    }

    fn capture_at(&self, index: usize, span: Span) -> ExprRef<'a> {
        let closure = self.local_value(LocalId(0), span);
        self.node(ExprKind::Field(closure, index as u32), self.frame.captures[index].1.ty, span)
    }
}
