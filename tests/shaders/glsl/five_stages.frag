#version 410 core
// No file gives a location.
// args: imported/patches.gs imported/patches.vert imported/patches.tes imported/patches.tcs
// count: 3
// pixel 1 1: f32 15 7 15.25 5
in vec3 passed;
in float whole;
out vec4 colour;

void main() { colour = vec4(passed.xy, passed.z + whole, gl_PrimitiveID); }
