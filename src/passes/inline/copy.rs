//! Copies a function through the builder, with the bodies of the calls that a policy picks.

use rustc_hash::FxHashMap;

use crate::diagnostics::Report;
use crate::ir::*;
use crate::source::Span;

pub struct Call<'c> {
    pub callee: FunctionId,
    pub args: &'c [Value],
    /// How many inlined calls and regions are around it.
    pub depth: usize,
    pub is_in_loop: bool,
}

pub enum Treatment {
    Inline,
    /// It stays a call, of this function.
    Call(FunctionId),
    /// After an error.
    Drop,
}

pub trait Policy {
    fn treat(&mut self, b: &Builder, call: Call<'_>) -> Treatment;
    fn refuse(&mut self, report: Report);

    /// Gives what the copy is to name in place of a function that stays one.
    fn keep(&mut self, function: FunctionId) -> FunctionId {
        function
    }
}

pub struct Copier<'c> {
    b: &'c mut Builder,
    /// Taken out of the program while it grows.
    originals: &'c [Function],
    /// The copy of each original value. A function can't be inside itself, so one table serves all depths.
    copies: &'c mut Vec<Value>,
    policy: &'c mut dyn Policy,
    labels: FxHashMap<Label, Label>,
    depth: usize,
    /// How many loops are around the code in hand.
    loops: usize,
}

/// The call that the code in hand stands for.
#[derive(Clone, Copy)]
struct Site {
    /// The library's instructions take this as theirs.
    span: Span,
    /// And this.
    context: Option<ContextId>,
    exit: Option<Exit>,
}

/// Where the `return`s go of a function that has several.
#[derive(Clone, Copy)]
struct Exit {
    label: Label,
    result: Option<Value>,
}

impl<'c> Copier<'c> {
    pub fn new(
        b: &'c mut Builder,
        originals: &'c [Function],
        copies: &'c mut Vec<Value>,
        policy: &'c mut dyn Policy,
    ) -> Self {
        // A value outside functions is its own copy.
        copies.extend((copies.len() as u32..b.values.len() as u32).map(Value));
        Copier { b, originals, copies, policy, labels: FxHashMap::default(), depth: 0, loops: 0 }
    }

    pub fn function(mut self, id: FunctionId) -> Function {
        let original = &self.originals[id.index()];
        let params = self.fresh_parameters(&original.params).into_vec();
        self.b.forget_memory();
        let body = self.block(&original.body, Site { span: original.span, context: None, exit: None });
        self.b.context = None;
        Function { name: original.name.clone(), params, body, ..*original }
    }

    fn copy_of(&self, values: &[Value]) -> Values {
        let mut copy = Values::from_slice(values);
        copy.iter_mut().for_each(|value| *value = self.copies[value.index()]);
        copy
    }

    fn bind(&mut self, original: Value, copy: Value) {
        self.copies[original.index()] = copy;
        if let Some(name) = self.b.names.get(&original).cloned().filter(|_| !self.b[copy].op.is_module_level()) {
            self.b.names.entry(copy).or_insert(name);
        }
    }

    /// For a copy that stands for nothing else.
    fn bind_fresh(&mut self, original: Value, copy: Value) {
        self.bind(original, copy);
        if let Some(watch) = self.b.debug.watches.get(&original).cloned() {
            self.b.debug.watches.insert(copy, watch);
        }
    }

    fn fresh_parameters(&mut self, params: &[Value]) -> Values {
        for &param in params {
            let copy = self.b.parameter(self.b[param].ty);
            self.bind_fresh(param, copy);
        }
        self.copy_of(params)
    }

    fn join(&mut self, join: &Join) -> Join {
        let label = self.b.join(&[]).label;
        self.labels.insert(join.label, label);
        Join { label, params: self.fresh_parameters(&join.params) }
    }

    fn block(&mut self, block: &Block, site: Site) -> Block {
        let outer = self.b.open_with_room(block.nodes.len());
        self.nodes(&block.nodes, site);
        if !self.b.is_terminated() {
            self.end(&block.end, site);
        }
        self.b.close(outer)
    }

    fn nodes(&mut self, nodes: &[Node], site: Site) {
        self.depth += 1;
        for node in nodes {
            match node {
                _ if self.b.is_terminated() => break,
                Node::Instruction(value) => self.instruction(*value, site),
                Node::Region(region) => self.region(region, site),
            }
        }
        self.depth -= 1;
    }

    /// Moves the builder to the instruction's place, and gives the copies of its arguments.
    fn prepare(&mut self, value: Value, site: Site) -> Values {
        self.b.span = self.b[value].span.or(site.span);
        self.b.context = match (self.b[value].context, site.context) {
            (Some(own), Some(context)) => Some(self.b.debug.inlined(own, CallSite { span: site.span, context })),
            (own, around) => own.or(around),
        };
        self.copy_of(&self.b[value].args)
    }

    fn instruction(&mut self, value: Value, site: Site) {
        let args = self.prepare(value, site);
        let Instruction { op, ty, .. } = self.b[value];
        let copy = match op {
            Op::Call(callee) => self.call(callee, ty, &args),
            Op::Callback(function) => self.b.emit(Op::Callback(self.policy.keep(function)), ty, &args),
            _ => self.b.emit(op, ty, &args),
        };
        self.bind_fresh(value, copy);
    }

    fn region(&mut self, region: &Region, site: Site) {
        let inputs = self.copy_of(region.inputs());
        let kind = match &region.kind {
            RegionKind::If(_) => RegionKind::If(inputs[0]),
            RegionKind::Switch(_, cases) => RegionKind::Switch(inputs[0], cases.clone()),
            &RegionKind::Loop { ref header, ref next, most_turns, .. } => {
                self.b.forget_memory();
                RegionKind::Loop { header: self.join(header), entry: inputs, next: self.join(next), most_turns }
            }
        };
        let merge = self.join(&region.merge);
        let around = self.loops;
        self.loops += usize::from(matches!(kind, RegionKind::Loop { .. }));
        let arms = region.arms.iter().map(|arm| self.block(arm, site)).collect();
        self.loops = around;
        self.b.push_region(Region { kind, arms, merge, hint: region.hint, span: region.span.or(site.span) });
    }

    fn end(&mut self, end: &End, site: Site) {
        match *end {
            End::Jump(label, ref values) => self.b.jump(self.labels[&label], &self.copy_of(values)),
            End::Return(value) => self.leave(value.map(|value| self.copies[value.index()]), site),
            End::Abort(value) => {
                let args = self.prepare(value, site);
                let copy = self.b.create(self.b[value].op, self.b[value].ty, &args);
                self.b.terminate(End::Abort(copy));
            }
            End::Unreachable => self.b.terminate(End::Unreachable),
        }
    }

    fn leave(&mut self, value: Option<Value>, site: Site) {
        let Some(exit) = site.exit else { return self.b.terminate(End::Return(value)) };
        if let Some((result, value)) = exit.result.zip(value) {
            self.b.store(result, value);
        }
        self.b.jump(exit.label, &[]);
    }

    fn call(&mut self, callee: FunctionId, ty: Ty, args: &[Value]) -> Value {
        let result =
            match self.policy.treat(self.b, Call { callee, args, depth: self.depth, is_in_loop: self.loops > 0 }) {
                Treatment::Inline => self.inline(&self.originals[callee.index()], args),
                Treatment::Call(callee) => Some(self.plain_call(callee, ty, args)),
                Treatment::Drop => None,
            };
        result.unwrap_or_else(|| self.b.undefined(ty))
    }

    fn inline(&mut self, function: &Function, args: &[Value]) -> Option<Value> {
        let site = Site { span: self.b.span, context: self.b.context, exit: None };
        for (&param, &arg) in function.params.iter().zip(args) {
            // As in HLSL and GLSL, a function works on its caller's ray query.
            let is_lent =
                function.span.is_users() && self.b.types.get(self.b[arg].ty) == Shape::Object(Object::RayQuery);
            let arg = if is_lent { self.b.emit(Op::Lent, self.b[arg].ty, &[arg]) } else { arg };
            self.bind(param, arg);
        }
        let mut returns = 0;
        function.body.for_each_block(&mut |block| returns += usize::from(matches!(block.end, End::Return(_))));
        let (1, End::Return(value)) = (returns, &function.body.end) else {
            return self.inline_in_scope(function, site);
        };
        self.nodes(&function.body.nodes, site);
        value.filter(|_| !self.b.is_terminated()).map(|value| self.copies[value.index()])
    }

    fn inline_in_scope(&mut self, function: &Function, site: Site) -> Option<Value> {
        if matches!(self.b.types.get(function.result), Shape::Address(_)) {
            self.policy.refuse(Report::unsupported(function.span, "a `ref` accessor with several `return`s"));
            return None;
        }
        let result = (function.result != Ty::VOID).then(|| self.b.variable(function.result));
        let merge = self.b.join(&[]);
        let body = self.block(&function.body, Site { exit: Some(Exit { label: merge.label, result }), ..site });
        self.b.span = site.span;
        self.b.context = site.context;
        self.b.scope(body, merge);
        result.map(|result| self.b.load(result))
    }

    /// Only a whole variable can be passed by address in SPIR-V, so a part goes by copy.
    fn plain_call(&mut self, callee: FunctionId, ty: Ty, args: &[Value]) -> Value {
        let mut passed = Values::from_slice(args);
        for arg in &mut passed {
            if self.b[*arg].op == Op::Access {
                let value = self.b.load(*arg);
                *arg = self.b.temporary(value);
            }
        }
        let result = self.b.emit(Op::Call(callee), ty, &passed);
        for (&arg, copy) in args.iter().zip(passed).filter(|&(&arg, copy)| arg != copy) {
            self.b.copy(copy, arg);
        }
        result
    }
}
