// count: 3
// once: BuiltIn ClipDistance
// pixel 0 0: f32 0 0 0 0
// pixel 3 0: f32 0 0 0 0
// pixel 3 3: f32 1 1 1 1
struct Corner
{
    float4 position : SV_Position;
    float lower : SV_ClipDistance1;
    float2 right : SV_ClipDistance0;
}

[shader("vertex")]
Corner cover(uint id : SV_VertexID)
{
    let at = float2(id == 1 ? 3 : -1, id == 2 ? 3 : -1);
    return { float4(at, 0, 1), at.y, float2(1, at.x) };
}

[shader("fragment")]
float4 paint() : SV_Target { return 1; }
