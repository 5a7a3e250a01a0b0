//! Finds the descriptors that may differ between invocations, which Vulkan needs marked (VUID-RuntimeSpirv-None-10148).
//!
//! The mark spreads from each `Op::NonUniform` to all that is computed from it: through joins, calls, results and
//! variables, and to what is read at a marked index. It needs each use of a descriptor to name its resource.
//! Afterwards `Program::non_uniform` has the entry point's descriptors.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::{Block, End, FunctionId, Label, Op, Program, RegionKind, Shape, Value, Values};

/// Where each value goes. A variable stands for all that is ever stored in it.
struct Flow<'p> {
    program: &'p Program,
    users: FxHashMap<Value, Values>,
    joins: FxHashMap<Label, &'p [Value]>,
    calls: FxHashMap<FunctionId, Values>,
}

pub fn run(program: &mut Program, functions: &[FunctionId]) {
    let bodies = || functions.iter().map(|&function| (function, &program.functions[function.index()].body));
    let mut pending = Vec::new();
    for (_, body) in bodies() {
        body.for_each_instruction(&mut |value| pending.extend((program[value].op == Op::NonUniform).then_some(value)));
    }
    if pending.is_empty() {
        return;
    }

    let mut flow = Flow { program, users: Default::default(), joins: Default::default(), calls: Default::default() };
    for (_, body) in bodies() {
        body.for_each_instruction(&mut |value| flow.instruction(value));
    }
    for (function, body) in bodies() {
        body.for_each_block(&mut |block| flow.control(function, block));
    }

    let mut marked = FxHashSet::default();
    while let Some(value) = pending.pop() {
        if marked.insert(value) {
            pending.extend(flow.users.remove(&value).unwrap_or_default());
        }
    }
    marked.retain(|&value| matches!(program.types.get(program[value].ty), Shape::Handle(_)));
    program.non_uniform.extend(marked);
}

impl<'p> Flow<'p> {
    fn connect(&mut self, from: Value, to: Value) {
        self.users.entry(from).or_default().push(to);
    }

    fn connect_each(&mut self, from: &[Value], to: &[Value]) {
        from.iter().zip(to).for_each(|(&from, &to)| self.connect(from, to));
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
                for (&arg, &param) in args.iter().zip(&program.functions[callee.index()].params) {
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
                let calls = self.calls.get(&function).into_iter().flatten();
                self.users.entry(result).or_default().extend(calls.copied());
            }
            _ => {}
        }
    }
}
