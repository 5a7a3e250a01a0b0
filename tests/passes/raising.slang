// What Vulkan lacks: a signed remainder, and narrow texels.
// after: image_formats texels
RWTexture2D<int16_t> counts;

[shader("compute"), numthreads(1, 1, 1)]
void main(int2 at : SV_DispatchThreadID) { counts[at] = counts[at % 3]; }
