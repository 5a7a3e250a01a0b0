// count: 3
// The fragment stage gets the clip position that the vertex stage wrote, not the pixel's.
// lacks: BuiltIn FragCoord
// pixel 0 3: f32 -0.75 0.75 0.25 1
struct Corner { float4 position : SV_Position, CLIP_POSITION; }

[shader("vertex")]
Corner cover(uint id : SV_VertexID) { return { float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0.25, 1) }; }

[shader("fragment")]
float4 paint(Corner corner) : SV_Target { return corner.position; }
