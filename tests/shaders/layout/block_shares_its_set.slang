struct Material { float4 tint; Texture2D albedo; }

[vk::binding(0, 1)] ParameterBlock<Material> material;
[vk::binding(1, 1)] Texture2D inside; //~ warning both have set 1, binding 1
[vk::binding(2, 1)] Texture2D after;

[shader("fragment")]
float4 paint() : SV_Target
{
    return material.tint * material.albedo.Load(0) + after.Load(0);
}
