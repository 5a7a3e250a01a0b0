// args: -profile spirv_1_4
// has: OpGroupNonUniformShuffle
// expect 0: u32 7
RWStructuredBuffer<uint> results;

[shader("compute"), numthreads(1, 1, 1)]
void main() { results[0] = WaveBroadcastLaneAt(7u, int(results[1])); }
