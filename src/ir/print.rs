//! The IR as text. Values and labels are numbered as they appear, so the text doesn't depend on what was built before.

use indexmap::IndexSet;

use super::{Block, End, Function, Join, Label, Node, Op, Program, Region, RegionKind, Ty, Value};
use crate::lang::Constant;

struct Printer<'p> {
    program: &'p Program,
    values: IndexSet<Value>,
    labels: IndexSet<Label>,
    depth: usize,
    text: String,
}

impl Program {
    pub fn print(&self, function: &Function) -> String {
        let mut printer =
            Printer { program: self, values: IndexSet::new(), labels: IndexSet::new(), depth: 0, text: String::new() };
        let params = printer.declarations(&function.params);
        let head = format!("{} {}({params})", self.types.show(function.result), function.name);
        printer.block(&head, &function.body);
        printer.text
    }

    /// The name of the instruction's operation.
    pub fn describe(&self, value: Value) -> String {
        let instruction = &self[value];
        match instruction.op {
            Op::Call(callee) => format!("Call {}", self[callee].name),
            Op::Handle(resource) => format!("Handle {}", self[resource].field.name),
            Op::DebugValue(variable) => format!("DebugValue {}", self.debug.variables[variable.index()].name),
            Op::Spirv(index) => format!("Op{:?}", self.templates[index as usize].opcode),
            Op::Unary(op) => format!("{op:?}"),
            Op::Binary(op) => format!("{op:?}"),
            Op::Math(math) => math.name().into(),
            op => format!("{op:?}"),
        }
    }
}

impl Printer<'_> {
    fn line(&mut self, line: &str) {
        self.text += &format!("{}{line}\n", "    ".repeat(self.depth));
    }

    fn value(&mut self, value: Value) -> String {
        let program = self.program;
        let value = program.resolve(value);
        match program[value].op {
            Op::Constant(constant) => constant.to_string(),
            Op::Composite => format!("{{{}}}", self.values(&program[value].args)),
            Op::Global(global) => format!("@{}", program[global].field.name),
            Op::Text(index) => format!("{:?}", program.texts[index as usize]),
            op if op.is_module_level() => format!("{op:?}"),
            _ => format!("%{}", self.values.insert_full(value).0),
        }
    }

    fn values(&mut self, values: &[Value]) -> String {
        values.iter().map(|&value| self.value(value)).collect::<Vec<_>>().join(", ")
    }

    fn declarations(&mut self, values: &[Value]) -> String {
        let declare =
            |&value: &Value| format!("{}: {}", self.value(value), self.program.types.show(self.program[value].ty));
        values.iter().map(declare).collect::<Vec<_>>().join(", ")
    }

    fn label(&mut self, label: Label) -> String {
        format!("L{}", self.labels.insert_full(label).0)
    }

    fn join(&mut self, join: &Join) -> String {
        format!("{}({})", self.label(join.label), self.declarations(&join.params))
    }

    fn block(&mut self, head: &str, block: &Block) {
        self.line(head);
        self.depth += 1;
        for node in &block.nodes {
            match node {
                Node::Instruction(value) => self.instruction(*value),
                Node::Region(region) => self.region(region),
            }
        }
        self.end(&block.end);
        self.depth -= 1;
    }

    fn instruction(&mut self, value: Value) {
        let program = self.program;
        let result = if program[value].ty == Ty::VOID { String::new() } else { self.declarations(&[value]) + " = " };
        let line = format!("{result}{} {}", program.describe(value), self.values(&program[value].args));
        self.line(line.trim_end());
    }

    fn end(&mut self, end: &End) {
        let line = match end {
            End::Jump(label, values) => format!("jump {}({})", self.label(*label), self.values(values)),
            End::Return(value) => format!("return {}", self.values(value.as_slice())),
            End::Abort(value) => return self.instruction(*value),
            End::Unreachable => "unreachable".into(),
        };
        self.line(line.trim_end());
    }

    fn region(&mut self, region: &Region) {
        let inputs = self.values(region.inputs());
        let heads: Vec<String> = match &region.kind {
            RegionKind::If(_) => vec![format!("if {inputs}"), "else".into()],
            RegionKind::Switch(..) if region.arms.len() == 1 => vec!["scope".into()],
            RegionKind::Switch(_, cases) => cases.iter().map(|labels| case(&inputs, labels)).collect(),
            RegionKind::Loop { header, next, .. } => {
                vec![format!("loop {} from ({inputs})", self.join(header)), format!("continuing {}", self.join(next))]
            }
        };
        heads.iter().zip(&region.arms).for_each(|(head, arm)| self.block(head, arm));
        let merge = self.join(&region.merge) + ":";
        self.line(&merge);
    }
}

fn case(selector: &str, labels: &[Constant]) -> String {
    if labels.is_empty() {
        return format!("case {selector} is any other");
    }
    format!("case {selector} is {}", labels.iter().map(Constant::to_string).collect::<Vec<_>>().join(", "))
}
