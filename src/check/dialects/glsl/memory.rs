//! `readonly` and `writeonly`, which promise the driver that the other kind of access never happens.

use crate::check::Checker;
use crate::diagnostics::Code;
use crate::hir::{DeclId, ExprKind, ExprRef, Parameter};
use crate::lang::Flags;

impl<'a> Checker<'_, 'a> {
    /// Those of the variable that the value is, or is a part of.
    pub fn memory_qualifiers(&self, value: ExprRef<'a>) -> Flags {
        let flags = match value.root().kind {
            ExprKind::Global(target) => self[target.decl].flags,
            ExprKind::Local(local) => self.frame.locals.get(local.index()).map_or(Flags::empty(), |it| it.local.flags),
            _ => Flags::empty(),
        };
        flags & (Flags::READONLY | Flags::WRITEONLY)
    }

    /// A function must make the promises that its arguments do.
    pub fn check_memory_arguments(&mut self, function: DeclId, params: &[Parameter], arguments: &[ExprRef<'a>]) {
        for (param, &argument) in params.iter().zip(arguments) {
            let promised = self.memory_qualifiers(argument);
            if promised.is_empty() || !self.holds_descriptor(argument.ty) {
                continue;
            }
            let name = self.name_of(function);
            let kept = if self[function].in_library() { promises_of(name) } else { param.flags };
            let (word, access) = match promised - kept {
                broken if broken.contains(Flags::READONLY) => ("readonly", "write"),
                broken if broken.contains(Flags::WRITEONLY) => ("writeonly", "read"),
                _ => continue,
            };
            let message = format!("this is `{word}`, and `{name}` may {access} it");
            let report = self.error(Code::NotAssignable, argument.span, message);
            if param.name.span.is_users() {
                report.label(param.name.span, format!("if it doesn't, mark this `{word}`"));
            }
        }
    }
}

fn promises_of(function: &str) -> Flags {
    match function {
        "imageLoad" | "imageAtomicLoad" | "sparseImageLoadARB" | "Load" => Flags::READONLY,
        "imageStore" | "imageAtomicStore" | "Store" => Flags::WRITEONLY,
        _ if function.starts_with("imageAtomic") => Flags::empty(),
        _ => Flags::READONLY | Flags::WRITEONLY,
    }
}
