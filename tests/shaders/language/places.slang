// expect 0: f32 4 2 3 1  1 9 8 4  2 1 21 5
RWStructuredBuffer<float4> results;
static const float steps[] = { 3, 5, 8 };
static float derived = steps[1] * 4 + 1;
void exchange(inout float a, inout float b) { let kept = a; a = b; b = kept; }

[shader("compute"), numthreads(1, 1, 1)]
void main(uint zero : SV_DispatchThreadID)
{
    results[0] = float4(1, 2, 3, 4);
    results[0].wx = results[0].xw;
    float2x2 m = { 1, 2, 3, 4 };
    m._m10_m01 = float2(8, 9);
    results[1] = float4(m[0], m[1]);
    float2 pair = { 1, 2 };
    exchange(pair[zero], pair.y);
    results[2] = float4(pair, derived, steps[zero + 1]);
}
