//! Names as C++ has them: a variable may share its name with a struct, and `using` may name one declaration.

use crate::check::Checker;
use crate::check::bodies::expressions::Term;
use crate::check::items::declare::Written;
use crate::check::names::lookup::{Candidates, Found};
use crate::check::names::namesakes::Namesakes;
use crate::hir::{DeclId, DeclKind};
use crate::source::{Ident, Symbol};
use crate::syntax::ast::{self, ExprKind};

impl<'a> Checker<'_, 'a> {
    fn is_variable(&self, decl: DeclId) -> bool {
        matches!(self[decl].kind, DeclKind::Variable(_) | DeclKind::BlockMember(_) | DeclKind::Block)
    }

    fn is_type_name(&self, decl: DeclId) -> bool {
        matches!(self[decl].kind, DeclKind::Struct { .. } | DeclKind::Enum)
    }

    /// Whether `later` hides `earlier`, which is beside it.
    pub fn hides_type(&self, later: DeclId, earlier: DeclId) -> bool {
        self.dialect().has_cpp_names && self.is_variable(later) && self.is_type_name(earlier)
    }

    /// A variable hides a type only after its own declaration, and a struct's definition hides `struct Name;`.
    pub fn without_hidden(&mut self, scope: DeclId, name: Ident, all: Namesakes<'a>) -> Namesakes<'a> {
        let keeping = |this: &Self, keep: &dyn Fn(&Found<'a>) -> bool| {
            this.namesakes(all.found.iter().copied().filter(keep).collect())
        };
        let is_definition = |it: &Found<'a>| matches!(self[it.target.decl].kind, DeclKind::Struct { is_defined: true });
        let variable = all.found.iter().map(|it| it.target.decl).find(|&it| self.is_own(it) && self.is_variable(it));
        let has_type = all.found.iter().any(|it| self.is_type_name(it.target.decl));
        let Some(variable) = variable else {
            let is_announced = all.found.len() > 1 && all.found.iter().any(is_definition);
            return if is_announced { keeping(self, &is_definition) } else { all };
        };
        let holder = self[variable].parent;
        // A method sees all the fields of its struct.
        let is_among_fields = self[holder].holds_members() && self.is_variable(scope) && self[scope].parent == holder;
        let comes_first = |this: &Self| this.cx.sources.comes_before(name.span, this[variable].name.span);
        let types: Candidates<'a> = match () {
            _ if has_type && !comes_first(self) => return keeping(self, &|it| !self.is_type_name(it.target.decl)),
            _ if has_type => all.found.into(),
            _ if is_among_fields && !self[variable].flags.contains(crate::lang::Flags::STATIC) => {
                self.lookup(self[holder].parent, name.name)
            }
            _ => return all,
        };
        let types = self.namesakes(types.into_iter().filter(|it| self.is_type_name(it.target.decl)).collect());
        if types.found.is_empty() { all } else { self.without_hidden(scope, name, types) }
    }

    /// The variable's value. In `T x = x = a`, the second `x` is the new one already.
    pub fn without_self_assignment(&self, variable: &ast::Variable<'a>) -> Option<ast::ExprRef<'a>> {
        match variable.value?.kind {
            ExprKind::Assign(None, &ast::Expr { kind: ExprKind::Name(name), .. }, value)
                if name == variable.name.name && self.dialect().has_cpp_names =>
            {
                Some(value)
            }
            _ => variable.value,
        }
    }

    /// Checks `using Base::member;`, and says whether that is what it is. A base's members are seen without it.
    pub fn uses_inherited(&mut self, using: DeclId) -> bool {
        let Written::Using(path) = self.written(using) else { return false };
        let ExprKind::Member(base, name) = path.kind else { return false };
        let is_one = self.dialect().has_cpp_names && self[self[using].parent].holds_members();
        if is_one {
            let base = self.type_of(base);
            if self.members_named(base, name.name).found.is_empty() {
                self.member(Term::Type(base), name);
            }
        }
        is_one
    }

    /// The namespace of `using space::name;`.
    pub fn namespace_that_lends(&mut self, using: DeclId, name: Symbol) -> Option<DeclId> {
        let Written::Using(path) = self.written(using) else { return None };
        let ExprKind::Member(space, lent) = path.kind else { return None };
        let is_settled = self.unit.memos.types.get(&using) != Some(&None);
        if !self.dialect().has_cpp_names || lent.name != name || !is_settled || self[self[using].parent].holds_members()
        {
            return None;
        }
        // While the path is read, this `using` adds nothing to lookups.
        let known = self.unit.memos.types.insert(using, None);
        let space = self.inside(using).term(space);
        self.unit.memos.types.insert(using, known.flatten());
        if let Term::Namespace(space) = space { Some(space) } else { None }
    }
}
