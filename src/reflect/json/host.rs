//! What only the host reads: the shader's own attributes, enums, and what the platform is to be told.

use heck::ToLowerCamelCase;
use serde_json::{Value as Json, json};

use super::{Object, object};
use crate::lang::{Constant, UserAttribute};
use crate::reflect::{
    self, Argument, Attribute, BindingKind, DescriptorType, Enum, LayoutBinding, Need, Reflection, Resource,
    TargetBinding,
};

fn argument(given: &Argument) -> Json {
    match given {
        Argument::Text(text) => json!(text),
        Argument::Bool(value) => json!(value),
        Argument::Integer(value) => json!(value),
        Argument::Float(value) => json!(value),
        Argument::List(values) => values.iter().map(argument).collect(),
        Argument::Other => Json::Null,
    }
}

pub fn number(value: Constant) -> Json {
    argument(&reflect::attributes::number(value))
}

fn attributes(all: &[Attribute]) -> Object {
    let attribute =
        |it: &Attribute| json!({ "name": it.name, "arguments": it.arguments.iter().map(argument).collect::<Json>() });
    object([("userAttribs", if all.is_empty() { Json::Null } else { all.iter().map(attribute).collect() })])
}

pub fn user_attributes(written: &[UserAttribute]) -> Object {
    attributes(&reflect::attributes::attributes(written))
}

pub fn enumeration(declared: &Enum) -> Object {
    let cases: Json = declared.cases.iter().map(|(name, value)| json!({ "name": name, "value": value })).collect();
    let mut described = object([("name", json!(declared.name)), ("cases", cases)]);
    described.extend(attributes(&declared.attributes));
    described
}

fn need(need: Need) -> Object {
    object([
        ("kind", json!(format!("{:?}", need.kind).to_lowercase())),
        ("name", json!(need.name)),
        ("cause", json!(need.cause)),
        ("file", json!(need.location.as_ref().map(|it| it.path().to_string_lossy()))),
        ("line", json!(need.location.as_ref().map(|it| it.start().0))),
    ])
}

fn binding(it: &LayoutBinding) -> Object {
    let held: Vec<_> = it.held.iter().map(|&kind| kind as i32).collect();
    object([
        ("set", json!(it.set)),
        ("binding", json!(it.binding)),
        ("kind", json!(format!("{:?}", it.descriptor_type).to_lower_camel_case())),
        ("descriptorType", json!(it.descriptor_type as i32)),
        ("mutableTypes", json!((it.descriptor_type == DescriptorType::Mutable).then_some(held))),
        ("descriptorCount", json!(it.count)),
        ("stageFlags", json!(it.stages)),
    ])
}

pub fn vulkan(reflection: &Reflection) -> Object {
    let layout = reflection.module_layout();
    object([
        ("needs", reflection.needs().into_iter().map(need).collect()),
        ("bindings", layout.bindings.iter().map(binding).collect()),
        ("pushConstants", json!(layout.push_constants.map(|it| json!({ "size": it.size, "stageFlags": it.stages })))),
    ])
}

fn target_binding(resource: &Resource, it: &TargetBinding) -> Object {
    let mut described = object([
        ("name", json!(resource.name)),
        ("element", json!((resource.count != Some(1)).then_some(it.element))),
        ("range", json!(super::uniforms::range_name(it.range))),
        ("space", json!(it.set)),
        ("index", json!(it.binding)),
        ("usedBy", json!(resource.used_by)),
    ]);
    described.extend(match it.kind {
        BindingKind::UniformBuffer => object([("kind", json!("uniformBuffer"))]),
        BindingKind::StorageBuffer { writes } => object([("kind", json!("storageBuffer")), ("writes", json!(writes))]),
        BindingKind::Texture { is_depth, is_filtered } => {
            object([("kind", json!("texture")), ("depth", json!(is_depth)), ("filtered", json!(is_filtered))])
        }
        BindingKind::StorageTexture { reads, writes } => {
            object([("kind", json!("storageTexture")), ("reads", json!(reads)), ("writes", json!(writes))])
        }
        BindingKind::Sampler { compares } => object([("kind", json!("sampler")), ("compares", json!(compares))]),
    });
    described
}

/// For a platform other than Vulkan.
pub fn target(reflection: &Reflection) -> Object {
    let bindings =
        reflection.resources.iter().flat_map(|it| it.bindings.iter().map(move |own| target_binding(it, own)));
    let sizes = reflection.buffer_sizes.as_ref().map(|it| json!({ "index": it.binding, "buffers": it.buffers }));
    object([
        ("platform", json!(reflection.platform.to_string().to_lowercase())),
        ("entryPoints", reflection.entry_points.iter().map(|it| it.name.as_str()).collect()),
        ("bindings", bindings.collect()),
        ("bufferSizes", json!(sizes)),
    ])
}
