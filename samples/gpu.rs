//! A Vulkan device with one command buffer, for the samples that use ash.

#![allow(dead_code, unsafe_op_in_unsafe_fn)] // Each sample uses a part.

use ash::vk;

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// What it makes lasts until the process ends.
pub struct Gpu {
    pub device: ash::Device,
    memory_types: [vk::MemoryType; 32],
    family: u32,
    pub commands: vk::CommandBuffer,
}

/// A buffer that stays mapped.
pub struct Shared {
    pub buffer: vk::Buffer,
    pub address: u64,
    pub bytes: &'static mut [u8],
}

// SAFETY, for all of these: one thread makes every call, and only `submit` leaves the device busy, until it returns.
impl Gpu {
    pub unsafe fn open() -> Result<Gpu> {
        let entry = Box::leak(Box::new(ash::Entry::load()?));
        let instance = entry.create_instance(
            &vk::InstanceCreateInfo::default()
                .application_info(&vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_3)),
            None,
        )?;
        let physical = *instance.enumerate_physical_devices()?.first().ok_or("there is no Vulkan device")?;
        let families = instance.get_physical_device_queue_family_properties(physical);
        let family = families
            .iter()
            .position(|it| it.queue_flags.contains(vk::QueueFlags::GRAPHICS))
            .ok_or("the device can't draw")? as u32;
        let queues = [vk::DeviceQueueCreateInfo::default().queue_family_index(family).queue_priorities(&[1.0])];
        let mut pointers = vk::PhysicalDeviceVulkan12Features::default()
            .buffer_device_address(true)
            .scalar_block_layout(true)
            .runtime_descriptor_array(true);
        let mut rendering = vk::PhysicalDeviceVulkan13Features::default().dynamic_rendering(true);
        let device = instance.create_device(
            physical,
            &vk::DeviceCreateInfo::default()
                .queue_create_infos(&queues)
                .push_next(&mut pointers)
                .push_next(&mut rendering),
            None,
        )?;
        let pool = device.create_command_pool(
            &vk::CommandPoolCreateInfo::default()
                .queue_family_index(family)
                .flags(vk::CommandPoolCreateFlags::RESET_COMMAND_BUFFER),
            None,
        )?;
        let commands = device.allocate_command_buffers(
            &vk::CommandBufferAllocateInfo::default().command_pool(pool).command_buffer_count(1),
        )?[0];
        Ok(Gpu {
            device,
            memory_types: instance.get_physical_device_memory_properties(physical).memory_types,
            family,
            commands,
        })
    }

    pub unsafe fn allocate(
        &self,
        needs: vk::MemoryRequirements,
        wanted: vk::MemoryPropertyFlags,
    ) -> Result<vk::DeviceMemory> {
        let fits = |&index: &u32| {
            needs.memory_type_bits & 1 << index != 0
                && self.memory_types[index as usize].property_flags.contains(wanted)
        };
        let mut addressable = vk::MemoryAllocateFlagsInfo::default().flags(vk::MemoryAllocateFlags::DEVICE_ADDRESS);
        let info = vk::MemoryAllocateInfo::default()
            .allocation_size(needs.size)
            .memory_type_index((0..32).find(fits).ok_or("no memory fits")?);
        Ok(self.device.allocate_memory(&info.push_next(&mut addressable), None)?)
    }

    pub unsafe fn share(&self, size: usize) -> Result<Shared> {
        let usage = vk::BufferUsageFlags::SHADER_DEVICE_ADDRESS | vk::BufferUsageFlags::TRANSFER_DST;
        let buffer =
            self.device.create_buffer(&vk::BufferCreateInfo::default().size(size as u64).usage(usage), None)?;
        let memory = self.allocate(
            self.device.get_buffer_memory_requirements(buffer),
            vk::MemoryPropertyFlags::HOST_VISIBLE | vk::MemoryPropertyFlags::HOST_COHERENT,
        )?;
        self.device.bind_buffer_memory(buffer, memory, 0)?;
        let mapped = self.device.map_memory(memory, 0, vk::WHOLE_SIZE, vk::MemoryMapFlags::empty())?.cast::<u8>();
        mapped.write_bytes(0, size);
        let address = self.device.get_buffer_device_address(&vk::BufferDeviceAddressInfo::default().buffer(buffer));
        Ok(Shared { buffer, address, bytes: std::slice::from_raw_parts_mut(mapped, size) })
    }

    pub unsafe fn wait(&self, transitions: &[vk::ImageMemoryBarrier<'_>]) {
        let (memory, all) = (
            vk::MemoryBarrier::default().src_access_mask(vk::AccessFlags::MEMORY_WRITE),
            vk::PipelineStageFlags::ALL_COMMANDS,
        );
        let (memory, later) =
            (memory.dst_access_mask(vk::AccessFlags::MEMORY_READ), all | vk::PipelineStageFlags::HOST);
        self.device.cmd_pipeline_barrier(
            self.commands,
            all,
            later,
            vk::DependencyFlags::empty(),
            &[memory],
            &[],
            transitions,
        );
    }

    /// Runs what has been recorded, to its end.
    pub unsafe fn submit(&self) -> Result<()> {
        self.device.end_command_buffer(self.commands)?;
        let (queue, commands) = (self.device.get_device_queue(self.family, 0), [self.commands]);
        self.device.queue_submit(queue, &[vk::SubmitInfo::default().command_buffers(&commands)], vk::Fence::null())?;
        Ok(self.device.device_wait_idle()?)
    }
}
