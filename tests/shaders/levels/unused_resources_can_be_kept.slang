// args: -preserve-params
// has: OpName %\d+ "spare"
// has: Binding 1
// has: Binding 2
// expect 0: f32 5
RWStructuredBuffer<float> results;
Texture2D spare;
SamplerState filter;

[shader("compute"), numthreads(1, 1, 1)]
void main() { results[0] = 5; }
