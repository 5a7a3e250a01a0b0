//! The function in hand, and short ways to add to it.

use naga::{BinaryOperator, Expression, Literal, MathFunction, Statement};
use rustc_hash::FxHashMap;

use super::control::Landing;
use super::{Expr, Result, Translator, Type, located};
use crate::ir::{Label, Value};

#[derive(Default)]
pub struct Body {
    pub function: naga::Function,
    pub block: naga::Block,
    pub values: FxHashMap<Value, Expr>,
    /// How deep each value's text nests.
    pub depths: FxHashMap<Value, u32>,
    pub landings: FxHashMap<Label, Landing>,
    /// For each descriptor whose index varies: the element that the switch around this code has picked.
    pub chosen: FxHashMap<Value, u32>,
    /// For each size of a texture with layers, if it is for wgpu, which reads SPIR-V's without their number.
    pub sides: FxHashMap<Value, Expr>,
    /// The regions, and the loops, around this code.
    pub nesting: usize,
    pub loops: usize,
    pub is_entry: bool,
    /// Whether some invocations may have returned by now.
    pub may_have_left: bool,
}

#[derive(Clone, Copy)]
pub enum Index {
    Known(u32),
    Dynamic(Expr),
}

impl Translator<'_> {
    pub(super) fn add(&mut self, expression: Expression) -> Expr {
        let is_emitted = !expression.needs_pre_emit();
        let handle = self.awaited(expression);
        if is_emitted {
            self.say(Statement::Emit(naga::Range::new_from_bounds(handle, handle)));
        }
        handle
    }

    /// The result of a statement that is yet to be added.
    pub(super) fn awaited(&mut self, result: Expression) -> Expr {
        self.body.function.expressions.append(result, located(self.span))
    }

    pub(super) fn say(&mut self, statement: Statement) {
        self.body.block.push(statement, located(self.span));
    }

    pub(super) fn nested(&mut self, build: impl FnOnce(&mut Self) -> Result<()>) -> Result<naga::Block> {
        let outer = std::mem::take(&mut self.body.block);
        build(self)?;
        Ok(std::mem::replace(&mut self.body.block, outer))
    }

    /// Gives it a line of its own, unless it has a name already or needs none.
    pub(super) fn name(&mut self, expr: Expr, name: &str) {
        use Expression::*;
        let function = &mut self.body.function;
        let is_result = matches!(
            function.expressions[expr],
            CallResult(_) | AtomicResult { .. } | SubgroupBallotResult | SubgroupOperationResult { .. }
        );
        if !is_result && !function.expressions[expr].needs_pre_emit() {
            function.named_expressions.entry(expr).or_insert_with(|| name.into());
        }
    }

    /// A pointer to a new variable.
    pub(super) fn local(&mut self, name: &str, ty: Type) -> Expr {
        let variable = naga::LocalVariable { name: Some(name.into()), ty, init: None };
        let handle = self.body.function.local_variables.append(variable, located(self.span));
        self.add(Expression::LocalVariable(handle))
    }

    pub(super) fn read(&mut self, pointer: Expr) -> Expr {
        self.add(Expression::Load { pointer })
    }

    pub(super) fn assign(&mut self, pointer: Expr, value: Expr) {
        self.say(Statement::Store { pointer, value });
    }

    /// The same value, which the platform's compiler no longer takes for a constant. WGSL refuses an operation on
    /// constants that has no result, even in code that never runs.
    pub(super) fn hidden(&mut self, value: Expr, ty: Type) -> Expr {
        let variable = self.local("constant", ty);
        self.assign(variable, value);
        self.read(variable)
    }

    pub(super) fn uint(&mut self, value: u32) -> Expr {
        self.add(Expression::Literal(Literal::U32(value)))
    }

    pub(super) fn binary(&mut self, op: BinaryOperator, left: Expr, right: Expr) -> Expr {
        self.add(Expression::Binary { op, left, right })
    }

    pub(super) fn with_uint(&mut self, op: BinaryOperator, left: Expr, right: u32) -> Expr {
        let right = self.uint(right);
        self.binary(op, left, right)
    }

    pub(super) fn not(&mut self, expr: Expr) -> Expr {
        self.add(Expression::Unary { op: naga::UnaryOperator::LogicalNot, expr })
    }

    pub(super) fn select(&mut self, condition: Expr, accept: Expr, reject: Expr) -> Expr {
        self.add(Expression::Select { condition, accept, reject })
    }

    pub(super) fn call(&mut self, fun: MathFunction, args: &[Expr]) -> Expr {
        let [arg1, arg2, arg3] = [1, 2, 3].map(|index| args.get(index).copied());
        self.add(Expression::Math { fun, arg: args[0], arg1, arg2, arg3 })
    }

    pub(super) fn cast(&mut self, expr: Expr, target: naga::Scalar) -> Expr {
        self.add(Expression::As { expr, target })
    }

    pub(super) fn compose(&mut self, ty: Type, components: Vec<Expr>) -> Expr {
        self.add(Expression::Compose { ty, components })
    }

    /// Of a value, or of what a pointer leads to.
    pub(super) fn part(&mut self, base: Expr, index: Index) -> Expr {
        // naga writes a part anew at each use, with all that it is a part of.
        if !matches!(self.body.function.expressions[base], Expression::Access { .. } | Expression::AccessIndex { .. }) {
            self.name(base, "whole");
        }
        self.add(match index {
            Index::Known(index) => Expression::AccessIndex { base, index },
            Index::Dynamic(index) => Expression::Access { base, index },
        })
    }

    pub(super) fn part_at(&mut self, base: Expr, index: u32) -> Expr {
        self.part(base, Index::Known(index))
    }

    pub(super) fn swizzle(&mut self, vector: Expr, picks: &[u8]) -> Expr {
        use naga::SwizzleComponent::*;
        let Some(size) = super::types::vector_size(picks.len() as u32) else {
            return self.part_at(vector, picks[0].into());
        };
        let pattern = std::array::from_fn(|index| [X, Y, Z, W][picks.get(index).map_or(0, |&it| it.into())]);
        self.add(Expression::Swizzle { size, vector, pattern })
    }

    /// The first `count` components of a vector that has `have`.
    pub(super) fn leading(&mut self, vector: Expr, have: u32, count: u32) -> Expr {
        if have == count { vector } else { self.swizzle(vector, &[0, 1, 2][..count as usize]) }
    }

    pub(super) fn splat(&mut self, value: Expr, lanes: u32) -> Expr {
        super::types::vector_size(lanes).map_or(value, |size| self.add(Expression::Splat { size, value }))
    }

    pub(super) fn leave_if(&mut self, condition: Expr) {
        let accept = naga::Block::from_vec(vec![Statement::Break]);
        self.say(Statement::If { condition, accept, reject: naga::Block::new() });
    }

    pub(super) fn repeat(&mut self, build: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let body = self.nested(build)?;
        self.say(Statement::Loop { body, continuing: naga::Block::new(), break_if: None });
        Ok(())
    }

    /// Runs `build` for each index below `count`.
    pub(super) fn count_up(&mut self, count: u32, build: impl FnOnce(&mut Self, Index) -> Result<()>) -> Result<()> {
        let ty = self.numbers_type(naga::Scalar::U32, 1);
        let (counter, zero) = (self.local("element", ty), self.uint(0));
        self.assign(counter, zero);
        self.repeat(|this| {
            let index = this.read(counter);
            let is_done = this.with_uint(BinaryOperator::GreaterEqual, index, count);
            this.leave_if(is_done);
            build(this, Index::Dynamic(index))?;
            let next = this.with_uint(BinaryOperator::Add, index, 1);
            this.assign(counter, next);
            Ok(())
        })
    }
}
