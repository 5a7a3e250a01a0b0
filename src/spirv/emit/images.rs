//! Image types, and what image instructions need beyond their spelling.

use rspirv::dr;
use spirv::{Capability, Dim, ImageFormat, ImageOperands, Op as Opcode, StorageClass, Word};

use super::Emitter;
use super::memory::Chain;
use crate::diagnostics::Code;
use crate::ir::{Handle, Image, Op, Operand, Template, Ty, Value};
use crate::lang::{Scalar, formats};

/// Vulkan's images hold 32-bit values, or 64-bit integers (VUID-StandaloneSpirv-OpTypeImage-04656).
fn widened(scalar: Scalar) -> Scalar {
    match scalar {
        Scalar::F16 => Scalar::F32,
        _ if scalar.bits() < 32 => Scalar::integer(32, scalar.is_signed()),
        _ => scalar,
    }
}

impl Emitter<'_> {
    pub(super) fn image_type(&mut self, image: Image) -> Word {
        let by_use = |sampled, storage| Some(if image.storage { storage } else { sampled });
        let needs = match image.dim {
            Dim::Dim1D => by_use(Capability::Sampled1D, Capability::Image1D),
            Dim::DimBuffer => by_use(Capability::SampledBuffer, Capability::ImageBuffer),
            Dim::DimCube if image.arrayed => by_use(Capability::SampledCubeArray, Capability::ImageCubeArray),
            Dim::DimSubpassData => Some(Capability::InputAttachment),
            _ => (image.storage && image.multisampled).then_some(Capability::StorageImageMultisample),
        };
        let extra = [
            (image.storage && image.multisampled && image.arrayed, Capability::ImageMSArray),
            (image.texel.bits() == 64, Capability::Int64ImageEXT),
        ];
        extra.into_iter().filter(|it| it.0).map(|it| it.1).chain(needs).for_each(|capability| self.require(capability));
        self.require_for(dr::Operand::ImageFormat(image.format));
        let texel = widened(image.texel);
        if let Some(format) = formats::info(image.format).filter(|format| format.scalar != texel) {
            let message = format!("the format `{}` doesn't hold `{}` texels", format.name, image.texel.name());
            self.reports.add(Code::InvalidType, self.span, message);
        }
        let sampled = if image.storage || image.dim == Dim::DimSubpassData { 2 } else { 1 };
        let operands = [
            self.scalar_type(texel),
            image.dim as u32,
            image.depth.into(),
            image.arrayed.into(),
            image.multisampled.into(),
            sampled,
            image.format as u32,
        ];
        self.declare_once(Opcode::TypeImage, 0, &operands)
    }

    /// The image of a combined sampler, or a texture as it is.
    fn plain_image(&mut self, value: Value) -> (Word, Handle, bool) {
        if self.program[value].op == Op::Combine {
            return self.plain_image(self.program[value].args[0]);
        }
        match self.load_descriptor(value) {
            (id, Handle::Combined(image), non_uniform) if image.dim != Dim::DimBuffer => {
                let ty = self.image_type(image);
                let plain = self.compute(Opcode::Image, ty, &[id]);
                self.mark_non_uniform(plain, non_uniform);
                (plain, Handle::Image(image), non_uniform)
            }
            other => other,
        }
    }

    pub(super) fn combine(&mut self, texture: Value, sampler: Value) -> (Word, Handle, bool) {
        let ((texture, handle, first), (sampler, _, second)) =
            (self.plain_image(texture), self.load_descriptor(sampler));
        let Handle::Image(image) = handle else { unreachable!("only a texture is combined with a sampler") };
        if image.storage {
            self.reports.add(Code::InvalidType, self.span, "a writable texture can't be sampled");
        }
        let ty = self.descriptor_type(Handle::Combined(image));
        let id = self.compute(Opcode::SampledImage, ty, &[texture, sampler]);
        self.mark_non_uniform(id, first || second);
        (id, Handle::Combined(image), first || second)
    }

    pub(super) fn descriptor_for(&mut self, template: &Template, index: usize, value: Value) -> Word {
        use Opcode::{
            ImageFetch, ImageQueryLevels, ImageQuerySamples, ImageQuerySize, ImageQuerySizeLod, ImageRead,
            ImageSparseFetch, ImageSparseRead, ImageWrite,
        };
        let wants_image = matches!(
            template.opcode,
            ImageFetch
                | ImageSparseFetch
                | ImageRead
                | ImageSparseRead
                | ImageWrite
                | ImageQuerySize
                | ImageQuerySizeLod
                | ImageQueryLevels
                | ImageQuerySamples
        );
        let (id, handle, _) =
            if wants_image && index == 0 { self.plain_image(value) } else { self.load_descriptor(value) };
        if let Handle::Image(image) = handle
            && image.format == ImageFormat::Unknown
            && image.storage
        {
            match template.opcode {
                ImageRead | ImageSparseRead => self.require(Capability::StorageImageReadWithoutFormat),
                ImageWrite => self.require(Capability::StorageImageWriteWithoutFormat),
                _ => {}
            }
        }
        id
    }

    pub(super) fn texel_chain(&mut self, texel: Value) -> Chain {
        let args = self.program[texel].args.clone();
        let mut descriptor = self.descriptor(args[0]);
        // An array of images of any format is seen through a variable of its own here, which has the atomic's.
        if let Handle::Image(image) = &mut descriptor.handle
            && image.format == ImageFormat::Unknown
        {
            image.format = super::raise::atomic_format(*image);
        }
        let ty = self.descriptor_type(descriptor.handle);
        let image = self.resource_chain(&descriptor, ty, StorageClass::UniformConstant);
        let (pointee, sample) =
            (self.ty(self.program.types.pointee(self.program[texel].ty)), args.get(2).map(|&sample| self.id(sample)));
        let operands = [self.materialize(&image, ty), self.id(args[1]), sample.unwrap_or_else(|| self.uint(0))];
        let pointer = self.pointer_type(StorageClass::Image, pointee);
        let id = self.compute(Opcode::ImageTexelPointer, pointer, &operands);
        self.mark_non_uniform(id, image.non_uniform);
        Chain::new(id, StorageClass::Image)
    }

    /// Under the Vulkan memory model, each access says what the image's decorations would.
    pub(super) fn adjust_texel_access(&mut self, template: &mut Template, args: &[Value], words: &mut Vec<Word>) {
        let availability = match template.opcode {
            _ if !self.uses_vulkan_memory_model() => return,
            Opcode::ImageRead | Opcode::ImageSparseRead => ImageOperands::MAKE_TEXEL_VISIBLE,
            Opcode::ImageWrite => ImageOperands::MAKE_TEXEL_AVAILABLE,
            _ => return,
        };
        let Some(&Operand::Argument(image)) = template.operands.first() else { return };
        let added = self.texel_operands(args[image], availability);
        match template.image_mask().map(|position| &mut template.operands[position]) {
            Some(Operand::Literal(mask)) => *mask |= added.bits(),
            _ if added.is_empty() => {}
            _ => template.operands.push(Operand::Literal(added.bits())),
        }
        if added.contains(availability) {
            template.operands.push(Operand::Argument(words.len()));
            words.push(self.uint(spirv::Scope::QueueFamily as u32));
        }
    }

    /// Gives the result's type if it had to be widened.
    pub(super) fn adjust_image_instruction(
        &mut self,
        template: &mut Template,
        args: &[Value],
        words: &mut [Word],
        ty: Ty,
    ) -> Option<Word> {
        if template
            .image_operand(ImageOperands::CONST_OFFSET)
            .is_some_and(|index| !self.program[args[index]].op.is_constant())
            && let Some(position) = template.image_mask()
            && let Operand::Literal(mask) = &mut template.operands[position]
        {
            *mask ^= (ImageOperands::CONST_OFFSET | ImageOperands::OFFSET).bits();
            self.require(Capability::ImageGatherExtended);
        }
        if template.opcode == Opcode::ImageWrite
            && let Some((scalar, count)) = self.program.types.lanes(self.program[args[2]].ty)
        {
            words[2] = self.convert_lanes(words[2], scalar, widened(scalar), count);
            // A texel needs all the channels of a known format (VUID-RuntimeSpirv-OpImageWrite-07112).
            let channels = match self.descriptor(args[0]).handle {
                Handle::Image(image) => formats::info(image.format).map_or(0, |format| format.channels),
                _ => 0,
            };
            if count < channels {
                let (zero, vector) = (self.spread(widened(scalar), 1, 0), self.vector_type(widened(scalar), channels));
                words[2] = self.compute(
                    Opcode::CompositeConstruct,
                    vector,
                    &[words[2], zero, zero, zero][..(1 + channels - count) as usize],
                );
            }
        }
        let texel =
            self.program.types.record(ty).map_or(ty, |sparse| sparse.fields.last().map_or(ty, |texel| texel.ty));
        let (scalar, count) =
            self.program.types.lanes(texel).filter(|lanes| template.is_image_read() && widened(lanes.0) != lanes.0)?;
        let members = [self.ty(Ty::UINT), self.vector_type(widened(scalar), count)];
        Some(if texel == ty { members[1] } else { self.declare_once(Opcode::TypeStruct, 0, &members) })
    }

    pub(super) fn narrow_texel(&mut self, wide: Word, ty: Ty) -> Word {
        if let Some((scalar, count)) = self.program.types.lanes(ty) {
            return self.convert_lanes(wide, widened(scalar), scalar, count);
        }
        let texel = self.program.types.part(ty, 1);
        let (scalar, count) = self.program.types.lanes(texel).expect("a sparse result holds a texel");
        let (status, vector, result) = (self.ty(Ty::UINT), self.vector_type(widened(scalar), count), self.ty(ty));
        let (status, vector) = (
            self.compute(Opcode::CompositeExtract, status, &[wide, 0]),
            self.compute(Opcode::CompositeExtract, vector, &[wide, 1]),
        );
        let narrow = self.narrow_texel(vector, texel);
        self.compute(Opcode::CompositeConstruct, result, &[status, narrow])
    }
}
