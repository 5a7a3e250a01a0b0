//! Warnings about paths through a function: a missing `return`, and variables read or left before they are written.

use rustc_hash::FxHashSet;

use crate::diagnostics::Code;
use crate::sema::Checker;
use crate::sema::decls::DeclId;
use crate::sema::signatures::{Passing, Signature};
use crate::sema::tree::{AsmOperand, Body, ExprKind, ExprRef, LocalId, Stmt};
use crate::sema::types::{Type, TypeId};
use crate::source::Span;

/// A variable is reported only if nothing before the read, on any path, could have written it.
struct Reads {
    unwritten: FxHashSet<LocalId>,
    /// Reads so far. A later write in the same loop excuses one.
    suspects: Vec<(LocalId, Span)>,
}

impl<'a> Checker<'a> {
    pub(super) fn check_flow(&mut self, decl: DeclId, signature: &Signature<'a>, body: &Body<'a>) {
        let name = self[decl].name;
        if ![TypeId::VOID, TypeId::ERROR].contains(&signature.result) && Stmt::Block(body.statements).completes() {
            let message = format!(
                "`{}` can reach its end without returning a `{}`",
                self.text(name.name),
                self.show(signature.result)
            );
            self.error(Code::MissingReturn, name.span, message);
        }
        let first = usize::from(signature.this.is_some());
        let outputs = signature.params.iter().enumerate().filter(|(_, param)| param.passing == Passing::Out);
        let outputs: Vec<_> = outputs.map(|(index, _)| LocalId((first + index) as u32)).collect();
        let mut reads = Reads { unwritten: outputs.iter().copied().collect(), suspects: Vec::new() };
        self.follow(&Stmt::Block(body.statements), &mut reads);
        let is_plain = |this: &Self, local: LocalId| {
            !matches!(this.types.get(body.locals[local.index()].ty), Type::Named(_) | Type::Param(_) | Type::Pending(_))
        };
        let mut seen = FxHashSet::default();
        for (local, span) in reads.suspects {
            if seen.insert(local) && is_plain(self, local) {
                let declared = body.locals[local.index()].name;
                self.error(
                    Code::Uninitialized,
                    span,
                    format!("`{}` is read before it is written", self.text(declared.name)),
                )
                .label(declared.span, "declared here");
            }
        }
        for local in outputs.into_iter().filter(|local| reads.unwritten.contains(local) && !seen.contains(local)) {
            let declared = body.locals[local.index()].name;
            self.error(
                Code::Uninitialized,
                declared.span,
                format!("the `out` parameter `{}` is never written", self.text(declared.name)),
            );
        }
    }

    fn follow(&mut self, statement: &Stmt<'a>, reads: &mut Reads) {
        match *statement {
            Stmt::Declare(local, None) => drop(reads.unwritten.insert(local)),
            Stmt::Expr(value)
            | Stmt::Declare(_, Some(value))
            | Stmt::InitializeOnce(_, value)
            | Stmt::Return(Some(value)) => self.follow_value(value, reads),
            Stmt::Block(statements) => statements.iter().for_each(|inner| self.follow(inner, reads)),
            Stmt::If { arms, otherwise, .. } => {
                for (condition, then) in arms {
                    self.follow_value(condition, reads);
                    self.follow(then, reads);
                }
                otherwise.into_iter().for_each(|inner| self.follow(inner, reads));
            }
            Stmt::Loop(repeat) => {
                let before = reads.suspects.len();
                repeat.condition.into_iter().for_each(|value| self.follow_value(value, reads));
                self.follow(&repeat.body, reads);
                repeat.step.into_iter().for_each(|value| self.follow_value(value, reads));
                let inside = reads.suspects.split_off(before);
                reads.suspects.extend(inside.into_iter().filter(|(local, _)| reads.unwritten.contains(local)));
            }
            Stmt::Switch { value, cases, .. } => {
                self.follow_value(value, reads);
                cases.iter().flat_map(|case| case.body).for_each(|inner| self.follow(inner, reads));
            }
            Stmt::Defer(deferred) => {
                let before = reads.suspects.len();
                self.follow(deferred, reads);
                reads.suspects.truncate(before);
            }
            _ => {}
        }
    }

    fn follow_value(&mut self, value: ExprRef<'a>, reads: &mut Reads) {
        let mut pending = vec![(value, false)];
        while let Some((next, is_written)) = pending.pop().filter(|_| !reads.unwritten.is_empty()) {
            match next.kind {
                ExprKind::Local(local) if is_written => drop(reads.unwritten.remove(&local)),
                ExprKind::Local(local) if reads.unwritten.contains(&local) => reads.suspects.push((local, next.span)),
                ExprKind::Assign(place, value) => pending.extend([(place, true), (value, false)]),
                ExprKind::Update { place, value, .. } => {
                    pending.extend([(place, true), (value, false), (place, false)])
                }
                ExprKind::AddressOf(place) => pending.push((place, true)),
                ExprKind::Call(function, arguments) => {
                    let signature = self.signature(function.decl);
                    let passings = signature.this.into_iter().chain(signature.params.iter().map(|param| param.passing));
                    let only_measures = |argument: ExprRef<'a>| {
                        self[function.decl].in_library() && matches!(self.types.get(argument.ty), Type::Array(..))
                    };
                    pending.extend(
                        arguments
                            .iter()
                            .zip(passings)
                            .filter(|(it, passing)| *passing != Passing::In || !only_measures(it))
                            .map(|(&it, passing)| (it, passing != Passing::In)),
                    );
                }
                ExprKind::Assembly(instructions) => {
                    let operands = instructions.iter().flat_map(|instruction| instruction.operands);
                    pending.extend(operands.filter_map(|operand| {
                        if let AsmOperand::Address(place) = *operand { Some((place, true)) } else { None }
                    }));
                }
                _ => pending.extend(
                    next.operands()
                        .into_iter()
                        .enumerate()
                        .rev()
                        .map(|(index, operand)| (operand, is_written && index == 0)),
                ),
            }
        }
    }
}
