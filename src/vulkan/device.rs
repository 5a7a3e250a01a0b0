//! Opens a device with the validation layer, and collects what the layer says.

use std::ffi::{CStr, c_void};
use std::sync::Mutex;

use ash::vk;

use super::Error;
use crate::Diagnostic;
use crate::diagnostics::Code;

/// How the ids of the rules end that a better device would meet.
#[rustfmt::skip]
const DEVICE_DEPENDENT: &[&str] = &[
    "pCode-08740", "pCode-08742", "storageInputOutput16-11162", "-09581", "format-00623",
    "None-06335", "None-06336", "None-06337", "None-06338", "None-06339", "None-06343",
    "x-06429", "y-06430", "z-06431", "x-06432", "Workgroup-06530", "layout-10069",
];

const LAYER: &CStr = c"VK_LAYER_KHRONOS_validation";
/// The room for what one dispatch prints.
const PRINTED_BYTES: [u8; 4] = (1u32 << 20).to_ne_bytes();

/// A Vulkan device that could be opened.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DeviceInfo {
    /// As the driver gives it.
    pub name: String,
    /// Major and minor.
    pub api_version: (u32, u32),
}

#[derive(Default)]
struct Messages {
    /// The id and text of each.
    errors: Mutex<Vec<(String, String)>>,
    printed: Mutex<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Layer {
    Absent,
    Checks,
    AlsoPrints,
}

type Cleanup = Box<dyn FnOnce(&ash::Device) + Send>;

pub(super) struct Instance {
    pub raw: ash::Instance,
    messenger: Option<(ash::ext::debug_utils::Instance, vk::DebugUtilsMessengerEXT)>,
    messages: Box<Messages>,
    /// Keeps the loader loaded.
    _entry: ash::Entry,
}

/// An open device, with the shader features that it has enabled.
pub struct Device {
    pub(super) raw: ash::Device,
    pub(super) physical: vk::PhysicalDevice,
    pub(super) family: u32,
    pub(super) extensions: Vec<&'static CStr>,
    cleanups: Vec<Cleanup>,
    pub(super) instance: Instance,
}

fn unavailable<T>(why: impl Into<String>) -> Result<T, Error> {
    Err(Error::Unavailable(why.into()))
}

/// Returns true for an error, which makes the layer skip the call: a module that it refuses never reaches the driver.
unsafe extern "system" fn collect(
    severity: vk::DebugUtilsMessageSeverityFlagsEXT,
    _: vk::DebugUtilsMessageTypeFlagsEXT,
    data: *const vk::DebugUtilsMessengerCallbackDataEXT<'_>,
    messages: *mut c_void,
) -> vk::Bool32 {
    // SAFETY: the layer passes valid data, and `messages` is the box that outlives the messenger.
    let (data, messages) = unsafe { (&*data, &*messages.cast::<Messages>()) };
    let text = |text: Option<&CStr>| text.map(|text| text.to_string_lossy().into_owned()).unwrap_or_default();
    // SAFETY: both are null or C strings.
    let (id, message) = unsafe { (text(data.message_id_name_as_c_str()), text(data.message_as_c_str())) };
    let is_error = severity == vk::DebugUtilsMessageSeverityFlagsEXT::ERROR;
    if is_error && let Ok(mut errors) = messages.errors.lock() {
        errors.push((id, message));
    } else if id.ends_with("DEBUG-PRINTF")
        && let Ok(mut printed) = messages.printed.lock()
    {
        *printed += message.split_once("DebugPrintf:\n").map_or(&*message, |split| split.1);
    }
    is_error.into()
}

impl Instance {
    fn new(layer: Layer) -> Result<Instance, Error> {
        let with_layer = layer != Layer::Absent;
        // SAFETY: this loads the system's Vulkan loader, and passes it structures that outlive each call.
        unsafe {
            let entry = ash::Entry::load()
                .or_else(|_| unavailable("there is no Vulkan loader; install `libvulkan1`, or the Vulkan SDK"))?;
            if with_layer
                && !entry
                    .enumerate_instance_layer_properties()?
                    .iter()
                    .any(|layer| layer.layer_name_as_c_str() == Ok(LAYER))
            {
                return unavailable(
                    "the Khronos validation layer is missing; install `vulkan-validationlayers`, or the Vulkan SDK",
                );
            }
            let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_3);
            let (layers, extensions) = (
                [LAYER.as_ptr()],
                [ash::ext::debug_utils::NAME.as_ptr(), ash::ext::validation_features::NAME.as_ptr()],
            );
            // The layer's cache would let a module pass unseen because it passed under other features.
            let mut features = vk::ValidationFeaturesEXT::default()
                .disabled_validation_features(&[vk::ValidationFeatureDisableEXT::SHADER_VALIDATION_CACHE])
                .enabled_validation_features(if layer == Layer::AlsoPrints {
                    &[vk::ValidationFeatureEnableEXT::DEBUG_PRINTF]
                } else {
                    &[]
                });
            // By default the layer stops reporting a rule after ten breaches, and so would pass the eleventh.
            let no_limit = 0u32.to_ne_bytes();
            let setting = [(c"duplicate_message_limit", &no_limit), (c"printf_buffer_size", &PRINTED_BYTES)].map(
                |(name, value)| vk::LayerSettingEXT {
                    value_count: 1,
                    ..vk::LayerSettingEXT::default()
                        .layer_name(LAYER)
                        .setting_name(name)
                        .ty(vk::LayerSettingTypeEXT::UINT32)
                        .values(value)
                },
            );
            let mut settings = vk::LayerSettingsCreateInfoEXT::default().settings(&setting);
            let messages = Box::<Messages>::default();
            let listener = vk::DebugUtilsMessengerCreateInfoEXT::default()
                .message_severity(
                    vk::DebugUtilsMessageSeverityFlagsEXT::ERROR | vk::DebugUtilsMessageSeverityFlagsEXT::INFO,
                )
                .message_type(vk::DebugUtilsMessageTypeFlagsEXT::VALIDATION)
                .pfn_user_callback(Some(collect))
                .user_data(std::ptr::from_ref(&*messages).cast_mut().cast());
            // Without a listener from the start, the layer writes to standard output.
            let mut early_listener = listener;
            let mut info = vk::InstanceCreateInfo::default().application_info(&application);
            if with_layer {
                info = info
                    .enabled_layer_names(&layers)
                    .enabled_extension_names(&extensions)
                    .push_next(&mut features)
                    .push_next(&mut settings)
                    .push_next(&mut early_listener);
            }
            let raw = entry.create_instance(&info, None).or_else(|result| match result {
                vk::Result::ERROR_LAYER_NOT_PRESENT => unavailable("the Khronos validation layer can't be loaded; reinstall `vulkan-validationlayers`"),
                _ => unavailable(format!("there is no Vulkan driver ({result:?}); install your GPU's, or `mesa-vulkan-drivers` to run on the CPU")),
            })?;
            let utils = ash::ext::debug_utils::Instance::new(&entry, &raw);
            let messenger = with_layer
                .then(|| utils.create_debug_utils_messenger(&listener, None))
                .transpose()?
                .map(|messenger| (utils, messenger));
            Ok(Instance { raw, messenger, messages, _entry: entry })
        }
    }

    fn devices(&self) -> Vec<(vk::PhysicalDevice, DeviceInfo)> {
        // SAFETY: the instance is alive, and the handles are its own.
        let found = unsafe { self.raw.enumerate_physical_devices() }.unwrap_or_default().into_iter();
        let describe = |device| {
            let properties = unsafe { self.raw.get_physical_device_properties(device) };
            let name = properties.device_name_as_c_str().unwrap_or_default().to_string_lossy().into_owned();
            (
                device,
                DeviceInfo {
                    name,
                    api_version: (
                        vk::api_version_major(properties.api_version),
                        vk::api_version_minor(properties.api_version),
                    ),
                },
            )
        };
        found.map(describe).collect()
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        // SAFETY: a device holds its instance, and is destroyed first.
        unsafe {
            self.messenger.iter().for_each(|(utils, messenger)| utils.destroy_debug_utils_messenger(*messenger, None));
            self.raw.destroy_instance(None);
        }
    }
}

/// The devices, in the order that numbers them.
pub fn devices() -> Result<Vec<DeviceInfo>, Error> {
    Ok(Instance::new(Layer::Absent)?.devices().into_iter().map(|device| device.1).collect())
}

/// Extensions that shaders may need and that have no features, or that others depend on.
const PLAIN_EXTENSIONS: &[&CStr] = &[
    c"VK_KHR_deferred_host_operations",
    c"VK_EXT_shader_stencil_export",
    c"VK_EXT_shader_viewport_index_layer",
    c"VK_EXT_conservative_rasterization",
    c"VK_NV_shader_subgroup_partitioned",
    c"VK_GOOGLE_decorate_string",
    c"VK_GOOGLE_user_type",
];

impl Device {
    /// `choice` is a device's number or a part of its name. The default is the first that has Vulkan 1.3.
    pub fn open(choice: Option<&str>) -> Result<Device, Error> {
        Device::choose(Instance::new(Layer::Checks)?, choice)?.with_shader_checks()
    }

    /// The user's settings for the layer can switch these off, and a malformed module would then reach the driver.
    fn with_shader_checks(mut self) -> Result<Device, Error> {
        // A header alone: invalid, and harmless to any driver.
        match self.checked(|device| device.shader(&[spirv::MAGIC_NUMBER, 0x0001_0000, 0, 1, 0])) {
            Err(Error::Invalid(_)) => Ok(self),
            _ => unavailable("the validation layer's settings switch its shader checks off; see `vk_layer_settings.txt` and the `VK_LAYER_` variables".to_owned()),
        }
    }

    /// The layer then rewrites shaders to catch what they print.
    pub(crate) fn open_with_printf(choice: Option<&str>) -> Result<Device, Error> {
        Device::choose(Instance::new(Layer::AlsoPrints)?, choice)?.with_shader_checks()
    }

    pub(super) fn take_printed(&self) -> String {
        self.instance.messages.printed.lock().map(|mut text| std::mem::take(&mut *text)).unwrap_or_default()
    }

    pub(super) fn has_complaints(&self) -> bool {
        self.instance.messages.errors.lock().is_ok_and(|errors| !errors.is_empty())
    }

    fn choose(instance: Instance, choice: Option<&str>) -> Result<Device, Error> {
        let is_chosen = |&(number, (_, info)): &(usize, &(_, DeviceInfo))| match choice {
            Some(choice) => choice.parse().map_or_else(
                |_| info.name.to_lowercase().contains(&choice.to_lowercase()),
                |chosen: usize| chosen == number,
            ),
            None => info.api_version >= (1, 3),
        };
        match (instance.devices().iter().enumerate().find(is_chosen).map(|found| found.1.clone()), choice) {
            (Some((physical, info)), _) if info.api_version >= (1, 3) => Device::create(instance, physical),
            (None, Some(choice)) => unavailable(format!("no device matches `{choice}`; `slangish devices` lists them")),
            _ => unavailable(
                "there is no device with Vulkan 1.3; update your GPU's driver, or install `mesa-vulkan-drivers` to run on the CPU",
            ),
        }
    }

    fn create(instance: Instance, physical: vk::PhysicalDevice) -> Result<Device, Error> {
        // SAFETY: `physical` is the instance's, and every structure in the chain outlives the calls.
        unsafe {
            let available = instance.raw.enumerate_device_extension_properties(physical)?;
            let has = |name: &CStr| available.iter().any(|extension| extension.extension_name_as_c_str() == Ok(name));
            let mut extensions: Vec<_> = PLAIN_EXTENSIONS.iter().copied().filter(|name| has(name)).collect();
            let mut features = vk::PhysicalDeviceFeatures2::default();
            macro_rules! chain {
                ($($features:ident $($extension:literal)?,)*) => {$(
                    let mut next = vk::$features::default();
                    if true $(&& has($extension))? {
                        features = features.push_next(&mut next);
                        $(extensions.push($extension);)?
                    }
                )*};
            }
            chain! {
                PhysicalDeviceVulkan11Features,
                PhysicalDeviceVulkan12Features,
                PhysicalDeviceVulkan13Features,
                PhysicalDeviceMeshShaderFeaturesEXT c"VK_EXT_mesh_shader",
                PhysicalDeviceAccelerationStructureFeaturesKHR c"VK_KHR_acceleration_structure",
                PhysicalDeviceRayTracingPipelineFeaturesKHR c"VK_KHR_ray_tracing_pipeline",
                PhysicalDeviceRayQueryFeaturesKHR c"VK_KHR_ray_query",
                PhysicalDeviceRayTracingMaintenance1FeaturesKHR c"VK_KHR_ray_tracing_maintenance1",
                PhysicalDeviceRayTracingPositionFetchFeaturesKHR c"VK_KHR_ray_tracing_position_fetch",
                PhysicalDeviceRayTracingMotionBlurFeaturesNV c"VK_NV_ray_tracing_motion_blur",
                PhysicalDeviceRayTracingInvocationReorderFeaturesNV c"VK_NV_ray_tracing_invocation_reorder",
                PhysicalDeviceShaderAtomicFloatFeaturesEXT c"VK_EXT_shader_atomic_float",
                PhysicalDeviceShaderAtomicFloat2FeaturesEXT c"VK_EXT_shader_atomic_float2",
                PhysicalDeviceShaderImageAtomicInt64FeaturesEXT c"VK_EXT_shader_image_atomic_int64",
                PhysicalDeviceFragmentShaderBarycentricFeaturesKHR c"VK_KHR_fragment_shader_barycentric",
                PhysicalDeviceFragmentShaderInterlockFeaturesEXT c"VK_EXT_fragment_shader_interlock",
                PhysicalDeviceFragmentShadingRateFeaturesKHR c"VK_KHR_fragment_shading_rate",
                PhysicalDeviceShaderClockFeaturesKHR c"VK_KHR_shader_clock",
                PhysicalDeviceShaderSMBuiltinsFeaturesNV c"VK_NV_shader_sm_builtins",
                PhysicalDeviceComputeShaderDerivativesFeaturesNV c"VK_KHR_compute_shader_derivatives",
                PhysicalDeviceShaderSubgroupRotateFeaturesKHR c"VK_KHR_shader_subgroup_rotate",
                PhysicalDeviceShaderMaximalReconvergenceFeaturesKHR c"VK_KHR_shader_maximal_reconvergence",
                PhysicalDeviceShaderQuadControlFeaturesKHR c"VK_KHR_shader_quad_control",
                PhysicalDeviceShaderExpectAssumeFeaturesKHR c"VK_KHR_shader_expect_assume",
                PhysicalDeviceShaderFloatControls2FeaturesKHR c"VK_KHR_shader_float_controls2",
                PhysicalDeviceShaderSubgroupUniformControlFlowFeaturesKHR c"VK_KHR_shader_subgroup_uniform_control_flow",
                PhysicalDeviceWorkgroupMemoryExplicitLayoutFeaturesKHR c"VK_KHR_workgroup_memory_explicit_layout",
                PhysicalDeviceCooperativeMatrixFeaturesKHR c"VK_KHR_cooperative_matrix",
                PhysicalDeviceTransformFeedbackFeaturesEXT c"VK_EXT_transform_feedback",
                PhysicalDeviceMutableDescriptorTypeFeaturesEXT c"VK_EXT_mutable_descriptor_type",
            }
            instance.raw.get_physical_device_features2(physical, &mut features);
            let families = instance.raw.get_physical_device_queue_family_properties(physical);
            let family = families
                .iter()
                .position(|it| it.queue_flags.contains(vk::QueueFlags::GRAPHICS | vk::QueueFlags::COMPUTE))
                .unwrap_or(0) as u32;
            let (queues, names) = (
                [vk::DeviceQueueCreateInfo::default().queue_family_index(family).queue_priorities(&[1.0])],
                extensions.iter().map(|name| name.as_ptr()).collect::<Vec<_>>(),
            );
            let info = vk::DeviceCreateInfo::default()
                .queue_create_infos(&queues)
                .enabled_extension_names(&names)
                .push_next(&mut features);
            let raw = instance
                .raw
                .create_device(physical, &info, None)
                .or_else(|result| unavailable(format!("the device can't be opened ({result:?})")))?;
            Ok(Device { raw, physical, family, extensions, cleanups: Vec::new(), instance })
        }
    }

    /// Destroys `handle` when the current check ends.
    pub(super) fn own<H: Copy + Send + 'static>(
        &mut self,
        handle: H,
        destroy: unsafe fn(&ash::Device, H, Option<&vk::AllocationCallbacks<'_>>),
    ) -> H {
        // SAFETY: cleanups run once, in reverse, when the device is idle.
        self.cleanups.push(Box::new(move |device| unsafe { destroy(device, handle, None) }));
        handle
    }

    /// Runs `work`, frees what it made, and fails if the layer complained meanwhile.
    pub(super) fn checked<T>(&mut self, work: impl FnOnce(&mut Device) -> Result<T, Error>) -> Result<T, Error> {
        let result = work(self);
        // SAFETY: nothing else uses the queue.
        unsafe { self.raw.device_wait_idle()? };
        self.cleanups.drain(..).rev().for_each(|cleanup| cleanup(&self.raw));
        let messages =
            self.instance.messages.errors.lock().map(|mut messages| std::mem::take(&mut *messages)).unwrap_or_default();
        let is_missing_feature = |id: &str| DEVICE_DEPENDENT.iter().any(|end| id.ends_with(end));
        let first_line = |text: &str| text.lines().next().unwrap_or_default().to_owned();
        match messages.first() {
            None => result,
            Some((_, text)) if messages.iter().all(|message| is_missing_feature(&message.0)) => unavailable(format!(
                "the module needs more than this device offers as slangish opens it; another `--device` may do. {}",
                first_line(text)
            )),
            Some(_) => Err(Error::Invalid(
                messages
                    .iter()
                    .map(|(id, text)| {
                        let notes =
                            text.lines().skip(1).filter(|line| !line.trim().is_empty()).map(str::to_owned).collect();
                        Diagnostic {
                            notes,
                            ..Diagnostic::without_place(Code::Vulkan, format!("{id}: {}", first_line(text)))
                        }
                    })
                    .collect(),
            )),
        }
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        // SAFETY: `checked` has freed everything made from it.
        unsafe { self.raw.destroy_device(None) };
    }
}
