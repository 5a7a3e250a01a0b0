// once: OpTypeImage .* Rgba8$
// once: OpTypeImage .* Rg8Snorm$
// once: OpTypeImage .* R8$
// once: OpTypeImage .* Unknown$
RWTexture2D<unorm float4> colours;
RWTexture2D<snorm float2> motion;
RWTexture2D<unorm float> coverage;
[format("bgra8")] RWTexture2D<float4> window;

[shader("compute"), numthreads(1, 1, 1)]
void blend(uint2 at : SV_DispatchThreadID)
{
    window[at] = colours[at] * coverage[at] + motion[at].xyxy;
}
