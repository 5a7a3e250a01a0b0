//! The set layouts that give each binding what the module asks of it.

use ash::vk;

use super::Error;
use super::gpu::Gpu;
use super::pipeline::stage_flag;
use crate::binary::descriptors::{Descriptor, DescriptorType as Kind, Place, merged};
use crate::binary::module::Entry;

pub fn raw(kind: Kind) -> vk::DescriptorType {
    vk::DescriptorType::from_raw(kind as i32)
}

fn clash(descriptor: &Descriptor, (set, binding): Place) -> Error {
    let kinds: Vec<_> = descriptor.kinds.iter().map(|&kind| format!("{:?}", raw(kind))).collect();
    Error::invalid(format!(
        "binding {binding} of set {set} is used as {}, and a set layout has one type for each binding; \
        give each resource a binding of its own, or make them all arrays for a mutable descriptor",
        kinds.join(" and as ")
    ))
}

/// One binding of a set layout.
pub struct Slot {
    pub binding: vk::DescriptorSetLayoutBinding<'static>,
    /// What it may hold, if its type is mutable.
    pub held: Vec<vk::DescriptorType>,
}

fn slot(entries: &[&Entry], place: Place, descriptor: &Descriptor) -> Result<Slot, Error> {
    let kind = descriptor.kind();
    let is_mutable = kind == Kind::Mutable;
    if is_mutable && !descriptor.is_mutable_table() {
        return Err(clash(descriptor, place));
    }
    let users = entries.iter().filter(|entry| entry.descriptors.contains_key(&place));
    let mut visible = users.fold(vk::ShaderStageFlags::empty(), |all, entry| all | stage_flag(entry.model));
    if kind == Kind::InputAttachment {
        visible &= vk::ShaderStageFlags::FRAGMENT;
    }
    let binding = vk::DescriptorSetLayoutBinding::default().binding(place.1).stage_flags(visible);
    Ok(Slot {
        binding: binding.descriptor_type(raw(kind)).descriptor_count(descriptor.length()),
        held: descriptor.kinds.iter().filter(|_| is_mutable).map(|&kind| raw(kind)).collect(),
    })
}

impl Gpu {
    pub fn set_layouts(&mut self, entries: &[&Entry]) -> Result<Vec<vk::DescriptorSetLayout>, Error> {
        let descriptors = merged(entries.iter().copied());
        let count = descriptors.keys().last().map_or(0, |last| last.0.saturating_add(1));
        self.check_set_count(count)?;
        let layout = |set| {
            let slots = descriptors.range((set, 0)..=(set, u32::MAX)).map(|(&place, it)| slot(entries, place, it));
            self.set_layout(&slots.collect::<Result<Vec<_>, _>>()?)
        };
        (0..count).map(layout).collect()
    }

    pub fn check_set_count(&self, count: u32) -> Result<(), Error> {
        let most = self.limits().max_bound_descriptor_sets;
        if count > most {
            return Err(Error::Unavailable(format!(
                "the module uses set {}, and this device has only {most} sets; pick another with `--device`",
                count - 1
            )));
        }
        Ok(())
    }

    pub fn set_layout(&mut self, slots: &[Slot]) -> Result<vk::DescriptorSetLayout, Error> {
        let bindings: Vec<_> = slots.iter().map(|slot| slot.binding).collect();
        let lists: Vec<_> =
            slots.iter().map(|slot| vk::MutableDescriptorTypeListEXT::default().descriptor_types(&slot.held)).collect();
        let mut mutable = vk::MutableDescriptorTypeCreateInfoEXT::default().mutable_descriptor_type_lists(&lists);
        let mut info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
        if lists.iter().any(|list| list.descriptor_type_count > 0) {
            info = info.push_next(&mut mutable);
        }
        // SAFETY: what `info` points to is alive.
        let layout = unsafe { self.raw.create_descriptor_set_layout(&info, None)? };
        Ok(self.own(layout, ash::Device::destroy_descriptor_set_layout))
    }
}
