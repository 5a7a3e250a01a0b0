// buffer 0: u32 5 1 5
// expect 1: u32 1 0 10 2
ConstantBuffer<uint3> extent;
RWStructuredBuffer<uint> results;

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    results[0] = any(extent < uint3(2));
    results[1] = all(uint3(5) == extent);
    results[2] = (extent * 2).z;
    results[3] = max(extent, uint3(2)).y;
}
