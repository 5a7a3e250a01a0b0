// count: 3
// pixel 0 0: f32 0 0 0 0
// pixel 3 2: f32 1 2 3 1
struct Point { float value; }
struct Corner { float4 position : SV_Position; float4 colour; }

[shader("vertex")]
Point feed(uint id : SV_VertexID) { return { id + 1 }; }

[shader("geometry"), maxvertexcount(4)]
void rightHalf(triangle Point points[3], inout TriangleStream<Corner> stream)
{
    for (uint i = 0; i < 4; i++)
        stream.Append({ float4(i & 1, i < 2 ? -1 : 1, 0, 1), float4(points[0].value, points[1].value, points[2].value, 1) });
    stream.RestartStrip();
}

[shader("fragment")]
float4 paint(Corner corner) : SV_Target { return corner.colour; }
