//! Runs all of a module's entry points as one pipeline, for `slangish run` and the tests.

use ash::vk;
use spirv::ExecutionModel as Model;

use super::module::Module;
use super::pipeline::Pipeline;
use super::{Device, Error};

/// Set and binding.
type Place = (u32, u32);

/// The contents of one binding.
#[derive(Clone, Debug)]
pub enum Binding {
    /// Bytes, for a uniform or a storage buffer.
    Buffer(Vec<u8>),
    /// Square levels of one colour each, the largest first; the last is 1 by 1.
    Texture(Vec<[f32; 4]>),
}

/// One dispatch, draw or trace. Samplers are made as needed.
#[derive(Clone, Debug, Default)]
pub struct Work {
    /// By set and binding. Buffers hold the results afterwards.
    pub bindings: std::collections::BTreeMap<Place, Binding>,
    /// Their bytes.
    pub push_constants: Vec<u8>,
    /// The first is also the number of vertices or rays.
    pub groups: [u32; 3],
    /// Of the target that a fragment shader draws to. Without a stage before it, it covers the whole.
    pub size: [u32; 2],
    /// What the shader printed.
    pub printed: String,
    /// The target afterwards, as 32-bit floats.
    pub pixels: Vec<u8>,
}

struct Buffer {
    raw: vk::Buffer,
    mapped: *mut u8,
}

const GENERAL: vk::ImageLayout = vk::ImageLayout::GENERAL;

fn levels(first: u32, count: u32) -> vk::ImageSubresourceRange {
    vk::ImageSubresourceRange {
        aspect_mask: vk::ImageAspectFlags::COLOR,
        base_mip_level: first,
        level_count: count,
        base_array_layer: 0,
        layer_count: 1,
    }
}

// SAFETY, for all of these: handles are this device's and live until `checked` ends, and the layer checks each call.
impl Device {
    #[doc(hidden)]
    pub fn execute(&mut self, words: &[u32], work: &mut Work) -> Result<(), Error> {
        let module = Module::read(words)?;
        let cover = match &module.entries[..] {
            [only] if only.model == Model::Fragment => Some(super::companions::cover(only)?),
            _ => None,
        };
        self.checked(|device| unsafe {
            let shader = device.shader(words)?;
            let mut stages: Vec<_> = module.entries.iter().map(|entry| (entry, shader)).collect();
            if let Some((words, cover)) = &cover {
                stages.push((&cover.entries[0], device.shader(words)?));
                work.groups[0] = 3;
            }
            let pipeline = device.pipeline(&stages)?;
            device.execute_checked(pipeline, &module, work)
        })?;
        work.printed = self.take_printed();
        Ok(())
    }

    unsafe fn memory(
        &mut self,
        needs: vk::MemoryRequirements,
        wanted: vk::MemoryPropertyFlags,
    ) -> Result<vk::DeviceMemory, Error> {
        let kinds = unsafe { self.instance.raw.get_physical_device_memory_properties(self.physical) }.memory_types;
        let kind = (0..32)
            .find(|&kind| {
                needs.memory_type_bits >> kind & 1 == 1 && kinds[kind as usize].property_flags.contains(wanted)
            })
            .unwrap_or(0);
        let mut flags = vk::MemoryAllocateFlagsInfo::default().flags(vk::MemoryAllocateFlags::DEVICE_ADDRESS);
        let memory = unsafe {
            self.raw.allocate_memory(
                &vk::MemoryAllocateInfo::default()
                    .allocation_size(needs.size)
                    .memory_type_index(kind)
                    .push_next(&mut flags),
                None,
            )?
        };
        Ok(self.own(memory, ash::Device::free_memory))
    }

    unsafe fn buffer(&mut self, bytes: &[u8], extra: vk::BufferUsageFlags) -> Result<Buffer, Error> {
        use vk::BufferUsageFlags as Usage;
        let usage =
            Usage::STORAGE_BUFFER | Usage::UNIFORM_BUFFER | Usage::TRANSFER_DST | Usage::SHADER_DEVICE_ADDRESS | extra;
        unsafe {
            let raw = self
                .raw
                .create_buffer(&vk::BufferCreateInfo::default().size(bytes.len().max(4) as u64).usage(usage), None)?;
            let memory = self.memory(
                self.raw.get_buffer_memory_requirements(raw),
                vk::MemoryPropertyFlags::HOST_VISIBLE | vk::MemoryPropertyFlags::HOST_COHERENT,
            )?;
            self.own(raw, ash::Device::destroy_buffer);
            self.raw.bind_buffer_memory(raw, memory, 0)?;
            let mapped = self.raw.map_memory(memory, 0, vk::WHOLE_SIZE, vk::MemoryMapFlags::empty())?.cast::<u8>();
            mapped.copy_from(bytes.as_ptr(), bytes.len());
            Ok(Buffer { raw, mapped })
        }
    }

    unsafe fn barrier(&self, commands: vk::CommandBuffer, images: &[vk::ImageMemoryBarrier<'_>]) {
        let all = vk::MemoryBarrier::default()
            .src_access_mask(vk::AccessFlags::MEMORY_WRITE)
            .dst_access_mask(vk::AccessFlags::MEMORY_READ | vk::AccessFlags::MEMORY_WRITE);
        let stages = vk::PipelineStageFlags::ALL_COMMANDS;
        unsafe {
            self.raw.cmd_pipeline_barrier(
                commands,
                stages,
                stages | vk::PipelineStageFlags::HOST,
                vk::DependencyFlags::empty(),
                &[all],
                &[],
                images,
            )
        };
    }

    unsafe fn image(
        &mut self,
        commands: vk::CommandBuffer,
        [width, height]: [u32; 2],
        colours: &[[f32; 4]],
    ) -> Result<(vk::Image, vk::ImageView), Error> {
        use vk::ImageUsageFlags as Usage;
        let (format, whole) = (vk::Format::R32G32B32A32_SFLOAT, levels(0, colours.len() as u32));
        let info = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .format(format)
            .extent(vk::Extent3D { width, height, depth: 1 });
        let usage =
            Usage::SAMPLED | Usage::STORAGE | Usage::COLOR_ATTACHMENT | Usage::TRANSFER_SRC | Usage::TRANSFER_DST;
        unsafe {
            let image = self.raw.create_image(
                &info.mip_levels(whole.level_count).array_layers(1).samples(vk::SampleCountFlags::TYPE_1).usage(usage),
                None,
            )?;
            let memory =
                self.memory(self.raw.get_image_memory_requirements(image), vk::MemoryPropertyFlags::empty())?;
            self.own(image, ash::Device::destroy_image);
            self.raw.bind_image_memory(image, memory, 0)?;
            self.barrier(
                commands,
                &[vk::ImageMemoryBarrier::default()
                    .image(image)
                    .new_layout(GENERAL)
                    .dst_access_mask(vk::AccessFlags::MEMORY_WRITE)
                    .subresource_range(whole)],
            );
            for (level, &float32) in (0..).zip(colours) {
                self.raw.cmd_clear_color_image(
                    commands,
                    image,
                    GENERAL,
                    &vk::ClearColorValue { float32 },
                    &[levels(level, 1)],
                );
            }
            let view = self.raw.create_image_view(
                &vk::ImageViewCreateInfo::default()
                    .image(image)
                    .view_type(vk::ImageViewType::TYPE_2D)
                    .format(format)
                    .subresource_range(whole),
                None,
            )?;
            Ok((image, self.own(view, ash::Device::destroy_image_view)))
        }
    }

    /// Gives the buffer behind each binding that has one.
    unsafe fn bind(
        &mut self,
        commands: vk::CommandBuffer,
        pipeline: &Pipeline,
        module: &Module,
        work: &Work,
    ) -> Result<Vec<(Place, Buffer)>, Error> {
        let (descriptors, mut buffers) = (
            module.entries.iter().flat_map(|entry| &entry.descriptors).collect::<std::collections::BTreeMap<_, _>>(),
            Vec::new(),
        );
        if descriptors.is_empty() {
            return Ok(buffers);
        }
        let count = |declared: u32| if declared == 0 { super::pipeline::UNBOUNDED } else { declared };
        let sizes: Vec<_> = descriptors
            .values()
            .map(|it| vk::DescriptorPoolSize { ty: it.0[0], descriptor_count: count(it.1) })
            .collect();
        unsafe {
            let pool = self.raw.create_descriptor_pool(
                &vk::DescriptorPoolCreateInfo::default().max_sets(pipeline.sets.len() as u32).pool_sizes(&sizes),
                None,
            )?;
            let pool = self.own(pool, ash::Device::destroy_descriptor_pool);
            let sets = self.raw.allocate_descriptor_sets(
                &vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool).set_layouts(&pipeline.sets),
            )?;
            let sampler =
                self.raw.create_sampler(&vk::SamplerCreateInfo::default().max_lod(vk::LOD_CLAMP_NONE), None)?;
            let sampler = self.own(sampler, ash::Device::destroy_sampler);
            for (&(set, binding), (kinds, declared)) in descriptors {
                let (mut range, mut image) = (
                    vk::DescriptorBufferInfo::default().range(vk::WHOLE_SIZE),
                    vk::DescriptorImageInfo::default().sampler(sampler).image_layout(GENERAL),
                );
                match work.bindings.get(&(set, binding)) {
                    Some(Binding::Buffer(bytes)) => {
                        buffers.push(((set, binding), self.buffer(bytes, vk::BufferUsageFlags::empty())?));
                        range.buffer = buffers[buffers.len() - 1].1.raw;
                    }
                    Some(Binding::Texture(colours)) => {
                        image.image_view = self.image(commands, [1 << (colours.len() - 1); 2], colours)?.1
                    }
                    None if kinds[0] == vk::DescriptorType::SAMPLER => {}
                    None => return Err(Error::invalid(format!("nothing is given for binding {binding}"))),
                }
                let (ranges, images) = (vec![range; count(*declared) as usize], vec![image; count(*declared) as usize]);
                let write = vk::WriteDescriptorSet::default()
                    .dst_set(sets[set as usize])
                    .dst_binding(binding)
                    .descriptor_type(kinds[0]);
                self.raw.update_descriptor_sets(&[write.buffer_info(&ranges).image_info(&images)], &[]);
            }
            self.raw.cmd_bind_descriptor_sets(commands, pipeline.bind_point, pipeline.layout, 0, &sets, &[]);
        }
        Ok(buffers)
    }

    unsafe fn draw(
        &mut self,
        commands: vk::CommandBuffer,
        pipeline: &Pipeline,
        is_mesh: bool,
        work: &Work,
    ) -> Result<Buffer, Error> {
        let [width, height] = work.size;
        let extent = vk::Extent2D { width, height };
        unsafe {
            let (image, view) = self.image(commands, work.size, &[[0.0; 4]])?;
            let frame = self.raw.create_framebuffer(
                &vk::FramebufferCreateInfo::default()
                    .render_pass(pipeline.pass)
                    .attachments(&[view])
                    .width(width)
                    .height(height)
                    .layers(1),
                None,
            )?;
            let begin = vk::RenderPassBeginInfo::default()
                .render_pass(pipeline.pass)
                .framebuffer(self.own(frame, ash::Device::destroy_framebuffer))
                .render_area(extent.into());
            self.barrier(commands, &[]);
            self.raw.cmd_begin_render_pass(commands, &begin, vk::SubpassContents::INLINE);
            self.raw.cmd_set_viewport(
                commands,
                0,
                &[vk::Viewport::default().width(width as f32).height(height as f32).max_depth(1.0)],
            );
            self.raw.cmd_set_scissor(commands, 0, &[extent.into()]);
            match is_mesh {
                true => ash::ext::mesh_shader::Device::new(&self.instance.raw, &self.raw).cmd_draw_mesh_tasks(
                    commands,
                    work.groups[0],
                    1,
                    1,
                ),
                false => self.raw.cmd_draw(commands, work.groups[0], 1, 0, 0),
            }
            self.raw.cmd_end_render_pass(commands);
            self.barrier(commands, &[]);
            let pixels = self.buffer(&vec![0; 16 * width as usize * height as usize], vk::BufferUsageFlags::empty())?;
            let layer = vk::ImageSubresourceLayers::default().aspect_mask(vk::ImageAspectFlags::COLOR).layer_count(1);
            self.raw.cmd_copy_image_to_buffer(
                commands,
                image,
                GENERAL,
                pixels.raw,
                &[vk::BufferImageCopy::default().image_subresource(layer).image_extent(extent.into())],
            );
            Ok(pixels)
        }
    }

    /// The table has the first stage of each kind.
    unsafe fn trace(
        &mut self,
        commands: vk::CommandBuffer,
        pipeline: &Pipeline,
        module: &Module,
        count: u32,
    ) -> Result<(), Error> {
        let (functions, mut limits) = (
            ash::khr::ray_tracing_pipeline::Device::new(&self.instance.raw, &self.raw),
            vk::PhysicalDeviceRayTracingPipelinePropertiesKHR::default(),
        );
        unsafe {
            self.instance.raw.get_physical_device_properties2(
                self.physical,
                &mut vk::PhysicalDeviceProperties2::default().push_next(&mut limits),
            );
            let (size, mut regions) =
                (limits.shader_group_handle_size, [vk::StridedDeviceAddressRegionKHR::default(); 4]);
            for (region, model) in regions.iter_mut().zip([
                Model::RayGenerationKHR,
                Model::MissKHR,
                Model::ClosestHitKHR,
                Model::CallableKHR,
            ]) {
                if let Some(group) = module.entries.iter().position(|entry| entry.model == model) {
                    let handle =
                        functions.get_ray_tracing_shader_group_handles(pipeline.raw, group as u32, 1, size as usize)?;
                    let table = self.buffer(&handle, vk::BufferUsageFlags::SHADER_BINDING_TABLE_KHR)?;
                    *region = region
                        .device_address(
                            self.raw
                                .get_buffer_device_address(&vk::BufferDeviceAddressInfo::default().buffer(table.raw)),
                        )
                        .size(size.into())
                        .stride(size.into());
                }
            }
            functions.cmd_trace_rays(commands, &regions[0], &regions[1], &regions[2], &regions[3], count, 1, 1);
        }
        Ok(())
    }

    unsafe fn execute_checked(&mut self, pipeline: Pipeline, module: &Module, work: &mut Work) -> Result<(), Error> {
        unsafe {
            let pool = self
                .raw
                .create_command_pool(&vk::CommandPoolCreateInfo::default().queue_family_index(self.family), None)?;
            let pool = self.own(pool, ash::Device::destroy_command_pool);
            let commands = self.raw.allocate_command_buffers(
                &vk::CommandBufferAllocateInfo::default().command_pool(pool).command_buffer_count(1),
            )?[0];
            self.raw.begin_command_buffer(commands, &vk::CommandBufferBeginInfo::default())?;
            self.raw.cmd_bind_pipeline(commands, pipeline.bind_point, pipeline.raw);
            if !work.push_constants.is_empty() {
                work.push_constants.resize(work.push_constants.len().next_multiple_of(4), 0);
                self.raw.cmd_push_constants(
                    commands,
                    pipeline.layout,
                    vk::ShaderStageFlags::ALL,
                    0,
                    &work.push_constants,
                );
            }
            let (buffers, mut pixels) = (self.bind(commands, &pipeline, module, work)?, None);
            self.barrier(commands, &[]);
            match pipeline.bind_point {
                vk::PipelineBindPoint::COMPUTE => {
                    self.raw.cmd_dispatch(commands, work.groups[0], work.groups[1], work.groups[2])
                }
                vk::PipelineBindPoint::GRAPHICS => {
                    pixels = Some(self.draw(
                        commands,
                        &pipeline,
                        module.entries.iter().any(|entry| entry.model == Model::MeshEXT),
                        work,
                    )?)
                }
                _ => self.trace(commands, &pipeline, module, work.groups[0])?,
            }
            self.barrier(commands, &[]);
            self.raw.end_command_buffer(commands)?;
            // The layer has left out whatever it refused, so what remains must not run.
            if self.has_complaints() {
                return Ok(());
            }
            self.raw.queue_submit(
                self.raw.get_device_queue(self.family, 0),
                &[vk::SubmitInfo::default().command_buffers(&[commands])],
                vk::Fence::null(),
            )?;
            self.raw.device_wait_idle()?;
            for (binding, buffer) in buffers {
                if let Some(Binding::Buffer(bytes)) = work.bindings.get_mut(&binding) {
                    buffer.mapped.copy_to(bytes.as_mut_ptr(), bytes.len());
                }
            }
            work.pixels = pixels
                .map(|pixels| {
                    std::slice::from_raw_parts(pixels.mapped, 16 * work.size[0] as usize * work.size[1] as usize)
                        .to_vec()
                })
                .unwrap_or_default();
        }
        Ok(())
    }
}
