#version 450
layout(location = 0, xfb_offset = 0, xfb_stride = 24) out vec4 place;
layout(location = 1, xfb_offset = 12) out float age; //~ error captured over `place`
layout(location = 2, xfb_offset = 16) out vec3 speed; //~ error past the stride

void main() {}
