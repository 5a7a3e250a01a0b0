//! Vulkan's structures of features, by the names of their members. Each is a header and then a `VkBool32` for each name.

use std::collections::BTreeSet;

pub struct Structure {
    pub s_type: i32,
    /// The version or the extension that has it.
    pub source: &'static str,
    members: &'static str,
}

const fn structure(s_type: i32, source: &'static str, members: &'static str) -> Structure {
    Structure { s_type, source, members }
}

/// The first is `VkPhysicalDeviceFeatures2`, which starts every chain.
#[rustfmt::skip]
pub const STRUCTURES: &[Structure] = &[
    structure(1_000_059_000, "1.1",
        "robustBufferAccess fullDrawIndexUint32 imageCubeArray independentBlend geometryShader tessellationShader \
        sampleRateShading dualSrcBlend logicOp multiDrawIndirect drawIndirectFirstInstance depthClamp \
        depthBiasClamp fillModeNonSolid depthBounds wideLines largePoints alphaToOne multiViewport \
        samplerAnisotropy textureCompressionETC2 textureCompressionASTC_LDR textureCompressionBC \
        occlusionQueryPrecise pipelineStatisticsQuery vertexPipelineStoresAndAtomics fragmentStoresAndAtomics \
        shaderTessellationAndGeometryPointSize shaderImageGatherExtended shaderStorageImageExtendedFormats \
        shaderStorageImageMultisample shaderStorageImageReadWithoutFormat shaderStorageImageWriteWithoutFormat \
        shaderUniformBufferArrayDynamicIndexing shaderSampledImageArrayDynamicIndexing \
        shaderStorageBufferArrayDynamicIndexing shaderStorageImageArrayDynamicIndexing shaderClipDistance \
        shaderCullDistance shaderFloat64 shaderInt64 shaderInt16 shaderResourceResidency shaderResourceMinLod \
        sparseBinding sparseResidencyBuffer sparseResidencyImage2D sparseResidencyImage3D sparseResidency2Samples \
        sparseResidency4Samples sparseResidency8Samples sparseResidency16Samples sparseResidencyAliased \
        variableMultisampleRate inheritedQueries"),
    structure(1_000_083_000, "1.1",
        "storageBuffer16BitAccess uniformAndStorageBuffer16BitAccess storagePushConstant16 storageInputOutput16"),
    structure(1_000_053_001, "1.1", "multiview multiviewGeometryShader multiviewTessellationShader"),
    structure(1_000_120_000, "1.1", "variablePointersStorageBuffer variablePointers"),
    structure(1_000_063_000, "1.1", "shaderDrawParameters"),
    structure(51, "1.2",
        "samplerMirrorClampToEdge drawIndirectCount storageBuffer8BitAccess uniformAndStorageBuffer8BitAccess \
        storagePushConstant8 shaderBufferInt64Atomics shaderSharedInt64Atomics shaderFloat16 shaderInt8 \
        descriptorIndexing shaderInputAttachmentArrayDynamicIndexing shaderUniformTexelBufferArrayDynamicIndexing \
        shaderStorageTexelBufferArrayDynamicIndexing shaderUniformBufferArrayNonUniformIndexing \
        shaderSampledImageArrayNonUniformIndexing shaderStorageBufferArrayNonUniformIndexing \
        shaderStorageImageArrayNonUniformIndexing shaderInputAttachmentArrayNonUniformIndexing \
        shaderUniformTexelBufferArrayNonUniformIndexing shaderStorageTexelBufferArrayNonUniformIndexing \
        descriptorBindingUniformBufferUpdateAfterBind descriptorBindingSampledImageUpdateAfterBind \
        descriptorBindingStorageImageUpdateAfterBind descriptorBindingStorageBufferUpdateAfterBind \
        descriptorBindingUniformTexelBufferUpdateAfterBind descriptorBindingStorageTexelBufferUpdateAfterBind \
        descriptorBindingUpdateUnusedWhilePending descriptorBindingPartiallyBound \
        descriptorBindingVariableDescriptorCount runtimeDescriptorArray samplerFilterMinmax scalarBlockLayout \
        imagelessFramebuffer uniformBufferStandardLayout shaderSubgroupExtendedTypes separateDepthStencilLayouts \
        hostQueryReset timelineSemaphore bufferDeviceAddress bufferDeviceAddressCaptureReplay \
        bufferDeviceAddressMultiDevice vulkanMemoryModel vulkanMemoryModelDeviceScope \
        vulkanMemoryModelAvailabilityVisibilityChains shaderOutputViewportIndex shaderOutputLayer \
        subgroupBroadcastDynamicId"),
    structure(53, "1.3",
        "robustImageAccess inlineUniformBlock descriptorBindingInlineUniformBlockUpdateAfterBind \
        pipelineCreationCacheControl privateData shaderDemoteToHelperInvocation shaderTerminateInvocation \
        subgroupSizeControl computeFullSubgroups synchronization2 textureCompressionASTC_HDR \
        shaderZeroInitializeWorkgroupMemory dynamicRendering shaderIntegerDotProduct maintenance4"),
    structure(1_000_150_013, "VK_KHR_acceleration_structure",
        "accelerationStructure accelerationStructureCaptureReplay accelerationStructureIndirectBuild \
        accelerationStructureHostCommands descriptorBindingAccelerationStructureUpdateAfterBind"),
    structure(1_000_328_000, "VK_EXT_mesh_shader",
        "taskShader meshShader multiviewMeshShader primitiveFragmentShadingRateMeshShader meshShaderQueries"),
    structure(1_000_351_000, "VK_EXT_mutable_descriptor_type", "mutableDescriptorType"),
    structure(1_000_181_000, "VK_KHR_shader_clock", "shaderSubgroupClock shaderDeviceClock"),
    structure(1_000_434_000, "VK_KHR_shader_maximal_reconvergence", "shaderMaximalReconvergence"),
    structure(1_000_323_000, "VK_KHR_shader_subgroup_uniform_control_flow", "shaderSubgroupUniformControlFlow"),
    structure(1_000_558_000, "VK_KHR_shader_relaxed_extended_instruction", "shaderRelaxedExtendedInstruction"),
    structure(1_000_470_000, "VK_KHR_maintenance5", "maintenance5"),
    structure(1_000_574_000, "VK_KHR_maintenance8", "maintenance8"),
    structure(1_000_584_000, "VK_KHR_maintenance9", "maintenance9"),
    structure(1_000_581_000, "VK_EXT_ray_tracing_invocation_reorder", "rayTracingInvocationReorder"),
    structure(1_000_321_000, "VK_AMD_shader_early_and_late_fragment_tests", "shaderEarlyAndLateFragmentTests"),
    structure(1_000_273_000, "VK_EXT_shader_atomic_float2",
        "shaderBufferFloat16Atomics shaderBufferFloat16AtomicAdd shaderBufferFloat16AtomicMinMax \
        shaderBufferFloat32AtomicMinMax shaderBufferFloat64AtomicMinMax shaderSharedFloat16Atomics \
        shaderSharedFloat16AtomicAdd shaderSharedFloat16AtomicMinMax shaderSharedFloat32AtomicMinMax \
        shaderSharedFloat64AtomicMinMax shaderImageFloat32AtomicMinMax sparseImageFloat32AtomicMinMax"),
    structure(1_000_260_000, "VK_EXT_shader_atomic_float",
        "shaderBufferFloat32Atomics shaderBufferFloat32AtomicAdd shaderBufferFloat64Atomics \
        shaderBufferFloat64AtomicAdd shaderSharedFloat32Atomics shaderSharedFloat32AtomicAdd \
        shaderSharedFloat64Atomics shaderSharedFloat64AtomicAdd shaderImageFloat32Atomics \
        shaderImageFloat32AtomicAdd sparseImageFloat32Atomics sparseImageFloat32AtomicAdd"),
    structure(1_000_563_000, "VK_NV_shader_atomic_float16_vector", "shaderFloat16VectorAtomics"),
    structure(1_000_234_000, "VK_EXT_shader_image_atomic_int64", "shaderImageInt64Atomics sparseImageInt64Atomics"),
    structure(1_000_201_000, "VK_KHR_compute_shader_derivatives",
        "computeDerivativeGroupQuads computeDerivativeGroupLinear"),
    structure(1_000_204_000, "VK_NV_shader_image_footprint", "imageFootprint"),
    structure(1_000_347_000, "VK_KHR_ray_tracing_pipeline",
        "rayTracingPipeline rayTracingPipelineShaderGroupHandleCaptureReplay \
        rayTracingPipelineShaderGroupHandleCaptureReplayMixed rayTracingPipelineTraceRaysIndirect \
        rayTraversalPrimitiveCulling"),
    structure(1_000_348_013, "VK_KHR_ray_query", "rayQuery"),
    structure(1_000_386_000, "VK_KHR_ray_tracing_maintenance1",
        "rayTracingMaintenance1 rayTracingPipelineTraceRaysIndirect2"),
    structure(1_000_327_001, "VK_NV_ray_tracing_motion_blur",
        "rayTracingMotionBlur rayTracingMotionBlurPipelineTraceRaysIndirect"),
    structure(1_000_028_000, "VK_EXT_transform_feedback", "transformFeedback geometryStreams"),
    structure(1_000_218_000, "VK_EXT_fragment_density_map",
        "fragmentDensityMap fragmentDensityMapDynamic fragmentDensityMapNonSubsampledImages"),
    structure(1_000_154_000, "VK_NV_shader_sm_builtins", "shaderSMBuiltins"),
    structure(1_000_251_000, "VK_EXT_fragment_shader_interlock",
        "fragmentShaderSampleInterlock fragmentShaderPixelInterlock fragmentShaderShadingRateInterlock"),
    structure(1_000_226_003, "VK_KHR_fragment_shading_rate",
        "pipelineFragmentShadingRate primitiveFragmentShadingRate attachmentFragmentShadingRate"),
    structure(1_000_336_000, "VK_KHR_workgroup_memory_explicit_layout",
        "workgroupMemoryExplicitLayout workgroupMemoryExplicitLayoutScalarBlockLayout \
        workgroupMemoryExplicitLayout8BitAccess workgroupMemoryExplicitLayout16BitAccess"),
    structure(1_000_203_000, "VK_KHR_fragment_shader_barycentric", "fragmentShaderBarycentric"),
    structure(1_000_481_000, "VK_KHR_ray_tracing_position_fetch", "rayTracingPositionFetch"),
    structure(1_000_395_000, "VK_EXT_shader_tile_image",
        "shaderTileImageColorReadAccess shaderTileImageDepthReadAccess shaderTileImageStencilReadAccess"),
    structure(1_000_506_000, "VK_KHR_cooperative_matrix", "cooperativeMatrix cooperativeMatrixRobustBufferAccess"),
    structure(1_000_416_000, "VK_KHR_shader_subgroup_rotate", "shaderSubgroupRotate shaderSubgroupRotateClustered"),
    structure(1_000_544_000, "VK_KHR_shader_expect_assume", "shaderExpectAssume"),
    structure(1_000_528_000, "VK_KHR_shader_float_controls2", "shaderFloatControls2"),
    structure(1_000_235_000, "VK_KHR_shader_quad_control", "shaderQuadControl"),
    structure(1_000_141_000, "VK_KHR_shader_bfloat16",
        "shaderBFloat16Type shaderBFloat16DotProduct shaderBFloat16CooperativeMatrix"),
    structure(1_000_555_000, "VK_NV_raw_access_chains", "shaderRawAccessChains"),
    structure(1_000_564_000, "VK_EXT_shader_replicated_composites", "shaderReplicatedComposites"),
    structure(1_000_593_000, "VK_NV_cooperative_matrix2",
        "cooperativeMatrixWorkgroupScope cooperativeMatrixFlexibleDimensions cooperativeMatrixReductions \
        cooperativeMatrixConversions cooperativeMatrixPerElementOperations cooperativeMatrixTensorAddressing \
        cooperativeMatrixBlockLoads"),
    structure(1_000_429_008, "VK_NV_ray_tracing_linear_swept_spheres", "spheres linearSweptSpheres"),
    structure(1_000_569_000, "VK_NV_cluster_acceleration_structure", "clusterAccelerationStructure"),
    structure(1_000_491_000, "VK_NV_cooperative_vector", "cooperativeVector cooperativeVectorTraining"),
    structure(1_000_567_000, "VK_EXT_shader_float8", "shaderFloat8 shaderFloat8CooperativeMatrix"),
    structure(1_000_387_000, "VK_KHR_shader_untyped_pointers", "shaderUntypedPointers"),
    structure(1_000_579_000, "VK_KHR_shader_fma", "shaderFmaFloat16 shaderFmaFloat32 shaderFmaFloat64"),
    structure(1_000_627_000, "VK_EXT_shader_64bit_indexing", "shader64BitIndexing"),
    structure(1_000_635_000, "VK_EXT_shader_long_vector", "longVector"),
    structure(1_000_135_009, "VK_EXT_descriptor_heap", "descriptorHeap descriptorHeapCaptureReplay"),
    structure(1_000_662_000, "VK_EXT_shader_subgroup_partitioned", "shaderSubgroupPartitioned"),
    structure(1_000_490_000, "VK_NV_ray_tracing_invocation_reorder", "rayTracingInvocationReorder"),
];

impl Structure {
    pub fn members(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.members.split_ascii_whitespace()
    }
}

/// Where two extensions have a feature of one name, it is that of the one in `extensions`.
pub fn structure_of(feature: &str, extensions: &BTreeSet<String>) -> Option<&'static Structure> {
    let holders = || STRUCTURES.iter().filter(|it| it.members().any(|member| member == feature));
    holders().find(|it| extensions.contains(it.source)).or_else(|| holders().next())
}
