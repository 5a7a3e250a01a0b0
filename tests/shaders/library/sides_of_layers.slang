// has: OpImageQuerySize
Texture2DArray shadows;

[shader("fragment")]
float4 paint() : SV_Target
{
    uint width, height, layers;
    shadows.GetDimensions(width, height, layers);
    return float4(width, height, 0, 1);
}
