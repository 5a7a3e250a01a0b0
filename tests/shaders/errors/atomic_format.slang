[format("r16ui")] RWTexture2D<uint> narrow;

[shader("compute"), numthreads(1, 1, 1)]
void main() { InterlockedAdd(narrow[uint2(0, 0)], 1u); } //~ error r32ui
