//! What is known of the type inside an interface's value: only that it is the same as in values made from that one.

use smallvec::SmallVec;

use super::overloads::Overloads;
use crate::check::Checker;
use crate::diagnostics::Code;
use crate::hir::questions::*;
use crate::hir::{
    Builtin, BuiltinType, Constraint, DeclId, DeclKind, DeclRef, ExprKind, ExprRef, Type, TypeId, is_same_place,
};
use crate::lang::Relation;
use crate::source::Span;

impl<'a> Checker<'_, 'a> {
    /// Where `This`, or a generic parameter, stands for whichever type a value holds, its arguments must all hold that one.
    pub fn check_opened_arguments(
        &mut self,
        function: DeclRef<'a>,
        receiver: Option<ExprRef<'a>>,
        arguments: &[ExprRef<'a>],
    ) {
        for (&param, &given) in self[function.decl].generics.iter().zip(function.args) {
            let is_this = matches!(self[param].kind, DeclKind::This);
            let is_inferred = self[param].parent == function.decl && !self[function.decl].in_library();
            if !self.is_dynamic(given) || !(is_this || is_inferred && self.mixes_values(given)) {
                continue;
            }
            let mut bound: SmallVec<[_; 4]> = receiver.filter(|_| is_this).into_iter().collect();
            let params = self.signature(function.decl).params;
            let typed = arguments.iter().zip(params).filter(|(_, it)| self.is_rooted_in(it.ty, param));
            bound.extend(typed.map(|(&argument, _)| argument));
            let Some((&first, others)) = bound.split_first() else { continue };
            if let Some(other) = others.iter().find(|other| !is_same_place(self.origin(first), self.origin(other))) {
                let message = "nothing says that this has the type that is needed here";
                self.error(Code::Mismatch, other.span, message)
                    .label(first.span, "it depends on the type that this holds, which is only known at run time")
                    .note("use a generic function, or test for the type with `as`");
            }
        }
    }

    /// An interface can't be written where one type that conforms to it is needed, nor where bytes are read.
    pub fn check_interface_arguments(&mut self, function: DeclRef<'a>, overloads: &Overloads<'a>, span: Span) {
        let written = self[function.decl].own_generics().iter().zip(overloads.explicit.unwrap_or_default());
        for (&param, &given) in written.filter(|&(_, &given)| self.is_interface(given)).collect::<Vec<_>>() {
            let subject = self.types.intern(Type::Param(param));
            let name = self.show(given);
            let is_bound = |it: &Constraint| it.subject == subject && it.relation == Relation::Conforms;
            if self.reads_bytes(function.decl) && self.signature(function.decl).result == subject {
                self.error(Code::Generic, span, format!("bytes can't be read as a `{name}`, which is an interface"))
                    .note("`createDynamicObject` makes one from a type's id and its bytes");
            } else if !function.decl.in_library() && self.constraints(function.decl).iter().any(is_bound) {
                let message = format!("`{}` must be one type, and `{name}` is an interface", self.name_of(param));
                self.error(Code::Generic, span, message)
                    .note("leave it out, and it is the type that the argument holds");
            }
        }
    }

    fn reads_bytes(&mut self, function: DeclId) -> bool {
        let owner = self.owner_of(function).map(|owner| self.this_type(owner));
        let owner = owner.and_then(|ty| self.builtin_type_of(self.as_struct(ty)?.decl));
        matches!(owner, Some(BuiltinType::ByteBuffer | BuiltinType::RwByteBuffer))
            || matches!(self.builtin_of(function), Some(Builtin::BitCast | Builtin::Reinterpret))
    }

    /// After an assignment, an interface's value may hold another type than what it came from, or what came from it.
    pub fn forget_origin(&mut self, place: ExprRef<'a>) {
        let ExprKind::Local(assigned) = place.kind else { return };
        if !self.is_interface(place.ty) {
            return;
        }
        self.frame.locals[assigned.index()].opened_from = None;
        for index in 0..self.frame.locals.len() {
            let source = self.frame.locals[index].opened_from;
            if source.is_some_and(|source| is_same_place(self.origin(source), place)) {
                self.frame.locals[index].opened_from = None;
            }
        }
    }

    /// The parameter itself, or an associated type of it.
    fn is_rooted_in(&self, ty: TypeId, param: DeclId) -> bool {
        match self.types.get(ty) {
            Type::Pending(DeclRef { args: [.., owner], .. }) => self.is_rooted_in(*owner, param),
            other => other == Type::Param(param),
        }
    }

    /// Whether a method of the interface takes a second value whose type depends on the first one's.
    fn mixes_values(&mut self, interface: TypeId) -> bool {
        self.supertypes(interface).iter().any(|&base| {
            let Some(base) = self.types.as_named(base) else { return false };
            let this = self[base.decl].generics[self[base.decl].generics.len() - 1];
            self[base.decl].children.iter().copied().into_iter().any(|member| {
                self[member].is_overloadable()
                    && self.signature(member).params.iter().any(|param| self.is_rooted_in(param.ty, this))
            })
        })
    }

    /// The value whose held type decides this one's.
    fn origin(&self, mut value: ExprRef<'a>) -> ExprRef<'a> {
        loop {
            value = match value.kind {
                ExprKind::Local(local) if let Some(source) = self.frame.locals[local.index()].opened_from => source,
                ExprKind::Call(member, &[.., receiver])
                    if !self.takes_this(member.decl) && self.opens(member, value.ty) =>
                {
                    receiver
                }
                ExprKind::Call(member, &[receiver, ..]) | ExprKind::Access(member, &[receiver, ..])
                    if self.opens(member, value.ty) =>
                {
                    receiver
                }
                _ => return value,
            };
        }
    }

    /// Whether the member's result has a type that the receiver's decides.
    fn opens(&self, member: DeclRef<'a>, result: TypeId) -> bool {
        let Some(interface) = self.owner_of(member.decl).filter(|_| self.is_requirement(member.decl)) else {
            return false;
        };
        if self.is_dynamic(result) && !self.is_interface(result) {
            return true;
        }
        let this = self[interface].generics[self[interface].generics.len() - 1];
        let signature = self.unit.memos.signatures.get(&member.decl).copied().flatten();
        signature.is_some_and(|signature| self.is_rooted_in(signature.result, this))
    }
}
