//! Makes a resource that is chosen at run time usable. Vulkan can't hold a descriptor in a variable, so such a value
//! is a pair of numbers, the resource and the index, and each use becomes a switch over the resources that it may be.
//!
//! It needs the code inlined and promoted. Afterwards a use of a descriptor names its resource, if any is ever given.

use std::collections::BTreeSet;

use spirv::{Dim, ImageOperands, Op as Opcode};

use super::Passes;
use crate::interface::Interface;
use crate::ir::*;
use crate::lang::{BinaryOp, Constant, Math, Scalar};

/// The resources that are ever held as values.
struct Choices(BTreeSet<ResourceId>);

/// A use of a descriptor that is chosen at run time.
struct Use {
    instruction: Value,
    unknown: Value,
    /// The number of its resource, and its index there.
    which: Value,
    index: Value,
}

pub fn run(passes: &mut Passes<'_>, interface: &mut Interface) {
    let mut applied = BTreeSet::new();
    // Choosing a block also chooses the resources in it, which takes another round.
    loop {
        let choices = Choices::find(passes.b, &interface.functions);
        if choices.0.is_subset(&applied) {
            return;
        }
        passes.rewrite_each(interface, |b, function| choices.apply(b, function));
        applied.extend(choices.0);
    }
}

/// The instructions that only name a descriptor or a place in one, and are emitted where they are used.
fn is_link(op: Op) -> bool {
    matches!(op, Op::Access | Op::Contents | Op::Texel | Op::Combine | Op::Recast | Op::Counter | Op::NonUniform)
}

fn uses_descriptors(op: Op) -> bool {
    matches!(op, Op::Load | Op::Store | Op::MarkedLoad(_) | Op::MarkedStore(_) | Op::ArrayLength | Op::Spirv(_))
}

/// A descriptor among the operands whose resource isn't known.
fn unknown_in(program: &Program, value: Value) -> Option<Value> {
    let args = &program[value].args[..];
    let operands = if program[value].op == Op::Store { &args[..1] } else { args };
    operands.iter().find_map(|&arg| match program[arg].op {
        Op::Handle(_) => None,
        op if is_link(op) => unknown_in(program, arg),
        _ => program.is_descriptor(arg).then_some(arg),
    })
}

/// The arguments of `value`, with `new` wherever they lead to `old`.
fn with_replacement(b: &mut Builder, value: Value, old: Value, new: Value) -> Values {
    let mut args = b[value].args.clone();
    for arg in &mut args {
        if *arg == old {
            *arg = new;
        } else if is_link(b[*arg].op) {
            let inner = with_replacement(b, *arg, old, new);
            *arg = b.emit(b[*arg].op, b[*arg].ty, &inner);
        }
    }
    args
}

impl Choices {
    fn find(program: &Program, functions: &[FunctionId]) -> Choices {
        let mut held = BTreeSet::new();
        for &function in functions {
            program.for_each_held_descriptor(&program[function].body, |descriptor| {
                if let Op::Handle(resource) = program[descriptor].op {
                    held.insert(resource);
                }
            });
        }
        Choices(held)
    }

    fn apply(&self, b: &mut Builder, function: &mut Function) -> bool {
        let is_open = |b: &Builder, value: Value| uses_descriptors(b[value].op) && unknown_in(b, value).is_some();
        if !function.body.has_instruction(|value| is_open(b, value)) {
            return false;
        }
        let mut rewrite = |b: &mut Builder, value: Value| if is_open(b, value) { self.resolve(b, value) } else { None };
        rebuild(b, function, &mut rewrite);
        true
    }

    fn resolve(&self, b: &mut Builder, mut instruction: Value) -> Option<Value> {
        let unknown = unknown_in(b, instruction)?;
        let candidates: Vec<_> = self.0.iter().copied().filter(|&it| b[it].field.ty == b[unknown].ty).collect();
        match candidates.len() {
            0 => return None,
            1 => {}
            _ => instruction = with_explicit_gradients(b, instruction).unwrap_or(instruction),
        }
        let pair = b.types.vector(Scalar::U32, 2);
        let pair = b.emit(Op::Bitcast, pair, &[unknown]);
        let [which, index] = [0, 1].map(|component| b.extract_at(pair, component));
        let index = b.emit(Op::NonUniform, Ty::UINT, &[index]);
        let used = Use { instruction, unknown, which, index };
        if b.template(instruction).is_some_and(|it| it.opcode == Opcode::ImageQueryLod) {
            return Some(self.ask_each(b, &used, &candidates));
        }
        Some(self.switch(b, &used, &candidates))
    }

    /// The use, of one resource.
    fn with_resource(&self, b: &mut Builder, used: &Use, resource: ResourceId, index: Value) -> Value {
        let Instruction { op, ty, .. } = b[used.instruction];
        let index = if b[resource].count.is_some() { index } else { b.uint(0) };
        let known = b.resource_handle(resource, index);
        let args = with_replacement(b, used.instruction, used.unknown, known);
        let copy = b.create(op, ty, &args);
        self.resolve(b, copy).unwrap_or_else(|| b.emit(op, ty, &args))
    }

    fn switch(&self, b: &mut Builder, used: &Use, candidates: &[ResourceId]) -> Value {
        let labels = candidates.iter().map(|resource| Constant::from_integer(Scalar::U32, resource.0.into())).collect();
        b.switch(used.which, labels, b[used.instruction].ty, |b, arm| {
            self.with_resource(b, used, candidates[arm], used.index)
        })
    }

    /// For what takes derivatives and can't be given them: every pixel asks every resource.
    fn ask_each(&self, b: &mut Builder, used: &Use, candidates: &[ResourceId]) -> Value {
        let mut answer = b.undefined(b[used.instruction].ty);
        for &resource in candidates {
            let [number, first] = [resource.0, 0].map(|it| b.uint(it));
            let is_chosen = b.binary(BinaryOp::Eq, used.which, number);
            let index = b.select(is_chosen, used.index, first);
            let index = b.emit(Op::NonUniform, Ty::UINT, &[index]);
            let result = self.with_resource(b, used, resource, index);
            answer = b.select(is_chosen, result, answer);
        }
        answer
    }
}

/// Neighbouring pixels may take different branches, so a sample's derivatives are taken before the branch.
fn with_explicit_gradients(b: &mut Builder, sample: Value) -> Option<Value> {
    let template = b.template(sample)?;
    let is_projective =
        matches!(template.opcode, Opcode::ImageSampleProjImplicitLod | Opcode::ImageSampleProjDrefImplicitLod);
    let opcode = template.explicit_opcode().filter(|_| !is_projective)?;
    let bias = template.image_operand(ImageOperands::BIAS).map(|index| b[sample].args[index]);
    let dimensions = match b.types.image(b[b.operand(sample, 0)?].ty)?.dim {
        Dim::Dim1D => 1,
        Dim::Dim2D => 2,
        _ => 3,
    };
    let position = b.swizzle(b.operand(sample, 1)?, &[0, 1, 2][..dimensions]);
    let mut args = b[sample].args.clone();
    let gradients = [args.len(), args.len() + 1].map(Operand::Argument);
    args.extend([Opcode::DPdx, Opcode::DPdy].map(|derivative| gradient(b, derivative, position, bias)));
    let op = b.respelled(sample, |template| {
        template.opcode = opcode;
        let mask = template.set_image_operands((template.image_operands() - ImageOperands::BIAS) | ImageOperands::GRAD);
        template.operands.splice(mask + 1..mask + 1 + usize::from(bias.is_some()), gradients);
    });
    Some(b.create(op, b[sample].ty, &args))
}

fn gradient(b: &mut Builder, derivative: Opcode, position: Value, bias: Option<Value>) -> Value {
    let ty = b[position].ty;
    let gradient = b.spirv(derivative, ty, &[position]);
    let Some(bias) = bias else { return gradient };
    let factor = b.math(Math::Exp2, b[bias].ty, &[bias]);
    let factor = b.convert(factor, ty);
    b.binary(BinaryOp::Mul, gradient, factor)
}
