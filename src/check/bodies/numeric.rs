//! Scalars, vectors and matrices, and the library interfaces that they conform to without saying so.

use crate::check::Checker;
use crate::hir::types::{Type, TypeId};
use crate::lang::Scalar;

bitflags::bitflags! {
    /// What a scalar may be. A concrete one is exactly one of these.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Classes: u8 {
        const BOOL = 1;
        const SIGNED = 2;
        const UNSIGNED = 4;
        const FLOAT = 8;
        const INTEGER = 6;
        const BITS = 7;
        const NUMBER = 14;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Scalar,
    Vector(TypeId),
    Matrix(TypeId, TypeId),
    /// A generic parameter that may be any of the three.
    Any,
}

#[derive(Clone, Copy, Debug)]
pub struct Numeric {
    pub element: TypeId,
    pub classes: Classes,
    pub form: Form,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    Scalars,
    Vectors,
    Matrices,
}

/// Which built-in types conform to a library interface. Only they can conform to those that start with `__`.
fn builtin_conformance(interface: &str) -> Option<(Classes, Reach)> {
    Some(match interface {
        "__BuiltinType" => (Classes::all(), Reach::Scalars),
        "__BuiltinArithmeticType" | "IAtomicable" | "IArithmeticAtomicable" | "IRangedValue" => {
            (Classes::NUMBER, Reach::Scalars)
        }
        "__BuiltinSignedArithmeticType" => (Classes::SIGNED | Classes::FLOAT, Reach::Scalars),
        "__BuiltinIntegerType" | "IBitAtomicable" => (Classes::INTEGER, Reach::Scalars),
        "__BuiltinLogicalType" => (Classes::BITS, Reach::Scalars),
        "__BuiltinFloatingPointType" | "__BuiltinRealType" => (Classes::FLOAT, Reach::Scalars),
        "ITexelElement" => (Classes::NUMBER, Reach::Vectors),
        "__Values" | "IComparable" | "IDefaultInitializable" => (Classes::all(), Reach::Matrices),
        "__Numbers" | "IArithmetic" => (Classes::NUMBER, Reach::Matrices),
        "__Integers" | "IInteger" => (Classes::INTEGER, Reach::Matrices),
        "__Bits" | "ILogical" => (Classes::BITS, Reach::Matrices),
        "__Floats" | "IFloat" | "IDifferentiable" => (Classes::FLOAT, Reach::Matrices),
        _ => return None,
    })
}

impl Checker<'_> {
    pub fn numeric(&mut self, ty: TypeId) -> Option<Numeric> {
        let (element, form) = match self.types.get(ty) {
            Type::Scalar(scalar) => {
                let classes = match scalar {
                    Scalar::Bool => Classes::BOOL,
                    _ if scalar.is_float() => Classes::FLOAT,
                    _ if scalar.is_signed() => Classes::SIGNED,
                    _ => Classes::UNSIGNED,
                };
                return Some(Numeric { element: ty, classes, form: Form::Scalar });
            }
            Type::Vector(element, count) => (element, Form::Vector(count)),
            Type::Matrix(element, rows, columns) => (element, Form::Matrix(rows, columns)),
            Type::Param(_) | Type::Pending(_) => return self.generic_numeric(ty),
            _ => return None,
        };
        // Whatever is in a vector must be a scalar by the time that it is instantiated.
        let classes = self.numeric(element).map_or(Classes::all(), |element| element.classes);
        Some(Numeric { element, classes, form })
    }

    fn generic_numeric(&mut self, ty: TypeId) -> Option<Numeric> {
        let rules = self.supertypes(ty).iter().filter_map(|&interface| {
            let decl = self.types.as_named(interface)?.decl;
            Some(self.text(self[decl].name.name))
                .filter(|name| self[decl].in_library() && name.starts_with("__"))
                .and_then(builtin_conformance)
        });
        let (classes, reach) = rules.reduce(|a, b| (a.0 & b.0, a.1.min(b.1)))?;
        Some(Numeric { element: ty, classes, form: if reach == Reach::Scalars { Form::Scalar } else { Form::Any } })
    }

    pub fn conforms_as_builtin(&mut self, ty: TypeId, interface: TypeId) -> bool {
        let Some(decl) = self.types.as_named(interface).map(|it| it.decl).filter(|&decl| self[decl].in_library())
        else {
            return false;
        };
        if self.as_enum(ty).is_some() {
            return matches!(self.name_of(decl), "IComparable" | "ILogical" | "__EnumType");
        }
        builtin_conformance(self.text(self[decl].name.name)).is_some_and(|(classes, reach)| {
            self.numeric(ty).is_some_and(|numeric| {
                let needed = match numeric.form {
                    Form::Scalar => Reach::Scalars,
                    Form::Vector(_) => Reach::Vectors,
                    _ => Reach::Matrices,
                };
                classes.contains(numeric.classes) && needed <= reach
            })
        })
    }

    pub fn with_element(&mut self, form: Form, element: TypeId) -> TypeId {
        match form {
            Form::Vector(count) => self.types.intern(Type::Vector(element, count)),
            Form::Matrix(rows, columns) => self.types.intern(Type::Matrix(element, rows, columns)),
            Form::Scalar | Form::Any => element,
        }
    }

    /// How many scalars it holds, if that is known.
    pub fn component_count(&self, form: Form) -> Option<i64> {
        match form {
            Form::Scalar => Some(1),
            Form::Vector(count) => self.types.as_integer(count),
            Form::Matrix(rows, columns) => Some(self.types.as_integer(rows)? * self.types.as_integer(columns)?),
            Form::Any => None,
        }
    }

    /// The form that both operands take: a scalar spreads, and the longer vector is cut short.
    pub fn common_form(&self, a: Form, b: Form) -> Option<Form> {
        match (a, b) {
            _ if a == b => Some(a),
            (Form::Scalar, other) | (other, Form::Scalar) => Some(other),
            (Form::Vector(_), _) if self.component_count(a) == Some(1) => Some(b),
            (_, Form::Vector(_)) if self.component_count(b) == Some(1) => Some(a),
            _ => None,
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
            let (form, element) =
                (self.common_form(left.form, right.form)?, self.common_element(left.element, right.element)?);
            return Some(self.with_element(form, element));
        }
        [(b, a), (a, b)].into_iter().find_map(|(from, to)| {
            let value = self.node(crate::hir::tree::ExprKind::Current, from, Default::default());
            self.try_convert(value, to).map(|_| to)
        })
    }
}
