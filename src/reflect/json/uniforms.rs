//! Shader parameters. The schema gives each binding relative to the struct or block around it.

use serde_json::{Value as Json, json};

use super::{Object, Reflector, bound, host, object, range};
use crate::ir::{
    BindingRange, BufferKind, Field, Handle, Holds, Placement, Resource, ResourceId, Rule, Shape, Slots,
    StoredInterface, Ty, Types,
};
use crate::lang::{Platform, formats};
use crate::layout::Layout;

const DESCRIPTOR: &str = "descriptorTableSlot";
const SET: &str = "subElementRegisterSpace";

/// One descriptor, set or other slot: its kind, its space and its index.
type Taken = (&'static str, u32, u32);

fn lowest(taken: &[Taken], kind: &str) -> Option<Taken> {
    taken.iter().copied().filter(|it| it.0 == kind).min()
}

/// The lowest of each kind, and how many there are. A shift can put the lowest after others.
fn runs(taken: &[Taken]) -> impl Iterator<Item = (Taken, u32)> {
    let count = |kind| taken.iter().filter(move |it| it.0 == kind).count() as u32;
    let is_first = |index: &usize| taken[..*index].iter().all(|earlier| earlier.0 != taken[*index].0);
    (0..taken.len())
        .filter(is_first)
        .filter_map(move |index| Some((lowest(taken, taken[index].0)?, count(taken[index].0))))
}

fn ranges(taken: &[Taken], around: &[Taken]) -> Vec<Json> {
    let relative = |((kind, space, index), count): (Taken, u32)| match lowest(around, kind) {
        Some(base) => range(kind, space.saturating_sub(base.1), index.saturating_sub(base.2), count),
        None => range(kind, space, index, count),
    };
    runs(taken).map(relative).collect()
}

pub fn range_name(range: BindingRange) -> &'static str {
    [DESCRIPTOR, "constantBuffer", "shaderResource", "samplerState", "unorderedAccess"][range as usize]
}

fn own(resource: &Resource) -> Vec<Taken> {
    if !resource.bindings.is_empty() {
        return resource.bindings.iter().map(|it| (range_name(it.range), it.set, it.binding)).collect();
    }
    let slot = match resource.placement {
        Placement::Descriptor { set, binding } => Some((DESCRIPTOR, set, binding)),
        Placement::PushConstant => Some(("pushConstantBuffer", 0, 0)),
        Placement::ShaderRecord => Some(("shaderRecord", 0, 0)),
        Placement::Heap | Placement::None => None,
    };
    slot.into_iter().chain(resource.field.notes.attachment.map(|index| ("inputAttachmentIndex", 0, index))).collect()
}

/// What is written on a field: its image's format, its enum, and the shader's own attributes.
pub fn annotations(field: &Field, types: &Types) -> Object {
    let mut described = Object::new();
    let format = field.notes.format.or(types.image(field.ty).map(|image| image.format));
    if let Some(format) = format.and_then(formats::info) {
        described.insert("format".into(), json!(format.name));
    }
    described.extend(field.enumeration.map(|it| ("enumIndex".into(), json!(it.0))));
    described.extend(host::user_attributes(&field.notes.user_attributes));
    described
}

impl Reflector<'_> {
    /// The fields of the block of global or entry-point parameters.
    pub(super) fn parameters(&mut self, block: ResourceId, is_global: bool) -> Vec<Object> {
        let block = &self.program.resources[block.index()];
        let buffer = self.program.types.buffer(block.field.ty).expect("parameters are gathered in a block");
        let fields = self.program.types.record(buffer.contents).unwrap_or_default();
        // An entry point's bindings are relative to its first, unless one of them is explicit.
        let is_absolute = is_global || fields.fields.iter().any(|it| it.notes.binding.or(it.notes.set).is_some());
        let around = if is_absolute { Vec::new() } else { self.taken(&block.slots) };
        self.fields(buffer.contents, &block.slots, self.layouts.of_buffer(buffer, block.placement), &around)
    }

    pub(super) fn stored_interface(&mut self, stored: &StoredInterface) -> Json {
        let layout = self.layouts.with_rule(Rule::Scalar);
        let describe = |(id, held): &(u32, Field)| json!({ "name": held.name, "id": id, "type": self.laid_out(held.ty, &Slots::Data, layout, &[]) });
        let types: Vec<_> = stored.cases.iter().map(describe).collect();
        json!({ "name": self.program.types.show(stored.ty), "payloadSize": stored.room, "types": types })
    }

    /// Whether one of `used`, which is by resource, is inside a parameter. Loose data is its block's.
    pub(super) fn is_used(&self, slots: &Slots, block: ResourceId, used: &[bool]) -> bool {
        match slots {
            Slots::Data => used[block.index()],
            Slots::Array(element) => self.is_used(element, block, used),
            Slots::Struct(fields) => fields.iter().any(|field| self.is_used(field, block, used)),
            Slots::Resource(id) => used[id.index()] || self.is_used(&self.program[*id].slots, *id, used),
        }
    }

    fn takes_a_set(&self, resource: &Resource) -> bool {
        (self.platform == Platform::Vulkan || self.platform.is_webgpu())
            && self.program.types.buffer(resource.field.ty).is_some_and(|it| it.kind == BufferKind::ParameterBlock)
    }

    fn inside(&self, resource: &Resource) -> Vec<Taken> {
        [own(resource), self.taken(&resource.slots)].concat()
    }

    fn taken(&self, slots: &Slots) -> Vec<Taken> {
        match slots {
            Slots::Data => Vec::new(),
            Slots::Array(element) => self.taken(element),
            Slots::Struct(fields) => fields.iter().flat_map(|field| self.taken(field)).collect(),
            Slots::Resource(id) => {
                let resource = &self.program.resources[id.index()];
                let inside = self.inside(resource);
                if !self.takes_a_set(resource) {
                    return inside;
                }
                let set = inside.iter().find(|it| it.0 == DESCRIPTOR).map(|it| (SET, 0, it.1));
                set.into_iter().chain(inside.iter().copied().filter(|it| it.0 == SET)).collect()
            }
        }
    }

    fn fields(&mut self, ty: Ty, slots: &Slots, layout: Layout, around: &[Taken]) -> Vec<Object> {
        let types = &self.program.types;
        let layout = self.layouts.with_rule(layout.rule);
        let record = types.record(ty).unwrap_or_default();
        let offsets = self.layouts.measure(types, ty, layout).offsets;
        let describe = |(index, field): (usize, &Field)| {
            let slots = if let Slots::Struct(fields) = slots { &fields[index] } else { &Slots::Data };
            let mut described = object([("name", json!(field.name))]);
            described.extend(self.variable(field.ty, slots, layout.of_field(field), offsets[index], around));
            described.extend(annotations(field, types));
            described
        };
        record.fields.iter().enumerate().map(describe).collect()
    }

    fn variable(&mut self, ty: Ty, slots: &Slots, layout: Layout, offset: u32, around: &[Taken]) -> Object {
        let (types, taken) = (&self.program.types, self.taken(slots));
        let mut bindings = ranges(&taken, around);
        if types.holds(ty).contains(Holds::DATA) {
            let measure = self.layouts.measure(types, ty, layout);
            let stride = match types.get(ty) {
                Shape::Vector(scalar, _) => layout.stored(scalar).bytes(),
                Shape::Array(..) => measure.stride,
                _ => 0,
            };
            bindings
                .push(json!({ "kind": "uniform", "offset": offset, "size": measure.size, "elementStride": stride }));
        }
        let mut described = bound(bindings);
        described.insert("type".into(), self.laid_out(ty, slots, layout, &taken).into());
        described
    }

    fn laid_out(&mut self, ty: Ty, slots: &Slots, layout: Layout, around: &[Taken]) -> Object {
        let types = &self.program.types;
        let mut described = self.plain_type(ty);
        let measure = self.layouts.measure(types, ty, layout);
        let has_data = types.holds(ty).contains(Holds::DATA);
        described.extend(match (types.get(ty), slots) {
            (_, Slots::Struct(parts))
                if let [Slots::Resource(elements), _] = parts[..]
                    && self.counted_access(ty).is_some() =>
            {
                self.contents(elements)
            }
            (Shape::Struct(_), _) => object([("fields", json!(self.fields(ty, slots, layout, around)))]),
            (Shape::Array(element, _), _) => {
                let slots = if let Slots::Array(inner) = slots { inner } else { slots };
                let element = self.laid_out(element, slots, layout, around);
                object([("elementType", element.into()), ("uniformStride", json!(has_data.then_some(measure.stride)))])
            }
            (Shape::Handle(Handle::Buffer(_)), Slots::Resource(id)) => self.contents(*id),
            _ => Object::new(),
        });
        let mut sizes: Vec<_> =
            runs(&self.taken(slots)).map(|(first, count)| json!({ "kind": first.0, "value": count })).collect();
        sizes.extend(has_data.then(|| json!({ "kind": "uniform", "value": measure.size, "alignment": measure.align })));
        described.insert("sizes".into(), json!(sizes));
        described
    }

    fn contents(&mut self, id: ResourceId) -> Object {
        let resource = &self.program.resources[id.index()];
        let buffer = self.program.types.buffer(resource.field.ty).expect("the caller saw a buffer");
        let layout = self.layouts.of_buffer(buffer, resource.placement);
        let inside = self.inside(resource);
        let shown = match (buffer.kind, self.program.types.get(buffer.contents)) {
            (BufferKind::Structured { .. }, Shape::Array(element, _)) => element,
            _ => buffer.contents,
        };
        let element = Json::from(self.laid_out(shown, &resource.slots, layout, &inside));
        let mut container = ranges(&own(resource), &inside);
        container.extend(self.takes_a_set(resource).then(|| range(SET, 0, 0, 1)));
        match buffer.kind {
            BufferKind::Bytes { .. } => Object::new(),
            BufferKind::Structured { .. } => object([("resultType", element)]),
            _ => object([
                ("elementType", element),
                ("containerVarLayout", bound(container).into()),
                ("elementVarLayout", self.variable(buffer.contents, &resource.slots, layout, 0, &inside).into()),
            ]),
        }
    }
}
