//! Expressions as values.

use super::Lowerer;
use super::places::Place;
use crate::diagnostics::{Code, Report};
use crate::hir::questions::*;
use crate::hir::{Expr, ExprKind, ExprRef, Exprs, Type, TypeId};
use crate::ir::{Holds, Length, Op, RegionKind, Shape, Ty, Value, Values};
use crate::lang::{BinaryOp, Constant, Flags};
use crate::limits;
use crate::source::{Span, sym};

impl<'a> Lowerer<'_, 'a> {
    pub(super) fn value(&mut self, mut expr: ExprRef<'a>) -> Value {
        // A long sum leans left, so walk down that side in a loop.
        let mut spine = Vec::new();
        while let ExprKind::Binary(_, left, _) | ExprKind::ShortCircuit(_, left, _) | ExprKind::Convert(left) =
            expr.kind
        {
            spine.push(std::mem::replace(&mut expr, left));
        }
        let first = self.leaf(expr);
        spine.into_iter().rev().fold(first, |left, outer| match outer.kind {
            ExprKind::Binary(op, _, right) => {
                let right = self.value(right);
                self.b.span = outer.span;
                let result = self.b.binary(op, left, right);
                self.specialized(result)
            }
            ExprKind::ShortCircuit(op, _, right) => {
                let (known, evaluate) =
                    (self.b.boolean(op == BinaryOp::Or), |this: &mut Self| [this.value(right)][..].into());
                match op {
                    BinaryOp::Or => self.branch(left, &[Ty::BOOL], |_| [known][..].into(), evaluate)[0],
                    _ => self.branch(left, &[Ty::BOOL], evaluate, |_| [known][..].into())[0],
                }
            }
            _ => {
                let ty = self.ty(outer.ty);
                let result = self.b.convert(left, ty);
                self.specialized(result)
            }
        })
    }

    /// Lowers only the side that a constant condition takes.
    pub(super) fn branch(
        &mut self,
        condition: Value,
        results: &[Ty],
        yes: impl FnOnce(&mut Self) -> Values,
        no: impl FnOnce(&mut Self) -> Values,
    ) -> Values {
        if let Some(known) = self.b.constant_of(condition) {
            return if known.is_true() { yes(self) } else { no(self) };
        }
        let merge = self.b.join(results);
        let arms = vec![self.arm(merge.label, yes), self.arm(merge.label, no)];
        self.b.region(RegionKind::If(condition), arms, merge)
    }

    pub(super) fn arm(&mut self, merge: crate::ir::Label, build: impl FnOnce(&mut Self) -> Values) -> crate::ir::Block {
        let outer = self.b.open();
        let values = build(self);
        self.b.jump(merge, &values);
        self.b.close(outer)
    }

    pub(super) fn undefined(&mut self, expr: ExprRef<'a>) -> Value {
        let ty = self.ty(expr.ty);
        self.b.undefined(ty)
    }

    fn values(&mut self, exprs: Exprs<'a>) -> Vec<Value> {
        exprs.iter().map(|expr| self.value(expr)).collect()
    }

    fn leaf(&mut self, expr: ExprRef<'a>) -> Value {
        self.b.span = expr.span;
        match expr.kind {
            ExprKind::Constant(constant) => self.b.constant(constant),
            ExprKind::Call(..) | ExprKind::Instantiated(..) if !self.take_step() => self.undefined(expr),
            ExprKind::Error | ExprKind::List(_) => self.undefined(expr),
            ExprKind::String(text) => self.text(text),
            ExprKind::HasCapability(name) => self.b.boolean(self.options.target.has(name)),
            ExprKind::InStage(stage) => self.b.boolean(self.stage == Some(stage)),
            ExprKind::Detach(inner) => self.without_derivative(inner),
            ExprKind::Try { call, error, on_error } => self.try_call(call, error, on_error),
            ExprKind::Pack(_) | ExprKind::Expand(..) => {
                let pack = self.pack_place(expr, true);
                self.read(&pack)
            }
            ExprKind::Aggregate(&[pack]) if self.hir.tuple_pack(expr.ty).is_some() => self.value(pack),
            ExprKind::Call(..) if expr.mutable => self.read_expr(expr),
            ExprKind::Unsupported(what) => self.refuse(Report::unsupported(self.blame(), what), Ty::VOID),
            ExprKind::Instantiated(instance, decl) => {
                let instance = self.concrete_ref(instance);
                let value = self.hir.initial_value(decl).expect("the checker saw its value");
                self.under(instance, |this| this.value(value))
            }
            ExprKind::Call(function, arguments) => {
                let result = self.call(function, arguments, expr.span);
                self.qualified(result, self.hir[function.decl].flags)
            }
            ExprKind::Unary(op, operand) => {
                let operand = self.value(operand);
                let result = self.b.unary(op, operand);
                self.specialized(result)
            }
            ExprKind::Assign(place, value) => {
                let (place, value) = self.assign(place, value, expr.span);
                self.read_back(&place, value)
            }
            ExprKind::Update { place, value, gives_old } => self.update(place, value, gives_old),
            ExprKind::Current => {
                let place = self.frame.current.clone().expect("only an update uses the current value");
                self.read(&place)
            }
            ExprKind::Sequence(parts) => {
                let (last, first) = parts.split_last().expect("a sequence isn't empty");
                first.iter().for_each(|part| self.effect(part));
                self.value(last)
            }
            ExprKind::Let(local, value, then) => {
                let value = self.value(value);
                self.frame.locals.resize(self.frame.locals.len().max(local.index() + 1), None);
                self.frame.locals[local.index()] = Some(value);
                self.value(then)
            }
            ExprKind::Local(_) | ExprKind::Global(_) | ExprKind::Access(..) => self.read_expr(expr),
            _ if expr.whole().is_some() => self.read_expr(expr),
            _ => {
                let ty = self.ty(expr.ty);
                self.b.span = expr.span;
                self.typed_leaf(expr, ty)
            }
        }
    }

    pub(super) fn text(&mut self, text: &str) -> Value {
        let index = self.b.texts.insert_full(text.to_owned()).0;
        let ty = self.b.types.intern(Shape::Text);
        self.b.emit(Op::Text(index as u32), ty, &[])
    }

    fn read_expr(&mut self, expr: ExprRef<'a>) -> Value {
        let place = self.place(expr);
        self.b.span = expr.span;
        let value = self.read(&place);
        let flags = match expr.root().kind {
            ExprKind::Local(local) => self.frame.declared.get(local.index()).map(|it| it.flags).unwrap_or_default(),
            ExprKind::Global(target) => self.hir[target.decl].flags,
            _ => Flags::empty(),
        };
        let is_constant = flags.contains(Flags::NO_DIFF) || self.is_in_constant_field(expr);
        let value = if is_constant { self.detached(value) } else { value };
        self.qualified(value, flags)
    }

    /// What a declaration marked `nonuniformEXT` gives.
    fn qualified(&mut self, value: Value, flags: Flags) -> Value {
        if flags.contains(Flags::NON_UNIFORM) { self.b.emit(Op::NonUniform, self.b[value].ty, &[value]) } else { value }
    }

    fn typed_leaf(&mut self, expr: ExprRef<'a>, ty: Ty) -> Value {
        match expr.kind {
            ExprKind::Symbolic(term) => self.symbolic(term, ty),
            ExprKind::Zero => self.zero(ty),
            ExprKind::Default => self.default(expr.ty, ty),
            ExprKind::Conditional(condition, yes, no) => self.conditional(condition, yes, no, ty),
            ExprKind::Aggregate(parts) => self.aggregate(expr.ty, ty, parts),
            ExprKind::Compose(pieces) => {
                let pieces = self.values(pieces);
                self.b.compose(ty, &pieces)
            }
            ExprKind::Wrap(_) => {
                let narrow = self.narrow_value(expr);
                self.widen(narrow, expr.ty)
            }
            ExprKind::Is(value, from, to) => {
                let (value, from, to) = (value.map(|value| self.value(value)), self.concrete(from), self.concrete(to));
                self.test_type(value, from, to).holds
            }
            ExprKind::As(inner) => {
                let Type::Named(optional) = self.hir.types.get(expr.ty) else {
                    unreachable!("`as` gives an `Optional`")
                };
                let (value, from, to) = (self.value(inner), self.concrete(inner.ty), self.concrete(optional.args[0]));
                let test = self.test_type(Some(value), from, to);
                self.b.construct(ty, &[test.value, test.holds])
            }
            ExprKind::AddressOf(place) => {
                let place = self.place(place);
                match self.address(&place, true) {
                    Some(address) => self.b.emit(Op::AddressOf, ty, &[address]),
                    None => self.fail(Code::Origin, "this has no address", ty),
                }
            }
            ExprKind::Measure { alignment, of, layout } => self.measure(alignment, of, layout),
            ExprKind::Assembly(instructions) => self.assembly(instructions, ty),
            _ => unreachable!("`value` and `leaf` handle the rest"),
        }
    }

    fn symbolic(&mut self, term: TypeId, ty: Ty) -> Value {
        let term = self.concrete(term);
        if let Some(elements) = self.hir.elements_of(term) {
            return self.build_pack(elements, ty, Self::symbolic);
        }
        let value = match self.hir.types.as_integer(term) {
            Some(value) => self.b.constant(Constant::from_integer(crate::lang::Scalar::I64, value)),
            None => self.term(term).0,
        };
        self.b.convert(value, ty)
    }

    fn measure(&mut self, alignment: bool, of: TypeId, layout: Option<TypeId>) -> Value {
        let of = self.concrete(of);
        if layout.is_none()
            && let Some((size, align)) = self.hir.natural_size(of)
        {
            return self.b.number(Ty::INT, if alignment { align } else { size });
        }
        let (of, layout) = (self.ty(of), layout.map(|layout| self.concrete(layout)));
        let rule = layout.and_then(|layout| self.rule(layout)).unwrap_or(crate::ir::Rule::Scalar);
        if self.b.types.holds(of) & Holds::OPAQUE == Holds::DYNAMIC {
            let message = format!(
                "the size of a `{}` needs `[anyValueSize]` on each interface, and no layout",
                self.b.types.show(of)
            );
            return self.fail(Code::Operator, message, Ty::INT);
        }
        if self.b.types.holds(of).intersects(Holds::OPAQUE | Holds::COOPERATIVE) {
            return self.fail(Code::Operator, format!("a `{}` has no size in memory", self.b.types.show(of)), Ty::INT);
        }
        if self.has_specialized_length(of) {
            let what = "the size of a type with a length that is a specialisation constant";
            return self.refuse(Report::unsupported(self.blame(), what), Ty::INT);
        }
        let layout = self.layouts.with_rule(rule);
        let measure = self.layouts.measure(&self.b.types, of, layout);
        let bytes = match rule {
            _ if alignment => measure.align,
            crate::ir::Rule::Std140 => measure.size,
            _ => self.layouts.extent(&self.b.types, of, layout),
        };
        self.b.number(Ty::INT, bytes.into())
    }

    fn has_specialized_length(&self, ty: Ty) -> bool {
        match self.b.types.get(ty) {
            Shape::Array(_, Length::Specialized(..)) => true,
            Shape::Array(element, _) => self.has_specialized_length(element),
            _ => {
                self.b.types.record(ty).is_some_and(|it| it.fields.iter().any(|it| self.has_specialized_length(it.ty)))
            }
        }
    }

    /// For an expression whose value nothing uses, so that no getter runs to give it.
    pub(super) fn effect(&mut self, expr: ExprRef<'a>) {
        self.b.span = expr.span;
        match expr.kind {
            ExprKind::Assign(place, value) => drop(self.assign(place, value, expr.span)),
            ExprKind::Sequence(parts) => parts.iter().for_each(|part| self.effect(part)),
            ExprKind::Expand(element, pack) => _ = self.for_each_element(pack, |this| this.effect(element)),
            _ => drop(self.value(expr)),
        }
    }

    fn assign(&mut self, place: ExprRef<'a>, value: ExprRef<'a>, span: Span) -> (Place<'a>, Value) {
        let (place, value) = (self.place(place), self.value(value));
        self.b.span = span;
        self.write(&place, value);
        (place, value)
    }

    /// A bit field or a property may hold something other than what it was given. As in slangc, `+=` doesn't ask.
    fn read_back(&mut self, place: &Place<'a>, given: Value) -> Value {
        match place {
            Place::Bits { .. } => self.read(place),
            Place::Part(..) | Place::Swizzle(..) | Place::Cells(..) if place.is_inside_property() => self.read(place),
            Place::Property { property, arguments, .. } => {
                self.call_accessor(*property, sym::GET, arguments).unwrap_or(given)
            }
            _ => given,
        }
    }

    fn update(&mut self, place: ExprRef<'a>, value: ExprRef<'a>, gives_old: bool) -> Value {
        let place = self.place(place);
        let old = gives_old.then(|| self.read(&place));
        let outer = self.frame.current.replace(old.map_or_else(|| place.clone(), Place::Direct));
        let new = self.value(value);
        self.frame.current = outer;
        self.write(&place, new);
        old.unwrap_or(new)
    }

    fn conditional(&mut self, condition: ExprRef<'a>, yes: ExprRef<'a>, no: ExprRef<'a>, ty: Ty) -> Value {
        let condition = self.value(condition);
        if self.b[condition].ty != Ty::BOOL {
            let (yes, no) = (self.value(yes), self.value(no));
            return self.b.select(condition, yes, no);
        }
        let results = &[ty][..usize::from(ty != Ty::VOID)];
        let side = |expr| {
            move |this: &mut Self| {
                let value = this.value(expr);
                [this.with_length_of(ty, value)][..results.len()].into()
            }
        };
        self.branch(condition, results, side(yes), side(no)).first().copied().unwrap_or(condition)
    }

    /// A parameter or a variable without a length takes that of its value. Anything else keeps the type that it has.
    pub(super) fn with_length_of(&mut self, wanted: Ty, value: Value) -> Value {
        let given = self.b[value].ty;
        if given == wanted || ![wanted, given].iter().all(|&ty| matches!(self.b.types.get(ty), Shape::Array(..))) {
            return value;
        }
        let [shown, given] = [wanted, given].map(|ty| self.b.types.show(ty));
        self.fail(Code::Mismatch, format!("a `{given}` can't stand for a `{shown}` here"), wanted)
    }

    /// Says whether a value with so many parts is small enough to be built or copied piece by piece.
    pub(super) fn can_expand(&mut self, count: Option<u32>) -> bool {
        let fits = count.is_some_and(|count| count <= limits::EXPANDED_ELEMENTS);
        if !fits {
            let what = "this array's length is not fixed, or is too great to build it element by element";
            let report = Report::limit(self.blame(), what, limits::EXPANDED_ELEMENTS);
            self.hir.reports.push(report);
        }
        fits
    }

    /// What `{}` gives for the type, as an expression.
    pub(super) fn default_of(&self, ty: TypeId, span: Span) -> ExprRef<'a> {
        self.hir.arena.alloc(Expr { kind: ExprKind::Default, ty, span, mutable: false })
    }

    fn zero(&mut self, ty: Ty) -> Value {
        let is_built = self.b.types.holds(ty).intersects(Holds::POINTER | Holds::OBJECT | Holds::DYNAMIC);
        if is_built && !(self.take_step() && self.can_expand(Some(self.b.types.piece_count(ty)))) {
            self.b.undefined(ty)
        } else {
            self.b.zero(ty)
        }
    }

    fn default(&mut self, declared: TypeId, ty: Ty) -> Value {
        let declared = self.concrete(declared);
        match self.hir.types.get(declared) {
            // The type may have been refused as too large.
            _ if self.hir.reports.has_errors() => self.b.undefined(ty),
            _ if !self.hir.initializes_itself(declared) => self.zero(ty),
            Type::Array(..) => self.aggregate(declared, ty, &[]),
            Type::Pack(items) => self.build_pack(items, ty, Self::default),
            Type::Named(holder) if let Some(value) = self.hir.details(holder.decl).value => {
                self.under(holder, |this| this.value(value))
            }
            _ => self.zero(ty),
        }
    }

    /// An array or a matrix may be given fewer parts than it has.
    fn aggregate(&mut self, declared: TypeId, ty: Ty, parts: Exprs<'a>) -> Value {
        let is_struct = self.hir.as_struct(declared).is_some();
        let mut values = if is_struct { self.values(parts) } else { self.spread_values(parts) };
        if !self.can_expand(self.b.types.part_count(ty)) {
            return self.b.undefined(ty);
        }
        let count = self.b.types.part_count(ty).unwrap_or(0) as usize;
        if values.len() > count && !is_struct {
            let message = format!("{} values are too many for a `{}`", values.len(), self.b.types.show(ty));
            return self.fail(Code::Initializer, message, ty);
        }
        while values.len() < count {
            let part = self.b.types.part(ty, 0);
            let filler = if let Type::Array(element, _) = self.hir.types.get(declared) {
                self.default(element, part)
            } else {
                self.b.zero(part)
            };
            // Each element needs a ray query or a hit object of its own.
            let is_shared = !self.b.types.holds(part).contains(Holds::OBJECT);
            values.resize(if is_shared { count } else { values.len() + 1 }, filler);
        }
        for (index, value) in values.iter_mut().enumerate().take(count) {
            *value = self.with_length_of(self.b.types.part(ty, index as u32), *value);
        }
        self.b.construct(ty, &values[..count])
    }

    pub(super) fn arguments(
        &mut self,
        arguments: Exprs<'a>,
        passings: impl Iterator<Item = crate::hir::Passing>,
    ) -> Vec<Place<'a>> {
        let by_value = crate::hir::Passing::In;
        arguments
            .iter()
            .zip(passings)
            .map(
                |(&it, passing)| {
                    if passing == by_value { Place::Direct(self.narrow_value(it)) } else { self.place(it) }
                },
            )
            .collect()
    }
}
