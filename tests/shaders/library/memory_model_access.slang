// args: -capability vk_mem_model
// has: OpLoad .* Volatile
// has: OpImageRead .* MakeTexelVisible\|NonPrivateTexel
// has: OpImageWrite .* MakeTexelAvailable\|NonPrivateTexel
volatile RWStructuredBuffer<float> flags;
globallycoherent RWTexture2D<float> heights;

[shader("compute"), numthreads(1, 1, 1)]
void main() { heights[int2(0)] = heights[int2(1)] + flags[0]; }
