// args: -capability vk_mem_model
// twice: NonPrivatePointer
RWStructuredBuffer<uint> cells;
groupshared uint shared[4];

[shader("compute")] [numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex)
{
    shared[lane] = cells[lane];
    GroupMemoryBarrierWithGroupSync();
    cells[lane] = shared[3 - lane];
}
