#version 450
#extension GL_NV_shader_sm_builtins : require
// device lacks: SMBuiltins
// once: BuiltIn WarpIDNV
layout(local_size_x = 1) in;
layout(binding = 0) buffer Results { uint place; };

void main() { place = gl_SMIDNV * gl_WarpsPerSMNV + gl_WarpIDNV; }
