//! Gives each subpass input its attachment index. Explicit ones are reserved, and the rest take the first run that is free.

use std::ops::Range;

use crate::ir::{Handle, Length, Program, Resource, Shape};

pub fn number_attachments(program: &mut Program) {
    let is_input = |it: &&mut Resource| match program.types.get(it.field.ty) {
        Shape::Handle(Handle::Image(image)) => image.dim == spirv::Dim::DimSubpassData,
        _ => false,
    };
    let mut inputs: Vec<_> = program.resources.iter_mut().filter(is_input).collect();
    inputs.sort_by_key(|it| it.field.notes.attachment.is_none());
    let mut taken: Vec<Range<u32>> = Vec::new();
    for input in inputs {
        let run = |first: u32| first..first.saturating_add(input.count.and_then(Length::count).unwrap_or(1));
        let past = |first, other: &Range<u32>| if other.start < run(first).end { other.end.max(first) } else { first };
        let first = *input.field.notes.attachment.get_or_insert_with(|| taken.iter().fold(0, past));
        taken.insert(taken.partition_point(|it| it.start < first), run(first));
    }
}
