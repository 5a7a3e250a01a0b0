struct Mesh { uint count; float weights[]; }
uniform Mesh* meshes;
RWStructuredBuffer<float> results;

[shader("compute")]
[numthreads(1, 1, 1)]
void main()
{
    results[0] = meshes[0].weights[2];
    results[1] = meshes[1].weights[2]; //~ error a pointer can't step over it
}
