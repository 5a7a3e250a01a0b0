// buffer 0: u32 0 0x7fc00000
// expect 1: u32 0x80000000 1 0 0x3f800000
// differs in: WGSL, which promises nothing of a NaN
StructuredBuffer<float> given;
RWStructuredBuffer<uint> results;

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    results[0] = asuint(-given[0]);
    results[1] = given[1] != given[1];
    results[2] = given[1] < 1 || given[1] >= 1;
    results[3] = asuint(min(1.0, asfloat(0x7fc00000)));
}
