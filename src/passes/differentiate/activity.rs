//! Finds the values and the variables that need a shadow: those that both depend on an input and matter to an output.

use rustc_hash::{FxHashMap, FxHashSet};

use super::shadows::{carries, carrying_root};
use super::{Differentiator, Outcome, linear};
use crate::diagnostics::{Code, Report};
use crate::ir::*;
use crate::lang::Sweep;

/// How a call that has stayed is differentiated.
pub enum Method {
    Rule(HandRule),
    /// Backward, where the user wrote only this rule, which goes forward.
    Transposed(HandRule),
    Partials(Vec<FunctionId>),
    Generated,
}

/// `None` if the function isn't differentiable.
pub fn method_for(program: &Program, callee: FunctionId, sweep: Sweep) -> Option<Method> {
    let facts = program.derivatives.functions.get(&callee)?;
    Some(match (sweep, &facts.forward, &facts.backward) {
        (Sweep::Forward, Some(rule), _) | (Sweep::Backward, _, Some(rule)) => Method::Rule(rule.clone()),
        (_, Some(rule), _) => Method::Transposed(rule.clone()),
        _ if facts.partials.is_empty() => Method::Generated,
        _ => Method::Partials(facts.partials.clone()),
    })
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Point {
    /// A variable stands for all that is ever in it.
    Value(Value),
    /// What happens inside a call, or inside an instruction that we have no rule for.
    Inside(Value),
}

type Edges = FxHashMap<Point, Vec<Point>>;

struct Graph<'g> {
    pass: &'g Differentiator<'g>,
    sweep: Sweep,
    users: Edges,
    sources: Edges,
    inputs: Vec<Point>,
    outputs: Vec<Point>,
    joins: FxHashMap<Label, Values>,
    /// What no derivative can pass through.
    barriers: Vec<Value>,
}

pub struct Activity {
    active: FxHashSet<Point>,
}

impl Activity {
    pub fn of(pass: &Differentiator<'_>, function: &Function, sweep: Sweep, pairs: &Pairs) -> Outcome<Activity> {
        let inputs: Vec<_> = pairs.pick(&function.params).map(Point::Value).collect();
        let written = pairs.pick(&function.params).filter(|&param| pass.b.is_address(param));
        let result = function.body.end.values().iter().copied().filter(|_| pairs.result);
        let mut graph = Graph {
            pass,
            sweep,
            users: Edges::default(),
            sources: Edges::default(),
            inputs,
            outputs: written.chain(result).map(Point::Value).collect(),
            joins: FxHashMap::default(),
            barriers: Vec::new(),
        };
        function.body.for_each_instruction(&mut |value| graph.instruction(value));
        function.body.for_each_block(&mut |block| graph.control(block));

        let useful = follow(&graph.sources, graph.outputs);
        let mut active = follow(&graph.users, graph.inputs);
        active.retain(|point| useful.contains(point));
        match graph.barriers.into_iter().find(|&value| active.contains(&Point::Inside(value))) {
            Some(barrier) => Err(loss_at(pass.b, barrier, function).into()),
            None => Ok(Activity { active }),
        }
    }

    pub fn has_shadow(&self, value: Value) -> bool {
        self.active.contains(&Point::Value(value))
    }

    /// The variable or the parameter whose shadow has the address's.
    pub fn shadowed_root(&self, program: &Program, address: Value) -> Option<Value> {
        carrying_root(program, address).filter(|&root| self.has_shadow(root))
    }

    /// Whether the instruction has a part in the derivative.
    pub fn involves(&self, program: &Program, value: Value) -> bool {
        match program[value].op {
            Op::Store => self.shadowed_root(program, program[value].args[0]).is_some(),
            Op::Call(_) => self.active.contains(&Point::Inside(value)),
            _ => self.has_shadow(value),
        }
    }

    /// For a derivative that is generated for this call alone.
    pub fn pairs_at(&self, program: &Program, call: Value) -> Pairs {
        let is_paired = |&arg: &Value| {
            if program.is_address(arg) { self.shadowed_root(program, arg).is_some() } else { self.has_shadow(arg) }
        };
        Pairs { params: program[call].args.iter().map(is_paired).collect(), result: self.has_shadow(call) }
    }
}

fn follow(edges: &Edges, mut pending: Vec<Point>) -> FxHashSet<Point> {
    let mut reached = FxHashSet::default();
    while let Some(point) = pending.pop() {
        if reached.insert(point) {
            pending.extend(edges.get(&point).into_iter().flatten());
        }
    }
    reached
}

fn loss_at(program: &Program, barrier: Value, function: &Function) -> Report {
    let what = match program[barrier].op {
        Op::Call(callee) if program[callee].name.starts_with(Sweep::Backward.operator()) => {
            "what `bwd_diff` gives can't be differentiated again".into()
        }
        Op::Call(callee) => format!("`{}` is not differentiable", program[callee].name),
        _ => format!("`{}` has no derivative", program.describe(barrier)),
    };
    let span = program[barrier].span.or(function.span);
    let mut report = Report::new(Code::Derivative, span, format!("a derivative is lost here, since {what}"));
    report.note("if that is meant, write `no_diff` before the call");
    if function.span.is_users() && function.span != span {
        report.label(function.span, "needed for this");
    }
    report
}

impl Graph<'_> {
    fn connect(&mut self, source: Point, user: Point) {
        self.users.entry(source).or_default().push(user);
        self.sources.entry(user).or_default().push(source);
    }

    fn connect_values(&mut self, source: Value, user: Value) {
        self.connect(Point::Value(source), Point::Value(user));
    }

    fn instruction(&mut self, value: Value) {
        let program = &self.pass.b.program;
        let args = &program[value].args;
        match program[value].op {
            Op::Variable | Op::Access | Op::Bitcast => {}
            Op::Load => carrying_root(program, args[0]).into_iter().for_each(|root| self.connect_values(root, value)),
            Op::Store => {
                carrying_root(program, args[0]).into_iter().for_each(|root| self.connect_values(args[1], root))
            }
            Op::Call(callee) if let Some(method) = method_for(program, callee, self.sweep) => {
                self.call(value, callee, method)
            }
            op if linear::has_rule(op) => {
                linear::inputs(program, value).for_each(|index| self.connect_values(args[index], value))
            }
            _ => {
                self.barriers.push(value);
                self.enter(value, None);
            }
        }
    }

    fn call(&mut self, call: Value, callee: FunctionId, method: Method) {
        // A rule may take a derivative from a buffer, or put one there.
        let reaches_outside = match &method {
            Method::Rule(_) => true,
            Method::Generated => self.pass.summaries[&callee].has_rules,
            Method::Transposed(_) | Method::Partials(_) => false,
        };
        if reaches_outside {
            self.inputs.push(Point::Inside(call));
            self.outputs.push(Point::Inside(call));
        }
        self.enter(
            call,
            if let Method::Rule(rule) | Method::Transposed(rule) = &method { Some(&rule.pairs) } else { None },
        );
    }

    /// Anything that goes in may matter to anything that comes out.
    fn enter(&mut self, value: Value, pairs: Option<&Pairs>) {
        let (program, inside) = (&self.pass.b.program, Point::Inside(value));
        for (index, &arg) in program[value].args.iter().enumerate() {
            if pairs.is_some_and(|pairs| !pairs.params[index]) {
                continue;
            }
            if carries(program, program[arg].ty) {
                self.connect(Point::Value(arg), inside);
            } else if let Some(root) = program.is_address(arg).then(|| carrying_root(program, arg)).flatten() {
                self.connect(Point::Value(root), inside);
                self.connect(inside, Point::Value(root));
            }
        }
        if carries(program, program[value].ty) && pairs.is_none_or(|pairs| pairs.result) {
            self.connect(inside, Point::Value(value));
        }
    }

    /// The blocks around this one have been seen.
    fn control(&mut self, block: &Block) {
        for region in block.regions() {
            self.joins.extend(region.joins().into_iter().map(|join| (join.label, join.params.clone())));
            if let RegionKind::Loop { header, entry, .. } = &region.kind {
                self.jump(header.label, entry);
            }
        }
        if let End::Jump(label, values) = &block.end {
            self.jump(*label, values);
        }
    }

    fn jump(&mut self, label: Label, values: &[Value]) {
        for (param, &value) in self.joins[&label].clone().into_iter().zip(values) {
            if carries(self.pass.b, self.pass.b[param].ty) {
                self.connect_values(value, param);
            }
        }
    }
}
