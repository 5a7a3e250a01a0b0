//! The bindings that `--wgpu` generates. wgpu panics at a layout that doesn't fit its shader.

#[path = "../wgpu/simulation.rs"]
mod simulation;
#[path = "../../tests/support/environment.rs"]
mod support;

use simulation::sprites_tinted_1::{bindings, entry_points, webgpu};
use simulation::{Particle, Step, sprites};

#[test]
fn wgpu_runs_the_particles() {
    let Some(_device) = support::device("wgpu") else { return };
    let particles = [1.0, 4.0].map(|height| Particle { position: [0.0, height, 0.0], ..Default::default() });
    let moved = simulation::advance(&particles, Step { gravity: [0.0, -10.0, 0.0], seconds: 0.5 }).unwrap();
    assert_eq!(moved.iter().map(|it| (it.position[1], it.velocity[1])).collect::<Vec<_>>(), [(1.5, 5.0), (1.5, -5.0)]);
}

#[test]
fn a_render_pipeline_needs_only_the_generated_layouts() {
    let Some(_device) = support::device("wgpu") else { return };
    let adapter = pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default())).unwrap();
    let (device, _) = pollster::block_on(adapter.request_device(&Default::default())).unwrap();
    let module = &webgpu::module(&device);
    _ = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: Some(&webgpu::Layouts::create(&device).pipeline),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(entry_points::place::NAME),
            compilation_options: Default::default(),
            buffers: entry_points::place::VERTEX_BUFFERS,
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(entry_points::paint::NAME),
            compilation_options: Default::default(),
            targets: &[Some(wgpu::TextureFormat::Rgba8Unorm.into())],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    });
    let offsets: Vec<_> = entry_points::place::VERTEX_ATTRIBUTES.iter().map(|it| it.offset).collect();
    assert_eq!((offsets, size_of::<entry_points::place::Vertex>()), (vec![0, 8, 12], 20));
}

#[test]
fn each_half_of_each_element_has_a_binding() {
    assert_eq!([bindings::PAGES, bindings::PAGES_SAMPLER].map(|all| all.map(|it| it.binding)), [[0, 1], [2, 3]]);
    assert_eq!([bindings::SHADOWS, bindings::TINT].map(|it| it.binding), [4, 8]);
}

#[test]
fn a_permutation_gives_its_text() {
    assert_eq!([false, true].map(|tinted| sprites::Permutation { tinted }.wgsl().contains("tint")), [false, true]);
}

#[test]
fn naga_reads_a_simple_module_for_vulkan() {
    use naga::valid::{Capabilities, ValidationFlags, Validator};
    let output = slangish::compile(concat!(env!("CARGO_MANIFEST_DIR"), "/wgpu/particles.slang"), &Default::default());
    let module =
        naga::front::spv::Frontend::new(output.spirv.unwrap().into_iter(), &Default::default()).parse().unwrap();
    Validator::new(ValidationFlags::all(), Capabilities::default()).validate(&module).unwrap();
}
