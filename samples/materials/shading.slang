// One lighting loop for every material and light. Each use is specialised, so the interfaces cost nothing.
import lights;
import materials;

struct Surface
{
    float3 position;
    float3 normal;
    float3 toEye;
}

float3 gather<M : IMaterial, L : ILight, let N : int>(M material, L lights[N], Surface surface)
{
    let normal = normalize(surface.normal);
    float3 sum = 0;
    for (int i = 0; i < N; i++)
    {
        let light = lights[i].at(surface.position);
        let share = material.reflectance(normal, light.direction, normalize(surface.toEye));
        sum += share * light.radiance * saturate(dot(normal, light.direction));
    }
    return sum;
}

struct Scene
{
    Sun suns[1];
    Bulb bulbs[8];

    float4 shade(IMaterial material, Surface surface)
    {
        return float4(gather(material, suns, surface) + gather(material, bulbs, surface), 1);
    }
}

ParameterBlock<Scene> scene;

[shader("fragment")]
float4 chalk(Surface surface, uniform Chalk material) : SV_Target { return scene.shade(material, surface); }

[shader("fragment")]
float4 varnish(Surface surface, uniform Varnished<Chalk> material) : SV_Target { return scene.shade(material, surface); }
