// once: OpTypeImage .* R16ui
RWTexture2D<uint, 0, 38> counts;

[shader("compute"), numthreads(1, 1, 1)]
void main() { counts[uint2(0, 0)] = 1; }
