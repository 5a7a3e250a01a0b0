//! What is in the code only for debuggers. It keeps no value alive, and no pass decides anything by it.

use rustc_hash::FxHashMap;

use super::{Block, Holds, Join, Node, Op, Program, Region, Ty, Value, Values};
use crate::source::{Span, index_type};

index_type!(DebugVariableId);
index_type!(ScopeId);
index_type!(ContextId);

#[derive(Clone, Debug)]
pub struct DebugVariable {
    pub name: String,
    pub span: Span,
    pub ty: Ty,
    pub scope: ScopeId,
    /// Its place among the function's parameters, from 1.
    pub argument: Option<u32>,
}

/// What a debugger knows a variable of the IR as: one of the source's, or a part of one.
#[derive(Clone, Debug)]
pub struct Watch {
    pub variable: DebugVariableId,
    pub path: Values,
}

#[derive(Clone, Debug)]
pub enum Scope {
    Function { name: String, span: Span, result: Ty, params: Vec<Ty> },
    Block { span: Span, parent: ScopeId },
}

/// Where an instruction comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Context {
    pub scope: ScopeId,
    /// The call that the scope's function was inlined for.
    pub call: Option<CallSite>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CallSite {
    pub span: Span,
    pub context: ContextId,
}

#[derive(Default)]
pub struct Debugging {
    pub variables: Vec<DebugVariable>,
    pub scopes: Vec<Scope>,
    contexts: indexmap::IndexSet<Context, rustc_hash::FxBuildHasher>,
    /// By variable, or by parameter that is an address.
    pub watches: FxHashMap<Value, Watch>,
}

impl Watch {
    pub fn inside(mut self, index: Value) -> Watch {
        self.path.push(index);
        self
    }
}

impl Debugging {
    pub fn context(&self, id: ContextId) -> Context {
        self.contexts[id.index()]
    }

    fn intern(&mut self, context: Context) -> ContextId {
        ContextId(self.contexts.insert_full(context).0 as u32)
    }

    pub fn add_scope(&mut self, scope: Scope) -> ContextId {
        self.scopes.push(scope);
        self.intern(Context { scope: ScopeId(self.scopes.len() as u32 - 1), call: None })
    }

    /// What a context of a function becomes when that is inlined for `site`.
    pub fn inlined(&mut self, id: ContextId, site: CallSite) -> ContextId {
        let Context { scope, call } = self.context(id);
        let call = call.map_or(site, |inner| CallSite { context: self.inlined(inner.context, site), ..inner });
        self.intern(Context { scope, call: Some(call) })
    }

    pub fn function_of(&self, mut scope: ScopeId) -> ScopeId {
        while let Scope::Block { parent, .. } = self.scopes[scope.index()] {
            scope = parent;
        }
        scope
    }
}

impl Program {
    /// Whether the type is valid wherever its values are.
    pub fn can_be_watched(&self, ty: Ty) -> bool {
        let holds = self.types.holds(ty);
        let hides_a_pointer = holds.contains(Holds::POINTER) && self.types.part_count(ty).is_some();
        holds.contains(Holds::DATA) && !holds.intersects(Holds::OPAQUE) && !hides_a_pointer
    }

    /// Removes all that is for debuggers.
    pub fn strip_debugging(&mut self, block: &mut Block) {
        block.nodes.retain(|node| !self.is_for_debuggers(node));
        for node in &mut block.nodes {
            match node {
                Node::Instruction(value) => drop(self.debug.watches.remove(value)),
                Node::Region(region) => region.arms.iter_mut().for_each(|arm| self.strip_debugging(arm)),
            }
        }
    }

    pub fn is_for_debuggers(&self, node: &Node) -> bool {
        match node {
            Node::Instruction(value) => matches!(self[*value].op, Op::DebugValue(_)),
            Node::Region(region) => !self.debug.variables.is_empty() && self.is_idle(region),
        }
    }

    /// The nodes that the block would have without `-g`.
    pub fn code_of<'b>(&self, block: &'b Block) -> impl Iterator<Item = &'b Node> {
        block.nodes.iter().filter(|node| !self.is_for_debuggers(node))
    }

    /// Whether it has no code, gives no value and goes straight on.
    pub fn is_idle(&self, region: &Region) -> bool {
        let is_idle_arm = |arm: &Block| {
            arm.end.jumps_to(region.merge.label) && arm.nodes.iter().all(|node| self.is_for_debuggers(node))
        };
        self.open_params(&region.merge).next().is_none() && region.arms.iter().all(is_idle_arm)
    }

    /// The parameters that haven't been found to be some other value.
    pub fn open_params(&self, join: &Join) -> impl Iterator<Item = Value> {
        join.params.iter().copied().filter(|&param| self[param].op != Op::Alias)
    }
}
