#version 450
#extension GL_NV_shader_sm_builtins : require //~ error not supported yet
void main() {}
