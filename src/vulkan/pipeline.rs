//! Builds a compute, graphics or ray-tracing pipeline from what its stages declare.

use std::ffi::c_void;

use ash::vk::{self, ShaderStageFlags as Stages};
use spirv::{ExecutionMode, ExecutionModel as Model};

use super::gpu::Gpu;
use super::{Error, heaps};
use crate::binary::module::{Entry, Module, Varying};

pub struct Layout {
    pub sets: Vec<vk::DescriptorSetLayout>,
    pub ranges: Vec<vk::PushConstantRange>,
}

/// All that a pipeline is told of a module.
pub struct Plan<'p> {
    pub words: &'p [u32],
    pub own: &'p [&'p Entry],
    pub companions: &'p [Module],
    /// `None` with descriptor heaps.
    pub layout: Option<Layout>,
    pub has_full_subgroups: bool,
}

/// What every kind of pipeline is made of.
struct Parts<'p> {
    entries: &'p [&'p Entry],
    /// One for each entry.
    stages: &'p [vk::PipelineShaderStageCreateInfo<'p>],
    layout: vk::PipelineLayout,
    /// Flags that don't fit the create info, or null.
    extension: *const c_void,
}

pub struct Pipeline {
    pub raw: vk::Pipeline,
    pub layout: vk::PipelineLayout,
    pub sets: Vec<vk::DescriptorSetLayout>,
    pub bind_point: vk::PipelineBindPoint,
    pub pass: vk::RenderPass,
}

pub fn stage_flag(model: Model) -> Stages {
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

impl Parts<'_> {
    fn find(&self, model: Model) -> Option<&Entry> {
        self.entries.iter().copied().find(|entry| entry.model == model)
    }
}

impl Gpu {
    /// Of some of a module's entry points, and the one in each companion.
    pub fn pipeline(&mut self, module: &Module, own: &[&Entry], companions: &[Module]) -> Result<Pipeline, Error> {
        let mut layout = None;
        if !module.uses_heaps() {
            let range = vk::PushConstantRange::default().size(self.limits().max_push_constants_size);
            layout = Some(Layout { sets: self.set_layouts(own)?, ranges: vec![range.stage_flags(Stages::ALL)] });
        }
        let has_full_subgroups = module.asks_for_full_subgroups();
        self.planned(Plan { words: &module.words, own, companions, layout, has_full_subgroups })
    }

    pub fn planned(&mut self, plan: Plan<'_>) -> Result<Pipeline, Error> {
        let Plan { words, own, companions, layout, has_full_subgroups } = plan;
        let mut entries = own.to_vec();
        let mut shaders = vec![self.shader(words)?; own.len()];
        for companion in companions {
            entries.push(&companion.entries[0]);
            shaders.push(self.shader(&companion.words)?);
        }
        let stage = |index: usize| {
            let stage = vk::PipelineShaderStageCreateInfo::default().stage(stage_flag(entries[index].model));
            stage.module(shaders[index]).name(&entries[index].name)
        };
        let mut stages: Vec<_> = (0..entries.len()).map(stage).collect();
        if has_full_subgroups && own[0].model == Model::GLCompute {
            stages[0].flags = vk::PipelineShaderStageCreateFlags::REQUIRE_FULL_SUBGROUPS;
        }
        if let Some(Layout { sets, ranges }) = layout {
            let layout = self.pipeline_layout(&sets, &ranges)?;
            return self
                .assemble(&Parts { entries: &entries, stages: &stages, layout, extension: std::ptr::null() }, sets);
        }
        let mappings: Vec<_> = entries.iter().map(|entry| heaps::mappings(entry)).collect();
        let lists: Vec<_> = mappings.iter().map(|mappings| heaps::Mappings::new(mappings)).collect();
        for (stage, list) in stages.iter_mut().zip(&lists) {
            stage.p_next = std::ptr::from_ref(list).cast();
        }
        let flags = vk::PipelineCreateFlags2CreateInfoKHR::default().flags(heaps::PIPELINE_FLAG);
        let extension = (&raw const flags).cast();
        self.assemble(
            &Parts { entries: &entries, stages: &stages, layout: vk::PipelineLayout::null(), extension },
            vec![],
        )
    }

    fn pipeline_layout(
        &mut self,
        sets: &[vk::DescriptorSetLayout],
        ranges: &[vk::PushConstantRange],
    ) -> Result<vk::PipelineLayout, Error> {
        let info = vk::PipelineLayoutCreateInfo::default().set_layouts(sets).push_constant_ranges(ranges);
        // SAFETY: what `info` points to is alive.
        let layout = unsafe { self.raw.create_pipeline_layout(&info, None)? };
        Ok(self.own(layout, ash::Device::destroy_pipeline_layout))
    }

    fn assemble(&mut self, parts: &Parts<'_>, sets: Vec<vk::DescriptorSetLayout>) -> Result<Pipeline, Error> {
        let mut pass = vk::RenderPass::null();
        let (made, bind_point) = if parts.find(Model::GLCompute).is_some() {
            (self.compute(parts)?, vk::PipelineBindPoint::COMPUTE)
        } else if parts.find(Model::RayGenerationKHR).is_some() {
            (self.ray_tracing(parts)?, vk::PipelineBindPoint::RAY_TRACING_KHR)
        } else {
            pass = self.render_pass(parts.find(Model::Fragment))?;
            (self.graphics(parts, pass)?, vk::PipelineBindPoint::GRAPHICS)
        };
        let raw = self.own(made[0], ash::Device::destroy_pipeline);
        Ok(Pipeline { raw, layout: parts.layout, sets, bind_point, pass })
    }

    fn compute(&self, parts: &Parts<'_>) -> Result<Vec<vk::Pipeline>, Error> {
        let mut info = vk::ComputePipelineCreateInfo::default().stage(parts.stages[0]).layout(parts.layout);
        info.p_next = parts.extension;
        // SAFETY: what `info` points to is alive.
        let made = unsafe { self.raw.create_compute_pipelines(vk::PipelineCache::null(), &[info], None) };
        Ok(made.map_err(|failure| failure.1)?)
    }

    /// One group for each stage, in order.
    fn ray_tracing(&self, parts: &Parts<'_>) -> Result<Vec<vk::Pipeline>, Error> {
        use vk::RayTracingShaderGroupTypeKHR as Group;
        let none = vk::SHADER_UNUSED_KHR;
        let empty = vk::RayTracingShaderGroupCreateInfoKHR::default()
            .general_shader(none)
            .closest_hit_shader(none)
            .any_hit_shader(none)
            .intersection_shader(none);
        let group = |(index, entry): (u32, &&Entry)| match entry.model {
            Model::ClosestHitKHR => empty.ty(Group::TRIANGLES_HIT_GROUP).closest_hit_shader(index),
            Model::AnyHitKHR => empty.ty(Group::TRIANGLES_HIT_GROUP).any_hit_shader(index),
            Model::IntersectionKHR => empty.ty(Group::PROCEDURAL_HIT_GROUP).intersection_shader(index),
            _ => empty.ty(Group::GENERAL).general_shader(index),
        };
        let groups: Vec<_> = (0..).zip(parts.entries).map(group).collect();
        let mut info = vk::RayTracingPipelineCreateInfoKHR::default()
            .stages(parts.stages)
            .groups(&groups)
            .layout(parts.layout)
            .max_pipeline_ray_recursion_depth(1);
        info.p_next = parts.extension;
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

    fn graphics(&self, parts: &Parts<'_>, pass: vk::RenderPass) -> Result<Vec<vk::Pipeline>, Error> {
        use vk::PrimitiveTopology as Topology;
        let hull = parts.find(Model::TessellationControl);
        let fragment = parts.find(Model::Fragment);
        let attribute = |it: &Varying| vk::VertexInputAttributeDescription {
            location: it.location,
            binding: 0,
            format: format_of(&it.scalar, it.lanes + it.component / 2),
            offset: 0,
        };
        // Inputs that share a location share its attribute, which must reach the last of them.
        let mut inputs: Vec<_> = parts.find(Model::Vertex).iter().flat_map(|it| &it.inputs).collect();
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
            .find(|it| parts.find(Model::Geometry).is_some_and(|geometry| geometry.modes.contains(&it.0)));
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
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&blends);
        let viewport = vk::PipelineViewportStateCreateInfo::default().viewport_count(1).scissor_count(1);
        let raster = vk::PipelineRasterizationStateCreateInfo::default()
            .line_width(1.0)
            .rasterizer_discard_enable(fragment.is_none());
        let samples =
            vk::PipelineMultisampleStateCreateInfo::default().rasterization_samples(vk::SampleCountFlags::TYPE_1);
        let dynamic = vk::PipelineDynamicStateCreateInfo::default()
            .dynamic_states(&[vk::DynamicState::VIEWPORT, vk::DynamicState::SCISSOR]);
        let mut info = vk::GraphicsPipelineCreateInfo::default()
            .stages(parts.stages)
            .vertex_input_state(&vertices)
            .input_assembly_state(&assembly)
            .tessellation_state(&tessellation)
            .viewport_state(&viewport)
            .rasterization_state(&raster)
            .multisample_state(&samples)
            .color_blend_state(&blend)
            .dynamic_state(&dynamic)
            .layout(parts.layout)
            .render_pass(pass);
        info.p_next = parts.extension;
        // SAFETY: what `info` points to is alive.
        Ok(unsafe { self.raw.create_graphics_pipelines(vk::PipelineCache::null(), &[info], None) }
            .map_err(|failure| failure.1)?)
    }
}
