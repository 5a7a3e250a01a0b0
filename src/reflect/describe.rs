//! Reads the [`Reflection`] off the layouts and interfaces that the emitter used.

use rustc_hash::FxHashMap;

use super::attributes::{attributes, integer};
use super::resources::Use;
use super::*;
use crate::interface::{self, Compiled};
use crate::ir::{self, Holds, Placement, Program, Rule, Shape, Ty};
use crate::lang::Scalar as Source;
use crate::lang::Target;
use crate::lang::semantics::Direction;
use crate::layout::bytes::Ordered;
use crate::layout::{Layout, Layouts};
use crate::source::SourceMap;
use crate::spirv::Emitted;

struct Describer<'d> {
    program: &'d Program,
    layouts: &'d Layouts,
    structs: Vec<Struct>,
    known: FxHashMap<(Ty, Rule, Ordered), usize>,
    ordered: Ordered,
}

pub fn describe(compiled: &Compiled, emitted: &Emitted, sources: &SourceMap) -> Reflection {
    let Compiled { program, layouts, interfaces, target, translation, .. } = compiled;
    let mut describer =
        Describer { program, layouts, structs: Vec::new(), known: Default::default(), ordered: Ordered::Native };
    let mut resources = Vec::new();
    let mut uses = resources::uses(compiled);
    for (index, resource) in
        program.resources.iter().enumerate().filter(|it| it.1.placement != Placement::None && it.1.view_of.is_none())
    {
        // A scope's block is added after the resources inside it.
        let blocks = interfaces.iter().filter_map(|it| it.entry.uniforms);
        let owner =
            blocks.into_iter().position(|block| index <= block.index()).filter(|_| index > compiled.parameters.index());
        let described = describer.resource(resource, owner, std::mem::take(&mut uses[index]));
        if resource.is_bindless() {
            resources::add_bindless(&mut resources, described);
        } else {
            resources.push(described);
        }
    }
    let constant = |it: &ir::SpecializationConstant| SpecializationConstant {
        name: it.name.clone(),
        id: it.id,
        scalar: scalar(it.default.scalar),
        default: it.default.bits() & u64::MAX >> (u64::BITS - it.default.scalar.bits()),
        enumeration: it.enumeration.map(ir::EnumId::index),
        attributes: attributes(&it.user_attributes),
        span: it.span,
    };
    let mut entry_points: Vec<_> = interfaces.iter().map(|it| entry_point(program, it, target, interfaces)).collect();
    if let Some(translation) = translation {
        entry_points.iter_mut().zip(&translation.entry_points).for_each(|(entry, name)| entry.name.clone_from(name));
        resources.iter_mut().for_each(|it| it.binding = it.bindings.first().map(|first| (first.set, first.binding)));
    }
    Reflection {
        platform: translation.as_ref().map_or(Platform::Vulkan, |it| it.platform),
        buffer_sizes: translation.as_ref().and_then(|it| it.buffer_sizes.clone()),
        entry_points,
        resources,
        specialization_constants: program.specializations.iter().map(constant).collect(),
        opengl_uniforms: match interfaces.iter().any(|it| it.entry.rules.has_opengl_names) {
            true => opengl::uniforms(program, describer.layouts, compiled.parameters),
            false => Vec::new(),
        },
        interfaces: program.stored_interfaces.iter().map(|it| describer.interface(it)).collect(),
        hashed_strings: program.hashed_strings.clone(),
        structs: describer.structs,
        enums: program.enums.iter().map(enumeration).collect(),
        places: Places::of(sources),
        emitted: emitted.clone(),
    }
}

fn enumeration(declared: &ir::Enum) -> Enum {
    Enum {
        name: declared.name.clone(),
        scalar: scalar(declared.scalar),
        cases: declared.cases.iter().map(|case| (case.name.clone(), integer(case.value))).collect(),
        attributes: attributes(&declared.user_attributes),
    }
}

pub fn scalar(source: Source) -> Scalar {
    use Scalar::*;
    [U32, I8, U8, I16, U16, I32, U32, I64, U64, F16, F32, F64, BFloat16, E4M3, E5M2][source as usize]
}

fn entry_point(
    program: &Program,
    interface: &interface::Interface,
    target: &Target,
    all: &[interface::Interface],
) -> EntryPoint {
    let varyings = |direction| {
        let leaves = interface.varyings.leaves.iter().filter(|leaf| leaf.direction == direction && leaf.is_user);
        let located = leaves.filter_map(|leaf| {
            let footprint = leaf.footprint(&program.types);
            let (source, components) = (footprint.scalar, footprint.components);
            Some(Varying {
                name: leaf.path.clone(),
                location: leaf.location?,
                locations: footprint.locations,
                scalar: if source == Source::Bool { Scalar::I32 } else { scalar(source) },
                components,
                component: leaf.component.unwrap_or(0),
                span: leaf.span,
            })
        });
        located.collect()
    };
    let sizes = interface.entry.workgroup.map(|sizes| sizes.map(|size| program.index_of(size)));
    EntryPoint {
        name: target.entry_point_name(&interface.entry.name, all.len()).to_owned(),
        function: interface.entry.name.clone(),
        stage: interface.entry.stage,
        group_size: sizes.and_then(|[x, y, z]| Some([x?, y?, z?])),
        inputs: varyings(Direction::Input),
        outputs: varyings(Direction::Output),
        span: interface.entry.span,
        input_vertices: input_vertices(interface),
        attributes: attributes(&interface.entry.main.result.notes.user_attributes),
    }
}

fn input_vertices(interface: &interface::Interface) -> Option<u32> {
    use spirv::ExecutionMode::OutputVertices;
    match interface.entry.stage {
        Stage::Geometry => interface.modes.primitive_vertices(),
        // GLSL takes a patch of any size, and most control shaders write as many vertices as they read.
        Stage::Hull if interface.entry.rules.has_vertex_arrays => interface.modes.operand(OutputVertices),
        Stage::Hull => {
            let mut inputs = interface.varyings.leaves.iter().filter(|leaf| leaf.direction == Direction::Input);
            inputs.find_map(|leaf| leaf.root.vertices)
        }
        _ => None,
    }
}

impl Describer<'_> {
    fn resource(&mut self, resource: &ir::Resource, entry_point: Option<usize>, uses: Vec<Use>) -> Resource {
        let (field, placement) = (&resource.field, resource.placement);
        let Shape::Handle(handle) = self.program.types.get(field.ty) else { unreachable!("a resource is a handle") };
        let mut used_by: Vec<_> = uses.iter().map(|it| it.entry_point).collect();
        used_by.dedup();
        let mut size = 0;
        let contents = self.program.types.buffer(field.ty).map(|buffer| {
            let layout = self.layouts.of_buffer(buffer, placement).of_field(field);
            size = self.layouts.measure(&self.program.types, buffer.contents, layout).size;
            self.ty(buffer.contents, layout)
        });
        let kind = resources::kind(handle, placement);
        Resource {
            name: field.name.clone(),
            kind,
            binding: if let Placement::Descriptor { set, binding } = placement { Some((set, binding)) } else { None },
            bindings: resource.bindings.clone(),
            count: resource.count.map_or(Some(1), ir::Length::count),
            contents,
            entry_point,
            used_by,
            image: resources::image(handle, field),
            attachment: (kind == ResourceKind::InputAttachment).then(|| field.notes.attachment.unwrap_or(0)),
            size,
            attributes: attributes(&field.notes.user_attributes),
            uses,
            span: field.span,
        }
    }

    fn interface(&mut self, stored: &ir::StoredInterface) -> Interface {
        self.ordered = Ordered::All;
        let layout = self.layouts.with_rule(Rule::Scalar);
        let held =
            |(id, held): &(u32, ir::Field)| HeldType { name: held.name.clone(), id: *id, ty: self.ty(held.ty, layout) };
        let types = stored.cases.iter().map(held).collect();
        Interface { name: self.program.types.show(stored.ty), payload_size: stored.room, types }
    }

    fn ty(&mut self, ty: Ty, layout: Layout) -> Type {
        let types = &self.program.types;
        let (stride, stored) = (self.layouts.measure(types, ty, layout).stride, |it| scalar(layout.stored(it)));
        match types.get(ty) {
            Shape::Scalar(element) => Type::Scalar(stored(element)),
            Shape::Vector(element, count) => Type::Vector(stored(element), count),
            Shape::Matrix(element, rows, columns) if self.ordered == Ordered::All && !layout.row_major => {
                let stride = rows * stored(element).bytes();
                Type::Matrix { scalar: stored(element), rows, columns, row_major: false, stride }
            }
            Shape::Matrix(element, rows, columns) => {
                let row_major = layout.row_major || !(types.is_native_matrix(ty) || layout.spreads(types.get(ty)));
                Type::Matrix { scalar: stored(element), rows, columns, row_major, stride }
            }
            Shape::Array(element, length) => {
                Type::Array { element: self.ty(element, layout).into(), count: length.count(), stride }
            }
            Shape::Pointer(pointee, _) if let Some(layout) = self.layouts.behind(types, ty) => {
                let outside = std::mem::replace(&mut self.ordered, Ordered::Native);
                let pointee = self.ty(pointee, layout);
                self.ordered = outside;
                Type::Pointer(pointee.into())
            }
            _ => Type::Struct(self.record(ty, layout.rule)),
        }
    }

    fn record(&mut self, ty: Ty, rule: Rule) -> usize {
        let key = (ty, rule, self.ordered);
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let (types, layout, index) = (&self.program.types, self.layouts.with_rule(rule), self.structs.len());
        let (record, measure) = (types.record(ty).unwrap_or_default(), self.layouts.measure(types, ty, layout));
        // It has its place before its fields do, since they may point to it.
        self.structs.push(Struct::default());
        self.known.insert(key, index);
        let stored =
            record.fields.iter().zip(&*measure.offsets).filter(|it| types.holds(it.0.ty).contains(Holds::DATA));
        let fields = stored.map(|(field, &offset)| Field {
            name: field.name.clone(),
            type_name: types.show(field.ty),
            ty: self.ty(field.ty, layout.of_field(field)),
            offset,
            size: self.layouts.measure(types, field.ty, layout.of_field(field)).size,
            enumeration: field.enumeration.map(ir::EnumId::index),
            attributes: attributes(&field.notes.user_attributes),
            span: field.span,
        });
        let described = Struct {
            name: record.name.clone(),
            size: measure.size,
            fields: fields.collect(),
            attributes: attributes(&record.user_attributes),
            span: record.span,
        };
        let twin =
            self.structs.iter().position(|other| *other == described).filter(|_| self.structs.len() == index + 1);
        match twin {
            Some(twin) => drop((self.structs.pop(), self.known.insert(key, twin))),
            None => self.structs[index] = described,
        }
        twin.unwrap_or(index)
    }
}
