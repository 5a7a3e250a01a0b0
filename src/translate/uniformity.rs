//! WGSL's rule that all of a group must reach a barrier, which browsers check and naga doesn't.
//!
//! It reads naga's module, which is what a browser sees. Unlike theirs, it has one answer for each variable and function,
//! whatever the point in the code, so it refuses a little more.

use naga::{AddressSpace, Binding, BuiltIn, Expression, Function, Module, Statement, StorageAccess};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Expr, span_of};
use crate::source::Span;

pub struct Divergence {
    pub barrier: Span,
    pub branch: Span,
}

/// What may differ between invocations in one function.
#[derive(Default)]
struct Facts {
    /// With the arguments, and the variables by their pointers' expressions.
    varying: FxHashSet<Expr>,
    arguments: FxHashSet<usize>,
    result: bool,
    /// The branch that some caller is inside.
    entered: Option<Span>,
    /// By loop: the branch on which some leave a turn early.
    loops: FxHashMap<*const Statement, Span>,
}

/// The branches on which only some of the invocations leave a block.
#[derive(Clone, Copy, Default)]
struct Exits {
    breaks: Option<Span>,
    continues: Option<Span>,
    returns: Option<Span>,
}

impl Exits {
    fn and(self, other: Exits) -> Exits {
        Exits {
            breaks: self.breaks.or(other.breaks),
            continues: self.continues.or(other.continues),
            returns: self.returns.or(other.returns),
        }
    }

    fn any(self) -> Option<Span> {
        self.breaks.or(self.continues).or(self.returns)
    }
}

struct Analysis<'m> {
    module: &'m Module,
    /// The functions, and then the entry points.
    facts: Vec<Facts>,
    has_changed: bool,
    found: Option<Divergence>,
}

fn has_barrier(block: &naga::Block) -> bool {
    block.iter().any(|statement| match statement {
        Statement::ControlBarrier(_) | Statement::MemoryBarrier(_) => true,
        Statement::If { accept, reject, .. } => has_barrier(accept) || has_barrier(reject),
        Statement::Loop { body, continuing, .. } => has_barrier(body) || has_barrier(continuing),
        Statement::Switch { cases, .. } => cases.iter().any(|case| has_barrier(&case.body)),
        _ => false,
    })
}

pub fn divergent_barrier(module: &Module) -> Option<Divergence> {
    let functions = module.functions.iter().map(|it| it.1).chain(module.entry_points.iter().map(|it| &it.function));
    let functions: Vec<_> = functions.collect();
    functions.iter().find(|function| has_barrier(&function.body))?;
    let facts = functions.iter().map(|_| Facts::default()).collect();
    let mut analysis = Analysis { module, facts, has_changed: true, found: None };
    while std::mem::take(&mut analysis.has_changed) && analysis.found.is_none() {
        for (index, function) in functions.iter().enumerate().rev() {
            analysis.block(At { index, function }, &function.body, analysis.facts[index].entered);
        }
    }
    analysis.found
}

#[derive(Clone, Copy)]
struct At<'m> {
    index: usize,
    function: &'m Function,
}

impl At<'_> {
    fn root_of(self, mut pointer: Expr) -> Expr {
        while let Expression::Access { base, .. } | Expression::AccessIndex { base, .. } =
            self.function.expressions[pointer]
        {
            pointer = base;
        }
        pointer
    }
}

impl<'m> Analysis<'m> {
    fn mark(&mut self, at: At<'m>, expr: Expr) {
        self.has_changed |= self.facts[at.index].varying.insert(expr);
    }

    /// For a pointer: whether what is read through it may differ.
    fn varies(&self, at: At<'m>, expr: Expr) -> bool {
        let facts = &self.facts[at.index];
        match at.function.expressions[expr] {
            Expression::FunctionArgument(index) => match &at.function.arguments[index as usize] {
                it if matches!(self.module.types[it.ty].inner, naga::TypeInner::Pointer { .. }) => true,
                naga::FunctionArgument { binding: Some(binding), .. } => !matches!(
                    binding,
                    Binding::BuiltIn(BuiltIn::WorkGroupId | BuiltIn::NumWorkGroups | BuiltIn::SubgroupSize)
                ),
                _ => facts.arguments.contains(&(index as usize)),
            },
            Expression::GlobalVariable(variable) => match &self.module.global_variables[variable] {
                it if let naga::TypeInner::Image { class: naga::ImageClass::Storage { access, .. }, .. } =
                    self.module.types[it.ty].inner =>
                {
                    access.contains(StorageAccess::STORE)
                }
                it => match it.space {
                    AddressSpace::Storage { access } => access.contains(StorageAccess::STORE),
                    space => matches!(space, AddressSpace::Private | AddressSpace::WorkGroup),
                },
            },
            Expression::AtomicResult { .. }
            | Expression::SubgroupBallotResult
            | Expression::SubgroupOperationResult { .. } => true,
            _ => facts.varying.contains(&expr),
        }
    }

    fn has_varying_operand(&self, at: At<'m>, expr: Expr) -> bool {
        let any = |operands: &[Option<Expr>]| operands.iter().flatten().any(|&it| self.varies(at, it));
        match at.function.expressions[expr] {
            Expression::Compose { ref components, .. } => components.iter().any(|&it| self.varies(at, it)),
            Expression::Access { base: a, index: b } | Expression::Binary { left: a, right: b, .. } => {
                any(&[Some(a), Some(b)])
            }
            Expression::AccessIndex { base: only, .. }
            | Expression::Splat { value: only, .. }
            | Expression::Swizzle { vector: only, .. }
            | Expression::Load { pointer: only }
            | Expression::Unary { expr: only, .. }
            | Expression::Relational { argument: only, .. }
            | Expression::As { expr: only, .. }
            | Expression::Bitcast { expr: only, .. } => self.varies(at, only),
            Expression::Select { condition, accept, reject } => any(&[condition, accept, reject].map(Some)),
            Expression::Math { arg, arg1, arg2, arg3, .. } => any(&[Some(arg), arg1, arg2, arg3]),
            Expression::ImageLoad { image, coordinate, array_index, sample, level } => {
                any(&[Some(image), Some(coordinate), array_index, sample, level])
            }
            Expression::ImageQuery { query: naga::ImageQuery::Size { level }, .. } => any(&[level]),
            Expression::ImageQuery { .. } | Expression::ArrayLength(_) => false,
            _ => true,
        }
    }

    /// `apart` is the branch that has split the invocations by the block's start.
    fn block(&mut self, at: At<'m>, block: &'m naga::Block, mut apart: Option<Span>) -> Exits {
        let mut exits = Exits::default();
        for (statement, &span) in block.span_iter() {
            exits = exits.and(self.statement(at, statement, span_of(span), apart));
            apart = apart.or(exits.any());
        }
        exits
    }

    fn statement(&mut self, at: At<'m>, statement: &'m Statement, span: Span, apart: Option<Span>) -> Exits {
        let none = Exits::default();
        let split_by = |this: &Self, expr| apart.or(this.varies(at, expr).then_some(span));
        match *statement {
            Statement::Emit(ref range) => {
                for expr in range.clone() {
                    if self.has_varying_operand(at, expr) {
                        self.mark(at, expr);
                    }
                }
            }
            Statement::If { condition, ref accept, ref reject } => {
                let apart = split_by(self, condition);
                return self.block(at, accept, apart).and(self.block(at, reject, apart));
            }
            Statement::Switch { selector, ref cases } => {
                let apart = split_by(self, selector);
                return Exits {
                    breaks: None,
                    ..cases.iter().fold(none, |all, case| all.and(self.block(at, &case.body, apart)))
                };
            }
            Statement::Loop { ref body, ref continuing, .. } => {
                let key = std::ptr::from_ref(statement);
                let apart = apart.or(self.facts[at.index].loops.get(&key).copied());
                let exits = self.block(at, body, apart).and(self.block(at, continuing, apart));
                if let Some(branch) = exits.any() {
                    self.has_changed |= self.facts[at.index].loops.insert(key, branch).is_none();
                }
                return Exits { returns: exits.returns, ..none };
            }
            Statement::Break => return Exits { breaks: apart, ..none },
            Statement::Continue => return Exits { continues: apart, ..none },
            Statement::Return { value } => {
                if apart.is_some() || value.is_some_and(|value| self.varies(at, value)) {
                    self.has_changed |= !std::mem::replace(&mut self.facts[at.index].result, true);
                }
                return Exits { returns: apart, ..none };
            }
            Statement::Store { pointer, value }
                if apart.is_some() || self.varies(at, value) || self.varies(at, pointer) =>
            {
                self.mark(at, at.root_of(pointer));
            }
            Statement::Call { function, ref arguments, result } => {
                self.call(at, function.index(), arguments, result, apart)
            }
            Statement::ControlBarrier(_) | Statement::MemoryBarrier(_) if let Some(branch) = apart => {
                self.found.get_or_insert(Divergence { barrier: span, branch });
            }
            _ => {}
        }
        none
    }

    fn call(&mut self, at: At<'m>, callee: usize, arguments: &[Expr], result: Option<Expr>, apart: Option<Span>) {
        for (index, &argument) in arguments.iter().enumerate() {
            if matches!(at.function.expressions[argument], Expression::LocalVariable(_)) {
                self.mark(at, argument);
            } else if self.varies(at, argument) {
                self.has_changed |= self.facts[callee].arguments.insert(index);
            }
        }
        if self.facts[callee].entered.is_none() && apart.is_some() {
            (self.facts[callee].entered, self.has_changed) = (apart, true);
        }
        result.filter(|_| self.facts[callee].result).into_iter().for_each(|result| self.mark(at, result));
    }
}
