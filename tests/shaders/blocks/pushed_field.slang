// once: OpVariable .* PushConstant
struct Settings
{
    [vk::push_constant] ConstantBuffer<float4> tint;
    [vk::push_constant] float exposure; //~ warning has no effect
}
uniform Settings settings;

[shader("fragment")]
float4 main() : SV_Target { return settings.tint * settings.exposure; }
