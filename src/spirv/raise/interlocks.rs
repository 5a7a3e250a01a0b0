//! Makes the whole of a fragment shader one critical section, if it uses a rasterizer-ordered resource and marks no
//! section itself. Other stages have no order to keep.

use spirv::{Capability, ExecutionMode, Op as Opcode};

use super::Module;
use crate::ir::{Block, Builder, End, Need, Node, Program, Template, Ty, Value};
use crate::lang::{Flags, Stage};

pub fn run(module: &mut Module<'_>) {
    if !module.b.resources.iter().any(|it| it.field.notes.flags.contains(Flags::RASTERIZER_ORDERED)) {
        return;
    }
    for interface in module.interfaces.iter().filter(|it| it.entry.stage == Stage::Fragment) {
        let has =
            |kind: fn(&Program, Value) -> bool| !module.b.instructions_where(&interface.functions, kind).is_empty();
        if !has(is_ordered) || has(begins) {
            continue;
        }
        for (index, &function) in interface.functions.iter().enumerate() {
            module.b.change_function(function, |b, function| {
                end_sections(b, &mut function.body, index == 0);
                if index == 0 {
                    function.body.nodes.insert(0, marker(b, Opcode::BeginInvocationInterlockEXT));
                }
            });
        }
    }
}

fn is_ordered(program: &Program, value: Value) -> bool {
    program.is_descriptor(value) && program.qualifiers_of_descriptor(value).contains(Flags::RASTERIZER_ORDERED)
}

fn begins(program: &Program, value: Value) -> bool {
    program.template(value).is_some_and(|template| template.opcode == Opcode::BeginInvocationInterlockEXT)
}

/// Wherever the invocation ends.
fn end_sections(b: &mut Builder, block: &mut Block, is_entry_point: bool) {
    for node in &mut block.nodes {
        if let Node::Region(region) = node {
            region.arms.iter_mut().for_each(|arm| end_sections(b, arm, is_entry_point));
        }
    }
    if matches!(block.end, End::Abort(_)) || is_entry_point && matches!(block.end, End::Return(_)) {
        block.nodes.push(marker(b, Opcode::EndInvocationInterlockEXT));
    }
}

fn marker(b: &mut Builder, opcode: Opcode) -> Node {
    let needs = vec![
        Need::Capability(Capability::FragmentShaderPixelInterlockEXT),
        Need::Mode(ExecutionMode::PixelInterlockOrderedEXT),
    ];
    let op = b.spelled(Template { opcode, operands: Vec::new(), has_result: false, needs });
    Node::Instruction(b.create(op, Ty::VOID, &[]))
}
