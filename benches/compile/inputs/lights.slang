// Many lamps on a bumpy, textured floor. `lights.frag` and `lights.wgsl` are its twins.
struct Lamp { float4 position; float4 colour; };
struct Scene { float4 eye; uint count; Lamp lamps[64]; };

[vk::binding(0)] ConstantBuffer<Scene> scene;
[vk::binding(1)] Texture2D albedoMap;
[vk::binding(2)] SamplerState filtered;

float distribution(float facing, float roughness)
{
    float square = roughness * roughness;
    float below = facing * facing * (square - 1) + 1;
    return square / (3.14159 * below * below + 0.0001);
}

float3 reflected(Lamp lamp, float3 position, float3 normal, float3 albedo)
{
    float3 offset = lamp.position.xyz - position;
    float3 direction = normalize(offset);
    float3 halfway = normalize(direction + normalize(scene.eye.xyz - position));
    float fresnel = 0.04 + 0.96 * pow(1 - saturate(dot(halfway, direction)), 5);
    float highlight = fresnel * distribution(max(dot(normal, halfway), 0), 0.3);
    return lamp.colour.rgb * (albedo + highlight) * max(dot(normal, direction), 0) / (1 + dot(offset, offset));
}

[shader("fragment")]
float4 main(float2 uv : UV) : SV_Target
{
    float3 albedo = albedoMap.Sample(filtered, uv).rgb;
    float3 normal = normalize(float3(0.2 * sin(40 * uv), 1));
    float3 light = 0.02 * albedo;
    for (uint i = 0; i < scene.count; i++)
        light += reflected(scene.lamps[i], float3(uv, 0), normal, albedo);
    return float4(sqrt(light / (1 + light)), 1);
}
