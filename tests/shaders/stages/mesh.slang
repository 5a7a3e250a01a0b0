// pixel 1 1: f32 5 6 0 1
struct Payload { float red; }
struct Corner { float4 position : SV_Position; float4 colour; }
groupshared Payload sent;

[shader("amplification"), numthreads(1, 1, 1)]
void launch()
{
    sent.red = 5;
    DispatchMesh(1, 1, 1, sent);
}

[shader("mesh"), numthreads(3, 1, 1), outputtopology("triangle")]
void cover(uint id : SV_GroupIndex, in payload Payload got, out vertices Corner corners[3], out indices uint3 triangles[1])
{
    SetMeshOutputCounts(3, 1);
    corners[id] = { float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0, 1), float4(got.red, got.red + 1, 0, 1) };
    triangles[0] = uint3(0, 1, 2);
}

[shader("fragment")]
float4 paint(Corner corner) : SV_Target { return corner.colour; }
