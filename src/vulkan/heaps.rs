//! The parts of `VK_EXT_descriptor_heap` that a pipeline needs, which ash doesn't have yet.

use std::ffi::c_void;

use ash::vk;

use crate::binary::module::Entry;

/// `VK_PIPELINE_CREATE_2_DESCRIPTOR_HEAP_BIT_EXT`.
pub const PIPELINE_FLAG: vk::PipelineCreateFlags2KHR = vk::PipelineCreateFlags2KHR::from_raw(1 << 36);

/// `VkDescriptorSetAndBindingMappingEXT`.
#[repr(C)]
pub struct Mapping {
    s_type: vk::StructureType,
    p_next: *const c_void,
    set: u32,
    first_binding: u32,
    binding_count: u32,
    resource_mask: u32,
    /// With zeros in both, the descriptors are at the start of the heap.
    source: u32,
    source_data: [u64; 7],
}

/// `VkShaderDescriptorSetAndBindingMappingInfoEXT`.
#[repr(C)]
pub struct Mappings {
    s_type: vk::StructureType,
    p_next: *const c_void,
    count: u32,
    mappings: *const Mapping,
}

/// A pipeline that uses heaps has no layout, so each binding must be given a place in a heap.
pub fn mappings(entry: &Entry) -> Vec<Mapping> {
    let mapping = |&(set, first_binding): &(u32, u32)| Mapping {
        s_type: vk::StructureType::from_raw(1_000_135_005),
        p_next: std::ptr::null(),
        set,
        first_binding,
        binding_count: 1,
        resource_mask: 0x7fff_ffff,
        source: 0,
        source_data: Default::default(),
    };
    entry.descriptors.keys().map(mapping).collect()
}

impl Mappings {
    /// It points to `mappings`.
    pub fn new(mappings: &[Mapping]) -> Mappings {
        Mappings {
            s_type: vk::StructureType::from_raw(1_000_135_006),
            p_next: std::ptr::null(),
            count: mappings.len() as u32,
            mappings: mappings.as_ptr(),
        }
    }
}
