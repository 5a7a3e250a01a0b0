//! Answers the questions of `hir`'s algorithms: from an import's details, or by resolving the module's own declaration.

use super::Checker;
use crate::diagnostics::Reports;
use crate::hir::questions::*;
use crate::hir::{
    Body, Constraints, DeclId, DeclRef, ExprRef, Facts, Field, Known, LocalId, ModuleId, Numeric, Signature, TypeId,
    Witness, Work,
};
use crate::lang::Flags;
use crate::lang::words::Attr;
use crate::source::Symbol;

impl<'a> Facts<'a> for Checker<'_, 'a> {
    fn declared_type(&mut self, decl: DeclId) -> TypeId {
        if self.is_own(decl) { self.own_type(decl) } else { self.details(decl).ty }.unwrap_or(TypeId::ERROR)
    }

    fn signature(&mut self, decl: DeclId) -> &'a Signature<'a> {
        if self.is_own(decl) { self.own_signature(decl) } else { self.details(decl).signature }
            .unwrap_or(Signature::BROKEN)
    }

    fn bases(&mut self, decl: DeclId) -> &'a [TypeId] {
        if self.is_own(decl) { self.own_bases(decl) } else { self.details(decl).bases }
    }

    fn constraints(&mut self, decl: DeclId) -> Constraints {
        if self[decl].own_generics().is_empty() && !self[decl].has_clauses {
            return Constraints::new();
        }
        if self.is_own(decl) { self.own_constraints(decl) } else { self.details(decl).constraints.into() }
    }

    fn fields(&mut self, decl: DeclId) -> &'a [Field] {
        if self.is_own(decl) { self.own_fields(decl) } else { self.details(decl).fields }
    }

    fn initial_value(&mut self, decl: DeclId) -> Option<ExprRef<'a>> {
        if !self.has_initial_value(decl) {
            return None;
        }
        if self.is_own(decl) { self.own_value(decl) } else { self.details(decl).value }
    }

    fn known_decl(&mut self, known: Known) -> DeclId {
        self.library_candidates(known).first().expect("the library declares it").target.decl
    }

    fn member_named(&mut self, holder: DeclId, name: Symbol) -> Option<DeclId> {
        self.listed(holder, name).first().copied()
    }

    fn derivative_member(&mut self, field: DeclId) -> Option<Symbol> {
        self.resolved_attribute(field, Attr::DerivativeMember)?.words().next()
    }

    fn associated_type(&mut self, requirement: DeclRef<'a>) -> Option<TypeId> {
        // An import may hand over a type whose conformance comes from a module that isn't seen here.
        self.member_type_for(requirement).or_else(|| match self.imported_witness(requirement)? {
            Witness::Type(ty) => Some(ty),
            _ => None,
        })
    }

    fn implementation(&mut self, requirement: DeclRef<'a>) -> Option<DeclRef<'a>> {
        self.member_for(requirement).or_else(|| match self.imported_witness(requirement)? {
            Witness::Constant(constant) => Some(constant),
            _ => None,
        })
    }

    fn export_of(&mut self, _: DeclId) -> Option<DeclId> {
        None
    }

    fn linkage(&self) -> TypeId {
        TypeId::UNLINKED
    }

    fn abstract_numeric(&mut self, ty: TypeId) -> Option<Numeric> {
        self.generic_numeric(ty)
    }

    fn local_constant(&self, local: LocalId) -> Option<ExprRef<'a>> {
        self.frame.locals.get(local.index())?.value
    }

    /// As in slangc, what a type depends on can't call the shader's own functions.
    fn runnable(&mut self, function: DeclRef<'a>) -> Option<(DeclRef<'a>, &'a Body<'a>)> {
        let decl = function.decl;
        let is_settled = decl.in_library()
            && !self.is_own(decl)
            && !self.is_requirement(decl)
            && !self[decl].flags.contains(Flags::EXTERN);
        Some((function, is_settled.then(|| self.body(decl))??))
    }

    fn viewpoint(&self) -> ModuleId {
        self.unit.id
    }

    fn work(&mut self) -> &mut Work<'a> {
        &mut self.unit.work
    }

    fn reports(&mut self) -> &mut Reports {
        &mut self.cx.reports
    }
}

impl<'a> Checker<'_, 'a> {
    fn imported_witness(&mut self, requirement: DeclRef<'a>) -> Option<Witness<'a>> {
        let is_concrete =
            self.is_requirement(requirement.decl) && !self.types.is_generic(self.conforming_type(requirement));
        is_concrete.then(|| self.witness(requirement))?.map(|(witness, _)| witness)
    }
}
