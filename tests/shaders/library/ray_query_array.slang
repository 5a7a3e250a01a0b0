// Each element is a query of its own.
// twice: OpVariable .* Function
RaytracingAccelerationStructure scene;
RWStructuredBuffer<uint> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    RayQuery<0> queries[2];
    [ForceUnroll] for (int i = 0; i < 2; i++) queries[i].TraceRayInline(scene, 0, 1 << i, {});
    queries[0].Proceed();
    results[0] = queries[0].CommittedStatus() + queries[1].CommittedStatus();
}
