//! Runs the entry points of `neural.slang`, which find all their data through one push constant.

use ash::vk;

use super::gpu::{Gpu, Result, Shared};
use super::shader::{self, BATCH, FIXED_POINT, PARAMETERS, entry_points, vulkan};

/// Of the picture, in pixels.
pub const SIDE: u32 = 256;

pub struct Trainer {
    gpu: Gpu,
    layout: vk::PipelineLayout,
    train: vk::Pipeline,
    descend: vk::Pipeline,
    draw: vk::Pipeline,
    job: shader::Job,
    loss: Shared,
    pixels: Shared,
}

// SAFETY, for all of these: one thread makes every call, and the device is idle whenever a buffer is touched.
impl Trainer {
    pub fn new() -> Result<Trainer> {
        unsafe {
            let gpu = Gpu::open()?;
            let layout = vulkan::Layouts::create(&gpu.device, 0)?.pipeline;
            let module = vk::ShaderModuleCreateInfo::default().code(shader::SPIRV);
            let module = gpu.device.create_shader_module(&module, None)?;
            let pipeline = |stage| {
                let info = vk::ComputePipelineCreateInfo::default().stage(stage).layout(layout);
                let made = gpu.device.create_compute_pipelines(vk::PipelineCache::null(), &[info], None);
                made.map(|pipelines| pipelines[0]).map_err(|failure| failure.1)
            };
            let start = pipeline(entry_points::start::stage(module))?;
            let train = pipeline(entry_points::train::stage(module))?;
            let descend = pipeline(entry_points::descend::stage(module))?;
            let draw = pipeline(entry_points::draw::stage(module))?;

            let parameters = gpu.share(PARAMETERS as usize * size_of::<shader::Parameter>())?.address;
            let (loss, pixels) = (gpu.share(4)?, gpu.share((2 * SIDE * SIDE * 4) as usize)?);
            let job = shader::Job { parameters, loss: loss.address, pixels: pixels.address, side: SIDE, step: 0 };
            let trainer = Trainer { gpu, layout, train, descend, draw, job, loss, pixels };
            trainer.run(start, PARAMETERS as u32)?;
            Ok(trainer)
        }
    }

    fn run(&self, pipeline: vk::Pipeline, threads: u32) -> Result<()> {
        let (device, commands) = (&self.gpu.device, self.gpu.commands);
        unsafe {
            device.begin_command_buffer(commands, &vk::CommandBufferBeginInfo::default())?;
            device.cmd_bind_pipeline(commands, vk::PipelineBindPoint::COMPUTE, pipeline);
            device.cmd_push_constants(
                commands,
                self.layout,
                vulkan::PUSH_CONSTANT_STAGES,
                0,
                bytemuck::bytes_of(&self.job),
            );
            device.cmd_dispatch(commands, threads.div_ceil(entry_points::train::GROUP_SIZE[0]), 1, 1);
            self.gpu.wait(&[]);
            self.gpu.submit()
        }
    }

    /// Learns from one batch, and gives its mean squared error.
    pub fn step(&mut self) -> Result<f32> {
        self.job.step += 1;
        self.loss.bytes.fill(0);
        self.run(self.train, BATCH as u32)?;
        self.run(self.descend, PARAMETERS as u32)?;
        Ok(bytemuck::pod_read_unaligned::<i32>(self.loss.bytes) as f32 / (FIXED_POINT * BATCH as f32))
    }

    /// The picture and the network's copy, side by side, as RGBA bytes.
    pub fn draw(&mut self) -> Result<&[u8]> {
        self.run(self.draw, 2 * SIDE * SIDE)?;
        Ok(self.pixels.bytes)
    }
}
