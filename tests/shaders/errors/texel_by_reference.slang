RWTexture2D<uint> counts;

void clear(__ref uint count) { count = 0; } //~ error only an atomic operation

[shader("compute"), numthreads(1, 1, 1)]
void main() { clear(counts[uint2(0, 0)]); }
