//! Rules about single declarations.

use crate::check::Checker;
use crate::diagnostics::{Code, Report};
use crate::hir::questions::*;
use crate::hir::{DeclId, DeclKind, Key, TypeId};
use crate::lang::Flags;
use crate::source::sym;
use crate::syntax::hlsl::UNNAMED_BITS;

impl<'a> Checker<'_, 'a> {
    #[cold]
    pub fn refuse(&mut self, code: Code, decl: DeclId, message: impl Into<String>) -> &mut Report {
        self.error(code, self[decl].name.span, message)
    }

    pub fn check_placement(&mut self, decl: DeclId) {
        use DeclKind::*;
        let crate::hir::Decl { flags, parent, .. } = self[decl];
        let name = self[decl].name.name;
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
            (Struct { .. } | Variable(_), _)
                if flags.contains(Flags::GLOBAL_GENERIC) && self[parent].holds_members() =>
            {
                "a global generic parameter belongs at the top level or in a namespace"
            }
            (Using, _) if self[parent].holds_members() && !self.uses_inherited(decl) => {
                "`using` belongs in a namespace or a function"
            }
            (Struct { .. }, _) if flags.contains(Flags::PRIVATE) && self[parent].holds_members() => {
                "a struct can't be `private`"
            }
            (Enum, _) if self.text(name) == "class" => "an `enum class` needs a name",
            (Function(it), Extension) if name == sym::INIT && it.most_arguments == 0 => {
                "an extension can't add a constructor without parameters, since that would change what `{}` means"
            }
            (Variable(_), Extension) if !is_static && flags.contains(Flags::EXTERN) => {
                return self.check_field_twin(decl);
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

    fn disagree_on_result(&mut self, a: DeclId, b: DeclId) -> bool {
        let is_plain_function =
            |it: DeclId| matches!(self[it].kind, DeclKind::Function(_)) && self[it].own_generics().is_empty();
        let differ = (self[a].flags ^ self[b].flags).intersects(Flags::POSTFIX | Flags::STATIC);
        if differ || !is_plain_function(a) || !is_plain_function(b) || !self.same_parameters(a, b) {
            return false;
        }
        let results = [a, b].map(|function| self.signature(function).result);
        results[0] != results[1] && !results.contains(&TypeId::ERROR)
    }

    pub fn check_redefinition(&mut self, decl: DeclId) {
        let name = self[decl].name;
        let key = Key { scope: self.scope_of(self[decl].parent), name: name.name };
        let listed = self.own_listed(key);
        if listed.len() < 2
            || name.name == sym::EMPTY
            || self.text(name.name) == UNNAMED_BITS
            || listed.binary_search(&decl).is_err()
        {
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
                _ if is_promise(earlier) || is_promise(decl) || self.hides_type(decl, earlier) => false,
                (DeclKind::Case, _) if self[earlier].parent != self[decl].parent && self.dialect().unscoped_enums => {
                    false
                }
                (DeclKind::Function(_), DeclKind::Function(_)) => {
                    let differ = (self[earlier].flags ^ self[decl].flags).intersects(Flags::POSTFIX | Flags::STATIC);
                    !differ && self[earlier].has_body() && self[decl].has_body() && self.same_parameters(earlier, decl)
                }
                (DeclKind::Alias, DeclKind::Alias) => self.declared_type(earlier) != self.declared_type(decl),
                (DeclKind::GenericParam { .. }, other) => matches!(other, DeclKind::GenericParam { .. }),
                _ => name.name != sym::SUBSCRIPT,
            };
            if !clashes && self.disagree_on_result(earlier, decl) {
                let first = self[earlier].name.span;
                self.refuse(
                    Code::Redefinition,
                    decl,
                    "this has the parameters of an earlier declaration, but another result",
                )
                .label(first, "first declared here");
                return;
            }
            if clashes {
                let first = self[earlier].name.span;
                self.refuse(Code::Redefinition, decl, format!("`{}` is defined twice", self.text(name.name)))
                    .label(first, "first defined here");
                return;
            }
        }
    }
}
