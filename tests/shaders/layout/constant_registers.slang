// A `c` register is an offset among the loose uniforms. Those without one come after the last.
// buffer 0: f32 0 0 0 0  1 2 3 0  0 0 0 0  4 5 6
// expect 1: f32 5 4 6 3
// bound 0 1: seen

uniform float before;
uniform float gain : register(c3);
uniform float after;
uniform float3 tint : register(c1);
RWStructuredBuffer<float4> seen;

[shader("compute"), numthreads(1, 1, 1)]
void main() { seen[0] = float4(before, gain, after, tint.z); }
