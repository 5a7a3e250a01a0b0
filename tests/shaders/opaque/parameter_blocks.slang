// once: DescriptorSet 2
// once: Binding 2
// lacks: Binding 3
struct Shadows { Texture2D maps[4]; }
struct Scene { float4 ambient; Texture2D sky; SamplerState filter; ParameterBlock<Shadows> shadows; }
Texture2D loose;
ParameterBlock<Scene> scene;

[shader("fragment")]
float4 paint(float2 uv) : SV_Target
{
    return scene.ambient + loose.Load(0) + scene.sky.Sample(scene.filter, uv) + scene.shadows.maps[2].Load(0);
}
