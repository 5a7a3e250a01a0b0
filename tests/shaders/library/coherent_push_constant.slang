// args: -capability vk_mem_model
// lacks: NonPrivatePointer
[shader("compute"), numthreads(1, 1, 1)]
void main(uniform globallycoherent float scale, uniform RWStructuredBuffer<float> results) { results[0] = scale; } //~ warning has no effect
