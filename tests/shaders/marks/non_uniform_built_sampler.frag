// The access chain, the texture and the sampled image are marked.
// once: OpCapability SampledImageArrayNonUniformIndexing
// has: OpDecorate %\d+ NonUniform
#version 460
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) uniform texture2D pages[8];
layout(binding = 1) uniform sampler nearest;
layout(location = 0) flat in int page;
layout(location = 0) out vec4 colour;
void main() { colour = textureLod(nonuniformEXT(sampler2D(pages[page], nearest)), vec2(0.5), 0.0); }
