RaytracingAccelerationStructure scene;
RWStructuredBuffer<uint> results;

[shader("closesthit")]
void main()
{
    ReorderThread(1, 1); //~ error `ReorderThread` is not possible
    RayQuery<RAY_FLAG_FORCE_OPAQUE> query;
    query.TraceRayInline(scene, RAY_FLAG_CULL_OPAQUE, 1, {}); //~ error exclude each other
    query.TraceRayInline(scene, 0x10000, 1, {}); //~ error no such ray flags
}

[shader("anyhit")]
void judge() { results[0] = HitObject().IsHit(); } //~ error hit object is not possible
