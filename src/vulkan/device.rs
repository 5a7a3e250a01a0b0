//! Chooses a device, and opens it anew for each set of needs.

use std::collections::VecDeque;
use std::sync::Arc;

use ash::vk;

use super::gpu::Gpu;
use super::instance::{Instance, Layer};
use super::{Error, Needs, unavailable};
use crate::binary::needs::Reading;

/// What most modules need, so that the instance that lists the devices is used again.
const USUAL_VERSION: (u32, u32) = (1, 2);
/// How many logical devices stay open for the next module.
const KEPT: usize = 4;
/// From Vulkan 1.3, each format says whether it allows these.
const PER_FORMAT: [&str; 2] = ["shaderStorageImageReadWithoutFormat", "shaderStorageImageWriteWithoutFormat"];

/// A Vulkan device that could be opened.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DeviceInfo {
    /// As the driver gives it.
    pub name: String,
    /// Major and minor.
    pub api_version: (u32, u32),
}

/// A device under the validation layer. Each module gets only the features and extensions that it [`Needs`].
///
/// ```no_run
/// let words = slangish::compile("lights.slang", &slangish::Options::default()).spirv.unwrap();
/// slangish::vulkan::Device::open(None)?.validate(&words)?;
/// # Ok::<(), slangish::vulkan::Error>(())
/// ```
pub struct Device {
    number: usize,
    layer: Layer,
    /// The one that was used last comes last.
    gpus: VecDeque<Gpu>,
    /// One for each version of Vulkan that was asked for.
    instances: Vec<Arc<Instance>>,
}

fn described(instance: &Instance) -> Vec<DeviceInfo> {
    instance.devices().into_iter().map(|device| instance.describe(device)).collect()
}

/// The devices, in the order that numbers them.
pub fn devices() -> Result<Vec<DeviceInfo>, Error> {
    Ok(described(&Instance::new(Layer::Absent, USUAL_VERSION)?))
}

fn choose(devices: &[DeviceInfo], choice: Option<&str>) -> Result<usize, Error> {
    let first_with = |version| devices.iter().position(|device| device.api_version >= version);
    let Some(choice) = choice else {
        let advice = "update your GPU's driver, or install `mesa-vulkan-drivers` to run on the CPU";
        let found = first_with((1, 3)).or(first_with((1, 2))).or(first_with((1, 1)));
        return found.map_or_else(|| unavailable(format!("there is no device with Vulkan 1.1; {advice}")), Ok);
    };
    let found = match choice.parse() {
        Ok(number) => (number < devices.len()).then_some(number),
        Err(_) => devices.iter().position(|device| device.name.to_lowercase().contains(&choice.to_lowercase())),
    };
    match found {
        Some(number) if devices[number].api_version < (1, 1) => unavailable(format!("`{choice}` lacks Vulkan 1.1")),
        Some(number) => Ok(number),
        None => unavailable(format!("no device matches `{choice}`; `slangish devices` lists them")),
    }
}

impl Device {
    /// `choice` is a device's number or a part of its name. The default is the first that has Vulkan 1.3, or else the
    /// first of the highest version.
    pub fn open(choice: Option<&str>) -> Result<Device, Error> {
        Device::open_with(Layer::Checks, choice)
    }

    pub(super) fn open_with(layer: Layer, choice: Option<&str>) -> Result<Device, Error> {
        let instance = Instance::new(layer, USUAL_VERSION)?;
        let number = choose(&described(&instance), choice)?;
        Ok(Device { number, layer, gpus: VecDeque::new(), instances: vec![instance.into()] })
    }

    fn instance(&mut self, version: (u32, u32)) -> Result<(Arc<Instance>, vk::PhysicalDevice), Error> {
        let instance = match self.instances.iter().find(|instance| instance.version == version) {
            Some(known) => known.clone(),
            None => self.instances.push_mut(Instance::new(self.layer, version)?.into()).clone(),
        };
        match instance.devices().get(self.number) {
            Some(&physical) => Ok((instance, physical)),
            None => unavailable("the device is gone"),
        }
    }

    /// The device's version and extensions, and those of the features in `wanted` that it has.
    pub(super) fn offer(&mut self, wanted: &Needs) -> Result<Needs, Error> {
        let (instance, physical) = self.instance(wanted.version)?;
        instance.offer(physical, wanted)
    }

    /// The needs as this device meets them, or which of them it lacks.
    pub(super) fn meet(&mut self, reading: &Reading) -> Result<Needs, Error> {
        let mut needs = reading.needs.clone();
        let offer = self.offer(&needs)?;
        for feature in PER_FORMAT {
            if !offer.has(feature) && offer.has("1.3") && needs.features.remove(feature) {
                needs.add("1.3");
            }
        }
        match &needs.beyond(&offer)[..] {
            [] => Ok(needs),
            lacking => lacks(&reading.explain(lacking)),
        }
    }

    /// A logical device with exactly these.
    pub(super) fn gpu(&mut self, needs: &Needs) -> Result<&mut Gpu, Error> {
        let kept = self.gpus.iter().position(|gpu| gpu.enabled == *needs).and_then(|index| self.gpus.remove(index));
        let gpu = match kept {
            Some(gpu) => gpu,
            None => self.open_gpu(needs)?,
        };
        if self.gpus.len() == KEPT {
            self.gpus.pop_front();
        }
        Ok(self.gpus.push_back_mut(gpu))
    }

    fn open_gpu(&mut self, needs: &Needs) -> Result<Gpu, Error> {
        let (instance, physical) = self.instance(needs.version)?;
        let lacking = needs.beyond(&instance.offer(physical, needs)?);
        if !lacking.is_empty() {
            return lacks(&Reading::default().explain(&lacking));
        }
        Gpu::open(instance, physical, needs)
    }
}

fn lacks<T>(what: &str) -> Result<T, Error> {
    unavailable(format!("this device lacks {what}; another `--device` may do"))
}
