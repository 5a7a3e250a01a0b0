struct Lamp { position: vec4f, colour: vec4f }
struct Scene { eye: vec4f, count: u32, lamps: array<Lamp, 64> }

@group(0) @binding(0) var<uniform> scene: Scene;
@group(0) @binding(1) var albedoMap: texture_2d<f32>;
@group(0) @binding(2) var filtered: sampler;

fn distribution(facing: f32, roughness: f32) -> f32
{
    let square = roughness * roughness;
    let below = facing * facing * (square - 1) + 1;
    return square / (3.14159 * below * below + 0.0001);
}

fn reflected(lamp: Lamp, position: vec3f, normal: vec3f, albedo: vec3f) -> vec3f
{
    let offset = lamp.position.xyz - position;
    let direction = normalize(offset);
    let halfway = normalize(direction + normalize(scene.eye.xyz - position));
    let fresnel = 0.04 + 0.96 * pow(1 - saturate(dot(halfway, direction)), 5);
    let highlight = fresnel * distribution(max(dot(normal, halfway), 0), 0.3);
    return lamp.colour.rgb * (albedo + highlight) * max(dot(normal, direction), 0) / (1 + dot(offset, offset));
}

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f
{
    let albedo = textureSample(albedoMap, filtered, uv).rgb;
    let normal = normalize(vec3f(0.2 * sin(40 * uv), 1));
    var light = 0.02 * albedo;
    for (var i = 0u; i < scene.count; i++)
    {
        light += reflected(scene.lamps[i], vec3f(uv, 0), normal, albedo);
    }
    return vec4f(sqrt(light / (1 + light)), 1);
}
