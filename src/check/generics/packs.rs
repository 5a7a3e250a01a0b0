//! `each`, `expand` and the queries of packs, on types and on values.

use crate::check::Checker;
use crate::check::bodies::expressions::Term;
use crate::diagnostics::Code;
use crate::hir::questions::*;
use crate::hir::{ExprKind, ExprRef, Known, LocalId, Type, TypeId};
use crate::lang::{PackOp, Relation};
use crate::source::{Ident, Span, sym};
use crate::syntax::ast;

/// What the `each`s inside one `expand` have named.
#[derive(Default)]
pub struct Expansion<'a> {
    packs: Vec<TypeId>,
    /// Values that are worked out once, before the first element.
    hoisted: Vec<(LocalId, ExprRef<'a>)>,
}

impl<'a> Checker<'_, 'a> {
    pub fn tuple_type(&mut self, elements: &[TypeId]) -> TypeId {
        self.library_type(Known::Tuple, &[self.pack(elements)])
    }

    pub fn tuple(&mut self, parts: &[ExprRef<'a>], span: Span) -> ExprRef<'a> {
        let pack = self.pack_value(parts, span);
        self.tuple_of(pack)
    }

    fn tuple_of(&mut self, pack: ExprRef<'a>) -> ExprRef<'a> {
        let ty = self.tuple_type(&[pack.ty]);
        self.place_node(ExprKind::Aggregate(self.slice(&[pack])), ty, pack.span, pack.mutable)
    }

    /// It can be assigned to if all its parts can.
    pub fn pack_value(&self, parts: &[ExprRef<'a>], span: Span) -> ExprRef<'a> {
        if let [only] = *parts
            && self.is_pack(only.ty)
        {
            return only;
        }
        let types: Vec<_> = parts.iter().map(|part| part.ty).collect();
        let mutable = parts.iter().all(|part| part.mutable);
        self.place_node(ExprKind::Pack(self.slice(parts)), self.pack(&types), span, mutable)
    }

    /// The value itself if it is a pack, or what a tuple holds.
    pub fn as_pack(&self, value: ExprRef<'a>) -> Option<ExprRef<'a>> {
        match self.tuple_pack(value.ty) {
            Some(pack) => Some(self.place_node(ExprKind::Field(value, 0), pack, value.span, value.mutable)),
            None => self.is_pack(value.ty).then_some(value),
        }
    }

    fn pack_operand(&mut self, term: Term<'a>, span: Span) -> Term<'a> {
        let (pack, ty) = match term {
            Term::Value(value) => (self.as_pack(value).map(Term::Value), value.ty),
            other => {
                let ty = self.type_from(other, span);
                (self.tuple_pack(ty).or(self.is_pack(ty).then_some(ty)).map(Term::Type), ty)
            }
        };
        pack.unwrap_or_else(|| match ty {
            TypeId::ERROR => Term::Value(self.broken(span)),
            _ => Term::Value(self.fail(
                Code::Generic,
                span,
                format!("expected a pack or a tuple, found `{}`", self.show(ty)),
            )),
        })
    }

    pub fn each(&mut self, operand: ast::ExprRef<'a>, span: Span) -> Term<'a> {
        let Some(mut expansion) = self.frame.expansion.take() else {
            return Term::Value(self.fail(Code::Generic, span, "`each` belongs inside an `expand`"));
        };
        let term = self.term(operand);
        let element = match self.pack_operand(term, operand.span) {
            Term::Type(pack) => {
                expansion.packs.push(pack);
                Term::Type(self.each_of(pack))
            }
            Term::Value(mut pack) => {
                expansion.packs.push(pack.ty);
                if !pack.is_plain_place() && !matches!(pack.kind, ExprKind::Symbolic(_) | ExprKind::Error) {
                    let local = self.add_local(Ident { name: sym::EMPTY, span }, pack.ty, false);
                    expansion.hoisted.push((local, pack));
                    pack = self.local_value(local, span);
                }
                Term::Value(self.query_value(PackOp::Each, pack, span))
            }
            other => other,
        };
        self.frame.expansion = Some(expansion);
        element
    }

    fn query_value(&mut self, op: PackOp, pack: ExprRef<'a>, span: Span) -> ExprRef<'a> {
        let ty = self.pack_operation(op, &[pack.ty]);
        let ty = self.equate(ty);
        let kind = match pack.kind {
            ExprKind::Error => return pack,
            ExprKind::Symbolic(term) => ExprKind::Symbolic(self.pack_operation(op, &[term])),
            _ => ExprKind::OfPack(op, pack),
        };
        self.place_node(kind, ty, span, pack.mutable)
    }

    pub fn expand_term(&mut self, pattern: ast::ExprRef<'a>, span: Span) -> Term<'a> {
        let outer = self.frame.expansion.replace(Box::default());
        let term = self.term(pattern);
        let Expansion { packs, hoisted } = *std::mem::replace(&mut self.frame.expansion, outer).unwrap_or_default();
        let Some(&pack) = packs.first() else { return Term::Value(self.expansion_of_nothing(span)) };
        let lengths: Vec<_> = packs.iter().filter_map(|&it| self.elements_of(it)).map(<[_]>::len).collect();
        if let Some(other) = lengths.iter().find(|&&length| length != lengths[0]) {
            let message = format!("the packs in this `expand` differ in length: {} and {other}", lengths[0]);
            return Term::Value(self.fail(Code::Generic, span, message));
        }
        let Term::Value(element) = term else {
            let pattern = self.qualified_type_from(term, pattern.span);
            return Term::Type(self.expand(pattern, pack));
        };
        let element = if element.ty == TypeId::LIST { self.untyped_list(element) } else { element };
        let mut value = match element.kind {
            ExprKind::OfPack(PackOp::Each, whole) => whole,
            _ => self.expanded(element, pack, span),
        };
        for (local, pack) in hoisted.into_iter().rev() {
            value = self.node(ExprKind::Let(local, pack, value), value.ty, span);
        }
        Term::Value(value)
    }

    pub fn expansion_of_nothing(&mut self, span: Span) -> ExprRef<'a> {
        self.fail(Code::Generic, span, "this `expand` has no `each` inside it, so there is nothing to expand")
    }

    pub fn expanded(&mut self, element: ExprRef<'a>, pack: TypeId, span: Span) -> ExprRef<'a> {
        let ty = self.expand(element.ty, pack);
        self.place_node(ExprKind::Expand(element, pack), ty, span, element.mutable)
    }

    /// The pack with `change` applied to each element.
    pub fn map_pack(
        &mut self,
        pack: ExprRef<'a>,
        change: impl FnOnce(&mut Self, ExprRef<'a>) -> Option<ExprRef<'a>>,
    ) -> Option<ExprRef<'a>> {
        let local = self.add_local(Ident { name: sym::EMPTY, span: pack.span }, pack.ty, false);
        let element = self.query_value(PackOp::Each, self.local_value(local, pack.span), pack.span);
        let changed = change(self, element)?;
        let all = self.expanded(changed, pack.ty, pack.span);
        Some(self.node(ExprKind::Let(local, pack, all), all.ty, pack.span))
    }

    pub fn pack_query(&mut self, keyword: Ident, written: ast::Exprs<'a>, span: Span) -> Term<'a> {
        let op = PackOp::from_keyword(self.text(keyword.name)).expect("the parser takes only these");
        if written.len() != op.operand_count() {
            let message = format!("`{}` takes {} operand(s)", op.spelling(), op.operand_count());
            return Term::Value(self.fail(Code::Generic, span, message));
        }
        let term = self.term(written[0]);
        let is_tuple =
            matches!(term, Term::Value(&crate::hir::Expr { ty, .. }) | Term::Type(ty) if self.tuple_pack(ty).is_some());
        let operand = self.pack_operand(term, written[0].span);
        let pack = match operand {
            Term::Value(value) if let ExprKind::Symbolic(term) = value.kind => term,
            Term::Value(value) => value.ty,
            Term::Type(ty) => ty,
            _ => TypeId::ERROR,
        };
        if matches!(op, PackOp::First | PackOp::Last) && !self.is_known_nonempty(pack) {
            let message = format!("`{}` needs a pack that is known not to be empty", op.spelling());
            self.error(Code::Generic, span, message).note("a generic can require that with `where nonempty(…)`");
            return Term::Value(self.broken(span));
        }
        let keeps_tuple = is_tuple && op.gives_pack();
        match operand {
            _ if op == PackOp::Branch => Term::Type(self.pack_branch(pack, written[1], written[2])),
            Term::Value(value) if written.len() > 1 => Term::Value(self.shape_query(op, value, &written[1..], span)),
            Term::Value(value) => {
                let result = self.query_value(op, value, span);
                Term::Value(if keeps_tuple { self.tuple_of(result) } else { result })
            }
            _ if written.len() > 1 => {
                Term::Value(self.fail(Code::Generic, span, "a shape is a pack of integers, not of types"))
            }
            _ => {
                let result = self.pack_operation(op, &[pack]);
                Term::Type(if keeps_tuple { self.tuple_type(&[result]) } else { result })
            }
        }
    }

    fn pack_branch(&mut self, pack: TypeId, if_empty: ast::ExprRef<'a>, otherwise: ast::ExprRef<'a>) -> TypeId {
        let if_empty = self.type_of(if_empty);
        self.frame.nonempty.push(pack);
        let otherwise = self.type_of(otherwise);
        self.frame.nonempty.pop();
        self.pack_operation(PackOp::Branch, &[pack, if_empty, otherwise])
    }

    fn shape_query(&mut self, op: PackOp, shape: ExprRef<'a>, rest: ast::Exprs<'a>, span: Span) -> ExprRef<'a> {
        let mut operands = vec![self.require_term(shape)];
        for operand in rest {
            let value = self.expr(operand);
            operands.push(self.require_term(value));
        }
        let result = self.pack_operation(op, &operands);
        if self.types.is_generic(result) && operands.iter().all(|&operand| !self.types.is_generic(operand)) {
            return self.fail(Code::Generic, span, format!("the shapes and axes of `{}` don't fit", self.show(result)));
        }
        let ty = self.expand(TypeId::INT, result);
        self.node(ExprKind::Symbolic(result), ty, span)
    }

    pub fn is_known_nonempty(&mut self, pack: TypeId) -> bool {
        if pack == TypeId::ERROR || self.has_single_item(pack) || self.frame.nonempty.contains(&pack) {
            return true;
        }
        match self.types.get(pack) {
            Type::Pack(items) => items.iter().any(|&item| self.is_known_nonempty(item)),
            Type::OfPack(PackOp::TrimFirst | PackOp::TrimLast, _) => false,
            Type::OfPack(PackOp::Expand, &[_, source]) | Type::OfPack(_, &[source, ..]) => {
                self.is_known_nonempty(source)
            }
            _ => {
                let count = self.pack_operation(PackOp::Count, &[pack]);
                let count = self.equate(count);
                self.types.as_integer(count).is_some_and(|count| count > 0)
                    || self.constraints_on(pack).iter().any(|it| it.relation == Relation::NonEmpty)
            }
        }
    }

    /// The types of which this one is sure to be one.
    pub fn alternatives(&mut self, ty: TypeId) -> Option<Vec<TypeId>> {
        let Type::OfPack(op, operands) = self.types.get(ty) else { return None };
        match (op, self.types.get(operands[0])) {
            (PackOp::Branch, _) => Some(operands[1..].to_vec()),
            (PackOp::Each, Type::Pack(items)) => {
                Some((0..items.len()).map(|index| self.at_element(ty, index)).collect())
            }
            (PackOp::Each, Type::OfPack(PackOp::TrimFirst | PackOp::TrimLast, &[whole])) => {
                Some(vec![self.each_of(whole)])
            }
            (PackOp::First | PackOp::Last, _) => Some(vec![self.each_of(operands[0])]),
            _ => None,
        }
    }

    /// Puts the elements of each pack whose items are known in its place.
    pub fn spread(&mut self, values: &[ExprRef<'a>]) -> smallvec::SmallVec<[ExprRef<'a>; 8]> {
        let mut spread = smallvec::SmallVec::new();
        for &value in values {
            match value.kind {
                ExprKind::Pack(parts) => spread.extend_from_slice(parts),
                _ if let Some(elements) = self.elements_of(value.ty) => spread.extend(self.elements(value, elements)),
                _ => spread.push(value),
            }
        }
        spread
    }

    /// The first one works out the pack for all.
    fn elements(&mut self, pack: ExprRef<'a>, types: &[TypeId]) -> Vec<ExprRef<'a>> {
        let span = pack.span;
        let local = (!pack.is_plain_place()).then(|| self.add_local(Ident { name: sym::EMPTY, span }, pack.ty, false));
        let whole = local.map_or(pack, |local| self.local_value(local, span));
        let element = |(index, &ty)| self.place_node(ExprKind::Field(whole, index), ty, span, whole.mutable);
        let mut elements: Vec<_> = (0..).zip(types).map(element).collect();
        if let Some((local, first)) = local.zip(elements.first_mut()) {
            *first = self.node(ExprKind::Let(local, pack, first), first.ty, span);
        }
        elements
    }

    /// `pair._0`, or `pair._1_0`, which is a tuple.
    pub fn tuple_member(&mut self, base: ExprRef<'a>, name: Ident) -> Option<ExprRef<'a>> {
        let items = self.items_of(self.tuple_pack(base.ty)?);
        let known = items.iter().take_while(|&&item| !self.is_pack(item)).count();
        let indices = self.text(name.name).strip_prefix('_')?.split('_');
        let indices: Vec<usize> =
            indices.map(|digits| digits.parse().ok().filter(|&at| at < known)).collect::<Option<_>>()?;
        let is_distinct = indices.iter().enumerate().all(|(position, at)| !indices[..position].contains(at));
        let span = base.span.to(name.span);
        let select = |this: &mut Self, tuple: ExprRef<'a>| {
            let pack = this.as_pack(tuple).expect("it is a tuple");
            let element = |&at: &usize| {
                this.place_node(ExprKind::Field(pack, at as u32), items[at], span, pack.mutable && is_distinct)
            };
            let parts: Vec<_> = indices.iter().map(element).collect();
            if let [only] = parts[..] { only } else { this.tuple(&parts, span) }
        };
        Some(if indices.len() == 1 || base.is_plain_place() {
            select(self, base)
        } else {
            self.with_temporary(base, select)
        })
    }
}
