// once: OpVariable .* PushConstant
// once: Binding 1
// has: Offset 8
Texture2D shared_;

[shader("fragment")]
float4 paint(uniform float gain, uniform Texture2D own, uniform float2 shift) : SV_Target
{
    return shared_.Load(0) * gain + own.Load(int3(int2(shift), 0));
}
