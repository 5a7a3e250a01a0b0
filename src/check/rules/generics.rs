//! Rules about generic parameters and their constraints.

use crate::check::Checker;
use crate::check::items::declare::Written;
use crate::diagnostics::Code;
use crate::hir::questions::*;
use crate::hir::{DeclId, DeclKind, Type, TypeId};
use crate::lang::{PackOp, Relation};
use crate::source::Span;

impl Checker<'_, '_> {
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
            } else if !self.can_be_generic_value(ty) {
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
                Relation::Conforms if self.is_value_term(subject) => "can only constrain a type, and this is a value",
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

    fn can_be_generic_value(&self, ty: TypeId) -> bool {
        ty == TypeId::ERROR || ty.as_scalar().is_some_and(|scalar| !scalar.is_float()) || self.as_enum(ty).is_some()
    }
}
