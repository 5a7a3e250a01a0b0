// Deferred lighting, seen from above: balls on a tiled floor, lit and shadowed by many coloured lamps.
// One unit is one pixel, and z points at the viewer.

struct Ball
{
    float2 centre;
    float radius;
    float3 colour;
}

struct Lamp
{
    float3 position;
    float3 colour;
}

struct Scene
{
    Ball* balls;
    Lamp* lamps;
    uint ballCount;
    uint lampCount;
    float2 size;
}

[[vk::push_constant]] Scene scene;
[[vk::binding(0, 0)]] Texture2D<float4> gBuffer[];

static const Texture2D<float4> albedoAndHeight = gBuffer[0];
static const Texture2D<float4> normals = gBuffer[1];
static const float2 corners[6] = { { -1, -1 }, { 1, -1 }, { 1, 1 }, { -1, -1 }, { 1, 1 }, { -1, 1 } };

struct Quad
{
    float4 position : SV_Position;
    uint instance : INSTANCE;
}

struct Surface
{
    float4 albedoAndHeight : SV_Target0;
    float4 normal : SV_Target1;
}

// Instance 0 covers the screen; each later one covers a ball.
[shader("vertex")]
Quad place(uint vertex : SV_VulkanVertexID, uint instance : SV_VulkanInstanceID)
{
    float2 corner = corners[vertex];
    if (instance > 0)
    {
        Ball ball = scene.balls[instance - 1];
        corner = (ball.centre + corner * ball.radius) / scene.size * 2 - 1;
    }
    return { float4(corner, 0, 1), instance };
}

[shader("fragment")]
Surface describe(Quad quad)
{
    if (quad.instance == 0)
    {
        uint2 tile = uint2(quad.position.xy) / 60;
        return { float4(((tile.x ^ tile.y) & 1) == 0 ? 0.75.xxx : 0.55.xxx, 0), float4(0, 0, 1, 0) };
    }
    Ball ball = scene.balls[quad.instance - 1];
    float2 across = (quad.position.xy - ball.centre) / ball.radius;
    if (dot(across, across) > 1)
        discard;
    float3 normal = float3(across, sqrt(1 - dot(across, across)));
    return { float4(ball.colour, ball.radius * (1 + normal.z)), float4(normal, 0) };
}

// How much of a lamp the balls let through, with soft edges.
float visibility(float3 from, float3 direction, float distance)
{
    float open = 1;
    for (uint i = 0; i < scene.ballCount; i++)
    {
        Ball ball = scene.balls[i];
        float3 toCentre = float3(ball.centre, ball.radius) - from;
        float along = dot(toCentre, direction);
        if (along > 0 && along < distance)
            open *= smoothstep(0.8, 1.15, length(toCentre - along * direction) / ball.radius);
    }
    return open;
}

// `pixel` and `quad.position` are both SV_Position: the compiler merges them, and says so.
[shader("fragment")]
float4 shade(Quad quad, uint2 pixel : SV_Position) : SV_Target
{
    float4 surface = albedoAndHeight[pixel];
    float3 normal = normals[pixel].xyz, position = float3(quad.position.xy, surface.w);
    float3 light = surface.rgb * 0.012;
    for (uint i = 0; i < scene.lampCount; i++)
    {
        Lamp lamp = scene.lamps[i];
        float distance = length(lamp.position - position);
        float3 direction = (lamp.position - position) / distance;
        float facing = max(dot(normal, direction), 0);
        float highlight = pow(max(dot(normal, normalize(direction + float3(0, 0, 1))), 1e-4), 60);
        light += lamp.colour * (surface.rgb + highlight) * facing * visibility(position, direction, distance) / (distance * distance);
    }
    return float4(sqrt(light / (1 + light)), 1);
}
