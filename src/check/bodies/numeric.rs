//! Generic parameters as numbers, and the type that two numbers have in common.

use crate::check::Checker;
use crate::hir::questions::*;
use crate::hir::{Form, Numeric, Reach, TypeId, builtin_conformance};

impl Checker<'_, '_> {
    pub fn generic_numeric(&mut self, ty: TypeId) -> Option<Numeric> {
        let rules = self.supertypes(ty).iter().filter_map(|&interface| {
            self.as_known(interface).filter(|known| known.name().starts_with("__")).and_then(builtin_conformance)
        });
        let (classes, reach) = rules.reduce(|a, b| (a.0 & b.0, a.1.min(b.1)))?;
        Some(Numeric { element: ty, classes, form: if reach == Reach::Scalars { Form::Scalar } else { Form::Any } })
    }

    /// The form that both operands take: a scalar spreads, and the longer vector is cut short.
    pub fn common_form(&self, a: Form, b: Form) -> Option<Form> {
        match (a, b) {
            _ if a == b => Some(a),
            (Form::Scalar, other) | (other, Form::Scalar) => Some(other),
            (Form::Vector(_), _) if self.component_count(a) == Some(1) => Some(b),
            (_, Form::Vector(_)) if self.component_count(b) == Some(1) => Some(a),
            _ => self.truncated_form(a, b),
        }
    }

    pub fn common_element(&self, a: TypeId, b: TypeId) -> Option<TypeId> {
        match (a.as_scalar(), b.as_scalar()) {
            (Some(a), Some(b)) => Some(TypeId::scalar(a.max(b))),
            (None, Some(_)) => Some(a),
            (Some(_), None) => Some(b),
            (None, None) => (a == b).then_some(a),
        }
    }

    /// The type that values of both can be converted to.
    pub fn common_type(&mut self, a: TypeId, b: TypeId) -> Option<TypeId> {
        if a == b {
            return Some(a);
        }
        if let (Some(left), Some(right)) = (self.numeric(a), self.numeric(b)) {
            let form = self.common_form(left.form, right.form)?;
            let element = self.common_element(left.element, right.element)?;
            return Some(self.with_element(form, element));
        }
        [(b, a), (a, b)].into_iter().find_map(|(from, to)| {
            let value = self.node(crate::hir::ExprKind::Current, from, Default::default());
            self.try_convert(value, to).map(|_| to)
        })
    }
}
