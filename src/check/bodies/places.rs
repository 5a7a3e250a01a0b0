//! Assignment, and what may be assigned to.

use super::operators::Wanted;
use crate::check::Checker;
use crate::diagnostics::Code;
use crate::hir::questions::*;
use crate::hir::{DeclRef, ExprKind, ExprRef, Known, Overlap, Parameter, Passing, Storage, TypeId, overlap};
use crate::lang::{BinaryOp, Flags};
use crate::source::{Ident, Span, sym};
use crate::syntax::ast;

impl<'a> Checker<'_, 'a> {
    /// The accessor that a write goes through, and whether that changes the receiver.
    fn writer(&mut self, property: DeclRef<'a>) -> Option<bool> {
        let accessor = self.accessor(property.decl, sym::SET).or(self.accessor(property.decl, sym::REF))?;
        let is_constant_pointer =
            self.owner_of(property.decl).is_some_and(|owner| self[owner].known == Some(Known::Ptr))
                && self.types.as_integer(property.args[1]).is_some_and(|access| access != 0);
        let writable = !self[accessor].flags.contains(Flags::READONLY) && !is_constant_pointer;
        writable.then(|| self.signature(accessor).this.is_some_and(|passing| passing != Passing::In))
    }

    /// A use of a property or a subscript; `arguments` starts with the receiver if there is one.
    pub fn access(&mut self, property: DeclRef<'a>, arguments: &[ExprRef<'a>], span: Span) -> ExprRef<'a> {
        let declared = self.signature(property.decl).result;
        let ty = self.substitute(declared, property);
        let is_read_only = arguments.first().is_some_and(|it| self.memory_qualifiers(it).contains(Flags::READONLY));
        let mutable = !is_read_only
            && self.writer(property).is_some_and(|changes_receiver| !changes_receiver || arguments[0].mutable);
        let reader = self.accessor(property.decl, sym::GET).or(self.accessor(property.decl, sym::REF));
        if reader.is_some_and(|reader| self.signature(reader).this.is_some_and(|passing| passing != Passing::In))
            && arguments[0].mutable
        {
            self.require_mutable(arguments[0], "changed");
        }
        self.place_node(ExprKind::Access(property, self.slice(arguments)), ty, span, mutable)
    }

    /// Also records that the local behind the place is written.
    pub fn require_mutable(&mut self, place: ExprRef<'a>, action: &str) {
        if let ExprKind::Aggregate(_) | ExprKind::Pack(_) | ExprKind::Expand(..) = place.kind
            && place.mutable
        {
            return place.operands().into_iter().for_each(|part| self.require_mutable(part, action));
        }
        let mut root = place.root();
        while let Some(inner) = match root.kind {
            ExprKind::Access(property, arguments) if self.writer(property) == Some(true) => Some(arguments[0]),
            ExprKind::Convert(inner) if root.mutable => Some(inner),
            _ => None,
        } {
            root = inner.root();
        }
        if let ExprKind::Local(local) = root.kind {
            self.frame.locals[local.index()].local.writes += 1;
        }
        if place.mutable || place.ty == TypeId::ERROR {
            return;
        }
        let (reason, declared) = match root.kind {
            _ if root.mutable => ("it is constant or `readonly`, or repeats a component".into(), None),
            ExprKind::Local(local) => match self.frame.locals[local.index()].local.name {
                name if name.name == sym::THIS => {
                    ("`this` is read-only here; mark the method `[mutating]`".into(), None)
                }
                name => (format!("`{}` is constant", self.text(name.name)), Some(name.span)),
            },
            ExprKind::Global(target) => {
                let what = match self.storage(target.decl) {
                    Storage::Uniform if self.dialect().plain_globals => "a uniform",
                    Storage::Uniform => "a uniform; mark it `static` for a variable",
                    Storage::Input => "an input",
                    _ => "constant",
                };
                (format!("`{}` is {what}", self.name_of(target.decl)), Some(self[target.decl].name.span))
            }
            ExprKind::Access(_, [holder, ..]) if self.memory_qualifiers(holder).contains(Flags::READONLY) => {
                ("it is `readonly`".into(), None)
            }
            ExprKind::Access(property, [_, _]) if self.writer(property) == Some(false) => {
                ("its index must be an integer".into(), None)
            }
            ExprKind::Access(_, [holder, ..]) => {
                (format!("`{}` gives only read access here", self.show(holder.ty)), None)
            }
            _ => ("it is a temporary value".into(), None),
        };
        let report = self.error(Code::NotAssignable, place.span, format!("this can't be {action}: {reason}"));
        report.labels.extend(declared.map(|span| (span, "declared here".to_owned())));
    }

    pub fn assign(&mut self, place: ExprRef<'a>, value: ExprRef<'a>, span: Span) -> ExprRef<'a> {
        if self.library_args(place.ty, Known::Atomic).is_some() && value.ty != place.ty {
            let name = Ident { name: self.names.intern("store"), span };
            let store = self.value_member(place, name);
            return self.call(store, &[value], span);
        }
        self.require_mutable(place, "assigned to");
        let value = self.coerce(value, place.ty);
        self.forget_origin(place);
        self.node(ExprKind::Assign(place, value), place.ty, span)
    }

    pub fn assignment(
        &mut self,
        op: Option<BinaryOp>,
        place: ast::ExprRef<'a>,
        value: ast::ExprRef<'a>,
        span: Span,
    ) -> ExprRef<'a> {
        let (place, value) = (self.expr(place), self.expr(value));
        match op {
            _ if place.ty == TypeId::LIST => self.untyped_list(place),
            Some(op) => self.update(&format!("{}=", op.spelling()), op, &[place, value], false, span),
            None => self.assign(place, value, span),
        }
    }

    pub fn step(&mut self, op: BinaryOp, postfix: bool, place: ast::ExprRef<'a>, span: Span) -> ExprRef<'a> {
        let place = self.expr(place);
        if self.dialect().strict_forms && self.numeric(place.ty).is_some_and(|it| it.element == TypeId::BOOL) {
            return self.fail(
                Code::Operator,
                span,
                format!("`{0}{0}` doesn't apply to `{1}`", op.spelling(), self.show(place.ty)),
            );
        }
        let spelling = format!("{0}{0}{1}", op.spelling(), if postfix { " postfix" } else { "" });
        self.update(&spelling, op, &[place], postfix, span)
    }

    /// An overload of the operator itself if there is one, or else `place = place op value`.
    fn update(
        &mut self,
        spelling: &str,
        op: BinaryOp,
        operands: &[ExprRef<'a>],
        gives_old: bool,
        span: Span,
    ) -> ExprRef<'a> {
        let place = operands[0];
        if operands.iter().any(|operand| operand.ty == TypeId::ERROR) {
            return self.broken(span);
        }
        let is_custom = operands.iter().any(|operand| self.types.as_named(operand.ty).is_some());
        if is_custom && let Some(call) = self.overloaded(spelling, operands, span, Wanted::Any) {
            return call;
        }
        self.require_mutable(place, "assigned to");
        let (current, operand) = (
            self.node(ExprKind::Current, place.ty, place.span),
            operands.get(1).copied().unwrap_or(self.integer(1, span)),
        );
        // As in slangc and unlike C, `count *= 1.5` and `count /= 2u` convert the operand first.
        let is_float = |this: &mut Self, ty| this.numeric(ty).map(|it| it.classes == crate::hir::Classes::FLOAT);
        let converts_first = (is_float(self, place.ty), is_float(self, operand.ty)) == (Some(false), Some(true));
        let operand = match self.numeric(place.ty).zip(self.numeric(operand.ty)) {
            _ if converts_first => self.coerce(operand, place.ty),
            Some((own, given)) if !op.shifts() && own.element.as_scalar().and(given.element.as_scalar()).is_some() => {
                let ty = self.with_element(given.form, own.element);
                self.convert(operand, ty)
            }
            _ => operand,
        };
        // The place is read after the operand, which may change it.
        let result = match operand.kind {
            ExprKind::Constant(_) | ExprKind::Local(_) | ExprKind::List(_) => self.binary(op, current, operand, span),
            _ => self.with_temporary(operand, |this, operand| this.binary(op, current, operand, span)),
        };
        let narrows_quietly = self.as_enum(place.ty).is_some()
            || self.numeric(result.ty).zip(self.numeric(place.ty)).is_some_and(|(from, to)| {
                from.form == to.form && (from.classes != crate::hir::Classes::FLOAT || from.classes == to.classes)
            });
        let value = if narrows_quietly && result.ty != TypeId::ERROR {
            self.convert(result, place.ty)
        } else {
            self.coerce(result, place.ty)
        };
        self.node(ExprKind::Update { place, value, gives_old }, place.ty, span)
    }

    pub fn deref(&mut self, pointer: ast::ExprRef<'a>, span: Span) -> ExprRef<'a> {
        let pointer = self.expr(pointer);
        match self.dereference(pointer).or_else(|| self.overloaded("*", &[pointer], span, Wanted::Any)) {
            Some(target) => self.place_node(target.kind, target.ty, span, target.mutable),
            None if pointer.ty == TypeId::ERROR => pointer,
            None => self.fail(Code::Operator, span, format!("`{}` is not a pointer", self.show(pointer.ty))),
        }
    }

    fn is_in_shared_memory(&self, place: ExprRef<'a>) -> bool {
        match place.root().kind {
            ExprKind::Global(target) => self.storage(target.decl) == Storage::GroupShared,
            ExprKind::Local(local) => {
                self.frame.locals[local.index()].local.flags.contains(crate::lang::Flags::GROUPSHARED)
            }
            _ => false,
        }
    }

    pub fn address_of(&mut self, place: ast::ExprRef<'a>, span: Span) -> ExprRef<'a> {
        let place = self.expr(place);
        if self.unit.sees_operators
            && let Some(call) = self.overloaded("&", &[place], span, Wanted::UsersExact)
        {
            return call;
        }
        let mut args = match place.root().kind {
            ExprKind::Error => return place,
            ExprKind::Access(_, [holder, ..]) if let Some(args) = self.library_args(holder.ty, Known::Ptr) => {
                args.to_vec()
            }
            _ if self.is_in_shared_memory(place) => {
                vec![place.ty, self.types.integer(0), self.types.integer(crate::lang::GROUP_SHARED_SPACE)]
            }
            _ => {
                self.require_mutable(place, "pointed to");
                vec![place.ty]
            }
        };
        args[0] = place.ty;
        let ty = self.library_type(Known::Ptr, &args);
        self.node(ExprKind::AddressOf(place), ty, span)
    }

    pub fn warn_of_aliasing(&mut self, params: &[Parameter], arguments: &[ExprRef<'a>]) {
        let outputs = arguments.iter().zip(params).filter(|(_, param)| param.passing.is_output());
        let outputs: smallvec::SmallVec<[_; 4]> = outputs.map(|(&argument, _)| argument).collect();
        for (index, &second) in outputs.iter().enumerate().filter(|(_, it)| it.span.is_users()) {
            if let Some(first) = outputs[..index].iter().find(|first| overlap(first, second) == Overlap::Surely) {
                let message = "one variable is passed to two parameters that are both written";
                self.error(Code::AliasedArguments, second.span, message)
                    .label(first.span, "also passed here")
                    .note("only what the last of them is given lasts");
            }
        }
    }
}
