//! Capabilities and extensions follow from what is emitted.

use std::collections::hash_map::Entry;

use rspirv::dr::Operand;
use rspirv::grammar::INSTRUCTION_TABLE;
use rustc_hash::FxHashSet;
use spirv::Capability::{self, *};
use spirv::{AddressingModel, BuiltIn, MemoryModel, Op as Opcode, RayFlags, Scope, StorageClass};

use super::module::{Section, text};
use super::narrow::{NARROW_TYPES, STORED_CLASSES, only_stores};
use super::{Emitter, Origins};
use crate::interface::Interface;
use crate::ir::capabilities::{Requirement, extension_of, for_wave_builtin, preferred};
use crate::ir::{Need, Template, Ty, Value};
use crate::lang::{Scalar, Stage, Version};
use crate::layout::Layout;
use crate::source::Span;

#[derive(Default)]
pub struct Requirements {
    /// One of each is needed.
    choices: Vec<(Vec<Capability>, Span)>,
    /// What has been looked at already.
    stored_structs: FxHashSet<(Ty, StorageClass, Scalar)>,
    /// Narrow types that need their arithmetic, though the program's instructions don't show it.
    computed: FxHashSet<Scalar>,
}

/// The version of SPIR-V that took an extension into its core.
fn promoted_in(extension: &str) -> Option<Version> {
    Some(match extension.trim_start_matches("SPV_KHR_").trim_start_matches("SPV_EXT_") {
        "shader_draw_parameters" | "16bit_storage" | "device_group" | "multiview" | "variable_pointers" => {
            Version::V1_3
        }
        "float_controls" => Version::V1_4,
        "8bit_storage" | "descriptor_indexing" | "physical_storage_buffer" | "vulkan_memory_model" => Version::V1_5,
        "demote_to_helper_invocation" | "non_semantic_info" | "integer_dot_product" => Version::V1_6,
        _ => return None,
    })
}

/// Narrow types in memory that the host or another stage sees need capabilities of their own.
fn for_storage(bits: u32, class: StorageClass) -> Option<Capability> {
    Some(match (class, bits) {
        (StorageClass::Uniform, 8) => UniformAndStorageBuffer8BitAccess,
        (StorageClass::Uniform, 16) => UniformAndStorageBuffer16BitAccess,
        (StorageClass::PushConstant, 8) => StoragePushConstant8,
        (StorageClass::PushConstant, 16) => StoragePushConstant16,
        (StorageClass::StorageBuffer | StorageClass::PhysicalStorageBuffer, 8) => StorageBuffer8BitAccess,
        (StorageClass::StorageBuffer | StorageClass::PhysicalStorageBuffer, 16) => StorageBuffer16BitAccess,
        (StorageClass::Input | StorageClass::Output, 16) => StorageInputOutput16,
        _ => return None,
    })
}

impl Emitter<'_> {
    pub(super) fn require(&mut self, capability: Capability) {
        self.origins.capabilities.entry(capability).or_insert(self.module.span);
    }

    pub(super) fn require_extension(&mut self, name: &str) {
        self.origins.extensions.entry(name.into()).or_insert(self.module.span);
    }

    pub(super) fn has_extension(&self, name: &str) -> bool {
        self.origins.extensions.contains_key(name)
    }

    fn require_one_of(&mut self, choices: &[Capability]) {
        match Requirement::of(choices) {
            Requirement::None => {}
            Requirement::One(capability) => self.require(capability),
            Requirement::Choice if self.requirements.choices.iter().any(|known| known.0 == choices) => {}
            Requirement::Choice => self.requirements.choices.push((choices.to_vec(), self.module.span)),
        }
    }

    pub(super) fn require_for(&mut self, operand: Operand) {
        self.require_one_of(&operand.required_capabilities());
    }

    /// For any instruction that plain shaders don't have. Gives it back.
    pub(super) fn optional(&mut self, opcode: Opcode) -> Opcode {
        if let Entry::Vacant(first) = self.origins.opcodes.entry(opcode) {
            first.insert(self.module.span);
            let class = INSTRUCTION_TABLE.get(opcode);
            self.require_one_of(class.capabilities);
            if let ([], [extension, ..]) = (class.capabilities, class.extensions) {
                self.require_extension(extension);
            }
        }
        opcode
    }

    pub(super) fn require_need(&mut self, need: &Need) {
        match need {
            Need::Capability(capability) => self.require(*capability),
            Need::OneOf(choices) => self.require_one_of(choices),
            Need::Extension(name) => self.require_extension(name),
            Need::Mode(_) => {}
        }
    }

    pub(super) fn require_arithmetic(&mut self, scalar: Scalar) {
        self.requirements.computed.insert(scalar);
    }

    /// Takes back the capability to compute with a narrow type, if the module only stores it.
    pub(super) fn drop_unused_arithmetic(&mut self, interfaces: &[Interface]) {
        // spirv-val takes a variable that holds a pointer to hold what that points to.
        if self.origins.capabilities.contains_key(&PhysicalStorageBufferAddresses) {
            return;
        }
        for (capability, scalars) in NARROW_TYPES {
            let is_computed = scalars.iter().any(|it| self.requirements.computed.contains(it));
            if self.origins.capabilities.contains_key(&capability)
                && !is_computed
                && only_stores(self.program, interfaces, scalars)
            {
                let is_stored = |class| {
                    for_storage(scalars[0].bits(), class).is_some_and(|it| self.origins.capabilities.contains_key(&it))
                };
                if STORED_CLASSES.into_iter().any(is_stored) {
                    self.origins.capabilities.shift_remove(&capability);
                }
            }
        }
    }

    pub(super) fn require_for_spelled(&mut self, value: Value, template: &Template) {
        let program = self.program;
        template.needs.iter().for_each(|need| self.require_need(need));
        self.optional(template.opcode);
        if let Some(flags) = template.ray_flags().and_then(|index| program.index_of(program[value].args[index])) {
            self.require_ray_flags(RayFlags::from_bits_truncate(flags));
        }
        if let Some(capability) = program.atomic_capability(value) {
            self.require(capability);
            if template.opcode == Opcode::AtomicFAddEXT {
                self.require_extension("SPV_EXT_shader_atomic_float_add");
            }
        }
        let scope = template.memory_scope().and_then(|position| program.index_of(program.operand(value, position)?));
        if let Some(scope) = scope.and_then(Scope::from_u32) {
            self.require_scope(scope);
        }
    }

    pub(super) fn require_scope(&mut self, scope: Scope) {
        if scope == Scope::Device && self.target.has_vulkan_memory_model() {
            self.require(VulkanMemoryModelDeviceScope);
        }
    }

    fn require_ray_flags(&mut self, flags: RayFlags) {
        if flags.intersects(RayFlags::SKIP_TRIANGLES_KHR | RayFlags::SKIP_AAB_BS_KHR) {
            self.require(RayTraversalPrimitiveCullingKHR);
        }
        if flags.contains(RayFlags::FORCE_OPACITY_MICROMAP2_STATE_EXT) {
            self.require(RayTracingOpacityMicromapEXT);
        }
    }

    pub(super) fn require_builtin(&mut self, builtin: BuiltIn) {
        use Stage::{Domain, Fragment, Hull, Mesh, Vertex};
        let is_core = self.target.version >= Version::V1_5;
        let capability = match (builtin, self.stage) {
            (BuiltIn::Layer | BuiltIn::ViewportIndex, Mesh) => return,
            (BuiltIn::Layer | BuiltIn::ViewportIndex, Vertex | Domain) if !is_core => ShaderViewportIndexLayerEXT,
            (BuiltIn::Layer, Vertex | Domain) => ShaderLayer,
            (BuiltIn::ViewportIndex, Vertex | Domain) => ShaderViewportIndex,
            (BuiltIn::ViewportIndex, _) => MultiViewport,
            (BuiltIn::Layer | BuiltIn::PrimitiveId, Fragment) => Geometry,
            (BuiltIn::PointSize, Stage::Geometry) => GeometryPointSize,
            (BuiltIn::PointSize, Hull | Domain) => TessellationPointSize,
            (BuiltIn::DrawIndex, _) => DrawParameters,
            _ if let Some(capability) = for_wave_builtin(builtin) => capability,
            _ => return self.require_for(Operand::BuiltIn(builtin)),
        };
        self.require(capability);
    }

    /// `layout` is that of a buffer.
    pub(super) fn require_storage(&mut self, ty: Ty, class: StorageClass, layout: Option<Layout>) {
        let stored = |scalar| layout.map_or(scalar, |it| it.stored(scalar));
        let types = &self.program.types;
        let ty = types.innermost(ty);
        match types.scalar_of(ty).map(stored) {
            Some(scalar) if let Some(capability) = for_storage(scalar.bits(), class) => self.require(capability),
            Some(scalar) => self.require_arithmetic(scalar),
            None if self.requirements.stored_structs.insert((ty, class, stored(Scalar::Bool))) => {
                types.fields(ty).iter().for_each(|field| self.require_storage(field.ty, class, layout))
            }
            None => {}
        }
    }

    pub(super) fn declare_requirements(&mut self) {
        let span = self.module.span;
        self.declare_memory_model();
        self.module.span = span;
        let (choices, Origins { capabilities, extensions, .. }) = (&mut self.requirements.choices, &mut self.origins);
        // The narrowest first, since they may settle the wider ones.
        choices.sort_by_key(|choice| choice.0.len());
        for (choice, span) in choices {
            if !choice.iter().any(|capability| capabilities.contains_key(capability)) {
                capabilities.extend(preferred(choice).map(|capability| (capability, *span)));
            }
        }
        for (&capability, &span) in &*capabilities {
            self.module.write(Section::Capabilities, Opcode::Capability, &[&[capability as u32]]);
            // That one comes with ray queries and with pipelines, and one of those is there.
            if let Some(name) = extension_of(capability).filter(|_| capability != RayTraversalPrimitiveCullingKHR) {
                extensions.entry(name.into()).or_insert(span);
            }
        }
        for name in extensions.keys().filter(|name| promoted_in(name).is_none_or(|core| self.target.version < core)) {
            self.module.write(Section::Extensions, Opcode::Extension, &[&text(name)]);
        }
    }

    fn declare_memory_model(&mut self) {
        let has_pointers = self.origins.capabilities.contains_key(&PhysicalStorageBufferAddresses);
        let addressing = if has_pointers { AddressingModel::PhysicalStorageBuffer64 } else { AddressingModel::Logical };
        let model = if self.target.has_vulkan_memory_model() { MemoryModel::Vulkan } else { MemoryModel::GLSL450 };
        self.module.span = Span::default();
        self.require_for(Operand::MemoryModel(model));
        self.module.write(Section::MemoryModel, Opcode::MemoryModel, &[&[addressing as u32, model as u32]]);
    }
}
