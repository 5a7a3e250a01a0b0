//! Functions. naga wants each before its callers.

use naga::{AddressSpace, Expression, FunctionArgument, FunctionResult, Statement, TypeInner};
use rustc_hash::FxHashSet;

use super::{Expr, Result, Translator, located};
use crate::ir::{FunctionId, Op, Program, Ty, Value};
use crate::source::Span;

/// All that `root` calls, the deepest first, each with the user's code that first leads to it.
pub fn callees_first(program: &Program, root: FunctionId, site: Span) -> Vec<(FunctionId, Span)> {
    let (mut order, mut seen) = (Vec::new(), FxHashSet::default());
    let mut pending = vec![(root, site, false)];
    while let Some((function, site, is_ready)) = pending.pop() {
        if is_ready {
            order.push((function, site));
        } else if seen.insert(function) {
            pending.push((function, site, true));
            for value in program[function].body.instructions().into_iter().rev() {
                if let Op::Call(callee) = program[value].op {
                    pending.push((callee, program[value].span.or(site), false));
                }
            }
        }
    }
    order.pop();
    order
}

impl Translator<'_> {
    pub(super) fn function(&mut self, id: FunctionId, site: Span) -> Result<()> {
        let (program, function) = (self.program, &self.program[id]);
        self.span = function.span.or(site);
        self.body = Default::default();
        self.body.function.name = Some(function.name.clone());
        for (index, &param) in (0..).zip(&function.params) {
            let mut ty = self.ty(program.held_type(param))?;
            if program.is_address(param) {
                ty = self.declare(None, TypeInner::Pointer { base: ty, space: AddressSpace::Function });
            }
            let name = Some(program.names.get(&param).map_or("value", String::as_str).into());
            self.body.function.arguments.push(FunctionArgument { name, ty, binding: None });
            let argument = self.add(Expression::FunctionArgument(index));
            self.body.values.insert(param, argument);
        }
        if function.result != Ty::VOID {
            self.body.function.result = Some(FunctionResult { ty: self.ty(function.result)?, binding: None });
        }
        self.block(&function.body, None)?;
        let translated = self.finish_body();
        self.functions.insert(id, self.module.functions.append(translated, located(function.span.or(site))));
        Ok(())
    }

    pub(super) fn finish_body(&mut self) -> naga::Function {
        let body = std::mem::take(&mut self.body);
        naga::Function { body: body.block, ..body.function }
    }

    pub(super) fn invoke(&mut self, callee: FunctionId, args: &[Value]) -> Result<Option<Expr>> {
        let (function, arguments) = (self.functions[&callee], self.values(args)?);
        let result = (self.program[callee].result != Ty::VOID).then(|| self.awaited(Expression::CallResult(function)));
        self.say(Statement::Call { function, arguments, result });
        Ok(result)
    }
}
