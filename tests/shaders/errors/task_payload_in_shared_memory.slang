import glsl;

groupshared float4 tint;

[shader("amplification"), numthreads(1, 1, 1)]
void main()
{
    EmitMeshTasksEXT(1u, 1u, 1u, tint); //~ error must name a whole `taskPayloadSharedEXT` variable
}
