// One of each thing that WebGPU binds differently from Vulkan.
struct Corner
{
    float2 position;
    uint page;
    float2 uv;
}

struct Shaded
{
    float4 position : SV_Position;
    nointerpolation uint page;
    float2 uv;
}

Sampler2D pages[2];
Texture2DArray<float> shadows;
SamplerComparisonState nearer;
[format("rgba8")] WTexture2D<float4> trail;
StructuredBuffer<float2> offsets;
[vk::push_constant] ConstantBuffer<float4> tint;

[shader("vertex")]
Shaded place(Corner corner, uint instance : SV_InstanceID)
{
    return { float4(corner.position + offsets[instance], 0, 1), corner.page, corner.uv };
}

[shader("fragment")]
float4 paint(Shaded it) : SV_Target
{
    float4 colour = pages[it.page].Sample(it.uv) * shadows.SampleCmpLevelZero(nearer, float3(it.uv, 0), 0.5);
#ifdef TINTED
    colour *= tint;
#endif
    trail.Store(int2(it.position.xy), colour);
    return colour;
}
