//! The parameters and results of functions, properties and accessors.

use super::declare::{Entry, Written};
use super::modifiers::flags_of;
use crate::check::Checker;
use crate::hir::questions::*;
use crate::hir::{DeclId, DeclKind, DeclRef, ExprRef, Known, Parameter, Passing, Signature, Type, TypeId};
use crate::lang::Flags;
use crate::source::{Ident, Span, sym};
use crate::syntax::ast;

impl<'a> Checker<'_, 'a> {
    pub fn own_signature(&mut self, decl: DeclId) -> Option<&'a Signature<'a>> {
        self.memoized(|memos| &mut memos.signatures, decl, |this| &*this.arena.alloc(this.resolve_signature(decl)))
    }

    fn resolve_signature(&mut self, decl: DeclId) -> Signature<'a> {
        let syntax = match self.written(decl) {
            Written::Function(function) => function,
            Written::Property(property) => &property.signature,
            Written::Template(_) => return *Signature::BROKEN,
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
                return Signature { this, returns_place: syntax.name.name == sym::REF, ..*property };
            }
            let name = lone_name.unwrap_or(Ident { name: sym::NEW_VALUE, ..syntax.name });
            let implied =
                Parameter { name, ty: property.result, passing: Passing::In, flags: Flags::empty(), decl: None };
            let new_value = Parameter { ty: property.result, ..params.first().copied().unwrap_or(implied) };
            return Signature::of(this, self.slice(&[property.params, &[new_value]].concat()), TypeId::VOID);
        }
        let result = match (syntax.result, self.owner_of(decl)) {
            (Some(result), _) => {
                if let ast::ExprKind::ModifiedType(modifiers, _) = result.kind {
                    let flags = flags_of(modifiers, &self.names) & Flags::NO_DIFF;
                    self.program.amend(decl).flags |= flags;
                }
                self.type_for(decl, result)
            }
            (None, Some(owner)) if syntax.name.name == sym::INIT => self.this_type(owner),
            _ => TypeId::VOID,
        };
        let referent = self.library_args(result, Known::Ref).map(|args| self.types.unqualified(args[0]));
        let throws = syntax.throws.map(|error| self.type_of(error));
        Signature { this, params, result: referent.unwrap_or(result), returns_place: referent.is_some(), throws }
    }

    pub fn parameters(&mut self, function: DeclId, params: &'a [ast::Param<'a>]) -> &'a [Parameter] {
        let resolved: Vec<_> = params.iter().map(|param| self.parameter(function, param)).collect();
        self.slice(&resolved)
    }

    fn parameter(&mut self, function: DeclId, param: &'a ast::Param<'a>) -> Parameter {
        let variable = &param.variable;
        let decl = self.add_decl(function, Entry::variable(variable, param.modifiers, true));
        let written = variable.ty.map_or(TypeId::ERROR, |ty| self.type_for(decl, ty));
        // `OutputVertices<T, N>` is another spelling of `out vertices T[N]`.
        let mesh_outputs = [
            (Known::OutputVertices, Flags::VERTICES),
            (Known::OutputIndices, Flags::INDICES),
            (Known::OutputPrimitives, Flags::PRIMITIVES),
        ];
        let (ty, implied) =
            match mesh_outputs.into_iter().find_map(|(name, flag)| Some((self.library_args(written, name)?, flag))) {
                Some((args, flag)) => (self.types.intern(Type::Array(args[0], Some(args[1]))), flag),
                None if let Some(args) = self.library_args(written, Known::Ref) => {
                    (self.types.unqualified(args[0]), Flags::REF)
                }
                None => (written, Flags::empty()),
            };
        // One written `name : Type` is read-only, unless it is passed back.
        let is_fixed = variable.immutable && !self[decl].flags.intersects(Flags::OUT | Flags::REF);
        self.program.amend(decl).flags |= if is_fixed { implied | Flags::CONST } else { implied };
        self.unit.memos.types.insert(decl, Some(ty));
        let flags = self[decl].flags;
        let passing = match () {
            _ if flags.intersects(Flags::REF | Flags::MESH_OUTPUT) => Passing::Ref,
            _ if flags.contains(Flags::IN | Flags::OUT) => Passing::InOut,
            // A cooperative load needs the shared memory itself.
            _ if flags.contains(Flags::CONSTREF | Flags::GROUPSHARED) => Passing::Ref,
            _ if flags.contains(Flags::OUT) => Passing::Out,
            _ => Passing::In,
        };
        Parameter { name: variable.name, ty, passing, flags, decl: Some(decl) }
    }

    pub fn default_value(&mut self, function: DeclRef<'a>, param: &Parameter, span: Span) -> ExprRef<'a> {
        param.decl.and_then(|decl| self.instantiated(function, decl, span)).unwrap_or_else(|| self.broken(span))
    }
}
