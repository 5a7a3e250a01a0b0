[shader("compute")] [numthreads(1, 1, 1)]
void main(uniform double* doubles, uniform uint* words)
{
    doubles[1] = loadAligned<4>(doubles); //~ error at least 8
    storeAligned<12>(words, 1); //~ error a power of two
    words[2] = loadCoherent<4, MemoryScope.Device>(words); //~ error vk_mem_model
}
