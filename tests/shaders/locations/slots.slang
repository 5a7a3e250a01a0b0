// count: 3
// has: OpDecorate %\d+ Location 10
// lacks: OpDecorate %\d+ Location 11
// pixel 2 2: f32 6 9 13 15
struct Pair { float first; int second; }
struct Corner
{
    float4 position : SV_Position;
    float2x3 basis;
    float weights[3];
    Pair pairs[2];
    bool lit;
}

[shader("vertex")]
Corner cover(uint id : SV_VertexID)
{
    return { float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0, 1), { 1, 2, 3, 4, 5, 6 }, { 7, 8, 9 }, { { 10, 11 }, { 12, 13 } }, true };
}

[shader("fragment")]
float4 paint(Corner c) : SV_Target { return float4(c.basis[1][2], c.weights[2], c.pairs[1].second, c.lit ? 15 : 0); }
