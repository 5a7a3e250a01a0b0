//! Runs `particles.slang` through wgpu, as WGSL, with the generated structs and layouts.

use wgpu::BufferUsages as Usage;
use wgpu::util::DeviceExt;

include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
pub use particles::{Particle, Step};
use particles::{bindings, entry_points::advance, webgpu};

pub fn advance(particles: &[Particle], step: Step) -> Result<Vec<Particle>, Box<dyn std::error::Error>> {
    let adapter = pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default()))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
    let layouts = webgpu::Layouts::create(&device);
    let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: Some(&layouts.pipeline),
        module: &webgpu::module(&device),
        entry_point: Some(advance::NAME),
        compilation_options: Default::default(),
        cache: None,
    });

    let buffer =
        |contents, usage| device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage });
    let uniforms = buffer(bytemuck::bytes_of(&step), Usage::UNIFORM);
    let storage = buffer(bytemuck::cast_slice(particles), Usage::STORAGE | Usage::COPY_SRC);
    let results = buffer(bytemuck::cast_slice(particles), Usage::MAP_READ | Usage::COPY_DST);
    let entries = [(bindings::STEP, &uniforms), (bindings::PARTICLES, &storage)];
    let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &layouts.groups[bindings::STEP.set as usize],
        entries: &entries
            .map(|(at, buffer)| wgpu::BindGroupEntry { binding: at.binding, resource: buffer.as_entire_binding() }),
    });

    let mut commands = device.create_command_encoder(&Default::default());
    let mut pass = commands.begin_compute_pass(&Default::default());
    pass.set_pipeline(&pipeline);
    pass.set_bind_group(bindings::STEP.set, &group, &[]);
    pass.dispatch_workgroups((particles.len() as u32).div_ceil(advance::GROUP_SIZE[0]), 1, 1);
    drop(pass);
    commands.copy_buffer_to_buffer(&storage, 0, &results, 0, storage.size());
    queue.submit([commands.finish()]);
    results.map_async(wgpu::MapMode::Read, .., |_| ());
    device.poll(wgpu::PollType::wait_indefinitely())?;
    Ok(bytemuck::cast_slice(&results.get_mapped_range(..)?).to_vec())
}
