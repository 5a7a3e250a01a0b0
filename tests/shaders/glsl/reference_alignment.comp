#version 450
// once: OpLoad .* Aligned 32$
// once: OpLoad .* Aligned 8$
// once: OpLoad .* Aligned 16$
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 1) in;
layout(buffer_reference, buffer_reference_align = 32) buffer Source { vec2 first; float second; vec4 rest[]; };
layout(push_constant) uniform Job { Source source; int index; };
layout(binding = 0) buffer Results { vec4 sum; };

void main() { sum = source.first.xyxy + source.second + source.rest[index]; }
