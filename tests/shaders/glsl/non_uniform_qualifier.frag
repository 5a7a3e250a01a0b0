// has: OpCapability SampledImageArrayNonUniformIndexing
// has: OpDecorate %\w+ NonUniform
// has: OpMemoryModel Logical Vulkan
#version 460
#pragma use_vulkan_memory_model

layout(binding = 0) uniform sampler2D tiles[8];
layout(location = 0) flat in nonuniformEXT int tile;
layout(location = 0) out vec4 colour;

void main() { colour = texture(tiles[tile], vec2(0.5)); }
