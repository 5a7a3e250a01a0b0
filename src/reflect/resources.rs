//! What a descriptor set layout needs to know of each resource.

use spirv::Dim;

use super::describe::scalar;
use super::{Access, Dimensions, Image, Resource, ResourceKind};
use crate::interface::Compiled;
use crate::ir::{self, Handle, Placement};
use crate::lang::{Flags, formats};

pub fn kind(handle: Handle, placement: Placement) -> ResourceKind {
    use ResourceKind::*;
    match handle {
        _ if placement == Placement::PushConstant => PushConstants,
        _ if placement == Placement::ShaderRecord => ShaderRecord,
        Handle::Image(image) | Handle::Combined(image) if image.dim == Dim::DimBuffer => {
            if image.storage {
                StorageTexelBuffer
            } else {
                UniformTexelBuffer
            }
        }
        Handle::Image(image) if image.dim == Dim::DimSubpassData => InputAttachment,
        Handle::Image(image) if image.storage => StorageImage,
        Handle::Image(_) => SampledImage,
        Handle::Combined(_) => CombinedImageSampler,
        Handle::Sampler => Sampler,
        Handle::Buffer(buffer) if buffer.kind.is_uniform() => UniformBuffer,
        Handle::Buffer(buffer) if buffer.kind.is_writable() => StorageBuffer,
        Handle::Buffer(_) => ReadOnlyStorageBuffer,
        Handle::AccelerationStructure => AccelerationStructure,
        Handle::Untyped => Mutable,
    }
}

pub fn image(handle: Handle, field: &ir::Field) -> Option<Image> {
    let (Handle::Image(image) | Handle::Combined(image)) = handle else { return None };
    let dimensions = match image.dim {
        Dim::Dim1D => Dimensions::One,
        Dim::Dim3D => Dimensions::Three,
        Dim::DimCube => Dimensions::Cube,
        Dim::DimBuffer => Dimensions::Buffer,
        _ => Dimensions::Two,
    };
    let access = if !image.storage || field.notes.flags.contains(Flags::READONLY) {
        Access::Read
    } else if image.write_only || field.notes.flags.contains(Flags::WRITEONLY) {
        Access::Write
    } else {
        Access::ReadWrite
    };
    let format = formats::info(field.notes.format.unwrap_or(image.format)).filter(|_| image.storage);
    Some(Image {
        dimensions,
        is_array: image.arrayed,
        is_multisampled: image.multisampled,
        scalar: scalar(image.texel),
        format: format.map(|it| it.name),
        access,
    })
}

/// That an entry point uses a resource, and as what.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Use {
    pub entry_point: usize,
    pub kind: ResourceKind,
}

/// For each of the program's resources, the uses of it or of a view of it, by entry point.
pub fn uses(compiled: &Compiled) -> Vec<Vec<Use>> {
    let program = &compiled.program;
    let mut uses = vec![Vec::new(); program.resources.len()];
    for (entry_point, interface) in compiled.interfaces.iter().enumerate() {
        program.for_each_instruction(&interface.functions, |value| {
            let Some((id, _)) = program.named_resource(value) else { return };
            // An untyped descriptor is used as what it is recast to.
            let Some(handle) = program.types.handle(program[value].ty).filter(|&it| it != Handle::Untyped) else {
                return;
            };
            let found = Use { entry_point, kind: kind(handle, program[id].placement) };
            let known = &mut uses[program[id].view_of.unwrap_or(id).index()];
            if !known.contains(&found) {
                known.push(found);
            }
        });
    }
    uses
}

/// A bindless array is declared once for each type that is read from it, but a set layout takes its binding once.
pub fn add_bindless(resources: &mut Vec<Resource>, view: Resource) {
    let is_same_array = |it: &&mut Resource| it.name == view.name && it.binding.is_some() && it.binding == view.binding;
    let Some(array) = resources.iter_mut().find(is_same_array) else { return resources.push(view) };
    let is_storage = |kind| matches!(kind, ResourceKind::StorageBuffer | ResourceKind::ReadOnlyStorageBuffer);
    if array.kind != view.kind {
        let are_both_storage = is_storage(array.kind) && is_storage(view.kind);
        array.kind = if are_both_storage { ResourceKind::StorageBuffer } else { ResourceKind::Mutable };
    }
    array.image = array.image.filter(|_| array.image == view.image);
    array.used_by.extend(&view.used_by);
    array.uses.extend(&view.uses);
    array.used_by.sort_unstable();
    array.used_by.dedup();
    if view.contents.is_some() {
        resources.push(Resource { binding: None, ..view });
    }
}
