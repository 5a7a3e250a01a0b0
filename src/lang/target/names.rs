//! The names that `-capability` takes. What each means for SPIR-V was found by asking slangc.

/// Names that mean the same, and the names that they bring with them. One of the latter needs no row of its own.
#[rustfmt::skip]
pub const FEATURES: &[(&str, &str)] = &[
    // Versions.
    ("spirv_1_0 SPIRV_1_0 spirv_1_1 SPIRV_1_1 spirv_1_2 SPIRV_1_2 spirv_1_3 SPIRV_1_3", ""),
    ("spirv_1_4 SPIRV_1_4", ""),
    ("spirv_1_5 SPIRV_1_5", "spvShaderNonUniformEXT SPV_EXT_physical_storage_buffer"),
    ("spirv_1_6 SPIRV_1_6 spirv_latest", "spirv_1_5 spvDemoteToHelperInvocation"),
    ("GLSL_400 GLSL_410 GLSL_420", "spvImageGatherExtended"),
    ("GLSL_430 GLSL_440", "GLSL_400 spvImageQuery"),
    ("GLSL_450 GLSL_460", "GLSL_430 spvDerivativeControl"),
    ("sm_4_0 DX_4_0", "spvImageQuery spvSparseResidency spvMinLod SPV_KHR_non_semantic_info SPV_GOOGLE_user_type"),
    ("sm_4_1 DX_4_1", "sm_4_0 GLSL_430"),
    ("sm_5_0 DX_5_0", "sm_4_1 GLSL_450 spvFragmentFullyCoveredEXT"),
    ("sm_5_1 DX_5_1 nonuniformqualifier", "sm_5_0 spvShaderNonUniformEXT"),
    ("sm_6_0 DX_6_0", "sm_5_1 subgroup_basic_ballot subgroup_shuffle subgroup_arithmetic subgroup_quad subgroup_vote"),
    ("sm_6_1 DX_6_1 sm_6_2 DX_6_2", "sm_6_0 spvFragmentBarycentricKHR"),
    ("sm_6_3 DX_6_3 sm_6_4 DX_6_4", "sm_6_1 spvRayTracingPositionFetchKHR"),
    ("sm_6_5 DX_6_5 sm_6_6 DX_6_6 sm_6_7 DX_6_7", "sm_6_3 spvRayQueryPositionFetchKHR spvMeshShadingEXT"),
    ("sm_6_8 DX_6_8 sm_6_9 DX_6_9 sm_6_10 DX_6_10", "sm_6_5 spirv_1_5"),
    ("sm_6_3_version sm_6_4_version sm_6_5_version sm_6_6_version sm_6_7_version", "spirv_1_4"),
    ("sm_6_8_version sm_6_9_version sm_6_10_version", "spirv_1_5"),
    ("all", "sm_6_8 ser_motion texturefootprintclamp subgroup_partitioned fragmentshaderinterlock shaderclock"),
    // Those that choose between two forms of the output.
    ("vk_mem_model mem_model spvVulkanMemoryModelKHR spvVulkanMemoryModelDeviceScopeKHR SPV_KHR_vulkan_memory_model", ""),
    ("spvDemoteToHelperInvocation spvDemoteToHelperInvocationEXT SPV_EXT_demote_to_helper_invocation \
      GL_EXT_demote_to_helper_invocation helper_lane",
     "spirv_1_4"),
    ("spvDescriptorHeapEXT", "SPV_EXT_descriptor_heap SPV_KHR_untyped_pointers"),
    ("spvShaderInvocationReorderNV GL_NV_shader_invocation_reorder",
     "spvShaderInvocationReorderEXT SPV_NV_shader_invocation_reorder"),
    // Images and derivatives.
    ("spvDerivativeControl GL_ARB_derivative_control", ""),
    ("spvImageQuery GL_EXT_texture_query_lod GL_ARB_shader_image_size GL_ARB_shader_texture_image_samples \
      GL_ARB_texture_query_levels image_samples image_size texture_size texture_querylod texture_querylevels", ""),
    ("spvImageGatherExtended GL_ARB_texture_gather texture_gather image_loadstore", ""),
    ("spvSparseResidency GL_ARB_sparse_texture GL_ARB_sparse_texture2 GL_ARB_sparse_texture_clamp \
      texture_sm_4_1_clamp_fragment", ""),
    ("spvMinLod", ""),
    ("spvImageFootprintNV GL_NV_shader_texture_footprint", "SPV_NV_shader_image_footprint"),
    ("texturefootprint", "GLSL_450 spvImageFootprintNV"),
    ("texturefootprintclamp", "texturefootprint spvSparseResidency"),
    ("SPV_KHR_compute_shader_derivatives SPV_NV_compute_shader_derivatives GL_NV_compute_shader_derivatives", ""),
    ("implicit_derivatives_sampling fragmentprocessing fragmentprocessing_derivativecontrol",
     "SPV_KHR_compute_shader_derivatives spvMeshShadingEXT"),
    // Waves.
    ("spvGroupNonUniform GL_KHR_shader_subgroup_basic subgroup_basic subgroup_workgroup_index", ""),
    ("spvGroupNonUniformBallot GL_KHR_shader_subgroup_ballot subgroup_ballot subgroup_ballot_activemask", ""),
    ("spvGroupNonUniformShuffle GL_KHR_shader_subgroup_shuffle subgroup_shuffle", ""),
    ("spvGroupNonUniformShuffleRelative GL_KHR_shader_subgroup_shuffle_relative subgroup_shufflerelative", ""),
    ("spvGroupNonUniformClustered GL_KHR_shader_subgroup_clustered subgroup_clustered", ""),
    ("spvGroupNonUniformArithmetic GL_KHR_shader_subgroup_arithmetic subgroup_arithmetic", ""),
    ("spvGroupNonUniformQuad GL_KHR_shader_subgroup_quad subgroup_quad", ""),
    ("spvGroupNonUniformVote GL_KHR_shader_subgroup_vote subgroup_vote shaderinvocationgroup", ""),
    ("spvGroupNonUniformRotateKHR GL_KHR_shader_subgroup_rotate subgroup_rotate", ""),
    ("spvGroupNonUniformPartitionedNV GL_NV_shader_subgroup_partitioned", "SPV_NV_shader_subgroup_partitioned"),
    ("spvMaximalReconvergenceKHR GL_EXT_maximal_reconvergence", "SPV_KHR_maximal_reconvergence"),
    ("spvQuadControlKHR GL_EXT_shader_quad_control", "SPV_KHR_quad_control"),
    ("subgroup_basic_ballot", "subgroup_basic subgroup_ballot"),
    ("subgroup_partitioned", "spvGroupNonUniformPartitionedNV subgroup_ballot subgroup_arithmetic"),
    ("quad_control", "spvMaximalReconvergenceKHR spvQuadControlKHR subgroup_vote"),
    // Atomics.
    ("spvInt64Atomics GL_EXT_shader_atomic_int64 atomic64 atomic_glsl_int64 atomic_glsl_hlsl_nvapi_cuda5_int64 \
      atomic_glsl_hlsl_nvapi_cuda6_int64 atomic_glsl_hlsl_nvapi_cuda9_int64 atomic_glsl_hlsl_cuda9_int64", ""),
    ("SPV_EXT_shader_atomic_float16_add", "SPV_EXT_shader_atomic_float_add"),
    ("spvAtomicFloat16AddEXT", "SPV_EXT_shader_atomic_float16_add"),
    ("spvAtomicFloat32AddEXT", "SPV_EXT_shader_atomic_float_add"),
    ("spvAtomicFloat64AddEXT", "SPV_EXT_shader_atomic_float_add"),
    ("spvAtomicFloat16MinMaxEXT", "SPV_EXT_shader_atomic_float_min_max"),
    ("spvAtomicFloat32MinMaxEXT", "SPV_EXT_shader_atomic_float_min_max"),
    ("spvAtomicFloat64MinMaxEXT", "SPV_EXT_shader_atomic_float_min_max"),
    ("GL_EXT_shader_atomic_float_min_max", "spvAtomicFloat16MinMaxEXT spvAtomicFloat32MinMaxEXT"),
    ("atomicfloat GL_EXT_shader_atomic_float atomic_glsl_float1 atomic_glsl_hlsl_nvapi_cuda_metal_float1",
     "spvAtomicFloat32AddEXT spvAtomicFloat32MinMaxEXT"),
    ("atomicfloat2 GL_EXT_shader_atomic_float2 atomic_glsl_float2",
     "atomicfloat spvAtomicFloat16AddEXT spvAtomicFloat16MinMaxEXT"),
    // Rays.
    ("SPV_KHR_ray_tracing", "spirv_1_4"),
    ("spvRayTracingKHR GL_EXT_ray_tracing GL_NV_ray_tracing raytracing raytracing_allstages raytracing_anyhit \
      raytracing_intersection raytracing_anyhit_closesthit raytracing_anyhit_closesthit_intersection \
      raytracing_object_space_ray raytracing_raygen_closesthit_miss raytracing_anyhit_closesthit_intersection_miss \
      raytracing_raygen_closesthit_miss_callable",
     "SPV_KHR_ray_tracing"),
    ("raytracing_stages anyhit_closesthit anyhit_intersection raygen_closesthit_miss anyhit_closesthit_intersection \
      anyhit_closesthit_intersection_miss raygen_closesthit_miss_callable raytracingstages_fragment \
      raytracingstages_compute raytracingstages_compute_fragment raytracingstages_compute_amplification_mesh",
     "raytracing"),
    ("raytracingstages_compute_fragment_geometry_vertex", "spirv_1_4"),
    ("spvRayQueryKHR GL_EXT_ray_query rayquery", "SPV_KHR_ray_query"),
    ("spvRayTracingPositionFetchKHR GL_EXT_ray_tracing_position_fetch_ray_tracing raytracing_position",
     "raytracing SPV_KHR_ray_tracing_position_fetch"),
    ("spvRayQueryPositionFetchKHR GL_EXT_ray_tracing_position_fetch_ray_query rayquery_position",
     "rayquery SPV_KHR_ray_tracing_position_fetch"),
    ("GL_EXT_ray_tracing_position_fetch", "raytracing_position rayquery_position"),
    ("spvRayTracingMotionBlurNV GL_NV_ray_tracing_motion_blur motionblur_nv", "SPV_NV_ray_tracing_motion_blur"),
    ("raytracing_motionblur raytracing_motionblur_anyhit_closesthit_intersection_miss \
      raytracing_motionblur_raygen_closesthit_miss",
     "raytracing motionblur_nv"),
    ("spvRayTracingClusterAccelerationStructureNV GL_NV_cluster_acceleration_structure",
     "SPV_NV_cluster_acceleration_structure"),
    ("spvRayTracingSpheresGeometryNV", "SPV_NV_linear_swept_spheres"),
    ("spvRayTracingLinearSweptSpheresGeometryNV", "SPV_NV_linear_swept_spheres"),
    ("rayquery_sphere_nv", "rayquery spvRayTracingSpheresGeometryNV"),
    ("rayquery_lss_nv", "rayquery spvRayTracingLinearSweptSpheresGeometryNV"),
    ("raytracing_lss raytracing_lss_ho", "raytracing spvRayTracingLinearSweptSpheresGeometryNV"),
    ("SPV_EXT_shader_invocation_reorder", "SPV_KHR_physical_storage_buffer SPV_KHR_ray_tracing"),
    ("SPV_NV_shader_invocation_reorder", "SPV_EXT_shader_invocation_reorder"),
    ("spvShaderInvocationReorderEXT GL_EXT_shader_invocation_reorder", "SPV_EXT_shader_invocation_reorder"),
    ("spvShaderInvocationReorderMotionEXT GL_EXT_shader_invocation_reorder_motion",
     "spvShaderInvocationReorderEXT motionblur_nv"),
    ("spvShaderInvocationReorderMotionNV GL_NV_shader_invocation_reorder_motion",
     "spvShaderInvocationReorderMotionEXT spvShaderInvocationReorderNV"),
    ("ser ser_raygen ser_raygen_closesthit_miss ser_any_closesthit_intersection_miss ser_anyhit_closesthit \
      ser_anyhit_closesthit_intersection",
     "raytracing spvShaderInvocationReorderEXT"),
    ("ser_nv ser_nv_raygen ser_nv_raygen_closesthit_miss", "ser spvShaderInvocationReorderNV"),
    ("ser_motion ser_motion_raygen ser_motion_raygen_closesthit_miss", "ser spvShaderInvocationReorderMotionEXT"),
    ("ser_nv_motion ser_nv_motion_raygen_closesthit_miss", "ser_motion spvShaderInvocationReorderMotionNV"),
    // Cooperative matrices and vectors.
    ("SPV_KHR_cooperative_matrix", "spirv_1_6 vk_mem_model"),
    ("SPV_NV_cooperative_vector", "spirv_1_6 vk_mem_model SPV_EXT_replicated_composites"),
    ("SPV_NV_tensor_addressing", "spirv_1_6"),
    ("SPV_NV_cooperative_matrix2", "SPV_KHR_cooperative_matrix SPV_NV_tensor_addressing"),
    ("spvCooperativeMatrixKHR cooperative_matrix cooperative_matrix_spirv", "SPV_KHR_cooperative_matrix"),
    ("spvCooperativeMatrixReductionsNV cooperative_matrix_reduction", "SPV_NV_cooperative_matrix2"),
    ("spvCooperativeMatrixConversionsNV cooperative_matrix_conversion", "SPV_NV_cooperative_matrix2"),
    ("spvCooperativeMatrixPerElementOperationsNV cooperative_matrix_map_element", "SPV_NV_cooperative_matrix2"),
    ("spvCooperativeMatrixTensorAddressingNV cooperative_matrix_tensor_addressing", "SPV_NV_cooperative_matrix2"),
    ("spvCooperativeMatrixBlockLoadsNV cooperative_matrix_block_load", "SPV_NV_cooperative_matrix2"),
    ("spvTensorAddressingNV tensor_addressing", "SPV_NV_tensor_addressing"),
    ("cooperative_matrix_2",
     "cooperative_matrix cooperative_matrix_reduction cooperative_matrix_conversion cooperative_matrix_map_element \
      cooperative_matrix_tensor_addressing cooperative_matrix_block_load tensor_addressing"),
    ("spvCooperativeVectorNV cooperative_vector", "SPV_NV_cooperative_vector"),
    ("spvCooperativeVectorTrainingNV cooperative_vector_training", "SPV_NV_cooperative_vector"),
    ("GL_NV_cooperative_vector", "cooperative_vector cooperative_vector_training"),
    // The rest.
    ("SPV_EXT_mesh_shader", "spirv_1_4"),
    ("spvMeshShadingEXT GL_EXT_mesh_shader meshshading amplification_mesh", "SPV_EXT_mesh_shader"),
    ("spvFragmentShaderPixelInterlockEXT GL_ARB_fragment_shader_interlock fragmentshaderinterlock",
     "SPV_EXT_fragment_shader_interlock"),
    ("spvFragmentBarycentricKHR GL_EXT_fragment_shader_barycentric GL_NV_fragment_shader_barycentric \
      fragmentshaderbarycentric getattributeatvertex",
     "SPV_KHR_fragment_shader_barycentric"),
    ("spvFragmentFullyCoveredEXT", "SPV_EXT_fragment_fully_covered"),
    ("spvShaderClockKHR GL_EXT_shader_realtime_clock GL_ARB_shader_clock GL_ARB_shader_clock64 shaderclock",
     "SPV_KHR_shader_clock"),
    ("spvShaderNonUniformEXT spvShaderNonUniform GL_EXT_nonuniform_qualifier", "SPV_EXT_descriptor_indexing"),
    ("SPV_EXT_physical_storage_buffer GL_EXT_buffer_reference bufferreference bufferreference_int64", ""),
    ("SPV_KHR_non_semantic_info GL_EXT_debug_printf printf breakpoint", ""),
    ("spvAbort GL_EXT_shader_abort abort", "SPV_KHR_abort"),
    ("spvDeviceGroup GL_EXT_device_group", "SPV_KHR_device_group"),
    ("spvFloat8EXT", "SPV_EXT_float8"),
    ("spvBFloat16KHR", "SPV_KHR_bfloat16"),
    ("spvReplicatedCompositesEXT", "SPV_EXT_replicated_composites"),
    ("spvBindlessTextureNV", "SPV_NV_bindless_texture"),
    ("spvShader64BitIndexingEXT", "SPV_EXT_shader_64bit_indexing"),
    ("SPV_KHR_subgroup_rotate", ""),
    ("SPV_KHR_variable_pointers", ""),
];

/// Names that describe other targets, or what all of Vulkan has. A build for several targets gives them to each.
pub const NEEDLESS: &str = "\
    textualTarget hlsl glsl c cpp cuda metal spirv wgsl slangvm llvm glsl_spirv_1_0 glsl_spirv_1_1 glsl_spirv_1_2 \
    glsl_spirv_1_3 glsl_spirv_1_4 glsl_spirv_1_5 glsl_spirv_1_6 metallib_2_3 metallib_2_4 metallib_3_0 metallib_3_1 \
    metallib_3_2 metallib_4_0 hlsl_nvapi hlsl_2018 optix_coopvec optix_multilevel_traversal ser_hlsl_native \
    metallib_latest dxil_lib any_target any_textual_target any_gfx_target any_cpp_target cpp_cuda cpp_llvm \
    cpp_cuda_llvm cpp_cuda_spirv cpp_cuda_spirv_llvm cpp_cuda_metal_spirv cpp_cuda_metal_spirv_llvm cuda_spirv \
    cuda_metal_spirv cpp_cuda_glsl_spirv cpp_cuda_glsl_hlsl cpp_cuda_glsl_hlsl_llvm cpp_cuda_glsl_hlsl_spirv \
    cpp_cuda_glsl_hlsl_spirv_llvm cpp_cuda_glsl_hlsl_spirv_wgsl cpp_cuda_glsl_hlsl_spirv_wgsl_llvm \
    cpp_cuda_glsl_hlsl_metal_spirv cpp_cuda_glsl_hlsl_metal_spirv_llvm cpp_cuda_glsl_hlsl_metal_spirv_wgsl \
    cpp_cuda_glsl_hlsl_metal_spirv_wgsl_llvm cpp_cuda_hlsl cpp_cuda_hlsl_spirv cpp_cuda_hlsl_metal_spirv cpp_glsl \
    cpp_glsl_hlsl_spirv cpp_glsl_hlsl_spirv_wgsl cpp_glsl_hlsl_metal_spirv cpp_glsl_hlsl_metal_spirv_wgsl cpp_hlsl \
    cuda_glsl_hlsl cuda_glsl_nvapi cuda_hlsl_metal_spirv cuda_glsl_hlsl_spirv cuda_glsl_hlsl_spirv_llvm \
    cuda_glsl_hlsl_spirv_wgsl cuda_glsl_hlsl_metal_spirv cuda_glsl_hlsl_metal_spirv_wgsl cuda_glsl_spirv \
    cuda_glsl_metal_spirv cuda_glsl_metal_spirv_wgsl cuda_glsl_metal_spirv_wgsl_llvm cuda_hlsl cuda_hlsl_spirv \
    glsl_hlsl_spirv glsl_hlsl_spirv_wgsl glsl_hlsl_metal_spirv glsl_hlsl_metal_spirv_wgsl glsl_metal_spirv \
    glsl_metal_spirv_wgsl glsl_spirv glsl_spirv_wgsl hlsl_spirv GL_EXT_buffer_reference_uvec2 \
    GL_EXT_samplerless_texture_functions GL_EXT_shader_explicit_arithmetic_types \
    GL_EXT_shader_explicit_arithmetic_types_int64 GL_EXT_shader_image_load_store GL_EXT_texture_shadow_lod \
    GL_ARB_gpu_shader5 GL_ARB_shader_image_load_store GL_ARB_texture_multisample GL_ARB_gpu_shader_int64 \
    GL_KHR_memory_scope_semantics GL_NV_gpu_shader5 GL_NV_linear_swept_spheres GL_NV_shader_atomic_fp16_vector nvapi \
    ser_nvapi ser_dxr shadermemorycontrol descriptor_handle any_stage compute_tesscontrol_tesseval compute_fragment \
    compute_fragment_geometry_vertex domain_hull shadermemorycontrol_compute subpass sm_4_0_version sm_4_1_version \
    sm_5_0_version sm_5_1_version sm_6_0_version sm_6_1_version sm_6_2_version sm_latest GLSL_130 GLSL_140 GLSL_150 \
    GLSL_330 GLSL_latest GLSL_410_SPIRV_1_0 GLSL_420_SPIRV_1_0 GLSL_430_SPIRV_1_0 cuda_sm_1_0 cuda_sm_2_0 cuda_sm_3_0 \
    cuda_sm_3_5 cuda_sm_4_0 cuda_sm_5_0 cuda_sm_6_0 cuda_sm_7_0 cuda_sm_8_0 cuda_sm_8_9 cuda_sm_9_0 atomic_reduce \
    atomic_bfloat16 METAL_2_3 METAL_2_4 METAL_3_0 METAL_3_1 METAL_4_0 appendstructuredbuffer atomic_hlsl \
    atomic_hlsl_nvapi atomic_hlsl_sm_6_6 byteaddressbuffer byteaddressbuffer_rw consumestructuredbuffer \
    structuredbuffer structuredbuffer_rw memorybarrier texture_sm_4_0 texture_sm_4_1 texture_sm_4_1_samplerless \
    texture_sm_4_1_compute_fragment texture_sm_4_0_fragment texture_sm_4_1_vertex_fragment_geometry texture_shadow \
    texture_shadowlod texture_shadowlod_ext texture_shadowgrad texture_shadowbias atomic_glsl_halfvec atomic_glsl \
    GLSL_430_SPIRV_1_0_compute shader5_sm_4_0 shader5_sm_5_0 pack_vector atomic_glsl_hlsl_cuda_metal \
    ser_dxr_raygen_closesthit_miss ser_dxr_raygen";
