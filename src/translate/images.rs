//! Samples, reads, writes and queries of textures. An input attachment is a texture that is read at the pixel's own place.

use naga::{BinaryOperator, Expression, ImageQuery, SampleLevel, Statement, SwizzleComponent};
use spirv::{Dim, ImageOperands, Op as Opcode};

use super::constants::has_number;
use super::resources::Half;
use super::survey::{halves, resource_of};
use super::{Expr, Result, Translator};
use crate::ir::{BindingKind, Image, Template, Value};
use crate::lang::{Platform, Scalar};

/// One instruction, and the texture that it is on.
#[derive(Clone, Copy)]
struct Use<'u> {
    instruction: Value,
    template: &'u Template,
    image: Image,
    texture: Expr,
    is_depth: bool,
}

impl Use<'_> {
    /// Of a coordinate, without the layer.
    fn axes(self) -> u32 {
        match self.image.dim {
            Dim::Dim1D => 1,
            Dim::Dim3D | Dim::DimCube => 3,
            _ => 2,
        }
    }
}

impl Translator<'_> {
    pub(super) fn image_operation(&mut self, instruction: Value, template: &Template) -> Result<Option<Expr>> {
        use Opcode::*;
        let [descriptor, sampler] = halves(self.program, self.operand(instruction, 0)?);
        let texture = self.descriptor(descriptor, Half::Own)?;
        let image = self.program.image_of(descriptor).expect("the first operand is an image");
        let id = resource_of(self.program, descriptor).expect("it has been declared");
        let is_depth = matches!(self.numbers[id.index()][0].kind, BindingKind::Texture { is_depth: true, .. });
        let it = Use { instruction, template, image, texture, is_depth };
        let is_projective = format!("{:?}", template.opcode).contains("Proj");
        let texel = match template.opcode {
            ImageQuerySize | ImageQuerySizeLod | ImageQueryLevels | ImageQuerySamples => {
                return self.query(it);
            }
            ImageWrite => return self.write_texel(it).map(|()| None),
            ImageFetch | ImageRead | ImageSparseFetch | ImageSparseRead => self.read_texel(it)?,
            _ if template.is_image_read() && !is_projective => {
                if self.platform == Platform::Glsl {
                    self.check_pairing(id, sampler, it)?;
                }
                self.sample(it, sampler)?
            }
            _ => return self.unknown(instruction),
        };
        // A sparse read also gives a status, whose only use is refused.
        let ty = self.program[instruction].ty;
        let wanted = self.program.types.fields(ty).last().map_or(ty, |texel| texel.ty);
        let texel = self.fit_texel(it, texel, self.program.types.lanes(wanted).unwrap_or((Scalar::F32, 4)))?;
        if wanted == ty {
            return Ok(Some(texel));
        }
        let (own, status) = (self.ty(ty)?, self.ty(self.program.types.part(ty, 0))?);
        let status = self.add(Expression::ZeroValue(status));
        Ok(Some(self.compose(own, vec![status, texel])))
    }

    /// OpenGL has one sampler for each texture.
    fn check_pairing(&self, texture: crate::ir::ResourceId, sampler: Value, it: Use<'_>) -> Result<()> {
        let own = resource_of(self.program, sampler);
        let is_one_of_many = own.is_some_and(|own| own != texture && self.program[own].count.is_some());
        if own != self.survey.resources[texture.index()].sampler
            || is_one_of_many
            || it.is_depth && !it.template.compares()
        {
            return self.refuse("one texture with several samplers", "declare the texture once for each sampler");
        }
        Ok(())
    }

    fn fit_texel(&mut self, it: Use<'_>, mut texel: Expr, (scalar, lanes): (Scalar, u32)) -> Result<Expr> {
        let is_scalar = it.is_depth && !it.template.gathers();
        if is_scalar && lanes > 1 {
            let (zero, one) = (self.spread(Scalar::F32, 1, 0)?, self.spread(Scalar::F32, 1, 1)?);
            let ty = self.numbers_type(naga::Scalar::F32, lanes);
            texel = self.compose(ty, [texel, zero, zero, one][..lanes as usize].into());
        } else if !is_scalar {
            texel = self.leading(texel, 4, lanes);
        }
        Ok(if scalar == it.image.sampled_scalar() { texel } else { self.cast(texel, self.scalar(scalar)?) })
    }

    fn extra(&self, it: Use<'_>, bit: ImageOperands) -> Option<Value> {
        Some(self.program[it.instruction].args[it.template.image_operand(bit)?])
    }

    /// The coordinate, and the layer.
    fn coordinates(&mut self, it: Use<'_>, scalar: Scalar) -> Result<(Expr, Option<Expr>)> {
        let given = self.operand(it.instruction, 1)?;
        let (all, lanes) = (self.value_as(given, scalar)?, self.lanes_of(given).1);
        let layer = it.image.arrayed.then(|| self.part_at(all, it.axes()));
        Ok((self.leading(all, lanes, it.axes()), layer))
    }

    fn texel_coordinates(&mut self, it: Use<'_>) -> Result<(Expr, Option<Expr>)> {
        if it.image.dim == Dim::DimSubpassData {
            let position = self.builtin_input(spirv::BuiltIn::FragCoord)?;
            let pixel = self.leading(position, 4, 2);
            return Ok((self.cast(pixel, naga::Scalar::I32), None));
        }
        let (mut coordinate, layer) = self.coordinates(it, Scalar::I32)?;
        if let Some(offset) = self.extra(it, ImageOperands::CONST_OFFSET).or(self.extra(it, ImageOperands::OFFSET)) {
            let offset = self.value_as(offset, Scalar::I32)?;
            coordinate = self.binary(BinaryOperator::Add, coordinate, offset);
        }
        Ok((coordinate, layer))
    }

    fn read_texel(&mut self, it: Use<'_>) -> Result<Expr> {
        let (coordinate, array_index) = self.texel_coordinates(it)?;
        if it.is_depth && self.platform == Platform::Glsl {
            return self.refuse("a read of a texture that is also compared", "declare the texture a second time");
        }
        let [sample, level] = [ImageOperands::SAMPLE, ImageOperands::LOD].map(|bit| self.extra(it, bit));
        let sample = sample.map(|sample| self.value_as(sample, Scalar::I32)).transpose()?;
        let has_levels = !it.image.multisampled && (!it.image.storage || it.image.dim == Dim::DimSubpassData);
        let level = match level {
            _ if !has_levels => None,
            Some(level) => Some(self.value_as(level, Scalar::I32)?),
            None => Some(self.spread(Scalar::I32, 1, 0)?),
        };
        Ok(self.add(Expression::ImageLoad { image: it.texture, coordinate, array_index, sample, level }))
    }

    fn write_texel(&mut self, it: Use<'_>) -> Result<()> {
        let (coordinate, array_index) = self.texel_coordinates(it)?;
        let (texel, scalar) = (self.operand(it.instruction, 2)?, it.image.sampled_scalar());
        let (mut value, lanes) = (self.value_as(texel, scalar)?, self.lanes_of(texel).1);
        if lanes < 4 {
            let (ty, zero) = (self.numbers_type(self.scalar(scalar)?, 4), self.spread(scalar, 4 - lanes, 0)?);
            value = self.compose(ty, vec![value, zero]);
        }
        self.say(Statement::ImageStore { image: it.texture, coordinate, array_index, value });
        Ok(())
    }

    fn sample(&mut self, it: Use<'_>, sampler: Value) -> Result<Expr> {
        let sampler = self.descriptor(sampler, Half::Sampler)?;
        if it.image.sampled_scalar() != Scalar::F32 && !it.template.gathers() {
            return self.lack("sampling a texture of integers", "read it with `Load`");
        }
        if it.template.image_operands().contains(ImageOperands::MIN_LOD) {
            return self.lack("a clamp on the level of detail", "set the clamp in the sampler, or use `SampleLevel`");
        }
        let (coordinate, layer) = self.coordinates(it, Scalar::F32)?;
        let array_index = layer.map(|layer| {
            let nearest = self.call(naga::MathFunction::Round, &[layer]);
            self.cast(nearest, naga::Scalar::I32)
        });
        let compared = it.template.compares().then(|| self.operand(it.instruction, 2)).transpose()?;
        let depth_ref = compared.map(|depth| self.value_as(depth, Scalar::F32)).transpose()?;
        let gather = it.template.gathers().then(|| self.gathered_channel(it)).transpose()?;
        let (offset, level) = (self.offset(it)?, self.level(it)?);
        let (image, clamp_to_edge) = (it.texture, false);
        let sample = Expression::ImageSample {
            image,
            sampler,
            gather,
            coordinate,
            array_index,
            offset,
            level,
            depth_ref,
            clamp_to_edge,
        };
        Ok(self.add(sample))
    }

    fn gathered_channel(&self, it: Use<'_>) -> Result<SwizzleComponent> {
        use SwizzleComponent::*;
        match self.known_operand(it.instruction, 2) {
            _ if it.template.compares() => Ok(X),
            _ if it.is_depth && self.platform == Platform::Wgpu => {
                self.not_yet("a gather of depths", "use `-target wgsl`")
            }
            Some(channel @ ..4) if channel == 0 || !it.is_depth => Ok([X, Y, Z, W][channel as usize]),
            _ => self.refuse("a gather of this channel", "use `GatherRed`"),
        }
    }

    fn offset(&mut self, it: Use<'_>) -> Result<Option<Expr>> {
        let offset = self.extra(it, ImageOperands::CONST_OFFSET);
        let is_unfit = |offset: Value| {
            !self.program[offset].op.is_constant()
                || has_number(self.program, offset, &|it| !(-8..8).contains(&it.integer()))
        };
        let varies = it.template.image_operands().intersects(ImageOperands::OFFSET | ImageOperands::CONST_OFFSETS);
        if varies || offset.is_some_and(is_unfit) || offset.is_some() && it.axes() == 1 {
            return self.lack(
                "this offset",
                "give a 2D or 3D texture one constant offset from -8 to 7, or add it to the coordinate",
            );
        }
        let Some(offset) = offset else { return Ok(None) };
        // naga's GLSL writer takes nothing here but a list of numbers.
        let component = |axis| {
            self.program[offset]
                .args
                .get(axis)
                .and_then(|&it| self.program.constant_of(it))
                .map_or(0, |it| it.integer())
        };
        let numbers: Vec<_> = (0..it.axes() as usize).map(component).collect();
        let parts = numbers.into_iter().map(|number| self.spread(Scalar::I32, 1, number)).collect::<Result<_>>()?;
        let ty = self.numbers_type(naga::Scalar::I32, it.axes());
        Ok(Some(self.compose(ty, parts)))
    }

    fn level(&mut self, it: Use<'_>) -> Result<SampleLevel> {
        let [bias, exact, gradient] =
            [ImageOperands::BIAS, ImageOperands::LOD, ImageOperands::GRAD].map(|bit| self.extra(it, bit));
        let is_zero = exact.and_then(|level| self.program.constant_of(level)).is_some_and(|level| level.float() == 0.0);
        if it.template.samples_implicitly() {
            self.need_derivatives()?;
        }
        let is_chosen = bias.or(exact).or(gradient).is_some();
        Ok(match (bias, exact, gradient) {
            _ if it.template.gathers() => SampleLevel::Zero,
            _ if !is_chosen => SampleLevel::Auto,
            _ if it.axes() == 1
                && (self.platform.is_webgpu() || self.platform == Platform::Metal || bias.is_some()) =>
            {
                return self.refuse("a level of a 1D texture", "use `Sample` or `Load`, or a 2D texture");
            }
            _ if is_zero && it.template.compares() => SampleLevel::Zero,
            (_, Some(level), _) if !it.template.compares() => {
                SampleLevel::Exact(self.value_as(level, if it.is_depth { Scalar::I32 } else { Scalar::F32 })?)
            }
            _ if it.is_depth => {
                return self.lack("this level of a depth texture", "use `SampleCmp` or `SampleCmpLevelZero`");
            }
            (Some(bias), ..) => SampleLevel::Bias(self.value_as(bias, Scalar::F32)?),
            _ => {
                let first = it.template.image_mask().unwrap_or(0) + 1;
                let [x, y] = [self.operand(it.instruction, first)?, self.operand(it.instruction, first + 1)?];
                SampleLevel::Gradient { x: self.value_as(x, Scalar::F32)?, y: self.value_as(y, Scalar::F32)? }
            }
        })
    }

    fn query(&mut self, it: Use<'_>) -> Result<Option<Expr>> {
        let query = match it.template.opcode {
            Opcode::ImageQueryLevels => ImageQuery::NumLevels,
            Opcode::ImageQuerySamples => ImageQuery::NumSamples,
            Opcode::ImageQuerySizeLod if self.known_operand(it.instruction, 1) != Some(0) => {
                ImageQuery::Size { level: Some(self.value_as(self.operand(it.instruction, 1)?, Scalar::I32)?) }
            }
            _ => ImageQuery::Size { level: None },
        };
        let (scalar, lanes) = self.lanes_of(it.instruction);
        let mut answer = self.add(Expression::ImageQuery { image: it.texture, query });
        if it.image.arrayed && matches!(query, ImageQuery::Size { .. }) {
            if self.platform == Platform::Wgpu {
                let sides = self.cast(answer, self.scalar(scalar)?);
                self.body.sides.insert(it.instruction, sides);
                return if self.body.chosen.is_empty() { Ok(None) } else { self.refuse_layers() };
            }
            let layers = self.add(Expression::ImageQuery { image: it.texture, query: ImageQuery::NumLayers });
            let ty = self.numbers_type(naga::Scalar::U32, lanes);
            answer = self.compose(ty, vec![answer, layers]);
        }
        Ok(Some(if scalar == Scalar::U32 { answer } else { self.cast(answer, self.scalar(scalar)?) }))
    }

    pub(super) fn refuse_layers<T>(&self) -> Result<T> {
        self.not_yet("the number of a texture's layers", "pass it in a uniform, or use `-target wgsl`")
    }
}
