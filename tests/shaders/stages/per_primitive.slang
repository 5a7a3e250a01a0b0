// has: PerPrimitiveEXT
struct Corner { float4 position : SV_Position; }
struct Face { uint id : SV_PrimitiveID; float3 normal; }

[shader("mesh"), numthreads(1, 1, 1), outputtopology("triangle")]
void main(out vertices Corner corners[3], out indices uint3 triangles[1], out primitives Face faces[1])
{
    SetMeshOutputCounts(3, 1);
    faces[0] = { 4, float3(0, 0, 1) };
}
