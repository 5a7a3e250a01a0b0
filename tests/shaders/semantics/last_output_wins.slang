// count: 3
// once: BuiltIn Position
// pixel 0 0: f32 1 1 1 1
struct Corner
{
    float4 collapsed : SV_Position;
    float4 real : SV_Position; //~ warning last
}

[shader("vertex")]
Corner cover(uint id : SV_VertexID) { return { float4(0, 0, 0, 1), float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0, 1) }; }

[shader("fragment")]
float4 paint() : SV_Target { return 1; }
