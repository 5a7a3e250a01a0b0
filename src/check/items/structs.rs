//! The fields of structs and the cases of enums.

use super::declare::Written;
use crate::check::Checker;
use crate::diagnostics::Code;
use crate::hir::questions::*;
use crate::hir::{DeclId, DeclKind, DeclRef, ExprKind, ExprRef, Field, Slot, Type, TypeId};
use crate::lang::words::Attr;
use crate::lang::{BinaryOp, Constant, Flags, Scalar};
use crate::source::Span;
use crate::syntax::ast::{self, Semantic};
use crate::syntax::hlsl::UNNAMED_BITS;

impl<'a> Checker<'_, 'a> {
    pub fn own_fields(&mut self, decl: DeclId) -> &'a [Field] {
        self.memoized(|memos| &mut memos.fields, decl, |this| this.resolve_fields(decl)).unwrap_or_default()
    }

    /// Its struct's fields must have been asked for.
    fn slot(&self, field: DeclId) -> Option<Slot> {
        if self.is_own(field) { self.unit.memos.slots.get(&field).copied() } else { self.details(field).slot }
    }

    pub fn declared_fields(&self, decl: DeclId) -> Vec<DeclId> {
        let mut fields = self.fields_and_padding(decl);
        fields.retain(|&field| self.name_of(field) != UNNAMED_BITS);
        fields
    }

    fn fields_and_padding(&self, decl: DeclId) -> Vec<DeclId> {
        let is_field = |&member: &DeclId| {
            matches!(self[member].kind, DeclKind::Variable(_)) && !self[member].flags.contains(Flags::STATIC)
        };
        self[decl].children.iter().copied().filter(is_field).collect()
    }

    fn resolve_fields(&mut self, decl: DeclId) -> &'a [Field] {
        let ty = self.this_type(decl);
        let mut fields: Vec<_> =
            self.base_struct(ty).map(|ty| Field { decl: None, ty, packs_bits: false }).into_iter().collect();
        let mut used_bits = 0;
        for member in self.fields_and_padding(decl) {
            let ty = self.declared_type(member);
            let written = self.written_width(member);
            let Some((scalar, width)) = written.and_then(|written| self.bit_width(member, ty, written)) else {
                let ty = if written.is_some() { TypeId::ERROR } else { ty };
                self.unit.memos.slots.insert(member, Slot { index: fields.len() as u32, bits: None });
                fields.push(Field { decl: Some(member), ty, packs_bits: false });
                continue;
            };
            // A word grows to its widest field's type, and a new one starts when a field doesn't fit.
            let open = fields.last().filter(|word| word.packs_bits).and_then(|word| word.ty.as_scalar());
            match open.map(|word| word.bits().max(scalar.bits())).filter(|&bits| used_bits + width <= bits && width > 0)
            {
                Some(bits) => {
                    fields.last_mut().expect("a word is open").ty = TypeId::scalar(Scalar::integer(bits, false))
                }
                None if width == 0 => {
                    used_bits = 64;
                    continue;
                }
                None => {
                    fields.push(Field {
                        decl: Some(member),
                        ty: TypeId::scalar(Scalar::integer(scalar.bits(), false)),
                        packs_bits: true,
                    });
                    used_bits = 0;
                }
            }
            self.unit
                .memos
                .slots
                .insert(member, Slot { index: fields.len() as u32 - 1, bits: Some((used_bits, width)) });
            used_bits += width;
        }
        self.slice(&fields)
    }

    pub fn written_width(&self, member: DeclId) -> Option<ast::ExprRef<'a>> {
        let Written::Variable(variable) = self.written(member) else { return None };
        variable.semantics.iter().find_map(|it| if let Semantic::BitWidth(width) = it { Some(*width) } else { None })
    }

    fn bit_width(&mut self, member: DeclId, ty: TypeId, written: ast::ExprRef<'a>) -> Option<(Scalar, u32)> {
        let width = self.integer_of(written)?;
        match ty.as_scalar().or_else(|| self.enum_scalar(ty)).filter(|scalar| !scalar.is_float()) {
            Some(scalar) if width <= scalar.bits().into() => return Some((scalar, width as u32)),
            Some(_) => self.error(
                Code::InvalidType,
                written.span,
                format!("a `{}` has fewer than {width} bits", self.show(ty)),
            ),
            None => self.error(
                Code::InvalidType,
                self[member].name.span,
                format!("a bit field must be an integer, not `{}`", self.show(ty)),
            ),
        };
        None
    }

    pub fn field(&mut self, base: ExprRef<'a>, member: DeclRef<'a>, name: Span) -> ExprRef<'a> {
        let (holder, span) = (self[member.decl].parent, base.span.to(name));
        let fields = if matches!(self[holder].kind, DeclKind::Struct { .. }) { self.fields(holder) } else { &[] };
        let Some(Slot { index, bits }) = self.slot(member.decl) else { return self.broken(span) };
        let declared = self.declared_type(member.decl);
        let ty = self.substitute(declared, member);
        let is_constant =
            self[member.decl].is_immutable() || self[member.decl].flags.intersects(Flags::CONST | Flags::READONLY);
        let mutable = base.mutable && !is_constant;
        let Some((offset, width)) = bits else {
            return self.place_node(ExprKind::Field(base, index), ty, span, mutable);
        };
        let word = self.place_node(ExprKind::Field(base, index), fields[index as usize].ty, span, mutable);
        self.place_node(ExprKind::Bits { word, offset, width }, ty, span, mutable)
    }

    /// Packs the next items of a list into one word of bit fields.
    pub fn read_bit_fields(
        &mut self,
        holder: DeclRef<'a>,
        index: u32,
        ty: TypeId,
        items: &mut &[ExprRef<'a>],
        span: Span,
    ) -> ExprRef<'a> {
        let scalar = ty.as_scalar().expect("a word is an integer");
        let constant = |this: &Self, value: u64| {
            this.node(ExprKind::Constant(Constant::from_integer(scalar, value as i64)), ty, span)
        };
        let mut word = constant(self, 0);
        for member in self.declared_fields(holder.decl) {
            let Some(Slot { bits: Some((offset, width)), .. }) = self.slot(member).filter(|slot| slot.index == index)
            else {
                continue;
            };
            let declared = self.declared_type(member);
            let given = items.split_off_first().map(|&item| self.coerce(item, declared));
            let Some(value) = given.or_else(|| self.instantiated(holder, member, span)) else { continue };
            let mut value = self.convert(value, ty);
            for (op, operand) in [
                (BinaryOp::BitAnd, constant(self, u64::MAX >> (64 - width))),
                (BinaryOp::Shl, constant(self, offset.into())),
            ] {
                value = self.node(ExprKind::Binary(op, value, operand), ty, span);
            }
            word = self.node(ExprKind::Binary(BinaryOp::BitOr, word, value), ty, span);
        }
        word
    }

    pub fn field_default(&mut self, holder: DeclRef<'a>, field: &Field, span: Span) -> ExprRef<'a> {
        match field.decl.and_then(|decl| self.instantiated(holder, decl, span)) {
            Some(value) => value,
            None => {
                let ty = self.substitute(field.ty, holder);
                self.node(ExprKind::Default, ty, span)
            }
        }
    }

    /// A struct with each field at its default, which is also where a constructor starts.
    pub fn field_defaults(&mut self, ty: TypeId, span: Span) -> ExprRef<'a> {
        let Some(holder) = self.as_struct(ty).filter(|it| !self[it.decl].flags.contains(Flags::INTRINSIC)) else {
            return self.node(ExprKind::Zero, ty, span);
        };
        let fields = self.fields(holder.decl);
        let default = |(index, field): (usize, &Field)| match field.packs_bits {
            true => self.read_bit_fields(holder, index as u32, field.ty, &mut &[][..], span),
            false => self.field_default(holder, field, span),
        };
        let parts: Vec<_> = fields.iter().enumerate().map(default).collect();
        self.node(ExprKind::Aggregate(self.slice(&parts)), ty, span)
    }

    pub fn case_value(&mut self, case: DeclRef<'a>, span: Span) -> ExprRef<'a> {
        let holder = self[case.decl].parent;
        let ty = self.types.intern(Type::Named(DeclRef { decl: holder, args: case.args }));
        if !self.is_own(case.decl) {
            return self.details(case.decl).value.map_or(self.broken(span), |value| {
                self.node(value.kind, if value.ty == TypeId::ERROR { value.ty } else { ty }, span)
            });
        }
        // In order, so that a long enum doesn't become a deep recursion.
        if !self.unit.memos.values.contains_key(&case.decl) {
            let cases = self[holder].children;
            let position = cases.iter().position(|&other| other == case.decl).unwrap_or(0);
            let known = cases[..position]
                .iter()
                .rposition(|other| self.unit.memos.values.contains_key(other))
                .map_or(0, |last| last + 1);
            for index in known..=position {
                self.resolve_case(cases[index], index.checked_sub(1).map(|previous| cases[previous]));
            }
        }
        match self.resolve_case(case.decl, None).map(|value| value.kind) {
            Some(kind @ ExprKind::Constant(_)) => self.node(kind, ty, span),
            _ => self.broken(span),
        }
    }

    fn resolve_case(&mut self, case: DeclId, previous: Option<DeclId>) -> Option<ExprRef<'a>> {
        let Written::Case(syntax) = self.written(case) else { return None };
        let holder = self[case].parent;
        self.memoized(
            |memos| &mut memos.values,
            case,
            |this| {
                let ty = this.this_type(holder);
                let is_flags = this.has_attribute(holder, Attr::Flags);
                let scalar = this.enum_scalar(ty).unwrap_or(Scalar::I32);
                let value = match (
                    syntax.value,
                    previous.and_then(|previous| this.resolve_case(previous, None)).map(|it| it.kind),
                ) {
                    (Some(written), _) => this.integer_of(written),
                    (None, Some(ExprKind::Constant(last))) if is_flags => {
                        let next = Constant::from_integer(scalar, last.integer().wrapping_mul(2));
                        Some(if next.is_true() { next.integer() } else { 1 })
                    }
                    (None, Some(ExprKind::Constant(last))) if scalar == Scalar::Bool => Some(1 - last.integer()),
                    (None, Some(ExprKind::Constant(last))) => Some(last.integer().wrapping_add(1)),
                    (None, _) => Some(is_flags.into()),
                };
                value.map_or(this.broken(syntax.name.span), |value| {
                    this.node(ExprKind::Constant(Constant::from_integer(scalar, value)), ty, syntax.name.span)
                })
            },
        )
    }
}
