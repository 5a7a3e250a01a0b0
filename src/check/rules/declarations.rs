//! Rules about single declarations.

use crate::check::Checker;
use crate::check::items::declare::Written;
use crate::diagnostics::{Code, Report};
use crate::hir::questions::*;
use crate::hir::{self, DeclId, DeclKind, DeclRef, ExprKind, Key, Known, Storage, Type, TypeId, Visibility};
use crate::lang::{Flags, PackOp, Relation};
use crate::limits;
use crate::source::{Span, sym};

impl<'a> Checker<'_, 'a> {
    pub fn refuse(&mut self, code: Code, decl: DeclId, message: impl Into<String>) -> &mut Report {
        self.error(code, self[decl].name.span, message)
    }

    pub fn check_placement(&mut self, decl: DeclId) {
        use DeclKind::*;
        let (name, flags, parent) = (self[decl].name.name, self[decl].flags, self[decl].parent);
        let is_static = flags.contains(Flags::STATIC);
        let problem = match (self[decl].kind, self[parent].kind) {
            (GenericParam { .. } | This | Namespace { .. }, _) => return,
            (Function(_), Property(_)) if [sym::GET, sym::SET, sym::REF].contains(&name) => return,
            (Variable(it), Property(_)) if it.is_parameter => return,
            (_, Property(_)) => "a property holds only `get`, `set` and `ref`",
            (Function(_), Namespace { .. }) if name == sym::INIT => "a constructor belongs in a type",
            (Property(_), Namespace { .. }) if name == sym::SUBSCRIPT => "a subscript belongs in a type",
            (AssociatedType, kind) if !matches!(kind, Interface) => "an associated type belongs in an interface",
            (Extension | Block, kind) if !matches!(kind, Namespace { .. }) => {
                "this belongs at the top level or in a namespace"
            }
            (Struct { .. } | Enum | Interface | Alias, Interface) => {
                "an interface can't declare a type; use `associatedtype`"
            }
            (Variable(_), Extension) if !is_static => "an extension can't add a field; use a property",
            (Variable(_), Interface) if !flags.contains(Flags::STATIC | Flags::CONST) => {
                "an interface can't have a field; use a property or a `static const`"
            }
            (Variable(_), Interface) if self.declared_type(decl).as_scalar().is_some_and(|it| it.is_float()) => {
                "an interface's constant must be an integer or a `bool`"
            }
            (Variable(it), Interface) if it.has_value => "an interface's constant can't have a value",
            (Function(it), Interface) if name == sym::INIT && it.has_body => {
                "an interface's constructor can't have a body"
            }
            (Variable(_), _)
                if self.text(name).starts_with("operator") && !self.text(name).ends_with(char::is_alphanumeric) =>
            {
                "only a function can have an operator's name"
            }
            _ => return,
        };
        self.refuse(Code::Declaration, decl, problem);
    }

    pub fn check_redefinition(&mut self, decl: DeclId) {
        let name = self[decl].name;
        let key = Key { scope: self.scope_of(self[decl].parent), name: name.name };
        let listed = self.own_listed(key);
        if listed.len() < 2 || name.name == sym::EMPTY || listed.binary_search(&decl).is_err() {
            return;
        }
        // Overloads are compared only when their first parameters agree, which keeps a large set cheap.
        let first_type = |this: &mut Self, function| {
            this.signature(function).params.first().map(|it| it.ty).filter(|&ty| !this.types.is_generic(ty))
        };
        let rivals = match self[decl].is_overloadable() {
            true => {
                let group = (self[decl].parent, name.name, first_type(self, decl));
                let rivals = self.unit.memos.overload_groups.entry(group).or_default();
                rivals.push(decl);
                let rivals = rivals.clone();
                let first = self.own_listed(key)[0];
                rivals.into_iter().chain([first]).collect()
            }
            false => listed.to_vec(),
        };
        for earlier in rivals.into_iter().filter(|&earlier| earlier < decl) {
            let is_promise = |it: DeclId| {
                self[it].flags.contains(Flags::EXTERN)
                    || matches!(self[it].kind, DeclKind::Struct { is_defined: false })
            };
            let clashes = match (self[earlier].kind, self[decl].kind) {
                _ if is_promise(earlier) || is_promise(decl) => false,
                (DeclKind::Function(_), DeclKind::Function(_)) => {
                    let differ = (self[earlier].flags ^ self[decl].flags).intersects(Flags::POSTFIX | Flags::STATIC);
                    !differ && self[earlier].has_body() && self[decl].has_body() && self.same_parameters(earlier, decl)
                }
                (DeclKind::Alias, DeclKind::Alias) => self.declared_type(earlier) != self.declared_type(decl),
                (DeclKind::GenericParam { .. }, other) => matches!(other, DeclKind::GenericParam { .. }),
                _ => name.name != sym::SUBSCRIPT,
            };
            if clashes {
                let first = self[earlier].name.span;
                self.refuse(Code::Redefinition, decl, format!("`{}` is defined twice", self.text(name.name)))
                    .label(first, "first defined here");
                return;
            }
        }
    }

    pub fn check_generics(&mut self, decl: DeclId) {
        let params = self[decl].own_generics();
        for (index, &param) in params.iter().enumerate() {
            let Written::GenericParam(syntax) = self.written(param) else { continue };
            let ty = if syntax.is_value { self.declared_type(param) } else { TypeId::INT };
            let earlier = self.as_arguments(self[decl].generics);
            let default = syntax.default.and_then(|_| self.default_argument(param, earlier));
            if !syntax.is_pack && params[..index].iter().any(|&earlier| self.is_pack_parameter(earlier)) {
                self.refuse(Code::Generic, param, "a single generic parameter can't follow a pack");
            } else if syntax.is_pack && syntax.default.is_some() {
                self.refuse(Code::Generic, param, "a pack can't have a default");
            } else if syntax.is_value && syntax.bound.is_none() {
                self.refuse(Code::Generic, param, "a generic value needs a type, as in `let N : int`");
            } else if ty.as_scalar().is_some_and(|scalar| scalar.is_float()) || self.as_struct(ty).is_some() {
                self.refuse(Code::Generic, param, "a generic value must be an integer, a `bool` or an enum");
            } else if default.is_some() && matches!(self[decl].kind, DeclKind::Extension) {
                self.refuse(Code::Generic, param, "an extension's generic parameter can't have a default");
            } else if default.is_some_and(|default| params[index..].iter().any(|&later| self.mentions(default, later)))
            {
                self.refuse(Code::Generic, param, "a default can only use the generic parameters before it");
            } else if let Some(bound) = syntax.bound.filter(|_| !syntax.is_value) {
                self.check_bound(decl, &params[index..], bound.span, default);
            }
        }
        let is_own_pack = |this: &Self, ty| this.is_pack(ty) && this.as_arguments(params).contains(&ty);
        for constraint in self.constraints(decl) {
            let (subject, bound) = (constraint.subject, constraint.bound);
            let problem = match constraint.relation {
                _ if subject == TypeId::ERROR || bound == TypeId::ERROR => continue,
                Relation::NonEmpty if !is_own_pack(self, subject) => "is not one of this declaration's packs",
                Relation::Equals
                    if let Type::OfPack(PackOp::Count, &[pack]) = self.types.get(subject)
                        && !is_own_pack(self, pack) =>
                {
                    "is required of a pack that this declaration doesn't have"
                }
                Relation::Equals if self.is_interface(bound) => "is an interface, so nothing can equal it; use `:`",
                Relation::Conforms | Relation::MayConform if !self.types.is_generic(subject) => {
                    "can only constrain a generic parameter"
                }
                Relation::Conforms if !self.is_interface(bound) => "is not an interface; for one exact type, use `==`",
                _ => continue,
            };
            self.error(Code::Generic, constraint.span, format!("`{}` {problem}", self.show(bound)));
        }
    }

    /// The constraint after a generic parameter's colon; `params` starts with that parameter.
    fn check_bound(&mut self, decl: DeclId, params: &[DeclId], span: Span, default: Option<TypeId>) {
        let Some(bound) = self.constraints(decl).iter().find(|it| it.span == span).map(|it| it.bound) else { return };
        if let Some(&later) = params[1..].iter().find(|&&later| self.mentions(bound, later)) {
            let message = format!("this constraint uses `{}` before it is declared", self.name_of(later));
            self.error(Code::Generic, span, message).note("reorder the parameters, or use a `where` clause");
        } else if let Some(default) = default
            && self[decl].holds_members()
            && !self.types.is_generic(bound)
            && !self.conforms(default, bound)
        {
            let message = format!("the default `{}` doesn't conform to `{}`", self.show(default), self.show(bound));
            self.refuse(Code::Generic, params[0], message);
        }
    }

    pub fn check_struct(&mut self, decl: DeclId) {
        self.check_bases(decl);
        let (fields, ty) = (self.fields(decl), self.this_type(decl));
        if fields.len() > limits::STRUCT_MEMBERS {
            self.cx.reports.push(Report::limit(
                self[decl].name.span,
                "this struct has too many fields",
                limits::STRUCT_MEMBERS,
            ));
        }
        for (index, field) in fields.iter().enumerate() {
            let place = field.decl.unwrap_or(decl);
            if self.contains_by_value(field.ty, ty, &mut Vec::new()) {
                let through = self[place].name.span;
                self.refuse(Code::Cycle, decl, format!("`{}` contains itself, so it has no size", self.show(ty)))
                    .label(through, "through this field")
                    .note("hold a pointer instead");
                self.unit.memos.fields.insert(decl, Some(&[]));
                return;
            } else if index + 1 < fields.len()
                && matches!(self.types.get(field.ty), Type::Array(element, None) if !self.is_resource(element))
            {
                self.refuse(
                    Code::InvalidType,
                    place,
                    format!("only a struct's last member can have no size, and `{}` is not last", self.name_of(place)),
                );
            }
        }
    }

    fn is_resource(&self, ty: TypeId) -> bool {
        self.as_struct(ty).is_some_and(|it| self[it.decl].flags.contains(Flags::INTRINSIC))
            && self.library_args(ty, Known::Ptr).is_none()
    }

    fn contains_by_value(&mut self, ty: TypeId, wanted: TypeId, seen: &mut Vec<TypeId>) -> bool {
        if let Type::Array(element, _) = self.types.get(ty) {
            return self.contains_by_value(element, wanted, seen);
        }
        if let Type::Pack(items) = self.types.get(ty) {
            return items.iter().any(|&item| self.contains_by_value(item, wanted, seen));
        }
        let Some(holder) = self.as_struct(ty).filter(|_| !seen.contains(&ty) && seen.len() < limits::NESTING) else {
            return false;
        };
        seen.push(ty);
        ty == wanted
            || self.fields(holder.decl).iter().any(|field| {
                let inner = self.substitute(field.ty, holder);
                self.contains_by_value(inner, wanted, seen)
            })
    }

    pub fn check_variable(&mut self, decl: DeclId) {
        let (ty, value, flags) = (self.declared_type(decl), self.initial_value(decl), self[decl].flags);
        self.check_exposure(decl, ty);
        if ty == TypeId::VOID && !matches!(self[self[decl].parent].kind, DeclKind::Function(_)) {
            self.refuse(Code::InvalidType, decl, "a variable can't be `void`");
        }
        let at_top = self[self[decl].parent].is_namespace();
        if !at_top && !flags.contains(Flags::STATIC) || self.is_requirement(decl) {
            return;
        }
        match (self.storage(decl), value) {
            (Storage::Constant, None)
                if ty != TypeId::ERROR && !flags.contains(Flags::EXTERN) && !self.initializes_itself(ty) =>
            {
                self.refuse(Code::Declaration, decl, "a `static const` needs a value");
            }
            (Storage::Constant, Some(_))
                if !flags.contains(Flags::STATIC) && !self.dialect().plain_globals && !self[decl].is_immutable() =>
            {
                self.refuse(Code::Declaration, decl, "a global constant must be `static const`")
                    .note("without `static`, a global is a uniform that the host sets");
            }
            (Storage::Constant, Some(value)) => {
                let target = self.identity(decl);
                if !matches!(self.global_value(target), Some(hir::Value::Numbers(_)))
                    && !self.holds_descriptor(ty)
                    && !self.dialect().plain_globals
                    && let Some(uniform) = value
                        .parts()
                        .find(|it| matches!(it.kind, ExprKind::Global(it) if self.storage(it.decl) == Storage::Uniform))
                {
                    self.refuse(Code::Constant, decl, "a `static const` must be known at compile time")
                        .label(uniform.span, "the host sets this")
                        .note("drop `const`");
                }
            }
            (Storage::Specialization, _)
                if ty.as_scalar().is_none() && self.as_enum(ty).is_none() && ty != TypeId::ERROR =>
            {
                self.refuse(Code::InvalidType, decl, "a specialisation constant must be a scalar or an enum");
            }
            (Storage::Static, _) if at_top && !self.dialect().plain_globals && self.holds_descriptor(ty) => {
                self.refuse(
                    Code::InvalidType,
                    decl,
                    format!("a `static` variable can't hold a resource, and `{}` does", self.show(ty)),
                )
                .note("write `static const` for another name of a resource, or drop `static` to have the host bind it");
            }
            (Storage::GroupShared, Some(_)) => {
                self.refuse(Code::Declaration, decl, "shared memory can't have an initial value")
                    .note("have the threads write it, then wait at a barrier");
            }
            (Storage::Uniform | Storage::Input, Some(value)) => {
                let advice = match self.dialect().plain_globals {
                    true => "Vulkan has no default for a uniform: have the host write it, or make it `const`",
                    false => "for a constant, write `static const`",
                };
                self.error(
                    Code::IgnoredInitializer,
                    value.span,
                    "this value is ignored: the variable's memory is set from outside the invocation",
                )
                .note(advice);
            }
            _ => {}
        }
    }

    /// The structs, enums and interfaces that a type is spelled with.
    fn named_parts(&self, ty: TypeId) -> impl Iterator<Item = DeclRef<'a>> + use<'a> {
        let mut found = indexmap::IndexSet::<_, rustc_hash::FxBuildHasher>::from_iter([ty]);
        for next in 0.. {
            let Some(&part) = found.get_index(next) else { break };
            found.extend(self.types.get(part).parts());
        }
        found.into_iter().filter_map(|part| self.types.as_named(part)).collect::<Vec<_>>().into_iter()
    }

    /// What is public can't be of a type that isn't.
    pub fn check_exposure(&mut self, decl: DeclId, ty: TypeId) {
        if !self[decl].flags.contains(Flags::PUBLIC) || matches!(self[decl].kind, DeclKind::Block) {
            return;
        }
        let hidden = |it: DeclId| !self[it].in_library() && self.visibility(it) < Visibility::Public;
        if self.owner_of(decl).is_some_and(|owner| !matches!(self[owner].kind, DeclKind::Extension) && hidden(owner)) {
            self.refuse(
                Code::Visibility,
                decl,
                format!("`{}` can't be `public`, because its type isn't", self.name_of(decl)),
            );
        } else if let Some(named) = self.named_parts(ty).find(|it| hidden(it.decl)) {
            self.refuse(
                Code::Visibility,
                decl,
                format!("`{}` is `public`, but uses `{}`, which isn't", self.name_of(decl), self.name_of(named.decl)),
            );
        }
    }
}
