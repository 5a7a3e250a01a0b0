// has: OpEmitVertex
// has: OpEmitMeshTasksEXT
struct Vertex { float4 position : SV_Position; }
struct Work { uint first; }

[shader("geometry"), maxvertexcount(3)]
void copy(triangle Vertex corners[3], inout TriangleStream<Vertex> stream)
{
    for (int i = 0; i < 3; i++) stream.Append(corners[i]);
    stream.RestartStrip();
}

[shader("amplification"), numthreads(1, 1, 1)]
void spread() { Work work = { 3 }; DispatchMesh(1, 2, 3, work); }
