//! A logical device with exactly some features and extensions, and the layer's verdict on what is done with it.

use std::ffi::CString;
use std::sync::Arc;

use ash::vk;

use super::features::Chain;
use super::instance::{Complaint, Instance};
use super::{Error, Needs, unavailable};
use crate::Diagnostic;
use crate::diagnostics::Code;

/// How the ids of the rules end that a better device would meet.
#[rustfmt::skip]
const DEVICE_DEPENDENT: &[&str] = &[
    "pCode-08740", "pCode-08742", "-09581", "format-00623", "None-06343",
    "x-06429", "y-06430", "z-06431", "x-06432", "Workgroup-06530", "layout-10069",
    "Independence-06289", "Independence-06290", "Float16-06296", "Float32-06297", "Float64-06298",
    "Float16-06299", "Float32-06300", "Float64-06301",
];

/// A device that has it must be opened with it.
const PORTABILITY: &str = "VK_KHR_portability_subset";

type Cleanup = Box<dyn FnOnce(&ash::Device) + Send>;

pub struct Gpu {
    pub raw: ash::Device,
    pub physical: vk::PhysicalDevice,
    pub family: u32,
    pub enabled: Needs,
    cleanups: Vec<Cleanup>,
    pub instance: Arc<Instance>,
}

impl Complaint {
    fn first_line(&self) -> &str {
        self.text.lines().next().unwrap_or_default()
    }

    fn diagnostic(&self) -> Diagnostic {
        let notes = self.text.lines().skip(1).filter(|line| !line.trim().is_empty()).map(str::to_owned).collect();
        Diagnostic { notes, ..Diagnostic::without_place(Code::Vulkan, format!("{}: {}", self.id, self.first_line())) }
    }
}

fn verdict(complaints: &[Complaint]) -> Result<(), Error> {
    let Some(first) = complaints.first() else { return Ok(()) };
    if complaints.iter().all(|complaint| DEVICE_DEPENDENT.iter().any(|end| complaint.id.ends_with(end))) {
        return unavailable(format!(
            "the module needs more than this device offers as slangish opens it; another `--device` may do. {}",
            first.first_line()
        ));
    }
    Err(Error::Invalid(complaints.iter().map(Complaint::diagnostic).collect()))
}

impl Gpu {
    /// The device must offer all of `needs`.
    pub fn open(instance: Arc<Instance>, physical: vk::PhysicalDevice, needs: &Needs) -> Result<Gpu, Error> {
        let mut extensions = needs.extensions.clone();
        // Its features are parts of plain Vulkan, so all that the device has are enabled.
        let mut portability = vk::PhysicalDevicePortabilitySubsetFeaturesKHR::default();
        let mut tail = std::ptr::null_mut();
        if instance.extensions(physical)?.contains(PORTABILITY) {
            extensions.insert(PORTABILITY.into());
            let mut query = vk::PhysicalDeviceFeatures2::default().push_next(&mut portability);
            // SAFETY, here and below: `physical` is the instance's, and every structure outlives the call.
            unsafe { instance.raw.get_physical_device_features2(physical, &mut query) };
            tail = (&raw mut portability).cast();
        }
        let extensions: Vec<_> = extensions.into_iter().flat_map(CString::new).collect();
        let names: Vec<_> = extensions.iter().map(|name| name.as_ptr()).collect();

        let families = unsafe { instance.raw.get_physical_device_queue_family_properties(physical) };
        let wanted = vk::QueueFlags::GRAPHICS | vk::QueueFlags::COMPUTE;
        let family = families.iter().position(|it| it.queue_flags.contains(wanted)).unwrap_or(0) as u32;
        let queues = [vk::DeviceQueueCreateInfo::default().queue_family_index(family).queue_priorities(&[1.0])];

        let mut chain = Chain::new(needs);
        let mut info = vk::DeviceCreateInfo::default().queue_create_infos(&queues).enabled_extension_names(&names);
        info.p_next = chain.head(tail).cast();
        let created = unsafe { instance.raw.create_device(physical, &info, None) };
        let complaints = instance.take_complaints();
        let opened =
            created.map(|raw| Gpu { raw, physical, family, enabled: needs.clone(), cleanups: vec![], instance });
        verdict(&complaints)?;
        opened.or_else(|result| unavailable(format!("the device can't be opened ({result:?})")))?.with_shader_checks()
    }

    /// The user's settings for the layer can switch these off, and a malformed module would then reach the driver.
    fn with_shader_checks(mut self) -> Result<Gpu, Error> {
        // A header alone: invalid, and harmless to any driver.
        match self.checked(|gpu| gpu.shader(&[spirv::MAGIC_NUMBER, 0x0001_0000, 0, 1, 0])) {
            Err(Error::Invalid(_)) => Ok(self),
            _ => unavailable(
                "the validation layer's settings switch its shader checks off; \
                see `vk_layer_settings.txt` and the `VK_LAYER_` variables",
            ),
        }
    }

    pub fn limits(&self) -> vk::PhysicalDeviceLimits {
        // SAFETY: `physical` is the instance's.
        unsafe { self.instance.raw.get_physical_device_properties(self.physical) }.limits
    }

    pub fn shader(&mut self, words: &[u32]) -> Result<vk::ShaderModule, Error> {
        // SAFETY: the layer validates the words before the driver sees them.
        let shader =
            unsafe { self.raw.create_shader_module(&vk::ShaderModuleCreateInfo::default().code(words), None)? };
        Ok(self.own(shader, ash::Device::destroy_shader_module))
    }

    /// Destroys `handle` when the current check ends.
    pub fn own<H: Copy + Send + 'static>(
        &mut self,
        handle: H,
        destroy: unsafe fn(&ash::Device, H, Option<&vk::AllocationCallbacks<'_>>),
    ) -> H {
        // SAFETY: cleanups run once, in reverse, when the device is idle.
        self.cleanups.push(Box::new(move |device| unsafe { destroy(device, handle, None) }));
        handle
    }

    /// Runs `work`, frees what it made, and fails if the layer complained meanwhile.
    pub fn checked<T>(&mut self, work: impl FnOnce(&mut Gpu) -> Result<T, Error>) -> Result<T, Error> {
        let result = work(self);
        // SAFETY: nothing else uses the queue.
        let idle = unsafe { self.raw.device_wait_idle() };
        self.cleanups.drain(..).rev().for_each(|cleanup| cleanup(&self.raw));
        verdict(&self.instance.take_complaints())?;
        idle?;
        result
    }
}

impl Drop for Gpu {
    fn drop(&mut self) {
        // SAFETY: `checked` has freed everything made from it.
        unsafe { self.raw.destroy_device(None) };
    }
}
