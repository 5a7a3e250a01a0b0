// pixel 0 3: f32 0.125 0.875 7 30
// count: 3
struct Point { float value; }
struct Factors { float edges[4] : SV_TessFactor; float inside[2] : SV_InsideTessFactor; float shared_ : SHARED; }
struct Corner { float4 position : SV_Position; float4 colour; }

[shader("vertex")]
Point feed(uint id : SV_VertexID) { return { id + 1 }; }

Factors factors(InputPatch<Point, 3> patch) { return { { 2, 2, 2, 2 }, { 2, 2 }, 1 + patch[0].value + patch[1].value + patch[2].value }; }

[shader("hull"), domain("quad"), partitioning("integer"), outputtopology("triangle_cw"), outputcontrolpoints(3)]
[patchconstantfunc("factors")]
Point control(InputPatch<Point, 3> patch, uint id : SV_OutputControlPointID) { return { patch[id].value * 10 }; }

[shader("domain"), domain("quad")]
Corner evaluate(OutputPatch<Point, 3> patch, Factors constants, float2 uv : SV_DomainLocation)
{
    return { float4(uv * 2 - 1, 0, 1), float4(uv, constants.shared_, patch[2].value) };
}

[shader("fragment")]
float4 paint(Corner corner) : SV_Target { return corner.colour; }
