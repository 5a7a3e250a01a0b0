// count: 3
// once: BuiltIn FragCoord
// pixel 1 2: f32 1.5 2.5 1 2
struct Surface { float4 position : SV_Position; }

[shader("vertex")]
float4 cover(uint id : SV_VertexID) : SV_Position { return float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0, 1); }

[shader("fragment")]
float4 paint(Surface surface, uint2 pixel : sv_position) : SV_Target //~ warning bound twice
{
    return float4(surface.position.xy, pixel);
}
