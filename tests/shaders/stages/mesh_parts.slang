// args: -fvk-invert-y
// pixel 1 0: f32 1 2 3 4
// pixel 1 3: f32 0 0 0 0
struct Corner { float4 position : SV_Position; nointerpolation float2x2 turn; }

[shader("mesh"), numthreads(3, 1, 1), outputtopology("triangle")]
void build(uint id : SV_GroupIndex, OutputVertices<Corner, 3> corners, OutputIndices<uint3, 1> triangles)
{
    SetMeshOutputCounts(3, 1);
    corners[id].position.x = id == 1 ? 9 : id == 2 ? -9 : 0;
    corners[id].position.yzw = float3(id == 0 ? 9 : 0, 0, 1);
    corners[id].turn[0] = float2(1, 2);
    corners[id].turn[1][0] = 3;
    corners[id].turn[1].y = 4;
    triangles[0] = uint3(0, 1, 2);
}

[shader("fragment")]
float4 paint(Corner corner) : SV_Target { return float4(corner.turn[0], corner.turn[1]); }
