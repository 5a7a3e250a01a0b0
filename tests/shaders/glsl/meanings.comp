#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require
// buffer 1: f32 1 2 0 0  3 4 0 0
// expect 0: f32 1 0 1 3 2 4 5 6 7
// has: OpExecutionModeId .* LocalSizeId|WorkgroupSize
precision highp float;
layout(local_size_x = 4, local_size_y_id = 3) in;
layout(std430) buffer;
layout(row_major) uniform;

layout(buffer_reference) buffer Node;
layout(buffer_reference, buffer_reference_align = 8) readonly buffer Node { Node next; float value; };

layout(binding = 0) buffer restrict Results { float results[16]; uvec2 first; };
layout(binding = 1) uniform Turn { mat2 turn; };
shared float partial[gl_WorkGroupSize.x];

struct property { int var; vec2 let[2]; };
float saturate(float x) { return x + 4.0; }
float max(float a, float b, float c) { return max(a, max(b, c)); }

void main()
{
    property a = property(1, vec2[](vec2(1), vec2(2))), b = a;
    results[0] = float(a == b);
    b.let[1].y = 3.0;
    results[1] = float(a == b);
    results[2] = float(a.let != b.let);
    results[3] = turn[0][1];
    results[4] = turn[1][0];
    results[5] = partial.length();
    results[6] = saturate(1);
    float is = 6.0, matrix = 2.0, sizes[int(ceil(6.5))];
    results[7] = matrix < is && is > (matrix) ? max(1.0, is, matrix) : 0.0;
    results[8] = sizes.length();
    if (first.x != 0) results[9] = Node(first).next.value;
}
