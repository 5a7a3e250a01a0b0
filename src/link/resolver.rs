//! The facts of a whole program, once all its modules are checked. It only looks things up.

use crate::diagnostics::{Code, Reports};
use crate::hir::questions::*;
use crate::hir::{
    Body, Constraints, DeclId, DeclRef, ExprRef, Facts, Field, Key, Known, LIBRARY, LocalId, ModuleId, Numeric,
    Program, Scope, Signature, TypeId, Witness, Work,
};
use crate::lang::Flags;
use crate::lang::words::Attr;
use crate::source::{Symbol, sym};

pub struct Resolver<'r, 'a> {
    program: &'r Program<'a>,
    pub reports: &'r mut Reports,
    pub viewpoint: ModuleId,
    work: Work<'a>,
}

impl<'r, 'a> Resolver<'r, 'a> {
    pub fn new(program: &'r Program<'a>, reports: &'r mut Reports) -> Self {
        Resolver { program, reports, viewpoint: LIBRARY, work: Work::default() }
    }

    pub fn error(
        &mut self,
        code: Code,
        span: crate::source::Span,
        message: impl Into<String>,
    ) -> &mut crate::diagnostics::Report {
        self.reports.add(code, span, message)
    }

    /// In all modules. The library's hooks are defined at a user's top level.
    fn namesakes(&self, decl: DeclId) -> impl Iterator<Item = DeclId> + use<> {
        let scope = if decl.in_library() { Scope::Namespace(sym::EMPTY) } else { self.scope_of(self[decl].parent) };
        let siblings =
            self[self[decl].parent].children.iter().copied().filter(|&it| self[it].name.name == self[decl].name.name);
        let all = match scope {
            Scope::Members(_) => siblings.collect(),
            _ => self.find(Key { scope, name: self[decl].name.name }),
        };
        all.into_iter().filter(move |&other| other != decl)
    }

    /// The function with the body that a prototype promises. An `export` replaces an `extern` one's own.
    fn definition_of(&mut self, function: DeclId) -> Option<DeclId> {
        let is_extern = self[function].flags.contains(Flags::EXTERN);
        let own = self[function].has_body().then_some(function);
        if own.is_some() && !is_extern {
            return own;
        }
        let mut definitions: Vec<_> = self.namesakes(function).filter(|&other| self[other].has_body()).collect();
        definitions.retain(|&other| self.same_parameters(function, other));
        let is_export = |other: &&DeclId| self[**other].flags.contains(Flags::EXPORT);
        let is_beside = |other: &&DeclId| other.module == function.module;
        let is_related = |other: &&DeclId| {
            let (here, there) = (function.module, other.module);
            is_extern || !self.dialect_of(function).strict_modules || self[here].sees(there) || self[there].sees(here)
        };
        let (export, beside) = (definitions.iter().find(is_export), definitions.iter().find(is_beside));
        let first = if is_extern { export.or(beside) } else { beside.or(export) };
        first.or(definitions.iter().find(is_related)).copied().or(own)
    }
}

impl<'a> Facts<'a> for Resolver<'_, 'a> {
    fn declared_type(&mut self, decl: DeclId) -> TypeId {
        self.details(decl).ty.unwrap_or(TypeId::ERROR)
    }

    fn signature(&mut self, decl: DeclId) -> &'a Signature<'a> {
        self.details(decl).signature.unwrap_or(Signature::BROKEN)
    }

    fn bases(&mut self, decl: DeclId) -> &'a [TypeId] {
        self.details(decl).bases
    }

    fn constraints(&mut self, decl: DeclId) -> Constraints {
        self.details(decl).constraints.into()
    }

    fn fields(&mut self, decl: DeclId) -> &'a [Field] {
        self.details(decl).fields
    }

    fn initial_value(&mut self, decl: DeclId) -> Option<ExprRef<'a>> {
        self.details(decl).value
    }

    fn known_decl(&mut self, known: Known) -> DeclId {
        self.library_decls(known.name()).next().expect("the library declares it")
    }

    fn member_named(&mut self, holder: DeclId, name: Symbol) -> Option<DeclId> {
        self[holder].children.iter().copied().find(|&member| self[member].name.name == name)
    }

    fn derivative_member(&mut self, field: DeclId) -> Option<Symbol> {
        self.attribute(field, Attr::DerivativeMember)?.words().next()
    }

    fn associated_type(&mut self, requirement: DeclRef<'a>) -> Option<TypeId> {
        if let (Witness::Type(ty), _) = self.witness(requirement)? { Some(ty) } else { None }
    }

    fn implementation(&mut self, requirement: DeclRef<'a>) -> Option<DeclRef<'a>> {
        if let (Witness::Constant(constant), _) = self.witness(requirement)? { Some(constant) } else { None }
    }

    fn export_of(&mut self, decl: DeclId) -> Option<DeclId> {
        let exports: Vec<_> = self.namesakes(decl).filter(|&it| self[it].flags.contains(Flags::EXPORT)).collect();
        if let [first, second, ..] = exports[..] {
            let (first, second) = (self[first].name.span, self[second].name.span);
            let message = format!("two modules export `{}`", self.name_of(decl));
            self.reports.add(Code::Redefinition, second, message).label(first, "the other one");
        }
        Some(exports.first().copied().unwrap_or(decl))
    }

    fn linkage(&self) -> TypeId {
        TypeId::VOID
    }

    fn abstract_numeric(&mut self, _: TypeId) -> Option<Numeric> {
        None
    }

    fn local_constant(&self, _: LocalId) -> Option<ExprRef<'a>> {
        None
    }

    fn runnable(&mut self, instance: DeclRef<'a>) -> Option<(DeclRef<'a>, &'a Body<'a>)> {
        if self[instance.decl].flags.contains(Flags::INTRINSIC)
            || self.is_requirement(instance.decl) && self.is_dynamic(self.conforming_type(instance))
        {
            return None;
        }
        if self.is_requirement(instance.decl)
            && let Some((Witness::Function(decl), args)) = self.witness(instance)
        {
            return Some((DeclRef { decl, args }, self.body(decl)?));
        }
        let decl = self.definition_of(instance.decl)?;
        Some((DeclRef { decl, ..instance }, self.body(decl)?))
    }

    fn viewpoint(&self) -> ModuleId {
        self.viewpoint
    }

    fn work(&mut self) -> &mut Work<'a> {
        &mut self.work
    }

    fn reports(&mut self) -> &mut Reports {
        self.reports
    }
}

impl<'a> std::ops::Deref for Resolver<'_, 'a> {
    type Target = Program<'a>;

    fn deref(&self) -> &Program<'a> {
        self.program
    }
}
