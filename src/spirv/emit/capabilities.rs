//! Capabilities and extensions follow from what is emitted.

use rspirv::dr::Operand;
use spirv::Capability::{self, *};
use spirv::{AddressingModel, BuiltIn, MemoryModel, Op as Opcode, RayFlags, StorageClass};

use super::Emitter;
use crate::diagnostics::Code;
use crate::ir::{Need, Shape, Ty};
use crate::lang::{Scalar, Stage};
use crate::source::Span;

/// The minor version of SPIR-V that took an extension into its core.
fn promoted_in(extension: &str) -> u8 {
    match extension.trim_start_matches("SPV_KHR_").trim_start_matches("SPV_EXT_") {
        "shader_draw_parameters" | "16bit_storage" | "device_group" | "multiview" | "variable_pointers" => 3,
        "float_controls" => 4,
        "8bit_storage" | "descriptor_indexing" | "physical_storage_buffer" | "vulkan_memory_model" => 5,
        "demote_to_helper_invocation" | "non_semantic_info" | "integer_dot_product" => 6,
        _ => u8::MAX,
    }
}

/// The lowest minor version of SPIR-V that has the capability.
fn introduced_in(capability: Capability) -> u8 {
    match capability {
        RayTracingKHR
        | MeshShadingEXT
        | RayQueryKHR
        | ShaderInvocationReorderNV
        | ShaderInvocationReorderEXT
        | DescriptorHeapEXT => 4,
        _ => 3,
    }
}

/// What a profile may leave out, so that `-restrictive-capability-check` wants it named.
#[rustfmt::skip]
const OPTIONAL: &[Capability] = &[
    GroupNonUniformArithmetic, GroupNonUniformBallot, GroupNonUniformShuffle, GroupNonUniformVote, GroupNonUniformQuad,
    DerivativeControl, SparseResidency, MinLod, RayQueryKHR, ShaderClockKHR, FragmentShaderPixelInterlockEXT, Int64Atomics,
    AtomicFloat16AddEXT, AtomicFloat32AddEXT, AtomicFloat64AddEXT, AtomicFloat16MinMaxEXT, AtomicFloat32MinMaxEXT,
    AtomicFloat64MinMaxEXT,
];

/// Prefers a Khronos or multi-vendor spelling.
fn rank(name: &str) -> u8 {
    match () {
        _ if name == "SPV_NV_shader_subgroup_partitioned" => 0,
        _ if name.contains("Kernel") || name == "Addresses" || name.contains("INTEL") || name.contains("AMD") => 3,
        _ if name.contains("NV") => 2,
        _ => u8::from(!name.contains("KHR")),
    }
}

impl Emitter<'_> {
    pub(super) fn require(&mut self, capability: Capability) {
        self.capabilities.entry(capability).or_insert(self.span);
    }

    pub(super) fn require_one_of(&mut self, capabilities: &[Capability]) {
        match *capabilities {
            [] | [Matrix] | [Shader, ..] => {}
            // The others in this list allow only their own kinds of reduction.
            [GroupNonUniformArithmetic, ..] => self.require(GroupNonUniformArithmetic),
            [only] if only != Kernel => self.require(only),
            _ if capabilities.contains(&Shader)
                || capabilities == [Kernel]
                || self.alternatives.iter().any(|known| known.0 == capabilities) => {}
            _ => self.alternatives.push((capabilities.to_vec(), self.span)),
        }
    }

    pub(super) fn require_for(&mut self, operand: Operand) {
        self.require_one_of(&operand.required_capabilities());
    }

    pub(super) fn meet(&mut self, need: &Need) {
        match need {
            Need::Capability(capability) => self.require(*capability),
            Need::OneOf(capabilities) => self.require_one_of(capabilities),
            Need::Extension(name) => drop(self.extensions.insert(name.clone())),
            Need::Mode(_) => {}
        }
    }

    pub(super) fn require_builtin(&mut self, builtin: BuiltIn) {
        let (early, has_core) =
            (matches!(self.stage, Stage::Vertex | Stage::Domain), self.version() >= crate::lang::Version::V1_5);
        match builtin {
            BuiltIn::Layer | BuiltIn::ViewportIndex if self.stage == Stage::Mesh => {}
            BuiltIn::Layer if early => self.require(if has_core { ShaderLayer } else { ShaderViewportIndexLayerEXT }),
            BuiltIn::ViewportIndex if early => {
                self.require(if has_core { ShaderViewportIndex } else { ShaderViewportIndexLayerEXT })
            }
            BuiltIn::ViewportIndex => self.require(MultiViewport),
            BuiltIn::Layer | BuiltIn::PrimitiveId if self.stage == Stage::Fragment => self.require(Geometry),
            BuiltIn::PointSize if self.stage == Stage::Geometry => self.require(GeometryPointSize),
            BuiltIn::PointSize if matches!(self.stage, Stage::Hull | Stage::Domain) => {
                self.require(TessellationPointSize)
            }
            BuiltIn::DrawIndex => self.require(DrawParameters),
            BuiltIn::SubgroupSize
            | BuiltIn::SubgroupLocalInvocationId
            | BuiltIn::SubgroupId
            | BuiltIn::NumSubgroups => self.require(GroupNonUniform),
            BuiltIn::SubgroupEqMask
            | BuiltIn::SubgroupGeMask
            | BuiltIn::SubgroupGtMask
            | BuiltIn::SubgroupLeMask
            | BuiltIn::SubgroupLtMask => self.require(GroupNonUniformBallot),
            _ => self.require_for(Operand::BuiltIn(builtin)),
        }
    }

    pub(super) fn require_ray_flags(&mut self, flags: RayFlags) {
        if flags.intersects(RayFlags::SKIP_TRIANGLES_KHR | RayFlags::SKIP_AAB_BS_KHR) {
            self.require(RayTraversalPrimitiveCullingKHR);
        }
        if flags.contains(RayFlags::FORCE_OPACITY_MICROMAP2_STATE_EXT) {
            self.require(RayTracingOpacityMicromapEXT);
        }
    }

    /// Narrow types in memory that the host or another stage sees need capabilities of their own.
    pub(super) fn require_storage(&mut self, ty: Ty, class: StorageClass) {
        match (self.program.types.get(ty), self.program.types.scalar_of(ty).map(Scalar::bits)) {
            (Shape::Array(element, _), _) => self.require_storage(element, class),
            (_, Some(bits @ (8 | 16))) => {
                let [byte, half] = match class {
                    StorageClass::Uniform => [UniformAndStorageBuffer8BitAccess, UniformAndStorageBuffer16BitAccess],
                    StorageClass::PushConstant => [StoragePushConstant8, StoragePushConstant16],
                    StorageClass::StorageBuffer | StorageClass::PhysicalStorageBuffer => {
                        [StorageBuffer8BitAccess, StorageBuffer16BitAccess]
                    }
                    StorageClass::Input | StorageClass::Output if bits == 16 => [StorageInputOutput16; 2],
                    StorageClass::Input | StorageClass::Output => {
                        self.reports.add(Code::Placement, self.span, "Vulkan has no 8-bit inputs or outputs");
                        return;
                    }
                    _ => return,
                };
                self.require(if bits == 8 { byte } else { half });
            }
            _ => {
                if let Some(record) = self.program.types.record(ty)
                    && self.storage_seen.insert((ty, class))
                {
                    record.fields.iter().for_each(|field| self.require_storage(field.ty, class));
                }
            }
        }
    }

    pub(super) fn require_atomic(&mut self, opcode: Opcode, scalar: Scalar) {
        let by_width = match opcode {
            _ if scalar.is_integer() => {
                return if scalar.bits() == 64 {
                    self.require(Int64Atomics)
                };
            }
            Opcode::AtomicFAddEXT => [AtomicFloat16AddEXT, AtomicFloat32AddEXT, AtomicFloat64AddEXT],
            Opcode::AtomicFMinEXT | Opcode::AtomicFMaxEXT => {
                [AtomicFloat16MinMaxEXT, AtomicFloat32MinMaxEXT, AtomicFloat64MinMaxEXT]
            }
            _ => return,
        };
        self.require(by_width[scalar.bits() as usize / 32]);
        if opcode == Opcode::AtomicFAddEXT {
            self.extensions.insert("SPV_EXT_shader_atomic_float_add".into());
        }
    }

    pub(super) fn uses_vulkan_memory_model(&self) -> bool {
        self.target.has_vulkan_memory_model()
    }

    fn check_profile(&mut self, capability: Capability, span: Span) {
        let name = format!("spv{capability:?}");
        if self.target.profile == crate::lang::Profile::Restrictive
            && OPTIONAL.contains(&capability)
            && !self.target.has(&name)
        {
            self.reports
                .add(Code::Capability, span, format!("this needs `{name}`, which the profile lacks"))
                .note(format!("pass `-capability {name}`"));
        }
    }

    pub(super) fn declare_capabilities(&mut self) {
        let model = if self.uses_vulkan_memory_model() { MemoryModel::Vulkan } else { MemoryModel::GLSL450 };
        let addressing = if self.capabilities.contains_key(&PhysicalStorageBufferAddresses) {
            AddressingModel::PhysicalStorageBuffer64
        } else {
            AddressingModel::Logical
        };
        self.require_for(Operand::MemoryModel(model));
        self.module.memory_model = Some(self.make(
            Opcode::MemoryModel,
            None,
            None,
            vec![Operand::AddressingModel(addressing), Operand::MemoryModel(model)],
        ));
        // The narrowest choices first, since they may settle the wider ones.
        self.alternatives.sort_by_key(|choice| choice.0.len());
        for (choices, span) in std::mem::take(&mut self.alternatives) {
            if !choices.iter().any(|choice| self.capabilities.contains_key(choice)) {
                self.capabilities.extend(
                    choices.into_iter().min_by_key(|choice| rank(&format!("{choice:?}"))).map(|choice| (choice, span)),
                );
            }
        }
        for (capability, span) in std::mem::take(&mut self.capabilities) {
            self.check_profile(capability, span);
            if self.version().minor < introduced_in(capability) {
                let needed = introduced_in(capability);
                self.reports
                    .add(Code::Capability, span, format!("this needs SPIR-V 1.{needed}, for `{capability:?}`"))
                    .note(format!("pass `-profile spirv_1_{needed}` or later"));
            }
            let mut extensions = Operand::Capability(capability).required_extensions();
            if capability == RayTraversalPrimitiveCullingKHR {
                // It comes with ray queries and with pipelines, and one of those is there.
                extensions.clear();
            }
            self.extensions.extend(extensions.into_iter().min_by_key(|name| rank(name)).map(str::to_owned));
            let instruction = self.make(Opcode::Capability, None, None, vec![Operand::Capability(capability)]);
            self.module.capabilities.push(instruction);
        }
        for extension in std::mem::take(&mut self.extensions)
            .into_iter()
            .filter(|name| self.target.version.minor < promoted_in(name))
        {
            self.module.extensions.push(rspirv::dr::Instruction::new(
                Opcode::Extension,
                None,
                None,
                vec![Operand::LiteralString(extension)],
            ));
        }
    }
}
