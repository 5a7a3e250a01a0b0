//! Implicit conversions.

use super::costs::{self, Cost};
use super::overloads::Overloads;
use crate::check::Checker;
use crate::diagnostics::Code;
use crate::hir::questions::*;
use crate::hir::{
    BuiltinType, Classes, DeclId, ExprKind, ExprRef, Form, Known, LIBRARY, Numeric, Passing, Type, TypeId,
};
use crate::lang::words::Attr;
use crate::lang::{Constant, Flags, PackOp, Scalar};
use crate::source::{Ident, sym};

impl<'a> Checker<'_, 'a> {
    pub fn coerce(&mut self, value: ExprRef<'a>, to: TypeId) -> ExprRef<'a> {
        if let ExprKind::List(items) = value.kind {
            return self.initialize(to, items, value.span);
        }
        if let Some((_, converted)) = self.try_convert(value, to) {
            self.warn_of_loss(value, to);
            return converted;
        }
        let (found, wanted) = (self.show(value.ty), self.show(to));
        let castable =
            self.attempt(|this| this.construct(to, &[value], value.span)).is_some() && self.as_struct(to).is_none();
        let report = self.error(Code::Mismatch, value.span, format!("expected `{wanted}`, found `{found}`"));
        if castable {
            report.note(format!("convert it explicitly with `{wanted}(…)`"));
        }
        self.broken(value.span)
    }

    pub fn try_convert(&mut self, value: ExprRef<'a>, to: TypeId) -> Option<(Cost, ExprRef<'a>)> {
        if value.ty == to || value.ty == TypeId::ERROR {
            return Some((Cost::FREE, value));
        }
        let from = self.equate(value.ty);
        let to = self.equate(self.types.unqualified(to));
        let retyped = |this: &Self| this.place_node(value.kind, to, value.span, value.mutable);
        match (self.types.get(from), self.types.get(to)) {
            (_, Type::Error) => return Some((Cost::FREE, self.broken(value.span))),
            _ if from == to || self.are_same_buffer(from, to) => return Some((Cost::FREE, retyped(self))),
            (Type::Array(a, Some(_)), Type::Array(b, None)) if a == b => return Some((Cost::FORGET_LENGTH, value)),
            (_, Type::Pack(items)) => {
                return self.convert_pack(value, items, |this, part, item| this.try_convert(part, item));
            }
            _ if self.is_pack(from) || self.is_pack(to) => return self.convert_each(value, to),
            (Type::NullPointer, _) => {
                return self.library_args(to, Known::Ptr).map(|_| (Cost::DEREFERENCE, retyped(self)));
            }
            (Type::List, _) => {
                let ExprKind::List(items) = value.kind else { return None };
                return Some((Cost::DEREFERENCE, self.attempt(|this| this.initialize(to, items, value.span))?));
            }
            _ => {}
        }
        if let (ExprKind::Aggregate(&[pack]), Some(_), Some(wanted)) =
            (value.kind, self.tuple_pack(from), self.tuple_pack(to))
        {
            let (cost, pack) = self.try_convert(pack, wanted)?;
            return Some((cost, self.node(ExprKind::Aggregate(self.slice(&[pack])), to, value.span)));
        }
        if self.dialect().only_widens
            && let Some(cost) = self.small_float_widening(from, to)
        {
            return Some((cost, self.convert(value, to)));
        }
        if let Some(target) = self.numeric(to) {
            let source =
                self.enum_scalar(from).filter(|_| self.converts_as_integer(from, to)).map_or(from, TypeId::scalar);
            if let Some(numeric) = self.numeric(source) {
                let extra = if source == from { Cost::FREE } else { Cost::WIDEN };
                return match self.numeric_cost(numeric, target, value) {
                    Some(cost) => Some((cost + extra, self.convert(value, to))),
                    None => self.dialect().truncates.then(|| self.reshaped(value, to))?,
                };
            }
        }
        if matches!(self.types.get(to), Type::Vector(element, _) if element == from) {
            return Some((Cost::WIDEN, self.node(ExprKind::Convert(value), to, value.span)));
        }
        if let (Some(a), Some(b)) = (self.library_args(from, Known::Ptr), self.library_args(to, Known::Ptr)) {
            let loosens =
                self.types.as_integer(a[1]) == Some(0) || a[1] == b[1] || self.types.as_integer(b[1]) == Some(1);
            return ((a[0] == b[0] && a[3] == b[3] || b[0] == TypeId::VOID) && a[2] == b[2] && loosens)
                .then(|| (Cost::WIDEN, self.convert(value, to)));
        }
        if self.is_interface(to) && self.conforms(from, to) {
            let steps = self.supertypes(from).iter().position(|&interface| interface == to).unwrap_or(0);
            return Some((Cost::of_interface(steps), self.node(ExprKind::Wrap(value), to, value.span)));
        }
        if let Some(base) = self.upcast(value, to) {
            return Some((Cost::TO_INTERFACE, base));
        }
        if to == TypeId::BOOL && self.library_args(from, Known::Ptr).is_some() {
            return Some((Cost::LOSSY, self.convert(value, to)));
        }
        if let Some(target) = self.contents_of(value)
            && let Some((more, converted)) = self.try_convert(target, to)
        {
            return Some((more + Cost::DEREFERENCE, converted));
        }
        self.convert_by_constructor(value, to)
    }

    fn convert_pack(
        &mut self,
        pack: ExprRef<'a>,
        items: &[TypeId],
        convert: impl Fn(&mut Self, ExprRef<'a>, TypeId) -> Option<(Cost, ExprRef<'a>)>,
    ) -> Option<(Cost, ExprRef<'a>)> {
        if !self.is_pack(pack.ty) {
            return None;
        }
        let mut parts = self.spread(&[pack]);
        let mut total = Cost::FREE;
        for (part, &item) in parts.iter_mut().zip(items) {
            let (cost, converted) = convert(self, part, item)?;
            total = total + cost;
            *part = converted;
        }
        (parts.len() == items.len()).then(|| (total, self.pack_value(&parts, pack.span)))
    }

    /// Between packs whose length is open, and the same.
    fn convert_each(&mut self, pack: ExprRef<'a>, to: TypeId) -> Option<(Cost, ExprRef<'a>)> {
        if !self.is_pack(pack.ty) || !self.is_pack(to) {
            return None;
        }
        let [have, want] = [pack.ty, to].map(|ty| self.pack_operation(PackOp::Count, &[ty]));
        let element = self.each_of(to);
        let converted = self.map_pack(pack, |this, part| Some(this.try_convert(part, element)?.1))?;
        (self.equate(have) == self.equate(want)).then_some((Cost::WIDEN, converted))
    }

    /// Any enum converts to its own integer type and to `bool`. One whose cases stand in the enclosing scope acts like C's.
    fn converts_as_integer(&mut self, ty: TypeId, to: TypeId) -> bool {
        self.enum_scalar(ty) == to.as_scalar()
            || self.as_enum(ty).is_some_and(|it| to == TypeId::BOOL || self.has_attribute(it.decl, Attr::UnscopedEnum))
    }

    /// Whether they are buffers, or arrays of those, that differ only in how what they hold is qualified. A buffer is laid
    /// out as its own declaration says, so either name will do for it.
    fn are_same_buffer(&self, a: TypeId, b: TypeId) -> bool {
        match (self.types.get(a), self.types.get(b)) {
            (Type::Array(a, first), Type::Array(b, second)) => first == second && self.are_same_buffer(a, b),
            (Type::Named(a), Type::Named(b)) if a.decl == b.decl => {
                let is_buffer = self.builtin_type_of(a.decl).is_some_and(|it| it != BuiltinType::Pointer);
                is_buffer
                    && a.args.iter().zip(b.args).all(|(&a, &b)| self.types.unqualified(a) == self.types.unqualified(b))
            }
            _ => false,
        }
    }

    fn convert_by_constructor(&mut self, value: ExprRef<'a>, to: TypeId) -> Option<(Cost, ExprRef<'a>)> {
        let marker = (self.types.as_named(to).map_or(DeclId::root(LIBRARY), |it| it.decl), to);
        self.unit.guesses += usize::from(self.unit.testing.contains(&marker));
        if self.unit.testing.contains(&marker) || self.numeric(to).is_some() && self.types.as_named(value.ty).is_none()
        {
            return None;
        }
        let constructors = self.members_named(to, sym::INIT).found.iter().copied();
        let found = constructors.filter(|it| self[it.target.decl].flags.contains(Flags::IMPLICIT)).collect();
        let overloads = Overloads::new(Ident { name: sym::INIT, span: value.span }, self.namesakes(found), None);
        self.unit.testing.push(marker);
        let chosen = self.resolve(&overloads, &[value]).ok();
        self.unit.testing.pop();
        let chosen = chosen?;
        let own = match self.library_args(to, Known::Optional) {
            Some(&[held]) if held != value.ty && self.numeric(held).is_some() => Cost::LAST_RESORT,
            Some(_) => Cost::TO_OPTIONAL,
            None => Cost::CONSTRUCTOR,
        };
        Some((chosen.cost + own, self.attempt(|this| this.finish_call(&overloads, chosen, &[value], value.span))?))
    }

    fn numeric_cost(&mut self, from: Numeric, to: Numeric, value: ExprRef<'a>) -> Option<Cost> {
        let have = self.component_count(from.form);
        let want = self.component_count(to.form);
        let shape = match (from.form, to.form) {
            (a, b) if a == b && (a != Form::Any || from.element == to.element) => Cost::FREE,
            (Form::Scalar, Form::Matrix(..)) if fills_matrix(from.element, to.element) => Cost::SPREAD_TO_MATRIX,
            (Form::Scalar, Form::Matrix(..)) => Cost::LAST_RESORT,
            (Form::Scalar, _) if want == Some(1) && self.dialect().truncates => Cost::UNWRAP_VECTOR,
            (Form::Scalar, _) => Cost::SPREAD,
            (Form::Vector(_), Form::Scalar) if have == Some(1) && from.element == to.element => Cost::UNWRAP_VECTOR,
            (Form::Vector(_), _) if have == Some(1) => Cost::LAST_RESORT,
            (Form::Vector(_), Form::Vector(_)) if have? > want? && want > Some(1) => {
                Cost::LAST_RESORT + Cost::LAST_RESORT
            }
            _ => return None,
        };
        let literal = if let ExprKind::Constant(constant) = value.kind { Some(constant) } else { None };
        let element = match (from.element.as_scalar(), to.element.as_scalar()) {
            (Some(a), Some(b)) if self.dialect().only_widens && !costs::is_promotion(a, b) => {
                Cost::LAST_RESORT + Cost::between(a, b, None)
            }
            (Some(a), Some(b)) => Cost::between(a, b, literal.filter(|_| a.is_integer() && to.form == Form::Scalar)),
            _ if from.element == to.element => Cost::FREE,
            _ if self.small_float(from.element).or(self.small_float(to.element)).is_some() => return None,
            (Some(_), None) if literal.is_some() => Cost::TO_FLOAT,
            _ => Cost::LOSSY,
        };
        Some(shape + if shape == Cost::SPREAD_TO_MATRIX { element.waivable() } else { element })
    }

    /// A conversion between numbers, enums or pointers that is already known to be allowed.
    pub fn convert(&mut self, value: ExprRef<'a>, to: TypeId) -> ExprRef<'a> {
        match (value.kind, to.as_scalar().or_else(|| self.enum_scalar(to))) {
            _ if value.ty == to => value,
            (ExprKind::Constant(_), Some(Scalar::F64)) if let Some(exact) = self.literal_value(value) => {
                self.constant(Constant::from_float(Scalar::F64, exact), value.span)
            }
            (ExprKind::Constant(constant), Some(scalar)) => {
                self.node(ExprKind::Constant(constant.convert(scalar)), to, value.span)
            }
            _ => self.node(ExprKind::Convert(value), to, value.span),
        }
    }

    /// The part of a struct that is its base `to`.
    pub fn upcast(&mut self, mut value: ExprRef<'a>, to: TypeId) -> Option<ExprRef<'a>> {
        let to = self.equate(to);
        if self.equate(value.ty) == to {
            return Some(value);
        }
        for base in self.lineage(value.ty).into_iter().skip(1) {
            value = self.place_node(ExprKind::Field(value, 0), base, value.span, value.mutable);
            if self.equate(base) == to {
                return Some(value);
            }
        }
        None
    }

    /// For an argument that is written to. One that differs in its sign, or in any numeric way if `lenient`, is converted on
    /// the way in and out.
    pub fn try_convert_place(
        &mut self,
        place: ExprRef<'a>,
        to: TypeId,
        passing: Passing,
        lenient: bool,
    ) -> Option<(Cost, ExprRef<'a>)> {
        if let Some(same) = self.upcast(place, to) {
            return Some((if same.ty == place.ty { Cost::FREE } else { Cost::TO_INTERFACE }, same));
        }
        if let Type::Pack(items) = self.types.get(to) {
            return self
                .convert_pack(place, items, |this, part, item| this.try_convert_place(part, item, passing, lenient));
        }
        if let (Type::Array(a, Some(_)), Type::Array(b, None)) = (self.types.get(place.ty), self.types.get(to)) {
            return (a == b).then_some((Cost::DEREFERENCE, place));
        }
        if let Some(target) = self.contents_of(place).filter(|target| target.ty == to) {
            return Some((Cost::DEREFERENCE, target));
        }
        let (from, target) = (self.numeric(place.ty)?, self.numeric(to)?);
        let same_shape = from.form == target.form
            || self.component_count(from.form) == Some(1) && self.component_count(target.form) == Some(1);
        let width = |it: Numeric| it.element.as_scalar().filter(|it| it.is_integer()).map(Scalar::bits);
        let converts =
            lenient || from.element == target.element || width(from).is_some() && width(from) == width(target);
        let cost =
            self.numeric_cost(target, from, place).filter(|_| same_shape && converts && passing != Passing::Ref)?;
        Some((cost, self.place_node(ExprKind::Convert(place), to, place.span, place.mutable)))
    }

    pub fn drops_components(&mut self, from: TypeId, to: TypeId) -> bool {
        let [have, want] = [from, to].map(|ty| self.numeric(ty).and_then(|it| self.component_count(it.form)));
        have.zip(want).is_some_and(|(have, want)| have > want)
    }

    pub fn warn_of_loss(&mut self, value: ExprRef<'a>, to: TypeId) {
        if value.ty == to || !value.span.is_users() || self.frame.synthetic {
            return;
        }
        let (Some(from), Some(target)) = (self.numeric(value.ty), self.numeric(to)) else { return };

        let narrows = from.element.as_scalar().zip(target.element.as_scalar()).filter(|&(a, b)| {
            let drops_fraction = from.classes == Classes::FLOAT && b.is_integer();
            drops_fraction
                || a.is_integer() && b.is_integer() && b.bits() < a.bits()
                || a == Scalar::F64 && b.is_float() && a != b
        });
        let (code, what) = match narrows {
            _ if self.drops_components(value.ty, to) => (Code::Truncation, "drops components"),
            Some((a, b)) if self.evaluate(value).is_none_or(|it| !b.is_float() && it.convert(b).convert(a) != it) => {
                (Code::LossyConversion, "may lose information")
            }
            _ => return,
        };
        let (found, wanted) = (self.show(value.ty), self.show(to));
        self.error(code, value.span, format!("the implicit conversion from `{found}` to `{wanted}` {what}"))
            .note(format!("write `{wanted}(…)` if that is meant"));
    }
}

/// The scalars that slangc's matrices have constructors for.
fn fills_matrix(scalar: TypeId, element: TypeId) -> bool {
    scalar == element || scalar == TypeId::INT || (scalar, element) == (TypeId::FLOAT, TypeId::scalar(Scalar::F16))
}
