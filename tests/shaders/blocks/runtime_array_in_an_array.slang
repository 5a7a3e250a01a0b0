// once: OpDecorate %\d+ Block
// has: OpCapability StorageBufferArrayNonUniformIndexing
// has: OpDecorate %\d+ NonUniform
struct Particles { uint count; float4 positions[]; }
GLSLShaderStorageBuffer<Particles> systems[];

[shader("compute"), numthreads(8, 1, 1)]
void main(uint id : SV_DispatchThreadID)
{
    systems[NonUniformResourceIndex(id)].positions[systems[0].count] += 1;
}
