// count: 3
// pixel 0 3: f32 -0.75 -0.75 0.75 5
struct Corner { float4 position : SV_Position, FIRST, SECOND; float after : AFTER; }

[shader("vertex")]
Corner cover(uint id : SV_VertexID) { return { float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0, 1), 5 }; }

[shader("fragment")]
float4 paint(float4 first : FIRST, float4 second : SECOND, float after : AFTER) : SV_Target
{
    return float4(first.x, second.xy, after);
}
