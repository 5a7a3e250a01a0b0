// once: BuiltIn GlobalInvocationId
// expect 0: u32 0 11 22
import imported.lanes;
RWStructuredBuffer<uint> results;

[shader("compute"), numthreads(3, 1, 1)]
void main(uint id : SV_DispatchThreadID) { results[id] = 10 * id + ownLane(); }
