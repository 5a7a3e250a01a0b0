struct Corner { float4 place : SV_Position; }

[shader("mesh"), numthreads(1, 1, 1), outputtopology("triangle")]
void main(out vertices Corner corners[3], out indices uint3 triangles[1])
{
    SetMeshOutputCounts(4, 1); //~ error asks for 4 vertices, and the outputs have room for 3
}
