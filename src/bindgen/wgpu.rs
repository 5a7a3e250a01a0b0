//! Bind group layouts and vertex layouts in wgpu's types.

use heck::ToUpperCamelCase;

use super::vertices::{Attribute, Vertex};
use super::{indented, module};
use crate::lang::Stage;
use crate::reflect::{BindingKind, Dimensions, Image, Reflection, Resource, Scalar, TargetBinding};

fn view(image: &Image) -> Option<String> {
    let dimensions = match image.dimensions {
        Dimensions::One if !image.is_array => "D1",
        Dimensions::Two => "D2",
        Dimensions::Three => "D3",
        Dimensions::Cube => "Cube",
        _ => return None,
    };
    Some(format!("view_dimension: TextureViewDimension::{dimensions}{}", if image.is_array { "Array" } else { "" }))
}

/// From GLSL's name.
fn texture_format(name: &str) -> String {
    if name == "r11fg11fb10f" {
        return "Rg11b10Ufloat".into();
    }
    let kinds = [("snorm", "Snorm"), ("ui", "Uint"), ("i", "Sint"), ("f", "Float")];
    let (channels, kind) =
        kinds.into_iter().find_map(|(end, kind)| Some((name.strip_suffix(end)?, kind))).unwrap_or((name, "Unorm"));
    format!("{}{kind}", channels.to_upper_camel_case())
}

/// `None` for what WebGPU lacks, which the code can't have used.
fn binding_type(resource: &Resource, kind: BindingKind) -> Option<String> {
    let buffer = |ty: &str| {
        format!("Buffer {{ ty: BufferBindingType::{ty}, has_dynamic_offset: false, min_binding_size: None }}")
    };
    Some(match kind {
        BindingKind::UniformBuffer => buffer("Uniform"),
        BindingKind::StorageBuffer { writes } => buffer(&format!("Storage {{ read_only: {} }}", !writes)),
        BindingKind::Sampler { compares } => {
            format!("Sampler(SamplerBindingType::{})", if compares { "Comparison" } else { "Filtering" })
        }
        BindingKind::Texture { is_depth, is_filtered } => {
            let image = resource.image.as_ref()?;
            let texel = match image.scalar {
                _ if is_depth => "Depth".into(),
                Scalar::F16 | Scalar::F32 => format!("Float {{ filterable: {is_filtered} }}"),
                Scalar::I8 | Scalar::I16 | Scalar::I32 => "Sint".into(),
                _ => "Uint".into(),
            };
            let (view, multisampled) = (view(image)?, image.is_multisampled);
            format!("Texture {{ sample_type: TextureSampleType::{texel}, {view}, multisampled: {multisampled} }}")
        }
        BindingKind::StorageTexture { reads, writes } => {
            let image = resource.image.as_ref().filter(|it| it.dimensions != Dimensions::Cube)?;
            let access = if !writes {
                "ReadOnly"
            } else if reads {
                "ReadWrite"
            } else {
                "WriteOnly"
            };
            let (format, view) = (texture_format(image.format?), view(image)?);
            format!(
                "StorageTexture {{ access: StorageTextureAccess::{access}, format: TextureFormat::{format}, {view} }}"
            )
        }
    })
}

fn entry(reflection: &Reflection, resource: &Resource, own: &TargetBinding) -> Option<String> {
    let is_in = |stage| resource.used_by.iter().any(|&user| reflection.entry_points[user].stage == stage);
    let stages = [(Stage::Vertex, "VERTEX"), (Stage::Fragment, "FRAGMENT"), (Stage::Compute, "COMPUTE")];
    let stages: Vec<_> = stages.iter().filter(|it| is_in(it.0)).map(|it| format!("ShaderStages::{}", it.1)).collect();
    let stages =
        stages.into_iter().reduce(|all, next| format!("{all}.union({next})")).unwrap_or("ShaderStages::NONE".into());
    let ty = binding_type(resource, own.kind)?;
    Some(format!(
        "BindGroupLayoutEntry {{ binding: {}, visibility: {stages}, ty: BindingType::{ty}, count: None }},\n",
        own.binding
    ))
}

pub fn layouts(reflection: &Reflection) -> String {
    let mut all: Vec<_> =
        reflection.resources.iter().flat_map(|it| it.bindings.iter().map(move |own| (it, own))).collect();
    // Of several at one binding, the one that is used stays.
    all.sort_by_key(|(resource, own)| (own.set, own.binding, resource.used_by.is_empty()));
    all.dedup_by_key(|(_, own)| (own.set, own.binding));
    let count = all.last().map_or(0, |(_, last)| last.set + 1);
    let group = |set| {
        let entries =
            all.iter().filter(|it| it.1.set == set).filter_map(|(resource, own)| entry(reflection, resource, own));
        format!("&[\n{}],\n", indented(&entries.collect::<String>()))
    };
    let groups = indented(&(0..count).map(group).collect::<String>());
    let source = if reflection.platform.is_text() { "Wgsl(super::WGSL.into())" } else { "SpirV(super::SPIRV.into())" };
    let text = format!(
        "use ::wgpu::*;

/// The entries of each bind group.
pub const GROUPS: [&[BindGroupLayoutEntry]; {count}] = [
{groups}];

pub fn module(device: &Device) -> ShaderModule {{
    device.create_shader_module(ShaderModuleDescriptor {{ label: Some(module_path!()), source: ShaderSource::{source} }})
}}

/// They serve a pipeline of any of the entry points.
#[derive(Clone)]
pub struct Layouts {{
    pub groups: [BindGroupLayout; {count}],
    pub pipeline: PipelineLayout,
}}

impl Layouts {{
    pub fn create(device: &Device) -> Self {{
        let label = Some(module_path!());
        let groups = GROUPS.map(|entries| device.create_bind_group_layout(&BindGroupLayoutDescriptor {{ label, entries }}));
        let bind_group_layouts = &groups.each_ref().map(Some);
        let pipeline = device.create_pipeline_layout(&PipelineLayoutDescriptor {{ label, bind_group_layouts, immediate_size: 0 }});
        Self {{ groups, pipeline }}
    }}
}}
"
    );
    module("/// What wgpu is told of the module, in its types.", "webgpu", &text)
}

/// Three halves are read as four, which the padding after them allows.
fn vertex_format(it: &Attribute) -> String {
    let kind = match it.scalar {
        Scalar::F16 | Scalar::F32 | Scalar::F64 => "Float",
        Scalar::I8 | Scalar::I16 | Scalar::I32 => "Sint",
        _ => "Uint",
    };
    let lanes = if it.scalar.bytes() < 4 { it.components.next_power_of_two() } else { it.components };
    format!("{kind}{}{}", 8 * it.scalar.bytes(), if lanes > 1 { format!("x{lanes}") } else { String::new() })
}

pub fn vertex_buffers(vertex: &Vertex) -> String {
    let attributes = vertex.attributes.iter().map(|it| {
        let (format, Attribute { offset, location, .. }) = (vertex_format(it), it);
        format!("    ::wgpu::VertexAttribute {{ format: ::wgpu::VertexFormat::{format}, offset: {offset}, shader_location: {location} }},\n")
    });
    let buffer = format!(
        "Some(::wgpu::VertexBufferLayout {{ array_stride: {}, step_mode: ::wgpu::VertexStepMode::Vertex, attributes: VERTEX_ATTRIBUTES }})",
        vertex.size
    );
    format!(
        "
/// Of a [`Vertex`] in buffer 0.
pub const VERTEX_ATTRIBUTES: &[::wgpu::VertexAttribute] = &[
{}];
pub const VERTEX_BUFFERS: &[Option<::wgpu::VertexBufferLayout<'static>>] = &[{}];
",
        attributes.collect::<String>(),
        if vertex.attributes.is_empty() { "" } else { &buffer }
    )
}
