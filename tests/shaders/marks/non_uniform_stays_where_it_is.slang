// An index that owes nothing to the mark is only dynamic, and a constant one is neither.
// once: OpCapability SampledImageArrayNonUniformIndexing
// once: OpCapability SampledImageArrayDynamicIndexing
// once: OpCapability StorageBufferArrayDynamicIndexing
// lacks: StorageBufferArrayNonUniformIndexing|StorageImageArray
Texture2D maps[4];
RWStructuredBuffer<float4> lists[4];
RWTexture2D<float4> targets[4];
[vk::constant_id(0)] const uint target = 1;

[shader("compute")] [numthreads(4, 1, 1)]
void main(uint id : SV_GroupIndex, uniform uint list)
{
    lists[list][id] = maps[NonUniformResourceIndex(id)].Load(0);
    targets[target + 1][uint2(id)] = 0;
}
