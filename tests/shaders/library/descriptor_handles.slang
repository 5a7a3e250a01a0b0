// has: NonUniform
// has: Binding 3
struct Settings { float scale; }
uniform Texture2D.Handle texture; uniform DescriptorHandle<SamplerState> filter; uniform Sampler2D.Handle combined;
uniform ConstantBuffer<Settings>.Handle settings; uniform RWStructuredBuffer<float4>.Handle results;
[vk::binding(0, 3)] __DynamicResource anything[];

[shader("compute"), numthreads(1, 1, 1)]
void main(uint i : SV_GroupIndex)
{
    Texture2D fromHeap = ResourceDescriptorHeap[i];
    SamplerState heapFilter = SamplerDescriptorHeap[1];
    RWByteAddressBuffer.Handle bytes = ResourceDescriptorHeap[2];
    Texture2D chosen = anything[1];
    results[0] = texture.SampleLevel(filter, float2(0), 0) * settings.scale + nonuniform(combined).SampleLevel(float2(0), 0);
    (*results)[1] = fromHeap.SampleLevel(heapFilter, float2(0), 0) + anything[0].as<Texture2D>()[uint2(0)] + chosen[uint2(0)];
    bytes.Store2(0, uint2(texture) + uint(uint64_t(filter)));
    defaultGetDescriptorFromHandle(RWTexture2D.Handle(uint2(3, 0)), BindlessDescriptorOptions.None)[uint2(0)] = 1;
}
