#version 450
struct Lamp { vec4 position; vec4 colour; };
layout(binding = 0) uniform Scene { vec4 eye; uint count; Lamp lamps[64]; } scene;
layout(binding = 1) uniform texture2D albedoMap;
layout(binding = 2) uniform sampler filtered;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;

float distribution(float facing, float roughness)
{
    float square = roughness * roughness;
    float below = facing * facing * (square - 1) + 1;
    return square / (3.14159 * below * below + 0.0001);
}

vec3 reflected(Lamp lamp, vec3 position, vec3 normal, vec3 albedo)
{
    vec3 offset = lamp.position.xyz - position;
    vec3 direction = normalize(offset);
    vec3 halfway = normalize(direction + normalize(scene.eye.xyz - position));
    float fresnel = 0.04 + 0.96 * pow(1 - clamp(dot(halfway, direction), 0, 1), 5);
    float highlight = fresnel * distribution(max(dot(normal, halfway), 0), 0.3);
    return lamp.colour.rgb * (albedo + highlight) * max(dot(normal, direction), 0) / (1 + dot(offset, offset));
}

void main()
{
    vec3 albedo = texture(sampler2D(albedoMap, filtered), uv).rgb;
    vec3 normal = normalize(vec3(0.2 * sin(40 * uv), 1));
    vec3 light = 0.02 * albedo;
    for (uint i = 0; i < scene.count; i++)
        light += reflected(scene.lamps[i], vec3(uv, 0), normal, albedo);
    colour = vec4(sqrt(light / (1 + light)), 1);
}
