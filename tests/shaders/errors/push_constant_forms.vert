#version 460
layout(push_constant) uniform Several { float x; } several[2]; //~ error can't be an array
layout(push_constant) buffer Written { float y; } written; //~ error only a uniform block

void main() { gl_Position = vec4(several[1].x, written.y, 0, 1); }
