//! Memory, and buffers that the host can see.

use ash::vk::{self, BufferUsageFlags as Usage, MemoryPropertyFlags as Property};

use super::Job;
use crate::vulkan::Error;

/// It lives until the job's check ends.
pub struct Buffer {
    pub raw: vk::Buffer,
    mapped: *mut u8,
    length: usize,
}

impl Buffer {
    pub fn fill(&self, bytes: &[u8]) {
        // SAFETY: the memory is mapped and has `length` bytes, and the device isn't running.
        unsafe { self.mapped.copy_from(bytes.as_ptr(), bytes.len().min(self.length)) };
    }

    pub fn read(&self) -> Vec<u8> {
        // SAFETY: the same.
        unsafe { std::slice::from_raw_parts(self.mapped, self.length) }.to_vec()
    }
}

impl Job<'_> {
    fn has_addresses(&self) -> bool {
        self.gpu.enabled.has("bufferDeviceAddress")
    }

    pub fn memory(&mut self, needs: vk::MemoryRequirements, wanted: Property) -> Result<vk::DeviceMemory, Error> {
        let gpu = &self.gpu;
        let kinds = unsafe { gpu.instance.raw.get_physical_device_memory_properties(gpu.physical) }.memory_types;
        let suits =
            |&kind: &usize| needs.memory_type_bits >> kind & 1 == 1 && kinds[kind].property_flags.contains(wanted);
        let kind = (0..kinds.len()).find(suits).unwrap_or(0);
        let mut info = vk::MemoryAllocateInfo::default().allocation_size(needs.size).memory_type_index(kind as u32);
        let mut flags = vk::MemoryAllocateFlagsInfo::default().flags(vk::MemoryAllocateFlags::DEVICE_ADDRESS);
        if self.has_addresses() {
            info = info.push_next(&mut flags);
        }
        let memory = unsafe { gpu.raw.allocate_memory(&info, None)? };
        Ok(self.gpu.own(memory, ash::Device::free_memory))
    }

    pub fn buffer(&mut self, bytes: &[u8], mut usage: Usage) -> Result<Buffer, Error> {
        if self.has_addresses() {
            usage |= Usage::SHADER_DEVICE_ADDRESS;
        }
        let info = vk::BufferCreateInfo::default().size(bytes.len().max(4) as u64).usage(usage);
        let raw = unsafe { self.gpu.raw.create_buffer(&info, None)? };
        self.gpu.own(raw, ash::Device::destroy_buffer);
        let needs = unsafe { self.gpu.raw.get_buffer_memory_requirements(raw) };
        let memory = self.memory(needs, Property::HOST_VISIBLE | Property::HOST_COHERENT)?;
        unsafe { self.gpu.raw.bind_buffer_memory(raw, memory, 0)? };
        let mapped = unsafe { self.gpu.raw.map_memory(memory, 0, vk::WHOLE_SIZE, vk::MemoryMapFlags::empty())? };
        let buffer = Buffer { raw, mapped: mapped.cast(), length: bytes.len() };
        buffer.fill(bytes);
        Ok(buffer)
    }

    pub fn address(&self, buffer: &Buffer) -> u64 {
        unsafe { self.gpu.raw.get_buffer_device_address(&vk::BufferDeviceAddressInfo::default().buffer(buffer.raw)) }
    }
}
