// Each image has its own shape, so each line is about one.
// once: OpTypeImage %\d+ 1D 0 0 0 1 Unknown
// once: OpTypeImage %\d+ Buffer 0 0 0 1 Unknown
// once: OpTypeImage %\d+ 1D 0 1 0 1 R8ui
// once: OpTypeImage %\d+ 2D 0 0 0 2 Rg32i
// once: OpTypeImage %\d+ 3D 0 0 0 2 Unknown
// once: OpTypeImage %\d+ 1D 0 0 0 2 Unknown
// An atomic on one image of the bindless array says nothing about the others.
// once: OpTypeImage %\d+ 2D 0 1 0 2 R32ui
// once: OpTypeImage %\d+ 2D 0 1 0 2 Unknown
Texture1D<uint> sampled;
Buffer<int4> texels;
[format("r8ui")] Texture1DArray<uint> written;
RWTexture2D<int2> declared;
[vk::binding(0, 2)] __DynamicResource anything[4];
struct Handles { RWTexture3D<uint4>.Handle volume; RWTexture2DArray<uint>.Handle counts; RWTexture2DArray<uint>.Handle mask; }
[vk::push_constant] Handles handles;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    let sum = sampled.Load(0) + uint(texels[0].x) + written.Load(0);
    declared[uint2(0)] = int(sum);
    handles.volume[uint3(0)] = sum;
    anything[1].as<RWTexture1D<uint>>()[0] = sum;
    InterlockedAdd(handles.counts[uint3(0)], sum);
    handles.mask[uint3(0)] = sum;
}
