//! What a module's variables ask of each binding, and the set layouts that give it.

use std::collections::BTreeMap;

use ash::vk::{self, DescriptorType as Kind};
use rspirv::dr::{Instruction, Operand};
use spirv::{Decoration, Dim, ImageFormat, Op, StorageClass};

use super::Error;
use super::binary::{Binary, is_array, storage_class, word};
use super::gpu::Gpu;
use super::module::{Entry, scalar_name};
use super::pipeline::stage_flag;

/// The descriptors in an array that has no bound.
const UNBOUNDED: u32 = 8;

/// Set and binding.
pub type Place = (u32, u32);

#[derive(Clone, Debug)]
pub struct ImageType {
    pub dim: Dim,
    pub is_arrayed: bool,
    pub is_multisampled: bool,
    pub format: ImageFormat,
    /// As Slang spells it.
    pub scalar: String,
}

/// All the variables at one binding.
#[derive(Clone, Debug)]
pub struct Descriptor {
    pub kinds: Vec<Kind>,
    /// `None` if it has no bound.
    pub count: Option<u32>,
    /// Whether each of them is an array.
    pub is_array: bool,
    pub is_writable: bool,
    pub image: Option<ImageType>,
}

impl Descriptor {
    pub fn of(binary: &Binary, variable: &Instruction) -> Option<Descriptor> {
        let whole = binary.contents(variable)?;
        let mut ty = whole;
        let mut count = Some(1u32);
        while is_array(ty) {
            let is_bounded = ty.class.opcode == Op::TypeArray;
            count = count.filter(|_| is_bounded).map(|count| count.saturating_mul(binary.length(ty)));
            ty = binary.operand(ty, 0)?;
        }
        let image = match ty.class.opcode {
            Op::TypeSampledImage => image_type(binary, binary.operand(ty, 0)?),
            _ => image_type(binary, ty),
        };
        let is_storage_image = ty.class.opcode == Op::TypeImage && word(ty, 5) == Some(2);
        let is_uniform = storage_class(variable)? == StorageClass::Uniform && !binary.has(ty, Decoration::BufferBlock);
        let kind = match (ty.class.opcode, image.as_ref().map(|image| image.dim)) {
            (Op::TypeSampler, _) => Kind::SAMPLER,
            (Op::TypeAccelerationStructureKHR, _) => Kind::ACCELERATION_STRUCTURE_KHR,
            (_, Some(Dim::DimSubpassData)) => Kind::INPUT_ATTACHMENT,
            (_, Some(Dim::DimBuffer)) if is_storage_image => Kind::STORAGE_TEXEL_BUFFER,
            (_, Some(Dim::DimBuffer)) => Kind::UNIFORM_TEXEL_BUFFER,
            (Op::TypeSampledImage, _) => Kind::COMBINED_IMAGE_SAMPLER,
            (Op::TypeImage, _) if is_storage_image => Kind::STORAGE_IMAGE,
            (Op::TypeImage, _) => Kind::SAMPLED_IMAGE,
            _ if is_uniform => Kind::UNIFORM_BUFFER,
            _ => Kind::STORAGE_BUFFER,
        };
        let is_fixed = |member| binary.member_decoration(ty, member, Decoration::NonWritable).is_some();
        let is_read_only = binary.has(variable, Decoration::NonWritable)
            || ty.class.opcode == Op::TypeStruct && (0..ty.operands.len()).all(is_fixed);
        let is_storage = [Kind::STORAGE_BUFFER, Kind::STORAGE_IMAGE, Kind::STORAGE_TEXEL_BUFFER].contains(&kind);
        let is_writable = is_storage && !is_read_only;
        Some(Descriptor { kinds: vec![kind], count, is_array: is_array(whole), is_writable, image })
    }

    /// The one type of descriptor that serves every variable.
    pub fn kind(&self) -> Kind {
        let parts = [Kind::SAMPLER, Kind::SAMPLED_IMAGE, Kind::COMBINED_IMAGE_SAMPLER];
        match self.kinds[..] {
            [only] => only,
            _ if self.kinds.iter().all(|kind| parts.contains(kind)) => Kind::COMBINED_IMAGE_SAMPLER,
            _ => Kind::MUTABLE_EXT,
        }
    }

    /// Arrays of several kinds are how a bindless table is declared. Anything else with two kinds is a slip.
    pub fn is_mutable_table(&self) -> bool {
        self.kind() == Kind::MUTABLE_EXT && self.is_array
    }

    /// How many descriptors the layout has.
    pub fn length(&self) -> u32 {
        self.count.unwrap_or(UNBOUNDED)
    }

    fn clash(&self, (set, binding): Place) -> Error {
        let kinds: Vec<_> = self.kinds.iter().map(|kind| format!("{kind:?}")).collect();
        Error::invalid(format!(
            "binding {binding} of set {set} is used as {}, and a set layout has one type for each binding; \
            give each resource a binding of its own, or make them all arrays for a mutable descriptor",
            kinds.join(" and as ")
        ))
    }
}

fn image_type(binary: &Binary, ty: &Instruction) -> Option<ImageType> {
    let [_, Operand::Dim(dim), _, _, _, _, Operand::ImageFormat(format), ..] = ty.operands[..] else { return None };
    Some(ImageType {
        dim,
        is_arrayed: word(ty, 3)? == 1,
        is_multisampled: word(ty, 4)? == 1,
        format,
        scalar: scalar_name(binary.operand(ty, 0)?),
    })
}

pub fn add(all: &mut BTreeMap<Place, Descriptor>, place: Place, more: &Descriptor) {
    let known = all.entry(place).or_insert_with(|| more.clone());
    for &kind in &more.kinds {
        if !known.kinds.contains(&kind) {
            known.kinds.push(kind);
        }
    }
    known.count = known.count.zip(more.count).map(|(known, more)| known.max(more));
    known.is_array &= more.is_array;
    known.is_writable |= more.is_writable;
    known.image = known.image.take().or_else(|| more.image.clone());
}

/// Of the stages of one pipeline.
pub fn merged<'e>(entries: impl IntoIterator<Item = &'e Entry>) -> BTreeMap<Place, Descriptor> {
    let mut all = BTreeMap::new();
    for (&place, descriptor) in entries.into_iter().flat_map(|entry| &entry.descriptors) {
        add(&mut all, place, descriptor);
    }
    all
}

impl Gpu {
    pub fn set_layouts(&mut self, entries: &[&Entry]) -> Result<Vec<vk::DescriptorSetLayout>, Error> {
        let descriptors = merged(entries.iter().copied());
        let most = self.limits().max_bound_descriptor_sets;
        let count = descriptors.keys().last().map_or(0, |last| last.0.saturating_add(1));
        if count > most {
            return Err(Error::Unavailable(format!(
                "the module uses set {}, and this device has only {most} sets; pick another with `--device`",
                count - 1
            )));
        }
        (0..count).map(|set| self.set_layout(entries, descriptors.range((set, 0)..=(set, u32::MAX)))).collect()
    }

    fn set_layout<'d>(
        &mut self,
        entries: &[&Entry],
        descriptors: impl Iterator<Item = (&'d Place, &'d Descriptor)>,
    ) -> Result<vk::DescriptorSetLayout, Error> {
        let mut bindings = Vec::new();
        let mut lists = Vec::new();
        for (place, descriptor) in descriptors {
            let kind = descriptor.kind();
            let is_mutable = kind == Kind::MUTABLE_EXT;
            if is_mutable && !descriptor.is_mutable_table() {
                return Err(descriptor.clash(*place));
            }
            let users = entries.iter().filter(|entry| entry.descriptors.contains_key(place));
            let mut visible = users.fold(vk::ShaderStageFlags::empty(), |all, entry| all | stage_flag(entry.model));
            if kind == Kind::INPUT_ATTACHMENT {
                visible &= vk::ShaderStageFlags::FRAGMENT;
            }
            let binding = vk::DescriptorSetLayoutBinding::default().binding(place.1).stage_flags(visible);
            bindings.push(binding.descriptor_type(kind).descriptor_count(descriptor.length()));
            let kinds = if is_mutable { &descriptor.kinds[..] } else { &[] };
            lists.push(vk::MutableDescriptorTypeListEXT::default().descriptor_types(kinds));
        }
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
