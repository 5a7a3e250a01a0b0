RWTexture2D<uint2> counts;

[shader("compute"), numthreads(1, 1, 1)]
void main() { InterlockedAdd(counts[uint2(0, 0)].y, 1u); } //~ error tomic
