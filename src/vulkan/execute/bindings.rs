//! Puts the work's data on the device, and takes the results back.

use ash::vk::{self, BufferUsageFlags, ImageUsageFlags};

use super::buffers::Buffer;
use super::images::{GENERAL, Loaded};
use super::{Binding, Holder, Image, Job, Sampling, Work};
use crate::binary::descriptors::{self, Descriptor, DescriptorType as Kind, Place};
use crate::vulkan::Error;
use crate::vulkan::descriptors::raw;
use crate::vulkan::pipeline::Pipeline;

/// What the shader may write.
#[derive(Default)]
pub struct Results {
    buffers: Vec<(Holder, Buffer)>,
    images: Vec<StorageImage>,
}

struct StorageImage {
    place: Place,
    element: usize,
    loaded: Loaded,
    texels: Option<Buffer>,
}

impl Results {
    pub fn copy_to(self, work: &mut Work) {
        for (holder, buffer) in self.buffers {
            work.bytes_of(holder).into_iter().for_each(|bytes| *bytes = buffer.read());
        }
        for StorageImage { place, element, texels, .. } in self.images {
            if let (Some(Binding::Images(images)), Some(texels)) = (work.bindings.get_mut(&place), texels) {
                images[element].texels = texels.read();
            }
        }
    }
}

impl Job<'_> {
    /// Writes each one's address into its holder, so it comes before the other buffers.
    pub fn place_pointees(&mut self, work: &mut Work) -> Result<(), Error> {
        let mut buffers = Vec::new();
        for index in 0..work.pointees.len() {
            let pointee = &mut work.pointees[index];
            let buffer = self.buffer(&pointee.bytes, BufferUsageFlags::STORAGE_BUFFER)?;
            let address = self.address(&buffer);
            pointee.address = address;
            let (holder, offset) = (pointee.holder, pointee.offset);
            let slot = work.bytes_of(holder).and_then(|bytes| bytes.get_mut(offset..)?.first_chunk_mut());
            *slot.ok_or_else(|| Error::invalid("a pointer lies outside its buffer"))? = address.to_le_bytes();
            buffers.push(buffer);
        }
        for (index, buffer) in buffers.into_iter().enumerate() {
            buffer.fill(&work.pointees[index].bytes);
            self.results.buffers.push((Holder::Pointee(index), buffer));
        }
        Ok(())
    }

    pub fn bind(&mut self, pipeline: &Pipeline, work: &Work) -> Result<(), Error> {
        let descriptors = descriptors::merged(&self.module.entries);
        if descriptors.is_empty() {
            return Ok(());
        }
        let size = |it: &Descriptor| vk::DescriptorPoolSize { ty: raw(it.kind()), descriptor_count: it.length() };
        let sizes: Vec<_> = descriptors.values().map(size).collect();
        let info = vk::DescriptorPoolCreateInfo::default().max_sets(pipeline.sets.len() as u32).pool_sizes(&sizes);
        let pool = unsafe { self.gpu.raw.create_descriptor_pool(&info, None)? };
        self.gpu.own(pool, ash::Device::destroy_descriptor_pool);
        let info = vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool).set_layouts(&pipeline.sets);
        let sets = unsafe { self.gpu.raw.allocate_descriptor_sets(&info)? };
        for (&place, descriptor) in &descriptors {
            self.write(sets[place.0 as usize], place, descriptor, work)?;
        }
        unsafe {
            self.gpu.raw.cmd_bind_descriptor_sets(self.commands, pipeline.bind_point, pipeline.layout, 0, &sets, &[]);
        }
        Ok(())
    }

    fn write(
        &mut self,
        set: vk::DescriptorSet,
        place: Place,
        descriptor: &Descriptor,
        work: &Work,
    ) -> Result<(), Error> {
        let kind = if descriptor.is_mutable_table() { descriptor.kinds[0] } else { descriptor.kind() };
        let mut range = vk::DescriptorBufferInfo::default().range(vk::WHOLE_SIZE);
        let mut views = Vec::new();
        let mut sampling = work.sampling;
        match work.bindings.get(&place) {
            Some(Binding::Buffer(bytes)) => {
                let buffer = self.buffer(bytes, BufferUsageFlags::STORAGE_BUFFER | BufferUsageFlags::UNIFORM_BUFFER)?;
                range.buffer = buffer.raw;
                self.results.buffers.push((Holder::Binding(place), buffer));
            }
            Some(Binding::Texture(colours)) => {
                let picture = self.plain([1 << (colours.len() - 1); 2], colours)?;
                views.push(self.view(picture)?);
            }
            Some(Binding::Images(images)) => views = self.images(place, descriptor, images)?,
            Some(&Binding::Sampler(own)) => sampling = own,
            None if kind == Kind::Sampler => {}
            None => return Err(Error::invalid(format!("nothing is given for binding {}", place.1))),
        }
        // Integers can't be blended.
        if descriptor.image.as_ref().is_some_and(|image| !image.scalar.starts_with("float")) {
            sampling = Sampling { filter: vk::Filter::NEAREST, ..sampling };
        }
        let sampler = self.sampler(sampling)?;
        let image = |element: usize| {
            let image_view = views.get(element).or(views.last()).copied().unwrap_or_default();
            vk::DescriptorImageInfo { sampler, image_view, image_layout: GENERAL }
        };
        let images: Vec<_> = (0..descriptor.length() as usize).map(image).collect();
        let ranges = vec![range; images.len()];
        let write = vk::WriteDescriptorSet::default().dst_set(set).dst_binding(place.1).descriptor_type(raw(kind));
        unsafe { self.gpu.raw.update_descriptor_sets(&[write.buffer_info(&ranges).image_info(&images)], &[]) };
        Ok(())
    }

    fn images(&mut self, place: Place, descriptor: &Descriptor, images: &[Image]) -> Result<Vec<vk::ImageView>, Error> {
        let ty = descriptor.image.as_ref().ok_or_else(|| Error::invalid(format!("binding {} is no image", place.1)))?;
        let is_storage = descriptor.kinds.contains(&Kind::StorageImage);
        let usage = if is_storage { ImageUsageFlags::STORAGE } else { ImageUsageFlags::SAMPLED };
        let mut views = Vec::new();
        for (element, image) in images.iter().enumerate() {
            let loaded = self.load(image, ty, usage)?;
            views.push(self.view(loaded.bound)?);
            if descriptor.is_writable {
                self.results.images.push(StorageImage { place, element, loaded, texels: None });
            }
        }
        Ok(views)
    }

    /// After the shader has run.
    pub fn fetch_images(&mut self) -> Result<(), Error> {
        for index in 0..self.results.images.len() {
            self.results.images[index].texels = Some(self.fetch_loaded(self.results.images[index].loaded)?);
        }
        Ok(())
    }
}
