//! Gives each subpass input its attachment index, as slangc does. Explicit ones are reserved, and the inputs of each other
//! parameter take the first run that is free. A parameter block counts its own from 0.

use std::ops::Range;

use crate::ir::{BufferKind, Handle, Holds, Length, Program, Resource, Shape, Ty, Types};

/// A shader parameter or a parameter block, and the resources that it gave.
pub struct Parameter {
    pub attachment: Option<u32>,
    pub resources: Range<usize>,
    pub is_block: bool,
}

/// Whether a search goes into parameter blocks.
#[derive(Clone, Copy, PartialEq)]
pub enum Blocks {
    Entered,
    Skipped,
}

pub fn holds_subpass_input(types: &Types, ty: Ty, blocks: Blocks) -> bool {
    let holds = |inner| holds_subpass_input(types, inner, blocks);
    match types.get(ty) {
        _ if !types.holds(ty).contains(Holds::HANDLE) => false,
        Shape::Handle(Handle::Buffer(buffer)) => {
            (buffer.kind != BufferKind::ParameterBlock || blocks == Blocks::Entered) && holds(buffer.contents)
        }
        Shape::Array(element, _) => holds(element),
        _ => is_input(types, ty) || types.record(ty).is_some_and(|record| record.fields.iter().any(|it| holds(it.ty))),
    }
}

fn is_input(types: &Types, ty: Ty) -> bool {
    types.image(ty).is_some_and(|image| image.dim == spirv::Dim::DimSubpassData)
}

fn length(input: &Resource) -> u32 {
    input.count.and_then(Length::count).unwrap_or(1)
}

fn run(first: u32, length: u32) -> Range<u32> {
    first..first.saturating_add(length)
}

fn first_free(taken: &mut [Range<u32>], length: u32) -> u32 {
    taken.sort_by_key(|it| it.start);
    taken.iter().fold(0, |first, other| if other.start < run(first, length).end { other.end.max(first) } else { first })
}

pub fn number_attachments(program: &mut Program, mut parameters: Vec<Parameter>) {
    let (types, resources) = (&program.types, &mut program.resources);
    let inputs = resources.iter().filter(|it| is_input(types, it.field.ty));
    let mut taken: Vec<_> = inputs.filter_map(|it| Some(run(it.field.notes.attachment?, length(it)))).collect();
    parameters.sort_by_key(|it| (!it.is_block, it.attachment.is_none() && !it.is_block));
    for parameter in parameters {
        let is_open = |it: &&mut Resource| is_input(types, it.field.ty) && it.field.notes.attachment.is_none();
        let inputs: Vec<_> = resources[parameter.resources].iter_mut().filter(is_open).collect();
        let total = inputs.iter().map(|it| length(it)).fold(0, u32::saturating_add);
        let mut next = parameter.attachment.unwrap_or(0);
        if total > 0 && !parameter.is_block {
            next = parameter.attachment.unwrap_or_else(|| first_free(&mut taken, total));
            taken.push(run(next, total));
        }
        for input in inputs {
            input.field.notes.attachment = Some(next);
            next = next.saturating_add(length(input));
        }
    }
}
