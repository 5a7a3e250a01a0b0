// lacks: ImageGatherExtended
// has: ConstOffset
Sampler2D image;

[shader("fragment")]
float4 blur(float2 uv) : SV_Target
{
    float4 sum = 0;
    [ForceUnroll] for (int x = -1; x <= 1; x++) sum += image.Sample(uv, int2(x, 0));
    return sum / 3;
}
