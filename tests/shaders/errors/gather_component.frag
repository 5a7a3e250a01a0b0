#version 450
#extension GL_KHR_memory_scope_semantics : enable
layout(binding = 0) uniform sampler2D image;
layout(binding = 1) buffer Totals { uint total; };
layout(location = 0) flat in int channel;
layout(location = 0) out vec4 colour;

void main()
{
    colour = textureGather(image, vec2(0.5), channel); //~ error known at compile time
    colour += textureGather(image, vec2(0.5), 4); //~ error 0, 1, 2 or 3
    atomicAdd(total, 1u, gl_ScopeWorkgroup, 0, 0); //~ error atomic operation for the group
}
