//! Gives what a local, a parameter or a field says of a descriptor to the resources that it turns out to name.
//!
//! A declared resource becomes coherent or volatile for all its uses, which is never wrong. What would be wrong for
//! other uses goes on a view of it: a format, and all that is said of one descriptor in a bindless array.
//!
//! It needs the code inlined and promoted. Afterwards there is no `Op::Qualify`.

use spirv::ImageFormat;

use super::{Passes, simplify};
use crate::diagnostics::{Code, Report};
use crate::interface::Interface;
use crate::ir::*;
use crate::lang::Flags;

type Checked<T> = Result<T, Box<Report>>;

const SHARED_FLAGS: Flags = Flags::COHERENT.union(Flags::VOLATILE);

pub fn is_qualifier(program: &Program, value: Value) -> bool {
    matches!(program[value].op, Op::Qualify(_))
}

pub fn run(passes: &mut Passes<'_>, interface: &mut Interface) {
    if !passes.b.has_qualified_values || passes.b.instructions_where(&interface.functions, is_qualifier).is_empty() {
        return;
    }
    let mut faults = Vec::new();
    for (handle, qualifiers) in indirect(passes.b, &interface.functions) {
        match qualified(passes.b, handle, qualifiers) {
            Ok(resource) => passes.b[handle].op = Op::Handle(resource),
            Err(report) => faults.push(*report),
        }
    }
    let mut replace = |b: &mut Builder, value: Value| {
        let Op::Qualify(qualifiers) = b[value].op else { return value };
        let inner = b[value].args[0];
        if !matches!(b[inner].op, Op::Handle(_)) {
            return inner;
        }
        let resource = qualified(b, inner, qualifiers).map_err(|report| faults.push(*report));
        resource.map_or(inner, |resource| b.resource_handle(resource, b[inner].args[0]))
    };
    passes.rewrite_each(interface, |b, function| rebuild_where(b, function, is_qualifier, &mut replace));
    simplify::run(passes, interface);
    for report in faults {
        passes.reports.push(report);
    }
}

/// The `Op::Handle`s that get qualifiers other than by being their operand: through their index, which comes from a
/// `DescriptorHandle`, or by flowing into a value that has them.
fn indirect(program: &Program, functions: &[FunctionId]) -> Vec<(Value, Qualifiers)> {
    let holds_descriptors = |value: Value| program.types.holds(program.held_type(value)).contains(Holds::HANDLE);
    let is_handle = |value: Value| matches!(program[value].op, Op::Handle(_));
    let mut flow = None;
    let mut found = Vec::new();
    program.for_each_instruction(functions, |value| match (program[value].op, &program[value].args[..]) {
        (Op::Handle(_), &[index]) => found.extend(qualifiers_of_index(program, index).map(|it| (value, it))),
        (Op::Qualify(qualifiers), &[inner]) if holds_descriptors(inner) && !is_handle(inner) => {
            let flow = flow.get_or_insert_with(|| Flow::new(program, functions, Toward::Sources));
            let mut sources: Vec<_> = flow.follow_through(vec![inner], holds_descriptors).into_iter().collect();
            sources.sort_unstable();
            found.extend(sources.into_iter().filter(|&it| is_handle(it)).map(|it| (it, qualifiers)));
        }
        _ => {}
    });
    found
}

fn qualifiers_of_index(program: &Program, index: Value) -> Option<Qualifiers> {
    match program[index].op {
        Op::Qualify(qualifiers) => Some(qualifiers),
        Op::NonUniform | Op::Bitcast => qualifiers_of_index(program, program[index].args[0]),
        _ => None,
    }
}

/// The resource that an `Op::Handle` should name in place of its own.
fn qualified(program: &mut Program, handle: Value, qualifiers: Qualifiers) -> Checked<ResourceId> {
    let Op::Handle(id) = program[handle].op else { unreachable!("only a handle names a resource") };
    let Qualifiers { mut flags, format } = qualifiers.for_type(&program.types, program[id].field.ty);
    if !program[id].is_bindless() {
        let declared = program[id].view_of.unwrap_or(id);
        program[declared].field.notes.flags |= flags & SHARED_FLAGS;
        flags = Flags::empty();
    }
    let own = program.image_of(handle).map(|image| image.format).filter(|&own| own != ImageFormat::Unknown);
    if own.zip(format).is_some_and(|(own, wanted)| own != wanted) {
        let message = "this image has one format, and is used as one of another";
        return Err(Report::new(Code::InvalidType, program[handle].span, message).into());
    }
    Ok(program.view(id, Qualifiers { flags, format: format.filter(|_| own.is_none()) }))
}
