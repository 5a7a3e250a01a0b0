//! Making values: casts, constructor calls and initialiser lists.

use super::expressions::Term;
use super::overloads::Overloads;
use super::overloads::Unresolved;
use crate::check::Checker;
use crate::check::names::lookup::Candidates;
use crate::diagnostics::{Code, Report};
use crate::hir::questions::*;
use crate::hir::{DeclId, DeclKind, DeclRef, ExprKind, ExprRef, Field, Form, Known, Numeric, Type, TypeId};
use crate::lang::{PackOp, Scalar};
use crate::limits;
use crate::source::{Ident, Span, sym};

impl<'a> Checker<'_, 'a> {
    /// A base's constructors don't make the derived type.
    pub fn constructors(&mut self, ty: TypeId) -> Candidates<'a> {
        let mut found = Candidates::from_slice(self.members_named(ty, sym::INIT).found);
        if self.base_struct(ty).is_some() {
            found.retain(|it| it.is_own_member());
        }
        found
    }

    fn declares_constructor(&self, ty: TypeId) -> bool {
        self.as_struct(ty).is_some_and(|it| !self.listed(it.decl, sym::INIT).is_empty())
    }

    fn constructor_overloads(&mut self, ty: TypeId, span: Span) -> Overloads<'a> {
        let found = self.constructors(ty);
        Overloads::new(Ident { name: sym::INIT, span }, self.namesakes(found), None)
    }

    /// `T(arguments)` or `(T)argument`.
    pub fn construct(&mut self, ty: TypeId, arguments: &[ExprRef<'a>], span: Span) -> ExprRef<'a> {
        let ty = self.equate(ty);
        if ty == TypeId::ERROR || arguments.iter().any(|argument| argument.ty == TypeId::ERROR) {
            return self.node(ExprKind::Error, ty, span);
        }
        if let Some(built) = self.build_from_packs(ty, arguments, span) {
            return built;
        }
        if let [only] = *arguments
            && let Some(cast) = self.cast(only, ty, span)
        {
            return cast;
        }
        let is_piece =
            |this: &Self, it: &ExprRef<'a>| this.as_struct(it.ty).is_none() || this.small_float(it.ty).is_some();
        let numeric = self.numeric(ty).filter(|_| arguments.iter().all(|argument| is_piece(self, argument)));
        if let Some(composed) = numeric.and_then(|numeric| self.compose(ty, numeric, arguments, span)) {
            return composed;
        }
        let overloads = self.constructor_overloads(ty, span);
        let why = match self.resolve(&overloads, arguments) {
            Ok(chosen) => return self.finish_call(&overloads, chosen, arguments, span),
            Err(why) => why,
        };
        let is_zero = matches!(arguments, [only] if matches!(only.kind, ExprKind::Constant(value) if value.scalar.is_integer() && !value.is_true()));
        let given = self.show_list(arguments.iter().map(|argument| argument.ty));
        match self.types.get(ty) {
            _ if matches!(why, Unresolved::Ambiguous(..)) => self.report_unresolved(&overloads, why, arguments, span),
            _ if let [only] = *arguments
                && let Some((_, converted)) = self.try_convert(only, ty) =>
            {
                converted
            }
            Type::Named(_) if is_zero && self.as_struct(ty).is_some() => {
                match self.attempt(|this| this.by_fields(ty, arguments, span)) {
                    Some(built) => built,
                    None => self.node(ExprKind::Zero, ty, span),
                }
            }
            _ if self.declares_constructor(ty) => self.report_unresolved(&overloads, why, arguments, span),
            Type::Named(_)
                if self.as_struct(ty).is_some()
                    && arguments.len() == 1
                    && let Some(built) = self.attempt(|this| this.by_first_field(ty, arguments[0], span)) =>
            {
                built
            }
            Type::Named(_) if self.as_struct(ty).is_some() && !arguments.is_empty() => {
                self.by_fields(ty, arguments, span)
            }
            Type::Array(..) if !arguments.is_empty() => self.initialize(ty, arguments, span),
            _ if arguments.is_empty() && !self.is_interface(ty) => self.default_of(ty, span),
            _ => self.fail(Code::Initializer, span, format!("can't make a `{}` from ({given})", self.show(ty))),
        }
    }

    /// A vector or an array, when a pack of open length is among its elements. Lowering counts them.
    fn build_from_packs(&mut self, ty: TypeId, items: &[ExprRef<'a>], span: Span) -> Option<ExprRef<'a>> {
        let (Type::Vector(element, _) | Type::Array(element, _)) = self.types.get(ty) else { return None };
        if !items.iter().any(|item| self.is_pack(item.ty)) {
            return None;
        }
        let mut parts = Vec::new();
        for &item in items {
            parts.push(match self.is_pack(item.ty) {
                true => self.map_pack(item, |this, part| Some(this.construct(element, &[part], part.span)))?,
                false => self.coerce(item, element),
            });
        }
        let all = self.pack_value(&parts, span);
        let ty = match self.types.get(ty) {
            Type::Array(_, None) => {
                let length = self.pack_operation(PackOp::Count, &[all.ty]);
                self.types.intern(Type::Array(element, Some(length)))
            }
            _ => ty,
        };
        Some(self.node(ExprKind::Aggregate(self.slice(&[all])), ty, span))
    }

    /// `(S)value` gives all of the value to the first field, where a list would give it one component.
    fn by_first_field(&mut self, ty: TypeId, value: ExprRef<'a>, span: Span) -> ExprRef<'a> {
        let instance = self.as_struct(ty).expect("the caller saw a struct");
        let first =
            self.fields(instance.decl).first().map(|field| field.ty).map(|first| self.substitute(first, instance));
        let converted =
            first.and_then(|first| self.try_convert(value, first)).map_or(value, |(_, converted)| converted);
        self.initialize(ty, &[converted], span)
    }

    /// Whether it goes between shapes that no other conversion joins.
    fn is_flat_cast(&mut self, value: ExprRef<'a>, to: TypeId) -> bool {
        let is_whole = |this: &Self, ty| this.as_struct(ty).is_some() || matches!(this.types.get(ty), Type::Array(..));
        let is_matrix = |ty| matches!(self.types.get(ty), Type::Matrix(..));
        let reshapes = is_matrix(value.ty) != is_matrix(to) && value.ty.as_scalar().is_none();
        (reshapes || is_whole(self, value.ty) || is_whole(self, to))
            && self.upcast(value, to).is_none()
            && (self.numeric(to).is_some() || self.constructors(to).is_empty())
    }

    /// The explicit conversions that the language has built in.
    fn cast(&mut self, value: ExprRef<'a>, to: TypeId, span: Span) -> Option<ExprRef<'a>> {
        if let ExprKind::List(items) = value.kind {
            // It may also be one argument for a constructor.
            let overloads = self.constructor_overloads(to, span);
            let fields = self.as_struct(to).map(|it| self.fields(it.decl).len());
            let is_argument = fields.is_some()
                && self.attempt(|this| this.initialize(to, items, span)).is_none()
                && (fields == Some(1) || self.resolve(&overloads, &[value]).is_ok());
            return (!is_argument).then(|| self.initialize(to, items, span));
        }
        if self
            .library_args(value.ty, Known::ConstantBuffer)
            .is_some_and(|args| self.as_struct(args[0]).is_none() || self.library_args(args[0], Known::Ptr).is_some())
            && value.ty != to
        {
            let target = self.dereference(value)?;
            return self.cast(target, to, span);
        }
        if self.dialect().linear_algebra
            && let Some(made) = self.glsl_cast(value, to, span)
        {
            return Some(made);
        }
        if to == TypeId::VOID {
            let nothing = self.node(ExprKind::Zero, to, span);
            return Some(self.node(ExprKind::Sequence(self.slice(&[value, nothing])), to, span));
        }
        if self.equate(value.ty) == to {
            return Some(self.node(value.kind, to, span));
        }
        if self.dialect().flat_lists
            && self.is_flat_cast(value, to)
            && let Some(dealt) = self.flat_cast(value, to, span)
        {
            return Some(dealt);
        }
        let [from, target] = [value.ty, to].map(|ty| {
            let is_pointer = self.library_args(ty, Known::Ptr).is_some() || ty == TypeId::NULL_POINTER;
            let as_float = self.small_float(ty).map(|_| Scalar::F32);
            let scalar = self.enum_scalar(ty).or(is_pointer.then_some(Scalar::U64)).or(as_float);
            self.numeric(scalar.map_or(ty, TypeId::scalar))
        });
        let (from, target) = (from?, target?);
        let fits =
            |a: TypeId, b: TypeId| self.types.as_integer(a).zip(self.types.as_integer(b)).is_none_or(|(a, b)| a >= b);
        let allowed = match (from.form, target.form) {
            (Form::Scalar | Form::Any, _) | (_, Form::Any) => true,
            (Form::Vector(a), Form::Vector(b)) => fits(a, b) || self.types.as_integer(a) == Some(1),
            (Form::Matrix(a, b), Form::Matrix(c, d)) => fits(a, c) && fits(b, d),
            (Form::Vector(_), Form::Scalar) => true,
            _ => false,
        };
        allowed.then(|| {
            let converted = self.convert(value, to);
            self.node(converted.kind, to, span)
        })
    }

    /// A vector or a matrix from smaller pieces.
    fn compose(&mut self, ty: TypeId, numeric: Numeric, arguments: &[ExprRef<'a>], span: Span) -> Option<ExprRef<'a>> {
        let (mut pieces, mut count) = (Vec::new(), Some(0));
        for &argument in arguments {
            let argument = match (argument.kind, numeric.form) {
                (ExprKind::List(items), Form::Matrix(_, columns)) => {
                    let row = self.types.intern(Type::Vector(numeric.element, columns));
                    self.initialize(row, items, argument.span)
                }
                _ => argument,
            };
            let source = self.enum_scalar(argument.ty).map_or(argument.ty, TypeId::scalar);
            let form = if source == numeric.element && numeric.form != Form::Any {
                Form::Scalar
            } else {
                self.numeric(source)?.form
            };
            count = count.zip(self.component_count(form)).map(|(sum, more)| sum + more);
            let piece = self.with_element(form, numeric.element);
            pieces.push(self.convert(argument, piece));
        }
        let wanted = self.component_count(numeric.form);
        match (count.zip(wanted), numeric.form) {
            _ if arguments.is_empty() => return Some(self.node(ExprKind::Zero, ty, span)),
            (None, _) => {}
            (Some((have, want)), _) if have == want || have > want && self.dialect().surplus_components => {}
            // Before Slang 2026, a scalar could stand for a whole row, or for half of a four-component vector.
            (Some(_), Form::Matrix(rows, columns)) if self.types.as_integer(rows) == Some(arguments.len() as i64) => {
                let row = self.types.intern(Type::Vector(numeric.element, columns));
                pieces = pieces.into_iter().map(|piece| self.coerce(piece, row)).collect();
            }
            (Some((3, 4)), Form::Vector(_))
                if arguments.len() == 2 && self.language_version() < 2026 && !self.dialect().surplus_components =>
            {
                self.error(Code::Slip, span, format!("a `{}` has 4 components, and these give 3", self.show(ty)))
                    .note("the scalar is used twice; Slang 2026 refuses this");
                let half = self.types.vector(numeric.element, 2);
                pieces = pieces.into_iter().map(|piece| self.convert(piece, half)).collect();
            }
            (Some((have, want)), _) => {
                let message = format!("a `{}` has {want} component(s), and these give {have}", self.show(ty));
                return self.constructors(ty).is_empty().then(|| self.fail(Code::Initializer, span, message));
            }
        }
        Some(self.node(ExprKind::Compose(self.slice(&pieces)), ty, span))
    }

    /// The constructor that a struct without one gets: an argument for each field, less those with defaults at the end.
    pub fn by_fields(&mut self, ty: TypeId, arguments: &[ExprRef<'a>], span: Span) -> ExprRef<'a> {
        let mut rest = arguments;
        let built = self.read_struct(ty, &mut rest, span, false);
        if let Some(extra) = rest.first().filter(|_| built.ty != TypeId::ERROR) {
            return self.fail(Code::Initializer, extra.span, format!("too many arguments for a `{}`", self.show(ty)));
        }
        built
    }

    /// `{ items }` as a value of `ty`.
    pub fn initialize(&mut self, ty: TypeId, items: &[ExprRef<'a>], span: Span) -> ExprRef<'a> {
        let ty = self.equate(ty);
        if ty == TypeId::ERROR || items.iter().any(|item| item.ty == TypeId::ERROR) {
            return self.node(ExprKind::Error, ty, span);
        }
        if items.is_empty() {
            return self.empty_list(ty, span);
        }
        if let [only] = *items
            && only.ty == ty
        {
            return only;
        }
        if let Some(built) = self.build_from_packs(ty, items, span) {
            return built;
        }
        if self.dialect().flat_lists
            && let Some(dealt) = self.flat_list(ty, items, span)
        {
            return dealt;
        }
        // A lone scalar fills every component.
        if let [only] = *items
            && self.numeric(ty).is_some()
            && self.numeric(only.ty).is_some_and(|it| it.form == Form::Scalar)
        {
            return self.coerce(only, ty);
        }
        if items.len() > 1
            && let Some(numeric) = self.numeric(ty).filter(|it| matches!(it.form, Form::Vector(_)))
            && items.iter().any(|it| matches!(self.types.get(it.ty), Type::Vector(..)))
            && let Some(composed) = match self.language_version() {
                2026.. => self.compose(ty, numeric, items, span),
                _ => self.attempt(|this| this.compose(ty, numeric, items, span)).flatten(),
            }
        {
            return composed;
        }
        let is_generic = self.is_abstract(ty);
        if is_generic || self.as_struct(ty).is_some() {
            let overloads = self.constructor_overloads(ty, span);
            let takes_arguments =
                |this: &Self, decl: DeclId| matches!(this[decl].kind, DeclKind::Function(it) if it.most_arguments > 0);
            match self.resolve(&overloads, items) {
                Ok(chosen) => return self.finish_call(&overloads, chosen, items, span),
                Err(why)
                    if self.declares_constructor(ty)
                        && overloads.set.found.iter().any(|it| takes_arguments(self, it.target.decl)) =>
                {
                    return self.report_unresolved(&overloads, why, items, span);
                }
                Err(_) => {}
            }
        }
        if let Some(built) = self.item_for_each_part(ty, items, span) {
            return built;
        }
        let mut rest = items;
        let built = self.read_parts(ty, &mut rest, span);
        match rest.first().filter(|_| built.ty != TypeId::ERROR) {
            Some(extra) => {
                self.fail(Code::Initializer, extra.span, format!("too many values for a `{}`", self.show(ty)))
            }
            None => built,
        }
    }

    /// A list is first tried as one value for each field or row, and only then read flat.
    fn item_for_each_part(&mut self, ty: TypeId, items: &[ExprRef<'a>], span: Span) -> Option<ExprRef<'a>> {
        let build = |this: &mut Self, items: &[ExprRef<'a>]| match this.types.get(ty) {
            Type::Matrix(element, rows, columns) if this.types.as_integer(rows) == Some(items.len() as i64) => {
                let row = this.types.intern(Type::Vector(element, columns));
                let rows: Vec<_> = items.iter().map(|&item| this.coerce(item, row)).collect();
                Some(this.node(ExprKind::Aggregate(this.slice(&rows)), ty, span))
            }
            _ => this.as_struct(ty).is_some().then(|| this.by_fields(ty, items, span)),
        };
        // A nested list is read the same either way, and trying it twice would take exponential time.
        let probes: Vec<_> =
            items.iter().map(|&item| if item.ty == TypeId::LIST { self.broken(item.span) } else { item }).collect();
        self.attempt(|this| build(this, &probes)).flatten()?;
        build(self, items)
    }

    fn empty_list(&mut self, ty: TypeId, span: Span) -> ExprRef<'a> {
        if !span.is_users() || self.frame.synthetic {
            return self.default_of(ty, span);
        }
        let builtin = self.as_struct(ty).and_then(|it| self.builtin_type_of(it.decl));
        let message = match self.field_without_default(ty) {
            Some(field) => {
                format!(
                    "the field `{}` of `{}` has no default, so it needs a value",
                    self.name_of(field),
                    self.show(ty)
                )
            }
            None if self.dialect().strict_forms && builtin.is_some_and(|it| it.is_descriptor()) => {
                format!("a `{}` has no default: it must be one that the host binds", self.show(ty))
            }
            None => return self.default_of(ty, span),
        };
        self.fail(Code::Initializer, span, message)
    }

    /// A field that an empty list can't fill with zeros: a resource, an array without a size, or an interface's value.
    fn field_without_default(&mut self, ty: TypeId) -> Option<DeclId> {
        let holder = self.as_struct(ty).filter(|it| !self[it.decl].in_library() && self.constructors(ty).is_empty())?;
        let lacks_default = |this: &mut Self, field: &Field| {
            let innermost = |ty| if let Type::Array(element, Some(_)) = this.types.get(ty) { element } else { ty };
            let element = innermost(field.ty);
            let is_resource =
                this.as_struct(element).is_some_and(|it| this[it.decl].in_library()) && this.holds_descriptor(element);
            is_resource
                || matches!(this.types.get(element), Type::Array(_, None))
                || this.is_interface(element) && this.language_version() >= 2026
        };
        self.fields(holder.decl)
            .iter()
            .find_map(|field| field.decl.filter(|&decl| !self.has_initial_value(decl) && lacks_default(self, field)))
    }

    /// Takes one value of `ty` from a list: the next item if that will do, or else as many as its parts need.
    fn read(&mut self, ty: TypeId, items: &mut &[ExprRef<'a>], span: Span) -> ExprRef<'a> {
        let Some((&next, rest)) = items.split_first() else { return self.default_of(ty, span) };
        let has_parts = match self.types.get(ty) {
            Type::Vector(..) | Type::Matrix(..) => {
                !matches!(self.types.get(next.ty), Type::Vector(..) | Type::Matrix(..))
                    || self.try_convert(next, ty).is_none()
            }
            Type::Array(..) => next.ty != ty,
            _ => self.as_struct(ty).is_some() && !self.declares_constructor(ty) && self.try_convert(next, ty).is_none(),
        };
        if has_parts && next.ty != TypeId::LIST {
            return self.nested(span, |this| this.read_parts(ty, items, span)).unwrap_or_else(|| self.broken(span));
        }
        *items = rest;
        self.coerce(next, ty)
    }

    fn read_parts(&mut self, ty: TypeId, items: &mut &[ExprRef<'a>], span: Span) -> ExprRef<'a> {
        let (element, count) = match self.types.get(ty) {
            Type::Array(element, count) => (element, count),
            Type::Vector(element, count) => return self.read_vector(ty, element, count, items, span),
            Type::Matrix(element, rows, columns) => (self.types.intern(Type::Vector(element, columns)), Some(rows)),
            _ if self.as_struct(ty).is_some() => return self.read_struct(ty, items, span, true),
            _ => return self.read(ty, items, span),
        };
        let length = count.and_then(|count| self.types.as_integer(count));
        let mut parts = Vec::new();
        while !items.is_empty() && length.is_none_or(|length| (parts.len() as i64) < length) {
            let before = items.len();
            parts.push(self.read(element, items, span));
            if items.len() == before || parts[parts.len() - 1].ty == TypeId::ERROR {
                *items = &[];
            }
        }
        if parts.len() > limits::EXPANDED_ELEMENTS as usize {
            self.cx.reports.push(Report::limit(span, "this list has too many elements", limits::EXPANDED_ELEMENTS));
        }
        let count = count.unwrap_or_else(|| self.types.integer(parts.len() as i64));
        let is_array = matches!(self.types.get(ty), Type::Array(..));
        let ty = if is_array { self.types.intern(Type::Array(element, Some(count))) } else { ty };
        self.node(ExprKind::Aggregate(self.slice(&parts)), ty, span)
    }

    fn read_vector(
        &mut self,
        ty: TypeId,
        element: TypeId,
        count: TypeId,
        items: &mut &[ExprRef<'a>],
        span: Span,
    ) -> ExprRef<'a> {
        let (mut pieces, mut missing) = (Vec::new(), self.types.as_integer(count).unwrap_or(items.len() as i64));
        while let Some((&next, rest)) = items.split_first().filter(|_| missing > 0) {
            let form = self.numeric(next.ty).map_or(Form::Scalar, |numeric| numeric.form);
            let form = if self.component_count(form).is_some_and(|size| size <= missing) { form } else { Form::Scalar };
            let piece = self.with_element(form, element);
            pieces.push(self.coerce(next, piece));
            (*items, missing) = (rest, missing - self.component_count(form).unwrap_or(1));
        }
        pieces.extend((0..missing).map(|_| self.node(ExprKind::Zero, element, span)));
        self.node(ExprKind::Compose(self.slice(&pieces)), ty, span)
    }

    /// `lenient` is for lists, which may be flat and may stop early.
    fn read_struct(&mut self, ty: TypeId, items: &mut &[ExprRef<'a>], span: Span, lenient: bool) -> ExprRef<'a> {
        let instance = self.as_struct(ty).expect("the caller saw a struct");
        if self[instance.decl].flags.contains(crate::lang::Flags::INTRINSIC) {
            *items = &[];
            return self.fail(Code::Initializer, span, format!("a `{}` can't be made from parts", self.show(ty)));
        }
        let fields = self.fields(instance.decl);
        let visibilities: Vec<_> =
            fields.iter().filter_map(|field| field.decl).map(|decl| self.visibility(decl)).collect();
        let uneven = visibilities.windows(2).any(|pair| pair[0] != pair[1]);
        let mut parts = Vec::new();
        for (index, field) in fields.iter().enumerate() {
            let field_ty = self.substitute(field.ty, instance);
            let has_default = field.decl.is_some_and(|decl| self.has_initial_value(decl));
            // The generated constructor is as visible as the struct, so it takes no field that is less so.
            let hidden = field.decl.is_some_and(|decl| {
                !self.can_access(decl)
                    || self.visibility(decl) < self.visibility(instance.decl) && !self.frame.synthetic && uneven
            });
            parts.push(match items.split_first() {
                Some(_) if matches!(self.types.get(field_ty), Type::Array(_, None)) => {
                    *items = &[];
                    let message = format!("a `{}` can't be made from parts, since it has no size", self.show(ty));
                    return self.fail(Code::Initializer, span, message);
                }
                _ if field.packs_bits => self.read_bit_fields(instance, index as u32, field_ty, items, span),
                Some(_) if field.decl.is_none() && items[0].ty != field_ty => {
                    self.read_struct(field_ty, items, span, lenient)
                }
                Some((&next, rest)) if !hidden && !lenient => {
                    *items = rest;
                    self.coerce(next, field_ty)
                }
                Some(_) if !hidden => self.read(field_ty, items, span),
                _ if has_default || lenient && !hidden || hidden && uneven || field.decl.is_none() => {
                    self.field_default(instance, field, span)
                }
                _ => {
                    let name = field.decl.map_or("", |decl| self.name_of(decl));
                    let why = if hidden { "isn't accessible here" } else { "gets no value" };
                    return self.fail(
                        Code::Initializer,
                        span,
                        format!("the field `{name}` of `{}` {why}", self.show(ty)),
                    );
                }
            });
        }
        self.node(ExprKind::Aggregate(self.slice(&parts)), ty, span)
    }

    /// What `{}` gives: the default constructor's result, or the fields' defaults, or zero.
    pub fn default_of(&mut self, ty: TypeId, span: Span) -> ExprRef<'a> {
        let kind = match self.types.get(ty) {
            Type::Array(..) => ExprKind::Default,
            _ if self.is_abstract(ty) || self.is_pack(ty) => ExprKind::Default,
            _ if self.as_struct(ty).is_some() => {
                return self.default_constructed(ty, span).unwrap_or_else(|| self.field_defaults(ty, span));
            }
            _ if self.is_interface(ty) && self.language_version() >= 2026 => {
                return self.fail(
                    Code::Initializer,
                    span,
                    format!("the interface `{}` has no default value", self.show(ty)),
                );
            }
            _ => ExprKind::Zero,
        };
        self.node(kind, ty, span)
    }

    /// A call of the constructor without arguments, unless this is inside it.
    pub fn default_constructed(&mut self, ty: TypeId, span: Span) -> Option<ExprRef<'a>> {
        let overloads = self.constructor_overloads(ty, span);
        let chosen = self
            .resolve(&overloads, &[])
            .ok()
            .filter(|chosen| chosen.target.decl != self.frame.scope && self.can_access(chosen.target.decl))?;
        Some(self.finish_call(&overloads, chosen, &[], span))
    }

    /// `Pair(1, 2.0)` for a generic `Pair`, or `vector(1, 2)`.
    pub fn infer_constructed_type(&mut self, generic: Term<'a>, arguments: &[ExprRef<'a>], span: Span) -> TypeId {
        let target = match generic {
            Term::Generic(target) if self.template(target.decl).is_none() => target,
            _ => return self.type_from(generic, span),
        };
        let mut signatures: Vec<Vec<TypeId>> = Vec::new();
        for constructor in self.listed(target.decl, sym::INIT).to_vec() {
            signatures.push(self.signature(constructor).params.iter().map(|param| param.ty).collect());
        }
        if signatures.is_empty() && matches!(self[target.decl].kind, DeclKind::Struct { .. }) {
            signatures.push(self.fields(target.decl).iter().map(|field| field.ty).collect());
        }
        for patterns in signatures.into_iter().filter(|patterns| patterns.len() == arguments.len()) {
            let mut inference = self.start_inference(target, &[]);
            patterns
                .into_iter()
                .zip(arguments)
                .for_each(|(pattern, argument)| self.infer_from_argument(&mut inference, pattern, argument, false));
            if let Ok(instance) = self.finish_inference(inference) {
                return self.types.intern(Type::Named(instance));
            }
        }
        self.type_from(generic, span)
    }

    pub fn call_library(
        &mut self,
        known: Known,
        explicit: &[TypeId],
        arguments: &[ExprRef<'a>],
        span: Span,
    ) -> ExprRef<'a> {
        let name = Ident { name: self.names.intern(known.name()), span };
        let overloads = Overloads {
            name,
            set: self.namesakes(self.library_candidates(known)),
            receiver: None,
            explicit: Some(self.slice(explicit)),
        };
        self.call_overloads(&overloads, arguments, span)
    }

    /// The value written for a field or a parameter of `instance`, if there is one.
    pub fn instantiated(&mut self, instance: DeclRef<'a>, decl: DeclId, span: Span) -> Option<ExprRef<'a>> {
        let written = self.initial_value(decl)?;
        let ty = self.substitute(written.ty, instance);
        Some(self.node(ExprKind::Instantiated(instance, decl), ty, span))
    }
}
