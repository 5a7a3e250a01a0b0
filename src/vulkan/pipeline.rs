//! Builds a compute, graphics or ray-tracing pipeline from what its stages declare.

use std::collections::BTreeMap;

use ash::vk::{self, ShaderStageFlags as Stages};
use spirv::{ExecutionMode, ExecutionModel as Model};

use super::module::{Entry, Varying};
use super::{Device, Error};

/// The descriptors in an array that has no bound.
pub const UNBOUNDED: u32 = 8;

pub type Stage<'e> = (&'e Entry, vk::ShaderModule);

pub struct Pipeline {
    pub raw: vk::Pipeline,
    pub layout: vk::PipelineLayout,
    pub sets: Vec<vk::DescriptorSetLayout>,
    pub bind_point: vk::PipelineBindPoint,
    pub pass: vk::RenderPass,
}

fn stage_flag(model: Model) -> Stages {
    match model {
        Model::Vertex => Stages::VERTEX,
        Model::TessellationControl => Stages::TESSELLATION_CONTROL,
        Model::TessellationEvaluation => Stages::TESSELLATION_EVALUATION,
        Model::Geometry => Stages::GEOMETRY,
        Model::Fragment => Stages::FRAGMENT,
        Model::TaskEXT => Stages::TASK_EXT,
        Model::MeshEXT => Stages::MESH_EXT,
        Model::RayGenerationKHR => Stages::RAYGEN_KHR,
        Model::IntersectionKHR => Stages::INTERSECTION_KHR,
        Model::AnyHitKHR => Stages::ANY_HIT_KHR,
        Model::ClosestHitKHR => Stages::CLOSEST_HIT_KHR,
        Model::MissKHR => Stages::MISS_KHR,
        Model::CallableKHR => Stages::CALLABLE_KHR,
        _ => Stages::COMPUTE,
    }
}

fn format_of(scalar: &str, lanes: u32) -> vk::Format {
    let kind = ["uint", "int", "float"].iter().position(|kind| scalar.starts_with(kind)).unwrap_or(2) as i32;
    // Vulkan numbers these formats by width, then by components, then by kind.
    let first = if scalar.contains("64") {
        vk::Format::R64_UINT.as_raw() + 3 * (lanes as i32 - 1)
    } else {
        vk::Format::R32G32B32A32_UINT.as_raw()
    };
    vk::Format::from_raw(first + kind)
}

fn find<'e>(stages: &[Stage<'e>], model: Model) -> Option<&'e Entry> {
    stages.iter().map(|stage| stage.0).find(|entry| entry.model == model)
}

impl Device {
    pub(super) fn shader(&mut self, words: &[u32]) -> Result<vk::ShaderModule, Error> {
        // SAFETY: the layer validates the words before the driver sees them.
        let shader =
            unsafe { self.raw.create_shader_module(&vk::ShaderModuleCreateInfo::default().code(words), None)? };
        Ok(self.own(shader, ash::Device::destroy_shader_module))
    }

    fn set_layouts(&mut self, stages: &[Stage<'_>]) -> Result<Vec<vk::DescriptorSetLayout>, Error> {
        let mut descriptors = BTreeMap::new();
        for (place, (kinds, count)) in stages.iter().flat_map(|stage| &stage.0.descriptors) {
            let (all, most) = descriptors.entry(place).or_insert((Vec::new(), *count));
            all.extend(kinds.iter().filter(|kind| !all.contains(*kind)).copied().collect::<Vec<_>>());
            *most = if *most == 0 || *count == 0 { 0 } else { *count.max(most) };
        }
        // SAFETY: `physical` is this instance's.
        let most =
            unsafe { self.instance.raw.get_physical_device_properties(self.physical) }.limits.max_bound_descriptor_sets;
        let count = descriptors.keys().last().map_or(0, |last| last.0.saturating_add(1));
        if count > most {
            return Err(Error::Unavailable(format!(
                "the module uses set {}, and this device has only {most} sets; pick another with `--device`",
                count - 1
            )));
        }
        let mut layouts = Vec::new();
        for set in 0..count {
            let (mut bindings, mut lists) = (Vec::new(), Vec::new());
            for (place, (kinds, count)) in descriptors.iter().filter(|(place, _)| place.0 == set) {
                let visible = stages
                    .iter()
                    .filter(|stage| stage.0.descriptors.contains_key(place))
                    .fold(Stages::empty(), |all, stage| all | stage_flag(stage.0.model));
                let combines = kinds.iter().all(|kind| kind.as_raw() <= vk::DescriptorType::SAMPLED_IMAGE.as_raw());
                let kind = match kinds[..] {
                    [only] => only,
                    _ => {
                        if combines {
                            vk::DescriptorType::COMBINED_IMAGE_SAMPLER
                        } else {
                            vk::DescriptorType::MUTABLE_EXT
                        }
                    }
                };
                let visible =
                    if kind == vk::DescriptorType::INPUT_ATTACHMENT { visible & Stages::FRAGMENT } else { visible };
                let count = if *count == 0 { UNBOUNDED } else { *count };
                bindings.push(
                    vk::DescriptorSetLayoutBinding::default()
                        .binding(place.1)
                        .descriptor_type(kind)
                        .descriptor_count(count)
                        .stage_flags(visible),
                );
                lists.push(
                    vk::MutableDescriptorTypeListEXT::default()
                        .descriptor_types(if kind == vk::DescriptorType::MUTABLE_EXT { kinds } else { &[] }),
                );
            }
            let mut mutable = vk::MutableDescriptorTypeCreateInfoEXT::default().mutable_descriptor_type_lists(&lists);
            let mut info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
            if lists.iter().any(|list| list.descriptor_type_count > 0) {
                if !self.extensions.contains(&ash::ext::mutable_descriptor_type::NAME) {
                    return Err(Error::Unavailable("one binding holds several kinds of descriptor, which needs a device with `VK_EXT_mutable_descriptor_type`".into()));
                }
                info = info.push_next(&mut mutable);
            }
            // SAFETY: what `info` points to is alive.
            let layout = unsafe { self.raw.create_descriptor_set_layout(&info, None)? };
            layouts.push(self.own(layout, ash::Device::destroy_descriptor_set_layout));
        }
        Ok(layouts)
    }

    pub(super) fn pipeline(&mut self, stages: &[Stage<'_>]) -> Result<Pipeline, Error> {
        let sets = self.set_layouts(stages)?;
        let infos: Vec<_> = stages
            .iter()
            .map(|stage| {
                vk::PipelineShaderStageCreateInfo::default()
                    .stage(stage_flag(stage.0.model))
                    .module(stage.1)
                    .name(&stage.0.name)
            })
            .collect();
        // SAFETY: every structure outlives the call that reads it, and every handle is this device's.
        unsafe {
            let size = self.instance.raw.get_physical_device_properties(self.physical).limits.max_push_constants_size;
            let ranges = [vk::PushConstantRange { stage_flags: Stages::ALL, offset: 0, size }];
            let layout = self.raw.create_pipeline_layout(
                &vk::PipelineLayoutCreateInfo::default().set_layouts(&sets).push_constant_ranges(&ranges),
                None,
            )?;
            let (layout, mut pass) = (self.own(layout, ash::Device::destroy_pipeline_layout), vk::RenderPass::null());
            let (made, bind_point) = if find(stages, Model::GLCompute).is_some() {
                let info = vk::ComputePipelineCreateInfo::default().stage(infos[0]).layout(layout);
                (
                    self.raw
                        .create_compute_pipelines(vk::PipelineCache::null(), &[info], None)
                        .map_err(|failure| failure.1)?,
                    vk::PipelineBindPoint::COMPUTE,
                )
            } else if find(stages, Model::RayGenerationKHR).is_some() {
                (self.ray_tracing(stages, &infos, layout)?, vk::PipelineBindPoint::RAY_TRACING_KHR)
            } else {
                pass = self.render_pass(find(stages, Model::Fragment))?;
                (self.graphics(stages, &infos, layout, pass)?, vk::PipelineBindPoint::GRAPHICS)
            };
            Ok(Pipeline { raw: self.own(made[0], ash::Device::destroy_pipeline), layout, sets, bind_point, pass })
        }
    }

    /// One group for each stage, in order.
    unsafe fn ray_tracing(
        &self,
        stages: &[Stage<'_>],
        infos: &[vk::PipelineShaderStageCreateInfo<'_>],
        layout: vk::PipelineLayout,
    ) -> Result<Vec<vk::Pipeline>, Error> {
        use vk::RayTracingShaderGroupTypeKHR as Group;
        let none = vk::SHADER_UNUSED_KHR;
        let empty = vk::RayTracingShaderGroupCreateInfoKHR::default()
            .general_shader(none)
            .closest_hit_shader(none)
            .any_hit_shader(none)
            .intersection_shader(none);
        let group = |(index, stage): (u32, &Stage<'_>)| match stage.0.model {
            Model::ClosestHitKHR => empty.ty(Group::TRIANGLES_HIT_GROUP).closest_hit_shader(index),
            Model::AnyHitKHR => empty.ty(Group::TRIANGLES_HIT_GROUP).any_hit_shader(index),
            Model::IntersectionKHR => empty.ty(Group::PROCEDURAL_HIT_GROUP).intersection_shader(index),
            _ => empty.ty(Group::GENERAL).general_shader(index),
        };
        let groups: Vec<_> = (0..).zip(stages).map(group).collect();
        let info = vk::RayTracingPipelineCreateInfoKHR::default()
            .stages(infos)
            .groups(&groups)
            .layout(layout)
            .max_pipeline_ray_recursion_depth(1);
        let functions = ash::khr::ray_tracing_pipeline::Device::new(&self.instance.raw, &self.raw);
        // SAFETY: the module was accepted, so the device has the extension.
        Ok(unsafe {
            functions.create_ray_tracing_pipelines(
                vk::DeferredOperationKHR::null(),
                vk::PipelineCache::null(),
                &[info],
                None,
            )
        }
        .map_err(|failure| failure.1)?)
    }

    fn render_pass(&mut self, fragment: Option<&Entry>) -> Result<vk::RenderPass, Error> {
        let mut attachments = Vec::new();
        let mut references = |wanted: Vec<(u32, &str)>| {
            let count = wanted.iter().map(|it| it.0.min(64) + 1).max().unwrap_or(0);
            let reference = |slot| {
                let attachment = wanted.iter().find(|it| it.0 == slot).map_or(vk::ATTACHMENT_UNUSED, |it| {
                    let description = vk::AttachmentDescription::default()
                        .format(format_of(it.1, 4))
                        .samples(vk::SampleCountFlags::TYPE_1);
                    attachments.push(
                        description.initial_layout(vk::ImageLayout::GENERAL).final_layout(vk::ImageLayout::GENERAL),
                    );
                    attachments.len() as u32 - 1
                });
                vk::AttachmentReference { attachment, layout: vk::ImageLayout::GENERAL }
            };
            (0..count).map(reference).collect::<Vec<_>>()
        };
        let colours = references(
            fragment.iter().flat_map(|it| &it.outputs).map(|it| (it.location, it.scalar.as_str())).collect(),
        );
        let inputs =
            references(fragment.iter().flat_map(|it| &it.attachments).map(|it| (it.0, it.1.as_str())).collect());
        let subpasses = [vk::SubpassDescription::default().color_attachments(&colours).input_attachments(&inputs)];
        // SAFETY: what the info points to is alive.
        let pass = unsafe {
            self.raw.create_render_pass(
                &vk::RenderPassCreateInfo::default().attachments(&attachments).subpasses(&subpasses),
                None,
            )?
        };
        Ok(self.own(pass, ash::Device::destroy_render_pass))
    }

    unsafe fn graphics(
        &self,
        stages: &[Stage<'_>],
        infos: &[vk::PipelineShaderStageCreateInfo<'_>],
        layout: vk::PipelineLayout,
        pass: vk::RenderPass,
    ) -> Result<Vec<vk::Pipeline>, Error> {
        use vk::PrimitiveTopology as Topology;
        let (hull, fragment) = (find(stages, Model::TessellationControl), find(stages, Model::Fragment));
        let attribute = |it: &Varying| vk::VertexInputAttributeDescription {
            location: it.location,
            binding: 0,
            format: format_of(&it.scalar, it.lanes + it.component / 2),
            offset: 0,
        };
        // Inputs that share a location share its attribute, which must reach the last of them.
        let mut inputs: Vec<_> = find(stages, Model::Vertex).iter().flat_map(|it| &it.inputs).collect();
        inputs.sort_by_key(|it| (it.location, std::cmp::Reverse(it.component)));
        inputs.dedup_by_key(|it| it.location);
        let attributes: Vec<_> = inputs.into_iter().map(attribute).collect();
        let buffers = [vk::VertexInputBindingDescription::default().stride(32)];
        let vertices = vk::PipelineVertexInputStateCreateInfo::default()
            .vertex_attribute_descriptions(&attributes)
            .vertex_binding_descriptions(&buffers[..attributes.len().min(1)]);
        let topologies = [
            (ExecutionMode::InputPoints, Topology::POINT_LIST),
            (ExecutionMode::InputLines, Topology::LINE_LIST),
            (ExecutionMode::InputLinesAdjacency, Topology::LINE_LIST_WITH_ADJACENCY),
            (ExecutionMode::InputTrianglesAdjacency, Topology::TRIANGLE_LIST_WITH_ADJACENCY),
        ];
        let wanted = topologies
            .iter()
            .find(|it| find(stages, Model::Geometry).is_some_and(|geometry| geometry.modes.contains(&it.0)));
        let assembly = vk::PipelineInputAssemblyStateCreateInfo::default().topology(if hull.is_some() {
            Topology::PATCH_LIST
        } else {
            wanted.map_or(Topology::TRIANGLE_LIST, |it| it.1)
        });
        let tessellation = vk::PipelineTessellationStateCreateInfo::default()
            .patch_control_points(hull.map_or(3, |hull| hull.vertices));
        let targets = fragment.iter().flat_map(|it| &it.outputs).map(|it| it.location.min(64) + 1).max().unwrap_or(0);
        let blends = vec![
            vk::PipelineColorBlendAttachmentState::default()
                .color_write_mask(vk::ColorComponentFlags::RGBA);
            targets as usize
        ];
        let (blend, viewport) = (
            vk::PipelineColorBlendStateCreateInfo::default().attachments(&blends),
            vk::PipelineViewportStateCreateInfo::default().viewport_count(1).scissor_count(1),
        );
        let raster = vk::PipelineRasterizationStateCreateInfo::default()
            .line_width(1.0)
            .rasterizer_discard_enable(fragment.is_none());
        let samples =
            vk::PipelineMultisampleStateCreateInfo::default().rasterization_samples(vk::SampleCountFlags::TYPE_1);
        let dynamic = vk::PipelineDynamicStateCreateInfo::default()
            .dynamic_states(&[vk::DynamicState::VIEWPORT, vk::DynamicState::SCISSOR]);
        let info = vk::GraphicsPipelineCreateInfo::default()
            .stages(infos)
            .vertex_input_state(&vertices)
            .input_assembly_state(&assembly)
            .tessellation_state(&tessellation)
            .viewport_state(&viewport)
            .rasterization_state(&raster)
            .multisample_state(&samples)
            .color_blend_state(&blend)
            .dynamic_state(&dynamic)
            .layout(layout)
            .render_pass(pass);
        // SAFETY: what `info` points to is alive.
        Ok(unsafe { self.raw.create_graphics_pipelines(vk::PipelineCache::null(), &[info], None) }
            .map_err(|failure| failure.1)?)
    }
}
