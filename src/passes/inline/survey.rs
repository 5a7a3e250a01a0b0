//! Finds which of the functions that lowering made must be inlined, and which are worth it.

use rustc_hash::FxHashMap;
use spirv::ImageOperands;

use crate::interface::reads_an_input_itself;
use crate::ir::{Function, FunctionId, Holds, Op, Program, Shape, Value};
use crate::lang::{Flags, Scalar};
use crate::limits;

/// A function this small costs no more than its calls.
const TINY: usize = 8;

#[derive(Default)]
pub struct Facts {
    /// With the calls in it that are sure to be inlined.
    pub size: usize,
    pub is_required: bool,
    /// It is tiny, or would be there only once.
    pub is_small: bool,
    /// It uses something that must be traced back to the entry point, so its callers must be inlined too.
    traces: bool,
    /// A texture offset in it is not a constant yet, and may become one in its caller.
    has_open_offset: bool,
    calls: Vec<FunctionId>,
    /// How many calls of it there would be.
    callers: usize,
}

pub type Survey = FxHashMap<FunctionId, Facts>;

pub fn survey(program: &Program, root: FunctionId) -> Survey {
    let callees_first = program.reachable(&[root]).functions;
    let mut survey = Survey::default();
    for &function in &callees_first {
        let facts = facts_of(program, &program[function], &survey);
        survey.insert(function, facts);
    }
    for &function in callees_first.iter().rev() {
        let facts = survey.get_mut(&function).expect("it was surveyed");
        facts.is_small = program[function].inline.is_none() && (facts.callers <= 1 || facts.size <= TINY);
        let copies = if facts.is_small || facts.is_required { facts.callers.max(1) } else { 1 };
        for callee in std::mem::take(&mut facts.calls) {
            survey.entry(callee).and_modify(|callee| callee.callers = callee.callers.saturating_add(copies));
        }
    }
    survey
}

fn facts_of(program: &Program, function: &Function, survey: &Survey) -> Facts {
    let mut facts = Facts::default();
    function.body.for_each_instruction(&mut |value| {
        if matches!(program[value].op, Op::DebugValue(_)) {
            return;
        }
        facts.size += 1;
        facts.traces |= needs_the_entry_point(program, value);
        match program[value].op {
            Op::Call(callee) => facts.add_call(program, value, callee, &survey[&callee]),
            Op::AddressOf => facts.is_required |= program[program.root_of(program[value].args[0])].op == Op::Parameter,
            Op::Spirv(_) => facts.has_open_offset |= offset_of(program, value).is_some_and(|it| is_open(program, it)),
            _ => {}
        }
    });
    facts.is_required |= facts.traces
        || facts.has_open_offset
        || function.inline == Some(true)
        || has_opaque_signature(program, function);
    facts
}

impl Facts {
    fn add_call(&mut self, program: &Program, call: Value, callee: FunctionId, inner: &Facts) {
        self.calls.push(callee);
        self.traces |= inner.traces;
        self.has_open_offset |= inner.has_open_offset && program[call].args.iter().any(|&arg| is_open(program, arg));
        if inner.is_required || inner.size <= TINY {
            self.size += inner.size.min(limits::INSTRUCTIONS);
        }
    }
}

/// Whether it takes or gives what only works once its origin is known.
pub fn has_opaque_signature(program: &Program, function: &Function) -> bool {
    let is_opaque = |ty| program.types.holds(ty).intersects(Holds::OPAQUE);
    matches!(program.types.get(function.result), Shape::Address(_))
        || is_opaque(function.result)
        || function.params.iter().any(|&param| is_opaque(program.held_type(param)))
}

fn needs_the_entry_point(program: &Program, value: Value) -> bool {
    let is_traced = |&arg: &Value| {
        let Op::Global(global) = program[arg].op else { return false };
        let field = &program[global].field;
        field.notes.flags.intersects(Flags::IN | Flags::OUT)
            || program.types.holds(field.ty).intersects(Holds::HANDLE | Holds::OBJECT)
    };
    matches!(program[value].op, Op::Assert(_))
        || reads_an_input_itself(program, value)
        || program[value].args.iter().any(is_traced)
}

fn offset_of(program: &Program, value: Value) -> Option<Value> {
    Some(program[value].args[program.template(value)?.image_operand(ImageOperands::CONST_OFFSET)?])
}

/// Whether it could be a texture offset that isn't known yet.
fn is_open(program: &Program, value: Value) -> bool {
    program.types.scalar_of(program[value].ty).is_some_and(Scalar::is_signed) && !program[value].op.is_constant()
}
