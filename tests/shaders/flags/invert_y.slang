// Each of the three stages flips the position that it writes, so the lower half ends up on top.
// args: -fvk-invert-y
// count: 3
// pixel 1 0: f32 1 1 1 1
// pixel 1 3: f32 0 0 0 0
struct Corner { float4 position : SV_Position; }
struct Factors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; }

[shader("vertex")]
Corner feed(uint id : SV_VertexID) { return { float4(id == 1 ? 9 : id == 2 ? -9 : 0, id == 0 ? 9 : 0, 0, 1) }; }

Factors factors() { return { { 1, 1, 1 }, 1 }; }

[shader("hull"), domain("tri"), partitioning("integer"), outputtopology("triangle_cw"), outputcontrolpoints(3)]
[patchconstantfunc("factors")]
Corner control(InputPatch<Corner, 3> patch, uint id : SV_OutputControlPointID) { return patch[id]; }

[shader("domain"), domain("tri")]
Corner evaluate(OutputPatch<Corner, 3> patch, float3 at : SV_DomainLocation)
{
    return { at.x * patch[0].position + at.y * patch[1].position + at.z * patch[2].position };
}

[shader("fragment")]
float4 paint() : SV_Target { return 1; }
