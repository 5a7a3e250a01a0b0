// has: OpCapability RayTraversalPrimitiveCullingKHR
// lacks: SPV_KHR_ray_tracing
RaytracingAccelerationStructure scene;

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    RayQuery<RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES> query;
    query.TraceRayInline(scene, 0, 1, {});
}
