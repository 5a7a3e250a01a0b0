//! Refuses a copy of a ray query or a hit object that could be told from its original.
//!
//! SPIR-V can't copy either, so all copies name one object. That is right until one of them is changed and another is
//! used afterwards.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Checked, Findings, Site, Subject, memory};
use crate::diagnostics::{Code, Report};
use crate::ir::{Block, End, FunctionId, Join, Label, Node, Op, Program, Region, RegionKind, Shape, Value};
use crate::source::Span;

/// The values that show their object as it is now.
type Current = FxHashSet<Value>;

struct Copies<'p> {
    program: &'p Program,
    /// The `NewObject` or `Lent` that each value comes from.
    origins: FxHashMap<Value, Value>,
    /// For each origin, a place that changes it.
    changes: FxHashMap<Value, Span>,
    joins: FxHashMap<Label, &'p Join>,
    /// What is current on every way to a join so far.
    arrivals: FxHashMap<Label, Current>,
    /// A jump took something from `arrivals`, which a loop's body may have relied on.
    has_shrunk: bool,
    fault: Option<StaleUse>,
}

/// The first use of a copy that is out of date.
#[derive(Clone, Copy)]
struct StaleUse {
    user: Value,
    origin: Value,
}

pub fn check(subject: Subject<'_>, findings: &mut Findings) {
    let program = subject.program;
    for &function in &subject.interface.functions {
        let changed =
            |value: Value| matches!(program[value].op, Op::Changed | Op::Lent).then(|| program[value].args[0]);
        let objects: Vec<_> = program[function].body.instructions().into_iter().filter_map(changed).collect();
        let fault = match objects.iter().any(|&object| matches!(program[object].op, Op::Load | Op::Extract)) {
            // Its copies can't be followed through memory, where it can't be anyway.
            true => first_copy(program, function),
            false if objects.is_empty() => None,
            false => stale_use(program, function),
        };
        if let Some((value, verdict)) = fault {
            findings.note(Some(Site { function, value }), verdict);
        }
    }
}

fn first_copy(program: &Program, function: FunctionId) -> Option<(Value, Checked)> {
    let instructions = program[function].body.instructions().into_iter();
    instructions.map(|value| (value, memory::check_copy(program, value))).find(|(_, verdict)| verdict.is_err())
}

fn stale_use(program: &Program, function: FunctionId) -> Option<(Value, Checked)> {
    let mut copies = Copies {
        program,
        origins: Default::default(),
        changes: Default::default(),
        joins: Default::default(),
        arrivals: Default::default(),
        has_shrunk: true,
        fault: None,
    };
    while std::mem::take(&mut copies.has_shrunk) {
        copies.block(&program[function].body, Current::default());
    }
    let StaleUse { user, origin } = copies.fault?;
    let message = "this uses a ray query or hit object after a copy of it has changed";
    let mut report = Report::new(Code::Origin, program[user].span, message);
    if let Some(&change) = copies.changes.get(&origin) {
        report.label(change, "this changes the copy");
    }
    report.note("SPIR-V can't copy one; make a second, or pass it as `inout`");
    Some((user, Err(report.into())))
}

impl<'p> Copies<'p> {
    fn is_current(&self, value: Value, current: &Current) -> bool {
        current.contains(&value) || !self.origins.contains_key(&value)
    }

    fn block(&mut self, block: &'p Block, mut current: Current) {
        for node in &block.nodes {
            match node {
                Node::Instruction(value) => self.instruction(*value, &mut current),
                Node::Region(region) => current = self.region(region, current),
            }
        }
        if let End::Jump(label, values) = &block.end {
            self.jump(*label, values, current);
        }
    }

    fn instruction(&mut self, value: Value, current: &mut Current) {
        let instruction = &self.program[value];
        if let Some(stale) = instruction.args.iter().find(|&&arg| !self.is_current(arg, current)) {
            self.fault.get_or_insert(StaleUse { user: value, origin: self.origins[stale] });
        }
        let origin = match instruction.op {
            Op::NewObject | Op::Lent => value,
            Op::Changed if let Some(&origin) = self.origins.get(&instruction.args[0]) => {
                self.changes.entry(origin).or_insert(instruction.span);
                origin
            }
            _ => return,
        };
        current.retain(|other| self.origins.get(other) != Some(&origin));
        current.insert(value);
        self.origins.insert(value, origin);
    }

    fn region(&mut self, region: &'p Region, current: Current) -> Current {
        self.joins.extend(region.joins().into_iter().map(|join| (join.label, join)));
        match &region.kind {
            RegionKind::Loop { header, entry, next, .. } => {
                self.jump(header.label, entry, current);
                self.block(&region.arms[0], self.arrivals[&header.label].clone());
                if let Some(current) = self.arrivals.get(&next.label) {
                    self.block(&region.arms[1], current.clone());
                }
            }
            _ => region.arms.iter().for_each(|arm| self.block(arm, current.clone())),
        }
        self.arrivals.get(&region.merge.label).cloned().unwrap_or_default()
    }

    fn jump(&mut self, label: Label, values: &[Value], current: Current) {
        let mut arriving = current.clone();
        for (&param, &value) in self.joins[&label].params.iter().zip(values) {
            if !matches!(self.program.types.get(self.program[param].ty), Shape::Object(_)) {
                continue;
            }
            if let Some(&origin) = self.origins.get(&value) {
                self.origins.entry(param).or_insert(origin);
            }
            if self.is_current(value, &current) {
                arriving.insert(param);
            } else {
                arriving.remove(&param);
            }
        }
        let known = self.arrivals.entry(label).or_insert_with(|| arriving.clone());
        let count = known.len();
        known.retain(|value| arriving.contains(value));
        self.has_shrunk |= known.len() < count;
    }
}
