//! Appends instructions and regions to the current block, folding as it goes.

use indexmap::IndexMap;
use indexmap::map::Entry as Slot;
use rustc_hash::FxBuildHasher;

use super::*;
use crate::lang::{Constant, Flags, Hint};
use crate::source::Span;

/// What makes two instructions give the same value.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    op: Op,
    ty: Ty,
    args: Values,
    /// For a load: which state of memory it reads.
    version: u32,
}

/// A block that waits while one inside it is built.
pub struct Outer {
    nodes: Vec<Node>,
    end: Option<End>,
    known: usize,
}

#[derive(Default)]
pub struct Builder {
    pub program: Program,
    pub span: Span,
    pub context: Option<ContextId>,
    nodes: Vec<Node>,
    end: Option<End>,
    /// Set while `rebuild` walks a function. Elsewhere blocks may be built out of order, and nothing is shared.
    shares_values: bool,
    /// The instructions that the current block can see.
    known: IndexMap<Key, Value, FxBuildHasher>,
    /// The arguments of the jumps to each label so far.
    incoming: Vec<Vec<Values>>,
    /// Advances with every instruction placed.
    clock: u32,
    placed_at: Vec<u32>,
    /// The clock when memory may last have changed.
    last_write: u32,
}

impl std::ops::Deref for Builder {
    type Target = Program;

    fn deref(&self) -> &Program {
        &self.program
    }
}

impl std::ops::DerefMut for Builder {
    fn deref_mut(&mut self) -> &mut Program {
        &mut self.program
    }
}

impl Builder {
    /// Adds an instruction to no block.
    pub fn create(&mut self, op: Op, ty: Ty, args: &[Value]) -> Value {
        self.program.values.push(Instruction {
            op,
            ty,
            args: Values::from_slice(args),
            span: self.span,
            context: self.context,
        });
        self.placed_at.push(0);
        Value(self.values.len() as u32 - 1)
    }

    pub fn emit(&mut self, op: Op, ty: Ty, args: &[Value]) -> Value {
        if op.is_module_level() {
            return self.module_level(op, ty, args);
        }
        if let Some(simpler) = self.fold(op, ty, args) {
            return simpler;
        }
        let value = self.create(op, ty, args);
        self.append(value)
    }

    fn module_level(&mut self, op: Op, ty: Ty, args: &[Value]) -> Value {
        let key = (op, ty, Values::from_slice(args));
        if let Some(&known) = self.shared.get(&key) {
            return known;
        }
        let value = self.create(op, ty, args);
        self.shared.insert(key, value);
        value
    }

    /// Puts an existing instruction in the current block, or makes it an alias of something simpler.
    pub fn place(&mut self, value: Value) {
        let args = Values::from_slice(&self[value].args);
        let result = self.fold(self[value].op, self[value].ty, &args).unwrap_or_else(|| self.append(value));
        self.alias(value, result);
    }

    pub(super) fn sharing_values<T>(&mut self, build: impl FnOnce(&mut Self) -> T) -> T {
        self.shares_values = true;
        let result = build(self);
        self.shares_values = false;
        result
    }

    fn append(&mut self, value: Value) -> Value {
        if self.end.is_some() {
            return value;
        }
        if let Some(known) = self.share(value) {
            return known;
        }
        self.stamp(value);
        if self.has_effect(value) {
            self.last_write = self.clock;
        }
        self.nodes.push(Node::Instruction(value));
        value
    }

    /// Gives an equal instruction that the current block can see, or else offers this one to those that follow.
    fn share(&mut self, value: Value) -> Option<Value> {
        match self.known.entry(self.key_of(value)?) {
            Slot::Occupied(known) => Some(*known.get()),
            Slot::Vacant(slot) => {
                slot.insert(value);
                None
            }
        }
    }

    fn key_of(&self, value: Value) -> Option<Key> {
        let Instruction { op, ty, ref args, .. } = self[value];
        let version = match op {
            _ if !self.shares_values => return None,
            Op::Variable | Op::Store | Op::Call(_) | Op::Dispatch(_) | Op::DebugValue(_) => return None,
            Op::MarkedLoad(_) | Op::MarkedStore(_) | Op::NewObject | Op::Changed | Op::Lent => return None,
            Op::Spirv(index) if !self.templates[index as usize].is_pure() => return None,
            Op::Load if self.never_changes(args[0]) && !self.is_volatile(args[0]) => 0,
            Op::Load if self.has_volatile => return None,
            Op::Load => self.last_write + 1,
            _ => 0,
        };
        Some(Key { op, ty, args: Values::from_slice(args), version })
    }

    fn is_volatile(&self, address: Value) -> bool {
        self.has_volatile && self.qualifiers_at(address).contains(Flags::VOLATILE)
    }

    /// Whether loading from the same address now would give the same value.
    fn is_up_to_date(&self, load: Value) -> bool {
        self.placed_at[load.index()] > self.last_write && !self.has_volatile || self.never_changes(self[load].args[0])
    }

    /// The same, or it holds an array without a size, which can only be read where it is used.
    pub(super) fn is_still_current(&self, load: Value) -> bool {
        self.is_up_to_date(load) || self.types.holds(self[load].ty).contains(Holds::UNSIZED)
    }

    pub fn stamp(&mut self, value: Value) {
        self.clock += 1;
        self.placed_at[value.index()] = self.clock;
    }

    pub fn now(&self) -> u32 {
        self.clock
    }

    pub fn existed_at(&self, value: Value, time: u32) -> bool {
        self.placed_at[value.index()] <= time
    }

    /// For the start of a loop or a function, where anything may have been written.
    pub fn forget_memory(&mut self) {
        self.clock += 1;
        self.last_write = self.clock;
    }

    pub fn parameter(&mut self, ty: Ty) -> Value {
        self.create(Op::Parameter, ty, &[])
    }

    pub fn join(&mut self, types: &[Ty]) -> Join {
        self.incoming.push(Vec::new());
        Join {
            label: Label(self.incoming.len() as u32 - 1),
            params: types.iter().map(|&ty| self.parameter(ty)).collect(),
        }
    }

    pub fn incoming(&self, label: Label) -> &[Values] {
        &self.incoming[label.index()]
    }

    pub fn forget_jumps(&mut self, label: Label) {
        self.incoming[label.index()].clear();
    }

    pub fn is_terminated(&self) -> bool {
        self.end.is_some()
    }

    /// Ends the current block. What is emitted after that is dropped.
    pub fn terminate(&mut self, end: End) {
        if self.end.is_none() {
            if let End::Jump(label, values) = &end {
                self.incoming[label.index()].push(Values::from_slice(values));
            }
            self.end = Some(end);
        }
    }

    pub fn jump(&mut self, label: Label, values: &[Value]) {
        self.terminate(End::Jump(label, Values::from_slice(values)));
    }

    pub fn open(&mut self) -> Outer {
        self.open_with_room(0)
    }

    /// What is inside a block that has ended can't be reached either.
    pub fn open_with_room(&mut self, nodes: usize) -> Outer {
        let inner_end = self.is_terminated().then_some(End::Unreachable);
        Outer {
            nodes: std::mem::replace(&mut self.nodes, Vec::with_capacity(nodes)),
            end: std::mem::replace(&mut self.end, inner_end),
            known: self.known.len(),
        }
    }

    pub fn close(&mut self, outer: Outer) -> Block {
        // Unlike `truncate`, this takes no longer in a large table.
        while self.known.len() > outer.known {
            self.known.pop();
        }
        Block {
            nodes: std::mem::replace(&mut self.nodes, outer.nodes),
            end: std::mem::replace(&mut self.end, outer.end).unwrap_or_default(),
        }
    }

    /// A block that goes on to `merge` with the values that `build` gives.
    pub fn arm(&mut self, merge: Label, build: impl FnOnce(&mut Self) -> Values) -> Block {
        let outer = self.open();
        let values = build(self);
        self.jump(merge, &values);
        self.close(outer)
    }

    /// Moves a finished block's nodes to the end of the current one.
    pub(super) fn splice(&mut self, nodes: Vec<Node>) {
        if self.is_terminated() {
            return;
        }
        for node in &nodes {
            if let Node::Instruction(value) = *node
                && (self[value].op != Op::Load || self.is_up_to_date(value))
            {
                self.share(value);
            }
        }
        self.nodes.extend(nodes);
    }

    /// Puts finished code back, as it is.
    pub fn keep(&mut self, node: Node) {
        self.nodes.push(node);
    }

    /// Ends the current block as another ended, whose jump is already counted.
    pub fn inherit_end(&mut self, end: End) {
        self.end.get_or_insert(end);
    }

    pub fn push_region(&mut self, region: Region) {
        let is_left = !self.incoming(region.merge.label).is_empty();
        region.merge.params.iter().for_each(|&param| self.stamp(param));
        if !self.is_terminated() {
            self.nodes.push(Node::Region(Box::new(region)));
        }
        if !is_left {
            self.terminate(End::Unreachable);
        }
    }

    pub fn region(&mut self, kind: RegionKind, arms: Vec<Block>, merge: Join) -> Values {
        let results = merge.params.clone();
        self.push_region(Region { kind, arms, merge, hint: Hint::None, span: self.span });
        results
    }

    /// One arm for each label, which `arm` builds by its index. The last is also the default. It gives a `ty`.
    pub fn switch(
        &mut self,
        selector: Value,
        labels: Vec<Constant>,
        ty: Ty,
        mut arm: impl FnMut(&mut Self, usize) -> Value,
    ) -> Value {
        let results = if ty == Ty::VOID { &[][..] } else { &[ty] };
        let merge = self.join(results);
        let arms =
            (0..labels.len()).map(|index| self.arm(merge.label, |b| [arm(b, index)][..results.len()].into())).collect();
        let mut cases: Vec<_> = labels.into_iter().map(|label| vec![label]).collect();
        cases.last_mut().into_iter().for_each(Vec::clear);
        self.region(RegionKind::Switch(selector, cases), arms, merge)
            .first()
            .copied()
            .unwrap_or_else(|| self.undefined(ty))
    }

    /// A block that can be left early by a jump to `merge`.
    pub fn scope(&mut self, body: Block, merge: Join) -> Values {
        let kind = self.scope_kind();
        self.region(kind, vec![body], merge)
    }

    pub(super) fn scope_kind(&mut self) -> RegionKind {
        RegionKind::Switch(self.uint(0), vec![Vec::new()])
    }

    /// Lends a function's code to `change`, which may add to the program.
    pub fn change_function<T>(&mut self, id: FunctionId, change: impl FnOnce(&mut Self, &mut Function) -> T) -> T {
        let stored = &mut self[id];
        let mut function = Function {
            name: std::mem::take(&mut stored.name),
            params: std::mem::take(&mut stored.params),
            body: std::mem::take(&mut stored.body),
            ..*stored
        };
        let result = change(self, &mut function);
        self[id] = function;
        result
    }
}
