//! Gives each resource the platform's bindings, as slangc numbers them. A combined sampler takes two, each element of an
//! array has its own, and push constants are a uniform buffer.

use std::collections::BTreeSet;

use super::survey::{Survey, Usage};
use crate::interface::Compiled;
use crate::ir::{BindingKind, BindingRange, Handle, Length, Placement, Resource, TargetBinding, Types};
use crate::lang::semantics::Direction;
use crate::lang::{Flags, Platform, Stage};
use crate::limits;

/// Where a resource would like to be.
#[derive(Clone, Copy)]
struct Wish {
    set: u32,
    binding: u32,
    is_explicit: bool,
}

struct Numbering {
    platform: Platform,
    taken: BTreeSet<(BindingRange, u32, u32)>,
}

/// By resource.
pub fn number(compiled: &Compiled, survey: &Survey, platform: Platform) -> Vec<Vec<TargetBinding>> {
    let program = &compiled.program;
    let mut numbering = Numbering { platform, taken: BTreeSet::new() };
    // In Direct3D 11 a render target takes a `u` register, and slangc always leaves it that.
    let fragments =
        compiled.interfaces.iter().filter(|it| platform == Platform::Hlsl && it.entry.stage == Stage::Fragment);
    let targets = fragments.flat_map(|it| it.varyings.users(Direction::Output)).filter_map(|leaf| leaf.location);
    numbering.taken.extend(targets.map(|target| (BindingRange::Writable, 0, target)));
    let mut all: Vec<_> = program
        .resources
        .iter()
        .zip(&survey.resources)
        .map(|(it, usage)| numbering.parts(&program.types, it, usage))
        .collect();
    let wishes: Vec<_> = program.resources.iter().map(|it| numbering.wish(it)).collect();
    let mut order: Vec<_> = (0..all.len()).filter(|&index| !all[index].is_empty()).collect();
    for &index in order.iter().filter(|&&index| wishes[index].is_explicit) {
        let (first, Wish { set, binding, .. }) = (&mut all[index][0], wishes[index]);
        (first.set, first.binding) = (set, binding);
        numbering.taken.insert((first.range, set, binding));
    }
    // An entry point's own parameters come last, so that the others don't depend on which is compiled.
    order.sort_by_key(|&index| {
        let (wish, is_own) = (wishes[index], index > compiled.parameters.index());
        let place = match program.resources[index].placement {
            _ if !numbering.keeps_vulkan_numbers() => (0, u32::from(index != compiled.parameters.index())),
            Placement::Descriptor { set, binding } => (set, binding),
            _ => (u32::MAX, 0),
        };
        (!wish.is_explicit, is_own, place)
    });
    for index in order {
        numbering.place(&mut all[index], wishes[index]);
    }
    if platform == Platform::Glsl {
        give_samplers_their_units(&mut all, survey);
    }
    all
}

/// In OpenGL a sampler is bound to the unit of each texture that it samples.
fn give_samplers_their_units(all: &mut [Vec<TargetBinding>], survey: &Survey) {
    for (texture, usage) in survey.resources.iter().enumerate() {
        let Some(sampler) = usage.sampler.filter(|it| it.index() != texture) else { continue };
        let kind = BindingKind::Sampler { compares: survey.resources[sampler.index()].compares };
        let units: Vec<_> = all[texture].iter().map(|&unit| TargetBinding { kind, element: 0, ..unit }).collect();
        all[sampler.index()].extend(units);
    }
}

impl Numbering {
    fn keeps_vulkan_numbers(&self) -> bool {
        !matches!(self.platform, Platform::Metal | Platform::Hlsl)
    }

    fn wish(&self, resource: &Resource) -> Wish {
        let notes = &resource.field.notes;
        // A field's register has no effect.
        let register = notes.register.filter(|it| it.class.is_some() && !resource.field.name.contains('.'));
        let free = Wish { set: 0, binding: 0, is_explicit: false };
        match (self.platform, resource.placement, register) {
            (Platform::Hlsl, _, Some(it)) => Wish { set: it.space, binding: it.number, is_explicit: true },
            (Platform::Metal, _, Some(it)) => Wish { set: 0, binding: it.number, is_explicit: true },
            (Platform::Hlsl, ..) => Wish { set: notes.register.map_or(0, |it| it.space), ..free },
            (Platform::Metal, ..) | (Platform::Glsl, Placement::Descriptor { set: 1.., .. }, _) => free,
            (_, Placement::Descriptor { set, binding }, _) => {
                Wish { set, binding, is_explicit: notes.binding.is_some() || register.is_some() }
            }
            _ => free,
        }
    }

    /// Its bindings, without their numbers.
    fn parts(&self, types: &Types, resource: &Resource, usage: &Usage) -> Vec<TargetBinding> {
        let is_bound = matches!(resource.placement, Placement::Descriptor { .. } | Placement::PushConstant);
        let Some(handle) = types.handle(resource.field.ty).filter(|_| is_bound && resource.view_of.is_none()) else {
            return Vec::new();
        };
        let sampler = (self.platform != Platform::Glsl).then_some(BindingKind::Sampler { compares: usage.compares });
        let kinds = match handle {
            Handle::Buffer(buffer) if buffer.kind.is_uniform() => [Some(BindingKind::UniformBuffer), None],
            Handle::Buffer(buffer) => {
                // WebGPU gives a vertex shader nothing that can be written.
                let is_barred = self.platform.is_webgpu() && usage.is_in_vertex_stage && !usage.writes;
                let is_fixed = resource.field.notes.flags.contains(Flags::READONLY) && usage.atomics.is_empty();
                [
                    Some(BindingKind::StorageBuffer { writes: buffer.kind.is_writable() && !is_barred && !is_fixed }),
                    None,
                ]
            }
            Handle::Image(image) if image.storage && image.dim != spirv::Dim::DimSubpassData => {
                let is_only_read = usage.reads || usage.is_in_vertex_stage;
                let writes = usage.writes || !is_only_read || self.platform == Platform::Hlsl;
                [Some(BindingKind::StorageTexture { reads: usage.reads || !writes, writes }), None]
            }
            Handle::Image(image) | Handle::Combined(image) => {
                let is_depth = usage.compares || image.depth && self.platform != Platform::Glsl;
                let texture = BindingKind::Texture { is_depth, is_filtered: usage.samples };
                [Some(texture), sampler.filter(|_| matches!(handle, Handle::Combined(_)))]
            }
            Handle::Sampler => [sampler, None],
            Handle::AccelerationStructure | Handle::Untyped => [None; 2],
        };
        // An array that can't be split is refused where it is used.
        let count =
            resource.count.and_then(Length::count).filter(|&count| count <= limits::SPLIT_RESOURCES).unwrap_or(1);
        let part = |element, kind| TargetBinding { kind, range: self.range(kind), set: 0, binding: 0, element };
        kinds.into_iter().flatten().flat_map(|kind| (0..count).map(move |element| part(element, kind))).collect()
    }

    fn range(&self, kind: BindingKind) -> BindingRange {
        use BindingKind::*;
        match (self.platform, kind) {
            _ if self.keeps_vulkan_numbers() => BindingRange::Shared,
            (_, Sampler { .. }) => BindingRange::Samplers,
            (Platform::Hlsl, StorageBuffer { writes: true } | StorageTexture { .. }) => BindingRange::Writable,
            (Platform::Hlsl, StorageBuffer { .. }) | (_, Texture { .. } | StorageTexture { .. }) => {
                BindingRange::Textures
            }
            _ => BindingRange::Buffers,
        }
    }

    /// Those of one range lie in a row, unless the first is explicit and others are in the way.
    fn place(&mut self, parts: &mut [TargetBinding], wish: Wish) {
        let Wish { set, binding: from, is_explicit } = wish;
        let run_length = if is_explicit { 1 } else { usize::MAX };
        for same in parts[usize::from(is_explicit)..].chunk_by_mut(|a, b| a.range == b.range) {
            for run in same.chunks_mut(run_length) {
                let (range, count) = (run[0].range, run.len() as u32);
                let is_free =
                    |&first: &u32| self.taken.range((range, set, first)..(range, set, first + count)).next().is_none();
                for (part, binding) in run.iter_mut().zip((from..).find(is_free).unwrap_or(0)..) {
                    (part.set, part.binding) = (set, binding);
                    self.taken.insert((range, set, binding));
                }
            }
        }
    }
}
