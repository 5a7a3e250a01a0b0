//! Set layouts, push constants and vertex attributes in ash's types.

use super::vertices::{Vertex, format};
use super::{indented, module};
use crate::reflect::{DescriptorType, LayoutBinding, NeedKind, PipelineLayout, Reflection};

fn binding(it: &LayoutBinding) -> String {
    let count = it.count.map_or("unbounded".into(), |count| count.to_string());
    format!("binding({}, {}, {count}, {:#x})", it.binding, it.descriptor_type as i32, it.stages)
}

fn list(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}

/// `each` of a set's bindings, as an expression that `open` starts, for each set.
fn for_sets(layout: &PipelineLayout, open: &str, each: impl Fn(&LayoutBinding) -> String) -> String {
    let sets = (0..layout.set_count()).map(|set| format!("{open}[{}],\n", list(layout.set(set).map(&each))));
    indented(&indented(&sets.collect::<String>()))
}

fn needs(reflection: &Reflection) -> String {
    let needs = reflection.needs();
    let names =
        |kind, prefix: &str| list(needs.iter().filter(|it| it.kind == kind).map(|it| format!("{prefix}{:?}", it.name)));
    format!(
        "/// The least `apiVersion`.
pub const API_VERSION: u32 = vk::make_api_version(0, {}, 0);
/// The device extensions to enable.
pub const EXTENSIONS: &[&::core::ffi::CStr] = &[{}];
/// The features to enable, by Vulkan's names.
pub const FEATURES: &[&str] = &[{}];
",
        needs[0].name.replace('.', ", "),
        names(NeedKind::Extension, "c"),
        names(NeedKind::Feature, "")
    )
}

pub fn layouts(reflection: &Reflection) -> String {
    let layout = reflection.module_layout();
    let (needs, count) = (needs(reflection), layout.set_count());
    let stages = layout.push_constants.map_or(0, |it| it.stages);
    let range =
        |size| format!("vk::PushConstantRange {{ stage_flags: PUSH_CONSTANT_STAGES, offset: 0, size: {size} }}");
    let ranges = layout.push_constants.map(|it| range(it.size)).unwrap_or_default();
    let sets = for_sets(&layout, "::std::vec!", binding);
    let raw = |kind: DescriptorType| format!("vk::DescriptorType::from_raw({})", kind as i32);
    let held = for_sets(&layout, "&", |it| format!("&[{}]", list(it.held.iter().copied().map(raw))));
    let text = format!(
        "use ::ash::vk;

{needs}
/// What `cmd_push_constants` takes.
pub const PUSH_CONSTANT_STAGES: vk::ShaderStageFlags = vk::ShaderStageFlags::from_raw({stages:#x});
pub const PUSH_CONSTANT_RANGES: &[vk::PushConstantRange] = &[{ranges}];

fn binding(number: u32, kind: i32, count: u32, stages: u32) -> vk::DescriptorSetLayoutBinding<'static> {{
    vk::DescriptorSetLayoutBinding::default()
        .binding(number)
        .descriptor_type(vk::DescriptorType::from_raw(kind))
        .descriptor_count(count)
        .stage_flags(vk::ShaderStageFlags::from_raw(stages))
}}

/// The bindings of each set. An array without a size gets `unbounded` descriptors.
#[allow(unused_variables)]
pub fn set_bindings(unbounded: u32) -> [::std::vec::Vec<vk::DescriptorSetLayoutBinding<'static>>; {count}] {{
    [
{sets}    ]
}}

/// What a pool needs for one of each set.
pub fn pool_sizes(unbounded: u32) -> ::std::vec::Vec<vk::DescriptorPoolSize> {{
    let bindings = set_bindings(unbounded).concat();
    bindings.iter().map(|it| vk::DescriptorPoolSize {{ ty: it.descriptor_type, descriptor_count: it.descriptor_count }}).collect()
}}

/// They serve a pipeline of any of the entry points.
#[derive(Clone, Copy)]
pub struct Layouts {{
    pub sets: [vk::DescriptorSetLayout; {count}],
    pub pipeline: vk::PipelineLayout,
}}

impl Layouts {{
    /// # Safety
    ///
    /// The device is alive, and has [`EXTENSIONS`] and [`FEATURES`].
    pub unsafe fn create(device: &::ash::Device, unbounded: u32) -> ::ash::prelude::VkResult<Self> {{
        // What each binding of a mutable type may hold.
        let held: [&[&[vk::DescriptorType]]; {count}] = [
{held}        ];
        let mut all = Self {{ sets: [vk::DescriptorSetLayout::null(); {count}], pipeline: vk::PipelineLayout::null() }};
        for (index, (bindings, held)) in set_bindings(unbounded).iter().zip(held).enumerate() {{
            let lists: ::std::vec::Vec<_> = held.iter().map(|it| vk::MutableDescriptorTypeListEXT::default().descriptor_types(it)).collect();
            let mut mutable = vk::MutableDescriptorTypeCreateInfoEXT::default().mutable_descriptor_type_lists(&lists);
            let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(bindings);
            let info = if held.iter().all(|it| it.is_empty()) {{ info }} else {{ info.push_next(&mut mutable) }};
            let set = unsafe {{ device.create_descriptor_set_layout(&info, None).inspect_err(|_| all.destroy(device))? }};
            all.sets.as_mut_slice()[index] = set;
        }}
        let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&all.sets).push_constant_ranges(PUSH_CONSTANT_RANGES);
        all.pipeline = unsafe {{ device.create_pipeline_layout(&info, None).inspect_err(|_| all.destroy(device))? }};
        Ok(all)
    }}

    /// # Safety
    ///
    /// They are the device's, and are not used again.
    pub unsafe fn destroy(self, device: &::ash::Device) {{
        unsafe {{ device.destroy_pipeline_layout(self.pipeline, None) }};
        self.sets.into_iter().for_each(|set| unsafe {{ device.destroy_descriptor_set_layout(set, None) }});
    }}
}}
"
    );
    module("/// What Vulkan is told of the module, in ash's types.", "vulkan", &text)
}

pub const STAGE: &str = "
/// This entry point as a pipeline's stage.
pub fn stage(module: ::ash::vk::ShaderModule) -> ::ash::vk::PipelineShaderStageCreateInfo<'static> {
    ::ash::vk::PipelineShaderStageCreateInfo::default().stage(::ash::vk::ShaderStageFlags::from_raw(STAGE)).module(module).name(C_NAME)
}
";

pub fn vertex_input(vertex: &Vertex) -> String {
    let attributes = vertex.attributes.iter().map(|it| {
        format!(
            "    ::ash::vk::VertexInputAttributeDescription {{ location: {}, binding: 0, format: ::ash::vk::Format::from_raw({}), offset: {} }},\n",
            it.location,
            format(it.scalar, it.components),
            it.offset
        )
    });
    let buffer = format!(
        "::ash::vk::VertexInputBindingDescription {{ binding: 0, stride: {}, input_rate: ::ash::vk::VertexInputRate::VERTEX }}",
        vertex.size
    );
    format!(
        "
/// Of a [`Vertex`] in buffer 0.
pub const VERTEX_ATTRIBUTES: &[::ash::vk::VertexInputAttributeDescription] = &[
{}];
pub const VERTEX_BINDINGS: &[::ash::vk::VertexInputBindingDescription] = &[{}];

pub fn vertex_input() -> ::ash::vk::PipelineVertexInputStateCreateInfo<'static> {{
    ::ash::vk::PipelineVertexInputStateCreateInfo::default().vertex_binding_descriptions(VERTEX_BINDINGS).vertex_attribute_descriptions(VERTEX_ATTRIBUTES)
}}
",
        attributes.collect::<String>(),
        if vertex.attributes.is_empty() { "" } else { &buffer }
    )
}
