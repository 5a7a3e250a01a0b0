//! The extensions that `#extension` takes. All of them are always on.

#[rustfmt::skip]
pub fn has_extension(name: &str) -> bool {
    let (vendor, rest) = name.strip_prefix("GL_").and_then(|it| it.split_once('_')).unwrap_or_default();
    let known: &[_] = match vendor {
        "ARB" => &[
            "separate_shader_objects", "shading_language_420pack", "shading_language_include", "shading_language_packing",
            "sparse_texture2", "sparse_texture_clamp", "explicit_attrib_location", "explicit_uniform_location", "gpu_shader5",
            "gpu_shader_fp64", "gpu_shader_int64", "shader_draw_parameters", "shader_ballot", "shader_group_vote", "shader_clock",
            "shader_stencil_export", "shader_image_load_store", "shader_image_size", "shader_storage_buffer_object",
            "shader_bit_encoding", "shader_viewport_layer_array", "compute_shader", "conservative_depth", "cull_distance",
            "derivative_control", "texture_cube_map_array", "texture_gather", "texture_query_levels", "texture_query_lod",
            "texture_rectangle", "uniform_buffer_object", "arrays_of_arrays", "sample_shading",
            "shader_texture_lod", "draw_buffers", "draw_instanced", "texture_multisample",
            "shader_texture_image_samples", "enhanced_layouts", "tessellation_shader", "viewport_array", "fragment_layer_viewport",
            "fragment_shader_interlock", "post_depth_coverage", "vertex_attrib_64bit", "blend_func_extended", "shader_precision",
            "texture_buffer_object", "fragment_coord_conventions", "transform_feedback3",
        ],
        "EXT" => &[
            "buffer_reference", "buffer_reference_uvec2", "control_flow_attributes", "debug_printf", "demote_to_helper_invocation",
            "device_group", "expect_assume", "fragment_invocation_density", "fragment_shader_barycentric", "fragment_shading_rate",
            "integer_dot_product", "multiview", "nonuniform_qualifier", "ray_query", "ray_tracing", "ray_tracing_position_fetch",
            "samplerless_texture_functions", "scalar_block_layout", "shader_16bit_storage", "shader_8bit_storage",
            "shader_atomic_float", "shader_atomic_float2", "shader_atomic_int64", "shader_image_int64", "shader_image_load_formatted",
            "shader_io_blocks", "shader_quad_control", "shader_realtime_clock", "terminate_invocation", "texture_shadow_lod",
            "texture_array", "gpu_shader4",
            "buffer_reference2", "mesh_shader", "null_initializer", "opacity_micromap", "ray_cull_mask", "ray_flags_primitive_culling",
            "spirv_intrinsics", "maximal_reconvergence", "subgroup_uniform_control_flow", "subgroupuniform_qualifier",
            "control_flow_attributes2", "nontemporal_keyword", "post_depth_coverage", "shader_invocation_reorder", "spec_constant_composites",
            "geometry_shader", "geometry_point_size", "tessellation_shader", "tessellation_point_size", "gpu_shader5", "texture_buffer",
            "texture_cube_map_array", "clip_cull_distance", "blend_func_extended", "shader_integer_mix", "shader_implicit_conversions",
            "shader_non_constant_global_initializers", "texture_query_lod", "draw_instanced", "bfloat16", "float_e4m3", "float_e5m2",
            "conservative_depth", "separate_shader_objects",
        ],
        "GOOGLE" => &["include_directive", "cpp_style_line_directive"],
        "KHR" => &[
            "memory_scope_semantics", "vulkan_glsl", "shader_subgroup_basic", "shader_subgroup_vote", "shader_subgroup_arithmetic",
            "shader_subgroup_ballot", "shader_subgroup_shuffle", "shader_subgroup_shuffle_relative", "shader_subgroup_clustered",
            "shader_subgroup_quad", "shader_subgroup_rotate", "cooperative_matrix", "compute_shader_derivatives",
        ],
        "NV" => &["shader_sm_builtins", "shader_subgroup_partitioned", "conservative_raster_underestimation",
            "ray_tracing_motion_blur", "fragment_shader_barycentric", "shader_atomic_int64", "compute_shader_derivatives"],
        "AMD" => &["shader_trinary_minmax", "gpu_shader_half_float", "gpu_shader_int16"],
        "OES" => &[
            "standard_derivatives", "sample_variables", "shader_io_blocks", "geometry_shader", "geometry_point_size", "tessellation_shader",
            "tessellation_point_size", "gpu_shader5", "texture_buffer", "texture_cube_map_array", "texture_3D", "shader_image_atomic",
            "shader_multisample_interpolation", "texture_storage_multisample_2d_array",
        ],
        "OVR" => &["multiview", "multiview2"],
        _ => &[],
    };
    let sized = |family, types: &[&str]| name.strip_prefix(family).is_some_and(|ty| types.contains(&ty));
    known.contains(&rest)
        || sized("GL_EXT_shader_explicit_arithmetic_types", &["", "_int8", "_int16", "_int32", "_int64", "_float16", "_float32", "_float64"])
        || sized("GL_EXT_shader_subgroup_extended_types", &["_int8", "_int16", "_int64", "_float16"])
}
