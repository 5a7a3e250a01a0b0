//! Structures of features, linked for a call.

use std::ffi::c_void;

use ash::vk;

use super::Needs;
use crate::binary::features::{STRUCTURES, Structure, structure_of};

/// Room for any of the structures.
#[repr(C)]
struct Link {
    s_type: vk::StructureType,
    p_next: *mut c_void,
    flags: [vk::Bool32; 64],
}

/// The structures that hold some features, to be linked for one call.
pub struct Chain {
    structures: Vec<&'static Structure>,
    links: Vec<Link>,
}

impl Chain {
    /// With the features of `needs` on, and all others off. Names that Vulkan doesn't have are left out.
    pub fn new(needs: &Needs) -> Chain {
        let holders = needs.features.iter().filter_map(|feature| structure_of(feature, &needs.extensions));
        let wanted: Vec<_> = holders.map(|it| it.s_type).chain([STRUCTURES[0].s_type]).collect();
        let structures: Vec<_> = STRUCTURES.iter().filter(|it| wanted.contains(&it.s_type)).collect();
        let link = |structure: &&Structure| {
            let mut flags = [vk::FALSE; 64];
            for (flag, member) in flags.iter_mut().zip(structure.members()) {
                *flag = needs.features.contains(member).into();
            }
            Link { s_type: vk::StructureType::from_raw(structure.s_type), p_next: std::ptr::null_mut(), flags }
        };
        Chain { links: structures.iter().map(link).collect(), structures }
    }

    /// Links the structures, with `tail` last. The result is good until `self` is next used.
    pub fn head(&mut self, tail: *mut c_void) -> *mut vk::PhysicalDeviceFeatures2<'static> {
        let mut next = tail;
        for link in self.links.iter_mut().rev() {
            link.p_next = next;
            next = std::ptr::from_mut(link).cast();
        }
        next.cast()
    }

    pub fn is_on(&self, feature: &str) -> bool {
        let is_on = |(structure, link): (&&Structure, &Link)| {
            structure.members().zip(link.flags).any(|(member, flag)| member == feature && flag == vk::TRUE)
        };
        self.structures.iter().zip(&self.links).any(is_on)
    }
}
