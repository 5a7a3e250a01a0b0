#version 330
#extension GL_ARB_shader_texture_lod : enable
// texture 0: f32 0.25 0.5 0 1
// pixel 0 0: f32 0.5 1 0 2
uniform sampler2D paper;

void main() { gl_FragColor = texture2D(paper, vec2(0.5)) + texture2DLod(paper, vec2(0.5), 0.0); }
