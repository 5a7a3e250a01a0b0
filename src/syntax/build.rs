//! What the grammar's actions call to make nodes.

use bumpalo::Bump;
use lalrpop_util::ErrorRecovery;

use super::ast::*;
use super::lexer::{Kind, Token};
use super::literal;
use crate::lang::{BinaryOp, Relation, UnaryOp};
use crate::source::{Ident, Interner, Span, sym};

pub type Recovery = ErrorRecovery<u32, Token, ()>;

/// What follows a function's name, to the end of its parameters.
#[derive(Clone, Copy, Default)]
pub struct Head<'a> {
    pub generics: &'a [GenericParam<'a>],
    pub params: &'a [Param<'a>],
}

/// What follows a function's parameters and result.
#[derive(Clone, Copy, Default)]
pub struct Tail<'a> {
    pub throws: Option<ExprRef<'a>>,
    pub semantics: &'a [Semantic<'a>],
    pub clauses: &'a [Where<'a>],
    pub body: Option<StmtRef<'a>>,
}

#[derive(Clone, Copy)]
pub struct Handler<'a> {
    pub error: Option<&'a Param<'a>>,
    pub body: StmtRef<'a>,
}

pub struct Builder<'a, 'n> {
    pub arena: &'a Bump,
    pub names: &'n Interner<'a>,
    pub errors: Vec<Recovery>,
    /// Stretches of text that recovery left out of the tree.
    pub skipped: Vec<Span>,
}

/// One name of a C-style declaration, before it is joined to the type.
#[derive(Clone, Copy)]
pub struct Declarator<'a> {
    pub name: Ident,
    pub stars: usize,
    pub lengths: &'a [(Exprs<'a>, u32)],
    pub semantics: &'a [Semantic<'a>],
    pub value: Option<ExprRef<'a>>,
}

pub fn ident(token: Token) -> Ident {
    Ident { name: token.text, span: token.span }
}

#[rustfmt::skip]
pub fn binary_op(kind: Kind) -> Option<BinaryOp> {
    use BinaryOp::*;
    Some(match kind {
        Kind::Plus => Add, Kind::Minus => Sub, Kind::Star => Mul, Kind::Slash => Div, Kind::Percent => Rem,
        Kind::ShiftLeft => Shl, Kind::ShiftRight => Shr, Kind::Amp => BitAnd, Kind::Pipe => BitOr,
        Kind::Caret | Kind::CaretCaret => BitXor, Kind::AndAnd => And, Kind::OrOr => Or, Kind::EqualEqual => Eq,
        Kind::NotEqual => Ne, Kind::Less => Lt, Kind::LessEqual => Le, Kind::Greater => Gt, Kind::GreaterEqual => Ge,
        _ => return None,
    })
}

impl<'a> Builder<'a, '_> {
    pub fn alloc<T>(&self, value: T) -> &'a T {
        self.arena.alloc(value)
    }

    pub fn slice<T: Copy>(&self, items: Vec<T>) -> &'a [T] {
        if items.is_empty() { &[] } else { self.arena.alloc_slice_copy(&items) }
    }

    pub fn expr(&self, kind: ExprKind<'a>, span: Span) -> ExprRef<'a> {
        self.alloc(Expr { kind, span })
    }

    pub fn stmt(&self, modifiers: Modifiers<'a>, kind: StmtKind<'a>, span: Span) -> StmtRef<'a> {
        self.alloc(Stmt { modifiers, kind, span })
    }

    pub fn recovered(&mut self, error: Recovery) {
        let dropped = error.dropped_tokens.first().zip(error.dropped_tokens.last());
        self.skipped.extend(dropped.map(|(first, last)| Span::new(first.0, last.2)));
        self.errors.push(error);
    }

    pub fn broken_item(&mut self, error: Recovery, span: Span) -> Item<'a> {
        self.recovered(error);
        self.skipped.push(span);
        Item { modifiers: &[], kind: ItemKind::Error, span }
    }

    pub fn broken_stmt(&mut self, error: Recovery, span: Span) -> StmtRef<'a> {
        let item = self.broken_item(error, span);
        self.stmt(&[], StmtKind::Item(item.kind), span)
    }

    pub fn binary(&self, first: ExprRef<'a>, rest: &[(Token, ExprRef<'a>)]) -> ExprRef<'a> {
        // GLSL's `^^` is a `^` that binds more loosely than all but `||`, so what stands between those two is grouped.
        let is_loose = |it: &(Token, ExprRef<'a>)| matches!(it.0.kind, Kind::CaretCaret | Kind::OrOr);
        if rest.iter().all(|it| it.0.kind != Kind::CaretCaret) {
            return self.chain(first, rest);
        }
        let (lead, rest) = rest.split_at(rest.iter().take_while(|it| !is_loose(it)).count());
        let groups =
            rest.chunk_by(|_, next| !is_loose(next)).map(|group| (group[0].0, self.chain(group[0].1, &group[1..])));
        self.chain(self.chain(first, lead), &groups.collect::<Vec<_>>())
    }

    fn chain(&self, first: ExprRef<'a>, rest: &[(Token, ExprRef<'a>)]) -> ExprRef<'a> {
        let Some(&(_, last)) = rest.last() else { return first };
        let operation = |&(token, right): &(Token, ExprRef<'a>)| {
            (binary_op(token.kind).expect("the grammar lists only binary operators"), token.span, right)
        };
        let operations = self.arena.alloc_slice_fill_iter(rest.iter().map(operation));
        self.expr(ExprKind::Binary(first, operations), first.span.to(last.span))
    }

    pub fn compound_op(&self, token: Token) -> Option<BinaryOp> {
        BinaryOp::spelled(self.names[token.text].trim_end_matches('='))
    }

    pub fn prefix(&self, op: Token, operand: ExprRef<'a>) -> ExprRef<'a> {
        let kind = match op.kind {
            Kind::Plus => ExprKind::Unary(UnaryOp::Plus, operand),
            Kind::Minus => ExprKind::Unary(UnaryOp::Negate, operand),
            Kind::Bang => ExprKind::Unary(UnaryOp::Not, operand),
            Kind::Tilde => ExprKind::Unary(UnaryOp::Complement, operand),
            Kind::Star => ExprKind::Deref(operand),
            Kind::Amp => ExprKind::AddressOf(operand),
            Kind::Increment => ExprKind::Step { op: BinaryOp::Add, postfix: false, operand },
            Kind::Decrement => ExprKind::Step { op: BinaryOp::Sub, postfix: false, operand },
            Kind::Try => ExprKind::Try(operand),
            Kind::Each => ExprKind::Each(operand),
            Kind::Expand => ExprKind::Expand(operand),
            Kind::NoDiff => ExprKind::NoDiff(operand),
            _ => unreachable!("the grammar lists only prefix operators"),
        };
        self.expr(kind, op.span.to(operand.span))
    }

    pub fn parenthesized(&self, inner: ExprRef<'a>, span: Span) -> ExprRef<'a> {
        match inner.kind {
            ExprKind::Comma(parts) => self.expr(ExprKind::Tuple(parts), span),
            ExprKind::Name(_) => inner,
            kind => self.expr(kind, span),
        }
    }

    pub fn string(&self, pieces: &[Token]) -> ExprKind<'a> {
        match literal::string(pieces.iter().map(|piece| &self.names[piece.text])) {
            Ok(text) => ExprKind::String(self.arena.alloc_str(&text)),
            Err(why) => ExprKind::BadLiteral(self.arena.alloc_str(&why)),
        }
    }

    pub fn lambda(&self, open: Token, params: &'a [Param<'a>], body: StmtRef<'a>) -> ExprKind<'a> {
        let name = Ident { name: sym::CALL, span: open.span };
        ExprKind::Lambda(self.alloc(signature(
            name,
            Head { generics: &[], params },
            None,
            Tail { body: Some(body), ..Tail::default() },
        )))
    }

    pub fn array(&self, element: ExprRef<'a>, (length, end): (Exprs<'a>, u32)) -> ExprRef<'a> {
        self.expr(ExprKind::Index(element, length), Span::new(element.span.start, end))
    }

    pub fn modified(&self, modifiers: Modifiers<'a>, ty: ExprRef<'a>) -> ExprRef<'a> {
        if modifiers.is_empty() { ty } else { self.expr(ExprKind::ModifiedType(modifiers, ty), ty.span) }
    }

    pub fn attribute(&mut self, path: &[Ident], arguments: Exprs<'a>) -> Modifier<'a> {
        let mut name = path[0];
        if let [_, .., last] = path {
            let joined = path.iter().map(|part| &self.names[part.name]).collect::<Vec<_>>().join("_");
            name = Ident { name: self.names.intern(&joined), span: name.span.to(last.span) };
        }
        Modifier::Attribute(name, arguments)
    }

    /// `typename T` or `int N`.
    pub fn introduced_param(
        &self,
        first: ExprRef<'a>,
        name: Ident,
        bound: Option<ExprRef<'a>>,
        default: Option<ExprRef<'a>>,
    ) -> GenericParam<'a> {
        let word = if let ExprKind::Name(word) = first.kind { &self.names[word] } else { "" };
        let is_value = word != "typename";
        GenericParam { name, is_value, bound: if is_value { Some(first) } else { bound }, default, is_pack: false }
    }

    /// `where T(U)`, or `where nonempty(P)`.
    pub fn called_clause(&self, subject: ExprRef<'a>, argument: ExprRef<'a>, implicit: bool) -> Where<'a> {
        let bounds = self.slice(vec![argument]);
        if matches!(subject.kind, ExprKind::Name(name) if &self.names[name] == "nonempty") {
            return Where { subject: argument, relation: Relation::NonEmpty, bounds };
        }
        Where { subject, relation: Relation::ConvertsFrom { implicit }, bounds }
    }

    pub fn catches(&self, body: StmtRef<'a>, handlers: Vec<Handler<'a>>) -> StmtKind<'a> {
        let wrap = |body: StmtRef<'a>, Handler { error, body: handler }| {
            self.stmt(&[], StmtKind::Catch { body, error, handler }, body.span.to(handler.span))
        };
        handlers.into_iter().fold(body, wrap).kind
    }

    pub fn variable(&self, mut ty: ExprRef<'a>, declarator: Declarator<'a>) -> Variable<'a> {
        let Declarator { name, stars, lengths, semantics, value } = declarator;
        for _ in 0..stars {
            ty = self.expr(ExprKind::PointerType(ty), ty.span);
        }
        let ty = lengths.iter().rev().fold(ty, |element, &length| self.array(element, length));
        Variable { name, ty: Some(ty), semantics, value, immutable: false }
    }

    /// In `int* p, q`, the star belongs to `p` alone.
    pub fn variables(&self, ty: ExprRef<'a>, list: Vec<Declarator<'a>>) -> &'a [Variable<'a>] {
        let mut bare = ty;
        while let ExprKind::PointerType(pointee) = bare.kind {
            bare = pointee;
        }
        let variables =
            list.into_iter().enumerate().map(|(index, next)| self.variable(if index == 0 { ty } else { bare }, next));
        self.arena.alloc_slice_fill_iter(variables)
    }

    pub fn unnamed_param(&self, modifiers: Modifiers<'a>, ty: ExprRef<'a>) -> Param<'a> {
        let name = Ident { name: sym::EMPTY, span: ty.span };
        Param { modifiers, variable: Variable { name, ty: Some(ty), semantics: &[], value: None, immutable: false } }
    }

    pub fn without_void(&self, params: &'a [Param<'a>]) -> &'a [Param<'a>] {
        match params {
            [
                Param {
                    variable: Variable { ty: Some(Expr { kind: ExprKind::Name(sym::VOID), .. }), name, .. }, ..
                },
            ] if name.name == sym::EMPTY => &[],
            _ => params,
        }
    }

    pub fn function(&self, name: Ident, head: Head<'a>, result: Option<ExprRef<'a>>, tail: Tail<'a>) -> ItemKind<'a> {
        ItemKind::Function(self.alloc(signature(name, head, result, tail)))
    }

    pub fn property(
        &self,
        name: Ident,
        head: Head<'a>,
        result: Option<ExprRef<'a>>,
        clauses: &'a [Where<'a>],
        mut accessors: &'a [Item<'a>],
    ) -> ItemKind<'a> {
        if accessors.is_empty() {
            let getter = self.function(Ident { name: sym::GET, ..name }, Head::default(), None, Tail::default());
            accessors = self.slice(vec![Item { modifiers: &[], kind: getter, span: name.span }]);
        }
        ItemKind::Property(self.alloc(Property {
            signature: signature(name, head, result, Tail { clauses, ..Tail::default() }),
            accessors,
        }))
    }

    pub fn anonymous(&mut self, keyword: Token) -> Aggregate<'a> {
        bare(Ident { name: self.names.intern(&format!("<unnamed {}>", keyword.span.start)), span: keyword.span })
    }

    pub fn with_members(&self, head: Aggregate<'a>, members: &'a [Item<'a>]) -> &'a Aggregate<'a> {
        let members = self.arena.alloc_slice_fill_iter(members.iter().map(|&member| match member.kind {
            ItemKind::Variables(fields @ [_, _, ..]) => {
                Item { kind: ItemKind::Variables(self.join_semantics(fields)), ..member }
            }
            _ => member,
        }));
        self.alloc(Aggregate { members: Some(members), ..head })
    }

    /// Reads `pos : SV_Position, REAL_POS` as one field with two semantics; `docs/interface.md` has the rule.
    fn join_semantics(&self, fields: &[Variable<'a>]) -> &'a [Variable<'a>] {
        let is_system =
            |name: Ident| self.names[name.name].get(..3).is_some_and(|start| start.eq_ignore_ascii_case("SV_"));
        let mut joined = vec![fields[0]];
        for &field in &fields[1..] {
            let last = joined.last_mut().expect("it starts with one");
            let is_array =
                field.ty.is_some_and(|ty| matches!(ty.kind, ExprKind::Index(..)) && ty.span.end > field.name.span.end);
            let lone = field.semantics.is_empty() && field.value.is_none() && !is_array && !last.semantics.is_empty();
            let after_system =
                last.semantics.iter().any(|semantic| matches!(*semantic, Semantic::Name(name) if is_system(name)));
            if lone
                && (is_system(field.name) || after_system && !self.names[field.name.name].contains(char::is_lowercase))
            {
                last.semantics = self.slice([last.semantics, &[Semantic::Name(field.name)]].concat());
            } else {
                joined.push(field);
            }
        }
        self.slice(joined)
    }

    pub fn enumeration(&self, head: Aggregate<'a>, is_class: bool, cases: &'a [Variable<'a>]) -> ItemKind<'a> {
        ItemKind::Enum(self.alloc(Enum {
            name: head.name,
            is_class,
            generics: head.generics,
            bases: head.bases,
            cases,
        }))
    }

    fn named(&self, name: Ident) -> ExprRef<'a> {
        self.expr(ExprKind::Name(name.name), name.span)
    }

    pub fn name_of(&self, definition: ItemKind<'a>) -> ExprRef<'a> {
        match definition {
            ItemKind::Struct(&Aggregate { name, .. }) | ItemKind::Enum(&Enum { name, .. }) => self.named(name),
            _ => unreachable!("the grammar defines only structs and enums in place"),
        }
    }

    pub fn with_variables(&self, definition: ItemKind<'a>, list: Vec<Declarator<'a>>) -> ItemKind<'a> {
        ItemKind::Group(
            self.slice(vec![definition, ItemKind::Variables(self.variables(self.name_of(definition), list))]),
        )
    }

    pub fn typedefs(
        &self,
        definition: Option<ItemKind<'a>>,
        ty: ExprRef<'a>,
        list: Vec<Declarator<'a>>,
    ) -> ItemKind<'a> {
        let renames = |alias: &&Variable<'a>| !matches!(ty.kind, ExprKind::Name(name) if definition.is_some() && name == alias.name.name);
        let aliases = self.variables(ty, list).iter().filter(renames);
        let aliases =
            aliases.map(|alias| ItemKind::Alias(self.alloc(Aggregate { target: alias.ty, ..bare(alias.name) })));
        ItemKind::Group(self.slice(definition.into_iter().chain(aliases).collect()))
    }

    pub fn block(
        &mut self,
        keyword: Option<Ident>,
        name: Ident,
        semantics: &'a [Semantic<'a>],
        members: &'a [Item<'a>],
        instance: Option<Declarator<'a>>,
    ) -> ItemKind<'a> {
        // The struct gets a name that no code can spell, since the block's own name may be reused.
        let hidden =
            Ident { name: self.names.intern(&format!("{}<{}>", &self.names[name.name], name.span.start)), ..name };
        let declarator = instance.unwrap_or(Declarator { name, stars: 0, lengths: &[], semantics, value: None });
        ItemKind::Block(self.alloc(Block {
            keyword,
            contents: self.with_members(bare(hidden), members),
            instance: self.variable(self.named(hidden), declarator),
            transparent: instance.is_none(),
        }))
    }

    pub fn namespace(&self, path: Vec<Ident>, members: &'a [Item<'a>]) -> ItemKind<'a> {
        let wrap = |inner, &name: &Ident| {
            self.slice(vec![Item { modifiers: &[], kind: ItemKind::Namespace(name, inner), span: name.span }])
        };
        path.iter().rev().fold(members, wrap)[0].kind
    }
}

fn bare<'a>(name: Ident) -> Aggregate<'a> {
    Aggregate { name, generics: Generics::default(), bases: &[], members: None, target: None }
}

fn signature<'a>(name: Ident, head: Head<'a>, result: Option<ExprRef<'a>>, tail: Tail<'a>) -> Function<'a> {
    let Tail { throws, semantics, clauses, body } = tail;
    Function {
        name,
        generics: Generics { params: head.generics, clauses },
        params: head.params,
        result,
        semantics,
        throws,
        body,
    }
}
