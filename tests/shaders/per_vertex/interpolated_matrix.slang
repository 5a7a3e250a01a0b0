// count: 3
// pixel 1 1: f32 4 5 6 2
struct Corner { float4 position : SV_Position; float2x3 frame : FRAME; };

[shader("vertex")]
Corner cover(uint id : SV_VertexID)
{
    return { float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0, 1), float2x3(1, 2, 3, 4, 5, 6) };
}

[shader("fragment")]
float4 paint(Corner corner) : SV_Target
{
    return float4(EvaluateAttributeAtCentroid(corner.frame[1]), EvaluateAttributeAtCentroid(corner.frame[0].y));
}
