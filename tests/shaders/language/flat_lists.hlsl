// args: -entry main -stage compute
// buffer 0: f32 0
// expect 0: f32 4 5 7 3 2 8 1 8

RWStructuredBuffer<float> seen;
struct Plane { float3 normal; float offset; };
struct Pair { Plane plane; int2 tags; };

static int calls = 0;
float4 counted() { calls++; return float4(1, 2, 3, 4) + seen[9]; }

[numthreads(1, 1, 1)]
void main()
{
    Pair pair = { counted(), { 5 }, 6 };
    float3 rows[] = { pair, float3(7, 8, 9) };
    float2x2 square = { pair.plane };
    seen[0] = pair.plane.offset;
    seen[1] = pair.tags.x;
    seen[2] = rows[2].x;
    seen[3] = square[1][0];
    seen[4] = square[0][1];
    seen[5] = rows[2].y;
    seen[6] = calls;
#if __SHADER_TARGET_STAGE == __SHADER_STAGE_COMPUTE && __SHADER_TARGET_MAJOR >= 6 && defined(__spirv__)
    seen[7] = sizeof(1L);
#endif
}
