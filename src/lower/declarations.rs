//! Enums and constants by name, for the host.

use super::Lowerer;
use crate::diagnostics::Reports;
use crate::hir::questions::*;
use crate::hir::{DeclId, DeclKind, DeclRef, Program, Storage, Type, TypeId, Value};
use crate::ir::{Declarations, Enum, EnumId, Literal, Named};
use crate::lang::{Constant, Scalar};
use crate::link::Resolver;

/// A longer table is left to the shader.
const MOST_NUMBERS: usize = 1 << 16;

impl<'a> Lowerer<'_, 'a> {
    /// The user's enum that the type is, or is an array of.
    pub(super) fn enum_within(&mut self, ty: TypeId) -> Option<EnumId> {
        let ty = self.hir.innermost(self.hir.types.unqualified(ty));
        let instance = self.hir.as_enum(ty).filter(|it| !it.decl.in_library())?;
        let (hir, enums) = (&mut self.hir, &mut self.b.program.enums);
        Some(*self.enums.entry(instance).or_insert_with(|| {
            enums.push(enumeration(hir, instance));
            EnumId(enums.len() as u32 - 1)
        }))
    }
}

fn enumeration<'a>(hir: &mut Resolver<'_, 'a>, instance: DeclRef<'a>) -> Enum {
    let declared = hir[instance.decl];
    let ty = hir.types.intern(Type::Named(instance));
    let scalar = hir.enum_scalar(ty).unwrap_or(Scalar::I32);
    let case = |&decl: &DeclId| {
        let written = hir.details(decl).value.filter(|_| matches!(hir[decl].kind, DeclKind::Case))?;
        let value = hir.evaluate_in(written, Some(DeclRef { decl, ..instance }))?.as_scalar()?.convert(scalar);
        Some(Named { name: hir.name_of(decl).into(), span: hir[decl].name.span, value })
    };
    Enum {
        cases: declared.children.iter().filter_map(case).collect(),
        name: hir.name_of(instance.decl).into(),
        span: declared.name.span,
        scalar,
        user_attributes: hir.annotations(instance.decl).user_attributes,
    }
}

/// It reads every module whole, so only bindings ask for it.
pub fn declarations(program: &Program<'_>) -> Declarations {
    // A constant that no code uses may have a fault that nothing has reported. It is left out.
    let mut reports = Reports::default();
    let mut hir = Resolver::new(program, &mut reports);
    let mut all = Declarations::default();
    for module in program.users_modules().filter(|&module| !program[module].summary.is_request) {
        gather(&mut hir, DeclId::root(module), "", &mut all);
    }
    all
}

/// What is inside a namespace or a type has its name as a prefix.
fn gather(hir: &mut Resolver<'_, '_>, scope: DeclId, prefix: &str, all: &mut Declarations) {
    for &decl in hir[scope].children {
        let (declared, target) = (hir[decl], DeclRef::plain(decl));
        let name = format!("{prefix}{}", hir.name_of(decl));
        match declared.kind {
            _ if !declared.generics.is_empty() => {}
            DeclKind::Namespace { .. } | DeclKind::Struct { .. } => gather(hir, decl, &format!("{name}."), all),
            DeclKind::Enum => all.enums.push(enumeration(hir, target)),
            DeclKind::Variable(_) if !hir.takes_this(decl) && hir.storage(decl) == Storage::Constant => {
                let errors = hir.reports.error_count();
                let ty = hir.declared_type(decl);
                let value = hir.global_value(target).and_then(|value| literal(hir, ty, &value, MOST_NUMBERS));
                // An `extern` one and its `export` are the same.
                let is_new = |value: &Literal| !all.constants.iter().any(|it| it.name == name && it.value == *value);
                let value =
                    value.filter(|it| hir.reports.error_count() == errors && (!is_linked(hir, decl) || is_new(it)));
                all.constants.extend(value.map(|value| Named { name, span: declared.name.span, value }));
            }
            _ => {}
        }
    }
}

fn is_linked(hir: &Resolver<'_, '_>, decl: DeclId) -> bool {
    hir[decl].flags.intersects(crate::lang::Flags::LINKED)
}

/// `None` for a struct, and for more than `room` elements.
fn literal(hir: &mut Resolver<'_, '_>, ty: TypeId, value: &Value, room: usize) -> Option<Literal> {
    let ty = hir.types.unqualified(ty);
    let size = |hir: &Resolver<'_, '_>, term| hir.types.as_integer(term).and_then(|it| usize::try_from(it).ok());
    let list = |lanes: &[Constant]| Literal::List(lanes.iter().copied().map(Literal::Number).collect());
    match (hir.types.get(ty), value) {
        (Type::Array(element, length), Value::Parts(_) | Value::Zero) => {
            let count = size(hir, length?).filter(|count| (1..=room).contains(count))?;
            let part = |index: usize| match value {
                Value::Parts(parts) => literal(hir, element, parts.get(index)?.as_ref()?, room / count),
                _ => literal(hir, element, value, room / count),
            };
            (0..count).map(part).collect::<Option<_>>().map(Literal::List)
        }
        (Type::Matrix(_, _, columns), Value::Numbers(lanes)) => {
            Some(Literal::List(lanes.chunks(size(hir, columns)?).map(list).collect()))
        }
        (Type::Vector(..), Value::Numbers(lanes)) => Some(list(lanes)),
        (_, Value::Numbers(_)) => value.as_scalar().map(Literal::Number),
        (Type::Matrix(element, rows, columns), Value::Zero) => {
            let row = list(&vec![Constant::from_integer(element.as_scalar()?, 0); size(hir, columns)?]);
            Some(Literal::List(vec![row; size(hir, rows)?]))
        }
        (Type::Vector(element, count), Value::Zero) => {
            Some(list(&vec![Constant::from_integer(element.as_scalar()?, 0); size(hir, count)?]))
        }
        (_, Value::Zero) => Some(Literal::Number(Constant::from_integer(ty.as_scalar().or(hir.enum_scalar(ty))?, 0))),
        _ => None,
    }
}
