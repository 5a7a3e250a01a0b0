//! With `-g`: the functions, blocks and variables of the user's code, as a debugger shows them.

use super::Lowerer;
use crate::hir::{LocalId, Stmt};
use crate::ir::{DebugVariable, DebugVariableId, FunctionId, Op, Scope, Ty, Value, Values, Watch};

impl<'a> Lowerer<'_, 'a> {
    pub(super) fn enter_function(&mut self, id: FunctionId) {
        let function = &self.b[id];
        if self.options.describes_variables && function.span.is_users() {
            let params = function.params.iter().map(|&param| self.b.held_type(param)).collect();
            let scope =
                Scope::Function { name: function.name.clone(), span: function.span, result: function.result, params };
            self.b.context = Some(self.b.debug.add_scope(scope));
        }
    }

    /// Only a block that declares something needs a scope.
    pub(super) fn enter_block(&mut self, statements: &[Stmt<'a>]) {
        let Some(outer) = self.b.context else { return };
        let declared = |statement: &Stmt<'a>| if let Stmt::Declare(local, _) = *statement { Some(local) } else { None };
        let Some(first) = statements.iter().find_map(declared) else { return };
        let (span, parent) = (self.frame.declared[first.index()].name.span, self.b.debug.context(outer).scope);
        if span.is_users() {
            self.b.context = Some(self.b.debug.add_scope(Scope::Block { span, parent }));
        }
    }

    /// `bound` is its value, or its address.
    pub(super) fn describe_local(&mut self, local: LocalId, bound: Value) {
        let (name, ty) = (self.frame.declared[local.index()].name, self.b.held_type(bound));
        let Some(context) = self.b.context.filter(|_| name.span.is_users() && self.b.can_be_watched(ty)) else {
            return;
        };
        let scope = self.b.debug.context(context).scope;
        let is_argument = matches!(&self.b.debug.scopes[scope.index()], Scope::Function { params, .. } if local.index() < params.len());
        let argument = is_argument.then_some(local.index() as u32 + 1);
        let variable = DebugVariableId(self.b.debug.variables.len() as u32);
        let text = self.hir.text(name.name).to_owned();
        self.b.debug.variables.push(DebugVariable { name: text, span: name.span, ty, scope, argument });
        if self.b.is_address(bound) {
            self.b.debug.watches.insert(bound, Watch { variable, path: Values::new() });
        } else {
            let span = std::mem::replace(&mut self.b.span, name.span);
            self.b.emit(Op::DebugValue(variable), Ty::VOID, &[bound]);
            self.b.span = span;
        }
    }
}
