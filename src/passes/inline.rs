//! Copies what an entry point reaches, inlining the calls that must or should be.
//!
//! Afterwards no function takes or gives a resource, and every address that is passed is a whole local variable.

use rustc_hash::FxHashMap;
use spirv::ImageOperands;

use crate::diagnostics::{Report, Reports};
use crate::ir::*;
use crate::lang::Flags;
use crate::limits;
use crate::source::Span;

/// A function this small costs no more than its calls.
const TINY: usize = 8;
/// Inlining that is only an optimisation stops at this depth.
const OPTIONAL_DEPTH: usize = 24;

/// The functions that `root` calls or that set the statics it uses, callees first, and those statics.
pub fn reachable(program: &Program, roots: &[FunctionId]) -> (Vec<FunctionId>, Vec<GlobalId>) {
    let (mut order, mut globals) = (Vec::new(), indexmap::IndexSet::<_, rustc_hash::FxBuildHasher>::default());
    let mut seen = vec![false; program.functions.len()];
    let mut stack: Vec<_> = roots.iter().map(|&root| (root, false)).collect();
    while let Some((function, finished)) = stack.pop() {
        if finished {
            order.push(function);
        } else if !std::mem::replace(&mut seen[function.index()], true) {
            stack.push((function, true));
            let body = &program.functions[function.index()].body;
            let mut note = |value: Value| match program[value].op {
                Op::Call(callee) => stack.push((callee, false)),
                Op::Global(global) if globals.insert(global) => {
                    stack.extend(program.globals[global.index()].initializer.map(|it| (it, false)))
                }
                _ => {}
            };
            body.for_each_instruction(&mut |value| program[value].args.iter().chain([&value]).for_each(|&it| note(it)));
            body.for_each_block(&mut |block| block.end.values().iter().for_each(|&it| note(it)));
        }
    }
    (order, globals.into_iter().collect())
}

#[derive(Clone, Default)]
struct Facts {
    size: usize,
    calls: Vec<FunctionId>,
    /// It uses something that must be traced back to the entry point, so its callers must be inlined too.
    traces: bool,
    /// A texture offset in it is not a constant yet, and may become one in its caller.
    open_offset: bool,
    required: bool,
    copies: usize,
    wanted: bool,
}

fn needs_origin(program: &Program, value: Value) -> bool {
    let is_traced_global = |&arg: &Value| {
        matches!(program[arg].op, Op::Global(global) if {
            let field = &program.globals[global.index()].field;
            field.notes.flags.intersects(Flags::IN | Flags::OUT) || program.types.holds(field.ty).intersects(Holds::HANDLE | Holds::OBJECT)
        })
    };
    matches!(program[value].op, Op::AtVertex | Op::Assert(_))
        || program[value].args.iter().any(is_traced_global)
        || program.template(value).is_some_and(Template::interpolates)
}

fn is_open_offset(program: &Program, value: Value) -> bool {
    program.types.scalar_of(program[value].ty).is_some_and(|scalar| scalar.is_signed())
        && !program[value].op.is_constant()
}

fn survey(program: &Program, root: FunctionId, optimize: bool) -> FxHashMap<FunctionId, Facts> {
    let (order, _) = reachable(program, &[root]);
    let mut all: FxHashMap<_, Facts> = FxHashMap::default();
    for &id in &order {
        let (function, mut facts) = (&program.functions[id.index()], Facts::default());
        function.body.for_each_instruction(&mut |value| {
            facts.size += 1;
            facts.traces |= needs_origin(program, value);
            let offset = program.template(value).and_then(|it| it.image_operand(ImageOperands::CONST_OFFSET));
            facts.open_offset |= offset.is_some_and(|index| is_open_offset(program, program[value].args[index]));
            facts.required |= program[value].op == Op::AddressOf
                && program[program.root_of(program[value].args[0])].op == Op::Parameter;
            if let Op::Call(callee) = program[value].op {
                let inner = &all[&callee];
                facts.calls.push(callee);
                facts.traces |= inner.traces;
                facts.open_offset |=
                    inner.open_offset && program[value].args.iter().any(|&arg| is_open_offset(program, arg));
                facts.size +=
                    if inner.required || inner.size <= TINY { inner.size.min(limits::INSTRUCTIONS) } else { 0 };
            }
        });
        let is_opaque = |ty: Ty| {
            program
                .types
                .holds(if matches!(program.types.get(ty), Shape::Address(_)) { program.types.pointee(ty) } else { ty })
                .intersects(Holds::OPAQUE)
        };
        facts.required |= facts.traces
            || facts.open_offset
            || function.inline == Some(true)
            || matches!(program.types.get(function.result), Shape::Address(_));
        facts.required |=
            function.params.iter().map(|&param| program[param].ty).chain([function.result]).any(is_opaque);
        all.insert(id, facts);
    }
    for &id in order.iter().rev() {
        let facts = all.get_mut(&id).expect("it was surveyed");
        facts.wanted =
            optimize && program.functions[id.index()].inline.is_none() && (facts.copies <= 1 || facts.size <= TINY);
        let copies = if facts.wanted || facts.required { facts.copies.max(1) } else { 1 };
        for callee in std::mem::take(&mut facts.calls) {
            all.entry(callee).and_modify(|callee| callee.copies = callee.copies.saturating_add(copies));
        }
    }
    all
}

struct Inliner<'i> {
    b: &'i mut Builder,
    reports: &'i mut Reports,
    facts: FxHashMap<FunctionId, Facts>,
    /// Each function that stays one, with its copy.
    kept: indexmap::IndexMap<FunctionId, FunctionId, rustc_hash::FxBuildHasher>,
    /// The originals, taken out of the program while it grows.
    originals: &'i [Function],
    /// The copy of each original value. A function can't be inside itself, so one table serves all depths.
    values: Vec<Value>,
    labels: FxHashMap<Label, Label>,
    depth: usize,
    has_given_up: bool,
}

/// Where an inlined function's `return`s go.
#[derive(Clone, Copy)]
struct Site {
    span: Span,
    exit: Option<(Label, Option<Value>)>,
}

pub fn run(b: &mut Builder, root: FunctionId, optimize: bool, reports: &mut Reports) -> Vec<FunctionId> {
    let (facts, originals) = (survey(b, root, optimize), std::mem::take(&mut b.functions));
    let values = (0..b.values.len() as u32).map(Value).collect();
    let mut inliner = Inliner {
        b,
        reports,
        facts,
        kept: Default::default(),
        originals: &originals,
        values,
        labels: Default::default(),
        depth: 0,
        has_given_up: false,
    };
    inliner.keep(root);
    let mut copies = Vec::new();
    while let Some((&id, _)) = inliner.kept.get_index(copies.len()) {
        let original = &originals[id.index()];
        let params = inliner.fresh_parameters(&original.params).into_vec();
        inliner.b.forget_memory();
        let body = inliner.arm(&original.body, Site { span: original.span, exit: None });
        copies.push(Function { name: original.name.clone(), params, body, ..*original });
    }
    let kept = inliner.kept.into_values().collect();
    b.functions = originals;
    b.functions.extend(copies);
    kept
}

impl Inliner<'_> {
    fn keep(&mut self, function: FunctionId) -> FunctionId {
        let next = FunctionId((self.originals.len() + self.kept.len()) as u32);
        let copy = *self.kept.entry(function).or_insert(next);
        if self.b.routines.contains(&function) {
            self.b.routines.insert(copy);
        }
        copy
    }

    fn copy_of(&self, values: &[Value]) -> Values {
        let mut copy = Values::from_slice(values);
        copy.iter_mut().for_each(|value| *value = self.values[value.index()]);
        copy
    }

    fn bind(&mut self, original: Value, copy: Value) {
        self.values[original.index()] = copy;
        if let Some(name) = self.b.names.get(&original).cloned().filter(|_| !self.b[copy].op.is_module_level()) {
            self.b.names.entry(copy).or_insert(name);
        }
    }

    fn fresh_parameters(&mut self, params: &[Value]) -> Values {
        for &param in params {
            let copy = self.b.parameter(self.b[param].ty);
            self.bind(param, copy);
        }
        self.copy_of(params)
    }

    fn join(&mut self, join: &Join) -> Join {
        let label = self.b.join(&[]).label;
        self.labels.insert(join.label, label);
        Join { label, params: self.fresh_parameters(&join.params) }
    }

    fn arm(&mut self, block: &Block, site: Site) -> Block {
        let outer = self.b.open();
        self.nodes(&block.nodes, site);
        self.end(&block.end, site);
        self.b.close(outer)
    }

    fn nodes(&mut self, nodes: &[Node], site: Site) {
        self.depth += 1;
        for node in nodes {
            match node {
                _ if self.b.is_terminated() => break,
                &Node::Instruction(value) => {
                    let Instruction { op, ty, ref args, span } = self.b[value];
                    let args = self.copy_of(args);
                    self.b.span = span.or(site.span);
                    let copy = if let Op::Call(callee) = op {
                        self.call(callee, ty, &args)
                    } else {
                        self.b.emit(op, ty, &args)
                    };
                    self.bind(value, copy);
                }
                Node::Region(region) => self.region(region, site),
            }
        }
        self.depth -= 1;
    }

    fn region(&mut self, region: &Region, site: Site) {
        let inputs = self.copy_of(region.inputs());
        let kind = match &region.kind {
            RegionKind::If(_) => RegionKind::If(inputs[0]),
            RegionKind::Switch(_, cases) => RegionKind::Switch(inputs[0], cases.clone()),
            RegionKind::Loop { header, next, .. } => {
                self.b.forget_memory();
                RegionKind::Loop { header: self.join(header), entry: inputs, next: self.join(next) }
            }
        };
        let merge = self.join(&region.merge);
        let arms = region.arms.iter().map(|arm| self.arm(arm, site)).collect();
        self.b.push_region(Region { kind, arms, merge, hint: region.hint, span: region.span.or(site.span) });
    }

    fn end(&mut self, end: &End, site: Site) {
        match (end, site.exit) {
            _ if self.b.is_terminated() => {}
            (End::Jump(label, values), _) => self.b.jump(self.labels[label], &self.copy_of(values)),
            (End::Return(value), Some((label, result))) => {
                result
                    .zip(*value)
                    .into_iter()
                    .for_each(|(result, value)| self.b.store(result, self.values[value.index()]));
                self.b.jump(label, &[]);
            }
            (End::Return(value), None) => self.b.terminate(End::Return(value.map(|value| self.values[value.index()]))),
            (&End::Abort(value), _) => {
                let Instruction { op, ty, ref args, span } = self.b[value];
                let args = self.copy_of(args);
                self.b.span = span.or(site.span);
                let copy = self.b.create(op, ty, &args);
                self.b.terminate(End::Abort(copy));
            }
            (End::Unreachable, _) => self.b.terminate(End::Unreachable),
        }
    }

    /// Whether two arguments are in one variable. A function's parameters are taken to be apart.
    fn overlap(&self, args: &[Value]) -> bool {
        let roots: Values =
            args.iter().filter(|&&arg| self.b.is_address(arg)).map(|&arg| self.b.root_of(arg)).collect();
        roots.iter().enumerate().any(|(index, root)| roots[..index].contains(root))
    }

    fn call(&mut self, callee: FunctionId, ty: Ty, args: &[Value]) -> Value {
        let must_see = |&arg: &Value| {
            self.b.is_address(arg) && !matches!(self.b[self.b.root_of(arg)].op, Op::Variable | Op::Parameter)
        };
        let facts = &self.facts[&callee];
        if !(facts.required
            || args.iter().any(must_see)
            || self.overlap(args)
            || facts.wanted && self.depth < OPTIONAL_DEPTH)
        {
            return self.plain_call(callee, ty, args);
        }
        if self.depth > 2 * limits::INLINE_DEPTH || self.b.values.len() + facts.size > limits::INSTRUCTIONS {
            if !std::mem::replace(&mut self.has_given_up, true) {
                let limits = format!("{} calls deep, and {} instructions", limits::INLINE_DEPTH, limits::INSTRUCTIONS);
                self.reports.push(Report::limit(
                    self.b.span,
                    "the code grows too large here, with the calls that must be inlined",
                    limits,
                ));
            }
            return self.b.undefined(ty);
        }
        let (function, span) = (&self.originals[callee.index()], self.b.span);
        for (&param, &arg) in function.params.iter().zip(args) {
            // As in HLSL and GLSL, a function works on its caller's ray query.
            let is_lent = function.span.is_users()
                && self.b.types.get(self.b[arg].ty) == Shape::Object(spirv::Op::TypeRayQueryKHR);
            let arg = if is_lent { self.b.emit(Op::Lent, self.b[arg].ty, &[arg]) } else { arg };
            self.bind(param, arg);
        }
        let mut returns = 0;
        function.body.for_each_block(&mut |block| returns += usize::from(matches!(block.end, End::Return(_))));
        if let (1, End::Return(value)) = (returns, &function.body.end) {
            self.nodes(&function.body.nodes, Site { span, exit: None });
            return value
                .filter(|_| !self.b.is_terminated())
                .map_or(self.b.undefined(ty), |value| self.values[value.index()]);
        }
        if matches!(self.b.types.get(ty), Shape::Address(_)) {
            self.reports.push(Report::unsupported(function.span, "a `ref` accessor with several `return`s"));
            return self.b.undefined(ty);
        }
        let (result, merge) = ((ty != Ty::VOID).then(|| self.b.variable(ty)), self.b.join(&[]));
        let body = self.arm(&function.body, Site { span, exit: Some((merge.label, result)) });
        self.b.span = span;
        self.b.scope(body, merge);
        result.map(|result| self.b.load(result)).unwrap_or_else(|| self.b.undefined(ty))
    }

    /// Only a whole variable can be passed by address in SPIR-V, so a part goes by copy.
    fn plain_call(&mut self, callee: FunctionId, ty: Ty, args: &[Value]) -> Value {
        let mut passed = Values::from(args);
        for arg in passed.iter_mut().filter(|arg| self.b[**arg].op == Op::Access).collect::<Vec<_>>() {
            let value = self.b.load(*arg);
            *arg = self.b.variable(self.b[value].ty);
            self.b.store(*arg, value);
        }
        let callee = self.keep(callee);
        let result = self.b.emit(Op::Call(callee), ty, &passed);
        for (&arg, copy) in args.iter().zip(passed).filter(|(arg, copy)| *arg != copy) {
            let value = self.b.load(copy);
            self.b.store(arg, value);
        }
        result
    }
}
