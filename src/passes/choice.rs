//! Makes a resource that is chosen at run time usable. Vulkan can't hold a descriptor in a variable, so such a value
//! is a pair of numbers, the resource and the index, and each use becomes a switch over the resources that it may be.
//!
//! It needs the code inlined and promoted. Afterwards every use of a descriptor names its resource.

use spirv::{Dim, ImageOperands, Op as Opcode};

use crate::ir::*;
use crate::lang::{BinaryOp, Constant, Math, Scalar};

/// The resources that are ever held as values.
#[derive(Default, PartialEq)]
pub struct Choices(Vec<(Ty, ResourceId)>);

/// The instructions that only name a descriptor or a place in one, and are emitted where they are used.
fn is_link(op: Op) -> bool {
    matches!(op, Op::Access | Op::Contents | Op::Texel | Op::Combine | Op::Recast | Op::NonUniform)
}

fn uses_descriptors(op: Op) -> bool {
    matches!(op, Op::Load | Op::Store | Op::MarkedLoad(_) | Op::MarkedStore(_) | Op::ArrayLength | Op::Spirv(_))
}

/// A descriptor among the operands whose resource isn't known.
fn unknown_in(b: &Builder, value: Value) -> Option<Value> {
    let operands = if b[value].op == Op::Store { &b[value].args[..1] } else { &b[value].args[..] };
    operands.iter().find_map(|&arg| match b[arg].op {
        Op::Handle(_) => None,
        op if is_link(op) => unknown_in(b, arg),
        _ => matches!(b.types.get(b[arg].ty), Shape::Handle(_)).then_some(arg),
    })
}

fn with_replacement(b: &mut Builder, value: Value, old: Value, new: Value) -> Values {
    let args = b[value].args.clone();
    let replace = |arg: Value| match b[arg].op {
        _ if arg == old => new,
        op if is_link(op) => {
            let args = with_replacement(b, arg, old, new);
            b.emit(op, b[arg].ty, &args)
        }
        _ => arg,
    };
    args.into_iter().map(replace).collect()
}

impl Choices {
    pub fn find(b: &Builder, functions: &[FunctionId]) -> Choices {
        let mut held = Vec::new();
        let mut note = |value: Value| {
            if let Op::Handle(resource) = b[value].op {
                held.push((b[value].ty, resource));
            }
        };
        for body in functions.iter().map(|function| &b.functions[function.index()].body) {
            body.for_each_control_use(&mut note);
            body.for_each_instruction(&mut |value| match b[value].op {
                Op::Store | Op::Construct | Op::Insert | Op::Select => b[value].args.iter().for_each(|&arg| note(arg)),
                _ => {}
            });
        }
        held.sort();
        held.dedup();
        Choices(held)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn apply(&self, b: &mut Builder, function: &mut Function) -> bool {
        rebuild(b, function, &mut |b: &mut Builder, value: Value| {
            uses_descriptors(b[value].op).then(|| self.resolve(b, value))?
        })
    }

    fn resolve(&self, b: &mut Builder, value: Value) -> Option<Value> {
        let unknown = unknown_in(b, value)?;
        let candidates: Vec<_> = self.0.iter().filter(|it| it.0 == b[unknown].ty).map(|it| it.1).collect();
        let (&last, others) = candidates.split_last()?;
        let value = if others.is_empty() { value } else { with_explicit_gradients(b, value).unwrap_or(value) };
        let (pair, Instruction { op, ty, .. }) = (b.types.vector(Scalar::U32, 2), b[value].clone());
        let pair = b.emit(Op::Bitcast, pair, &[unknown]);
        let (which, index) = (b.extract_at(pair, 0), b.extract_at(pair, 1));
        let index = b.emit(Op::NonUniform, Ty::UINT, &[index]);
        let apply = |b: &mut Builder, resource: ResourceId, index: Value| {
            let index = if b.resources[resource.index()].count.is_some() { index } else { b.uint(0) };
            let known = b.resource_handle(resource, index);
            let args = with_replacement(b, value, unknown, known);
            let copy = b.create(op, ty, &args);
            self.resolve(b, copy).unwrap_or_else(|| b.emit(op, ty, &args))
        };
        // This takes derivatives and can't be given them, so every pixel asks every resource.
        if b.template(value).is_some_and(|it| it.opcode == Opcode::ImageQueryLod) {
            let (none, first) = (b.undefined(ty), b.uint(0));
            return Some(candidates.iter().fold(none, |others, &resource| {
                let number = b.uint(resource.0);
                let is_chosen = b.binary(BinaryOp::Eq, which, number);
                let index = b.select(is_chosen, index, first);
                let index = b.emit(Op::NonUniform, Ty::UINT, &[index]);
                let result = apply(b, resource, index);
                b.select(is_chosen, result, others)
            }));
        }
        let results = &[ty][..usize::from(ty != Ty::VOID)];
        let merge = b.join(results);
        let arm = |&resource: &ResourceId| b.arm(merge.label, |b| [apply(b, resource, index)][..results.len()].into());
        let arms = others.iter().chain([&last]).map(arm).collect();
        let labels = others
            .iter()
            .map(|it| vec![Constant::from_integer(Scalar::U32, it.0.into())])
            .chain([Vec::new()])
            .collect();
        Some(b.region(RegionKind::Switch(which, labels), arms, merge).first().copied().unwrap_or(which))
    }
}

/// Neighbouring pixels may take different branches, so a sample's derivatives are taken before the branch.
fn with_explicit_gradients(b: &mut Builder, sample: Value) -> Option<Value> {
    let (old, old_args) = (b.template(sample)?.clone(), b[sample].args.clone());
    let opcode = match old.opcode {
        Opcode::ImageSampleImplicitLod => Opcode::ImageSampleExplicitLod,
        Opcode::ImageSampleDrefImplicitLod => Opcode::ImageSampleDrefExplicitLod,
        Opcode::ImageSparseSampleImplicitLod => Opcode::ImageSparseSampleExplicitLod,
        Opcode::ImageSparseSampleDrefImplicitLod => Opcode::ImageSparseSampleDrefExplicitLod,
        _ => return None,
    };
    let argument =
        |operand: &Operand| if let Operand::Argument(index) = *operand { Some(old_args[index]) } else { None };
    let mask_at = old.image_mask().unwrap_or(old.operands.len());
    let mut args: Values = old.operands[..mask_at].iter().filter_map(argument).collect();
    let dimensions = match b.types.image(b[args[0]].ty)?.dim {
        Dim::Dim1D => 1,
        Dim::Dim2D => 2,
        _ => 3,
    };
    let (position, bias) = (
        b.swizzle(args[1], &[0, 1, 2][..dimensions]),
        old.image_operand(ImageOperands::BIAS).map(|index| old_args[index]),
    );
    for derivative in [Opcode::DPdx, Opcode::DPdy] {
        let mut gradient = b.spirv(derivative, b[position].ty, &[position]);
        if let Some(bias) = bias {
            let factor = b.math(Math::Exp2, b[bias].ty, &[bias]);
            let factor = b.convert(factor, b[gradient].ty);
            gradient = b.binary(BinaryOp::Mul, gradient, factor);
        }
        args.push(gradient);
    }
    args.extend(old.operands.iter().skip(mask_at + 1 + usize::from(bias.is_some())).filter_map(argument));
    let mask = if let Some(&Operand::Literal(mask)) = old.operands.get(mask_at) { mask } else { 0 };
    let mut operands: Vec<_> = (0..args.len()).map(Operand::Argument).collect();
    operands.insert(mask_at, Operand::Literal(mask & !ImageOperands::BIAS.bits() | ImageOperands::GRAD.bits()));
    let template = b.templates.insert_full(Template { opcode, operands, ..old }).0;
    Some(b.create(Op::Spirv(template as u32), b[sample].ty, &args))
}
