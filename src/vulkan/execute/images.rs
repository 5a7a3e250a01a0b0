//! Images. The host's texels always have four channels of 32 bits, and a blit converts them to a storage image's format.

use ash::vk::{self, BufferUsageFlags, Format, ImageUsageFlags as Usage};
use spirv::ImageFormat;

use super::buffers::Buffer;
use super::{Image, Job, Sampling};
use crate::binary::descriptors::ImageType;
use crate::vulkan::{Error, unavailable};

pub const GENERAL: vk::ImageLayout = vk::ImageLayout::GENERAL;
pub const FLOATS: Format = Format::R32G32B32A32_SFLOAT;

/// With the number of channels.
#[rustfmt::skip]
const FORMATS: &[(ImageFormat, Format, usize)] = {
    use ImageFormat::*;
    &[
        (Rgba32f, FLOATS, 4), (Rg32f, Format::R32G32_SFLOAT, 2), (R32f, Format::R32_SFLOAT, 1),
        (Rgba16f, Format::R16G16B16A16_SFLOAT, 4), (Rg16f, Format::R16G16_SFLOAT, 2), (R16f, Format::R16_SFLOAT, 1),
        (Rgba16, Format::R16G16B16A16_UNORM, 4), (Rg16, Format::R16G16_UNORM, 2), (R16, Format::R16_UNORM, 1),
        (Rgba8, Format::R8G8B8A8_UNORM, 4), (Rg8, Format::R8G8_UNORM, 2), (R8, Format::R8_UNORM, 1),
        (Rgba16Snorm, Format::R16G16B16A16_SNORM, 4), (Rg16Snorm, Format::R16G16_SNORM, 2), (R16Snorm, Format::R16_SNORM, 1),
        (Rgba8Snorm, Format::R8G8B8A8_SNORM, 4), (Rg8Snorm, Format::R8G8_SNORM, 2), (R8Snorm, Format::R8_SNORM, 1),
        (Rgba32i, Format::R32G32B32A32_SINT, 4), (Rg32i, Format::R32G32_SINT, 2), (R32i, Format::R32_SINT, 1),
        (Rgba16i, Format::R16G16B16A16_SINT, 4), (Rg16i, Format::R16G16_SINT, 2), (R16i, Format::R16_SINT, 1),
        (Rgba8i, Format::R8G8B8A8_SINT, 4), (Rg8i, Format::R8G8_SINT, 2), (R8i, Format::R8_SINT, 1),
        (Rgba32ui, Format::R32G32B32A32_UINT, 4), (Rg32ui, Format::R32G32_UINT, 2), (R32ui, Format::R32_UINT, 1),
        (Rgba16ui, Format::R16G16B16A16_UINT, 4), (Rg16ui, Format::R16G16_UINT, 2), (R16ui, Format::R16_UINT, 1),
        (Rgba8ui, Format::R8G8B8A8_UINT, 4), (Rg8ui, Format::R8G8_UINT, 2), (R8ui, Format::R8_UINT, 1),
        (R11fG11fB10f, Format::B10G11R11_UFLOAT_PACK32, 3),
        (Rgb10A2, Format::A2B10G10R10_UNORM_PACK32, 4), (Rgb10a2ui, Format::A2B10G10R10_UINT_PACK32, 4),
    ]
};

impl ImageType {
    /// Unless it has no format.
    pub fn channels(&self) -> Option<usize> {
        FORMATS.iter().find(|row| row.0 == self.format).map(|row| row.2)
    }

    fn host_format(&self) -> Format {
        match self.scalar.as_str() {
            "uint32_t" => Format::R32G32B32A32_UINT,
            "int32_t" => Format::R32G32B32A32_SINT,
            _ => FLOATS,
        }
    }

    fn device_format(&self) -> Format {
        FORMATS.iter().find(|row| row.0 == self.format).map_or(self.host_format(), |row| row.1)
    }
}

#[derive(Clone, Copy)]
pub struct Picture {
    raw: vk::Image,
    size: [u32; 2],
    format: Format,
    levels: u32,
}

/// An image that a shader uses, and its twin in the host's format, which may be itself.
#[derive(Clone, Copy)]
pub struct Loaded {
    pub bound: Picture,
    twin: Picture,
}

fn levels(first: u32, count: u32) -> vk::ImageSubresourceRange {
    let colour = vk::ImageSubresourceRange::default().aspect_mask(vk::ImageAspectFlags::COLOR);
    colour.base_mip_level(first).level_count(count).layer_count(1)
}

fn first_level() -> vk::ImageSubresourceLayers {
    vk::ImageSubresourceLayers::default().aspect_mask(vk::ImageAspectFlags::COLOR).layer_count(1)
}

fn whole([width, height]: [u32; 2]) -> vk::BufferImageCopy {
    vk::BufferImageCopy::default().image_subresource(first_level()).image_extent(vk::Extent3D {
        width,
        height,
        depth: 1,
    })
}

impl Job<'_> {
    fn picture(&mut self, size: [u32; 2], format: Format, count: u32, usage: Usage) -> Result<Picture, Error> {
        let most = self.gpu.limits().max_image_dimension2_d;
        if size.iter().any(|&side| side > most) {
            return unavailable(format!("this device's images have at most {most} texels on a side"));
        }
        let info = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .format(format)
            .extent(whole(size).image_extent)
            .mip_levels(count)
            .array_layers(1)
            .samples(vk::SampleCountFlags::TYPE_1)
            .usage(usage | Usage::TRANSFER_SRC | Usage::TRANSFER_DST);
        let raw = unsafe { self.gpu.raw.create_image(&info, None)? };
        self.gpu.own(raw, ash::Device::destroy_image);
        let needs = unsafe { self.gpu.raw.get_image_memory_requirements(raw) };
        let memory = self.memory(needs, vk::MemoryPropertyFlags::empty())?;
        unsafe { self.gpu.raw.bind_image_memory(raw, memory, 0)? };
        let transition = vk::ImageMemoryBarrier::default().image(raw).subresource_range(levels(0, count));
        self.barrier(&[transition.new_layout(GENERAL).dst_access_mask(vk::AccessFlags::MEMORY_WRITE)]);
        Ok(Picture { raw, size, format, levels: count })
    }

    pub fn view(&mut self, picture: Picture) -> Result<vk::ImageView, Error> {
        let info = vk::ImageViewCreateInfo::default()
            .image(picture.raw)
            .view_type(vk::ImageViewType::TYPE_2D)
            .format(picture.format)
            .subresource_range(levels(0, picture.levels));
        let view = unsafe { self.gpu.raw.create_image_view(&info, None)? };
        Ok(self.gpu.own(view, ash::Device::destroy_image_view))
    }

    /// With a level for each colour.
    pub fn plain(&mut self, size: [u32; 2], colours: &[[f32; 4]]) -> Result<Picture, Error> {
        let usage = Usage::SAMPLED | Usage::STORAGE | Usage::COLOR_ATTACHMENT;
        let picture = self.picture(size, FLOATS, colours.len() as u32, usage)?;
        for (level, &float32) in (0..).zip(colours) {
            let colour = vk::ClearColorValue { float32 };
            unsafe {
                self.gpu.raw.cmd_clear_color_image(self.commands, picture.raw, GENERAL, &colour, &[levels(level, 1)])
            };
        }
        Ok(picture)
    }

    pub fn load(&mut self, image: &Image, ty: &ImageType, usage: Usage) -> Result<Loaded, Error> {
        let bound = self.picture(image.size, ty.device_format(), 1, usage)?;
        let is_converted = bound.format != ty.host_format();
        let twin = if is_converted { self.picture(image.size, ty.host_format(), 1, Usage::empty())? } else { bound };
        let texels = self.buffer(&image.texels, BufferUsageFlags::TRANSFER_SRC)?;
        unsafe {
            self.gpu.raw.cmd_copy_buffer_to_image(self.commands, texels.raw, twin.raw, GENERAL, &[whole(image.size)])
        };
        self.convert(twin, bound);
        Ok(Loaded { bound, twin })
    }

    fn convert(&self, from: Picture, to: Picture) {
        if from.raw == to.raw {
            return;
        }
        let [x, y] = from.size.map(u32::cast_signed);
        let corners = [vk::Offset3D::default(), vk::Offset3D { x, y, z: 1 }];
        let source = vk::ImageBlit::default().src_subresource(first_level()).src_offsets(corners);
        let regions = [source.dst_subresource(first_level()).dst_offsets(corners)];
        self.barrier(&[]);
        unsafe {
            self.gpu.raw.cmd_blit_image(
                self.commands,
                from.raw,
                GENERAL,
                to.raw,
                GENERAL,
                &regions,
                vk::Filter::NEAREST,
            );
        }
    }

    /// The buffer has the texels once the commands have run.
    pub fn fetch(&mut self, picture: Picture) -> Result<Buffer, Error> {
        let [width, height] = picture.size.map(|side| side as usize);
        let texels = self.buffer(&vec![0; 16 * width * height], BufferUsageFlags::TRANSFER_DST)?;
        self.barrier(&[]);
        let regions = [whole(picture.size)];
        unsafe { self.gpu.raw.cmd_copy_image_to_buffer(self.commands, picture.raw, GENERAL, texels.raw, &regions) };
        Ok(texels)
    }

    pub fn fetch_loaded(&mut self, loaded: Loaded) -> Result<Buffer, Error> {
        self.convert(loaded.bound, loaded.twin);
        self.fetch(loaded.twin)
    }

    pub fn sampler(&mut self, Sampling { filter, address }: Sampling) -> Result<vk::Sampler, Error> {
        let info = vk::SamplerCreateInfo::default().max_lod(vk::LOD_CLAMP_NONE).min_filter(filter).mag_filter(filter);
        let info = info.address_mode_u(address).address_mode_v(address).address_mode_w(address);
        let sampler = unsafe { self.gpu.raw.create_sampler(&info, None)? };
        Ok(self.gpu.own(sampler, ash::Device::destroy_sampler))
    }
}
