// In HLSL an unsigned value is its own size, whatever its top bit.
// buffer 1: u32 0xfffffff0
// expect 0: u32 0xfffffff0 0xfff0 0xfffffff0 16
[[vk::binding(0)]] RWStructuredBuffer<uint> results;
[[vk::binding(1)]] StructuredBuffer<uint> given;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    results[0] = abs(given[0]);
    results[1] = abs(uint16_t2(1, given[0])).y;
    results[2] = abs(uint2x2(1, 2, 3, given[0]))[1][1];
    results[3] = abs(int(given[0]));
}
