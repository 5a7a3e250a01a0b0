//! An instance with the validation layer, and what the layer says.

use std::collections::BTreeSet;
use std::ffi::{CStr, c_void};
use std::sync::Mutex;

use ash::vk;

use super::features::Chain;
use super::{DeviceInfo, Error, Needs, unavailable};
use crate::binary::features::structure_of;

const LAYER: &CStr = c"VK_LAYER_KHRONOS_validation";
/// The room for what one dispatch prints.
const PRINTED_BYTES: u32 = 1 << 20;

const SWITCHED_OFF: [vk::ValidationFeatureDisableEXT; 2] = [
    // It would let a module pass unseen because it passed under other features.
    vk::ValidationFeatureDisableEXT::SHADER_VALIDATION_CACHE,
    // It counts a refused call as still running, and then another thread waits for ever to destroy the device.
    vk::ValidationFeatureDisableEXT::THREAD_SAFETY,
];

/// An error from the layer.
pub struct Complaint {
    /// The rule's VUID.
    pub id: String,
    pub text: String,
}

#[derive(Default)]
struct Messages {
    complaints: Mutex<Vec<Complaint>>,
    printed: Mutex<String>,
}

/// What the validation layer does.
#[derive(Clone, Copy, PartialEq)]
pub enum Layer {
    Absent,
    Checks,
    /// It rewrites shaders to catch what they print.
    AlsoPrints,
    /// It rewrites them to stop an access through a pointer that leads to no buffer, too.
    AlsoGuardsPointers,
}

pub struct Instance {
    pub raw: ash::Instance,
    pub version: (u32, u32),
    messenger: Option<(ash::ext::debug_utils::Instance, vk::DebugUtilsMessengerEXT)>,
    messages: Box<Messages>,
    /// Keeps the loader loaded.
    _entry: ash::Entry,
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
    let owned = |text: Option<&CStr>| text.map(|text| text.to_string_lossy().into_owned()).unwrap_or_default();
    // SAFETY: both are null or C strings.
    let (id, text) = unsafe { (owned(data.message_id_name_as_c_str()), owned(data.message_as_c_str())) };
    let is_error = severity == vk::DebugUtilsMessageSeverityFlagsEXT::ERROR;
    if is_error && let Ok(mut complaints) = messages.complaints.lock() {
        complaints.push(Complaint { id, text });
    } else if id.ends_with("DEBUG-PRINTF")
        && let Ok(mut printed) = messages.printed.lock()
    {
        *printed += text.split_once("DebugPrintf:\n").map_or(&*text, |split| split.1);
    }
    is_error.into()
}

fn setting(name: &'static CStr, ty: vk::LayerSettingTypeEXT, value: &'static u32) -> vk::LayerSettingEXT<'static> {
    let named = vk::LayerSettingEXT::default().layer_name(LAYER).setting_name(name).ty(ty);
    vk::LayerSettingEXT { value_count: 1, p_values: std::ptr::from_ref(value).cast(), ..named }
}

impl Layer {
    fn settings(self) -> Vec<vk::LayerSettingEXT<'static>> {
        let number = |name, value| setting(name, vk::LayerSettingTypeEXT::UINT32, value);
        let switch = |name, value| setting(name, vk::LayerSettingTypeEXT::BOOL32, value);
        // By default the layer stops reporting a rule after ten breaches, and so would pass the eleventh.
        let mut settings = vec![number(c"duplicate_message_limit", &0), number(c"printf_buffer_size", &PRINTED_BYTES)];
        if self == Layer::AlsoGuardsPointers {
            settings.extend([c"gpuav_enable", c"gpuav_safe_mode"].map(|name| switch(name, &vk::TRUE)));
            let others = [c"gpuav_descriptor_checks", c"gpuav_shader_sanitizer", c"gpuav_buffers_validation"];
            settings.extend(others.map(|name| switch(name, &vk::FALSE)));
        }
        settings
    }

    fn extra_features(self) -> &'static [vk::ValidationFeatureEnableEXT] {
        match self {
            Layer::Absent | Layer::Checks => &[],
            Layer::AlsoPrints | Layer::AlsoGuardsPointers => &[vk::ValidationFeatureEnableEXT::DEBUG_PRINTF],
        }
    }
}

fn creation_failure<T>(result: vk::Result) -> Result<T, Error> {
    if result == vk::Result::ERROR_LAYER_NOT_PRESENT {
        return unavailable("the Khronos validation layer can't be loaded; reinstall `vulkan-validationlayers`");
    }
    unavailable(format!(
        "there is no Vulkan driver ({result:?}); install your GPU's, or `mesa-vulkan-drivers` to run on the CPU"
    ))
}

impl Instance {
    pub fn new(layer: Layer, version: (u32, u32)) -> Result<Instance, Error> {
        let has_layer = layer != Layer::Absent;
        // SAFETY: this loads the system's Vulkan loader, and asks it what there is.
        let entry = unsafe { ash::Entry::load() }
            .or_else(|_| unavailable("there is no Vulkan loader; install `libvulkan1`, or the Vulkan SDK"))?;
        let layers = unsafe { entry.enumerate_instance_layer_properties()? };
        let available = unsafe { entry.enumerate_instance_extension_properties(None)? };
        if has_layer && !layers.iter().any(|layer| layer.layer_name_as_c_str() == Ok(LAYER)) {
            return unavailable(
                "the Khronos validation layer is missing; install `vulkan-validationlayers`, or the Vulkan SDK",
            );
        }

        let application = vk::ApplicationInfo::default().api_version(vk::make_api_version(0, version.0, version.1, 0));
        let mut info = vk::InstanceCreateInfo::default().application_info(&application);
        let mut extensions = Vec::new();
        // Without this, the loader hides drivers that don't conform in full, such as MoltenVK.
        let portability = ash::khr::portability_enumeration::NAME;
        if available.iter().any(|extension| extension.extension_name_as_c_str() == Ok(portability)) {
            extensions.push(portability.as_ptr());
            info = info.flags(vk::InstanceCreateFlags::ENUMERATE_PORTABILITY_KHR);
        }

        let mut features = vk::ValidationFeaturesEXT::default()
            .disabled_validation_features(&SWITCHED_OFF)
            .enabled_validation_features(layer.extra_features());
        let settings = layer.settings();
        let mut settings = vk::LayerSettingsCreateInfoEXT::default().settings(&settings);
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
        let layers = [LAYER.as_ptr()];
        if has_layer {
            extensions.extend([ash::ext::debug_utils::NAME.as_ptr(), ash::ext::validation_features::NAME.as_ptr()]);
            info = info.enabled_layer_names(&layers);
            info = info.push_next(&mut features).push_next(&mut settings).push_next(&mut early_listener);
        }

        // SAFETY: the structures outlive the calls, and `messages` outlives the instance.
        let raw = unsafe { entry.create_instance(&info.enabled_extension_names(&extensions), None) }
            .or_else(creation_failure)?;
        let mut messenger = None;
        if has_layer {
            let utils = ash::ext::debug_utils::Instance::new(&entry, &raw);
            let handle = unsafe { utils.create_debug_utils_messenger(&listener, None)? };
            messenger = Some((utils, handle));
        }
        Ok(Instance { raw, version, messenger, messages, _entry: entry })
    }

    /// In the order that numbers them.
    pub fn devices(&self) -> Vec<vk::PhysicalDevice> {
        // SAFETY: the instance is alive.
        unsafe { self.raw.enumerate_physical_devices() }.unwrap_or_default()
    }

    pub fn describe(&self, device: vk::PhysicalDevice) -> DeviceInfo {
        // SAFETY: the device is this instance's.
        let properties = unsafe { self.raw.get_physical_device_properties(device) };
        DeviceInfo {
            name: properties.device_name_as_c_str().unwrap_or_default().to_string_lossy().into_owned(),
            api_version: (vk::api_version_major(properties.api_version), vk::api_version_minor(properties.api_version)),
        }
    }

    pub fn extensions(&self, device: vk::PhysicalDevice) -> Result<BTreeSet<String>, Error> {
        // SAFETY: the device is this instance's.
        let available = unsafe { self.raw.enumerate_device_extension_properties(device)? };
        let names = available.iter().filter_map(|it| it.extension_name_as_c_str().ok());
        Ok(names.map(|name| name.to_string_lossy().into_owned()).collect())
    }

    /// The device's version and extensions, and those of the features in `wanted` that it has.
    pub fn offer(&self, device: vk::PhysicalDevice, wanted: &Needs) -> Result<Needs, Error> {
        let version = self.describe(device).api_version;
        let mut offer = Needs { version, extensions: self.extensions(device)?, features: wanted.features.clone() };
        // A structure that the driver doesn't know would come back as it was sent.
        let is_known =
            |feature: &&String| structure_of(feature, &wanted.extensions).is_some_and(|it| offer.has(it.source));
        let asked = Needs { features: wanted.features.iter().filter(is_known).cloned().collect(), ..wanted.clone() };
        let mut chain = Chain::new(&asked);
        // SAFETY: the chain starts with a `VkPhysicalDeviceFeatures2`, and each link has room for its structure.
        unsafe { (self.raw.fp_v1_1().get_physical_device_features2)(device, chain.head(std::ptr::null_mut())) };
        offer.features.retain(|feature| chain.is_on(feature));
        Ok(offer)
    }

    pub fn has_complaints(&self) -> bool {
        self.messages.complaints.lock().is_ok_and(|complaints| !complaints.is_empty())
    }

    pub fn take_complaints(&self) -> Vec<Complaint> {
        self.messages.complaints.lock().map(|mut all| std::mem::take(&mut *all)).unwrap_or_default()
    }

    pub fn take_printed(&self) -> String {
        self.messages.printed.lock().map(|mut text| std::mem::take(&mut *text)).unwrap_or_default()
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
