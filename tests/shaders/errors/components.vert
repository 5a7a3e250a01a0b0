#version 460
layout(location = 0, component = 1) in mat2 frame; //~ error only scalars, vectors
layout(location = 2, component = 2) in dvec2 wide; //~ error doesn't fit
layout(location = 3, component = 1) in double odd; //~ error doesn't fit

void main() { gl_Position = vec4(frame[0], wide.x, odd); }
