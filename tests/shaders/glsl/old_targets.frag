#version 330
// has: Location 0
// pixel 0 0: f32 1 1 1 1
void main() { gl_FragData[0] = vec4(1.0); }
