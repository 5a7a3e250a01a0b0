//! The parameters and results of functions, properties and accessors.

use super::declare::{DeclId, DeclKind};
use crate::check::Checker;
use crate::hir::tree::{ExprKind, ExprRef};
use crate::hir::types::{DeclRef, Type, TypeId};
use crate::lang::Flags;
use crate::source::{Ident, sym};
use crate::syntax::ast;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passing {
    In,
    Out,
    InOut,
    /// The memory itself, never a copy.
    Ref,
}

#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    pub name: Ident,
    pub ty: TypeId,
    pub passing: Passing,
    pub flags: Flags,
    /// Holds its annotations and default value. A setter's implied `newValue` has none.
    pub decl: Option<DeclId>,
}

#[derive(Debug)]
pub struct Signature<'a> {
    pub this: Option<Passing>,
    pub params: &'a [Parameter],
    pub result: TypeId,
}

static BROKEN: Signature<'static> = Signature { this: None, params: &[], result: TypeId::ERROR };

impl<'a> Checker<'a> {
    pub fn signature(&mut self, decl: DeclId) -> &'a Signature<'a> {
        self.memoized(|memos| &mut memos.signatures, decl, |this| &*this.cx.arena.alloc(this.resolve_signature(decl)))
            .unwrap_or(&BROKEN)
    }

    fn resolve_signature(&mut self, decl: DeclId) -> Signature<'a> {
        let syntax = match self[decl].kind {
            DeclKind::Function(function) => function,
            DeclKind::Property(property) => &property.signature,
            _ => unreachable!("only functions and properties have signatures"),
        };
        let (flags, parent) = (self[decl].flags, self[decl].parent);
        let is_accessor = matches!(self[parent].kind, DeclKind::Property(_));
        let writes = flags.intersects(Flags::MUTATING | Flags::REF | Flags::CONSTREF)
            || is_accessor && syntax.name.name != sym::GET && !flags.contains(Flags::NONMUTATING);
        let this = self.takes_this(decl).then_some(match writes {
            true if flags.intersects(Flags::REF | Flags::CONSTREF) => Passing::Ref,
            true => Passing::InOut,
            false => Passing::In,
        });
        // In `set(value)`, what looks like a type is the name.
        let lone_name = syntax
            .params
            .first()
            .filter(|it| is_accessor && it.variable.name.name == sym::EMPTY)
            .and_then(|it| it.variable.ty);
        let lone_name = lone_name.and_then(|it| {
            if let ast::ExprKind::Name(name) = it.kind { Some(Ident { name, span: it.span }) } else { None }
        });
        let params = if lone_name.is_some() { &[] } else { self.parameters(decl, syntax.params) };
        if is_accessor {
            let property = self.signature(parent);
            if syntax.name.name != sym::SET {
                return Signature { this, ..*property };
            }
            let name = lone_name.unwrap_or(Ident { name: sym::NEW_VALUE, ..syntax.name });
            let implied =
                Parameter { name, ty: property.result, passing: Passing::In, flags: Flags::empty(), decl: None };
            let new_value = Parameter { ty: property.result, ..params.first().copied().unwrap_or(implied) };
            return Signature {
                this,
                params: self.slice(&[property.params, &[new_value]].concat()),
                result: TypeId::VOID,
            };
        }
        let result = match (syntax.result, self.owner_of(decl)) {
            (Some(result), _) => self.type_with_flags(result, flags),
            (None, Some(owner)) if syntax.name.name == sym::INIT => self.this_type(owner),
            _ => TypeId::VOID,
        };
        Signature { this, params, result }
    }

    pub fn parameters(&mut self, function: DeclId, params: &'a [ast::Param<'a>]) -> &'a [Parameter] {
        let resolved: Vec<_> = params.iter().map(|param| self.parameter(function, param)).collect();
        self.slice(&resolved)
    }

    fn parameter(&mut self, function: DeclId, param: &'a ast::Param<'a>) -> Parameter {
        let variable = &param.variable;
        let decl = self.add_decl(
            function,
            self[function].module,
            variable.name,
            DeclKind::Variable(variable),
            param.modifiers,
        );
        self.decls[decl.index()].is_parameter = true;
        let written = variable.ty.map_or(TypeId::ERROR, |ty| self.type_with_flags(ty, self[decl].flags));
        // `OutputVertices<T, N>` is another spelling of `out vertices T[N]`.
        let mesh_outputs = [
            ("OutputVertices", Flags::VERTICES),
            ("OutputIndices", Flags::INDICES),
            ("OutputPrimitives", Flags::PRIMITIVES),
        ];
        let (ty, implied) =
            match mesh_outputs.into_iter().find_map(|(name, flag)| Some((self.library_args(written, name)?, flag))) {
                Some((args, flag)) => (self.types.intern(Type::Array(args[0], Some(args[1]))), flag),
                None => (written, Flags::empty()),
            };
        // One written `name : Type` is read-only, unless it is passed back.
        let is_fixed = variable.immutable && !self[decl].flags.intersects(Flags::OUT | Flags::REF);
        self.decls[decl.index()].flags |= if is_fixed { implied | Flags::CONST } else { implied };
        self.memos.types.insert(decl, Some(ty));
        let flags = self[decl].flags;
        let passing = match () {
            _ if flags.intersects(Flags::REF | Flags::MESH_OUTPUT) => Passing::Ref,
            _ if flags.contains(Flags::IN | Flags::OUT) => Passing::InOut,
            _ if flags.contains(Flags::OUT) => Passing::Out,
            _ => Passing::In,
        };
        Parameter { name: variable.name, ty, passing, flags, decl: Some(decl) }
    }

    pub fn default_value(
        &mut self,
        function: DeclRef<'a>,
        param: &Parameter,
        span: crate::source::Span,
    ) -> ExprRef<'a> {
        let value = param.decl.and_then(|decl| self.initial_value(decl)).unwrap_or_else(|| self.broken(span));
        let ty = self.substitute(value.ty, function);
        self.node(ExprKind::Instantiated(function, value), ty, span)
    }

    pub fn accessor(&self, property: DeclId, name: crate::source::Symbol) -> Option<DeclId> {
        self[property].children.iter().copied().find(|&accessor| self[accessor].name.name == name)
    }

    /// Whether two functions take the same arguments, so that one declares or redefines the other.
    pub fn same_parameters(&mut self, a: DeclId, b: DeclId) -> bool {
        let (first, second) = (self.signature(a), self.signature(b));
        if first.params.len() != second.params.len() || self[a].generics.len() != self[b].generics.len() {
            return false;
        }
        let as_first = DeclRef { decl: b, args: self.identity(a).args };
        let same = |this: &mut Self, x: TypeId, y: TypeId| x == this.substitute(y, as_first);
        let (own, other) = (self.constraints(a), self.constraints(b));
        first
            .params
            .iter()
            .zip(second.params)
            .all(|(x, y)| (x.passing == Passing::In) == (y.passing == Passing::In) && same(self, x.ty, y.ty))
            && own.len() == other.len()
            && own.iter().zip(&other).all(|(x, y)| same(self, x.subject, y.subject) && same(self, x.bound, y.bound))
    }

    /// Whether a constrained generic parameter is the type of exactly one argument, and is inside no other's. Then an
    /// interface's value in that place tells what the parameter is.
    pub fn is_told_by_one_value(&mut self, function: DeclId, generic: usize) -> bool {
        let (param, signature) = (self[function].generics[generic], self.signature(function));
        let ty = self.types.intern(Type::Param(param));
        let this = self.owner_of(function).filter(|_| signature.this.is_some()).map(|owner| self.this_type(owner));
        let types = signature.params.iter().map(|it| it.ty).chain(this);
        let result_fits = !self.mentions(signature.result, param)
            || matches!(self.types.get(signature.result), Type::Param(_) | Type::Pending(_));
        result_fits
            && types.filter(|&it| self.mentions(it, param)).eq([ty])
            && self.within(function, |this| !this.constraints_on(ty).is_empty())
    }

    /// The function with the body that a prototype promises. An `export` replaces an `extern` one's own.
    pub fn definition_of(&mut self, function: DeclId) -> Option<DeclId> {
        let is_extern = self[function].flags.contains(Flags::EXTERN);
        let own = self[function].has_body().then_some(function);
        if own.is_some() && !is_extern {
            return own;
        }
        let name = self[function].name.name;
        let scope = if self[function].in_library() { super::declare::USER_ROOT } else { self[function].parent };
        let others = self.listed(scope, name).to_vec();
        others
            .into_iter()
            .find(|&other| other != function && self[other].has_body() && self.same_parameters(function, other))
            .or(own)
    }
}
