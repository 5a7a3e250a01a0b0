//! HLSL's initialiser lists and casts, in which neither braces nor the items' own shapes count: the scalars are dealt out in order.

use crate::check::Checker;
use crate::hir::questions::*;
use crate::hir::{DeclRef, ExprKind, ExprRef, Type, TypeId};
use crate::lang::Flags;
use crate::limits;
use crate::source::{Ident, Span, sym};

impl<'a> Checker<'_, 'a> {
    /// `None` unless the list has exactly the scalars that the type needs.
    pub fn flat_list(&mut self, ty: TypeId, items: &[ExprRef<'a>], span: Span) -> Option<ExprRef<'a>> {
        let mut stack = Vec::new();
        splice(items, &mut stack);
        let given = stack.iter().try_fold(0, |sum, item| Some(sum + self.scalar_count(item.ty)?))?;
        let ty = match self.types.get(ty) {
            Type::Array(element, None) => {
                let length = given.checked_div(self.scalar_count(element)?)?;
                let length = self.types.integer(length);
                self.types.intern(Type::Array(element, Some(length)))
            }
            _ => ty,
        };
        let is_whole = self.scalar_count(ty)? == given && given <= limits::EXPANDED_ELEMENTS.into();
        (is_whole && !self.part_types(ty).is_empty()).then(|| self.deal(ty, &mut stack, span, false))
    }

    /// A scalar fills all, and a greater value loses its end.
    pub fn flat_cast(&mut self, value: ExprRef<'a>, to: TypeId, span: Span) -> Option<ExprRef<'a>> {
        let is_data = |this: &mut Self, ty| {
            !this.holds_descriptor(ty) && this.as_struct(ty).is_none_or(|it| !it.decl.in_library())
        };
        let (have, want) = (self.scalar_count(value.ty)?, self.scalar_count(to)?);
        if !is_data(self, value.ty) || !is_data(self, to) {
            return None;
        }
        if have == 1 && self.numeric(value.ty).is_some() {
            return Some(
                self.with_temporary(value, |this, held| this.deal(to, &mut vec![held; want as usize], span, true)),
            );
        }
        (have >= want).then(|| self.deal(to, &mut vec![value], span, true))
    }

    /// A struct's base, and each of its fields or bit fields.
    fn flat_parts(&mut self, ty: TypeId) -> Vec<TypeId> {
        match self.bit_field_holder(ty) {
            Some(holder) => {
                self.declared_fields(holder.decl).into_iter().map(|field| self.declared_type(field)).collect()
            }
            None => self.part_types(ty),
        }
    }

    fn bit_field_holder(&mut self, ty: TypeId) -> Option<DeclRef<'a>> {
        let holder = self.as_struct(ty).filter(|it| it.args.is_empty())?;
        let fields = self.fields(holder.decl);
        (fields.iter().any(|it| it.packs_bits) && fields.iter().all(|it| it.decl.is_some())).then_some(holder)
    }

    /// A resource counts as one. `None` for a type that isn't plainly the sum of its parts.
    fn scalar_count(&mut self, ty: TypeId) -> Option<i64> {
        let count = |this: &mut Self| match this.types.get(ty) {
            Type::Array(element, length) => this.scalar_count(element)?.checked_mul(this.types.as_integer(length?)?),
            _ if let Some(numeric) = this.numeric(ty) => this.component_count(numeric.form),
            Type::Named(it) if this[it.decl].flags.contains(Flags::INTRINSIC) || this.as_enum(ty).is_some() => Some(1),
            _ => {
                let holder = this.as_struct(ty).filter(|it| this.listed(it.decl, sym::INIT).is_empty())?;
                let is_plain = this.bit_field_holder(ty).is_some()
                    || this.fields(holder.decl).iter().all(|field| !field.packs_bits);
                let parts = this.flat_parts(ty);
                parts.into_iter().try_fold(0, |sum, part| Some(sum + this.scalar_count(part)?)).filter(|_| is_plain)
            }
        };
        self.nested(Span::default(), count)?.filter(|count| (0..=limits::EXPANDED_ELEMENTS.into()).contains(count))
    }

    /// The next item is on top of the stack.
    fn deal(&mut self, ty: TypeId, stack: &mut Vec<ExprRef<'a>>, span: Span, is_cast: bool) -> ExprRef<'a> {
        if self.scalar_count(ty) == Some(0) {
            return self.node(ExprKind::Zero, ty, span);
        }
        while stack.last().is_some_and(|next| self.scalar_count(next.ty) == Some(0)) {
            stack.pop();
        }
        let Some(&next) = stack.last() else { return self.broken(span) };
        let forms = self.numeric(next.ty).zip(self.numeric(ty));
        let wanted = self.flat_parts(ty);
        if next.ty != ty && forms.is_none_or(|(given, own)| given.form != own.form) {
            if !wanted.is_empty() {
                let parts: Vec<_> = wanted.into_iter().map(|part| self.deal(part, stack, span, is_cast)).collect();
                if self.bit_field_holder(ty).is_some() {
                    return self.by_fields(ty, &parts, span);
                }
                let parts = self.slice(&parts);
                let is_vector = matches!(self.types.get(ty), Type::Vector(..));
                return self.node(
                    if is_vector { ExprKind::Compose(parts) } else { ExprKind::Aggregate(parts) },
                    ty,
                    span,
                );
            }
            let pieces = self.take_apart(next);
            if !pieces.is_empty() {
                stack.pop();
                stack.extend(pieces.into_iter().rev());
                return self.deal(ty, stack, span, is_cast);
            }
        }
        stack.pop();
        if is_cast { self.convert(next, ty) } else { self.coerce(next, ty) }
    }

    /// The first part evaluates the whole, for the others too.
    fn take_apart(&mut self, whole: ExprRef<'a>) -> Vec<ExprRef<'a>> {
        let span = whole.span;
        let types = self.flat_parts(whole.ty);
        let bit_fields = self.bit_field_holder(whole.ty).map(|it| self.declared_fields(it.decl));
        match whole.kind {
            _ if types.is_empty() => return Vec::new(),
            ExprKind::Compose(parts) | ExprKind::Aggregate(parts)
                if parts.len() == types.len() && bit_fields.is_none() =>
            {
                return parts.to_vec();
            }
            _ => {}
        }
        let local = self.add_local(Ident { name: sym::EMPTY, span }, whole.ty, false);
        let held = self.local_value(local, span);
        let part = |(index, ty): (u32, TypeId)| match self.as_struct(whole.ty) {
            _ if let Some(fields) = &bit_fields => self.field(held, DeclRef::plain(fields[index as usize]), span),
            Some(_) => self.node(ExprKind::Field(held, index), ty, span),
            None => self.node(ExprKind::Index(held, self.integer(index.into(), span)), ty, span),
        };
        let mut parts: Vec<_> = (0..).zip(types).map(part).collect();
        parts.retain(|part| self.scalar_count(part.ty) != Some(0));
        parts[0] = self.node(ExprKind::Let(local, whole, parts[0]), parts[0].ty, span);
        parts
    }
}

/// Pushes the items that are no lists, the last first.
fn splice<'a>(items: &[ExprRef<'a>], stack: &mut Vec<ExprRef<'a>>) {
    for &item in items.iter().rev() {
        match item.kind {
            ExprKind::List(inner) => splice(inner, stack),
            _ => stack.push(item),
        }
    }
}
