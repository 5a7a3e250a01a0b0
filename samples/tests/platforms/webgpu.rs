//! Runs a module through wgpu, with layouts from reflection.

use slangish::reflect::{BindingKind, Reflection, Resource, TargetBinding};
use slangish::vulkan::Binding;
use slangish::{Output, Stage};
use wgpu::util::DeviceExt;
use wgpu::{BindingResource, BindingType, BufferUsages, ShaderSource, ShaderStages, TextureUsages};

use crate::cases::Trial;

const FLOATS: wgpu::TextureFormat = wgpu::TextureFormat::Rgba32Float;

pub struct Gpu {
    device: wgpu::Device,
    queue: wgpu::Queue,
}

enum Bound {
    Buffer(wgpu::Buffer),
    Texture(wgpu::TextureView),
    Sampler(wgpu::Sampler),
}

struct Slot<'r> {
    resource: &'r Resource,
    own: TargetBinding,
    ty: BindingType,
    bound: Bound,
}

impl Slot<'_> {
    fn layout(&self, reflection: &Reflection) -> wgpu::BindGroupLayoutEntry {
        let flag = |&user: &usize| match reflection.entry_points[user].stage {
            Stage::Vertex => ShaderStages::VERTEX,
            Stage::Fragment => ShaderStages::FRAGMENT,
            _ => ShaderStages::COMPUTE,
        };
        let visibility = self.resource.used_by.iter().map(flag).fold(ShaderStages::NONE, ShaderStages::union);
        wgpu::BindGroupLayoutEntry { binding: self.own.binding, visibility, ty: self.ty, count: None }
    }

    fn entry(&self) -> wgpu::BindGroupEntry<'_> {
        let resource = match &self.bound {
            Bound::Buffer(buffer) => buffer.as_entire_binding(),
            Bound::Texture(view) => BindingResource::TextureView(view),
            Bound::Sampler(sampler) => BindingResource::Sampler(sampler),
        };
        wgpu::BindGroupEntry { binding: self.own.binding, resource }
    }
}

/// A vertex shader that gives a lone fragment shader what the Vulkan runner gives it.
pub fn cover(fragment: &naga::Module) -> String {
    let (mut fields, mut values) = (String::new(), String::new());
    for argument in &fragment.entry_points[0].function.arguments {
        let Some(naga::Binding::Location { location, interpolation, sampling, .. }) = argument.binding else {
            continue;
        };
        let (size, scalar) = fragment.types[argument.ty].inner.vector_size_and_scalar().unwrap();
        let (lanes, letter) =
            (size.map_or(1, |it| it as usize), format!("{:?}", scalar.kind).replace("Sint", "i").to_lowercase());
        let element = format!("{}{}", &letter[..1], 8 * scalar.width);
        let ty = if lanes == 1 { element } else { format!("vec{lanes}<{element}>") };
        let how = format!("{:?}{}", interpolation.unwrap(), sampling.map(|it| format!(", {it:?}")).unwrap_or_default());
        fields += &format!("@location({location}) @interpolate({}) v{location}: {ty}, ", how.to_lowercase());
        let position = if scalar.kind == naga::ScalarKind::Float {
            format!("vec4(uv, 0, 1).{}", &"xyzw"[..lanes])
        } else {
            String::new()
        };
        values += &format!(", {ty}({position})");
    }
    format!(
        "enable f16; struct Out {{ @builtin(position) position: vec4f, {fields} }}
        @vertex fn main(@builtin(vertex_index) id: u32) -> Out {{
            let uv = vec2f(vec2(id & 1, id >> 1)) * 2;
            return Out(vec4(2 * uv.x - 1, 1 - 2 * uv.y, 0, 1){values});
        }}"
    )
}

impl Gpu {
    pub fn open() -> Gpu {
        let adapter = pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default())).unwrap();
        let required_features = adapter.features() & (wgpu::Features::all_webgpu_mask() | wgpu::Features::SUBGROUP);
        let wanted =
            wgpu::DeviceDescriptor { required_features, required_limits: adapter.limits(), ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&wanted)).unwrap();
        Gpu { device, queue }
    }

    fn module(&self, source: ShaderSource<'_>) -> wgpu::ShaderModule {
        self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
    }

    fn texture(&self, [width, height]: [u32; 2], mip_level_count: u32, texels: &[u8]) -> wgpu::Texture {
        let description = wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: FLOATS,
            usage: TextureUsages::TEXTURE_BINDING | TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC,
            view_formats: &[],
            texture_binding_view_dimension: None,
        };
        self.device.create_texture_with_data(&self.queue, &description, Default::default(), texels)
    }

    /// `None` for what this runner can't bind.
    fn slot<'r>(&self, resource: &'r Resource, own: TargetBinding, data: Binding) -> Option<Slot<'r>> {
        let buffer = |ty, contents: &[u8]| {
            let usage = BufferUsages::UNIFORM | BufferUsages::STORAGE | BufferUsages::COPY_SRC;
            let made =
                self.device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage });
            (BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None }, Bound::Buffer(made))
        };
        let view = |texture: wgpu::Texture| {
            let (sample_type, view_dimension) =
                (wgpu::TextureSampleType::Float { filterable: false }, Default::default());
            let ty = BindingType::Texture { sample_type, view_dimension, multisampled: false };
            (ty, Bound::Texture(texture.create_view(&Default::default())))
        };
        let (ty, bound) = match (own.kind, data) {
            (BindingKind::UniformBuffer, Binding::Buffer(bytes)) => buffer(wgpu::BufferBindingType::Uniform, &bytes),
            (BindingKind::StorageBuffer { writes }, Binding::Buffer(bytes)) => {
                buffer(wgpu::BufferBindingType::Storage { read_only: !writes }, &bytes)
            }
            (BindingKind::Sampler { compares: false }, _) => {
                let repeat = wgpu::AddressMode::Repeat;
                let wanted =
                    wgpu::SamplerDescriptor { address_mode_u: repeat, address_mode_v: repeat, ..Default::default() };
                (
                    BindingType::Sampler(wgpu::SamplerBindingType::NonFiltering),
                    Bound::Sampler(self.device.create_sampler(&wanted)),
                )
            }
            (BindingKind::Texture { is_depth: false, .. }, Binding::Images(images)) => {
                view(self.texture(images[0].size, 1, &images[0].texels))
            }
            (BindingKind::Texture { is_depth: false, .. }, Binding::Texture(colours)) => {
                let (count, levels) = (colours.len(), colours.iter().rev().enumerate().rev());
                let texels: Vec<_> = levels.flat_map(|(level, colour)| colour.repeat(1 << (2 * level))).collect();
                view(self.texture([1 << (count - 1); 2], count as u32, bytemuck::cast_slice(&texels)))
            }
            _ => return None,
        };
        Some(Slot { resource, own, ty, bound })
    }

    fn read(&self, size: u64, copy: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer)) -> Vec<u8> {
        let usage = BufferUsages::MAP_READ | BufferUsages::COPY_DST;
        let buffer =
            self.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false });
        let mut commands = self.device.create_command_encoder(&Default::default());
        copy(&mut commands, &buffer);
        self.queue.submit([commands.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., |_| ());
        self.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        buffer.get_mapped_range(..).map(|bytes| bytes.to_vec()).unwrap_or_default()
    }

    /// Says whether it ran. `cover` is the vertex shader for a module that has none.
    pub fn run(&self, output: &Output, cover: Option<&str>, trial: &Trial) -> Result<bool, String> {
        let scope = self.device.push_error_scope(wgpu::ErrorFilter::Validation);
        let verdict = self.attempt(output, cover, trial);
        pollster::block_on(scope.pop()).map_or(verdict, |error| Err(error.to_string()))
    }

    fn attempt(&self, output: &Output, cover: Option<&str>, trial: &Trial) -> Result<bool, String> {
        let reflection = output.reflection.as_ref().unwrap();
        let bindings = reflection
            .resources
            .iter()
            .filter(|it| !it.used_by.is_empty())
            .flat_map(|it| it.bindings.iter().map(move |&own| (it, own)));
        let slots = bindings.map(|(resource, own)| self.slot(resource, own, trial.data(resource, own.element)?));
        let Some(slots) = slots.collect::<Option<Vec<_>>>() else { return Ok(false) };
        let group = |set| {
            let own = || slots.iter().filter(|it| it.own.set == set);
            let entries = &own().map(|it| it.layout(reflection)).collect::<Vec<_>>();
            let layout =
                self.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries });
            let entries = &own().map(Slot::entry).collect::<Vec<_>>();
            (
                self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout: &layout, entries }),
                layout,
            )
        };
        let (groups, layouts): (Vec<_>, Vec<_>) =
            (0..slots.iter().map(|it| it.own.set + 1).max().unwrap_or(0)).map(group).unzip();
        let bind_group_layouts = &layouts.iter().map(Some).collect::<Vec<_>>();
        let layout = self
            .device
            .create_pipeline_layout(&wgpu::PipelineLayoutDescriptor { bind_group_layouts, ..Default::default() });
        let module = self.module(match &output.text {
            Some(text) => ShaderSource::Wgsl(text.into()),
            None => ShaderSource::SpirV(output.spirv.as_ref().unwrap().into()),
        });
        // WebGPU wants as many channels as the target has.
        let mut fragments = reflection.entry_points.iter().filter(|it| it.stage == Stage::Fragment);
        if fragments.any(|it| it.outputs.iter().any(|output| output.location == 0 && output.components < 4)) {
            return Ok(false);
        }
        let job = Job { gpu: self, reflection, module, layout, groups, trial };
        match reflection.entry_points.iter().map(|it| it.stage).collect::<Vec<_>>()[..] {
            [Stage::Compute] => job.dispatch(),
            [Stage::Fragment] | [Stage::Vertex, Stage::Fragment] | [Stage::Fragment, Stage::Vertex] => {
                trial.check_pixels(&job.draw(cover))?
            }
            _ => return Ok(false),
        }
        for slot in &slots {
            if let Bound::Buffer(buffer) = &slot.bound {
                let found =
                    self.read(buffer.size(), |commands, to| commands.copy_buffer_to_buffer(buffer, 0, to, 0, None));
                trial.check_buffer(slot.resource, &found)?;
            }
        }
        Ok(true)
    }
}

struct Job<'j> {
    gpu: &'j Gpu,
    reflection: &'j Reflection,
    module: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
    groups: Vec<wgpu::BindGroup>,
    trial: &'j Trial,
}

impl Job<'_> {
    fn name(&self, stage: Stage) -> Option<&str> {
        self.reflection.entry_points.iter().find(|it| it.stage == stage).map(|it| it.name.as_str())
    }

    fn dispatch(&self) {
        let pipeline = self.gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: Some(&self.layout),
            module: &self.module,
            entry_point: self.name(Stage::Compute),
            compilation_options: Default::default(),
            cache: None,
        });
        let mut commands = self.gpu.device.create_command_encoder(&Default::default());
        let mut pass = commands.begin_compute_pass(&Default::default());
        pass.set_pipeline(&pipeline);
        (0..).zip(&self.groups).for_each(|(set, group)| pass.set_bind_group(set, group, &[]));
        pass.dispatch_workgroups(self.trial.given.groups[0], 1, 1);
        drop(pass);
        self.gpu.queue.submit([commands.finish()]);
    }

    /// Gives the pixels.
    fn draw(&self, cover: Option<&str>) -> Vec<u8> {
        let cover = cover.map(|text| self.gpu.module(ShaderSource::Wgsl(text.into())));
        let pipeline = self.gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&self.layout),
            vertex: wgpu::VertexState {
                module: cover.as_ref().unwrap_or(&self.module),
                entry_point: self.name(Stage::Vertex),
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module: &self.module,
                entry_point: self.name(Stage::Fragment),
                compilation_options: Default::default(),
                targets: &[Some(FLOATS.into())],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        let size @ [width, height] = self.trial.given.size;
        let target = self.gpu.texture(size, 1, &vec![0; (16 * width * height) as usize]);
        let view = &target.create_view(&Default::default());
        let attachment =
            wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops: Default::default() };
        let row = (16 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let padded = self.gpu.read((row * height).into(), |commands, buffer| {
            let mut pass = commands.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(attachment)],
                ..Default::default()
            });
            pass.set_pipeline(&pipeline);
            (0..).zip(&self.groups).for_each(|(set, group)| pass.set_bind_group(set, group, &[]));
            pass.draw(0..if cover.is_some() { 3 } else { self.trial.given.groups[0] }, 0..1);
            drop(pass);
            let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row), ..Default::default() };
            commands.copy_texture_to_buffer(
                target.as_image_copy(),
                wgpu::TexelCopyBufferInfo { buffer, layout },
                target.size(),
            );
        });
        padded.chunks(row as usize).flat_map(|row| &row[..16 * width as usize]).copied().collect()
    }
}
