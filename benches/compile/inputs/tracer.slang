// A path tracer over a ring of diffuse balls.
struct Ray { float3 origin; float3 direction; };
struct Hit { float distance; float3 normal; float3 colour; };

[vk::binding(0)] RWStructuredBuffer<float4> pixels;

float random(inout uint state)
{
    state = state * 747796405 + 2891336453u;
    return float((state ^ state >> 15) & 0xFFFF) / 65536;
}

bool trace(Ray ray, out Hit hit)
{
    hit = { 1e9, float3(0), float3(0) };
    for (int i = 0; i < 12; i++)
    {
        float3 centre = float3(3 * cos(i * 0.52), 3 * sin(i * 0.52), 6), offset = ray.origin - centre;
        float along = dot(offset, ray.direction), square = along * along - dot(offset, offset) + 1.5;
        if (square < 0)
            continue;
        float distance = -along - sqrt(square);
        if (distance > 0.001 && distance < hit.distance)
            hit = { distance, normalize(offset + distance * ray.direction), frac(centre * 0.37) };
    }
    return hit.distance < 1e9;
}

[shader("compute")] [numthreads(64, 1, 1)]
void main(uint id : SV_DispatchThreadID)
{
    uint state = id;
    float3 light = 0;
    for (int pass = 0; pass < 8; pass++)
    {
        Ray ray = { float3(0), normalize(float3(float2(id % 256, id / 256 % 256) / 128 - 1, 1.3)) };
        float3 carried = 1;
        Hit hit;
        for (int bounce = 0; bounce < 4 && trace(ray, hit); bounce++)
        {
            float3 scatter = float3(random(state), random(state), random(state)) * 2 - 1;
            ray = { ray.origin + hit.distance * ray.direction, normalize(hit.normal + scatter * 0.9) };
            carried *= hit.colour;
        }
        light += carried * (0.5 + 0.5 * ray.direction.y);
    }
    pixels[id % 65536] = float4(light / 8, 1);
}
