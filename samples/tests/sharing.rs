//! What the bindings of shaders with a module in common share, and their layouts for ash.

#![deny(warnings)]

#[path = "../gpu.rs"]
mod gpu;
#[path = "../../tests/support/environment.rs"]
mod support;

include!(concat!(env!("OUT_DIR"), "/shaders.rs"));

use std::any::TypeId;

use ash::vk;
use slangish::vulkan::{Binding::Buffer, Work};

#[test]
fn an_imported_struct_is_one_type_for_each_layout() {
    let same = [
        TypeId::of::<ground::Weather>(),
        TypeId::of::<water_plain::bindings::Weather>(),
        TypeId::of::<water_foam_1::Weather>(),
    ];
    assert_eq!(same, [same[0]; 3]);
    assert_eq!(TypeId::of::<ground::Fall>(), TypeId::of::<water_plain::Fall>());
    assert_eq!(TypeId::of::<water_plain::Look>(), TypeId::of::<water_foam_1::Look>());
    assert_ne!(TypeId::of::<ground::Weather>(), TypeId::of::<water_plain::bindings::History>());
    assert_ne!(TypeId::of::<ground::Look>(), TypeId::of::<water_plain::Look>());

    let Some(mut device) = support::device("sharing") else { return };
    let mut weather = ground::Weather { fall: ground::Fall::Snow.into(), ..Default::default() };
    weather.gusts[1].towards = [2.0, 3.0];
    let look = water_plain::Look { shine: 10.0, ..Default::default() };
    let buffers = [bytemuck::bytes_of(&weather), &[0; 64], bytemuck::bytes_of(&look)];
    let bindings = (0..).zip(buffers).map(|(binding, bytes)| ((0, binding), Buffer(bytes.to_vec()))).collect();
    let mut work = Work { bindings, groups: [1; 3], ..Work::default() };
    device.execute(water::Permutation { foam: true }.spirv(), &mut work).unwrap();
    let Buffer(bytes) = &work.bindings[&(0, 1)] else { unreachable!() };
    let noted: water_plain::bindings::History = bytemuck::pod_read_unaligned(&bytes[..24]);
    assert_eq!((noted.fall, noted.gusts[1].towards), (5, [20.0, 30.0]));
}

#[test]
fn enums_constants_and_comments_come_along() {
    use ground::Fall;
    assert_eq!([Fall::None, Fall::Rain, Fall::Snow, Fall::Sleet].map(u32::from), [0, 4, 5, 4]);
    assert_eq!((ground::MOST_GUSTS, ground::TURN, ground::CALM), (2, [[0.0, -1.0], [1.0, 0.1]], [0x3c00, 0xc000]));
    assert_eq!((ground::LIMITS_IS_WET, ground::LIMITS_WORST, ground::LIMITS_FAR), (true, 5, f32::INFINITY));
    let code: String = include_str!(concat!(env!("OUT_DIR"), "/shaders.rs")).split_whitespace().collect();
    for commented in ["///Indrops.Rain=4", "///Ofthemoment.//////`uint`,holding`Fall`.pubfall:u32", "///Thesky'sstate."]
    {
        assert!(code.contains(commented), "{commented}");
    }
}

#[test]
fn layouts_and_attributes_are_ash_s() {
    use ground::entry_points::place;
    use ground::vulkan;
    let listed = vulkan::set_bindings(7).map(|set| {
        set.iter().map(|it| (it.binding, it.descriptor_type, it.descriptor_count, it.stage_flags)).collect::<Vec<_>>()
    });
    let fragment = vk::ShaderStageFlags::FRAGMENT;
    let (block, maps) =
        ((0, vk::DescriptorType::UNIFORM_BUFFER, 1, fragment), (3, vk::DescriptorType::SAMPLED_IMAGE, 7, fragment));
    assert!(listed == [vec![block], vec![], vec![maps]]);
    assert!(vulkan::PUSH_CONSTANT_STAGES == vk::ShaderStageFlags::VERTEX && vulkan::PUSH_CONSTANT_RANGES[0].size == 4);
    assert_eq!((vulkan::API_VERSION, vulkan::FEATURES), (vk::API_VERSION_1_2, &["runtimeDescriptorArray"][..]));

    let attributes: Vec<_> = place::VERTEX_ATTRIBUTES.iter().map(|it| (it.location, it.format, it.offset)).collect();
    let (pair, triple) = (vk::Format::R32G32_SFLOAT, vk::Format::R32G32B32_SFLOAT);
    assert!(attributes == [(0, triple, 0), (1, pair, 12), (2, pair, 20), (3, vk::Format::R32_UINT, 28)]);
    assert_eq!((place::VERTEX_BINDINGS[0].stride, std::mem::offset_of!(place::Vertex, tint)), (32, 28));

    let Some(_device) = support::device("sharing") else { return };
    // SAFETY: the device has the one feature, and nothing uses the layouts.
    unsafe {
        let gpu = gpu::Gpu::open().unwrap();
        vulkan::Layouts::create(&gpu.device, 7).unwrap().destroy(&gpu.device);
    }
}
