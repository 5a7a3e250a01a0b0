//! What a shader is given, and what it leaves.

use std::collections::BTreeMap;

use ash::vk;

use crate::binary::descriptors::Place;

/// One dispatch, draw or trace.
#[derive(Clone, Debug, Default)]
pub struct Work {
    /// By set and binding. Buffers and storage images hold the results afterwards.
    pub bindings: BTreeMap<Place, Binding>,
    /// Their bytes.
    pub push_constants: Vec<u8>,
    /// They hold the results afterwards too.
    pub pointees: Vec<Pointee>,
    /// For the samplers that `bindings` leaves out.
    pub sampling: Sampling,
    /// The first is also the number of vertices or rays.
    pub groups: [u32; 3],
    /// Of the target that a fragment shader draws to. Without a stage before it, it covers the whole.
    pub size: [u32; 2],
    /// What the shader printed.
    pub printed: String,
    /// The target afterwards, as 32-bit floats.
    pub pixels: Vec<u8>,
}

/// The contents of one binding.
#[derive(Clone, Debug)]
pub enum Binding {
    /// Bytes, for a uniform or a storage buffer.
    Buffer(Vec<u8>),
    /// Square levels of one colour each, the largest first; the last is 1 by 1.
    Texture(Vec<[f32; 4]>),
    /// For the elements of an array, or one for a lone image. The last stands for those that are left out.
    Images(Vec<Image>),
    /// For each element.
    Sampler(Sampling),
}

/// A 2D image with one level.
#[derive(Clone, Debug)]
pub struct Image {
    /// Width and height.
    pub size: [u32; 2],
    /// Row by row, four channels each, in the 32-bit type that the shader reads.
    pub texels: Vec<u8>,
}

/// The default is the nearest texel, repeated.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sampling {
    /// Between texels; never between levels.
    pub filter: vk::Filter,
    /// In every direction.
    pub address: vk::SamplerAddressMode,
}

/// A buffer that is reached by its address.
#[derive(Clone, Debug)]
pub struct Pointee {
    /// At least one.
    pub bytes: Vec<u8>,
    /// The memory that gets the address.
    pub holder: Holder,
    /// Where in it.
    pub offset: usize,
    /// Known afterwards.
    pub address: u64,
}

/// Memory that may hold an address.
#[derive(Clone, Copy, Debug)]
pub enum Holder {
    /// A buffer.
    Binding(Place),
    /// The push constants.
    PushConstants,
    /// By its index.
    Pointee(usize),
}

impl Work {
    pub(super) fn bytes_of(&mut self, holder: Holder) -> Option<&mut Vec<u8>> {
        match holder {
            Holder::PushConstants => Some(&mut self.push_constants),
            Holder::Pointee(index) => Some(&mut self.pointees.get_mut(index)?.bytes),
            Holder::Binding(place) => match self.bindings.get_mut(&place)? {
                Binding::Buffer(bytes) => Some(bytes),
                _ => None,
            },
        }
    }
}
