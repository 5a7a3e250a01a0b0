// args: -entry main -stage vertex
// bound 0 3: smooth
// bound 2 1: sharp
// once: BuiltIn Position
// once: Location 0
Texture2D heights : register(t0);
SamplerState smooth : register(t3);
[[vk::binding(1, 2)]] SamplerState sharp : register(u0);
Buffer offsets : register(t1);

float4 main(float4 place : SV_Position) : SV_Position
{
    return heights.SampleLevel(smooth, place.xy, 0) + heights.SampleLevel(sharp, place.zw, 0) + offsets[0];
}
