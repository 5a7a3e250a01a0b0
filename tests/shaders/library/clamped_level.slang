// has: OpCapability MinLod
Texture2D paper;
SamplerState filtered;

[shader("fragment")]
float4 paint(float2 uv : UV) : SV_Target
{
    uint status;
    return paper.SampleBias(filtered, uv, 1, int2(0), 2, status);
}
