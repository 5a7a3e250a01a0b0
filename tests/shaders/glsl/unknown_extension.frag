#version 450
#extension GL_NV_cooperative_matrix : require //~ error not supported yet
void main() {}
