RaytracingAccelerationStructure scene;

[shader("compute"), numthreads(2, 1, 1)]
void main(uint id : SV_GroupIndex)
{
    RayQuery<0> near, far;
    near.TraceRayInline(scene, 0, 255, {});
    far.TraceRayInline(scene, 0, 255, {});
    RayQuery<0> both[2] = { near, far }; //~ error can't be copied, or chosen at run time
    both[id].Proceed();
}
