// The mesh's output and one input are marked. `tone` is fed by the vertex shader.
// twice: OpDecorate %\d+ PerPrimitive
struct Corner { float4 clip : SV_Position; }
struct Facet { float3 normal : NORMAL; }

[shader("mesh")] [outputtopology("triangle")] [numthreads(1, 1, 1)]
void build(out vertices Corner corners[3], out indices uint3 faces[1], out primitives Facet facets[1])
{
    SetMeshOutputCounts(3, 1);
    for (int corner = 0; corner < 3; corner++) corners[corner] = { float4(corner & 1, corner >> 1, 0, 1) };
    faces[0] = uint3(0, 1, 2);
    facets[0] = { float3(0, 0, 1) };
}

[shader("fragment")] float4 paint(float3 normal : NORMAL) : SV_Target { return float4(normal, 1); }

[shader("vertex")] float4 cover(out float3 uv : UV) : SV_Position { uv = 0; return 0; }
[shader("fragment")] float4 tone(float3 uv : UV) : SV_Target { return float4(uv, 1); }
