//! Image types, and images as operands.

use rspirv::dr::Operand;
use spirv::{Capability, Dim, ImageFormat, Op as Opcode, StorageClass, Word};

use super::Emitter;
use super::memory::Chain;
use super::resources::Loaded;
use crate::ir::{Handle, Image, Op, Placement, Value};
use crate::spirv::raise::atomic_format;

fn capability_of_shape(image: Image) -> Option<Capability> {
    Some(match (image.dim, image.storage) {
        (Dim::Dim1D, false) => Capability::Sampled1D,
        (Dim::Dim1D, true) => Capability::Image1D,
        (Dim::DimBuffer, false) => Capability::SampledBuffer,
        (Dim::DimBuffer, true) => Capability::ImageBuffer,
        (Dim::DimCube, false) if image.arrayed => Capability::SampledCubeArray,
        (Dim::DimCube, true) if image.arrayed => Capability::ImageCubeArray,
        (Dim::DimSubpassData, _) => Capability::InputAttachment,
        (_, true) if image.multisampled => Capability::StorageImageMultisample,
        _ => return None,
    })
}

/// Whether its first operand is an image without a sampler.
fn takes_plain_image(opcode: Opcode) -> bool {
    use Opcode::*;
    matches!(opcode, ImageFetch | ImageSparseFetch | ImageRead | ImageSparseRead | ImageWrite)
        || matches!(opcode, ImageQuerySize | ImageQuerySizeLod | ImageQueryLevels | ImageQuerySamples)
}

impl Emitter<'_> {
    pub(super) fn image_type(&mut self, image: Image) -> Word {
        let needs = [
            (image.storage && image.multisampled && image.arrayed).then_some(Capability::ImageMSArray),
            (image.texel.bits() == 64).then_some(Capability::Int64ImageEXT),
            capability_of_shape(image),
        ];
        needs.into_iter().flatten().for_each(|capability| self.require(capability));
        self.require_for(Operand::ImageFormat(image.format));
        let sampled = if image.storage || image.dim == Dim::DimSubpassData { 2 } else { 1 };
        let operands = [
            self.scalar_type(image.sampled_scalar()),
            image.dim as Word,
            image.depth.into(),
            image.arrayed.into(),
            image.multisampled.into(),
            sampled,
            image.format as Word,
        ];
        self.module.shared_type(Opcode::TypeImage, &operands)
    }

    /// The image of a combined sampler, or a texture as it is.
    fn plain_image(&mut self, value: Value) -> Loaded {
        if self.program[value].op == Op::Combine {
            return self.plain_image(self.program[value].args[0]);
        }
        let loaded = self.load_descriptor(value);
        match loaded.handle {
            Handle::Combined(image) if image.dim != Dim::DimBuffer => {
                let ty = self.image_type(image);
                let id = self.compute(Opcode::Image, ty, &[loaded.id]);
                self.mark_non_uniform(id, loaded.is_non_uniform);
                Loaded { id, handle: Handle::Image(image), ..loaded }
            }
            _ => loaded,
        }
    }

    pub(super) fn combine(&mut self, texture: Value, sampler: Value) -> Loaded {
        let texture = self.plain_image(texture);
        let sampler = self.load_descriptor(sampler);
        let Handle::Image(image) = texture.handle else { unreachable!("only a texture is combined with a sampler") };
        let handle = Handle::Combined(image);
        let ty = self.descriptor_type(handle);
        let id = self.compute(Opcode::SampledImage, ty, &[texture.id, sampler.id]);
        let is_non_uniform = texture.is_non_uniform || sampler.is_non_uniform;
        self.mark_non_uniform(id, is_non_uniform);
        Loaded { id, handle, is_non_uniform }
    }

    /// A descriptor as an instruction's argument with this index.
    pub(super) fn descriptor_for(&mut self, opcode: Opcode, index: usize, value: Value) -> Word {
        let loaded =
            if index == 0 && takes_plain_image(opcode) { self.plain_image(value) } else { self.load_descriptor(value) };
        if let Handle::Image(Image { storage: true, format: ImageFormat::Unknown, .. }) = loaded.handle {
            match opcode {
                Opcode::ImageRead | Opcode::ImageSparseRead => self.require(Capability::StorageImageReadWithoutFormat),
                Opcode::ImageWrite => self.require(Capability::StorageImageWriteWithoutFormat),
                _ => {}
            }
        }
        loaded.id
    }

    pub(super) fn texel_chain(&mut self, texel: Value) -> Chain {
        let args = &self.program[texel].args;
        let mut descriptor = self.descriptor(args[0]);
        // An array of images of any format is seen through a variable of its own here, which has the atomic's.
        if let Handle::Image(image @ Image { format: ImageFormat::Unknown, .. }) = &mut descriptor.handle {
            image.format = atomic_format(*image);
        }
        let ty = self.descriptor_type(descriptor.handle);
        let in_heap = self.program[descriptor.resource].placement == Placement::Heap;
        let image = match in_heap {
            true => Chain {
                is_non_uniform: descriptor.is_non_uniform,
                ..Chain::new(self.heap_slot(&descriptor, ty), StorageClass::UniformConstant)
            },
            false => self.resource_chain(&descriptor, ty, StorageClass::UniformConstant),
        };
        let sample = args.get(2).map(|&sample| self.id(sample)).unwrap_or_else(|| self.uint(0));
        let operands = [ty, self.materialize(&image, ty), self.id(args[1]), sample];
        let pointee = self.ty(self.program.pointee_of(texel));
        let pointer = self.pointer_type(StorageClass::Image, pointee);
        let id = match in_heap {
            true => self.compute(Opcode::UntypedImageTexelPointerEXT, pointer, &operands),
            false => self.compute(Opcode::ImageTexelPointer, pointer, &operands[1..]),
        };
        self.mark_non_uniform(id, image.is_non_uniform);
        Chain::new(id, StorageClass::Image)
    }
}
