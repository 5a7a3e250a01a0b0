#version 460
layout(early_fragment_tests) in; //~ error doesn't apply in a vertex shader
layout(local_size_x = 4) in; //~ error doesn't apply in a vertex shader

void main() {}
