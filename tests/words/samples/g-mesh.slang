struct Corner { float4 position : SV_Position; }
struct Face { uint layer : SV_RenderTargetArrayIndex; }
struct Task { float size; }

[shader("mesh")] [outputtopology("triangle")] [numthreads(1, 1, 1)]
void main(in /*PARAMETER*/ payload /**/ Task task, out /*PARAMETER*/ vertices /**/ Corner corners[3],
    out /*PARAMETER*/ indices /**/ uint3 triangles[1], out /*PARAMETER*/ primitives /**/ Face faces[1])
{
    SetMeshOutputCounts(3, 1);
    corners[0] = { task.size };
    triangles[0] = 0;
    faces[0] = { 1 };
}
