//! `base.name`: fields, swizzles, methods, properties and static members.

use super::lookup::{BASE_DISTANCE, Candidates, Found};
use super::namesakes::{Namesakes, Sought};
use crate::check::Checker;
use crate::check::bodies::expressions::Term;
use crate::check::bodies::overloads::Overloads;
use crate::check::derivatives::sweep_named;
use crate::diagnostics::{Code, nearest};
use crate::hir::questions::*;
use crate::hir::{DeclId, DeclKind, DeclRef, ExprKind, ExprRef, Form, Key, Known, Scope, Type, TypeId};
use crate::source::{Ident, Span, Symbol, sym};

impl<'a> Checker<'_, 'a> {
    pub fn lookup_member(&mut self, ty: TypeId, name: Symbol) -> Candidates<'a> {
        if name == sym::DIFFERENTIAL {
            self.derive_differential(ty);
        }
        let mut found = Candidates::new();
        let (equated, mut distance) = (self.equate(ty), 0);
        for ty in self.lineage(equated) {
            if let Some(target) = self.types.as_named(ty).filter(|_| !self.is_interface(ty)) {
                self.add_listed(target.decl, target.args, name, distance, &mut found);
            }
            self.add_extension_members(ty, name, distance + 1, &mut found);
            distance += BASE_DISTANCE;
        }
        if found.iter().any(|it| !self[it.target.decl].is_overloadable()) {
            return found;
        }
        // A concrete type takes only default bodies from its interfaces.
        let is_abstract = self.is_interface(ty) || self.is_abstract(ty);
        for (rank, &interface) in self.supertypes(ty).iter().enumerate() {
            let Some(target) = self.types.as_named(interface).filter(|it| !self.listed(it.decl, name).is_empty())
            else {
                continue;
            };
            let (args, before) = (self.slice(&[target.args, &[ty]].concat()), found.len());
            self.add_listed(target.decl, args, name, distance + rank as u32, &mut found);
            let implemented =
                |decl: DeclId| self[decl].has_body() || self[decl].children.iter().any(|&child| self[child].has_body());
            let kept: Candidates<'a> =
                found.drain(before..).filter(|it| is_abstract || implemented(it.target.decl)).collect();
            found.extend(kept);
        }
        if found.is_empty() && self.is_abstract(equated) && equated != ty {
            self.nested(Span::default(), |this| this.lookup_member(equated, name)).unwrap_or(found)
        } else {
            found
        }
    }

    fn add_listed(&self, holder: DeclId, args: &'a [TypeId], name: Symbol, distance: u32, found: &mut Candidates<'a>) {
        let members = self
            .listed(holder, name)
            .into_iter()
            .filter(|&decl| !matches!(self[decl].kind, DeclKind::GenericParam { .. }));
        found.extend(members.map(|decl| Found { target: DeclRef { decl, args }, distance }));
    }

    fn add_extension_members(&mut self, ty: TypeId, name: Symbol, distance: u32, found: &mut Candidates<'a>) {
        for head in self.heads_for(ty) {
            let members = self.listed_under(Key { scope: Scope::Extending(head), name });
            let mut rest = &members[..];
            while let Some(&first) = rest.first() {
                let extension = self[first].parent;
                let overloads;
                (overloads, rest) = rest.split_at(rest.iter().take_while(|&&it| self[it].parent == extension).count());
                let Some(args) = self.apply_extension(extension, ty) else { continue };
                // One for the type itself is nearer than one for a whole family.
                let distance = distance + self[extension].own_generics().len().min(2) as u32;
                found.extend(overloads.iter().map(|&decl| Found { target: DeclRef { decl, args }, distance }));
            }
        }
    }

    pub fn member(&mut self, base: Term<'a>, name: Ident) -> Term<'a> {
        self.record_completions(Some(&base), name);
        let ty = match base {
            Term::Namespace(namespace) => {
                let members = self.kept_namesakes(Some(Sought::InNamespace(namespace)), name.name, |this| {
                    let mut found = Candidates::new();
                    this.lookup_in_namespace(namespace, name.name, 0, &mut found);
                    found
                });
                if members.found.is_empty() {
                    return self.unknown_in_namespace(namespace, name);
                }
                return self.found_term(members, None, name);
            }
            Term::Value(value) => return self.value_member(value, name),
            Term::HeldType(teller)
                if let members = self.members_named(teller.ty, name.name)
                    && !members.found.is_empty()
                    && !members.found.iter().any(|it| self.needs_a_value(it.target.decl)) =>
            {
                return self.found_term(members, Some(teller), name);
            }
            Term::Overloads(overloads) if let Some(sweep) = sweep_named(self.text(name.name)) => {
                return self.derivative_of(sweep, &overloads, name.span);
            }
            Term::Overloads(_) => return Term::Value(self.value_of(base, name.span)),
            _ => self.type_from(base, name.span),
        };
        let members = self.members_named(ty, name.name);
        if members.found.is_empty() { self.unknown_member(ty, name) } else { self.found_term(members, None, name) }
    }

    fn needs_a_value(&self, member: DeclId) -> bool {
        self.takes_this(member) && !matches!(self[member].kind, DeclKind::AssociatedType)
    }

    pub fn value_member(&mut self, mut value: ExprRef<'a>, name: Ident) -> Term<'a> {
        let mut seen = smallvec::SmallVec::<[_; 4]>::new();
        while !seen.contains(&value.ty) {
            seen.push(value.ty);
            if let Some(swizzle) = self.swizzle(value, name) {
                self.record_swizzle(name);
                return Term::Value(swizzle);
            }
            let members = self.members_named(value.ty, name.name);
            if !members.found.is_empty() {
                return self.found_term(members, Some(value), name);
            }
            let Some(target) = self.dereference(value) else { break };
            value = target;
        }
        self.unknown_member(value.ty, name)
    }

    pub fn member_value(&mut self, value: ExprRef<'a>, name: Symbol) -> ExprRef<'a> {
        let term = self.value_member(value, Ident { name, span: value.span });
        self.value_of(term, value.span)
    }

    /// What a pointer, a constant buffer or a handle stands for: its `__target` property.
    pub fn dereference(&mut self, value: ExprRef<'a>) -> Option<ExprRef<'a>> {
        let holder = self.types.as_named(value.ty)?;
        let decl = *self.listed(holder.decl, sym::TARGET).first()?;
        Some(self.access(DeclRef { decl, args: holder.args }, &[value], value.span))
    }

    /// What a constant buffer or a handle stands for, which unlike a pointer's target needs no `*`.
    pub fn contents_of(&mut self, value: ExprRef<'a>) -> Option<ExprRef<'a>> {
        self.library_args(value.ty, Known::Ptr).is_none().then(|| self.dereference(value))?
    }

    fn unknown_in_namespace(&mut self, namespace: DeclId, name: Ident) -> Term<'a> {
        let text = self.text(name.name);
        if self.name_of(namespace) == "vk" && (text.starts_with("Spirv") || text.starts_with("ext_")) {
            return Term::Value(self.unsupported(name.span, "this part of inline SPIR-V"));
        }
        let suggestion = nearest(text, self.namespace_members(namespace).into_iter().map(|it| self.name_of(it)));
        let message = format!("the namespace `{}` has no `{}`", self.name_of(namespace), self.text(name.name));
        self.error(Code::UnknownName, name.span, message).suggest(suggestion);
        Term::Value(self.broken(name.span))
    }

    fn unknown_member(&mut self, ty: TypeId, name: Ident) -> Term<'a> {
        if let Some(feature) = super::lookup::later_feature(self.text(name.name)).filter(|_| ty != TypeId::ERROR) {
            return Term::Value(self.unsupported(name.span, feature));
        }
        if ty != TypeId::ERROR && !self.cx.skipped_names.contains(&name.name) {
            let members = self.member_names(ty);
            let suggestion = nearest(self.text(name.name), members);
            let message = format!("`{}` has no member `{}`", self.show(ty), self.text(name.name));
            let is_parameter = matches!(self.types.get(ty), Type::Param(_));
            let report = self.error(Code::UnknownMember, name.span, message).suggest(suggestion);
            if is_parameter {
                report.note("a generic parameter has only the members of the interfaces that constrain it");
            }
        }
        Term::Value(self.broken(name.span))
    }

    /// For suggestions.
    pub fn member_names(&mut self, ty: TypeId) -> Vec<String> {
        let mut types = self.lineage(ty).into_vec();
        types.extend(self.supertypes(ty));
        let mut holders: Vec<_> =
            types.into_iter().filter_map(|ty| self.types.as_named(ty)).map(|it| it.decl).collect();
        for head in self.heads_for(ty) {
            let extensions = self.listed_under(Key { scope: Scope::Extending(head), name: sym::EMPTY }).into_iter();
            let is_offered = |it: &DeclId| {
                if it.in_library() { head != sym::EMPTY } else { self.apply_extension(*it, ty).is_some() }
            };
            holders.extend(extensions.filter(is_offered));
        }
        let members = holders.into_iter().flat_map(|holder| self[holder].children);
        let mut names: Vec<_> = members.map(|&member| self.name_of(member).to_owned()).collect();
        let probe = self.node(ExprKind::Zero, ty, Default::default());
        if let Some(target) = self.dereference(probe) {
            names.extend(self.member_names(target.ty));
        }
        names.retain(|name| !name.starts_with("__") && !name.starts_with("operator"));
        names
    }

    /// `receiver` is the value before the dot, if there was one.
    pub fn found_term(&mut self, namesakes: Namesakes<'a>, receiver: Option<ExprRef<'a>>, name: Ident) -> Term<'a> {
        let found = namesakes.found;
        let Found { target, distance } = found[0];
        if self[target.decl].is_overloadable() {
            self.record_overloads(name.span, found);
            return Term::Overloads(Box::new(Overloads::new(name, namesakes, receiver)));
        }
        // An extension may say again what the library has since come to say, such as a type's `Differential`.
        let own = found.iter().find(|it| it.distance == distance && !it.target.decl.in_library());
        let target = own.map_or(target, |it| it.target);
        let rival = |it: &&Found<'a>| {
            let (first, second) = (self[target.decl].parent, self[it.target.decl].parent);
            let in_two_namespaces = first != second && self[first].is_namespace() && self[second].is_namespace();
            it.distance == distance
                && it.target.decl.in_library() == target.decl.in_library()
                && (first.module != second.module || in_two_namespaces)
                && !(self[it.target.decl].is_namespace() && self[target.decl].is_namespace())
        };
        if let Some(other) = found[1..].iter().find(rival) {
            let places =
                [target.decl, other.target.decl].map(|decl| (self[decl].name.span, "it could be this".to_owned()));
            self.error(Code::Ambiguous, name.span, format!("`{}` is ambiguous", self.text(name.name)))
                .labels
                .extend(places);
        }
        self.note_use(target.decl, name);
        match self[target.decl].kind {
            DeclKind::Namespace { .. } => Term::Namespace(target.decl),
            DeclKind::GenericParam { is_value: true, is_pack } => {
                let (ty, value) = (self.declared_type(target.decl), self.types.intern(Type::Param(target.decl)));
                let ty = if is_pack { self.expand(ty, value) } else { ty };
                Term::Value(self.node(ExprKind::Symbolic(value), ty, name.span))
            }
            DeclKind::GenericParam { .. } => Term::Type(self.types.intern(Type::Param(target.decl))),
            DeclKind::Case => Term::Value(self.case_value(target, name.span)),
            DeclKind::BlockMember(block) => {
                let buffer = self.global(DeclRef::plain(block), name.span);
                self.value_member(buffer, name)
            }
            DeclKind::Variable(_) | DeclKind::Property(_) if self.takes_this(target.decl) => {
                let Some(receiver) = self.receiver_for(target, receiver, name) else {
                    return Term::Value(self.broken(name.span));
                };
                Term::Value(match self[target.decl].kind {
                    DeclKind::Property(_) => self.access(target, &[receiver], receiver.span.to(name.span)),
                    _ => self.field(receiver, target, name.span),
                })
            }
            DeclKind::Property(_) => Term::Value(self.access(target, &[], name.span)),
            DeclKind::Variable(_)
                if let Some(value) = receiver
                    && self.is_dynamic(value.ty)
                    && self.is_requirement(target.decl) =>
            {
                let ty = self.global(target, name.span).ty;
                Term::Value(self.node(ExprKind::Access(target, self.slice(&[value])), ty, value.span.to(name.span)))
            }
            DeclKind::Variable(_) | DeclKind::Block => Term::Value(self.global(target, name.span)),
            _ if self.awaits_link(target.decl) => {
                Term::Type(self.types.intern(Type::Pending(DeclRef { args: &[TypeId::UNLINKED], ..target })))
            }
            _ if !self[target.decl].own_generics().is_empty() || self.template(target.decl).is_some() => {
                Term::Generic(target)
            }
            _ => {
                let ty = self.instantiate_type(target, &[], name.span);
                match receiver.filter(|value| self.is_dynamic(value.ty) && self.is_dynamic(ty)) {
                    Some(value) if matches!(self[target.decl].kind, DeclKind::AssociatedType) => {
                        Term::HeldType(self.node(ExprKind::Access(target, self.slice(&[value])), ty, name.span))
                    }
                    _ => Term::Type(ty),
                }
            }
        }
    }

    /// The value that an instance member is used on: the one given, or `this`, as the type that declares the member.
    pub fn receiver_for(
        &mut self,
        member: DeclRef<'a>,
        given: Option<ExprRef<'a>>,
        name: Ident,
    ) -> Option<ExprRef<'a>> {
        let owner = self.owner_of(member.decl)?;
        let declared = self.this_type(owner);
        let wanted =
            self.substitute(declared, DeclRef { decl: owner, args: &member.args[..self[owner].generics.len()] });
        let implicit = || {
            if let Some(Term::Value(this)) = self.local_term(Ident { name: sym::THIS, ..name }) {
                Some(this)
            } else {
                None
            }
        };
        let receiver = given.or_else(implicit).and_then(|value| self.upcast(value, wanted));
        if receiver.is_none() {
            let message = format!(
                "`{}` belongs to a value of `{}`, and there is none here",
                self.name_of(member.decl),
                self.show(wanted)
            );
            self.error(Code::WrongKind, name.span, message).note("a static context has no `this`");
        }
        receiver
    }

    fn swizzle(&mut self, base: ExprRef<'a>, name: Ident) -> Option<ExprRef<'a>> {
        let span = base.span.to(name.span);
        let (element, form) = match self.types.get(base.ty) {
            Type::Vector(element, count) => (element, Form::Vector(count)),
            Type::Matrix(element, rows, columns) => (element, Form::Matrix(rows, columns)),
            Type::Named(_) => return self.tuple_member(base, name),
            _ => (self.numeric(base.ty).filter(|it| it.form == Form::Scalar)?.element, Form::Scalar),
        };
        // The longest is `_m00_m00_m00_m00`.
        let text = Some(self.text(name.name)).filter(|text| text.len() <= 16)?;
        let size = |size| self.types.as_integer(size).unwrap_or(4) as u8;
        let pick = match form {
            Form::Matrix(rows, columns) => self.pick_cells(base, text, size(rows), size(columns))?,
            Form::Vector(count) => self.pick_components(base, text, size(count))?,
            _ => self.pick_components(base, text, 1)?,
        };
        if pick.count > 4 {
            return None;
        }
        let ty = if pick.count == 1 { element } else { self.types.vector(element, pick.count as i64) };
        Some(self.place_node(pick.kind, ty, span, base.mutable && pick.is_distinct))
    }

    fn pick_cells(&self, matrix: ExprRef<'a>, text: &str, rows: u8, columns: u8) -> Option<Pick<'a>> {
        let cell = |name| matrix_cell(name).filter(|&(row, column)| row < rows && column < columns);
        let cells: Vec<_> = text.strip_prefix('_')?.split('_').map(cell).collect::<Option<_>>()?;
        Some(Pick::of(ExprKind::MatrixSwizzle(matrix, self.slice(&cells)), &cells))
    }

    fn pick_components(&self, vector: ExprRef<'a>, text: &str, available: u8) -> Option<Pick<'a>> {
        let position = |set: &str, letter| set.find(letter).map(|at| at as u8).filter(|&at| at < available);
        let spelled = |set: &&str| text.chars().map(|letter| position(set, letter)).collect::<Option<Vec<_>>>();
        let components = self.dialect().swizzles.iter().find_map(spelled)?;
        Some(Pick::of(ExprKind::Swizzle(vector, self.slice(&components)), &components))
    }
}

/// The parts that a swizzle names.
struct Pick<'a> {
    kind: ExprKind<'a>,
    count: usize,
    is_distinct: bool,
}

impl<'a> Pick<'a> {
    fn of<T: PartialEq>(kind: ExprKind<'a>, parts: &[T]) -> Self {
        let is_distinct = parts.iter().enumerate().all(|(index, part)| !parts[..index].contains(part));
        Pick { kind, count: parts.len(), is_distinct }
    }
}

/// `m01` counts from zero, and `12` from one.
fn matrix_cell(text: &str) -> Option<(u8, u8)> {
    match *text.as_bytes() {
        [b'm', row @ b'0'..=b'3', column @ b'0'..=b'3'] => Some((row - b'0', column - b'0')),
        [row @ b'1'..=b'4', column @ b'1'..=b'4'] => Some((row - b'1', column - b'1')),
        _ => None,
    }
}
