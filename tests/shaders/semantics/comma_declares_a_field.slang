// count: 3
// has: OpName .*tint
// pixel 0 0: f32 1 2 3 4
struct Corner { float4 position : SV_Position, tint; }

[shader("vertex")]
Corner cover(uint id : SV_VertexID) { return { float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0, 1), float4(1, 2, 3, 4) }; }

[shader("fragment")]
float4 paint(Corner corner) : SV_Target { return corner.tint; }
