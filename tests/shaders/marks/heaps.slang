// args: -capability spvDescriptorHeapEXT
// once: OpDecorate %\d+ NonWritable
// has: OpDecorate %\d+ NonUniform
// lacks: R32ui
[shader("compute")] [numthreads(4, 1, 1)]
void main(uint id : SV_GroupIndex)
{
    ByteAddressBuffer bytes = ResourceDescriptorHeap[NonUniformResourceIndex(id)];
    RWTexture2D<uint> mask = ResourceDescriptorHeap[7];
    mask[uint2(id)] = bytes.Load(0);
}
