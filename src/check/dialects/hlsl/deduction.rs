//! Finds a template's arguments by matching how its types are written against the types of a use.

use super::templates::Template;
use crate::check::Checker;
use crate::check::bodies::expressions::Term;
use crate::hir::questions::*;
use crate::hir::{DeclId, DeclKind, DeclRef, ExprKind, ExprRef, Type, TypeId};
use crate::source::sym;
use crate::syntax::ast::{self, ExprKind as Syntax, GenericParam};

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Source {
    /// It takes the type of another argument, if there is one.
    Literal,
    Argument,
    Written,
}

pub struct Deduction<'a> {
    /// Where the template is declared.
    scope: DeclId,
    params: &'a [GenericParam<'a>],
    found: Vec<Option<(TypeId, Source)>>,
}

impl<'a> Deduction<'a> {
    pub fn new(scope: DeclId, params: &'a [GenericParam<'a>], written: &[TypeId]) -> Self {
        let found = (0..params.len()).map(|index| written.get(index).map(|&ty| (ty, Source::Written))).collect();
        Deduction { scope, params, found }
    }

    pub fn found(&self) -> Vec<Option<TypeId>> {
        self.found.iter().map(|it| it.map(|it| it.0)).collect()
    }
}

/// Of two templates that both fit, the one that says more of its types is taken.
pub fn specificity<'a>(params: &[GenericParam<'a>], patterns: impl Iterator<Item = ast::ExprRef<'a>>) -> u32 {
    fn fixed_parts(params: &[GenericParam<'_>], pattern: ast::ExprRef<'_>) -> u32 {
        match pattern.kind {
            Syntax::Name(name) if params.iter().any(|it| it.name.name == name) => 0,
            Syntax::Generic(base, parts) | Syntax::Index(base, parts) => {
                1 + parts.iter().chain([&base]).map(|part| fixed_parts(params, part)).sum::<u32>()
            }
            _ => 2,
        }
    }
    let fixed: u32 = patterns.map(|pattern| fixed_parts(params, pattern)).sum();
    (4 * fixed + 8).saturating_sub(params.len() as u32)
}

impl<'a> Template<'a> {
    pub fn parameter_types(&self) -> impl Iterator<Item = ast::ExprRef<'a>> + use<'a> {
        self.function().into_iter().flat_map(|function| function.params).filter_map(|param| param.variable.ty)
    }
}

impl<'a> Checker<'_, 'a> {
    pub(super) fn deduce_from_argument(
        &mut self,
        deduction: &mut Deduction<'a>,
        pattern: ast::ExprRef<'a>,
        argument: ExprRef<'a>,
    ) {
        let source = if matches!(argument.kind, ExprKind::Constant(_)) { Source::Literal } else { Source::Argument };
        if argument.ty != TypeId::LIST {
            self.deduce(deduction, pattern, argument.ty, source);
        }
    }

    pub(super) fn deduce_from_type(
        &mut self,
        deduction: &mut Deduction<'a>,
        pattern: ast::ExprRef<'a>,
        actual: TypeId,
    ) {
        self.deduce(deduction, pattern, actual, Source::Argument);
    }

    /// Whether what it finds really fits is for the caller to check.
    fn deduce(&mut self, deduction: &mut Deduction<'a>, pattern: ast::ExprRef<'a>, actual: TypeId, source: Source) {
        let plain = self.types.unqualified(actual);
        match (pattern.kind, self.types.get(plain)) {
            (Syntax::Name(name), _) => {
                let Some(index) = deduction.params.iter().position(|it| it.name.name == name) else { return };
                deduction.found[index] = Some(match deduction.found[index] {
                    Some((earlier, from)) if from == source && !self.is_value_term(earlier) => {
                        (self.common_type(earlier, actual).unwrap_or(earlier), source)
                    }
                    Some(earlier) if earlier.1 >= source => earlier,
                    _ => (actual, source),
                });
            }
            (Syntax::ModifiedType(_, inner), _) => self.deduce(deduction, inner, actual, source),
            (Syntax::Index(element, lengths), Type::Array(held, count)) => {
                self.deduce(deduction, element, held, source);
                lengths.iter().zip(count).for_each(|(length, count)| self.deduce(deduction, length, count, source));
            }
            (Syntax::Generic(base, patterns), _) => {
                let parts = self.arguments_as(deduction.scope, base, plain).unwrap_or_default();
                patterns.iter().zip(parts).for_each(|(pattern, part)| self.deduce(deduction, pattern, part, source));
            }
            _ => {}
        }
    }

    /// The arguments with which the template or generic that `base` names gives the type, or one of its bases.
    fn arguments_as(&mut self, scope: DeclId, base: ast::ExprRef<'a>, ty: TypeId) -> Option<Vec<TypeId>> {
        match (self.inside(scope).attempt(|this| this.term(base))?, self.types.get(ty)) {
            (Term::BuiltinGeneric(name), shape @ Type::Vector(..)) if name.name == sym::VECTOR => {
                Some(shape.parts().into_vec())
            }
            (Term::BuiltinGeneric(name), shape @ Type::Matrix(..)) if name.name == sym::MATRIX => {
                Some(shape.parts().into_vec())
            }
            (Term::Generic(target), _) if self.template(target.decl).is_some() => {
                let lineage = self.lineage(ty);
                let mut instances =
                    lineage.iter().filter_map(|&it| self.unit.templates.instances.get(&self.as_struct(it)?.decl));
                instances.find(|it| it.template == target.decl).map(|it| it.args.to_vec())
            }
            (Term::Generic(target), _) => self.generic_arguments_in(target, ty),
            _ => None,
        }
    }

    fn generic_arguments_in(&mut self, generic: DeclRef<'a>, ty: TypeId) -> Option<Vec<TypeId>> {
        let general = match self[generic.decl].kind {
            DeclKind::Alias => self.declared_type(generic.decl),
            _ => self.types.intern(Type::Named(self.identity(generic.decl))),
        };
        let mut inference = self.start_inference(generic, &[]);
        self.infer_from_argument(&mut inference, general, self.node(ExprKind::Current, ty, Default::default()), true);
        Some(self.finish_inference(inference).ok()?.args[generic.args.len()..].to_vec())
    }
}
