//! Which values are computed from which: through joins, calls, results and variables. A variable stands for all that is
//! ever stored in it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Block, End, FunctionId, Label, Op, Program, RegionKind, Value, Values};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Toward {
    Uses,
    Sources,
}

pub struct Flow<'p> {
    program: &'p Program,
    toward: Toward,
    next: FxHashMap<Value, Values>,
    joins: FxHashMap<Label, &'p [Value]>,
    calls: FxHashMap<FunctionId, Values>,
}

impl<'p> Flow<'p> {
    pub fn new(program: &'p Program, functions: &[FunctionId], toward: Toward) -> Self {
        let mut flow =
            Flow { program, toward, next: Default::default(), joins: Default::default(), calls: Default::default() };
        program.for_each_instruction(functions, |value| flow.instruction(value));
        for &function in functions {
            program[function].body.for_each_block(&mut |block| flow.control(function, block));
        }
        flow
    }

    pub fn connect(&mut self, source: Value, user: Value) {
        match self.toward {
            Toward::Uses => self.next.entry(source).or_default().push(user),
            Toward::Sources => self.next.entry(user).or_default().push(source),
        }
    }

    /// These values, and all that they lead to.
    pub fn follow(&self, start: Vec<Value>) -> FxHashSet<Value> {
        self.follow_through(start, |_| true)
    }

    /// The same, by way of some values only.
    pub fn follow_through(&self, mut pending: Vec<Value>, is_passable: impl Fn(Value) -> bool) -> FxHashSet<Value> {
        let mut reached = FxHashSet::default();
        while let Some(value) = pending.pop() {
            if is_passable(value) && reached.insert(value) {
                pending.extend(self.next.get(&value).into_iter().flatten());
            }
        }
        reached
    }

    fn connect_each(&mut self, sources: &[Value], users: &[Value]) {
        sources.iter().zip(users).for_each(|(&source, &user)| self.connect(source, user));
    }

    fn instruction(&mut self, value: Value) {
        let program = self.program;
        let args = &program[value].args;
        match program[value].op {
            Op::Store | Op::MarkedStore(_) => {
                let root = program.root_of(args[0]);
                if matches!(program[root].op, Op::Variable | Op::Parameter | Op::Global(_)) {
                    args.iter().for_each(|&arg| self.connect(arg, root));
                }
            }
            Op::Call(callee) => {
                self.calls.entry(callee).or_default().push(value);
                for (&arg, &param) in args.iter().zip(&program[callee].params) {
                    self.connect(arg, param);
                    if program.is_address(arg) {
                        self.connect(param, arg);
                    }
                }
            }
            _ => args.iter().for_each(|&arg| self.connect(arg, value)),
        }
    }

    /// The blocks around this one have been seen.
    fn control(&mut self, function: FunctionId, block: &'p Block) {
        for region in block.regions() {
            self.joins.extend(region.joins().into_iter().map(|join| (join.label, &join.params[..])));
            match &region.kind {
                RegionKind::Loop { header, entry, .. } => self.connect_each(entry, &header.params),
                &RegionKind::If(chooser) | &RegionKind::Switch(chooser, _) => {
                    region.merge.params.iter().for_each(|&chosen| self.connect(chooser, chosen))
                }
            }
        }
        match &block.end {
            End::Jump(label, values) => self.connect_each(values, self.joins[label]),
            &End::Return(Some(result)) => {
                let calls = self.calls.get(&function).cloned().unwrap_or_default();
                calls.into_iter().for_each(|call| self.connect(result, call));
            }
            _ => {}
        }
    }
}
