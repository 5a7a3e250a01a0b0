// expect 0: f32 7 3 2 3 1 0.5 4
RWStructuredBuffer<float> results;
groupshared float total;

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    results[0] = uint(DefaultVkBindlessBindings.StorageBuffer_ReadWrite);
    results[1] = uint(DefaultVkBindlessBindings.StorageImage);
    results[2] = uint(VkMutableBindlessBindings.StorageImage);
    results[3] = uint(VkMutableBindlessBindings.Unknown);
    results[4] = RAYQUERY_FLAG_NONE | RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS;
    results[5] = floatCast<float>(half(results[4] / 2));
    total = 4;
    results[6] = workgroupUniformLoad(total);
}
