//! Runs all of a module's entry points as one pipeline, for `slangish run` and the tests.
//!
//! SAFETY, for all of this folder: handles are the job's device's and live until its check ends, and the layer checks each call.

mod bindings;
mod buffers;
mod images;
mod work;

use ash::vk;
use spirv::ExecutionModel as Model;

pub use work::{Binding, Holder, Image, Pointee, Sampling, Work};

use super::gpu::Gpu;
use super::instance::Layer;
use super::pipeline::Pipeline;
use super::{Device, Error, Needs, companions, unavailable};
use crate::binary::descriptors;
use crate::binary::module::Module;
use crate::binary::needs::Reading;
use buffers::Buffer;

/// Commands that are being recorded.
struct Job<'j> {
    gpu: &'j mut Gpu,
    module: &'j Module,
    commands: vk::CommandBuffer,
    results: bindings::Results,
}

impl Device {
    #[doc(hidden)]
    pub fn execute(&mut self, words: &[u32], work: &mut Work) -> Result<(), Error> {
        self.execute_with(&Module::read(words)?, work, &Needs::default())
    }

    /// For data from a user, whose sizes may not suit the shader: no access leaves its buffer. `printf` works too.
    pub(crate) fn run(choice: Option<&str>, module: &Module, work: &mut Work) -> Result<(), Error> {
        let has_pointers = Reading::of(module).needs.has("bufferDeviceAddress");
        let mut device =
            Device::open_with(if has_pointers { Layer::AlsoGuardsPointers } else { Layer::AlsoPrints }, choice)?;
        let mut robust = Needs::default();
        robust.add("robustBufferAccess");
        robust.add("robustImageAccess");
        let offer = device.offer(&robust)?;
        robust.features = offer.features;
        robust.version = robust.version.min(offer.version);
        device.execute_with(module, work, &robust)
    }

    fn execute_with(&mut self, module: &Module, work: &mut Work, more: &Needs) -> Result<(), Error> {
        let mut needs = self.meet(&Reading::of(module))?;
        if module.uses_heaps() {
            return unavailable("running with descriptor heaps is not supported yet");
        }
        needs.include(more);
        let mut companions = Vec::new();
        if let [only] = &module.entries[..]
            && only.model == Model::Fragment
        {
            needs.include(&Reading::of(companions.push_mut(companions::cover(module, only)?)).needs);
            work.groups[0] = 3;
        }
        // The table of a ray-tracing pipeline's shaders is given by its address.
        if !work.pointees.is_empty() || needs.has("rayTracingPipeline") {
            needs.add("bufferDeviceAddress");
        }
        if descriptors::merged(&module.entries).values().any(|descriptor| descriptor.is_mutable_table()) {
            needs.add("mutableDescriptorType");
        }
        let gpu = self.gpu(&needs)?;
        let verdict = gpu.checked(|gpu| {
            let pipeline = gpu.pipeline(module, &module.entries.iter().collect::<Vec<_>>(), &companions)?;
            Job::begin(gpu, module)?.run(&pipeline, work)
        });
        work.printed = gpu.instance.take_printed();
        verdict
    }
}

impl<'j> Job<'j> {
    fn begin(gpu: &'j mut Gpu, module: &'j Module) -> Result<Job<'j>, Error> {
        let info = vk::CommandPoolCreateInfo::default().queue_family_index(gpu.family);
        let pool = unsafe { gpu.raw.create_command_pool(&info, None)? };
        gpu.own(pool, ash::Device::destroy_command_pool);
        let info = vk::CommandBufferAllocateInfo::default().command_pool(pool).command_buffer_count(1);
        let commands = unsafe { gpu.raw.allocate_command_buffers(&info)? }[0];
        unsafe { gpu.raw.begin_command_buffer(commands, &vk::CommandBufferBeginInfo::default())? };
        Ok(Job { gpu, module, commands, results: Default::default() })
    }

    fn run(mut self, pipeline: &Pipeline, work: &mut Work) -> Result<(), Error> {
        self.place_pointees(work)?;
        unsafe { self.gpu.raw.cmd_bind_pipeline(self.commands, pipeline.bind_point, pipeline.raw) };
        if !work.push_constants.is_empty() {
            let bytes = &mut work.push_constants;
            bytes.resize(bytes.len().next_multiple_of(4), 0);
            unsafe {
                self.gpu.raw.cmd_push_constants(self.commands, pipeline.layout, vk::ShaderStageFlags::ALL, 0, bytes)
            };
        }
        self.bind(pipeline, work)?;
        self.barrier(&[]);
        let [x, y, z] = work.groups;
        let mut pixels = None;
        match pipeline.bind_point {
            vk::PipelineBindPoint::COMPUTE => unsafe { self.gpu.raw.cmd_dispatch(self.commands, x, y, z) },
            vk::PipelineBindPoint::GRAPHICS => pixels = Some(self.draw(pipeline, work)?),
            _ => self.trace(pipeline, x)?,
        }
        self.fetch_images()?;
        self.barrier(&[]);
        unsafe { self.gpu.raw.end_command_buffer(self.commands)? };
        // The layer has left out whatever it refused, so what remains must not run.
        if self.gpu.instance.has_complaints() {
            return Ok(());
        }
        unsafe {
            let queue = self.gpu.raw.get_device_queue(self.gpu.family, 0);
            let commands = [self.commands];
            self.gpu.raw.queue_submit(
                queue,
                &[vk::SubmitInfo::default().command_buffers(&commands)],
                vk::Fence::null(),
            )?;
            self.gpu.raw.device_wait_idle()?;
        }
        self.results.copy_to(work);
        work.pixels = pixels.map(|pixels| pixels.read()).unwrap_or_default();
        Ok(())
    }

    fn barrier(&self, images: &[vk::ImageMemoryBarrier<'_>]) {
        let all = vk::MemoryBarrier::default()
            .src_access_mask(vk::AccessFlags::MEMORY_WRITE)
            .dst_access_mask(vk::AccessFlags::MEMORY_READ | vk::AccessFlags::MEMORY_WRITE);
        let before = vk::PipelineStageFlags::ALL_COMMANDS;
        let after = before | vk::PipelineStageFlags::HOST;
        let flags = vk::DependencyFlags::empty();
        unsafe { self.gpu.raw.cmd_pipeline_barrier(self.commands, before, after, flags, &[all], &[], images) };
    }

    fn position(&self, model: Model) -> Option<usize> {
        self.module.entries.iter().position(|entry| entry.model == model)
    }

    /// Gives the buffer that will have the pixels.
    fn draw(&mut self, pipeline: &Pipeline, work: &Work) -> Result<Buffer, Error> {
        let [width, height] = work.size;
        let area = vk::Rect2D::from(vk::Extent2D { width, height });
        let target = self.plain(work.size, &[[0.0; 4]])?;
        let views = [self.view(target)?];
        let info = vk::FramebufferCreateInfo::default().render_pass(pipeline.pass).attachments(&views);
        let frame = unsafe { self.gpu.raw.create_framebuffer(&info.width(width).height(height).layers(1), None)? };
        self.gpu.own(frame, ash::Device::destroy_framebuffer);
        self.barrier(&[]);

        let begin = vk::RenderPassBeginInfo::default().render_pass(pipeline.pass).framebuffer(frame).render_area(area);
        let viewport = vk::Viewport::default().width(width as f32).height(height as f32).max_depth(1.0);
        let device = &self.gpu.raw;
        unsafe {
            device.cmd_begin_render_pass(self.commands, &begin, vk::SubpassContents::INLINE);
            device.cmd_set_viewport(self.commands, 0, &[viewport]);
            device.cmd_set_scissor(self.commands, 0, &[area]);
            if self.position(Model::MeshEXT).is_some() {
                let meshes = ash::ext::mesh_shader::Device::new(&self.gpu.instance.raw, device);
                meshes.cmd_draw_mesh_tasks(self.commands, work.groups[0], 1, 1);
            } else {
                device.cmd_draw(self.commands, work.groups[0], 1, 0, 0);
            }
            device.cmd_end_render_pass(self.commands);
        }
        self.fetch(target)
    }

    /// The table has the first stage of each kind.
    fn trace(&mut self, pipeline: &Pipeline, count: u32) -> Result<(), Error> {
        let rays = ash::khr::ray_tracing_pipeline::Device::new(&self.gpu.instance.raw, &self.gpu.raw);
        let mut limits = vk::PhysicalDeviceRayTracingPipelinePropertiesKHR::default();
        let mut properties = vk::PhysicalDeviceProperties2::default().push_next(&mut limits);
        unsafe { self.gpu.instance.raw.get_physical_device_properties2(self.gpu.physical, &mut properties) };
        let size = u64::from(limits.shader_group_handle_size);
        let mut regions = [vk::StridedDeviceAddressRegionKHR::default(); 4];
        let models = [Model::RayGenerationKHR, Model::MissKHR, Model::ClosestHitKHR, Model::CallableKHR];
        for (region, model) in regions.iter_mut().zip(models) {
            let Some(group) = self.position(model) else { continue };
            let handle =
                unsafe { rays.get_ray_tracing_shader_group_handles(pipeline.raw, group as u32, 1, size as usize)? };
            let table = self.buffer(&handle, vk::BufferUsageFlags::SHADER_BINDING_TABLE_KHR)?;
            *region = region.device_address(self.address(&table)).size(size).stride(size);
        }
        let [generation, miss, hit, callable] = &regions;
        unsafe { rays.cmd_trace_rays(self.commands, generation, miss, hit, callable, count, 1, 1) };
        Ok(())
    }
}
