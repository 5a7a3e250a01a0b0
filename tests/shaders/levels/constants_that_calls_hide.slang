// An operand that may vary is still judged if a call gives it a constant, and a fault keeps the calls that lead to it.
RaytracingAccelerationStructure scene;
RWStructuredBuffer<float> results;

uint flags() { return RAY_FLAG_FORCE_OPAQUE | RAY_FLAG_FORCE_NON_OPAQUE; }

void clip()
{
    if (results[0] < 0) discard; //~ error by way of this call
}

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    RayQuery<0> query;
    query.TraceRayInline(scene, flags(), 255, {}); //~ error exclude each other
    clip();
}
