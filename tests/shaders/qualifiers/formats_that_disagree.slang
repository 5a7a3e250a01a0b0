[format("rgba8")] RWTexture2D<float4> canvas;

void clear([format("rgba16f")] RWTexture2D<float4> image) { image[uint2(0)] = 0; }

[shader("compute"), numthreads(1, 1, 1)]
void main() { clear(canvas); } //~ error is used as one of another
