//! Functions, blocks, inlined calls and variables.

use rustc_hash::FxHashMap;
use spirv::{StorageClass, Word};

use super::Debug;
use crate::ir::{CallSite, Context, DebugVariableId, Function, Global, Scope, ScopeId, Value};
use crate::spirv::emit::Emitter;
use crate::spirv::emit::module::Section;

pub const IS_PUBLIC: u32 = 3;
const IS_LOCAL: u32 = 4;
const IS_DEFINITION: u32 = 8;

#[derive(Default)]
pub struct Known {
    scopes: FxHashMap<ScopeId, Word>,
    calls: FxHashMap<CallSite, Word>,
    variables: FxHashMap<DebugVariableId, Word>,
    /// The empty one, which leaves a value as it is.
    expression: Option<Word>,
}

impl Emitter<'_> {
    fn scope(&mut self, id: ScopeId) -> Word {
        if let Some(&known) = self.debug.scopes.scopes.get(&id) {
            return known;
        }
        let scope = match &self.program.debug.scopes[id.index()] {
            &Scope::Block { span, parent } => {
                let (parent, place) = (self.scope(parent), self.operands_for(span));
                self.describe(Debug::DebugLexicalBlock, &[&place[..], &[parent]].concat())
            }
            Scope::Function { name, span, result, params } => {
                let flags = self.uint(IS_PUBLIC);
                let types = std::iter::once(result).chain(params).map(|&ty| self.debug_type(ty));
                let signature: Vec<_> = std::iter::once(flags).chain(types).collect();
                let ty = self.describe(Debug::DebugTypeFunction, &signature);
                let (name, [source, line, column]) = (self.debug_string(name), self.operands_for(*span));
                self.describe(Debug::DebugFunction, &[name, ty, source, line, column, self.unit().0, name, flags, line])
            }
        };
        *self.debug.scopes.scopes.entry(id).or_insert(scope)
    }

    /// The scope, and the call that it is inlined for.
    fn context_operands(&mut self, Context { scope, call }: Context) -> Vec<Word> {
        std::iter::once(self.scope(scope)).chain(call.map(|site| self.inlined_at(site))).collect()
    }

    fn inlined_at(&mut self, site: CallSite) -> Word {
        if let Some(&known) = self.debug.scopes.calls.get(&site) {
            return known;
        }
        let mut operands = self.context_operands(self.program.debug.context(site.context));
        operands.insert(0, self.operands_for(site.span)[1]);
        let call = self.describe(Debug::DebugInlinedAt, &operands);
        *self.debug.scopes.calls.entry(site).or_insert(call)
    }

    pub(in crate::spirv::emit) fn mark_scope(&mut self, value: Value) {
        let Some(context) = self.program[value].context.filter(|_| self.debug.unit.is_some()) else { return };
        if self.debug.context.replace(context) != Some(context) {
            let operands = self.context_operands(self.program.debug.context(context));
            self.note(Section::Functions, Debug::DebugScope, &operands);
        }
    }

    /// For the start of the function's first block.
    pub(in crate::spirv::emit) fn define_for_debuggers(&mut self, function: &Function, id: Word, is_entry: bool) {
        let (program, mut first) = (self.program, None);
        if self.debug.unit.is_some() {
            function.body.for_each_instruction(&mut |value| first = first.or(program[value].context));
        }
        // An entry point's wrapper stands for the function that was inlined into it.
        let Some(mut context) = first.map(|it| program.debug.context(it)) else { return };
        while let Some(site) = context.call {
            context = program.debug.context(site.context);
        }
        let scope = self.scope(program.debug.function_of(context.scope));
        self.note(Section::Functions, Debug::DebugScope, &[scope]);
        self.note(Section::Functions, Debug::DebugFunctionDefinition, &[scope, id]);
        if is_entry {
            let [compiler, flags] =
                [concat!("slangish ", env!("CARGO_PKG_VERSION")), ""].map(|it| self.debug_string(it));
            self.describe(Debug::DebugEntryPoint, &[scope, self.unit().0, compiler, flags]);
        }
        function.params.iter().for_each(|&param| self.declare_for_debuggers(param));
    }

    fn debug_variable(&mut self, id: DebugVariableId) -> Word {
        if let Some(&known) = self.debug.scopes.variables.get(&id) {
            return known;
        }
        let declared = &self.program.debug.variables[id.index()];
        let mut operands = vec![self.debug_string(&declared.name), self.debug_type(declared.ty)];
        operands.extend(self.operands_for(declared.span));
        operands.extend([self.scope(declared.scope), self.uint(IS_LOCAL)]);
        operands.extend(declared.argument.map(|number| self.uint(number)));
        let variable = self.describe(Debug::DebugLocalVariable, &operands);
        *self.debug.scopes.variables.entry(id).or_insert(variable)
    }

    /// Says that a part of the variable is this value, or is at this address.
    pub(in crate::spirv::emit) fn show(&mut self, id: DebugVariableId, value: Value, path: &[Value]) {
        if self.debug.unit.is_none() {
            return;
        }
        let expression = self.debug.scopes.expression.unwrap_or_else(|| self.describe(Debug::DebugExpression, &[]));
        self.debug.scopes.expression = Some(expression);
        let mut operands = vec![self.debug_variable(id), self.id(value), expression];
        operands.extend(self.ids_of(path));
        let instruction = if self.program.is_address(value) { Debug::DebugDeclare } else { Debug::DebugValue };
        self.note(Section::Functions, instruction, &operands);
    }

    /// For a variable or a parameter that has just been given its id.
    pub(in crate::spirv::emit) fn declare_for_debuggers(&mut self, address: Value) {
        if let Some(watch) = self.program.debug.watches.get(&address) {
            self.show(watch.variable, address, &watch.path);
        }
    }

    pub(in crate::spirv::emit) fn describe_global(&mut self, global: &Global, id: Word) {
        let field = &global.field;
        let is_declared =
            matches!(global.class, StorageClass::Private | StorageClass::Workgroup) && field.span.is_users();
        if self.debug.unit.is_some() && is_declared && self.program.can_be_watched(field.ty) {
            let (name, ty, flags) =
                (self.debug_string(&field.name), self.debug_type(field.ty), self.uint(IS_DEFINITION));
            let [source, line, column] = self.operands_for(field.span);
            self.describe(
                Debug::DebugGlobalVariable,
                &[name, ty, source, line, column, self.unit().0, name, id, flags],
            );
        }
    }
}
