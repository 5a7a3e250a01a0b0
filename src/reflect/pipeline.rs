//! The layout of a pipeline, as Vulkan takes it.

use std::collections::BTreeMap;

use super::{DescriptorType, Reflection, Resource, ResourceKind};
use crate::lang::Stage;

/// The set layouts and the push constants for some entry points.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PipelineLayout {
    /// By set and then by binding, each once.
    pub bindings: Vec<LayoutBinding>,
    /// One range serves all the stages.
    pub push_constants: Option<PushConstantRange>,
}

/// A `VkDescriptorSetLayoutBinding`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LayoutBinding {
    /// The set whose layout has it.
    pub set: u32,
    /// Its number there.
    pub binding: u32,
    /// The type that serves all that is bound here.
    pub descriptor_type: DescriptorType,
    /// For a mutable type: those that it must be able to hold.
    pub held: Vec<DescriptorType>,
    /// `None` for an array without a size, whose length the host chooses.
    pub count: Option<u32>,
    /// The `VkShaderStageFlags` that use it, which may be none.
    pub stages: u32,
}

/// A `VkPushConstantRange` that starts at 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PushConstantRange {
    /// In bytes; a multiple of 4.
    pub size: u32,
    /// The `VkShaderStageFlags` that use it.
    pub stages: u32,
}

/// Its `VkShaderStageFlagBits`.
pub fn stage_flag(stage: Stage) -> u32 {
    [0x40, 0x80, 1, 2, 4, 8, 0x10, 0x20, 0x100, 0x1000, 0x200, 0x400, 0x800, 0x2000][stage as usize]
}

impl PipelineLayout {
    /// How many set layouts there are. Some may be empty.
    pub fn set_count(&self) -> u32 {
        self.bindings.last().map_or(0, |last| last.set + 1)
    }

    /// The bindings of one set.
    pub fn set(&self, set: u32) -> impl Iterator<Item = &LayoutBinding> {
        self.bindings.iter().filter(move |it| it.set == set)
    }
}

impl ResourceKind {
    /// `None` for the blocks that need no descriptor.
    pub fn descriptor_type(self) -> Option<DescriptorType> {
        use DescriptorType as Type;
        Some(match self {
            Self::Sampler => Type::Sampler,
            Self::CombinedImageSampler => Type::CombinedImageSampler,
            Self::SampledImage => Type::SampledImage,
            Self::StorageImage => Type::StorageImage,
            Self::UniformTexelBuffer => Type::UniformTexelBuffer,
            Self::StorageTexelBuffer => Type::StorageTexelBuffer,
            Self::UniformBuffer => Type::UniformBuffer,
            Self::ReadOnlyStorageBuffer | Self::StorageBuffer => Type::StorageBuffer,
            Self::InputAttachment => Type::InputAttachment,
            Self::AccelerationStructure => Type::AccelerationStructure,
            Self::Mutable => Type::Mutable,
            Self::PushConstants | Self::ShaderRecord => return None,
        })
    }
}

impl Reflection {
    /// For a pipeline of the entry points with these indices. A binding that they don't use is there for no stage, unless
    /// its type needs a feature.
    pub fn pipeline_layout(&self, entry_points: &[usize]) -> PipelineLayout {
        let mut places = BTreeMap::<_, Vec<_>>::new();
        let mut pushed = PushConstantRange { size: 0, stages: 0 };
        for resource in self.resources.iter().filter(|it| it.entry_point.is_none_or(|it| entry_points.contains(&it))) {
            let stages = self.stages(resource, entry_points);
            if let Some(place) = resource.binding {
                places.entry(place).or_default().push(resource);
            } else if resource.kind == ResourceKind::PushConstants && stages != 0 {
                pushed.size = pushed.size.max(resource.size.next_multiple_of(4));
                pushed.stages |= stages;
            }
        }
        let bindings = places.into_iter().filter_map(|(place, all)| self.layout_binding(place, all, entry_points));
        PipelineLayout { bindings: bindings.collect(), push_constants: (pushed.stages != 0).then_some(pushed) }
    }

    /// The same for all the entry points, which serves a pipeline of any of them.
    pub fn module_layout(&self) -> PipelineLayout {
        self.pipeline_layout(&(0..self.entry_points.len()).collect::<Vec<_>>())
    }

    fn stages(&self, resource: &Resource, entry_points: &[usize]) -> u32 {
        let users = resource.used_by.iter().filter(|it| entry_points.contains(it));
        users.fold(0, |all, &user| all | stage_flag(self.entry_points[user].stage))
    }

    fn layout_binding(
        &self,
        place: (u32, u32),
        mut here: Vec<&Resource>,
        entry_points: &[usize],
    ) -> Option<LayoutBinding> {
        let stages = here.iter().fold(0, |all, it| all | self.stages(it, entry_points));
        here.retain(|it| stages == 0 || self.stages(it, entry_points) != 0);
        let uses = here.iter().flat_map(|it| &it.uses).filter(|it| entry_points.contains(&it.entry_point));
        let mut held: Vec<_> = uses.filter_map(|it| it.kind.descriptor_type()).collect();
        held.sort_by_key(|&kind| kind as i32);
        held.dedup();
        if held.is_empty() {
            let is_free = |it: &_| !matches!(it, DescriptorType::AccelerationStructure | DescriptorType::Mutable);
            held.push(here[0].kind.descriptor_type().filter(is_free)?);
        }
        let descriptor_type = DescriptorType::serving(&held);
        held.retain(|_| descriptor_type == DescriptorType::Mutable);
        let count = here.iter().try_fold(0, |most, it| Some(it.count?.max(most)));
        Some(LayoutBinding { set: place.0, binding: place.1, descriptor_type, held, count, stages })
    }
}
