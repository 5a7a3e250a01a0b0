//! What a module's variables ask of each binding.

use std::collections::BTreeMap;

use rspirv::dr::{Instruction, Operand};
use spirv::{Decoration, Dim, ImageFormat, Op, StorageClass};

use super::module::{Entry, scalar_name};
use super::{Binary, is_array, storage_class, word};
use DescriptorType as Kind;

/// The descriptors in an array that has no bound.
pub const UNBOUNDED: u32 = 8;

/// Set and binding.
pub type Place = (u32, u32);

/// A `VkDescriptorType`, with Vulkan's numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum DescriptorType {
    Sampler = 0,
    CombinedImageSampler = 1,
    SampledImage = 2,
    StorageImage = 3,
    UniformTexelBuffer = 4,
    StorageTexelBuffer = 5,
    UniformBuffer = 6,
    StorageBuffer = 7,
    InputAttachment = 10,
    AccelerationStructure = 1_000_150_000,
    Mutable = 1_000_351_000,
}

impl DescriptorType {
    /// The one type that serves as each of `kinds`, which all differ.
    pub(crate) fn serving(kinds: &[Kind]) -> Kind {
        let parts = [Kind::Sampler, Kind::SampledImage, Kind::CombinedImageSampler];
        match *kinds {
            [only] => only,
            _ if kinds.iter().all(|kind| parts.contains(kind)) => Kind::CombinedImageSampler,
            _ => Kind::Mutable,
        }
    }
}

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
    /// The first of them.
    pub variable: spirv::Word,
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
            (Op::TypeSampler, _) => Kind::Sampler,
            (Op::TypeAccelerationStructureKHR, _) => Kind::AccelerationStructure,
            (_, Some(Dim::DimSubpassData)) => Kind::InputAttachment,
            (_, Some(Dim::DimBuffer)) if is_storage_image => Kind::StorageTexelBuffer,
            (_, Some(Dim::DimBuffer)) => Kind::UniformTexelBuffer,
            (Op::TypeSampledImage, _) => Kind::CombinedImageSampler,
            (Op::TypeImage, _) if is_storage_image => Kind::StorageImage,
            (Op::TypeImage, _) => Kind::SampledImage,
            _ if is_uniform => Kind::UniformBuffer,
            _ => Kind::StorageBuffer,
        };
        let is_fixed = |member| binary.member_decoration(ty, member, Decoration::NonWritable).is_some();
        let is_read_only = binary.has(variable, Decoration::NonWritable)
            || ty.class.opcode == Op::TypeStruct && (0..ty.operands.len()).all(is_fixed);
        let is_storage = [Kind::StorageBuffer, Kind::StorageImage, Kind::StorageTexelBuffer].contains(&kind);
        let is_writable = is_storage && !is_read_only;
        Some(Descriptor {
            variable: variable.result_id?,
            kinds: vec![kind],
            count,
            is_array: is_array(whole),
            is_writable,
            image,
        })
    }

    /// The one type of descriptor that serves every variable.
    pub fn kind(&self) -> Kind {
        Kind::serving(&self.kinds)
    }

    /// Arrays of several kinds are how a bindless table is declared. Anything else with two kinds is a slip.
    pub fn is_mutable_table(&self) -> bool {
        self.kind() == Kind::Mutable && self.is_array
    }

    /// How many descriptors the layout has.
    pub fn length(&self) -> u32 {
        self.count.unwrap_or(UNBOUNDED)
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
