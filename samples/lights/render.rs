//! Draws the scene offscreen with ash: one pass fills the G-buffer, and a second lights it.

use ash::vk;

use super::gpu::{Gpu, Result, Shared};
use super::scene::{Ball, Lamp, SIZE};
use super::shader::{self, bindings, entry_points, vulkan};

/// Balls, and lamps.
const MOST: usize = 256;
const G_BUFFER: vk::Format = vk::Format::R32G32B32A32_SFLOAT;
const PICTURE: vk::Format = vk::Format::R8G8B8A8_UNORM;
const EXTENT: vk::Extent2D = vk::Extent2D { width: SIZE[0], height: SIZE[1] };
const GENERAL: vk::ImageLayout = vk::ImageLayout::GENERAL;
const WHOLE: vk::ImageSubresourceRange = vk::ImageSubresourceRange {
    aspect_mask: vk::ImageAspectFlags::COLOR,
    base_mip_level: 0,
    level_count: 1,
    base_array_layer: 0,
    layer_count: 1,
};

pub struct Renderer {
    gpu: Gpu,
    /// The G-buffer's two, then the picture.
    targets: [(vk::Image, vk::ImageView); 3],
    layout: vk::PipelineLayout,
    set: vk::DescriptorSet,
    pipelines: [vk::Pipeline; 2],
    balls: Shared,
    lamps: Shared,
    pixels: Shared,
}

// SAFETY, for all of these: one thread makes every call, and a frame has ended before anything that it used is changed.
impl Renderer {
    pub fn new() -> Result<Renderer> {
        unsafe {
            let gpu = Gpu::open()?;
            let targets = [gpu.target(G_BUFFER)?, gpu.target(G_BUFFER)?, gpu.target(PICTURE)?];
            let (layout, set) = gpu.describe(&[targets[0].1, targets[1].1])?;
            let (balls, lamps) = (gpu.share(MOST * size_of::<Ball>())?, gpu.share(MOST * size_of::<Lamp>())?);
            let pixels = gpu.share((4 * SIZE[0] * SIZE[1]) as usize)?;
            let mut renderer =
                Renderer { gpu, targets, layout, set, pipelines: Default::default(), balls, lamps, pixels };
            renderer.use_shader(shader::SPIRV)?;
            Ok(renderer)
        }
    }

    /// If it fails, the earlier shader stays.
    pub fn use_shader(&mut self, spirv: &[u32]) -> Result<()> {
        let (gpu, device) = (&self.gpu, &self.gpu.device);
        unsafe {
            let module = device.create_shader_module(&vk::ShaderModuleCreateInfo::default().code(spirv), None)?;
            let first = gpu.pipeline(entry_points::describe::stage(module), self.layout, &[G_BUFFER; 2]);
            let second = gpu.pipeline(entry_points::shade::stage(module), self.layout, &[PICTURE]);
            device.destroy_shader_module(module, None);
            std::mem::replace(&mut self.pipelines, [first?, second?])
                .into_iter()
                .for_each(|old| device.destroy_pipeline(old, None));
        }
        Ok(())
    }

    /// The picture as RGBA bytes.
    pub fn draw(&mut self, balls: &[Ball], lamps: &[Lamp]) -> Result<&[u8]> {
        self.balls.bytes[..size_of_val(balls)].copy_from_slice(bytemuck::cast_slice(balls));
        self.lamps.bytes[..size_of_val(lamps)].copy_from_slice(bytemuck::cast_slice(lamps));
        let scene = shader::Scene {
            balls: self.balls.address,
            lamps: self.lamps.address,
            ball_count: balls.len() as u32,
            lamp_count: lamps.len() as u32,
            size: SIZE.map(|side| side as f32),
        };
        let (gpu, device, commands) = (&self.gpu, &self.gpu.device, self.gpu.commands);
        unsafe {
            device.begin_command_buffer(commands, &vk::CommandBufferBeginInfo::default())?;
            let discard = vk::ImageMemoryBarrier::default()
                .subresource_range(WHOLE)
                .new_layout(GENERAL)
                .dst_access_mask(vk::AccessFlags::MEMORY_WRITE);
            gpu.wait(&self.targets.map(|target| discard.image(target.0)));
            device.cmd_bind_descriptor_sets(
                commands,
                vk::PipelineBindPoint::GRAPHICS,
                self.layout,
                bindings::G_BUFFER.set,
                &[self.set],
                &[],
            );
            device.cmd_push_constants(
                commands,
                self.layout,
                vulkan::PUSH_CONSTANT_STAGES,
                0,
                bytemuck::bytes_of(&scene),
            );
            let views = self.targets.map(|target| target.1);
            gpu.pass(self.pipelines[0], &views[..2], 1 + scene.ball_count);
            gpu.pass(self.pipelines[1], &views[2..], 1);

            let layer = vk::ImageSubresourceLayers::default().layer_count(1).aspect_mask(WHOLE.aspect_mask);
            let whole = vk::BufferImageCopy::default().image_extent(EXTENT.into()).image_subresource(layer);
            device.cmd_copy_image_to_buffer(commands, self.targets[2].0, GENERAL, self.pixels.buffer, &[whole]);
            gpu.wait(&[]);
            gpu.submit()?;
        }
        Ok(self.pixels.bytes)
    }
}

#[allow(unsafe_op_in_unsafe_fn)]
impl Gpu {
    unsafe fn target(&self, format: vk::Format) -> Result<(vk::Image, vk::ImageView)> {
        let usage =
            vk::ImageUsageFlags::COLOR_ATTACHMENT | vk::ImageUsageFlags::SAMPLED | vk::ImageUsageFlags::TRANSFER_SRC;
        let info = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .extent(EXTENT.into())
            .format(format)
            .usage(usage);
        let image = self
            .device
            .create_image(&info.samples(vk::SampleCountFlags::TYPE_1).mip_levels(1).array_layers(1), None)?;
        self.device.bind_image_memory(
            image,
            self.allocate(self.device.get_image_memory_requirements(image), vk::MemoryPropertyFlags::DEVICE_LOCAL)?,
            0,
        )?;
        let view = vk::ImageViewCreateInfo::default()
            .view_type(vk::ImageViewType::TYPE_2D)
            .image(image)
            .format(format)
            .subresource_range(WHOLE);
        Ok((image, self.device.create_image_view(&view, None)?))
    }

    /// Makes the set that has the G-buffer as the shader's array of textures.
    unsafe fn describe(&self, views: &[vk::ImageView]) -> Result<(vk::PipelineLayout, vk::DescriptorSet)> {
        let count = views.len() as u32;
        let (layouts, sizes) = (vulkan::Layouts::create(&self.device, count)?, vulkan::pool_sizes(count));
        let pool = self
            .device
            .create_descriptor_pool(&vk::DescriptorPoolCreateInfo::default().pool_sizes(&sizes).max_sets(1), None)?;
        let sets = self.device.allocate_descriptor_sets(
            &vk::DescriptorSetAllocateInfo::default().set_layouts(&layouts.sets).descriptor_pool(pool),
        )?;
        let images: Vec<_> = views
            .iter()
            .map(|&view| vk::DescriptorImageInfo::default().image_view(view).image_layout(GENERAL))
            .collect();
        self.device.update_descriptor_sets(
            &[vk::WriteDescriptorSet::default()
                .dst_set(sets[0])
                .dst_binding(bindings::G_BUFFER.binding)
                .descriptor_type(sizes[0].ty)
                .image_info(&images)],
            &[],
        );
        Ok((layouts.pipeline, sets[0]))
    }

    unsafe fn pipeline(
        &self,
        fragment: vk::PipelineShaderStageCreateInfo<'_>,
        layout: vk::PipelineLayout,
        formats: &[vk::Format],
    ) -> Result<vk::Pipeline> {
        let stages = [entry_points::place::stage(fragment.module), fragment];
        let (viewports, scissors) =
            ([vk::Viewport::default().width(SIZE[0] as f32).height(SIZE[1] as f32)], [EXTENT.into()]);
        let writes = vec![
            vk::PipelineColorBlendAttachmentState::default()
                .color_write_mask(vk::ColorComponentFlags::RGBA);
            formats.len()
        ];
        let state = (
            entry_points::place::vertex_input(),
            vk::PipelineInputAssemblyStateCreateInfo::default().topology(vk::PrimitiveTopology::TRIANGLE_LIST),
            vk::PipelineViewportStateCreateInfo::default().viewports(&viewports).scissors(&scissors),
            vk::PipelineRasterizationStateCreateInfo::default().line_width(1.0),
            vk::PipelineMultisampleStateCreateInfo::default().rasterization_samples(vk::SampleCountFlags::TYPE_1),
            vk::PipelineColorBlendStateCreateInfo::default().attachments(&writes),
        );
        let mut rendering = vk::PipelineRenderingCreateInfo::default().color_attachment_formats(formats);
        let info = vk::GraphicsPipelineCreateInfo::default().layout(layout).stages(&stages).push_next(&mut rendering);
        let info = info.vertex_input_state(&state.0).input_assembly_state(&state.1).viewport_state(&state.2);
        let info = info.rasterization_state(&state.3).multisample_state(&state.4).color_blend_state(&state.5);
        Ok(self
            .device
            .create_graphics_pipelines(vk::PipelineCache::null(), &[info], None)
            .map_err(|failure| failure.1)?[0])
    }

    unsafe fn pass(&self, pipeline: vk::Pipeline, targets: &[vk::ImageView], instances: u32) {
        let attachment = |&view| {
            vk::RenderingAttachmentInfo::default()
                .image_view(view)
                .image_layout(GENERAL)
                .load_op(vk::AttachmentLoadOp::DONT_CARE)
        };
        let attachments: Vec<_> = targets.iter().map(attachment).collect();
        self.device.cmd_begin_rendering(
            self.commands,
            &vk::RenderingInfo::default().render_area(EXTENT.into()).layer_count(1).color_attachments(&attachments),
        );
        self.device.cmd_bind_pipeline(self.commands, vk::PipelineBindPoint::GRAPHICS, pipeline);
        self.device.cmd_draw(self.commands, 6, instances, 0, 0);
        self.device.cmd_end_rendering(self.commands);
        self.wait(&[]);
    }
}
