// once: OpTypeImage %\d+ 2D 0 0 0 2 Unknown
// once: OpTypeImage %\d+ 3D 0 0 0 1 Unknown
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) uniform writeonly uimage2D target;
layout(binding = 1) uniform usampler3D source;
void main() { imageStore(target, ivec2(0), texelFetch(source, ivec3(0), 0)); }
