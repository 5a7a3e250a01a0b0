// expect 0: u32 7 5
RWStructuredBuffer<uint> results;

[shader("compute")]
[numthreads(1, 1, 1)]
void main(__ref uint3 thread : SV_DispatchThreadID, __ref uniform uint bias)
{
    thread.x += 7;
    bias = 5;
    results[0] = thread.x;
    results[1] = bias;
}
