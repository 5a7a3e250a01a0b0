// args: -fvk-use-dx-position-w
// count: 3
// pixel 0 0: f32 0.5 0.5 0 4
[shader("vertex")]
float4 cover(uint id : SV_VertexID) : SV_Position { return 4 * float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0, 1); }

[shader("fragment")]
float4 paint(float4 position : SV_Position) : SV_Target { return position; }
