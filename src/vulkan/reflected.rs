//! Builds pipelines as a host would that has only the reflection, to show that it is enough.

use std::ffi::CString;

use ash::vk;
use spirv::{ExecutionMode, ExecutionModel as Model};

use super::descriptors::{Slot, raw};
use super::gpu::Gpu;
use super::pipeline::{Layout, Plan, stage_flag};
use super::{Device, Error, Needs, companions};
use crate::Stage;
use crate::binary::descriptors::{Descriptor, UNBOUNDED};
use crate::binary::module::{Entry, Module, Varying};
use crate::binary::needs::Reading;
use crate::reflect::{self, LayoutBinding, PipelineLayout, Reflection, Scalar};

fn model(stage: Stage) -> Model {
    use Model::*;
    let drawing = [Vertex, TessellationControl, TessellationEvaluation, Geometry, Fragment, TaskEXT, MeshEXT];
    let tracing = [RayGenerationKHR, IntersectionKHR, AnyHitKHR, ClosestHitKHR, MissKHR, CallableKHR];
    drawing
        .into_iter()
        .chain(tracing)
        .find(|&it| stage_flag(it).as_raw() == reflect::stage_flag(stage))
        .unwrap_or(GLCompute)
}

fn scalar_name(scalar: Scalar) -> String {
    let kind = match scalar {
        Scalar::U8 | Scalar::U16 | Scalar::U32 | Scalar::U64 => "uint",
        Scalar::I8 | Scalar::I16 | Scalar::I32 | Scalar::I64 => "int",
        _ => "float",
    };
    format!("{kind}{}_t", 8 * scalar.bytes())
}

fn varyings(reflected: &[reflect::Varying]) -> Vec<Varying> {
    let mut all = Vec::new();
    for it in reflected {
        all.extend(it.first_locations().map(|location| Varying {
            location,
            component: it.component,
            scalar: scalar_name(it.scalar),
            lanes: it.components,
            patch: false,
            per_primitive: false,
        }));
    }
    all
}

fn entry(reflection: &Reflection, index: usize, layout: &PipelineLayout) -> Entry {
    let reflected = &reflection.entry_points[index];
    let mut attachments = Vec::new();
    for resource in reflection.resources.iter().filter(|it| it.used_by.contains(&index)) {
        if let Some((first, image)) = resource.attachment.zip(resource.image) {
            attachments.extend((first..first + resource.count.unwrap_or(1)).map(|it| (it, scalar_name(image.scalar))));
        }
    }
    let primitive = match reflected.input_vertices.filter(|_| reflected.stage == Stage::Geometry) {
        Some(1) => Some(ExecutionMode::InputPoints),
        Some(2) => Some(ExecutionMode::InputLines),
        Some(4) => Some(ExecutionMode::InputLinesAdjacency),
        Some(6) => Some(ExecutionMode::InputTrianglesAdjacency),
        _ => None,
    };
    // A pipeline with heaps asks only which bindings there are.
    let descriptor = |it: &LayoutBinding| {
        let (kinds, count) = (vec![it.descriptor_type], it.count);
        let descriptor = Descriptor { variable: 0, kinds, count, is_array: false, is_writable: false, image: None };
        ((it.set, it.binding), descriptor)
    };
    Entry {
        function: 0,
        name: CString::new(reflected.name.as_str()).unwrap_or_default(),
        model: model(reflected.stage),
        modes: primitive.into_iter().collect(),
        inputs: varyings(&reflected.inputs),
        outputs: varyings(&reflected.outputs),
        descriptors: layout.bindings.iter().map(descriptor).collect(),
        attachments,
        vertices: reflected.input_vertices.unwrap_or(3),
        payload: None,
    }
}

fn slot(it: &LayoutBinding) -> Slot {
    let binding = vk::DescriptorSetLayoutBinding::default()
        .binding(it.binding)
        .descriptor_type(raw(it.descriptor_type))
        .descriptor_count(it.count.unwrap_or(UNBOUNDED))
        .stage_flags(vk::ShaderStageFlags::from_raw(it.stages));
    Slot { binding, held: it.held.iter().map(|&kind| raw(kind)).collect() }
}

impl Gpu {
    fn reflected_layout(&mut self, layout: &PipelineLayout) -> Result<Layout, Error> {
        self.check_set_count(layout.set_count())?;
        let sets = (0..layout.set_count()).map(|set| self.set_layout(&layout.set(set).map(slot).collect::<Vec<_>>()));
        let range = |it: reflect::PushConstantRange| {
            vk::PushConstantRange::default().size(it.size).stage_flags(vk::ShaderStageFlags::from_raw(it.stages))
        };
        Ok(Layout {
            sets: sets.collect::<Result<_, _>>()?,
            ranges: layout.push_constants.map(range).into_iter().collect(),
        })
    }
}

impl Device {
    /// As [`Device::validate`], but the device's features and all that a pipeline is told come from the reflection. The
    /// words are read only to write the neighbouring stages, which a host has of its own.
    #[doc(hidden)]
    pub fn validate_reflected(&mut self, words: &[u32], reflection: &Reflection) -> Result<(), Error> {
        let module = Module::read(words)?;
        let listed: Needs = reflection.needs().into_iter().collect();
        for (index, read) in module.entries.iter().enumerate() {
            let companions = companions::around(&module, read)?;
            let mut needs = listed.clone();
            companions.iter().for_each(|companion| needs.include(&Reading::of(companion).needs));
            let layout = reflection.pipeline_layout(&[index]);
            let own = [&entry(reflection, index, &layout)];
            self.gpu(&needs)?.checked(|gpu| {
                let layout = (!listed.has("descriptorHeap")).then(|| gpu.reflected_layout(&layout)).transpose()?;
                let has_full_subgroups = listed.has("computeFullSubgroups");
                gpu.planned(Plan { words, own: &own, companions: &companions, layout, has_full_subgroups })
            })?;
        }
        Ok(())
    }
}
