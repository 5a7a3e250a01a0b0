#version 460
// expect 0: f32 2 2
RWStructuredBuffer<vec2> results;

[shader("compute"), numthreads(1, 1, 1)]
void main() { results[0] = mix(vec2(1), vec2(3), 0.5); }
