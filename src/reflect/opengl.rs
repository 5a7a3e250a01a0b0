//! Every uniform of a GLSL program under the name that OpenGL gives it.

use super::Uniform;
use crate::ir::{Handle, Holds, Placement, Program, ResourceId, Shape, Slots, Ty};
use crate::layout::{Layout, Layouts};
use crate::limits;

struct Lister<'l> {
    program: &'l Program,
    layouts: &'l Layouts,
    uniforms: Vec<Uniform>,
}

/// Where a value is: in which block, how far in, and at which element of the arrays around it.
#[derive(Clone, Copy)]
struct Place {
    block: ResourceId,
    layout: Layout,
    offset: u32,
    element: u32,
}

pub fn uniforms(program: &Program, layouts: &Layouts, parameters: ResourceId) -> Vec<Uniform> {
    let mut lister = Lister { program, layouts, uniforms: Vec::new() };
    lister.block(parameters, "");
    lister.uniforms
}

impl Lister<'_> {
    fn add(&mut self, name: String, ty: Ty, resource: ResourceId, offset: Option<u32>, element: u32, stride: u32) {
        let placement = self.program.resources[resource.index()].placement;
        let binding = if let Placement::Descriptor { set, binding } = placement { Some((set, binding)) } else { None };
        self.uniforms.push(Uniform { name, type_name: self.program.types.show(ty), binding, element, offset, stride });
    }

    fn block(&mut self, block: ResourceId, prefix: &str) {
        let resource = &self.program.resources[block.index()];
        if let Some(buffer) = self.program.types.buffer(resource.field.ty) {
            let layout = self.layouts.of_buffer(buffer, resource.placement);
            self.value(prefix.into(), buffer.contents, &resource.slots, Place { block, layout, offset: 0, element: 0 });
        }
    }

    fn value(&mut self, name: String, ty: Ty, slots: &Slots, place: Place) {
        let types = &self.program.types;
        let measure = self.layouts.measure(&self.program.types, ty, place.layout);
        match (types.get(ty), slots) {
            _ if self.uniforms.len() >= limits::OPENGL_NAMES => {}
            (Shape::Handle(handle), &Slots::Resource(id)) => {
                self.add(name, ty, id, None, place.element, 0);
                let block = self.program.resources[id.index()].field.notes.block.as_ref();
                if let (Handle::Buffer(_), Some((block, is_anonymous)), 0) = (handle, block, place.element) {
                    self.block(id, if *is_anonymous { "" } else { block });
                }
            }
            // An array of plain values is one uniform.
            (Shape::Array(element, length), _) if types.scalar_of(element).is_none() => {
                let (slots, count) = (slots.element(), length.count().unwrap_or(1));
                for index in 0..count.min(limits::OPENGL_NAMES as u32) {
                    let offset = place.offset + index * measure.stride;
                    let element_index = place.element * count + index;
                    self.value(
                        format!("{name}[{index}]"),
                        element,
                        slots,
                        Place { offset, element: element_index, ..place },
                    );
                }
            }
            (Shape::Struct(_), _) => {
                for (index, field) in types.record(ty).iter().flat_map(|it| it.fields.iter().enumerate()) {
                    let slots = slots.field(index);
                    let layout = self.layouts.with_rule(place.layout.rule).of_field(field);
                    let name = format!("{name}{}{}", if name.is_empty() { "" } else { "." }, field.opengl_name());
                    self.value(
                        name,
                        field.ty,
                        slots,
                        Place { offset: place.offset + measure.offsets[index], layout, ..place },
                    );
                }
            }
            _ if types.holds(ty).contains(Holds::DATA) => {
                self.add(name, ty, place.block, Some(place.offset), 0, measure.stride)
            }
            _ => {}
        }
    }
}
