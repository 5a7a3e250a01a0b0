//! Warnings about paths through a function: a missing `return`, and variables read or left before they are written.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::check::Checker;
use crate::diagnostics::Code;
use crate::hir::questions::*;
use crate::hir::{
    AsmOperand, Body, DeclId, Expr, ExprKind, ExprRef, LocalId, Loop, Passing, Signature, Stmt, Type, TypeId,
};
use crate::source::Span;

/// A variable, or one field of a variable that is a struct.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Part {
    local: LocalId,
    field: u32,
}

struct Suspect {
    part: Part,
    span: Span,
    /// How many branches and loops it is inside.
    depth: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    Read,
    Write,
}

/// A read is reported if nothing before it, on any path, could have written what it reads. In a loop that is also so
/// for a read that the first turn is sure to reach.
#[derive(Default)]
struct Reads {
    unwritten: FxHashSet<Part>,
    /// For each variable that is followed, how many parts it has.
    parts: FxHashMap<LocalId, u32>,
    suspects: Vec<Suspect>,
    depth: usize,
}

impl Reads {
    fn parts_of(&self, local: LocalId) -> impl Iterator<Item = Part> + use<> {
        (0..self.parts.get(&local).copied().unwrap_or(0)).map(move |field| Part { local, field })
    }

    fn is_untouched(&self, local: LocalId) -> bool {
        self.parts.contains_key(&local) && self.parts_of(local).all(|part| self.unwritten.contains(&part))
    }

    fn note(&mut self, local: LocalId, field: Option<u32>, usage: Use, span: Span) {
        let part = Part { local, field: field.unwrap_or(0) };
        match (usage, field) {
            (Use::Write, Some(_)) => drop(self.unwritten.remove(&part)),
            (Use::Write, None) => self.parts_of(local).for_each(|part| _ = self.unwritten.remove(&part)),
            (Use::Read, None) if !self.is_untouched(local) => {}
            (Use::Read, _) if self.unwritten.contains(&part) => {
                self.suspects.push(Suspect { part, span, depth: self.depth })
            }
            (Use::Read, _) => {}
        }
    }
}

impl<'a> Checker<'_, 'a> {
    pub fn check_flow(&mut self, decl: DeclId, signature: &Signature<'a>, body: &Body<'a>) {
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
        let mut reads = Reads::default();
        outputs.iter().for_each(|&local| self.start_following(local, body, &mut reads));
        self.follow(&Stmt::Block(body.statements), body, &mut reads);
        let mut seen = FxHashSet::default();
        for Suspect { part, span, .. } in std::mem::take(&mut reads.suspects) {
            if seen.insert(part.local) {
                let declared = body.locals[part.local.index()].name;
                let message = format!("`{}` is read before it is written", self.text(declared.name));
                self.error(Code::Uninitialized, span, message).label(declared.span, "declared here");
            }
        }
        for local in outputs.into_iter().filter(|&local| reads.is_untouched(local) && !seen.contains(&local)) {
            let declared = body.locals[local.index()].name;
            let message = format!("the `out` parameter `{}` is never written", self.text(declared.name));
            self.error(Code::Uninitialized, declared.span, message);
        }
    }

    fn start_following(&mut self, local: LocalId, body: &Body<'a>, reads: &mut Reads) {
        let ty = body.locals[local.index()].ty;
        let count = match self.as_struct(self.innermost(ty)) {
            // The library's objects, such as a ray query, start out ready.
            Some(holder) if self[holder.decl].in_library() || self.fields(holder.decl).is_empty() => return,
            Some(holder) if self.as_struct(ty).is_some() => self.fields(holder.decl).len() as u32,
            None if self.is_abstract(ty) || self.is_pack(ty) => return,
            _ => 1,
        };
        reads.parts.insert(local, count);
        reads.unwritten.extend(reads.parts_of(local));
    }

    fn follow(&mut self, statement: &Stmt<'a>, body: &Body<'a>, reads: &mut Reads) {
        match *statement {
            Stmt::Declare(local, None) => self.start_following(local, body, reads),
            Stmt::Expr(value)
            | Stmt::Declare(_, Some(value))
            | Stmt::InitializeOnce(_, value)
            | Stmt::Throw(value)
            | Stmt::Return(Some(value)) => self.follow_value(value, reads),
            Stmt::Block(statements) => statements.iter().for_each(|inner| self.follow(inner, body, reads)),
            Stmt::If { arms, otherwise, .. } => {
                let outer = reads.depth;
                for (condition, then) in arms {
                    self.follow_value(condition, reads);
                    reads.depth += 1;
                    self.follow(then, body, reads);
                }
                otherwise.into_iter().for_each(|inner| self.follow(inner, body, reads));
                // What follows a branch that leaves is no longer sure to run.
                let leaves = arms.iter().map(|arm| &arm.1).chain(otherwise).any(|branch| !branch.completes());
                reads.depth = outer + usize::from(leaves);
            }
            Stmt::Loop(repeat) => self.follow_loop(repeat, body, reads),
            Stmt::Switch { value, cases, .. } => {
                self.follow_value(value, reads);
                let outer = reads.depth;
                reads.depth += 1;
                cases.iter().flat_map(|case| case.body).for_each(|inner| self.follow(inner, body, reads));
                reads.depth = outer;
            }
            Stmt::Catch(catch) => {
                reads.depth += 1;
                [&catch.body, &catch.handler].into_iter().for_each(|part| self.follow(part, body, reads));
                reads.depth -= 1;
            }
            Stmt::Defer(deferred) => {
                let before = reads.suspects.len();
                self.follow(deferred, body, reads);
                reads.suspects.truncate(before);
            }
            _ => {}
        }
    }

    fn follow_loop(&mut self, repeat: &Loop<'a>, body: &Body<'a>, reads: &mut Reads) {
        let (before, outer) = (reads.suspects.len(), reads.depth);
        reads.depth += 1;
        repeat.condition.filter(|_| !repeat.tests_last).into_iter().for_each(|value| self.follow_value(value, reads));
        self.follow(&repeat.body, body, reads);
        let last = repeat.step.into_iter().chain(repeat.condition.filter(|_| repeat.tests_last));
        last.for_each(|value| self.follow_value(value, reads));
        reads.depth = outer;
        let mut inside = reads.suspects.split_off(before);
        inside.retain(|suspect| suspect.depth == outer + 1 || reads.unwritten.contains(&suspect.part));
        reads.suspects.extend(inside);
    }

    fn follow_value(&mut self, value: ExprRef<'a>, reads: &mut Reads) {
        let outer = reads.depth;
        let mut pending = vec![(value, Use::Read, outer)];
        while let Some((next, usage, depth)) = pending.pop().filter(|_| !reads.unwritten.is_empty()) {
            reads.depth = depth;
            match next.kind {
                ExprKind::Local(local) => reads.note(local, None, usage, next.span),
                ExprKind::Field(&Expr { kind: ExprKind::Local(local), .. }, field) => {
                    reads.note(local, Some(field), usage, next.span)
                }
                ExprKind::ShortCircuit(_, left, right) => {
                    pending.extend([(right, Use::Read, depth + 1), (left, Use::Read, depth)])
                }
                ExprKind::Conditional(condition, yes, no) => pending.extend([
                    (no, Use::Read, depth + 1),
                    (yes, Use::Read, depth + 1),
                    (condition, Use::Read, depth),
                ]),
                _ => pending.extend(self.uses(next, usage).into_iter().rev().map(|(part, usage)| (part, usage, depth))),
            }
        }
        reads.depth = outer;
    }

    /// The operands in order, each with what happens to it when the whole is used so.
    fn uses(&mut self, whole: ExprRef<'a>, usage: Use) -> Vec<(ExprRef<'a>, Use)> {
        match whole.kind {
            ExprKind::Assign(place, value) => vec![(value, Use::Read), (place, Use::Write)],
            ExprKind::Update { place, value, .. } => vec![(place, Use::Read), (value, Use::Read), (place, Use::Write)],
            ExprKind::Pack(parts) => parts.iter().map(|&part| (part, usage)).collect(),
            ExprKind::AddressOf(place) => vec![(place, Use::Write)],
            ExprKind::Call(function, arguments) => self.uses_in_call(function.decl, arguments),
            // An accessor may not look at its receiver at all.
            ExprKind::Access(_, [receiver, indices @ ..]) => {
                let indices = indices.iter().map(|&index| (index, Use::Read));
                indices.chain([(*receiver, Use::Write)]).collect()
            }
            ExprKind::Assembly(instructions) => {
                let operands = instructions.iter().flat_map(|instruction| instruction.operands);
                let place = |operand: &AsmOperand<'a>| {
                    if let AsmOperand::Address(place) = *operand { Some(place) } else { None }
                };
                operands.filter_map(place).map(|place| (place, Use::Write)).collect()
            }
            _ => {
                let usages = std::iter::once(usage).chain(std::iter::repeat(Use::Read));
                whole.operands().into_iter().zip(usages).collect()
            }
        }
    }

    fn uses_in_call(&mut self, function: DeclId, arguments: &[ExprRef<'a>]) -> Vec<(ExprRef<'a>, Use)> {
        let signature = self.signature(function);
        let passings = signature.passings();
        let (mut read, mut written) = (Vec::new(), Vec::new());
        for (index, (&argument, passing)) in arguments.iter().zip(passings).enumerate() {
            let is_receiver = index == 0 && signature.this.is_some();
            let only_measures = self[function].in_library() && matches!(self.types.get(argument.ty), Type::Array(..));
            let may_ignore = only_measures || is_receiver && self.as_struct(argument.ty).is_some();
            if passing != Passing::In {
                written.push((argument, Use::Write));
            } else if !may_ignore {
                read.push((argument, Use::Read));
            }
        }
        [read, written].concat()
    }
}
